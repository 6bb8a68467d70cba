//! What the survey shows of each light: the shadow rays to it, and the rays that ran into it.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;
use std::sync::OnceLock;

use glam::Vec3;
use pathscope_events::{LightId, Lobe, ObjectId, Reason};

use super::comparison::Comparison;
use super::diffuse::{GRAZING, is_lambert};
use super::node::{Node, Surface};
use super::shape::Plane;
use super::sorted_paths::SortedPaths;
use super::statistics::{FEWEST, constant, share};
use super::vertex::{Place, ShadowRay};

/// A light is known by its name or, if events give none, by the object that emits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Light(Option<LightId>),
    Object(Option<ObjectId>),
}

#[derive(Default)]
pub(super) struct Lamp<'a> {
    pub name: String,
    /// The object that emits, if only one does.
    pub object: Option<ObjectId>,
    objects: BTreeSet<ObjectId>,
    pub is_sky: bool,
    /// Whether all shadow rays go to one point.
    pub is_point: bool,
    /// The hits that roulette ended before they added its light.
    pub cut_by_roulette: Vec<Node<'a>>,
    /// The channel in which it is brightest. All its radiances are in that one.
    pub channel: usize,
    /// That of the points which shadow rays aim at, if it is flat.
    pub plane: Option<Plane>,
    pub rays: Vec<Ray<'a>>,
    /// Those on a side that emits.
    pub hits: Vec<Hit<'a>>,
    /// By the rays that hit it, if it is the same everywhere.
    pub radiance: Option<f32>,
    /// The same by shadow rays from Lambert surfaces.
    pub sampled_radiance: Option<f32>,
    /// Its light by shadow rays and by scatters, which several laws ask for.
    pub comparison: OnceLock<Option<Comparison>>,
}

pub(super) struct Ray<'a> {
    pub from: Node<'a>,
    pub ray: &'a ShadowRay,
    /// What it added to the sample before MIS, over the path's throughput.
    pub light: Option<f32>,
    /// On a Lambert surface, the lamp's radiance that this implies.
    pub radiance: Option<f32>,
}

pub(super) struct Hit<'a> {
    pub at: Node<'a>,
    pub way: Way,
    /// What it added to the sample before MIS, over the path's throughput.
    pub radiance: Option<f32>,
}

/// How a ray came to hit a lamp.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Camera,
    Specular,
    /// From a rough surface that casts no shadow rays.
    Unsampled,
    /// From where a shadow ray could have found the same light.
    Shared,
}

impl Ray<'_> {
    /// The cosine where it starts.
    pub fn cos(&self) -> Option<f32> {
        Some(self.ray.direction?.dot(self.from.shading_normal?))
    }

    pub fn distance(&self) -> Option<f32> {
        Some(self.ray.position?.distance(self.from.position?) as f32)
    }

    pub fn mis_weight(&self) -> Option<f32> {
        self.ray.light.as_ref()?.mis_weight
    }

    pub fn example(&self) -> crate::Example {
        self.from.event_at(self.ray.event)
    }
}

impl Hit<'_> {
    pub fn mis_weight(&self) -> Option<f32> {
        self.at.emission.as_ref()?.mis_weight
    }

    pub fn example(&self) -> crate::Example {
        self.at.event_at(self.at.emission.as_ref().map_or(self.at.event, |it| it.event))
    }
}

