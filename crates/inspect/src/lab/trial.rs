//! Tries the cures of symptoms, within a budget.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use pathscope_import::definition::Definition;
use pathscope_observe::{Cause, Finding, Plan};
use pathscope_render::Probe;

use super::Lab;
use super::budget::{self, Budget};
use super::case::{Case, View};
use super::experiments::{self, Cure, Proposal};
use super::measure::Outcome;
use super::sight::Sight;
use super::specimen::Specimen;
use super::survey::Survey;
use super::symptoms::{CROSSING_DETECTORS, Kind, Symptom};

/// One for each pixel of a survey.
type Sights = Rc<[Sight]>;

/// What became of a symptom.
pub(super) struct Verdict {
    pub symptom: Symptom,
    /// It is tested if a cure was found, and else at most a guess.
    pub cause: Option<Cause>,
    /// What to name in the finding, if not the symptom's object.
    pub blamed: Option<String>,
    /// The codes of the causes whose cures did not help.
    pub refuted: Vec<&'static str>,
    /// How much the cure changes the picture.
    pub effect: f64,
    /// The symptoms that go with this one.
    pub explains: Vec<Symptom>,
    /// The survey's pixels with the cure.
    pub after: Vec<Sight>,
    /// The cause without what was measured, and its cure.
    cured_by: Option<(Proposal, Cure)>,
}

impl Verdict {
    pub fn is_tested(&self) -> bool {
        self.cured_by.is_some()
    }
}

pub(super) struct Trials<'a> {
    lab: &'a Lab,
    frame: &'a Survey,
    /// The pixels that are traced again: the frame's, or a single one.
    survey: &'a Survey,
    probe: Probe,
    budget: Budget,
    lint: OnceCell<Vec<Finding>>,
    /// The survey's pixels with each fix so far, and whether their paths were checked.
    traced: BTreeMap<(Vec<Definition>, bool), Option<Sights>>,
}

impl<'a> Trials<'a> {
    pub fn new(lab: &'a Lab, frame: &'a Survey, budget: Budget) -> Self {
        let probe = Probe::new(&lab.original.scene, &lab.original.file.settings);
        budget.charge(frame.rays);
        Self {
            lab,
            frame,
            survey: frame,
            probe,
            budget,
            lint: OnceCell::new(),
            traced: BTreeMap::new(),
        }
    }

    /// Judges cures by other pixels than the frame's.
    pub fn on(self, survey: &'a Survey) -> Self {
        Self { survey, ..self }
    }

