//! What came of each test.

use pathscope_conform::{Outcome, Status, Test};
use pathscope_observe::Cause;
use schemars::JsonSchema;
use serde::Serializer;
use serde_derive::Serialize;

use crate::output::junit::{self, Case};

/// What came of testing a renderer.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ConformResult {
    /// In order, so the first that failed is the one to mend.
    pub tests: Vec<ConformTest>,
}

/// What came of one test.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ConformTest {
    /// Its name, which is also the stem of its files.
    pub name: String,
    /// What its picture shows.
    pub about: &'static str,
    /// `passed`, `failed`, `skipped`, or `blocked` by an earlier failure.
    #[serde(serialize_with = "status")]
    #[schemars(with = "String")]
    pub status: Status,
    /// What was measured, or why nothing was. It is empty for most passes.
    pub message: String,
    /// Why it failed. There is none if the renderer gave no picture to judge.
    pub cause: Option<Cause>,
}

impl ConformResult {
    pub(super) fn new(tests: &[Test], outcomes: &[Outcome]) -> Self {
        let test = |(test, outcome): (&Test, &Outcome)| ConformTest {
            name: test.name.clone(),
            about: test.about,
            status: outcome.status,
            message: outcome.message.clone(),
            cause: outcome.cause.clone(),
        };
        Self { tests: tests.iter().zip(outcomes).map(test).collect() }
    }

    /// How many tests ended so.
    pub fn count(&self, status: Status) -> usize {
        self.tests.iter().filter(|test| test.status == status).count()
    }

    /// Whether some tests ran and none failed, which is when the command exits with 0.
    pub fn passed(&self) -> bool {
        self.count(Status::Failed) == 0 && self.count(Status::Passed) > 0
    }

    /// The kind of shape that it drew, if it was asked for both and skipped the other.
    pub(super) fn only_shape(&self) -> Option<&'static str> {
        let status = |name| Some(self.tests.iter().find(|test| test.name == name)?.status);
        match (status("outline-spheres")?, status("outline-triangles")?) {
            (Status::Passed, Status::Skipped) => Some("spheres"),
            (Status::Skipped, Status::Passed) => Some("triangles"),
            _ => None,
        }
    }

    /// The counts, as in "61 passed, 1 failed, 20 blocked".
    pub fn summary(&self) -> String {
        let all = [Status::Passed, Status::Failed, Status::Blocked, Status::Skipped];
        let shown = all.into_iter().filter(|it| *it == Status::Passed || self.count(*it) > 0);
        Vec::from_iter(shown.map(|it| format!("{} {}", self.count(it), it.name()))).join(", ")
    }
}

fn status<S: Serializer>(status: &Status, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(status.name())
}

impl ConformTest {
    pub(super) fn junit_case(&self) -> Case {
        let (code, text) =
            self.cause.as_ref().map_or(("no-picture", ""), |it| (&it.code, &it.text));
        let (outcome, details) = match self.status {
            Status::Passed => (junit::Outcome::Passed, ""),
            Status::Failed => (junit::Outcome::Failure(code.into()), text),
            _ => (junit::Outcome::Skipped, ""),
        };
        Case {
            name: self.name.clone(),
            outcome,
            message: self.message.clone(),
            details: details.into(),
        }
    }
}
