//! How a broken expectation is reported.

use pathscope_import::expectation::Expectation;
use pathscope_observe::{CauseCode, Finding, Message, Severity, Why, causes};

/// The `detector` of the findings.
pub const NAME: &str = "expectation";

/// What they are about.
pub const DESCRIPTION: &str = "The scene breaks one of its [[expect]] tables, which say what is \
    visible or hidden, which paths must not exist, what is brighter than what, and the range of a \
    parameter or of a frame metric. They are read from the scene, from NAME.expect.toml beside it, \
    and from each --expect FILE.";

/// The causes that they can have. Most have none: that a picture is not as meant seldom says why.
pub const CAUSES: &[CauseCode] = &[causes::WRONG_PARAMETER, causes::TOO_BRIGHT, causes::NOT_FINITE];

pub(super) fn finding(
    expectation: &Expectation,
    severity: Severity,
    object: Option<&str>,
    what: &str,
    cause: Why,
) -> Finding {
    let why = expectation.why.as_ref().map(|why| format!(" ({why})")).unwrap_or_default();
    let message = Message::new(format_args!("{}: {what}{why}.", expectation.location), cause);
    let mut finding = Finding::new(NAME, severity, object, message);
    finding.is_aggregate = true;
    finding.claim = expectation.location.line.map(|line| format!("line {line}"));
    finding
}

pub(super) fn needs_whole_frame(expectation: &Expectation) -> String {
    format!("{} needs the whole frame", expectation.location)
}
