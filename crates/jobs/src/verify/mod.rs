//! Proving a fix.

mod recordings;
mod result;
mod scenes;

use anyhow::{Result, bail};

pub use result::{FindingChange, FirstDivergence, VerifyResult};

use crate::findings::Criteria;
use crate::input::Source;
use crate::job::Job;
use crate::run::Run;

/// Checks an old and a new scene, or two recordings, on the same samples, as `pathscope verify`
/// does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerifyRequest {
    /// The side with the bug.
    pub old: Source,
    /// The side with the fix. A scene is run at the old one's size, samples, seed and sampler.
    pub new: Source,
    /// The detectors to run in place of the default ones, each as `NAME` or `NAME=OBJECT`.
    pub detectors: Vec<String>,
    /// Whether no path may leave the scene.
    pub sealed: bool,
}

impl VerifyRequest {
    /// A request to run the default detectors.
    pub fn new(old: impl Into<Source>, new: impl Into<Source>) -> Self {
        Self { old: old.into(), new: new.into(), detectors: Vec::new(), sealed: false }
    }
}

impl Job for VerifyRequest {
    type Output = VerifyResult;

    fn work(&self, run: &mut Run<'_>) -> Result<VerifyResult> {
        let (detectors, sealed) = (self.detectors.clone(), self.sealed);
        let criteria = Criteria { detectors, sealed, ..Criteria::default() };
        match (&self.old, &self.new) {
            (Source::Scene(old), Source::Scene(new)) => scenes::verify(old, new, &criteria, run),
            (Source::Recording(old), Source::Recording(new)) => {
                recordings::verify(old, new, &criteria.plan(), run)
            }
            _ => bail!(
                "verify takes two scenes or two recordings; `pathscope record` makes a recording of a scene"
            ),
        }
    }
}
