//! `pathscope view`

use std::env;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use pathscope::jobs::{Job, ViewRequest, ViewResult};

use crate::flags::{DetectorFlags, ExpectFlags, ExperimentFlag, SourceFlags, TinyFlag};
use crate::print::terminal;
use crate::process::{self, Console};

/// Explore in the browser: click a finding or a pixel, and see its paths in 3D
#[derive(clap::Args)]
#[command(after_help = "\
The page is served to this machine alone, until Ctrl-C. Saving the scene loads it again.

Examples:
  pathscope view cornell
  pathscope view subsurface --inject f32-distance
  pathscope view scene.xml --size 640x360 --port 8080 --no-open
  pathscope view --events run.jsonl --geometry scene.glb")]
pub struct Args {
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the URL, and start no browser
    #[arg(long)]
    no_open: bool,
    /// Draw a recording's paths over this scene or model, whose objects are matched by name
    #[arg(long, value_name = "MODEL")]
    geometry: Option<PathBuf>,
    /// Print the URL in one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    detectors: DetectorFlags,
    #[command(flatten)]
    expect: ExpectFlags,
    #[command(flatten)]
    tiny: TinyFlag,
    #[command(flatten)]
    experiments: ExperimentFlag,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut request = ViewRequest::new(args.source.source()?);
    (request.port, request.geometry) = (args.port.unwrap_or(0), args.geometry);
    request.criteria = args.detectors.criteria(args.expect);
    request.criteria.refuse_tiny = args.tiny.refuse_tiny;
    request.criteria.no_experiments = args.experiments.no_experiments;
    let announce = |url: &str| {
        let printed =
            terminal::print_result(&ViewResult::new(url), args.json, |out| writeln!(out, "{url}"));
        printed.unwrap_or_else(|error| terminal::warning(format_args!("{error:#}")));
        if !args.json {
            terminal::note("the viewer runs until Ctrl-C");
        }
        if !args.no_open {
            open_browser(url);
        }
    };
    request.run_with(&Console {
        on_serving: Some(&announce),
        ..process::start(args.source.options.threads)?
    })?;
    Ok(ExitCode::SUCCESS)
}

/// Without a desktop, the usual opener would start a text browser in this terminal.
fn open_browser(url: &str) {
    let set = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
    let has_desktop = cfg!(any(windows, target_os = "macos"))
        || set("DISPLAY").or(set("WAYLAND_DISPLAY")).is_some();
    let opened = match set("BROWSER") {
        Some(program) => open::with_detached(url, program),
        None if has_desktop => open::that_detached(url),
        None => Ok(()),
    };
    if let Err(error) = opened {
        terminal::note(format_args!("cannot start a browser ({error}); open the URL in one"));
    }
}
