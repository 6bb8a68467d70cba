//! What scripts and stored files rely on from release 0.1. Its own binary made the fixtures.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use serde_json::Value;

use crate::commands::{command, run};
use crate::support::{folder, repository};

const FLAGS: &str = include_str!("../fixtures/release-0.1/flags.txt");
const JSON_KEYS: &str = include_str!("../fixtures/release-0.1/json-keys.txt");

/// A copy of the scenes and shards, where commands may write.
fn stored_files() -> tempfile::TempDir {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            let to = to.join(entry.file_name());
            if entry.path().is_dir() {
                copy(&entry.path(), &to);
            } else {
                fs::copy(entry.path(), to).unwrap();
            }
        }
    }
    let here = folder(&[]);
    copy(&repository("tests/fixtures/release-0.1/stored"), here.path());
    here
}

#[test]
fn every_flag_and_possible_value_is_still_taken() {
    let here = folder(&[]);
    // Flags are parsed in order, so `--help` is reached only if those before it are taken.
    let is_taken = |line: &str| run(here.path(), &format!("{line} --help")).status == 0;
    assert!(!is_taken("render --no-such-flag") && !is_taken("render --filter no-such-filter"));

    let shells = ["bash", "elvish", "fish", "powershell", "zsh"];
    let mut lines = Vec::from(shells.map(|shell| format!("completions {shell}")));
    for group in FLAGS.split("\n[").skip(1) {
        let (commands, flags) = group.split_once("]\n").unwrap();
        for flag in flags.lines() {
            let (spellings, values) = flag.split_once(':').unwrap_or((flag, ""));
            for command in commands.split(' ') {
                for spelling in spellings.split(' ') {
                    lines.extend(values.split('|').map(|it| format!("{command} {spelling} {it}")));
                }
            }
        }
    }
    assert!(lines.len() > 500);
    lines.retain(|line| !is_taken(line));
    assert!(lines.is_empty(), "no longer taken: {lines:#?}");
    assert!(["-h", "-V", "--version"].iter().all(|flag| run(here.path(), flag).status == 0));
}

/// The types of the values at each place, such as `.findings[].count`.
type Shape = BTreeMap<String, BTreeSet<&'static str>>;

fn add_to_shape(value: &Value, place: &str, shape: &mut Shape) {
    let name = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(items) => {
            items.iter().for_each(|item| add_to_shape(item, &format!("{place}[]"), shape));
            "array"
        }
        Value::Object(map) => {
            map.iter().for_each(|(key, item)| add_to_shape(item, &format!("{place}.{key}"), shape));
            "object"
        }
    };
    shape.entry(place.into()).or_default().insert(name);
}

/// A key that was always null may have any type now. Any other may have no type that it did not have.
fn keeps_types(released: &str, found: &BTreeSet<&str>) -> bool {
    let had = |name: &str| released.split('|').any(|it| it == name);
    let is_known = |name: &&str| had(name) || *name == "integer" && had("number");
    released == "null" || found.iter().all(is_known) && found.iter().any(|name| *name != "null")
}

#[test]
fn every_json_key_keeps_its_type() {
    let (here, mut broken) = (stored_files(), Vec::new());
    for block in JSON_KEYS.split("\n$ ").skip(1) {
        let mut lines = block.lines();
        let (line, status) = (lines.next().unwrap(), lines.next().unwrap());
        let (outcome, mut shape) = (run(here.path(), &format!("{line} --json")), Shape::new());
        assert_eq!(format!("exit {}", outcome.status), status, "{line}: {}", outcome.err);
        add_to_shape(&outcome.json(), "", &mut shape);
        for (place, types) in lines.map(|key| key.split_once(' ').unwrap()) {
            // Which kinds of event a pixel has is luck, and changes with the estimator.
            let is_unmet = |shape: &Shape| {
                types != "null" && shape.get(place).is_none_or(|it| it.iter().eq(&["null"]))
            };
            let mut shape = shape.clone();
            for column in (0..24).filter(|_| line.starts_with("trace ")) {
                if is_unmet(&shape) {
                    let other = line.replace("--pixel 12,", &format!("--pixel {column},"));
                    add_to_shape(
                        &run(here.path(), &format!("{other} --json")).json(),
                        "",
                        &mut shape,
                    );
                }
            }
            let found = shape.get(place);
            if !found.is_some_and(|found| keeps_types(types, found)) {
                broken.push(format!("{line}: {place} was {types}, and is {found:?}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn view_still_prints_its_url_as_json() {
    let here = folder(&[]);
    let mut view = command(here.path(), "view cornell --size 8x8 --spp 1 --no-open --json");
    let mut child = view.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    let printed: Value = serde_json::from_str(&line.unwrap().unwrap()).unwrap();
    assert!(printed["url"].as_str().unwrap().starts_with("http://127.0.0.1:"));
}

/// Whether all that is stored is also found. Objects may have gained keys, and lists other items.
pub fn contains(found: &Value, stored: &Value) -> bool {
    match (found, stored) {
        (Value::Object(found), Value::Object(stored)) => stored
            .iter()
            .all(|(key, stored)| found.get(key).is_some_and(|found| contains(found, stored))),
        (Value::Array(found), Value::Array(stored)) if stored.iter().all(Value::is_object) => {
            stored.iter().all(|stored| found.iter().any(|found| contains(found, stored)))
        }
        _ => found == stored,
    }
}

/// That release counted the lamp's highlight in the ball, at 8,1, as a firefly.
fn corrected(mut result: Value) -> Value {
    let finding = result.pointer_mut("/findings/0").filter(|it| it["detector"] == "firefly");
    if let Some(finding) = finding {
        let highlight = finding["examples"].as_array_mut().unwrap().remove(0);
        assert!(highlight["pixel"] == serde_json::json!([8, 1]) && finding["count"] == 6);
        finding["count"] = 5.into();
    }
    result
}

#[test]
fn check_shards_of_version_1_merge_to_the_counts_of_that_release() {
    let here = stored_files();
    let files = here.path().join("shards").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<Value> = (files.filter(|path| path.extension().unwrap() == "json"))
        .map(|path| serde_json::from_slice(&fs::read(path).unwrap()).unwrap())
        .collect();
    assert_eq!(cases.len(), 18);
    for case in cases {
        let merge = case["merge"].as_str().unwrap();
        let merged = run(here.path(), &format!("{merge} --json"));
        let (found, stored) = (merged.json(), &corrected(case["result"].clone()));
        assert!(contains(&found, stored), "{merge} gives {found}, which lacks some of {stored}");
        let count = |result: &Value| result["findings"].as_array().unwrap().len();
        assert_eq!(
            (count(&found), &merged.status.into()),
            (count(stored), &case["status"]),
            "{merge}"
        );
        // The shards were made with `--verbose`.
        if case["listed_samples"] != 0 {
            let text = run(here.path(), merge).out;
            let listed = text.lines().filter(|line| line.starts_with("  pixel ")).count();
            assert_eq!(listed, case["listed_samples"], "{merge}");
        }
    }
}
