//! `pathscope alias`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use clap::{ArgGroup, value_parser};
use pathscope_inspect::alias::Options;
use pathscope_inspect::look::Shading;
use pathscope_inspect::subjects::Subjects;
use pathscope_metrics::{Alias, Error, Frame, Phases, Rect, ReferenceFilter, Standard, Verdict};
use serde_json::json;

use crate::alias_report::{Floor, Report};
use crate::flags::{self, SceneFlags, SceneOptions};
use crate::frames::{self, RegionFlag};
use crate::look_flags::{LookFlags, Staged};
use crate::parse::{self, Named, named};
use crate::report_flag::ReportFlag;
use crate::{alias_page, limits, maps, terminal};

const USUAL_PHASES: usize = 4;
/// Path tracing starts with so many samples in each phase, since it renders up to 96 frames.
const FIRST_SPP: u32 = 4;
const MOST_PREVIEW_SPP: u32 = 64;

const FILTERS: [(&str, ReferenceFilter); 3] = [
    ("box", ReferenceFilter::Box),
    ("gaussian", ReferenceFilter::Gaussian),
    ("lanczos", ReferenceFilter::Lanczos),
];
/// The flags that mean nothing without a scene.
const OF_SCENES: [&str; 16] = [
    "LookFlags",
    "spp",
    "size",
    "seed",
    "max_depth",
    "filter",
    "sampler",
    "strategy",
    "no_roulette",
    "no_guiding",
    "crop",
    "definitions",
    "inject",
    "strict",
    "simd",
    "scene",
];

/// Grade the aliasing and snapping of a scene, or of frames from any renderer
#[derive(clap::Args)]
#[command(group = ArgGroup::new("input").required(true), after_help = "\
The verdict is PASS, ALIASED, SNAP, FLAT or NOISY, and only PASS exits with 0.
A scene is path-traced at 4 samples a phase, and at more while the verdict is NOISY, unless
--spp is given.

Examples:
  pathscope alias shapes --shading preview --aa point --maps maps
  pathscope alias --offsets --phases 4
  pathscope alias --frames capture --baseline known-good")]
pub struct Args {
    /// A scene file or the name of a built-in scene
    #[arg(group = "input")]
    scene: Option<PathBuf>,
    /// Grade the N x N images of a folder instead, in natural name order, i fastest
    #[arg(long, value_name = "DIR", group = "input", conflicts_with_all = OF_SCENES)]
    frames: Option<PathBuf>,
    /// Print the offsets to render, in pixels right and down
    #[arg(long, group = "input", conflicts_with_all = OF_SCENES, conflicts_with_all = ["maps", "report"])]
    offsets: bool,
    /// Offsets along each axis [default: 4, or as many as the folder has]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=16))]
    phases: Option<u8>,
    /// A score passes up to the floor times this
    #[arg(long, value_name = "X", default_value_t = 1.15, value_parser = parse::between(0.1, 1000.0))]
    tolerance: f64,
    /// The smoothing of the reference, for the independent score [default: box]
    #[arg(long, value_name = "FILTER", value_parser = named(FILTERS))]
    reference_filter: Option<Named<ReferenceFilter>>,
    #[command(flatten)]
    region: RegionFlag,
    /// Write filtered.png, crawl.png, snap.png and the looping crawl.gif there
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    #[command(flatten)]
    report: ReportFlag,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    outside: OutsideFlags,
    #[command(flatten)]
    look: LookFlags,
    #[command(flatten)]
    options: SceneOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "With --frames")]
#[group(conflicts_with_all = ["scene", "offsets"])]
struct OutsideFlags {
    /// Known-good frames, whose score is the floor [default: a box-filtered disc]
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,
    /// The same frames point-sampled, for the independent score and the verdict
    #[arg(long, value_name = "DIR")]
    reference: Option<PathBuf>,
    /// The same frames with other seeds, so that noise is not taken for crawl
    #[arg(long, value_name = "DIR")]
    paired: Option<PathBuf>,
    /// Decode 8- and 16-bit sRGB to linear values first
    #[arg(long)]
    linear: bool,
}

/// The phases in a folder.
struct Capture {
    phases: Phases,
    /// The part of the frames that they hold.
    rect: Rect,
    is_linear: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    args.report.check()?;
    args.maps.iter().try_for_each(|folder| maps::make_folder(folder))?;
    let report = match (&args.scene, &args.frames) {
        (Some(path), _) => args.grade_scene(path)?,
        (_, Some(folder)) => args.grade_folder(folder)?,
        _ => return args.print_offsets().map(|()| ExitCode::SUCCESS),
    };
    if args.json {
        terminal::print_json(&report.to_json())?;
    } else {
        terminal::print(|out| report.print(out))?;
    }
    Ok(limits::status(report.alias.verdict == Verdict::Pass))
}

impl Args {
    fn n(&self) -> usize {
        self.phases.map_or(USUAL_PHASES, usize::from)
    }

    fn filter(&self) -> ReferenceFilter {
        self.reference_filter.map(|named| named.value).unwrap_or_default()
    }

