//! A renderer that aims some of its scatters at a lamp must claim their true density.
//!
//! Over the directions in any cone, the mean of 1 / pdf is the cone's solid angle. A cone that just
//! fits into the lamp tests the lamp's part of the pdf alone.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::Vec3;
use pathscope_events::{DVec3, Lobe, ObjectId};

use super::breach::Breach;
use super::node::Node;
use super::shape::Cloud;
use super::statistics::Ratio;
use super::survey::Survey;
use crate::causes::{LIGHT_PDF, MIS_MIXTURE};
use crate::numbers::short;

/// No sampler of a diffuse BRDF alone has a density this high.
const AIMED: f32 = 0.7;
const FEWEST_AIMED: usize = 200;
const MOST_TARGETS: usize = 8;
const TOLERANCE: f32 = 0.1;

struct Sample<'a> {
    node: Node<'a>,
    direction: Vec3,
    pdf: f32,
}

/// Also gives the claimed density over the true one.
pub(super) fn judge(survey: &Survey<'_>) -> Option<(Breach, f32)> {
    let matte = survey.surfaces.values().filter(|surface| surface.is_matte());
    let samples: Vec<_> = (matte.flat_map(|surface| &surface.nodes))
        .filter_map(|&node| {
            let (direction, pdf) = (node.reflection(Lobe::Diffuse)?, node.scatter()?.pdf?);
            Some(Sample { node, direction, pdf })
        })
        .collect();
    let mut targets = BTreeMap::<ObjectId, Vec<Node<'_>>>::new();
    for hit in samples.iter().filter(|it| it.pdf > AIMED).filter_map(|it| it.node.next()) {
        hit.object.into_iter().for_each(|object| targets.entry(object).or_default().push(hit));
    }
    // What only stands in the way is mostly hit by other scatters.
    let is_target = |(object, hits): &(ObjectId, Vec<Node<'_>>)| {
        let all = survey.surfaces.get(&Some(*object)).map_or(&[][..], |it| &it.nodes);
        let by_diffuse = all.iter().filter_map(|it| it.previous()?.reflection(Lobe::Diffuse));
        hits.len() >= FEWEST_AIMED && 2 * hits.len() > by_diffuse.count()
    };
    let mut targets: Vec<_> = targets.into_iter().filter(is_target).collect();
    targets.sort_by_key(|(_, hits)| std::cmp::Reverse(hits.len()));
    targets.iter().take(MOST_TARGETS).find_map(|it| breach(it, &samples, survey))
}

fn breach(
    (object, hits): &(ObjectId, Vec<Node<'_>>),
    samples: &[Sample<'_>],
    survey: &Survey<'_>,
) -> Option<(Breach, f32)> {
    let cloud = Cloud::of(&Vec::from_iter(hits.iter().filter_map(|hit| hit.position)))?;
    let mean_normal = hits.iter().filter_map(|hit| hit.normal).sum::<Vec3>() / hits.len() as f32;
    let flat = (mean_normal.length() > 0.99).then_some(mean_normal);
    // All of them, and those that see it at a slant, where a missing cosine shows.
    let mut ratios = [Ratio::default(); 2];
    for Sample { node, direction, pdf } in samples {
        let Some((axis, chord, slant)) = cone(*node, cloud.center, cloud.radius, flat) else {
            continue;
        };
        let attempts = survey.attempts(*node);
        let found = f32::from(direction.distance(axis) < chord) / (pdf * PI * chord * chord);
        let own = ratios.iter_mut().take(if slant < 0.6 { 2 } else { 1 });
        own.for_each(|ratio| ratio.add(found * attempts, attempts));
    }
    let ratio = ratios.into_iter().find(|ratio| ratio.differs_from(1.0, TOLERANCE))?;

    let unaimed = samples.iter().filter_map(|it| {
        let cos = it.direction.dot(it.node.shading_normal?).max(0.0);
        Some((f32::from(it.pdf <= AIMED) * cos / (PI * it.pdf), 1.0))
    });
    let why = if unaimed.collect::<Ratio>().differs_from(0.95, 0.15) {
        MIS_MIXTURE.because("the strategies are chosen at other rates than their pdfs are mixed")
    } else {
        LIGHT_PDF.because(
            "the lamp's pdf lacks its cosine, its squared distance or its chance among the lamps, \
             or has the wrong area",
        )
    };
    let symptom = format!(
        "Scatters towards {:?} claim a pdf that is {} times the density that they have.",
        survey.header.object_name(*object),
        short((1.0 / ratio.value()).into())
    );
    let evidence = hits.iter().filter_map(|hit| Some(hit.previous()?.departure()));
    Some((Breach::new(Some(*object), evidence, symptom, why), 1.0 / ratio.value()))
}

/// The axis and the chord of a cone from a vertex into the target, if it is above the horizon, and
/// the cosine at the target.
fn cone(
    node: Node<'_>,
    center: DVec3,
    radius: f64,
    flat: Option<Vec3>,
) -> Option<(Vec3, f32, f32)> {
    let (axis, distance) = (center - node.position?).as_vec3().normalize_and_length();
    let slant = flat.map_or(1.0, |normal| -normal.dot(axis));
    let chord = 0.7 * radius as f32 * slant / distance;
    (slant > 0.2 && chord < 0.3 && axis.dot(node.flat_normal()?) > 2.0 * chord + 0.05)
        .then_some((axis, chord, slant))
}
