//! `pathscope render`

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Error, Result, bail};
use pathscope::observe::{Layer, Layers};
use pathscope::{Film, Pixel, Render, Scene, Settings};
use pathscope_inspect::explain::grid;
use pathscope_observe::query::{Lpe, LpeLayers};
use serde_json::json;

use crate::flags::{self, SceneFlags};
use crate::look_flags::{LookFlags, Staged};
use crate::picture::{Format, Picture};
use crate::{atomic, query_flags, sequence, terminal};

/// Render a scene to PNG, JPEG or OpenEXR
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope render cornell -o out.png
  pathscope render scene.xml --spp 256 --size 1280x720 -o out.png out.exr
  pathscope render model.glb --aov albedo normal depth -o layers.exr
  pathscope render cornell --lpe 'direct=C.?L' --lpe 'indirect=C..+L' -o layers.exr
  pathscope render shapes --shading preview --aa fins --frames -o frames/####.png")]
pub struct Args {
    /// The files to write: sRGB .png or .jpg, or linear 32-bit .exr
    #[arg(short, long = "output", value_name = "FILE", num_args = 1.., required = true)]
    outputs: Vec<PathBuf>,
    /// Add layers to the EXR: albedo, normal, shading-normal, depth, position, object-id, variance, path-length
    #[arg(long = "aov", value_name = "NAME", num_args = 1.., value_delimiter = ',', value_parser = layer)]
    layers: Vec<(String, Layer)>,
    /// Add a layer to the EXR with the light that matches an expression; see `find --help`
    #[arg(long = "lpe", value_name = "NAME=EXPR", value_parser = expression)]
    expressions: Vec<(String, Lpe)>,
    /// Brighten PNG and JPEG by this many stops
    #[arg(long, value_name = "STOPS", default_value_t = 0.0, allow_negative_numbers = true, value_parser = stops)]
    exposure: f64,
    /// Render each frame of a keyed scene, or these. Its number replaces the #### in each name
    #[arg(long, value_name = "FIRST-LAST", value_parser = sequence::range)]
    frames: Option<Option<RangeInclusive<u32>>>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneFlags,
    #[command(flatten)]
    look: LookFlags,
}

/// What the frames so far have taken.
#[derive(Default)]
struct Totals {
    samples: u64,
    rays: u64,
    load_seconds: f64,
    render_seconds: f64,
    unsupported: Vec<String>,
    /// Width, height and samples for each pixel.
    format: [u64; 3],
    outputs: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let formats = args.outputs.iter().map(|path| Format::of(path)).collect::<Result<Vec<_>>>()?;
    args.check_layers(formats.contains(&Format::Exr))?;
    let mut totals = Totals::default();
    match args.frames.clone() {
        None => render(args, &args.scene, &args.outputs, &mut totals)?,
        Some(range) => {
            for frame in sequence::prepare(&args.scene, range, &args.outputs)? {
                let outputs = args.outputs.iter().map(|path| sequence::numbered(path, frame));
                let outputs: Vec<_> = outputs.collect();
                render(args, &sequence::at_frame(&args.scene, frame), &outputs, &mut totals)?;
            }
        }
    }
    totals.print(args.json)?;
    Ok(ExitCode::SUCCESS)
}

/// Renders one frame and writes it.
fn render(args: &Args, flags: &SceneFlags, outputs: &[PathBuf], totals: &mut Totals) -> Result<()> {
    outputs.iter().try_for_each(|path| atomic::check_writable(path))?;
    let Staged { stage, settings, unsupported, seconds } = args.look.stage(flags)?;
    let scene = stage.scene();

    let mut wanted = args.layers.clone();
    wanted.sort_by(|a, b| a.0.cmp(&b.0));
    wanted.dedup();
    let kinds: Vec<Layer> = wanted.iter().map(|(_, layer)| *layer).collect();
    let mut layers = Layers::new(&kinds);
    let mut matching = args.matching_layers(scene, &settings)?;
    let mut render = Render::new(scene, &settings).on_progress(terminal::progress_bar("Rendering"));
    if let Some(matching) = &mut matching {
        render = render.observe(matching);
    }
    let start = Instant::now();
    let render = if kinds.is_empty() { render } else { render.observe(&mut layers) };
    let film = if stage.look().is_traced() {
        render.run()
    } else {
        drop(render);
        stage.draw(&settings)
    }?;
    totals.render_seconds += start.elapsed().as_secs_f64();
    warn_of_bad_pixels(&film);

    let names = || {
        scene
            .header(&settings)
            .objects
            .into_iter()
            .map(|object| object.name)
            .collect::<serde_json::Value>()
    };
    let by_expression = args.expressions.iter().enumerate().map(|(index, (name, _))| {
        let pixels = matching.iter().flat_map(|layers| layers.pixels(index));
        (name.as_str(), pixels.map(|pixel| pixel.as_vec3().to_array()).collect())
    });
    let picture = Picture {
        film: &film,
        exposure: args.exposure,
        layers: wanted
            .iter()
            .enumerate()
            .map(|(index, (name, _))| (name.as_str(), layers.pixels(index).collect()))
            .chain(by_expression)
            .collect(),
        object_names: kinds.contains(&Layer::ObjectId).then(|| names().to_string()),
    };
    // One file that fails must not cost the others.
    let write = |path: &PathBuf| atomic::write(path, |out| picture.write(out, Format::of(path)?));
    let written: Vec<_> = outputs.iter().map(write).collect();
    written.into_iter().collect::<Result<()>>()?;

    let region = film.region();
    totals.format = [region.width().into(), region.height().into(), film.samples() / region.area()];
    totals.samples += film.samples();
    totals.rays += film.rays();
    totals.load_seconds += seconds;
    totals.unsupported = unsupported;
    totals.outputs.extend_from_slice(outputs);
    Ok(())
}

