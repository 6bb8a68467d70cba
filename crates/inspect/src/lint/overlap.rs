//! The area in which two faces lie on each other.

use glam::{DMat3, DVec3};

use super::placed_object::PlacedObject;
use super::triangle::{around, normal};

use super::scene::LintScene;

/// The sine of the largest angle between two triangles that lie on each other.
pub(super) const MOST_TILT: f64 = 1e-2;

/// An overlap of less than this share of the smaller triangle is that of neighbours.
const LEAST_SHARE: f64 = 1e-4;

/// A triangle of an object.
pub(super) type Face<'a> = (&'a PlacedObject<'a>, u32);

/// What two faces have in common.
pub(super) struct SharedArea {
    pub center: DVec3,
    /// Its length is 1, and it points to either side.
    pub normal: DVec3,
    pub area: f64,
    /// How far apart the faces may be.
    pub tolerance: f64,
}

/// What gives the area that another face shares with this one.
pub(super) fn with(
    scene: &LintScene<'_>,
    (object, triangle): Face<'_>,
) -> impl Fn(Face<'_>) -> Option<SharedArea> {
    let corners = object.corners(triangle);
    let own_normal = normal(corners);
    move |(other, other_triangle)| match (object.is_sphere(), other.is_sphere()) {
        _ if (other.index, other_triangle) == (object.index, triangle) => None,
        (true, true) => of_spheres(scene, object, other),
        (false, false) => {
            of_triangles(scene, (corners, own_normal?), other.corners(other_triangle))
        }
        _ => None,
    }
}

/// A sphere's centre, its mean radius, and how far rounding may have moved it.
pub(super) fn sphere(object: &PlacedObject<'_>) -> (DVec3, f64, f64) {
    let transform = object.source.transform;
    let (center, radius) =
        (transform.translation, libm::cbrt(transform.matrix3.determinant().abs()));
    (center, radius, 1e-6 * radius + 8.0 * f64::EPSILON * center.length())
}

fn of_spheres(
    scene: &LintScene<'_>,
    a: &PlacedObject<'_>,
    b: &PlacedObject<'_>,
) -> Option<SharedArea> {
    let (center, radius, tolerance) = sphere(a);
    // Two ellipsoids are one if a rotation or a mirroring takes one's unit sphere to the other's.
    let turn = a.inverse * b.source.transform.matrix3;
    let is_same = center.distance(b.source.transform.translation) <= tolerance
        && (turn * turn.transpose()).abs_diff_eq(DMat3::IDENTITY, 2e-6);
    let nearest = a.local(scene.eye).normalize_or(DVec3::X);
    is_same.then(|| SharedArea {
        center: a.place(nearest),
        normal: a.inverse.transpose_mul_vec3(nearest).normalize(),
        area: 4.0 * std::f64::consts::PI * radius * radius,
        tolerance,
    })
}

fn of_triangles(
    scene: &LintScene<'_>,
    first: ([DVec3; 3], DVec3),
    other: [DVec3; 3],
) -> Option<SharedArea> {
    let cross = (other[1] - other[0]).cross(other[2] - other[0]);
    let squares = [first.1.length_squared(), cross.length_squared()];
    if first.1.cross(cross).length_squared() > MOST_TILT * MOST_TILT * squares[0] * squares[1] {
        return None;
    }
    let second = (other, normal(other)?);
    let ((small, small_normal), (large, large_normal)) =
        if squares[0] <= squares[1] { (first, second) } else { (second, first) };
    let (normal, small_area) = (large_normal.normalize(), 0.5 * small_normal.length());
    let rounding = scene.extent.rounding(around(small).union(around(large)));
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
    (area > least).then_some(SharedArea { center, normal, area, tolerance })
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

/// Whether a point is on a triangle, within rounding.
pub(super) fn holds_point(
    scene: &LintScene<'_>,
    (object, triangle): Face<'_>,
    point: DVec3,
) -> bool {
    let corners = object.corners(triangle);
    let Some(normal) = normal(corners).map(DVec3::normalize) else { return false };
    let reach = scene.extent.rounding(around(corners)).length();
    let is_within = |i: usize| {
        let inwards = normal.cross(corners[(i + 1) % 3] - corners[i]).normalize();
        (point - corners[i]).dot(inwards) >= -reach
    };
    (point - corners[0]).dot(normal).abs() <= reach && (0..3).all(is_within)
}
