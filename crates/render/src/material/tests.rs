//! No legal material gives a number that is negative or not finite.

use glam::{DAffine3, DVec2, DVec3};
use pathscope_events::{ObjectId, Rgb};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::bsdf::Bsdf;
use super::conductor::Conductor;
use super::definition::Material;
use super::dielectric::{Dielectric, Finish};
use super::diffuse::Diffuse;
use super::interaction::Interaction;
use super::layered::Layered;
use super::metallic_roughness::MetallicRoughness;
use super::microfacet::{Facets, Roughness};
use super::plastic::Plastic;
use super::principled::Principled;
use super::relief::{Relief, ReliefMap};
use crate::geometry::{Geometry, Mesh, PlacedShape};
use crate::sampling::warp;
use crate::texture::Texture;
use crate::validate::furnace;
use crate::validate::random::{Generator, seeded};

/// Draws parameters from their whole range, and from its ends half of the time.
struct Arbitrary(Generator);

impl Arbitrary {
    fn end_or(&mut self, ends: &[f64], any: impl FnOnce(&mut Generator) -> f64) -> f64 {
        if self.flag() { *ends.choose(&mut self.0).unwrap() } else { any(&mut self.0) }
    }

    fn flag(&mut self) -> bool {
        self.0.random()
    }

    fn share(&mut self) -> f64 {
        self.end_or(&[0.0, 0.0, 1.0, 1.0, 1e-300, 1e-12, 1.0 - 1e-12], |rng| rng.random())
    }

    fn number(&mut self) -> Texture {
        self.share().into()
    }

    fn rgb(&mut self, mut channel: impl FnMut(&mut Self) -> f64) -> Rgb {
        if self.flag() {
            Rgb::splat(channel(self))
        } else {
            Rgb::from([(); 3].map(|()| channel(self)))
        }
    }

    /// A colour above 1 makes light, but is still a number.
    fn color(&mut self) -> Texture {
        (self.rgb(Self::share) * if self.0.random_bool(0.1) { 50.0 } else { 1.0 }).into()
    }

    fn ior(&mut self) -> f64 {
        let ends = [
            1.0,
            1.0,
            1.0 + 1e-15,
            1.0 - 1e-9,
            1.0 + 2e-6,
            100.0,
            1e9,
            1e-9,
            f64::MAX,
            f64::MIN_POSITIVE,
        ];
        self.end_or(&ends, |rng| libm::pow(10.0, rng.random_range(-3.0..3.0)))
    }

    fn width(&mut self) -> f64 {
        self.end_or(&[0.0, 1e-300, 1e-4, 1.0, 1.0, 30.0, 1e300], |rng| rng.random())
    }

    fn facets(&mut self) -> Facets {
        *[Facets::Beckmann, Facets::Ggx, Facets::CorrelatedGgx, Facets::MultiscatterGgx]
            .choose(&mut self.0)
            .unwrap()
    }

    fn roughness(&mut self) -> Roughness {
        let along = self.width();
        let across = if self.flag() { along } else { self.width() };
        let exponent = *[0.5, 1.0, 2.0].choose(&mut self.0).unwrap();
        Roughness { facets: self.facets(), alpha: [along.into(), across.into()], exponent }
    }

    fn direction(&mut self) -> DVec3 {
        let cos =
            self.end_or(&[1.0, 1.0 - 1e-16, 1e-3, 1e-7, 1e-11, 1e-15, 0.0], |rng| rng.random());
        let turns = self.end_or(&[0.0, 0.25, 0.5], |rng| rng.random());
        warp::direction(if self.flag() { cos } else { -cos }, turns)
    }

    /// With the least and the largest numbers that a sampler gives.
    fn random(&mut self) -> DVec3 {
        let least = 0.5 / f64::from(u32::MAX);
        DVec3::from([(); 3].map(|()| self.end_or(&[least, 0.5, 1.0 - least], |rng| rng.random())))
    }
}

fn assert_valid(count: u32, make: fn(&mut Arbitrary) -> Material) {
    let quad =
        PlacedShape { shape: Mesh::quad().into(), transform: DAffine3::IDENTITY, flipped: false };
    let geometry = Geometry::new(vec![quad]);
    let surface = geometry.body(ObjectId(0)).surface(ObjectId(0), 0, DVec3::new(0.5, 0.3, 0.2));
    let (any, mut scatters) = (&mut Arbitrary(seeded(0)), 0);
    for _ in 0..count {
        let mut material = make(any).two_sided();
        if any.0.random_bool(0.2) {
            let normals = ReliefMap::Normals(any.color(), DVec2::splat(any.width()));
            let relief = Relief {
                map: normals,
                faces_viewer: any.flag(),
                soft_terminator: any.flag(),
                keeps_reflections: any.flag(),
            };
            material = material.with_relief(relief);
        }
        for _ in 0..100 {
            let to_viewer = any.direction();
            let numbers = match material.interact(&surface, to_viewer, || any.random().x) {
                Interaction::Shaded(bsdf) => numbers_of(&bsdf, to_viewer, any),
                _ => continue,
            };
            scatters += 1;
            for (what, value) in numbers {
                let is_valid = value.is_finite() && value.min_element() >= 0.0;
                assert!(is_valid, "{what} is {value}, seen from {to_viewer}, for {material:?}");
            }
        }
    }
    assert!(scatters > 30 * count);
}

