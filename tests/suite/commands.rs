//! The `pathscope` program, as a user runs it.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{Setup, folder};

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Outcome {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}

pub fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pathscope"));
    command.current_dir(folder).args(shlex::split(line.trim_start_matches("pathscope ")).unwrap());
    command
}

pub fn run(folder: &Path, line: &str) -> Outcome {
    let output = command(folder, line).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!out.contains('\x1b') && !err.contains('\x1b'), "colour in a pipe");
    Outcome { status: output.status.code().unwrap(), out, err }
}

pub fn channels(path: &Path) -> Vec<(String, Vec<f32>)> {
    let image = exr::prelude::read_first_flat_layer_from_file(path).unwrap();
    let channel = |channel: &exr::prelude::AnyChannel<_>| match &channel.sample_data {
        exr::prelude::FlatSamples::F32(values) => (channel.name.to_string(), values.clone()),
        _ => panic!("not float32"),
    };
    image.layer_data.channel_data.list.iter().map(channel).collect()
}

#[test]
fn the_story_of_the_readme() {
    let here = folder(&[]);
    let run = |line: &str| run(here.path(), line);
    let check = "check subsurface --size 64x40 --detector go-through=floor";
    let sound = run(check);
    assert_eq!((sound.status, &*sound.out), (0, "Found 0 buggy samples in 81920\n"));

    let all = run(&format!("{check} --inject f32-distance --json"));
    let finding = &all.json()["findings"][0];
    assert!(
        all.status == 1
            && all.json()["buggy_samples"].as_u64().unwrap() > 500
            && all.json()["skipped"] == Value::Array(vec![])
    );
    assert!(
        finding["detector"] == "go-through"
            && finding["object"] == "floor"
            && finding["severity"] == "defect"
            && finding["primitives"][0] == 0
    );
    let listed = run(&format!("{check} --inject f32-distance --verbose")).out;
    assert_eq!(
        listed.lines().filter(|line| line.starts_with("  pixel ")).count(),
        finding["count"]
    );

    let first = run(&format!("{check} --inject f32-distance --first"));
    let replay = finding["examples"][0]["replay"].as_str().unwrap();
    assert!(
        first.status == 1
            && first.out.contains(replay)
            && first.out.contains("Found 1 buggy sample in"),
        "{}",
        first.out
    );

    // A collision at the surface's own distance, and then the floor as the next candidate, still in the medium.
    let trace = run(replay).out;
    let blocks: Vec<&str> = trace.split("  bounce").collect();
    let number = |block: &str, label: &str| {
        block.split_once(label)?.1.split([',', ')']).next()?.parse::<f64>().ok()
    };
    let shows_bug = |pair: &[&str]| {
        let at_surface = number(pair[0], "dist = ")
            .zip(number(pair[0], "limit = "))
            .is_some_and(|(d, limit)| (d / limit - 1.0).abs() < 1e-7);
        at_surface && pair[1].contains("candidate_hit(floor)") && pair[1].contains(", in ")
    };
    assert!(blocks.windows(2).any(shows_bug), "{trace}");
    assert!(trace.contains("^ medium-state: ") && trace.contains("^ go-through: "), "{trace}");
}

#[test]
fn render_writes_each_format_and_the_cropped_part() {
    let here = folder(&[]);
    let line = "render cornell --size 24x16 --spp 4 --filter box --crop 4,2,20,12 -o a.png a.exr -o a.jpg --aov depth shading_normal --json";
    let json = run(here.path(), line).json();
    assert!(
        json["samples"] == 640
            && json["rays"].as_u64().unwrap() > 640
            && json["unsupported"] == Value::Array(vec![])
    );
    assert!(json["load_seconds"].is_f64() && json["render_seconds"].is_f64());

    let whole = Setup::load("cornell").sized(24, 16, 4).pixels();
    let green: Vec<f32> = (2..12)
        .flat_map(|y| (4..20).map(move |x| y * 24 + x))
        .map(|index| whole[index].y as f32)
        .collect();
    let exr = channels(&here.path().join("a.exr"));
    let names: Vec<_> = exr.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(
        names,
        [
            "B",
            "G",
            "R",
            "depth.B",
            "depth.G",
            "depth.R",
            "shading_normal.B",
            "shading_normal.G",
            "shading_normal.R"
        ]
    );
    assert_eq!(exr[1].1, green);
    let png = image::open(here.path().join("a.png")).unwrap().into_rgb8();
    let encoded = |linear: f32| {
        if linear < 0.0031308 {
            12.92 * linear
        } else {
            1.055 * linear.min(1.0).powf(1.0 / 2.4) - 0.055
        }
    };
    assert!(
        png.dimensions() == (16, 10)
            && png
                .pixels()
                .zip(green)
                .all(|(p, g)| (f32::from(p[1]) - 255.0 * encoded(g)).abs() <= 0.501)
    );
    assert_eq!(image::open(here.path().join("a.jpg")).unwrap().width(), 16);
    assert_eq!(here.path().read_dir().unwrap().count(), 3);
}

