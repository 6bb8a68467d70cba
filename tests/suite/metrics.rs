//! `alias`, `frame` and `compare`, and the ways of rendering that they measure.

use std::fs;
use std::path::Path;

use image::{Rgb, RgbImage};
use pathscope::glam::DVec2;
use pathscope::metrics::Phases;
use serde_json::{Value, json};

use crate::commands::run;
use crate::recordings::{assert_refused, succeed};
use crate::support::{Setup, folder};

const PREVIEW: &str = "shapes --size 96x60 --shading preview";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn open(folder: &Path, name: &str) -> RgbImage {
    image::open(folder.join(name)).unwrap().into_rgb8()
}

fn draw(folder: &Path, name: &str, side: u32, level: impl Fn(u32, u32) -> u8) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    RgbImage::from_fn(side, side, |x, y| Rgb([level(x, y); 3])).save(path).unwrap();
}

/// Writes 16 phases, whose names only a natural order sorts. `content` gets a pixel's centre and
/// the phase's offset.
fn capture(folder: &Path, name: &str, content: impl Fn([f64; 2], [f64; 2]) -> f64) {
    for (index, offset) in Phases::offsets(4).enumerate() {
        let level = |x, y| content([x, y].map(|k| f64::from(k) + 0.5), offset);
        draw(folder, &format!("{name}/phase{index}.png"), 48, |x, y| {
            (255.0 * level(x, y)).round() as u8
        });
    }
}

fn disc([x, y]: [f64; 2], [right, down]: [f64; 2]) -> f64 {
    f64::from((x + right - 24.3).hypot(y + down - 23.6) < 15.2)
}

fn smooth_disc(center: [f64; 2], [right, down]: [f64; 2]) -> f64 {
    Phases::offsets(12).map(|[x, y]| disc(center, [right + x, down + y])).sum::<f64>() / 144.0
}

/// The JSON of `alias`, whose exit status must be 0 for PASS alone.
#[track_caller]
fn grade(folder: &Path, flags: &str, verdict: &str) -> Value {
    let outcome = run(folder, &format!("alias {flags} --json"));
    let report = outcome.json();
    assert_eq!(report["verdict"], verdict, "{flags}: {report}");
    assert_eq!(outcome.status, i32::from(verdict != "PASS"));
    report
}

#[test]
fn point_sampling_is_aliased_while_samples_and_fins_pass() {
    let here = folder(&[]);
    let [point, sampled, fins] = [("point", "ALIASED"), ("sampled", "PASS"), ("fins", "PASS")]
        .map(|(mode, verdict)| grade(here.path(), &format!("{PREVIEW} --aa {mode}"), verdict));
    for smooth in [sampled, fins] {
        assert!(number(&smooth["alias_rms"]) < 0.5 * number(&point["alias_rms"]));
    }
    let shown = point["worst_regions"][0]["objects"].as_array().unwrap();
    assert!(shown.iter().any(|subject| subject["object"].is_string()), "{point}");
}

#[test]
fn the_noise_of_path_tracing_is_not_taken_for_aliasing() {
    let here = folder(&[]);
    for (mode, verdict) in [("point", "ALIASED"), ("sampled", "PASS")] {
        let report = grade(here.path(), &format!("shapes --size 48x30 --aa {mode}"), verdict);
        assert!(number(&report["independent_error"]) > 0.0);
    }
}

#[test]
fn the_snap_fault_is_snap_in_every_mode() {
    let here = folder(&[]);
    for look in ["--aa sampled", "--shading preview --aa point", "--shading preview --aa fins"] {
        let report =
            grade(here.path(), &format!("shapes --size 48x30 {look} --inject snap"), "SNAP");
        assert!(report["snapped_regions"][0]["objects"].is_array(), "{look}");
    }
}

/// The roots of fins have the offset in them already.
#[test]
fn the_radiance_at_a_point_of_the_film_ignores_the_offset() {
    let [plain, moved] = [DVec2::ZERO, DVec2::splat(0.4)].map(|offset| {
        let setup = Setup::load("cornell").sized(8, 8, 4).with(|s| s.offset = offset);
        let point = (pathscope::Pixel::new(4, 3), DVec2::new(4.2, 3.7));
        pathscope_render::radiance_at(&setup.scene, &setup.settings, &[point])[0].0
    });
    assert!(plain == moved && plain.max_element() > 0.0, "{plain} {moved}");
}

