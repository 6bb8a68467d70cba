//! A point on an object.

use glam::{DVec2, DVec3, DVec4, Vec2, Vec4};
use pathscope_events::ObjectId;

use super::body::{Body, Form};
use super::ray::Ray;
use super::surfaces::Surfaces;
use crate::lanes::Scalar;
use crate::math::Frame;
use crate::sampling::warp;

/// A point on an object. What only some materials need is computed on request.
#[derive(Clone, Copy)]
pub(crate) struct SurfacePoint<'a> {
    pub(super) body: &'a Body,
    pub object: ObjectId,
    pub primitive: u32,
    /// Barycentric weights, or the point on a unit shape.
    pub(super) local: DVec3,
    pub position: DVec3,
    /// The geometric normal, which decides what medium is on either side.
    pub normal: DVec3,
    /// The normal that decides which side is the front of a material or a lamp.
    pub shading_normal: DVec3,
    /// The area density with which the primitive is sampled here.
    pub(super) density: f64,
    /// How far the position may be from the true surface.
    pub error: f64,
    /// The texture coordinates, if they have been worked out already.
    pub uv: Option<DVec2>,
    /// A factor on the material's index of refraction, for the solid that is really outside it.
    pub ior_factor: f64,
    /// Whether it is not there for this ray: it lies in a solid of higher priority, or is hidden from
    /// the camera.
    pub is_overruled: bool,
}

impl SurfacePoint<'_> {
    /// The density by area with which its primitive is sampled here.
    pub fn density(&self) -> f64 {
        self.density
    }

    /// The nearest point that is surely on the side that `direction` points to.
    #[inline(always)]
    pub fn offset_origin(&self, direction: DVec3) -> DVec3 {
        self.position + self.normal * self.error.copysign(direction.dot(self.normal))
    }

    /// A ray that cannot hit the surface that it leaves, and so needs no minimum distance.
    #[inline(always)]
    pub fn spawn_ray(&self, direction: DVec3) -> Ray {
        Ray { origin: self.offset_origin(direction), direction }
    }

    /// The geometric normal, turned to the side of the shading normal.
    #[inline(always)]
    pub fn front_normal(&self) -> DVec3 {
        self.normal * 1f64.copysign(self.normal.dot(self.shading_normal))
    }

    /// By the true surface. Smooth normals turn away before it does, and culling by them would
    /// eat into each outline.
    #[inline(always)]
    pub fn is_seen_from_behind(&self, to_viewer: DVec3) -> bool {
        self.front_normal().dot(to_viewer) < 0.0
    }

    /// The solid-angle density with which [`Body::sample`] finds this point from `from`.
    #[inline(always)]
    pub fn pdf_from(&self, from: DVec3, direction: DVec3) -> f64 {
        if let Form::Quadric(quadric, placement) = &self.body.form
            && let Some(pdf) = quadric.cone_pdf(placement, from, direction)
        {
            return pdf;
        }
        self.density * from.distance_squared(self.position) / direction.dot(self.normal).abs()
    }

    #[inline]
    pub fn uv(&self) -> DVec2 {
        self.uv.unwrap_or_else(|| self.body.uv(self.primitive, self.local))
    }

    pub fn second_uv(&self) -> Option<DVec2> {
        let (t, _) = self.body.triangles()?;
        t.blend(&t.mesh.second_uvs, self.primitive, self.local, Vec2::as_dvec2)
    }

    pub fn vertex_color(&self) -> Option<DVec4> {
        let (t, _) = self.body.triangles()?;
        t.blend(&t.mesh.colors, self.primitive, self.local, Vec4::as_dvec4)
    }

    /// The point and a direction of the world, in the space of a sphere or a disk.
    pub fn on_unit_shape(&self, direction: DVec3) -> Option<[DVec3; 2]> {
        let Form::Quadric(_, placement) = &self.body.form else { return None };
        Some([self.local, placement.inverse * direction])
    }

    /// How the position changes with u and with v.
    pub fn derivatives(&self) -> [DVec3; 2] {
        match (&self.body.form, self.body.triangles()) {
            (Form::Quadric(quadric, placement), _) => {
                quadric.derivatives(self.local).map(|d| placement.to_world.matrix3 * d)
            }
            (_, triangles) => triangles
                .map_or([DVec3::ZERO; 2], |(t, instance)| t.derivatives(self.primitive, instance)),
        }
    }

    /// The frame around `normal` that anisotropic materials and normal maps are given in.
    pub fn tangent_frame(&self, normal: DVec3) -> Frame {
        let stored = self.body.triangles().and_then(|(t, instance)| {
            let tangent = t.blend(&t.mesh.tangents, self.primitive, self.local, Vec4::as_dvec4)?;
            Some(instance.map_or(tangent, |placement| placement.tangent(tangent)))
        });
        let tangent = stored.unwrap_or_else(|| self.derivatives()[0].extend(1.0));
        let frame = Frame::with_tangent(normal, tangent.truncate());
        Frame { y: frame.y * 1f64.copysign(tangent.w), ..frame }
    }
}

impl Body {
    /// Whether the front of a primitive faces the same way all over it.
    pub fn has_one_front(&self, object: ObjectId, primitive: u32) -> bool {
        let front = |corner| self.surface(object, primitive, corner).front_normal();
        self.is_flat() && front(DVec3::X) == front(DVec3::Y) && front(DVec3::Y) == front(DVec3::Z)
    }

    #[inline(always)]
    pub fn surface(&self, object: ObjectId, primitive: u32, local: DVec3) -> SurfacePoint<'_> {
        let mut one = Surfaces::<Scalar>::default();
        one.load(0, (self, object, primitive), local);
        one.solve();
        one.get(0)
    }

    /// Texture coordinates. A mesh that has none uses the barycentric weights.
    #[inline(always)]
    pub fn uv(&self, primitive: u32, local: DVec3) -> DVec2 {
        match (&self.form, self.triangles()) {
            (Form::Quadric(quadric, _), _) => quadric.uv(local),
            (_, triangles) => triangles
                .and_then(|(t, _)| t.blend(&t.mesh.uvs, primitive, local, Vec2::as_dvec2))
                .unwrap_or(DVec2::new(local.y, local.z)),
        }
    }

    /// A point of a primitive to light `from` with. [`SurfacePoint::pdf_from`] gives its density.
    #[inline(always)]
    pub fn sample(
        &self,
        object: ObjectId,
        primitive: u32,
        from: DVec3,
        random: DVec2,
    ) -> SurfacePoint<'_> {
        let local = match &self.form {
            Form::Quadric(quadric, placement) => {
                quadric.sample(placement.local_point(from), random)
            }
            _ => warp::triangle(random),
        };
        self.surface(object, primitive, local)
    }

    /// A point anywhere on a primitive, and the primitive's area as estimated from that point.
    pub fn sample_area(
        &self,
        object: ObjectId,
        primitive: u32,
        random: DVec2,
    ) -> (SurfacePoint<'_>, f64) {
        let center = self.primitive_bounds(primitive).center();
        let surface = self.sample(object, primitive, center, random);
        (surface, 1.0 / surface.density)
    }
}
