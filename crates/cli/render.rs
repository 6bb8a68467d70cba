//! `pathscope render`

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Error, Result, bail};
use pathscope::observe::Layer;
use pathscope::{Film, Scene, Settings};
use pathscope_observe::query::Lpe;
use pathscope_render::Shard;
use serde_json::json;

use crate::canvas::{self, Canvas};
use crate::checkpoint::Keeper;
use crate::flags::SceneFlags;
use crate::identity::Identity;
use crate::look_flags::{LookFlags, Staged};
use crate::parse;
use crate::passes::PassFlags;
use crate::picture::Format;
use crate::saved::Legend;
use crate::{atomic, interrupt, query_flags, sequence, shards, terminal};

/// Render a scene to PNG, JPEG or OpenEXR
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope render cornell -o out.png
  pathscope render scene.xml --spp 256 --size 1280x720 -o out.png out.exr
  pathscope render model.glb --aov albedo normal depth -o layers.exr
  pathscope render cornell --lpe 'direct=C.?L' --lpe 'indirect=C..+L' -o layers.exr
  pathscope render scene.xml --spp 4096 --checkpoint night.checkpoint --time 8h -o out.exr
  pathscope render scene.xml --shard 2/16 -o part-2.shard
  pathscope render shapes --shading preview --aa fins --frames -o frames/####.png")]
pub struct Args {
    /// The files to write: sRGB .png or .jpg, or linear 32-bit .exr
    #[arg(short, long = "output", value_name = "FILE", num_args = 1.., required = true)]
    outputs: Vec<PathBuf>,
    /// Add layers to the EXR: albedo, normal, shading-normal, depth, position, object-id, variance, path-length
    #[arg(long = "aov", value_name = "NAME", num_args = 1.., value_delimiter = ',', value_parser = |name: &str| canvas::layer(name).map(|_| name.to_owned()))]
    layers: Vec<String>,
    /// Add a layer to the EXR with the light that matches an expression; see `find --help`
    #[arg(long = "lpe", value_name = "NAME=EXPR", value_parser = expression)]
    expressions: Vec<(String, Lpe)>,
    /// Brighten PNG and JPEG by this many stops
    #[arg(long, value_name = "STOPS", default_value_t = 0.0, allow_negative_numbers = true, value_parser = parse::between(-100.0, 100.0))]
    exposure: f64,
    /// Render each frame of a keyed scene, or these. Its number replaces the #### in each name
    #[arg(long, value_name = "FIRST-LAST", value_parser = sequence::range)]
    frames: Option<Option<RangeInclusive<u32>>>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    passes: PassFlags,
    /// Render only the Kth of N shares of the pixels, from 1, and write it for `pathscope merge`
    #[arg(long, value_name = "K/N", value_parser = shards::parse, help_heading = "Long renders")]
    shard: Option<Shard>,
    #[command(flatten)]
    scene: SceneFlags,
    #[command(flatten)]
    look: LookFlags,
}

/// What the frames so far have taken.
#[derive(Default)]
struct Totals {
    samples: u64,
    /// Those of the samples that came from checkpoints.
    resumed_samples: u64,
    rays: u64,
    load_seconds: f64,
    render_seconds: f64,
    unsupported: Vec<String>,
    /// Width, height and samples for each pixel.
    format: [u32; 3],
    /// What ended a frame before it had its samples.
    stopped: Option<&'static str>,
    outputs: Vec<PathBuf>,
}

