//! `pathscope detectors`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use pathscope_observe::detectors::{CATALOG, Kind, When};
use serde_json::{Value, json};

use crate::flags;
use crate::terminal::{self, STRONG, wrapped};

/// List and explain the detectors of `check`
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

pub fn run(args: &Args) -> Result<ExitCode> {
    let kinds = match &args.name {
        Some(name) => {
            &CATALOG[flags::find("detector", name, CATALOG.iter().map(|kind| kind.name))?..][..1]
        }
        None => CATALOG,
    };
    if args.json {
        terminal::print_json(&json!({"detectors": kinds.iter().map(to_json).collect::<Value>()}))?;
        return Ok(ExitCode::SUCCESS);
    }
    terminal::print(|out| {
        for kind in kinds {
            let when = match kind.when {
                When::Sealed => ", with --sealed",
                When::Asked => ", on request",
                When::Always | When::WholeFrame => "",
            };
            writeln!(out, "{STRONG}{}{STRONG:#} ({}{when})", kind.name, kind.severity.name())?;
            writeln!(out, "{}", wrapped(kind.description, 2))?;
            for needs in
                kind.rules.iter().filter(|needs| args.name.is_some() && !needs.fields.is_empty())
            {
                let fields = needs.fields.join(", ").replace('|', " or ");
                writeln!(
                    out,
                    "{}",
                    wrapped(&format!("To check {}, it needs {fields}.", needs.rule), 2)
                )?;
            }
        }
        Ok(())
    })?;
    Ok(ExitCode::SUCCESS)
}

fn to_json(kind: &Kind) -> Value {
    let rules = kind.rules.iter().map(|needs| json!({"rule": needs.rule, "fields": needs.fields}));
    json!({
        "name": kind.name, "severity": kind.severity.name(), "description": kind.description,
        "default": matches!(kind.when, When::Always | When::WholeFrame), "rules": rules.collect::<Value>(),
    })
}
