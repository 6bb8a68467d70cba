//! Glass and water: smooth, rough, or as a thin sheet.

use glam::DVec3;
use pathscope_events::{Lobe, Rgb};

use super::bsdf::{Bsdf, Lobes, Sampled, mirror};
use super::fresnel;
use super::microfacet::{self, Microfacets, Roughness};
use crate::Texture;
use crate::geometry::Surface;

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
}

impl Dielectric {
    /// Clear, smooth glass.
    pub fn new(ior: f64) -> Self {
        Self { ior, reflectance: 1.0.into(), transmittance: 1.0.into(), finish: Finish::Smooth }
    }

    pub(super) fn at(&self, surface: &Surface<'_>, front: bool) -> DielectricBsdf {
        let thin = matches!(self.finish, Finish::Thin);
        DielectricBsdf {
            eta: if front || thin { self.ior } else { 1.0 / self.ior },
            reflectance: self.reflectance.color(surface),
            transmittance: self.transmittance.color(surface),
            rough: match &self.finish {
                // Facets between equal indices bend nothing.
                Finish::Rough(roughness) if (self.ior - 1.0).abs() > 1e-6 => {
                    Some(roughness.at(surface))
                }
                _ => None,
            },
            thin,
        }
    }
}

pub(super) struct DielectricBsdf {
    eta: f64,
    reflectance: Rgb,
    transmittance: Rgb,
    pub rough: Option<Microfacets>,
    thin: bool,
}

impl DielectricBsdf {
    fn sample_smooth(&self, to_viewer: DVec3, random: f64) -> Option<Sampled> {
        let once = fresnel::dielectric(to_viewer.z, self.eta);
        // A sheet also returns what bounces between its faces: a geometric series.
        let reflected = if self.thin { 2.0 * once / (1.0 + once) } else { once };
        Some(if random < reflected {
            Sampled::specular(mirror(to_viewer), self.reflectance)
        } else if self.thin {
            Sampled::specular(-to_viewer, self.transmittance)
        } else {
            let direction = fresnel::refract(to_viewer, DVec3::Z, self.eta)?;
            Sampled::specular(direction, self.transmittance / (self.eta * self.eta))
                .refracting(self.eta)
        })
    }
}

impl Bsdf for DielectricBsdf {
    fn evaluate(&self, to_viewer: DVec3, to_light: DVec3) -> Lobes {
        let Some(rough) = self.rough else { return Lobes::default() };
        if let Some(facet) = rough.reflection(to_viewer, to_light) {
            let share = fresnel::dielectric(facet.cos, self.eta);
            Lobes::glossy(facet.response(self.reflectance * share, share))
        } else if let Some(facet) = rough.refraction(to_viewer, to_light, self.eta) {
            let share = 1.0 - fresnel::dielectric(facet.cos, self.eta);
            Lobes::glossy(facet.response(self.transmittance * share, share))
        } else {
            Lobes::default()
        }
    }

    fn sample(&self, to_viewer: DVec3, random: DVec3) -> Option<Sampled> {
        let Some(rough) = self.rough else { return self.sample_smooth(to_viewer, random.z) };
        let normal = rough.sample_normal(to_viewer, random.truncate());
        let refracts = random.z >= fresnel::dielectric(to_viewer.dot(normal), self.eta);
        let direction = microfacet::scatter(to_viewer, normal, refracts.then_some(self.eta))?;
        Some(self.weigh(Lobe::Glossy, to_viewer, direction)?.refracting(self.eta))
    }

    fn is_specular(&self) -> bool {
        self.rough.is_none()
    }

    fn needs_tangent(&self) -> bool {
        self.rough.is_some_and(|facets| facets.is_anisotropic())
    }

    fn albedo(&self) -> Rgb {
        self.transmittance
    }
}
