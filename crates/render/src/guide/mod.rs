//! What is learnt of a scene before it is rendered: for each patch of it, which lights it sees and
//! where its indirect light comes from.

mod cdf;
mod grid;
mod histogram;
mod octahedral;
mod photons;
mod regions;
mod shadows;
mod steering;
mod stops;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};

use histogram::Histogram;
use regions::{PatchIndex, Regions};
pub(crate) use steering::Steering;
use stops::{Stop, find_stops};

use crate::lanes::{Lanes, Mask};
use crate::light::{Receiver, Visibility};
use crate::scene::Scene;

/// The sides of the frames whose paths find the stops: for a trial, and for the guide itself.
const SIDES: [u32; 2] = [32, 96];
/// The photons of a trial, and of the guide itself.
const PHOTONS: [u32; 2] = [1 << 12, 1 << 16];
/// There is nothing to learn unless this share of the stops is in shadow, or this share gets no light.
const LEAST_BLOCKED: f64 = 0.5;
const LEAST_DARK: f64 = 0.7;
/// Following histograms takes time, so they must promise to lower the variance by this factor.
const LEAST_GAIN: f64 = 1.5;

#[derive(Debug, PartialEq)]
pub(crate) struct Guide {
    index: PatchIndex,
    patches: Vec<Patch>,
    pub visibility: Visibility,
    histograms: Vec<Histogram>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Patch {
    /// The chance that a path which has scattered before samples a light here.
    sampling_chance: f32,
    /// An index beyond the histograms leaves it to the cosine.
    histogram: u16,
    is_enclosed: bool,
}

impl Scene {
    /// Whether [guiding](crate::Settings::guiding) sends paths the same ways in both scenes.
    #[doc(hidden)]
    pub fn is_guided_like(&self, other: &Self) -> bool {
        self.guide() == other.guide()
    }

    /// It is trained when it is first needed.
    pub(crate) fn guide(&self) -> Option<&Guide> {
        let guide = self.guide.get().unwrap_or_else(|| {
            // Outside the lock: while it waits, a rayon thread may take up work that asks again.
            // A user's material that panics will do so again, in a sample that can be replayed.
            let guide = catch_unwind(AssertUnwindSafe(|| Guide::train(self))).ok().flatten();
            self.guide.get_or_init(|| guide)
        });
        guide.as_ref()
    }
}

impl Guide {
    /// It depends on the scene alone. There is none where light sampling finds light well enough.
    fn train(scene: &Scene) -> Option<Self> {
        let share = |stops: &[Stop], test: fn(&&Stop) -> bool| {
            stops.iter().filter(test).count() as f64 / stops.len() as f64
        };
        let trial = find_stops(scene, SIDES[0]);
        let (blocked, dark) = (share(&trial, |it| it.is_blocked), share(&trial, |it| !it.is_lit));
        if scene.lights.cluster_count() == 0 || !(blocked > LEAST_BLOCKED || dark > LEAST_DARK) {
            return None;
        }
        let mut stops = find_stops(scene, SIDES[1]);
        let regions = Regions::new(&mut stops);
        let (visibility, mut patches) = shadows::learn_visibility(scene, &regions, &stops);
        // Where light sampling finds light, the indirect part matters little.
        let trial = photons::learn_directions(scene, &regions, &stops, PHOTONS[0]);
        let gain = libm::pow(trial.gain(&regions), dark);
        let mut histograms = Vec::new();
        if gain > LEAST_GAIN {
            let learnt = photons::learn_directions(scene, &regions, &stops, PHOTONS[1]);
            // Guided paths make for small lit spots, which a patch's few shadow rays may have missed.
            for (patch, histogram) in patches.iter_mut().zip(learnt.of_patch) {
                (patch.histogram, patch.sampling_chance) = (histogram, 1.0);
            }
            histograms = learnt.histograms;
        }
        Some(Self { index: regions.index, patches, visibility, histograms })
    }

    /// Tells the `active` lanes what is known of their places. A shadow that the camera sees is
    /// worth every ray, so only the lanes that `are_indirect` may go without.
    #[inline(always)]
    pub fn locate<L: Lanes>(&self, active: Mask<L>, are_indirect: Mask<L>, at: &mut Receiver<L>) {
        let mut chance = at.sampling_chance;
        at.patches = self.index.find(at);
        for lane in 0..L::COUNT {
            let patch = &self.patches[usize::from(at.patches[lane])];
            at.is_enclosed.set(lane, patch.is_enclosed);
            chance.set(lane, patch.sampling_chance.into());
        }
        (at.is_known, at.is_enclosed) = (active, active & at.is_enclosed);
        at.sampling_chance = (active & are_indirect).select(chance, at.sampling_chance);
    }
}
