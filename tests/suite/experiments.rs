//! A cause is tested, and its fix works as it is printed.

use serde_json::Value;

use crate::commands::run;
use crate::support::{folder, repository};

const SMALL: &str = "--size 48x36 --spp 8";

/// A lit ball on a floor, which definitions then spoil.
const SOUND: &str = "
camera = { position = [0, 1.5, 4], look_at = [0, 0.5, 0] }
lights.bulb = { type = 'point', position = [1, 3, 2], intensity = 30 }
[objects]
floor = { type = 'quad', size = 10, material = 'default' }
ball = { type = 'sphere', radius = 0.6, center = [0, 0.6, 0], material = { type = 'diffuse' } }
";

fn findings(folder: &std::path::Path, words: &str) -> Vec<Value> {
    let json = run(folder, &format!("check {words} {SMALL} --json")).json();
    json["findings"].as_array().unwrap().clone()
}

/// The first finding has this tested cause, and with its fix nothing has that cause.
#[track_caller]
fn assert_cured(folder: &std::path::Path, scene: &str, code: &str) {
    let found = findings(folder, scene);
    let cause = &found.first().unwrap_or_else(|| panic!("{scene} has no finding"))["cause"];
    assert!(cause["code"] == code && cause["tested"] == true, "{scene}: {found:#?}");
    let flag = |it: &Value| format!(" -D {}", shlex::try_quote(it.as_str().unwrap()).unwrap());
    let fix: String = cause["fix"].as_array().unwrap().iter().map(flag).collect();
    let is_left = |it: &Value| it["cause"]["code"] == code && it["cause"]["tested"] == true;
    let after = findings(folder, &format!("{scene}{fix}"));
    assert!(!after.iter().any(is_left), "{scene}{fix}: {after:#?}");
}

#[test]
fn scenes_of_every_format_get_their_cause_and_a_fix_that_works() {
    for (scene, code) in [
        ("camera-in-fog/scene.toml", "camera/in-medium"),
        ("camera-in-solid/scene.pbrt", "camera/inside-solid"),
        ("delta-light-gold/scene.pbrt", "light/needs-roughness"),
        ("gltf-alpha-zero/scene.gltf", "material/transparent"),
        ("gltf-metal-no-env/scene.gltf", "light/nothing-to-reflect"),
        ("liquid-coincident/scene.toml", "geometry/coincident"),
        ("near-clip/scene.xml", "camera/clipped"),
        ("nested-glass-ior/scene.toml", "refraction/nested-index"),
        ("normalmap-srgb/input.xml", "normal/map-encoding"),
        ("opaque-blamed-on-glass/scene.toml", "shadow/blocked"),
        ("smooth-cube/scene.xml", "normal/smoothed"),
    ] {
        assert_cured(&repository("tests/causes"), scene, code);
    }
}

#[test]
fn each_way_to_spoil_a_sound_scene_gets_its_own_cause() {
    let lamp = |keys: &str| {
        SOUND.replace("lights.bulb", "#")
            + &format!("lamp = {{ type = 'quad', center = [0, 3, 1], emission = 30, {keys} }}\n")
    };
    let with = |object: &str| format!("{SOUND}{object}\n");
    let cases = [
        (SOUND.replace("intensity = 30", "intensity = 0.003"), "light/too-dim"),
        (SOUND.replace("'diffuse'", "'diffuse', color = 0"), "material/black"),
        (
            SOUND.replace("'diffuse' }", "'diffuse', two_sided = false }, flip = true"),
            "normal/flipped",
        ),
        (format!("render.max_depth = 0{SOUND}"), "depth/too-low"),
        (SOUND.replace("[1, 3, 2]", "[1, -3, 2]"), "shadow/blocked"),
        (lamp("normal = [0, 1, 0]"), "light/facing-away"),
        (
            lamp("normal = [0, -1, 0]")
                + "roof = { type = 'box', size = [9, 0.4, 9], center = [0, 3, 0] }",
            "geometry/buried",
        ),
        (with("cube = { type = 'box', size = 0.5, center = [0, 0.6, 0] }"), "geometry/buried"),
        (
            with(
                "globe = { type = 'sphere', radius = 0.2, center = [1, 3, 2], material.type = 'dielectric' }",
            ),
            "shadow/through-glass",
        ),
        (
            with(
                "pane = { type = 'box', size = [1, 0.01, 1], center = [0.7, 2.4, 1.4], material.type = 'dielectric' }",
            ),
            "shadow/through-glass",
        ),
        (
            with("wall = { type = 'box', size = [0.1, 9, 9], center = [0, 0, -2] }\n[lights.weak]\ntype = 'point'\nposition = [-1, 3, 2]\nintensity = 0.001"),
            "light/too-dim",
        ),
        (
            with("tray = { type = 'box', size = [1.5, 0.05, 1.5], center = [0, 0.03, 1], material.type = 'mirror' }").replace("ball =", "#"),
            "light/needs-roughness",
        ),
        (
            with(
                "smoke = { type = 'box', size = 2, center = [0, 0.9, 0], inside = 'soot' }\n[media.soot]\nextinction = 500\nalbedo = 0.1",
            ),
            "medium/too-dense",
        ),
    ];
    for (scene, code) in cases {
        assert_cured(folder(&[("scene.toml", &scene)]).path(), "scene.toml", code);
    }
}