    fn print_offsets(&self) -> Result<()> {
        let offsets: Vec<_> = Phases::offsets(self.n()).collect();
        if self.json {
            return terminal::print_json(&json!({"phases": self.n(), "offsets": offsets}));
        }
        terminal::note(
            "each line is a frame: move every sample point so far right and down, in pixels",
        );
        terminal::print(|out| offsets.iter().try_for_each(|[x, y]| writeln!(out, "{x} {y}")))
    }

    fn grade_scene(&self, path: &Path) -> Result<Report> {
        let flags = SceneFlags { path: path.into(), options: self.options.clone() };
        let Staged { stage, mut settings, .. } = self.look.stage(&flags)?;
        let rect = self.region.crop(&mut settings)?;

        let most_spp = settings.spp;
        settings.spp = self.options.spp.unwrap_or(match stage.mode().shading {
            Shading::Preview => most_spp.min(MOST_PREVIEW_SPP),
            _ => most_spp.min(FIRST_SPP),
        });
        let mut options = Options::default();
        (options.n, options.filter, options.tolerance) = (self.n(), self.filter(), self.tolerance);
        let (alias, phases) = loop {
            let progress = terminal::counter("Rendering phases");
            let graded = pathscope_inspect::alias::grade(&stage, &settings, options, progress)
                .with_context(|| path.display().to_string())?;
            if graded.0.verdict != Verdict::Noisy || settings.spp >= most_spp {
                break graded;
            }
            settings.spp = settings.spp.saturating_mul(4).min(most_spp);
            terminal::note(format_args!("too noisy to tell; trying {} spp", settings.spp));
        };
        self.maps.iter().try_for_each(|folder| maps::write_alias(folder, &alias, &phases, true))?;
        let mut subjects = Subjects::new(stage.scene(), &settings);
        let floor = Floor::OwnRender { spp: settings.spp };
        let report =
            Report::new(alias, phases.n(), rect, floor, |rect| Some(subjects.in_rect(rect)));
        self.report
            .write_verdict(Some(flags), path, || alias_page::verdict(&report, &phases, true))?;
        Ok(report)
    }

    fn grade_folder(&self, folder: &Path) -> Result<Report> {
        flags::start_threads(self.options.threads)?;
        let OutsideFlags { baseline, reference, paired, .. } = &self.outside;
        if self.reference_filter.is_some() && reference.is_none() {
            terminal::warning("--reference-filter does nothing without --reference");
        }
        let Capture { mut phases, rect, is_linear } =
            self.read(folder, self.phases.map(usize::from))?;
        let n = phases.n();
        let read_alike = |other: &Path, size: Option<[usize; 2]>| {
            let capture = self.read(other, Some(n))?;
            let found = capture.phases.size();
            frames::check_sizes((folder, size.unwrap_or(found)), (other, found))?;
            if capture.is_linear != is_linear {
                let (folder, other) = (folder.display(), other.display());
                bail!("only one of {folder} and {other} is linear; add --linear");
            }
            Ok(capture.phases)
        };
        let size = Some(phases.size());
        if let Some(other) = paired {
            phases = phases.paired(read_alike(other, size)?)?;
        }
        let mut standard = Standard::default().tolerance(self.tolerance);
        if let Some(other) = reference {
            standard = standard.reference(&read_alike(other, size)?, self.filter());
        }
        if let Some(other) = baseline {
            standard = standard.baseline(&read_alike(other, size.filter(|_| reference.is_some()))?);
        }
        let alias = Alias::grade(&phases, &standard)?;
        self.maps.iter().try_for_each(|out| maps::write_alias(out, &alias, &phases, is_linear))?;
        let floor = if baseline.is_some() { Floor::Baseline } else { Floor::Disc };
        let report = Report::new(alias, n, rect, floor, |_| None);
        self.report
            .write_verdict(None, folder, || alias_page::verdict(&report, &phases, is_linear))?;
        Ok(report)
    }

    fn read(&self, folder: &Path, n: Option<usize>) -> Result<Capture> {
        let paths = frames::in_folder(folder)?;
        let (count, side) = (paths.len(), n.unwrap_or(paths.len().isqrt().clamp(2, 16)));
        if count != side * side {
            let needed = n
                .map_or("N x N phases need 4, 9, 16, 25 and so on, up to 256".into(), |n| {
                    format!("{n} x {n} phases need {}", n * n)
                });
            bail!("wrong number of frames: {} holds {count}, but {needed}", folder.display());
        }
        let (mut planes, mut is_linear) = (Vec::new(), None);
        let measure = |frame: Frame| match self.outside.linear {
            true => (frame.luminance(), true),
            false => (frame.luma(), frame.is_float()),
        };
        let size = frames::stream(&paths, self.region, measure, |(plane, linear)| {
            if *is_linear.get_or_insert(linear) != linear {
                bail!("{} mixes float images with 8- or 16-bit ones", folder.display());
            }
            planes.push(plane);
            Ok(())
        })?;
        let rect = self.region.rect(size)?;
        let phases = Phases::new(planes).map_err(|error| match error {
            Error::BadPixel { phase, pixel: [x, y], value } => {
                let (x, y) = (rect.x0 + x, rect.y0 + y);
                anyhow!(
                    "{}: pixel {x},{y} is {value:e}, which cannot be graded",
                    paths[phase].display()
                )
            }
            other => anyhow!("{}: {other}", folder.display()),
        })?;
        Ok(Capture { phases, rect, is_linear: is_linear == Some(true) })
    }
}
