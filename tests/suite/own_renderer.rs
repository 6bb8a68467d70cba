//! What `check` makes of another renderer's recording, with its picture, its model or its buffer.

use std::fs;

use pathscope::glam::DVec3;
use pathscope::scene::{Description, Material, Mesh, Object};
use pathscope::{Scene, Settings};
use pathscope_inspect::model::SceneModel;
use pathscope_observe::Model;
use serde_json::Value;

use crate::commands::run;
use crate::recordings::{assert_refused, succeed};
use crate::support::{folder, repository};

const ROOM: &str = "version = 1
camera = { position = [0, 1, 4], look_at = [0, 0.5, 0] }
[objects]
floor = { type = 'disk', radius = 4, material = 'default' }
ball = { type = 'sphere', radius = 0.5, center = [0, 0.6, 0], material = 'default' }
[lights.sky]
type = 'sky'
radiance = 0.8
";
const FRAME: &str = "--size 40x30 --spp 4 --filter box";

fn first_cause(result: &Value) -> &str {
    result["findings"][0]["cause"]["code"].as_str().unwrap()
}

#[test]
fn a_recording_is_held_to_its_picture_in_any_format() {
    let here = folder(&[("room.toml", ROOM)]);
    let here = here.path();
    succeed(here, &format!("record room.toml {FRAME} -o run.jsonl"));
    succeed(here, &format!("render room.toml {FRAME} -o a.png -o a.exr"));
    let picture = image::open(here.join("a.png")).unwrap().into_rgb8();
    let text = Vec::from_iter(picture.iter().map(u8::to_string)).join(" ");
    fs::write(here.join("text.ppm"), format!("P3\r\n# mine\r\n40 30\r\n255\r\n{text}")).unwrap();
    fs::write(here.join("bytes.ppm"), [b"P6 40 30 255\n", picture.as_raw().as_slice()].concat())
        .unwrap();
    for name in ["a.png", "a.exr", "text.ppm", "bytes.ppm"] {
        let result = succeed(here, &format!("check run.jsonl --image {name} --json")).json();
        assert_eq!(result["skipped"], Value::Array(Vec::new()), "{name}");
    }
    image::imageops::flip_vertical(&picture).save(here.join("flipped.png")).unwrap();
    assert_eq!(
        first_cause(&run(here, "check run.jsonl --image flipped.png --json").json()),
        "film/layout"
    );

    image::RgbImage::new(4, 3).save(here.join("small.png")).unwrap();
    assert_refused(
        here,
        "check run.jsonl --image small.png",
        "is 4x3, but the recording's frame is 40x30",
    );
    assert_refused(here, "check room.toml --image a.png", "are for a recording");
    assert_refused(
        here,
        "check run.jsonl --image a.png --heatmap a.png",
        "would overwrite the input",
    );
}

#[test]
fn a_recording_is_held_to_its_model() {
    let pebble = "pebble = { type = 'sphere', radius = 0.3, center = [1, 0.4, 0], material = 'default' }\n[lights";
    let (fuller, other) = (
        ROOM.replace("[lights", pebble),
        ROOM.replace("radius = 4", "radius = 0.01").replace("0.6", "9"),
    );
    let here = folder(&[("room.toml", ROOM), ("fuller.toml", &fuller), ("other.toml", &other)]);
    let here = here.path();
    succeed(here, &format!("record room.toml {FRAME} -o run.jsonl"));
    assert!(!succeed(here, "check run.jsonl --geometry room.toml").out.contains("skipped"));

    let result = run(here, "check run.jsonl --geometry fuller.toml --json").json();
    assert_eq!(first_cause(&result), "intersection/missed-hit");
    let replay = result["findings"][0]["examples"][0]["replay"].as_str().unwrap();
    assert!(run(here, replay).out.contains("went through \"pebble\""), "{replay}");
    assert!(
        run(here, "check run.jsonl --geometry other.toml")
            .out
            .contains("of the hits lie on the model")
    );
}

#[test]
fn three_print_statements_get_one_line_on_coverage_and_no_word_of_validity() {
    let mut text =
        String::from(r#"{"format":"pathscope-events","version":1,"width":9,"height":9}"#);
    for index in 0..81 {
        let (x, y, value) = (index % 9, index / 9, if index == 40 { 900.0 } else { 0.1 });
        text += &format!(
            "\n{{\"event\":\"new\",\"pixel\":[{x},{y}],\"sample\":0}}\n{{\"event\":\"terminal\",\"reason\":\"absorbed\",\"radiance\":{value}}}"
        );
    }
    let here = folder(&[("run.jsonl", &text)]);
    let out = succeed(here.path(), "check run.jsonl").out;
    assert!(
        out.contains("advice: firefly") && !out.contains("valid") && !out.contains("skipped:"),
        "{out}"
    );
    assert!(out.contains("rules ran. Next add surface_hit."), "{out}");
    assert!(succeed(here.path(), "check run.jsonl --verbose").out.contains("skipped: lambert"));
    let result = succeed(here.path(), "check run.jsonl --json").json();
    assert!(
        result["findings"][0]["cause"].is_null() && result["coverage"]["checked"] == 2,
        "{result}"
    );
}

#[test]
fn a_gpu_dump_of_version_1_opens_whole_and_a_cut_one_has_no_verdict() {
    let dump = fs::read(repository("tests/fixtures/gpu-v1.dump")).unwrap();
    let here = folder(&[]);
    let here = here.path();
    let header = br#"{"format":"pathscope-events","version":1,"objects":["floor","ball"]}"#;
    fs::write(here.join("named.dump"), [header, b"\r\n".as_slice(), &dump].concat()).unwrap();
    succeed(here, "record --events named.dump -o copy.jsonl");
    let expected = fs::read_to_string(repository("tests/fixtures/gpu-v1.jsonl")).unwrap();
    assert_eq!(fs::read_to_string(here.join("copy.jsonl")).unwrap(), expected);

    fs::write(here.join("cut.dump"), &dump[..100]).unwrap();
    let cut = run(here, "check --events cut.dump");
    assert!(cut.status == 2 && cut.err.contains("cut off after 3 of its"), "{}", cut.err);
    fs::write(here.join("later.dump"), [&dump[..4], &[2], &dump[5..]].concat()).unwrap();
    assert_refused(here, "check --events later.dump", "the dump has version 2");
}

#[test]
fn the_points_of_a_model_cover_a_fine_mesh_evenly() {
    const TRIANGLES: u32 = 16_128;
    let mut strip = Mesh::default();
    let corner =
        |index: u32| DVec3::new(f64::from(index) / f64::from(TRIANGLES), (index % 2).into(), 0.0);
    strip.positions = (0..TRIANGLES + 2).map(corner).collect();
    strip.triangles = (0..TRIANGLES).map(|it| [it, it + 1, it + 2]).collect();
    let mut description = Description::default();
    description.objects.push(Object::new("strip", strip, Material::diffuse(0.5)));
    let model = SceneModel::new(&Scene::new(description).unwrap(), &Settings::default());
    let points = model.points_on("strip", 1021);
    let centre: DVec3 = points.iter().map(|it| it.position * it.area).sum();
    assert!(
        centre.abs_diff_eq(DVec3::new(0.5, 0.5, 0.0), 0.02) && (centre.x - 0.5).abs() < 0.002,
        "{centre}"
    );
}
