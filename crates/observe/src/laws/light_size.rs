//! From the same vertices, shadow rays and scatters find the same light of a lamp.

use super::breach::Breach;
use super::comparison::{Comparison, shared_vertices};
use super::lamp::{Lamp, Way};
use super::node::{Node, Surface};
use super::shadows;
use super::statistics::{FEWEST, Ratio, is_near};
use super::survey::Survey;
use crate::cause::Why;
use crate::causes::{LIGHT_FACTOR, LIGHT_PDF, MISSED_BLOCKER, PHASE_PDF, SCATTER_VALUE};
use crate::numbers::short;

const TOLERANCE: f32 = 0.08;

pub(crate) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    let lamps = || survey.lamps().iter().filter(|lamp| !lamp.is_sky && !lamp.hits.is_empty());
    let of_lamps: Vec<_> =
        lamps().filter_map(|lamp| unlit(lamp).or_else(|| wrong_size(lamp, survey))).collect();
    if !of_lamps.is_empty() {
        return of_lamps;
    }
    // The lamps are right, as far as matte surfaces can tell, so now it is the material.
    let others = survey.surfaces.values().filter(|it| !it.is_matte() && !it.transmits);
    let others = others.chain([&survey.media]).filter(|surface| surface.samples_lights);
    let mut others: Vec<_> = others.map(|surface| (surface, None)).collect();
    for (lamp, comparison) in lamps().filter_map(|lamp| Some((lamp, compare(lamp, survey)?))) {
        let deepest = deepest(lamp);
        for (surface, breach) in others.iter_mut().filter(|(_, breach)| breach.is_none()) {
            let from = shared_vertices(&surface.nodes, deepest);
            *breach = wrong_material(surface, &from, comparison.ratio(&from), lamp, survey);
        }
    }
    others.into_iter().filter_map(|(_, breach)| breach).collect()
}

/// What shadow rays find over what scatters do, from surfaces that are only diffuse.
pub(super) fn on_matte(lamp: &Lamp<'_>, survey: &Survey<'_>) -> Option<Ratio> {
    Some(compare(lamp, survey)?.ratio(&matte_vertices(lamp, survey)))
}

pub(super) fn matte_vertices<'a>(lamp: &Lamp<'_>, survey: &Survey<'a>) -> Vec<Node<'a>> {
    let matte = survey.surfaces.values().filter(|it| it.is_matte() && it.samples_lights);
    let deepest = deepest(lamp);
    matte.flat_map(|surface| shared_vertices(&surface.nodes, deepest)).collect()
}

/// Renderers differ in what they do at their last bounce.
pub(super) fn deepest(lamp: &Lamp<'_>) -> u32 {
    lamp.rays.iter().map(|ray| ray.from.depth).max().unwrap_or(0).max(1)
}

fn compare<'l>(lamp: &'l Lamp<'_>, survey: &Survey<'_>) -> Option<&'l Comparison> {
    lamp.comparison.get_or_init(|| unweighted(lamp, survey)).as_ref()
}

fn unweighted(lamp: &Lamp<'_>, survey: &Survey<'_>) -> Option<Comparison> {
    let radiance = lamp.radiance.or(lamp.sampled_radiance)?;
    // Weights that are applied but not reported cannot be taken out.
    let is_weighted = lamp.hits_by(Way::Shared).any(|hit| {
        hit.mis_weight().is_none() && hit.radiance.is_some_and(|it| it < 0.98 * radiance)
    });
    (!is_weighted)
        .then(|| Comparison::new(lamp, survey, |ray| ray.light.unwrap_or(0.0), |_| radiance))
}

fn unlit(lamp: &Lamp<'_>) -> Option<Breach> {
    let open = lamp
        .rays
        .iter()
        .filter(|it| it.ray.blocker == Some(None) && it.cos().is_some_and(|cos| cos > 0.1));
    let open: Vec<_> = open.map(|ray| ray.example()).collect();
    let hits = lamp.hits_by(Way::Shared).count();
    let is_dark = lamp.radiance.is_some() && lamp.rays.iter().all(|it| it.ray.light.is_none());
    (is_dark && open.len().min(hits) >= 2 * FEWEST).then(|| {
        let symptom = format!(
            "Shadow rays reach {} and bring no light, though it shines on rays that hit it.",
            lamp.name
        );
        let why =
            LIGHT_FACTOR.because("the cosine at the lamp or at the surface has the wrong sign");
        Breach::new(lamp.object, open, symptom, why)
    })
}

fn wrong_size(lamp: &Lamp<'_>, survey: &Survey<'_>) -> Option<Breach> {
    let ratio = on_matte(lamp, survey).filter(|it| it.differs_from(1.0, TOLERANCE))?.value();
    let is_as_bright =
        lamp.sampled_radiance.is_some_and(|it| is_near(it, lamp.radiance.unwrap_or(it), 0.02));
    let never_blocked = lamp.rays.iter().all(|it| it.ray.blocker == Some(None));
    let why = match shadows::false_blocker(lamp, ratio) {
        Some(why) => why,
        None if never_blocked && (1.0..1.7).contains(&ratio) => {
            MISSED_BLOCKER.because("no shadow ray is ever blocked, so their test finds nothing")
        }
        None if is_as_bright => LIGHT_PDF.because(
            "the pdf has a wrong area or solid angle, or lacks the chance of choosing the lamp",
        ),
        None => {
            LIGHT_PDF.because("direct light lacks a factor, or its pdf is not that of its points")
        }
    };
    let (size, name) = (if is_as_bright { "large" } else { "strong" }, &lamp.name);
    let symptom =
        format!("Shadow rays find {name} {} times as {size} as scatters do.", short(ratio.into()));
    Some(Breach::new(lamp.object, lamp.rays.iter().map(|ray| ray.example()), symptom, why))
}

fn wrong_material(
    surface: &Surface<'_>,
    from: &[Node<'_>],
    found: Ratio,
    lamp: &Lamp<'_>,
    survey: &Survey<'_>,
) -> Option<Breach> {
    if !found.differs_from(1.0, 2.0 * TOLERANCE) {
        return None;
    }
    let is_lamp_right = on_matte(lamp, survey).is_some_and(|it| it.is_about_one());
    let is_medium = std::ptr::eq(surface, &survey.media);
    let why = match (is_lamp_right, is_medium) {
        (true, false) => SCATTER_VALUE.because(
            "the BSDF that shadow rays evaluate is not the one whose weights scatters carry",
        ),
        (true, true) => PHASE_PDF.because(
            "shadow rays evaluate another phase function or transmittance than scatters meet",
        ),
        _ => Why::guess(
            "the lamp's pdf is wrong, or shadow rays evaluate another BSDF than scatters sample",
        ),
    };
    let (place, name) = (if is_medium { "media" } else { "it" }, &lamp.name);
    let symptom = format!(
        "From {place}, shadow rays find {} times the light of {name} that scatters do.",
        short(found.value().into())
    );
    Some(Breach::new(surface.object, from.iter().map(|node| node.arrival()), symptom, why))
}
