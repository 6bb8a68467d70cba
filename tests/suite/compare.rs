//! `compare --test`, suites of pictures, and JUnit files.

use std::fs;
use std::path::Path;

use crate::commands::run;
use crate::recordings::{assert_refused, succeed};
use crate::support::{folder, repository};

fn render(here: &Path, flags: &str, file: &str) {
    fs::create_dir_all(here.join(file).parent().unwrap()).unwrap();
    succeed(here, &format!("render cornell --size 64x64 {flags} -o '{file}'"));
}

fn read(here: &Path, file: &str) -> String {
    fs::read_to_string(here.join(file)).unwrap()
}

#[test]
fn seeds_are_the_same_and_a_lost_bounce_is_not() {
    let here = folder(&[]);
    let here = here.path();
    render(here, "--spp 64 --aov variance", "a.exr");
    render(here, "--spp 16 --seed 1", "b.exr");
    render(here, "--spp 16 --seed 2", "c.png");
    render(here, "--spp 16 --seed 3 --max-depth 2", "dark.exr");

    let same = succeed(here, "compare a.exr b.exr --test --json").json();
    assert_eq!(
        (&same["verdict"], &same["known_variance"]),
        (&"SAME".into(), &vec![true, false].into())
    );
    assert!(
        same["noise_ratio"].as_f64().unwrap() > 1.5
            && same["sensitivity"][0]["change"].as_f64().unwrap() < 0.1
    );
    let words = succeed(here, "compare a.exr c.png --test").out;
    assert!(words.starts_with("SAME") && words.contains("would have seen"), "{words}");
    assert_eq!(run(here, "compare a.exr b.exr --max-noise 1.2").status, 1);
    assert_eq!(run(here, "compare a.exr b.exr --test --max-flip 0.001").status, 1);

    let dark = run(here, "compare a.exr dark.exr --test --json");
    assert_eq!((dark.status, &dark.json()["verdict"]), (1, &"DIFFERENT".into()));
    assert!(dark.json()["regions"][0]["change"].as_f64().unwrap() < -0.05);
    assert_eq!(run(here, "compare a.exr dark.exr --test --json --threads 1").out, dark.out);
    succeed(here, "compare a.exr dark.exr --tolerance 95%");
    assert_refused(here, "compare a.exr b.exr --tolerance 2", "such as 2%");
    assert_refused(here, "compare a.exr b.exr --seeds-b b.exr", "same seed");
    assert_refused(here, "compare a.exr b.exr --spp 4", "needs a scene");
}

#[test]
fn a_scene_as_the_reference_names_what_has_changed() {
    let here = folder(&[("ball.toml", BALL)]);
    let here = here.path();
    succeed(here, "render ball.toml --size 64x48 --seed 1 -o right.exr");
    succeed(
        here,
        "render ball.toml --size 64x48 --seed 1 -D objects.ball.material.color=0.2 -o wrong.exr",
    );
    succeed(here, "compare ball.toml right.exr");
    let outcome = run(here, "compare ball.toml wrong.exr --json");
    let region = &outcome.json()["regions"][0];
    assert_eq!((outcome.status, &region["objects"][0]["object"]), (1, &"ball".into()));
    assert_eq!(region["classes"][0]["description"], "direct diffuse");
    assert_refused(here, "compare right.exr ball.toml", "must come first");
}

const BALL: &str = r#"
render.spp = 16
camera = { position = [0, 1, 6], look_at = [0, 0, 0] }
lights.sky.type = "sky"
objects.ball = { type = "sphere", radius = 0.7, material = { type = "diffuse", color = 0.8 } }
"#;