impl<'a> Lamp<'a> {
    pub fn all_in(survey: &SortedPaths<'a>) -> Vec<Self> {
        let (sources, mut lamps) = (sources(survey), BTreeMap::<Source, Self>::new());
        let deepest =
            survey.nodes.iter().filter(|it| !it.shadow_rays.is_empty()).map(|it| it.depth).max();
        for &node in &survey.nodes {
            for ray in &node.vertex().shadow_rays {
                let lamp = lamps.entry(Source::Light(ray.source)).or_default();
                lamp.rays.push(Ray { from: node, ray, light: None, radiance: None });
            }
            let target =
                (node.place == Place::Surface || node.place == Place::Sky).then_some(node.object);
            let source = target.and_then(|object| sources.get(&(node.place == Place::Sky, object)));
            if let Some((source, way)) = source.zip(way(node, deepest, survey)) {
                let lamp = lamps.entry(*source).or_default();
                lamp.is_sky |= node.place == Place::Sky;
                match (node.emission.is_some(), node.end) {
                    // It was found all the same, and no survivor stands in for it.
                    (false, Some(Reason::Roulette))
                        if way == Way::Shared && !survey.roulette.before_emission =>
                    {
                        lamp.hits.push(Hit { at: node, way, radiance: None })
                    }
                    (false, Some(Reason::Roulette)) => {
                        lamp.cut_by_roulette.extend((way != Way::Shared).then_some(node))
                    }
                    (false, Some(Reason::MaxDepth)) => {}
                    _ => lamp.hits.push(Hit { at: node, way, radiance: None }),
                }
            }
        }
        for (&(_, object), source) in &sources {
            lamps.entry(*source).and_modify(|lamp| lamp.objects.extend(object));
        }
        let lambert = survey.surfaces.values().filter(|it| it.samples_lights && is_lambert(it));
        let lambert: BTreeSet<_> = lambert.map(|surface| surface.object).collect();
        let finish = |(source, mut lamp): (Source, Self)| {
            lamp.object = lamp.objects.first().copied().filter(|_| lamp.objects.len() == 1);
            lamp.name = match (source, lamp.object) {
                (Source::Light(Some(light)), _) => format!("{:?}", survey.header.light_name(light)),
                (_, Some(object)) => format!("{:?}", survey.header.object_name(object)),
                _ => "the light".into(),
            };
            lamp.keep_hits_that_emit();
            lamp.measure(survey, &lambert);
            lamp
        };
        lamps.into_iter().map(finish).collect()
    }

    pub fn is(&self, object: ObjectId) -> bool {
        self.objects.contains(&object)
    }

    pub fn hits_by(&self, way: Way) -> impl Iterator<Item = &Hit<'a>> {
        self.hits.iter().filter(move |hit| hit.way == way)
    }

    /// The cosine at a flat lamp.
    pub fn cos(&self, ray: &Ray<'_>) -> Option<f32> {
        Some(ray.ray.direction?.dot(self.plane?.normal.as_vec3()).abs())
    }

    fn keep_hits_that_emit(&mut self) {
        self.plane =
            Plane::through(&Vec::from_iter(self.rays.iter().filter_map(|it| it.ray.position)));
        let emitting =
            || self.hits.iter().filter(|hit| hit.at.emission.is_some()).map(|hit| hit.at);
        if let Some(plane) = self.plane {
            // A point within rounding of the plane could come out on the wrong side.
            let side = |node: Node<'_>| {
                node.position.filter(|it| !plane.holds(*it, 20.0)).map(|it| plane.height(it) > 0.0)
            };
            let lit = self.rays.iter().filter(|it| it.ray.light.is_some()).map(|it| it.from);
            let sides: BTreeSet<_> =
                lit.chain(emitting().filter_map(Node::previous)).filter_map(side).collect();
            self.hits.retain(|Hit { at, .. }| {
                let is_on_it = at.position.is_none_or(|it| plane.holds(it, 20.0));
                let is_lit_side =
                    at.previous().and_then(side).is_some_and(|it| sides.contains(&it));
                at.emission.is_some()
                    || is_on_it && (is_lit_side || sides.is_empty() && at.front_face != Some(false))
            });
        } else {
            let emits_backwards = emitting().any(|node| node.front_face == Some(false));
            self.hits.retain(|hit| emits_backwards || hit.at.front_face != Some(false));
        }
    }

    fn measure(&mut self, survey: &SortedPaths<'_>, lambert: &BTreeSet<Option<ObjectId>>) {
        let lights = self
            .rays
            .iter()
            .map(|it| &it.ray.light)
            .chain(self.hits.iter().map(|it| &it.at.vertex().emission));
        let channel = lights.flatten().map(|light| light.radiance).sum::<Vec3>().max_position();
        let over = |light: Vec3, factor: Option<Vec3>| {
            factor.filter(|it| it[channel] > 1e-6).map(|it| light[channel] / it[channel])
        };
        self.channel = channel;
        let first = self.rays.first().and_then(|it| it.ray.position);
        let is_at_first = |it: &Ray<'_>| {
            Some(it.ray.position?.distance(first?) < 1e-4 * f64::from(it.distance()?))
        };
        self.is_point = self.rays.len() >= FEWEST
            && share(&self.rays, |it| is_at_first(it) == Some(true)) > 0.99;
        self.hits.retain(|hit| over(Vec3::ONE, hit.at.throughput).is_some());
        for Hit { at, radiance, .. } in &mut self.hits {
            *radiance = at
                .emission
                .as_ref()
                .and_then(|it| over(it.unweighted, survey.emission_throughput(*at)));
        }
        for it in &mut self.rays {
            let (light, from) = (it.ray.light.as_ref(), it.from);
            it.light =
                light.and_then(|light| over(light.unweighted, survey.shadow_throughput(from)));
            let is_lambert = from.place == Place::Surface && lambert.contains(&from.object);
            it.radiance = it.cos().filter(|cos| *cos > GRAZING && is_lambert).and_then(|cos| {
                let reflected = from.albedo? * it.ray.transmittance.unwrap_or(Vec3::ONE) * cos / PI;
                // A point has no pdf, and its intensity falls with the distance squared.
                let pdf =
                    it.ray.pdf.filter(|_| !self.is_point).or(it.distance().map(|it| it * it))?;
                over(Vec3::splat(it.light? * pdf), Some(reflected))
            });
        }
        let radiances = |holds: fn(&Hit<'_>) -> bool| {
            // Hits on a small lamp are few, but they do not agree by chance.
            let found = Vec::from_iter(
                self.hits.iter().filter(|hit| holds(hit)).filter_map(|hit| hit.radiance),
            );
            constant(found.repeat(2))
        };
        let seen: Vec<_> = self.hits_by(Way::Camera).collect();
        let is_patchy = seen.len() >= FEWEST
            && (0.01..0.95).contains(&share(&seen, |it| it.radiance.is_some()));
        self.radiance = radiances(|hit| hit.way == Way::Camera)
            .or_else(|| radiances(|hit| hit.way != Way::Shared).filter(|_| seen.len() < FEWEST))
            .or_else(|| radiances(|_| true))
            .filter(|_| !is_patchy);
        self.sampled_radiance = constant(self.rays.iter().filter_map(|it| it.radiance));
    }
}

