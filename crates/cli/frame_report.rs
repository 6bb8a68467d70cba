//! What `pathscope frame` prints.

use std::io::{self, Write};
use std::path::PathBuf;

use pathscope_metrics::{Exposure, Motion, Patch, Peak, Rect};
use serde_json::{Value, json};

use crate::alias_report::{Shown, subjects_json, subjects_text};
use crate::frames::corners;
use crate::plot;
use crate::terminal::{self, Out, STRONG};

/// A longer sequence is shown by its worst frames.
const LISTED_FRAMES: usize = 24;

pub struct Measured {
    pub path: PathBuf,
    pub exposure: Exposure,
    /// For a scene, what is under each blob.
    pub objects: Vec<Shown>,
}

pub struct Sequence {
    frames: Vec<Measured>,
    pub curve: Vec<f64>,
    pub motion: Option<Motion>,
    /// The part of each frame that was measured.
    rect: Rect,
}

impl Measured {
    fn name(&self) -> String {
        terminal::plain(&self.path.to_string_lossy())
    }

    fn blobs(&self) -> impl Iterator<Item = (&Patch, &Shown)> {
        self.exposure.blobs.iter().zip(self.objects.iter().chain(std::iter::repeat(&None)))
    }

    fn shares(&self) -> [f64; 3] {
        [self.exposure.dead_black, self.exposure.clipped, self.exposure.non_finite]
    }
}

impl Sequence {
    pub fn new(frames: Vec<Measured>, curve: Vec<f64>, rect: Rect) -> Self {
        Self { frames, motion: Motion::of(&curve), curve, rect }
    }

    /// All values of something that can be limited.
    pub fn values(&self, measure: &str) -> Vec<f64> {
        let each = |of: fn(&Exposure) -> f64| self.frames.iter().map(|f| of(&f.exposure)).collect();
        match measure {
            "dead-black" => each(|exposure| exposure.dead_black),
            "blob" => each(|exposure| exposure.largest_blob),
            "clipped" => each(|exposure| exposure.clipped),
            "non-finite" => each(|exposure| exposure.non_finite),
            "motion" => self.curve.clone(),
            _ => self.motion.iter().map(|motion| motion.climax).collect(),
        }
    }

    /// Where one of those values is.
    pub fn place(&self, measure: &str, index: usize) -> Option<String> {
        match measure {
            "climax" => None,
            "motion" => Some(self.step(index)),
            _ => Some(format!("in {}", self.frames[index].name())),
        }
    }

    fn step(&self, index: usize) -> String {
        format!("from {} to {}", self.frames[index].name(), self.frames[index + 1].name())
    }

    /// Frame by frame, since one tree of thousands of frames would be large.
    pub fn print_json(&self, out: &mut Out, missed: &Value) -> io::Result<()> {
        write!(out, "{{\"frames\":[")?;
        for (index, frame) in self.frames.iter().enumerate() {
            write!(out, "{}{}", if index > 0 { "," } else { "" }, self.frame_json(frame))?;
        }
        let motion = self.motion.as_ref().map(|motion| {
            let Motion { mean, climax, peaks, frozen, slope, trend, .. } = motion;
            let peak = |Peak { step, value, pop, .. }: &Peak| json!({"step": step, "value": value, "pop": pop});
            json!({
                "mean": mean, "climax": climax, "peaks": peaks.iter().map(peak).collect::<Value>(),
                "frozen": frozen, "slope": slope, "trend": trend.name(),
            })
        });
        let (curve, motion) = (json!(self.curve), json!(motion));
        writeln!(out, "],\"curve\":{curve},\"motion\":{motion},\"missed\":{missed}}}")
    }

    fn frame_json(&self, frame: &Measured) -> Value {
        let Exposure { dead_black, clipped, non_finite, blob_count, .. } = frame.exposure;
        let blobs = frame.blobs().map(|(blob, shown)| {
            let (bounds, objects) = (corners(blob.bounds.within(self.rect)), subjects_json(shown));
            json!({"box": bounds, "pixels": blob.pixels, "fill": blob.fill(), "objects": objects})
        });
        json!({
            "file": frame.path.to_string_lossy(), "dead_black": dead_black, "clipped": clipped,
            "non_finite": non_finite, "blob_count": blob_count, "blobs": blobs.collect::<Value>(),
        })
    }

    pub fn print(&self, out: &mut Out) -> io::Result<()> {
        let count = self.frames.len();
        let mut listed: Vec<usize> = (0..count).collect();
        if count > LISTED_FRAMES {
            writeln!(out, "{count} frames. These are the worst in each column; --json lists all.")?;
            let share = |index: usize, column: usize| self.frames[index].shares()[column];
            let worst = |c| (0..count).min_by(|&a, &b| share(b, c).total_cmp(&share(a, c)));
            listed = (0..3).filter_map(worst).collect();
            listed.sort_unstable();
            listed.dedup();
        }
        writeln!(out, "{STRONG}dead black  clipped  non-finite  blobs  frame{STRONG:#}")?;
        for frame in listed.iter().map(|&index| &self.frames[index]) {
            let ([dead, clipped, bad], blobs) =
                (frame.shares().map(percent), frame.exposure.blob_count);
            writeln!(out, "{dead:>10}  {clipped:>7}  {bad:>10}  {blobs:>5}  {}", frame.name())?;
        }
        self.print_blobs(out)?;
        self.motion.iter().try_for_each(|motion| self.print_motion(out, motion))
    }

    /// Those of the frame that has the largest.
    fn print_blobs(&self, out: &mut Out) -> io::Result<()> {
        let with_blobs = self.frames.iter().filter(|frame| frame.exposure.blob_count > 0);
        let by_size = |a: &&Measured, b: &&Measured| {
            b.exposure.largest_blob.total_cmp(&a.exposure.largest_blob)
        };
        let Some(frame) = with_blobs.min_by(by_size) else { return Ok(()) };
        writeln!(out, "\n{STRONG}The largest black blobs{STRONG:#}, in {}", frame.name())?;
        for (blob, shown) in frame.blobs() {
            let (bounds, shown) = (blob.bounds.within(self.rect).to_string(), subjects_text(shown));
            writeln!(out, "  {bounds:<19} {} pixels, fill {:.2}{shown}", blob.pixels, blob.fill())?;
        }
        Ok(())
    }

    fn print_motion(&self, out: &mut Out, motion: &Motion) -> io::Result<()> {
        let Motion { mean, climax, peaks, frozen, trend, .. } = motion;
        writeln!(out, "\n{STRONG}Motion{STRONG:#}  {}", plot::sparkline(&self.curve))?;
        writeln!(out, "  mean    {mean:.2} of 255, {}, climax at {climax:.2}", trend.name())?;
        for Peak { step, value, pop, .. } in peaks {
            writeln!(
                out,
                "  {:<7} {value:.2} {}",
                if *pop { "pop" } else { "peak" },
                self.step(*step)
            )?;
        }
        if let Some(&first) = frozen.first() {
            let (count, all) = (frozen.len(), self.curve.len());
            writeln!(out, "  frozen  {count} of {all} steps, first {}", self.step(first))?;
        }
        Ok(())
    }
}

/// One bad pixel must not read as none.
fn percent(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0%".into(),
        ..0.01 => "<0.01%".into(),
        percent => format!("{percent:.2}%"),
    }
}
