//! Finds the pairs of faces that lie on each other, with a bounded amount of work for each face.
//!
//! A face is compared with those near it. Where objects are nested or heaped up, those are too many,
//! and it is compared with those in its plane instead.

use glam::DVec3;
use pathscope_render::Bounds;
use rayon::iter::Either;
use rayon::prelude::*;

use super::overlap::{self, Face, SharedArea};
use super::scene::LintScene;
use super::triangle::{around, normal};
use crate::box_tree::{BoxTree, grown};

/// A search gives up after so many objects and triangles, and the next kind is tried.
const QUICK_STEPS: usize = 128;

/// The last search takes at most this many objects, and this many triangles of each. A large face
/// that gives up is still found by the small ones on it.
const MOST_CANDIDATES: usize = 1024;

/// So many faces that lie on one face are judged, and so many are kept. A stack has no end of them.
const MOST_JUDGED: usize = 32;
const MOST_KEPT: usize = 8;

/// What `judge` makes of each pair. A pair may come twice.
pub(super) fn pairs<'a, T: Send>(
    scene: &'a LintScene<'a>,
    judge: impl Fn([Face<'a>; 2], SharedArea) -> Option<T> + Sync,
) -> Vec<T> {
    let faces = scene.objects.par_iter().flat_map(|object| {
        let count = if object.is_sphere() { 1 } else { object.shape.mesh.triangles.len() as u32 };
        (0..count).into_par_iter().step_by(object.stride).map(move |triangle| (object, triangle))
    });
    let nearby = |face: Face<'a>| {
        let (object, triangle) = face;
        let bounds =
            if object.is_sphere() { object.bounds } else { around(object.corners(triangle)) };
        near(scene, bounds, object.is_sphere())
    };
    let (mut found, crowded): (Vec<_>, Vec<_>) = faces
        .filter(|(object, triangle)| normal(object.corners(*triangle)).is_some())
        .flat_map_iter(|face| {
            let (kept, is_done) = compare(scene, face, nearby(face), QUICK_STEPS, &judge);
            kept.into_iter().map(Either::Left).chain((!is_done).then_some(Either::Right(face)))
        })
        .partition_map(|either| either);

    // A pair with one face that is not crowded was found from that face.
    let planes = BoxTree::new(crowded.iter().map(|face| surface_key(scene, *face)));
    found.par_extend(crowded.par_iter().flat_map_iter(|&face| {
        let alike = planes.meeting(surface_key(scene, face)).map(|it| Some(crowded[it as usize]));
        match compare(scene, face, alike, QUICK_STEPS, &judge) {
            (kept, true) => kept,
            (_, false) => compare(scene, face, nearby(face), usize::MAX, &judge).0,
        }
    }));
    found
}

/// The verdicts on the candidates that lie on a face, and whether the steps were enough.
fn compare<'a, T>(
    scene: &LintScene<'_>,
    face: Face<'a>,
    mut candidates: impl Iterator<Item = Option<Face<'a>>>,
    steps: usize,
    judge: &impl Fn([Face<'a>; 2], SharedArea) -> Option<T>,
) -> (Vec<T>, bool) {
    let shared_with = overlap::with(scene, face);
    let others = candidates.by_ref().take(steps).flatten();
    let (mut kept, mut judged) = (Vec::new(), 0);
    for (other, area) in others.filter_map(|other| Some((other, shared_with(other)?))) {
        kept.extend(judge([face, other], area));
        judged += 1;
        if kept.len() == MOST_KEPT || judged == MOST_JUDGED {
            return (kept, true);
        }
    }
    (kept, candidates.next().is_none())
}

/// The spheres, or the triangles of all other shapes, that may reach into a box. Each object that is
/// looked at gives a `None` too, so that the number of items measures the work.
fn near<'a>(
    scene: &'a LintScene<'a>,
    bounds: Bounds,
    spheres: bool,
) -> impl Iterator<Item = Option<Face<'a>>> {
    let bounds = scene.extent.around(bounds);
    scene.tree.meeting(bounds).take(MOST_CANDIDATES).flat_map(move |index| {
        let object = &scene.objects[index as usize];
        let triangles = (!spheres && !object.is_sphere()).then(|| {
            let rounding = scene.extent.around(object.bounds).max - object.bounds.max;
            let half = object.inverse.abs() * (0.5 * bounds.size() + rounding);
            let local = grown(Bounds::around([object.local(bounds.center())]), half);
            object.shape.tree.meeting(local).take(MOST_CANDIDATES)
        });
        let sphere = (spheres && object.is_sphere()).then_some((object, 0));
        [sphere]
            .into_iter()
            .chain(triangles.into_iter().flatten().map(move |it| Some((object, it))))
    })
}

/// A small box that meets the key of every face in the same plane, or of the same sphere.
fn surface_key(scene: &LintScene<'_>, (object, triangle): Face<'_>) -> Bounds {
    // No ordinary scene has many planes through a point in this direction, or spheres along it.
    const ASKEW: DVec3 = DVec3::new(0.317_3, 0.471_1, 0.593_9);
    let (key, margin) = if object.is_sphere() {
        let (center, radius, tolerance) = overlap::sphere(object);
        (center + ASKEW * radius, 8.0 * tolerance)
    } else {
        // The plane's nearest point to a fixed one, which rounding moves by shifting and tilting it.
        let corners @ [a, b, c] = object.corners(triangle);
        let (unit, twice_area) = (b - a).cross(c - a).normalize_and_length();
        let height = twice_area / a.distance(b).max(b.distance(c)).max(c.distance(a));
        let shift = scene.extent.rounding(around(corners)).length();
        let tilt = (4.0 * shift / height).min(overlap::MOST_TILT);
        let offset = a - (scene.extent.center + ASKEW * scene.extent.spread);
        (unit * unit.dot(offset), shift + 2.0 * tilt * offset.length())
    };
    grown(Bounds::around([key]), DVec3::splat(margin))
}

/// Whether a point is on a triangle of a shell that passes a test.
pub(super) fn touches<'a>(
    scene: &'a LintScene<'a>,
    point: DVec3,
    counts: impl Fn(Face<'a>) -> bool,
) -> bool {
    let faces = near(scene, Bounds::around([point]), false).take(4 * QUICK_STEPS).flatten();
    faces.filter(|face| counts(*face)).any(|face| overlap::holds_point(scene, face, point))
}
