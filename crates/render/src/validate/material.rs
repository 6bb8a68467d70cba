//! Tests of a material, seen from several directions on both sides of a flat surface.

use glam::{DAffine3, DVec3};
use pathscope_events::{Lobe, ObjectId, Rgb};

use super::failure::Failure;
use super::harness::{Harness, Routines, View, passed_on, viewers};
use crate::geometry::{Geometry, Mesh, PlacedShape};
use crate::material::{Bsdf, BsdfSample, Interaction, Lobes, Material};
use crate::sampling::warp;

/// Runs [`sampling`], [`reciprocity`] and [`furnace`], and fails if more light leaves than arrives.
pub fn material(material: &Material) -> Result<(), Failure> {
    sampling(material)?;
    reciprocity(material)?;
    let bench = Bench::new(material);
    viewers().try_for_each(|to_viewer| {
        let (_, outcome) = Harness::new(&bench).furnace(to_viewer);
        outcome.verdict.map_err(|failure| failure.at(seen(to_viewer)))
    })
}

/// The share of the light that a material passes on under a uniform white sky, for a viewer whose
/// direction has this cosine with the normal. A negative cosine is behind the surface. Refraction's
/// squeezing of radiance is left out, so clear glass gives 1.
pub fn furnace(material: &Material, cos: f64) -> Rgb {
    Harness::new(&Bench::new(material)).furnace(warp::direction(cos, 0.1)).0
}

/// Checks that each kind of lobe passes chi-square, and that a sample's weight and density are
/// those that an evaluation of its direction gives.
pub fn sampling(material: &Material) -> Result<(), Failure> {
    let bench = Bench::new(material);
    let harness = Harness::new(&bench);
    // A blend is a choice of material, so both ends of the choice are tried.
    let views =
        viewers().flat_map(|to_viewer| [0.01, 0.99].map(|choice| View { to_viewer, choice }));
    for view in views.filter(|view| matches!(bench.interact(*view), Interaction::Shaded(_))) {
        let seen = seen(view.to_viewer);
        harness.consistency(view).verdict.map_err(|failure| failure.at(&seen))?;
        for lobe in [Lobe::Diffuse, Lobe::Glossy] {
            let verdict = harness.chi_square(view, lobe).verdict;
            verdict.map_err(|failure| failure.at(format!("{} lobe {seen}", lobe.name())))?;
        }
    }
    Ok(())
}

/// Checks that swapping the viewer and the light changes nothing but refraction's factor of eta squared.
pub fn reciprocity(material: &Material) -> Result<(), Failure> {
    Harness::new(&Bench::new(material)).reciprocity(true).verdict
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

    fn interact(&self, View { to_viewer, choice }: View) -> Interaction<Bsdf<'a>> {
        let surface =
            self.geometry.body(ObjectId(0)).surface(ObjectId(0), 0, DVec3::new(0.5, 0.3, 0.2));
        self.material.interact(&surface, to_viewer, || choice)
    }

    /// Asks about each input, with one interaction for each run of equal views.
    fn each<T>(
        &self,
        views: &[View],
        inputs: &[DVec3],
        ask: impl Fn(&Interaction<Bsdf<'a>>, DVec3) -> T,
    ) -> Vec<T> {
        let mut answers = Vec::with_capacity(views.len());
        for run in views.chunk_by(View::eq) {
            let (interaction, inputs) = (self.interact(run[0]), &inputs[answers.len()..]);
            answers.extend(inputs[..run.len()].iter().map(|input| ask(&interaction, *input)));
        }
        answers
    }
}

impl Routines for Bench<'_> {
    fn sample(&self, views: &[View], random: &[DVec3]) -> Vec<Option<BsdfSample>> {
        self.each(views, random, |interaction, random| match interaction {
            Interaction::Shaded(bsdf) => bsdf.sample(random),
            _ => None,
        })
    }

    fn evaluate(&self, views: &[View], to_light: &[DVec3]) -> Vec<Lobes> {
        self.each(views, to_light, |interaction, to_light| match interaction {
            Interaction::Shaded(bsdf) => bsdf.evaluate(to_light),
            _ => Lobes::default(),
        })
    }

    fn passed_on(&self, views: &[View], random: &[DVec3]) -> Vec<Rgb> {
        self.each(views, random, |interaction, random| match interaction {
            Interaction::PassThrough(weight) => *weight,
            Interaction::Black => Rgb::ZERO,
            Interaction::Shaded(bsdf) => passed_on(bsdf.sample(random)),
        })
    }
}

fn seen(to_viewer: DVec3) -> String {
    format!("seen at a cosine of {:.2}", to_viewer.z)
}
