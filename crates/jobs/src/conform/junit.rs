//! The result as JUnit XML.

use std::io::{self, Write};

use html_escape::encode_double_quoted_attribute as attribute;
use pathscope_conform::Status;

use super::result::ConformResult;

pub(super) fn write(out: &mut impl Write, result: &ConformResult) -> io::Result<()> {
    let (tests, failures) = (result.tests.len(), result.count(Status::Failed));
    let skipped = result.count(Status::Skipped) + result.count(Status::Blocked);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<testsuite name="pathscope conform" tests="{tests}" failures="{failures}" errors="0" skipped="{skipped}">"#
    )?;
    for test in &result.tests {
        write!(out, r#"  <testcase classname="conform" name="{}">"#, test.name)?;
        let message = test.message.replace(char::is_control, " ");
        let (code, text) =
            test.cause.as_ref().map_or(("no-picture", ""), |it| (&it.code, &it.text));
        match test.status {
            Status::Passed => {}
            Status::Failed => write!(
                out,
                r#"<failure message="{}" type="{code}">{}</failure>"#,
                attribute(&message),
                attribute(text)
            )?,
            _ => write!(out, r#"<skipped message="{}"/>"#, attribute(&message))?,
        }
        writeln!(out, "</testcase>")?;
    }
    writeln!(out, "</testsuite>")
}
