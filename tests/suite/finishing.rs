//! `--clamp`, `--alpha` and `--tonemap`, and `--denoise` without its library.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::commands::{channels, command};
use crate::recordings::{assert_refused, succeed};
use crate::support::folder;

/// A lamp that ends in the middle of the second of four pixels, before a sky.
const EDGE: &str = r#"
render = { size = [4, 1], spp = 64, filter = "box" }
camera = { type = "orthographic", size = 1, position = [0, 5, 0], look_at = [0, 0, 0], up = [0, 0, -1] }
lights.sky = { type = "sky", radiance = 2 }
objects.lamp = { type = "quad", size = 4, translate = [-2.5, 0, 0], emission = [8, 4, 0], material = { type = "diffuse", color = 0 } }
"#;

fn exr(here: &Path, flags: &str) -> BTreeMap<String, Vec<f32>> {
    succeed(here, &format!("render edge.toml {flags} -o out.exr"));
    channels(&here.join("out.exr")).into_iter().collect()
}

fn first_pixel(here: &Path, flags: &str) -> [u8; 4] {
    succeed(here, &format!("render edge.toml {flags} -o out.png"));
    image::open(here.join("out.png")).unwrap().into_rgba8()[(0, 0)].0
}

#[test]
fn a_clamp_keeps_the_hue_and_the_raw_picture_and_says_what_it_cost() {
    let here = folder(&[("edge.toml", EDGE)]);
    let here = here.path();
    let (plain, clamped) = (exr(here, ""), exr(here, "--clamp 4"));
    assert_eq!((plain.len(), &plain["R"]), (3, &clamped["raw.R"]));
    assert_eq!([&clamped["R"], &clamped["G"]], [&[4.0, 3.0, 2.0, 2.0], &[2.0; 4]]);
    let lamp = 1.5 * (0.2126 * 8.0 + 0.7152 * 4.0);
    let share =
        succeed(here, "render edge.toml --clamp 4 -o out.png --json").json()["clamped_share"]
            .as_f64();
    assert!((share.unwrap() - 0.5 * lamp / (lamp + 5.0)).abs() < 1e-3);
    assert_refused(here, "render edge.toml --clamp 0 -o out.png", "above 0");
}

#[test]
fn alpha_is_premultiplied_in_exr_and_straight_in_png_and_survives_shards() {
    let here = folder(&[("edge.toml", EDGE)]);
    let here = here.path();
    let cut = exr(here, "--alpha");
    assert_eq!(
        [&cut["A"], &cut["R"], &cut["B"]],
        [&[1.0, 0.5, 0.0, 0.0], &[8.0, 4.0, 0.0, 0.0], &[0.0; 4]]
    );
    succeed(here, "render edge.toml --alpha --exposure -4 -o out.png");
    let png = image::open(here.join("out.png")).unwrap().into_rgba8();
    assert_eq!([0, 1, 2].map(|x| png[(x, 0)].0), [[188, 137, 0, 255], [188, 137, 0, 128], [0; 4]]);
    assert_refused(here, "render edge.toml --alpha -o out.jpg", "no alpha");

    let flags = "cornell --size 40x24 --spp 4 --alpha --clamp 2";
    succeed(here, &format!("render {flags} -o whole.exr"));
    (1..=2).for_each(|part| {
        drop(succeed(here, &format!("render {flags} --shard {part}/2 -o {part}.shard")))
    });
    assert!(succeed(here, "merge 1.shard 2.shard -o merged.exr").out.contains("--clamp removed"));
    assert_eq!(
        fs::read(here.join("whole.exr")).unwrap(),
        fs::read(here.join("merged.exr")).unwrap()
    );
    succeed(here, "render cornell --size 40x24 --spp 4 --alpha --clamp 3 --shard 2/2 -o 2.shard");
    assert_refused(here, "merge 1.shard 2.shard -o merged.exr", "--clamp");
}

#[test]
fn tone_maps_have_their_known_points_and_leave_exr_alone() {
    let here = folder(&[("edge.toml", EDGE)]);
    let here = here.path();
    let shown = |curve: &str, color: &str| {
        first_pixel(here, &format!("--tonemap {curve} -D objects.lamp.emission={color}"))
    };
    // AgX puts middle grey at half, and reaches white 6.5 stops above it.
    assert!(matches!(shown("agx", "0.18"), [127..=128, 127..=128, 127..=128, 255]));
    assert_eq!([shown("agx", "16.3"), shown("agx", "0.0001")], [[255; 4], [0, 0, 0, 255]]);
    assert!(matches!(shown("agx", "8,0,0"), [240..=255, 150..=220, 150..=220, 255]));
    // Neutral takes the 4% of a dielectric's reflection away, and above 0.8 it compresses.
    assert_eq!(shown("neutral", "0.54,0.29,0.14"), shown("none", "0.5,0.25,0.1"));
    assert_eq!(shown("neutral", "1.04"), shown("none", "0.88"));
    assert_eq!(exr(here, "--tonemap agx"), exr(here, ""));
}

#[test]
fn a_missing_denoiser_is_an_error_before_the_render() {
    let here = folder(&[]);
    let mut render = command(here.path(), "render lost.toml --denoise -o out.png");
    let output = render.env("PATHSCOPE_OIDN", here.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("conda-forge openimagedenoise"));
}