/// The light of each object and of the sky, where they have only one.
fn sources(survey: &SortedPaths<'_>) -> BTreeMap<(bool, Option<ObjectId>), Source> {
    let rays = || survey.nodes.iter().flat_map(|node| &node.vertex().shadow_rays);
    let sampled: BTreeSet<_> = rays().map(|ray| ray.source).collect();
    let by_name: BTreeMap<_, _> = sampled
        .iter()
        .filter_map(|&light| Some((survey.header.object_of_light(light?)?, light)))
        .collect();
    let mut found = BTreeMap::<_, BTreeSet<_>>::new();
    for node in survey.nodes.iter().filter(|it| matches!(it.place, Place::Surface | Place::Sky)) {
        let (is_sky, named) =
            (node.place == Place::Sky, node.object.and_then(|it| by_name.get(&it)));
        let source = match (node.emission.as_ref().map(|it| it.source), named) {
            (_, Some(light)) => Source::Light(*light),
            (Some(_), _) if sampled.contains(&None) && !is_sky => Source::Light(None),
            (Some(None), _) => Source::Object(node.object),
            (Some(light), _) => Source::Light(light),
            _ => continue,
        };
        // Hits with no name may be on anything.
        if is_sky || node.object.is_some() {
            found.entry((is_sky, node.object)).or_default().insert(source);
        }
    }
    let only = |(key, sources): (_, BTreeSet<_>)| {
        Some((key, *sources.first().filter(|_| sources.len() == 1)?))
    };
    for node in survey.nodes.iter().filter(|it| it.emission.as_ref().is_some_and(|it| it.is_mixed))
    {
        found.remove(&(node.place == Place::Sky, node.object));
    }
    // Some of the rays that find a see-through lamp are no hits, so its hits say too little.
    for node in survey.nodes.iter().filter(|it| it.place == Place::Boundary) {
        found.remove(&(false, node.object));
    }
    found.into_iter().filter_map(only).collect()
}

/// There is none where it is unclear whether the hit should count.
fn way(hit: Node<'_>, deepest_shadow_ray: Option<u32>, survey: &SortedPaths<'_>) -> Option<Way> {
    let start = hit.previous()?;
    let scatter = start.scatter()?;
    // Shadow rays may serve only the diffuse lobe of a material that has several.
    let is_own_lobe = |surface: &Surface<'_>| {
        let is_whole = hit.emission.as_ref().is_some_and(|it| it.mis_weight.is_none());
        is_whole && scatter.lobe == Lobe::Glossy && !surface.has_only(Lobe::Glossy)
    };
    match start.place {
        Place::Camera => Some(Way::Camera),
        _ if scatter.lobe == Lobe::Specular => Some(Way::Specular),
        _ if !survey.surface_of(start)?.samples_lights => Some(Way::Unsampled),
        _ if is_own_lobe(survey.surface_of(start)?) => Some(Way::Unsampled),
        _ => (!scatter.crosses && start.depth <= deepest_shadow_ray?).then_some(Way::Shared),
    }
}
