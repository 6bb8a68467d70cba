//! What `lint` and the detectors have found, where an experiment can put it to the test.

use pathscope_events::ObjectId;
use pathscope_observe::{Finding, Severity, Summary, causes, names};
use pathscope_render::Bounds;

use super::{Kind, Symptom, missing};
use crate::lab::case::View;
use crate::lab::sight::Clue;
use crate::lint::CHECKS;

pub(in crate::lab) const CROSSING_DETECTORS: [&str; 3] = ["parity", "medium-state", "go-through"];

pub(in crate::lab) fn is_crossing(finding: &Finding) -> bool {
    finding.severity == Severity::Defect && CROSSING_DETECTORS.contains(&&*finding.detector)
}

fn symptom_of(finding: &Finding, kind: Kind, object: ObjectId, pixels: Vec<usize>) -> Symptom {
    let mut detectors = CHECKS.iter().map(|it| it.name).chain(CROSSING_DETECTORS);
    let detector = detectors.find(|name| *name == finding.detector).unwrap_or("unseen");
    let known = finding.cause.as_ref().and_then(|cause| {
        let code = causes::ALL.iter().find(|it| it.code == cause.code)?;
        Some((detector, *code, cause.text.trim_end_matches('.').into()))
    });
    let names = Vec::from_iter(finding.partner.clone());
    Symptom { known, names, ..Symptom::new(kind, Some(object), pixels, finding.symptom().into()) }
}

/// The survey's pixels over which an object's box lies.
fn over(view: &View<'_>, object: ObjectId) -> Vec<usize> {
    let corners = view.bounds(object).corners().filter_map(|it| view.probe.project(it));
    let Bounds { min, max } = Bounds::around(corners.map(|(film, _)| film.extend(0.0)));
    let holds = |index: &usize| {
        let point = missing::center(view.frame.pixels[*index]).extend(0.0);
        min.cmple(point).all() && point.cmple(max).all()
    };
    (0..view.frame.pixels.len()).filter(holds).collect()
}

/// The defects of the objects that the camera sees.
pub(super) fn linted(view: &View<'_>) -> Vec<Symptom> {
    let ids = std::cell::LazyCell::new(|| names::object_ids(view.header));
    let showing = |object| {
        view.frame.such_that(|it| it.has(Clue::Shows(object)) || it.subject == Some(object))
    };
    let of_finding = |finding: &Finding| {
        let object = *ids.get(finding.object.as_deref()?)?;
        let Some(partner) = &finding.partner else {
            return Some(symptom_of(finding, Kind::Linted, object, showing(object)));
        };
        let (partner, size) =
            (*ids.get(&**partner)?, |id: ObjectId| (view.bounds(id).size().length(), id));
        let (seen, mut pixels) = ([showing(object), showing(partner)].concat(), over(view, object));
        pixels.retain(|index| seen.contains(index));
        (size(object) <= size(partner))
            .then(|| symptom_of(finding, Kind::Coincident(partner), object, pixels))
    };
    // The detectors of paths report the rest, and with a count.
    let is_new = |it: &&Finding| it.severity == Severity::Defect && it.detector != "albedo";
    view.lint().iter().filter(is_new).take(64).filter_map(of_finding).collect()
}

pub(super) fn faulty(summary: &Summary, view: &View<'_>) -> Vec<Symptom> {
    let ids = std::cell::LazyCell::new(|| names::object_ids(view.header));
    let mut symptoms = Vec::<Symptom>::new();
    for finding in summary.findings.iter().filter(|it| is_crossing(it) && it.is_from_geometry) {
        let Some((name, &object)) = finding.object.as_deref().and_then(|it| ids.get_key_value(it))
        else {
            continue;
        };
        if symptoms.iter().all(|it| it.object != Some(object)) {
            // A replay sees one path, and `lint` the whole surface.
            let is_geometric = |it: &&Finding| {
                ["open-solid", "inverted", "mixed-winding", "coincident"].contains(&&*it.detector)
            };
            let linted = || {
                view.lint()
                    .iter()
                    .filter(is_geometric)
                    .find(|it| it.object.as_deref() == Some(name))
            };
            let source = finding.cause.is_none().then(linted).flatten().unwrap_or(finding);
            let mut symptom =
                symptom_of(source, Kind::Faulty, object, view.frame.such_that(|_| true));
            symptom.known.iter_mut().for_each(|it| {
                it.0 = CROSSING_DETECTORS
                    .into_iter()
                    .find(|it| *it == finding.detector)
                    .unwrap_or(it.0)
            });
            symptoms.push(symptom);
        }
    }
    symptoms
}

pub(super) fn buried(summary: &Summary, view: &View<'_>) -> Vec<Symptom> {
    let ids = std::cell::LazyCell::new(|| names::object_ids(view.header));
    let of_finding = |finding: &Finding| {
        let object = *ids.get(finding.object.as_deref()?)?;
        Some(symptom_of(finding, Kind::Buried, object, over(view, object)))
    };
    summary
        .findings
        .iter()
        .filter(|it| it.has_cause(causes::BURIED))
        .take(1024)
        .filter_map(of_finding)
        .collect()
}
