//! Scenes with one mistake get its name, and their sound twins and other oddities get none.

use std::sync::Arc;

use pathscope::Diagnosis;
use pathscope::glam::{DAffine3, DVec3};
use pathscope::import::Imported;
use pathscope::observe::{Finding, Plan, Severity, Summary};
use pathscope::scene::{Mesh, Shape};

use crate::causes::assert_listed;
use crate::commands::run;
use crate::support::{Setup, folder, repository};

pub fn diagnose(setup: &Setup, sealed: bool, detectors: &[&str]) -> Summary {
    let mut plan = Plan::of(detectors.iter().copied());
    plan.sealed = sealed;
    let summary = Diagnosis::new(&setup.scene, &setup.settings, &plan).unwrap().run().unwrap();
    assert_listed(&summary.findings);
    summary
}

pub fn defects(summary: &Summary) -> Vec<(&str, &str)> {
    let defects = summary.findings.iter().filter(|finding| finding.severity == Severity::Defect);
    defects.map(|f| (&*f.detector, f.object.as_deref().unwrap_or(""))).collect()
}

fn found<'a>(summary: &'a Summary, detector: &str, object: &str) -> Option<&'a Finding> {
    summary.findings.iter().find(|f| f.detector == detector && f.object.as_deref() == Some(object))
}

fn case(name: &str) -> Imported {
    pathscope::load(repository(&format!("tests/cases/{name}.xml")), &[]).unwrap()
}

/// A case as it is, and then much smaller, much larger and far away, each turned and with its own seed.
pub fn variations(name: &str) -> impl Iterator<Item = Setup> {
    let places = [(1.0, 0.0, 0.0), (1e-4, 0.7, 0.0), (3e3, 2.0, 0.0), (1.0, 4.0, 2e4)];
    places.into_iter().zip(0..).map(move |((scale, angle, distance), seed)| {
        let mut file = case(name);
        let change = DAffine3::from_translation(DVec3::new(1.0, 0.3, -2.0) * distance)
            * DAffine3::from_axis_angle(DVec3::new(0.6, 0.0, 0.8), angle)
            * DAffine3::from_scale(DVec3::splat(scale));
        for object in &mut file.description.objects {
            object.transform = change * object.transform;
        }
        file.description.camera.to_world = change * file.description.camera.to_world;
        Setup::new(file).sized(48, 36, 12).with(|s| s.seed = seed)
    })
}

fn with_mesh(name: &str, object: &str, change: impl FnOnce(&mut Mesh)) -> Setup {
    let mut file = case(name);
    let object = file.description.objects.iter_mut().find(|it| it.name == object).unwrap();
    let Shape::Mesh(mesh) = &mut object.shape else { panic!("no mesh") };
    change(Arc::make_mut(mesh));
    Setup::new(file).sized(48, 36, 16)
}

#[test]
fn each_case_gives_its_answer_at_any_size_and_place() {
    let cases = [
        ("cracked-room", "leak", "room", "100% of the picture's light"),
        ("flipped-faces", "parity", "gem", "flipped"),
        ("open-medium", "medium-state", "cloud", "hole"),
        ("backwards-wall", "why-black", "wall", "the back of"),
        ("hot-albedo", "energy", "ball", "(1.2, 1.2, 1.2)"),
        ("buried-spray", "unseen", "spray", "enclosed by \"rock\""),
    ];
    for (name, detector, object, words) in cases {
        let sealed = detector == "leak";
        for setup in variations(&format!("{name}/faulty")) {
            let summary = diagnose(&setup, sealed, &[]);
            let finding =
                found(&summary, detector, object).unwrap_or_else(|| panic!("{summary:?}"));
            assert!(finding.message.contains(words), "{finding:?}");
            assert!(
                defects(&summary).iter().all(|defect| *defect == (detector, object)),
                "{summary:?}"
            );
            assert!(detector != "parity" || finding.primitives == [90, 91, 120], "{finding:?}");
        }
        for setup in variations(&format!("{name}/clean")) {
            let summary = diagnose(&setup, sealed, &[]);
            assert!(
                defects(&summary).is_empty() && found(&summary, detector, object).is_none(),
                "{summary:?}"
            );
        }
    }
}

