//! Stand-alone OBJ, MTL and PLY files as people really have them, each against its clean twin.

use std::f64::consts::PI;
use std::io::Cursor;

use glam::DVec3;
use pathscope_events::Rgb;
use pathscope_import::{Error, Imported, WarningKind, load};
use pathscope_render::{
    Camera, Dielectric, Filter, Light, Material, Mesh, MetallicRoughness, Projection, Render,
    Scene, Shape,
};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

const VERTICES: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
const FACE: &str = "f 1/1 2/2 3/3 4/4\n";
const PLY: &str = "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n\
    property float z\nproperty float u\nproperty float v\nelement face 2\n\
    property list uchar int vertex_indices\nend_header\n\
    10 -1 0 0 0\n12 -1 0 1 0\n12 1 0 1 1\n10 1 0 0 1\n3 0 1 2\n3 0 2 3\n";
const QUADRANTS: [[u8; 4]; 4] =
    [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 0], [255, 255, 255, 51]];
/// Red, green, blue and white.
const COLORS: [Rgb; 4] = [Rgb::X, Rgb::Y, Rgb::Z, Rgb::ONE];

/// Writes these files and loads the first.
fn open(files: &[(&str, &[u8])]) -> Result<Imported, Error> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    load(folder.path().join(files[0].0), &[])
}

fn obj(text: impl AsRef<[u8]>) -> Imported {
    open(&[("a.obj", text.as_ref())]).unwrap()
}

fn ply(bytes: impl AsRef<[u8]>) -> Imported {
    open(&[("a.ply", bytes.as_ref())]).unwrap()
}

