//! Runs detectors on a scene, and adds what only its geometry can tell.

mod estimators;
mod gaps;
mod intersection;
mod unseen;

use std::sync::Arc;

use pathscope_events::{Header, Observer};
use pathscope_observe::detectors::UNTOUCHED;
use pathscope_observe::{Check, Plan, Summary};
use pathscope_render::{Error, Probe, Render, Scene, Settings};

/// The built-in detectors on one scene, those that need its geometry included.
pub struct Diagnosis<'a> {
    scene: &'a Scene,
    settings: &'a Settings,
    header: Arc<Header>,
    probe: Arc<Probe>,
    compares_estimators: bool,
    check: Check,
}

impl<'a> Diagnosis<'a> {
    /// Fails if the plan names a detector or an object that there is not.
    pub fn new(scene: &'a Scene, settings: &'a Settings, plan: &Plan) -> Result<Self, Error> {
        let (header, probe) = (scene.header(settings), Arc::new(Probe::new(scene, settings)));
        let gaps = Arc::new(gaps::Gaps::new(Arc::clone(&probe)));
        let mut check = plan.check_with(&header, Some(gaps)).map_err(Error::Invalid)?;
        if plan.names(intersection::NAME) {
            check = check.defects(
                intersection::NAME,
                intersection::Intersection::new(Arc::clone(&probe), settings),
            );
        }
        Ok(Self {
            scene,
            settings,
            header: header.into(),
            probe,
            compares_estimators: plan.names(estimators::NAME),
            check,
        })
    }

    /// Changes the check, to set its options or to add detectors of your own.
    #[must_use]
    pub fn configure(self, change: impl FnOnce(Check) -> Check) -> Self {
        Self { check: change(self.check), ..self }
    }

    /// What must observe a render of the scene before [`Self::finish`].
    pub fn observer(&mut self) -> &mut impl Observer {
        &mut self.check
    }

    /// Appends all that it has counted to the bytes.
    #[doc(hidden)]
    pub fn save(&mut self, bytes: &mut Vec<u8>) {
        self.check.save(bytes);
    }

    /// Takes in what a like one saved of other pixels.
    #[doc(hidden)]
    pub fn absorb(&mut self, bytes: &mut &[u8]) -> Result<(), String> {
        self.check.absorb(bytes, &self.header)
    }

    /// Renders the scene, and gives what was found.
    pub fn run(mut self) -> Result<Summary, Error> {
        Render::new(self.scene, self.settings).observe(&mut self.check).run()?;
        self.finish()
    }

    /// What was found. If `estimators` was asked for, this renders three more times.
    pub fn finish(self) -> Result<Summary, Error> {
        let mut summary = self.check.finish();
        let untouched = summary.findings.iter_mut().filter(|finding| finding.message == UNTOUCHED);
        unseen::explain(untouched.collect(), &self.probe, &self.header);
        if self.compares_estimators {
            estimators::compare(self.scene, self.settings, &self.header, &mut summary)?;
        }
        Ok(summary)
    }
}
