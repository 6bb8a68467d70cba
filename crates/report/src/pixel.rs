//! One pixel: why it has its value, and the samples that are most worth a look.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use pathscope_events::{Event, Flow, Observer, Part, Path, Pixel, Rgb};
use pathscope_observe::explain::{
    BlockerCount, ClassShare, Explainer, ExplanationReport, FateCount, LightShare,
};
use pathscope_observe::query::{Class, Filter, Lpe};
use pathscope_observe::{JsonRgb, Segments, Severity};
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::coordinates::JsonPixel;
use crate::findings::PixelFinding;
use crate::lines::Lines;
use crate::marks::Marker;

/// So many of the heaviest samples are listed.
const MOST_HEAVY: usize = 32;
/// So many marked samples are listed even if they carry little light.
const MOST_MARKED: usize = 16;
/// Of a sample that is not the chosen one, so many segments are drawn.
const MOST_SEGMENTS: usize = 200;
/// As in an explanation, so that memory does not grow with samples.
const MOST_CLASSES: usize = 4096;

/// What `explain --json` says of a pixel, with a longer list of samples.
#[derive(Serialize, JsonSchema)]
pub(crate) struct PixelDetails {
    pixel: JsonPixel,
    /// Those that were looked at, of `spp`.
    samples: u64,
    pub spp: u64,
    value: JsonRgb,
    lights: Vec<LightShare>,
    classes: Vec<ClassShare>,
    dark_samples: u64,
    unlit_samples: u64,
    blockers: Vec<BlockerCount>,
    fates: Vec<FateCount>,
    /// The samples that pass the filter.
    matches: u64,
    /// Of those, how many have light of each class. With it a report can count without tracing.
    class_counts: BTreeMap<String, u64>,
    /// Why the filter can match nothing, if that is so.
    pub warning: Option<String>,
    /// The findings that count samples of this pixel.
    pub findings: Vec<PixelFinding>,
    top_samples: Vec<SampleRow>,
}

impl PixelDetails {
    /// The samples that a click on the page can choose, the likeliest first.
    pub fn named_samples(&self) -> Vec<u32> {
        let (marked, others): (Vec<_>, Vec<_>) =
            self.top_samples.iter().partition(|row| row.is_marked());
        let dark = self.blockers.iter().map(|it| it.sample);
        let dark = dark.chain(self.fates.iter().map(|it| it.sample));
        marked.into_iter().chain(others).map(|row| row.sample).chain(dark).collect()
    }
}

#[derive(Serialize, JsonSchema)]
struct SampleRow {
    sample: u32,
    /// Its light that passes the filter.
    value: JsonRgb,
    depth: usize,
    end: &'static str,
    /// The classes of that light, the heaviest first, and how much each has.
    classes: Vec<String>,
    class_values: Vec<JsonRgb>,
    /// The detectors that mark it.
    defects: Vec<String>,
    advice: Vec<String>,
    lines: Lines,
}

impl SampleRow {
    fn is_marked(&self) -> bool {
        !self.defects.is_empty() || !self.advice.is_empty()
    }
}

/// Heaviest first, with NaN before all, and then by index.
type Rank = (Reverse<u64>, u32);

/// Explains a pixel, and keeps its heaviest and its marked samples.
pub(crate) struct SampleRanking {
    explainer: Explainer,
    filter: Filter,
    marker: Marker,
    matches: u64,
    class_counts: BTreeMap<Class, u64>,
    /// In order, each with its worst mark.
    rows: Vec<(Rank, Option<Severity>, SampleRow)>,
}

impl SampleRanking {
    pub fn new(pixel: Pixel, lpe: Option<Lpe>, marker: Marker) -> Self {
        Self::empty(Explainer::new(pixel, 0), Filter { lpe, condition: None }, marker)
    }

    fn empty(explainer: Explainer, filter: Filter, marker: Marker) -> Self {
        let (class_counts, rows) = Default::default();
        Self { explainer, filter, marker, matches: 0, class_counts, rows }
    }