#[test]
fn a_suite_pairs_by_name_fails_on_gaps_and_accepts_on_request() {
    let here = folder(&[]);
    let here = here.path();
    for name in ["same.exr", "deep/changed & more.png", "lost.exr"] {
        render(here, "--spp 8", &format!("old/{name}"));
    }
    render(here, "--spp 8 --seed 1", "new/same.exr");
    render(here, "--spp 8 --seed 1 --exposure -1", "new/deep/changed & more.png");
    render(here, "--spp 8", "new/added.exr");

    let outcome = run(here, "compare old new --json --junit all.xml --report all.html");
    let report = outcome.json();
    let listed = report["pairs"].as_array().unwrap().iter().map(|it| [&it["verdict"], &it["name"]]);
    let expected = [
        ["MISSING", "lost.exr"],
        ["DIFFERENT", "deep/changed & more.png"],
        ["NEW", "added.exr"],
        ["SAME", "same.exr"],
    ];
    assert_eq!(
        (outcome.status, Vec::from_iter(listed.map(|it| it.map(|it| it.as_str().unwrap())))),
        (1, expected.into())
    );
    assert_eq!(report["pairs"][1]["transforms"][0]["kind"], "exposure");
    for file in ["all.xml", "all.html"] {
        assert!(read(here, file).contains("changed &amp; more.png"));
    }
    assert!(read(here, "all.xml").contains(r#"tests="4" failures="3" errors="0""#));
    assert!(!here.join("old/added.exr").exists());

    // Accepting deletes nothing, and leaves a reference that passes alone.
    let kept = fs::read(here.join("old/same.exr")).unwrap();
    assert_eq!(run(here, "compare old new --accept").status, 1);
    assert_eq!(fs::read(here.join("old/same.exr")).unwrap(), kept);
    fs::remove_file(here.join("old/lost.exr")).unwrap();
    assert!(succeed(here, "compare old new").out.ends_with("3 pictures: 3 the same\n"));
    succeed(here, "compare first new --accept");
    assert_eq!(run(here, "compare first old --max-flip 0.0001").status, 1);

    fs::write(here.join("new/same.exr"), &kept[..500]).unwrap();
    let broken = run(here, "compare old new --accept");
    assert!(
        broken.status == 2 && broken.out.contains("2 the same, 1 unreadable"),
        "{}",
        broken.out
    );
    assert_eq!(fs::read(here.join("old/same.exr")).unwrap(), kept);
    assert_refused(here, "compare old old", "nothing could differ");
    assert_refused(here, "compare old new --junit old/same.exr", "would overwrite");
    assert_eq!(fs::read(here.join("old/same.exr")).unwrap(), kept);
    for sides in ["old nowhere", "old/same.exr new/same.exr"] {
        fs::remove_file(here.join("all.xml")).unwrap();
        assert_eq!(run(here, &format!("compare {sides} --junit all.xml")).status, 2);
        assert!(read(here, "all.xml").contains("<error message="));
    }
}

#[cfg(unix)]
#[test]
fn a_suite_follows_links_and_accepts_without_changing_their_targets() {
    let here = folder(&[]);
    let here = here.path();
    render(here, "--spp 4", "store/a.png");
    render(here, "--spp 4 --exposure -1", "renders/a.png");
    for (target, link) in
        [("../../store/a.png", "old/sub/a.png"), ("../renders", "new/sub"), (".", "new/circle")]
    {
        fs::create_dir_all(here.join(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, here.join(link)).unwrap();
    }
    let stored = fs::read(here.join("store/a.png")).unwrap();
    assert!(run(here, "compare old new").out.ends_with("1 picture: 1 different\n"));
    succeed(here, "compare old new --accept");
    succeed(here, "compare old new");
    assert_eq!(fs::read(here.join("store/a.png")).unwrap(), stored);
}

#[test]
fn check_and_lint_write_junit_however_they_end() {
    let here = folder(&[("broken.toml", "objects = 3")]);
    let here = here.path();
    fs::copy(repository("scenes/zoo/albedo.toml"), here.join("hot.toml")).unwrap();
    for command in ["lint", "check --size 16x12 --spp 4"] {
        for (scene, status, words) in [
            ("cornell", 0, r#"failures="0" errors="0""#),
            ("hot.toml", 1, "<failure message="),
            ("broken.toml", 2, "<error message="),
        ] {
            assert_eq!(run(here, &format!("{command} {scene} --junit out.xml")).status, status);
            assert!(
                read(here, "out.xml").contains(words),
                "{command} {scene}: {}",
                read(here, "out.xml")
            );
        }
        assert_refused(here, &format!("{command} hot.toml --junit hot.toml"), "would overwrite");
        assert!(!read(here, "hot.toml").contains("testsuite"));
    }
}
