//! The parts that scenes are built of, as spheres or as triangles.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3, dvec3};

use crate::scene::{Shape, Triangle};

/// The kinds of shape that a renderer has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shapes {
    /// Spheres and triangles.
    #[default]
    Both,
    /// Spheres alone.
    Spheres,
    /// Triangles alone.
    Triangles,
}

impl Shapes {
    /// Each of them.
    pub const ALL: [Self; 3] = [Self::Both, Self::Spheres, Self::Triangles];

    /// Its word on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Both => "both",
            Self::Spheres => "spheres",
            Self::Triangles => "triangles",
        }
    }

    pub(crate) fn allows(self, shape: &Shape) -> bool {
        self != if matches!(shape, Shape::Sphere { .. }) { Self::Triangles } else { Self::Spheres }
    }

    /// A sphere, or an icosahedron within it.
    pub(crate) fn ball(self, center: DVec3, radius: f64) -> Shape {
        if self == Self::Triangles { icosahedron(center, radius) } else { sphere(center, radius) }
    }

    /// A triangle, or a sphere that looks as large from its front.
    pub(crate) fn patch(self, center: DVec3, normal: DVec3, radius: f64) -> Shape {
        match self {
            Self::Spheres => sphere(center, radius),
            _ => polygon(3, center, normal, 1.555 * radius),
        }
    }

    /// A square, or a sphere that touches its centre and is nearly as flat.
    pub(crate) fn panel(self, center: DVec3, normal: DVec3, half_side: f64) -> Shape {
        match self {
            Self::Spheres => sphere(center - normal.normalize() * 5.0 * half_side, 5.0 * half_side),
            _ => square(center, normal, half_side),
        }
    }
}

pub(crate) fn sphere(center: DVec3, radius: f64) -> Shape {
    Shape::Sphere { center, radius }
}

pub(crate) fn mesh(triangles: impl IntoIterator<Item = Triangle>) -> Shape {
    Shape::Mesh { triangles: Vec::from_iter(triangles), normals: Vec::new() }
}

fn fan(corners: &[DVec3]) -> impl Iterator<Item = Triangle> {
    corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]])
}

/// A regular one, turned so that no edge runs along a row of pixels.
pub(crate) fn polygon(sides: u32, center: DVec3, normal: DVec3, radius: f64) -> Shape {
    let (u, v) = tangents(normal);
    let corner = |index| {
        let (sin, cos) = (TAU * (f64::from(index) + 0.5) / f64::from(sides) + 0.09).sin_cos();
        center + (u * cos + v * sin) * radius
    };
    mesh(fan(&Vec::from_iter((0..sides).map(corner))))
}

pub(crate) fn square(center: DVec3, normal: DVec3, half_side: f64) -> Shape {
    mesh(square_triangles(center, normal, half_side))
}

fn square_triangles(center: DVec3, normal: DVec3, half_side: f64) -> Vec<Triangle> {
    let (u, v) = tangents(normal);
    fan(&[-u - v, u - v, u + v, v - u].map(|corner| center + corner * half_side)).collect()
}

/// With its faces along the axes, and their fronts outside.
pub(crate) fn cube(center: DVec3, half_side: f64) -> Shape {
    let normals = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    mesh(normals.flat_map(|it| square_triangles(center + it * half_side, it, half_side)))
}

/// A triangle in the plane x = 0, drawn out along x to both sides.
pub(crate) fn prism(section: Triangle, half_length: f64) -> Shape {
    let [left, right] = [-half_length, half_length].map(|x| section.map(|it| it.with_x(x)));
    let side = |a: usize, b: usize| [[left[a], left[b], right[b]], [left[a], right[b], right[a]]];
    let faces = [side(0, 1), side(1, 2), side(2, 0), [left, right]].into_iter().flatten();
    facing_away_from(section.iter().sum::<DVec3>() / 3.0, faces)
}

fn icosahedron(center: DVec3, radius: f64) -> Shape {
    let golden = (1.0 + 5f64.sqrt()) / 2.0;
    let turn = DQuat::from_scaled_axis(dvec3(0.3, 0.5, 0.2));
    let corners: Vec<_> = [(1.0, golden), (-1.0, golden), (1.0, -golden), (-1.0, -golden)]
        .into_iter()
        .flat_map(|(a, b)| [dvec3(0.0, a, b), dvec3(a, b, 0.0), dvec3(b, 0.0, a)])
        .collect();
    let triples = (0..12).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
    // Its edges are 2 long, and no other corners are as near.
    let is_face = |[a, b, c]: &Triangle| a.distance(*b) + b.distance(*c) + c.distance(*a) < 6.1;
    let faces = triples.map(|indices| indices.map(|index| corners[index])).filter(is_face);
    let place = |corner: DVec3| center + turn * corner.normalize() * radius;
    facing_away_from(center, faces.map(|face| face.map(place)))
}

fn facing_away_from(inside: DVec3, faces: impl Iterator<Item = Triangle>) -> Shape {
    mesh(faces.map(
        |[a, b, c]| {
            if (b - a).cross(c - a).dot(a - inside) > 0.0 { [a, b, c] } else { [a, c, b] }
        },
    ))
}

/// Two that make a right-handed frame with the normal.
fn tangents(normal: DVec3) -> (DVec3, DVec3) {
    let u = DVec3::Y.cross(normal).normalize_or(DVec3::X);
    (u, normal.normalize().cross(u))
}