fn png(texel: impl Fn(usize, usize) -> [u8; 4]) -> Vec<u8> {
    let image =
        image::RgbaImage::from_fn(128, 128, |x, y| image::Rgba(texel(x as usize, y as usize)));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn quadrants() -> Vec<u8> {
    png(|x, y| QUADRANTS[y / 64 * 2 + x / 64])
}

/// The square with a material of these statements, beside an image named `my map.png`.
fn square_with(statements: &str, image: &[u8]) -> Result<Imported, Error> {
    let obj = format!("mtllib a.mtl\n{VERTICES}usemtl paint\n{FACE}");
    let mtl = format!("newmtl paint\n{statements}");
    open(&[("a.obj", obj.as_bytes()), ("a.mtl", mtl.as_bytes()), ("my map.png", image)])
}

fn square(statements: &str) -> Imported {
    square_with(statements, &quadrants()).unwrap()
}

/// A view from the front, in which each pixel is one unit wide.
fn render(imported: &Imported, width: u32, height: u32) -> Vec<Rgb> {
    let (mut description, mut settings) = (imported.description.clone(), imported.settings.clone());
    description.camera = Camera::looking_at(DVec3::Z * 5.0, DVec3::ZERO, DVec3::Y).unwrap();
    description.camera.projection = Projection::Orthographic(height.into());
    (settings.width, settings.height, settings.spp, settings.filter) =
        (width, height, 256, Filter::BOX);
    let scene = Scene::new(description).unwrap();
    Render::new(&scene, &settings).run().unwrap().pixels().collect()
}

#[track_caller]
fn assert_close(found: &[Rgb], expected: &[Rgb], tolerance: f64) {
    let close = found.iter().zip(expected).all(|(a, b)| a.abs_diff_eq(*b, tolerance));
    assert!(close && found.len() == expected.len(), "{found:?}\nis not\n{expected:?}");
}

#[track_caller]
fn assert_shows(imported: &Imported, expected: [Rgb; 4]) {
    assert_close(&render(imported, 2, 2), &expected, 0.03);
}

#[track_caller]
fn assert_warns(imported: &Imported, kind: WarningKind, words: &str) {
    let matching = imported.warnings.iter().filter(|w| w.kind == kind && w.message.contains(words));
    assert_eq!(matching.count(), 1, "{words:?} in {:#?}", imported.warnings);
}

#[track_caller]
fn assert_material(imported: &Imported, object: usize, expected: impl Into<Material>) {
    let (found, expected) =
        (&imported.description.objects[object].material, expected.into().two_sided());
    assert_eq!(format!("{found:.9?}"), format!("{expected:.9?}"));
}

fn mesh(imported: &Imported) -> &Mesh {
    let Shape::Mesh(mesh) = &imported.description.objects[0].shape else { panic!("no mesh") };
    mesh
}

/// The same text as other systems and editors save it. A comment goes after its first line.
fn saved_otherwise(text: &str, comment: &str) -> Vec<Vec<u8>> {
    let (first, rest) = text.split_once('\n').unwrap();
    vec![
        text.replace('\n', "\r\n").into(),
        format!("\u{feff}{text}").into(),
        text.replace(' ', "\t").into(),
        text.replace('\n', "  \n").into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        [format!("{first}\n{comment} caf").as_bytes(), b"\xe9\n", rest.as_bytes()].concat(),
    ]
}

#[test]
fn an_asymmetric_obj_is_upright_in_landscape_and_portrait() {
    let vertices = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1";
    let text = format!("mtllib a.mtl\n{vertices}\nusemtl sign\n{FACE}");
    let files = [
        ("a.obj", text.as_bytes()),
        ("a.mtl", b"newmtl sign\nmap_Kd a.png"),
        ("a.png", &quadrants()),
    ];
    let imported = open(&files).unwrap();
    for (width, height, first) in [(8, 4, 4), (4, 8, 10)] {
        let mut expected = [Rgb::ONE; 32];
        for (offset, color) in [0, 1, width, width + 1].into_iter().zip(COLORS) {
            expected[first + offset] = color;
        }
        assert_close(&render(&imported, width as u32, height), &expected, 0.03);
    }
}

#[test]
fn text_files_may_be_saved_in_any_way() {
    let (text, mtl) =
        (format!("mtllib a.mtl\n{VERTICES}usemtl red\n{FACE}"), "newmtl red\nKd 1 0 0\n");
    let wide = |encode: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(encode).collect()
    };
    let objs = saved_otherwise(&text, "#")
        .into_iter()
        .chain([wide(u16::to_le_bytes), wide(u16::to_be_bytes)]);
    for (other, mtl) in objs.zip(saved_otherwise(mtl, "#").iter().cycle()) {
        let imported = open(&[("a.obj", &other), ("a.mtl", mtl)]).unwrap();
        assert_eq!(mesh(&imported), mesh(&obj(&text)));
        assert_material(&imported, 0, Material::diffuse(Rgb::X));
    }
    for other in saved_otherwise(PLY, "comment") {
        assert_eq!(mesh(&ply(other)), mesh(&ply(PLY)));
    }
}

#[test]
fn obj_faces_may_be_written_in_any_way() {
    let clean = obj(format!("{VERTICES}f 1/1 2/2 3/3\nf 1/1 3/3 4/4\n"));
    assert_eq!(mesh(&clean).triangles, [[0, 1, 2], [0, 2, 3]]);
    assert!(mesh(&clean).normals.is_empty());
    assert_material(&clean, 0, Material::diffuse(0.5));
    for faces in [
        FACE,
        "f -4/-4 -3/-3 -2/-2 -1/-1\nv 9 9 9",
        "f 1/1 \\\n2/2 3/3\\\r\n 4/4 # a square",
        "f 1/1/0 2/2/0 3/3/0 4/4/0",
    ] {
        assert_eq!(mesh(&obj(format!("{VERTICES}{faces}"))), mesh(&clean), "{faces}");
    }
    let with_lines = obj(format!("{VERTICES}l 1 2\np 3\n{FACE}"));
    assert_eq!(mesh(&with_lines), mesh(&clean));
    assert_warns(&with_lines, WarningKind::Unsupported, "points, lines");
    let with_normals = obj(format!("{VERTICES}vn 0 0 2\nf 1//1 2//1 3//1 4//1"));
    assert_eq!(mesh(&with_normals).normals, [glam::Vec3::Z; 4]);
    assert_eq!(mesh(&with_normals).positions, mesh(&clean).positions);
    let colored = obj(format!("{}{FACE}", VERTICES.replacen(" 0\n", " 0 1 0 0.5\n", 4)));
    assert_eq!(mesh(&colored).colors, [glam::Vec4::new(1.0, 0.0, 0.5, 1.0); 4]);
    assert_eq!(render(&colored, 2, 2), render(&clean, 2, 2));
}

