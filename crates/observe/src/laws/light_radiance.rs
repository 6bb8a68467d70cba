//! A lamp has one radiance, whether the camera, a scatter or a shadow ray finds it.

use std::f32::consts::{FRAC_1_PI, PI};

use super::breach::Breach;
use super::lamp::{Lamp, Ray, Way};
use super::light_size;
use super::statistics::{FEWEST, constant, is_near, median, share};
use super::survey::Survey;
use crate::cause::Why;
use crate::causes::{EMISSION, LIGHT_FACTOR, MIS_WEIGHTS, ROULETTE_WEIGHT};
use crate::numbers::short;

pub(crate) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    let breach = |lamp| by_hits(lamp).or_else(|| by_shadow_rays(lamp, survey));
    survey.lamps().iter().filter(|lamp| !lamp.is_sky).filter_map(breach).collect()
}

fn by_hits(lamp: &Lamp<'_>) -> Option<Breach> {
    let seen = constant(lamp.hits_by(Way::Camera).filter_map(|hit| hit.radiance))?;
    // Without a reported weight, a shared hit may have one all the same.
    let whole = lamp.hits.iter().filter(|hit| match hit.way {
        Way::Camera => false,
        Way::Shared => {
            hit.mis_weight().is_some() || hit.radiance.is_some_and(|it| it > 1.02 * seen)
        }
        _ => true,
    });
    let found: Vec<_> = whole.filter_map(|hit| Some((hit, hit.radiance?))).collect();
    let wrong: Vec<_> = found.iter().filter(|(_, it)| !is_near(*it, seen, 0.02)).collect();
    if wrong.len() < FEWEST.max(found.len() / 2) {
        return None;
    }
    let unweighted = wrong.iter().filter_map(|(hit, it)| Some(it * hit.mis_weight()?));
    let why = match constant(unweighted) {
        Some(radiance) if is_near(radiance, seen, 0.02) => NOT_APPLIED,
        _ => EMISSION.because("emission lacks the path's throughput, or gets a cosine, a distance or a clamp that it must not have"),
    };
    let [seen, found] = [seen, median(wrong.iter().map(|it| it.1))?].map(|it| short(it.into()));
    let symptom = format!(
        "The camera sees {} with the radiance {seen}, but scatters that hit it find about {found}.",
        lamp.name
    );
    Some(Breach::new(lamp.object, wrong.iter().map(|it| it.0.example()), symptom, why))
}

const NOT_APPLIED: Why =
    MIS_WEIGHTS.because("the MIS weight is not applied to the light, or is applied twice");

fn by_shadow_rays(lamp: &Lamp<'_>, survey: &Survey<'_>) -> Option<Breach> {
    let rays: Vec<_> = lamp.rays.iter().filter(|ray| ray.radiance.is_some()).collect();
    let has_pdfs = !lamp.is_point && rays.iter().all(|it| it.ray.pdf.is_some());
    if rays.len() < FEWEST || !(has_pdfs || lamp.is_point) {
        return None;
    }
    let (symptom, why) = match lamp.sampled_radiance {
        Some(sampled) => wrong_factor(sampled / lamp.radiance.filter(|_| has_pdfs)?, &rays, lamp)?,
        None => wrong_term(&rays, lamp)?,
    };
    // Then it is the reported pdf that is not the one divided by, and the picture is right.
    let is_made_up_for = light_size::on_matte(lamp, survey).is_some_and(|it| it.is_about_one())
        && lamp
            .radiance
            .zip(median(rays.iter().filter_map(|it| it.radiance)))
            .is_some_and(|(a, b)| !is_near(b, a, 0.33));
    let evidence = rays.iter().map(|ray| ray.example());
    (!is_made_up_for).then(|| Breach::new(lamp.object, evidence, symptom, why))
}

