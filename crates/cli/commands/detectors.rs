//! `pathscope detectors`

use std::process::ExitCode;

use anyhow::Result;
use pathscope::jobs::DetectorList;

use crate::flags::parse;
use crate::print::{catalog, terminal};

/// List and explain the detectors of `check` and the checks of `lint`
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope detectors
  pathscope detectors parity")]
pub struct Args {
    /// Only this one, with its causes and the fields that it needs of a recording
    name: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut list = DetectorList::all();
    list.detectors =
        parse::one_or_all(("detector", args.name.as_deref()), list.detectors, |it| it.name)?;
    terminal::print_result(&list, args.json, |out| {
        list.detectors
            .iter()
            .try_for_each(|it| catalog::write_detector(out, it, args.name.is_some()))
    })?;
    Ok(ExitCode::SUCCESS)
}
