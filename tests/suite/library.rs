//! A Rust program gets from `jobs` what the command prints.

use std::path::Path;
use std::sync::Mutex;

use pathscope::events::Event;
use pathscope::jobs::*;
use pathscope::{Fault, Pixel};
use serde_json::Value;

use crate::commands::run;
use crate::long_renders::bytes;
use crate::support::{folder, repository};

const SMALL: &str = "--size 32x20 --spp 4";

fn small(path: impl AsRef<Path>) -> SceneRequest {
    let mut scene = SceneRequest::new(path.as_ref());
    (scene.options.size, scene.options.spp) = (Some([32, 20]), Some(4));
    scene
}

fn buggy() -> SceneRequest {
    let mut scene = small("subsurface");
    scene.options.inject = Some(Fault::F32Distance);
    scene
}

/// Gives the command's exit status.
#[track_caller]
fn assert_same(result: &impl serde::Serialize, line: &str) -> i32 {
    let outcome = run(folder(&[]).path(), &format!("{line} --json"));
    assert_eq!(serde_json::to_value(result).unwrap(), outcome.json(), "{line}");
    outcome.status
}

#[test]
fn each_job_gives_what_its_command_prints() {
    let (scene, pixel) = (format!("subsurface {SMALL} --inject f32-distance"), Pixel::new(14, 9));
    let check = CheckRequest::new(buggy()).run().unwrap();
    assert!(assert_same(&check, &format!("check {scene}")) == 1 && !check.passed());
    assert_same(
        &ExplainRequest::new(buggy(), pixel).run().unwrap(),
        &format!("explain {scene} --pixel 14,9"),
    );
    assert_same(
        &ExplainRequest::brightest(buggy()).run().unwrap(),
        &format!("explain {scene} --brightest"),
    );

    let trace = TraceRequest::new(buggy(), pixel).run().unwrap();
    assert_same(&trace, &format!("trace {scene} --pixel 14,9"));
    assert!(
        trace.samples.len() == 4 && matches!(trace.samples[3].path().events()[0], Event::New(_))
    );

    let mut find = FindRequest::new(buggy());
    find.query.condition = Some("depth > 3".into());
    assert_same(&find.run().unwrap(), &format!("find {scene} --where 'depth > 3'"));

    let verify = VerifyRequest::new(buggy(), small("subsurface")).run().unwrap();
    let line = format!("verify subsurface subsurface {SMALL} --inject-old f32-distance");
    assert!(assert_same(&verify, &line) == 0 && verify.passed());

    let gem = repository("scenes/zoo/flipped-glass.toml");
    let lint = LintRequest::new(SceneRequest::new(&gem)).run().unwrap();
    assert!(assert_same(&lint, &format!("lint '{}'", gem.display())) == 1 && !lint.passed());
}

#[test]
fn a_check_holds_a_scene_to_its_expectations_and_allowances() {
    let rule = "[[expect]]\nhidden = 'ball'";
    let here = folder(&[("s.toml", "objects.ball.type = 'sphere'"), ("s.expect.toml", rule)]);
    let path = here.path().join("s.toml");
    let (mut request, line) =
        (CheckRequest::new(small(&path)), format!("check '{}' {SMALL}", path.display()));
    let broken = request.run().unwrap();
    assert!(assert_same(&broken, &line) == 1 && !broken.passed());
    assert_eq!(broken.findings[0].detector, "expectation");

    request.criteria.allowances.push("expectation".parse().unwrap());
    let allowed = request.run().unwrap();
    assert!(assert_same(&allowed, &format!("{line} --allow expectation")) == 0 && allowed.passed());
}

#[test]
fn files_are_rendered_sharded_merged_and_compared() {
    let here = folder(&[]);
    let (here, at) = (here.path(), |name: &str| here.path().join(name));
    let result = RenderRequest::new(small("cornell"), [at("library.exr")]).run().unwrap();
    assert_eq!((result.samples, result.film.unwrap().spp()), (32 * 20 * 4, 4));
    run(here, &format!("render cornell {SMALL} -o command.exr"));
    assert!(bytes(here, "library.exr") == bytes(here, "command.exr"));

    let mut compare = CompareRequest::new(at("library.exr"), at("command.exr"));
    compare.limits.push(Limit::max("flip", 0.0));
    assert!(compare.run().unwrap().passed());
    compare.limits.push(Limit::min("mad", 1.0));
    assert_eq!(compare.run().unwrap().missed[0].limit, "min-mad");
    compare.limits.push(Limit::max("filp", 0.1));
    assert!(compare.run().unwrap_err().to_string().contains("did you mean \"flip\""));

    for number in 1..=2 {
        let shard = ShardNumber::new(number, 2).unwrap();
        CheckShardRequest::new(buggy(), shard, at(&number.to_string())).run().unwrap();
    }
    let whole = CheckRequest::new(buggy()).run().unwrap();
    assert_eq!(MergeRequest::new([at("2"), at("1")]).run().unwrap(), MergeResult::Check(whole));
}

