//! Each way to a lamp counts once in all.

use pathscope_events::Lobe;

use super::breach::Breach;
use super::lamp::{Hit, Lamp, Way};
use super::mis;
use super::node::Node;
use super::statistics::{is_near, share};
use super::survey::Survey;
use crate::causes::{
    COUNTED_TWICE, LIGHT_LOST, MIS_DELTA, MIS_WEIGHTS, NEVER_SAMPLED, NOT_TURNED, ROULETTE_WEIGHT,
};

/// So many hits that all do the same show a rule.
const FEWEST_HITS: usize = 6;

pub(crate) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    let breach = |lamp| {
        never_sampled(lamp, survey)
            .or_else(|| counted_twice(lamp))
            .or_else(|| lost(lamp))
            .or_else(|| lost_to_roulette(lamp))
            .or_else(|| weighted_point(lamp))
            .or_else(|| wrong_weights(lamp, survey))
    };
    survey.lamps().iter().filter_map(breach).collect()
}

fn blame(lamp: &Lamp<'_>, hits: &[&Hit<'_>], symptom: String, why: crate::Why) -> Breach {
    Breach::new(lamp.object, hits.iter().map(|hit| hit.example()), symptom, why)
}

fn is_sampled(lamp: &Lamp<'_>) -> bool {
    lamp.rays.iter().any(|it| it.ray.light.is_some())
}

fn never_sampled(lamp: &Lamp<'_>, survey: &Survey<'_>) -> Option<Breach> {
    let shared: Vec<_> = lamp.hits_by(Way::Shared).collect();
    let is_short = |hit: &&Hit<'_>| {
        hit.at.emission.is_none() && !lamp.is_sky || hit.mis_weight().is_some_and(|it| it < 0.9)
    };
    // Shadow rays may know this lamp by another name.
    let may_be_it = |other: &Lamp<'_>| {
        other.hits.is_empty() && other.rays.iter().any(|it| it.ray.pdf.is_some())
    };
    let is_left_out = lamp.rays.is_empty() && !survey.lamps().iter().any(may_be_it);
    (is_left_out && shared.len() >= 4 * FEWEST_HITS && share(&shared, is_short) > 0.9).then(|| {
        let symptom = format!(
            "Scatters that hit {} leave its light to shadow rays, but none goes to it.",
            lamp.name
        );
        let why = NEVER_SAMPLED
            .because("the lamp is not in the list of lights, or its index is never chosen");
        blame(lamp, &shared, symptom, why)
    })
}

fn counted_twice(lamp: &Lamp<'_>) -> Option<Breach> {
    let shared: Vec<_> = lamp.hits_by(Way::Shared).collect();
    let is_whole = |hit: &&Hit<'_>| match (hit.mis_weight(), hit.radiance, lamp.radiance) {
        (Some(weight), ..) => weight == 1.0,
        (_, Some(found), Some(whole)) => is_near(found, whole, 0.01),
        _ => false,
    };
    // A sky is often sampled only where it is bright, as at a sun, and MIS then says so.
    let rays_yield = lamp.rays.iter().filter_map(|it| it.mis_weight()).all(|weight| weight < 0.01)
        && lamp.rays.iter().any(|it| it.mis_weight().is_some());
    // Or only from the places where it outshines the other lights. Hits from there get a share too,
    // unless such places are rare.
    let is_part = |weight: Option<f32>| weight.is_some_and(|it| it < 1.0);
    let lit_rays = lamp.rays.iter().filter(|it| it.ray.light.is_some());
    let is_local = lamp.is_sky
        && lit_rays.clone().all(|it| is_part(it.mis_weight()))
        && (lit_rays.count() < 4 * FEWEST_HITS || shared.iter().any(|it| is_part(it.mis_weight())));
    let has_area = lamp.rays.iter().any(|it| it.ray.pdf.is_some()) || !lamp.is_sky;
    // A flag that is not cleared makes only some hits count.
    let is_sampled_here = |hit: &&Hit<'_>| {
        let start = hit
            .at
            .previous()
            .filter(|it| it.reflection(Lobe::Diffuse).is_some() && !it.shadow_rays.is_empty());
        start.is_some() && hit.radiance.is_some() && hit.mis_weight().is_none()
    };
    let some: Vec<_> = shared.iter().copied().filter(is_sampled_here).collect();
    let is_twice = |hits: &Vec<&Hit<'_>>| hits.len() >= FEWEST_HITS && share(hits, is_whole) > 0.98;
    let shared = [shared, some].into_iter().find(is_twice)?;
    (is_sampled(lamp) && has_area && !rays_yield && !is_local).then(|| {
        let symptom = format!("Shadow rays add the light of {}, and scatters from the same surfaces that hit it add all of it again.", lamp.name);
        let why = COUNTED_TWICE.because("emission is added after a bounce that sampled the lights, with no MIS weight");
        blame(lamp, &shared, symptom, why)
    })
}

