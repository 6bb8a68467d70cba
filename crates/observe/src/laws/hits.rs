//! A hit lies ahead on its ray, and its normal is at right angles to its surface.

use std::collections::BTreeMap;

use pathscope_events::DVec3;

use super::breach::Breach;
use super::missed::missed_surfaces;
use super::model::{Model, ModelHit};
use super::node::{Node, Surface};
use super::shape::{Plane, Sphere, rounding};
use super::statistics::{FEWEST, median, share};
use super::survey::Survey;
use super::vertex::Place;
use crate::causes::{
    BEHIND_ORIGIN, FLIPPED, MEDIUM_OFF_RAY, MISSED_HIT, NOT_PERPENDICULAR, OFF_RAY,
};
use crate::numbers::{Percent, short};

/// Each ray is tried against so many spheres at most.
const MOST_SPHERES: usize = 32;

pub(crate) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    let lengths =
        survey.nodes.iter().filter_map(|it| Some(it.position?.distance(it.origin()?) as f32));
    // Rays start a little off their surface.
    let offset = 0.01 * f64::from(median(lengths).unwrap_or(0.0));
    let breach = |it| {
        off_its_ray(it, offset)
            .or_else(|| askew(it))
            .or_else(|| faces_away(it))
            .or_else(|| inside_out(it, survey))
            .or_else(|| never_left(it, survey))
    };
    let mut breaches: Vec<_> = survey.surfaces.values().filter_map(breach).collect();
    breaches.extend(off_its_ray(&survey.media, offset));
    if breaches.is_empty() {
        breaches = missed_surfaces(survey, &Spheres::of(survey));
    }
    breaches
}

/// The hits of which something holds and their share, if they are more than strays.
fn offenders(
    surface: &Surface<'_>,
    least: f64,
    holds: impl Fn(Node<'_>) -> Option<bool>,
) -> Option<(Vec<crate::Example>, Percent)> {
    let found: Vec<_> = surface
        .nodes
        .iter()
        .filter(|it| holds(**it) == Some(true))
        .map(|it| it.arrival())
        .collect();
    let share = found.len() as f64 / surface.nodes.len() as f64;
    (found.len() >= FEWEST && share > least).then_some((found, Percent(share)))
}

fn off_its_ray(surface: &Surface<'_>, offset: f64) -> Option<Breach> {
    let along_and_across = |node: Node<'_>| {
        let (way, ray) = (node.position? - node.origin()?, node.incoming?.as_dvec3());
        let slack = offset + 10.0 * rounding(node.position?) + 0.01 * way.length();
        Some((way.dot(ray) / slack, way.cross(ray).length() / slack))
    };
    let behind =
        offenders(surface, 0.0, |it| along_and_across(it).map(|it| it.0 < -1.0 && it.1 < 1.0));
    if let Some((evidence, share)) = behind {
        let symptom = format!("{share} of its hits lie behind the start of their ray.");
        let why = BEHIND_ORIGIN.because("a negative distance is taken for a hit");
        return Some(Breach::new(surface.object, evidence, symptom, why));
    }
    let (evidence, share) =
        offenders(surface, 0.1, |it| along_and_across(it).map(|it| it.1 > 1.0))?;
    let symptom = format!("{share} of its hits do not lie on their ray.");
    let why = match surface.nodes[0].place {
        Place::Medium => MEDIUM_OFF_RAY
            .because("it is not the ray's origin plus its direction times the distance"),
        _ => OFF_RAY.because(
            "the point is left in the object's space, or the ray is not the one that was reported",
        ),
    };
    Some(Breach::new(surface.object, evidence, symptom, why))
}

fn faces_away(surface: &Surface<'_>) -> Option<Breach> {
    let is_wrong =
        |it: Node<'_>| Some(it.front_face? && it.was_turned && it.incoming?.dot(it.normal?) < -0.2);
    let (evidence, share) = offenders(surface, 0.1, is_wrong)?;
    let symptom = format!(
        "In {share} of its hits, the ray meets the front, but the normal points away from it."
    );
    let why = FLIPPED
        .because("the normal points inwards, or the test for the front is the wrong way round");
    Some(Breach::new(surface.object, evidence, symptom, why))
}

/// Glass may be turned inside out on purpose, to make it hollow.
fn inside_out(surface: &Surface<'_>, survey: &Survey<'_>) -> Option<Breach> {
    let info = survey.header.object(surface.object?).filter(|it| it.faces_camera != Some(false))?;
    info.closed.zip(info.opaque).filter(|facts| *facts == (true, true))?;
    let sphere = Sphere::through(&positions(&surface.nodes))?;
    let enters =
        |it: Node<'_>| Some((it.position? - sphere.center).as_vec3().dot(it.incoming?) < 0.0);
    let (evidence, share) = offenders(surface, 0.25, |it| Some(enters(it)? && !it.front_face?))?;
    let symptom =
        format!("In {share} of its hits, a ray meets this sphere from outside and finds its back.");
    let why = FLIPPED.because(
        "the normal points to the centre, or the test for the front is the wrong way round",
    );
    Some(Breach::new(surface.object, evidence, symptom, why))
}

