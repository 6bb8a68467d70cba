//! `pathscope trace`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use pathscope::events::{Flow, Header, Observer, Part, Path, on_path, wire};
use pathscope::observe::{Plan, Segments, TracePrinter};
use pathscope::{Pixel, Rgb};
use pathscope_observe::explain::rgb_json;
use pathscope_report::gltf;
use serde_json::{Value, json};

use crate::frames::has_extension;
use crate::report_flag::ReportFlag;
use crate::source::{Source, SourceFlags};
use crate::{atomic, parse, terminal};

/// Print the events of one pixel's paths
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope trace cornell --pixel 256,400 --sample 0 --verbose
  pathscope trace subsurface --pixel 200,200 --segments paths.glb --report paths.html
  pathscope trace subsurface --pixel 200,200 --jsonl > events.jsonl
  pathscope trace --events events.jsonl --pixel 200,200 --sample 0")]
pub struct Args {
    /// The pixel, from the top left of the whole frame
    #[arg(long, value_name = "X,Y", value_parser = parse::pixel)]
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
    /// Also write the paths as coloured lines: .obj, or .gltf or .glb for Blender
    #[arg(long, value_name = "FILE")]
    segments: Option<PathBuf>,
    #[command(flatten)]
    report: ReportFlag,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if let Some(path) = &args.segments {
        if path.extension().is_some() && !has_extension(path, &["obj", "gltf", "glb"]) {
            bail!("cannot write {}: segments are written as .obj, .gltf or .glb", path.display());
        }
        atomic::check_writable(path)?;
    }
    args.report.check()?;
    let source = args.source.open(args.report.passes())?;
    let segments = args.segments.is_some().then(Segments::new);
    let mut tracing = Tracing { args, source, segments, samples: 0, sum: None, failure: Ok(()) };
    terminal::print(|out| match (args.jsonl, args.json) {
        (true, _) => tracing.write_wire(out),
        (_, true) => tracing.write_json(out),
        _ => tracing.write_text(out),
    })?;
    tracing.failure?;
    if let Some((path, segments)) = args.segments.as_ref().zip(tracing.segments) {
        atomic::write(path, |out| {
            Ok(match has_extension(path, &["gltf", "glb"]) {
                true => gltf::write(out, segments.as_slice(), has_extension(path, &["glb"])),
                false => segments.write_obj(out),
            }?)
        })?;
    }
    args.report.write_pixel(tracing.source, args.pixel, args.sample)?;
    Ok(ExitCode::SUCCESS)
}

/// One pass over a pixel's samples, which is all that a pipe allows.
struct Tracing<'a> {
    args: &'a Args,
    source: Source,
    segments: Option<Segments>,
    samples: u32,
    /// A recording may have no radiance.
    sum: Option<Rgb>,
    /// That of the source, as against one of the output.
    failure: Result<()>,
}

impl Tracing<'_> {
    /// Calls `write` with each path until it fails. It is true if the source gave them all.
    fn for_each(
        &mut self,
        mut write: impl FnMut(&Path<'_>) -> io::Result<()> + Send,
    ) -> io::Result<bool> {
        let Self { args, source, segments, samples, sum, failure } = self;
        let mut written = Ok(());
        let each = &mut on_path(|path| {
            *samples += 1;
            path.value().into_iter().for_each(|value| *sum.get_or_insert(Rgb::ZERO) += value);
            segments.iter_mut().for_each(|segments| _ = show(segments, path));
            if written.is_ok() {
                written = write(path);
            }
            let wants_more = args.sample.is_none() && (written.is_ok() || segments.is_some());
            if wants_more { Flow::Continue(()) } else { Flow::Break(()) }
        });
        *failure = source.observe_pixel(args.pixel, args.sample, each);
        written.map(|()| failure.is_ok())
    }

    fn mean(&self) -> Option<Rgb> {
        self.sum.map(|sum| sum / f64::from(self.samples))
    }

    fn write_text(&mut self, out: &mut terminal::Out) -> io::Result<()> {
        let check = Plan::default().check(&self.source.header()).map_err(io::Error::other)?;
        let mut printer = TracePrinter::new(out).verbose(self.args.verbose).annotate(check);
        let is_whole = self.for_each(|path| match show(&mut printer, path) {
            Flow::Continue(()) => Ok(()),
            Flow::Break(()) => Err(io::ErrorKind::Other.into()),
        });
        // The printer knows why it stopped.
        let out = printer.finish()?;
        let (true, Some(mean), pixel) = (is_whole?, self.mean(), self.args.pixel) else {
            return Ok(());
        };
        let [r, g, b] = mean.to_array().map(|channel| channel as f32);
        match self.args.sample {
            Some(sample) => writeln!(out, "Sample {sample} of pixel {pixel} is ({r}, {g}, {b})"),
            None => writeln!(
                out,
                "Pixel {pixel} is ({r}, {g}, {b}), the mean of {} samples",
                self.samples
            ),
        }
    }

    fn write_wire(&mut self, out: &mut terminal::Out) -> io::Result<()> {
        let mut header = Some(Header::clone(&self.source.header()));
        header.iter_mut().for_each(|header| header.cropped = true);
        let write = |path: &Path<'_>| {
            header.take().map_or(Ok(()), |header| wire::write_header(out, &header))?;
            wire::write_path(out, path)
        };
        self.for_each(write).map(drop)
    }

    fn write_json(&mut self, out: &mut terminal::Out) -> io::Result<()> {
        let mut samples = Vec::new();
        let is_whole = self.for_each(|path| {
            let mut lines = Vec::new();
            wire::write_path(&mut lines, path)?;
            let events = serde_json::Deserializer::from_slice(&lines).into_iter();
            let events = events.collect::<Result<Vec<Value>, _>>()?;
            samples.push(json!({"sample": path.sample(), "value": path.value().map(rgb_json), "events": events}));
            Ok(())
        })?;
        let (Pixel { x, y }, value) = (self.args.pixel, self.mean().map(rgb_json));
        if is_whole {
            writeln!(out, "{}", json!({"pixel": [x, y], "value": value, "samples": samples}))?;
        }
        Ok(())
    }
}

fn show(observer: &mut impl Observer, path: &Path<'_>) -> Flow {
    let mut part = observer.fork();
    part.observe(path)?;
    observer.merge(part)
}