#[test]
fn files_are_the_same_bytes_on_any_threads_and_simd_level() {
    let here = folder(&[]);
    let files =
        ["--threads 1", "--threads 2 --simd scalar", "--threads 7 --simd baseline"].map(|flags| {
            assert_eq!(
                run(
                    here.path(),
                    &format!(
                        "render gallery --size 90x40 --spp 2 --aov object-id -o a.exr {flags}"
                    )
                )
                .status,
                0
            );
            std::fs::read(here.path().join("a.exr")).unwrap()
        });
    assert!(files[0] == files[1] && files[1] == files[2]);
}

#[test]
fn a_pixels_trace_adds_up_to_that_pixel() {
    let here = folder(&[]);
    let flags = "subsurface --size 24x16 --spp 1500 --seed 5";
    run(here.path(), &format!("render {flags} --crop 8,7,9,8 -o a.exr"));
    let red = channels(&here.path().join("a.exr"))[2].1[0];

    let lines =
        run(here.path(), &format!("trace {flags} --pixel 8,7 --jsonl --segments a.obj")).out;
    let events: Vec<Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        events[0]["format"] == "pathscope-events"
            && events[0]["objects"][0]["name"] == "floor"
            && events[0]["objects"][1]["medium"] == "jade"
    );
    let sum = |name: &str| {
        events
            .iter()
            .filter(|e| e["event"] == name)
            .map(|e| e["radiance"][0].as_f64().unwrap())
            .sum::<f64>()
    };
    assert_eq!([sum("terminal"), sum("contribution")].map(|sum| (sum / 1500.0) as f32), [red; 2]);
    assert!(std::fs::read_to_string(here.path().join("a.obj")).unwrap().contains("o medium\n"));

    let text = run(here.path(), &format!("trace {flags} --pixel 8,7")).out;
    assert!(text.lines().last().unwrap().starts_with(&format!("Pixel 8,7 is ({red}, ")));
    for line in [
        "    candidate_hit(left-ball)\n",
        "    surface_hit(floor)\n",
        "    specular_scatter(refracted)\n",
        "    medium_hit(dist = 0.",
    ] {
        assert!(text.contains(line), "{line}");
    }
    assert_eq!(
        run(here.path(), &format!("trace {flags} --pixel 8,7 --json")).json()["value"][0]
            .as_f64()
            .unwrap() as f32,
        red
    );
}

#[test]
fn a_replay_command_keeps_every_flag_and_survives_the_shell() {
    let scene = pathscope::built_in_scenes()[1]
        .source
        .replace("objects.floor", "objects.\"fl\\u001b[31m$(oor)\"");
    let here = folder(&[("it's a $cene; ok.toml", &scene)]);
    let flags = "--size 30x20 --spp 9 --seed 4 --max-depth 90 --filter tent --sampler independent --strategy bsdf --no-roulette --no-guiding \
        -D 'camera.position=[0, 1, 3]' --inject f32-distance --crop 3,3,30,20";
    let check = format!("check \"it's a \\$cene; ok.toml\" {flags} --detector go-through");
    assert!(run(here.path(), &check).out.contains("go-through on fl\\u{1b}[31m$(oor)"));
    let example =
        run(here.path(), &format!("{check} --json")).json()["findings"][0]["examples"][0].clone();
    let trace = run(here.path(), example["replay"].as_str().unwrap()).out;
    let offending = trace
        .split("  bounce")
        .find(|block| block.starts_with(&format!("(depth = {},", example["depth"])))
        .unwrap();
    assert!(
        offending.contains("front_face = false") && offending.contains("surface_hit(fl"),
        "{offending}"
    );
}