impl Totals {
    fn print(&self, json: bool) -> Result<()> {
        let &Self {
            samples, rays, load_seconds, render_seconds, format: [width, height, spp], ..
        } = self;
        let outputs: Vec<_> = self.outputs.iter().map(|path| path.to_string_lossy()).collect();
        if json {
            return terminal::print_json(&json!({
                "samples": samples, "rays": rays, "load_seconds": load_seconds, "render_seconds": render_seconds,
                "unsupported": self.unsupported, "width": width, "height": height, "spp": spp, "outputs": outputs,
            }));
        }
        let names = match &outputs[..] {
            [first, _, _, .., last] => format!("{} files, {first} to {last}", outputs.len()),
            few => few.join(", "),
        };
        let rate = samples as f64 / render_seconds / 1e6;
        let time = format!("{render_seconds:.2} s ({rate:.2} million samples a second)");
        terminal::print(|out| {
            writeln!(out, "Wrote {names}: {width}x{height} at {spp} spp in {time}")
        })
    }
}

impl Args {
    fn check_layers(&self, has_exr: bool) -> Result<()> {
        for (flag, count) in [("--aov", self.layers.len()), ("--lpe", self.expressions.len())] {
            if count > 0 && !has_exr {
                bail!("{flag} needs an output that ends in .exr, to hold the layers");
            }
            if count > 0 && !self.look.look()?.is_traced() {
                bail!("{flag} follows paths, so it cannot go with preview shading or fins");
            }
        }
        let mut names: Vec<_> = self.layers.iter().map(|(name, _)| name).collect();
        for (name, _) in &self.expressions {
            if names.contains(&name) {
                bail!("two layers are named {name:?}");
            }
            names.push(name);
        }
        Ok(())
    }

    /// The observer for `--lpe`, if that is given.
    fn matching_layers(&self, scene: &Scene, settings: &Settings) -> Result<Option<LpeLayers>> {
        if self.expressions.is_empty() {
            return Ok(None);
        }
        let header = scene.header(settings);
        let expressions = self.expressions.iter().map(|(_, lpe)| lpe);
        expressions.clone().try_for_each(|lpe| query_flags::check_lpe(lpe, &header))?;
        Ok(Some(LpeLayers::new(expressions.cloned(), grid(settings.region()))))
    }
}

/// PNG shows such a pixel as black or white, which must not pass in silence.
fn warn_of_bad_pixels(film: &Film) {
    let region = film.region();
    let mut bad = (0..).zip(film.pixels()).filter(|(_, value)| !value.as_vec3().is_finite());
    if let Some((index, _)) = bad.next() {
        let pixel =
            Pixel::new(region.x0 + index % region.width(), region.y0 + index / region.width());
        terminal::warning(format_args!(
            "{} pixels are NaN or infinite; see the first with trace --pixel {pixel}",
            1 + bad.count()
        ));
    }
}

/// A layer keeps the name that was typed, with a hyphen or an underscore.
fn layer(name: &str) -> Result<(String, Layer)> {
    let index =
        flags::find("layer", &name.replace('_', "-"), Layer::ALL.iter().map(|(name, _)| *name))?;
    Ok((name.into(), Layer::ALL[index].1))
}

fn expression(text: &str) -> Result<(String, Lpe)> {
    let (name, lpe) = text.split_once('=').context("expected NAME=EXPR, as in caustics=CDS+L")?;
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_-.".contains(letter);
    if !(1..=200).contains(&name.len()) || !name.chars().all(is_allowed) {
        bail!("a layer's name has 1 to 200 ASCII letters, digits, hyphens, underscores or dots");
    }
    Ok((name.into(), query_flags::lpe(lpe).map_err(Error::msg)?))
}

fn stops(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|stops: &f64| stops.abs() <= 100.0)
        .ok_or("expected a number from -100 to 100")
}