#[test]
fn an_edge_on_a_pixel_border_is_no_snap_in_a_scene_and_an_empty_view_is_flat() {
    let scene = "camera = { type = 'orthographic', position = [0, 0, 5] }
        render.size = [32, 32]
        objects.tile = { type = 'quad', normal = [0, 0, 1], emission = 1 }
        objects.ball = { type = 'sphere', radius = 0.15, center = [0.75, 0.73, 0], emission = 1 }";
    let here = folder(&[("tile.toml", scene)]);
    let point = run(here.path(), "alias tile.toml --shading preview --aa point --json").json();
    assert_eq!(point["snapped_regions"], json!([]));
    grade(here.path(), "tile.toml --shading preview --region 0.4,0.4,0.6,0.6", "FLAT");
}

#[test]
fn outside_frames_get_the_figures_of_the_library() {
    let here = folder(&[]);
    let here = here.path();
    capture(here, "point", disc);
    capture(here, "box", smooth_disc);
    let near = |found: &Value, expected: f64| {
        assert!((number(found) / expected - 1.0).abs() < 0.01, "{found} is not {expected}");
    };
    near(&grade(here, "--frames point", "ALIASED")["score"], 1.65);
    let smooth = grade(here, "--frames box --reference point", "PASS");
    near(&smooth["score"], 1.16);
    near(&smooth["independent_score"], 1.02);
    near(&grade(here, "--frames point --baseline point", "PASS")["floor"], 1.65);
    grade(here, "--frames point --tolerance 1.5", "PASS");
    let linear = run(here, "alias --frames box --linear --json").json();
    assert!(number(&linear["score"]) > number(&smooth["score"]));

    let offsets = succeed(here, "alias --offsets --phases 2").out;
    assert_eq!(offsets, "-0.25 -0.25\n0.25 -0.25\n-0.25 0.25\n0.25 0.25\n");
}

#[test]
fn the_maps_show_the_crawl_and_the_sprite_that_snaps() {
    let here = folder(&[]);
    let here = here.path();
    let sprite = |x: f64, y: f64| f64::from((3.0..8.0).contains(&x) && (3.0..8.0).contains(&y));
    capture(here, "game", |center, offset| {
        smooth_disc(center, offset) + sprite(center[0], center[1])
    });
    let report = grade(here, "--frames game --maps new/maps", "SNAP");
    assert_eq!(report["snapped_regions"].as_array().unwrap().len(), 1);
    assert_eq!(report["snapped_regions"][0]["box"], json!([2, 2, 9, 9]));

    let [filtered, crawl, snap] =
        ["filtered", "crawl", "snap"].map(|name| open(here, &format!("new/maps/{name}.png")));
    let (rim, middle, on_sprite) = ((9, 23), (24, 24), (3, 5));
    assert!(filtered[middle].0 == [255; 3] && (1..255).contains(&filtered[rim][0]));
    assert!(crawl[rim][0] > 100 && crawl[middle].0 == [0; 3] && crawl[on_sprite].0 == [0; 3]);
    let is_red = |pixel: Rgb<u8>| pixel[0] > pixel[1];
    assert!(is_red(snap[on_sprite]) && !is_red(snap[rim]));

    let mut gif =
        gif::Decoder::new(fs::File::open(here.join("new/maps/crawl.gif")).unwrap()).unwrap();
    let mut frames = Vec::new();
    while let Some(frame) = gif.read_next_frame().unwrap() {
        frames.push(frame.buffer.to_vec());
    }
    assert!(frames.len() == 12 && frames[0] != frames[1] && gif.repeat() == gif::Repeat::Infinite);
}

#[test]
fn frames_that_do_not_fit_get_a_message_that_says_so() {
    let here = folder(&[("empty/notes.txt", "")]);
    let here = here.path();
    capture(here, "shot", disc);
    assert_refused(here, "alias --frames shot --phases 3", "holds 16, but 3 x 3 phases need 9");
    draw(here, "shot/phase7.png", 40, |_, _| 0);
    for command in ["alias --frames shot", "frame shot", "compare shot/phase0.png shot/phase7.png"]
    {
        assert_refused(here, command, "phase0.png is 48x48, but shot");
    }
    fs::write(here.join("shot/phase7.png"), "no picture").unwrap();
    assert_refused(here, "alias --frames shot", "phase7.png");
    fs::remove_file(here.join("shot/phase7.png")).unwrap();
    assert_refused(here, "alias --frames shot", "wrong number of frames: shot holds 15");
    assert_refused(here, "alias --frames empty", "holds no images");
    assert_refused(here, "alias --frames shot --aa fins", "cannot be used with");
}

