//! `record`, and the commands on recordings.

use std::fs;
use std::path::Path;

use pathscope_observe::detectors::CATALOG;
use serde_json::{Value, json};

use crate::commands::{Outcome, run};
use crate::support::{folder, repository};

const SMALL: &str = "--size 32x20 --spp 4";
const BUGGY: &str = "subsurface --size 32x20 --spp 8 --inject f32-distance";
const HEADER: &str = r#"{"format":"pathscope-events","version":1,"width":64,"height":48}"#;
/// A path that sinks into the floor, with the fewest fields.
const SINKS: &str = r#"{"event":"new","pixel":[19,41],"sample":0}
{"event":"surface_hit","object":"ball","front_face":true}
{"event":"surface_hit","object":"floor","front_face":false}
{"event":"terminal","reason":"absorbed"}
"#;

#[track_caller]
pub fn succeed(folder: &Path, line: &str) -> Outcome {
    let outcome = run(folder, line);
    assert_eq!(outcome.status, 0, "{line}: {}", outcome.err);
    outcome
}

#[track_caller]
pub fn assert_refused(folder: &Path, line: &str, expected: &str) {
    let Outcome { status, out, err } = run(folder, line);
    assert!(status == 2 && out.is_empty() && err.contains(expected), "{line}: {status} {out}{err}");
}

/// Takes out what may differ between a scene and its recording.
fn without(mut value: Value, keys: &[&str]) -> Value {
    let strip = |inner: &mut Value| *inner = without(inner.take(), keys);
    match &mut value {
        Value::Object(map) => {
            map.retain(|key, _| !keys.contains(&key.as_str()));
            map.values_mut().for_each(strip);
        }
        Value::Array(items) => items.iter_mut().for_each(strip),
        _ => {}
    }
    value
}

fn names(report: &Value, list: &str) -> Vec<String> {
    let items = report[list].as_array().unwrap();
    items.iter().map(|item| item["detector"].as_str().unwrap().into()).collect()
}

