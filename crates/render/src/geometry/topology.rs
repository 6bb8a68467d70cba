//! Whether a body is closed, where it is open, and on which side of it a point is.

use std::f64::consts::TAU;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::body::{Body, Form};
use super::quadric::Quadric;
use super::triangles::Triangles;
use crate::math::Bounds;

/// An edge of a triangle, between welded vertices.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    /// The lower index first.
    ends: [u32; 2],
    /// Whether the triangle runs along it from the first end to the second.
    rises: bool,
    primitive: u32,
}

impl Body {
    /// Whether the surface encloses a volume, with no holes and a consistent winding.
    pub fn is_closed(&self) -> bool {
        match self.triangles() {
            Some((triangles, _)) => triangles.is_closed(),
            None => matches!(self.form, Form::Quadric(Quadric::Sphere, _)),
        }
    }

    /// The area that would cover its holes over its own: 0 for a ball whatever its winding, 0.2 for
    /// a box with no lid, 0.5 for a dome and 1 for a flat sheet.
    pub fn openness(&self) -> f64 {
        match self.triangles() {
            _ if self.is_closed() => 0.0,
            Some((triangles, _)) => *triangles.openness.get_or_init(|| triangles.measure_holes()),
            None => 1.0,
        }
    }

    /// The edges that have no second triangle, in the world, each with its triangle.
    pub fn open_edges(&self) -> Vec<(u32, [DVec3; 2])> {
        let Some((triangles, instance)) = self.triangles().filter(|_| !self.is_closed()) else {
            return Vec::new();
        };
        let place = |end: u32| triangles.place(triangles.positions[end as usize], instance);
        triangles.open_edges().iter().map(|edge| (edge.primitive, edge.ends.map(place))).collect()
    }

    /// For a body that is closed or nearly so, whether `point` is on the side that most of the
    /// normals point to.
    pub fn faces(&self, point: DVec3) -> bool {
        let (inside, winding_points_out) = match &self.form {
            Form::Quadric(_, placement) => (placement.local_point(point).length() < 1.0, 1.0),
            Form::Baked(triangles) => triangles.locate(point - triangles.origin),
            Form::Instance(prototype, placement) => {
                let (inside, sign) = prototype.triangles.locate(placement.local_point(point));
                (inside, sign * placement.determinant)
            }
        };
        inside != (winding_points_out * self.normal_sign > 0.0)
    }
}

impl Triangles {
    fn all_corners(&self) -> impl Iterator<Item = [DVec3; 3]> {
        (0..self.mesh.triangles.len() as u32).map(|i| self.stored_corners(i).map(|p| p.as_dvec3()))
    }

    fn stored_bounds(&self) -> Bounds {
        *self.bounds.get_or_init(|| Bounds::around(self.positions.iter().map(|p| p.as_dvec3())))
    }

    /// Whether a point is inside, and a number that is positive if the winding points outwards.
    fn locate(&self, point: DVec3) -> (bool, f64) {
        let bounds = self.stored_bounds();
        // The solid angles of a closed surface add up to a whole number of spheres (van Oosterom
        // and Strackee 1983).
        let half_solid_angle = |corners: [DVec3; 3]| {
            let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
            libm::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
        };
        let inside = point.clamp(bounds.min, bounds.max) == point
            && (self.all_corners().map(half_solid_angle).sum::<f64>() / TAU).abs() > 0.5;
        (inside, self.signed_volume())
    }

    /// Zero for a sheet with triangles on both sides, which holds nothing.
    fn signed_volume(&self) -> f64 {
        *self.volume.get_or_init(|| {
            let anchor = self.stored_bounds().center();
            let (mut volume, mut unsigned) = (0.0, 0.0);
            for [a, b, c] in self.all_corners() {
                let cross = (b - a).cross(c - a);
                volume += (a - anchor).dot(cross) / 6.0;
                unsigned += a.distance(anchor).max(a.distance(b)) * cross.length() / 6.0;
            }
            if volume.abs() > 1e-6 * unsigned { volume } else { 0.0 }
        })
    }

    /// Whether there is a volume, and each edge is run along as often one way as the other.
    fn is_closed(&self) -> bool {
        let balances = |uses: &[Edge]| 2 * uses.iter().filter(|e| e.rises).count() == uses.len();
        *self.closed.get_or_init(|| {
            self.signed_volume() != 0.0 && self.edges().chunk_by(same_ends).all(balances)
        })
    }

    fn open_edges(&self) -> Vec<Edge> {
        let edges = self.edges();
        edges.chunk_by(same_ends).filter(|uses| uses.len() % 2 == 1).map(|uses| uses[0]).collect()
    }

    /// Sorted. Vertices are welded by position, since seams of UVs and normals repeat them.
    fn edges(&self) -> Vec<Edge> {
        let mut first_at = FxHashMap::default();
        let welded: Vec<u32> = (0..)
            .zip(&self.positions)
            .map(|(i, p)| *first_at.entry((p + 0.0).to_array().map(f32::to_bits)).or_insert(i))
            .collect();
        drop(first_at);
        let mut edges = Vec::with_capacity(3 * self.mesh.triangles.len());
        for (primitive, triangle) in (0..).zip(&self.mesh.triangles) {
            let [a, b, c] = triangle.map(|index| welded[index as usize]);
            for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to) {
                edges.push(Edge {
                    ends: [from.min(to), from.max(to)],
                    rises: from < to,
                    primitive,
                });
            }
        }
        edges.sort_unstable();
        edges
    }

    /// Covers each connected rim with a fan from its centre.
    fn measure_holes(&self) -> f64 {
        if self.signed_volume() == 0.0 {
            return 1.0;
        }
        let edges = self.open_edges();
        let mut rim_of: Vec<u32> = (0..self.positions.len() as u32).collect();
        for Edge { ends: [a, b], .. } in &edges {
            let (a, b) = (root(&mut rim_of, *a), root(&mut rim_of, *b));
            rim_of[a.max(b) as usize] = a.min(b);
        }
        let position = |end: u32| self.positions[end as usize].as_dvec3();
        let mut rims: Vec<_> = edges
            .iter()
            .map(|edge| (root(&mut rim_of, edge.ends[0]), edge.ends.map(position)))
            .collect();
        rims.sort_by_key(|(rim, _)| *rim);
        let cover = |rim: &[(u32, [DVec3; 2])]| {
            let center =
                rim.iter().map(|(_, [a, b])| a + b).sum::<DVec3>() / (2 * rim.len()) as f64;
            rim.iter().map(|(_, [a, b])| area([center, *a, *b])).sum::<f64>()
        };
        let holes: f64 = rims.chunk_by(|a, b| a.0 == b.0).map(cover).sum();
        holes / self.all_corners().map(area).sum::<f64>()
    }
}

fn same_ends(a: &Edge, b: &Edge) -> bool {
    a.ends == b.ends
}

fn area([a, b, c]: [DVec3; 3]) -> f64 {
    (b - a).cross(c - a).length() / 2.0
}

/// The representative of a set, with the way to it halved.
fn root(parents: &mut [u32], mut member: u32) -> u32 {
    while parents[member as usize] != member {
        parents[member as usize] = parents[parents[member as usize] as usize];
        member = parents[member as usize];
    }
    member
}
