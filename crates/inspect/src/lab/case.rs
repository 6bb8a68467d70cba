//! What symptoms and experiments may know of the scene.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::f64::consts::PI;

use pathscope_events::{DVec3, Header, LightId, MediumId, ObjectId, Rgb};
use pathscope_import::definition::{Definition, key_of};
use pathscope_observe::{Finding, rounded};
use pathscope_render::introspect::{LightParameters, MaterialFacts, brightness};
use pathscope_render::{Bounds, Description, Object, Probe};

use super::Lab;
use super::budget::Budget;
use super::sight::{Clue, Sight};
use super::survey::Survey;
use super::symptoms::Symptom;

/// The original scene, and the survey of its frame.
pub(super) struct View<'a> {
    pub lab: &'a Lab,
    pub scene: &'a Description,
    pub header: &'a Header,
    pub frame: &'a Survey,
    pub probe: &'a Probe,
    pub budget: &'a Budget,
    pub lint: &'a OnceCell<Vec<Finding>>,
}

/// One symptom in it.
pub(super) struct Case<'a> {
    pub view: &'a View<'a>,
    pub symptom: &'a Symptom,
    /// Those of the symptom's pixels.
    pub sights: Vec<&'a Sight>,
}

/// What gives off a light.
pub(super) enum Source {
    Light(LightParameters),
    Lamp(ObjectId),
}

/// For each key that some clues have, the share of the sights with such a clue, from the largest.
pub(super) fn tally<'a, K: Ord + Copy>(
    sights: impl IntoIterator<Item = &'a Sight>,
    key: impl Fn(Clue) -> Option<K>,
) -> Vec<(K, f64)> {
    let (mut counts, mut all) = (BTreeMap::<K, (u32, u32)>::new(), 0);
    for sight in sights {
        all += 1;
        for key in sight.clues.iter().filter_map(|clue| key(*clue)) {
            let (count, last) = counts.entry(key).or_default();
            *count += u32::from(std::mem::replace(last, all) != all);
        }
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, (count, _))| Reverse(*count));
    counts.into_iter().map(|(key, (count, _))| (key, f64::from(count) / f64::from(all))).collect()
}

/// The key of those clues that match a pattern.
macro_rules! clue {
    ($pattern:pat $(if $guard:expr)? => $key:expr) => {
        |clue| match clue {
            $pattern $(if $guard)? => Some($key),
            _ => None,
        }
    };
}
pub(super) use clue;

impl Case<'_> {
    /// The commonest key, if at least this share of the symptom's pixels have it.
    pub fn most<K: Ord + Copy>(&self, least: f64, key: impl Fn(Clue) -> Option<K>) -> Option<K> {
        tally(self.sights.iter().copied(), key).first().filter(|it| it.1 >= least).map(|it| it.0)
    }

    /// A point that the symptom's pixels show, in the middle of them.
    pub fn middle(&self) -> Option<DVec3> {
        let points = || self.sights.iter().filter_map(|it| Some(it.spot?.position));
        let median = |axis: usize| {
            let mut values: Vec<_> = points().map(|point| point[axis]).collect();
            values.sort_unstable_by(f64::total_cmp);
            values.get(values.len() / 2).copied()
        };
        let middle = DVec3::new(median(0)?, median(1)?, median(2)?);
        points().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))
    }
}

impl<'a> std::ops::Deref for Case<'a> {
    type Target = View<'a>;

    fn deref(&self) -> &View<'a> {
        self.view
    }
}

