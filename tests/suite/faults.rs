//! Every fault trips its detectors, and the same scenes without it trip none.

use pathscope::{Fault, SamplerKind};

use crate::commands::run;
use crate::diagnosis::{defects, diagnose};
use crate::support::{Setup, repository};

const DEFECTS: [&str; 15] = [
    "invalid-number",
    "self-hit",
    "parity",
    "medium-state",
    "go-through",
    "leak",
    "throughput",
    "pdf",
    "energy",
    "sampler",
    "directions",
    "light-size",
    "light-count",
    "estimators",
    "intersection",
];

/// The defect detectors that fire, on a small frame of a built-in scene.
fn fired(scene: &str, fault: Option<Fault>, seed: u64) -> Vec<&'static str> {
    let sampler =
        if seed.is_multiple_of(2) { SamplerKind::Sobol } else { SamplerKind::Independent };
    let setup = Setup::load(scene)
        .sized(40, 30, 12)
        .with(|s| (s.fault, s.seed, s.sampler) = (fault, seed, sampler));
    let asked: Vec<_> =
        DEFECTS.into_iter().filter(|name| *name != "leak" || scene == "nested").collect();
    let summary = diagnose(&setup, false, &asked);
    DEFECTS
        .into_iter()
        .filter(|name| defects(&summary).iter().any(|defect| defect.0 == *name))
        .collect()
}

/// Each row of the manual's matrix: a fault, a scene, what must fire, and what else may.
#[test]
fn the_matrix_of_the_manual_holds_over_several_seeds() {
    let manual = std::fs::read_to_string(repository("docs/detectors.md")).unwrap();
    let names =
        |cell: &str| cell.split('`').skip(1).step_by(2).map(String::from).collect::<Vec<_>>();
    for &fault in Fault::ALL {
        let row = manual
            .lines()
            .find(|line| line.starts_with(&format!("| `{}` |", fault.name())))
            .unwrap();
        let [_, scene, must, may] =
            [1, 2, 3, 4].map(|column| names(row.split('|').nth(column).unwrap()));
        assert!(!must.is_empty());
        for seed in 0..3 {
            let mut fired = fired(&scene[0], Some(fault), seed);
            if must == ["alias"] {
                let line = format!("alias {} --size 40x30 --seed {seed} --json", scene[0]);
                let graded = run(&repository("."), &format!("{line} --inject {}", fault.name()));
                fired.extend((graded.json()["verdict"] == "SNAP").then_some("alias"));
            }
            let is_listed = |name: &&str| must.iter().chain(&may).any(|listed| listed == name);
            assert!(
                must.iter().all(|name| fired.contains(&&**name)) && fired.iter().all(is_listed),
                "{row}: {fired:?}"
            );
        }
    }
}

#[test]
fn sound_scenes_trip_nothing() {
    for (scene, seed) in
        pathscope::built_in_scenes().iter().flat_map(|scene| [0, 1, 2].map(|seed| (scene, seed)))
    {
        assert_eq!(fired(scene.name, None, seed), [""; 0], "{} with seed {seed}", scene.name);
    }
}

#[test]
fn each_listed_example_shows_the_detectors_that_it_promises() {
    let here = repository(".");
    let listed = run(&here, "detectors --json").json();
    let kinds = listed["detectors"].as_array().unwrap();
    assert!(DEFECTS.iter().all(|name| kinds.iter().any(|kind| kind["name"] == *name)));
    for (name, command) in [("expectation", "check"), ("open-solid", "lint")] {
        let entry = &run(&here, &format!("detectors {name} --json")).json()["detectors"][0];
        assert!(
            entry["command"] == command && listed["detectors"].as_array().unwrap().contains(entry)
        );
    }
    for fault in run(&here, "faults --json").json()["faults"].as_array().unwrap() {
        let command = fault["example"].as_str().unwrap();
        let outcome = run(&here, &format!("{command} --size 48x36"));
        for detector in fault["caught_by"].as_array().unwrap() {
            let line = match detector.as_str().unwrap() {
                "alias" => "SNAP: ".into(),
                name => format!("defect: {name}"),
            };
            assert!(
                outcome.status == 1 && outcome.out.contains(&line),
                "{command}: {}",
                outcome.out
            );
        }
    }
}

#[test]
fn estimators_admit_when_they_cannot_tell() {
    let reasons = |light: &str| {
        let text = format!(
            "camera = {{ position = [0, 2, 2] }}\nobjects.floor = {{ type = 'quad', size = 9 }}\n{light}"
        );
        let summary = diagnose(&Setup::toml(&text), false, &["estimators"]);
        assert_eq!(summary.findings, []);
        summary.skipped.len()
    };
    assert_eq!(reasons("lights.bulb = { type = 'point', position = [0, 3, 0] }"), 1);
    assert_eq!(
        reasons(
            "objects.dot = { type = 'sphere', radius = 1e-3, center = [0, 3, 0], emission = 1e6 }"
        ),
        0
    );
    assert_eq!(
        reasons(
            "lights.sky = { type = 'sky' }\nlights.bulb = { type = 'point', position = [0, 3, 0] }"
        ),
        0
    );
}
