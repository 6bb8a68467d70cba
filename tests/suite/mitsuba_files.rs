//! Reading Mitsuba XML. `references` holds its pictures to Mitsuba's.

use pathscope::import::{Error, Imported, WarningKind};
use pathscope::{Filter, Rgb, Scene};

use crate::support::{Setup, damaged, folder, repository, resaved, survives};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

fn load_with(
    body: &str,
    files: &[(&str, &str)],
    definitions: &[(&str, &str)],
) -> Result<Imported, Error> {
    let text = format!("<scene version='3.0.0'>{body}</scene>");
    let folder = folder(&[&[("s.xml", &*text)], files].concat());
    let definitions: Vec<_> =
        definitions.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    pathscope::load(folder.path().join("s.xml"), &definitions)
}

fn load(body: &str) -> Result<Imported, Error> {
    load_with(body, &[], &[])
}

#[test]
fn the_files_samples_filter_and_depth_are_honoured() {
    let body = "<default name='s' value='3'/><default name='spp' value='7'/>
        <integrator type='path'><integer name='max_depth' value='$s'/></integrator>
        <sensor type='perspective'><sampler type='stratified'><integer name='sample_count' value='1$spp'/></sampler>
        <film type='hdrfilm'><integer name='width' value='30'/><rfilter type='tent'/></film></sensor>";
    let settings = load(body).unwrap().settings;
    assert_eq!(
        (settings.width, settings.height, settings.spp, settings.max_depth, settings.filter),
        (30, 576, 17, Some(2), Filter::TENT)
    );
    assert_eq!(load_with(body, &[], &[("s", "-1")]).unwrap().settings.max_depth, None);
    let idle = load_with(body, &[], &[("sppp", "1")]).unwrap().warnings.pop().unwrap();
    assert_eq!(
        idle.message,
        r#"-D sppp has no effect: the scene has no "sppp"; did you mean "spp"?"#
    );
}

