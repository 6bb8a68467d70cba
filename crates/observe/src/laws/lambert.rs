//! A Lambert scatter's weight is albedo × cos / (π × pdf).

use std::f32::consts::{FRAC_1_PI, PI, TAU};

use pathscope_events::Reason;

use super::breach::Breach;
use super::diffuse::{Reflection, is_lawful};
use super::node::Surface;
use super::statistics::{FEWEST, constant, is_near, median, share};
use super::survey::Survey;
use crate::cause::Why;
use crate::causes::{ROULETTE_WEIGHT, SCATTER_WEIGHT};
use crate::numbers::short;

pub(crate) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    let breach = |surface: &Surface<'_>| {
        let reflections = Reflection::all_on(surface);
        if reflections.len() < FEWEST || is_lawful(&reflections) {
            return None;
        }
        let (symptom, why) = match constant(reflections.iter().map(Reflection::excess)) {
            Some(factor) => wrong_factor(factor, &reflections, surface, survey.header.lambert)?,
            None if surface.is_matte() => wrong_shape(&reflections, survey.header.lambert)?,
            None => return None,
        };
        let evidence = reflections.iter().map(|it| it.node.departure());
        Some(Breach::new(surface.object, evidence, symptom, why))
    };
    survey.surfaces.values().filter_map(breach).collect()
}

const DUE: &str = "albedo x cos / (pi x pdf)";
const SURVIVAL_TWICE: Why = ROULETTE_WEIGHT
    .because("the chance of surviving roulette is in the weight, and is applied again");

fn wrong_factor(
    factor: f32,
    reflections: &[Reflection<'_>],
    surface: &Surface<'_>,
    is_declared: bool,
) -> Option<(String, Why)> {
    let is = |value: f32| is_near(factor, value, 0.01);
    let is_always =
        |value: fn(&Reflection<'_>) -> f32| constant(reflections.iter().map(value)).is_some_and(is);
    // A renderer may absorb some paths by chance, and make the others brighter.
    let absorbed =
        share(&surface.nodes, |it| it.end == Some(Reason::Absorbed) && it.scatter.is_none());
    let makes_up_for_absorption = absorbed > 0.0 && is_near(factor * (1.0 - absorbed), 1.0, 0.05);
    let why = if is(PI) || is(TAU) || is(PI / 2.0) {
        SCATTER_WEIGHT
            .because("the BRDF lacks its division by pi, or the pdf is not the one divided by")
    } else if is(FRAC_1_PI) || is(1.0 / TAU) {
        SCATTER_WEIGHT.because("the weight is divided by pi once too often, or not by the pdf")
    } else if !surface.is_matte() || makes_up_for_absorption {
        // The factor may be the chance of choosing this lobe.
        return None;
    } else if is_always(|it| 1.0 / it.node.survival) || is_always(|it| it.node.survival) {
        SURVIVAL_TWICE
    } else if is_always(|it| it.albedo) || is_always(|it| 1.0 / it.albedo) {
        SCATTER_WEIGHT.because("the albedo is left out of the weight, or applied twice")
    } else if is_declared || [2.0, 0.5, 4.0, 0.25].into_iter().any(is) {
        SCATTER_WEIGHT.because("a wrong constant in the BRDF, or in the division by the pdf")
    } else {
        return None;
    };
    Some((format!("The weight of diffuse scatters is {} times {DUE}.", short(factor.into())), why))
}

fn wrong_shape(reflections: &[Reflection<'_>], is_declared: bool) -> Option<(String, Why)> {
    type Term = fn(&Reflection<'_>) -> f32;
    let slips: [(Term, &str, Why); 7] = [
        (|it| 1.0 / it.cos, "/ cos", SCATTER_WEIGHT.because("the weight lacks its cosine")),
        (
            |it| it.cos,
            "x cos",
            SCATTER_WEIGHT.because("the cosine is applied twice, or the pdf's is not divided out"),
        ),
        (
            |it| it.cos.powi(-2),
            "/ cos^2",
            SCATTER_WEIGHT.because("the weight is divided by the cosine"),
        ),
        (
            |it| it.pdf.map_or(f32::NAN, |pdf| pdf * pdf),
            "x pdf^2",
            SCATTER_WEIGHT.because("the weight is multiplied by the pdf"),
        ),
        (
            |it| it.pdf.unwrap_or(f32::NAN),
            "x pdf",
            SCATTER_WEIGHT.because("the weight is not divided by the pdf"),
        ),
        (|it| 1.0 / it.node.survival, "/ survival", SURVIVAL_TWICE),
        (|it| 1.0 / it.albedo, "/ albedo", SCATTER_WEIGHT.because("the weight lacks the albedo")),
    ];
    for (term, words, why) in slips {
        if let Some(factor) = constant(reflections.iter().map(|it| it.excess() / term(it))) {
            let factor = short(factor.into());
            return Some((
                format!("The weight of diffuse scatters is {factor} times {DUE} {words}."),
                why,
            ));
        }
    }
    // Shading normals that are not reported explain a small error, and other models a larger one.
    let error = median(reflections.iter().map(|it| it.excess().ln().abs().min(9.0)))?;
    let is_only_albedo = share(reflections, |it| is_near(it.weight_over_albedo, 1.0, 0.01)) > 0.9;
    let has_pdfs = reflections.iter().all(|it| it.pdf.is_some());
    (has_pdfs && error > if is_only_albedo { 0.25 } else { 0.1 } && (is_declared || is_only_albedo)).then(|| {
        let symptom = format!(
            "The weight of diffuse scatters is not {DUE}: half of them are off by over {} times.",
            short(error.exp().into())
        );
        (symptom, SCATTER_WEIGHT.because("the BRDF, the cosine and the pdf are not of the same direction and normal"))
    })
}
