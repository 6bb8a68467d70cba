//! No ray goes through a surface.

use std::collections::BTreeMap;

use super::breach::Breach;
use super::lamp::{Lamp, Ray};
use super::model::Model;
use super::node::Node;
use super::retrace::Retracer;
use super::statistics::FEWEST;
use super::survey::Survey;
use super::vertex::Place;
use crate::cause::Why;
use crate::causes::{MISSED_BLOCKER, MISSED_HIT, MISSED_IN_MEDIUM};
use crate::example::Example;

/// The rays that go through a surface of the model, which may be only a part of the scene.
pub(super) fn missed_surfaces(survey: &Survey<'_>, model: &dyn Model) -> Vec<Breach> {
    let scene = Retracer::new(survey, model);
    let obstacle = |node: &Node<'_>| {
        let origin = node.origin().filter(|_| node.place != Place::Unknown)?;
        let length =
            if node.place == Place::Sky { f64::INFINITY } else { node.position?.distance(origin) };
        Some((scene.obstacle(origin, node.incoming?.as_dvec3(), length)?.name, node.arrival()))
    };
    let missed = |in_medium: bool| {
        survey
            .nodes
            .iter()
            .filter(|it| (it.place == Place::Medium) == in_medium)
            .filter_map(obstacle)
            .collect()
    };
    let why = MISSED_HIT.because("a bounding box is too small or flat, a root is not tried, or a farther hit replaces a nearer one");
    let mut breaches = scene.blame(missed(false), "rays", why);
    let unheld = MISSED_IN_MEDIUM
        .because("the distance in a medium is not held to that of the nearest surface");
    // What loses hits outside a medium loses them inside it too.
    let why = if breaches.is_empty() { unheld } else { why };
    breaches.extend(scene.blame(missed(true), "rays to a collision", why));

    let shadow = |lamp: &Lamp<'_>, it: &Ray<'_>| {
        let (origin, direction) = (
            it.from.position?,
            it.ray.direction.filter(|_| it.ray.light.is_some() && !it.ray.is_blocked())?.as_dvec3(),
        );
        let hit = scene.obstacle(origin, direction, scene.shadow_length(lamp, it)?)?;
        let id = scene.ids.get(hit.name);
        // A renderer may let shadow rays through glass on purpose.
        let is_opaque =
            id.and_then(|id| survey.header.object(*id)).is_none_or(|it| it.opaque != Some(false));
        (is_opaque && id.is_none_or(|id| !lamp.is(*id))).then(|| (hit.name, it.example()))
    };
    let lit = survey
        .lamps()
        .iter()
        .flat_map(|lamp| lamp.rays.iter().filter_map(move |ray| shadow(lamp, ray)));
    let why = MISSED_BLOCKER
        .because("the shadow test is too short, skips objects, or takes any hit for the lamp");
    breaches.extend(scene.blame(lit.collect(), "shadow rays", why));
    breaches
}

impl Retracer<'_, '_> {
    /// A breach for each object that more than strays of these rays went through.
    fn blame(&self, rays: Vec<(&str, Example)>, what: &str, why: Why) -> Vec<Breach> {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        rays.into_iter().for_each(|(name, example)| by_name.entry(name).or_default().push(example));
        let breach = |(name, evidence): (&str, Vec<_>)| {
            let object = self.ids.get(name).copied();
            let hits = self
                .survey
                .surfaces
                .get(&object)
                .filter(|_| object.is_some())
                .map_or(0, |it| it.nodes.len());
            let symptom = format!(
                "{} {what} went through {name:?}, which stops {hits} other rays.",
                evidence.len()
            );
            (evidence.len() >= FEWEST.max(hits / 200))
                .then(|| Breach::new(object, evidence, symptom, why))
        };
        by_name.into_iter().filter_map(breach).collect()
    }
}
