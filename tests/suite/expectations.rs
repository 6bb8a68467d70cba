//! `[[expect]]` tables, and holding a scene to them.

use pathscope::import::{Imported, load_toml};
use pathscope::observe::{Plan, Summary};
use pathscope::{Diagnosis, Region, Scene};
use pathscope_inspect::expect::Expectations;

use crate::causes::assert_listed;
use crate::commands::run;
use crate::lint::{brief, toml, twins};
use crate::support::{folder, repository};

/// Seen from the front, `left` fills the left half of the frame, and `right` the other.
const PANELS: &str = "camera = { type = 'orthographic', position = [0, 0, 5], fit = 'width' }
    objects.left = { type = 'quad', size = [1, 2], center = [-0.5, 0, 0], normal = [0, 0, 1], emission = 3 }
    objects.right = { type = 'quad', size = [1, 2], center = [0.5, 0, 0], normal = [0, 0, 1], emission = 1 }
    objects.behind = { type = 'sphere', center = [0, 0, 7], material = { type = 'plastic', roughness = 0.3 } }
    render.filter = 'box'\n";

fn outcome(mut file: Imported) -> Summary {
    (file.settings.width, file.settings.height, file.settings.spp) = (48, 36, 8);
    let expectations =
        Expectations::new(&file.expectations, &file.description, &file.settings).unwrap();
    let scene = Scene::new(file.description).unwrap();
    let diagnosis = Diagnosis::new(&scene, &file.settings, &Plan::of(["expectation"])).unwrap();
    let summary = diagnosis.expect(expectations).run().unwrap();
    assert_listed(&summary.findings);
    summary
}

fn panels(extra: &str, claim: &str) -> Imported {
    toml(&format!("{PANELS}{extra}\nexpect = [{{ {claim} }}]"))
}

fn verdict(extra: &str, claim: &str) -> String {
    brief(&outcome(panels(extra, claim)).findings)
}

#[test]
fn the_zoo_breaks_its_expectations_and_its_repairs_keep_them() {
    let tint = "{ type = \"diffuse\", opacity = 0.1 }";
    for (name, object, wrong, right) in [
        ("expect-visible", "badge", "-0.51", "0.51"),
        ("expect-hidden", "softbox", "[-1, 1.3, 0]", "[-2, 4, 0]"),
        ("expect-no-path", "-", "{ type = \"dielectric\" }", tint),
        ("expect-brighter", "statue", "[1, -2.5, -2]", "[-1, -2.5, -2]"),
        ("expect-frame", "poster", "[0, 0, -1]", "[0, 0, 1]"),
        ("night-lamp", "lamp", "[100, 80, 40]", "[1, 0.8, 0.4]"),
    ] {
        let verdicts = twins(name, wrong, right).map(|file| brief(&outcome(file).findings));
        assert_eq!(verdicts, [format!("expectation {object}"), String::new()], "{name}");
    }
}

#[test]
fn visibility_is_a_share_of_the_frame() {
    assert_eq!(verdict("", "visible = 'left', min_share = 0.49, max_share = 0.51"), "");
    assert_eq!(verdict("", "visible = 'left', min_share = 0.51"), "expectation left");
    assert_eq!(verdict("", "visible = 'left', max_share = 0.49"), "expectation left");
    let veil = |look: &str| {
        format!("objects.veil = {{ type = 'box', size = [3, 3, 1], center = [0, 0, 2], {look} }}")
    };
    assert_eq!(verdict(&veil("material.type = 'dielectric'"), "visible = 'left'"), "");
    assert_eq!(verdict(&veil("material.type = 'diffuse'"), "visible = 'left'"), "expectation left");
    assert_eq!(
        verdict(&veil("material = { type = 'diffuse', opacity = 0 }"), "hidden = 'veil'"),
        ""
    );
    assert_eq!(verdict(&veil("inside = 'fog' }\nmedia.fog = { g = 0"), "visible = 'veil'"), "");
    assert_eq!(verdict("", "hidden = 'behind'"), "");
    assert_eq!(
        verdict(&veil("material.type = 'mirror'"), "hidden = 'behind'"),
        "expectation behind"
    );
    let copies = "objects.pea = { type = 'sphere', radius = 0.2, instances = [{ translate = [9, 0, 0] }, {}] }";
    assert_eq!(
        [verdict(copies, "visible = 'pea'"), verdict(copies, "hidden = 'pea#2'")],
        ["", "expectation pea#2"]
    );
}

