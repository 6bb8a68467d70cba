//! Finds the places where two surfaces lie on each other.

use std::ops::ControlFlow;

use glam::{DMat3, DVec3};
use pathscope_render::Bounds;

use super::body::Body;
use super::form::{around, normal};
use super::tree;
use super::world::World;

/// A triangle is compared with at most this many bodies, and this many triangles of each. A large
/// one that gives up is still found by the small ones on it.
const MOST_CANDIDATES: usize = 1024;

/// An overlap of less than this share of the smaller triangle is that of neighbours.
const LEAST_SHARE: f64 = 1e-4;

/// A triangle of a body.
pub(super) type Face<'a> = (&'a Body<'a>, u32);

/// What two faces have in common.
pub(super) struct Patch {
    pub center: DVec3,
    /// Its length is 1, and it points to either side.
    pub normal: DVec3,
    pub area: f64,
    /// How far apart the faces may be.
    pub tolerance: f64,
}

/// Visits the triangles of other spheres, or of all other shapes, that may reach into a box.
fn near<'a>(
    world: &'a World<'a>,
    bounds: Bounds,
    spheres: bool,
    mut visit: impl FnMut(Face<'a>) -> ControlFlow<()>,
) {
    let bounds = world.frame.around(bounds);
    let (mut bodies, mut flow) = (0, ControlFlow::Continue(()));
    let visit_body = |index| {
        let body = &world.bodies[index as usize];
        let reach = world.frame.around(body.bounds);
        if body.is_sphere() != spheres || !tree::meet(&reach, &bounds) {
            return flow;
        }
        if spheres {
            flow = visit((body, 0));
        } else {
            let half = body.inverse.abs() * (0.5 * bounds.size() + reach.max - body.bounds.max);
            let local = tree::grown(Bounds::around([body.local(bounds.center())]), half);
            let mut triangles = 0;
            let visit_triangle = |triangle| {
                if tree::meet(&around(body.form.corners(triangle)), &local) {
                    flow = visit((body, triangle));
                }
                triangles += 1;
                if triangles < MOST_CANDIDATES { flow } else { ControlFlow::Break(()) }
            };
            body.form.tree.search(|node| tree::meet(node, &local), visit_triangle);
        }
        bodies += 1;
        if bodies < MOST_CANDIDATES { flow } else { ControlFlow::Break(()) }
    };
    world.tree.search(|node| tree::meet(node, &bounds), visit_body);
}

/// Visits the faces that lie on a face.
pub(super) fn each<'a>(
    world: &'a World<'a>,
    (body, triangle): Face<'a>,
    mut visit: impl FnMut(Face<'a>, Patch) -> ControlFlow<()>,
) {
    let corners = body.corners(triangle);
    let Some(own_normal) = normal(corners) else { return };
    let bounds = if body.is_sphere() { body.bounds } else { around(corners) };
    near(world, bounds, body.is_sphere(), |(other, other_triangle)| {
        let patch = if (other.index, other_triangle) == (body.index, triangle) {
            None
        } else if body.is_sphere() {
            of_spheres(world, body, other)
        } else {
            of_triangles(world, (corners, own_normal), other.corners(other_triangle))
        };
        patch.map_or(ControlFlow::Continue(()), |patch| visit((other, other_triangle), patch))
    });
}

fn of_spheres(world: &World<'_>, a: &Body<'_>, b: &Body<'_>) -> Option<Patch> {
    let (center, shape) = (a.object.transform.translation, a.object.transform.matrix3);
    let radius = libm::cbrt(shape.determinant().abs());
    let tolerance = 1e-6 * radius + 8.0 * f64::EPSILON * center.length();
    // Two ellipsoids are one if a rotation or a mirroring takes one's unit sphere to the other's.
    let turn = a.inverse * b.object.transform.matrix3;
    let is_same = center.distance(b.object.transform.translation) <= tolerance
        && (turn * turn.transpose()).abs_diff_eq(DMat3::IDENTITY, 2e-6);
    let nearest = a.local(world.eye).normalize_or(DVec3::X);
    is_same.then(|| Patch {
        center: a.place(nearest),
        normal: a.inverse.transpose_mul_vec3(nearest).normalize(),
        area: 4.0 * std::f64::consts::PI * radius * radius,
        tolerance,
    })
}

