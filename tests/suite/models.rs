//! Models that have to look like something with no flags, and the flags that choose how.

use std::fs;

use crate::commands::{channels, run};
use crate::recordings::{assert_refused, succeed};
use crate::support::{folder, repository, resaved};

const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.5]];
const FACES: [[usize; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];

#[test]
fn stl_in_text_and_in_bytes_is_the_same_solid_as_obj() {
    let points = |word: &str, indices: &[usize]| {
        String::from_iter(
            indices
                .iter()
                .map(|it| CORNERS[*it])
                .map(|[x, y, z]| format!("{word} {x:e} {y} {z}\n")),
        )
    };
    let facet = |face: &[usize; 3]| {
        format!("facet normal 0 0 0\n outer loop\n{} endloop\nendfacet\n", points("  vertex", face))
    };
    let text =
        format!("solid a part\n{}endsolid a part\n", String::from_iter(FACES.iter().map(facet)));
    let faces = FACES.map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1)).concat();
    let mut bytes = [
        format!("{:80}", "solid, as some programs start a binary file").as_bytes(),
        &4u32.to_le_bytes(),
    ]
    .concat();
    for face in FACES {
        let numbers = [[0.0; 3]].into_iter().chain(face.map(|it| CORNERS[it])).flatten();
        bytes.extend(numbers.flat_map(f32::to_le_bytes).chain([0, 0]));
    }
    let here = folder(&[("a.obj", &(points("v", &[0, 1, 2, 3]) + &faces))]);
    let here = here.path();
    let picture = |name: &str| {
        succeed(here, &format!("render {name} --size 12x12 --spp 4 --strict -o out.exr"));
        channels(&here.join("out.exr"))
    };
    let expected = picture("a.obj");
    for file in resaved(&text).into_iter().chain([text.to_uppercase().into(), bytes.clone()]) {
        fs::write(here.join("a.STL"), file).unwrap();
        assert_eq!(picture("a.STL"), expected);
    }
    for (file, cause) in [
        (&bytes[..200], "a.stl: "),
        (&text.as_bytes()[..text.len() - 16], "cut off"),
        (text.replace("vertex 1e0", "vertex 1,0").as_bytes(), "a.stl:6: a vertex needs"),
    ] {
        fs::write(here.join("a.stl"), file).unwrap();
        assert_refused(here, "lint a.stl", cause);
    }
}

#[test]
fn an_outline_hull_shows_and_lights_what_is_in_it() {
    let here = folder(&[]);
    let scene = repository("tests/causes/gltf-inverted-hull/input.gltf");
    succeed(
        here.path(),
        &format!("render '{}' --size 40x30 --spp 16 --strict -o out.png", scene.display()),
    );
    let [red, green, _] = image::open(here.path().join("out.png")).unwrap().into_rgb8()[(13, 22)].0;
    assert!(red > 200 && green < 140, "{red} {green}");
    assert_eq!(
        run(here.path(), &format!("check '{}' --size 32x24 --spp 16", scene.display())).status,
        0
    );
}

/// Blender wrote the Draco file, and gltfpack the meshopt one, of the same mesh as the plain one.
#[test]
fn a_compressed_file_is_its_plain_twin() {
    let here = folder(&[]);
    for name in ["plain", "draco", "meshopt"] {
        let file = repository(&format!("tests/fixtures/models/{name}.glb"));
        succeed(
            here.path(),
            &format!("render '{}' --size 32x32 --spp 16 --strict -o {name}.exr", file.display()),
        );
    }
    succeed(here.path(), "compare plain.exr draco.exr --max-mad 1");
    succeed(here.path(), "compare plain.exr meshopt.exr --max-mad 1");
    let mut bytes = fs::read(repository("tests/fixtures/models/draco.glb")).unwrap();
    let start = bytes.windows(5).position(|it| it == b"DRACO").unwrap();
    bytes[start + 11..start + 40].fill(0xff);
    fs::write(here.path().join("broken.glb"), bytes).unwrap();
    assert_refused(here.path(), "lint broken.glb", "cannot be unpacked");
}

#[test]
fn an_environment_replaces_the_sky_in_any_format_and_is_part_of_a_checkpoint() {
    let here = folder(&[
        ("sky.toml", "lights.a.type = 'sky'\nobjects.ball.type = 'sphere'"),
        ("maps/blue.ppm", "P3 1 1 255 0 0 255"),
    ]);
    let here = here.path();
    let corner = |flags: &str| {
        succeed(here, &format!("render sky.toml --size 4x4 --spp 1 {flags} -o out.png"));
        image::open(here.join("out.png")).unwrap().into_rgb8()[(0, 0)].0
    };
    assert_eq!(
        ["", "--environment none", "--environment maps/blue.ppm"].map(corner),
        [[255; 3], [0; 3], [0, 0, 255]]
    );
    corner("--environment studio --checkpoint saved");
    assert_refused(
        here,
        "render sky.toml --size 4x4 --spp 2 --checkpoint saved -o out.png",
        "environment",
    );
    assert_refused(here, "render sky.toml --camera 0 -o out.png", "it has none");
    assert_refused(here, "render cornell --variant red -o out.png", "for glTF");
}

#[test]
fn the_automatic_camera_of_a_keyed_scene_holds_still() {
    let scene = "objects.ball = { type = 'sphere', center = [0, 0, 0] }
        [[animation.tracks]]\nparameter = 'objects.ball.center'\nat = [0, 9]\nvalues = [[0, 0, 0], [9, 0, 0]]";
    let eye = |frame: &str| {
        let file = pathscope::import::load_toml(
            "a.toml",
            scene,
            &[("animation.frame".into(), frame.into())],
        );
        file.unwrap().description.camera.to_world
    };
    assert_eq!(eye("0"), eye("9"));
}
