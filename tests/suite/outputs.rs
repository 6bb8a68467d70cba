//! No output replaces an input, fails only after the work, or is left half written.
#![cfg(unix)]

use std::ffi::OsStr;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::commands::{command, run};
use crate::long_renders::{bytes, is_refused, succeeds};
use crate::support::folder;

const SMALL: &str = "--size 16x12 --spp 2";
/// So many that a test would not end if the work began.
const ENDLESS: &str = "--size 16x12 --spp 4000000000";

fn names(folder: &Path) -> Vec<String> {
    let name = |entry: std::fs::DirEntry| entry.file_name().to_string_lossy().into();
    let mut names: Vec<_> = folder.read_dir().unwrap().flatten().map(name).collect();
    names.sort();
    names
}

/// Runs a line in bash, where `pathscope` is the program under test.
fn shell(folder: &Path, line: &str) -> std::process::Output {
    let binaries = Path::new(env!("CARGO_BIN_EXE_pathscope")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    Command::new("bash").args(["-c", line]).env("PATH", path).current_dir(folder).output().unwrap()
}

#[test]
fn no_output_of_any_command_replaces_an_input() {
    let scene = "objects.a = { type = 'sphere', material = { type = 'diffuse', color = { type = 'image', file = 'wood.png' } } }";
    let here = folder(&[
        ("s.toml", scene),
        ("s.expect.toml", "[[expect]]\nvisible = 'a'"),
        ("more.toml", "[[expect]]\nvisible = 'a'"),
        ("m.obj", "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
        ("m.mtl", "newmtl a\nKd 1 0 0\n"),
        ("main.pbrt", "WorldBegin\nInclude \"part.pbrt\"\n"),
        ("part.pbrt", "Shape \"sphere\"\n"),
    ]);
    let here = here.path();
    std::fs::create_dir(here.join("phases")).unwrap();
    let phases = "phases/a.png phases/b.png phases/c.png phases/snap.png";
    succeeds(here, &format!("render cornell {SMALL} -o wood.png other.png f0001.png {phases}"));
    succeeds(here, &format!("record cornell {SMALL} -o r.jsonl"));
    succeeds(here, &format!("check s.toml {SMALL} --shard 1/1 -o c.shard"));
    succeeds(here, &format!("render s.toml {SMALL} --shard 1/1 -o r.shard"));
    let keyed = run(here, "scenes shapes").out + "\n[objects.extra]\ntype = 'sphere'\n";
    let textured =
        "material = { type = 'diffuse', color = { type = 'image', file = 'f0001.png' } }";
    std::fs::write(here.join("keyed.toml"), keyed + textured).unwrap();
    for (target, link) in
        [("s.toml", "s.html"), ("r.jsonl", "r.html"), ("wood.png", "w.svg"), ("r.shard", "r.exr")]
    {
        symlink(target, here.join(link)).unwrap();
    }
    std::fs::hard_link(here.join("wood.png"), here.join("hard.png")).unwrap();
    symlink(".", here.join("loop")).unwrap();

    let before = names(here);
    for (input, line) in [
        ("wood.png", format!("render s.toml {ENDLESS} -o new.png wood.png")),
        ("wood.png", format!("render s.toml {ENDLESS} -o hard.png")),
        ("wood.png", format!("render s.toml {ENDLESS} -o loop/loop/wood.png")),
        ("s.toml", format!("render s.toml {ENDLESS} -o new.png --checkpoint s.toml")),
        ("m.mtl", format!("render m.obj {ENDLESS} --shard 1/2 -o m.mtl")),
        ("part.pbrt", format!("render main.pbrt {ENDLESS} --shard 1/2 -o part.pbrt")),
        ("f0001.png", format!("render keyed.toml {ENDLESS} --frames=0-1 -o f.png")),
        ("wood.png", format!("check s.toml {ENDLESS} --heatmap wood.png")),
        ("s.toml", format!("check s.toml {ENDLESS} --report s.html")),
        ("s.expect.toml", format!("check s.toml {ENDLESS} --shard 1/2 -o s.expect.toml")),
        (
            "more.toml",
            format!("check s.toml {ENDLESS} --expect more.toml --shard 1/2 -o more.toml"),
        ),
        ("r.jsonl", "check r.jsonl --report r.html".into()),
        ("m.obj", format!("trace m.obj {ENDLESS} --pixel 8,6 --segments m.obj")),
        ("s.toml", format!("explain s.toml {ENDLESS} --brightest --report s.html")),
        ("r.jsonl", "record --events r.jsonl --where nan -o r.jsonl".into()),
        ("c.shard", "merge c.shard -o c.shard".into()),
        ("s.toml", "merge c.shard -o s.toml".into()),
        ("wood.png", "merge c.shard --heatmap wood.png".into()),
        ("r.shard", "merge r.shard -o r.exr".into()),
        ("other.png", "compare wood.png other.png --map other.png".into()),
        ("wood.png", "frame wood.png other.png --plot w.svg".into()),
        ("phases/snap.png", "alias --frames phases --maps phases".into()),
        ("s.toml", format!("alias s.toml {ENDLESS} --report s.html")),
    ] {
        let content = bytes(here, input);
        is_refused(here, &line, &["overwrite the input", input]);
        assert!(bytes(here, input) == content && names(here) == before, "{line}");
    }
    let content = bytes(here, "r.jsonl");
    for line in [
        "pathscope record --events - -o r.jsonl < r.jsonl",
        "pathscope record r.jsonl -o - >> r.jsonl",
    ] {
        assert!(
            shell(here, line).status.code() == Some(2) && bytes(here, "r.jsonl") == content,
            "{line}"
        );
    }
}

#[test]
fn every_output_is_proved_writable_before_the_work() {
    let here = folder(&[("file", "")]);
    let here = here.path();
    symlink("circle.png", here.join("circle.png")).unwrap();
    symlink("nowhere/a.png", here.join("astray.png")).unwrap();
    symlink("map.png", here.join("page.html")).unwrap();
    let long = format!("{}.png", "n".repeat(300));
    for name in ["new.png/", "new.png/.", &long, "circle.png", "astray.png", "file/a.png"] {
        for line in
            ["render cornell -o", "check cornell --heatmap", "render cornell -o a.png --checkpoint"]
        {
            is_refused(here, &format!("{line} {name} {ENDLESS}"), &["cannot write"]);
        }
    }
    let wide = "--size 65536x1 --spp 4000000000";
    is_refused(here, &format!("render cornell {wide} -o a.jpg"), &["65535"]);
    is_refused(here, &format!("alias cornell {wide} --report a.html"), &["65535"]);
    is_refused(here, &format!("frame cornell {ENDLESS} --plot a.svg"), &["two frames"]);
    is_refused(
        here,
        &format!("check cornell {ENDLESS} --heatmap map.png --report page.html"),
        &["same file"],
    );
    assert_eq!(names(here), ["astray.png", "circle.png", "file", "page.html"]);
}

#[test]
fn a_link_to_a_file_that_is_yet_to_be_made_stays_a_link() {
    let here = folder(&[("store/keep", "")]);
    let here = here.path();
    symlink("second.png", here.join("first.png")).unwrap();
    symlink("store/real.png", here.join("second.png")).unwrap();
    succeeds(here, &format!("render cornell {SMALL} -o first.png"));
    assert!(here.join("first.png").is_symlink() && here.join("second.png").is_symlink());
    assert!(bytes(here, "store/real.png").starts_with(b"\x89PNG"));
}

/// Starts a command, and waits until its folder has a file whose name starts so.
fn start(mut command: Command, folder: &Path, awaited: &str) -> Child {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let began = Instant::now();
    let has_content = |name: &String| folder.join(name).metadata().is_ok_and(|it| it.len() > 0);
    while !names(folder).iter().any(|name| name.starts_with(awaited) && has_content(name)) {
        if began.elapsed() > Duration::from_secs(120) || child.try_wait().unwrap().is_some() {
            _ = child.kill();
            panic!("it made no {awaited}");
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

fn send(signal: &str, child: &Child) {
    assert!(shell(Path::new("/"), &format!("kill -{signal} {}", child.id())).status.success());
}

fn endless_render(folder: &Path) -> Command {
    command(
        folder,
        &format!("render cornell {ENDLESS} --checkpoint work --checkpoint-every 0s -o out.exr"),
    )
}

/// The tests may themselves run under `nohup`.
fn signals() -> Vec<&'static str> {
    let hears_hangups = !shell(Path::new("/"), "kill -HUP $$").status.success();
    ["INT", "TERM"].into_iter().chain(hears_hangups.then_some("HUP")).collect()
}

#[test]
fn each_signal_writes_the_picture_and_the_checkpoint() {
    for signal in signals() {
        let here = folder(&[]);
        let here = here.path();
        let mut child = start(endless_render(here), here, "work");
        send(signal, &child);
        assert_eq!(child.wait().unwrap().code(), Some(130), "{signal}");
        assert_eq!(names(here), ["out.exr", "work"], "{signal}");
        succeeds(here, "merge work -o kept.exr");
        assert!(bytes(here, "kept.exr") == bytes(here, "out.exr"));
    }
}

#[test]
fn a_render_under_nohup_outlasts_its_terminal() {
    let here = folder(&[]);
    let (here, mut nohup) = (here.path(), Command::new("nohup"));
    let render = endless_render(here);
    nohup.arg(render.get_program()).args(render.get_args()).current_dir(here);
    let mut child = start(nohup, here, "work");
    send("HUP", &child);
    // One that had heard it would save once or twice more, and end.
    for _ in 0..4 {
        let saved = bytes(here, "work");
        while bytes(here, "work") == saved {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn an_interrupted_command_leaves_no_file() {
    for signal in signals() {
        let here = folder(&[("old.jsonl", "old")]);
        let here = here.path();
        let record = command(here, "record cornell --size 512x512 --spp 64 -o old.jsonl");
        let mut child = start(record, here, ".pathscope-");
        send(signal, &child);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert!(names(here) == ["old.jsonl"] && bytes(here, "old.jsonl") == b"old");

        // It waits for the rest of its input, of which it keeps a copy.
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(b"{").unwrap();
        let mut explain = command(here, "explain --events - --brightest");
        explain.env("TMPDIR", here).stdin(reader);
        let mut child = start(explain, here, "pathscope-");
        send(signal, &child);
        assert!(child.wait().unwrap().code() == Some(130) && names(here) == ["old.jsonl"]);
    }
}

#[test]
fn a_checkpoint_is_locked_while_it_is_in_use() {
    let here = folder(&[]);
    let here = here.path();
    symlink("work", here.join("alias")).unwrap();
    let mut child = start(endless_render(here), here, "work");
    for name in ["work", "alias"] {
        is_refused(
            here,
            &format!("render gallery {SMALL} --checkpoint {name} -o b.png"),
            &[name, "another run"],
        );
    }
    succeeds(here, "merge work -o so-far.png");
    child.kill().unwrap();
    child.wait().unwrap();
    succeeds(here, "render cornell --size 16x12 --time 0 --checkpoint work -o b.png");
    assert!(!names(here).iter().any(|name| name.ends_with(".lock")));
}

#[test]
fn any_name_is_shown_as_text_and_replayed() {
    for name in
        [&b"t\tb.toml"[..], b"n\nl.toml", b"caf\xe9.toml", b"it's \x1b[35m.toml", b"-a $b.toml"]
    {
        let here = folder(&[]);
        let (here, name) = (here.path(), OsStr::from_bytes(name));
        std::fs::write(here.join(name), run(here, "scenes cornell").out).unwrap();
        let text_of = |line: &str| {
            let output = command(here, line).arg("--").arg(name).output().unwrap();
            String::from_utf8(output.stdout).unwrap()
        };
        text_of(&format!("check {SMALL} --inject no-ray-offset --shard 1/1 -o part"));
        for text in [text_of(&format!("explain {SMALL} --pixel 9,9")), run(here, "merge part").out]
        {
            let replay = text.lines().find_map(|line| line.split_once("Replay: ")).unwrap().1;
            assert!(shell(here, replay).status.success(), "{replay}");
        }
    }
    let here = folder(&[]);
    for line in ["render cornell", "render cornell --shard 1/1", "check cornell --shard 1/1"] {
        let mut command = command(here.path(), &format!("{line} {SMALL} -o 'a\x1b[35mb.png'"));
        let out =
            command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap().stdout;
        assert!(String::from_utf8(out).unwrap().contains(r"a\u{1b}[35mb.png"), "{line}");
    }
}