    pub fn view(&self) -> View<'_> {
        let Self { lab, frame, probe, budget, lint, .. } = self;
        let Specimen { file, header, .. } = &lab.original;
        View { lab, scene: &file.description, header, frame, probe, budget, lint }
    }

    /// Takes symptoms in order. One that goes with the cure of an earlier one gets no verdict of its own.
    pub fn settle(&mut self, symptoms: Vec<Symptom>) -> Vec<Verdict> {
        let mut verdicts: Vec<Verdict> = Vec::new();
        for symptom in symptoms {
            match verdicts.iter().position(|earlier| self.shares_cure(&symptom, earlier)) {
                Some(earlier) => verdicts[earlier].explains.push(symptom),
                None => verdicts.push(self.examine(symptom)),
            }
        }
        verdicts
    }

    /// Whether the cure of a verdict makes this symptom go too.
    pub fn shares_cure(&mut self, symptom: &Symptom, verdict: &Verdict) -> bool {
        let Some((proposal, cure)) = &verdict.cured_by else { return false };
        symptom.may_follow_from(&verdict.symptom, proposal.blamed.as_deref())
            && self.judge(symptom, &cure.fix, 0.5).is_some_and(|relief| relief.is_some())
    }

    /// The cause of a symptom that stands alone, tested or guessed.
    pub fn cause_of(&mut self, symptom: Symptom) -> Option<Cause> {
        self.examine(symptom).cause
    }

    fn examine(&mut self, symptom: Symptom) -> Verdict {
        let sights = symptom.pixels.iter().map(|&index| &self.survey.sights[index]).collect();
        let proposals =
            experiments::propose(&Case { view: &self.view(), symptom: &symptom, sights });
        let (refuted, explains, after) = Default::default();
        let effect = self.survey.share(symptom.pixels.len());
        let mut verdict = Verdict {
            symptom,
            cause: None,
            blamed: None,
            refuted,
            effect,
            explains,
            after,
            cured_by: None,
        };
        let mut guess = None;
        for proposal in proposals {
            let mut is_refuted = !proposal.cures.is_empty();
            for cure in &proposal.cures {
                match self.judge(&verdict.symptom, &cure.fix, proposal.least) {
                    Some(Some(relief)) => {
                        return self.confirmed(verdict, (proposal.clone(), cure.clone()), &relief);
                    }
                    Some(None) => {}
                    None => is_refuted = false,
                }
            }
            if is_refuted && !verdict.symptom.is_its_own_proof() {
                verdict.refuted.push(proposal.code);
            } else {
                guess = guess.or(Some(proposal));
            }
        }
        if let Some(Proposal { code, cause, blamed, .. }) = guess {
            (verdict.cause, verdict.blamed) = (Some(Cause::new(code, format!("{cause}."))), blamed);
        }
        verdict
    }

    fn confirmed(
        &mut self,
        verdict: Verdict,
        (proposal, cure): (Proposal, Cure),
        relief: &str,
    ) -> Verdict {
        let mut cause =
            Cause::new(proposal.code, format!("{}. {} {relief}.", proposal.cause, cure.action));
        (cause.tested, cause.fix) =
            (true, cure.fix.iter().map(|(key, value)| format!("{key}={value}")).collect());
        let after = self
            .sights(&cure.fix, verdict.symptom.needs_check())
            .map_or(Vec::new(), |it| it.to_vec());
        let effect =
            Outcome { survey: self.survey, before: &self.survey.sights, after: &after }.effect();
        let blamed = proposal.blamed.clone();
        Verdict {
            cause: Some(cause),
            blamed,
            effect,
            after,
            cured_by: Some((proposal, cure)),
            ..verdict
        }
    }

    /// What a fix does to a symptom, unless it could not be tried.
    fn judge(
        &mut self,
        symptom: &Symptom,
        fix: &[Definition],
        least: f64,
    ) -> Option<Option<String>> {
        let (survey, is_checked) = (self.survey, symptom.needs_check());
        let checked = if is_checked { Some(self.sights(&[], true)?) } else { None };
        let before = checked.as_deref().unwrap_or(&survey.sights);
        // A rare defect may not show in the survey at all.
        if symptom.kind == Kind::Faulty && !symptom.shows_in(before) {
            return None;
        }
        let after = self.sights(fix, is_checked)?;
        Some(Outcome { survey, before, after: &after }.relief(symptom, least))
    }

    fn sights(&mut self, fix: &[Definition], is_checked: bool) -> Option<Sights> {
        let key = (fix.to_vec(), is_checked);
        if !self.traced.contains_key(&key) {
            let sights = self.lab.runs_experiments.then(|| self.trace(fix, is_checked)).flatten();
            self.traced.insert(key.clone(), sights);
        }
        self.traced[&key].clone()
    }

    fn trace(&self, fix: &[Definition], is_checked: bool) -> Option<Sights> {
        // Holding each path to the detectors takes as long again as tracing it.
        let factor = 1 + u64::from(is_checked);
        self.budget.has(factor * self.survey.rays).then_some(())?;
        let changed = if fix.is_empty() { None } else { Some(self.changed(fix)?) };
        let specimen = changed.as_ref().unwrap_or(&self.lab.original);
        let check = is_checked
            .then(|| Plan::of(CROSSING_DETECTORS).check(&specimen.header))
            .transpose()
            .ok()?;
        let (sights, rays) = specimen.trace(&self.survey.pixels, self.survey.spp, check.as_ref());
        self.budget.charge(factor * rays);
        Some(sights.into())
    }

    /// The scene as the command line would load it with a fix. There is none if the file does not
    /// take all of that.
    fn changed(&self, fix: &[Definition]) -> Option<Specimen> {
        let Lab { original, variants, has_fixed_depth, .. } = self.lab;
        let scene = &original.file.description;
        self.budget.spend(budget::of_loading(scene, variants.text_size())).then_some(())?;
        let file = variants
            .with(fix)
            .ok()
            .filter(|file| fix.iter().all(|(key, _)| !file.lints.ignores(key)))?;
        let keeps_tree = file.description.objects_kept_from(scene).is_some();
        self.budget.spend(budget::of_building(&file.description, keeps_tree)).then_some(())?;
        original.changed(file, *has_fixed_depth).ok()
    }
}
