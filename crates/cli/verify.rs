//! `pathscope verify`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::builder::TypedValueParser;
use pathscope::Fault;
use pathscope::events::Header;
use pathscope::import::Definition;
use pathscope_inspect::verify::{Side, verify};
use pathscope_observe::verify::Comparison;

use crate::detector_flags::DetectorFlags;
use crate::flags::{Loaded, SceneFlags, SceneOptions};
use crate::parse::{self, Named};
use crate::playback::{self, Passes, Playback};
use crate::verdict::Outcome;
use crate::{pairing, terminal};

/// Prove a fix: check an old and a new scene, or two recordings, on the same samples
#[derive(clap::Args)]
#[command(after_help = "\
Verdicts:
  FIXED           the old side is buggy and the new side is clean; the only one with exit status 0
  IMPROVED        both are buggy, the new side less so
  UNCHANGED       both are buggy, and neither is clearly better
  REGRESSED       the new side has more buggy samples, or a bug that the old side lacks
  NOT_REPRODUCED  the old side is clean too, so nothing is proved

Examples:
  pathscope verify before.xml after.xml
  pathscope verify subsurface subsurface --inject-old f32-distance
  pathscope verify before.xml after.xml --detector why-black --json
  pathscope verify before.jsonl after.jsonl")]
pub struct Args {
    /// The scene with the bug: a file, the name of a built-in scene, or a recording (.jsonl, .parquet)
    old: PathBuf,
    /// The scene with the fix. It is run at the old one's size, samples, seed and sampler
    new: PathBuf,
    /// Both are recordings, whatever they are called; - is standard input
    #[arg(long, action = clap::ArgAction::Count)]
    events: u8,
    /// Make the renderer commit a classic bug on the old side
    #[arg(long, value_name = "FAULT", value_parser = fault(), conflicts_with = "inject")]
    inject_old: Option<Named<Fault>>,
    /// Make the renderer commit a classic bug on the new side
    #[arg(long, value_name = "FAULT", value_parser = fault(), conflicts_with = "inject")]
    inject_new: Option<Named<Fault>>,
    /// As -D, on the old side alone
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse::definition)]
    define_old: Vec<Definition>,
    /// As -D, on the new side alone
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse::definition)]
    define_new: Vec<Definition>,
    #[command(flatten)]
    detectors: DetectorFlags,
    /// List every finding
    #[arg(short, long)]
    verbose: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: SceneOptions,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let outcome = match [&args.old, &args.new]
        .map(|path| args.events > 0 || playback::is_recording(path))
    {
        [false, false] => of_scenes(args)?,
        [true, true] => of_recordings(args)?,
        _ => bail!(
            "verify takes two scenes or two recordings; `pathscope record` makes a recording of a scene"
        ),
    };
    outcome.report(args.json, args.verbose)
}

fn of_recordings(args: &Args) -> Result<Outcome> {
    ensure!(
        args.old != args.new || args.old.as_os_str() != "-",
        "only one side can be standard input"
    );
    let [old, new] = [
        args.side(&args.old, args.inject_old, &args.define_old),
        args.side(&args.new, args.inject_new, &args.define_new),
    ];
    let open = |side: SceneFlags| Playback::open(&side.path, &side.options, Passes::Several);
    pairing::verify(open(old)?, open(new)?, &args.detectors.plan())
}

fn of_scenes(args: &Args) -> Result<Outcome> {
    let mut old_flags = args.side(&args.old, args.inject_old, &args.define_old);
    let mut new_flags = args.side(&args.new, args.inject_new, &args.define_new);
    let mut old = old_flags.load()?;
    let mut new = new_flags.load_with_samples_of(&old.settings)?;
    if !are_guided_alike(&old, &new) {
        terminal::note("both sides run with --no-guiding, or every path would differ");
        (old_flags.options.no_guiding, new_flags.options.no_guiding) = (true, true);
        (old.settings.guiding, new.settings.guiding) = (false, false);
    }

    let expectations = &Default::default();
    let sides = [("the old side", &old), ("the new side", &new)]
        .map(|(name, Loaded { scene, settings, .. })| Side { name, scene, settings, expectations });
    let (comparison, divergence) =
        verify(sides, &args.detectors.plan(), terminal::progress_bar("Checking both sides"))?;
    let [old, new] = [old, new].map(|side| side.scene.header(&side.settings));
    warn_of_lost_objects(&comparison, &old, &new);

    let replays = divergence
        .as_ref()
        .map(|it| [&old_flags, &new_flags].map(|flags| flags.replay(it.pixel, it.sample)));
    Ok(Outcome { comparison, divergence: divergence.zip(replays) })
}

fn are_guided_alike(old: &Loaded, new: &Loaded) -> bool {
    let first = |Loaded { settings, .. }: &Loaded| settings.first_guided_sample(settings.spp);
    first(old) == first(new) && (first(old).is_none() || old.scene.is_guided_like(&new.scene))
}

impl Args {
    fn side(&self, path: &Path, fault: Option<Named<Fault>>, own: &[Definition]) -> SceneFlags {
        let mut options = self.options.clone();
        options.inject = fault.or(options.inject);
        options.definitions.extend_from_slice(own);
        SceneFlags { path: path.into(), options }
    }
}

fn fault() -> impl TypedValueParser<Value = Named<Fault>> {
    parse::named(Fault::ALL.iter().map(|fault| (fault.name(), *fault)))
}

/// Deleting the culprit silences a detector too.
pub fn warn_of_lost_objects(comparison: &Comparison, old: &Header, new: &Header) {
    let blamed = comparison.changes.iter().filter_map(|change| change.finding.object.as_ref());
    for name in blamed.collect::<BTreeSet<_>>() {
        if old.find_object(name).is_some() && new.find_object(name).is_none() {
            terminal::warning(format_args!(
                "the old side blames {name:?}, which the new side lacks"
            ));
        }
    }
}
