//! Diffuse scatters have the density that they claim, and mirrors reflect.
//!
//! Weighted by cos / (π × pdf), the directions of any sampler have the moments of the cosine
//! distribution. That holds whatever the pdf is, and also if it includes the chance of a lobe.

use std::f32::consts::PI;

use glam::Vec3;
use pathscope_events::Lobe;

use super::breach::Breach;
use super::node::{Node, Surface};
use super::statistics::{FEWEST, Ratio, constant, median, share};
use super::survey::Survey;
use super::{aimed, diffuse, lobes};
use crate::causes::{NOT_MIRROR, SCATTER_PDF, SCATTER_WEIGHT};
use crate::numbers::short;

/// A moment may be off by this much, as it is under shading normals that are not reported.
const TOLERANCE: f32 = 0.02;

struct Sample<'a> {
    node: Node<'a>,
    direction: Vec3,
    normal: Vec3,
    weight: f32,
}

pub(crate) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    // Each of the two can spoil the other's test, but only a wrong pdf of a lamp does so grossly.
    let (aimed, diffuse) = (aimed::judge(survey), diffuse(survey));
    let is_root = |(_, factor): &(Breach, f32)| diffuse.is_empty() || factor.ln().abs() > 0.4;
    let mut breaches = aimed.filter(is_root).map_or(diffuse, |(breach, _)| vec![breach]);
    breaches
        .extend(survey.surfaces.values().filter_map(|it| mirror(it).or_else(|| mirror_weight(it))));
    breaches.extend(lobes::judge(survey));
    breaches
}

/// Each object, and if none shows it, all together.
fn diffuse(survey: &Survey<'_>) -> Vec<Breach> {
    let matte = survey.surfaces.values().filter(|surface| surface.is_matte());
    let all: Vec<_> = matte.map(|it| (it.object, samples(it, survey))).collect();
    let breach = |object, samples: &[&Sample<'_>]| {
        let why = SCATTER_PDF.because(
            "the sampling routine is not that of the pdf: for example a point in the unit ball \
             instead of on it, an angle that is uniform, or a frame that is not at right angles",
        );
        let evidence = samples.iter().map(|it| it.node.departure());
        Some(Breach::new(object, evidence, wrong_moment(samples)?, why))
    };
    let own = all.iter().filter_map(|(object, samples)| breach(*object, &Vec::from_iter(samples)));
    let own: Vec<_> = own.collect();
    let pooled = || breach(None, &Vec::from_iter(all.iter().flat_map(|(_, samples)| samples)));
    if own.is_empty() { pooled().into_iter().collect() } else { own }
}

fn samples<'a>(surface: &Surface<'a>, survey: &Survey<'_>) -> Vec<Sample<'a>> {
    // With no pdf, a weight that is the same in all directions claims cos / π.
    let weights = surface.nodes.iter().filter_map(|it| Some(it.scatter()?.weight?.max_element()));
    let (is_even, is_lambert) =
        (constant(weights).is_some_and(|it| it > 0.0), diffuse::is_lambert(surface));
    let sample = |&node: &Node<'a>| {
        let (direction, normal) = (node.reflection(Lobe::Diffuse)?, node.flat_normal()?);
        let (scatter, cos) = (node.scatter()?, direction.dot(normal));
        let weight = match scatter.pdf {
            _ if cos <= 0.0 => return None,
            Some(pdf) => cos / (PI * pdf),
            None if is_lambert => scatter.weight?.max_element() / node.albedo?.max_element(),
            None => is_even.then_some(1.0)?,
        };
        Some(Sample { node, direction, normal, weight: weight * survey.attempts(node) })
    };
    surface.nodes.iter().filter_map(sample).collect()
}

