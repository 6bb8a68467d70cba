//! Defects that a project has chosen to live with.

use std::str::FromStr;

use pathscope_observe::{Finding, names};
use serde_derive::{Deserialize, Serialize};

use crate::catalog::DetectorList;

/// Lets a defect pass. It is parsed from `DETECTOR[=OBJECT][:RATE]`, as in `leak=door:0.1%`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Allowance {
    detector: String,
    object: Option<String>,
    /// The largest share of the samples, in each finding.
    rate: Option<f64>,
}

impl FromStr for Allowance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text, &[])
    }
}

impl Allowance {
    /// It may name one of these detectors too, besides the built-in ones.
    #[doc(hidden)]
    pub fn parse(text: &str, own: &[&str]) -> Result<Self, String> {
        let number = |word: &str| match word.strip_suffix('%') {
            Some(percent) => percent.parse().ok().map(|percent: f64| percent / 100.0),
            None => word.parse().ok(),
        };
        // An object's name may have a colon too.
        let rated =
            text.rsplit_once(':').and_then(|(rest, rate)| Some((rest, Some(number(rate)?))));
        let (rest, rate) = rated.unwrap_or((text, None));
        if rate.is_some_and(|rate| !(0.0..=1.0).contains(&rate)) {
            return Err("a rate is from 0 to 1, or from 0% to 100%".into());
        }
        let (detector, object) =
            rest.split_once('=').map_or((rest, None), |(name, object)| (name, Some(object.into())));
        let mut known: Vec<_> = DetectorList::all().detectors.iter().map(|it| it.name).collect();
        known.extend(own);
        names::find("detector", detector, known.iter().copied())?;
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
