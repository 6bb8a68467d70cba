//! Tests of a material, seen from several directions on both sides of a flat surface.

use glam::{DAffine3, DVec3};
use pathscope_events::{Lobe, ObjectId, Rgb};
use rand::RngExt;

use super::chi_square::directions;
use super::failure::Failure;
use super::random::{Generator, seeded, uniform};
use super::statistics::estimate;
use crate::geometry::{Geometry, Mesh, PlacedShape};
use crate::material::{Bsdf, BsdfSample, Interaction, Material};
use crate::sampling::warp;

/// Runs [`sampling`], [`reciprocity`] and [`furnace`], and fails if more light leaves than arrives.
pub fn material(material: &Material) -> Result<(), Failure> {
    sampling(material)?;
    reciprocity(material)?;
    let bench = Bench::new(material);
    viewers().try_for_each(|to_viewer| {
        let (albedo, error) = bench.albedo(to_viewer);
        let conserves = albedo.cmple(1.002 + 5.0 * error).all();
        let failure = || {
            Failure::new(format!("it makes light: its albedo is {albedo:.3}")).at(seen(to_viewer))
        };
        conserves.then_some(()).ok_or_else(failure)
    })
}

/// The share of the light that a material passes on under a uniform white sky, for a viewer whose
/// direction has this cosine with the normal. A negative cosine is behind the surface. Refraction's
/// squeezing of radiance is left out, so clear glass gives 1.
pub fn furnace(material: &Material, cos: f64) -> Rgb {
    Bench::new(material).albedo(warp::direction(cos, 0.1)).0
}

/// Checks that each kind of lobe passes chi-square, and that a sample's weight and density are
/// those that an evaluation of its direction gives.
pub fn sampling(material: &Material) -> Result<(), Failure> {
    let bench = Bench::new(material);
    for to_viewer in viewers() {
        // A blend is a choice of material, so both ends of the choice are tried.
        for bsdf in [0.01, 0.99].into_iter().filter_map(|choice| bench.bsdf(to_viewer, choice)) {
            consistency(&bsdf).map_err(|failure| failure.at(seen(to_viewer)))?;
            for lobe in [Lobe::Diffuse, Lobe::Glossy] {
                let sample = |rng: &mut Generator| {
                    Some(sample(&bsdf, rng).filter(|s| s.lobe == lobe)?.direction)
                };
                directions(sample, |direction| bsdf.evaluate(direction).of(lobe).pdf).map_err(
                    |failure| failure.at(format!("{} lobe {}", lobe.name(), seen(to_viewer))),
                )?;
            }
        }
    }
    Ok(())
}

fn consistency(bsdf: &Bsdf<'_>) -> Result<(), Failure> {
    let mut rng = seeded(2);
    for _ in 0..2000 {
        let Some(BsdfSample { direction, lobe, weight, pdf, .. }) = sample(bsdf, &mut rng) else {
            continue;
        };
        let eval = bsdf.evaluate(direction).of(lobe);
        let problem = if (direction.length() - 1.0).abs() > 1e-6 {
            format!("the sampled direction {direction} is not of unit length")
        } else if !(weight.is_finite() && weight.min_element() >= 0.0) {
            format!("a sample has the weight {weight}")
        } else if lobe != Lobe::Specular
            && !(close(Rgb::splat(pdf), Rgb::splat(eval.pdf)) && close(weight * pdf, eval.value))
        {
            format!(
                "sampling gives the weight {weight} and the pdf {pdf}, but evaluating gives {eval:?}"
            )
        } else {
            // Light that no sample can find would be lost without any noise to show it.
            let anywhere = warp::sphere(uniform(&mut rng));
            let lobes = bsdf.evaluate(anywhere);
            match [lobes.diffuse, lobes.glossy]
                .into_iter()
                .find(|r| r.pdf == 0.0 && r.value != Rgb::ZERO)
            {
                Some(eval) => {
                    format!("the value {} towards {anywhere} has a pdf of 0", eval.value)
                }
                None => continue,
            }
        };
        return Err(Failure::new(problem));
    }
    Ok(())
}

/// Checks that swapping the viewer and the light changes nothing but refraction's factor of eta squared.
pub fn reciprocity(material: &Material) -> Result<(), Failure> {
    let bench = Bench::new(material);
    let mut rng = seeded(3);
    for _ in 0..4000 {
        let to_viewer = warp::sphere(uniform(&mut rng));
        let choice = rng.random::<f64>();
        let Some(there) = bench.bsdf(to_viewer, choice) else { continue };
        let Some(BsdfSample { direction, eta, .. }) =
            sample(&there, &mut rng).filter(|s| s.lobe != Lobe::Specular)
        else {
            continue;
        };
        let bsdf = |bsdf: &Bsdf<'_>, to_light: DVec3| {
            let lobes = bsdf.evaluate(to_light);
            (lobes.diffuse.value + lobes.glossy.value) / to_light.z.abs()
        };
        let forth = bsdf(&there, direction) * (eta * eta);
        let back = bench.bsdf(direction, choice).map_or(Rgb::ZERO, |back| bsdf(&back, to_viewer));
        if !close(forth, back) {
            return Err(Failure::new(format!(
                "it is not reciprocal: between {to_viewer:.3} and {direction:.3} it is {forth} one way and {back} the other"
            )));
        }
    }
    Ok(())
}

/// A material on the plane z = 0.
struct Bench<'a> {
    material: &'a Material,
    geometry: Geometry,
}

impl<'a> Bench<'a> {
    fn new(material: &'a Material) -> Self {
        let quad = PlacedShape {
            shape: Mesh::quad().into(),
            transform: DAffine3::IDENTITY,
            flipped: false,
        };
        Self { material, geometry: Geometry::new(vec![quad]) }
    }

    fn interact(&self, to_viewer: DVec3, choice: f64) -> Interaction<Bsdf<'a>> {
        let surface =
            self.geometry.body(ObjectId(0)).surface(ObjectId(0), 0, DVec3::new(0.5, 0.3, 0.2));
        self.material.interact(&surface, to_viewer, || choice)
    }

    fn bsdf(&self, to_viewer: DVec3, choice: f64) -> Option<Bsdf<'a>> {
        match self.interact(to_viewer, choice) {
            Interaction::Shaded(bsdf) => Some(bsdf),
            _ => None,
        }
    }

    fn albedo(&self, to_viewer: DVec3) -> (Rgb, Rgb) {
        let mut rng = seeded(4);
        estimate(100_000, || match self.interact(to_viewer, rng.random::<f64>()) {
            Interaction::PassThrough(weight) => weight,
            Interaction::Black => Rgb::ZERO,
            Interaction::Shaded(bsdf) => {
                sample(&bsdf, &mut rng).map_or(Rgb::ZERO, |s| s.weight * s.eta * s.eta)
            }
        })
    }
}

fn viewers() -> impl Iterator<Item = DVec3> {
    [(0.9, 0.1), (0.5, 0.33), (0.12, 0.8), (-0.85, 0.6), (-0.3, 0.2)]
        .into_iter()
        .map(|(cos, turns)| warp::direction(cos, turns))
}

fn seen(to_viewer: DVec3) -> String {
    format!("seen at a cosine of {:.2}", to_viewer.z)
}

fn sample(bsdf: &Bsdf<'_>, rng: &mut Generator) -> Option<BsdfSample> {
    bsdf.sample(uniform(rng))
}

/// Loose enough for a material that computes in single precision.
fn close(a: Rgb, b: Rgb) -> bool {
    (a - b).abs().cmple(1e-4 * a.abs().max(b.abs()) + 1e-12).all()
}