fn wrong_moment(samples: &[&Sample<'_>]) -> Option<String> {
    let error = |of: &dyn Fn(&Sample<'_>) -> f32| {
        let mean: Ratio = samples.iter().map(|it| (it.weight * of(it), it.weight)).collect();
        mean.differs_from(0.0, TOLERANCE).then(|| mean.value())
    };
    let lead = "Diffuse scatters do not have the pdf that they claim: weighted by it,";
    let cos = |it: &Sample<'_>| it.direction.dot(it.normal);
    if let Some(error) = error(&|it| cos(it) - 2.0 / 3.0) {
        let mean = short((error + 2.0 / 3.0).into());
        return Some(format!("{lead} their mean cosine to the normal is {mean}, and not 0.667."));
    }
    if let Some(error) = error(&|it| (cos(it) - 2.0 / 3.0).abs() - 16.0 / 81.0) {
        let spread = short((error + 16.0 / 81.0).into());
        return Some(format!("{lead} their cosines lie {spread} from the mean, and not 0.198."));
    }
    let along_surface = |it: &Sample<'_>| it.direction.reject_from_normalized(it.normal);
    let mut leanings = Vec3::AXES.map(|axis| error(&|it| along_surface(it).dot(axis))).to_vec();
    leanings.push(error(&|it| along_surface(it).dot(it.node.incoming.unwrap_or(Vec3::NAN))));
    if let Some(error) = leanings.into_iter().flatten().next() {
        return Some(format!("{lead} they lean {} to one side.", short(error.abs().into())));
    }
    let pairs = [(0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2)];
    pairs.into_iter().find_map(|(i, j)| {
        let even = |it: &Sample<'_>| (f32::from(i == j) + it.normal[i] * it.normal[j]) / 4.0;
        error(&|it| it.direction[i] * it.direction[j] - even(it))?;
        Some(format!("{lead} they favour one axis along the surface."))
    })
}

/// Fuzz and bumps also turn a reflection, but out of its plane of incidence.
fn mirror(surface: &Surface<'_>) -> Option<Breach> {
    let reflection = |&node: &Node<'_>| {
        let (direction, normal) = (node.reflection(Lobe::Specular)?, node.shading_normal?);
        let across = node.incoming?.cross(normal);
        let is_in_plane = direction.dot(across.normalize()).abs() < 1e-3;
        let error = direction.angle_between(node.incoming?.reflect(normal));
        (across.length() > 0.1).then_some((node.departure(), is_in_plane, error))
    };
    let all: Vec<_> = surface.nodes.iter().filter_map(reflection).collect();
    let wrong: Vec<_> = all.iter().filter(|(.., error)| *error > 0.02).collect();
    let degrees = median(wrong.iter().map(|(.., error)| error.to_degrees()))?;
    let is_rule = wrong.len() >= FEWEST.max(all.len() / 4) && share(&wrong, |it| it.1) > 0.9;
    is_rule.then(|| {
        let symptom = format!(
            "Specular reflections leave {} degrees from the mirror direction.",
            short(degrees.into())
        );
        let why = NOT_MIRROR.because("a wrong sign or factor in d - 2 (d . n) n");
        Breach::new(surface.object, wrong.iter().map(|it| it.0), symptom, why)
    })
}

/// A mirror's cosine cancels with that of its BRDF.
fn mirror_weight(surface: &Surface<'_>) -> Option<Breach> {
    let mirrors = surface.nodes.iter().filter(|node| node.reflection(Lobe::Specular).is_some());
    let pair = |node: &Node<'_>| {
        Some((node.scatter()?.weight?.max_element(), -node.incoming?.dot(node.shading_normal?)))
    };
    let pairs: Vec<_> = mirrors.clone().filter_map(pair).collect();
    let is_constant =
        |power: i32| constant(pairs.iter().map(|(weight, cos)| weight / cos.powi(power))).is_some();
    let (_, verb) = [(1, "multiplied"), (-1, "divided")]
        .into_iter()
        .find(|it| is_constant(it.0) && !is_constant(0))?;
    let why =
        SCATTER_WEIGHT.because("a specular BRDF holds 1 / cos, so its weight must have no cosine");
    let symptom = format!("The weight of specular reflections is {verb} by their cosine.");
    Some(Breach::new(surface.object, mirrors.map(|node| node.departure()), symptom, why))
}
