//! The tests of a renderer.

use std::io::{self, Write};
use std::path::Path;

use pathscope::jobs::text::quote;
use pathscope::jobs::{ConformResult, ConformWriteResult, TestStatus};

use super::terminal::{BAD, DOUBTFUL, GOOD, Out, STRONG, wrapped};

/// Tests that ended in the same way are listed together, and those that were blocked or passed
/// without remark only if `verbose`.
pub fn write(out: &mut Out, result: &ConformResult, verbose: bool) -> io::Result<()> {
    let key = |index: usize| (result.tests[index].status, &result.tests[index].message);
    let all = 0..result.tests.len();
    for first in all.clone().filter(|&index| verbose || (0..index).all(|it| key(it) != key(index)))
    {
        let test = &result.tests[first];
        let style = match test.status {
            TestStatus::Failed => BAD,
            TestStatus::Skipped => DOUBTFUL,
            TestStatus::Passed if verbose || !test.message.is_empty() => GOOD,
            _ if !verbose => continue,
            _ => STRONG,
        };
        let others = match all.clone().filter(|it| key(*it) == key(first)).count() - 1 {
            count if count > 0 && !verbose => format!(" and {count} more"),
            _ => String::new(),
        };
        writeln!(out, "{style}{}{style:#} {}{others}", test.status.name(), test.name)?;
        if test.cause.is_some() {
            writeln!(out, "{}", wrapped(&format!("The scene: {}", test.about), 2))?;
        }
        if !test.message.is_empty() {
            writeln!(out, "{}", wrapped(&test.message, 2))?;
        }
        if let Some(cause) = &test.cause {
            let text = format!("Likely cause ({}): {}", cause.code, cause.text);
            writeln!(out, "{}", wrapped(&text, 2))?;
        }
    }
    let style = if result.passed() { GOOD } else { BAD };
    writeln!(out, "{style}{}{style:#}", result.summary())
}

pub fn written(out: &mut Out, result: &ConformWriteResult, folder: &Path) -> io::Result<()> {
    let (count, folder) = (result.tests.len(), quote(folder));
    writeln!(out, "Wrote {count} scenes to {folder}, and conform.json, which lists them.")?;
    writeln!(out, "Save each picture beside its scene, under the same name. Then run:")?;
    writeln!(out, "  pathscope conform grade {folder}")
}
