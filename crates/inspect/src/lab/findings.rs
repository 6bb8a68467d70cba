//! Puts verdicts among the findings of a check, so that one mistake is one finding with one cause.

use pathscope_events::Pixel;
use pathscope_observe::{Example, Finding, Message, Severity, Summary, causes};

use super::sight::Clue;
use super::specimen::Specimen;
use super::survey::Survey;
use super::symptoms::{Kind, Symptom, is_crossing};
use super::trial::Verdict;

/// A symptom that fills this share of the frame leaves the other advice with nothing to go on.
const WHOLE_FRAME: f64 = 0.9;

pub(super) fn merge(
    summary: &mut Summary,
    verdicts: Vec<Verdict>,
    scene: &Specimen,
    survey: &Survey,
) {
    // A shadow, or the side of a thing that is away from the lights, is seldom a mistake.
    for finding in summary.findings.iter_mut().filter(|it| it.detector == "why-black") {
        if [causes::BLOCKED, causes::UNLIT].into_iter().any(|code| finding.has_cause(code)) {
            finding.effect = 0.0;
        }
    }
    for verdict in &verdicts {
        for symptom in [&verdict.symptom].into_iter().chain(&verdict.explains) {
            complete_defects(summary, symptom, verdict);
        }
    }
    let mut added = Vec::<Finding>::new();
    for verdict in &verdicts {
        let Some(mut finding) = advice(summary, verdict, scene, survey) else { continue };
        if verdict.is_tested() {
            let is_moot = |it: &mut Finding| {
                it.severity == Severity::Advice && goes_with(it, verdict, scene, survey)
            };
            let moot: Vec<_> = summary.findings.extract_if(.., is_moot).collect();
            inherit(&mut finding, &moot);
            added.extend(moot.into_iter().filter_map(|it| as_consequence(it, &finding)));
        }
        let is_same =
            |it: &Finding| (&it.detector, &it.object) == (&finding.detector, &finding.object);
        let twin: Vec<_> = summary.findings.extract_if(.., |it| is_same(it)).collect();
        added.retain(|it| !is_same(it) || it.follows.is_none());
        if !added.iter().any(is_same) {
            inherit(&mut finding, &twin);
            added.push(finding);
        }
    }
    summary.add(added);
}

/// A defect keeps what was seen, and gets the cause.
fn complete_defects(summary: &mut Summary, symptom: &Symptom, verdict: &Verdict) {
    let is_own = |it: &&mut Finding| {
        is_crossing(it) && it.object.as_deref().is_some_and(|name| symptom.is_about(name))
    };
    for finding in
        summary.findings.iter_mut().filter(is_own).filter(|_| symptom.kind == Kind::Faulty)
    {
        if verdict.is_tested() || (finding.cause.is_none() && verdict.cause.is_some()) {
            finding
                .set_message(Message { cause: verdict.cause.clone(), ..finding.symptom().into() });
        }
    }
}

/// The finding of a verdict, unless the check has said as much already.
fn advice(
    summary: &mut Summary,
    verdict: &Verdict,
    scene: &Specimen,
    survey: &Survey,
) -> Option<Finding> {
    let Verdict { symptom, cause, blamed, refuted, .. } = verdict;
    let is_tested = verdict.is_tested();
    let is_defect_of_it = |it: &Finding| {
        is_crossing(it) && it.object.as_deref().is_some_and(|name| symptom.is_about(name))
    };
    let subject = symptom.object.map(|object| scene.header.object_name(object));
    let object = blamed.as_deref().or(subject);
    let mut message = Message { cause: cause.clone(), ..symptom.text.as_str().into() };
    match symptom.kind {
        Kind::Faulty => return None,
        Kind::Linted | Kind::Coincident(_) | Kind::WrongIndex(_)
            if summary.findings.iter().any(is_defect_of_it) =>
        {
            return None;
        }
        Kind::Dark if !is_tested => {
            let mut has_said_so = false;
            for finding in summary.findings.iter_mut().filter(|it| it.detector == "why-black") {
                let is_there = lies_in(finding, survey, |index| symptom.pixels.contains(&index));
                if is_there && finding.cause.as_ref().is_some_and(|it| refuted.contains(&&*it.code))
                {
                    finding.set_message(finding.symptom().into());
                }
                has_said_so |= is_there;
            }
            (!has_said_so && symptom.is_certain).then_some(())?;
            message.guesses = message.cause.take().map(|cause| cause.text);
        }
        // Other detectors report these, and only a cure shows that they matter.
        Kind::DeadLight(_) | Kind::BehindGlass(_) | Kind::Truncated if !is_tested => return None,
        _ if cause.is_none() => return None,
        _ => {}
    }
    let mut finding = Finding::new(symptom.detector(), Severity::Advice, object, message);
    let share = survey.share(symptom.pixels.len());
    if symptom.counts_pixels() {
        finding.count = (share * summary.samples as f64).round() as u64;
        let middle = |axis: fn(Pixel) -> u32| {
            let sum: u64 =
                symptom.pixels.iter().map(|&it| u64::from(axis(survey.pixels[it]))).sum();
            (sum / symptom.pixels.len() as u64) as u32
        };
        let middle = Pixel::new(middle(|it| it.x), middle(|it| it.y));
        let pixels = symptom.pixels.iter().map(|&index| survey.pixels[index]);
        finding
            .examples
            .extend(pixels.min_by_key(|it| distance(*it, middle)).map(Example::at_start));
    }
    (finding.share, finding.effect, finding.is_aggregate) = (Some(share), verdict.effect, true);
    Some(finding)
}

