//! `pathscope scenes`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use crate::parse;
use crate::terminal::{self, STRONG};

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

pub fn run(args: &Args) -> Result<ExitCode> {
    let scenes = pathscope::built_in_scenes();
    if let Some(name) = &args.name {
        let index = parse::find("built-in scene", name, scenes.iter().map(|scene| scene.name))?;
        terminal::print(|out| out.write_all(scenes[index].source.as_bytes()))?;
    } else if args.schema {
        terminal::print(|out| out.write_all(include_bytes!("../../scenes/scene.schema.json")))?;
    } else if args.json {
        let list: Value = scenes
            .iter()
            .map(|scene| json!({"name": scene.name, "description": scene.summary()}))
            .collect();
        terminal::print_json(&json!({"scenes": list}))?;
    } else {
        terminal::print(|out| {
            scenes.iter().try_for_each(|scene| {
                writeln!(out, "{STRONG}{:<12}{STRONG:#} {}", scene.name, scene.summary())
            })
        })?;
    }
    Ok(ExitCode::SUCCESS)
}
