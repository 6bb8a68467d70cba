//! The camera and the light for a file that has none.

use glam::DVec3;
use pathscope_events::Rgb;
use pathscope_render::introspect::pattern;
use pathscope_render::{Bitmap, Bounds, Camera, Description, Fit, Light, Object, Pattern, Texture};

use crate::choices::AUTOMATIC;
use crate::diagnostic::{Location, Result};
use crate::environment;
use crate::files::extension;
use crate::images::texels;
use crate::importer::Importer;
use crate::lint::ImportLintKind;

/// `extent` gives the box that a camera has to frame.
pub(crate) fn complete(
    importer: &mut Importer,
    at: &Location,
    extent: impl FnOnce(&Importer) -> Result<Bounds>,
) -> Result<()> {
    importer.choices.check_taken(importer.has_camera, at)?;
    // A glTF file without a camera is a thing to be shown, whatever lamps are part of it.
    let is_exhibit = !importer.has_camera && matches!(&*extension(&at.file), "gltf" | "glb");
    if !importer.has_camera || importer.choices.camera.as_deref() == Some(AUTOMATIC) {
        let medium = importer.description.camera.medium;
        importer.description.camera = framing(extent(importer)?);
        importer.description.camera.medium = medium;
    }
    if !importer.has_camera {
        supplied(importer, at, "camera", "there is no camera, so one frames the whole scene");
    }
    if let Some(choice) = importer.choices.environment.take() {
        return environment::replace(importer, &choice);
    }
    let Description { lights, objects, .. } = &importer.description;
    let message = if lights.is_empty() && objects.iter().all(|it| it.emission.is_none()) {
        "there is no light, so a neutral sky lights the scene; --environment studio shows shapes better"
    } else if is_exhibit || is_model(at) && lights.is_empty() && !has_lamp(objects) {
        "a neutral sky lights the model; --environment studio shows its shape better, and none its own light"
    } else {
        return Ok(());
    };
    importer.description.lights.push(("sky".into(), Light::sky(Rgb::ONE)));
    supplied(importer, at, "sky", message);
    Ok(())
}

/// A model is not expected to bring a camera or a light.
fn is_model(at: &Location) -> bool {
    matches!(&*extension(&at.file), "gltf" | "glb" | "obj" | "ply" | "stl")
}

/// An emissive map is a dial, a badge or a label, unless there is nothing else to be seen.
fn has_lamp(objects: &[Object]) -> bool {
    let radiances = || objects.iter().map(|it| it.emission.as_ref().map(|it| &it.radiance));
    radiances().flatten().any(|it| it.constant().is_some())
        || radiances().all(|it| it.is_some_and(mostly_glows))
}

fn mostly_glows(radiance: &Texture) -> bool {
    match pattern(radiance) {
        Some(Pattern::Product(factors)) => factors.iter().all(mostly_glows),
        Some(Pattern::Bitmap(Bitmap { image, .. })) => {
            // A lossy format leaves specks in the black.
            let lit = texels(image).filter(|texel| texel.truncate().max_element() > 0.002).count();
            2 * lit >= image.width() * image.height()
        }
        _ => true,
    }
}

pub(crate) fn bounds(objects: &[Object]) -> Bounds {
    objects.iter().map(Object::bounds).fold(Bounds::EMPTY, Bounds::union)
}

fn supplied(importer: &mut Importer, at: &Location, name: &str, message: &str) {
    importer.note(at, message);
    if matches!(&*extension(&at.file), "toml" | "xml" | "pbrt") {
        importer.lints.add(ImportLintKind::Unset, Some(name), at, message);
    }
}

/// Looks from the front, a little from above and from the right, at a sphere that holds everything.
fn framing(bounds: Bounds) -> Camera {
    // The sine of half the default field of view.
    const SIN_20_DEGREES: f64 = 0.342;
    let distance = 0.5 * bounds.size().length() / SIN_20_DEGREES;
    let position = bounds.center() + DVec3::new(0.45, 0.35, 1.0).normalize() * distance;
    let mut camera = Camera::looking_at(position, bounds.center(), DVec3::Y).unwrap_or_default();
    camera.fit = Fit::Shorter;
    camera
}