#[test]
fn parity_names_whichever_triangles_are_flipped_and_sees_holes_and_inversion() {
    let flip = |mesh: &mut Mesh, triangles: &[u32]| {
        triangles.iter().for_each(|t| mesh.triangles[*t as usize].swap(0, 1))
    };
    for flipped in [&[70][..], &[100, 101, 102, 103], &[50, 75, 90, 110, 120]] {
        let summary = diagnose(
            &with_mesh("flipped-faces/clean", "gem", |mesh| flip(mesh, flipped)),
            false,
            &[],
        );
        assert_eq!(found(&summary, "parity", "gem").unwrap().primitives, flipped);
    }
    let holed =
        with_mesh("flipped-faces/clean", "gem", |mesh| drop(mesh.triangles.drain(100..104)));
    assert_eq!(defects(&diagnose(&holed, false, &[])), [("parity", "gem")]);
    let inverted = with_mesh("flipped-faces/clean", "gem", |mesh| {
        mesh.triangles.iter_mut().for_each(|t| t.swap(0, 1))
    });
    assert!(diagnose(&inverted, false, &[]).findings[0].message.contains("normals point inwards"));
}

#[test]
fn any_missing_triangle_of_a_boundary_or_a_room_is_named() {
    for missing in 0..12 {
        let cloud =
            with_mesh("open-medium/clean", "cloud", |mesh| _ = mesh.triangles.remove(missing));
        assert_eq!(
            defects(&diagnose(&cloud.sized(24, 18, 8), false, &[])),
            [("medium-state", "cloud")]
        );
        let room =
            with_mesh("cracked-room/clean", "room", |mesh| _ = mesh.triangles.remove(missing));
        assert_eq!(defects(&diagnose(&room.sized(12, 9, 4), true, &[])), [("leak", "room")]);
    }
}

#[test]
fn a_medium_that_gets_out_is_seen_indoors_too() {
    let text = std::fs::read_to_string(repository("scenes/zoo/leaking-smoke.toml")).unwrap();
    let indoors = text.replace(
        "[objects]",
        "[objects]\nroom = { type = 'box', size = 12, emission = 1, flip = true }",
    );
    assert_eq!(
        defects(&diagnose(&Setup::toml(&indoors).sized(24, 18, 8), false, &[])),
        [("medium-state", "puff")]
    );
}

#[test]
fn the_zoo_gives_its_answers_and_its_repairs_are_silent() {
    let zoo = [
        ("flipped-glass", "parity", "gem", "flipped", ["[0, 2, 5]", "[2, 0, 5]"]),
        ("leaking-smoke", "medium-state", "puff", "hole", ["[1, 2, 5]", "[2, 0, 5], [1, 2, 5]"]),
        ("light-leak", "leak", "roof", "open edge", ["10.47", "11"]),
        ("backwards-poster", "why-black", "poster", "the back of", ["[0, 0, -1]", "[0, 0, 1]"]),
        ("backwards-lamp", "why-black", "lamp", "back of the lamp", ["[0, 1, 0]", "[0, -1, 0]"]),
        ("glowing-snow", "energy", "snowball", "1.1)", ["1.1]", "1]"]),
        (
            "buried-lamp",
            "why-black",
            "shade",
            "blocked by",
            ["position = [0, 3,", "position = [0, 2.5,"],
        ),
        (
            "buried-lamp",
            "unseen",
            "bulb",
            "by \"shade\"",
            ["position = [0, 3,", "position = [0, 2.5,"],
        ),
        ("hidden-detail", "unseen", "badge", "behind \"cabinet\"", ["-0.999", "-0.39"]),
        ("shallow-depth", "why-black", "jar", "depth limit", ["max_depth = 3", "max_depth = 30"]),
        (
            "smoothed-edges",
            "shading-normal",
            "gem",
            "sharp edges",
            ["smooth = true", "smooth = false"],
        ),
        ("sparkling-floor", "firefly", "ball", "valid but rare", ["dielectric", "diffuse"]),
    ];
    for (name, detector, object, words, [mistake, repair]) in zoo {
        let text = std::fs::read_to_string(repository(&format!("scenes/zoo/{name}.toml"))).unwrap();
        assert!(
            text.lines().next().unwrap().contains(&format!("{detector} on {object}"))
                && text.contains(mistake)
        );
        let check =
            |text: &str| diagnose(&Setup::toml(text).sized(64, 48, 16), detector == "leak", &[]);
        let (faulty, repaired) = (check(&text), check(&text.replace(mistake, repair)));
        assert!(
            found(&faulty, detector, object).is_some_and(|f| f.message.contains(words)),
            "{name}: {faulty:?}"
        );
        assert!(
            defects(&faulty).iter().all(|defect| *defect == (detector, object)),
            "{name}: {faulty:?}"
        );
        assert!(
            defects(&repaired).is_empty() && found(&repaired, detector, object).is_none(),
            "{name}: {repaired:?}"
        );
    }
}

