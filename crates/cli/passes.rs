//! Renders pass by pass, so that the work can be saved and stopped.
//!
//! How long a pass is depends on the clock. No bit of the picture depends on that.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use pathscope::{Progress, Scene, Settings};

use crate::canvas::Canvas;
use crate::{interrupt, terminal};

/// Longer passes are kinder to the caches, and shorter ones to whoever presses Ctrl-C.
const LONGEST_PASS: Duration = Duration::from_secs(2);
/// A pass that was very short says little about the speed.
const MOST_GROWTH: f64 = 8.0;
const BAR_STEPS: f64 = 1e6;

#[derive(clap::Args)]
#[command(next_help_heading = "Long renders")]
pub struct PassFlags {
    /// Stop after the pass in which this time is up, as in 30s or 1h30m, or at --spp if that is given
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub time: Option<Duration>,
    /// Save the work to this file as it goes, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// How often to save it
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "60s", requires = "checkpoint")]
    checkpoint_every: Duration,
}

impl PassFlags {
    /// Adds samples until the settings' `spp`, the time or Ctrl-C ends it. `keep` is called when a
    /// checkpoint is due, but not at the end.
    pub fn run(
        &self,
        mut canvas: Canvas,
        scene: &Scene,
        settings: &Settings,
        mut keep: impl FnMut(&Canvas),
    ) -> Result<Canvas, pathscope::Error> {
        interrupt::listen();
        let (start, first) = (Instant::now(), canvas.film.spp());
        let (mut kept, mut length) = (start, 1);
        let mut show = terminal::counter("Rendering");
        while canvas.film.spp() < settings.spp && !interrupt::was_pressed() {
            if canvas.film.spp() > first && kept.elapsed() >= self.checkpoint_every {
                keep(&canvas);
                kept = Instant::now();
            }
            let (began, from) = (Instant::now(), canvas.film.spp());
            let to = from.saturating_add(length).min(settings.spp);
            canvas = canvas.fill(scene, settings, to, |Progress { done, total, .. }| {
                let reached = f64::from(to - from) * done as f64 / total as f64;
                let share = (f64::from(from - first) + reached) / f64::from(settings.spp - first);
                let of_time = self.time.map_or(0.0, |time| start.elapsed().div_duration_f64(time));
                show((share.max(of_time).min(1.0) * BAR_STEPS) as u64, BAR_STEPS as u64);
            })?;
            let left = self.time.map_or(Duration::MAX, |time| time.saturating_sub(start.elapsed()));
            if left.is_zero() {
                break;
            }
            let wanted = LONGEST_PASS.min(self.checkpoint_every).min(left);
            let growth = wanted.div_duration_f64(began.elapsed()).min(MOST_GROWTH);
            length = ((f64::from(length) * growth) as u32).max(1);
        }
        Ok(canvas)
    }
}

/// A bare number is in seconds.
fn duration(text: &str) -> Result<Duration, &'static str> {
    let parsed = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    parsed.ok_or("expected a time such as 500ms, 30s, 10m or 1h30m")
}
