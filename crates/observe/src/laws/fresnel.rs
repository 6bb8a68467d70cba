//! Smooth glass reflects at Fresnel's rate, or at Schlick's.

use pathscope_events::Lobe;

use super::breach::Breach;
use super::node::{Node, Surface};
use super::snell::{Refraction, index_of, is_front, refractions};
use super::statistics::{FEWEST, Ratio, constant, is_near};
use super::survey::Survey;
use crate::causes::{ETA_SQUARED, FRESNEL_RATE, REFRACTION_WEIGHT};
use crate::numbers::{Percent, short};

/// The bands of reflectance that are tested apart. The last is total internal reflection.
const BANDS: [(f32, f32, &str); 4] = [
    (0.0, 1.1, ""),
    (0.0, 0.07, " nearly head-on"),
    (0.07, 0.999, " at a slant"),
    (0.999, 1.1, " beyond the critical angle"),
];
const TOLERANCE: f32 = 0.1;

struct Choice<'a> {
    node: Node<'a>,
    reflects: bool,
    weight: f32,
    /// By Fresnel's equations, and by Schlick's approximation.
    due: [f32; 2],
}

pub(crate) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    let glass = survey.surfaces.values().filter(|it| it.transmits && it.has_only(Lobe::Specular));
    let sides = glass.flat_map(|surface| [(surface, true), (surface, false)]);
    let breach = |(surface, front_face)| {
        breach(surface, front_face, survey)
            .or_else(|| scaled_one_way(surface))
            .or_else(|| wrong_cosine(surface))
    };
    sides.filter_map(breach).collect()
}

/// Radiance changes by the squared ratio of the indices on the way in and back on the way out, or
/// a renderer leaves out both.
fn scaled_one_way(surface: &Surface<'_>) -> Option<Breach> {
    let [entering, leaving] = [true, false].map(|front_face| refractions(surface, front_face));
    let weight = |it: &Refraction<'_>| Some(it.node.scatter()?.weight?.max_element());
    let [inwards, outwards] =
        [&entering, &leaving].map(|side| constant(side.iter().filter_map(weight)));
    let (eta, (inwards, outwards)) =
        (index_of(&entering).filter(|it| *it > 1.1)?, inwards.zip(outwards)?);
    is_near((outwards / inwards).max(inwards / outwards), eta * eta, 0.01).then(|| {
        let [inwards, outwards] = [inwards, outwards].map(|it| short(it.into()));
        let symptom = format!(
            "Refractions have the weight {inwards} on the way in, and {outwards} on the way out."
        );
        let why = ETA_SQUARED
            .because("the squared ratio of the indices is applied on one of the two ways only");
        Breach::new(surface.object, entering.iter().map(|it| it.node.departure()), symptom, why)
    })
}

/// The cosine of a refracted ray cancels with that of its BTDF.
fn wrong_cosine(surface: &Surface<'_>) -> Option<Breach> {
    let entering = refractions(surface, true);
    let terms = |it: &Refraction<'_>| {
        let (scatter, normal) = (it.node.scatter()?, it.node.shading_normal?);
        let cosines = [it.node.incoming?, scatter.direction?].map(|it| it.dot(normal).abs());
        Some((scatter.weight?.max_element(), cosines))
    };
    let terms: Vec<_> = entering.iter().filter_map(terms).collect();
    let is_constant = |[before, after]: [i32; 2]| {
        constant(terms.iter().map(|(weight, [a, b])| weight / a.powi(before) / b.powi(after)))
            .is_some()
    };
    let slips = [[-1, 1], [1, -1], [1, 0], [0, 1], [-1, 0], [0, -1]];
    (!is_constant([0, 0]) && slips.into_iter().any(is_constant)).then(|| {
        let symptom = "The weight of refractions goes with a cosine of their rays.";
        let why = REFRACTION_WEIGHT.because(
            "a specular BTDF holds 1 / cos of the refracted ray, so its weight has no cosine",
        );
        Breach::new(surface.object, entering.iter().map(|it| it.node.departure()), symptom, why)
    })
}

