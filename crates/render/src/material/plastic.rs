//! A diffuse base under a clear coat, with the light that bounces between them.
//!
//! ```text
//! f = specular f_coat + color T(v) T(l) / (pi ior^2 (1 - a R))
//! ```
//!
//! `v` and `l` are the directions to the viewer and the light. f_coat is the reflection of a smooth or
//! rough [dielectric](super::dielectric) with this `ior` and `roughness`. T is the share of the light
//! that gets through the coat, and R the share of the base's light that the coat sends back down. The
//! base returns a = `color` of that if the plastic is `nonlinear`, and otherwise all of it.
//!
//! Source: Weidlich and Wilkie 2007, with the choices that Mitsuba 3 made for it.

use std::sync::Arc;

use glam::DVec3;
use pathscope_events::{Lobe, Rgb};

use super::bxdf::{BsdfSample, Bxdf, LobeEval, Lobes, chances, mirror};
use super::coat::{Coat, Integrals};
use super::fresnel;
use super::microfacet::Facets;
use crate::geometry::SurfacePoint;
use crate::math::square;
use crate::sampling::{choose, warp};
use crate::texture::Texture;

/// Paint, varnished wood or plastic. It is black from behind.
#[derive(Clone, Debug)]
pub struct Plastic {
    /// The reflectance of the base.
    pub color: Texture,
    /// A factor on the coat's reflection.
    pub specular: Texture,
    /// The coat's index of refraction over that outside.
    pub ior: f64,
    /// The coat's facets and their alpha. `None` is smooth.
    pub roughness: Option<(Facets, f64)>,
    /// Whether bounces under the coat deepen the colour, as they do in reality.
    pub nonlinear: bool,
}

/// A plastic with the integrals over its coat.
#[derive(Debug)]
pub(super) struct PreparedPlastic {
    pub plastic: Plastic,
    coat: Arc<Coat>,
}

impl PreparedPlastic {
    pub fn new(plastic: Plastic) -> Self {
        Self { coat: Coat::shared(plastic.ior, plastic.roughness), plastic }
    }

    pub fn at(&self, surface: &SurfacePoint<'_>, cos: f64) -> PlasticBxdf<'_> {
        let Self { plastic, coat } = self;
        let Integrals { internal_reflectance, escape, .. } = *coat.integrals();
        let (color, specular) = (plastic.color.color(surface), plastic.specular.color(surface));
        let returned = if plastic.nonlinear { color.min(Rgb::ONE) } else { Rgb::ONE };
        let entering = coat.transmittance(cos);
        let base =
            color * entering / (1.0 - returned * internal_reflectance).max(Rgb::splat(escape));
        // Highlights are few and bright, so the coat gets more samples than its energy would earn.
        let [coat_chance, base_chance] =
            chances([2.0 * (1.0 - entering) * specular.max_element(), escape * base.max_element()]);
        let base = base / square(coat.ior);
        PlasticBxdf { coat, color, base, specular, coat_chance, base_chance }
    }
}

pub(super) struct PlasticBxdf<'a> {
    coat: &'a Coat,
    color: Rgb,
    /// The base's colour, with every factor that does not depend on the direction to the light.
    base: Rgb,
    specular: Rgb,
    coat_chance: f64,
    base_chance: f64,
}

impl PlasticBxdf<'_> {
    #[inline]
    fn base(&self, to_light: DVec3) -> LobeEval {
        LobeEval::lambertian(
            self.base * self.coat.transmittance(to_light.z),
            self.base_chance,
            to_light,
        )
    }

    #[inline]
    fn coat(&self, to_viewer: DVec3, to_light: DVec3) -> Option<LobeEval> {
        let facet = self.coat.rough?.reflection(to_viewer, to_light)?;
        Some(facet.lobe(self.reflectance(facet.cos), self.coat_chance))
    }

    #[inline]
    fn reflectance(&self, cos: f64) -> Rgb {
        self.specular * fresnel::dielectric(cos, self.coat.ior)
    }
}

impl Bxdf for PlasticBxdf<'_> {
    fn evaluate(&self, to_viewer: DVec3, to_light: DVec3) -> Lobes {
        if to_light.z <= 0.0 {
            return Lobes::default();
        }
        Lobes {
            diffuse: self.base(to_light),
            glossy: self.coat(to_viewer, to_light).unwrap_or_default(),
        }
    }

    fn sample(&self, to_viewer: DVec3, mut random: DVec3) -> Option<BsdfSample> {
        if choose(self.base_chance, &mut random.x) {
            let direction = warp::cosine_hemisphere(random.truncate());
            BsdfSample::new(Lobe::Diffuse, direction, self.base(direction))
        } else if self.coat_chance == 0.0 {
            None
        } else if let Some(rough) = &self.coat.rough {
            let direction = rough.sample_reflection(to_viewer, random.truncate())?;
            BsdfSample::new(Lobe::Glossy, direction, self.coat(to_viewer, direction)?)
        } else {
            Some(BsdfSample::specular(
                mirror(to_viewer),
                self.reflectance(to_viewer.z) / self.coat_chance,
            ))
        }
    }

    fn chooses_lobe(&self) -> bool {
        false
    }

    fn diffuse_chance(&self) -> f64 {
        self.base_chance
    }

    fn evaluate_diffuse(&self, _: DVec3, to_light: DVec3) -> LobeEval {
        self.base(to_light)
    }

    fn albedo(&self) -> Rgb {
        self.color
    }
}