/// The scene and the files of one frame.
struct Frame {
    flags: SceneFlags,
    outputs: Vec<PathBuf>,
    checkpoint: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    args.check_flags()?;
    let (outputs, checkpoint) = (&args.outputs, &args.passes.checkpoint);
    let mut totals = Totals::default();
    match args.frames.clone() {
        None => {
            let (flags, outputs) = (args.scene.clone(), outputs.clone());
            args.render(Frame { flags, outputs, checkpoint: checkpoint.clone() }, &mut totals)?;
        }
        Some(range) => {
            let files: Vec<_> = outputs.iter().chain(checkpoint).cloned().collect();
            let numbers = sequence::prepare(&args.scene, range, &files)?;
            for number in numbers.take_while(|_| !interrupt::was_pressed()) {
                let numbered = |path: &PathBuf| sequence::numbered(path, number);
                let frame = Frame {
                    flags: sequence::at_frame(&args.scene, number),
                    outputs: outputs.iter().map(numbered).collect(),
                    checkpoint: checkpoint.as_ref().map(numbered),
                };
                args.render(frame, &mut totals)?;
            }
        }
    }
    totals.print(args.json)?;
    Ok(if interrupt::was_pressed() { interrupt::EXIT_STATUS.into() } else { ExitCode::SUCCESS })
}

impl Args {
    /// Renders one frame and writes it.
    fn render(&self, frame: Frame, totals: &mut Totals) -> Result<()> {
        self.check_files(&frame)?;
        let Frame { flags, outputs, checkpoint } = frame;
        let Staged { stage, mut settings, unsupported, files, seconds } =
            self.look.stage(&flags)?;
        if self.passes.time.is_some() && flags.options.spp.is_none() {
            settings.spp = u32::MAX;
        }
        let legend = self.legend(stage.scene(), &settings, unsupported)?;
        let identity = if checkpoint.is_some() || self.shard.is_some() {
            legend.identify(Identity::of(&flags, &files, &settings)?)
        } else {
            Identity::default()
        };
        let mut keeper = Keeper::new(identity, checkpoint);
        let (region, shard) = (settings.region(), self.shard.unwrap_or(Shard::WHOLE));
        let resumed = keeper.resume((region, shard), settings.spp, &legend)?;
        totals.resumed_samples += resumed.as_ref().map_or(0, |canvas| canvas.film.samples());

        let start = Instant::now();
        let canvas = if stage.mode().is_traced() {
            let canvas =
                resumed.map_or_else(|| Canvas::new(Film::blank(region, shard), legend), Ok)?;
            // A disk that is full now may have room later, and the samples are worth more.
            let keep = |canvas: &Canvas| {
                keeper.keep(canvas).unwrap_or_else(|error| terminal::warning(format!("{error:#}")));
            };
            let canvas = self.passes.run(canvas, stage.scene(), &settings, keep);
            let canvas = canvas.map_err(|error| flags.with_replay(error))?;
            if canvas.film.spp() < settings.spp {
                totals.stopped = Some(if interrupt::was_pressed() { "interrupt" } else { "time" });
            }
            canvas
        } else {
            Canvas::new(stage.draw(&settings)?, legend)?
        };
        totals.render_seconds += start.elapsed().as_secs_f64();
        totals.load_seconds += seconds;
        if canvas.film.spp() == 0 {
            return Ok(());
        }

        let kept = keeper.keep(&canvas);
        match self.shard {
            Some(_) => outputs.iter().try_for_each(|path| keeper.saved(&canvas).write(path))?,
            None => canvas.write(&outputs)?,
        }
        totals.add(canvas, outputs);
        kept
    }