#[test]
fn forbidden_paths_are_counted_and_can_be_replayed() {
    let found = outcome(panels("", "no_path = 'CL', where = 'radiance < 2'")).findings;
    assert_eq!(found[0].count, 24 * 36 * 8);
    assert_eq!(found[0].examples[0].pixel, pathscope::Pixel::new(24, 0));
    assert_eq!(verdict("", "no_path = 'CL', where = 'radiance > 4'"), "");
    assert_eq!(verdict("", "no_path = 'CSL'"), "");
    assert_eq!(verdict("", "no_path = true, where = \"hit('left')\""), "expectation -");
}

#[test]
fn brightness_is_compared_beyond_its_noise() {
    let halves = "brighter = [0, 0, 0.5, 1], than = [0.5, 0, 1, 1]";
    assert_eq!(verdict("", &format!("{halves}, by = 2.9")), "");
    assert_eq!(verdict("", &format!("{halves}, by = 3.1")), "expectation -");
    assert_eq!(verdict("", "brighter = 'right', than = 'left'"), "expectation right");
    assert_eq!(verdict("", "brighter = 'left', than = [0, 0, 0.2, 1]"), "expectation left");
    assert_eq!(verdict("", "brighter = 'left', than = 'behind'"), "expectation behind");
    let gauze = "objects.gauze = { type = 'quad', size = 3, center = [0, 0, 1], normal = [0, 0, 1],
        material = { type = 'diffuse', color = 0, opacity = 0.9 } }";
    assert_eq!(
        verdict(gauze, "brighter = [0, 0, 0.5, 0.5], than = [0, 0.5, 0.5, 1]"),
        "expectation -?"
    );
}

#[test]
fn frame_metrics_are_shares_of_the_picture() {
    let soot = "objects.soot = { type = 'quad', size = [0.5, 2], center = [0.75, 0, 1], normal = [0, 0, 1],
        material = { type = 'diffuse', color = 0 } }";
    for (claim, expected) in [
        ("frame = 'dead-black', min = 0.25, max = 0.25", ""),
        ("frame = 'dead-black', max = 0.24", "expectation soot"),
        ("frame = 'blob', max = 0.9, region = [0.75, 0, 1, 0.5]", "expectation soot"),
        ("frame = 'dead-black', min = 0.26", "expectation -"),
        ("frame = 'dead-black', max = 0, region = [0, 0, 0.75, 1]", ""),
        ("frame = 'dead-black', max = 0, threshold = 0", ""),
        ("frame = 'clipped', min = 0.75, max = 0.75", ""),
        ("frame = 'clipped', max = 0.7", "expectation -"),
        ("frame = 'non-finite', max = 0", ""),
    ] {
        assert_eq!(verdict(soot, claim), expected, "{claim}");
    }
    let mut poisoned = pathscope::load("subsurface", &[]).unwrap();
    poisoned.expectations = panels("", "frame = 'non-finite', max = 0").expectations;
    poisoned.settings.fault = Some(pathscope::Fault::NanCosine);
    assert_eq!(brief(&outcome(poisoned).findings), "expectation -");
}

