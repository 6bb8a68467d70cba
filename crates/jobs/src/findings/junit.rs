//! Findings as JUnit XML.

use std::path::Path;

use anyhow::Result;

use super::result::{CheckResult, Inconclusive, JudgedFinding, SkippedDetector};
use crate::output::junit::{self, Case, Outcome};
use crate::run::Run;

/// Does a check or a lint of `subject`, and writes how it ended, even if that was in an error.
pub fn with_junit(
    path: Option<&Path>,
    (command, subject): (&str, &str),
    run: &mut Run<'_>,
    work: impl FnOnce(&mut Run<'_>) -> Result<CheckResult>,
) -> Result<CheckResult> {
    path.iter().try_for_each(|path| run.will_write(path))?;
    let outcome = work(run);
    let result = outcome
        .as_ref()
        .map_or_else(|error| error.downcast_ref::<Inconclusive>().map(|it| &it.result), Some);
    let whole = |outcome, message: String| Case {
        name: subject.into(),
        outcome,
        details: message.clone(),
        message,
    };
    let mut cases = Vec::from_iter(match &outcome {
        Ok(result) => result.passed().then(|| whole(Outcome::Passed, String::new())),
        Err(error) => Some(whole(Outcome::Error, format!("{error:#}"))),
    });
    cases.extend(result.iter().flat_map(|it| &it.findings).map(|it| of_finding(it, subject)));
    let skip = |SkippedDetector { detector, reason, .. }: &SkippedDetector| Case {
        name: format!("{subject}: {detector}"),
        ..whole(Outcome::Skipped, reason.clone())
    };
    cases.extend(result.iter().flat_map(|it| &it.skipped).map(skip));
    let written = junit::write(path, command, &cases, run);
    outcome?.unless_failed(written)
}

fn of_finding(finding: &JudgedFinding, subject: &str) -> Case {
    let JudgedFinding { detector, object, message, symptom, examples, cause, .. } = finding;
    let object = object.as_ref().map(|name| format!(" on {name}")).unwrap_or_default();
    let kind = cause.as_ref().map_or(detector.clone(), |cause| cause.code.to_string());
    let lines = [&**message].into_iter().chain(examples.first().map(|it| &*it.replay));
    Case {
        name: format!("{subject}: {detector}{object}"),
        outcome: if finding.fails() { Outcome::Failure(kind) } else { Outcome::Passed },
        message: symptom.clone(),
        details: Vec::from_iter(lines).join("\n"),
    }
}
