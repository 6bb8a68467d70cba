//! Sends a share of the diffuse scatters the ways that their patches' histograms say.

use std::f64::consts::PI;

use glam::DVec2;

use super::Guide;
use super::grid::Face;
use super::histogram::Histogram;
use super::octahedral::{from_square, to_square};
use crate::lanes::{Float, Lanes, MOST_LANES, Mask, Vec3};
use crate::light::Receiver;
use crate::sampling::choose_in_lanes;

/// The share of the diffuse scatters that follow a histogram. The rest follow the cosine, so a
/// wrong histogram can at most double a weight.
const SHARE: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Steering<'a, L: Lanes> {
    /// The lanes that have a histogram.
    pub is_active: Mask<L>,
    histograms: [Option<&'a Histogram>; MOST_LANES],
    face: Face<L>,
}

impl<'a, L: Lanes> Steering<'a, L> {
    /// Finds the histograms of points whose patches are known.
    #[inline(always)]
    pub fn locate(&mut self, guide: &'a Guide, active: Mask<L>, at: &Receiver<L>) {
        if !guide.histograms.is_empty() {
            let histogram = |lane: usize| {
                guide
                    .histograms
                    .get(usize::from(guide.patches[usize::from(at.patches[lane])].histogram))
            };
            self.follow(active & at.is_one_sided, histogram, at.normal);
        }
    }

    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        active: Mask<L>,
        histogram: impl Fn(usize) -> Option<&'a Histogram>,
        normal: Vec3<L>,
    ) {
        for lane in 0..L::COUNT {
            self.histograms[lane] = histogram(lane);
            self.is_active.set(lane, self.histograms[lane].is_some());
        }
        (self.is_active, self.face) = (self.is_active & active, Face::nearest(normal));
    }

    /// Takes over some of these scatters, and gives their directions. The random numbers of the
    /// others are left uniform.
    #[inline(always)]
    pub fn sample(
        &self,
        diffuse: Mask<L>,
        [x, y]: &mut [Float<L>; 2],
    ) -> Option<(Mask<L>, Vec3<L>)> {
        let active = Some(diffuse & self.is_active).filter(|it| it.any())?;
        let mut place = [*x, *y];
        let follows = active & choose_in_lanes(SHARE.into(), &mut place[0]);
        *x = active.select(place[0], *x);
        for lane in follows {
            let drawn = self.histograms[lane]?.sample(DVec2::new(x.get(lane), y.get(lane)));
            place[0].set(lane, drawn.x);
            place[1].set(lane, drawn.y);
        }
        Some((follows, self.face.world(from_square(place))))
    }

    /// How many times likelier this makes a direction than the cosine alone would.
    #[inline(always)]
    pub fn ratio(&self, lanes: Mask<L>, direction: Vec3<L>, normal: Vec3<L>) -> Float<L> {
        let (([x, y], scale), mut density) =
            (to_square(self.face.local(direction)), Float::<L>::default());
        for lane in lanes & self.is_active {
            density.set(
                lane,
                self.histograms[lane]
                    .map_or(0.0, |it| it.density(DVec2::new(x.get(lane), y.get(lane)))),
            );
        }
        (lanes & self.is_active)
            .select(1.0 - SHARE + SHARE * PI * density * scale / direction.dot(normal), 1.0.into())
    }
}
