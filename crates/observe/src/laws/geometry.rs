//! With a model of the scene, each ray ends where a ray of our own does.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use pathscope_events::{DVec3, ObjectId};

use super::lamp::{Lamp, Ray};
use super::shape::rounding;
use super::statistics::{FEWEST, Ratio, median};
use super::survey::{Node, Survey};
use super::vertex::Place;
use super::{Breach, light_size};
use crate::cause::Why;
use crate::causes::{
    FALSE_BLOCKER, FALSE_HIT, LIGHT_PDF, MISSED_BLOCKER, MISSED_HIT, MISSED_IN_MEDIUM,
    NOT_PERPENDICULAR,
};
use crate::finding::Example;
use crate::numbers::{Percent, short};

/// The model's surfaces may be this share of their object's size from the renderer's, as the
/// triangles of a sphere are.
const TOLERANCE: f64 = 0.01;
/// At a lower cosine, that decides whether a ray hits.
const GRAZING: f64 = 0.3;

/// The true geometry of a recording's scene.
pub trait Model: Send + Sync {
    /// The nearest hit between two distances along a unit direction.
    fn cast(&self, origin: DVec3, direction: DVec3, range: [f64; 2]) -> Option<ModelHit<'_>>;

    /// About so many points that cover the object of this name.
    fn points_on(&self, _name: &str, _count: u32) -> Vec<ModelPoint> {
        Vec::new()
    }
}

/// Where a ray meets a [`Model`].
#[derive(Clone, Copy)]
pub struct ModelHit<'a> {
    /// The object's name.
    pub name: &'a str,
    /// The distance along the ray.
    pub t: f64,
    /// The geometric normal, on either side.
    pub normal: DVec3,
    /// How large the object is.
    pub size: f64,
}

/// A point on a [`Model`].
#[derive(Clone, Copy)]
pub struct ModelPoint {
    /// Where it is.
    pub position: DVec3,
    /// The geometric normal, on either side.
    pub normal: DVec3,
    /// The area that it stands for.
    pub area: f64,
}

/// A model, with what the recording says of its objects.
struct Scene<'s, 'a> {
    model: &'s dyn Model,
    ids: HashMap<&'s str, ObjectId>,
    /// Those that rays pass through with no hit.
    invisible: BTreeSet<ObjectId>,
    survey: &'s Survey<'a>,
}

impl<'s, 'a> Scene<'s, 'a> {
    fn new(survey: &'s Survey<'a>, model: &'s dyn Model) -> Self {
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
    fn obstacle(&self, origin: DVec3, direction: DVec3, length: f64) -> Option<ModelHit<'s>> {
        self.along(origin, direction, length).find(|hit| {
            let cos = hit.normal.dot(direction).abs();
            cos > GRAZING
                && hit.t.min(length - hit.t) * cos > TOLERANCE * hit.size + rounding(origin)
        })
    }

