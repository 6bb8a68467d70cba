//! Checks a long run from the [flat record](pathscope_events::flat), by the detectors' screens.

use std::sync::Arc;

use pathscope_events::flat::{Lanes, Record, Skimmed, Skimmer};
use pathscope_events::{Flow, Header, Path, Pixel};

use super::Check;
use super::part::{CheckPart, amount_of_light};

/// A shorter run is shown to the detectors whole.
const FEWEST_SAMPLES: u64 = 1 << 19;
/// Statistics are taken of at least so many samples, and of at least one in so many.
const FEWEST_IN_STATISTICS: u64 = 1 << 16;
const WIDEST_STRIDE: u64 = 64;

impl Check {
    /// Lets it do without most events in a run of so many samples with this header, if that run is
    /// long and all its detectors have screens.
    #[doc(hidden)]
    #[must_use]
    pub fn skimming(mut self, header: &Arc<Header>, samples: u64) -> Self {
        let stride = (samples / FEWEST_IN_STATISTICS).min(WIDEST_STRIDE) as u32;
        self.whole.options.stride = (samples >= FEWEST_SAMPLES).then_some(stride);
        self.skimmed_header = Some(Arc::clone(header));
        self
    }
}

impl CheckPart {
    /// How many samples this one stands for in statistics. A hash keeps the share clear of the strata.
    #[inline]
    fn weight(&self, Pixel { x, y }: Pixel, sample: u32) -> u32 {
        let stride = self.options.stride.unwrap_or(1);
        let mixed = (u64::from(y) << 48 ^ u64::from(x) << 32 ^ u64::from(sample))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32;
        if (hash * u64::from(stride)) >> 32 == 0 { stride } else { 0 }
    }
}

impl Skimmer for CheckPart {
    fn screen(&mut self, row: usize, record: &Record<'_>) -> Lanes {
        let Some(header) = &self.header else { return !0 };
        let detectors = self.states.iter_mut().map(|(detector, _)| detector);
        detectors.fold(0, |wanted, it| wanted | it.screen_record(header, row, record))
    }

    fn choose(&mut self, samples: &mut [Skimmed]) {
        samples.iter_mut().for_each(|it| it.is_wanted |= self.weight(it.pixel, it.sample) > 0);
        self.states
            .iter_mut()
            .filter_map(|(detector, _)| detector.screen())
            .for_each(|screen| screen.choose(samples));
    }

    fn skim(&mut self, samples: &[Skimmed]) {
        self.samples += samples.len() as u64;
        samples.iter().for_each(|it| self.light += amount_of_light(it.radiance));
        self.states
            .iter_mut()
            .filter_map(|(detector, _)| detector.screen())
            .for_each(|screen| screen.skim(samples));
    }

    fn inspect(&mut self, path: &Path<'_>) -> Flow {
        self.judge(path, self.weight(path.pixel(), path.sample()))
    }
}
