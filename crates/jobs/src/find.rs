//! Finding the samples that match a query.

use anyhow::Result;
use pathscope_events::{Pixel, Reason};
use pathscope_observe::JsonRgb;
use pathscope_observe::query::{Find, Match};
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::input::{OpenSource, Query, Readings, Source};
use crate::job::Job;
use crate::json;
use crate::run::Run;

/// Counts and lists the samples that match a query, as `pathscope find` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FindRequest {
    /// Where to search.
    pub source: Source,
    /// What to search for.
    pub query: Query,
    /// How many samples to list.
    pub limit: usize,
    /// Whether to list those with the most light, and not the first.
    pub heaviest: bool,
}

/// What matched.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FindResult {
    /// The samples that were searched.
    pub samples: u64,
    /// Those that match.
    pub matches: u64,
    /// Their share of the picture's light, if it has any.
    pub share: Option<f64>,
    /// Some of them.
    pub examples: Vec<MatchingSample>,
}

/// A sample that matches.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MatchingSample {
    /// Its pixel.
    #[serde(serialize_with = "json::pixel")]
    #[schemars(with = "[u32; 2]")]
    pub pixel: Pixel,
    /// Its index in that pixel.
    pub sample: u32,
    /// How often its path scattered.
    pub depth: u32,
    /// Its light that matches.
    pub value: JsonRgb,
    /// What ended its path, or `unfinished`.
    pub terminal: &'static str,
    /// The way that its light took.
    pub route: Option<String>,
    /// The shell command that shows it again.
    pub replay: String,
}

impl FindRequest {
    /// A request that lists the first five samples, and so far matches all.
    pub fn new(source: impl Into<Source>) -> Self {
        Self { source: source.into(), query: Query::default(), limit: 5, heaviest: false }
    }
}

impl Job for FindRequest {
    type Output = FindResult;

    fn work(&self, run: &mut Run<'_>) -> Result<FindResult> {
        let filter = self.query.compile()?;
        let mut source = self.source.open(Readings::One, run)?;
        let mut find = Find::new(filter.clone(), self.limit).heaviest_first(self.heaviest);
        source.observe(&mut find, &filter, (run.monitor, "Searching"))?;
        let found = find.finish();
        if let OpenSource::Recording(playback) = &source {
            if filter.lpe.is_some() && !playback.has_any(&["contribution"]) {
                run.monitor.warn("--lpe matches contribution events, and the recording has none");
            } else if found.matches == 0 && !playback.recording.header().all_fields {
                run.monitor.note("a query sees only the events and fields that the recording has");
            }
        }
        let replay = source.replay();
        let describe =
            |Match { pixel, sample, depth, value, terminal, route, .. }| MatchingSample {
                pixel,
                sample,
                depth,
                value: JsonRgb(value),
                terminal: terminal.map_or("unfinished", Reason::name),
                route,
                replay: replay.command(pixel, sample),
            };
        let examples = found.examples.into_iter().map(describe).collect();
        Ok(FindResult {
            samples: found.samples,
            matches: found.matches,
            share: found.share,
            examples,
        })
    }
}
