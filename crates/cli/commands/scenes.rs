//! `pathscope scenes`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use pathscope::jobs::SceneList;

use crate::flags::parse;
use crate::print::terminal::{self, STRONG};

/// List the built-in scenes, or print one as a start for your own
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pathscope scenes
  pathscope scenes cornell > mine.toml
  pathscope scenes --schema > scene.schema.json")]
pub struct Args {
    /// Print this scene's TOML
    name: Option<String>,
    /// Print one JSON object
    #[arg(long, conflicts_with = "name")]
    json: bool,
    /// Print the JSON Schema of the TOML format, for editors
    #[arg(long, conflicts_with_all = ["name", "json"])]
    schema: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    if let Some(name) = args.name.as_deref() {
        let all = pathscope::built_in_scenes().into();
        let chosen = parse::one_or_all(("built-in scene", Some(name)), all, |it| it.name)?;
        terminal::print(|out| out.write_all(chosen[0].source.as_bytes()))?;
    } else if args.schema {
        terminal::print(|out| out.write_all(include_bytes!("../../../scenes/scene.schema.json")))?;
    } else {
        let list = SceneList::all();
        terminal::print_result(&list, args.json, |out| {
            list.scenes.iter().try_for_each(|it| {
                writeln!(out, "{STRONG}{:<12}{STRONG:#} {}", it.name, it.description)
            })
        })?;
    }
    Ok(ExitCode::SUCCESS)
}
