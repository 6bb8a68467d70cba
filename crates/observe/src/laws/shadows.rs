//! A shadow ray and a scatter see the same scene.

use std::collections::{BTreeMap, BTreeSet};

use pathscope_events::ObjectId;

use super::breach::Breach;
use super::lamp::{Lamp, Ray, Way};
use super::node::Surface;
use super::shape::Plane;
use super::statistics::{FEWEST, is_near};
use super::survey::Survey;
use super::vertex::Place;
use crate::cause::Why;
use crate::causes::{BLOCKER_IGNORED, FALSE_BLOCKER, FROM_BEHIND, SHADOW_ACNE};
use crate::numbers::Percent;

/// A grazing ray can be blocked by rounding alone.
const STEEP: f32 = 0.2;
/// A rarer fault is that of an edge or a corner.
const RULE: f64 = 0.02;

const BY_ITS_LAMP: Why =
    FALSE_BLOCKER.because("shadow rays do not stop short of the lamp, so it blocks them itself");
const BY_ITS_SURFACE: Why = SHADOW_ACNE
    .because("shadow rays start on the surface, or are offset by less than its rounding error");

pub(crate) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    let of_lamp = |lamp| {
        ignores_blockers(lamp)
            .or_else(|| blocks_itself(lamp))
            .or_else(|| blocked_from_beyond(lamp, survey))
            .or_else(|| always_blocked(lamp))
            .or_else(|| lights_from_behind(lamp, survey))
    };
    let of_lamps = survey.lamps().iter().filter_map(of_lamp);
    survey.surfaces.values().filter_map(acne).chain(of_lamps).collect()
}

/// The rays of which a rule holds and their share, if they are more than strays.
fn offenders<'r, 'a>(
    rays: impl Iterator<Item = &'r Ray<'a>>,
    holds: impl Fn(&Ray<'_>) -> bool,
) -> Option<(Vec<crate::Example>, Percent)>
where
    'a: 'r,
{
    let mut count = 0;
    let found: Vec<_> =
        rays.inspect(|_| count += 1).filter(|ray| holds(ray)).map(Ray::example).collect();
    let share = found.len() as f64 / f64::from(count);
    (found.len() >= FEWEST && share > RULE).then_some((found, Percent(share)))
}

fn blocker(ray: &Ray<'_>) -> Option<ObjectId> {
    ray.ray.blocker.flatten()
}

fn ignores_blockers(lamp: &Lamp<'_>) -> Option<Breach> {
    // Some renderers name whatever the ray met, and light the vertex if that is the lamp.
    let blocked = lamp.rays.iter().filter(|it| blocker(it).is_some_and(|it| !lamp.is(it)));
    let (evidence, share) = offenders(blocked, |it| {
        it.ray.light.is_some()
            && it
                .ray
                .transmittance
                .is_none_or(|it| it.max_element() == 0.0 || it.min_element() == 1.0)
    })?;
    let symptom =
        format!("{share} of the blocked shadow rays to {} add its light all the same.", lamp.name);
    let why = BLOCKER_IGNORED
        .because("the result of the shadow test is not used, or is used the wrong way round");
    Some(Breach::new(lamp.object, evidence, symptom, why))
}

/// No point of a flat lamp hides another.
fn blocks_itself(lamp: &Lamp<'_>) -> Option<Breach> {
    let steep = lamp.rays.iter().filter(|it| lamp.cos(it).is_some_and(|cos| cos > STEEP));
    let is_in_front = |it: &&Ray<'_>| {
        let side = |ray: &Ray<'_>| Some(lamp.plane?.height(ray.from.position?) > 0.0);
        lamp.rays
            .iter()
            .take(1000)
            .find(|it| it.ray.light.is_some())
            .is_none_or(|lit| side(lit) == side(it))
    };
    let (evidence, share) = offenders(steep.filter(is_in_front), |it| {
        blocker(it).is_some_and(|it| lamp.is(it)) && it.ray.light.is_none()
    })?;
    let symptom =
        format!("{} is flat, and yet it blocks {share} of the shadow rays to it.", lamp.name);
    Some(Breach::new(lamp.object, evidence, symptom, BY_ITS_LAMP))
}

/// A flat object cannot lie between two points on the same side of it.
fn blocked_from_beyond(lamp: &Lamp<'_>, survey: &Survey<'_>) -> Option<Breach> {
    let blockers: BTreeSet<_> = lamp.rays.iter().filter_map(blocker).collect();
    let plane = |object| {
        let nodes = &survey.surfaces.get(&Some(object)).filter(|it| it.nodes.len() >= 200)?.nodes;
        Some((object, Plane::through(&Vec::from_iter(nodes.iter().filter_map(|it| it.position)))?))
    };
    let planes: BTreeMap<_, _> = blockers.into_iter().filter_map(plane).collect();
    let is_beyond = |it: &Ray<'_>| {
        let (plane, ends) = (planes.get(&blocker(it)?)?, [it.from.position?, it.ray.position?]);
        let is_clear = ends.iter().all(|end| !plane.holds(*end, 1.0));
        Some(
            is_clear
                && plane.height(ends[0]) * plane.height(ends[1]) > 0.0
                && it.ray.light.is_none(),
        )
    };
    let (evidence, share) =
        offenders(lamp.rays.iter(), |it| is_beyond(it) == Some(true)).filter(|it| it.1.0 > 0.1)?;
    let symptom = format!(
        "{share} of the shadow rays to {} are blocked by a flat object that is not between their ends.",
        lamp.name
    );
    Some(Breach::new(
        lamp.object,
        evidence,
        symptom,
        FALSE_BLOCKER.because("shadow rays go on past the lamp, or count hits behind their start"),
    ))
}

