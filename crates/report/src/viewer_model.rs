//! A scene or a recording, and the answers to what the page asks about it.

use std::sync::{Arc, Mutex};

use pathscope_events::{Flow, Header, Pixel, on_path};
use pathscope_inspect::diagnose::Diagnosis;
use pathscope_inspect::lab::Lab;
use pathscope_observe::explain::Explainer;
use pathscope_observe::query::Lpe;
use pathscope_observe::{Finding, Plan, Summary};
use pathscope_render::{Scene, Settings};

use crate::cancel::CancelToken;
use crate::cure::Cure;
use crate::error::{Error, catch_panic};
use crate::findings::Findings;
use crate::framebuffer::Framebuffer;
use crate::geometry::SceneGeometry;
use crate::marks::Marker;
use crate::packet::json;
use crate::path_store::PixelPathStore;
use crate::pixel::{PixelDetails, SampleRanking};
use crate::query::Query;
use crate::source::{PathSource, Samples};
use crate::state::{KnownFields, PageInfo, State};
use crate::sync::lock;
use crate::target::PageTarget;
use crate::trace::PathPage;

/// A click traces so many samples, unless it asks for all.
const QUICK_SAMPLES: u32 = 1024;

/// Gives the shell command that shows a sample again, with the marks of these findings.
pub type ReplayCommand = Box<dyn Fn(Pixel, u32, &[&Finding]) -> String + Send + Sync>;

/// A scene or a recording, with its picture and its findings so far.
pub struct ViewerModel {
    info: PageInfo,
    pub(crate) source: PathSource,
    header: Arc<Header>,
    known: KnownFields,
    geometry: Option<SceneGeometry>,
    pub(crate) framebuffer: Framebuffer,
    marker: Marker,
    findings: Mutex<Option<Arc<Findings>>>,
    caveats: Vec<String>,
    replay: ReplayCommand,
    /// Where a scene's causes are tested.
    pub(crate) lab: Option<Arc<Lab>>,
    /// Whether a finding among so many samples may pass, for the findings that the viewer makes itself.
    pub(crate) allows: Box<Allows>,
}

type Allows = dyn Fn(&Finding, u64) -> bool + Send + Sync;

impl ViewerModel {
    /// That of a scene, with a black picture. Single paths are held to the plan's detectors.
    pub fn of_scene(
        info: PageInfo,
        target: PageTarget,
        scene: Arc<Scene>,
        settings: Settings,
        plan: &Plan,
        replay: ReplayCommand,
    ) -> Result<Self, Error> {
        Ok(Self {
            info,
            header: Arc::new(scene.header(&settings)),
            known: KnownFields::of(|_| true),
            geometry: Some(SceneGeometry::new(Arc::clone(&scene))),
            framebuffer: Framebuffer::new(settings.region(), target),
            marker: Marker::new(vec![Diagnosis::new(&scene, &settings, plan)?.into_check()]),
            source: PathSource::Traced(scene, settings),
            findings: Mutex::default(),
            caveats: Vec::new(),
            replay,
            lab: None,
            allows: Box::new(|_, _| false),
        })
    }

    /// That of a recording which has been painted and stored. `has` says whether an event, or an
    /// `event.field`, occurs in it.
    pub fn of_recording(
        info: PageInfo,
        framebuffer: Framebuffer,
        paths: PixelPathStore,
        has: impl Fn(&str) -> bool,
        geometry: Option<Arc<Scene>>,
        plan: &Plan,
        replay: ReplayCommand,
    ) -> Result<Self, Error> {
        Ok(Self {
            info,
            header: Arc::clone(&paths.header),
            known: KnownFields::of(has),
            geometry: geometry.map(SceneGeometry::new),
            framebuffer,
            marker: Marker::new(vec![plan.check(&paths.header).map_err(Error::Invalid)?]),
            source: PathSource::Recorded(paths),
            findings: Mutex::default(),
            caveats: Vec::new(),
            replay,
            lab: None,
            allows: Box::new(|_, _| false),
        })
    }

    /// Lets it test causes, and show their cures.
    #[must_use]
    pub fn with_lab(self, lab: Option<Arc<Lab>>) -> Self {
        Self { lab, ..self }
    }

    /// Says which defects may pass, of those that its own render finds among so many samples.
    #[must_use]
    pub fn allowing(self, allows: impl Fn(&Finding, u64) -> bool + Send + Sync + 'static) -> Self {
        Self { allows: Box::new(allows), ..self }
    }