#[test]
fn fins_change_silhouettes_alone_and_an_outline_has_their_width() {
    let scene = "camera = { type = 'orthographic', position = [0, 0, 5] }
        render.size = [80, 80]
        objects.ball = { type = 'sphere', radius = 0.3, center = [-0.5, 0, 0], emission = 1 }
        objects.cube = { type = 'box', size = 0.5, center = [0.5, 0, 0], rotate = [0, 0, 20], emission = 1 }";
    let here = folder(&[("two.toml", scene)]);
    let render = |flags: &str| {
        succeed(here.path(), &format!("render two.toml --shading preview {flags} -o out.png"));
        open(here.path(), "out.png")
    };
    let (point, fins) = (render("--aa point"), render("--aa fins"));
    assert!(point.pixels().all(|pixel| [0, 255].contains(&pixel[0])));
    assert!(point.pixels().zip(fins.pixels()).all(|(point, fins)| fins[0] >= point[0]));

    // In pixels from the middle of the frame, with y up.
    let beyond = |point: DVec2| {
        let in_cube = DVec2::from_angle(-20_f64.to_radians()).rotate(point - 20.0 * DVec2::X);
        let from_cube = (in_cube.abs() - 10.0).max(DVec2::ZERO).length();
        from_cube.min(point.distance(-20.0 * DVec2::X) - 12.0)
    };
    for width in [1.0, 3.0] {
        let outline = render(&format!("--outline --outline-color 0,1,0 --fin-width {width}"));
        for (x, y, pixel) in outline.enumerate_pixels() {
            let distance = beyond(DVec2::new(f64::from(x) - 39.5, 39.5 - f64::from(y)));
            let alpha = (1.0 - distance / width).clamp(0.0, 1.0);
            let green = ((f64::from(pixel[1]) / 255.0 + 0.055) / 1.055).powf(2.4);
            assert!((green - alpha).abs() < 0.02, "{x},{y} has {green}, not {alpha}");
            assert!(distance <= 0.0 || pixel[0] == 0);
        }
    }
    assert_refused(
        here.path(),
        "render two.toml --aa point --outline -o out.png",
        "need --aa fins",
    );
}

#[test]
fn a_sequence_is_taken_in_natural_order_and_held_to_limits_both_ways() {
    let here = folder(&[]);
    let here = here.path();
    // The left half brightens by 2 a frame and jumps once. The right half is black.
    for frame in 1..=12 {
        let level = 50 + 2 * frame + if frame >= 10 { 60 } else { 0 };
        draw(here, &format!("shot/frame{frame}.png"), 8, |x, _| if x < 4 { level } else { 0 });
    }
    let mut curve = [1.0; 11];
    curve[8] = 31.0;
    let report = succeed(here, "frame shot --plot motion.svg --json").json();
    assert_eq!(
        (&report["curve"], &report["frames"][0]["dead_black"]),
        (&json!(curve), &json!(0.5))
    );
    assert_eq!(report["frames"][0]["blobs"][0]["box"], json!([4, 0, 8, 8]));
    assert_eq!(report["motion"]["peaks"], json!([{"step": 8, "value": 31.0, "pop": true}]));
    assert!(fs::read_to_string(here.join("motion.svg")).unwrap().contains("<polyline"));
    assert!(succeed(here, "frame shot").out.contains("▁▁█▁▁"));

    let as_a_shell_lists = "frame shot/frame10.png shot/frame8.png shot/frame9.png --json";
    assert_eq!(succeed(here, as_a_shell_lists).json()["curve"], json!([1.0, 31.0]));
    let kept = succeed(here, &format!("{as_a_shell_lists} --keep-order"));
    assert_eq!(kept.json()["curve"], json!([32.0, 1.0]));

    for (limits, status) in [
        ("--max-dead-black 0.5 --min-dead-black 0.5 --max-motion 31 --min-motion 1", 0),
        ("--max-dead-black 0.49", 1),
        ("--min-dead-black 0.51", 1),
        ("--max-dead-black 0 --region 0,0,0.5,1", 0),
        ("--max-dead-black 0.5 --threshold 53", 1),
        ("--max-motion 30", 1),
        ("--min-motion 1.1", 1),
        ("--min-climax 0.7 --max-climax 0.8", 0),
        ("--max-climax 0.5", 1),
    ] {
        assert_eq!(run(here, &format!("frame shot {limits}")).status, status, "{limits}");
    }
    assert_refused(here, "frame shot/frame1.png --min-motion 1", "needs at least two frames");
}

