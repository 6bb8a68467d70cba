//! Runs the `console` blocks of the manual. Each line that a block shows must come, in that order.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::support::{folder, repository};

/// Each command, and the lines that follow it.
fn commands(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console").skip(1).flat_map(|rest| rest.split("```").next());
    let commands = blocks.flat_map(|block| block.split("\n$ ").skip(1)).map(str::lines);
    commands.map(|mut lines| (lines.next().unwrap(), lines.collect())).collect()
}

fn follow(page: &str, wanted: impl Fn(&str) -> bool) -> usize {
    let (here, text) = (folder(&[]), std::fs::read_to_string(repository(page)).unwrap());
    for name in ["scenes", "tests"] {
        std::os::unix::fs::symlink(repository(name), here.path().join(name)).unwrap();
    }
    let binaries = Path::new(env!("CARGO_BIN_EXE_pathscope")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let commands: Vec<_> = commands(&text).into_iter().filter(|(line, _)| wanted(line)).collect();
    for (line, shown) in &commands {
        let output = Command::new("sh")
            .args(["-c", line])
            .env("PATH", &path)
            .current_dir(here.path())
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let finds_defect = out.contains("defect: ");
        assert_eq!(output.status.code(), Some(finds_defect.into()), "{line}\n{out}{err}");
        let mut printed = out.lines();
        for expected in shown {
            assert!(
                printed.any(|found| found.contains(expected.trim())),
                "{line} lacks {expected:?}:\n{out}"
            );
        }
    }
    commands.len()
}

#[test]
fn the_tutorial_prints_what_it_shows() {
    assert_eq!(follow("docs/tutorial.md", |_| true), 12);
}

/// `commands.rs` runs the other lines of the story, on a smaller frame.
#[test]
fn the_readme_replays_the_path_that_it_shows() {
    assert_eq!(follow("README.md", |line| line.contains("--first") || line.contains("--pixel")), 2);
}

#[test]
fn the_pages_on_causes_print_what_they_show() {
    assert_eq!(follow("docs/experiments.md", |_| true), 1);
    assert_eq!(follow("docs/definitions.md", |_| true), 2);
}