#[test]
fn a_concave_polygon_keeps_its_notch() {
    let imported = obj("v 1 0 0\nv 0 0 0\nv 0 1 0\nv -1 1 0\nv -1 -1 0\nv 1 -1 0\nf 1 2 3 4 5 6");
    assert_shows(&imported, [0.5, 1.0, 0.5, 0.5].map(Rgb::splat));
    assert!(mesh(&imported).smooth_normals().iter().all(|normal| normal.z > 0.99));
}

#[test]
fn degenerate_triangles_change_nothing_even_in_a_lamp() {
    let scene = |flaws: &str| {
        let lamp = "v 3 0 1\nv 3 1 1\nv 4 0 1\nv 5 0 1\nusemtl lamp\nf 5 6 7\n";
        let text = format!(
            "mtllib a.mtl\n{VERTICES}f 1 2 3 4\n{}{lamp}{flaws}",
            flaws.replace('5', "1").replace(['7', '8'], "2")
        );
        open(&[("a.obj", text.as_bytes()), ("a.mtl", b"newmtl lamp\nKd 0\nKe 1000")]).unwrap()
    };
    let clean = render(&scene(""), 2, 2);
    assert!(clean[0].x > 0.1);
    assert_warns(&obj(format!("{VERTICES}f 1 2 2")), WarningKind::Note, "any area");
    assert_close(&render(&scene("f 5 5 5\nf 5 7 8\nf 5 7 7\n"), 2, 2), &clean, 0.02);
}

#[test]
fn zero_and_nan_normals_are_repaired() {
    let flawed_obj = obj(format!("{VERTICES}vn 0 0 0\nvn nan 0 1\nf 1//1 2//2 3//1 4//2"));
    let header = "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n\
        property float nx\nproperty float ny\nproperty float nz\nelement face 1\nproperty list uchar int vertex_index\nend_header";
    let flawed_ply = ply(format!(
        "{header}\n-1 -1 0 0 0 0\n1 -1 0 nan 0 0\n1 1 0 0 0 1\n-1 1 0 0 0 1\n4 0 1 2 3"
    ));
    for imported in [flawed_obj, flawed_ply] {
        assert_warns(&imported, WarningKind::Repaired, "normals are zero or not finite");
        assert_close(
            &render(&imported, 2, 2),
            &render(&obj(format!("{VERTICES}{FACE}")), 2, 2),
            1e-9,
        );
    }
}

#[test]
fn libraries_and_materials_may_have_blanks_in_their_names() {
    let faces = ["Material #1", "Material #2", "deep blue # a remark"]
        .map(|name| format!("usemtl {name}\n{FACE}"));
    let text = format!("mtllib a.mtl my b.mtl\nmtllib Sub\\É.mtl\n{VERTICES}{}", faces.concat());
    let imported = open(&[
        ("a.obj", text.as_bytes()),
        ("a.mtl", b"newmtl Material #1\nKd 1 0 0"),
        ("my b.mtl", b"newmtl Material #2\nkd 0 1 0 # green"),
        ("sub/é.mtl", b"newmtl  deep blue \nKd 0 0 1"),
    ])
    .unwrap();
    for (object, color) in COLORS[..3].iter().enumerate() {
        assert_material(&imported, object, Material::diffuse(*color));
    }
    assert_warns(&imported, WarningKind::Repaired, "wrong letter case");
}

#[test]
fn what_is_missing_is_a_warning() {
    let text = format!("mtllib a.mtl\n{VERTICES}usemtl pint\n{FACE}");
    let misspelt =
        open(&[("a.obj", text.as_bytes()), ("a.mtl", b"newmtl paint\nKd 1 0 0")]).unwrap();
    for (imported, words, line) in [
        (obj(&text), "there is no file", 1),
        (misspelt, "did you mean \"paint\"?", 10),
        (square("map_Kd my mop.png"), "did you mean \"my map.png\"?", 2),
        (square_with("map_Kd my map.png", b"not an image").unwrap(), "texture is left out", 2),
    ] {
        assert_material(&imported, 0, Material::diffuse(0.5));
        assert_warns(&imported, WarningKind::Repaired, words);
        assert_eq!(imported.warnings[0].location.line, Some(line));
    }
}

