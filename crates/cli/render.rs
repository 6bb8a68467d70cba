//! `pathscope render`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Error, Result, bail};
use pathscope::observe::{Layer, Layers};
use pathscope::{Film, Pixel, Render, Scene, Settings};
use pathscope_inspect::explain::grid;
use pathscope_observe::query::{Lpe, LpeLayers};
use serde_json::json;

use crate::flags::{self, Loaded, SceneFlags};
use crate::picture::{Format, Picture};
use crate::{atomic, query_flags, terminal};

/// Render a scene to PNG, JPEG or OpenEXR
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope render cornell -o out.png
  pathscope render scene.xml --spp 256 --size 1280x720 -o out.png out.exr
  pathscope render model.glb --aov albedo normal depth -o layers.exr
  pathscope render cornell --lpe 'direct=C.?L' --lpe 'indirect=C..+L' -o layers.exr")]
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
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let formats = args.outputs.iter().map(|path| Format::of(path)).collect::<Result<Vec<_>>>()?;
    args.check_layers(formats.contains(&Format::Exr))?;
    args.outputs.iter().try_for_each(|path| atomic::check_writable(path))?;
    let Loaded { scene, settings, unsupported, seconds: load_seconds } = args.scene.load()?;

    let mut wanted = args.layers.clone();
    wanted.sort_by(|a, b| a.0.cmp(&b.0));
    wanted.dedup();
    let kinds: Vec<Layer> = wanted.iter().map(|(_, layer)| *layer).collect();
    let mut layers = Layers::new(&kinds);
    let mut matching = args.matching_layers(&scene, &settings)?;
    let mut render =
        Render::new(&scene, &settings).on_progress(terminal::progress_bar("Rendering"));
    if let Some(matching) = &mut matching {
        render = render.observe(matching);
    }
    let start = Instant::now();
    let film = if kinds.is_empty() { render } else { render.observe(&mut layers) }.run()?;
    let render_seconds = start.elapsed().as_secs_f64();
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
    let written: Vec<_> = args
        .outputs
        .iter()
        .zip(formats)
        .map(|(path, format)| atomic::write(path, |out| picture.write(out, format)))
        .collect();
    written.into_iter().collect::<Result<()>>()?;

    let (width, height, spp) = (film.region().width(), film.region().height(), settings.spp);
    let outputs: Vec<_> = args.outputs.iter().map(|path| path.to_string_lossy()).collect();
    if args.json {
        terminal::print_json(&json!({
            "samples": film.samples(), "rays": film.rays(), "load_seconds": load_seconds, "render_seconds": render_seconds,
            "unsupported": unsupported, "width": width, "height": height, "spp": spp, "outputs": outputs,
        }))?;
    } else {
        let rate = film.samples() as f64 / render_seconds / 1e6;
        terminal::print(|out| {
            writeln!(
                out,
                "Wrote {}: {width}x{height} at {spp} spp in {render_seconds:.2} s ({rate:.2} million samples a second)",
                outputs.join(", ")
            )
        })?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn check_layers(&self, has_exr: bool) -> Result<()> {
        for (flag, count) in [("--aov", self.layers.len()), ("--lpe", self.expressions.len())] {
            if count > 0 && !has_exr {
                bail!("{flag} needs an output that ends in .exr, to hold the layers");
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
