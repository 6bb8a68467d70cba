//! `pathscope frame`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use pathscope_inspect::subjects::Subjects;
use pathscope_metrics::{Difference, Exposure, Frame};

use crate::flags::{self, Loaded, SceneFlags, SceneOptions};
use crate::frame_report::{Measured, Sequence};
use crate::frames::{self, RegionFlag};
use crate::limits::{self, Limits, Measure, Measures};
use crate::{atomic, plot, terminal};

const SCENE_EXTENSIONS: [&str; 7] = ["toml", "xml", "pbrt", "gltf", "glb", "obj", "ply"];

/// Measure dead black, clipping and NaN in frames, and the motion of a sequence
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope frame shot.png --max-dead-black 0.3
  pathscope frame frames/ --min-motion 0.1 --plot motion.svg
  pathscope frame scene.toml --spp 16")]
pub struct Args {
    /// Images or folders of them; or one scene, to learn which objects are black
    #[arg(value_name = "IMAGE", required = true)]
    inputs: Vec<PathBuf>,
    /// A pixel is dead black if its 8-bit sRGB luma is below this
    #[arg(long, value_name = "LUMA", default_value_t = Exposure::THRESHOLD)]
    threshold: u8,
    #[command(flatten)]
    region: RegionFlag,
    /// Draw the motion curve
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Take numbered files in the order given, instead of frame9 before frame10
    #[arg(long)]
    keep_order: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits<Self>,
    #[command(flatten)]
    options: SceneOptions,
}

impl Measures for Args {
    const ALL: &[Measure] = &[
        Measure {
            name: "dead-black",
            meaning: "dead-black share of a frame, from 0 to 1",
            most: 1.0,
        },
        Measure { name: "blob", meaning: "share of a frame's largest black blob", most: 1.0 },
        Measure { name: "clipped", meaning: "share at full white", most: 1.0 },
        Measure { name: "non-finite", meaning: "share of NaN or infinite pixels", most: 1.0 },
        Measure {
            name: "motion",
            meaning: "difference of neighbouring frames, of 255",
            most: 255.0,
        },
        Measure { name: "climax", meaning: "place of the largest motion, from 0 to 1", most: 1.0 },
    ];
}

pub fn run(args: &Args) -> Result<ExitCode> {
    flags::start_threads(args.options.threads)?;
    if let Some(path) = &args.plot {
        if !frames::has_extension(path, &["svg"]) {
            bail!("cannot write {}: its name must end in .svg", path.display());
        }
        atomic::check_writable(path)?;
    }
    let sequence = match &args.inputs[..] {
        [path] if is_scene(path) => args.measure_scene(path)?,
        _ => args.measure_files()?,
    };
    let misses =
        args.limits.check(|name| sequence.values(name), |name, at| sequence.place(name, at))?;
    match (&args.plot, &sequence.motion) {
        (Some(path), Some(motion)) => {
            atomic::write(path, |out| Ok(plot::write_svg(out, &sequence.curve, motion)?))?;
        }
        (Some(_), None) => bail!("--plot needs at least two frames"),
        (None, _) => {}
    }
    terminal::print(|out| match args.json {
        true => sequence.print_json(out, &limits::to_json(&misses)),
        false => sequence.print(out).and_then(|()| limits::print(out, &misses)),
    })?;
    Ok(limits::status(misses.is_empty()))
}

fn is_scene(path: &Path) -> bool {
    let is_built_in =
        pathscope::built_in_scenes().iter().any(|scene| path == Path::new(scene.name));
    let unzipped =
        if frames::has_extension(path, &["gz"]) { path.with_extension("") } else { path.into() };
    (is_built_in && !path.is_dir()) || frames::has_extension(&unzipped, &SCENE_EXTENSIONS)
}

impl Args {
    fn measure_files(&self) -> Result<Sequence> {
        if self.options.changes_a_scene() {
            bail!("scene options do nothing for images; --region picks a part of them");
        }
        let mut inputs = self.inputs.clone();
        if !self.keep_order {
            frames::sort_numbered(&mut inputs);
        }
        let mut paths = Vec::new();
        for input in inputs {
            paths.extend(if input.is_dir() { frames::in_folder(&input)? } else { vec![input] });
        }

        let (mut exposures, mut curve, mut previous) = (Vec::new(), Vec::new(), None);
        let mut progress = terminal::counter("Measuring");
        let measure = |frame: Frame| (Exposure::of(&frame, self.threshold), frame.into_bytes());
        let size = frames::stream(&paths, self.region, measure, |(exposure, frame)| {
            if let Some(previous) = &previous {
                curve.push(Difference::mad(previous, &frame)?);
            }
            previous = Some(frame);
            exposures.push(exposure);
            progress(exposures.len() as u64, paths.len() as u64);
            Ok(())
        })?;
        let measured = |(path, exposure)| Measured { path, exposure, objects: Vec::new() };
        let frames = paths.into_iter().zip(exposures).map(measured).collect();
        Ok(Sequence::new(frames, curve, self.region.rect(size)?))
    }

    fn measure_scene(&self, path: &Path) -> Result<Sequence> {
        let flags = SceneFlags { path: path.into(), options: self.options.clone() };
        let Loaded { scene, mut settings, .. } = flags.load()?;
        let rect = self.region.crop(&mut settings)?;
        let render = pathscope::Render::new(&scene, &settings);
        let film = render.on_progress(terminal::progress_bar("Rendering")).run()?;
        let frame = frames::of_film(&film)?;
        let exposure = Exposure::of(&frame, self.threshold);

        let mut subjects = Subjects::new(&scene, &settings);
        let name = |pixels: Vec<[usize; 2]>| {
            let in_frame: Vec<_> = pixels.iter().map(|[x, y]| [rect.x0 + x, rect.y0 + y]).collect();
            Some(subjects.under(&in_frame))
        };
        let objects = exposure.blob_pixels(&frame, self.threshold).into_iter().map(name).collect();
        Ok(Sequence::new(vec![Measured { path: path.into(), exposure, objects }], Vec::new(), rect))
    }
}
