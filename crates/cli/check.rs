//! `pathscope check`

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use pathscope::import::Imported;
use pathscope::observe::{Check, Summary};
use pathscope::{Diagnosis, Film, Render};

use pathscope_render::Shard;

use crate::detector_flags::DetectorFlags;
use crate::expect_flags::ExpectFlags;
use crate::findings::FindingFlags;
use crate::flags::{Loaded, SceneFlags};
use crate::heatmap::Backdrop;
use crate::identity::Identity;
use crate::picture::Format;
use crate::playback::Playback;
use crate::report_flag::ReportFlag;
use crate::shards::{self, Shards};
use crate::source::{Source, SourceFlags};
use crate::{atomic, heatmap, merge, terminal};

/// Run detectors on every sample, and name what is wrong and why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope check scene.xml --heatmap where.png --report bug.html
  pathscope check room.toml --sealed --allow leak=door:0.1% --json
  pathscope check subsurface --detector go-through=floor --inject f32-distance --first
  pathscope check scene.xml --shard 2/16 -o check-2.shard
  ./my-renderer | pathscope check --events -")]
pub struct Args {
    #[command(flatten)]
    detectors: DetectorFlags,
    /// Stop at the first buggy sample, in row, column, sample order or that of a recording
    #[arg(long, conflicts_with = "allowances")]
    first: bool,
    /// Check only the Kth of N shares of the pixels, from 1, and leave the verdict to `pathscope merge`
    #[arg(long, value_name = "K/N", value_parser = shards::parse, requires = "output", conflicts_with_all = ["first", "events", "heatmap", "report"])]
    shard: Option<Shard>,
    /// The file to write that shard to
    #[arg(short, long, value_name = "FILE", requires = "shard")]
    output: Option<PathBuf>,
    #[command(flatten)]
    pictures: PictureFlags,
    #[command(flatten)]
    expect: ExpectFlags,
    #[command(flatten)]
    findings: FindingFlags,
    #[command(flatten)]
    source: SourceFlags,
}

/// What a check writes besides its findings.
#[derive(clap::Args, Clone)]
pub struct PictureFlags {
    /// Write a picture of where defects (red to yellow) and advice (blue) fall
    #[arg(long, value_name = "FILE.png")]
    heatmap: Option<PathBuf>,
    #[command(flatten)]
    report: ReportFlag,
}

impl PictureFlags {
    pub fn are_wanted(&self) -> bool {
        self.heatmap.is_some() || self.report.path.is_some()
    }

    fn check(&self) -> Result<()> {
        self.report.check()?;
        let Some(path) = &self.heatmap else { return Ok(()) };
        let is_png = matches!(Format::of(path), Ok(Format::Png));
        ensure!(is_png, "cannot write {}: a heat map's name must end in .png", path.display());
        atomic::check_writable(path)
    }

    fn absolute(&self) -> std::io::Result<Self> {
        let absolute = |path: &Option<PathBuf>| path.as_ref().map(std::path::absolute).transpose();
        let report = ReportFlag { path: absolute(&self.report.path)? };
        Ok(Self { heatmap: absolute(&self.heatmap)?, report })
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    args.pictures.check()?;
    args.output.iter().try_for_each(|path| shards::check_output(path))?;
    let Some(flags) = args.source.scene() else {
        ensure!(args.shard.is_none(), "--shard needs a scene, not a recording");
        let playback = args.source.recording(args.pictures.report.passes())?;
        return args.report(args.check_recording(playback)?);
    };
    match args.check_scene(&flags, None)? {
        Some(checked) => args.report(checked),
        None => Ok(ExitCode::SUCCESS),
    }
}

/// Finishes the check of which these are the shards. They hold its arguments and its folder.
pub fn merge(
    merge: &merge::Args,
    shards: &Shards,
    arguments: &[String],
    folder: &Path,
) -> Result<ExitCode> {
    let command = <Args as clap::Args>::augment_args(clap::Command::new("check"));
    let matches = command.no_binary_name(true).try_get_matches_from(arguments);
    let parsed = matches.and_then(|matches| clap::FromArgMatches::from_arg_matches(&matches));
    let mut args: Args = parsed.context("the shards' check has flags that this release lacks")?;
    if merge.findings.verbose && !args.findings.verbose {
        terminal::note(
            "the shards kept three examples of each finding; with --verbose they keep all",
        );
    }
    (args.shard, args.output, args.pictures) = (None, None, merge.pictures.absolute()?);
    args.pictures.check()?;
    args.findings.extend(&merge.findings);
    let outputs = merge.outputs.iter().map(|path| {
        let is_other = Format::of(path).is_ok() || path.extension().is_some_and(|it| it == "html");
        let name = path.display();
        ensure!(!is_other, "cannot write {name}: -o is for JSON here; use --heatmap or --report");
        Ok(std::path::absolute(path)?)
    });
    let outputs = outputs.collect::<Result<Vec<_>>>()?;

    let mut flags = args.source.scene().context("the shards name no scene")?;
    let is_built_in =
        pathscope::built_in_scenes().iter().any(|it| flags.path == Path::new(it.name));
    let is_here =
        (is_built_in || flags.path.exists()) && args.expect.files.iter().all(|it| it.exists());
    match &merge.scene {
        Some(path) => flags.path.clone_from(path),
        None if !is_here => _ = std::env::set_current_dir(folder),
        None => {}
    }
    let checked = args.check_scene(&flags, Some(shards)).and_then(|it| it.context("no verdict"));
    let checked = checked.context("a check is merged with its scene, which --scene can name")?;
    let replay = &|pixel, sample| flags.replay(pixel, sample);
    for path in outputs {
        let json = args.findings.to_json(&checked.summary, replay, &checked.unsupported);
        atomic::write(&path, |out| Ok(writeln!(out, "{json}")?))?;
    }
    args.report(checked)
}

struct Checked {
    summary: Summary,
    /// Only for a heat map.
    picture: Option<Backdrop>,
    unsupported: Vec<String>,
    /// What was checked, and a scene's film.
    seen: (Source, Option<Film>),
}

impl Args {
    fn report(&self, checked: Checked) -> Result<ExitCode> {
        let replay = &|pixel, sample| checked.seen.0.replay(pixel, sample);
        let status = self.findings.report_with(&checked.summary, replay, &checked.unsupported)?;
        if let Some((path, picture)) = self.pictures.heatmap.as_ref().zip(checked.picture) {
            atomic::write(path, |out| heatmap::write(out, &picture, &checked.summary))?;
        }
        let plan = self.detectors.plan();
        self.pictures.report.write_check(checked.seen, &plan, checked.summary, &self.findings)?;
        Ok(status)
    }

