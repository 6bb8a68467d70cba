//! The files that a scene names: which a load lists, and that each is kept once.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pathscope::import::Imported;
use pathscope::scene::{Mesh, Shape};
use pathscope_render::introspect::identity;

use crate::support::folder;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
const IMAGE: &str = "P3 1 1 255 255 0 0\n";
const PLY: &str = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n\
    property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n\
    0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n";

fn names<'a>(paths: impl IntoIterator<Item = &'a PathBuf>, root: &Path) -> Vec<&'a str> {
    paths.into_iter().map(|path| path.strip_prefix(root).unwrap().to_str().unwrap()).collect()
}

fn load(files: &[(&str, &str)]) -> Imported {
    pathscope::load(folder(files).path().join(files[0].0), &[]).unwrap()
}

fn mesh(file: &Imported, object: usize) -> &Arc<Mesh> {
    let Shape::Mesh(mesh) = &file.description.objects[object].shape else { panic!("no mesh") };
    mesh
}

#[test]
fn a_load_lists_what_it_used_what_else_it_read_and_what_it_missed() {
    let spare = "<scene version='3.0.0'><include filename='ball.xml'/>
        <texture type='bitmap' id='spare'><string name='filename' value='spare.ppm'/></texture></scene>";
    let files = folder(&[
        (
            "s.toml",
            "objects.a = { type = 'model', file = 'a.obj' }\nobjects.b = { type = 'model', file = 'b.xml' }",
        ),
        ("a.obj", &format!("mtllib a.mtl\nusemtl m\n{TRIANGLE}")),
        ("a.mtl", "newmtl m\nmap_Kd used.ppm\nmap_d gone.png"),
        ("b.xml", spare),
        ("ball.xml", "<shape type='sphere'/>"),
        ("used.ppm", IMAGE),
        ("spare.ppm", IMAGE),
    ]);
    let (root, file) = (files.path(), pathscope::load(files.path().join("s.toml"), &[]).unwrap());
    assert_eq!(names(&file.files, root), ["a.mtl", "a.obj", "b.xml", "ball.xml", "used.ppm"]);
    assert_eq!(names(&file.other_files, root), ["s.toml", "spare.ppm"]);
    assert_eq!(names(&file.missing_files, root), ["gone.png"]);
    assert_eq!(file.all_files().count(), 7);
}

#[test]
fn a_failed_load_lists_the_files_that_could_mend_it() {
    let scene = ("s.toml", "objects.a = { type = 'model', file = 'inner.toml' }");
    let inner = ("inner.toml", "objects.a = { type = 'mesh', file = 'a.obj' }");
    for files in [&[scene, inner][..], &[scene, inner, ("a.obj", "f 1 2 3")]] {
        let files = folder(files);
        let error = pathscope::load(files.path().join("s.toml"), &[]).unwrap_err();
        assert_eq!(names(error.files(), files.path()), ["a.obj", "inner.toml", "s.toml"]);
    }
}

#[test]
fn a_mesh_or_a_material_is_kept_once_however_it_is_named() {
    let toml = "objects.a = { type = 'mesh', file = 'a.ply' }\nobjects.b = { type = 'mesh', file = 'sub/../a.ply' }";
    let pbrt = r#"Shape "plymesh" "string filename" "a.ply" Shape "plymesh" "string filename" "sub/../a.ply""#;
    for scene in [("s.toml", toml), ("s.pbrt", pbrt)] {
        let file = load(&[scene, ("a.ply", PLY), ("sub/empty", "")]);
        assert!(Arc::ptr_eq(mesh(&file, 0), mesh(&file, 1)), "{}", scene.0);
    }
    let obj = format!("mtllib a.mtl\nusemtl m\no first\n{TRIANGLE}o second\nf 1 3 2");
    let objects =
        load(&[("a.obj", &obj), ("a.mtl", "newmtl m\nKd 1 0 0\nd 0.5")]).description.objects;
    assert_eq!(identity(&objects[0].material), identity(&objects[1].material));
}

/// A shape that names a file alone has its vertices moved, as in Mitsuba. So that is the reference.
#[test]
fn mitsuba_shapes_share_a_large_mesh_and_keep_their_surfaces() {
    // Vertices that no other face has make a roof large without making it slow.
    let roof = "v 0 0 0\nv 1 0 0\nv 0 1 1\nv 1 -2 1\nf 1 2 3\nf 2 1 4\n".to_owned()
        + &"v 0 0 0\nv 0 0 0\nv 0 0 0\nf -1 -2 -3\n".repeat(6000);
    let steps = [
        "<translate x='3'/>",
        "<scale value='2'/><rotate y='1' angle='30'/>",
        "<scale x='-1'/>",
        "<scale y='3'/>",
        "<scale y='3'/><rotate x='1' angle='50'/><translate z='1'/>",
    ];
    let scene = |steps: &[&str]| {
        let shape = |step| {
            format!(
                "<shape type='obj'><string name='filename' value='a.obj'/><transform name='to_world'>{step}</transform></shape>"
            )
        };
        let text = format!(
            "<scene version='3.0.0'>{}</scene>",
            steps.iter().map(shape).collect::<String>()
        );
        load(&[("s.xml", &text), ("a.obj", &roof)])
    };
    let shared = scene(&steps);
    let first_user =
        |object| (0..5).find(|&it| Arc::ptr_eq(mesh(&shared, it), mesh(&shared, object)));
    assert_eq!([0, 1, 2, 3, 4].map(first_user), [0, 0, 2, 3, 3].map(Some));
    for (object, step) in steps.into_iter().enumerate() {
        let (alone, transform) = (scene(&[step]), shared.description.objects[object].transform);
        let mut placed = Mesh::clone(mesh(&shared, object));
        placed.transform(transform);
        assert!(transform.matrix3.determinant() > 0.0);
        for vertex in 0..4 {
            assert!(placed.positions[vertex].abs_diff_eq(mesh(&alone, 0).positions[vertex], 1e-9));
            assert!(placed.normals[vertex].abs_diff_eq(mesh(&alone, 0).normals[vertex], 1e-6));
        }
    }
}
