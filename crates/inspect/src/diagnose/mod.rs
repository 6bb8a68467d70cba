//! Runs detectors on a scene, and adds what only its geometry can tell.

mod crossings;
mod estimators;
mod intersection;
mod leak;
mod unseen;
mod why_black;

use std::sync::Arc;

use pathscope_events::Observer;
use pathscope_observe::{Check, Plan, Statistics, Summary};
use pathscope_render::{Error, Film, Probe, Render, Scene, Settings, Shard};

use crate::expect::{self, Expectations};
use crate::lab::{self, Lab};
use crate::scene_detector::{CheckedScene, Observed, SceneDetector};

/// The laws of physics judge about so many paths, which are traced once more for them.
const SURVEYED_PATHS: u64 = 32_768;

type Make = fn() -> Box<dyn SceneDetector>;

/// Every detector that needs the scene, by its name, in the order in which they conclude.
const SCENE_DETECTORS: [(&str, Make); 9] = [
    ("parity", || Box::new(crossings::Crossings("parity"))),
    ("medium-state", || Box::new(crossings::Crossings("medium-state"))),
    ("go-through", || Box::new(crossings::Crossings("go-through"))),
    ("leak", || Box::new(leak::LocatedLeak)),
    ("why-black", || Box::new(why_black::DoubtfulDarkness)),
    ("unseen", || Box::new(unseen::WhyUntouched)),
    ("intersection", || Box::new(intersection::Intersection)),
    (estimators::NAME, || Box::new(estimators::Estimators)),
    (expect::NAME, || Box::new(Expectations::default())),
];

/// The built-in detectors on one scene, those that need its geometry included.
pub struct Diagnosis<'a> {
    scene: CheckedScene<'a>,
    plan: Plan,
    /// The rows of the table that the plan chose.
    detectors: Vec<(&'static str, Box<dyn SceneDetector>)>,
    check: Check,
    lab: Option<&'a Lab>,
}

impl<'a> Diagnosis<'a> {
    /// Fails if the plan names a detector or an object that there is not.
    pub fn new(scene: &'a Scene, settings: &'a Settings, plan: &Plan) -> Result<Self, Error> {
        let (header, probe) = (Arc::new(scene.header(settings)), Probe::new(scene, settings));
        let names = [&SCENE_DETECTORS.map(|(name, _)| name)[..], &[lab::SURROUNDINGS]].concat();
        let mut check = plan.check_with_scene(&header, &names).map_err(Error::Invalid)?;
        // A detector that is asked for by name takes its statistics of every sample.
        if plan.detectors.is_empty() {
            check = check.skimming(&header, settings.region().area() * u64::from(settings.spp));
        }
        let chosen = SCENE_DETECTORS.map(|row| plan.runs(row.0, &header).then_some(row));
        let scene = CheckedScene { scene, settings, header, probe: Arc::new(probe) };
        let empty = Self { scene, plan: plan.clone(), detectors: Vec::new(), check, lab: None };
        let diagnosis =
            chosen.into_iter().flatten().fold(empty, |it, (name, make)| it.with(name, make()));
        Ok(diagnosis.expect(Expectations::default()))
    }

    /// Holds the scene to these expectations, in place of any earlier ones. A plan that names only
    /// other detectors leaves them out, unless they are [required](Expectations::required).
    #[must_use]
    pub fn expect(self, expectations: Expectations) -> Self {
        let is_required = expectations.is_required() || self.plan.names(expect::NAME);
        if is_required || self.plan.runs(expect::NAME, &self.scene.header) {
            self.with(expect::NAME, Box::new(expectations.required(is_required)))
        } else {
            self
        }
    }

    /// Tests its causes by experiment, in a lab of the same scene, if there is one.
    #[doc(hidden)]
    #[must_use]
    pub fn with_lab(self, lab: Option<&'a Lab>) -> Self {
        Self { lab, ..self }
    }

    fn with(mut self, name: &'static str, detector: Box<dyn SceneDetector>) -> Self {
        if let Some(of_paths) = detector.path_detector(&self.scene) {
            self.check = self.check.replace(name, of_paths);
        }
        self.detectors.retain(|(other, _)| *other != name);
        self.detectors.push((name, detector));
        self
    }

    /// Changes the check, to set its options or to add detectors of your own.
    #[must_use]
    pub fn configure(self, change: impl FnOnce(Check) -> Check) -> Self {
        Self { check: change(self.check), ..self }
    }

    /// What must observe a render of the scene before [`Self::finish_with`].
    pub fn observer(&mut self) -> &mut impl Observer {
        &mut self.check
    }

    /// Its detectors of single paths.
    #[doc(hidden)]
    pub fn into_check(self) -> Check {
        self.check
    }

    /// All that it has counted, for a shard to carry.
    #[doc(hidden)]
    pub fn statistics(&self) -> Statistics {
        self.check.statistics()
    }

    /// Takes in what a like one counted in other pixels.
    #[doc(hidden)]
    pub fn absorb(&mut self, statistics: Statistics) -> Result<(), String> {
        self.check.absorb(statistics, &self.scene.header)
    }

    /// The same, from the unzipped statistics of a shard of version 1.
    #[doc(hidden)]
    pub fn absorb_version_1(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.absorb(Statistics::from_version_1(bytes)?)
    }

    /// Renders the scene, and gives what was found.
    pub fn run(mut self) -> Result<Summary, Error> {
        let CheckedScene { scene, settings, .. } = self.scene;
        let film = Render::new(scene, settings).observe(&mut self.check).run()?;
        self.finish_with(&film)
    }

    /// What was found in the render that gave this film. If `estimators` was asked for, this renders
    /// three more times.
    pub fn finish_with(self, film: &Film) -> Result<Summary, Error> {
        self.configure(|check| check.was_stopped(film.was_stopped())).conclude(Some(film))
    }

    /// The same without the film. Expectations about the picture are then listed as skipped.
    pub fn finish(self) -> Result<Summary, Error> {
        self.conclude(None)
    }

    fn conclude(mut self, film: Option<&Film>) -> Result<Summary, Error> {
        if let Some(surveyor) = self.check.surveyor() {
            let CheckedScene { scene, settings, .. } = self.scene;
            let area = settings.region().area();
            let spp = (SURVEYED_PATHS / area).clamp(1, settings.spp.into()) as u32;
            let pixels =
                Shard::with_run(0, (area / SURVEYED_PATHS) as u32 | 1, 1).unwrap_or(Shard::WHOLE);
            let render = Render::new(scene, settings).samples(0..spp);
            render.resume(Film::blank(settings.region(), pixels)).observe(surveyor).run()?;
        }
        let mut summary = self.check.conclude();
        let observed = Observed { check: &self.check, film };
        for (_, detector) in &self.detectors {
            detector.conclude(&self.scene, &observed, &mut summary)?;
        }
        if let Some((lab, film)) = self.lab.zip(film) {
            lab.complete(&mut summary, film, &self.plan);
        }
        // Causes have been added, and the order depends on them.
        summary.add([]);
        Ok(summary)
    }
}