#[test]
fn textures_are_found_from_their_library() {
    let text = format!("mtllib sub/a.mtl\n{VERTICES}usemtl m\n{FACE}");
    for (name, warnings) in
        [("..\\maps é\\a b.png", 0), ("../Maps é/A B.PNG", 1), ("C:\\Users\\me\\c.png", 1)]
    {
        let (mtl, image) = (format!("newmtl m\nmap_Kd {name}"), quadrants());
        let files = [
            ("a.obj", text.as_bytes()),
            ("sub/a.mtl", mtl.as_bytes()),
            ("maps é/a b.png", &image),
            ("sub/c.png", &image),
        ];
        let imported = open(&files).unwrap();
        assert_shows(&imported, COLORS);
        assert_eq!(
            imported.warnings.iter().filter(|w| w.kind == WarningKind::Repaired).count(),
            warnings
        );
    }
}

#[test]
fn texture_options_are_applied_or_skipped() {
    let [red, green, blue, white] = COLORS;
    for (options, expected) in [
        ("-blendu on -mm 0 1 -t 0 0 -texres 512 -cc off -boost 2 -bm 1 -s 1 1 1", COLORS),
        ("-o 0.5", [green, red, white, blue]),
        ("-s 1 0.5", [blue, white, blue, white]),
        ("-clamp on -o 0 0.5 0", [red, green, red, green]),
        ("-imfchan g", [Rgb::ZERO, white, Rgb::ZERO, white]),
    ] {
        assert_shows(&square(&format!("map_Kd {options} my map.png")), expected);
    }
    assert_warns(&square("map_Kd -mm 0 2 my map.png"), WarningKind::Unsupported, "-mm");
    assert_shows(&square("Kd 0.5\nmap_Kd my map.png"), COLORS.map(|color| color * 0.5));
    assert_shows(&square("Ke 0 0 0\nmap_Ke my map.png"), COLORS);
    assert_shows(&square("Ke 1 2 3"), [Rgb::new(1.0, 2.0, 3.0); 4]);
}

#[test]
fn d_and_tr_let_the_sky_through() {
    for statements in ["d 0.25", "Tr 0.75", "d 0.25\nTr 0"] {
        assert_shows(&square(&format!("Kd 0\n{statements}")), [Rgb::splat(0.75); 4]);
    }
    assert_shows(&square("Kd 0\nmap_d my map.png"), [0.0, 0.0, 1.0, 0.8].map(Rgb::splat));
    let grey_mask = square_with("Kd 0\nmap_d my map.png", &png(|_, _| [51, 51, 51, 255]));
    assert_shows(&grey_mask.unwrap(), [Rgb::splat(0.8); 4]);
}

#[test]
fn statements_choose_the_kind_of_material() {
    for matte in ["", "Ks 0 0 0\nNs 400\nNi 1\nTf 1 1 1\nd 1\nillum 4", "Ks 1 1 1\nillum 1"] {
        assert_material(&square(&format!("Kd 0.25\n{matte}")), 0, Material::diffuse(0.25));
    }
    let glass =
        Dielectric { transmittance: Rgb::new(1.0, 0.5, 0.5).into(), ..Dielectric::new(1.3) };
    assert_material(&square("illum 7\nNi 1.3\nTf 1 0.5 0.5\nd 0.1"), 0, glass);
    let base =
        MetallicRoughness { color: 0.25.into(), roughness: 0.5.into(), ..Default::default() };
    assert_material(&square("Kd 0.25\nPr 0.5\nPm 1"), 0, base.clone());
    let glossy = square("Kd 0.25\nKs 0.5\nNs 30\nillum 2\nsharpness 60");
    assert_material(
        &glossy,
        0,
        MetallicRoughness { metallic: 0.0.into(), ior: 0.0, specular_color: 0.04.into(), ..base },
    );
    assert_warns(&glossy, WarningKind::Unsupported, "Phong");
    assert_warns(&glossy, WarningKind::Unsupported, "sharpness");
    assert_shows(
        &square("Kd 0\nKs 0.9\nillum 3\nmap_Ks my map.png"),
        COLORS.map(|color| color * 0.9),
    );
}