fn always_blocked(lamp: &Lamp<'_>) -> Option<Breach> {
    let hits =
        lamp.hits_by(Way::Shared).filter(|hit| !lamp.is_sky || hit.radiance.is_some()).count();
    // A scatter finds the lamp about as often as a shadow ray's cos / (π × pdf) says.
    let due = |it: &Ray<'_>| Some(it.cos()?.max(0.0) / (std::f32::consts::PI * it.ray.pdf?));
    let sum = |blocked| {
        lamp.rays.iter().filter(|it| it.ray.is_blocked() == blocked).filter_map(due).sum::<f32>()
    };
    let (open, blocked) = (sum(false), sum(true));
    (hits >= 2 * FEWEST && open < 0.03 * hits as f32 && blocked > 0.3 * hits as f32).then(|| {
        let symptom = format!("Nearly all shadow rays to {} are blocked, though {hits} scatters from the same surfaces hit it.", lamp.name);
        let why = FALSE_BLOCKER.because("shadow rays go on past the lamp, hit the surface that they start on, or their test is inverted");
        Breach::new(lamp.object, lamp.rays.iter().map(Ray::example), symptom, why)
    })
}

/// Why shadow rays find only this share of a lamp, if those that one thing blocks are the rest.
pub(super) fn false_blocker(lamp: &Lamp<'_>, found: f32) -> Option<Why> {
    let sum = |holds: &dyn Fn(&Ray<'_>) -> bool| -> f32 {
        lamp.rays
            .iter()
            .filter(|it| holds(it))
            .filter_map(|it| Some(it.cos()?.max(0.0) / it.ray.pdf?))
            .sum()
    };
    let open = sum(&|it| !it.ray.is_blocked());
    let explains = |blocked: f32| {
        found < 1.0 && blocked > 0.05 * open && is_near(found * (1.0 + blocked / open), 1.0, 0.15)
    };
    if explains(sum(&|it| blocker(it).is_some_and(|it| lamp.is(it)))) {
        return Some(BY_ITS_LAMP);
    }
    explains(sum(&|it| blocker(it).is_some() && blocker(it) == it.from.object))
        .then_some(BY_ITS_SURFACE)
}

/// An object that no scatter from it ever hits again is convex, and cannot shadow itself.
fn acne(surface: &Surface<'_>) -> Option<Breach> {
    let object = surface.object?;
    let onward: Vec<_> = surface
        .nodes
        .iter()
        .filter_map(|node| node.next())
        .filter(|it| it.place != Place::Unknown)
        .collect();
    let is_convex = onward.len() >= 300
        && super::statistics::share(&onward, |it| it.object == Some(object)) < 0.002;
    // From inside a solid, its far side is in the way.
    let outside = surface.nodes.iter().filter(|it| it.front_face != Some(false));
    let rays = outside.flat_map(|&from| {
        from.vertex().shadow_rays.iter().map(move |ray| Ray {
            from,
            ray,
            light: None,
            radiance: None,
        })
    });
    let is_steep =
        |it: &Ray<'_>| it.ray.direction.zip(it.from.normal).is_some_and(|(d, n)| d.dot(n) > STEEP);
    let steep: Vec<_> = rays.filter(|it| is_convex && is_steep(it)).collect();
    let (evidence, share) =
        offenders(steep.iter(), |it| blocker(it) == Some(object) && it.ray.light.is_none())?;
    let symptom = format!(
        "It blocks {share} of the shadow rays that leave it, but no scatter from it hits it again."
    );
    Some(Breach::new(Some(object), evidence, symptom, BY_ITS_SURFACE))
}

fn lights_from_behind(lamp: &Lamp<'_>, survey: &Survey<'_>) -> Option<Breach> {
    let is_behind = |it: &&Ray<'_>| {
        let cos = it.ray.direction.zip(it.from.flat_normal()).map(|(d, n)| d.dot(n));
        cos.is_some_and(|cos| cos < -0.1)
            && survey.surface_of(it.from).is_some_and(Surface::is_matte)
    };
    let (evidence, _) = offenders(lamp.rays.iter().filter(is_behind), |it| it.ray.light.is_some())?;
    let symptom = format!("{} lights opaque surfaces from behind.", lamp.name);
    let why = FROM_BEHIND.because("direct light takes the absolute cosine, or has a normal or a direction the wrong way round");
    Some(Breach::new(lamp.object, evidence, symptom, why))
}
