//! Traces a recording's rays again, in a model of its scene.

use std::collections::{BTreeSet, HashMap};

use pathscope_events::{DVec3, ObjectId};

use super::lamp::{Lamp, Ray};
use super::model::{Model, ModelHit};
use super::node::Node;
use super::shape::rounding;
use super::survey::Survey;
use super::vertex::Place;

/// The model's surfaces may be this share of their object's size from the renderer's, as the
/// triangles of a sphere are.
pub(super) const TOLERANCE: f64 = 0.01;
/// At a lower cosine, that decides whether a ray hits.
pub(super) const GRAZING: f64 = 0.3;

/// A model, with what the recording says of its objects.
pub(super) struct Retracer<'s, 'a> {
    pub model: &'s dyn Model,
    pub ids: HashMap<&'s str, ObjectId>,
    /// Those that rays pass through with no hit.
    invisible: BTreeSet<ObjectId>,
    pub survey: &'s Survey<'a>,
}

impl<'s, 'a> Retracer<'s, 'a> {
    pub fn new(survey: &'s Survey<'a>, model: &'s dyn Model) -> Self {
        let objects = || (0..).map(ObjectId).zip(&survey.header.objects);
        let crossed =
            survey.nodes.iter().filter(|it| it.place == Place::Boundary).filter_map(|it| it.object);
        let vessels = objects().filter(|(id, it)| {
            (it.medium.is_some() || it.opaque == Some(false))
                && !survey.surfaces.contains_key(&Some(*id))
        });
        let invisible = crossed.chain(vessels.map(|(id, _)| id)).collect();
        Self {
            model,
            ids: objects().map(|(id, info)| (&*info.name, id)).collect(),
            invisible,
            survey,
        }
    }

    /// The first surface that a segment clearly goes through.
    pub fn obstacle(&self, origin: DVec3, direction: DVec3, length: f64) -> Option<ModelHit<'s>> {
        self.along(origin, direction, length).find(|hit| {
            let cos = hit.normal.dot(direction).abs();
            cos > GRAZING
                && hit.t.min(length - hit.t) * cos > TOLERANCE * hit.size + rounding(origin)
        })
    }

    pub fn along(
        &self,
        origin: DVec3,
        direction: DVec3,
        length: f64,
    ) -> impl Iterator<Item = ModelHit<'s>> {
        let after = move |near: f64| self.model.cast(origin, direction, [near, length]);
        let hits = std::iter::successors(after(0.0), move |hit| after(hit.t + 1e-6 * hit.size));
        hits.take(16)
            .filter(|hit| self.ids.get(hit.name).is_none_or(|id| !self.invisible.contains(id)))
    }

    /// The model's surface at a hit of the renderer.
    pub fn surface_at(&self, node: Node<'_>) -> Option<Option<ModelHit<'s>>> {
        let (origin, direction) = (node.origin()?, node.incoming?.as_dvec3());
        let length = node.position?.distance(origin);
        let gap = |hit: &ModelHit<'_>| {
            (hit.t - length).abs() * hit.normal.dot(direction).abs()
                / (TOLERANCE * hit.size + rounding(origin))
        };
        let near = self.along(origin, direction, 2.0 * length).filter(|hit| gap(hit) <= 1.0);
        (node.incoming?.dot(node.normal.unwrap_or(-node.incoming?)).abs() > GRAZING as f32)
            .then(|| near.min_by(|a, b| (a.t - length).abs().total_cmp(&(b.t - length).abs())))
    }

    pub fn shadow_length(&self, lamp: &Lamp<'_>, it: &Ray<'_>) -> Option<f64> {
        let is_lamp = |hit: &ModelHit<'_>| self.ids.get(hit.name).is_some_and(|id| lamp.is(*id));
        let to_lamp = || {
            self.along(it.from.position?, it.ray.direction?.as_dvec3(), f64::INFINITY)
                .find(is_lamp)
                .map(|hit| hit.t)
        };
        it.distance().map(f64::from).or_else(to_lamp).or(lamp.is_sky.then_some(f64::INFINITY))
    }
}
