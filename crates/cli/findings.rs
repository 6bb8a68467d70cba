//! Printing findings, for `check` and `lint`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use pathscope::observe::{Example, Finding, Severity, Summary};
use serde_json::{Value, json};

use crate::flags::SceneFlags;
use crate::terminal::{self, BAD, DOUBTFUL, GOOD, STRONG};

/// How findings are judged and printed.
#[derive(clap::Args)]
pub struct FindingFlags {
    /// List every finding and every sample
    #[arg(short, long)]
    pub verbose: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl FindingFlags {
    /// Prints a summary and gives the exit status. A summary of no samples is a lint's.
    pub fn report(
        &self,
        summary: &Summary,
        scene: &SceneFlags,
        unsupported: &[String],
    ) -> Result<ExitCode> {
        if self.json {
            let findings: Vec<_> =
                summary.findings.iter().map(|finding| finding_json(finding, scene)).collect();
            terminal::print_json(&json!({
                "samples": summary.samples, "buggy_samples": summary.buggy_samples,
                "findings": findings, "skipped": [], "unsupported": unsupported,
            }))?;
        } else {
            terminal::print(|out| self.write(out, summary, scene))?;
        }
        Ok(ExitCode::from(u8::from(
            summary.findings.iter().any(|finding| finding.severity == Severity::Defect),
        )))
    }

    fn write(&self, out: &mut impl Write, summary: &Summary, scene: &SceneFlags) -> io::Result<()> {
        for finding in &summary.findings {
            let style = if finding.severity == Severity::Defect { BAD } else { DOUBTFUL };
            let object = finding
                .object
                .as_ref()
                .map(|name| format!(" on {}", terminal::plain(name)))
                .unwrap_or_default();
            writeln!(
                out,
                "{style}{}:{style:#} {STRONG}{}{object}{STRONG:#}",
                finding.severity.name(),
                finding.detector
            )?;
            writeln!(out, "  {}", terminal::plain(&finding.message))?;
            if let Some(first) = finding.examples.first() {
                writeln!(out, "  Replay: {}\n", scene.replay(first.pixel, first.sample))?;
            }
        }
        writeln!(
            out,
            "{GOOD}Found {} buggy samples{GOOD:#} in {}",
            summary.buggy_samples, summary.samples
        )
    }
}

fn finding_json(finding: &Finding, scene: &SceneFlags) -> Value {
    let example = |&Example { pixel, sample, depth, .. }: &Example| json!({"pixel": [pixel.x, pixel.y], "sample": sample, "depth": depth, "replay": scene.replay(pixel, sample)});
    json!({
        "detector": finding.detector, "severity": finding.severity.name(), "object": finding.object, "count": finding.count,
        "message": finding.message, "primitives": finding.primitives, "examples": finding.examples.iter().map(example).collect::<Value>(),
    })
}
