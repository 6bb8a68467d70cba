//! Shards, merged, are what one machine makes.

use std::path::Path;

use pathscope::Fault;

use crate::commands::{channels, run};
use crate::long_renders::{
    LAYERS, as_of_another_estimator, bytes, fixtures, forge, is_refused, succeeds,
};
use crate::support::{folder, repository};

/// Writes the shards, and gives their names, the last first.
fn shards(here: &Path, line: &str, count: u32) -> String {
    let shard = |number| {
        let threads = 1 + number % 3;
        succeeds(
            here,
            &format!("{line} --threads {threads} --shard {number}/{count} -o part-{number}"),
        );
        format!("part-{number}")
    };
    (1..=count).rev().map(shard).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_picture_is_that_of_one_machine() {
    let here = folder(&[]);
    let here = here.path();
    let cropped = format!("--size 40x30 --crop 3,5,34,22 --spp 5 --exposure 1 {LAYERS}");
    // The last has more shards than runs of pixels.
    for (flags, count) in [(&*cropped, 3), ("--size 9x7 --spp 70", 1), ("--size 7x5 --spp 2", 5)] {
        let render = format!("render cornell {flags}");
        let one = succeeds(here, &format!("{render} -o one.exr one.png"));
        let parts = shards(here, &render, count);
        let many = succeeds(here, &format!("merge {parts} -o many.exr many.png"));
        for key in ["samples", "rays", "spp", "width", "height", "unsupported"] {
            assert_eq!(one[key], many[key], "{key}");
        }
        assert!(bytes(here, "one.exr") == bytes(here, "many.exr"), "{flags}");
        assert!(bytes(here, "one.png") == bytes(here, "many.png"), "{flags}");
    }
}

#[test]
fn shards_resume_and_take_more_samples() {
    let here = folder(&[]);
    let (here, render) = (here.path(), format!("render cornell --size 20x10 {LAYERS}"));
    for (number, spp) in [(1, 2), (2, 3), (1, 7), (2, 7)] {
        let files = format!("--checkpoint part-{number} -o part-{number}");
        succeeds(here, &format!("{render} --spp {spp} --shard {number}/2 {files}"));
    }
    succeeds(here, "merge part-1 part-2 -o many.exr");
    succeeds(here, &format!("{render} --spp 7 -o one.exr"));
    assert!(bytes(here, "one.exr") == bytes(here, "many.exr"));
}

/// Gives the detectors that fired.
fn assert_same_findings(flags: &str) -> Vec<String> {
    let here = folder(&[]);
    let (here, check) = (here.path(), format!("check {flags}"));
    let one = run(here, &format!("{check} --json --heatmap one.png"));
    let parts = shards(here, &check, 3);
    let many = run(here, &format!("merge {parts} --json --heatmap many.png -o many.json"));
    assert_eq!((one.status, one.json()), (many.status, many.json()), "{flags}");
    assert!(bytes(here, "one.png") == bytes(here, "many.png"), "{flags}");
    assert_eq!(bytes(here, "many.json"), one.out.as_bytes());
    let findings = one.json()["findings"].as_array().unwrap().clone();
    findings.iter().map(|finding| finding["detector"].as_str().unwrap().into()).collect()
}

#[test]
fn the_findings_in_the_zoo_are_those_of_one_machine() {
    for (scene, flags, detector) in [
        ("scenes/zoo/albedo.toml", "--allow energy", "energy"),
        ("scenes/zoo/backwards-poster.toml", "", "why-black"),
        ("scenes/zoo/buried-lamp.toml", "", "unseen"),
        ("scenes/zoo/hidden-detail.toml", "", "unseen"),
        ("scenes/zoo/expect-brighter.toml", "", "expectation"),
        ("scenes/zoo/expect-hidden.toml", "--verbose", "expectation"),
        ("scenes/zoo/flipped-glass.toml", "--verbose --crop 5,5,60,45", "parity"),
        ("scenes/zoo/light-leak.toml", "--sealed", "leak"),
        ("scenes/zoo/shallow-depth.toml", "", "max-depth"),
        ("scenes/zoo/smoothed-edges.toml", "", "shading-normal"),
        ("scenes/zoo/sparkling-floor.toml", "--size 96x72", "firefly"),
    ] {
        let path = shlex::try_quote(repository(scene).to_str().unwrap()).unwrap().into_owned();
        let size = if flags.contains("--size") { "" } else { "--size 64x48" };
        let found = assert_same_findings(&format!("{path} {size} --spp 12 {flags}"));
        assert!(found.iter().any(|name| name == detector), "{scene} has {found:?}");
    }
}

#[test]
fn the_findings_of_each_fault_are_those_of_one_machine() {
    let mut found = Vec::new();
    for fault in Fault::ALL {
        let flags = format!("subsurface --size 32x20 --spp 9 --inject {}", fault.name());
        found.extend(assert_same_findings(&flags));
    }
    let detectors = "--detector estimators --detector intersection --detector pdf";
    assert_same_findings(&format!("cornell --size 16x16 --spp 30 --inject half-pdf {detectors}"));
    // More fingerprints than the sampler's detector keeps.
    let many =
        "cornell --size 3x6 --spp 70000 --max-depth 0 --detector sampler --inject shared-seed";
    assert_eq!(assert_same_findings(many), ["sampler"]);
    for detector in ["sampler", "pdf", "throughput", "go-through", "invalid-number"] {
        assert!(found.iter().any(|name| name == detector), "{detector} is not in {found:?}");
    }
}

#[test]
fn a_missing_repeated_or_foreign_shard_is_refused_by_name() {
    let here = folder(&[("out.exr", "old"), ("notes", "not a shard at all")]);
    let (here, scene) = (here.path(), "cornell --size 16x8");
    shards(here, &format!("render {scene} --spp 2"), 3);
    std::fs::copy(here.join("part-2"), here.join("copy")).unwrap();
    std::fs::write(here.join("cut"), &bytes(here, "part-3")[..900]).unwrap();
    for (name, line) in [
        ("seed", format!("render {scene} --spp 2 --seed 5 --shard 3/3")),
        ("more", format!("render {scene} --spp 3 --shard 3/3")),
        ("quarter", format!("render {scene} --spp 2 --shard 3/4")),
        ("other", "render nested --size 16x8 --spp 2 --shard 3/3".into()),
        ("checked", format!("check {scene} --spp 2 --shard 3/3")),
    ] {
        succeeds(here, &format!("{line} -o {name}"));
    }
    for (parts, words) in [
        ("part-1 part-3", ["2/3", "missing"]),
        ("part-2", ["1/3, 3/3", "missing"]),
        ("part-1 part-2 part-3 copy", ["copy repeats shard 2/3", "part-2"]),
        ("part-1 part-2 seed", ["seed does not belong", "--seed is 5, not 0"]),
        ("part-1 part-2 more", ["more does not belong", "3 samples"]),
        ("part-1 part-2 quarter", ["quarter does not belong", "3/4"]),
        ("part-1 part-2 other", ["other does not belong", "the scene"]),
        ("part-1 part-2 checked", ["checked does not belong", "check, not render"]),
        ("part-1 part-2 cut", ["merge cut", "cut off"]),
        ("part-1 notes", ["merge notes", "no checkpoint or shard"]),
        ("part-1 absent", ["merge absent", ""]),
    ] {
        is_refused(here, &format!("merge {parts} -o out.exr"), &words);
    }
    assert_eq!(bytes(here, "out.exr"), b"old");
    for shard in ["0/3", "4/3", "1/0", "1", "1/2/3"] {
        is_refused(here, &format!("render {scene} --shard {shard} -o a"), &["--shard"]);
    }
    is_refused(here, &format!("check {scene} --shard 1/2"), &["--output"]);
    is_refused(here, &format!("check {scene} --shard 1/2 -o a --first"), &["--first"]);
    is_refused(here, &format!("check {scene} --shard 1/2 -o a --heatmap a.png"), &["--heatmap"]);

    forge(&here.join("part-2"), |content| as_of_another_estimator(content));
    let mixed = run(here, "merge part-1 part-2 part-3 -o out.exr");
    assert!(mixed.status == 0 && mixed.err.contains("not bit for bit"), "{}", mixed.err);
}

#[test]
fn a_check_is_merged_with_its_own_scene_wherever_that_is() {
    let scene = std::fs::read_to_string(repository("tests/fixtures/sums-v1/scene.toml")).unwrap();
    let root = folder(&[("made/scene.toml", &scene), ("merged/copy.toml", &scene)]);
    let (made, merged) = (&root.path().join("made"), &root.path().join("merged"));
    shards(made, "check scene.toml", 2);
    let (one, merge) = (run(made, "check scene.toml"), "merge ../made/part-1 ../made/part-2");
    let many = run(merged, &format!("{merge} --heatmap map.png"));
    assert!((many.status, many.out) == (1, one.out) && merged.join("map.png").exists());

    std::fs::write(made.join("scene.toml"), scene.replace("1.5", "0.5")).unwrap();
    is_refused(merged, merge, &["the scene is not the same", "--scene"]);
    let allowed = "--allow energy --allow expectation";
    assert_eq!(succeeds(merged, &format!("{merge} --scene copy.toml {allowed}"))["samples"], 6144);
}

#[test]
fn shards_of_version_1_open_whole() {
    let here = fixtures();
    let here = here.path();
    succeeds(here, "merge render-1.shard render-2.shard -o opened.exr");
    assert_eq!(channels(&here.join("opened.exr")), channels(&here.join("render.exr")));

    let found = run(here, "merge check-1.shard check-2.shard --json").json();
    let stored: serde_json::Value = serde_json::from_slice(&bytes(here, "check.json")).unwrap();
    let facts = |report: &serde_json::Value| {
        let facts = |it: &serde_json::Value| {
            let place = |it: &serde_json::Value| {
                ["pixel", "sample", "depth", "event"].map(|key| it[key].clone())
            };
            let examples = Vec::from_iter(it["examples"].as_array().unwrap().iter().map(place));
            (["detector", "object", "count"].map(|key| it[key].clone()), examples)
        };
        Vec::from_iter(report["findings"].as_array().unwrap().iter().map(facts))
    };
    assert_eq!((facts(&found), &found["samples"]), (facts(&stored), &stored["samples"]));
    assert!(facts(&found).len() >= 3);
}

#[test]
fn shards_and_checkpoints_of_version_2_open_whole() {
    let here = fixtures();
    let here = here.path();
    for entry in repository("tests/fixtures/sums-v2").read_dir().unwrap().flatten() {
        std::fs::copy(entry.path(), here.join(entry.file_name())).unwrap();
    }
    assert_eq!(bytes(here, "render-1.shard")[16], 2);
    for sums in ["render-1.shard render-2.shard", "render.checkpoint"] {
        succeeds(here, &format!("merge {sums} -o opened.exr"));
        assert_eq!(channels(&here.join("opened.exr")), channels(&here.join("render.exr")));
    }
    let found = run(here, "merge check-1.shard check-2.shard --json").json();
    let stored: serde_json::Value = serde_json::from_slice(&bytes(here, "check.json")).unwrap();
    assert!(crate::release::contains(&found, &stored), "{found}");
}

#[test]
fn shards_that_were_given_a_time_merge_with_all_their_samples() {
    let here = folder(&[]);
    let (here, render) = (here.path(), format!("render cornell --size 16x2 {LAYERS}"));
    // Runs of 16 pixels make each row one shard.
    for (number, spp) in [(1, 3), (2, 7)] {
        succeeds(
            here,
            &format!("{render} --time 1h --spp {spp} --shard {number}/2 -o part-{number}"),
        );
        succeeds(here, &format!("{render} --spp {spp} -o whole-{number}.exr"));
    }
    let merged = succeeds(here, "merge part-2 part-1 -o merged.exr");
    assert_eq!([&merged["spp"], &merged["max_spp"], &merged["samples"]], [3, 7, 16 * 3 + 16 * 7]);
    for (row, whole) in ["whole-1.exr", "whole-2.exr"].into_iter().enumerate() {
        for ((name, own), (_, whole)) in
            channels(&here.join("merged.exr")).iter().zip(channels(&here.join(whole)))
        {
            assert_eq!(own[16 * row..][..16], whole[16 * row..][..16], "{name}");
        }
    }
}

#[test]
fn a_shard_holds_its_request() {
    let here = folder(&[]);
    let flags =
        "cornell --size 4x4 --spp 2 -D camera.fov=30 --detector pdf --allow pdf:1% --threads 1";
    succeeds(here.path(), &format!("check {flags} --shard 1/1 -o part"));
    let file = bytes(here.path(), "part");
    let header =
        serde_json::Deserializer::from_slice(&file[28..]).into_iter::<serde_json::Value>().next();
    let check = &header.unwrap().unwrap()["job"]["check"];
    assert_eq!(file[16..20], [2, 0, 0, 0]);
    assert_eq!(check["scene"]["options"]["definitions"], serde_json::json!([["camera.fov", "30"]]));
    assert_eq!(check["criteria"]["allowances"][0]["rate"], 0.01);
}
