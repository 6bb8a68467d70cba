//! The events of one pixel's paths.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use pathscope_events::{Event, Flow, Header, Observer, Part, Path, Pixel, Rgb, on_path};
use pathscope_inspect::diagnose::Diagnosis;
use pathscope_observe::{Check, JsonRgb, Plan, Segments, Summary};
use pathscope_report::{Mark, Marker, gltf};
use schemars::JsonSchema;
use serde::Serializer;
use serde_derive::Serialize;

use crate::error::Error;
use crate::findings::{Criteria, Detail};
use crate::input::{OpenSource, Readings, Source};
use crate::job::{Job, guarded};
use crate::monitor::Monitor;
use crate::run::Run;
use crate::text::has_extension;
use crate::{json, page};

/// Gives the events of one pixel's paths, as `pathscope trace` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TraceRequest {
    /// Where the paths come from.
    pub source: Source,
    /// The pixel, from the top left of the whole frame.
    pub pixel: Pixel,
    /// Only this sample, counted from 0.
    pub sample: Option<u32>,
    /// What marks events besides the default detectors.
    pub criteria: Criteria,
    /// Whether to check the whole frame first, for findings that only many paths can show.
    pub whole_frame: bool,
    /// An `.obj`, `.gltf` or `.glb` file to write, with the paths as coloured lines.
    pub segments: Option<PathBuf>,
    /// An HTML page to write, with the paths in 3D.
    pub report: Option<PathBuf>,
}

/// A pixel's paths.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TraceResult {
    /// The pixel.
    #[serde(serialize_with = "json::pixel")]
    #[schemars(with = "[u32; 2]")]
    pub pixel: Pixel,
    /// The mean of the samples. A recording may not have it.
    pub value: Option<JsonRgb>,
    /// Each sample.
    pub samples: Vec<TracedSample>,
}

/// One sample and its path.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TracedSample {
    /// Its index in the pixel.
    pub sample: u32,
    /// Its light. A recording may not have it.
    pub value: Option<JsonRgb>,
    /// Its events, in the wire format.
    #[schemars(with = "Vec<serde_json::Map<String, serde_json::Value>>")]
    events: OwnedPath,
    /// The events that detectors object to.
    pub marks: Vec<EventMark>,
}

/// What a detector has against one event.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EventMark {
    /// The event's index in its path.
    pub event: usize,
    /// The detector's name.
    pub detector: String,
    /// What it saw.
    pub message: String,
}

#[derive(Clone, Debug)]
struct OwnedPath(Arc<Header>, Box<[Event]>);

/// Only one path's JSON exists at a time, since it takes many times the memory of its events.
impl serde::Serialize for OwnedPath {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(json::events(&self.path()).map_err(serde::ser::Error::custom)?)
    }
}

impl OwnedPath {
    fn path(&self) -> Path<'_> {
        Path::new(&self.0, &self.1).expect("they were a path when they were copied")
    }
}

impl TracedSample {
    /// Its events, with the header that names their objects.
    pub fn path(&self) -> Path<'_> {
        self.events.path()
    }
}

impl Job for TraceRequest {
    type Output = TraceResult;

    fn work(&self, run: &mut Run<'_>) -> Result<TraceResult> {
        let mut samples = Vec::new();
        let keep = |sample| {
            samples.push(sample);
            Flow::Continue(())
        };
        let result = self.trace(run, keep)?;
        Ok(TraceResult { samples, ..result })
    }
}

impl TraceRequest {
    /// A request for all samples of a pixel.
    pub fn new(source: impl Into<Source>, pixel: Pixel) -> Self {
        let (source, criteria) = (source.into(), Criteria::default());
        Self {
            source,
            pixel,
            sample: None,
            criteria,
            whole_frame: false,
            segments: None,
            report: None,
        }
    }

    /// Runs it without keeping the samples: each goes to `take` until that breaks, and the result
    /// lists none.
    pub fn stream(
        &self,
        monitor: &dyn Monitor,
        take: impl FnMut(TracedSample) -> Flow + Send,
    ) -> Result<TraceResult, Error> {
        guarded(monitor, |run| self.trace(run, take))
    }

