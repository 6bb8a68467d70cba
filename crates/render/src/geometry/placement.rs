//! A transform with what it takes to carry rays and normals through it.

use glam::{DAffine3, DMat3, DVec3, DVec4};

use super::ray::Ray;

#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub to_world: DAffine3,
    pub inverse: DMat3,
    pub determinant: f64,
}

impl Placement {
    pub fn new(to_world: DAffine3) -> Self {
        let matrix = to_world.matrix3;
        Self { to_world, inverse: matrix.inverse(), determinant: matrix.determinant() }
    }

    /// Subtracting first keeps the precision of points near a far-away object.
    #[inline]
    pub fn local_point(&self, point: DVec3) -> DVec3 {
        self.inverse * (point - self.to_world.translation)
    }

    /// The direction is not normalised, so distances mean the same in both spaces.
    #[inline]
    pub fn local_ray(&self, ray: &Ray) -> Ray {
        Ray { origin: self.local_point(ray.origin), direction: self.inverse * ray.direction }
    }

    /// A local normal in the world, not normalised.
    #[inline]
    pub fn normal(&self, local: DVec3) -> DVec3 {
        self.inverse.transpose_mul_vec3(local)
    }

    /// A local tangent with the sign of its bitangent, in the world.
    pub fn tangent(&self, local: DVec4) -> DVec4 {
        let tangent = (self.to_world.matrix3 * local.truncate()).normalize_or_zero();
        tangent.extend(local.w * self.determinant.signum())
    }

    /// The largest coordinate that the unit cube can have in the world.
    pub fn magnitude(&self) -> f64 {
        (self.to_world.matrix3.abs() * DVec3::ONE + self.to_world.translation.abs()).max_element()
    }
}

/// Says why a transform cannot place anything, if it cannot.
pub fn check_transform(transform: DAffine3) -> Result<(), String> {
    let matrix = transform.matrix3;
    let volume = matrix.x_axis.length() * matrix.y_axis.length() * matrix.z_axis.length();
    if !transform.is_finite() {
        Err("the transform has a number that is not finite".into())
    } else if matrix.determinant().abs() > 1e-12 * volume && matrix.inverse().is_finite() {
        Ok(())
    } else {
        Err("the transform is singular: it flattens space".into())
    }
}
