//! The scene's first camera.

use glam::DAffine3;
use pathscope_render::{Camera, Projection};

use super::{Reader, name};
use crate::diagnostic::Result;
use crate::transform;

/// The longer side of the frame in pixels, for a camera that gives an aspect ratio.
const LONGER_SIDE: f64 = 640.0;

impl Reader<'_> {
    pub(super) fn set_camera(&mut self) -> Result<()> {
        let root = &self.document.root;
        let with_camera = |&node: &usize| Some((node, root.nodes[node].camera?.value()));
        let cameras: Vec<_> = self.hierarchy.shown.iter().filter_map(with_camera).collect();
        let Some(&(node, index)) = cameras.first() else { return Ok(()) };
        let source = self.document.get("camera", &root.cameras, index)?;
        let at = self.document.mention("cameras");
        if cameras.len() > 1 {
            let name =
                name([root.nodes[node].name.as_deref(), source.name.as_deref()], "camera", index);
            let message = format!("of its {} cameras, the first, {name:?}, is used", cameras.len());
            self.importer.note(&at, message);
        }
        let (projection, aspect, near, far) = match (&source.perspective, &source.orthographic) {
            (Some(view), _) => {
                let projection = Projection::Perspective(f64::from(view.yfov).to_degrees());
                (projection, view.aspect_ratio, view.znear, view.zfar.unwrap_or(f32::INFINITY))
            }
            (_, Some(view)) => {
                let projection = Projection::Orthographic(2.0 * f64::from(view.ymag));
                (projection, Some(view.xmag / view.ymag), view.znear, view.zfar)
            }
            _ => return Err(at.error(format!("camera {index} has no projection"))),
        };
        let mut camera = Camera::default();
        camera.to_world = unscaled(self.hierarchy.to_world[node]);
        (camera.projection, camera.near, camera.far) = (projection, near.into(), far.into());
        self.importer.set_camera(camera, &at)?;
        if let Some(aspect) = aspect.map(f64::from) {
            if !aspect.is_finite() || aspect <= 0.0 {
                return Err(at.error("camera: the aspect ratio must be above 0"));
            }
            let side = |share: f64| (LONGER_SIDE * share.min(1.0)).round().max(1.0) as u32;
            let settings = &mut self.importer.settings;
            (settings.width, settings.height) = (side(aspect), side(1.0 / aspect));
        }
        Ok(())
    }
}

/// A camera does not inherit scale. A transform with no direction is left for the camera to refuse.
fn unscaled(to_world: DAffine3) -> DAffine3 {
    transform::facing(to_world.translation, to_world.z_axis, to_world.y_axis).unwrap_or(to_world)
}
