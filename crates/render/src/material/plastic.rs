//! A diffuse base under a clear coat, with the light that bounces between them (Weidlich and
//! Wilkie 2007).

use glam::{DVec2, DVec3};
use pathscope_events::{Lobe, Rgb};

use super::bsdf::{Bsdf, Lobes, Response, Sampled, chances, mirror};
use super::fresnel;
use super::microfacet::{self, Facets, Microfacets};
use crate::Texture;
use crate::geometry::Surface;
use crate::math::{lerp, square};
use crate::sampling::{choose, warp};

const TABLE_SIZE: usize = 64;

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
pub(super) struct Coated {
    pub plastic: Plastic,
    /// A rough coat, and the share that it lets in at evenly spaced cosines.
    rough: Option<(Microfacets, [f64; TABLE_SIZE])>,
    /// The share of the base's light that the coat sends back down.
    internal_reflectance: f64,
}

impl Coated {
    pub fn new(plastic: Plastic) -> Self {
        let eta = plastic.ior;
        let rough =
            plastic.roughness.map(|(facets, alpha)| Microfacets::new(facets, DVec2::splat(alpha)));
        let cos = |index: usize| (index as f64 / (TABLE_SIZE - 1) as f64).max(1e-6);
        let internal_reflectance = match &rough {
            // A plain mean over the table's cosines comes out 1.6% below the integral. Mitsuba takes
            // that mean, and the scenes that were made for it depend on it.
            Some(rough) => {
                mean(TABLE_SIZE, |i| 2.0 * cos(i) * rough_share(rough, cos(i), 1.0 / eta, false))
            }
            // Even steps in the squared cosine weigh directions by their cosine.
            None => {
                mean(4096, |i| fresnel::dielectric(((i as f64 + 0.5) / 4096.0).sqrt(), 1.0 / eta))
            }
        };
        let rough = rough
            .map(|rough| (rough, std::array::from_fn(|i| rough_share(&rough, cos(i), eta, true))));
        Self { plastic, rough, internal_reflectance }
    }

    pub fn at(&self, surface: &Surface<'_>, cos: f64) -> PlasticBsdf<'_> {
        let color = self.plastic.color.color(surface);
        let returned = if self.plastic.nonlinear { color.min(Rgb::ONE) } else { Rgb::ONE };
        let entering = self.entering(cos);
        let base = color * entering / (1.0 - returned * self.internal_reflectance);
        let specular = self.plastic.specular.color(surface);
        // Highlights are few and bright, so the coat gets more samples than its energy would earn.
        let [coat_chance, base_chance] = chances([
            2.0 * (1.0 - entering) * specular.max_element(),
            (1.0 - self.internal_reflectance) * base.max_element(),
        ]);
        let base = base / square(self.plastic.ior);
        PlasticBsdf { coated: self, color, base, specular, coat_chance, base_chance }
    }

    /// The share of the light from this cosine that gets through the coat.
    #[inline]
    fn entering(&self, cos: f64) -> f64 {
        let Some((_, table)) = &self.rough else {
            return 1.0 - fresnel::dielectric(cos, self.plastic.ior);
        };
        let place = cos * (TABLE_SIZE - 1) as f64;
        let index = (place as usize).min(TABLE_SIZE - 2);
        lerp(table[index], table[index + 1], place - index as f64)
    }
}

fn mean(count: usize, value: impl Fn(usize) -> f64) -> f64 {
    (0..count).map(value).sum::<f64>() / count as f64
}

/// The share of the light from one cosine that a rough interface transmits or reflects, without
/// the 1 / eta^2 of radiance.
fn rough_share(rough: &Microfacets, cos: f64, eta: f64, transmitted: bool) -> f64 {
    // A Fibonacci lattice.
    const POINTS: u32 = 377;
    const STRIDE: u32 = 233;
    let to_viewer = DVec3::new((1.0 - cos * cos).sqrt(), 0.0, cos);
    let share = |point: u32| {
        let cell = DVec2::new(point.into(), (point * STRIDE % POINTS).into());
        let normal = rough.sample_normal(to_viewer, (cell + 0.5) / f64::from(POINTS));
        let reflected = fresnel::dielectric(to_viewer.dot(normal), eta);
        let direction = microfacet::scatter(to_viewer, normal, transmitted.then_some(eta))?;
        Some(
            rough.lit(to_viewer, direction) * if transmitted { 1.0 - reflected } else { reflected },
        )
    };
    (0..POINTS).filter_map(share).sum::<f64>() / f64::from(POINTS)
}

pub(super) struct PlasticBsdf<'a> {
    coated: &'a Coated,
    color: Rgb,
    /// The base's colour, with every factor that does not depend on the direction to the light.
    base: Rgb,
    specular: Rgb,
    coat_chance: f64,
    base_chance: f64,
}

impl PlasticBsdf<'_> {
    #[inline]
    fn base(&self, to_light: DVec3) -> Response {
        Response::lambertian(
            self.base * self.coated.entering(to_light.z),
            self.base_chance,
            to_light,
        )
    }

    #[inline]
    fn coat(&self, to_viewer: DVec3, to_light: DVec3) -> Option<Response> {
        let facet = self.coated.rough.as_ref()?.0.reflection(to_viewer, to_light)?;
        Some(facet.response(self.reflectance(facet.cos), self.coat_chance))
    }

    #[inline]
    fn reflectance(&self, cos: f64) -> Rgb {
        self.specular * fresnel::dielectric(cos, self.coated.plastic.ior)
    }
}

impl Bsdf for PlasticBsdf<'_> {
    fn evaluate(&self, to_viewer: DVec3, to_light: DVec3) -> Lobes {
        if to_light.z <= 0.0 {
            return Lobes::default();
        }
        Lobes {
            diffuse: self.base(to_light),
            glossy: self.coat(to_viewer, to_light).unwrap_or_default(),
        }
    }

    fn sample(&self, to_viewer: DVec3, mut random: DVec3) -> Option<Sampled> {
        if choose(self.base_chance, &mut random.x) {
            let direction = warp::cosine_hemisphere(random.truncate());
            Sampled::new(Lobe::Diffuse, direction, self.base(direction))
        } else if self.coat_chance == 0.0 {
            None
        } else if let Some((rough, _)) = &self.coated.rough {
            let direction = rough.sample_reflection(to_viewer, random.truncate())?;
            Sampled::new(Lobe::Glossy, direction, self.coat(to_viewer, direction)?)
        } else {
            Some(Sampled::specular(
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

    fn evaluate_diffuse(&self, _: DVec3, to_light: DVec3) -> Response {
        self.base(to_light)
    }

    fn albedo(&self) -> Rgb {
        self.color
    }
}
