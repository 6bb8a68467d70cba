//! `pathscope trace`

use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use pathscope::events::{Flow, Observer, Path, on_path, wire};
use pathscope::observe::{Plan, Segments, TracePrinter};
use pathscope::{Pixel, Region, Render, Rgb, Scene, Settings};
use serde_json::{Value, json};

use crate::flags::{self, Loaded, SceneFlags};
use crate::{atomic, terminal};

/// Samples are traced so many at a time, since their events wait in memory until they are printed.
const BATCH: u32 = 1024;

/// Print the events of one pixel's paths
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope trace cornell --pixel 256,400 --sample 0 --verbose
  pathscope trace subsurface --pixel 200,200 --segments paths.obj
  pathscope trace subsurface --pixel 200,200 --jsonl > events.jsonl")]
pub struct Args {
    /// The pixel, from the top left of the whole frame
    #[arg(long, value_name = "X,Y", value_parser = |text: &str| flags::numbers(text, [','; 2], "199,41").map(|[x, y]| Pixel::new(x, y)))]
    pixel: Pixel,
    /// Only this sample, counted from 0
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..i64::from(u32::MAX)))]
    sample: Option<u32>,
    /// Add every field of every event
    #[arg(short, long)]
    verbose: bool,
    /// Print the wire format: a header, then one JSON event a line
    #[arg(long, conflicts_with = "json")]
    jsonl: bool,
    /// Print one JSON object, with the pixel's value and each sample's events
    #[arg(long)]
    json: bool,
    /// Also write the paths as coloured lines
    #[arg(long, value_name = "FILE.obj")]
    segments: Option<PathBuf>,
    #[command(flatten)]
    scene: SceneFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if let Some(path) = &args.segments {
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("obj")) {
            bail!("cannot write {}: segments are written as .obj", path.display());
        }
        atomic::check_writable(path)?;
    }
    let Loaded { scene, mut settings, .. } = args.scene.load()?;
    if args.pixel.x >= settings.width || args.pixel.y >= settings.height {
        bail!(
            "the pixel {} is outside the {}x{} frame",
            args.pixel,
            settings.width,
            settings.height
        );
    }
    settings.crop = Some(Region::of(args.pixel));
    let samples = args.sample.map_or(0..settings.spp, |sample| sample..sample + 1);
    let pixel = OnePixel { scene, settings, samples };

    if let Some(path) = &args.segments {
        let mut segments = Segments::new();
        pixel.observe(&mut segments)?;
        atomic::write(path, |out| Ok(segments.write_obj(out)?))?;
    }
    terminal::print(|out| match (args.jsonl, args.json) {
        (true, _) => pixel.write_wire(out),
        (_, true) => pixel.write_json(out, args.pixel),
        _ => pixel.write_text(out, args),
    })?;
    Ok(ExitCode::SUCCESS)
}

struct OnePixel {
    scene: Scene,
    settings: Settings,
    samples: Range<u32>,
}

impl OnePixel {
    /// Shows each sample to an observer, and gives their mean.
    fn observe(&self, observer: &mut impl Observer) -> io::Result<Rgb> {
        let mut sum = Rgb::ZERO;
        for first in self.samples.clone().step_by(BATCH as usize) {
            let batch = first..first.saturating_add(BATCH).min(self.samples.end);
            let mut adder = on_path(|path| {
                sum += path.radiance();
                Flow::Continue(())
            });
            let render = Render::new(&self.scene, &self.settings)
                .samples(batch)
                .observe(observer)
                .observe(&mut adder);
            if render.run().map_err(io::Error::other)?.was_stopped() {
                break;
            }
        }
        Ok(sum / self.samples.len() as f64)
    }

    /// Calls `write` with each path until it fails.
    fn for_each(
        &self,
        mut write: impl FnMut(&Path<'_>) -> io::Result<()> + Send,
    ) -> io::Result<Rgb> {
        let mut result = Ok(());
        let mean = self.observe(&mut on_path(|path| {
            result = write(path);
            if result.is_ok() { Flow::Continue(()) } else { Flow::Break(()) }
        }));
        result.and(mean)
    }

    fn write_text(&self, out: &mut terminal::Out, args: &Args) -> io::Result<()> {
        let check =
            Plan::default().check(&self.scene.header(&self.settings)).map_err(io::Error::other)?;
        let mut printer = TracePrinter::new(out).verbose(args.verbose).annotate(check);
        let Rgb { x, y, z } = self.observe(&mut printer)?;
        let out = printer.finish()?;
        let [r, g, b] = [x, y, z].map(|channel| channel as f32);
        match args.sample {
            Some(sample) => {
                writeln!(out, "Sample {sample} of pixel {} is ({r}, {g}, {b})", args.pixel)
            }
            None => writeln!(
                out,
                "Pixel {} is ({r}, {g}, {b}), the mean of {} samples",
                args.pixel,
                self.samples.len()
            ),
        }
    }

    fn write_wire(&self, out: &mut terminal::Out) -> io::Result<()> {
        wire::write_header(out, &self.scene.header(&self.settings))?;
        self.for_each(|path| wire::write_path(out, path)).map(drop)
    }

    fn write_json(&self, out: &mut terminal::Out, pixel: Pixel) -> io::Result<()> {
        let mut samples = Vec::new();
        let mean = self.for_each(|path| {
            let mut lines = Vec::new();
            wire::write_path(&mut lines, path)?;
            let events = serde_json::Deserializer::from_slice(&lines).into_iter().collect::<Result<Vec<Value>, _>>()?;
            samples.push(json!({"sample": path.sample(), "value": path.radiance().to_array(), "events": events}));
            Ok(())
        })?;
        writeln!(
            out,
            "{}",
            json!({"pixel": [pixel.x, pixel.y], "value": mean.to_array(), "samples": samples})
        )
    }
}