/// Everything that the path loop would take from a BSDF.
fn numbers_of(bsdf: &Bsdf<'_>, to_viewer: DVec3, any: &mut Arbitrary) -> Vec<(&'static str, Rgb)> {
    let mut numbers = vec![("the albedo", bsdf.albedo())];
    let mut lights =
        vec![any.direction(), to_viewer, -to_viewer, to_viewer * DVec3::new(-1.0, -1.0, 1.0)];
    if let Some(sample) = bsdf.sample(any.random()) {
        numbers.push(("a sample's weight", sample.weight));
        numbers.push(("a sample's pdf and eta", Rgb::new(sample.pdf, sample.eta, 0.0)));
        numbers.push((
            "a direction's margin",
            Rgb::splat(1e-6 - (sample.direction.length() - 1.0).abs()),
        ));
        lights.push(sample.direction);
    }
    for lobes in lights.into_iter().map(|to_light| bsdf.evaluate(to_light)) {
        numbers.extend([
            ("the diffuse value", lobes.diffuse.value),
            ("the glossy value", lobes.glossy.value),
        ]);
        numbers.push(("the pdfs", Rgb::new(lobes.diffuse.pdf, lobes.glossy.pdf, 0.0)));
    }
    numbers
}

#[test]
fn diffuse() {
    assert_valid(500, |any| {
        Diffuse { reflectance: any.color(), transmittance: any.flag().then(|| any.color()) }.into()
    });
}

#[test]
fn conductor() {
    assert_valid(3000, |any| {
        let mut part = || any.rgb(|any| if any.0.random_bool(0.3) { 0.0 } else { any.ior() });
        let ior = Some((part(), part())).filter(|_| any.0.random_bool(0.9));
        Conductor { ior, tint: any.color(), roughness: any.flag().then(|| any.roughness()) }.into()
    });
}

#[test]
fn dielectric() {
    assert_valid(3000, |any| {
        let finishes = [
            Finish::Smooth,
            Finish::Thin,
            Finish::Pane,
            Finish::Rough(any.roughness()),
            Finish::Rough(any.roughness()),
        ];
        let finish = finishes.choose(&mut any.0).unwrap().clone();
        Dielectric {
            ior: any.ior(),
            reflectance: any.color(),
            transmittance: any.color(),
            finish,
            scales_radiance: any.flag(),
        }
        .into()
    });
}

#[test]
fn plastic() {
    assert_valid(600, |any| {
        let roughness = any.flag().then(|| (any.facets(), any.width()));
        Plastic {
            color: any.color(),
            specular: any.color(),
            ior: any.ior(),
            roughness,
            nonlinear: any.flag(),
        }
        .into()
    });
}

#[test]
fn metallic_roughness() {
    assert_valid(3000, |any| {
        MetallicRoughness {
            color: any.color(),
            metallic: any.number(),
            roughness: any.number(),
            transmission: any.number(),
            solid: any.flag(),
            // glTF gives an index of 0 a meaning.
            ior: if any.0.random_bool(0.1) { 0.0 } else { any.ior() },
            specular: any.number(),
            specular_color: any.color(),
            clearcoat: any.number(),
            clearcoat_roughness: any.number(),
            sheen: if any.flag() { any.color() } else { 0.0.into() },
            sheen_roughness: any.number(),
            anisotropy: any.flag().then(|| crate::Anisotropy {
                strength: any.number(),
                direction: any.color(),
                rotation: 1.0,
            }),
            iridescence: any.flag().then(|| crate::Iridescence {
                strength: any.number(),
                ior: any.ior(),
                thickness: any.number().times(900.0),
            }),
        }
        .into()
    });
}

#[test]
fn layered() {
    assert_valid(3000, |any| {
        Layered {
            color: any.color(),
            metallic: any.number(),
            roughness: any.number(),
            multiscatter: any.flag(),
            diffuse_roughness: any.number(),
            ior: any.ior(),
            specular: any.color(),
            specular_color: any.color(),
            clearcoat: any.number(),
            clearcoat_roughness: any.number(),
            clearcoat_ior: any.ior(),
            clearcoat_color: any.color(),
            sheen: any.color(),
            sheen_roughness: any.number(),
        }
        .into()
    });
}

#[test]
fn principled() {
    assert_valid(3000, |any| {
        Principled {
            color: any.color(),
            roughness: any.number(),
            anisotropy: any.number(),
            metallic: any.number(),
            transmission: any.number(),
            ior: any.ior(),
            specular_tint: any.number(),
            sheen: any.number(),
            sheen_tint: any.number(),
            flatness: any.number(),
            clearcoat: any.number(),
            clearcoat_gloss: any.number(),
        }
        .into()
    });
}

#[test]
fn a_white_plastic_loses_nothing_at_any_index() {
    for ior in [1.0, 4.0, 7.9, 8.1, 30.0, 100.0, 1e4, 1e300] {
        let white = Plastic {
            color: 1.0.into(),
            specular: 1.0.into(),
            ior,
            roughness: None,
            nonlinear: true,
        };
        let albedo = furnace(&white.into(), 0.7);
        assert!(albedo.abs_diff_eq(Rgb::ONE, 0.01), "{albedo} at an index of {ior}");
    }
}
