//! The pdf of shadow rays to a flat lamp is the density of their points on it.

use pathscope_events::DVec3;

use super::breach::Breach;
use super::lamp::{Lamp, Ray};
use super::light_size;
use super::statistics::{FEWEST, constant};
use super::survey::Survey;
use crate::cause::Why;
use crate::causes::LIGHT_PDF;
use crate::numbers::short;

/// A ray's pdf, its length, and its cosines at the lamp and at the surface.
#[derive(Clone, Copy)]
struct Geometry {
    pdf: f32,
    distance: f32,
    lamp_cos: f32,
    surface_cos: f32,
}

impl Geometry {
    fn by_area(&self) -> f32 {
        self.pdf * self.lamp_cos / self.distance.powi(2)
    }
}

pub(crate) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    survey.lamps().iter().filter_map(|lamp| breach(lamp, survey)).collect()
}

fn breach(lamp: &Lamp<'_>, survey: &Survey<'_>) -> Option<Breach> {
    let geometry = |it: &Ray<'_>| {
        let lamp_cos = lamp.cos(it).filter(|cos| *cos > 0.05)?;
        let surface_cos = it.cos().unwrap_or(f32::NAN);
        Some(Geometry { pdf: it.ray.pdf?, distance: it.distance()?, lamp_cos, surface_cos })
    };
    let rays: Vec<_> = lamp.rays.iter().filter_map(geometry).collect();
    let (symptom, why) = match constant(rays.iter().map(Geometry::by_area)) {
        Some(density) => too_large(density, lamp, survey).or_else(|| crowded(lamp))?,
        // A pdf that is reported by area, and used rightly, leaves the picture right.
        None if light_size::on_matte(lamp, survey).is_some_and(|it| it.is_about_one())
            && constant(rays.iter().map(|it| it.pdf)).is_some() =>
        {
            return None;
        }
        None => wrong_conversion(&rays, lamp)?,
    };
    Some(Breach::new(lamp.object, lamp.rays.iter().map(Ray::example), symptom, why))
}

/// A lamp may also be sampled by solid angle, or by the brightness of its texture. So only a pdf
/// that has the exact form of a slip is blamed.
fn wrong_conversion(rays: &[Geometry], lamp: &Lamp<'_>) -> Option<(String, Why)> {
    let powers = [2, 0, 1, -2, -1, 4].into_iter().flat_map(|d| [-1, 0, 1, -2].map(|cos| (d, cos)));
    let mut forms = powers.flat_map(|(d, cos)| [(d, cos, 0), (d, 0, cos), (d, -1, cos)]);
    let (distance, lamp_cos, surface_cos) = forms.find(|&(d, lamp_cos, surface_cos)| {
        let form = |it: &Geometry| {
            it.distance.powi(d) * it.lamp_cos.powi(lamp_cos) * it.surface_cos.powi(surface_cos)
        };
        constant(rays.iter().step_by(1 + rays.len() / 1000).map(|it| it.pdf / form(it))).is_some()
    })?;
    let surface = if surface_cos == 0 {
        String::new()
    } else {
        format!(" x (cosine at the surface)^{surface_cos}")
    };
    let symptom = format!(
        "The pdf of shadow rays to {} goes with distance^{distance} x (cosine at the lamp)^{lamp_cos}{surface}. \
         By solid angle the powers are 2 and -1.",
        lamp.name
    );
    Some((
        symptom,
        LIGHT_PDF.because("the pdf by area is not converted to solid angle with distance^2 / cos"),
    ))
}

/// The rays that a vertex casts, over their density by area, add up to the lamp's area.
fn too_large(density: f32, lamp: &Lamp<'_>, survey: &Survey<'_>) -> Option<(String, Why)> {
    let (_, most) = lamp.plane?.bound(&points(lamp));
    let sampling = survey.surfaces.values().chain([&survey.media]).filter(|it| it.samples_lights);
    let vertices: usize = sampling.map(|surface| surface.nodes.len()).sum();
    let lit = lamp.rays.chunk_by(|a, b| std::ptr::eq(a.from.vertex(), b.from.vertex())).count();
    let ratio = lit as f32 / vertices as f32 / density / most as f32;
    (lit >= 400 && ratio > 1.25).then(|| {
        let symptom = format!(
            "The pdf of shadow rays makes {} at least {} times as large as the rectangle that holds all their points.",
            lamp.name,
            short(ratio.into())
        );
        (symptom, LIGHT_PDF.because("the lamp's area is too large, as when a triangle's is not halved, or its chance among the lamps is wrong"))
    })
}

fn points(lamp: &Lamp<'_>) -> Vec<DVec3> {
    lamp.rays.iter().filter_map(|it| it.ray.position).collect()
}

/// A pdf that is the same all over the lamp claims points that are spread evenly.
fn crowded(lamp: &Lamp<'_>) -> Option<(String, Why)> {
    const CELLS: usize = 5;
    const PARTS: usize = 4;
    // If blocked rays are not reported, shadows thin out the points.
    lamp.rays.iter().find(|it| it.ray.is_blocked())?;
    let mut counts = [[0; PARTS * PARTS]; CELLS * CELLS];
    for place in lamp.plane?.bound(&points(lamp)).0 {
        let [x, y] = place
            .to_array()
            .map(|it| ((it * (CELLS * PARTS) as f64) as usize).min(CELLS * PARTS - 1));
        counts[y / PARTS * CELLS + x / PARTS][y % PARTS * PARTS + x % PARTS] += 1;
    }
    // The lamp may have any outline, and only cells with points in each part lie within it.
    let within = counts.iter().filter(|parts| parts.iter().all(|count| *count > 0));
    let totals: Vec<_> = within.map(|parts| parts.iter().sum::<u32>() as f32).collect();
    let [low, high] =
        [0.15, 0.85].map(|share| super::statistics::quantile(totals.iter().copied(), share));
    let (low, high) = low.zip(high).filter(|_| totals.len() >= FEWEST / 2)?;
    (high > 1.5 * low && high - low > 7.0 * (high + low).sqrt()).then(|| {
        let symptom = format!(
            "The pdf of shadow rays is the same all over {}, but their points are {} times as dense on one part as on another.",
            lamp.name,
            short((high / low).into())
        );
        (symptom, LIGHT_PDF.because("a triangle or a disc is sampled without its square root, or triangles are not chosen by area"))
    })
}
