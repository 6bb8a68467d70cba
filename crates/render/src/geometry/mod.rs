//! Shapes, and finding where rays meet them.

mod aggregate;
mod body;
mod brute_force;
mod bvh;
mod mesh;
mod placement;
mod quadric;
mod ray;
mod shape;
mod shape_point;
mod surface;
mod surfaces;
#[cfg(test)]
mod tests;
mod topology;
mod tracer;
mod triangles;

pub(crate) use aggregate::{Geometry, PlacedShape};
pub(crate) use body::{Body, Form};
pub use mesh::Mesh;
pub use placement::check_transform;
pub(crate) use quadric::Quadric;
pub(crate) use ray::{BATCH, Hit, Ray};
pub use shape::Shape;
pub(crate) use surface::SurfacePoint;
pub(crate) use surfaces::Surfaces;
pub(crate) use tracer::{BatchTracer, Tracer};