fn wrong_factor(factor: f32, rays: &[&Ray<'_>], lamp: &Lamp<'_>) -> Option<(String, Why)> {
    let is = |value: f32| is_near(factor, value, 0.02);
    // Several shadow rays from one vertex share its light.
    let own = |it: &&Ray<'_>| {
        it.from.shadow_rays.iter().filter(|ray| ray.source == it.ray.source).count()
    };
    let all = |it: &&Ray<'_>| it.from.shadow_rays.len();
    let is_shared =
        [rays.iter().map(own).max()?, rays.iter().map(all).max()?].map(|count| 1.0 / count as f32);
    let hits_have_the_rest = constant(lamp.hits_by(Way::Shared).filter_map(|hit| hit.radiance))
        .is_some_and(|rest| lamp.radiance.is_some_and(|whole| is(1.0 - rest / whole)));
    if is(1.0) || is(is_shared[0]) || hits_have_the_rest {
        return None;
    }
    let survival = constant(rays.iter().map(|it| it.from.survival));
    let why = if is(PI) {
        LIGHT_FACTOR.because("direct light lacks the BRDF's division by pi")
    } else if is(FRAC_1_PI) {
        LIGHT_FACTOR.because("direct light is divided by pi twice")
    } else if survival.is_some_and(|it| is(it) || is(1.0 / it)) {
        ROULETTE_WEIGHT
            .because("direct light is on the wrong side of the division by roulette's chance")
    } else if is(is_shared[1]) {
        LIGHT_FACTOR.because("the light of all lamps is averaged, and not summed")
    } else {
        LIGHT_FACTOR
            .because("a wrong constant in direct light, such as the chance of choosing the lamp")
    };
    let factor = short(factor.into());
    Some((
        format!("Shadow rays find {} {factor} times as bright as rays that hit it do.", lamp.name),
        why,
    ))
}

fn wrong_term(rays: &[&Ray<'_>], lamp: &Lamp<'_>) -> Option<(String, Why)> {
    type Term = fn(&Ray<'_>, &Lamp<'_>) -> Option<f32>;
    let light = |text| LIGHT_FACTOR.because(text);
    let terms: [(Term, &str, Why); 10] = [
        (
            |it, _| it.cos(),
            "the cosine at the surface",
            light("direct light lacks the cosine at the surface, or has it twice"),
        ),
        (
            |it, lamp| lamp.cos(it),
            "the cosine at the lamp",
            light("direct light lacks the cosine at the lamp, or has it twice"),
        ),
        (
            |it, _| it.distance(),
            "the distance",
            light("direct light does not fall with the square of the distance"),
        ),
        (|it, _| it.ray.pdf, "its pdf", light("direct light is not divided by its pdf once")),
        (
            |it, lamp| Some(lamp.cos(it)? / it.distance()?.powi(2)),
            "the lamp's cosine over the distance squared",
            light("the pdf is converted from area to solid angle twice, or not at all"),
        ),
        (
            |it, lamp| Some(lamp.cos(it)? / it.cos()?),
            "the ratio of its two cosines",
            light("one of the two cosines is used for the other"),
        ),
        (
            |it, lamp| Some(it.from.throughput?[lamp.channel]),
            "the path's throughput",
            light("direct light is not multiplied by the throughput once"),
        ),
        (
            |it, lamp| Some(it.from.albedo?[lamp.channel]),
            "the surface's albedo",
            light("direct light is not multiplied by the BRDF once"),
        ),
        (|it, _| it.mis_weight(), "its MIS weight", NOT_APPLIED),
        (
            |it, _| Some(it.from.survival),
            "roulette's chance",
            ROULETTE_WEIGHT
                .because("direct light is on the wrong side of the division by roulette's chance"),
        ),
    ];
    let name = &lamp.name;
    for (term, words, why) in terms {
        for power in [-1, 1, -2, 2] {
            let rest = |it: &&Ray<'_>| Some(it.radiance? / term(it, lamp)?.powi(power));
            // A spot may well be brighter along its axis.
            let may_be_spot =
                power > 0 && lamp.radiance.is_none() && words == "the cosine at the lamp";
            if constant(rays.iter().map(|it| rest(it).unwrap_or(f32::NAN))).is_some()
                && !may_be_spot
            {
                let symptom = format!(
                    "The radiance that a shadow ray finds on {name} goes with {words} to the power {power}."
                );
                return Some((symptom, why));
            }
        }
    }
    // A weight that is not reported makes a ray dimmer, but only if hits get the rest.
    let radiance = lamp.radiance?;
    let may_be_weighted = rays.iter().all(|it| it.mis_weight().is_none())
        && lamp.hits_by(Way::Shared).any(|hit| hit.radiance.is_some());
    let is_wrong = |it: &&Ray<'_>| {
        it.radiance
            .is_some_and(|it| it > 1.05 * radiance || it < 0.95 * radiance && !may_be_weighted)
    };
    (share(rays, is_wrong) > 0.5).then(|| {
        let typical = median(rays.iter().filter_map(|it| it.radiance)).unwrap_or_default() / radiance;
        let symptom = format!(
            "Rays that hit {name} all find one radiance, but shadow rays find one that varies, around {} times as much.",
            short(typical.into())
        );
        (symptom, light("direct light is not radiance x BRDF x cos / pdf, with the pdf by solid angle"))
    })
}
