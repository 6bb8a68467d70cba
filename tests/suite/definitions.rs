//! `-D` changes a scene of any format as an edit of its file would.

use pathscope::Rgb;

use crate::commands::run;
use crate::support::{Setup, folder, repository};

fn picture(path: &std::path::Path, definitions: &[&str]) -> Vec<Rgb> {
    let pair = |text: &&str| text.split_once('=').map(|(a, b)| (a.into(), b.into())).unwrap();
    let file = pathscope::load(path, &Vec::from_iter(definitions.iter().map(pair))).unwrap();
    let idle: Vec<_> = file.warnings.iter().map(ToString::to_string).collect();
    assert!(!idle.concat().contains("no effect"), "{idle:?}");
    Setup::new(file).sized(16, 12, 4).pixels()
}

#[track_caller]
fn assert_same(ours: &[Rgb], theirs: &[Rgb], what: &str) {
    let gap = ours.iter().zip(theirs).map(|(a, b)| (*a - *b).abs().max_element());
    let gap = gap.fold(0.0, f64::max);
    assert!(gap < 1e-4, "{what}: a pixel differs by {gap}");
}

const PBRT: &str = r#"
LookAt 0 1 5  0 0 0  0 1 0
Camera "perspective" "float fov" 40
WorldBegin
LightSource "point" "point3 from" [2 3 4] "rgb I" [20 20 20]
MakeNamedMaterial "paint" "string type" "diffuse" "rgb reflectance" [0.8 0.2 0.2]
MakeNamedMedium "fog" "string type" "homogeneous" "rgb sigma_a" [1 1 1] "rgb sigma_s" [0 0 0] "float scale" 1
NamedMaterial "paint"
AttributeBegin
Translate 0 0 0
Shape "sphere" "float radius" 1
AttributeEnd
Material "interface"
MediumInterface "fog" ""
Shape "sphere" "float radius" 1.5
"#;

const MITSUBA: &str = r#"<scene version="3.0.0">
<default name="power" value="20"/>
<sensor type="perspective"><float name="fov" value="40"/>
<transform name="to_world"><lookat origin="0, 1, 5" target="0, 0, 0" up="0, 1, 0"/></transform></sensor>
<emitter type="point" id="bulb"><point name="position" value="2, 3, 4"/><rgb name="intensity" value="$power"/></emitter>
<bsdf type="roughconductor" id="steel"><float name="alpha" value="0.25"/></bsdf>
<shape type="sphere" id="ball"><ref id="steel"/></shape>
<shape type="sphere" id="moon.1"><point name="center" value="1, 1, 1"/><float name="radius" value="0.4"/></shape>
</scene>"#;

#[test]
fn a_definition_gives_the_picture_of_the_edited_file() {
    let moon = MITSUBA.lines().find(|line| line.contains("moon")).unwrap();
    let gltf = std::fs::read_to_string(repository("tests/causes/gltf-metal-no-env/scene.gltf"));
    let gltf = serde_json::from_str::<serde_json::Value>(&gltf.unwrap()).unwrap().to_string();
    let cases: [(_, &str, _, &[&str]); 11] = [
        ("s.pbrt", PBRT, ["0.8 0.2 0.2", "0.1 0.6 0.3"], &["materials.paint.color=0.1,0.6,0.3"]),
        (
            "s.pbrt",
            PBRT,
            ["LookAt 0 1 5", "LookAt 3 1 4"],
            &["camera.position=3,1,4", "camera.look_at=0,0,0"],
        ),
        (
            "s.pbrt",
            PBRT,
            ["Translate 0 0 0", "Translate 0.3 0 0"],
            &["objects.paint.translate=0.3,0,0"],
        ),
        ("s.pbrt", PBRT, ["scale\" 1", "scale\" 0.25"], &["media.fog.scale=0.25"]),
        ("s.xml", MITSUBA, ["\"20\"", "\"50\""], &["power=50"]),
        ("s.xml", MITSUBA, ["\"20\"", "\"50\""], &["lights.bulb.intensity=50"]),
        ("s.xml", MITSUBA, ["0.25", "0.49"], &["materials.steel.roughness=0.7"]),
        ("s.xml", MITSUBA, ["0.25", "0.49"], &["objects.ball.material.roughness=0.7"]),
        ("s.xml", MITSUBA, [moon, ""], &["objects.moon.1.enabled=false"]),
        (
            "s.xml",
            MITSUBA,
            ["</scene>", "<emitter type='constant'/></scene>"],
            &["lights.sky.type=sky"],
        ),
        (
            "s.gltf",
            &gltf,
            ["\"metallicFactor\":1", "\"metallicFactor\":0"],
            &["objects.blade.material.metallic=0"],
        ),
    ];
    for (name, text, [old, new], definitions) in cases {
        let edited = format!("edited-{name}");
        let here = folder(&[(name, text), (&edited, &text.replace(old, new))]);
        let [original, edited] = [name, &edited].map(|it| here.path().join(it));
        let changed = picture(&original, definitions);
        assert_ne!(changed, picture(&original, &[]), "{definitions:?}");
        assert_same(&changed, &picture(&edited, &[]), definitions[0]);
    }
}

#[test]
fn a_definition_reaches_the_material_of_a_model() {
    let model = "mtllib m.mtl\no card\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3";
    let scene = "camera.position = [0, 0, 4]\nobjects.toy = { type = 'model', file = 'm.obj' }";
    let [red, blue] = ["0.8 0 0", "0 0 0.8"].map(|color| {
        let paint = format!("newmtl paint\nKd {color}");
        folder(&[("m.obj", model), ("m.mtl", &paint), ("s.toml", scene)])
    });
    for (file, key) in [
        ("m.obj", "materials.paint"),
        ("s.toml", "materials.paint"),
        ("s.toml", "objects.toy.material"),
    ] {
        let changed = picture(&red.path().join(file), &[&format!("{key}.color=0,0,0.8")]);
        assert_same(&changed, &picture(&blue.path().join(file), &[]), key);
    }
}

#[test]
fn a_definition_with_no_effect_names_the_nearest_and_fails_under_strict() {
    let here = folder(&[("s.xml", MITSUBA)]);
    for (definition, help) in [
        ("objects.bal.flip=true", "objects.ball"),
        ("objects.bulb.enabled=false", "lights.bulb"),
        ("materials.steel.roughnes=1", "\"roughness\""),
        ("powr=3", "\"power\""),
    ] {
        let line = format!("render s.xml --size 4x4 --spp 1 -o a.png -D {definition}");
        let lenient = run(here.path(), &line);
        assert!(lenient.status == 0 && lenient.err.contains("has no effect"), "{}", lenient.err);
        assert!(lenient.err.contains(help), "{}", lenient.err);
        assert_eq!(run(here.path(), &format!("{line} --strict")).status, 2, "{definition}");
    }
}

#[test]
fn names_lists_each_key() {
    let listed = run(folder(&[("s.xml", MITSUBA)]).path(), "names s.xml").out;
    let keys: Vec<_> = listed.lines().filter_map(|line| line.split(' ').next()).collect();
    let expected = "camera render objects.ball objects.moon.1 materials.steel lights.bulb power";
    assert_eq!(keys.join(" "), expected);
}
