//! `pathscope render`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, bail};
use pathscope::observe::{Layer, Layers};
use pathscope::{Film, Pixel, Render};
use serde_json::json;

use crate::flags::{self, Loaded, SceneFlags};
use crate::picture::{Format, Picture};
use crate::{atomic, terminal};

/// Render a scene to PNG, JPEG or OpenEXR
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope render cornell -o out.png
  pathscope render scene.xml --spp 256 --size 1280x720 -o out.png out.exr
  pathscope render model.glb --aov albedo normal depth -o layers.exr")]
pub struct Args {
    /// The files to write: sRGB .png or .jpg, or linear 32-bit .exr
    #[arg(short, long = "output", value_name = "FILE", num_args = 1.., required = true)]
    outputs: Vec<PathBuf>,
    /// Add layers to the EXR: albedo, normal, shading-normal, depth, position, object-id, variance, path-length
    #[arg(long = "aov", value_name = "NAME", num_args = 1.., value_delimiter = ',', value_parser = layer)]
    layers: Vec<(String, Layer)>,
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
    if !args.layers.is_empty() && !formats.contains(&Format::Exr) {
        bail!("--aov needs an output that ends in .exr, to hold the layers");
    }
    args.outputs.iter().try_for_each(|path| atomic::check_writable(path))?;
    let Loaded { scene, settings, unsupported, seconds: load_seconds } = args.scene.load()?;

    let mut wanted = args.layers.clone();
    wanted.sort_by(|a, b| a.0.cmp(&b.0));
    wanted.dedup();
    let kinds: Vec<Layer> = wanted.iter().map(|(_, layer)| *layer).collect();
    let mut layers = Layers::new(&kinds);
    let render = Render::new(&scene, &settings).on_progress(terminal::progress_bar("Rendering"));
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
    let picture = Picture {
        film: &film,
        exposure: args.exposure,
        layers: wanted
            .iter()
            .enumerate()
            .map(|(index, (name, _))| (name.as_str(), layers.pixels(index).collect()))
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

fn stops(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|stops: &f64| stops.abs() <= 100.0)
        .ok_or("expected a number from -100 to 100")
}
