//! Defects that a project has chosen to live with.

use anyhow::Result;
use pathscope::observe::Finding;

use crate::{detectors, parse};

/// `DETECTOR[=OBJECT][:RATE]`
#[derive(Clone, Debug, PartialEq)]
pub struct Allowance {
    detector: String,
    object: Option<String>,
    /// The largest share of the samples, in each finding.
    rate: Option<f64>,
}

impl Allowance {
    pub fn parse(text: &str) -> Result<Self> {
        let number = |word: &str| match word.strip_suffix('%') {
            Some(percent) => percent.parse().ok().map(|percent: f64| percent / 100.0),
            None => word.parse().ok(),
        };
        // An object's name may have a colon too.
        let rated =
            text.rsplit_once(':').and_then(|(rest, rate)| Some((rest, Some(number(rate)?))));
        let (rest, rate) = rated.unwrap_or((text, None));
        anyhow::ensure!(
            rate.is_none_or(|rate| (0.0..=1.0).contains(&rate)),
            "a rate is from 0 to 1, or from 0% to 100%"
        );
        let (detector, object) =
            rest.split_once('=').map_or((rest, None), |(name, object)| (name, Some(object.into())));
        parse::find("detector", detector, detectors::all().iter().map(|entry| entry.name))?;
        Ok(Self { detector: detector.into(), object, rate })
    }
}

/// Whether a finding is within the allowance for its object, or failing that for its detector.
pub fn allows(allowances: &[Allowance], finding: &Finding, samples: u64) -> bool {
    let last_for = |object: &Option<String>| {
        allowances
            .iter()
            .rfind(|allowed| allowed.detector == finding.detector && allowed.object == *object)
    };
    last_for(&finding.object).or_else(|| last_for(&None)).is_some_and(|allowed| {
        // A finding with no samples has no rate that could be small enough.
        allowed
            .rate
            .is_none_or(|rate| finding.count > 0 && finding.count as f64 <= rate * samples as f64)
    })
}