fn breach(surface: &Surface<'_>, front_face: bool, survey: &Survey<'_>) -> Option<Breach> {
    // A thin pane does not bend rays, and reflects twice.
    let eta = index_of(&refractions(surface, front_face)).filter(|eta| (eta - 1.0).abs() > 0.05)?;
    let choice = |&node: &Node<'_>| -> Option<(bool, f32, [f32; 2])> {
        let (scatter, cos) = (node.scatter()?, -node.incoming?.dot(node.flat_normal()?));
        let weight = scatter.weight.map_or(1.0, |weight| weight.max_element());
        Some((!scatter.crosses, weight, reflectances(cos, eta)))
    };
    let choices: Vec<_> = (surface.nodes.iter().filter(|node| is_front(**node) == front_face))
        .filter_map(|&node| {
            choice(&node).map(|(reflects, weight, due)| Choice { node, reflects, weight, due })
        })
        .collect();
    // A renderer may choose at any rate if its weights make up for that. Inside, they may also
    // hold the absorption on the way.
    let weights = || choices.iter().filter(|it| it.reflects).map(|it| it.weight);
    let is_by_rate = weights().count() < FEWEST || constant(weights()).is_some();
    if !(is_by_rate || front_face) {
        return None;
    }
    BANDS.iter().find_map(|&(low, high, angle)| {
        let band = Vec::from_iter(choices.iter().filter(|it| (low..high).contains(&it.due[0])));
        let [found, due] = wrong_share(&band, is_by_rate, survey)?.map(|it| Percent(it.into()));
        let side = if front_face { "outside" } else { "inside" };
        let symptom = format!(
            "Of the light that meets it from {side}{angle}, {found} is reflected, where Fresnel's \
             equations give {due}."
        );
        let why = FRESNEL_RATE.because(match (is_by_rate, eta < 1.0) {
            (false, _) => "the reflectance both chooses the lobe and weights it, or is not divided by its chance",
            (_, true) => "Schlick's formula gets the cosine of the dense side, or total internal reflection is missed",
            _ => "the reflectance is left out, compared the wrong way round, or has a wrong r0 or cosine",
        });
        Some(Breach::new(surface.object, band.iter().map(|it| it.node.departure()), symptom, why))
    })
}

/// The reflected share and Fresnel's, if neither model explains it with or without a tint.
fn wrong_share(band: &[&Choice<'_>], is_by_rate: bool, survey: &Survey<'_>) -> Option<[f32; 2]> {
    let total: f32 = band.iter().map(|it| survey.attempts(it.node)).sum();
    let ratio = |model: usize, is_tinted: bool| -> Ratio {
        let trial = |it: &&Choice<'_>| {
            let tint = it.node.albedo.filter(|_| is_tinted).map_or(1.0, |it| it.max_element());
            let found = f32::from(it.reflects) * if is_by_rate { 1.0 } else { it.weight / tint };
            let attempts = survey.attempts(it.node);
            (found * attempts, it.due[model] * attempts)
        };
        band.iter().map(trial).collect()
    };
    let due =
        |model: usize| band.iter().map(|it| it.due[model] * survey.attempts(it.node)).sum::<f32>();
    // With no reflection at all there is no variance to go by, but the chance of that is known.
    let never_reflects = !band.iter().any(|it| it.reflects) && due(0).min(due(1)) > 16.0;
    let ratios =
        [(0, false), (0, true), (1, false), (1, true)].map(|(model, tinted)| ratio(model, tinted));
    let is_outside =
        ratios.iter().all(|it| it.value() > 1.0) || ratios.iter().all(|it| it.value() < 1.0);
    (never_reflects || is_outside && ratios.iter().all(|it| it.differs_from(1.0, TOLERANCE)))
        .then(|| [ratios[0].value() * due(0) / total, due(0) / total])
}

/// `eta` is the index beyond the surface over the one before it.
fn reflectances(cos: f32, eta: f32) -> [f32; 2] {
    let sin_squared = (1.0 - cos * cos) / (eta * eta);
    if sin_squared >= 1.0 {
        return [1.0; 2];
    }
    let beyond = (1.0 - sin_squared).sqrt();
    let polarised = |a: f32, b: f32| ((a - b) / (a + b)).powi(2);
    let fresnel = (polarised(cos, eta * beyond) + polarised(eta * cos, beyond)) / 2.0;
    let (head_on, thin_side) = (polarised(1.0, eta), cos.min(beyond));
    [fresnel, head_on + (1.0 - head_on) * (1.0 - thin_side).powi(5)]
}
