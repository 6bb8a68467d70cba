//! `--help` and shell completions.

use crate::commands::run;
use crate::support::folder;

fn commands() -> Vec<String> {
    let help = run(folder(&[]).path(), "--help").out;
    let listed = help.split_once("Commands:\n").unwrap().1.lines().take_while(|it| !it.is_empty());
    let names =
        listed.filter(|line| !line.starts_with("   ")).flat_map(|it| it.split_whitespace().next());
    let names: Vec<_> = names.filter(|name| *name != "help").map(String::from).collect();
    assert!(names.len() > 12 && names.contains(&"merge".into()), "{names:?}");
    names
}

#[test]
fn every_command_has_examples_that_use_only_its_own_flags() {
    let here = folder(&[]);
    for command in commands() {
        let help = run(here.path(), &format!("{command} --help")).out;
        let (flags, examples) =
            help.split_once("\nExamples:\n").unwrap_or_else(|| panic!("{command}"));
        let start = format!("pathscope {command}");
        let examples: Vec<_> =
            examples.lines().filter_map(|line| line.split_once(&start)).collect();
        assert!(!examples.is_empty(), "{command}");
        for (_, example) in examples {
            let own =
                example.split_whitespace().take_while(|word| !["|", ">", "&&"].contains(word));
            for flag in own.filter(|word| word.starts_with("--")) {
                let flag = flag.split('=').next().unwrap();
                let is_known = flags.split([' ', '\n', '[']).any(|word| word == flag);
                assert!(is_known, "{command} has no {flag}");
            }
        }
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    let (here, commands) = (folder(&[]), commands());
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(here.path(), &format!("completions {shell}"));
        let words = commands.iter().map(String::as_str).chain([
            "checkpoint-every",
            "no-roulette",
            "no-guiding",
        ]);
        assert!(script.status == 0 && { words }.all(|word| script.out.contains(word)), "{shell}");
    }
}
