//! A scene or a recording, and the answers to what the page asks about it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::str::FromStr;
use std::sync::{Arc, Mutex};

use pathscope_events::{Flow, Header, Observer, Pixel, on_path};
use pathscope_observe::query::Lpe;
use pathscope_observe::{Check, Finding, Plan, Summary};
use pathscope_render::{Region, Render, Scene, Settings};
use serde_json::{Value, json};

use crate::findings::Findings;
use crate::geometry::SceneGeometry;
use crate::ranking::Ranking;
use crate::{Error, Framebuffer, PixelPathStore, lines, lock, trace};

/// A click traces so many samples, unless it asks for all.
const QUICK_SAMPLES: u32 = 1024;
/// The heaviest samples that are listed.
const LISTED_SAMPLES: usize = 32;

/// Gives the shell command that shows a sample again.
pub type ReplayCommand = Box<dyn Fn(Pixel, u32) -> String + Send + Sync>;

/// Where the page goes, which decides how much it can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageTarget {
    /// To a browser on this machine.
    Viewer,
    /// Into a file.
    Report,
}

impl PageTarget {
    pub(crate) fn most_cells(self) -> u32 {
        if self == Self::Viewer { 1 << 22 } else { 1 << 21 }
    }

    fn most_triangles(self) -> usize {
        if self == Self::Viewer { 4_000_000 } else { 400_000 }
    }
}

/// What the page says of its subject.
#[derive(Clone, Debug, Default)]
pub struct PageInfo {
    /// The name of the scene, the recording or the folder.
    pub title: String,
    /// The shell command that made the page.
    pub command: String,
    /// What was dropped, approximated or cut off.
    pub notes: Vec<String>,
}

pub(crate) enum Source {
    Traced(Arc<Scene>, Settings),
    Recorded(PixelPathStore),
}

/// A scene or a recording, with its picture and its findings so far.
pub struct ViewerModel {
    pub(crate) about: PageInfo,
    medium: PageTarget,
    pub(crate) source: Source,
    header: Arc<Header>,
    model: Option<SceneGeometry>,
    pub(crate) canvas: Framebuffer,
    /// For single paths. It counts nothing.
    check: Arc<Mutex<Check>>,
    findings: Mutex<Option<Arc<Findings>>>,
    replay: ReplayCommand,
}

impl ViewerModel {
    /// That of a scene, with a black picture. Single paths are held to the plan's detectors.
    pub fn of_scene(
        about: PageInfo,
        medium: PageTarget,
        scene: Arc<Scene>,
        settings: Settings,
        plan: &Plan,
        replay: ReplayCommand,
    ) -> Result<Self, Error> {
        let header = Arc::new(scene.header(&settings));
        Ok(Self {
            check: Arc::new(Mutex::new(plan.check(&header).map_err(Error::Invalid)?)),
            canvas: Framebuffer::new(settings.region(), medium),
            model: Some(SceneGeometry::new(Arc::clone(&scene))),
            source: Source::Traced(scene, settings),
            findings: Mutex::default(),
            about,
            medium,
            header,
            replay,
        })
    }

    /// That of a recording which has been painted and shelved.
    pub fn of_recording(
        about: PageInfo,
        canvas: Framebuffer,
        shelf: PixelPathStore,
        geometry: Option<Arc<Scene>>,
        plan: &Plan,
        replay: ReplayCommand,
    ) -> Result<Self, Error> {
        let header = Arc::clone(&shelf.header);
        Ok(Self {
            check: Arc::new(Mutex::new(plan.check(&header).map_err(Error::Invalid)?)),
            model: geometry.map(SceneGeometry::new),
            source: Source::Recorded(shelf),
            findings: Mutex::default(),
            medium: canvas.medium,
            about,
            canvas,
            header,
            replay,
        })
    }

    /// Replaces the findings.
    pub fn set_findings(&self, summary: Summary, is_allowed: impl Fn(&Finding) -> bool) {
        let allowed = summary.findings.iter().map(is_allowed).collect();
        *lock(&self.findings) = Some(Arc::new(Findings { summary, allowed }));
    }

    pub(crate) fn findings(&self) -> Option<Arc<Findings>> {
        lock(&self.findings).clone()
    }

    /// What changes as the render goes on, and what the page needs first.
    pub(crate) fn state(&self) -> Value {
        let mut state = self.about.state();
        state["frame"] = self.canvas.to_json();
        state["checked_samples"] = json!(self.findings().map(|it| it.summary.samples));
        state["has_model"] = self.model.is_some().into();
        state
    }

