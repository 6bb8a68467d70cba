//! Numbers that no sound renderer makes.

use std::fmt;

use fearless_simd::prelude::*;
use pathscope_events::flat::{Arrival, Column, Departure, Lanes, Light, Triples};
use pathscope_events::{DVec3, Event, Field, Header, Lobe, Rgb, Via};

use crate::cause::Why;
use crate::causes;
use crate::detector::{FindingSink, StatefulDetector};
use crate::numbers::Triple;
use crate::screen::{Eight, Screen, by_eight, screens_itself};
use crate::segmented_path::{SegmentedPath, Step};

/// Single precision and six printed digits keep a length this close to 1.
const UNIT: f64 = 1e-4;
const IF_BY_DESIGN: &str = r#" If the renderer's directions have any length by design, give the header "unit_directions":false."#;

#[derive(Clone)]
pub(super) struct InvalidNumber;

enum BadNumber {
    NotFinite(&'static str, f64),
    Negative(&'static str, f64),
    NoDensity(&'static str),
    NotUnit(DVec3),
    NormalNotUnit(DVec3),
}

impl StatefulDetector for InvalidNumber {
    screens_itself!();

    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        let mut had_density = false;
        for (index, event) in path.events().iter().enumerate() {
            let Some(flaw) = not_finite(event).or_else(|| impossible(event, had_density)) else {
                if let Event::Scatter(scatter) = event {
                    had_density = scatter.lobe != Lobe::Specular;
                }
                continue;
            };
            let mut so_far = path.steps.iter().rev().filter(|step| step.arrival <= index);
            let (object, name) = (so_far.find_map(Step::object), event.name());
            let is_below = path
                .steps
                .iter()
                .any(|it| it.scatter.is_some_and(|s| s.index == index) && it.goes_below());
            let why = match flaw {
                BadNumber::Negative(..) if is_below => causes::SCATTER_BELOW
                    .because("the direction is below the surface, so its cosine is negative"),
                _ => flaw.cause(event),
            };
            let mut blame = |symptom: fmt::Arguments<'_>| sink.blame(object, index, symptom, why);
            return match flaw {
                BadNumber::NotFinite(field, number) => blame(format_args!(
                    "The first bad number of a path is {number}, in {field} of {name}."
                )),
                BadNumber::Negative(field, number) => {
                    blame(format_args!("The {field} of {name} is negative: {number}."))
                }
                BadNumber::NoDensity(field) => {
                    blame(format_args!("A {name} carries light, but its {field} is 0."))
                }
                BadNumber::NotUnit(direction) => blame(format_args!(
                    "The direction {} of {name} has length {:.5}.{}",
                    Triple(direction),
                    direction.length(),
                    if path.header().all_fields { "" } else { IF_BY_DESIGN }
                )),
                BadNumber::NormalNotUnit(normal) => blame(format_args!(
                    "The normal {} has length {:.5}.",
                    Triple(normal),
                    normal.length()
                )),
            };
        }
    }
}

impl BadNumber {
    fn cause(&self, event: &Event) -> Why {
        match self {
            Self::NotFinite(..) => causes::NOT_FINITE.because(
                "a division by zero, a zero vector that was normalised, or the root of a number below \
                 zero, such as one minus an unclamped cosine squared",
            ),
            Self::Negative(..) => causes::NEGATIVE
                .because("a cosine without its absolute value, or a negative colour in the scene"),
            Self::NoDensity(field) => {
                let code = if *field == "light_pdf" { causes::LIGHT_PDF } else { causes::SCATTER_PDF };
                code.because("the sampling routine makes directions that its pdf says it cannot")
            }
            Self::NormalNotUnit(_) => causes::NORMAL_NOT_UNIT
                .because("it is not divided by a sphere's radius, or not normalised after a transform or a blend"),
            Self::NotUnit(_) => match event {
                Event::New(_) => causes::CAMERA_NOT_UNIT,
                Event::LightSample(_) => causes::LIGHT_NOT_UNIT,
                Event::Scatter(it) if it.refracted == Some(true) => causes::REFRACTION_NOT_UNIT,
                _ => causes::SCATTER_NOT_UNIT,
            }
            .because("it was not normalised, or a frame or a normal is not of unit length"),
        }
    }
}

#[inline]
fn not_finite(event: &Event) -> Option<BadNumber> {
    // One sum clears nearly every event.
    let mut sum = 0.0;
    each_number(event, |_, numbers| sum += numbers.iter().sum::<f64>());
    if sum.is_finite() { None } else { first_not_finite(event) }
}

#[cold]
fn first_not_finite(event: &Event) -> Option<BadNumber> {
    // The distance of a miss is infinite, and so is the density of a delta lobe or light.
    let may_be_infinite = |field: &str| match event {
        Event::CandidateHit(_) => true,
        Event::MediumHit(_) => field == "limit",
        Event::Scatter(scatter) => scatter.lobe == Lobe::Specular && field.ends_with("pdf"),
        _ => field.ends_with("pdf"),
    };
    let mut flaw = None;
    each_number(event, |field, numbers| {
        let is_bad = |n: &&f64| !(n.is_finite() || **n == f64::INFINITY && may_be_infinite(field));
        flaw = flaw.take().or(numbers.iter().find(is_bad).map(|n| BadNumber::NotFinite(field, *n)));
    });
    flaw
}

#[inline(always)]
fn each_number(event: &Event, mut visit: impl FnMut(&'static str, &[f64])) {
    event.fields(|name, field| match field {
        Field::Number(number) => visit(name, &[number]),
        Field::Numbers(numbers) => visit(name, numbers),
        _ => {}
    });
}

/// `had_density` says whether the last scatter chose from a density.
#[inline]
fn impossible(event: &Event, had_density: bool) -> Option<BadNumber> {
    let number =
        |name, value: Option<f64>| value.filter(|v| *v < 0.0).map(|v| BadNumber::Negative(name, v));
    let color = |name, value: Option<Rgb>| number(name, value.map(Rgb::min_element));
    let unit = |direction: Option<DVec3>| {
        direction.filter(|d| (d.length_squared() - 1.0).abs() > 2.0 * UNIT).map(BadNumber::NotUnit)
    };
    let carried = |name, pdf: Option<f64>, light: Option<Rgb>| {
        (pdf == Some(0.0) && light.is_some_and(|light| light != Rgb::ZERO))
            .then_some(BadNumber::NoDensity(name))
    };
    match event {
        Event::New(new) => unit(new.direction),
        Event::Bounce(bounce) => color("throughput", bounce.throughput),
        // A geometric normal that shades nothing may have any length.
        Event::SurfaceHit(hit) => color("transmittance", hit.transmittance).or_else(|| {
            let normal = hit.shading_normal.or(hit.normal)?;
            ((normal.length_squared() - 1.0).abs() > 0.02)
                .then_some(BadNumber::NormalNotUnit(normal))
        }),
        Event::MediumHit(hit) => color("transmittance", hit.transmittance),
        Event::Boundary(hit) => color("transmittance", hit.transmittance),
        Event::LightSample(sample) => unit(sample.direction)
            .or_else(|| number("light_pdf", sample.light_pdf))
            .or_else(|| number("scatter_pdf", sample.scatter_pdf))
            .or_else(|| color("transmittance", sample.transmittance)),
        Event::Contribution(light) => color("radiance", light.radiance)
            .or_else(|| number("mis_weight", light.mis_weight))
            .or_else(|| number("light_pdf", light.light_pdf))
            .or_else(|| number("scatter_pdf", light.scatter_pdf))
            .or_else(|| match light.via? {
                Via::LightSample => carried("light_pdf", light.light_pdf, light.radiance),
                _ => carried(
                    "scatter_pdf",
                    light.scatter_pdf.filter(|_| had_density),
                    light.radiance,
                ),
            }),
        Event::Scatter(scatter) => unit(scatter.direction)
            .or_else(|| color("weight", scatter.weight))
            .or_else(|| number("pdf", scatter.pdf))
            .or_else(|| number("evaluated_pdf", scatter.evaluated_pdf))
            .or_else(|| {
                carried(
                    "pdf",
                    scatter.pdf.filter(|_| scatter.lobe != Lobe::Specular),
                    scatter.weight,
                )
            }),
        Event::Roulette(roulette) => number("survival", roulette.survival),
        Event::Terminal(end) => color("radiance", end.radiance),
        _ => None,
    }
}

impl Screen for InvalidNumber {
    fn arrival(&mut self, _: &Header, _: usize, it: &Arrival<'_>) -> Lanes {
        by_eight!(at in it.t => {
            let place = not_finite_in(at, it.position) | not_finite_in(at, [it.t]);
            let normals = not_finite_in(at, it.normal) | not_unit(at, it.shading_normal);
            it.lanes & (place | normals | not_finite_in(at, it.albedo))
                | it.is_first & not_unit(at, it.travel)
        })
    }

    fn light(&mut self, _: usize, it: &Light<'_>) -> Lanes {
        by_eight!(at in it.pdfs[0] => {
            let amounts = not_amount(at, it.radiance) | not_amount(at, it.mis_weights);
            it.lanes & (amounts | it.has_pdfs & not_densities(at, it.pdfs))
        })
    }

    fn departure(&mut self, _: usize, it: &Departure<'_>) -> Lanes {
        by_eight!(at in it.eta => {
            let shadow = not_unit(at, it.to_light) | not_amount(at, it.shadow_pdfs);
            let scatter = not_unit(at, it.direction) | not_amount(at, [it.eta, it.survival]);
            let weights = not_amount(at, it.weight) | not_amount(at, it.throughputs[1]);
            it.casts & shadow
                | it.scatters & (scatter | !it.is_specular & not_densities(at, it.pdfs))
                | (it.scatters | it.passes) & weights
                | it.ends & not_amount(at, it.radiance)
        })
    }
}

#[inline(always)]
fn not_finite_in<S: Simd, const N: usize>(at: Eight<S>, columns: [Column<'_>; N]) -> Lanes {
    let mut sum = at.all(0.0);
    for column in columns {
        sum += at.load(column).abs();
    }
    at.not_less(sum, at.all(f64::INFINITY))
}

/// The lanes with a number that is negative or not finite.
#[inline(always)]
fn not_amount<S: Simd, const N: usize>(at: Eight<S>, columns: [Column<'_>; N]) -> Lanes {
    let mut excess = at.all(0.0);
    for column in columns {
        let numbers = at.load(column);
        excess += numbers.abs() - numbers;
    }
    at.unequal(excess, at.all(0.0))
}

/// The first is that of the strategy that was used, so it may not be 0 either.
#[inline(always)]
fn not_densities<S: Simd>(at: Eight<S>, pdfs: [Column<'_>; 2]) -> Lanes {
    not_amount(at, pdfs) | at.not_less(at.all(0.0), at.load(pdfs[0]))
}

#[inline(always)]
fn not_unit<S: Simd>(at: Eight<S>, directions: Triples<'_>) -> Lanes {
    at.not_less((at.dot([directions; 2]) - 1.0).abs(), at.all(UNIT))
}