/// The header, and then each path.
fn pieces(file: &Path) -> Vec<String> {
    let text =
        fs::read_to_string(file).unwrap().replace(r#"{"event":"new""#, "\0{\"event\":\"new\"");
    text.split('\0').map(String::from).collect()
}

#[test]
fn a_full_recording_gives_the_counts_of_the_live_run() {
    let here = folder(&[]);
    let case = |name: &str| repository(&format!("tests/cases/{name}")).display().to_string();
    let runs = [
        ("gallery".into(), None),
        ("cornell --crop 4,4,9,9".into(), None),
        ("cornell --max-depth 1".into(), Some("max-depth")),
        ("subsurface --inject f32-distance".into(), Some("medium-state")),
        ("subsurface --inject fixed-epsilon".into(), Some("go-through")),
        ("nested --inject medium-toggle".into(), Some("medium-state")),
        ("cornell --inject no-ray-offset".into(), Some("self-hit")),
        ("gallery --inject nan-cosine".into(), Some("invalid-number")),
        ("cornell --inject roulette-unweighted".into(), Some("throughput")),
        ("cornell --inject half-pdf".into(), Some("energy")),
        ("cornell --inject mis-double-count".into(), Some("pdf")),
        ("cornell --inject shared-seed".into(), Some("sampler")),
        (case("flipped-faces/faulty.xml"), Some("parity")),
        (case("backwards-wall/faulty.xml"), Some("why-black")),
        (case("buried-spray/faulty.xml"), Some("unseen")),
    ];
    for (index, (scene, detector)) in runs.into_iter().enumerate() {
        let live = run(here.path(), &format!("check {scene} {SMALL} --no-experiments --json"));
        assert!(
            detector.is_none_or(|name| names(&live.json(), "findings").contains(&name.into())),
            "{scene}"
        );
        let file = ["run.jsonl", "run.parquet"][index % 2];
        succeed(here.path(), &format!("record {scene} {SMALL} -o {file}"));
        let recorded = run(here.path(), &format!("check --events {file} --json"));
        let [mut live, mut recorded] = [live, recorded]
            .map(|it| (it.status, without(it.json(), &["replay", "message", "coverage"])));
        let is_for_recordings =
            |name: &Value| CATALOG.iter().any(|kind| kind.is_for_recordings && name == kind.name);
        let all = recorded.1["findings"].as_array().unwrap().clone();
        let shared = recorded.1["findings"].as_array_mut().unwrap();
        shared.retain(|it| !is_for_recordings(&it["detector"]));
        // A chain of findings closes up where such a link is taken out.
        for root in shared.iter_mut().map(|it| &mut it["follows"]) {
            while is_for_recordings(root) {
                *root = all.iter().find(|it| it["detector"] == *root).unwrap()["follows"].clone();
            }
        }
        // Only a scene can be surveyed for what is nearly black.
        let is_surveyed =
            |it: &Value| it["detector"] == "why-black" && it["examples"][0]["event"] == 0;
        live.1["findings"].as_array_mut().unwrap().retain(|it| !is_surveyed(it));
        // The geometry can settle a cause that events leave open, and say what a hidden thing would cover.
        let findings = live.1["findings"].as_array_mut().unwrap().iter_mut();
        for (live, recorded) in findings.zip(recorded.1["findings"].as_array().unwrap()) {
            if recorded["cause"].is_null() {
                live["cause"].take();
            }
            if recorded["detector"] == "unseen" {
                live["share"] = recorded["share"].clone();
            }
        }
        assert_eq!(recorded, live, "{scene}");
    }
}

#[test]
fn trace_explain_and_find_say_of_a_recording_what_they_say_of_its_scene() {
    let here = folder(&[]);
    let here = here.path();
    succeed(here, &format!("record {BUGGY} -o 'a run.parquet'"));
    for command in [
        "trace --pixel 16,10",
        "trace --pixel 16,10 --sample 3",
        "explain --pixel 16,10",
        "explain --brightest",
        "find --lpe 'CT.*L' --where 'depth > 2'",
    ] {
        let [live, recorded] = [BUGGY, "--events 'a run.parquet'"]
            .map(|source| succeed(here, &format!("{command} {source} --json")).json());
        // Only a live trace pays for the nearest blocker.
        let ignored = ["replay", "blocker", "blockers", "share"];
        assert_eq!(without(recorded, &ignored), without(live, &ignored), "{command}");
    }
    let report = run(here, "check 'a run.parquet' --heatmap map.png --json").json();
    let replay = report["findings"][0]["examples"][0]["replay"].as_str().unwrap();
    assert!(succeed(here, replay).out.contains("^ medium-state"), "{replay}");
    assert_eq!(image::image_dimensions(here.join("map.png")).unwrap(), (32, 20));

    assert_refused(
        here,
        "trace 'a run.parquet' --pixel 1,1 --sample 8",
        "has no sample 8 of pixel 1,1",
    );
    assert_refused(here, "find 'a run.parquet' --where \"hit('flor')\"", "did you mean \"floor\"");
    assert_refused(here, "check 'a run.parquet' --spp 4", "--spp needs a scene");
}

#[test]
fn a_recording_is_the_same_on_any_number_of_threads_and_in_either_format() {
    let here = folder(&[]);
    let read = |name: &str| fs::read(here.path().join(name)).unwrap();
    for (threads, name) in [(1, "1.jsonl"), (3, "3.jsonl"), (1, "1.parquet"), (3, "3.parquet")] {
        succeed(here.path(), &format!("record cornell {SMALL} --threads {threads} -o {name}"));
    }
    assert!(read("1.jsonl") == read("3.jsonl") && read("1.parquet") == read("3.parquet"));
    assert!(
        succeed(here.path(), "record --events 1.parquet -o -").out.as_bytes() == read("1.jsonl")
    );
}

#[test]
fn filters_keep_what_find_and_check_count_and_rates_are_then_skipped() {
    let here = folder(&[]);
    let here = here.path();
    let query = "--lpe 'C.*V.*L' --where 'depth >= 4'";
    let kept = succeed(here, &format!("record {BUGGY} {query} -o some.jsonl --json")).json();
    let found = succeed(here, &format!("find {BUGGY} {query} --json")).json();
    assert!(
        kept["paths"] == found["matches"] && kept["paths"] != 0 && kept["paths"] != kept["samples"]
    );

    let detector = "--detector go-through=floor";
    succeed(here, &format!("record {BUGGY} {detector} -o buggy.parquet"));
    let live = run(here, &format!("check {BUGGY} {detector} --json")).json();
    let recorded = run(here, &format!("check buggy.parquet {detector} --json")).json();
    assert!(live["buggy_samples"] != 0 && recorded["samples"] == live["buggy_samples"]);
    assert_eq!(recorded["buggy_samples"], live["buggy_samples"]);

    // The survivors alone would make an honest roulette look rigged.
    succeed(
        here,
        &format!("record cornell {SMALL} --where 'not terminal == roulette' -o lucky.jsonl"),
    );
    let report = succeed(here, "check lucky.jsonl --json").json();
    assert_eq!(report["findings"], json!([]));
    assert!(
        ["throughput", "energy", "unseen"]
            .iter()
            .all(|name| names(&report, "skipped").contains(&name.to_string()))
    );
    assert_refused(
        here,
        "record cornell --detector energy -o none.jsonl",
        "does not judge recorded paths one by one",
    );
}

#[test]
fn what_a_recording_lacks_is_listed_and_never_judged() {
    let unnamed = HEADER.replace('}', r#","objects":[{"name":"floor"}],"lights":["sun"]}"#)
        + "\n"
        + &(0..200)
            .map(|n| format!("{{\"event\":\"new\",\"pixel\":[0,0],\"sample\":{n}}}\n{{\"event\":\"terminal\",\"reason\":\"roulette\",\"survival\":0.5}}\n"))
            .collect::<String>();
    let here = folder(&[("few.jsonl", &format!("{HEADER}\n{SINKS}")), ("unnamed.jsonl", &unnamed)]);
    let here = here.path();
    let text = succeed(here, "check few.jsonl --verbose").out;
    assert!(
        text.contains(
            "skipped: throughput\n  for the ledger, add bounce.throughput, *_scatter.weight"
        ),
        "{text}"
    );
    assert!(
        text.contains("add opaque to the header's objects") && text.contains("detectors skipped"),
        "{text}"
    );

    let named = run(here, "check few.jsonl --detector go-through=floor --json");
    assert_eq!((named.status, &named.json()["skipped"]), (1, &json!([])));
    assert_eq!(named.json()["findings"][0]["examples"][0]["depth"], 1);

    let report = succeed(here, "check unnamed.jsonl --json").json();
    assert_eq!((&report["findings"], names(&report, "skipped").len()), (&json!([]), 27));
    assert_refused(
        here,
        "explain few.jsonl --pixel 19,41",
        "add contribution.radiance or terminal.radiance",
    );
}

#[test]
fn a_guess_that_the_camera_is_inside_is_stated_and_can_be_overruled() {
    let room = |facts: &str| {
        let objects =
            format!(r#","objects":[{{"name":"floor","opaque":true,"closed":true{facts}}}]}}"#);
        let paths = (0..16).map(|n| SINKS.replace(":0}", &format!(":{n}}}")));
        format!("{}\n{}", HEADER.replace('}', &objects), paths.collect::<String>())
    };
    let here =
        folder(&[("guess.jsonl", &room("")), ("told.jsonl", &room(r#","faces_camera":true"#))]);
    assert!(succeed(here.path(), "check guess.jsonl").err.contains("seems to be inside \"floor\""));
    let told = run(here.path(), "check told.jsonl");
    assert!(told.status == 1 && !told.err.contains("inside"), "{}", told.err);
}

#[test]
fn damage_that_the_parquet_library_panics_on_is_a_plain_error() {
    let here = folder(&[]);
    let mut bytes = fs::read(repository("crates/record/tests/fixtures/version-1.parquet")).unwrap();
    bytes[14] ^= 1 << 6;
    fs::write(here.path().join("bad.parquet"), bytes).unwrap();
    let Outcome { status, err, .. } = run(here.path(), "check bad.parquet");
    assert!(status == 2 && err.starts_with("error: ") && err.contains("damaged"), "{err}");
}

#[test]
fn an_object_may_be_named_long_before_it_comes() {
    let early =
        (1..3000).map(|n| SINKS.replace("floor", "wall").replace(":0}", &format!(":{n}}}")));
    let here =
        folder(&[("late.jsonl", &format!("{HEADER}\n{}{SINKS}", early.collect::<String>()))]);
    assert_eq!(
        run(here.path(), "check late.jsonl --detector go-through=floor --json").json()["buggy_samples"],
        1
    );
    assert_refused(
        here.path(),
        "check late.jsonl --detector go-through=flor",
        "did you mean \"floor\"",
    );
}

#[test]
fn a_cut_has_no_verdict_and_a_flaw_is_an_error_with_its_line() {
    let cut = format!("{HEADER}\n{SINKS}{}", &SINKS.replace(":0}", ":1}")[..130]);
    let flawed = format!("{HEADER}\n{SINKS}{{\"event\":\"roulette\"}}\n");
    let here = folder(&[
        ("cut.jsonl", &cut),
        ("flawed.jsonl", &flawed),
        ("kept.parquet", "old"),
        ("empty.jsonl", HEADER),
    ]);
    let here = here.path();
    let outcome = run(here, "check cut.jsonl --json");
    assert_eq!(outcome.status, 2);
    assert!(outcome.json()["incomplete"].as_str().unwrap().contains("--partial"));
    assert!(succeed(here, "check cut.jsonl --partial --json").json()["incomplete"].is_null());
    assert_eq!(run(here, "check empty.jsonl").status, 2);
    fs::remove_file(here.join("empty.jsonl")).unwrap();
    assert_eq!(outcome.json()["samples"], 2);
    assert!(
        outcome.err.contains("cut off at line 8, in the unfinished path of pixel 19,41 sample 1")
    );
    assert!(succeed(here, "trace cut.jsonl --pixel 19,41 --sample 1").out.contains("(unfinished)"));

    let expected = "flawed.jsonl, line 6: roulette is out of order: after terminal, expected new";
    assert_refused(here, "check flawed.jsonl", expected);
    assert_refused(here, "record flawed.jsonl -o kept.parquet", expected);
    assert_eq!(fs::read_to_string(here.join("kept.parquet")).unwrap(), "old");
    assert_eq!(fs::read_dir(here).unwrap().count(), 3);
    assert_refused(here, "check --events missing", "cannot read missing");
    assert_refused(here, "record cornell -o run.csv", "must end in .jsonl or .parquet");
    if cfg!(target_os = "linux") {
        assert_refused(
            here,
            "record cornell -o /dev/full",
            "cannot write /dev/full: No space left on device",
        );
    }
}

#[test]
fn verify_pairs_paths_in_any_order_and_takes_no_missing_evidence_for_a_fix() {
    let here = folder(&[]);
    let here = here.path();
    let sound = BUGGY.replace(" --inject f32-distance", "");
    succeed(here, &format!("record {BUGGY} -o old.parquet"));
    succeed(here, &format!("record {sound} -o new.jsonl"));
    let mut paths = pieces(&here.join("new.jsonl"));
    paths[1..].reverse();
    fs::write(here.join("reversed"), paths.concat()).unwrap();

    let live =
        succeed(here, &format!("verify subsurface {sound} --inject-old f32-distance --json"))
            .json();
    let recorded = succeed(here, "verify --events old.parquet reversed --json").json();
    for key in ["verdict", "old_only", "new_only", "both"] {
        assert_eq!(recorded[key], live[key]);
    }
    assert_eq!(recorded["first_divergence"]["pixel"], live["first_divergence"]["pixel"]);
    assert_eq!(run(here, "verify new.jsonl old.parquet --json").json()["verdict"], "REGRESSED");

    fs::write(here.join("short.jsonl"), paths[..100].concat()).unwrap();
    assert_refused(here, "verify old.parquet short.jsonl", "of the old side's buggy samples");
    let shared = run(here, "verify short.jsonl new.jsonl --json");
    assert!(shared.json()["samples"] == 99 && shared.err.contains("only the 99 in both"));

    fs::write(here.join("sinks.jsonl"), format!("{HEADER}\n{SINKS}")).unwrap();
    fs::write(
        here.join("mute.jsonl"),
        format!("{HEADER}\n{}", SINKS.replace("front_face", "side")),
    )
    .unwrap();
    assert_refused(
        here,
        "verify sinks.jsonl mute.jsonl --detector go-through=floor",
        "add surface_hit.front_face",
    );
    assert_refused(here, "verify old.parquet subsurface", "two scenes or two recordings");
}

#[test]
fn a_back_that_the_stored_normal_calls_the_front_is_no_go_through() {
    for (shading_normal, buggy) in [("[0,0,1]", 0), ("[0,0,-1]", 1)] {
        let lines = [
            r#"{"format":"pathscope-events","version":1,"objects":[{"name":"box","opaque":true,"closed":true,"faces_camera":true}]}"#,
            r#"{"event":"new","pixel":[0,0],"sample":0}"#,
            r#"{"event":"surface_hit","object":"wall","front_face":true}"#,
            r#"{"event":"diffuse_scatter"}"#,
            r#"{"event":"surface_hit","object":"box","front_face":false,"normal":[0,0,-1],"shading_normal":STORED}"#,
            r#"{"event":"terminal","reason":"absorbed"}"#,
        ];
        let here = folder(&[("path.jsonl", &lines.join("\n").replace("STORED", shading_normal))]);
        let found = run(here.path(), "check --events path.jsonl --detector go-through --json");
        assert_eq!(found.json()["buggy_samples"], buggy);
    }
}
