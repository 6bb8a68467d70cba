//! Which defects fail a check that is left on in CI.

use crate::commands::run;
use crate::support::{folder, repository};

/// A glass cube whose front has a hole of this size in one corner, before a sky.
fn chipped(hole: f64) -> String {
    let (x, y) = (-1.0 + hole, -1.0 + hole);
    format!(
        "camera = {{ position = [0, 0, 5], fov = 35 }}
        [objects.cube]
        type = 'mesh'
        smooth = false
        material.type = 'dielectric'
        positions = [[-1,-1,-1], [1,-1,-1], [1,1,-1], [-1,1,-1], [-1,-1,1], [1,-1,1], [1,1,1], [-1,1,1], [{x},-1,1], [-1,{y},1]]
        triangles = [[0,2,1], [0,3,2], [0,1,5], [0,5,8], [0,8,4], [1,2,6], [1,6,5], [2,3,7], [2,7,6], [3,0,9], [0,4,9], [3,9,7], [8,5,6], [8,6,9], [9,6,7]]"
    )
}

#[test]
fn a_tiny_defect_of_the_geometry_is_counted_and_allowed_unless_refused() {
    let here = folder(&[("speck.toml", &chipped(0.025)), ("hole.toml", &chipped(0.5))]);
    let check =
        |words: &str| run(here.path(), &format!("check {words} --size 64x64 --spp 32 --json"));
    let speck = check("speck.toml");
    let finding = &speck.json()["findings"][0];
    assert!(speck.status == 0 && speck.json()["buggy_samples"] != 0, "{}", speck.out);
    assert!(finding["severity"] == "defect" && finding["allowed_by"] == "tiny", "{finding}");
    assert!(finding["share"].as_f64().is_some_and(|it| it > 0.0 && it < 1e-3), "{finding}");
    for words in ["speck.toml --refuse-tiny", "speck.toml --first", "hole.toml"] {
        assert_eq!(check(words).status, 1, "{words}");
    }
}

#[test]
fn a_rare_fault_of_the_renderer_is_never_allowed() {
    let line =
        "check subsurface --inject f32-distance --size 256x160 --spp 1 --crop 0,0,256,34 --json";
    let outcome = run(folder(&[]).path(), line);
    let json = outcome.json();
    assert!(json["findings"].as_array().unwrap().iter().any(|it| it["count"] == 1), "{json}");
    let findings = json["findings"].as_array().unwrap();
    assert!(
        outcome.status == 1 && findings.iter().all(|it| it["allowed"] == false),
        "{findings:?}"
    );
}

#[test]
fn a_baseline_lets_a_known_defect_pass_at_any_size_until_it_grows() {
    let renamed = chipped(0.3).replace("objects.cube", "objects.block");
    let here =
        folder(&[("s.toml", &chipped(0.3)), ("grown.toml", &chipped(0.7)), ("new.toml", &renamed)]);
    let status = |line: &str| run(here.path(), line).status;
    assert_eq!(status("check s.toml --size 48x48 --spp 16 --write-baseline known.json"), 0);
    let fixture = repository("tests/fixtures/baseline-v1.json");
    std::fs::copy(fixture, here.path().join("stored.json")).unwrap();
    for (words, expected) in [
        ("s.toml", 1),
        ("s.toml --baseline known.json --seed 5", 0),
        ("s.toml --baseline stored.json", 0),
        ("grown.toml --baseline known.json", 1),
        ("new.toml --baseline known.json", 1),
        ("s.toml --baseline s.toml", 2),
    ] {
        assert_eq!(status(&format!("check {words} --size 64x64 --spp 8")), expected, "{words}");
    }
    assert_eq!(status("lint s.toml --write-baseline lint.json"), 0);
    assert_eq!(status("lint s.toml --baseline lint.json"), 0);
    assert_eq!(status("lint new.toml --baseline lint.json"), 1);
}

#[test]
fn many_findings_take_forty_lines_and_all_are_in_the_json() {
    let mut scene = chipped(0.5);
    for index in 0..30 {
        let (x, kind) = (f64::from(index) * 0.1 - 1.5, index % 3);
        let keys = [
            format!("center = [{x}, 1.3, 0], material = {{ type = 'diffuse', color = 3 }}"),
            format!("center = [{x}, -1.3, 0], material = {{ type = 'dielectric' }}, flip = true"),
            format!("center = [{x}, 0, 900], material = 'default'"),
        ];
        let table =
            keys[kind as usize].replacen(", material", "\nmaterial", 1).replace(", flip", "\nflip");
        scene += &format!("\n[objects.ball{index}]\ntype = 'sphere'\nradius = 0.12\n{table}");
    }
    let here = folder(&[("s.toml", &scene)]);
    let check =
        |flags: &str| run(here.path(), &format!("check s.toml --size 64x64 --spp 8 {flags}"));
    let [short, long] = ["", "--verbose"].map(|flags| check(flags).out.lines().count());
    assert!(short <= 40 && long > 100, "{short} and {long} lines");
    assert!(check("--json").json()["findings"].as_array().unwrap().len() >= 30);
}

#[test]
fn polished_metal_that_reflects_a_lamp_breaks_no_law() {
    let scene = "camera = { position = [0, 2, 6], look_at = [0, 0, 0] }
        [objects]
        floor = { type = 'quad', size = 30, center = [0, -1, 0], material = 'default' }
        plate = { type = 'quad', size = 3, material = { type = 'conductor', metal = 'silver', roughness = 0.01 } }
        lamp = { type = 'sphere', radius = 1, center = [0, 2, -6], emission = 10 }";
    let outcome = run(folder(&[("s.toml", scene)]).path(), "check s.toml --size 64x48 --spp 16");
    assert_eq!(outcome.status, 0, "{}", outcome.out);
}

#[test]
fn a_wall_that_is_seen_in_the_plane_of_a_lamp_breaks_no_law() {
    let scene = "camera = { type = 'orthographic', size = 2e-5, position = [0, 2.75, 2], look_at = [0, 2.75, -3] }
        [objects]
        floor = { type = 'quad', size = 6, material = 'default' }
        roof = { type = 'quad', size = 6, center = [0, 2.8, 0], material = 'default' }
        wall = { type = 'quad', size = 6, center = [0, 0, -3], normal = [0, 0, 1], material = 'default' }
        lamp = { type = 'quad', size = 2, center = [1.5, 2.75, 0], normal = [0, -1, 0], emission = 10 }";
    let outcome = run(folder(&[("s.toml", scene)]).path(), "check s.toml --size 64x48 --spp 8");
    assert_eq!(outcome.status, 0, "{}", outcome.out);
}