#[test]
fn bump_and_normal_maps_tilt_the_right_way() {
    let normals = png(|_, _| [128, 153, 255, 255]);
    let falling_upwards = png(|_, y| [2 * y as u8, 2 * y as u8, 2 * y as u8, 255]);
    for (statement, image, slope) in [
        ("norm my map.png", &normals, 0.2f64),
        ("map_Bump -bm 2 my map.png", &normals, 0.4),
        ("bump -clamp on my map.png -bm 25.5", &falling_upwards, 0.2),
    ] {
        let mut imported = square_with(&format!("Kd 1\n{statement}"), image).unwrap();
        let sun = Light::directional(DVec3::new(0.0, -1.0, -1.0), Rgb::splat(PI));
        imported.description.lights = vec![("sun".into(), sun)];
        assert_shows(&imported, [Rgb::splat((PI / 4.0 - slope.atan()).cos()); 4]);
    }
}

/// The mesh of [`PLY`] as one quad, with extra properties and elements.
fn binary_ply(order: &str, scalar: &str, encode: fn(i8) -> Vec<u8>, newline: &str) -> Vec<u8> {
    let properties =
        ["x", "y", "z", "quality", "s", "t"].map(|name| format!("property {scalar} {name}\n"));
    let header = format!(
        "ply\nformat binary_{order}_endian 1.0\nelement vertex 4\n{}element edge 1\nproperty list {scalar} {scalar} ends\n\
         element face 1\nproperty list {scalar} {scalar} vertex_index\nproperty {scalar} flags\nend_header\n",
        properties.concat()
    );
    let vertices = [10, -1, 0, 7, 0, 0, 12, -1, 0, 7, 1, 0, 12, 1, 0, 7, 1, 1, 10, 1, 0, 7, 0, 1];
    let data = vertices.into_iter().chain([2, 0, 1, 4, 0, 1, 2, 3, 9]).flat_map(|number| {
        let mut bytes = encode(number);
        if order == "big" {
            bytes.reverse();
        }
        bytes
    });
    header.replace('\n', newline).bytes().chain(data).collect()
}

#[test]
fn ply_may_have_any_encoding() {
    let clean = ply(PLY);
    assert_eq!(mesh(&clean).positions[2], DVec3::new(12.0, 1.0, 0.0));
    assert_eq!(mesh(&clean).uvs[2], glam::Vec2::X);
    assert_eq!(mesh(&clean).triangles, [[0, 1, 2], [0, 2, 3]]);
    assert_material(&clean, 0, Material::diffuse(0.5));
    let encoders: [fn(i8) -> Vec<u8>; 5] = [
        |n| n.to_le_bytes().into(),
        |n| i16::from(n).to_le_bytes().into(),
        |n| i32::from(n).to_le_bytes().into(),
        |n| f32::from(n).to_le_bytes().into(),
        |n| f64::from(n).to_le_bytes().into(),
    ];
    // The first x is 10, so the data of the integer types starts with a newline byte.
    for (scalar, encode) in ["char", "short", "int32", "float", "double"].into_iter().zip(encoders)
    {
        for (order, newline) in [("little", "\n"), ("little", "\r\n"), ("big", "\n")] {
            assert_eq!(
                mesh(&ply(binary_ply(order, scalar, encode, newline))),
                mesh(&clean),
                "{scalar} {order}"
            );
        }
    }
    let unsigned = ply(binary_ply("big", "ushort", encoders[1], "\n"));
    assert_eq!(mesh(&unsigned).positions[0], DVec3::new(10.0, 65535.0, 0.0));
}