    pub fn finish(self, replay: impl Fn(u32) -> String) -> PixelDetails {
        let explanation = self.explainer.finish();
        let report = ExplanationReport::new(&explanation, replay);
        let named = |(class, count): (Class, u64)| (class.to_string(), count);
        PixelDetails {
            pixel: explanation.pixel.into(),
            samples: report.samples,
            spp: report.samples,
            value: report.value,
            lights: report.lights,
            classes: report.classes,
            dark_samples: report.dark_samples,
            unlit_samples: report.unlit_samples,
            blockers: report.blockers,
            fates: report.fates,
            matches: self.matches,
            class_counts: self.class_counts.into_iter().map(named).collect(),
            warning: None,
            findings: Vec::new(),
            top_samples: self.rows.into_iter().map(|(.., row)| row).collect(),
        }
    }

    fn count(&mut self, class: Class, samples: u64) {
        if self.class_counts.len() < MOST_CLASSES || self.class_counts.contains_key(&class) {
            *self.class_counts.entry(class).or_default() += samples;
        }
    }

    fn offer(&mut self, rank: Rank, mark: Option<Severity>, describe: impl FnOnce() -> SampleRow) {
        let is_kept = |rows: &[(Rank, Option<Severity>, SampleRow)], mark: Option<Severity>| {
            let alike = rows.iter().filter(|(_, other, _)| *other == mark);
            rows.len() < MOST_HEAVY || mark.is_some() && alike.count() < MOST_MARKED
        };
        let place = self.rows.partition_point(|(other, ..)| *other < rank);
        if !is_kept(&self.rows[..place], mark) {
            return;
        }
        let later = self.rows.split_off(place);
        self.rows.push((rank, mark, describe()));
        for row in later {
            if is_kept(&self.rows, row.1) {
                self.rows.push(row);
            }
        }
    }

    /// A path's light that passes the filter, by class, the heaviest first.
    fn classes(&self, path: &Path<'_>) -> Vec<(Class, Rgb)> {
        let mut matching = Vec::new();
        if let Some(lpe) = &self.filter.lpe {
            lpe.for_each_match(path, |index, _| matching.push(index));
        }
        let mut sums = BTreeMap::<Class, Rgb>::new();
        Class::for_each(path, |index, light, class| {
            if self.filter.lpe.is_none() || matching.binary_search(&index).is_ok() {
                *sums.entry(class).or_default() += light.radiance.unwrap_or_default();
            }
        });
        let mut sums = Vec::from_iter(sums);
        sums.sort_by_key(|(_, light)| heaviest_first(*light));
        sums
    }
}

fn heaviest_first(light: Rgb) -> Reverse<u64> {
    Reverse(light.abs().element_sum().abs().to_bits())
}

impl Observer for SampleRanking {
    type Part = Self;

    fn fork(&self) -> Self {
        Self::empty(self.explainer.fork(), self.filter.clone(), self.marker.clone())
    }

    fn merge(&mut self, part: Self) -> Flow {
        self.matches += part.matches;
        part.class_counts.into_iter().for_each(|(class, samples)| self.count(class, samples));
        part.rows.into_iter().for_each(|(rank, mark, row)| self.offer(rank, mark, || row));
        self.explainer.merge(part.explainer)
    }

    fn wants_costly_fields(&self) -> bool {
        true
    }
}

impl Part for SampleRanking {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        self.explainer.observe(path)?;
        let Some(value) = self.filter.select(path) else { return Flow::Continue(()) };
        let marker = self.marker.clone();
        let (classes, marks) = (self.classes(path), marker.marks(path));
        self.matches += 1;
        classes.iter().for_each(|(class, _)| self.count(*class, 1));
        let detectors = |severity: Severity| {
            let own = marks.iter().filter(|mark| mark.finding.severity == severity);
            let names: BTreeSet<_> = own.map(|it| it.finding.detector.clone()).collect();
            Vec::from_iter(names)
        };
        let worst = marks.iter().map(|mark| mark.finding.severity).min();
        self.offer((heaviest_first(value), path.sample()), worst, || SampleRow {
            sample: path.sample(),
            value: JsonRgb(value),
            depth: path.events().iter().filter(|it| matches!(it, Event::Scatter(_))).count(),
            end: path.terminal().map_or("unfinished", |end| end.reason.name()),
            classes: classes.iter().map(|(class, _)| class.to_string()).collect(),
            class_values: classes.iter().map(|(_, light)| JsonRgb(*light)).collect(),
            defects: detectors(Severity::Defect),
            advice: detectors(Severity::Advice),
            lines: Lines::new(Segments::of(path).as_slice().iter().take(MOST_SEGMENTS)),
        });
        Flow::Continue(())
    }
}