impl View<'_> {
    pub fn object(&self, id: ObjectId) -> &Object {
        &self.scene.objects[id.0 as usize]
    }

    pub fn objects(&self) -> impl Iterator<Item = ObjectId> + Clone + use<> {
        (0..self.scene.objects.len() as u32).map(ObjectId)
    }

    pub fn name(&self, id: ObjectId) -> &str {
        self.header.object_name(id)
    }

    pub fn bounds(&self, id: ObjectId) -> Bounds {
        self.probe.bounds()[id.0 as usize]
    }

    pub fn material(&self, id: ObjectId) -> MaterialFacts {
        MaterialFacts::of(&self.object(id).material)
    }

    pub fn is_glass(&self, id: ObjectId) -> bool {
        let material = self.material(id);
        material.transmits && material.inputs.iter().any(|input| input.name == "ior")
    }

    /// What `lint` finds, if the budget can bear it.
    pub fn lint(&self) -> &[Finding] {
        self.lint.get_or_init(|| {
            let summary = self
                .budget
                .spend_on_lint(self.scene)
                .then(|| crate::lint::lint(&self.lab.original.file));
            summary.and_then(Result::ok).map_or(Vec::new(), |summary| summary.findings)
        })
    }

    /// Whether nearly every ray from the camera has to cross this object.
    pub fn encloses_camera(&self, id: ObjectId) -> bool {
        const RAYS: u32 = 32;
        let (Bounds { min, max }, eye) = (self.bounds(id), self.probe.eye());
        let crosses = |direction: &DVec3| {
            let after = |near| Some(self.probe.nearest(eye, *direction, [near, f64::INFINITY])?.0);
            std::iter::successors(after(0.0), |hit| after(hit.t))
                .take(64)
                .any(|hit| hit.object == id)
        };
        // A floor may hide the bottom of a crate, and a closed one needs no rays.
        let is_shut_in = || {
            self.probe.contains(id, eye)
                || 4 * Probe::directions(RAYS).filter(crosses).count() > 3 * RAYS as usize
        };
        min.cmplt(eye).all() && eye.cmplt(max).all() && is_shut_in()
    }

    pub fn lights(&self) -> impl Iterator<Item = LightId> + Clone + use<> {
        (0..self.header.lights.len() as u32).map(LightId)
    }

    pub fn source(&self, light: LightId) -> Source {
        match self.header.object_of_light(light) {
            Some(lamp) => Source::Lamp(lamp),
            None => Source::Light(LightParameters::of(&self.scene.lights[light.0 as usize].1)),
        }
    }

    pub fn is_sky(&self, light: LightId) -> bool {
        use LightParameters::{Environment, Sky};
        matches!(self.source(light), Source::Light(Sky { .. } | Environment { .. }))
    }

    /// Whether it adds next to nothing to the picture.
    pub fn is_shut_off(&self, light: LightId) -> bool {
        let is_lit = |it: &Sight| it.light_of(light).all > self.frame.black && !it.is_empty();
        200 * self.frame.such_that(is_lit).len() <= self.frame.sights.len()
    }

    /// Its radiance, intensity or irradiance.
    pub fn strength(&self, light: LightId) -> Rgb {
        match self.source(light) {
            Source::Lamp(lamp) => {
                self.object(lamp).emission.as_ref().map_or(Rgb::ZERO, |it| it.radiance.mean())
            }
            Source::Light(_) => brightness(&self.scene.lights[light.0 as usize].1).1,
        }
    }

    /// The most irradiance that a light of strength 1 could give a point, with nothing in the way.
    pub fn reach(&self, light: LightId, point: DVec3) -> f64 {
        match self.source(light) {
            Source::Lamp(lamp) => {
                let (bounds, DVec3 { x, y, z }) = (self.bounds(lamp), self.bounds(lamp).size());
                ((x * y).max(y * z).max(z * x) / bounds.center().distance_squared(point)).min(PI)
            }
            Source::Light(LightParameters::Punctual { position, .. }) => {
                1.0 / position.distance_squared(point)
            }
            Source::Light(LightParameters::Directional { .. }) => 1.0,
            Source::Light(_) => PI,
        }
    }

    /// The same at its own strength.
    pub fn exposure(&self, light: LightId, point: DVec3) -> f64 {
        self.strength(light).max_element() * self.reach(light, point)
    }

    /// A definition of one key of an object, and of no other object.
    pub fn set(&self, object: ObjectId, key: &str, value: impl ToString) -> Definition {
        let all = self.header.objects.iter().map(|it| it.name.as_str());
        (format!("{}.{key}", key_of("objects", self.name(object), all)), value.to_string())
    }

    pub fn set_light(&self, light: LightId, key: &str, value: impl ToString) -> Definition {
        let all = self.header.lights[..self.scene.lights.len()].iter().map(String::as_str);
        (
            format!("{}.{key}", key_of("lights", self.header.light_name(light), all)),
            value.to_string(),
        )
    }

    pub fn set_medium(&self, medium: MediumId, key: &str, value: impl ToString) -> Definition {
        let all = self.header.media.iter().map(String::as_str);
        (
            format!("{}.{key}", key_of("media", self.header.medium_name(medium), all)),
            value.to_string(),
        )
    }
}

/// A vector or a colour as a definition's value. It needs no quotes in a shell.
pub(super) fn numbers(value: DVec3) -> String {
    let rounding = 1e-9 * value.abs().max_element();
    value
        .to_array()
        .map(|part| rounded(if part.abs() < rounding { 0.0 } else { part }, 4))
        .join(",")
}
