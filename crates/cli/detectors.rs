//! `pathscope detectors`

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use pathscope::observe::Severity;
use pathscope_inspect::{expect, lint};
use pathscope_observe::detectors::{CATALOG, Needs, When};
use serde_json::{Value, json};

use crate::parse;
use crate::terminal::{self, Out, STRONG, wrapped};

/// List and explain the detectors of `check` and the checks of `lint`
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope detectors
  pathscope detectors parity")]
pub struct Args {
    /// Only this one, with the fields that it needs of a recording
    name: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Anything that a finding can name as its detector.
pub struct Entry {
    pub name: &'static str,
    command: &'static str,
    severity: Severity,
    when: When,
    description: String,
    rules: &'static [Needs],
}

pub fn all() -> Vec<Entry> {
    let entry = |name, command, severity, description: String| Entry {
        name,
        command,
        severity,
        when: When::Always,
        description,
        rules: &[],
    };
    let detectors = CATALOG.iter().map(|kind| Entry {
        when: kind.when,
        rules: kind.rules,
        ..entry(kind.name, "check", kind.severity, kind.description.into())
    });
    let expectation = entry(expect::NAME, "check", Severity::Defect, expect::DESCRIPTION.into());
    let lints = lint::CHECKS.iter().map(|check| {
        entry(check.name, "lint", check.severity, format!("Fires when {}.", check.description))
    });
    detectors.chain([expectation]).chain(lints).collect()
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let all = all();
    let chosen = match &args.name {
        Some(name) => &all[parse::find("detector", name, all.iter().map(|it| it.name))?..][..1],
        None => &all,
    };
    if args.json {
        let listed: Value = chosen.iter().map(Entry::to_json).collect();
        terminal::print_json(&json!({"detectors": listed}))?;
    } else {
        terminal::print(|out| chosen.iter().try_for_each(|it| it.print(out, args.name.is_some())))?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Entry {
    fn print(&self, out: &mut Out, with_fields: bool) -> io::Result<()> {
        let when = match self.when {
            _ if self.command == "lint" => ", in lint",
            When::Sealed => ", with --sealed",
            When::Asked => ", on request",
            When::Always | When::WholeFrame => "",
        };
        writeln!(out, "{STRONG}{}{STRONG:#} ({}{when})", self.name, self.severity.name())?;
        writeln!(out, "{}", wrapped(&self.description, 2))?;
        for needs in self.rules.iter().filter(|needs| with_fields && !needs.fields.is_empty()) {
            let fields = needs.fields.join(", ").replace('|', " or ");
            let line = format!("To check {}, it needs {fields}.", needs.rule);
            writeln!(out, "{}", wrapped(&line, 2))?;
        }
        Ok(())
    }

    fn to_json(&self) -> Value {
        let rules = self.rules.iter().map(|it| json!({"rule": it.rule, "fields": it.fields}));
        json!({
            "name": self.name, "command": self.command, "severity": self.severity.name(),
            "description": self.description,
            "default": matches!(self.when, When::Always | When::WholeFrame), "rules": rules.collect::<Value>(),
        })
    }
}
