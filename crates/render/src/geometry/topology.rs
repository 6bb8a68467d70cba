//! Whether a body is closed, and on which side of it a point is.

use std::f64::consts::TAU;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::body::{Body, Form};
use super::quadric::Quadric;
use super::triangles::Triangles;
use crate::math::Bounds;

impl Body {
    /// Whether the surface encloses a volume, with no holes and a consistent winding.
    pub fn is_closed(&self) -> bool {
        match self.triangles() {
            Some((triangles, _)) => triangles.enclosed_volume().is_some(),
            None => matches!(self.form, Form::Quadric(Quadric::Sphere, _)),
        }
    }

    /// For a closed body, whether `point` is on the side that the normals point to.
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

    /// Whether a point is inside, and a number that is positive if the winding points outwards.
    fn locate(&self, point: DVec3) -> (bool, f64) {
        let bounds = Bounds::around(self.positions.iter().map(|p| p.as_dvec3()));
        // The solid angles of a closed surface add up to a whole number of spheres (van Oosterom
        // and Strackee 1983).
        let half_solid_angle = |corners: [DVec3; 3]| {
            let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
            libm::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
        };
        let inside = point.clamp(bounds.min, bounds.max) == point
            && (self.all_corners().map(half_solid_angle).sum::<f64>() / TAU).abs() > 0.5;
        (inside, self.enclosed_volume().unwrap_or(0.0))
    }

    /// The signed volume, if each edge is run along as often in one direction as in the other.
    fn enclosed_volume(&self) -> Option<f64> {
        *self.volume.get_or_init(|| {
            let anchor = self.positions.first()?.as_dvec3();
            let (mut volume, mut unsigned) = (0.0, 0.0);
            for [a, b, c] in self.all_corners() {
                let cross = (b - a).cross(c - a);
                volume += (a - anchor).dot(cross) / 6.0;
                unsigned += a.distance(anchor).max(a.distance(b)) * cross.length() / 6.0;
            }
            // A sheet with triangles on both sides balances too, but holds nothing.
            (volume.abs() > 1e-6 * unsigned && self.edges_balance()).then_some(volume)
        })
    }

    fn edges_balance(&self) -> bool {
        // Vertices are welded by position, since seams of UVs and normals repeat them.
        let mut first_at = FxHashMap::default();
        let welded: Vec<u32> = (0..)
            .zip(&self.positions)
            .map(|(i, p)| *first_at.entry((p + 0.0).to_array().map(f32::to_bits)).or_insert(i))
            .collect();
        let (mut rising, mut falling) = (Vec::new(), Vec::new());
        for triangle in &self.mesh.triangles {
            let [a, b, c] = triangle.map(|index| welded[index as usize]);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                match from.cmp(&to) {
                    std::cmp::Ordering::Less => rising.push((from, to)),
                    std::cmp::Ordering::Greater => falling.push((to, from)),
                    std::cmp::Ordering::Equal => {}
                }
            }
        }
        rising.sort_unstable();
        falling.sort_unstable();
        rising == falling
    }
}