#[test]
fn unseen_says_why() {
    let summary = diagnose(
        &Setup::toml(
            "camera = { position = [0, 0, 3] }\nrender = { max_depth = 0 }\nlights.sky = { type = 'sky' }
            objects.behind = { type = 'sphere', center = [0, 0, 9] }
            objects.speck = { type = 'sphere', radius = 1e-5 }",
        ),
        false,
        &["unseen"],
    );
    assert!(found(&summary, "unseen", "behind").unwrap().message.contains("out of view"));
    assert!(found(&summary, "unseen", "speck").unwrap().message.contains("under a pixel in size"));
}

#[test]
fn max_depth_speaks_only_where_light_is_lost() {
    let room = |depth| {
        let text = "camera = { position = [0, 0, 1] }\nobjects.room = { type = 'box', size = 4, flip = true, emission = 1, material = { type = 'diffuse' } }";
        diagnose(&Setup::toml(text).with(|s| s.max_depth = Some(depth)), false, &["max-depth"])
            .findings
    };
    assert!(room(2)[0].message.contains("still carry 25% "));
    assert_eq!(room(8), []);
}

#[test]
fn sound_oddities_have_no_defect() {
    let scenes = [
        // Sheets, a camera inside, and solids in solids.
        "objects.pane = { type = 'quad', size = 3, normal = [0, 0, 1], material = 'glass' }",
        "objects.pane = { type = 'box', size = [3, 3, 1e-6], material = 'glass' }",
        "objects.dome = { type = 'sphere', radius = 4, material = 'glass', inside = 'tea' }\ncamera.medium = 'tea'",
        "objects.cut = { type = 'sphere', center = [0, 0, 2.2], material = 'glass' }",
        "objects.ball = { type = 'sphere', material = 'glass' }\nobjects.bubble = { type = 'sphere', radius = 0.6, flip = true, material = 'glass' }",
        "objects.a = { type = 'sphere', material = 'glass' }\nobjects.b = { type = 'sphere', center = [0.9, 0, 0], material = 'glass' }",
        "objects.a = { type = 'sphere', material = 'glass' }\nobjects.b = { type = 'box', center = [0.9, 0, 0] }",
        "objects.a = { type = 'sphere', material = { type = 'dielectric', roughness = 0.4, opacity = 0.6 } }",
        // Media.
        "atmosphere = 'fog'\nobjects.a = { type = 'sphere', inside = 'tea' }\nobjects.b = { type = 'box', center = [1, 1, -1], inside = 'fog' }",
        "objects.sea = { type = 'quad', size = 50, center = [0, -0.5, 0], material = 'glass', inside = 'tea' }",
        "objects.a = { type = 'box', size = 2, inside = 'tea' }\nobjects.b = { type = 'sphere', radius = 0.4 }\nobjects.c = { type = 'sphere', radius = 0.1, center = [0.7, 0, 0], emission = 9 }",
        "objects.a = { type = 'sphere', inside = 'tea' }\nobjects.b = { type = 'sphere', center = [1, 0, 0], inside = 'tea' }",
        "objects.a = { type = 'box', size = 2, inside = 'tea' }\nobjects.b = { type = 'sphere', radius = 0.5, inside = 'fog', outside = 'tea' }",
        "objects.a = { type = 'box', size = 2, inside = 'tea' }\ncamera.far = 3",
        // Weights above 1, and lobes that are nearly delta.
        "objects.a = { type = 'sphere', material = { type = 'plastic', color = 1, roughness = 0.2 } }",
        "objects.a = { type = 'sphere', material = { type = 'mirror', roughness = 0.02 } }",
        "objects.a = { type = 'sphere', material = { type = 'diffuse', color = 0.5, transmittance = 0.5 } }",
    ];
    for objects in scenes {
        let text = format!(
            "camera.position = [0, 0, 3]\ncamera.near = 0.5\nmaterials.glass = {{ type = 'dielectric' }}
            media = {{ tea = {{ extinction = [1, 2, 3] }}, fog = {{ extinction = 0.2 }} }}
            lights = {{ bulb = {{ type = 'point', position = [1, 2, 2] }}, sky = {{ type = 'sky' }} }}
            objects.wall = {{ type = 'quad', size = 5, center = [0, 0, -2], normal = [0, 0, 1] }}\n{objects}"
        );
        let summary = diagnose(&Setup::toml(&text).sized(16, 16, 32), false, &[]);
        assert!(defects(&summary).is_empty(), "{objects}: {summary:?}");
    }
}

