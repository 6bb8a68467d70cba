//! What a detector that needs the scene is.

use std::sync::Arc;

use pathscope_events::Header;
use pathscope_observe::{AnyDetector, Check, Summary};
use pathscope_render::{Error, Film, Probe, Scene, Settings};

/// The scene that is being checked.
pub(crate) struct CheckedScene<'a> {
    pub scene: &'a Scene,
    pub settings: &'a Settings,
    pub header: Arc<Header>,
    pub probe: Arc<Probe>,
}

/// What a render of it left.
pub(crate) struct Observed<'a> {
    /// The detectors, with what they measured.
    pub check: &'a Check,
    /// The picture, if the caller kept it.
    pub film: Option<&'a Film>,
}

/// A detector, or the part of one, that needs more than events. To add one, implement this and give
/// it a row in the table of [`Diagnosis`](crate::diagnose::Diagnosis).
pub(crate) trait SceneDetector: Send + Sync {
    /// What sees each path. It takes the place of the detector of the same name, if there is one,
    /// and so shares in the counting, in stopping at the first defect and in shards.
    fn path_detector(&self, _scene: &CheckedScene<'_>) -> Option<Arc<dyn AnyDetector>> {
        None
    }

    /// Adds findings after the render, or completes those that the paths gave.
    fn conclude(
        &self,
        _scene: &CheckedScene<'_>,
        _observed: &Observed<'_>,
        _summary: &mut Summary,
    ) -> Result<(), Error> {
        Ok(())
    }
}