#[test]
fn a_forbidden_sample_stops_first_and_shows_in_the_heat_map() {
    let clipped = "[[expect]]\nframe = 'clipped'\nmax = 0.5\n";
    let folder = folder(&[
        ("hidden.toml", &format!("{PANELS}[[expect]]\nhidden = 'right'")),
        ("clipped.toml", &format!("{PANELS}{}", clipped.repeat(5))),
    ]);
    let run = |line: &str| run(folder.path(), &format!("check {line} --size 8x8 --spp 2"));
    let first = run("hidden.toml --first --json").json();
    assert_eq!((&first["samples"], &first["buggy_samples"]), (&9.into(), &1.into()));
    assert_eq!(first["findings"].as_array().unwrap().len(), 1, "{first}");

    assert_eq!(run("hidden.toml --detector expectation --heatmap map.png").status, 1);
    let map = image::open(folder.path().join("map.png")).unwrap().into_rgb8();
    assert!(map.enumerate_pixels().all(|(x, _, color)| (color[0] > color[2]) == (x >= 4)));

    // With no object to tell them apart, each is shown with its line.
    assert_eq!(run("clipped.toml").out.matches("clipped.toml:").count(), 5);
}

#[test]
fn a_crop_proves_only_what_it_shows() {
    let cropped = |claim| {
        let mut file = panels("", claim);
        file.settings.crop = Some(Region::new(0, 0, 8, 8));
        let Summary { findings, skipped, .. } = outcome(file);
        (findings.len(), skipped.len())
    };
    assert_eq!([cropped("visible = 'right'"), cropped("hidden = 'left'")], [(0, 1), (1, 0)]);
    let clipped =
        ["frame = 'clipped', max = 0", "frame = 'clipped', max = 0, region = [0, 0, 0.1, 0.1]"];
    assert_eq!(clipped.map(cropped), [(0, 1), (1, 0)]);
}

#[test]
fn parameters_have_the_values_that_were_written() {
    let extra = "lights.sun = { type = 'directional', irradiance = [1, 7, 2] }
        media.fog = { extinction = 2, scale = 3 }";
    let values = [
        ("left.radiance", 3.0),
        ("sun.irradiance", 7.0),
        ("fog.extinction", 6.0),
        ("behind.roughness", 0.3),
        ("behind.ior", 1.5),
        ("right.size", 2.0),
        ("camera.size", 2.0),
    ];
    for (name, value) in values {
        let breaks =
            |bounds: String| !verdict(extra, &format!("parameter = '{name}', {bounds}")).is_empty();
        assert!(!breaks(format!("min = {value}, max = {value}")), "{name}");
        assert!(
            breaks(format!("min = {}", value + 0.01)) && breaks(format!("max = {}", value - 0.01))
        );
    }
    assert_eq!(verdict(extra, "parameter = 'left.radiance', below = 'sun.irradiance'"), "");
    assert_eq!(
        verdict(extra, "parameter = 'left.radiance', below = 'left.emission'"),
        "expectation left"
    );
}

#[test]
fn mistakes_in_expectations_are_located_errors() {
    for (table, expected) in [
        ("visible = 'lefft'", "7: there is no object \"lefft\"; did you mean \"left\"?"),
        ("visble = 'left'", "7: unknown key \"visble\"; did you mean \"visible\"?"),
        (
            "visible = 'left'\nmin_shar = 1",
            "8: unknown key \"min_shar\" in \"expect\"; did you mean \"min_share\"?",
        ),
        ("visible = 'left'\nmin_share = 5", "8: \"min_share\" must be a share"),
        (
            "visible = 'left'\nhidden = 'right'",
            "8: \"visible\" and \"hidden\" need an [[expect]] each",
        ),
        ("parameter = 'rigt.radiance'\nmax = 1", "did you mean \"right\"?"),
        (
            "parameter = 'left.size'\nbelow = 'left.radience'",
            "8: there is no parameter of \"left\" named \"radience\"; did",
        ),
        ("parameter = 'left.size'", "7: a \"parameter\" needs"),
        ("no_path = \"C<RD'rigt'>L\"", "did you mean \"right\"?"),
        ("no_path = 'CD'", "7: no path could ever match"),
        ("no_path = true\nwhere = 'depth >'", "8: in \"depth >\", column"),
        ("brighter = [0, 0, 64, 48]\nthan = 'left'", "7: \"brighter\" must be"),
        (
            "frame = 'dead_black'\nmax = 1",
            "7: unknown frame \"dead_black\"; did you mean \"dead-black\"",
        ),
        ("frame = 'blob'", "7: a \"frame\" needs"),
        ("frame = 'blob'\nmax = 30", "8: \"max\" must be a share"),
        ("frame = 'blob'\nmax = 1\nthreshold = 0.1", "9: \"threshold\" must be a whole number"),
        ("frame = 'clipped'\nmax = 1\nthreshold = 9", "9: unknown key \"threshold\""),
        ("why = 'because'", "6: [[expect]] needs one of"),
    ] {
        let file = load_toml("s.toml", &format!("{PANELS}[[expect]]\n{table}"), &[]);
        let ready =
            file.and_then(|it| Expectations::new(&it.expectations, &it.description, &it.settings));
        let error = ready.err().unwrap_or_else(|| panic!("{table}")).to_string();
        assert!(error.starts_with("s.toml:") && error.contains(expected), "{error}");
    }
}