    /// Says in whole sentences what the findings do not cover. With any, the page is never green.
    pub fn add_caveats(&mut self, caveats: impl IntoIterator<Item = String>) {
        self.caveats.extend(caveats);
    }

    /// Replaces the findings.
    pub fn set_findings(&self, summary: Arc<Summary>, is_allowed: impl Fn(&Finding) -> bool) {
        *lock(&self.findings) = Some(Arc::new(Findings::new(summary, is_allowed)));
    }

    pub(crate) fn findings(&self) -> Option<Arc<Findings>> {
        lock(&self.findings).clone()
    }

    pub(crate) fn state(&self) -> State {
        State {
            frame: Some(self.framebuffer.frame()),
            checked_samples: self.findings().map(|it| it.summary.samples),
            has_model: self.geometry.is_some(),
            known: self.known,
            ..State::new(self.info.clone())
        }
    }

    /// Makes an error of a panic in some work, with the command that brings it about again.
    pub(crate) fn guard<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let mut result = catch_panic(None, work).and_then(|result| result);
        if let Err(Error::Panicked { sample, replay, .. }) = &mut result {
            let of_sample = sample.map(|(pixel, sample)| (self.replay)(pixel, sample, &[]));
            *replay = of_sample.or(Some(self.info.command.clone()).filter(|it| !it.is_empty()));
        }
        result
    }

    /// The answer at an address such as `pixel?x=3&y=4`.
    pub(crate) fn answer(&self, address: &str, cancel: &CancelToken) -> Result<Vec<u8>, Error> {
        let (topic, query) = address.split_once('?').unwrap_or((address, ""));
        let (query, findings) = (Query::parse(query), self.findings().unwrap_or_default());
        let (geometry, framebuffer) = (self.geometry.as_ref(), &self.framebuffer);
        self.guard(|| match topic {
            "picture" => framebuffer.pack(query.text("layer")).ok_or(Error::NotFound),
            "model" => {
                Ok(geometry.ok_or(Error::NotFound)?.pack(framebuffer.target.most_triangles()))
            }
            "findings" => Ok(json(&findings.list(geometry, self.caveats.clone()))),
            "heat" => Ok(json(&findings.heat(query.text("of"), framebuffer))),
            "pixel" => {
                let (lpe, wants_all) = (query.text("lpe"), query.text("all") == "1");
                Ok(json(&self.pixel(query.pixel()?, lpe, wants_all, cancel)?))
            }
            "cure" => Ok(json(&self.cure(&query, &findings, cancel)?)),
            "path" => {
                let (pixel, sample) = (query.pixel()?, query.number("sample")?);
                Ok(json(&self.path(pixel, sample, query.number("page")?, cancel)?))
            }
            _ => Err(Error::NotFound),
        })
    }

    pub(crate) fn pixel(
        &self,
        pixel: Pixel,
        lpe: &str,
        wants_all: bool,
        cancel: &CancelToken,
    ) -> Result<PixelDetails, Error> {
        let parse = || Lpe::parse(lpe).and_then(|lpe| lpe.check_names(&self.header).map(|()| lpe));
        let lpe = (!lpe.trim().is_empty()).then(parse).transpose();
        let lpe = lpe.map_err(|error| Error::Invalid(error.to_string()))?;
        let warning = lpe.as_ref().and_then(|lpe| self.why_nothing_matches(lpe));
        let mut ranking = SampleRanking::new(pixel, lpe, self.marker(pixel, cancel)?);
        let samples = Samples::AtMost(if wants_all { u32::MAX } else { QUICK_SAMPLES });
        self.source.observe(pixel, samples, &mut ranking, cancel)?;

        let mut details = ranking.finish(|sample| (self.replay)(pixel, sample, &[]));
        if let PathSource::Traced(_, settings) = &self.source {
            details.spp = settings.spp.into();
        }
        details.warning = warning;
        details.findings = self.findings().unwrap_or_default().in_pixel(pixel);
        Ok(details)
    }

    /// That of the finding with the index `of`, or else of a dark pixel.
    fn cure(
        &self,
        query: &Query<'_>,
        findings: &Findings,
        cancel: &CancelToken,
    ) -> Result<Option<Cure>, Error> {
        let Some(lab) = &self.lab else { return Ok(None) };
        let cause = if query.text("of").is_empty() {
            let (pixel, samples) = (query.pixel()?, Samples::AtMost(QUICK_SAMPLES));
            let mut explainer = Explainer::new(pixel, 0);
            self.source.observe(pixel, samples, &mut explainer, cancel)?;
            lab.cause_of_dark(pixel, explainer.finish().value.max_element())
        } else {
            let finding = findings.summary.findings.get(query.number::<usize>("of")?);
            finding.and_then(|finding| finding.cause.clone())
        };
        cancel.check()?;
        cause.map(|cause| Cure::new(cause, lab)).transpose()
    }

    fn why_nothing_matches(&self, lpe: &Lpe) -> Option<String> {
        if !self.known.contributions {
            return Some("The recording has no contribution events for a filter to match.".into());
        }
        (!lpe.can_match()).then(|| {
            format!(
                "\"{lpe}\" can match no path: one runs from C to L, and | binds tighter than \
                 sequence, so write (CDL)|(CGL) for either of two."
            )
        })
    }

    pub(crate) fn path(
        &self,
        pixel: Pixel,
        sample: u32,
        page: usize,
        cancel: &CancelToken,
    ) -> Result<PathPage, Error> {
        let (mut answer, marker) = (None, self.marker(pixel, cancel)?);
        let mut describe = on_path(|path| {
            answer = Some(catch_panic(Some((pixel, sample)), || {
                let marks = marker.marks(path);
                let findings: Vec<_> = marks.iter().map(|mark| &*mark.finding).collect();
                let replay = (self.replay)(pixel, sample, &findings);
                PathPage::new(path, page, &marks, self.geometry.as_ref(), replay)
            }));
            Flow::Break(())
        });
        self.source.observe(pixel, Samples::One(sample), &mut describe, cancel)?;
        answer.ok_or_else(|| {
            Error::Invalid(format!("there is no sample {sample} of pixel {pixel}"))
        })?
    }

    fn marker(&self, pixel: Pixel, cancel: &CancelToken) -> Result<Marker, Error> {
        let frame = Arc::clone(&self.findings().unwrap_or_default().summary);
        let spp = match &self.source {
            PathSource::Traced(_, settings) => {
                frame.samples.div_ceil(settings.region().area()) as u32
            }
            PathSource::Recorded(_) => u32::MAX,
        };
        self.marker.in_frame(frame, pixel, |explainer| {
            self.source.observe(pixel, Samples::AtMost(spp), explainer, cancel)
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use pathscope_render::{
        Coefficients, CustomMedium, Description, Interface, Material, Medium, Object,
    };

    use super::*;
    use crate::refine;

    #[derive(Debug)]
    struct Broken;

    impl CustomMedium for Broken {
        fn at(&self, _: DVec3) -> Coefficients {
            panic!("no fog today")
        }

        fn max_extinction(&self) -> f64 {
            100.0
        }
    }

    /// One pixel, which looks into a ball of that medium.
    fn broken_model() -> ViewerModel {
        let (mut world, mut settings) = (Description::default(), Settings::default());
        let center = world.camera.to_world.transform_point3(DVec3::NEG_Z * 11.0);
        let mut ball = Object::sphere("ball", center, 10.0, Material::invisible());
        let inside = Some(world.add_medium("fog", Medium::custom(Broken)));
        ball.interface = Some(Interface { inside, outside: None });
        world.objects.push(ball);
        (settings.width, settings.height, settings.spp) = (1, 1, 4);
        let info = PageInfo { command: "view it".into(), ..PageInfo::default() };
        let replay: ReplayCommand = Box::new(|pixel, sample, _| format!("trace {pixel} {sample}"));
        let scene = Arc::new(Scene::new(world).unwrap());
        ViewerModel::of_scene(info, PageTarget::Viewer, scene, settings, &Plan::default(), replay)
            .unwrap()
    }

    #[test]
    fn a_panic_is_an_error_with_its_replay() {
        let (model, cancel) = (broken_model(), CancelToken::default());
        let problem = |address| model.answer(address, &cancel).unwrap_err().to_string();
        assert_eq!(problem("pixel?x=0&y=0"), "panic: no fog today; replay it with: trace 0,0 0");
        assert!(problem("path?x=0&y=0&sample=2&page=0").ends_with("with: trace 0,0 2"));
        let render = model.guard(|| refine::in_passes(&model, &Plan::default(), None, &cancel));
        assert!(render.unwrap_err().to_string().ends_with("with: trace 0,0 0"));
        let outside_a_path = model.guard::<()>(|| panic!("lost"));
        assert_eq!(outside_a_path.unwrap_err().to_string(), "panic: lost; replay it with: view it");
    }
}
