//! Area lights: objects whose surface glows.

use glam::DVec3;
use pathscope_events::{LightId, ObjectId, Rgb};

use super::importance::scalar_power;
use super::profile::Profile;
use super::tree::LightBounds;
use crate::geometry::{Body, SurfacePoint};
use crate::lanes::Scalar;
use crate::material::clearcoat_reflectance;
use crate::texture::Texture;

/// The light that an object's surface gives off.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Emission {
    /// The radiance, the same in all directions.
    pub radiance: Texture,
    /// Whether the back glows too.
    pub two_sided: bool,
    /// The strength of a glTF clearcoat on top, which dims the light by what it reflects.
    #[doc(hidden)]
    pub clearcoat: Option<Texture>,
    /// How the radiance depends on where it is seen from.
    #[doc(hidden)]
    pub profile: Profile,
}

impl Emission {
    /// Light from the front alone.
    pub fn new(radiance: impl Into<Texture>) -> Self {
        Self {
            radiance: radiance.into(),
            two_sided: false,
            clearcoat: None,
            profile: Profile::Even,
        }
    }

    /// The radiance in a direction, for the point `lit` that lies in it.
    #[inline]
    pub(crate) fn towards(&self, surface: &SurfacePoint<'_>, direction: DVec3, lit: DVec3) -> Rgb {
        if !(self.two_sided || surface.front_normal().dot(direction) > 0.0) {
            return Rgb::ZERO;
        }
        let mut radiance = self.radiance.color(surface);
        if !matches!(self.profile, Profile::Even) {
            radiance *= self.profile.factor(surface, direction, lit.distance(surface.position));
        }
        self.clearcoat.as_ref().map_or(radiance, |clearcoat| {
            let cos = surface.shading_normal.dot(direction).abs();
            radiance
                * (1.0
                    - clearcoat.share(surface) * clearcoat_reflectance::<Scalar>(cos.into()).get(0))
        })
    }

    /// The radiance, if it is the same at all points and in all directions.
    pub(super) fn uniform_radiance(&self) -> Option<Rgb> {
        self.radiance
            .constant()
            .filter(|_| self.clearcoat.is_none() && matches!(self.profile, Profile::Even))
    }
}

/// An emitting object.
#[derive(Debug)]
pub(crate) struct AreaLight {
    pub light: LightId,
    pub emission: Emission,
    /// The emitter of each primitive.
    pub(super) emitters: Vec<u32>,
}

impl AreaLight {
    pub(super) fn light_bounds(
        &self,
        body: &Body,
        object: ObjectId,
        primitive: u32,
    ) -> LightBounds {
        const PROBES: [[f64; 2]; 4] =
            [[0.125, 0.375], [0.375, 0.875], [0.625, 0.125], [0.875, 0.625]];
        let probes = PROBES.map(|random| body.sample_area(object, primitive, random.into()));
        // Probes can miss the bright part of a texture, so the mean keeps every chance above zero.
        let floor = 0.05 * scalar_power(self.emission.radiance.mean());
        let power = |(surface, area): &(SurfacePoint<'_>, f64)| {
            area * (scalar_power(self.emission.radiance.color(surface)) + floor)
        };
        // The area that faces any one way is a quarter of a sphere's, and all of a flat shape's.
        let intensity =
            probes.iter().map(power).sum::<f64>() / if body.is_flat() { 4.0 } else { 16.0 };
        let axis = probes[0].0.front_normal();
        let one_way = !self.emission.two_sided && body.has_one_front(object, primitive);
        let is_valid = intensity > 0.0 && intensity.is_finite() && axis.is_finite();
        LightBounds {
            bounds: body.primitive_bounds(primitive),
            intensity: if is_valid { intensity } else { 0.0 },
            axis: if is_valid { axis } else { DVec3::ZERO },
            spread: if one_way && is_valid { 1.0 } else { -1.0 },
            light: self.light.0,
        }
    }
}
