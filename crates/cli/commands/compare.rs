//! `pathscope compare`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use pathscope::jobs::{
    CompareFoldersRequest, ComparePairRequest, CompareRequest, CompareRules, FlipKind, Job,
    MapMetric, Measure, NoiseTest, PairVerdict, Pictures,
};

use super::status;
use crate::flags::parse::{self, named};
use crate::flags::{JunitFlag, LayerFlag, LimitFlags, Measures, OptionFlags, RegionFlag};
use crate::print::{compare, terminal};
use crate::process;

/// Tell whether two noisy pictures differ by more than noise, or measure how far: MAD, RMSE, FLIP
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope compare reference.exr test.exr --test
  pathscope compare references/ renders/ --test --tolerance 1% --report changes.html
  pathscope compare scene.xml mine.png --test --spp 256
  pathscope compare lamp-off.png lamp-on.png --min-mad 20 --region 0.4,0.2,0.6,0.5")]
pub struct Args {
    /// The reference: an image (EXR, PNG, JPEG, HDR, PFM, PPM, PGM, TIFF, WebP, TGA, BMP), a folder
    /// of them, or a scene to render
    #[arg(value_name = "A")]
    a: PathBuf,
    /// The image or the folder to hold against it
    #[arg(value_name = "B")]
    b: PathBuf,
    #[command(flatten)]
    layer: LayerFlag,
    /// Make each new or different picture of the folder B the reference in A
    #[arg(long)]
    accept: bool,
    /// Write one page with a wipe between A and B and a map of their differences, the worst first
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    junit: JunitFlag,
    /// Write each pixel's error as a PNG heat map
    #[arg(long, value_name = "FILE.png")]
    map: Option<PathBuf>,
    /// The error that the map shows: FLIP from 0 to 1, or MAD from 0 to 64
    #[arg(long, value_name = "METRIC", default_value = "flip", requires = "map", value_parser = named([("flip", MapMetric::Flip), ("mad", MapMetric::Mad)]))]
    map_of: MapMetric,
    /// The kind of FLIP [default: hdr for two float images, or else ldr]
    #[arg(long, value_name = "KIND", value_parser = named([("ldr", FlipKind::Ldr), ("hdr", FlipKind::Hdr)]))]
    flip: Option<FlipKind>,
    /// Pixels in a degree of view, for FLIP [default: 67, a 4K screen from as far as it is wide]
    #[arg(long, value_name = "X", value_parser = parse::between(1.0, 1000.0))]
    ppd: Option<f64>,
    #[command(flatten)]
    region: RegionFlag,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    test: TestFlags,
    #[command(flatten)]
    limits: LimitFlags<Self>,
    #[command(flatten)]
    options: OptionFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Telling a change from noise (each implies --test)")]
struct TestFlags {
    /// Say SAME (exit status 0) or DIFFERENT (1), where, and by how much
    #[arg(long)]
    test: bool,
    /// Ignore changes of brightness up to this share, such as 2%
    #[arg(long, value_name = "SHARE", value_parser = parse::share)]
    tolerance: Option<f64>,
    /// How often two renders of one picture may be called different [default: 0.1%]
    #[arg(long, value_name = "SHARE", value_parser = parse::share)]
    false_alarm_rate: Option<f64>,
    /// Count noise that has grown by more than this factor as a difference
    #[arg(long, value_name = "FACTOR", value_parser = parse::between(1.0, 1000.0))]
    max_noise: Option<f64>,
    /// More images like A, with other seeds
    #[arg(long, value_name = "IMAGE", num_args = 1..)]
    seeds_a: Vec<PathBuf>,
    /// More images like B, with other seeds
    #[arg(long, value_name = "IMAGE", num_args = 1..)]
    seeds_b: Vec<PathBuf>,
}

impl Measures for Args {
    const ALL: &[Measure] = CompareRequest::MEASURES;
}

impl TestFlags {
    fn has_seeds(&self) -> bool {
        !self.seeds_a.is_empty() || !self.seeds_b.is_empty()
    }

    fn settings(&self) -> Option<NoiseTest> {
        let mut test = NoiseTest::default();
        test.tolerance = self.tolerance.unwrap_or(test.tolerance);
        test.false_alarm_rate = self.false_alarm_rate.unwrap_or(test.false_alarm_rate);
        test.max_noise = self.max_noise;
        let has_setting = self.tolerance.or(self.false_alarm_rate).or(self.max_noise).is_some();
        (self.test || has_setting || self.has_seeds()).then_some(test)
    }
}

impl Args {
    fn rules(&self) -> CompareRules {
        let mut rules = CompareRules::default();
        (rules.layer, rules.region) = (self.layer.name.clone(), self.region.fractions);
        (rules.test, rules.limits) = (self.test.settings(), self.limits.given.clone());
        (rules.flip, rules.pixels_per_degree) =
            (self.flip, self.ppd.unwrap_or(rules.pixels_per_degree));
        rules
    }

    fn refuse_scene_options(&self) -> Result<()> {
        let given = self.options.scene.first_given();
        given.map_or(Ok(()), |flag| {
            bail!("{flag} needs a scene as A; --region picks a part of images")
        })
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    if args.a.is_dir() || args.b.is_dir() { folders(args) } else { pair(args) }
}

fn pair(args: Args) -> Result<ExitCode> {
    ensure!(!args.accept, "--accept needs two folders");
    let seeds = |first: &PathBuf, more: &[PathBuf]| match more {
        [] => Pictures::new(first),
        _ => Pictures::Files([first].into_iter().chain(more).cloned().collect()),
    };
    let (a, b) = (seeds(&args.a, &args.test.seeds_a), seeds(&args.b, &args.test.seeds_b));
    let mut request = ComparePairRequest::new(a, b);
    match &mut request.reference {
        Pictures::Scene(scene) => scene.options = args.options.scene.clone(),
        _ => args.refuse_scene_options()?,
    }
    (request.rules, request.map_of) = (args.rules(), args.map_of);
    (request.map, request.report, request.junit) = (args.map, args.report, args.junit.path);
    let result = request.run_with(&process::start(args.options.threads)?)?;
    terminal::print_result(&result, args.json, |out| compare::write_pair(out, &result))?;
    Ok(status(result.passed()))
}

fn folders(args: Args) -> Result<ExitCode> {
    if let Some(file) = [&args.a, &args.b].into_iter().find(|path| path.is_file()) {
        bail!("{} is a file, so it cannot be compared with a folder", file.display());
    }
    ensure!(args.map.is_none(), "--map is for one pair; --report has a map for each");
    ensure!(!args.test.has_seeds(), "--seeds-a and --seeds-b are for one pair");
    args.refuse_scene_options()?;
    let mut request = CompareFoldersRequest::new(&args.a, &args.b);
    (request.rules, request.accept) = (args.rules(), args.accept);
    (request.report, request.junit) = (args.report, args.junit.path);
    let result = request.run_with(&process::start(args.options.threads)?)?;
    terminal::print_result(&result, args.json, |out| compare::write_folders(out, &result))?;
    ensure!(result.verdict != PairVerdict::Error, "some pictures could not be compared");
    Ok(status(result.passed()))
}
