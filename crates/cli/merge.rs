//! `pathscope merge`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use pathscope_render::ESTIMATOR_VERSION;
use serde_json::json;

use crate::canvas::Canvas;
use crate::findings::FindingFlags;
use crate::parse;
use crate::picture::Format;
use crate::saved::{Job, Legend};
use crate::shards::Shards;
use crate::{atomic, check, flags, terminal};

/// Join the shards of a render or a check into what one machine would have made
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope merge part-*.shard -o out.exr out.png
  pathscope merge check-*.shard --json --heatmap where.png
  pathscope merge night.checkpoint -o so-far.png")]
pub struct Args {
    /// The files of `render --shard` or `check --shard`, in any order, or one checkpoint
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
    /// The files to write. Of a render: .png, .jpg or .exr. Of a check: the findings as .json
    #[arg(short, long = "output", value_name = "FILE", num_args = 1..)]
    pub outputs: Vec<PathBuf>,
    /// Brighten PNG and JPEG by this many stops [default: as the shards were told]
    #[arg(long, value_name = "STOPS", allow_negative_numbers = true, value_parser = parse::between(-100.0, 100.0))]
    exposure: Option<f64>,
    /// Where the scene of a check is, if it is no longer where the shards found it
    #[arg(long, value_name = "SCENE")]
    pub scene: Option<PathBuf>,
    #[command(flatten)]
    pub pictures: check::PictureFlags,
    #[command(flatten)]
    pub findings: FindingFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    flags::start_threads(None)?;
    args.outputs.iter().try_for_each(|path| atomic::check_writable(path))?;
    let shards = Shards::join(&args.parts)?;
    let estimators = &shards.whole.head.estimators;
    if estimators.len() > 1 {
        terminal::note(
            "the samples are from releases that sample differently. They count in full, but the \
             result is not bit for bit that of one run",
        );
    }
    match &shards.whole.head.job {
        Job::Render(legend) => args.write_picture(&shards, legend.clone()),
        Job::Check { arguments, folder } => {
            if estimators.iter().any(|version| *version != ESTIMATOR_VERSION) {
                terminal::note(
                    "this release samples differently, so a replay may show another path",
                );
            }
            check::merge(args, &shards, arguments, folder)
        }
    }
}

impl Args {
    fn write_picture(&self, shards: &Shards, mut legend: Legend) -> Result<ExitCode> {
        ensure!(!self.outputs.is_empty(), "these are of a render, so name a picture with -o FILE");
        if self.scene.is_some() || self.pictures.are_wanted() {
            bail!("these are of a render, but a flag is for those of a check");
        }
        let formats = self.outputs.iter().map(|path| Format::of(path));
        let has_layers = !legend.layers.is_empty() || !legend.expressions.is_empty();
        if !formats.collect::<Result<Vec<_>>>()?.contains(&Format::Exr) && has_layers {
            terminal::note("the layers are left out, since no output ends in .exr");
        }
        legend.exposure = self.exposure.unwrap_or(legend.exposure);
        let canvas = Canvas::restore(&shards.whole, legend)?;
        canvas.write(&self.outputs)?;

        let (film, count) = (&canvas.film, shards.count());
        let (width, height, spp) = (film.region().width(), film.region().height(), film.spp());
        let outputs: Vec<_> = self.outputs.iter().map(|path| path.to_string_lossy()).collect();
        if self.findings.json {
            terminal::print_json(&json!({
                "samples": film.samples(), "rays": film.rays(), "unsupported": canvas.legend.unsupported,
                "width": width, "height": height, "spp": spp, "shards": count, "outputs": outputs,
            }))?;
        } else {
            let names = outputs.join(", ");
            terminal::print(|out| writeln!(out, "Wrote {names}: {width}x{height} at {spp} spp"))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
