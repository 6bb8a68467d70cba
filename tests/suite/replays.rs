//! The replay of each finding shows its mark.

use crate::commands::run;
use crate::support::{folder, repository};

#[test]
fn every_example_is_marked_by_its_replay() {
    let zoo =
        |name: &str| format!("'{}'", repository(&format!("scenes/zoo/{name}.toml")).display());
    let here = folder(&[("rules.toml", "[[expect]]\nhidden = 'floor'")]);
    let here = here.path();
    run(here, &format!("record {} --size 40x30 --spp 8 -o hot.jsonl", zoo("albedo")));
    let small = "--size 40x30 --spp 8";
    for (flags, detector) in [
        (format!("{} {small} --sealed", zoo("light-leak")), "leak"),
        (format!("{} {small} --crop 2,2,38,28", zoo("albedo")), "energy"),
        (format!("{} {small}", zoo("backwards-poster")), "why-black"),
        (format!("{} {small}", zoo("shallow-depth")), "max-depth"),
        (format!("subsurface {small} --expect rules.toml"), "expectation"),
        (
            format!("subsurface {small} --inject f32-distance --detector go-through=floor"),
            "go-through",
        ),
        (
            format!("nested {small} --inject leaky-triangles --detector intersection"),
            "intersection",
        ),
        (format!("cornell {small} --inject shared-seed"), "sampler"),
        ("hot.jsonl".into(), "energy"),
    ] {
        let found = run(here, &format!("check {flags} --json")).json();
        let finding =
            found["findings"].as_array().unwrap().iter().find(|it| it["detector"] == detector);
        let examples =
            finding.unwrap_or_else(|| panic!("{flags}: {found}"))["examples"].as_array().unwrap();
        for example in [examples.first().unwrap(), examples.last().unwrap()] {
            let replay = example["replay"].as_str().unwrap();
            assert!(run(here, replay).out.contains(&format!("^ {detector}: ")), "{replay}");
            let marks =
                run(here, &format!("{replay} --json")).json()["samples"][0]["marks"].clone();
            let is_it = |mark: &serde_json::Value| {
                mark["detector"] == detector && mark["event"] == example["event"]
            };
            assert!(marks.as_array().unwrap().iter().any(is_it), "{replay}: {marks}");
        }
    }
}
