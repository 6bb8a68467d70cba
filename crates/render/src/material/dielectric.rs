//! Glass and water: smooth, rough, or as a thin sheet.
//!
//! ```text
//! smooth:  reflectance F is mirrored, and transmittance (1 - F) / eta^2 is refracted
//! thin:    reflectance R is mirrored, and transmittance (1 - R) goes straight on; R = 2 F / (1 + F)
//! rough:   f = reflectance F D G / (4 cos(v) cos(l))                               reflected
//!          f = transmittance (1 - F) D G |v.h| |l.h| / (cos(v) cos(l) (v.h + eta l.h)^2)   refracted
//! ```
//!
//! `v` and `l` are the directions to the viewer and the light, and `h` is their half vector.
//! F is Fresnel's reflectance for eta, which is `ior` from the front and its inverse from behind. D and
//! G are the [microfacets](super::microfacet) that `finish` gives.
//!
//! Source: Walter et al. 2007.

use glam::DVec3;
use pathscope_events::{Lobe, Rgb};

use super::bxdf::{BsdfSample, Bxdf, Lobes, mirror};
use super::fresnel;
use super::microfacet::{self, Microfacets, Roughness};
use crate::geometry::SurfacePoint;
use crate::texture::Texture;

/// An interface between two clear materials.
#[derive(Clone, Debug)]
pub struct Dielectric {
    /// The index of refraction behind the surface over that in front.
    pub ior: f64,
    /// A factor on the reflection.
    pub reflectance: Texture,
    /// A factor on the transmission.
    pub transmittance: Texture,
    /// What kind of interface it is.
    pub finish: Finish,
}

/// The kinds of dielectric interface.
#[derive(Clone, Debug)]
pub enum Finish {
    /// Polished.
    Smooth,
    /// Frosted.
    Rough(Roughness),
    /// Both polished faces of a sheet, so that light goes straight through.
    Thin,
    /// A thin sheet that is crossed as a boundary is: shadow rays pass it, and it costs no depth.
    Pane,
}

impl Dielectric {
    /// Clear, smooth glass.
    pub fn new(ior: f64) -> Self {
        Self { ior, reflectance: 1.0.into(), transmittance: 1.0.into(), finish: Finish::Smooth }
    }

    pub(super) fn is_thin(&self) -> bool {
        matches!(self.finish, Finish::Thin | Finish::Pane)
    }

    /// The chance that a ray goes through a pane rather than being reflected.
    pub(super) fn pass_through_chance(&self, surface: &SurfacePoint<'_>, to_viewer: DVec3) -> f64 {
        let cos = surface.shading_normal.dot(to_viewer).abs();
        1.0 - sheet_reflectance(cos, fresnel::bounded(self.ior))
    }

    pub(super) fn at(&self, surface: &SurfacePoint<'_>, front: bool) -> DielectricBxdf {
        let (thin, is_pane) = (self.is_thin(), matches!(self.finish, Finish::Pane));
        let ior = fresnel::bounded(self.ior * surface.ior_factor);
        DielectricBxdf {
            eta: if front || thin { ior } else { 1.0 / ior },
            reflectance: self.reflectance.color(surface),
            transmittance: self.transmittance.color(surface),
            rough: match &self.finish {
                // Facets between equal indices bend nothing.
                Finish::Rough(roughness) if (ior - 1.0).abs() > 1e-6 => Some(roughness.at(surface)),
                _ => None,
            },
            thin,
            is_pane,
        }
    }
}

/// A sheet also returns what bounces between its faces: a geometric series.
#[inline]
fn sheet_reflectance(cos: f64, eta: f64) -> f64 {
    let once = fresnel::dielectric(cos, eta);
    2.0 * once / (1.0 + once)
}

pub(super) struct DielectricBxdf {
    eta: f64,
    reflectance: Rgb,
    transmittance: Rgb,
    pub rough: Option<Microfacets>,
    thin: bool,
    /// It only reflects, since the rays that go through a pane are never shaded.
    is_pane: bool,
}

impl DielectricBxdf {
    fn sample_smooth(&self, to_viewer: DVec3, random: f64) -> Option<BsdfSample> {
        let (cos, eta) = (to_viewer.z, self.eta);
        let reflected =
            if self.thin { sheet_reflectance(cos, eta) } else { fresnel::dielectric(cos, eta) };
        Some(if self.is_pane || random < reflected {
            BsdfSample::specular(mirror(to_viewer), self.reflectance)
        } else if self.thin {
            BsdfSample::specular(-to_viewer, self.transmittance)
        } else {
            let direction = fresnel::refract(to_viewer, DVec3::Z, self.eta)?;
            BsdfSample::specular(direction, self.transmittance / (self.eta * self.eta))
                .refracting(self.eta)
        })
    }
}

impl Bxdf for DielectricBxdf {
    fn evaluate(&self, to_viewer: DVec3, to_light: DVec3) -> Lobes {
        let Some(rough) = self.rough else { return Lobes::default() };
        if let Some(facet) = rough.reflection(to_viewer, to_light) {
            let share = fresnel::dielectric(facet.cos, self.eta);
            Lobes::glossy(facet.lobe(self.reflectance * share, share))
        } else if let Some(facet) = rough.refraction(to_viewer, to_light, self.eta) {
            let share = 1.0 - fresnel::dielectric(facet.cos, self.eta);
            Lobes::glossy(facet.lobe(self.transmittance * share, share))
        } else {
            Lobes::default()
        }
    }

    fn sample(&self, to_viewer: DVec3, random: DVec3) -> Option<BsdfSample> {
        let Some(rough) = self.rough else { return self.sample_smooth(to_viewer, random.z) };
        let normal = rough.sample_normal(to_viewer, random.truncate());
        let refracts = random.z >= fresnel::dielectric(to_viewer.dot(normal), self.eta);
        let direction = microfacet::scatter(to_viewer, normal, refracts.then_some(self.eta))?;
        Some(self.complete_sample(Lobe::Glossy, to_viewer, direction)?.refracting(self.eta))
    }

    fn is_specular(&self) -> bool {
        self.rough.is_none()
    }

    fn needs_tangent(&self) -> bool {
        self.rough.is_some_and(|facets| facets.is_anisotropic())
    }

    fn albedo(&self) -> Rgb {
        if self.is_pane { self.reflectance } else { self.transmittance }
    }
}
