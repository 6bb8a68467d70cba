//! `pathscope conform`, with Pathscope as the renderer, and with renderers that misbehave.
#![cfg(unix)]

use std::path::Path;
use std::time::{Duration, SystemTime};

use pathscope::Fault;
use pathscope_conform::{Format, Shapes, suite};
use serde_json::Value;

use crate::commands::{Outcome, run};
use crate::support::{folder, repository};

const PATHSCOPE: &str = env!("CARGO_BIN_EXE_pathscope");

fn render(flags: &str, picture: &str) -> String {
    let size = "--size {width}x{height} --spp {spp}";
    format!("-- '{PATHSCOPE}' render {{scene}} {size} {flags} -o {{out}}.{picture}")
}

fn all_but(count: usize) -> usize {
    suite(Format::Toml, Shapes::Both).len() - count
}

fn with_status(outcome: &Outcome, status: &str) -> Vec<Value> {
    let tests = outcome.json()["tests"].as_array().unwrap().clone();
    tests.into_iter().filter(|test| test["status"] == status).collect()
}

#[track_caller]
fn assert_all_pass(flags: &str, picture: &str) {
    let line = format!("conform run --json {flags} {}", render("", picture));
    let outcome = run(folder(&[]).path(), &line);
    let others = ["failed", "blocked", "skipped"].map(|status| with_status(&outcome, status));
    assert!(outcome.status == 0 && others.concat().is_empty(), "{others:#?}");
}

#[test]
fn pathscope_passes_in_its_own_format_with_spheres_in_floats() {
    assert_all_pass("--format toml --shapes spheres", "exr");
}

#[test]
fn pathscope_passes_in_mitsubas_format_in_bytes() {
    assert_all_pass("--format mitsuba", "png");
}

#[test]
fn pathscope_passes_in_pbrts_format_with_triangles() {
    assert_all_pass("--format pbrt --shapes triangles", "exr");
}

#[test]
fn pathscope_passes_in_gltf() {
    assert_all_pass("--format gltf", "png");
}

#[test]
fn each_fault_fails_a_test_with_its_family() {
    let faults = [
        ("f32-distance", "absorbing-fog", "medium/"),
        ("no-ray-offset", "diffuse-furnace-triangles", "intersection/acne"),
        ("fixed-epsilon", "narrow-gap", "intersection/"),
        ("medium-toggle", "nested-fog", "medium/"),
        ("nan-cosine", "diffuse-furnace-spheres", "number/not-finite"),
        ("roulette-unweighted", "mirror-corridor", "roulette/"),
        ("half-pdf", "diffuse-furnace-triangles", "scatter/"),
        ("mis-double-count", "diffuse-furnace-triangles", "mis/counted-twice"),
        ("shared-seed", "noise-sky", "random/shared-seed"),
        ("leaky-triangles", "seams", "intersection/"),
        ("snap", "jitter", "camera/no-jitter"),
        ("wrong-jacobian", "metal-furnace", "scatter/"),
        ("light-area", "small-lamp-triangles", "light/"),
        ("light-pdf-on-hit", "large-lamp-triangles", "mis/"),
    ];
    assert_eq!(faults.len(), Fault::ALL.len());
    for (fault, test, code) in faults {
        let renderer = render(&format!("--inject {fault}"), "exr");
        let line = format!("conform run --json --format toml --only {test} {renderer}");
        let outcome = run(folder(&[]).path(), &line);
        let failed = with_status(&outcome, "failed");
        assert!(outcome.status == 1 && failed.len() == 1, "{fault}");
        assert!(failed[0]["cause"]["code"].as_str().unwrap().starts_with(code), "{failed:?}");
    }
}