#[test]
fn errors_give_the_file_the_line_and_the_cause() {
    let broken_obj =
        |line: &str| open(&[("a.obj", format!("{VERTICES}{line}\n{FACE}").as_bytes())]);
    let broken_ply = |from, to| open(&[("a.ply", PLY.replace(from, to).as_bytes())]);
    for (result, expected) in [
        (broken_obj("f 1 2 5"), "a.obj:9: the face uses vertex 5"),
        (broken_obj("f 0 1 2"), "a.obj:9: the face uses vertex 0"),
        (broken_obj("f 1 2"), "a.obj:9: a face needs at least three"),
        (broken_obj("v 1,5 0 0"), "a.obj:9: \"1,5\" is not a number"),
        (broken_obj("v nan 0 0"), "a.obj:9: the vertex has a number that is not finite"),
        (broken_obj("vt 0 0 0 0"), "a.obj:9: texture coordinates need"),
        (open(&[("a.obj", VERTICES.as_bytes())]), "a.obj: it has no faces"),
        (square_with("\nKd 1 x 0", &[]), "a.mtl:3: \"x\" is not a number"),
        (square_with("Kd 1 0", &[]), "a.mtl:2: Kd needs one number or three"),
        (broken_ply("float y", "real y"), "a.ply:5: \"real\" is not a type"),
        (broken_ply("12 1 0", "12 one 0"), "a.ply:14: \"one\" is not a number"),
        (broken_ply("3 0 2 3\n", "3 0 2"), "a.ply:17: the file is cut off"),
        (broken_ply("3 0 2 3", "3 0 2 4"), "a.ply:17: a face uses vertex 4"),
        (broken_ply("face 2", "face 0"), "a.ply: it has no faces"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn cut_or_mutated_files_never_panic(
        cut: Index,
        edits in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), prop::sample::select(&b"0129-e/ \n"[..])]), 1..4),
    ) {
        let damaged = |bytes: &[u8]| {
            let mut mutated = bytes.to_vec();
            edits.iter().for_each(|(place, byte)| *place.get_mut(&mut mutated) = *byte);
            [mutated, bytes[..cut.index(bytes.len())].to_vec()]
        };
        let text = format!("mtllib a b.mtl\n{VERTICES}v 0 0.1 0\nvn 0 0 1\nf 1/1/1 2/2/1 3/3/1 -1/1/1 4/4/1\n");
        let binary = binary_ply("big", "float", |n| f32::from(n).to_le_bytes().into(), "\n");
        let mtl = b"Kd 1 0 0\nKs 1\nNs 10\nd 0.5\nbump -s 1 2 -o 3 my map.png -bm 2\n";
        let objs = damaged(text.as_bytes()).map(|bytes| open(&[("a.obj", &bytes)]));
        let plys = [damaged(PLY.as_bytes()), damaged(&binary)].concat();
        let plys = plys.iter().map(|bytes| open(&[("a.ply", bytes)]));
        let mtls = damaged(mtl).map(|bytes| square_with(&String::from_utf8_lossy(&bytes), b"Pf 1 1 1\n\0\0\0\0"));
        for result in objs.into_iter().chain(plys).chain(mtls) {
            match result {
                Ok(imported) => prop_assert_eq!(mesh(&imported).check(), Ok(())),
                Err(error) => prop_assert!(error.location.file.file_stem().is_some_and(|stem| stem == "a")),
            }
        }
    }
}

fn unsupported(imported: &Imported) -> Vec<&str> {
    let named = imported.warnings.iter().filter(|it| it.kind == WarningKind::Unsupported);
    named.map(|it| &*it.message).collect()
}

#[test]
fn texture_coordinates_that_are_not_finite_are_repaired() {
    let clean = render(&obj(format!("{VERTICES}{FACE}")), 2, 2);
    for bad in ["-1.#IND00 -1.#IND00 -1.#IND00", "nan inf", "1.#INF 0", "1e39 0"] {
        let imported = obj(format!("{}{FACE}", VERTICES.replace("vt 1 1", &format!("vt {bad}"))));
        assert_warns(&imported, WarningKind::Repaired, "1 of 4 texture coordinates");
        assert_close(&render(&imported, 2, 2), &clean, 1e-6);
    }
    assert_warns(
        &ply(PLY.replace("12 1 0 1 1", "12 1 0 nan 1")),
        WarningKind::Repaired,
        "1 of 4 texture",
    );
}

