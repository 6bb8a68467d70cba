//! Glossy scatters and those in media have the density that they claim.
//!
//! Over the directions in any cone, the mean of 1 / pdf is the cone's solid angle. The cones here
//! lie around the lobe's peak and are sized to the lobe, so the test needs no model of it.

use std::f32::consts::{FRAC_PI_2, PI};

use pathscope_events::{Lobe, Reason};

use super::breach::Breach;
use super::node::{Node, Surface};
use super::statistics::{Ratio, quantile};
use super::survey::Survey;
use crate::causes::{PHASE_PDF, SCATTER_PDF};
use crate::numbers::short;

const FEWEST_SAMPLES: usize = 100;
const TOLERANCE: f32 = 0.12;
/// The shares of a lobe's samples that the cones hold.
const CONES: [f32; 2] = [0.25, 0.6];
/// Rounding decides whether a direction is in a narrower cone.
const NARROWEST: f32 = 2e-3;
/// Where densities differ by more, as under a texture of roughness, a part of the cone may never
/// have been sampled.
const MOST_SPREAD: f32 = 12.0;

/// An attempt at a scatter. Angles are given by their chords, so a cone's solid angle is π × chord².
struct Trial<'a> {
    node: Node<'a>,
    attempts: f32,
    /// The widest cone whose directions are all above the horizon.
    widest: f32,
    /// The lobe, the distance from the axis and the density there, unless it gave no reflection.
    sample: Option<(Lobe, f32, f32)>,
}

pub(super) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    let glossy = survey.surfaces.values().filter_map(|surface| {
        let trials = Vec::from_iter(surface.nodes.iter().filter_map(|it| on_surface(*it, survey)));
        // A wrong Jacobian can be right at one angle of incidence.
        let (steep, slanted): (Vec<_>, _) = trials.iter().partition(|it| it.widest > 0.4);
        let factor = [Vec::from_iter(&trials), steep, slanted]
            .iter()
            .find_map(|trials| wrong_density(trials, Lobe::Glossy))?;
        let why = SCATTER_PDF.because(
            "the Jacobian from half vectors to directions is wrong, or the sampler and the pdf have \
             different roughnesses or axes",
        );
        Some(Breach::new(surface.object, evidence(surface, Lobe::Glossy), symptom("Glossy scatters", factor), why))
    });
    let in_media = [1.0, -1.0].into_iter().find_map(|sign| {
        let trials = survey.media.nodes.iter().filter_map(|it| in_medium(*it, sign, survey));
        let factor = wrong_density(&Vec::from_iter(&Vec::from_iter(trials)), Lobe::Medium)?;
        let why =
            PHASE_PDF.because("its sampler and its pdf differ in a constant, or in the sign of g");
        Some(Breach::new(
            None,
            evidence(&survey.media, Lobe::Medium),
            symptom("Scatters in media", factor),
            why,
        ))
    });
    glossy.chain(in_media).collect()
}

fn symptom(scatters: &str, factor: f32) -> String {
    format!(
        "{scatters} claim a pdf that is {} times the density that they have.",
        short(factor.into())
    )
}

fn evidence(surface: &Surface<'_>, lobe: Lobe) -> Vec<crate::Example> {
    let own = surface.nodes.iter().filter(|node| node.reflection(lobe).is_some());
    own.map(|node| node.departure()).collect()
}

/// Lobes are round in the space of half vectors, whose axis is the normal.
fn on_surface<'a>(node: Node<'a>, survey: &Survey<'_>) -> Option<Trial<'a>> {
    let (normal, outgoing) = (node.shading_normal?, -node.incoming?);
    let room = FRAC_PI_2 - outgoing.angle_between(normal) - normal.angle_between(node.normal?);
    let was_tried = node.scatter.is_some() || node.end == Some(Reason::Absorbed);
    let sample = node.scatter().and_then(|scatter| {
        let direction = node.reflection(scatter.lobe).filter(|_| scatter.lobe != Lobe::Specular)?;
        let half = (direction + outgoing).try_normalize()?;
        Some((scatter.lobe, half.distance(normal), scatter.pdf? * 4.0 * outgoing.dot(half)))
    });
    let (attempts, widest) = (survey.attempts(node), 0.45 * room);
    (was_tried && room > 0.3).then_some(Trial { node, attempts, widest, sample })
}

fn in_medium<'a>(node: Node<'a>, sign: f32, survey: &Survey<'_>) -> Option<Trial<'a>> {
    let chord = node.reflection(Lobe::Medium)?.distance(sign * node.incoming?);
    let sample = Some((Lobe::Medium, chord, node.scatter()?.pdf?));
    Some(Trial { node, attempts: survey.attempts(node), widest: 2.0, sample })
}

/// The claimed density over the true one, unless some meaning of "pdf" makes them agree.
fn wrong_density(trials: &[&Trial<'_>], lobe: Lobe) -> Option<f32> {
    let own = || trials.iter().filter_map(|it| it.sample).filter(|it| it.0 == lobe);
    if own().count() < FEWEST_SAMPLES {
        return None;
    }
    let cones = CONES.map(|share| quantile(own().map(|it| it.1), share).unwrap_or(0.0));
    let is_own = |it: &Trial<'_>| it.sample.is_some_and(|it| it.0 == lobe);
    type Filter<'f> = &'f dyn Fn(&Trial<'_>) -> bool;
    // Whose directions the pdf is the density of, and among which attempts.
    let meanings: [(Filter<'_>, Filter<'_>); 4] = [
        (&is_own, &|_| true),
        (&|_| true, &|_| true),
        (&is_own, &is_own),
        (&is_own, &|it| is_own(it) || it.node.scatter.is_none()),
    ];
    let errors = meanings.map(|(counts, is_among)| {
        let among = Vec::from_iter(trials.iter().copied().filter(|it| is_among(it)));
        cones
            .iter()
            .filter(|cone| **cone > NARROWEST)
            .find_map(|it| wrong_in_cone(&among, counts, *it))
    });
    errors.iter().all(Option::is_some).then(|| errors[0])?
}

fn wrong_in_cone(
    trials: &[&Trial<'_>],
    counts: &dyn Fn(&Trial<'_>) -> bool,
    cone: f32,
) -> Option<f32> {
    let density = |it: &Trial<'_>| {
        it.sample.filter(|(_, chord, _)| *chord < cone.min(it.widest) && counts(it)).map(|it| it.2)
    };
    let covered = |it: &&Trial<'_>| {
        let solid_angle = PI * cone.min(it.widest).powi(2);
        (density(it).map_or(0.0, |density| it.attempts / (density * solid_angle)), it.attempts)
    };
    let ratio: Ratio = trials.iter().map(covered).collect();
    let [low, high] =
        [0.05, 0.95].map(|share| quantile(trials.iter().filter_map(|it| density(it)), share));
    let is_fair = ratio.value() > 1.0 || high? < MOST_SPREAD * low?;
    (is_fair && ratio.differs_from(1.0, TOLERANCE)).then(|| 1.0 / ratio.value())
}
