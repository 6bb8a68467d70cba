//! Results as JUnit XML, which CI systems show.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use html_escape::encode_double_quoted_attribute;

use crate::run::{Run, is_same_place};

pub struct Case {
    pub name: String,
    pub outcome: Outcome,
    /// One line on why it did not pass.
    pub message: String,
    pub details: String,
}

#[derive(PartialEq)]
pub enum Outcome {
    Passed,
    /// With its type.
    Failure(String),
    /// It gave no verdict, though it should have.
    Error,
    Skipped,
}

/// Writes the cases of one command, if there is a file to write.
pub fn write(path: Option<&Path>, command: &str, cases: &[Case], run: &Run<'_>) -> Result<()> {
    // The error that it is to hold may be that this file is an input.
    let is_input = |path: &Path| run.inputs().iter().any(|input| is_same_place(input, path));
    let Some(path) = path.filter(|path| !is_input(path)) else { return Ok(()) };
    let count = |outcome: Outcome| cases.iter().filter(|case| case.outcome == outcome).count();
    let (tests, errors, skipped) = (cases.len(), count(Outcome::Error), count(Outcome::Skipped));
    let failures = tests - errors - skipped - count(Outcome::Passed);
    run.write(path, |out| {
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(
            out,
            r#"<testsuite name="pathscope {command}" tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}">"#
        )?;
        for case in cases {
            let [name, message, details] = [&case.name, &case.message, &case.details].map(|it| escaped(it));
            let body = match &case.outcome {
                Outcome::Passed if details.is_empty() => String::new(),
                Outcome::Passed => format!("<system-out>{details}</system-out>"),
                Outcome::Failure(kind) => {
                    format!(r#"<failure message="{message}" type="{}">{details}</failure>"#, escaped(kind))
                }
                Outcome::Error => format!(r#"<error message="{message}">{details}</error>"#),
                Outcome::Skipped => format!(r#"<skipped message="{message}"/>"#),
            };
            writeln!(out, r#"  <testcase classname="{command}" name="{name}">{body}</testcase>"#)?;
        }
        Ok(writeln!(out, "</testsuite>")?)
    })
}

/// XML cannot hold most control characters, not even as references.
fn escaped(text: &str) -> String {
    let is_forbidden =
        |it: char| it.is_control() && it != '\n' || matches!(it, '\u{fffe}' | '\u{ffff}');
    encode_double_quoted_attribute(&text.replace(is_forbidden, " ")).into()
}