#[test]
fn every_mtl_statement_that_is_not_read_or_is_clamped_is_named() {
    for (statements, words) in [
        ("Kd 204 25 25", "Kd of \"paint\" is clamped"),
        ("d 100", "d of \"paint\" is clamped"),
        ("illum 7\nKd 1 0 0", "Kd is ignored"),
        ("Pc 1", "Pc is ignored"),
        ("Pr 0.5\nmap_Ks my map.png", "map_Ks is ignored"),
        ("norm my map.png\nbump other.png", "bump is ignored"),
        ("map_Kd -bm 2 my map.png", "-bm is ignored"),
        ("map_d -imfchan z my map.png", "-imfchan z"),
        ("Kd 1 0 0\nnewmtl paint\nKd 0 1 0", "second material"),
    ] {
        let imported = square(statements);
        assert!(
            matches!(unsupported(&imported)[..], [only] if only.contains(words)),
            "{:?}",
            imported.warnings
        );
    }
    let blender = "Ns 250\nKa 1 1 1\nKd .8 .8 .8\nKs .5 .5 .5\nKe 0 0 0\nNi 1.45\nd 1\nillum 2\nPr .5\nPm 0\nPs 0\naniso 0";
    for sound in [
        blender,
        "Kd 1 0 0\nKd 0 1 0\nNs 10\nTr 0\nd 1",
        "bump -mm 0 1 my map.png\nmap_Bump -mm 0 1 my map.png",
    ] {
        assert_eq!(unsupported(&square(sound)), [""; 0], "{sound}");
    }
}

#[test]
fn glass_that_is_mostly_dissolved_in_paint_keeps_its_colour() {
    let color = render(&square("Kd .8 .1 .1\nNi 1\nd 0.9\nillum 6"), 2, 2)[0];
    assert_close(&[color], &[0.9 * Rgb::new(0.8, 0.1, 0.1) + 0.1], 0.02);
}

#[test]
fn every_obj_statement_and_ply_property_that_is_not_read_is_named() {
    for (statement, words) in [
        ("s 1", "smoothing groups"),
        ("usemap wood", "\"usemap\""),
        ("#MRGB ffff0000", "#MRGB"),
        ("v 0 0 0 2", "fourth number"),
        ("v 0 0 0 1 0 0\nf -1 1 2", "vertex colours"),
    ] {
        assert_warns(
            &obj(format!("{VERTICES}{statement}\n{FACE}")),
            WarningKind::Unsupported,
            words,
        );
    }
    let sound =
        format!("{VERTICES}vn 0 0 1\ns 1\nf 1//1 2//1 3//1\ns off\nusemap off\n# note\n{FACE}");
    assert_eq!(unsupported(&obj(sound)), [""; 0]);

    for (from, to, words) in [
        ("float v", "float w", r#"["u", "w"] of each "vertex""#),
        ("element vertex", "comment TextureFile wood\nelement vertex", "TextureFile"),
        ("element face 2", "element face 1", "more data"),
    ] {
        assert_warns(&ply(PLY.replace(from, to)), WarningKind::Unsupported, words);
    }
    let edges =
        PLY.replace("end_header", "element edge 1\nproperty int vertex1\nend_header") + "0\n";
    assert_warns(&ply(edges), WarningKind::Unsupported, "\"edge\"");
    let scanned = PLY.replace("float u", "float confidence").replace("float v", "float intensity");
    assert_eq!(
        unsupported(&ply(scanned.replace("element vertex", "comment zipper\nelement vertex"))),
        [""; 0]
    );
}

#[test]
fn the_faces_of_a_ply_show_their_colours() {
    let colors = "vertex_indices\nproperty uchar red\nproperty uchar green\nproperty uchar blue";
    let text =
        PLY.replace("vertex_indices", colors).replace("\n10 ", "\n-1 ").replace("\n12 ", "\n1 ");
    let imported = ply(text.replace("3 0 1 2\n3 0 2 3", "3 0 1 2 255 0 0\n3 0 2 3 0 0 255"));
    let picture = render(&imported, 2, 2);
    assert_close(&[picture[3], picture[0]], &[Rgb::X, Rgb::Z], 0.03);
    assert_eq!(unsupported(&imported), [""; 0]);
}
