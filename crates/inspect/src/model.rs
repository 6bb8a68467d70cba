//! A scene as the true geometry of another renderer's recording.

use std::collections::HashMap;

use pathscope_events::{DVec3, ObjectId};
use pathscope_observe::{Model, ModelHit, ModelPoint};
use pathscope_render::{Probe, Scene, Settings};

/// The surfaces of a scene that stop rays. Its materials and lights do not matter otherwise.
pub struct SceneModel {
    probe: Probe,
    names: Vec<String>,
    ids: HashMap<String, ObjectId>,
}

impl SceneModel {
    /// It shares the scene's memory.
    pub fn new(scene: &Scene, settings: &Settings) -> Self {
        let names: Vec<_> = scene.header(settings).objects.into_iter().map(|it| it.name).collect();
        let ids = names.iter().cloned().zip((0..).map(ObjectId)).collect();
        Self { probe: Probe::new(scene, settings), names, ids }
    }
}

impl Model for SceneModel {
    fn cast(&self, origin: DVec3, direction: DVec3, [near, far]: [f64; 2]) -> Option<ModelHit<'_>> {
        let after = |near| self.probe.nearest(origin, direction, [near, far]);
        let mut hits = std::iter::successors(after(near), |(hit, _)| after(hit.t));
        let (hit, normal) = hits.find(|(hit, _)| !self.probe.has_holes(hit.object))?;
        let index = hit.object.0 as usize;
        let size = self.probe.bounds()[index].size().length();
        Some(ModelHit { name: &self.names[index], t: hit.t, normal, size })
    }

    fn points_on(&self, name: &str, count: u32) -> Vec<ModelPoint> {
        let patches =
            self.ids.get(name).into_iter().flat_map(|id| self.probe.patches_of(*id, count));
        patches.map(|(position, normal, area)| ModelPoint { position, normal, area }).collect()
    }
}