#[test]
fn allowances_set_the_exit_status_by_detector_object_and_rate() {
    let check = |flags: &str| {
        run(&repository("tests/cases"), &format!("check flipped-faces/faulty.xml --spp 2 {flags}"))
    };
    let json = check("--json").json();
    let rate = json["findings"][0]["count"].as_f64().unwrap() / json["samples"].as_f64().unwrap();
    let statuses = [
        (String::new(), 1),
        ("--allow parity".into(), 0),
        ("--allow parity=gem".into(), 0),
        ("--allow parity=floor --allow energy".into(), 1),
        (format!("--allow parity=gem:{}", rate * 1.01), 0),
        (format!("--allow parity:{}%", rate * 99.0), 1),
        ("--allow parity --allow parity=gem:1e-6".into(), 1),
        ("--allow parrity".into(), 2),
        ("--allow parity:2".into(), 2),
        ("--allow parity --first".into(), 2),
    ];
    for (flags, status) in statuses {
        assert_eq!(check(&flags).status, status, "{flags}");
    }
    assert_eq!(check("--allow parity --json").json()["findings"][0]["allowed"], true);
}

#[test]
fn the_heat_map_is_hot_exactly_where_the_samples_are() {
    let (here, scene) = (folder(&[]), repository("tests/cases/flipped-faces/faulty.xml"));
    let line = format!(
        "check '{}' --spp 2 --detector parity --heatmap a.png --verbose --json",
        scene.display()
    );
    let json = run(here.path(), &line).json();
    let examples = json["findings"][0]["examples"].as_array().unwrap();
    let mut flagged: Vec<_> =
        examples.iter().map(|e| [0, 1].map(|i| e["pixel"][i].as_u64().unwrap() as u32)).collect();
    flagged.dedup();
    let map = image::open(here.path().join("a.png")).unwrap().into_rgb8();
    let hot: Vec<_> =
        map.enumerate_pixels().filter(|(.., p)| p[0] != p[2]).map(|(x, y, _)| [x, y]).collect();
    assert!(hot == flagged && hot.len() > 50);
}

#[test]
fn a_cause_comes_before_what_follows_from_it_and_many_objects_stay_short() {
    let out =
        run(&repository("."), "check cornell --size 32x32 --spp 4 --inject no-ray-offset").out;
    assert!(
        out.starts_with("defect: self-hit on ") && out.contains("It follows from self-hit"),
        "{out}"
    );
    assert!(
        out.matches("Likely cause: rays start on").count() == 1 && out.contains("The same on "),
        "{out}"
    );
}
