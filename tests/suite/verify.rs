//! `verify`.

use crate::commands::run;
use crate::guiding::{MATTE, room};
use crate::support::{folder, repository};

const FLAGS: &str = "--size 32x20 --spp 8 --detector go-through=floor";

/// A camera that looks down on four tiles. Those that are flipped show it their backs.
fn tiles(names: &str, flipped: &str) -> String {
    let mut scene = String::from(
        "render = { size = [4, 1], spp = 8, filter = 'box' }\nlights.sky = { type = 'sky' }
        camera = { type = 'orthographic', size = 1, position = [0, 1, 0], up = [0, 0, -1] }\n",
    );
    for name in names.chars() {
        let x = f64::from(name as u8 - b'a') - 1.5;
        let y = if flipped.contains(name) { -1 } else { 1 };
        let place = format!("size = 1, center = [{x}, 0, 0], normal = [0, {y}, 0]");
        scene += &format!("objects.{name} = {{ type = 'quad', {place} }}\n");
    }
    scene
}

#[test]
fn each_verdict_has_its_counts() {
    let detectors =
        ["a", "b", "c", "d"].map(|name| format!("--detector go-through={name}")).join(" ");
    let cases = [
        ("bc", "", "FIXED", [16, 0, 0], Some(1)),
        ("bc", "b", "IMPROVED", [8, 0, 8], Some(2)),
        ("bc", "bc", "UNCHANGED", [0, 0, 16], None),
        ("b", "bd", "REGRESSED", [0, 8, 8], Some(3)),
        ("", "a", "REGRESSED", [0, 8, 0], Some(0)),
        ("", "", "NOT_REPRODUCED", [0, 0, 0], None),
    ];
    for (old, new, verdict, counts, column) in cases {
        // The new side has its objects in another order, so their ids differ.
        let here = folder(&[("old.toml", &tiles("abcd", old)), ("new.toml", &tiles("dcba", new))]);
        let outcome = run(here.path(), &format!("verify old.toml new.toml {detectors} --json"));
        let it = outcome.json();
        assert!(
            it["verdict"] == verdict && outcome.status == i32::from(verdict != "FIXED"),
            "{it}"
        );
        assert_eq!(["old_only", "new_only", "both"].map(|key| it[key].as_u64().unwrap()), counts);
        assert_eq!(it["first_divergence"]["pixel"][0].as_u64(), column, "{it}");
    }
}

#[test]
fn the_new_side_takes_the_samples_of_the_old() {
    let new =
        tiles("abcd", "").replace("size = [4, 1], spp = 8", "size = [2, 1], spp = 1, seed = 5");
    let here = folder(&[("old.toml", &tiles("abcd", "d")), ("new.toml", &new)]);
    let line = "verify old.toml new.toml --detector go-through=d --crop 2,0,4,1 --json";
    let it = run(here.path(), line).json();
    let divergence = &it["first_divergence"];
    assert!(it["verdict"] == "FIXED" && it["samples"] == 16, "{it}");
    assert!(divergence["old"]["front_face"] == false && divergence["new"]["front_face"] == true);
    let replay = divergence["new_replay"].as_str().unwrap();
    assert!(replay.contains("--size 4x1 --seed 0"), "{replay}");
    assert!(run(here.path(), replay).out.contains("surface_hit(d)"));
}

#[test]
fn a_false_collision_is_where_the_paths_part_ways() {
    let run = |line: &str| run(&repository(""), line);
    let check = run(&format!("check subsurface {FLAGS} --inject f32-distance --json")).json();
    let line = format!("verify subsurface subsurface {FLAGS} --inject-old f32-distance");
    let it = run(&format!("{line} --json")).json();
    assert!(it["verdict"] == "FIXED" && it["old_only"] == check["buggy_samples"], "{it}");
    let divergence = &it["first_divergence"];
    assert_eq!(divergence["pixel"], check["findings"][0]["examples"][0]["pixel"]);
    assert!(
        divergence["old"]["event"] == "medium_hit" && divergence["new"]["event"] == "surface_hit"
    );

    let text = run(&line).out;
    assert!(
        text.contains("old      medium_hit(") && text.contains("new      surface_hit("),
        "{text}"
    );
    for (key, has_fault) in [("old_replay", true), ("new_replay", false)] {
        let replay = divergence[key].as_str().unwrap();
        assert!(text.contains(replay) && replay.contains("--inject f32-distance") == has_fault);
    }
    assert_eq!(
        run(&format!("{} --json", line.replace("-old", "-new"))).json()["verdict"],
        "REGRESSED"
    );
}

#[test]
fn a_change_that_no_detector_sees_is_shown_but_proves_nothing() {
    let line =
        "verify cornell cornell --size 8x8 --spp 2 --define-new materials.red.color=0.1 --json";
    let it = run(&repository(""), line).json();
    assert_eq!(it["verdict"], "NOT_REPRODUCED");
    assert!(
        it["first_divergence"]["fields"].as_array().unwrap().contains(&"albedo".into()),
        "{it}"
    );
}

#[test]
fn scenes_that_would_be_guided_differently_still_part_ways_at_the_change() {
    let verify = |change: &str| {
        let flags = "--size 160x120 --crop 76,56,84,64 --spp 4 --json";
        let here = folder(&[("room.toml", &room(MATTE, 25))]);
        run(here.path(), &format!("verify room.toml room.toml {change} {flags}"))
    };
    let repainted = verify("--define-new objects.ball.material.color=0.5");
    let divergence = &repainted.json()["first_divergence"];
    assert!(repainted.err.contains("--no-guiding"), "{}", repainted.err);
    for side in ["old_replay", "new_replay"] {
        assert!(divergence[side].as_str().unwrap().contains("--no-guiding"));
    }
    assert_eq!(divergence["new"]["object"], "ball", "{divergence}");

    let faulty = verify("--inject-old half-pdf");
    assert!(faulty.err.is_empty() && !faulty.out.contains("--no-guiding"), "{}", faulty.err);
}
