//! Checkpoints, `--time` and Ctrl-C lose nothing.

use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::commands::{channels, command, run};
use crate::support::{folder, repository};

pub const LAYERS: &str = "--aov albedo depth object-id variance --lpe direct=C.?L";

pub fn bytes(folder: &Path, name: &str) -> Vec<u8> {
    std::fs::read(folder.join(name)).unwrap()
}

#[track_caller]
pub fn succeeds(folder: &Path, line: &str) -> serde_json::Value {
    let outcome = run(folder, &format!("{line} --json"));
    assert_eq!(outcome.status, 0, "{line}: {}", outcome.err);
    outcome.json()
}

#[track_caller]
pub fn is_refused(folder: &Path, line: &str, words: &[&str]) {
    let outcome = run(folder, line);
    let says_it = words.iter().all(|word| outcome.err.contains(word));
    assert!(outcome.status == 2 && says_it, "{line}: {} {}", outcome.status, outcome.err);
}

/// Changes the content of a checkpoint or a shard, and makes its checksum right again.
pub fn forge(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut content = std::fs::read(path).unwrap();
    content.truncate(content.len() - 8);
    change(&mut content);
    content.extend(twox_hash::XxHash64::oneshot(0, &content).to_le_bytes());
    std::fs::write(path, content).unwrap();
}

pub fn as_of_another_estimator(content: &mut [u8]) {
    let key = b"\"estimators\":[";
    let start = content.windows(key.len()).position(|window| window == key).unwrap() + key.len();
    content[start] = if content[start] == b'9' { b'8' } else { b'9' };
}

/// A copy of the files that format version 1 wrote.
pub fn fixtures() -> tempfile::TempDir {
    let here = folder(&[]);
    for entry in repository("tests/fixtures/sums-v1").read_dir().unwrap().flatten() {
        std::fs::copy(entry.path(), here.path().join(entry.file_name())).unwrap();
    }
    here
}

