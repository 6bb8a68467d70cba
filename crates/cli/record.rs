//! `pathscope record`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Error, Result, bail, ensure};
use pathscope::events::{Header, Observer, Part};
use pathscope::observe::{Check, Plan, Severity};
use pathscope_observe::detectors::CATALOG;
use pathscope_record::{Format, Recorded, Recorder, Select};
use serde_json::json;

use crate::playback::Passes;
use crate::query_flags::QueryFlags;
use crate::source::{Source, SourceFlags};
use crate::{atomic, terminal};

/// Write the events of all paths, or of some, for `--events` and for other tools
#[derive(clap::Args)]
#[command(after_help = "\
A path is kept if it passes each of --lpe, --where and --detector that is given.

Examples:
  pathscope record cornell --size 64x64 --spp 4 -o all.parquet
  pathscope record gallery --lpe 'CDS+L' --where 'radiance > 10' -o caustics.jsonl
  pathscope record subsurface --inject f32-distance --detector go-through -o buggy.jsonl
  pathscope record --events mine.jsonl -o mine.parquet")]
pub struct Args {
    /// The file to write, .jsonl or .parquet; - is JSON Lines on standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    query: QueryFlags,
    /// Only paths in which this detector finds a defect; may be repeated
    #[arg(long = "detector", value_name = "NAME[=OBJECT]")]
    detectors: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if args.output.as_os_str() == "-" {
        ensure!(!args.json, "--json and -o - cannot share standard output");
        let result =
            args.record(&mut args.source.open(Passes::One)?, io::stdout(), Format::JsonLines);
        return match result.map_err(Error::downcast::<io::Error>) {
            Err(Ok(error)) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::from(error).context("cannot write to standard output"))
            }
            Err(Err(error)) => Err(error),
            _ => Ok(ExitCode::SUCCESS),
        };
    }
    let format = format_of(&args.output)?;
    atomic::check_writable(&args.output)?;
    let (mut source, mut recorded) = (args.source.open(Passes::One)?, Recorded::default());
    atomic::write(&args.output, |out| {
        args.record(&mut source, out, format).map(|all| recorded = all)
    })?;

    let (Recorded { samples, paths, events }, output) = (recorded, args.output.to_string_lossy());
    if args.json {
        terminal::print_json(
            &json!({"samples": samples, "paths": paths, "events": events, "output": output}),
        )?;
    } else {
        let output = terminal::plain(&output);
        terminal::print(|out| {
            writeln!(out, "Wrote {paths} of {samples} paths, with {events} events, to {output}")
        })?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn record(
        &self,
        source: &mut Source,
        out: impl Write + Send,
        format: Format,
    ) -> Result<Recorded> {
        let (check, filter) = (self.check(source)?, self.query.filter());
        let mut header = Header::clone(&source.header());
        let filters: Vec<_> = (header.filter.take().into_iter())
            .chain(filter.lpe.iter().map(|lpe| format!("--lpe {lpe}")))
            .chain(filter.condition.iter().map(|condition| format!("--where {condition}")))
            .chain(self.detectors.iter().map(|detector| format!("--detector {detector}")))
            .collect();
        header.filter = (!filters.is_empty()).then(|| filters.join(" "));

        let select = || -> Select {
            let (filter, mut detectors) = (filter.clone(), check.as_ref().map(Check::fork));
            Box::new(move |path| {
                filter.select(path).is_some()
                    && detectors.as_mut().is_none_or(|it| it.observe(path).is_break())
            })
        };
        let run = |recorder: &mut Recorder<'_>| {
            source.observe(recorder, "Recording", |header| self.query.check(header))
        };
        let recorded = Recorder::record(out, format, &header, &select, run)?;
        if let (Source::Recording(playback), Some(check)) = (source, check) {
            playback.check_expected_objects()?;
            let summary =
                check.finish_recording(playback.recording.header(), playback.recording.fields());
            for skipped in summary.skipped {
                terminal::warning(format_args!(
                    "{} was skipped: {}",
                    skipped.detector, skipped.reason
                ));
            }
        }
        Ok(recorded)
    }

    /// A check whose parts break at each path with a defect.
    fn check(&self, source: &mut Source) -> Result<Option<Check>> {
        if self.detectors.is_empty() {
            return Ok(None);
        }
        let plan = Plan::of(self.detectors.iter().map(String::as_str));
        for kind in CATALOG.iter().filter(|kind| plan.names(kind.name)) {
            let judges_paths =
                kind.severity == Severity::Defect && kind.rules.iter().any(|rule| !rule.all_paths);
            ensure!(
                judges_paths,
                "{} does not judge recorded paths one by one, so it cannot choose any; run it with `check`",
                kind.name
            );
        }
        let check = match source {
            Source::Scene(_) => plan.check(&source.header()).map_err(Error::msg)?,
            Source::Recording(playback) => playback.start_check(&plan)?,
        };
        Ok(Some(check.stop_at_first(true)))
    }
}

/// A device or a pipe has no extension to go by, and gets text.
fn format_of(path: &Path) -> Result<Format> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("jsonl" | "ndjson") => Ok(Format::JsonLines),
        Some("parquet") => Ok(Format::Parquet),
        _ if path.exists() && !path.is_file() => Ok(Format::JsonLines),
        _ => bail!(
            "cannot write {}: a recording's name must end in .jsonl or .parquet",
            path.display()
        ),
    }
}
