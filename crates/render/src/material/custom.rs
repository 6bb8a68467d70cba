//! A user's own material. Its model is whatever its [`CustomMaterial`] evaluates and samples.

use std::fmt::Debug;

use glam::{DVec2, DVec3};
use pathscope_events::Rgb;

use super::lobes::{BsdfSample, Lobes};

/// A material of your own. Test it with [`validate::material`](crate::validate::material).
///
/// Directions are unit vectors that point away from the surface. Their frame has the shading normal
/// on the viewer's side as z and the surface's tangent as x, so `to_viewer.z > 0`, and a negative
/// `to_light.z` means transmission.
pub trait CustomMaterial: Debug + Send + Sync + 'static {
    /// The value and the density of each kind of lobe, specular ones aside.
    fn evaluate(&self, point: &MaterialPoint, to_light: DVec3) -> Lobes;

    /// Chooses a lobe and a direction from three numbers between 0 and 1, with the densities that
    /// [`Self::evaluate`] reports. `None` absorbs the path.
    fn sample(&self, point: &MaterialPoint, random: DVec3) -> Option<BsdfSample>;

    /// Whether light can go through the surface. If not, the material is black from behind.
    fn transmits(&self) -> bool {
        false
    }

    /// The overall colour, for the albedo layer.
    fn albedo(&self, _point: &MaterialPoint) -> Rgb {
        Rgb::ONE
    }
}

/// Where a [`CustomMaterial`] is seen, and from where.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MaterialPoint {
    /// The direction to the viewer, in the material's frame.
    pub to_viewer: DVec3,
    /// Whether the viewer is in front of the surface.
    pub front: bool,
    /// The position in the world.
    pub position: DVec3,
    /// Texture coordinates.
    pub uv: DVec2,
}