#[test]
fn a_poisoned_pixel_is_counted_and_meets_no_limit() {
    let here = folder(&[]);
    let here = here.path();
    let values = [0.0, 0.5, 2.0, f32::NAN].map(f32::to_le_bytes).concat();
    fs::write(here.join("bad.pfm"), [b"Pf\n2 2\n-1\n", &values[..]].concat()).unwrap();
    let outcome = run(here, "frame bad.pfm --max-non-finite 0 --json");
    let frame = &outcome.json()["frames"][0];
    assert_eq!(outcome.status, 1);
    assert_eq!(["non_finite", "clipped"].map(|key| number(&frame[key])), [0.25; 2]);
    assert_eq!(run(here, "compare bad.pfm bad.pfm --max-rmse 1").status, 1);
}

#[test]
fn two_images_can_be_required_to_agree_or_to_differ() {
    let here = folder(&[]);
    let here = here.path();
    draw(here, "off.png", 32, |_, _| 102);
    draw(here, "on.png", 32, |x, _| if x < 8 { 153 } else { 102 });
    let report = succeed(here, "compare off.png on.png --map error.png --json").json();
    for (key, expected) in [("mad", 12.75), ("rmse", 0.1), ("psnr", 20.0), ("rel_mse", 0.01 / 0.17)]
    {
        assert!((number(&report[key]) / expected - 1.0).abs() < 1e-5, "{key}: {report}");
    }
    let map = open(here, "error.png");
    assert!(map[(2, 16)][0] > 100 && map[(30, 16)].0 == [0; 3]);
    for (limits, status) in [
        ("--min-mad 12 --max-mad 13 --min-psnr 19 --min-flip 0.05", 0),
        ("--min-mad 20", 1),
        ("--min-mad 20 --region 0,0,0.25,1", 0),
        ("--max-rmse 0.09", 1),
        ("--max-flip 0.05", 1),
        ("--max-flip 0 --region 0.5,0,1,1", 0),
    ] {
        assert_eq!(
            run(here, &format!("compare off.png on.png {limits}")).status,
            status,
            "{limits}"
        );
    }
}

#[test]
fn a_keyed_scene_renders_the_frames_that_frame_reads() {
    let scene = "camera = { type = 'orthographic', position = [0, 0, 5] }
        render = { size = [16, 16], spp = 1 }
        objects.tile = { type = 'quad', size = [0.5, 2], normal = [0, 0, 1], emission = 1 }
        animation.frames = 7
        [[animation.tracks]]
        parameter = 'objects.tile.center'
        at = [0, 4]
        values = [[-0.75, 0, 0], [-0.25, 0, 0]]
        [[animation.tracks]]
        parameter = 'objects.tile.emission'
        at = [0, 6]
        values = [1, 0]
        ease = 'step'
        [lights.sky]
        type = 'sky'
        radiance = 0";
    let here = folder(&[("slide.toml", scene), ("bad.toml", &scene.replace("[0, 4]", "[4, 0]"))]);
    let here = here.path();
    let written =
        succeed(here, "render slide.toml --aa point --frames -o out/f##.png --json").json();
    assert_eq!(
        (&written["outputs"][6], &written["samples"]),
        (&json!("out/f06.png"), &json!(7 * 256))
    );
    // Each step moves a tile of 4 columns by one, out of 16.
    let report = succeed(here, "frame out --json").json();
    let column = 255.0 / 16.0;
    assert_eq!(report["curve"], json!([2.0, 2.0, 2.0, 2.0, 0.0, 4.0].map(|count| count * column)));
    assert_eq!(report["motion"]["frozen"], json!([4]));

    succeed(here, "render slide.toml --aa point --frames 2-3 -o part.png");
    succeed(here, "render slide.toml --aa point -D animation.frame=3 -o still.png");
    assert!(
        ["part0003.png", "still.png"].iter().all(|it| open(here, it) == open(here, "out/f03.png"))
    );
    assert_refused(here, "render slide.toml --frames 2-7 -o a.png", "and no frame 7");
    assert_refused(
        here,
        "render cornell --frames -o a.png",
        "needs a TOML scene with an [animation]",
    );
    assert_refused(here, "render bad.toml --frames -o a.png", "bad.toml:7");
}

#[test]
fn frame_names_the_black_object_of_a_scene() {
    let line = "frame scenes/zoo/backwards-poster.toml --size 48x36 --spp 4 --json";
    let report = succeed(&crate::support::repository(""), line).json();
    assert_eq!(report["frames"][0]["blobs"][0]["objects"][0]["object"], "poster");
}
