//! `explain`.

use std::f64::consts::PI;

use pathscope::{Pixel, Rgb};
use pathscope_inspect::explain::{self, grid};
use pathscope_observe::query::{Lpe, LpeLayers};
use serde_json::Value;

use crate::commands::run;
use crate::support::{Setup, folder, repository};

/// Looks straight down on a tiny patch around the origin.
const PATCH: &str = "render = { size = [1, 1], spp = 16 }
    camera = { type = 'orthographic', size = 1e-6, position = [0, 0.5, 0], up = [0, 0, -1] }\n";
const FLOOR: &str =
    "objects.floor = { type = 'quad', size = 20, material = { type = 'diffuse', color = 0.5 } }\n";
const BULB: &str = "lights.bulb = { type = 'point', position = [0, 2, 0], intensity = 8 }\n";

fn rgb(item: &Value) -> Rgb {
    Rgb::from_array([0, 1, 2].map(|index| item["value"][index].as_f64().unwrap()))
}

fn explain_patch(scene: &str, flags: &str) -> Value {
    let here = folder(&[("scene.toml", &format!("{PATCH}{scene}"))]);
    run(here.path(), &format!("explain scene.toml --pixel 0,0 --json {flags}")).json()
}

#[test]
fn each_light_gets_its_own_share() {
    let scene = format!("{FLOOR}{BULB}lights.sky = {{ type = 'sky' }}");
    let it = explain_patch(&scene, "--spp 4096");
    for (index, name, value) in [(0, "sky", 0.5), (1, "bulb", 1.0 / PI)] {
        let light = &it["lights"][index];
        assert!(light["name"] == name && (rgb(light).x - value).abs() < 0.005, "{it}");
    }
    assert_eq!(it["classes"][0]["lpe"], "C<RD>L");
}

#[test]
fn the_parts_add_up_and_each_class_is_its_own_layer() {
    for (name, pixel) in [("gallery", Pixel::new(8, 7)), ("subsurface", Pixel::new(8, 6))] {
        let setup = Setup::load(name).sized(16, 12, 256);
        let setup = setup.with(|s| s.crop = Some(pathscope::Region::of(pixel)));
        let it = explain::pixel(&setup.scene, &setup.settings, pixel, 256).unwrap();
        assert_eq!(it.value, setup.pixels()[0]);
        let sums: [Rgb; 3] = [
            it.lights.iter().map(|(_, value)| value).sum(),
            it.classes.iter().map(|(_, value)| value).sum(),
            it.top_samples.iter().map(|sample| sample.value / 256.0).sum(),
        ];
        assert!(sums.iter().all(|sum| sum.abs_diff_eq(it.value, 1e-12)), "{sums:?}");
        assert_eq!(it.top_samples.len() as u64 + it.dark_samples, 256);
        assert!(
            it.classes.len() > 3 && it.top_samples.is_sorted_by_key(|s| -s.value.element_sum())
        );

        let classes = it.classes.iter().map(|(class, _)| class.unwrap().to_string());
        let classes = classes.map(|text| Lpe::parse(&text).unwrap());
        let mut layers = LpeLayers::new(classes, grid(setup.settings.region()));
        setup.render().observe(&mut layers).run().unwrap();
        for (index, (class, value)) in it.classes.iter().enumerate() {
            assert!(
                layers.pixels(index).all(|layer| layer.abs_diff_eq(*value, 1e-12)),
                "{class:?}"
            );
        }
    }
}

#[test]
fn a_list_that_is_cut_short_still_adds_up() {
    let bulbs: String =
        (0..20).map(|index| BULB.replace("bulb", &format!("bulb{index}"))).collect();
    let here = folder(&[("scene.toml", &format!("{PATCH}{FLOOR}{bulbs}"))]);
    let text = run(here.path(), "explain scene.toml --pixel 0,0 --spp 256").out;
    let rows = text.lines().skip_while(|line| *line != "By light").skip(1).take(8);
    let red = |row: &str| row.split(['(', ',']).nth(1).unwrap().parse::<f64>().unwrap();
    assert!((rows.map(red).sum::<f64>() - 20.0 / PI).abs() < 0.005, "{text}");
    assert!(text.contains("13 others"), "{text}");
}

#[test]
fn a_black_pixel_says_where_its_paths_died() {
    let lid = "objects.lid = { type = 'quad', center = [0, 1, 0] }";
    let cases = [
        (FLOOR.replace("size", "normal = [0, -1, 0], size"), "", "back-face", Some("floor")),
        (FLOOR.replace("0.5", "0"), "", "zero-albedo", Some("floor")),
        (FLOOR.into(), "--max-depth 0", "max-depth", Some("floor")),
        (lid.into(), "", "escaped", None),
    ];
    for (objects, flags, fate, object) in cases {
        let objects = objects.replace("0.5 }", "0.5, two_sided = false }");
        let it = explain_patch(&format!("{BULB}{objects}"), flags);
        let first = &it["fates"][0];
        assert!(rgb(&it) == Rgb::ZERO && first["count"] == 16, "{it}");
        assert_eq!((first["fate"].as_str(), first["object"].as_str()), (Some(fate), object));
    }
    let shadowed = explain_patch(&format!("{BULB}{FLOOR}{lid}"), "--max-depth 1");
    assert_eq!(shadowed["blockers"][0]["message"], "lid blocks the way to bulb");
    assert_eq!(shadowed["blockers"][0]["count"], 16);
    let buried = explain_patch(&format!("{}{FLOOR}", BULB.replace('2', "-2")), "");
    assert_eq!(buried["unlit_samples"], 16);
}

#[test]
fn the_worst_firefly_of_a_caustic_is_a_lamp_met_through_glass() {
    let run = |line: &str| run(&repository("tests/cases/caustic"), line);
    // One sample in 100,000 finds the lamp that way, so look long at the ball's shadow.
    let it = run("explain scene.xml --brightest --crop 24,28,36,34 --spp 1024 --json").json();
    let top = &it["top_samples"][0];
    assert!(top["lpe"].as_str().unwrap().ends_with("<RD><TS><TS>L"), "{top}");
    assert!(top["factor"]["cause"] == "light-after-specular" && top["factor"]["object"] == "ball");
    assert!((top["factor"]["value"].as_f64().unwrap() - 2000.0).abs() < 1e-6);
    assert!(run(top["replay"].as_str().unwrap()).out.contains("contribution(lamp, via hit)"));
}

#[test]
fn a_lamp_in_view_is_no_firefly() {
    let it =
        run(&repository(""), "explain cornell --size 32x32 --spp 16 --brightest --json").json();
    let samples = it["top_samples"].as_array().unwrap();
    assert!(samples.iter().any(|sample| sample["lpe"] != "CL"), "{it}");
}

#[test]
fn the_pixel_must_be_named_and_in_the_frame() {
    for (flags, message) in [("", "--pixel"), ("--pixel 512,0", "outside the 512x512 frame")] {
        let outcome = run(&repository(""), &format!("explain cornell {flags}"));
        assert!(outcome.status == 2 && outcome.err.contains(message), "{}", outcome.err);
    }
}
