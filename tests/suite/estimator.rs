//! The value of a sample changes only together with `ESTIMATOR_VERSION`.
//!
//! Checkpoints and shards rely on that, so `tests/fixtures/estimator/N.txt` pins a hash of each
//! case's pixels under version N. To change a sample, raise the version: these tests then print the
//! new file and its seal. A new case is a new line at the end of the current file.

use std::collections::BTreeMap;
use std::fmt::Write;

use pathscope::{Fault, Filter, SamplerKind, Strategy};
use pathscope_render::ESTIMATOR_VERSION;
use twox_hash::XxHash64;

use crate::guiding::{MATTE, room};
use crate::support::{Setup, repository};

/// For each version, the number of pins that it began with and their hash. Rows are only ever
/// added: a change to one says that a version's samples are not what its users stored.
const SEALS: &[(u32, usize, u64)] =
    &[(2, 98, 18057855919560926877), (3, 101, 2093224756141784859), (4, 101, 2011922671451086391)];

/// Frames of this size are guided from sample 512 on.
const SIDE: u32 = 16;
const UNGUIDED: u32 = 0;
const GUIDED: u32 = 512;
const SAMPLES: u32 = 4;

fn hash_of_pixels(setup: &Setup, first_sample: u32) -> String {
    let film = setup.render().samples(first_sample..first_sample + SAMPLES).run().unwrap();
    // Processors disagree about the sign of a NaN.
    let bytes = |value: f64| if value.is_nan() { [0xff; 8] } else { value.to_le_bytes() };
    let bytes: Vec<u8> = film.pixels().flat_map(|pixel| pixel.to_array()).flat_map(bytes).collect();
    format!("{:016x}", XxHash64::oneshot(0, &bytes))
}

fn scene_names() -> Vec<String> {
    let files = repository("tests/scenes").read_dir().unwrap().map(Result::unwrap);
    let files = files.filter(|entry| entry.path().is_file());
    let files = files.map(|entry| format!("tests/scenes/{}", entry.file_name().display()));
    let built_in = pathscope::built_in_scenes().iter().map(|scene| scene.name.to_string());
    built_in.chain(files).collect()
}

/// The hash of each case, by its name.
fn hashes() -> BTreeMap<String, String> {
    let small = |name: &str| Setup::load(name).sized(SIDE, SIDE, SAMPLES);
    let mut hashes = BTreeMap::new();
    let mut add = |case: String, setup: Setup, first_sample| {
        hashes.insert(case, hash_of_pixels(&setup, first_sample));
    };
    for name in scene_names() {
        add(name.clone(), small(&name), UNGUIDED);
    }
    for name in ["gallery", "shafts", "tests/scenes/grid-medium.xml"] {
        let mut vary = |option: &str, change: fn(&mut pathscope::Settings)| {
            add(format!("{name} {option}"), small(name).with(change), UNGUIDED);
        };
        vary("--sampler independent", |s| s.sampler = SamplerKind::Independent);
        vary("--strategy bsdf", |s| s.strategy = Strategy::Bsdf);
        vary("--strategy light", |s| s.strategy = Strategy::Light);
        vary("--filter tent", |s| s.filter = Filter::TENT);
        vary("--filter gaussian", |s| s.filter = Filter::GAUSSIAN);
        vary("--seed 7", |s| s.seed = 7);
        vary("--no-roulette", |s| (s.roulette, s.max_depth) = (false, Some(12)));
    }
    for &fault in Fault::ALL {
        let setup = small("subsurface").with(|s| s.fault = Some(fault));
        add(format!("subsurface --inject {}", fault.name()), setup, UNGUIDED);
    }
    for (name, material) in [
        ("diffuse", MATTE),
        ("plastic", "{ type = 'plastic', color = 0.3, roughness = 0.2 }"),
        ("principled", "{ type = 'principled', metallic = 0.3, sheen = 0.5, clearcoat = 1 }"),
        ("metallic-roughness", "{ type = 'metallic-roughness', metallic = 0.3, clearcoat = 1 }"),
        ("gltf-glass", "{ type = 'metallic-roughness', transmission = 0.8, roughness = 0.3 }"),
        ("leaf", "{ type = 'diffuse', color = 0.3, transmittance = 0.5 }"),
    ] {
        let setup = Setup::toml(&room(material, 25)).sized(SIDE, SIDE, SAMPLES);
        add(format!("guided room with {name}"), setup, GUIDED);
    }
    let unguided = Setup::toml(&room(MATTE, 25)).sized(SIDE, SIDE, SAMPLES);
    add(
        "guided room with diffuse --no-guiding".into(),
        unguided.with(|s| s.guiding = false),
        GUIDED,
    );
    hashes
}

/// The lines of a version's file: a hash, a space and a case.
fn pins(version: u32) -> Vec<String> {
    let file = repository(&format!("tests/fixtures/estimator/{version}.txt"));
    std::fs::read_to_string(file).unwrap_or_default().lines().map(String::from).collect()
}

fn seal(version: u32, pins: &[String]) -> (u32, usize, u64) {
    (version, pins.len(), XxHash64::oneshot(0, pins.join("\n").as_bytes()))
}

#[test]
fn samples_change_only_with_the_version() {
    let mut hashes = hashes();
    let guided = "guided room with diffuse";
    assert_ne!(hashes[guided], hashes[&format!("{guided} --no-guiding")]);

    let pins = pins(ESTIMATOR_VERSION);
    let pins = pins.iter().map(|line| line.split_once(' ').unwrap());
    let changed: Vec<_> = pins
        .filter(|(hash, case)| hashes.remove(*case).as_deref() != Some(hash))
        .map(|(_, case)| case)
        .collect();
    assert!(changed.is_empty(), "raise ESTIMATOR_VERSION, since these changed: {changed:#?}");

    let mut unpinned = String::new();
    for (case, hash) in &hashes {
        writeln!(unpinned, "{hash} {case}").unwrap();
    }
    assert!(
        unpinned.is_empty(),
        "add to tests/fixtures/estimator/{ESTIMATOR_VERSION}.txt:\n{unpinned}"
    );
}

#[test]
fn the_pins_of_a_version_are_never_edited() {
    const FIRST_PINNED_VERSION: u32 = 2;
    for version in FIRST_PINNED_VERSION..=ESTIMATOR_VERSION {
        let pins = pins(version);
        let Some(&sealed) = SEALS.get((version - FIRST_PINNED_VERSION) as usize) else {
            panic!("once version {version} has its pins, add to SEALS: {:?}", seal(version, &pins));
        };
        assert!(
            pins.get(..sealed.1).is_some_and(|first| seal(version, first) == sealed),
            "the pins of version {version} were edited; restore them and raise ESTIMATOR_VERSION"
        );
    }
}
