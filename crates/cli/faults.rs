//! `pathscope faults`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use pathscope::Fault;
use serde_json::{Value, json};

use crate::parse;
use crate::terminal::{self, STRONG, wrapped};

/// List and explain the bugs that --inject makes the renderer commit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope faults
  pathscope faults medium-toggle")]
pub struct Args {
    /// Only this one
    name: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let faults = match &args.name {
        Some(name) => {
            &Fault::ALL[parse::find("fault", name, Fault::ALL.iter().map(|fault| fault.name()))?..]
                [..1]
        }
        None => Fault::ALL,
    };
    if args.json {
        let to_json = |&fault: &Fault| {
            let (caught_by, command) = lesson(fault);
            json!({"name": fault.name(), "description": fault.description(), "caught_by": caught_by, "example": command})
        };
        terminal::print_json(&json!({"faults": faults.iter().map(to_json).collect::<Value>()}))?;
        return Ok(ExitCode::SUCCESS);
    }
    terminal::print(|out| {
        faults.iter().try_for_each(|&fault| {
            let (caught_by, command) = lesson(fault);
            writeln!(
                out,
                "{STRONG}{}{STRONG:#} (caught by {})",
                fault.name(),
                caught_by.join(", ")
            )?;
            writeln!(out, "{}\n  Try: {command}", wrapped(fault.description(), 2))
        })
    })?;
    Ok(ExitCode::SUCCESS)
}

/// The detectors that catch a fault, and a command that shows them doing so.
fn lesson(fault: Fault) -> (&'static [&'static str], String) {
    let (caught_by, command): (&[&str], _) = match fault {
        Fault::F32Distance => (&["medium-state", "go-through"], "check subsurface"),
        Fault::NoRayOffset => (&["self-hit"], "check cornell"),
        Fault::FixedEpsilon => (&["parity", "go-through"], "check nested"),
        Fault::MediumToggle => (&["medium-state"], "check nested"),
        Fault::NanCosine => (&["invalid-number"], "check cornell"),
        Fault::RouletteUnweighted => (&["throughput"], "check cornell"),
        Fault::HalfPdf => (&["pdf", "energy"], "check cornell"),
        Fault::MisDoubleCount => {
            (&["pdf", "estimators"], "check cornell --detector pdf --detector estimators")
        }
        Fault::SharedSeed => (&["sampler"], "check cornell"),
        Fault::LeakyTriangles => {
            (&["leak", "intersection"], "check nested --sealed --detector intersection")
        }
        Fault::Snap => (&["alias"], "alias shapes --shading preview"),
        _ => (&[], "render cornell -o fault.png"),
    };
    (caught_by, format!("pathscope {command} --spp 8 --inject {}", fault.name()))
}
