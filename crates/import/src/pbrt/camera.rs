//! pbrt's cameras.

use glam::{DAffine3, DVec2, DVec3};
use pathscope_render::{Camera, Fit, Projection, check_transform};

use super::Reader;
use super::document::Entity;
use crate::diagnostic::Result;
use crate::node::{Node, Positive};

const CAMERAS: &str = "perspective orthographic realistic spherical environment";

impl<'a> Reader<'a> {
    pub(super) fn camera(&mut self, entity: &'a Entity) -> Result<()> {
        check_transform(entity.transform)
            .map_err(|cause| entity.at.error(format!("camera: {cause}")))?;
        let mut camera = Camera::default();
        // pbrt looks along +z, with +x on the picture's right.
        camera.to_world =
            entity.transform.inverse() * DAffine3::from_scale(DVec3::new(1.0, 1.0, -1.0));
        camera.aperture = entity.not_negative("lensradius", 0.0)?;
        camera.focus_distance = entity.not_negative("focaldistance", 1e6)?;
        camera.medium = self.medium(self.document.camera_medium.as_ref())?;
        camera.fit = Fit::Shorter;
        camera.projection = match &*entity.kind {
            "orthographic" => Projection::Orthographic(2.0),
            _ => Projection::Perspective(entity.or("fov", 2.0 * entity.or("halffov", 45.0)?)?),
        };
        // Version 4's film gathers light for as long as the shutter is open.
        let open_time = entity.or("shutterclose", 1.0)? - entity.or("shutteropen", 0.0)?;
        if !self.document.is_v3 {
            self.exposure *= open_time.abs();
        }
        let settings = &self.importer.settings;
        let aspect = f64::from(settings.width) / f64::from(settings.height);
        if let Some(window) = screen_window(entity)? {
            camera.check().map_err(|cause| entity.at.error(format!("camera: {cause}")))?;
            fit_window(&mut camera, window, aspect);
        }
        if !matches!(&*entity.kind, "perspective" | "orthographic") {
            self.importer.substitute(entity, CAMERAS, "a perspective camera is used")?;
        }
        self.importer.set_camera(camera, &entity.at)
    }
}

/// The picture's bottom left and top right corners, where the field of view spans -1 to 1.
fn screen_window(node: &Node) -> Result<Option<[DVec2; 2]>> {
    let aspect = node.get("frameaspectratio")?;
    if let Some(param) = node.param("screenwindow") {
        return match *param.get::<&[f64]>()? {
            [x0, x1, y0, y1] if x0 != x1 && y0 != y1 => {
                Ok(Some([DVec2::new(x0, y0), DVec2::new(x1, y1)]))
            }
            _ => Err(param.must_be("the left, right, bottom and top of a rectangle")),
        };
    }
    Ok(aspect.map(|Positive(aspect)| {
        let corner = DVec2::new(aspect, 1.0 / aspect).max(DVec2::ONE);
        [-corner, corner]
    }))
}

/// Our pixels are square, so a window of another shape than the film stretches the camera.
fn fit_window(camera: &mut Camera, [low, high]: [DVec2; 2], aspect: f64) {
    let size = high - low;
    let width = size.x.abs();
    camera.fit = Fit::Width;
    camera.projection = match camera.projection {
        Projection::Perspective(degrees) => {
            let half_width = 0.5 * width * libm::tan(0.5 * degrees.to_radians());
            Projection::Perspective(2.0 * libm::atan(half_width).to_degrees())
        }
        _ => Projection::Orthographic(width),
    };
    camera.shift = DVec2::new(0.5, -0.5) * (low + high) / size;
    camera.to_world *=
        DAffine3::from_scale(DVec3::new(size.x.signum(), size.y * aspect / width, 1.0));
}
