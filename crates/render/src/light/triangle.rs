//! A triangle of a lamp, prepared so that sampling it needs neither its mesh nor its texture.

use glam::{DVec2, DVec3};
use pathscope_events::{LightId, ObjectId, Rgb};

use super::area::AreaLight;
use super::sample::LiSample;
use crate::geometry::Geometry;

#[derive(Debug)]
pub(super) struct TriangleLight {
    light: LightId,
    corner: DVec3,
    /// From the first corner to the second, and from the second to the third.
    edges: [DVec3; 2],
    front: DVec3,
    per_area: f64,
    /// How far short of the triangle a shadow ray stops.
    clearance: f64,
    radiance: Rgb,
    two_sided: bool,
}

impl TriangleLight {
    /// `None` unless the primitive is a triangle that shines the same all over.
    pub fn new(
        lamp: &AreaLight,
        geometry: &Geometry,
        object: ObjectId,
        primitive: u32,
    ) -> Option<Self> {
        let (body, radiance) = (geometry.body(object), lamp.emission.uniform_radiance()?);
        let (triangles, instance) = body.triangles()?;
        let [a, b, c] = triangles.corners(primitive, instance);
        let corners = DVec3::AXES.map(|weights| body.surface(object, primitive, weights));
        body.has_one_front(object, primitive).then(|| Self {
            light: lamp.light,
            corner: a,
            edges: [b - a, c - b],
            front: corners[0].front_normal(),
            per_area: 2.0 / (b - a).cross(c - a).length(),
            clearance: corners.iter().map(|corner| geometry.clearance(corner)).fold(0.0, f64::max),
            radiance,
            two_sided: lamp.emission.two_sided,
        })
    }

    /// Light from a uniform point.
    #[inline(always)]
    pub fn sample(&self, from: DVec3, random: DVec2) -> Option<LiSample> {
        let position = self.corner + (self.edges[0] + self.edges[1] * random.y) * random.x.sqrt();
        let offset = position - from;
        let height = -offset.dot(self.front);
        if height <= 0.0 && !self.two_sided {
            return None;
        }
        let distance = offset.length();
        Some(LiSample {
            light: self.light,
            direction: offset * (1.0 / distance),
            target: Some(position + self.front * self.clearance.copysign(height)),
            radiance: self.radiance,
            pdf: offset.length_squared() * distance * (self.per_area / height.abs()),
            is_delta: false,
        })
    }
}