#[test]
fn bad_usage_and_bad_input_exit_with_2_and_say_why() {
    let hair = "<scene version='3.0.0'>\n<shape type='sphere'><bsdf type='hair'/></shape></scene>";
    let here = folder(&[
        ("bad.toml", "\n[objects.a]\ntype = 3"),
        ("hair.xml", hair),
        ("old.png", "precious"),
        ("notes.txt", ""),
    ]);
    let cases = [
        ("render cornel -o old.png", r#"did you mean "cornell"?"#),
        ("render missing.toml -o old.png", "missing.toml: cannot read it"),
        ("render notes.txt -o old.png", "must end in .toml"),
        ("render bad.toml -o old.png", "bad.toml:3: "),
        ("render hair.xml --strict -o old.png", "hair.xml:2: "),
        ("render cornell -o a.tiff", "must end in .png"),
        ("render cornell -o nowhere/a.png", "there is no folder"),
        ("render cornell -o old.png --aov albedo", "ends in .exr"),
        ("render cornell -o a.exr --aov albdo", r#"did you mean "albedo"?"#),
        ("render cornell -o old.png --size 0x4", "each side must be"),
        ("render cornell -o old.png --size 60000x60000", "more than the limit"),
        ("render cornell -o old.png --size 4", "as in 640x480"),
        ("render cornell -o old.png --spp 0", "at least 1 sample"),
        ("render cornell -o old.png --crop 0,0,600,4", "not inside the 512x512 frame"),
        ("render cornell -o old.png --inject f32", "f32-distance"),
        ("check cornell --detector gothrough", r#"did you mean "go-through"?"#),
        ("check cornell --detector go-through=flor", r#"did you mean "floor"?"#),
        ("trace cornell --pixel 512,0", "outside the 512x512 frame"),
        ("trace cornell", "--pixel"),
    ];
    for (line, expected) in cases {
        let outcome = run(here.path(), line);
        assert!(
            outcome.status == 2 && outcome.out.is_empty() && outcome.err.contains(expected),
            "{line}: {}",
            outcome.err
        );
    }
    assert_eq!(std::fs::read_to_string(here.path().join("old.png")).unwrap(), "precious");

    let lenient = run(here.path(), "render hair.xml --size 4x4 -o a.png --json");
    assert!(
        lenient.json()["unsupported"][0].as_str().unwrap().starts_with("hair.xml:2: ")
            && lenient.err.contains("note: hair.xml: there is no camera")
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for format in ["", "--jsonl"] {
        let mut trace = command(
            Path::new("."),
            &format!("trace cornell --pixel 256,256 --spp 2000000000 {format}"),
        );
        let mut child = trace.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
}

#[test]
fn every_built_in_scene_is_listed_printed_and_sound() {
    let here = folder(&[]);
    let list = run(here.path(), "scenes --json").json();
    for name in
        list["scenes"].as_array().unwrap().iter().map(|scene| scene["name"].as_str().unwrap())
    {
        assert!(run(here.path(), "scenes").out.contains(name));
        std::fs::write(
            here.path().join("copy.toml"),
            run(here.path(), &format!("scenes {name}")).out,
        )
        .unwrap();
        let check = run(here.path(), "check copy.toml --size 64x40 --spp 16 --strict");
        assert!(check.status == 0 && check.err.is_empty(), "{name}: {}{}", check.out, check.err);
    }
    assert_eq!(run(here.path(), "scenes --schema").json()["title"], "Pathscope scene");
}

#[test]
fn the_scene_may_come_after_the_outputs() {
    let here = folder(&[]);
    let outcome = run(here.path(), "render --size 4x4 --spp 1 -o a.png b.exr cornell");
    assert!(outcome.status == 0 && here.path().join("b.exr").exists(), "{}", outcome.err);
    let lacking = run(here.path(), "render -o a.png");
    assert!(lacking.status == 2 && lacking.err.contains("<SCENE>"), "{}", lacking.err);
}
