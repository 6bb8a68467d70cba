//! Renders pass by pass, so that the work can be saved and stopped.
//!
//! How long a pass is depends on the clock. No bit of the picture depends on that.

use std::time::{Duration, Instant};

use pathscope_render::{Error, Progress, Scene, Settings};

use super::accumulator::Accumulator;
use crate::monitor::Monitor;

/// Longer passes are kinder to the caches, and shorter ones to whoever presses Ctrl-C.
const LONGEST_PASS: Duration = Duration::from_secs(2);
/// A pass that was very short says little about the speed.
const MOST_GROWTH: f64 = 8.0;
const BAR_STEPS: f64 = 1e6;

pub struct Passes<'a> {
    pub time: Option<Duration>,
    pub save_every: Duration,
    pub monitor: &'a dyn Monitor,
}

impl Passes<'_> {
    /// Adds samples until the settings' `spp`, the time or the monitor ends it. `save` is called
    /// when a checkpoint is due, but not at the end.
    pub fn run(
        &self,
        mut sums: Accumulator,
        scene: &Scene,
        settings: &Settings,
        mut save: impl FnMut(&Accumulator),
    ) -> Result<Accumulator, Error> {
        let (start, first) = (Instant::now(), sums.film.spp());
        let (mut saved, mut length) = (start, 1);
        let mut show = self.monitor.progress("Rendering");
        while sums.film.spp() < settings.spp && !self.monitor.should_stop() {
            if sums.film.spp() > first && saved.elapsed() >= self.save_every {
                save(&sums);
                saved = Instant::now();
            }
            let (began, from) = (Instant::now(), sums.film.spp());
            let to = from.saturating_add(length).min(settings.spp);
            sums = sums.fill(scene, settings, to, |Progress { done, total, .. }| {
                let reached = f64::from(to - from) * done as f64 / total as f64;
                let share = (f64::from(from - first) + reached) / f64::from(settings.spp - first);
                let of_time = self.time.map_or(0.0, |time| start.elapsed().div_duration_f64(time));
                show((share.max(of_time).min(1.0) * BAR_STEPS) as u64, BAR_STEPS as u64);
            })?;
            let left = self.time.map_or(Duration::MAX, |time| time.saturating_sub(start.elapsed()));
            if left.is_zero() {
                break;
            }
            let wanted = LONGEST_PASS.min(self.save_every).min(left);
            let growth = wanted.div_duration_f64(began.elapsed()).min(MOST_GROWTH);
            length = ((f64::from(length) * growth) as u32).max(1);
        }
        Ok(sums)
    }
}