    fn trace(
        &self,
        run: &mut Run<'_>,
        mut take: impl FnMut(TracedSample) -> Flow + Send,
    ) -> Result<TraceResult> {
        self.declare_outputs(run)?;
        let (mut source, of_frame) = self.open(run)?;
        let mut marker = Marker::new(self.checks(&mut source)?);
        if let Some(frame) = of_frame.clone() {
            let observe = |explainer: &mut _| source.observe_pixel(self.pixel, None, explainer);
            marker = marker.in_frame(frame, self.pixel, observe)?;
        }
        let mut segments = self.segments.is_some().then(Segments::new);
        let (mut count, mut sum, mut flow) = (0, None, Flow::Continue(()));
        let each = &mut on_path(|path| {
            count += 1;
            path.value().into_iter().for_each(|value| *sum.get_or_insert(Rgb::ZERO) += value);
            segments.iter_mut().for_each(|segments| show(segments, path));
            if flow.is_continue() {
                flow = take(describe(path, &marker));
            }
            let wants_more = self.sample.is_none() && (flow.is_continue() || segments.is_some());
            if wants_more { Flow::Continue(()) } else { Flow::Break(()) }
        });
        source.observe_pixel(self.pixel, self.sample, each)?;

        if let Some((path, segments)) = self.segments.as_ref().zip(segments) {
            run.write(path, |out| {
                Ok(match has_extension(path, &["gltf", "glb"]) {
                    true => gltf::write(out, segments.as_slice(), has_extension(path, &["glb"])),
                    false => segments.write_obj(out),
                }?)
            })?;
        }
        let focus = (self.pixel, self.sample);
        let report = || page::of_pixel(source, focus, &self.criteria, of_frame, run.monitor);
        page::write(self.report.as_deref(), run, report)?;
        let value = sum.map(|sum| JsonRgb(sum / f64::from(count)));
        Ok(TraceResult { pixel: self.pixel, value, samples: Vec::new() })
    }

    fn declare_outputs(&self, run: &mut Run<'_>) -> Result<()> {
        if let Some(path) = &self.segments {
            let is_known =
                path.extension().is_none() || has_extension(path, &["obj", "gltf", "glb"]);
            ensure!(
                is_known,
                "cannot write {}: segments are written as .obj, .gltf or .glb",
                path.display()
            );
            run.will_write(path)?;
        }
        page::declare(self.report.as_deref(), run)
    }

    /// Also gives the findings of the whole frame, if they are wanted.
    fn open<'a>(&self, run: &mut Run<'a>) -> Result<(OpenSource<'a>, Option<Arc<Summary>>)> {
        if !self.whole_frame {
            ensure!(self.criteria.expectations.is_empty(), "--expect needs --whole-frame");
            ensure!(self.criteria.geometry.is_none(), "--geometry needs --whole-frame");
            return Ok((self.source.open(page::readings(self.report.as_deref()), run)?, None));
        }
        let criteria = Criteria { all_examples: true, ..self.criteria.clone() };
        let detail = Detail { maps_pixels: true, ..Detail::default() };
        match &self.source {
            Source::Scene(scene) => {
                let (loaded, expectations) = criteria.build(criteria.import(scene, run)?, run)?;
                loaded.check_pixel(self.pixel)?;
                let diagnosis = criteria.diagnosis(&loaded, expectations, detail)?;
                let (summary, _) = loaded.check(diagnosis, run.monitor)?;
                Ok((OpenSource::Scene(loaded.into()), Some(summary.into())))
            }
            Source::Recording(recording) => {
                let mut playback = recording.open(Readings::Several, run)?;
                let witnesses = criteria.read_witnesses(run)?;
                let configure = |check| witnesses.join(criteria.configure(check, detail));
                let summary =
                    playback.check(&criteria.plan_for_recording()?, configure, |_| true)?;
                Ok((OpenSource::Recording(playback.into()), Some(summary.into())))
            }
        }
    }

    /// Those that are named go first, and the default ones run as well.
    fn checks(&self, source: &mut OpenSource<'_>) -> Result<Vec<Check>> {
        let named = (!self.criteria.detectors.is_empty()).then(|| self.criteria.plan());
        let mut usual = Plan::default();
        usual.sealed = self.criteria.sealed;
        let start = |plan: Plan| match source {
            OpenSource::Scene(it) => {
                Ok(Diagnosis::new(&it.scene, &it.settings, &plan)?.into_check())
            }
            OpenSource::Recording(playback) => playback.start_check(&plan),
        };
        named.into_iter().chain([usual]).map(start).collect()
    }
}

fn describe(path: &Path<'_>, marker: &Marker) -> TracedSample {
    let mark = |Mark { event, message, finding, .. }| EventMark {
        event,
        detector: finding.detector.clone(),
        message,
    };
    let marks = marker.marks(path).into_iter().map(mark).collect();
    let events = OwnedPath(Arc::clone(path.header()), path.events().into());
    TracedSample { sample: path.sample(), value: path.value().map(JsonRgb), events, marks }
}

fn show(observer: &mut impl Observer, path: &Path<'_>) {
    let mut part = observer.fork();
    _ = part.observe(path);
    _ = observer.merge(part);
}