#[test]
fn a_sound_scene_has_no_tested_cause_and_a_room_is_no_crate() {
    let is_tested = |it: &Value| it["cause"]["tested"] == true;
    let sound = findings(folder(&[("scene.toml", SOUND)]).path(), "scene.toml");
    assert!(!sound.iter().any(is_tested), "{sound:#?}");
    let room = findings(&repository("tests/cases"), "cracked-room/clean.xml");
    assert_eq!(room[0]["cause"]["code"], "shadow/blocked");
}

#[test]
fn a_light_that_walls_shut_out_is_not_credited_with_the_gain_of_another() {
    let room = "room = { type = 'box', size = 12, center = [0, 5.9, 0] }\n\
        pane = { type = 'box', size = [1, 0.01, 1], center = [0.7, 2.4, 1.4], material.type = 'dielectric' }\n";
    for outside in ["type = 'sky'", "type = 'directional'\ndirection = [-0.7, -2.4, -1.4]"] {
        let scene = format!("{SOUND}{room}[lights.outside]\n{outside}\n");
        let found = findings(folder(&[("scene.toml", &scene)]).path(), "scene.toml");
        let is_behind_glass = |light: &str| {
            let claim = format!("{light}\\\" is behind the glass");
            found.iter().any(|it| it["cause"]["tested"] == true && it.to_string().contains(&claim))
        };
        assert!(is_behind_glass("bulb") && !is_behind_glass("outside"), "{found:#?}");
    }
}

#[test]
fn experiments_are_repeatable_and_without_them_a_cause_is_a_guess() {
    let here = repository("tests/causes/near-clip");
    let check = |flags: &str| run(&here, &format!("check scene.xml {SMALL} {flags}")).out;
    let (tested, guessed) = (check("--threads 1"), check("--no-experiments"));
    assert!(tested == check("--threads 3") && tested.contains("Fix: -D camera.near=0"), "{tested}");
    assert!(guessed.contains("[camera/clipped]") && guessed.contains("guess"), "{guessed}");
    assert!(!guessed.contains("Fix:") && !guessed.contains("Tested"), "{guessed}");
}

#[test]
fn check_and_explain_agree_on_a_dark_pixel_and_on_the_worst_firefly() {
    let here = repository("tests/causes");
    for scene in
        ["delta-light-gold/scene.pbrt", "near-clip/scene.xml", "gltf-metal-no-env/scene.gltf"]
    {
        let pixel = run(&here, &format!("explain {scene} {SMALL} --pixel 24,18 --json")).json();
        assert_eq!(pixel["cause"], findings(&here, scene)[0]["cause"], "{scene}");
    }
    let gold = "delta-light-gold/scene.pbrt";
    let rim = run(&here, &format!("explain {gold} {SMALL} --pixel 14,18 --json")).json();
    assert_eq!(rim["cause"]["code"], "light/needs-roughness");
    let scene = "firefly-highlight/scene.toml --size 64x48 --spp 32";
    let brightest = run(&here, &format!("explain {scene} --brightest --json")).json();
    assert_eq!(brightest["pixel"], serde_json::json!([17, 46]));
    assert!(run(&here, &format!("check {scene}")).out.contains("of pixel 17,46,"));
}

#[test]
fn check_says_what_lint_knows() {
    let here = repository("tests/causes/liquid-coincident");
    let found = findings(&here, "scene.toml");
    assert!(found.iter().all(|it| it["cause"]["code"] == "geometry/coincident"), "{found:#?}");
    assert_eq!(run(&here, "lint scene.toml").status, 1);
}

#[test]
fn a_fix_does_not_take_away_what_the_picture_is_of() {
    let under = SOUND.replace("[1, 3, 2]", "[1, -3, 2]");
    let inlay = format!(
        "{SOUND}block = {{ type = 'box', center = [0, 0.6, 1.5], material.type = 'dielectric' }}
        inlay = {{ type = 'box', size = 0.8, center = [0, 0.7, 1.5], material = {{ type = 'dielectric', ior = 1.33 }} }}"
    );
    for (scene, fix) in [(under, "lights.bulb.position=1,3,2"), (inlay, "objects.inlay.priority=1")]
    {
        let found = findings(folder(&[("s.toml", &scene)]).path(), "s.toml");
        assert!(found[0]["cause"]["fix"].as_array().unwrap().contains(&fix.into()), "{found:#?}");
    }
}