    /// Traces the scene, unless shards have done that. A shard is written, and has no verdict.
    fn check_scene(&self, flags: &SceneFlags, shards: Option<&Shards>) -> Result<Option<Checked>> {
        let (file, unsupported) = flags.import()?;
        let is_shared = self.shard.is_some() || shards.is_some();
        let identity = if is_shared { self.identity(flags, &file)? } else { Identity::default() };
        let expectations = self.expect.gather(&flags.path, &file)?;
        let (scene, settings) = (flags.build(file.description)?, file.settings);

        let mut diagnosis = Diagnosis::new(&scene, &settings, &self.detectors.plan())?
            .expect(expectations)
            .configure(|check| self.configure(check));

        let film = if let Some(shards) = shards {
            shards.absorb(
                &identity,
                |bytes| match pathscope_observe::Statistics::from_version_1(bytes) {
                    Ok(statistics) => diagnosis.absorb(statistics),
                    Err(error) => {
                        diagnosis.absorb(ciborium::from_reader(bytes).map_err(|_| error)?)
                    }
                },
            )?
        } else {
            let shard = self.shard.unwrap_or(Shard::WHOLE).in_whole_blocks(settings.spp);
            let render = Render::new(&scene, &settings)
                .resume(Film::blank(settings.region(), shard))
                .on_progress(terminal::progress_bar("Checking"));
            render.observe(diagnosis.observer()).run().map_err(|error| flags.with_replay(error))?
        };
        if let Some(path) = &self.output {
            let mut statistics = Vec::new();
            ciborium::into_writer(&diagnosis.statistics(), &mut statistics)?;
            shards::write_check(path, identity, &film, &statistics)?;
            return self.report_shard(path, film.samples()).map(|()| None);
        }
        let summary = diagnosis.finish_with(&film)?;
        let picture = self.pictures.heatmap.is_some().then(|| Backdrop::of(&film));
        let loaded = Loaded { scene, settings, unsupported: unsupported.clone() };
        let seen = (Source::Scene((flags.clone(), loaded).into()), Some(film));
        Ok(Some(Checked { summary, picture, unsupported, seen }))
    }

    /// What the statistics of a shard depend on.
    fn identity(&self, flags: &SceneFlags, file: &Imported) -> Result<Identity> {
        let mut identity = Identity::of(flags, &file.files, &file.settings)?;
        let plan = self.detectors.plan();
        let spelled = |(name, object): &(String, Option<String>)| match object {
            Some(object) => format!("{name}={object}"),
            None => name.clone(),
        };
        identity.add("the command", "check");
        identity.add_list("--detector", BTreeSet::from_iter(plan.detectors.iter().map(spelled)));
        identity.add_list("--sealed", plan.sealed.then_some("on"));
        for (index, path) in self.expect.paths(&flags.path).iter().enumerate() {
            identity.add_file(&format!("file {} of expectations", index + 1), path)?;
        }
        Ok(identity)
    }

    fn report_shard(&self, path: &Path, samples: u64) -> Result<()> {
        let name = path.to_string_lossy();
        if self.findings.json {
            return terminal::print_json(
                &serde_json::json!({"samples": samples, "outputs": [name]}),
            );
        }
        terminal::print(|out| {
            writeln!(out, "Wrote {name}: {samples} samples, for `pathscope merge`")
        })
    }

    /// A shard cannot know whether a heat map will be wanted.
    fn maps_pixels(&self) -> bool {
        self.pictures.are_wanted() || self.shard.is_some()
    }

    fn check_recording(&self, mut playback: Playback) -> Result<Checked> {
        ensure!(self.expect.files.is_empty(), "--expect needs a scene, not a recording");
        let frame = self.pictures.heatmap.is_some().then(|| playback.frame()).transpose()?;
        let mut picture = frame.map(Backdrop::new);
        let summary = playback.check(
            &self.detectors.plan(),
            |check| self.configure(check),
            |path| {
                picture.iter_mut().for_each(|picture| picture.add(path));
                true
            },
        )?;
        let seen = (Source::Recording(playback.into()), None);
        Ok(Checked { summary, picture, unsupported: Vec::new(), seen })
    }

    fn configure(&self, check: Check) -> Check {
        let check = check.stop_at_first(self.first).map_pixels(self.maps_pixels());
        if self.findings.verbose { check.keep_examples(usize::MAX) } else { check }
    }
}