    /// The answer at an address such as `pixel?x=3&y=4`.
    pub(crate) fn answer(&self, address: &str) -> Result<Vec<u8>, Error> {
        let (topic, query) = address.split_once('?').unwrap_or((address, ""));
        let query = Query(form_urlencoded::parse(query.as_bytes()).collect());
        let findings = self.findings().unwrap_or_default();
        let answer = match topic {
            "picture" => return self.canvas.pack(query.text("layer")).ok_or(Error::NotFound),
            "model" => {
                let model = self.model.as_ref().ok_or(Error::NotFound)?;
                return Ok(model.pack(self.medium.most_triangles()));
            }
            "findings" => findings.to_json(self.model.as_ref()),
            "heat" => findings.heat(query.text("of"), &self.canvas),
            "pixel" => self.pixel(query.pixel()?, query.text("lpe"), query.text("all") == "1")?,
            "path" => self.path(query.pixel()?, query.number("sample")?, query.number("page")?)?,
            _ => return Err(Error::NotFound),
        };
        Ok(answer.to_string().into_bytes())
    }

    fn pixel(&self, pixel: Pixel, lpe: &str, wants_all: bool) -> Result<Value, Error> {
        let parse = || Lpe::parse(lpe).and_then(|lpe| lpe.check_names(&self.header).map(|()| lpe));
        let lpe = (!lpe.trim().is_empty()).then(parse).transpose();
        let lpe = lpe.map_err(|error| Error::Invalid(error.to_string()))?;
        let mut ranking = Ranking::new(pixel, lpe, Arc::clone(&self.check), LISTED_SAMPLES);
        let is_quick = !wants_all && self.medium == PageTarget::Viewer;
        self.observe(pixel, None, if is_quick { QUICK_SAMPLES } else { u32::MAX }, &mut ranking)?;
        let mut answer = ranking.finish(|sample| (self.replay)(pixel, sample));
        answer["spp"] = match &self.source {
            Source::Traced(_, settings) => settings.spp.into(),
            Source::Recorded(_) => answer["samples"].clone(),
        };
        Ok(answer)
    }

    fn path(&self, pixel: Pixel, sample: u32, page: usize) -> Result<Value, Error> {
        let (mut answer, findings) = (None, self.findings().unwrap_or_default());
        let mut describe = on_path(|path| {
            let own = lock(&self.check).findings_in(path);
            let mut marks: Vec<_> = own.iter().map(|it| (it.examples[0].event, it)).collect();
            // Findings from statistics, or from the scene's geometry, do not show in a path alone.
            let is_new = |other: &Finding| own.iter().all(|it| it.detector != other.detector);
            marks.extend(findings.of_sample(pixel, sample).filter(|(_, it)| is_new(it)));
            marks.sort_by_key(|(event, finding)| (finding.severity, *event));
            answer = Some(trace::to_json(path, page, &marks, self.model.as_ref()));
            Flow::Break(())
        });
        self.observe(pixel, Some(sample), 1, &mut describe)?;
        let missing = || Error::Invalid(format!("there is no sample {sample} of pixel {pixel}"));
        let mut answer = answer.ok_or_else(missing)?;
        answer["replay"] = (self.replay)(pixel, sample).into();
        Ok(answer)
    }

    /// Shows an observer one sample, or else all. Of a scene it traces no more than `most`.
    fn observe(
        &self,
        pixel: Pixel,
        sample: Option<u32>,
        most: u32,
        observer: &mut impl Observer,
    ) -> Result<(), Error> {
        let (scene, mut settings) = match &self.source {
            Source::Recorded(shelf) => return shelf.play(pixel, sample, observer),
            Source::Traced(scene, settings) => (scene, settings.clone()),
        };
        let Settings { width, height, spp, .. } = settings;
        if pixel.x >= width || pixel.y >= height {
            let problem = format!("the pixel {pixel} is outside the {width}x{height} frame");
            return Err(Error::Invalid(problem));
        }
        settings.crop = Some(Region::of(pixel));
        let samples = sample.map_or(0..spp.min(most), |one| one..one.saturating_add(1));
        Render::new(scene, &settings).samples(samples).observe(observer).run()?;
        Ok(())
    }
}

impl PageInfo {
    /// The state of a page that has nothing else.
    pub(crate) fn state(&self) -> Value {
        json!({
            "title": self.title, "command": self.command, "notes": self.notes,
            "legend": lines::legend(), "page": trace::PAGE,
        })
    }
}

struct Query<'a>(HashMap<Cow<'a, str>, Cow<'a, str>>);

impl Query<'_> {
    fn text(&self, key: &str) -> &str {
        self.0.get(key).map_or("", |value| value)
    }

    fn number<T: FromStr>(&self, key: &str) -> Result<T, Error> {
        self.text(key).parse().map_err(|_| Error::Invalid(format!("{key} must be a whole number")))
    }

    fn pixel(&self) -> Result<Pixel, Error> {
        Ok(Pixel::new(self.number("x")?, self.number("y")?))
    }
}
