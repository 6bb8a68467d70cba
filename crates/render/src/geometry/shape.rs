//! Shapes as scenes describe them.

use std::sync::Arc;

use super::mesh::Mesh;

/// A shape in its own space. An object's transform puts it in the world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// The sphere of radius 1 around zero.
    Sphere,
    /// The disk of radius 1 around zero, facing +z.
    Disk,
    /// Triangles. Objects that share the `Arc` are instances, and the mesh is stored once.
    Mesh(Arc<Mesh>),
}

impl From<Mesh> for Shape {
    fn from(mesh: Mesh) -> Self {
        Self::Mesh(Arc::new(mesh))
    }
}
