//! Writing events to a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail, ensure};
use pathscope_events::{Header, Observer, Part};
use pathscope_observe::detectors::CATALOG;
use pathscope_observe::query::Filter;
use pathscope_observe::{Check, Plan, Severity};
use pathscope_record::{Format, Recorded, Recorder, Select};
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::batches::BatchReader;
use crate::input::{OpenSource, Query, Readings, Source};
use crate::job::Job;
use crate::json;
use crate::run::Run;
use crate::text::has_extension;

/// Writes the events of all paths, or of some, as `pathscope record` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordRequest {
    /// Where the paths come from.
    pub source: Source,
    /// The `.jsonl` or `.parquet` file to write, or `-` for JSON Lines on standard output.
    pub output: PathBuf,
    /// Only the paths that match this.
    pub query: Query,
    /// If there are any, only the paths in which one of these detectors finds a defect.
    pub detectors: Vec<String>,
    /// What takes the paths in place of the file. The result then counts nothing.
    #[doc(hidden)]
    pub reader: Option<BatchReader>,
}

/// What was recorded.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RecordResult {
    /// The paths that were seen.
    pub samples: u64,
    /// Those that were written.
    pub paths: u64,
    /// The events in those.
    pub events: u64,
    /// The file.
    #[serde(serialize_with = "json::file")]
    pub output: PathBuf,
}

impl Job for RecordRequest {
    type Output = RecordResult;

    fn work(&self, run: &mut Run<'_>) -> Result<RecordResult> {
        let (filter, mut recorded) = (self.query.compile()?, Recorded::default());
        if self.reader.is_some() {
            let source = &mut self.source.open(Readings::One, run)?;
            self.record(source, &filter, (io::sink(), Format::JsonLines), run)?;
        } else if self.output.as_os_str() == "-" {
            run.will_change("/dev/stdout".as_ref())?;
            let source = &mut self.source.open(Readings::One, run)?;
            let written = self.record(source, &filter, (io::stdout(), Format::JsonLines), run);
            recorded = match written.map_err(Error::downcast::<io::Error>) {
                Ok(recorded) => recorded,
                // The reader has seen enough.
                Err(Ok(error)) if error.kind() == io::ErrorKind::BrokenPipe => recorded,
                Err(Ok(error)) => bail!("cannot write to standard output: {error}"),
                Err(Err(error)) => return Err(error),
            };
        } else {
            let format = format_of(&self.output)?;
            run.will_write(&self.output)?;
            let source = &mut self.source.open(Readings::One, run)?;
            run.write(&self.output, |out| {
                self.record(source, &filter, (out, format), run).map(|all| recorded = all)
            })?;
        }
        let Recorded { samples, paths, events } = recorded;
        Ok(RecordResult { samples, paths, events, output: self.output.clone() })
    }
}

impl RecordRequest {
    /// A request for all paths.
    pub fn new(source: impl Into<Source>, output: impl Into<PathBuf>) -> Self {
        let (source, output) = (source.into(), output.into());
        Self { source, output, query: Query::default(), detectors: Vec::new(), reader: None }
    }

    fn record(
        &self,
        source: &mut OpenSource<'_>,
        filter: &Filter,
        (out, format): (impl Write + Send, Format),
        run: &Run<'_>,
    ) -> Result<Recorded> {
        let check = self.check(source)?;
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
        let progress = (run.monitor, "Recording");
        let recorded = match &self.reader {
            None => Recorder::record(out, format, &header, &select, |recorder| {
                source.observe(recorder, filter, progress)
            })?,
            Some(reader) => {
                source.observe(&mut reader.alone(&select), filter, progress)?;
                Recorded::default()
            }
        };
        if let (OpenSource::Recording(playback), Some(check)) = (source, check) {
            playback.check_expected_objects()?;
            let summary =
                check.finish_recording(playback.recording.header(), playback.recording.fields());
            for skipped in summary.skipped {
                run.monitor
                    .warn(format_args!("{} was skipped: {}", skipped.detector, skipped.reason));
            }
        }
        Ok(recorded)
    }

    /// A check whose parts break at each path with a defect.
    fn check(&self, source: &mut OpenSource<'_>) -> Result<Option<Check>> {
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
        Ok(Some(source.start_check(&plan)?.stop_at_first(true)))
    }
}

/// A device or a pipe has no extension to go by, and gets text.
fn format_of(path: &Path) -> Result<Format> {
    if has_extension(path, &["parquet"]) {
        Ok(Format::Parquet)
    } else if has_extension(path, &["jsonl", "ndjson"]) || (path.exists() && !path.is_file()) {
        Ok(Format::JsonLines)
    } else {
        bail!("cannot write {}: a recording's name must end in .jsonl or .parquet", path.display())
    }
}
