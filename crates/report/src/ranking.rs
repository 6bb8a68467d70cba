//! The samples of a pixel that are most worth a look.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use pathscope_events::{Event, Flow, Observer, Part, Path, Pixel};
use pathscope_observe::explain::{Explainer, ExplanationReport, rgb_json};
use pathscope_observe::query::{Class, Filter, Lpe};
use pathscope_observe::{Check, Segments, Severity};
use serde_json::{Value, json};

use crate::{lines, lock};

/// Of a sample that is not the chosen one, so many segments are drawn.
const MOST_SEGMENTS: usize = 200;
/// So many buggy samples are listed even if they carry little light.
const MOST_BUGGY: usize = 16;

/// Heaviest first, with NaN before all, and then by index.
type Rank = (Reverse<u64>, u32);

/// Explains a pixel, and keeps its heaviest and its buggy samples.
pub(crate) struct Ranking {
    explainer: Explainer,
    filter: Filter,
    check: Arc<Mutex<Check>>,
    most: usize,
    matches: u64,
    /// In order, each with whether it is buggy.
    rows: Vec<(Rank, bool, Value)>,
}

impl Ranking {
    pub fn new(pixel: Pixel, lpe: Option<Lpe>, check: Arc<Mutex<Check>>, most: usize) -> Self {
        let (explainer, filter) = (Explainer::new(pixel, 0), Filter { lpe, condition: None });
        Self { explainer, filter, check, most, matches: 0, rows: Vec::new() }
    }

    pub fn finish(self, replay: impl Fn(u32) -> String) -> Value {
        let mut answer = json!(ExplanationReport::new(&self.explainer.finish(), replay));
        answer["matches"] = self.matches.into();
        answer["top_samples"] = self.rows.into_iter().map(|(.., row)| row).collect();
        answer
    }

    fn offer(&mut self, rank: Rank, is_buggy: bool, describe: impl FnOnce() -> Value) {
        let place = self.rows.partition_point(|(other, ..)| *other < rank);
        let buggy = self.rows[..place].iter().filter(|(_, is_buggy, _)| *is_buggy).count();
        if place >= self.most && !(is_buggy && buggy < MOST_BUGGY) {
            return;
        }
        self.rows.insert(place, (rank, is_buggy, describe()));
        let (mut seen, mut buggy) = (0, 0);
        self.rows.retain(|&(_, is_buggy, _)| {
            (seen, buggy) = (seen + 1, buggy + usize::from(is_buggy));
            seen <= self.most || is_buggy && buggy <= MOST_BUGGY
        });
    }
}

impl Observer for Ranking {
    type Part = Self;

    fn fork(&self) -> Self {
        let (filter, check) = (self.filter.clone(), Arc::clone(&self.check));
        Self {
            explainer: self.explainer.fork(),
            filter,
            check,
            most: self.most,
            matches: 0,
            rows: Vec::new(),
        }
    }

    fn merge(&mut self, part: Self) -> Flow {
        self.matches += part.matches;
        for (rank, is_buggy, row) in part.rows {
            self.offer(rank, is_buggy, || row);
        }
        self.explainer.merge(part.explainer)
    }

    fn wants_costly_fields(&self) -> bool {
        true
    }
}

impl Part for Ranking {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        self.explainer.observe(path)?;
        let Some(value) = self.filter.select(path) else { return Flow::Continue(()) };
        self.matches += 1;
        let findings = lock(&self.check).findings_in(path);
        let defects = findings.iter().filter(|finding| finding.severity == Severity::Defect);
        let defects: BTreeSet<_> = defects.map(|finding| finding.detector.as_str()).collect();
        let rank = (Reverse(value.abs().element_sum().abs().to_bits()), path.sample());
        self.offer(rank, !defects.is_empty(), || {
            let scatters = path.events().iter().filter(|it| matches!(it, Event::Scatter(_)));
            json!({
                "sample": path.sample(), "value": rgb_json(value), "depth": scatters.count(),
                "classes": classes(path), "defects": defects,
                "end": path.terminal().map_or("unfinished", |end| end.reason.name()),
                "lines": lines::to_json(Segments::of(path).as_slice().iter().take(MOST_SEGMENTS)),
            })
        });
        Flow::Continue(())
    }
}

/// The classes of a path's light, the heaviest first.
fn classes(path: &Path<'_>) -> Vec<String> {
    let mut sums: Vec<(Class, f64)> = Vec::new();
    Class::for_each(path, |_, light, class| {
        let weight = light.radiance.unwrap_or_default().abs().element_sum();
        match sums.iter_mut().find(|(seen, _)| *seen == class) {
            Some((_, sum)) => *sum += weight,
            None => sums.push((class, weight)),
        }
    });
    sums.sort_by(|a, b| b.1.total_cmp(&a.1));
    sums.iter().map(|(class, _)| class.to_string()).collect()
}
