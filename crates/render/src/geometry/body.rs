//! The shape of one object, placed in the world.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};
use pathscope_events::ObjectId;

use super::bvh::Bvh;
use super::placement::Placement;
use super::quadric::Quadric;
use super::triangles::Triangles;
use super::{Mesh, Surface};
use crate::math::Bounds;
use crate::sampling::warp;

/// A mesh that several objects share, with a tree of its own.
#[derive(Debug)]
pub(crate) struct Prototype {
    pub triangles: Triangles,
    pub bvh: Bvh,
    /// Counted from the triangles' origin.
    pub bounds: Bounds,
}

impl Prototype {
    pub fn new(mesh: Mesh) -> Self {
        let origin = Bounds::around(mesh.positions.iter().copied()).center();
        let triangles = Triangles::new(mesh, DAffine3::IDENTITY, origin);
        let mut items: Vec<_> = triangles.items(0).collect();
        let bvh = Bvh::build(&mut items, &|_, primitive| triangles.stored_corners(primitive));
        let bounds = Bounds::around(triangles.positions.iter().map(|p| p.as_dvec3()));
        Self { triangles, bvh, bounds }
    }
}

#[derive(Debug)]
pub(crate) enum Form {
    /// Triangles that are in the scene's own tree.
    Baked(Box<Triangles>),
    Instance(Arc<Prototype>, Placement),
    Quadric(Quadric, Placement),
}

#[derive(Debug)]
pub(crate) struct Body {
    pub form: Form,
    /// -1 where the geometric normal is the opposite of the one that the form gives.
    pub normal_sign: f64,
    /// The same for normals stored at vertices.
    pub smooth_sign: f64,
}

impl Body {
    #[inline]
    pub fn triangles(&self) -> Option<(&Triangles, Option<&Placement>)> {
        match &self.form {
            Form::Baked(triangles) => Some((triangles, None)),
            Form::Instance(prototype, placement) => Some((&prototype.triangles, Some(placement))),
            Form::Quadric(..) => None,
        }
    }

    pub fn primitive_count(&self) -> u32 {
        self.triangles().map_or(1, |(triangles, _)| triangles.mesh.triangles.len() as u32)
    }

    pub fn bounds(&self) -> Bounds {
        match &self.form {
            Form::Baked(triangles) => {
                Bounds::around(triangles.positions.iter().map(|p| p.as_dvec3() + triangles.origin))
            }
            Form::Instance(prototype, placement) => Bounds::around(
                prototype
                    .bounds
                    .corners()
                    .map(|corner| placement.to_world.transform_point3(corner)),
            ),
            Form::Quadric(quadric, placement) => quadric.bounds(placement),
        }
    }

    pub fn primitive_bounds(&self, primitive: u32) -> Bounds {
        match self.triangles() {
            Some((triangles, instance)) => Bounds::around(triangles.corners(primitive, instance)),
            None => self.bounds(),
        }
    }

    /// Whether each primitive has a single geometric normal.
    pub fn is_flat(&self) -> bool {
        !matches!(self.form, Form::Quadric(Quadric::Sphere, _))
    }

    /// Whether the front of a primitive faces the same way all over it.
    pub fn has_one_front(&self, object: ObjectId, primitive: u32) -> bool {
        let front = |corner| self.surface(object, primitive, corner).front_normal();
        self.is_flat() && front(DVec3::X) == front(DVec3::Y) && front(DVec3::Y) == front(DVec3::Z)
    }

    #[inline(always)]
    pub fn surface(&self, object: ObjectId, primitive: u32, local: DVec3) -> Surface<'_> {
        let point = match &self.form {
            Form::Baked(triangles) => triangles.point(primitive, local, None),
            Form::Instance(prototype, placement) => {
                prototype.triangles.point(primitive, local, Some(placement))
            }
            Form::Quadric(quadric, placement) => quadric.point(local, placement),
        };
        let normal = point.normal * self.normal_sign;
        Surface {
            body: self,
            object,
            primitive,
            local: point.local,
            position: point.position,
            normal,
            shading_normal: point.smooth_normal.map_or(normal, |smooth| smooth * self.smooth_sign),
            density: point.density,
            error: point.error,
        }
    }

    /// A point of a primitive to light `from` with. [`Surface::pdf_from`] gives its density.
    #[inline(always)]
    pub fn sample(
        &self,
        object: ObjectId,
        primitive: u32,
        from: DVec3,
        random: DVec2,
    ) -> Surface<'_> {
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
    ) -> (Surface<'_>, f64) {
        let center = self.primitive_bounds(primitive).center();
        let surface = self.sample(object, primitive, center, random);
        (surface, 1.0 / surface.density)
    }
}
