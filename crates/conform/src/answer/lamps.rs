//! The light of lamps at a point, in closed form.

use std::f64::consts::{PI, TAU};

use glam::DVec3;

use super::ray::Ray;
use crate::scene::{Material, Rgb, Scene, Shape};

/// A lamp with a smaller form factor casts a hard shadow. Nothing may hide a larger one.
const SMALL: f64 = 0.005;

pub(super) struct Arrival {
    pub radiance: Rgb,
    /// The integral of the direction over the lamp's solid angle, over pi. Its product with a
    /// normal is the form factor, unless the horizon cuts the lamp.
    pub flux: DVec3,
    /// From 0 in its shadow to 1.
    pub visibility: f64,
}

pub(super) fn arrivals(scene: &Scene, point: DVec3) -> impl Iterator<Item = Arrival> {
    let is_open = move |target: DVec3, own: Option<usize>| {
        let hit = Ray::towards(point, target).nearest_hit(scene);
        hit.is_none_or(|it| Some(it.object) == own || it.t > point.distance(target))
    };
    let lamps = scene.objects.iter().enumerate().filter_map(move |(index, object)| {
        let Material::Lamp(radiance) = object.material else { return None };
        let flux = flux(&object.shape, point);
        let rim = if flux.length() < SMALL { rim(&object.shape, point) } else { Vec::new() };
        let hidden = rim.iter().filter(|target| !is_open(**target, Some(index))).count();
        Some(Arrival { radiance, flux, visibility: 1.0 - hidden as f64 / rim.len().max(1) as f64 })
    });
    lamps.chain(scene.point_light.map(|light| {
        let way = light.position - point;
        let visibility = f64::from(is_open(light.position, None));
        Arrival { radiance: light.intensity, flux: way / (PI * way.length().powi(3)), visibility }
    }))
}

/// For a polygon it is Lambert's formula: each edge adds its angle along the normal of its plane.
fn flux(shape: &Shape, point: DVec3) -> DVec3 {
    match shape {
        Shape::Sphere { center, radius } => {
            let (direction, distance) = (center - point).normalize_and_length();
            direction * (radius / distance).powi(2) * f64::from(distance > *radius)
        }
        Shape::Mesh { triangles, .. } => {
            let seen =
                triangles.iter().filter(|[a, b, c]| (b - a).cross(c - a).dot(point - a) > 0.0);
            let edge = |a: DVec3, b: DVec3| b.cross(a).normalize_or_zero() * a.angle_between(b);
            let corners = seen.map(|triangle| triangle.map(|corner| corner - point));
            corners.map(|[a, b, c]| edge(a, b) + edge(b, c) + edge(c, a)).sum::<DVec3>() / TAU
        }
    }
}

/// Some points of a lamp's outline.
fn rim(shape: &Shape, point: DVec3) -> Vec<DVec3> {
    match shape {
        Shape::Sphere { center, radius } => {
            let (u, v) = (center - point).normalize().any_orthonormal_pair();
            [u, v, -u, -v].map(|side| center + side * radius).into()
        }
        Shape::Mesh { triangles, .. } => triangles.iter().flatten().copied().collect(),
    }
}