#[derive(Default)]
struct Listener(Mutex<Vec<(Level, String)>>);

impl Monitor for Listener {
    fn message(&self, level: Level, text: &str) {
        self.0.lock().unwrap().push((level, text.into()));
    }

    fn should_stop(&self) -> bool {
        self.message(Level::Note, "asked");
        self.0.lock().unwrap().len() > 2
    }
}

#[test]
fn a_monitor_hears_warnings_and_stops_a_render() {
    let (here, listener) = (folder(&[]), Listener::default());
    let mut request = RenderRequest::new(small("cornell"), [here.path().join("a.exr")]);
    request.expressions.push(("none".into(), "CDL|CGL".into()));
    request.scene.options.spp = Some(u32::MAX);
    let result = request.run_with(&listener).unwrap();
    assert_eq!((result.stopped, result.spp), (Some(StopReason::Interrupt), 1));
    let (level, text) = listener.0.into_inner().unwrap().remove(0);
    assert!(level == Level::Warning && text.contains("can match no path"), "{text}");
}

#[test]
fn an_error_has_its_file_and_line() {
    let here = folder(&[("s.toml", "\nobjects.ball.type = 'spere'")]);
    let error = CheckRequest::new(small(here.path().join("s.toml"))).run().unwrap_err();
    assert!(error.location().unwrap().line == Some(2) && !error.is_panic(), "{error}");
    assert!(error.to_string().contains("s.toml:2: "), "{error}");
}

/// Panics when the job reports its progress, which happens between two paths.
struct Clumsy;

impl Monitor for Clumsy {
    fn progress(&self, _: &'static str) -> ProgressCallback {
        panic!("dropped it")
    }
}

#[test]
fn a_panic_is_an_error() {
    let error = FindRequest::new(small("cornell")).run_with(&Clumsy).unwrap_err();
    assert!(error.is_panic() && error.to_string().contains("dropped it"), "{error}");

    let trace = TraceRequest::new(buggy(), Pixel::new(3, 4));
    let error = trace
        .stream(&Listener::default(), |sample| {
            assert!(sample.sample < 2, "too far");
            pathscope::events::Flow::Continue(())
        })
        .unwrap_err();
    let replay = "pathscope trace subsurface --size 32x20 --inject f32-distance --pixel 3,4 --sample 2 --verbose";
    assert_eq!(error.replay(), Some(replay));
}

#[test]
fn every_scene_option_that_changes_a_sample_is_in_replays_and_fingerprints() {
    // Only glTF takes every option.
    let model = r#"{
        "asset": { "version": "2.0" },
        "extensions": { "KHR_materials_variants": { "variants": [{ "name": "3" }] } },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA" }]
    }"#;
    let here = folder(&[("a.gltf", model)]);
    let (here, base) = (here.path(), "a.gltf --size 8x8 --spp 2");
    run(here, &format!("render {base} --checkpoint work -o a.exr"));
    for option in
        SCENE_OPTIONS.iter().filter(|it| !["spp", "size", "strict", "simd"].contains(&it.id))
    {
        let word = match option.id {
            "definitions" => "camera.fov=30",
            "crop" => "0,0,4,4",
            "filter" => "tent",
            "camera" => "auto",
            "environment" => "studio",
            _ if option.value_name.is_none() => "",
            _ => (option.choices)().pop().unwrap_or("3"),
        };
        let flag = format!("{} {word}", option.flag);
        let resumed = run(here, &format!("render {base} {flag} --checkpoint work -o a.exr"));
        assert!(
            resumed.status == 2 && resumed.err.contains(option.flag),
            "{flag}: {}",
            resumed.err
        );
        let found = run(here, &format!("find {base} {flag} --json")).json();
        let replay = found["examples"][0]["replay"].as_str().unwrap();
        assert_eq!(replay.replace('\'', "").contains(flag.trim()), option.id != "crop", "{replay}");
    }
}

#[test]
fn the_schema_of_the_results_is_that_of_their_types() {
    let path = repository("docs/results.schema.json");
    if std::env::var_os("PATHSCOPE_BLESS").is_some() {
        std::fs::write(&path, result_schema()).unwrap();
    }
    let stored: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let derived: Value = serde_json::from_str(&result_schema()).unwrap();
    assert!(stored == derived, "run this test with PATHSCOPE_BLESS=1 to write the schema again");
}
