//! Finds the cause of a wrong picture by experiment: change one thing with `-D`, trace some pixels
//! again, and see whether the symptom goes.
//!
//! A `survey` of the frame gives `symptoms`, the table of `experiments` proposes cures for
//! each, and a `trial` measures them. None of it reads a clock, so it is repeatable.

mod budget;
mod case;
mod experiments;
mod findings;
mod measure;
mod sight;
mod specimen;
mod survey;
mod symptoms;
mod trial;

use std::sync::{Arc, OnceLock};

use pathscope_events::Pixel;
use pathscope_import::{Imported, Variants};
use pathscope_observe::{Cause, CauseCode, Plan, Summary, causes};
use pathscope_render::{Error, Film, Region, Render, Scene, Settings};

use budget::Budget;
use specimen::Specimen;
use survey::Survey;
use symptoms::{Kind, Symptom};
use trial::{Trials, Verdict};

/// The detector of a camera or of glass that takes itself to be in something else than it is.
pub const SURROUNDINGS: &str = "surroundings";
/// What it finds.
pub const DESCRIPTION: &str = "Finds a camera whose rays do not start in the medium that it stands \
    in, and glass inside glass or a liquid that refracts as if something else were around it.";
/// The causes that its findings can have.
pub const CAUSES: &[CauseCode] = &[causes::IN_MEDIUM, causes::NESTED_INDEX];

/// The longer side of the pictures that show a cure, and their samples.
const PICTURE_SIDE: u32 = 160;
const PICTURE_SPP: u32 = 16;

/// A scene, with the means to load it again with a change.
pub struct Lab {
    original: Specimen,
    variants: Variants,
    /// Without experiments it still reports symptoms, and guesses their causes.
    runs_experiments: bool,
    /// Whether a flag has set the depth limit, so that no definition can.
    has_fixed_depth: bool,
    survey: OnceLock<Survey>,
    /// Those that every dark pixel is first held to.
    verdicts: OnceLock<Vec<Verdict>>,
}

impl Lab {
    /// `scene` is that of the file's description, and `variants` are of the same load.
    pub fn new(scene: Arc<Scene>, file: Imported, variants: Variants) -> Self {
        let (survey, verdicts) = Default::default();
        let original = Specimen::original(scene, file);
        Self {
            original,
            variants,
            runs_experiments: true,
            has_fixed_depth: false,
            survey,
            verdicts,
        }
    }

    /// Whether to try cures, and whether one may change the depth limit.
    #[must_use]
    pub fn configured(self, runs_experiments: bool, has_fixed_depth: bool) -> Self {
        Self { runs_experiments, has_fixed_depth, ..self }
    }

    fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of_frame(&self.original))
    }

    /// Adds what experiments show to the findings of the check that gave this film.
    pub fn complete(&self, summary: &mut Summary, film: &Film, plan: &Plan) {
        let watches_some = plan.detectors.iter().any(|(_, object)| object.is_some());
        if film.was_stopped() || watches_some {
            return;
        }
        let survey = self.survey();
        let mut trials = Trials::new(self, survey, Budget::of_check(film.rays()));
        let mut header = (*self.original.header).clone();
        header.cropped = film.region().area() < u64::from(header.width) * u64::from(header.height);
        let is_wanted = |symptom: &Symptom| {
            plan.runs(symptom.detector(), &header) && symptom.is_borne_out_by(film, survey)
        };
        let mut all = symptoms::in_survey(&trials.view());
        all.extend(symptoms::in_findings(summary, &trials.view()));
        all.retain(is_wanted);
        let verdicts = trials.settle(all);
        findings::merge(summary, verdicts, &self.original, survey);
    }

    /// Why a pixel of this value is black, if it is nearly so and the cause can be found. Where a
    /// check names a cause whose cure lights the pixel, it is that one.
    pub fn cause_of_dark(&self, pixel: Pixel, value: f64) -> Option<Cause> {
        let frame = self.survey();
        let own = Survey::of_pixel(&self.original, pixel, frame);
        if !own.is_dark(&own.sights[0]) || own.sights[0].is_empty() || !own.could_be_dark(value) {
            return None;
        }
        let verdicts = self.verdicts.get_or_init(|| {
            let mut trials = Trials::new(self, frame, Budget::of_check(0));
            let symptoms = symptoms::in_survey(&trials.view());
            trials.settle(symptoms)
        });
        let mut trials = Trials::new(self, frame, Budget::of_pixel()).on(&own);
        let dark = Symptom::new(Kind::Dark, own.sights[0].subject, vec![0], String::new());
        let shared = verdicts.iter().find(|it| trials.shares_cure(&dark, it));
        // A black object has one reason, even at a rim that its cure leaves dark.
        let is_of_object = |it: &&Verdict| {
            let name = dark.object.map(|object| self.original.header.object_name(object));
            let is_same = it.symptom.kind == Kind::Dark && it.symptom.object == dark.object;
            it.is_tested() && is_same && name.is_some() && it.blamed.as_deref() == name
        };
        let shared = shared.or_else(|| verdicts.iter().find(is_of_object));
        shared.map(|verdict| verdict.cause.clone()).unwrap_or_else(|| trials.cause_of(dark))
    }

    /// Small pictures of the scene as it is, and with the fix of a cause that this has found.
    pub fn before_and_after(&self, cause: &Cause) -> Result<[Film; 2], Error> {
        let fix: Vec<_> =
            cause.fix.iter().filter_map(|it| pathscope_import::definition::parse(it)).collect();
        let changed =
            self.variants.with(&fix).map_err(|error| Error::Invalid(error.to_string()))?;
        let cured = self.original.changed(changed, self.has_fixed_depth)?;
        let draw = |it: &Specimen| Render::new(&it.scene, &thumbnail(&it.file.settings)).run();
        Ok([draw(&self.original)?, draw(&cured)?])
    }
}

fn thumbnail(whole: &Settings) -> Settings {
    let (mut settings, Region { x0, y0, x1, y1 }) = (whole.clone(), whole.region());
    let scale = f64::from(PICTURE_SIDE) / f64::from((x1 - x0).max(y1 - y0));
    let scale = scale.min(f64::from(u16::MAX) / f64::from(whole.width.max(whole.height)));
    let [down, up] =
        [f64::floor, f64::ceil].map(|round| move |side: u32| round(f64::from(side) * scale) as u32);
    (settings.width, settings.height) = (up(whole.width), up(whole.height));
    settings.crop = Some(Region::new(down(x0), down(y0), up(x1), up(y1)));
    (settings.spp, settings.guiding) = (PICTURE_SPP, false);
    settings
}
