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

use super::albedo::{self, multiple_scattering};
use super::bxdf::{Bxdf, Choices, LobeValues, Proposal, mirror};
use super::fresnel;
use super::microfacet::{self, Facet, Microfacets, Roughness};
use crate::geometry::SurfacePoint;
use crate::lanes::{Color, Float, Lanes, Mask, Scalar, Vec3};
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
    /// Whether refraction scales radiance by 1 / eta^2, as it does in nature. Cycles leaves that out,
    /// which shows where light crosses only one surface.
    pub scales_radiance: bool,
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
        Self {
            ior,
            reflectance: 1.0.into(),
            transmittance: 1.0.into(),
            finish: Finish::Smooth,
            scales_radiance: true,
        }
    }

    pub(super) fn is_thin(&self) -> bool {
        matches!(self.finish, Finish::Thin | Finish::Pane)
    }

    /// The chance that a ray goes through a pane rather than being reflected.
    pub(super) fn pass_through_chance(&self, surface: &SurfacePoint<'_>, to_viewer: DVec3) -> f64 {
        let cos = surface.shading_normal.dot(to_viewer).abs();
        let once = fresnel::dielectric::<Scalar>(cos.into(), fresnel::bounded(self.ior).into());
        1.0 - sheet_reflectance(once).get(0)
    }
}

/// A sheet also returns what bounces between its faces: a geometric series.
#[inline(always)]
fn sheet_reflectance<L: Lanes>(once: Float<L>) -> Float<L> {
    2.0 * once / (1.0 + once)
}

#[derive(Default)]
pub(super) struct DielectricBxdf<L: Lanes> {
    pub is_rough: Mask<L>,
    is_thin: Mask<L>,
    /// It only reflects, since the rays that go through a pane are never shaded.
    is_pane: Mask<L>,
    scales_radiance: Mask<L>,
    eta: Float<L>,
    reflectance: Color<L>,
    transmittance: Color<L>,
    /// The factor for the light that meets several facets.
    gain: Color<L>,
    facets: Microfacets<L>,
}

impl<L: Lanes> DielectricBxdf<L> {
    /// Gives whether it is anisotropic.
    #[inline]
    pub fn load(
        &mut self,
        lane: usize,
        material: &Dielectric,
        surface: &SurfacePoint<'_>,
        front: bool,
    ) -> bool {
        let ior = fresnel::bounded(material.ior * surface.ior_factor);
        self.scales_radiance.set(lane, material.scales_radiance);
        self.is_thin.set(lane, material.is_thin());
        self.is_pane.set(lane, matches!(material.finish, Finish::Pane));
        self.eta.set(lane, if front || material.is_thin() { ior } else { 1.0 / ior });
        self.reflectance.set(lane, material.reflectance.color(surface));
        self.transmittance.set(lane, material.transmittance.color(surface));
        let roughness = match &material.finish {
            // Facets between equal indices bend nothing.
            Finish::Rough(roughness) if (ior - 1.0).abs() > 1e-6 => Some(roughness),
            _ => None,
        };
        self.is_rough.set(lane, roughness.is_some());
        roughness.is_some_and(|it| self.facets.set(lane, it.facets, it.at(surface)))
    }

    #[inline(always)]
    pub fn propose_smooth(&self, to_viewer: Vec3<L>, random: Float<L>) -> Proposal<L> {
        let once = fresnel::dielectric(to_viewer.z, self.eta);
        let reflects = self.is_pane | random.lt(self.is_thin.select(sheet_reflectance(once), once));
        let (direction, is_valid) = fresnel::refract(to_viewer, DVec3::Z.into(), self.eta);
        let weight =
            self.scales_radiance.select(self.transmittance / self.eta.square(), self.transmittance);
        let refracted =
            Proposal { is_valid, eta: self.eta, ..Proposal::specular(direction, weight) };
        let through =
            self.is_thin.select(Proposal::specular(-to_viewer, self.transmittance), refracted);
        reflects.select(Proposal::specular(mirror(to_viewer), self.reflectance), through)
    }
}

impl<L: Lanes> Bxdf<L> for DielectricBxdf<L> {
    #[inline(always)]
    fn prepare(&mut self, active: Mask<L>, cos: Float<L>) -> Choices<L> {
        self.gain = Color::splat(1.0);
        for lane in active & self.is_rough & self.facets.is_multiscatter {
            let once =
                albedo::of_glass(self.eta.get(lane), self.facets.roughness(lane), cos.get(lane));
            self.gain.set(lane, multiple_scattering(once, self.transmittance.get(lane)));
        }
        Choices { is_specular: !self.is_rough, chooses_lobe: Mask::ALL, ..Choices::default() }
    }

    #[inline(always)]
    fn evaluate(&self, active: Mask<L>, to_viewer: Vec3<L>, to_light: Vec3<L>) -> LobeValues<L> {
        let (rough, refracts) = (active & self.is_rough, to_light.z.lt(0.0));
        let facet = Facet::between(to_viewer, to_light, rough & refracts, self.eta);
        let reflected = fresnel::dielectric(facet.cos, self.eta);
        let chance = refracts.select(1.0 - reflected, reflected);
        let through =
            self.transmittance * self.scales_radiance.select(1.0.into(), self.eta.square());
        let share = refracts.select(through, self.reflectance) * self.gain * chance;
        LobeValues::glossy(self.facets.lobe(rough, &facet, [to_viewer, to_light], (share, chance)))
    }

    #[inline(always)]
    fn propose(&self, active: Mask<L>, to_viewer: Vec3<L>, random: Vec3<L>) -> Proposal<L> {
        let (smooth, rough) = (self.propose_smooth(to_viewer, random.z), active & self.is_rough);
        if !rough.any() {
            return smooth;
        }
        let normal = self.facets.sample_normal(rough, to_viewer, random);
        let refracts = random.z.ge(fresnel::dielectric(to_viewer.dot(normal), self.eta));
        let scattered = microfacet::scatter([to_viewer, normal], refracts, self.eta);
        rough.select(Proposal { eta: self.eta, ..Proposal::glossy(scattered) }, smooth)
    }

    #[inline(always)]
    fn albedo(&self) -> Color<L> {
        self.is_pane.select(self.reflectance, self.transmittance)
    }
}