fn lost(lamp: &Lamp<'_>) -> Option<Breach> {
    let shines = is_sampled(lamp) || lamp.radiance.is_some();
    let leaves_a_share =
        share(&lamp.rays, |it| it.mis_weight().is_some_and(|weight| weight < 0.9999)) > 0.1;
    let ways = [
        (
            Way::Specular,
            "after a mirror or glass",
            "emission is dropped after every bounce, though shadow rays cannot follow a specular one",
        ),
        (
            Way::Unsampled,
            "from surfaces that cast no shadow rays",
            "emission is dropped after a bounce that did not sample the lights",
        ),
        (
            Way::Camera,
            "straight from the camera",
            "emission is left to shadow rays even for the camera's ray",
        ),
        (
            Way::Shared,
            "from where MIS gave shadow rays only a share",
            "shadow rays are weighted, but the light that scatters find is dropped",
        ),
    ];
    let is_indirect = |hit: &&Hit<'_>| {
        hit.at.earlier().filter_map(Node::scatter).any(|it| it.lobe != Lobe::Specular)
    };
    let classes = ways.into_iter().flat_map(|way| [(way, false), (way, true)]);
    classes.into_iter().find_map(|((way, words, text), after_rough)| {
        let hits: Vec<_> = lamp.hits_by(way).filter(|it| is_indirect(it) == after_rough).collect();
        let is_dark = hits.len() >= FEWEST_HITS && hits.iter().all(|hit| hit.at.emission.is_none());
        // A sky may be black in any direction, and hidden from the camera.
        let should_count = shines && !lamp.is_sky && (way != Way::Shared || leaves_a_share);
        let starts = || hits.iter().filter_map(|hit| hit.at.previous());
        let why = match way {
            Way::Unsampled if starts().all(|it| it.front_face == Some(false)) => {
                NOT_TURNED.because("light sampling uses a normal that is not turned to the ray")
            }
            Way::Unsampled if starts().all(|it| it.reflection(Lobe::Diffuse).is_some()) => {
                NEVER_SAMPLED.because(
                    "light sampling gives up on these surfaces, as with a cosine of the wrong sign",
                )
            }
            _ => LIGHT_LOST.because(text),
        };
        let symptom = format!("Rays that hit {} {words} add none of its light.", lamp.name);
        (is_dark && should_count).then(|| blame(lamp, &hits, symptom, why))
    })
}

/// Roulette may come before emission if its survivors make up for that.
fn lost_to_roulette(lamp: &Lamp<'_>) -> Option<Breach> {
    let has_survivors = lamp.hits.iter().any(|hit| hit.radiance.is_some() && hit.at.survival < 1.0);
    (lamp.cut_by_roulette.len() >= 4 * FEWEST_HITS
        && lamp.radiance.is_some()
        && !lamp.is_sky
        && !has_survivors)
        .then(|| {
            let symptom = format!(
                "Roulette ends every path that it is played on at {}, before the light is added.",
                lamp.name
            );
            let why = ROULETTE_WEIGHT
                .because("it goes by the lamp's own albedo, which is 0, and comes before emission");
            Breach::new(
                lamp.object,
                lamp.cut_by_roulette.iter().map(|node| node.arrival()),
                symptom,
                why,
            )
        })
}

fn weighted_point(lamp: &Lamp<'_>) -> Option<Breach> {
    let first = lamp.rays.first()?.ray.direction;
    let is_sun = first.is_some() && lamp.rays.iter().all(|it| it.ray.direction == first);
    let is_delta = (lamp.is_point || is_sun) && lamp.hits.is_empty();
    let weighted =
        lamp.rays.iter().filter(|it| is_delta && it.mis_weight().is_some_and(|it| it < 0.999));
    let weighted: Vec<_> = weighted.map(|ray| ray.example()).collect();
    (weighted.len() >= FEWEST_HITS).then(|| {
        let symptom = format!(
            "Shadow rays to {} get an MIS weight, but it is a point or one direction, which no scatter can hit.",
            lamp.name
        );
        Breach::new(
            None,
            weighted,
            symptom,
            MIS_DELTA.because("a point light or a sun goes through the MIS heuristic"),
        )
    })
}

fn wrong_weights(lamp: &Lamp<'_>, survey: &Survey<'_>) -> Option<Breach> {
    let why = MIS_WEIGHTS.because(
        "the two sides use different heuristics or pdfs, as when one lacks the chance of the lamp or is by area",
    );
    Some(blame(lamp, &Vec::from_iter(lamp.hits_by(Way::Shared)), mis::mismatch(lamp, survey)?, why))
}