/// Another detector's advice that points the same way stays, with the tested cause for its guess.
fn as_consequence(mut advice: Finding, root: &Finding) -> Option<Finding> {
    let (own, tested) = (advice.cause.as_ref()?, root.cause.as_ref()?);
    let is_shut_in = |it: &Finding| it.has_cause(causes::BURIED) || it.has_cause(causes::BLOCKED);
    let agrees = own.family() == tested.family() || is_shut_in(&advice) && is_shut_in(root);
    (agrees && advice.detector != root.detector).then_some(())?;
    advice.set_message(Message { cause: root.cause.clone(), ..advice.symptom().into() });
    advice.follows = Some(root.detector.clone());
    Some(advice)
}

/// It takes over the samples of the findings of its detector that it replaces, which are exact.
fn inherit(finding: &mut Finding, replaced: &[Finding]) {
    let mut alike = replaced.iter().filter(|it| it.detector == finding.detector && it.count > 0);
    if let Some(largest) = alike.next() {
        // The survey's count is an estimate. One that is far from it is of only a part, or of more.
        let is_near = largest.count <= 2 * finding.count && finding.count <= 2 * largest.count;
        if largest.object == finding.object && (is_near || finding.detector != "why-black") {
            (finding.count, finding.share) = (largest.count, largest.share);
        }
        finding.examples.clone_from(&largest.examples);
        finding.primitives.clone_from(&largest.primitives);
        finding.pixels =
            [largest].into_iter().chain(alike).flat_map(|it| &it.pixels).copied().collect();
    }
}

/// Whether a piece of advice is about what the verdict's cure takes away.
fn goes_with(finding: &Finding, verdict: &Verdict, scene: &Specimen, survey: &Survey) -> bool {
    let Verdict { symptom, after, explains, blamed, .. } = verdict;
    let name = finding.object.as_deref();
    let object = || scene.header.find_object(name?);
    let is_named = name.is_some() && name == blamed.as_deref()
        || explains.iter().chain([symptom]).any(|it| name.is_some_and(|name| it.is_about(name)));
    let fills_frame =
        symptom.kind == Kind::Dark && survey.share(symptom.pixels.len()) >= WHOLE_FRAME;
    match finding.detector.as_str() {
        "why-black" => {
            let is_lit = |index: usize| {
                survey.is_dark(&survey.sights[index]) && !survey.is_dark(&after[index])
            };
            fills_frame || is_named || lies_in(finding, survey, is_lit)
        }
        "unseen" => {
            let is_shown = |object| after.iter().any(|it| it.has(Clue::Shows(object)));
            fills_frame
                || is_named
                || finding.count == 0 && explains.len() < 64 && object().is_some_and(is_shown)
        }
        "max-depth" => {
            let is_about_depth =
                explains.iter().chain([symptom]).any(|it| it.kind == Kind::Truncated);
            finding.has_cause(causes::DEPTH_TOO_LOW) && (fills_frame || is_about_depth)
        }
        "shading-normal" => is_named && symptom.kind == Kind::Leaning,
        _ => false,
    }
}

/// Whether the survey's pixel that is nearest to one of a finding's examples, or one beside it, passes a test.
fn lies_in(finding: &Finding, survey: &Survey, test: impl Fn(usize) -> bool) -> bool {
    const NEAREST: usize = 4;
    finding.examples.iter().take(3).any(|example| {
        let mut places: Vec<_> = (0..survey.pixels.len()).collect();
        places.sort_by_key(|&index| distance(survey.pixels[index], example.pixel));
        places.into_iter().take(NEAREST).any(&test)
    })
}

fn distance(a: Pixel, b: Pixel) -> u32 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}
