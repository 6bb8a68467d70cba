//! `pathscope render`

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use pathscope::jobs::words::numbers;
use pathscope::jobs::{Frames, Job, RenderRequest, RenderResult, ShardNumber, ToneMap};

use crate::flags::{self, DrawFlags, SceneFlags, parse};
use crate::print::numbers::write_clamped;
use crate::print::terminal::{self, Out};
use crate::process;

/// Render a scene to PNG, JPEG or OpenEXR
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope render cornell -o out.png
  pathscope render scene.xml --spp 256 --size 1280x720 -o out.png out.exr
  pathscope render model.glb --environment studio --spp 16 --denoise --tonemap agx --alpha -o out.png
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
    #[arg(long = "aov", value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    layers: Vec<String>,
    /// Add a layer to the EXR with the light that matches an expression; see `find --help`
    #[arg(long = "lpe", value_name = "NAME=EXPR", value_parser = expression)]
    expressions: Vec<(String, String)>,
    /// Brighten PNG and JPEG by this many stops
    #[arg(long, value_name = "STOPS", default_value_t = 0.0, allow_negative_numbers = true, value_parser = parse::between(-100.0, 100.0))]
    exposure: f64,
    /// Render each frame of an animated scene, or these. Its number replaces the #### in each name
    #[arg(long, value_name = "FIRST-LAST", value_parser = frame_range)]
    frames: Option<Option<RangeInclusive<u32>>>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    finish: FinishFlags,
    #[command(flatten)]
    long: LongRenderFlags,
    #[command(flatten)]
    scene: SceneFlags,
    #[command(flatten)]
    draw: DrawFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "A picture to show")]
struct FinishFlags {
    /// Remove noise with Intel Open Image Denoise, which must be installed. An EXR keeps the layer raw
    #[arg(long)]
    denoise: bool,
    /// The curve of PNG and JPEG: agx is like film, and neutral is Khronos PBR Neutral [default: none]
    #[arg(long = "tonemap", value_name = "CURVE", value_parser = parse::named(ToneMap::ALL))]
    tone_map: Option<ToneMap>,
    /// Make the background transparent, in PNG and EXR
    #[arg(long)]
    alpha: bool,
    /// Scale samples down to this value to remove fireflies, and say how much light that cost
    #[arg(long, value_name = "MAX")]
    clamp: Option<f64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Long renders")]
struct LongRenderFlags {
    /// Stop after the pass in which this time is up, as in 30s or 1h30m, or at --spp if that is given
    #[arg(long, value_name = "TIME", value_parser = parse::duration)]
    time: Option<Duration>,
    /// Save the work to this file as it goes, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// How often to save it
    #[arg(long, value_name = "TIME", value_parser = parse::duration, default_value = "60s", requires = "checkpoint")]
    checkpoint_every: Duration,
    /// Render only the Kth of N shares of the pixels, from 1, and write it for `pathscope merge`
    #[arg(long, value_name = "K/N")]
    shard: Option<ShardNumber>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut request = RenderRequest::new(args.scene.request(), args.outputs);
    (request.layers, request.expressions) = (args.layers, args.expressions);
    (request.exposure, request.mode) = (args.exposure, args.draw.mode()?);
    let (FinishFlags { denoise, tone_map, alpha, clamp }, finish) =
        (args.finish, &mut request.finish);
    (finish.denoise, finish.alpha, finish.clamp) = (denoise, alpha, clamp);
    finish.tone_map = tone_map.unwrap_or_default();
    request.frames = args.frames.map(|range| range.map_or(Frames::All, Frames::Only));
    LongRenderFlags {
        time: request.time,
        checkpoint: request.checkpoint,
        checkpoint_every: request.checkpoint_every,
        shard: request.shard,
    } = args.long;
    process::host::complete(&mut request)?;
    let result = request.run_with(&process::start(args.scene.options.threads)?)?;
    terminal::print_result(&result, args.json, |out| write(out, &result))?;
    Ok(ExitCode::SUCCESS)
}

fn write(out: &mut Out, result: &RenderResult) -> io::Result<()> {
    let RenderResult { width, height, spp, render_seconds, outputs, .. } = result;
    if outputs.is_empty() {
        return Ok(());
    }
    let rate = (result.samples - result.resumed_samples) as f64 / render_seconds.max(1e-9) / 1e6;
    let time = format!("{render_seconds:.2} s ({rate:.2} million samples a second)");
    writeln!(
        out,
        "Wrote {}: {width}x{height} at {spp} spp in {time}",
        terminal::file_names(outputs)
    )?;
    write_clamped(out, result.clamped_share)
}

fn expression(text: &str) -> Result<(String, String), String> {
    let (name, lpe) = text.split_once('=').ok_or("expected NAME=EXPR, as in caustics=CDS+L")?;
    Ok((name.into(), flags::lpe(lpe)?))
}

fn frame_range(text: &str) -> Result<RangeInclusive<u32>, String> {
    match numbers(text, &['-'], "10-19")? {
        [first, last] if first <= last => Ok(first..=last),
        _ => Err("the first frame comes after the last".into()),
    }
}