    fn check_flags(&self) -> Result<()> {
        let mut can_hold_layers = self.shard.is_some();
        for path in self.outputs.iter().filter(|_| self.shard.is_none()) {
            can_hold_layers |= Format::of(path)? == Format::Exr;
        }
        let layers = [("--aov", !self.layers.is_empty()), ("--lpe", !self.expressions.is_empty())];
        let passes = [
            ("--time", self.passes.time.is_some()),
            ("--checkpoint", self.passes.checkpoint.is_some()),
            ("--shard", self.shard.is_some()),
        ];
        let first = |flags: &[(&'static str, bool)]| flags.iter().find(|it| it.1).map(|it| it.0);
        if let Some(flag) = first(&layers).filter(|_| !can_hold_layers) {
            bail!("{flag} needs an output that ends in .exr, to hold the layers");
        }
        if let Some(flag) = first(&layers).or(first(&passes))
            && !self.look.look()?.is_traced()
        {
            bail!("{flag} follows paths, so it cannot go with preview shading or fins");
        }
        let mut names: Vec<_> = self.layers.iter().collect();
        for (name, _) in &self.expressions {
            if names.contains(&name) {
                bail!("two layers are named {name:?}");
            }
            names.push(name);
        }
        Ok(())
    }

    fn check_files(&self, Frame { outputs, checkpoint, .. }: &Frame) -> Result<()> {
        let check =
            if self.shard.is_some() { shards::check_output } else { atomic::check_writable };
        outputs.iter().try_for_each(|path| check(path))?;
        let Some(checkpoint) = checkpoint else { return Ok(()) };
        // A shard is its own checkpoint, but a picture would destroy one.
        if self.shard.is_none() && outputs.iter().any(|it| atomic::is_same_file(it, checkpoint)) {
            bail!("{} cannot be both the checkpoint and a picture", checkpoint.display());
        }
        atomic::check_writable(checkpoint)
    }

    fn legend(
        &self,
        scene: &Scene,
        settings: &Settings,
        unsupported: Vec<String>,
    ) -> Result<Legend> {
        let mut layers = self.layers.clone();
        layers.sort();
        layers.dedup();
        let has_ids = layers.iter().any(|name| matches!(canvas::layer(name), Ok(Layer::ObjectId)));
        let needs_names = has_ids || !self.expressions.is_empty();
        let header = if needs_names { scene.header(settings) } else { Default::default() };
        self.expressions.iter().try_for_each(|(_, lpe)| query_flags::check_lpe(lpe, &header))?;
        let names = header.objects.into_iter().map(|object| object.name);
        let expressions =
            self.expressions.iter().map(|(name, lpe)| (name.clone(), lpe.to_string()));
        Ok(Legend {
            layers,
            expressions: expressions.collect(),
            object_names: has_ids.then(|| names.collect::<serde_json::Value>().to_string()),
            exposure: self.exposure,
            unsupported,
        })
    }
}

impl Totals {
    fn add(&mut self, Canvas { film, legend, .. }: Canvas, outputs: Vec<PathBuf>) {
        self.format = [film.region().width(), film.region().height(), film.spp()];
        self.samples += film.samples();
        self.rays += film.rays();
        self.unsupported = legend.unsupported;
        self.outputs.extend(outputs);
    }

    fn print(&self, json: bool) -> Result<()> {
        let &Self {
            samples, resumed_samples, render_seconds, format: [width, height, spp], ..
        } = self;
        let outputs: Vec<_> = self.outputs.iter().map(|path| path.to_string_lossy()).collect();
        if json {
            return terminal::print_json(&json!({
                "samples": samples, "rays": self.rays, "load_seconds": self.load_seconds,
                "render_seconds": render_seconds, "unsupported": self.unsupported,
                "width": width, "height": height, "spp": spp, "outputs": outputs,
                "resumed_samples": resumed_samples, "stopped": self.stopped,
            }));
        }
        let names = match &outputs[..] {
            [] => return Ok(()),
            [first, _, _, .., last] => format!("{} files, {first} to {last}", outputs.len()),
            few => few.join(", "),
        };
        let rate = (samples - resumed_samples) as f64 / render_seconds.max(1e-9) / 1e6;
        let time = format!("{render_seconds:.2} s ({rate:.2} million samples a second)");
        terminal::print(|out| {
            writeln!(out, "Wrote {names}: {width}x{height} at {spp} spp in {time}")
        })
    }
}

fn expression(text: &str) -> Result<(String, Lpe)> {
    let (name, lpe) = text.split_once('=').context("expected NAME=EXPR, as in caustics=CDS+L")?;
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_-.".contains(letter);
    if !(1..=200).contains(&name.len()) || !name.chars().all(is_allowed) {
        bail!("a layer's name has 1 to 200 ASCII letters, digits, hyphens, underscores or dots");
    }
    Ok((name.into(), query_flags::lpe(lpe).map_err(Error::msg)?))
}