#[test]
fn one_bug_is_one_failure_in_the_text_the_report_and_junit() {
    let (here, renderer) = (folder(&[]), render("--inject snap", "png"));
    let outputs = "--report r.html --junit r.xml";
    let outcome = run(here.path(), &format!("conform run --format toml {outputs} {renderer}"));
    assert!(outcome.out.contains("are in sRGB.\nfailed jitter\n"), "{}", outcome.out);
    assert!(
        outcome.status == 1
            && outcome.out.ends_with(&format!("9 passed, 1 failed, {} blocked\n", all_but(10)))
    );
    let read = |name| std::fs::read_to_string(here.path().join(name)).unwrap();
    assert_eq!(read("r.html").matches("<img ").count(), 3 * 10);
    let counts =
        format!(r#"tests="{}" failures="1" errors="0" skipped="{}""#, all_but(0), all_but(10));
    assert!(read("r.xml").contains(&counts));
    assert!(read("r.xml").contains(r#"type="camera/no-jitter""#));
}

#[test]
fn the_suite_has_as_many_tests_as_the_manual_says() {
    let manual = std::fs::read_to_string(repository("docs/conform.md")).unwrap();
    for format in Format::ALL {
        let row = format!("| `{}` | {} |", format.name(), suite(format, Shapes::Both).len());
        assert!(manual.contains(&row), "{row}");
    }
    let is_plain = |test: &&pathscope_conform::Test| {
        let text = String::from_utf8(test.files().swap_remove(0).1).unwrap();
        let known = "size samples camera sky sphere triangle diffuse lamp mirror glass metal";
        let is_known = |word| known.split(' ').any(|it| it == word);
        text.split_whitespace().all(|word| word.parse::<f64>().is_ok() || is_known(word))
    };
    let plain = suite(Format::Plain, Shapes::Both).iter().filter(is_plain).count();
    assert!(manual.contains(&format!("| {plain} use only")) && plain >= 25, "{plain}");
}

/// Runs a shell script on the two tests of a flat colour, with the picture's stem as `$0`.
fn script(text: &str) -> Outcome {
    let line = format!(
        "conform run --json --only flat-sky flat-lamp --timeout 1 -- sh -c '{text}' {{out}}"
    );
    run(folder(&[]).path(), &line)
}

fn flat_ppm(pixel: &str) -> String {
    format!("echo P3 64 48 255; yes -- {pixel} | head -3072")
}

#[test]
fn each_usual_transfer_curve_passes_and_a_wrong_film_is_named() {
    for (pixel, code) in [
        ("39 124 218", None),
        ("36 114 214", None),
        ("5 51 178", None),
        ("42 113 170", None),
        ("96 171 234", Some("film/gamma")),
        ("218 124 39", Some("film/layout")),
        ("25 89 160", Some("film/wrong-mean")),
        ("39 -2147483648 218", Some("number/not-finite")),
        ("39 124 300", Some("film/clamp")),
    ] {
        let outcome = script(&flat_ppm(pixel));
        let first = &outcome.json()["tests"][0];
        assert_eq!(
            (first["cause"]["code"].as_str(), outcome.status),
            (code, code.is_some().into()),
            "{first}"
        );
    }
}

#[test]
fn a_renderer_that_misbehaves_fails_that_test_and_the_rest_go_on() {
    for (text, message) in [
        ("echo \"<oops>\" >&2; exit 1", "exit status: 1. It said: <oops>"),
        ("kill -SEGV $$", "SIGSEGV"),
        ("sleep 30 & wait", "timed out"),
        ("true", "wrote no picture"),
        ("echo junk > $0.png", "cannot be read"),
        ("echo P3 1 1 255 0 0 0 > $0.ppm", "is 1x1, and must be 64x48"),
    ] {
        let outcome = script(text);
        let failed = with_status(&outcome, "failed");
        let says = |test: &Value| test["message"].as_str().unwrap().contains(message);
        assert!(outcome.status == 1 && failed.len() == 2 && failed.iter().all(says), "{failed:?}");
    }
    let missing = run(folder(&[]).path(), "conform run -- ./no-such-renderer {scene}");
    assert!(missing.status == 1 && missing.out.contains("./no-such-renderer cannot be started"));
    let lacking = script("exit 3");
    assert!(lacking.status == 2 && lacking.err.contains("no test ran"), "{}", lacking.err);
    let slip = run(folder(&[]).path(), "conform run --only jiter -- true");
    assert!(slip.status == 2 && slip.err.contains("jitter"), "{}", slip.err);
}

fn render_beside(scene: &Path) {
    let line =
        format!("render '{}' -o '{}'", scene.display(), scene.with_extension("png").display());
    assert_eq!(run(Path::new("."), &line).status, 0);
}

#[test]
fn grade_skips_missing_pictures_and_refuses_stale_ones() {
    let here = folder(&[]);
    let (run, file) =
        (|line: &str| run(here.path(), line), |name: &str| here.path().join("a b").join(name));
    assert!(run("conform grade .").err.contains("conform write"));
    assert_eq!(run("conform write 'a b' --format toml").status, 0);
    assert_eq!(run("conform grade 'a b'").status, 2);
    render_beside(&file("jitter.toml"));
    assert!(run("conform grade 'a b'").out.contains("transfer curve is not known"));
    ["flat-lamp.toml", "orientation.toml"].into_iter().for_each(|it| render_beside(&file(it)));
    run("conform write 'a b' --format toml");
    assert!(
        run("conform grade 'a b'").out.ends_with(&format!("3 passed, {} skipped\n", all_but(3)))
    );
    assert!(run("conform grade 'a b' --junit 'a b/jitter.png'").err.contains("overwrite"));

    let picture = std::fs::File::options().write(true).open(file("orientation.png")).unwrap();
    picture.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    let stale = run("conform grade 'a b'");
    assert!(stale.out.contains("stale") && stale.out.contains("2 passed, 1 failed, "));
    std::fs::write(file("jitter.toml"), "version = 1").unwrap();
    assert!(run("conform grade 'a b'").out.contains("jitter.toml was edited"));

    std::fs::copy(repository("tests/fixtures/conform-v1.json"), file("conform.json")).unwrap();
    assert_eq!(with_status(&run("conform grade 'a b' --json"), "passed").len(), 1);
}