    fn along(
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
    fn surface_at(&self, node: Node<'_>) -> Option<Option<ModelHit<'s>>> {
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

/// The rays that go through a surface of the model, which may be only a part of the scene.
pub(super) fn missed_surfaces(survey: &Survey<'_>, model: &dyn Model) -> Vec<Breach> {
    let scene = Scene::new(survey, model);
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
    let why = MISSED_IN_MEDIUM
        .because("the distance in a medium is not held to that of the nearest surface");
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

impl Scene<'_, '_> {
    fn shadow_length(&self, lamp: &Lamp<'_>, it: &Ray<'_>) -> Option<f64> {
        let is_lamp = |hit: &ModelHit<'_>| self.ids.get(hit.name).is_some_and(|id| lamp.is(*id));
        let to_lamp = || {
            self.along(it.from.position?, it.ray.direction?.as_dvec3(), f64::INFINITY)
                .find(is_lamp)
                .map(|hit| hit.t)
        };
        it.distance().map(f64::from).or_else(to_lamp).or(lamp.is_sky.then_some(f64::INFINITY))
    }

    /// Hits where the model has no surface, or one with another normal.
    fn wrong_hits(&self) -> Vec<Breach> {
        let breach = |surface: &super::survey::Surface<'_>| {
            let hits: Vec<_> =
                surface.nodes.iter().filter_map(|&it| Some((it, self.surface_at(it)?))).collect();
            let rule = |found: Vec<Example>, least: f64| {
                let share = found.len() as f64 / hits.len() as f64;
                (found.len() >= FEWEST && share > least).then_some((found, Percent(share)))
            };
            let lone = hits.iter().filter(|(_, own)| own.is_none()).map(|(node, _)| node.arrival());
            // With no hit of it at all, the model does not have this object.
            if let Some((evidence, share)) =
                rule(lone.collect(), 0.05).filter(|(_, share)| share.0 < 0.98)
            {
                let symptom = format!("{share} of its hits lie where the model has no surface.");
                let why = FALSE_HIT
                    .because("a hit is taken outside the shape's edges, or its distance is wrong");
                return Some(Breach::new(surface.object, evidence, symptom, why));
            }
            let degrees = |(node, own): &(Node<'_>, Option<ModelHit<'_>>)| {
                Some(
                    own.as_ref()?
                        .normal
                        .as_vec3()
                        .dot(node.normal?)
                        .abs()
                        .min(1.0)
                        .acos()
                        .to_degrees(),
                )
            };
            let askew = || hits.iter().filter(|it| degrees(it).is_some_and(|it| it > 25.0));
            let (evidence, share) = rule(askew().map(|it| it.0.arrival()).collect(), 0.3)?;
            let symptom = format!(
                "In {share} of its hits the normal is not the model's, but about {} degrees from it.",
                short(median(askew().filter_map(degrees))?.into())
            );
            let why = NOT_PERPENDICULAR.because("the normal is computed or transformed wrongly");
            Some(Breach::new(surface.object, evidence, symptom, why))
        };
        self.survey.surfaces.values().filter_map(breach).collect()
    }

    fn false_shadows(&self, lamp: &Lamp<'_>) -> Option<Breach> {
        let is_free = |it: &Ray<'_>| {
            let (origin, direction) = (it.from.position?, it.ray.direction?.as_dvec3());
            let (length, cos) = (self.shadow_length(lamp, it)?, f64::from(it.cos()?));
            let is_between =
                |hit: ModelHit<'_>| hit.t.min(length - hit.t) > TOLERANCE * hit.size.min(length);
            // A blocker that the model lacks may well be there.
            let blocker = it.ray.blocker??;
            let is_known =
                !self.model.points_on(self.survey.header.object_name(blocker), 1).is_empty();
            Some(
                cos > GRAZING
                    && is_known
                    && it.ray.light.is_none()
                    && !self.along(origin, direction, length).any(is_between),
            )
        };
        let free: Vec<_> =
            lamp.rays.iter().filter(|it| is_free(it) == Some(true)).map(Ray::example).collect();
        let share = free.len() as f64 / lamp.rays.len() as f64;
        (free.len() >= FEWEST && share > 0.03).then(|| {
            let symptom = format!(
                "{} of the shadow rays to {} are blocked where the model has nothing in their way.",
                Percent(share),
                lamp.name
            );
            let why = FALSE_BLOCKER.because(
                "shadow rays start too near their surface, or do not stop short of the lamp",
            );
            Breach::new(lamp.object, free, symptom, why)
        })
    }

    /// Shadow rays must find as much of a lamp, and of each half of it, as points of our own do.
    fn wrong_light_pdf(&self, lamp: &Lamp<'_>) -> Option<Breach> {
        const POINTS: u32 = 1021;
        let points = self.model.points_on(self.survey.header.object_name(lamp.object?), POINTS);
        let area: f64 = points.iter().map(|it| it.area).sum();
        let center = points.iter().map(|it| it.position * it.area).sum::<DVec3>() / area;
        let size = points.iter().map(|it| it.position.distance(center)).fold(0.0, f64::max);
        let parts = |point: DVec3| {
            let offset = (point - center) / size;
            [true, offset.x > 0.05, offset.y > 0.05, offset.z > 0.05, offset.length() < 0.5]
                .map(f32::from)
        };
        let lit = lamp.rays.iter().filter(|it| it.ray.light.is_some() && it.ray.pdf.is_some());
        let mut found = HashMap::<_, Vec<_>>::new();
        lit.for_each(|ray| {
            found.entry(std::ptr::from_ref(ray.from.vertex())).or_default().push(ray)
        });
        let side = |node: Node<'_>| Some(lamp.plane?.height(node.position?) > 0.0);
        let sides: BTreeSet<_> = found.values().map(|rays| side(rays[0].from)).collect();
        let mut ratios = [Ratio::default(); 5];
        for (node, point) in
            light_size::matte_vertices(lamp, self.survey).into_iter().zip(points.iter().cycle())
        {
            let Some((origin, normal)) = node.position.zip(node.flat_normal()) else { continue };
            // Nearer, single points weigh too much.
            if origin.distance(center) < 2.0 * size || !sides.contains(&side(node)) {
                continue;
            }
            let (direction, length) = (point.position - origin).normalize_and_length();
            let is_seen = !self
                .along(origin, direction, length)
                .any(|hit| hit.t.min(length - hit.t) > TOLERANCE * hit.size.min(length));
            let cosines =
                direction.dot(normal.as_dvec3()).max(0.0) * direction.dot(point.normal).abs();
            let due = f32::from(is_seen)
                * (cosines * point.area * points.len() as f64 / (length * length)) as f32;
            let mut sums = [0.0; 5];
            for ray in found.get(&std::ptr::from_ref(node.vertex())).into_iter().flatten() {
                let Some(length) = self.shadow_length(lamp, ray) else { continue };
                let end = origin + ray.ray.direction?.as_dvec3() * length;
                let repeats =
                    node.shadow_rays.iter().filter(|it| it.source == ray.ray.source).count();
                let value = ray.cos()?.max(0.0) / (ray.ray.pdf? * repeats as f32);
                sums.iter_mut().zip(parts(end)).for_each(|(sum, part)| *sum += part * value);
            }
            (0..5).for_each(|part| ratios[part].add(sums[part], due * parts(point.position)[part]));
        }
        let (part, ratio) = ratios.iter().enumerate().find(|(_, it)| it.differs_from(1.0, 0.1))?;
        let (what, text) = match part {
            0 => (
                "",
                "the pdf has a wrong area or solid angle, or lacks the chance of choosing the lamp",
            ),
            _ => {
                ("a part of ", "the points on the lamp are not as evenly spread as the pdf claims")
            }
        };
        let symptom = format!(
            "Shadow rays find {what}{} {} times as large as it is in the model.",
            lamp.name,
            short(ratio.value().into())
        );
        Some(Breach::new(
            lamp.object,
            lamp.rays.iter().map(Ray::example),
            symptom,
            LIGHT_PDF.because(text),
        ))
    }
}

/// Why the model cannot be that of the recording, if it cannot.
fn misfit(survey: &Survey<'_>, model: &dyn Model) -> Option<String> {
    let scene = Scene::new(survey, model);
    let hits = survey.nodes.iter().filter(|it| it.place == Place::Surface).step_by(16);
    let found: Vec<_> = hits.filter_map(|node| scene.surface_at(*node)).collect();
    let share = super::statistics::share(&found, Option::is_some);
    (share < 0.5 && !found.is_empty()).then(|| {
        format!("only {} of the hits lie on the model, so it is another scene, or has other axes or units", Percent(share.into()))
    })
}

pub(super) fn judge(survey: &Survey<'_>, model: &dyn Model) -> Result<Vec<Breach>, String> {
    misfit(survey, model).map_or(Ok(()), Err)?;
    let scene = Scene::new(survey, model);
    let mut breaches = scene.wrong_hits();
    breaches.extend(missed_surfaces(survey, model));
    breaches.extend(survey.lamps().iter().filter_map(|lamp| scene.false_shadows(lamp)));
    // What blocks shadow rays wrongly also changes how much of a lamp they find.
    if breaches.is_empty() {
        breaches.extend(survey.lamps().iter().filter_map(|lamp| scene.wrong_light_pdf(lamp)));
    }
    Ok(breaches)
}
