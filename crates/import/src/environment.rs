//! The light from all around that `--environment` puts in the place of a scene's own.

use std::f64::consts::{PI, TAU};
use std::path::Path;
use std::sync::Arc;

use glam::{DMat3, DVec3};
use pathscope_events::Rgb;
use pathscope_render::introspect::LightParameters;
use pathscope_render::{Image, Light};

use crate::diagnostic::{Location, Result};
use crate::images::{Encoding, Meaning};
use crate::importer::Importer;

/// The key, the fill and the rim light: a direction, a radius in degrees, and a radiance.
const SOFTBOXES: [(DVec3, f64, f64); 3] = [
    (DVec3::new(-0.5, 0.8, 0.7), 20.0, 7.0),
    (DVec3::new(1.0, 0.25, 0.35), 24.0, 1.6),
    (DVec3::new(0.3, 0.8, -0.7), 14.0, 5.0),
];

/// `choice` is `none`, `studio`, or a file, which starts at the working folder as any argument does.
pub(crate) fn replace(importer: &mut Importer, choice: &str) -> Result<()> {
    let is_around = |light: &Light| {
        matches!(
            LightParameters::of(light),
            LightParameters::Sky { .. } | LightParameters::Environment { .. }
        )
    };
    importer.description.lights.retain(|(_, light)| !is_around(light));
    let image = match choice {
        "none" => return Ok(()),
        "studio" => Arc::new(studio()),
        name => {
            let path = importer.find_in(
                &[Path::new("")],
                &Location::file("--environment".as_ref()),
                name,
            )?;
            importer.tagged_image(&path, Encoding::Srgb, Meaning::Color)?
        }
    };
    let light = Light::environment(image, Rgb::ONE, DMat3::IDENTITY);
    importer.description.lights.push(("environment".into(), light));
    Ok(())
}

/// A grey room with +y up, which is darker below, and three soft lamps that give shape and highlights.
fn studio() -> Image {
    const ROWS: usize = 128;
    let texel = |index: usize| {
        let (sin_around, cos_around) =
            libm::sincos(TAU * ((index % (2 * ROWS)) as f64 + 0.5) / (2 * ROWS) as f64);
        let (sin, up) = libm::sincos(PI * (index / (2 * ROWS)) as f64 / (ROWS - 1) as f64);
        let direction = DVec3::new(sin * sin_around, up, -sin * cos_around);
        let lamp = |&(center, radius, radiance): &(DVec3, f64, f64)| {
            let angle = libm::acos(direction.dot(center.normalize()).min(1.0)).to_degrees();
            radiance * ((radius - angle) / 4.0 + 0.5).clamp(0.0, 1.0)
        };
        let level = (0.3 + 0.2 * up + SOFTBOXES.iter().map(lamp).sum::<f64>()) as f32;
        [level, level, level, 1.0]
    };
    Image::from_floats(2 * ROWS, (0..2 * ROWS * ROWS).map(texel).collect())
        .expect("the rows are whole")
}