#[test]
fn files_beside_foreign_scenes_are_found() {
    let mitsuba = "<scene version='3.0.0'><shape type='sphere' id='lamp'>
        <emitter type='area'><rgb name='radiance' value='50'/></emitter></shape></scene>";
    let pbrt =
        "WorldBegin\nMakeNamedMaterial \"lamp\" \"string type\" \"diffuse\"\nNamedMaterial \"lamp\"
        AreaLightSource \"diffuse\" \"rgb L\" [50 50 50]\nShape \"sphere\"";
    let folder = folder(&[
        ("night.xml", mitsuba),
        ("night.pbrt", pbrt),
        (
            "night.expect.toml",
            "[[expect]]\nparameter = 'lamp.radiance'\nmax = 10\nwhy = 'it is night'",
        ),
        ("more.toml", "[[expect]]\nhidden = 'lamp'"),
        ("future.toml", "version = 2"),
    ]);
    let run = |line: &str| run(folder.path(), &format!("{line} --size 8x8 --spp 1 --json"));
    let broken = |line: &str| {
        let outcome = run(line);
        assert_eq!(outcome.status, 1, "{line}: {}", outcome.err);
        let findings = outcome.json()["findings"].as_array().unwrap().clone();
        let broken = findings.into_iter().filter(|it| it["detector"] == "expectation");
        broken.map(|it| it["message"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    for line in
        ["check night.xml", "check night.pbrt", "lint night.xml --expect ./night.expect.toml"]
    {
        let messages = broken(line);
        let expected =
            "night.expect.toml:1: lamp.radiance is 50, but should be at most 10 (it is night).";
        assert!(messages.len() == 1 && messages[0].starts_with(expected), "{messages:?}");
    }
    assert_eq!(broken("check night.xml --expect more.toml").len(), 2);
    assert_eq!(broken("check night.xml --detector expectation").len(), 1);
    assert_eq!(run("check night.xml --detector parity").status, 0);
    std::fs::write(folder.path().join("empty.toml"), "\n").unwrap();
    for file in ["future.toml", "absent.toml", "night.xml", "empty.toml"] {
        let outcome = run(&format!("check night.xml --expect {file}"));
        assert!(outcome.status == 2 && outcome.err.contains(file), "{}", outcome.err);
    }
}

#[test]
fn sealing_a_check_of_expectations_adds_only_leaks() {
    let line = "check cornell --size 16x16 --spp 4 --inject roulette-unweighted --json";
    let json = run(&repository(""), &format!("{line} --detector expectation --sealed")).json();
    let findings = json["findings"].as_array().unwrap();
    assert!(!findings.is_empty() && findings.iter().all(|it| it["detector"] == "leak"), "{json}");
}

#[test]
fn version_1_of_the_format_is_still_read() {
    let line = "check cornell --size 32x32 --spp 8 --expect tests/fixtures/cornell-v1.expect.toml";
    assert_eq!(run(&repository(""), line).status, 0);
    assert_eq!(run(&repository(""), &format!("{line} -D objects.lamp.emission=0.6")).status, 1);
}
