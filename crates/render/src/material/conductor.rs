//! Mirrors and metals, smooth or rough.
//!
//! ```text
//! smooth:  tint F(v) of the light, in the mirror direction
//! rough:   f = tint F(v.h) D(h) G(v, l) / (4 cos(v) cos(l))
//! ```
//!
//! `v` and `l` are the directions to the viewer and the light, and `h` is their half vector.
//! F is Fresnel's reflectance for the complex index `ior` = eta + ik, or 1 without one. D and G are
//! the [microfacets](super::microfacet) that `roughness` gives.
//!
//! Source: Torrance and Sparrow 1967.

use glam::DVec3;
use pathscope_events::{Lobe, Rgb};

use super::bxdf::{BsdfSample, Bxdf, Lobes, mirror};
use super::fresnel;
use super::microfacet::{Microfacets, Roughness};
use crate::geometry::SurfacePoint;
use crate::texture::Texture;

/// A metal. It is black from behind.
#[derive(Clone, Debug)]
pub struct Conductor {
    /// The real and imaginary parts of the index of refraction. A perfect mirror has none.
    pub ior: Option<(Rgb, Rgb)>,
    /// A factor on the reflection.
    pub tint: Texture,
    /// `None` is smooth.
    pub roughness: Option<Roughness>,
}

impl Conductor {
    pub(super) fn at(&self, surface: &SurfacePoint<'_>) -> ConductorBxdf<'_> {
        ConductorBxdf {
            ior: self.ior.as_ref(),
            tint: self.tint.color(surface),
            rough: self.roughness.as_ref().map(|roughness| roughness.at(surface)),
        }
    }
}

pub(super) struct ConductorBxdf<'a> {
    ior: Option<&'a (Rgb, Rgb)>,
    tint: Rgb,
    pub rough: Option<Microfacets>,
}

impl ConductorBxdf<'_> {
    fn reflectance(&self, cos: f64) -> Rgb {
        self.ior.map_or(self.tint, |&(eta, k)| self.tint * fresnel::conductor(cos, eta, k))
    }
}

impl Bxdf for ConductorBxdf<'_> {
    fn evaluate(&self, to_viewer: DVec3, to_light: DVec3) -> Lobes {
        let facet = self.rough.and_then(|rough| rough.reflection(to_viewer, to_light));
        Lobes::glossy(facet.map(|f| f.lobe(self.reflectance(f.cos), 1.0)).unwrap_or_default())
    }

    fn sample(&self, to_viewer: DVec3, random: DVec3) -> Option<BsdfSample> {
        let Some(rough) = self.rough else {
            return Some(BsdfSample::specular(mirror(to_viewer), self.reflectance(to_viewer.z)));
        };
        self.complete_sample(
            Lobe::Glossy,
            to_viewer,
            rough.sample_reflection(to_viewer, random.truncate())?,
        )
    }

    fn is_specular(&self) -> bool {
        self.rough.is_none()
    }

    fn chooses_lobe(&self) -> bool {
        false
    }

    fn needs_tangent(&self) -> bool {
        self.rough.is_some_and(|facets| facets.is_anisotropic())
    }

    fn albedo(&self) -> Rgb {
        self.reflectance(1.0)
    }
}
