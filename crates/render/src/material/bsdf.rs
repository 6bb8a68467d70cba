//! A material at a single point, for those who have no paths to fill lanes with.

use glam::DVec3;
use pathscope_events::Rgb;

use super::bsdfs::Bsdfs;
use super::definition::Material;
use super::interaction::Interaction;
use super::lobes::{BsdfSample, Lobes};
use crate::geometry::SurfacePoint;
use crate::lanes::{Mask, Scalar};

/// Its directions are in the world.
pub(crate) struct Bsdf<'a>(Bsdfs<'a, Scalar>);

impl Material {
    /// `draw` is called at most once, for the blends and panes.
    pub(crate) fn interact(
        &self,
        surface: &SurfacePoint<'_>,
        to_viewer: DVec3,
        draw: impl FnMut() -> f64,
    ) -> Interaction<Bsdf<'_>> {
        match self.resolve(surface, (|| to_viewer, surface.shading_normal.dot(to_viewer)), draw) {
            Interaction::PassThrough(weight) => Interaction::PassThrough(weight),
            Interaction::Black => Interaction::Black,
            Interaction::Shaded(shading) => {
                let mut bsdf = Bsdfs::default();
                bsdf.clear(surface.shading_normal.into());
                bsdf.load(0, &shading, surface);
                bsdf.prepare(to_viewer.into(), surface.normal.into());
                Interaction::Shaded(Bsdf(bsdf))
            }
        }
    }
}

impl Bsdf<'_> {
    /// The normal that the material uses, on the viewer's side.
    pub fn normal(&self) -> DVec3 {
        self.0.normal().get(0)
    }

    pub fn albedo(&self) -> Rgb {
        self.0.albedo().get(0)
    }

    pub fn evaluate(&self, to_light: DVec3) -> Lobes {
        self.0.evaluate(Mask::ALL, to_light.into()).get(0)
    }

    pub fn sample(&self, random: DVec3) -> Option<BsdfSample> {
        let it = self.0.sample(Mask::ALL, random.into(), |_, _| None);
        it.is_valid.any().then(|| BsdfSample {
            direction: it.direction.get(0),
            lobe: it.lobe(0),
            weight: it.weight.get(0),
            pdf: it.pdf.get(0),
            eta: it.eta.get(0),
        })
    }
}
