//! `pathscope faults`

use std::process::ExitCode;

use anyhow::Result;
use pathscope::jobs::FaultList;

use crate::flags::parse;
use crate::print::{catalog, terminal};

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

pub fn run(args: Args) -> Result<ExitCode> {
    let mut list = FaultList::all();
    list.faults = parse::one_or_all(("fault", args.name.as_deref()), list.faults, |it| it.name)?;
    terminal::print_result(&list, args.json, |out| {
        list.faults.iter().try_for_each(|it| catalog::write_fault(out, it))
    })?;
    Ok(ExitCode::SUCCESS)
}
