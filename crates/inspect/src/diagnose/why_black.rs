//! Takes back the causes of black regions that the scene gives reason to doubt.

use pathscope_events::ObjectId;
use pathscope_observe::{Summary, Why, causes, names};
use pathscope_render::{Bounds, Error};
use rustc_hash::FxHashSet;

use crate::scene_detector::{CheckedScene, Observed, SceneDetector};

pub(super) struct DoubtfulDarkness;

impl SceneDetector for DoubtfulDarkness {
    fn conclude(
        &self,
        scene: &CheckedScene<'_>,
        _: &Observed<'_>,
        summary: &mut Summary,
    ) -> Result<(), Error> {
        let smoothed = summary.findings.iter().filter(|it| it.has_cause(causes::SMOOTHED));
        let smoothed: FxHashSet<_> = smoothed.filter_map(|it| it.object.clone()).collect();
        let ids = std::cell::LazyCell::new(|| names::object_ids(&scene.header));
        for finding in summary.findings.iter_mut().filter(|it| it.detector == "why-black") {
            let Some(name) = finding.object.as_deref() else { continue };
            let is_backwards = finding.has_cause(causes::FLIPPED);
            let is_around = || ids.get(name).is_some_and(|object| holds_camera(*object, scene));
            if (is_backwards || finding.has_cause(causes::BLOCKED)) && is_around() {
                finding.set_cause(Why::guess(if is_backwards {
                    "the camera is inside it by mistake, or it is a room whose faces point outwards"
                } else {
                    "the camera is inside it by mistake, or it is a room that shuts the light out"
                }));
            } else if is_backwards && smoothed.contains(name) {
                finding.set_cause(Why::guess(
                    "its smoothed normals face away from the rays, or some of it faces the wrong way",
                ));
            }
        }
        Ok(())
    }
}

/// Whether the camera may be in a closed object whose normals point away from it.
fn holds_camera(object: ObjectId, scene: &CheckedScene<'_>) -> bool {
    let (Bounds { min, max }, eye) = (scene.probe.bounds()[object.0 as usize], scene.probe.eye());
    let faces_away = scene.header.object(object).is_some_and(|it| it.faces_camera == Some(false));
    faces_away && min.cmple(eye).all() && eye.cmple(max).all()
}
