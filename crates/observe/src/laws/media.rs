//! A medium attenuates by one law, scatters about the ray, and is still there behind a piece of glass.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::Vec3;
use pathscope_events::{Lobe, MediumId};

use super::breach::Breach;
use super::node::Node;
use super::statistics::{FEWEST, Ratio, constant, is_near, median, share};
use super::survey::Survey;
use super::vertex::Place;
use crate::causes::{MEDIUM_OFF_RAY, NOT_SWITCHED, PHASE_PDF, TRANSMITTANCE};
use crate::numbers::short;

pub(crate) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    let mut passages = BTreeMap::<Option<MediumId>, Vec<Node<'_>>>::new();
    for (&node, passage) in survey.nodes.iter().filter_map(|it| Some((it, it.passage.as_ref()?))) {
        passages.entry(passage.medium).or_default().push(node);
    }
    let of_medium = |nodes: &Vec<Node<'_>>| {
        stands_still(nodes)
            .or_else(|| gains_light(nodes))
            .or_else(|| two_laws(nodes))
            .or_else(|| phase(nodes))
    };
    passages.values().filter_map(of_medium).chain(changed_by_glass(survey)).collect()
}

fn blame(nodes: &[Node<'_>], symptom: impl std::fmt::Display, why: crate::Why) -> Breach {
    Breach::new(None, nodes.iter().map(|node| node.arrival()), symptom, why)
}

fn length(node: Node<'_>) -> Option<f32> {
    Some(node.position?.distance(node.origin()?) as f32)
}

fn transmittance(node: Node<'_>) -> Option<Vec3> {
    node.passage.as_ref()?.transmittance
}

fn stands_still(nodes: &[Node<'_>]) -> Option<Breach> {
    let shares: Vec<_> =
        nodes.iter().filter_map(|it| Some(length(*it)? / it.passage.as_ref()?.distance?)).collect();
    (shares.len() >= FEWEST && share(&shares, |it| *it < 1e-3) > 0.5).then(|| {
        let why =
            MEDIUM_OFF_RAY.because("the ray is not advanced by the distance that was sampled");
        blame(nodes, "Collisions lie at the start of their ray, whatever their distance.", why)
    })
}

/// What passes and what collides is all the light there was.
fn gains_light(nodes: &[Node<'_>]) -> Option<Breach> {
    let weight = |node: &Node<'_>| transmittance(*node).map_or(0.0, Vec3::min_element);
    let mean: Ratio = nodes.iter().map(|node| (weight(node), 1.0)).collect();
    (mean.value() > 1.0 && mean.differs_from(1.0, 0.03)).then(|| {
        let symptom = format!(
            "The mean weight of segments in a medium is {}: light is made from nothing.",
            short(mean.value().into())
        );
        blame(
            nodes,
            symptom,
            TRANSMITTANCE.because(
                "a segment is divided by its chance, but not multiplied by its transmittance",
            ),
        )
    })
}

/// In an even medium, the weights of collisions and of rays that pass both fall as exp(-k × length),
/// where k is the extinction less that by which distances are sampled.
fn two_laws(nodes: &[Node<'_>]) -> Option<Breach> {
    let decay = |collides: bool| {
        let own = nodes.iter().filter(|it| (it.place == Place::Medium) == collides);
        let points = own.filter_map(|it| Some((length(*it)?, transmittance(*it)?.y.ln())));
        let points: Vec<_> = points.filter(|it| it.1.is_finite()).collect();
        let pairs = points.iter().zip(&points[points.len() / 2..]);
        let rate = median(pairs.map(|(a, b)| (a.1 - b.1) / (b.0 - a.0)))?;
        constant(points.iter().map(|(length, log)| (log + rate * length).exp()))?;
        Some((rate, median(points.iter().map(|it| it.0))?))
    };
    let ((colliding, _), (passing, length)) = decay(true).zip(decay(false))?;
    ((colliding - passing).abs() * length > 0.02).then(|| {
        let [colliding, passing] = [colliding, passing].map(|it| short(it.into()));
        let symptom = format!("The weight of collisions falls as exp(-{colliding} x length), but that of rays which pass as exp(-{passing} x length).");
        blame(nodes, symptom, TRANSMITTANCE.because("extinction is applied on top of the sampled distance, or absorption to only one of the two"))
    })
}

fn phase(nodes: &[Node<'_>]) -> Option<Breach> {
    let scatter = |&node: &Node<'_>| {
        let weight = node.scatter()?.weight.map_or(1.0, Vec3::max_element);
        Some((node.incoming?, node.reflection(Lobe::Medium)?, weight))
    };
    let scatters: Vec<_> = nodes.iter().filter_map(scatter).collect();
    let blame = |symptom: String, text| {
        let own = nodes.iter().filter(|it| it.place == Place::Medium).map(|it| it.departure());
        Breach::new(None, own, symptom, PHASE_PDF.because(text))
    };
    for axis in Vec3::AXES {
        let across = |&(ray, direction, weight): &(Vec3, Vec3, f32)| {
            (weight * direction.reject_from_normalized(ray).dot(axis), weight)
        };
        let lean: Ratio = scatters.iter().map(across).collect();
        if lean.differs_from(0.0, 0.03) {
            let symptom = format!(
                "Scatters in a medium lean {} towards one axis of the world.",
                short(lean.value().abs().into())
            );
            return Some(blame(
                symptom,
                "the direction is not turned into the ray's frame, or its angle about the ray is not uniform",
            ));
        }
    }
    let g = scatters.iter().map(|(ray, direction, _)| ray.dot(*direction)).sum::<f32>()
        / scatters.len() as f32;
    let henyey_greenstein =
        |cos: f32| (1.0 - g * g) / (4.0 * PI * (1.0 + g * g - 2.0 * g * cos).powf(1.5));
    let is_value = |&(ray, direction, weight): &(Vec3, Vec3, f32)| match g.abs() < 0.1 {
        true => is_near(weight, 0.25 / PI, 1e-3),
        false => is_near(weight, henyey_greenstein(ray.dot(direction)), 0.15),
    };
    (scatters.len() >= 10 * FEWEST && share(&scatters, is_value) > 0.9).then(|| {
        blame(
            "The weight of scatters in a medium is the value of its phase function.".into(),
            "it is not divided by its pdf",
        )
    })
}

fn changed_by_glass<'a>(survey: &Survey<'a>) -> Option<Breach> {
    let medium = |node: Node<'_>| {
        node.passage.as_ref().map(|it| it.medium).or(node.is_in_vacuum.then_some(None))
    };
    let crosses = |node: &Node<'_>| {
        node.place == Place::Boundary || node.scatter().is_some_and(|it| it.crosses)
    };
    let is_changed = |&after: &Node<'a>| {
        let exit =
            after.earlier().next().filter(|it| crosses(it) && it.front_face == Some(false))?;
        survey.header.object(exit.object?).filter(|it| it.closed == Some(true))?;
        let entry = exit
            .earlier()
            .find(crosses)
            .filter(|it| it.object == exit.object && it.front_face == Some(true))?;
        Some((after, medium(entry)? != medium(after)?))
    };
    let passes: Vec<_> = survey.nodes.iter().filter_map(is_changed).collect();
    let changed: Vec<_> = passes.iter().filter(|it| it.1).map(|it| it.0).collect();
    // Without reported boundaries, an object may also reach out of its medium.
    (changed.len() >= FEWEST.max(passes.len() / 2)).then(|| {
        let symptom = "Paths that go through a closed object come out in another medium than they went in from.";
        blame(&changed, symptom, NOT_SWITCHED.because("leaving an object does not bring back the medium around it"))
    })
}
