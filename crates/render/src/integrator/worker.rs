//! What one thread's path tracer keeps from path to path.

use super::hooks::Hooks;
use super::sink::Sink;
use crate::camera::CameraView;
use crate::fault::FaultSwitch;
use crate::filter::FilterSampler;
use crate::geometry::Tracer;
use crate::guide::Guide;
use crate::scene::Scene;
use crate::settings::Settings;

/// One thread's path tracer.
pub(crate) struct Integrator<'a, S, F> {
    pub(super) scene: &'a Scene,
    pub(super) settings: &'a Settings,
    pub(super) view: CameraView,
    pub(super) filter: FilterSampler,
    pub(super) hooks: Hooks<F>,
    /// The guide, and the first sample that follows it.
    pub guide: Option<(&'a Guide, u32)>,
    pub tracer: Tracer<'a>,
    pub sink: S,
    /// How many paths have run into a step limit.
    pub truncated_paths: u64,
}

impl<'a, S: Sink, F: FaultSwitch> Integrator<'a, S, F> {
    pub fn new(scene: &'a Scene, settings: &'a Settings, sink: S, faults: F) -> Self {
        let (filter, offset) = settings.footprint();
        let view = CameraView::new(&scene.camera, settings.width, settings.height).moved(offset);
        let tracer = Tracer::new(&scene.geometry, settings.simd.detect());
        Self {
            scene,
            settings,
            view,
            filter: FilterSampler::new(filter),
            hooks: Hooks(faults),
            guide: None,
            tracer,
            sink,
            truncated_paths: 0,
        }
    }
}