/// Starts a render that does not end, and waits until it has saved more than before.
fn start(folder: &Path, line: &str) -> Child {
    let read = || std::fs::read(folder.join("work")).ok();
    let (before, began) = (read(), Instant::now());
    let line = format!("{line} --spp 4000000000 --checkpoint work --checkpoint-every 0s --json");
    let mut command = command(folder, &line);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while read() == before {
        if began.elapsed() > Duration::from_secs(120) || child.try_wait().unwrap().is_some() {
            _ = child.kill();
            panic!("it saved nothing");
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

#[test]
fn a_render_that_is_killed_again_and_again_gives_the_same_bits() {
    let here = folder(&[]);
    let (here, render) = (here.path(), format!("render cornell --size 24x16 {LAYERS}"));
    for round in 0..6 {
        let mut child = start(here, &format!("{render} -o resumed.exr"));
        std::thread::sleep(Duration::from_micros(1700 * round));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let reached = succeeds(here, "merge work -o so-far.exr")["spp"].as_u64().unwrap();
    let render = format!("{render} --spp {}", reached + 37);
    let resumed = succeeds(here, &format!("{render} --checkpoint work -o resumed.exr"));
    let straight = succeeds(here, &format!("{render} -o straight.exr"));
    assert!(reached >= 6 && resumed["resumed_samples"] == 24 * 16 * reached);
    assert_eq!([&resumed["samples"], &resumed["rays"]], [&straight["samples"], &straight["rays"]]);
    assert!(bytes(here, "resumed.exr") == bytes(here, "straight.exr"));

    // The sums have twice the bits of the picture.
    succeeds(here, &format!("{render} --checkpoint at-once -o straight.exr"));
    assert!(bytes(here, "work") == bytes(here, "at-once"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_writes_the_picture_so_far() {
    let here = folder(&[]);
    let (here, render) = (here.path(), "render cornell --size 24x16");
    let child = start(here, &format!("{render} -o stopped.exr"));
    let signal = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.code() == Some(130) && report["stopped"] == "interrupt");
    succeeds(here, &format!("{render} --spp {} -o straight.exr", report["spp"]));
    succeeds(here, "merge work -o kept.exr");
    assert!(bytes(here, "stopped.exr") == bytes(here, "straight.exr"));
    assert!(bytes(here, "kept.exr") == bytes(here, "straight.exr"));
}

#[test]
fn time_ends_a_render_after_a_whole_pass() {
    let here = folder(&[]);
    let (here, render) = (here.path(), format!("render cornell --size 24x16 {LAYERS}"));
    let timed = succeeds(here, &format!("{render} --time 100ms -o timed.exr"));
    let spp = timed["spp"].as_u64().unwrap();
    assert!(timed["stopped"] == "time" && timed["samples"] == 24 * 16 * spp);
    succeeds(here, &format!("{render} --spp {spp} -o straight.exr"));
    assert!(bytes(here, "timed.exr") == bytes(here, "straight.exr"));

    let capped = succeeds(here, &format!("{render} --time 1h30m --spp 3 -o timed.exr"));
    assert!(capped["spp"] == 3 && capped["stopped"].is_null());
    assert_eq!(succeeds(here, &format!("{render} --time 0 -o timed.exr"))["spp"], 1);
    is_refused(here, &format!("{render} --time soon -o timed.exr"), &["--time", "30s"]);
}

#[test]
fn a_checkpoint_of_anything_else_is_refused_and_left_as_it_is() {
    let scene = "render.size = [8, 8]\nobjects.it = { type = 'mesh', file = 'parts/it.obj' }";
    let mesh = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    let other_mesh = mesh.replace("v 1", "v 2");
    let here = folder(&[
        ("a/scene.toml", scene),
        ("a/parts/it.obj", mesh),
        ("moved/renamed.toml", scene),
        ("moved/parts/it.obj", mesh),
        ("b/scene.toml", scene),
        ("b/parts/it.obj", &other_mesh),
    ]);
    let (here, flags) = (here.path(), "--checkpoint work -o out.exr");
    succeeds(here, &format!("render a/scene.toml --spp 4 {flags}"));
    let (saved, picture) = (bytes(here, "work"), bytes(here, "out.exr"));
    for (change, cause) in [
        ("cornell", "the scene is not the same"),
        ("b/scene.toml", "the file parts/it.obj is not the same"),
        ("a/scene.toml -D objects.it.flip=true", "-D is none, not objects.it.flip=true"),
        ("a/scene.toml --seed 1", "--seed is 0, not 1"),
        ("a/scene.toml --size 4x16", "--size is 8x8, not 4x16"),
        ("a/scene.toml --crop 0,0,4,4", "--crop"),
        ("a/scene.toml --max-depth 2", "--max-depth"),
        ("a/scene.toml --filter tent", "--filter"),
        ("a/scene.toml --aa point", "--filter"),
        ("a/scene.toml --sampler independent", "--sampler"),
        ("a/scene.toml --strategy bsdf", "--strategy"),
        ("a/scene.toml --no-roulette", "--no-roulette"),
        ("a/scene.toml --no-guiding", "--no-guiding"),
        ("a/scene.toml --inject half-pdf", "--inject"),
        ("a/scene.toml --aov depth", "--aov"),
        ("a/scene.toml --lpe all=C.*L", "--lpe"),
        ("a/scene.toml --shard 1/2", "it is shard 1/1"),
        ("a/scene.toml --spp 3", "it has 4 samples"),
    ] {
        is_refused(here, &format!("render {change} {flags}"), &["from work", cause]);
        assert!(bytes(here, "work") == saved && bytes(here, "out.exr") == picture, "{change}");
    }
    let moved = format!("render moved/renamed.toml --spp 5 --threads 1 --simd scalar {flags}");
    assert_eq!(succeeds(here, &moved)["resumed_samples"], 8 * 8 * 4);
}

#[test]
fn a_damaged_checkpoint_is_refused_and_left_as_it_is() {
    let here = folder(&[]);
    let (here, render) =
        (here.path(), "render cornell --size 4x4 --spp 2 --checkpoint work -o a.png");
    succeeds(here, render);
    let sound = bytes(here, "work");
    let places = [0, 5, 16, 17, 22, 40, sound.len() / 2, sound.len() - 20, sound.len() - 1];
    let flipped = places.map(|place| {
        let mut content = sound.clone();
        content[place] ^= 4;
        content
    });
    let cut = places.map(|place| sound[..place].to_vec());
    for content in flipped.into_iter().chain(cut).chain([[&sound[..], b"\n"].concat()]) {
        std::fs::write(here.join("work"), &content).unwrap();
        is_refused(
            here,
            render,
            &["from work", if content.is_empty() { "empty" } else { "damaged" }],
        );
        assert!(bytes(here, "work") == content);
    }
    std::fs::write(here.join("work"), sound).unwrap();
    forge(&here.join("work"), |content| content[16] = 200);
    is_refused(here, render, &["version 200", "later release"]);
}

#[test]
fn no_number_in_a_header_causes_a_panic() {
    let here = fixtures();
    let (here, path) = (here.path(), here.path().join("render.checkpoint"));
    let sound = bytes(here, "render.checkpoint");
    let length = u64::from_le_bytes(sound[20..28].try_into().unwrap()) as usize;
    let head: serde_json::Value = serde_json::from_slice(&sound[28..][..length]).unwrap();
    let places = ["/region/0", "/region/3", "/shard/0", "/shard/1", "/shard/2", "/spp", "/width"];
    for (place, number) in places.into_iter().flat_map(|it| [0, 5, u32::MAX].map(|n| (it, n))) {
        let mut head = head.clone();
        *head.pointer_mut(place).unwrap() = number.into();
        let head = head.to_string().into_bytes();
        let length_bytes = (head.len() as u64).to_le_bytes();
        std::fs::write(&path, [&sound[..20], &length_bytes, &head, &sound[28 + length..]].concat())
            .unwrap();
        forge(&path, |_| {});
        let outcome = run(here, "merge render.checkpoint -o a.exr");
        assert!([0, 2].contains(&outcome.status), "{place} = {number}: {}", outcome.err);
    }
}

#[test]
fn what_cannot_be_written_is_refused_before_the_render() {
    let here = folder(&[("old.png", "old")]);
    let (here, render) = (here.path(), "render cornell --spp 4000000000");
    is_refused(here, &format!("{render} -o old.png nowhere/a.png"), &["nowhere/a.png"]);
    is_refused(here, &format!("{render} -o old.png --checkpoint nowhere/work"), &["nowhere/work"]);
    is_refused(here, &format!("{render} -o a.exr --checkpoint ./a.exr"), &["both"]);
    is_refused(here, &format!("{render} --shard 1/2 -o nowhere/a"), &["nowhere/a"]);
    for flag in ["--time 1s", "--checkpoint work", "--shard 1/2"] {
        is_refused(here, &format!("{render} --aa fins {flag} -o old.png"), &[&flag[..6], "fins"]);
    }
    assert_eq!(bytes(here, "old.png"), b"old");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_older_file() {
    let here = folder(&[("old.exr", "old")]);
    let line =
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" render cornell --size 64x64 --spp 1 -o old.exr";
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", line, env!("CARGO_BIN_EXE_pathscope")]).current_dir(&here).output();
    let output = output.unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write old.exr"));
    assert_eq!(bytes(here.path(), "old.exr"), b"old");
    assert_eq!(here.path().read_dir().unwrap().count(), 1);
}

#[test]
fn each_frame_has_its_own_checkpoint() {
    let here = folder(&[]);
    let (here, render) = (here.path(), "render shapes --size 16x12 --frames=1-2");
    succeeds(here, &format!("{render} --spp 2 --checkpoint work/## -o a-#.exr"));
    let resumed = succeeds(here, &format!("{render} --spp 5 --checkpoint work/## -o a-#.exr"));
    succeeds(here, &format!("{render} --spp 5 -o b-#.exr"));
    assert!(resumed["resumed_samples"] == 2 * 16 * 12 * 2 && here.join("work/02").exists());
    assert!(bytes(here, "a-2.exr") == bytes(here, "b-2.exr"));
    assert!(bytes(here, "a-1.exr") != bytes(here, "a-2.exr"));
}

#[test]
fn a_checkpoint_of_another_estimator_resumes_with_a_note() {
    let here = folder(&[]);
    let (here, render) = (here.path(), "render cornell --size 4x4 --checkpoint work -o a.png");
    succeeds(here, &format!("{render} --spp 2"));
    assert!(!run(here, &format!("{render} --spp 3")).err.contains("bit for bit"));
    forge(&here.join("work"), |content| as_of_another_estimator(content));
    for spp in [4, 5] {
        let outcome = run(here, &format!("{render} --spp {spp}"));
        assert!(outcome.status == 0 && outcome.err.contains("bit for bit"), "{}", outcome.err);
    }
}

#[test]
fn a_checkpoint_of_version_1_opens_whole_and_resumes() {
    let here = fixtures();
    let here = here.path();
    assert_eq!(succeeds(here, "merge render.checkpoint -o opened.exr")["spp"], 64);
    assert_eq!(channels(&here.join("opened.exr")), channels(&here.join("render.exr")));

    let layers = "--aov albedo normal shading-normal depth position object-id variance path-length";
    let flags = format!("{layers} --lpe seen=CL --spp 96 --checkpoint render.checkpoint");
    let resumed = succeeds(here, &format!("render scene.toml {flags} -o resumed.exr"));
    assert_eq!(resumed["resumed_samples"], 12 * 8 * 64);
    // Every sample of a corner sees the sky, and every one in the middle the ball.
    let resumed = std::collections::BTreeMap::from_iter(channels(&here.join("resumed.exr")));
    assert_eq!([resumed["G"][0], resumed["seen.R"][0], resumed["variance.B"][0]], [0.5, 0.25, 0.0]);
    assert_eq!([resumed["albedo.R"][4 * 12 + 6], resumed["object-id.R"][4 * 12 + 6]], [1.5, 1.0]);
}
