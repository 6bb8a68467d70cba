//! Rays for the closed forms. They share no code with the renderer, which they hold to account.

use glam::DVec3;

use crate::scene::{Scene, Shape, Triangle};

/// Doubles round far less than this, and no test has a smaller gap.
const NEAREST: f64 = 1e-7;

#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
}

pub(super) struct Hit {
    pub object: usize,
    pub t: f64,
    pub is_front: bool,
    /// For shading, on the ray's side.
    pub normal: DVec3,
}

impl Ray {
    pub fn towards(origin: DVec3, target: DVec3) -> Self {
        Self { origin, direction: (target - origin).normalize() }
    }

    pub fn nearest_hit(self, scene: &Scene) -> Option<Hit> {
        let mut nearest: Option<Hit> = None;
        let mut offer = |object, t: f64, outward: DVec3, shading: DVec3| {
            if t > NEAREST && nearest.as_ref().is_none_or(|hit| t < hit.t) {
                let is_front = outward.dot(self.direction) < 0.0;
                let normal = if is_front { shading } else { -shading }.normalize();
                nearest = Some(Hit { object, t, is_front, normal });
            }
        };
        for (object, it) in scene.objects.iter().enumerate() {
            match &it.shape {
                Shape::Sphere { center, radius } => {
                    for t in self.through_sphere(*center, *radius) {
                        let outward = self.origin + t * self.direction - center;
                        offer(object, t, outward, outward);
                    }
                }
                Shape::Mesh { triangles, normals } => {
                    for (index, corners @ [a, b, c]) in triangles.iter().enumerate() {
                        let Some((t, [u, v, w])) = self.through_triangle(corners) else { continue };
                        let outward = (b - a).cross(c - a);
                        let smooth = normals.get(index).map(|[a, b, c]| a * u + b * v + c * w);
                        offer(object, t, outward, smooth.unwrap_or(outward));
                    }
                }
            }
        }
        nearest
    }

    /// Both are NaN if it passes by.
    fn through_sphere(self, center: DVec3, radius: f64) -> [f64; 2] {
        let middle = (center - self.origin).dot(self.direction);
        let passing = self.origin + middle * self.direction;
        let half = (radius * radius - passing.distance_squared(center)).sqrt();
        [middle - half, middle + half]
    }

    /// The distance, and the weights of the corners: the volumes that the ray spans with each edge.
    fn through_triangle(self, corners: &Triangle) -> Option<(f64, [f64; 3])> {
        let [a, b, c] = corners.map(|corner| corner - self.origin);
        let volumes = [b.cross(c), c.cross(a), a.cross(b)].map(|it| it.dot(self.direction));
        let is_inside = volumes.iter().all(|it| *it >= 0.0) || volumes.iter().all(|it| *it <= 0.0);
        is_inside.then(|| {
            let weights @ [u, v, w] = volumes.map(|it| it / volumes.iter().sum::<f64>());
            ((a * u + b * v + c * w).dot(self.direction), weights)
        })
    }
}
