//! The shape of one object, placed in the world.

use std::sync::Arc;

use glam::DAffine3;

use super::bvh::Bvh;
use super::mesh::Mesh;
use super::placement::Placement;
use super::quadric::Quadric;
use super::triangles::Triangles;
use crate::math::Bounds;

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

#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// Triangles that are in the scene's own tree.
    Baked(Arc<Triangles>),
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
}
