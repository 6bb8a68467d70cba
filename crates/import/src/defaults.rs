//! The camera and the light for a file that has none.

use glam::DVec3;
use pathscope_events::Rgb;
use pathscope_render::{Bounds, Camera, Fit, Light, Object};

use crate::diagnostic::Location;
use crate::importer::Importer;
use crate::lint::ImportLintKind;

pub(crate) fn complete(importer: &mut Importer, at: &Location) {
    if !importer.has_camera {
        let medium = importer.description.camera.medium;
        importer.description.camera = framing(&importer.description.objects);
        importer.description.camera.medium = medium;
        supplied(importer, at, "camera", "there is no camera, so one frames the whole scene");
    }
    let description = &mut importer.description;
    if description.lights.is_empty()
        && description.objects.iter().all(|object| object.emission.is_none())
    {
        description.lights.push(("sky".into(), Light::sky(Rgb::ONE)));
        supplied(importer, at, "sky", "there is no light, so a neutral sky lights the scene");
    }
}

fn supplied(importer: &mut Importer, at: &Location, name: &str, message: &str) {
    importer.note(at, message);
    // A model is not expected to bring a camera or a light.
    if matches!(&*crate::files::extension(&at.file), "toml" | "xml" | "pbrt") {
        importer.lints.add(ImportLintKind::Unset, Some(name), at, message);
    }
}

/// Looks from the front, a little from above and from the right, at a sphere that holds everything.
fn framing(objects: &[Object]) -> Camera {
    // The sine of half the default field of view.
    const SIN_20_DEGREES: f64 = 0.342;
    let bounds = objects.iter().map(Object::bounds).fold(Bounds::EMPTY, Bounds::union);
    let distance = 0.5 * bounds.size().length() / SIN_20_DEGREES;
    let position = bounds.center() + DVec3::new(0.45, 0.35, 1.0).normalize() * distance;
    let mut camera = Camera::looking_at(position, bounds.center(), DVec3::Y).unwrap_or_default();
    camera.fit = Fit::Shorter;
    camera
}
