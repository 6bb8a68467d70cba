//! Pathscope's own scene format.

use std::collections::BTreeSet;

use pathscope::import::{WarningKind, load_toml};
use pathscope::{Rgb, Scene};
use serde_json::Value;

use crate::support::{Setup, compare, damaged, folder, repository, resaved, survives};

fn error(text: &str) -> String {
    load_toml("s.toml", text, &[]).unwrap_err().to_string()
}

#[test]
fn errors_name_the_line_the_cause_and_the_nearest_name() {
    let cases = [
        (
            "\n[objects.a]\ntype = 'sphere'\nradus = 2",
            r#"s.toml:4: unknown key "radus" in "a"; did you mean "radius"?"#,
        ),
        (
            "[objects.a]\n\ntype = 'shpere'",
            r#"s.toml:3: unknown type "shpere"; did you mean "sphere"?"#,
        ),
        (
            "[objects.a]\ntype = 'sphere'\nradius = -2",
            r#"s.toml:3: "radius" must be a number above 0, but is -2"#,
        ),
        (
            "[objects.a]\ntype = 'box'\ncenter = [1, 2]",
            r#"s.toml:3: "center" must be three numbers, but is [1.0, 2.0]"#,
        ),
        (
            "[objects.a]\ntype = 'box'\nscale = [1, 0, 1]",
            r#"s.toml:1: "a": the transform is singular: it flattens space"#,
        ),
        ("[objects.a]\nradius = 2", r#"s.toml:1: "a" needs "type""#),
        (
            "materials.red.type = 'diffuse'\nobjects.a = { type = 'box', material = 'rde' }",
            r#"s.toml:2: there is no [materials.rde]; did you mean "red"?"#,
        ),
        (
            "media.milk = {}\nobjects.a = { type = 'box', inside = 'mlik' }",
            r#"s.toml:2: there is no [media.mlik]; did you mean "milk"?"#,
        ),
        (
            "[materials.a]\ntype = 'conductor'\nmetal = 'glod'",
            r#"s.toml:3: unknown metal "glod"; did you mean "gold"?"#,
        ),
        (
            "materials.a = { type = 'blend', first = 'a', second = 'a' }",
            r#"s.toml:1: "a" contains itself"#,
        ),
        ("[media.a]\ng = 1", r#"s.toml:2: "g" must be a number between -1 and 1, but is 1"#),
        ("[media.a]\nscale = nan", r#"s.toml:2: "nan" is not a finite number"#),
        (
            "[camera]\nposition = [0, 1, 0]",
            r#"s.toml:1: the camera's "look_at" is at its "position", or straight along "up""#,
        ),
        ("[[objects]]\ntype = 'box'", "s.toml:1: write each of the objects as [objects.NAME]"),
        ("\n[camrea]", r#"s.toml:2: unknown key "camrea" in the scene; did you mean "camera"?"#),
        (
            "[objects.a]\ntype = 'mesh'\nfile = 'none.obj'",
            r#"s.toml:3: there is no file "none.obj""#,
        ),
        (
            "[objects.a]\ntype = 'mesh'\npositions = [[0, 0, 0]]\ntriangles = [[0, 0, 1]]",
            "s.toml:1: a triangle uses vertex 1",
        ),
        ("version = 2", r#"s.toml:1: "version" must be at most 1"#),
        ("version = 1\n[render\n", "s.toml:2: "),
    ];
    for (text, expected) in cases {
        assert!(error(text).starts_with(expected), "{}", error(text));
    }
}

#[test]
fn definitions_replace_and_add_keys() {
    let define = |key: &str, value: &str| pathscope::load("cornell", &[(key.into(), value.into())]);
    assert_eq!(define("render.size", "30,20").unwrap().settings.height, 20);
    assert_eq!(define("render.max_depth", "3").unwrap().settings.max_depth, Some(3));
    let dark = Setup::new(define("objects.lamp.emission", "0").unwrap()).sized(8, 8, 4);
    assert!(dark.pixels().iter().all(|pixel| *pixel == Rgb::ZERO));
    assert!(define("objects.left.material", "green").is_ok());
    assert!(
        define("camera.fvo", "3")
            .unwrap_err()
            .to_string()
            .contains(r#"(-D camera.fvo): unknown key "fvo""#)
    );
}

#[test]
fn a_scene_without_camera_or_light_gets_both_and_a_note() {
    let file = load_toml(
        "s.toml",
        "objects.a = { type = 'sphere', center = [50, 0, 0], radius = 7 }",
        &[],
    )
    .unwrap();
    assert_eq!(
        file.warnings.iter().map(|warning| warning.kind).collect::<Vec<_>>(),
        [WarningKind::Note; 2]
    );
    let pixels = Setup::new(file).sized(9, 15, 256).pixels();
    assert!((pixels[7 * 9 + 4].x - 0.5).abs() < 0.02);
    assert!((0..15).all(|row| pixels[row * 9] == Rgb::ONE && pixels[row * 9 + 8] == Rgb::ONE));
}

/// The image has a dark F on a ground whose red grows to the right and whose green grows downwards.
#[test]
fn a_lettered_texture_is_upright_in_portrait_and_landscape() {
    let text = "camera = { position = [0, 0, 1], fov = 90, fit = 'shorter' }
        objects.card = { type = 'quad', size = 2, normal = [0, 0, 1], emission = { type = 'image', file = 'letter.png', filter = 'nearest' } }";
    for (width, height) in [(8, 12), (12, 8)] {
        let pixels = Setup::toml(text).sized(width, height, 4).pixels();
        let texel = |x: u32, y: u32| {
            pixels[((y + (height - 8) / 2) * width + x + (width - 8) / 2) as usize]
        };
        let row =
            |y| (0..8).map(|x| if texel(x, y).z < 0.01 { '#' } else { '.' }).collect::<String>();
        assert_eq!([1, 2, 3, 6].map(row), [".#####..", ".#......", ".####...", ".#......"]);
        assert!(texel(7, 0).x > 0.9 && texel(0, 7).y > 0.9);
    }
}

/// The stage of the Mitsuba test scenes, so that the two formats can be held against each other.
fn on_stage(rest: &str) -> Setup {
    let stage = "render.max_depth = 11\ncamera = { position = [0.6, 2.4, 4.6], look_at = [0, 0.8, 0], fov = 46, fit = 'width' }
        objects.floor = { type = 'model', file = 'floor.xml' }\nobjects.lights = { type = 'model', file = 'lights.xml' }";
    Setup::toml(&format!("{stage}\n{rest}")).sized(32, 24, 32)
}

#[test]
fn toml_says_what_mitsuba_xml_says() {
    let subjects = |keys: &str| {
        format!("objects.ball = {{ type = 'sphere', center = [-0.85, 0.91, 0], radius = 0.9, rotate = [90, 0, 0], {keys} }}
        objects.block = {{ type = 'box', size = [1.2, 1.6, 1.2], rotate = [0, 35, 0], center = [1, 0.81, 0], {keys} }}")
    };
    let material =
        |keys: &str| format!("materials.m = {{ {keys} }}\n{}", subjects("material = 'm'"));
    let twins = [
        ("rough-conductor-ggx", material("type = 'conductor', metal = 'copper', roughness = 0.5")),
        ("anisotropic-beckmann", material("type = 'dielectric', ior = 'bk7', outside_ior = 'air', distribution = 'beckmann', roughness = 0.63246, roughness_across = 0.31623")),
        ("plastic-nonlinear", material("type = 'plastic', color = [0.9, 0.5, 0.2], ior = 1.9, nonlinear = true")),
        ("principled-glass", material("type = 'principled', color = [0.6, 0.9, 0.7], roughness = 0.4, transmission = 0.8, ior = 1.4")),
        ("bitmap", material("type = 'diffuse', color = { type = 'image', file = 'letter.png', wrap = 'mirror', repeat = [2, 1.5], rotate = 20, offset = [0.2, 0.1] }")),
        ("bump-map", material("type = 'diffuse', color = 0.7, bump_height = 0.4, bump_map = { type = 'image', file = 'heights.png' }")),
        ("medium", format!("media.m = {{ scattering = [0.9, 1.6, 3.8], absorption = [0.1, 0.4, 0.2], g = 0.6 }}\n{}", subjects("inside = 'm'"))),
        ("grid-medium", "objects.cage = { type = 'box', size = [3, 2, 2], center = [0, 1.01, 0], inside = 'm' }
            media.m = { extinction = 5, albedo = [0.9, 0.8, 0.6], g = 0.3, density = { file = 'smoke.vol', scale = [3, 2, 2], translate = [0, 1.01, 0] } }".into()),
    ];
    for (name, toml) in twins {
        let xml = Setup::load(&format!("tests/scenes/{name}.xml")).sized(32, 24, 32);
        compare(&on_stage(&toml).estimates(8), &xml.estimates(8))
            .unwrap_or_else(|why| panic!("{name}: {why}"));
    }
}

#[test]
fn a_model_keeps_its_parts_media_and_lights() {
    let inner = "media.ink = { albedo = 0 }\nlights.bulb = { type = 'point', position = [0, 2, 0] }
        objects.jar = { type = 'box', inside = 'ink' }\nobjects.lid = { type = 'quad', center = [0, 0.6, 0] }";
    let outer = "media.other = {}\nobjects.set = { type = 'model', file = 'parts\\inner.toml', instances = [{}, { translate = [3, 0, 0] }] }";
    let files = folder(&[
        ("parts/inner.toml", inner),
        ("outer.toml", outer),
        ("loop.toml", "objects.a = { type = 'model', file = 'loop.toml' }"),
    ]);
    let file = pathscope::load(files.path().join("outer.toml"), &[]).unwrap();
    let header = Scene::new(file.description).unwrap().header(&file.settings);
    assert_eq!(
        header.objects.iter().map(|o| &*o.name).collect::<Vec<_>>(),
        ["set/jar", "set/lid", "set/jar#2", "set/lid#2"]
    );
    assert_eq!(
        (header.medium_name(header.objects[2].medium.unwrap()), &*header.lights[1]),
        ("ink", "set/bulb#2")
    );
    assert!(
        pathscope::load(files.path().join("loop.toml"), &[])
            .unwrap_err()
            .message
            .ends_with("includes itself")
    );
}

/// What has been stored must keep its picture.
#[test]
fn the_fixture_of_version_1_opens_whole_however_it_is_saved() {
    let path = repository("tests/scenes/version-1.toml");
    let file = pathscope::load(&path, &[]).unwrap();
    assert_eq!(
        (file.description.objects.len(), file.description.lights.len(), file.warnings.len()),
        (12, 5, 0)
    );
    // Longer paths bring caustics, whose mean no quick test can pin down.
    let shallow = Setup::new(file).sized(32, 24, 96).with(|s| s.max_depth = Some(2));
    shallow.assert_mean([0.22295, 0.21837, 0.16546]);

    let text = format!("# Café\n{}", pathscope::built_in_scenes()[2].source);
    let clean = Setup::load("gallery").sized(8, 8, 2).pixels();
    for bytes in resaved(&text) {
        let files = folder(&[]);
        std::fs::write(files.path().join("a.TOML"), bytes).unwrap();
        assert_eq!(
            Setup::new(pathscope::load(files.path().join("a.TOML"), &[]).unwrap())
                .sized(8, 8, 2)
                .pixels(),
            clean
        );
    }
}

#[test]
fn damaged_files_never_panic() {
    let path = repository("tests/scenes/version-1.toml");
    let text = std::fs::read_to_string(&path).unwrap();
    let rendered =
        damaged(&text, 1500).filter(|text| survives(load_toml(&path, text, &[]))).count();
    assert!((100..1400).contains(&rendered), "{rendered}");
}

/// The reader lists the keys that it knows when it meets one that it does not.
#[test]
fn the_schema_and_the_manual_have_the_keys_that_the_reader_has() {
    let schema: Value = serde_json::from_str(
        &std::fs::read_to_string(repository("scenes/scene.schema.json")).unwrap(),
    )
    .unwrap();
    let manual = std::fs::read_to_string(repository("docs/scene-format.md")).unwrap();
    let known = |table: &str, bodies: &[&str]| -> BTreeSet<String> {
        let keys = |body: &&str| {
            let text = format!("[{table}]\nzzzzzz = 1\n{body}");
            let error =
                load_toml(repository("tests/scenes/parts/s.toml"), &text, &[]).unwrap_err().message;
            error
                .split_once("one of: ")
                .unwrap_or_else(|| panic!("{text}: {error}"))
                .1
                .split(", ")
                .map(String::from)
                .collect::<Vec<_>>()
        };
        bodies.iter().flat_map(keys).collect()
    };
    let check = |definition: &Value, known: BTreeSet<String>| {
        assert_eq!(
            definition["properties"].as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>(),
            known
        );
        known.iter().for_each(|key| {
            assert!(manual.contains(&format!("`{key}`")), "the manual lacks {key}")
        });
    };
    let definitions = &schema["definitions"];
    check(&definitions["render"], known("render", &[""]));
    check(
        &definitions["camera"],
        known("camera", &["position = [0, 0, 1]", "position = [0, 0, 1]\ntype = 'orthographic'"]),
    );
    let claims = [
        "visible = 'a'",
        "no_path = 'CL'",
        "brighter = 'a'\nthan = 'b'",
        "parameter = 'a.b'",
        "frame = 'blob'",
    ];
    check(&definitions["expectation"], known("[expect]", &claims));
    check(&definitions["animation"], known("animation", &[""]));
    let track = "parameter = 'camera.fov'\nat = [0]\nvalues = [30]";
    check(&definitions["track"], known("[animation.tracks]", &[track]));
    check(&definitions["medium"], known("media.a", &[""]));
    check(&definitions["grid"], known("media.a.density", &["size = 1\nvalues = [1]"]));
    for (definition, section) in [
        ("texture", "textures"),
        ("material", "materials"),
        ("object", "objects"),
        ("light", "lights"),
    ] {
        let variants = definitions[definition]["oneOf"].as_array().unwrap();
        assert_eq!(
            error(&format!("{section}.a.type = 'zzzzzz'")).split(", ").count(),
            variants.len()
        );
        for variant in variants {
            let kind = variant["properties"]["type"]["const"].as_str().unwrap();
            let needed = match kind {
                "image" | "environment" => "file = 'letter.png'",
                "model" => "file = 'egg.ply'",
                "mesh" => "positions = [0, 0, 0]\ntriangles = [0, 0, 0]",
                "conductor" => "metal = 'Au'",
                "blend" => "first.type = 'mirror'\nsecond.type = 'mirror'",
                "point" | "spot" => "position = [0, 0, 0]",
                _ => "",
            };
            check(
                variant,
                known(&format!("{section}.a"), &[&format!("type = '{kind}'\n{needed}")]),
            );
        }
    }
}