fn of_triangles(world: &World<'_>, first: ([DVec3; 3], DVec3), other: [DVec3; 3]) -> Option<Patch> {
    let cross = (other[1] - other[0]).cross(other[2] - other[0]);
    let squares = [first.1.length_squared(), cross.length_squared()];
    if first.1.cross(cross).length_squared() > 1e-4 * squares[0] * squares[1] {
        return None;
    }
    let second = (other, normal(other)?);
    let ((small, small_normal), (large, large_normal)) =
        if squares[0] <= squares[1] { (first, second) } else { (second, first) };
    let (normal, small_area) = (large_normal.normalize(), 0.5 * small_normal.length());
    let rounding = world.frame.rounding(around(small).union(around(large)));
    // Specks that are smaller than their rounding would all lie on each other.
    let size = small_area.sqrt();
    let tolerance = rounding.dot(normal.abs()).clamp(1e-7 * size, 1e-2 * size);
    if small.iter().any(|corner| (corner - large[0]).dot(normal).abs() > tolerance) {
        return None;
    }
    let edges =
        [0, 1, 2].map(|i| (large[i] - small[0], normal.cross(large[(i + 1) % 3] - large[i])));
    let polygon = small.map(|corner| corner - small[0]);
    let is_beyond =
        |(on, inwards): &(DVec3, DVec3)| polygon.iter().all(|p| (p - on).dot(*inwards) <= 0.0);
    if edges.iter().any(is_beyond) {
        return None;
    }
    let polygon = edges.into_iter().fold(polygon.to_vec(), clip);
    let sides = || polygon.iter().zip(polygon.iter().cycle().skip(1));
    let area = 0.5 * sides().map(|(a, b)| a.cross(*b)).sum::<DVec3>().length();
    let fringe = sides().map(|(a, b)| a.distance(*b)).sum::<f64>() * rounding.max_element();
    let center = small[0] + polygon.iter().sum::<DVec3>() / polygon.len() as f64;
    let least = fringe.clamp(LEAST_SHARE * small_area, 0.25 * small_area);
    (area > least).then_some(Patch { center, normal, area, tolerance })
}

/// The part of a convex polygon that is in front of a plane (Sutherland and Hodgman 1974).
fn clip(polygon: Vec<DVec3>, (on, inwards): (DVec3, DVec3)) -> Vec<DVec3> {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (a, b) = ((from - on).dot(inwards), (to - on).dot(inwards));
        kept.extend((a >= 0.0).then_some(from));
        kept.extend(((a >= 0.0) != (b >= 0.0)).then(|| from.lerp(to, a / (a - b))));
    }
    kept
}

/// Whether a point is on a triangle of a shell that passes a test.
pub(super) fn touches(
    world: &World<'_>,
    point: DVec3,
    counts: impl Fn(&Body<'_>, u32) -> bool,
) -> bool {
    let mut found = false;
    near(world, Bounds::around([point]), false, |(body, triangle)| {
        let corners = body.corners(triangle);
        if let Some(normal) = normal(corners).filter(|_| counts(body, body.shell_of(triangle))) {
            let normal = normal.normalize();
            let reach = world.frame.rounding(around(corners)).length();
            let is_within = |i: usize| {
                let inwards = normal.cross(corners[(i + 1) % 3] - corners[i]).normalize();
                (point - corners[i]).dot(inwards) >= -reach
            };
            found = (point - corners[0]).dot(normal).abs() <= reach && (0..3).all(is_within);
        }
        if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    found
}
