//! The two sides of multiple importance sampling give each way to a lamp weights that add up to 1.
//!
//! A renderer computes both weights of one event from one pair of pdfs, so they always do. The
//! question is whether a shadow ray and a hit that take the same way would get that same pair.

use std::f32::consts::PI;

use super::comparison::{Comparison, shared_vertices};
use super::lamp::{Hit, Lamp, Ray, Way};
use super::light_size;
use super::node::Node;
use super::statistics::{FEWEST, constant, is_near, median, share};
use super::survey::Survey;
use super::vertex::Light;
use crate::numbers::short;

const HEURISTICS: [(i32, &str); 2] = [(1, "the balance heuristic"), (2, "the power heuristic")];

/// What does not fit, as a sentence.
pub(super) fn mismatch(lamp: &Lamp<'_>, survey: &Survey<'_>) -> Option<String> {
    lamp.rays.iter().find_map(Ray::mis_weight)?;
    light_pdfs(lamp)
        .or_else(|| scatter_pdfs(lamp, survey))
        .or_else(|| heuristics(lamp))
        .or_else(|| shares(lamp, survey))
}

fn emissions<'a>(lamp: &Lamp<'a>) -> impl Iterator<Item = (Node<'a>, &'a Light)> {
    lamp.hits_by(Way::Shared).filter_map(|hit| Some((hit.at, hit.at.vertex().emission.as_deref()?)))
}

fn shadow_lights<'l, 'a>(lamp: &'l Lamp<'a>) -> impl Iterator<Item = (&'l Ray<'a>, &'a Light)> {
    lamp.rays.iter().filter_map(|it| Some((it, it.ray.light.as_deref()?)))
}

/// On a flat lamp that is sampled evenly, both sides must have the same density by area.
fn light_pdfs(lamp: &Lamp<'_>) -> Option<String> {
    let of_ray = |(ray, light): (&Ray<'_>, &Light)| {
        Some(light.pdfs?[0] * lamp.cos(ray)? / ray.distance()?.powi(2))
    };
    let due = constant(shadow_lights(lamp).filter_map(of_ray))?;
    let of_hit = |(at, light): (Node<'_>, &Light)| {
        let cos = at.incoming?.dot(lamp.plane?.normal.as_vec3()).abs();
        Some(
            light.pdfs?[0] * cos
                / at.position?.distance_squared(at.previous()?.position?) as f32
                / due,
        )
    };
    let factor = mostly_not_one(emissions(lamp).filter_map(of_hit).collect())?;
    Some(format!(
        "When a scatter hits {}, MIS gets a light pdf that is {factor} times that of a shadow ray to the same point.",
        lamp.name
    ))
}

/// Where shadow rays get a fixed multiple of cos / π, so must the scatters from the same surface.
fn scatter_pdfs(lamp: &Lamp<'_>, survey: &Survey<'_>) -> Option<String> {
    let is_matte = |node: Node<'_>| survey.surface_of(node).is_some_and(|it| it.is_matte());
    let mut by_object = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (ray, light) in shadow_lights(lamp).filter(|(ray, _)| is_matte(ray.from)) {
        let multiple = light.pdfs.zip(ray.cos()).map(|(pdfs, cos)| pdfs[1] * PI / cos);
        by_object.entry(ray.from.object).or_default().extend(multiple);
    }
    let due: std::collections::BTreeMap<_, _> =
        by_object.into_iter().map(|(object, all)| (object, constant(all))).collect();
    let of_hit = |(at, light): (Node<'_>, &Light)| {
        let start = at.previous().filter(|it| is_matte(*it))?;
        let cos = start.scatter()?.direction?.dot(start.shading_normal?);
        Some(light.pdfs?[1] * PI / cos / (*due.get(&start.object)?)?)
    };
    let factor = mostly_not_one(emissions(lamp).filter_map(of_hit).collect())?;
    Some(format!(
        "When a scatter hits {}, MIS gets a scatter pdf that is {factor} times that of a shadow ray in the same direction.",
        lamp.name
    ))
}

fn mostly_not_one(factors: Vec<f32>) -> Option<String> {
    let wrong: Vec<_> = factors.iter().copied().filter(|it| !is_near(*it, 1.0, 0.05)).collect();
    let is_rule = wrong.len() >= FEWEST.max(factors.len() / 3);
    Some(short(median(wrong).filter(|_| is_rule)?.into()))
}

fn heuristics(lamp: &Lamp<'_>) -> Option<String> {
    // Each is a weight, and the other side's pdf over its own.
    let weighted = |light: &Light, own: usize| {
        let pdfs = light.pdfs?;
        Some((light.mis_weight?, pdfs[1 - own] / pdfs[own]))
    };
    let rays = Vec::from_iter(shadow_lights(lamp).filter_map(|(_, light)| weighted(light, 0)));
    let hits = Vec::from_iter(emissions(lamp).filter_map(|(_, light)| weighted(light, 1)));
    let follows = |side: &[(f32, f32)], power: i32| {
        share(side, |(weight, ratio)| is_near(*weight, 1.0 / (1.0 + ratio.powi(power)), 1e-3)) > 0.9
    };
    let name =
        |side: &[(f32, f32)]| HEURISTICS.iter().find(|it| follows(side, it.0)).map(|it| it.1);
    let agree =
        HEURISTICS.iter().any(|(power, _)| follows(&rays, *power) && follows(&hits, *power));
    // If neither side has one, the renderer may use a third, or weigh in the counts of its samples.
    let names = [name(&rays), name(&hits)];
    let is_wrong = rays.len().min(hits.len()) >= FEWEST && !agree && names != [None; 2];
    let [rays, hits] = names.map(|name| name.unwrap_or("no known heuristic"));
    is_wrong.then(|| format!("The MIS weights of shadow rays to {} follow {rays}, but those of hits on it follow {hits}.", lamp.name))
}

/// The share that shadow rays leave over must be what scatters add. Both are bounded where either
/// strategy alone is noisy, and this needs no pdfs.
fn shares(lamp: &Lamp<'_>, survey: &Survey<'_>) -> Option<String> {
    let left_over = |it: &Ray<'_>| it.light.unwrap_or(0.0) * (1.0 - it.mis_weight().unwrap_or(1.0));
    // A hit keeps its whole weight where shadow rays cannot go.
    let added = |it: &Hit<'_>| {
        it.radiance.unwrap_or(0.0) * it.mis_weight().filter(|it| *it < 1.0).unwrap_or(0.0)
    };
    let deepest = light_size::deepest(lamp);
    let comparison = Comparison::new(lamp, survey, left_over, added);
    let ratio = [true, false].into_iter().find_map(|is_matte| {
        let opaque = survey.surfaces.values().filter(|it| it.samples_lights && !it.transmits);
        let own = opaque.filter(|it| it.is_matte() == is_matte);
        let from: Vec<_> = own.flat_map(|it| shared_vertices(&it.nodes, deepest)).collect();
        Some(comparison.ratio(&from)).filter(|it| it.differs_from(1.0, 0.1))
    })?;
    Some(format!(
        "Scatters that hit {} add {} times the share of its light that the MIS weights of shadow rays leave to them.",
        lamp.name,
        short((1.0 / ratio.value()).into())
    ))
}