fn never_left(surface: &Surface<'_>, survey: &Survey<'_>) -> Option<Breach> {
    survey.header.object(surface.object?).filter(|it| it.closed == Some(true))?;
    let enters =
        |it: &&Node<'_>| it.front_face == Some(true) && it.scatter().is_some_and(|it| it.crosses);
    let beyond = surface.nodes.iter().filter(enters).filter_map(|node| node.next());
    let beyond: Vec<_> =
        beyond.filter(|it| matches!(it.place, Place::Surface | Place::Sky)).collect();
    let has_back = surface.nodes.iter().any(|node| node.front_face != Some(true));
    (beyond.len() >= 4 * FEWEST
        && !has_back
        && share(&beyond, |it| it.object == surface.object) < 0.05)
        .then(|| {
            let symptom =
                "Rays refract into this closed object, but none ever hits it from inside.";
            let why =
                MISSED_HIT.because("back faces are culled, or a sphere's far root is not tried");
            Breach::new(surface.object, beyond.iter().map(|node| node.arrival()), symptom, why)
        })
}

fn positions(nodes: &[Node<'_>]) -> Vec<DVec3> {
    nodes.iter().filter_map(|node| node.position).collect()
}

/// The hits themselves show the true normal of a sphere, a plane, or a flat face.
fn askew(surface: &Surface<'_>) -> Option<Breach> {
    type Pick = fn(&Node<'_>) -> Option<glam::Vec3>;
    let degrees = |nodes: &[Node<'_>], pick: Pick, normal_at: &dyn Fn(DVec3) -> DVec3| {
        let cos = |it: &Node<'_>| Some(normal_at(it.position?).as_vec3().dot(pick(it)?).abs());
        median(nodes.iter().filter_map(cos).map(|cos| cos.min(1.0).acos().to_degrees()))
    };
    let off_plane = |nodes: &[Node<'_>], pick: Pick| {
        let plane = Plane::through(&positions(nodes))?;
        degrees(nodes, pick, &|_| plane.normal)
    };
    let off_sphere = Sphere::through(&positions(&surface.nodes)).and_then(|sphere| {
        degrees(&surface.nodes, |it| it.normal, &|point| (point - sphere.center).normalize())
    });
    // What is reported as the normal may have bumps, unless it is the same in each hit.
    let whole =
        off_sphere.or_else(|| off_plane(&surface.nodes, |it| it.normal)).filter(|it| *it > 15.0);
    let mut faces = BTreeMap::<_, Vec<_>>::new();
    for (&node, normal) in
        surface.nodes.iter().filter_map(|node| Some((node, node.shading_normal?)))
    {
        // At a slant, a wrong normal may have been turned the wrong way.
        if node.front_face != Some(false) && node.incoming.is_some_and(|ray| ray.dot(normal) < -0.7)
        {
            faces.entry((normal * 1e4).as_ivec3().to_array()).or_default().push(node);
        }
    }
    let face = || {
        let large = faces.values().filter(|nodes| nodes.len() >= 4 * FEWEST);
        large.into_iter().find_map(|nodes| {
            Some((off_plane(nodes, |it| it.shading_normal).filter(|it| *it > 3.0)?, nodes))
        })
    };
    let (degrees, nodes) = whole.map(|degrees| (degrees, &surface.nodes)).or_else(face)?;
    let symptom = format!(
        "Its normals are {} degrees from those of the surface that its hits lie on.",
        short(degrees.into())
    );
    let why = NOT_PERPENDICULAR.because(
        "the normal is not transformed with the object, or a sphere's is not taken from its centre",
    );
    Some(Breach::new(surface.object, nodes.iter().map(|node| node.arrival()), symptom, why))
}

/// The closed objects whose hits lie on a sphere. They are a part of the scene that needs no file.
struct Spheres<'a>(Vec<(&'a str, Sphere)>);

impl<'a> Spheres<'a> {
    fn of(survey: &Survey<'a>) -> Self {
        let mut surfaces: Vec<_> = survey.surfaces.values().collect();
        surfaces.sort_by_key(|surface| std::cmp::Reverse(surface.nodes.len()));
        let sphere = |surface: &Surface<'_>| {
            let info =
                survey.header.object(surface.object?).filter(|it| it.closed == Some(true))?;
            Some((info.name.as_str(), Sphere::through(&positions(&surface.nodes))?))
        };
        Self(surfaces.into_iter().filter_map(sphere).take(MOST_SPHERES).collect())
    }
}

impl Model for Spheres<'_> {
    fn cast(&self, origin: DVec3, direction: DVec3, [near, far]: [f64; 2]) -> Option<ModelHit<'_>> {
        let hit = |&(name, Sphere { center, radius }): &(_, _)| {
            let middle = (center - origin).dot(direction);
            let half =
                (radius * radius - (origin + middle * direction).distance_squared(center)).sqrt();
            let t = [middle - half, middle + half].into_iter().find(|t| *t > near && *t < far)?;
            Some(ModelHit {
                name,
                t,
                normal: (origin + t * direction - center) / radius,
                size: 2.0 * radius,
            })
        };
        self.0.iter().filter_map(hit).min_by(|a, b| a.t.total_cmp(&b.t))
    }
}