#[test]
fn errors_name_the_line_the_cause_and_the_nearest_name() {
    let cases = [
        (
            "\n<shape type='sphere'>\n<bsdf type='difuse'/></shape>",
            3,
            r#"unknown bsdf "difuse"; did you mean "diffuse"?"#,
        ),
        ("\n<shap type='sphere'/>", 2, r#"unknown tag <shap>; did you mean "shape"?"#),
        (
            "<bsdf type='diffuse' id='wall'/><shape type='cube'>\n<ref id='wal'/></shape>",
            2,
            r#"nothing has the id "wal"; did you mean "wall"?"#,
        ),
        (
            "<shape type='sphere'>\n\n<float name='radius' value='big'/></shape>",
            3,
            r#""big" is not a number"#,
        ),
        ("<shape type='sphere'>\n<float name='radius' value='$r'/></shape>", 2, "$r has no value"),
        (
            "<shape type='cube'>\n<transform name='to_world'><scale y='0'/></transform></shape>",
            2,
            "the transform is singular",
        ),
        (
            "<shape type='cube'><transform name='to_world'>\n<matrix value='1 2 3'/></transform></shape>",
            2,
            "a matrix has 9 or 16 numbers, not 3",
        ),
        (
            "<shape type='cube'><transform name='to_world'>\n<translate X='1'/></transform></shape>",
            2,
            r#"<translate> has no attribute "X""#,
        ),
        (
            "<shape type='obj'>\n<string name='filename' value='a.obj'/></shape>",
            2,
            "there is no file",
        ),
        (
            "<bsdf type='twosided' id='a'><ref id='a'/></bsdf><shape type='cube'><ref id='a'/></shape>",
            1,
            r#"bsdf "twosided" contains itself"#,
        ),
        (
            "<bsdf type='null' id='a'/>\n<bsdf type='null' id='a'/>",
            2,
            r#"the id "a" is already used"#,
        ),
        ("\n<include filename='s.xml'/>", 2, "includes itself"),
        ("\n\n<shape type='cube'>\n", 4, "the XML is not well-formed"),
    ];
    for (body, line, expected) in cases {
        let error = load(body).unwrap_err();
        assert!(
            error.location.file.ends_with("s.xml")
                && error.location.line == Some(line)
                && error.message.contains(expected),
            "{error}"
        );
    }
}

#[test]
fn what_is_approximated_is_named_once_with_its_line() {
    let hairy = "<shape type='sphere'><bsdf type='hair'><float name='eumelanin' value='1'/></bsdf></shape>\n";
    let body = format!(
        "<integrator type='ptracer'/>\n{hairy}{hairy}<shape type='sdfgrid'/>\n<shape type='sphere'><float name='raduis' value='2'/></shape>"
    );
    let file = load(&body).unwrap();
    let unsupported =
        file.warnings.iter().filter(|warning| warning.kind == WarningKind::Unsupported);
    assert_eq!(
        unsupported
            .map(|w| format!("{}: {}", w.location.line.unwrap(), w.message))
            .collect::<Vec<_>>(),
        [
            r#"1: integrator "ptracer" is not supported: the path tracer renders the scene"#,
            r#"2: bsdf "hair" is not supported: a diffuse surface of its colour is used"#,
            r#"4: shape "sdfgrid" is not supported: it is left out"#,
            r#"5: "raduis" of shape "sphere" is ignored; did you mean "radius"?"#,
        ]
    );
    assert_eq!(file.description.objects.len(), 3);
}

#[test]
fn only_the_volumetric_integrators_see_media() {
    let body = |kind| {
        format!(
            "<integrator type='{kind}'/><shape type='cube' id='cloud'><medium type='homogeneous' name='interior'/></shape>"
        )
    };
    assert_eq!(load(&body("volpath")).unwrap().description.media[0].0, "cloud");
    let ignored = load(&body("path")).unwrap();
    assert!(
        ignored.description.media.is_empty()
            && ignored.warnings[0].message.contains("ignores media")
    );
}

#[test]
fn files_are_found_from_the_file_that_names_them_and_give_objects_their_names() {
    let mesh = |name| format!("<shape type='obj'><string name='filename' value='{name}'/></shape>");
    let body = format!(
        "<include filename='sub\\part.xml'/>{}<shape type='cube'/><shape type='cube'/>",
        mesh("SUB/My Café.OBJ")
    );
    let part = format!("<scene version='3.0.0'>{}</scene>", mesh("my café.obj"));
    let file =
        load_with(&body, &[("sub/part.xml", &part), ("sub/my café.obj", TRIANGLE)], &[]).unwrap();
    assert!(
        file.warnings[0].kind == WarningKind::Repaired
            && file.warnings[0].message.contains("wrong letter case")
    );
    let header = Scene::new(file.description).unwrap().header(&file.settings);
    assert_eq!(
        header.objects.iter().map(|o| &*o.name).collect::<Vec<_>>(),
        ["my café", "My Café", "cube", "cube#2"]
    );
}

#[test]
fn a_file_gives_one_picture_however_it_is_saved() {
    let text = std::fs::read_to_string(repository("tests/scenes/old-names.xml")).unwrap();
    let clean = Setup::load("tests/scenes/old-names.xml").sized(8, 8, 2).pixels();
    for bytes in resaved(&format!("<?xml version='1.0' encoding='utf-8'?>\n<!-- Café -->\n{text}"))
    {
        let files = folder(&[]);
        std::fs::write(files.path().join("a.xml"), bytes).unwrap();
        assert_eq!(
            Setup::new(pathscope::load(files.path().join("a.xml"), &[]).unwrap())
                .sized(8, 8, 2)
                .pixels(),
            clean
        );
    }
}

/// Mitsuba's rectangle has v = 0 at its bottom, so it shows an image upside down, but not mirrored.
#[test]
fn a_lettered_texture_keeps_its_sides_in_portrait_and_landscape() {
    let body = format!("<sensor type='perspective'><float name='fov' value='90'/><string name='fov_axis' value='smaller'/>
        <transform name='to_world'><lookat origin='0,0,1' target='0,0,0' up='0,1,0'/></transform></sensor>
        <shape type='rectangle'><emitter type='area'><texture name='radiance' type='bitmap'><string name='filter_type' value='nearest'/>
        <string name='filename' value='{}'/></texture></emitter></shape>", repository("tests/scenes/parts/letter.png").display());
    for (width, height) in [(8, 12), (12, 8)] {
        let pixels = Setup::new(load(&body).unwrap()).sized(width, height, 4).pixels();
        let is_ink = |x: u32, y: u32| {
            pixels[((y + (height - 8) / 2) * width + x + (width - 8) / 2) as usize].z < 0.01
        };
        let row = |y| (0..8).map(|x| if is_ink(x, y) { '#' } else { '.' }).collect::<String>();
        assert_eq!([1, 4, 6].map(row), [".#......", ".####...", ".#####.."]);
    }
}

#[test]
fn damaged_files_never_panic() {
    let files = folder(&[]);
    let parts = format!("\"{}/", repository("tests/scenes/parts").display());
    let mut rendered = 0;
    for name in [
        "grid-albedo",
        "instances",
        "meshes",
        "principled",
        "spot-light",
        "spectra",
        "thin-lens",
        "bump-map",
        "environment",
    ] {
        let text = std::fs::read_to_string(repository(&format!("tests/scenes/{name}.xml")))
            .unwrap()
            .replace("\"parts/", &parts);
        for text in damaged(&text, 300) {
            std::fs::write(files.path().join("a.xml"), text).unwrap();
            rendered += usize::from(survives(pathscope::load(files.path().join("a.xml"), &[])));
        }
    }
    assert!((100..2600).contains(&rendered), "{rendered}");
}

/// The colour that a square with this content shows under a white sky.
fn shown(version: &str, top: &str, square: &str, files: &[(&str, &str)]) -> Rgb {
    let text = format!(
        "<scene version='{version}'>{top}<emitter type='constant'/><shape type='rectangle'>{square}</shape>
        <sensor type='perspective'><float name='fov' value='1'/><transform name='to_world'>
        <lookat origin='0,0,5' target='0,0,0' up='0,1,0'/></transform></sensor></scene>"
    );
    let folder = folder(&[&[("s.xml", &*text)], files].concat());
    Setup::new(pathscope::load(folder.path().join("s.xml"), &[]).unwrap())
        .sized(1, 1, 1024)
        .pixels()[0]
}

#[track_caller]
fn assert_near(found: Rgb, expected: [f64; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 0.004), "{found} is not {expected:?}");
}

#[test]
fn files_are_looked_for_in_mitsubas_order() {
    let paint = "<bsdf type='diffuse' id='p'><texture type='bitmap' name='reflectance'>
        <string name='filename' value='t.ppm'/></texture></bsdf>";
    let with_path = format!("<scene version='3.0.0'><path value='.'/>{paint}</scene>");
    let files = [
        ("t.ppm", "P3 1 1 1 1 0 0\n"),
        ("green/t.ppm", "P3 1 1 1 0 1 0\n"),
        ("blue/t.ppm", "P3 1 1 1 0 0 1\n"),
        ("blue/paint.xml", paint),
        ("blue/with-path.xml", &with_path),
    ];
    for (top, expected) in [
        (format!("{paint}<path value='green'/>"), [0.0, 1.0, 0.0]),
        (format!("<path value='green'/><path value='blue'/>{paint}"), [0.0, 0.0, 1.0]),
        ("<include filename='blue/paint.xml'/>".into(), [1.0, 0.0, 0.0]),
        ("<include filename='blue/with-path.xml'/>".into(), [1.0, 0.0, 0.0]),
    ] {
        assert_near(shown("3.0.0", &top, "<ref id='p'/>", &files), expected);
    }
}

#[test]
fn colours_numbers_and_spectra_mean_what_they_do_in_mitsuba() {
    let grey =
        |value| format!("<bsdf type='diffuse'><float name='reflectance' value='{value}'/></bsdf>");
    let blend = format!(
        "<bsdf type='blendbsdf'><rgb name='weight' value='0.9 0 0'/>{}{}</bsdf>",
        grey(0),
        grey(1)
    );
    let lamp = |radiance| format!("<emitter type='area'>{radiance}</emitter>");
    let flat = lamp("<spectrum name='radiance' value='1'/>");
    let pink = [1.205, 0.948, 0.909];
    for (version, square, expected) in [
        ("3.0.0", blend, [0.3; 3]),
        ("3.0.0", flat.clone(), pink),
        ("0.6.0", flat, pink),
        ("3.0.0", lamp("<spectrum name='radiance' type='uniform'><float name='value' value='2'/></spectrum>"), [2.0; 3]),
        ("3.0.0", lamp("<texture name='radiance' type='checkerboard'><spectrum name='color0' value='2'/><spectrum name='color1' value='2'/></texture>"), [2.0; 3]),
        ("0.6.0", "<bsdf type='conductor'/>".into(), [1.0; 3]),
        // An index of 3 reflects a quarter.
        ("3.0.0", "<bsdf type='conductor'><spectrum name='eta' value='360:3 830:3'/><float name='k' value='0'/></bsdf>".into(), [0.25; 3]),
    ] {
        assert_near(shown(version, "", &square, &[]), expected);
    }
}

#[test]
fn mitsubas_own_metals_and_ply_colours_are_read() {
    let metal = |name| {
        let bsdf =
            format!("<bsdf type='conductor'><string name='material' value='{name}'/></bsdf>");
        shown("3.0.0", "", &bsdf, &[])
    };
    // What Mitsuba 3.9.1 reflects head-on.
    assert_near(metal("TiO2-e_palik"), [0.263, 0.186, 0.195]);
    assert_near(metal("Te-e"), [0.71, 0.673, 0.653]);
    assert_near(metal("Se-e"), [0.502, 0.403, 0.423]);
    assert_near(metal("Cu_palik"), [0.949, 0.622, 0.509]);

    let ply = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n\
        property float color_0\nproperty float color_1\nproperty float color_2\nelement face 1\n\
        property list uchar int vertex_indices\nend_header\n\
        -1 -1 1 .2 .4 .6\n1 -1 1 .2 .4 .6\n0 1 1 .2 .4 .6\n3 0 1 2\n";
    let shape = "<shape type='ply'><string name='filename' value='a.ply'/><bsdf type='diffuse'>
        <texture type='mesh_attribute' name='reflectance'><string name='name' value='vertex_color'/></texture></bsdf></shape>";
    assert_near(shown("3.0.0", shape, "", &[("a.ply", ply)]), [0.2, 0.4, 0.6]);
}

#[test]
fn the_sun_shines_through_thin_glass_only_under_volpath() {
    let floor = |integrator: &str, pane: &str| {
        let body = format!(
            "<integrator type='{integrator}'><integer name='max_depth' value='2'/></integrator>
            <emitter type='directional'><vector name='direction' value='0,0,-1'/></emitter>
            <sensor type='perspective'><float name='fov' value='1'/><transform name='to_world'>
            <lookat origin='0,0,1' target='0,0,0' up='0,1,0'/></transform></sensor>
            <shape type='rectangle'/>{pane}"
        );
        Setup::new(load(&body).unwrap()).sized(1, 1, 16).pixels()[0].x
    };
    let pane = "<shape type='rectangle'><transform name='to_world'><translate z='2'/></transform>
        <bsdf type='thindielectric'><float name='int_ior' value='1.5'/><float name='ext_ior' value='1'/></bsdf></shape>";
    // Two faces that each reflect R pass (1 - R) / (1 + R).
    assert!((floor("volpath", pane) / floor("volpath", "") - 0.96 / 1.04).abs() < 1e-6);
    assert_eq!(floor("path", pane), 0.0);
}

#[test]
fn a_stretched_sphere_stays_round() {
    let file = load("<shape type='sphere'><transform name='to_world'><scale x='2' y='0.5'/></transform></shape>").unwrap();
    assert_eq!(file.description.objects[0].bounds().max.to_array(), [2.0; 3]);
    assert_eq!(file.warnings[0].kind, WarningKind::Repaired);
}

#[test]
fn oddities_that_are_not_copied_and_xml_that_is_not_read_are_named() {
    let veil = "<shape type='rectangle'><bsdf type='null'/></shape>";
    let unsupported = |body: &str| {
        let warnings = load(body).unwrap().warnings.into_iter();
        warnings
            .filter(|it| it.kind == WarningKind::Unsupported)
            .map(|it| it.message)
            .collect::<Vec<_>>()
    };
    for (body, words) in [
        (&*format!("{veil}<emitter type='point'/>"), "shine through"),
        (&format!("{veil}<integrator type='direct'/>"), "\"max_depth\""),
        (
            "<integrator type='direct'><integer name='emitter_samples' value='0'/></integrator>",
            "\"emitter_samples\"",
        ),
        (
            "<emitter type='directional'><transform name='to_world'><scale value='2'/></transform></emitter>",
            "the scale",
        ),
        (
            "<shape type='cube'><transform name='to_world'><rotate x='1' y='1' angle='9'/></transform></shape>",
            "axis",
        ),
        (
            "<shape type='merge'><transform name='to_world'/><shape type='cube'/></shape>",
            "\"to_world\"",
        ),
        ("<shape type='sphere'><float name='radius' value='2' unit='mm'/></shape>", "\"unit\""),
        ("<shape type='sphere'><point name='center' value='1 2 3' x='4'/></shape>", "\"x\""),
        ("<shape type='sphere'><float name='radius' value='2'>3</float></shape>", "inside <float>"),
        (
            "<bsdf type='null' id='a'/><shape type='cube'><ref id='a'><float name='b' value='1'/></ref></shape>",
            "inside <ref>",
        ),
    ] {
        let messages = unsupported(body);
        assert!(matches!(&messages[..], [only] if only.contains(words)), "{body}: {messages:?}");
    }
    assert_eq!(
        unsupported(&format!(
            "{veil}<emitter type='point'/><integrator type='volpath'/><!-- fine -->"
        )),
        [""; 0]
    );
}
