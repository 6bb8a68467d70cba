//! The camera that is asked for, or else the scene's first.

use glam::DAffine3;
use pathscope_render::{Camera, Projection};

use super::reader::{Reader, name};
use crate::choices::pick;
use crate::diagnostic::{Location, Result};
use crate::transform;

/// The longer side of the frame in pixels, for a camera that gives an aspect ratio.
const LONGER_SIDE: f64 = 640.0;

impl Reader<'_> {
    pub(super) fn set_camera(&mut self) -> Result<()> {
        let mut cameras = Vec::new();
        for &node in &self.hierarchy.in_scene {
            cameras
                .extend(self.hierarchy.nodes[node].index("camera")?.map(|camera| (node, camera)));
        }
        let at = self.document.root.place("cameras");
        let Some((node, index)) = self.choose_camera(cameras, &at)? else { return Ok(()) };
        let source = self.document.entry("camera", index)?;
        let kind = source.text("type")?.filter(|kind| source.has(kind));
        let kind =
            kind.unwrap_or(if source.has("perspective") { "perspective" } else { "orthographic" });
        let view = source.child(kind);
        let (projection, aspect) = match kind {
            _ if !view.exists() => {
                return Err(at.error(format!("camera {index} has no projection")));
            }
            "perspective" => (
                Projection::Perspective(view.required_number("yfov")?.to_degrees()),
                view.optional_number("aspectRatio")?,
            ),
            _ => {
                let (across, up) = (view.required_number("xmag")?, view.required_number("ymag")?);
                (Projection::Orthographic(2.0 * up), Some(across / up))
            }
        };
        let (near, far) = (view.required_number("znear")?, view.number("zfar", f64::INFINITY)?);
        let mut camera = Camera::default();
        camera.to_world = unscaled(self.hierarchy.to_world[node]);
        (camera.projection, camera.near, camera.far) = (projection, near, far);
        self.importer.set_camera(camera, &at)?;
        if let Some(aspect) = aspect {
            if !aspect.is_finite() || aspect <= 0.0 {
                return Err(at.error("camera: the aspect ratio must be above 0"));
            }
            let side = |share: f64| (LONGER_SIDE * share.min(1.0)).round().max(1.0) as u32;
            let settings = &mut self.importer.settings;
            (settings.width, settings.height) = (side(aspect), side(1.0 / aspect));
        }
        Ok(())
    }

    /// Each is a node and the index of its camera. It goes by the name of either.
    fn choose_camera(
        &mut self,
        mut cameras: Vec<(usize, usize)>,
        at: &Location,
    ) -> Result<Option<(usize, usize)>> {
        let first = cameras.first().copied();
        cameras.sort_by_key(|(_, index)| *index);
        let root = self.document.root.peeking();
        let names_of = |&(node, index): &(usize, usize)| {
            Ok([self.hierarchy.nodes[node].name(), root.entry("cameras", "camera", index)?.name()])
        };
        let Some(wanted) = self.importer.choices.take_camera() else {
            if let Some(first) =
                first.filter(|_| cameras.len() > 1 && self.importer.choices.camera.is_none())
            {
                let (count, name) = (cameras.len(), name(names_of(&first)?, "camera", first.1));
                self.importer.note(at, format!("of its {count} cameras, the first, {name:?}, is used; --camera picks another"));
            }
            return Ok(first);
        };
        let fitting = |[node, own]: [Option<&'_ str>; 2]| {
            own.filter(|it| *it == wanted).or(node).or(own).map(String::from)
        };
        let names =
            cameras.iter().map(|it| names_of(it).map(fitting)).collect::<Result<Vec<_>>>()?;
        Ok(Some(
            cameras
                [pick("camera", &wanted, &Vec::from_iter(names.iter().map(Option::as_deref)), at)?],
        ))
    }
}

/// A camera does not inherit scale. A transform with no direction is left for the camera to refuse.
fn unscaled(to_world: DAffine3) -> DAffine3 {
    transform::facing(to_world.translation, to_world.z_axis, to_world.y_axis).unwrap_or(to_world)
}
