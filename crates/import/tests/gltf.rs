//! glTF and GLB files, from small fixtures to the values in their pictures.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, PI};
use std::io::Cursor;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{DVec3, Vec4};
use pathscope_events::Rgb;
use pathscope_import::choices::{CAMERA, ENVIRONMENT, LIGHT_UNITS, VARIANT};
use pathscope_import::{Error, Imported, WarningKind, load};
use pathscope_render::{
    Coefficients, Filter, Material, Medium, Mesh, MetallicRoughness, Projection, Render, Scene,
    Shape,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const RED: Rgb = Rgb::X;
const GREEN: Rgb = Rgb::Y;
const BLUE: Rgb = Rgb::Z;
const WHITE: Rgb = Rgb::ONE;
const BLACK: Rgb = Rgb::ZERO;
const QUADRANTS: [[u8; 4]; 4] =
    [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 0], [255, 255, 255, 51]];
const CORNERS: [f32; 12] = [-1., -1., 0., 1., -1., 0., 1., 1., 0., -1., 1., 0.];
const PRIMITIVE: &str = "/meshes/0/primitives/0";

#[derive(Clone)]
struct Fixture {
    json: Value,
    buffer: Vec<u8>,
}

impl Fixture {
    /// A square that glows with four colours and fills the view of an orthographic camera.
    fn new() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0, 1] }],
            "nodes": [{ "name": "sign", "mesh": 0 }, { "camera": 0, "translation": [0, 0, 4] }],
            "cameras": [{
                "type": "orthographic",
                "orthographic": { "xmag": 1, "ymag": 1, "znear": 0, "zfar": 100 }
            }],
            "meshes": [{ "name": "square", "primitives": [{
                "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "indices": 2, "material": 0
            }] }],
            "materials": [{
                "emissiveFactor": [1, 1, 1], "emissiveTexture": { "index": 0 }, "doubleSided": true
            }],
            "samplers": [{ "magFilter": 9728 }],
            "accessors": [], "bufferViews": [], "images": [], "textures": []
        });
        let mut fixture = Self { json, buffer: Vec::new() };
        fixture.floats("VEC3", &CORNERS);
        fixture.floats("VEC2", &[0., 1., 1., 1., 1., 0., 0., 0.]);
        fixture.accessor("SCALAR", 5121, 6, &[0, 1, 2, 0, 2, 3]);
        fixture.texture(2, &QUADRANTS);
        fixture
    }

    fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    /// Sets the value at a JSON pointer, or removes it if it is null.
    fn with(mut self, pointer: &str, value: Value) -> Self {
        let (parents, last) = pointer.rsplit_once('/').unwrap();
        let parent = parents.split('/').skip(1).fold(&mut self.json, |json, key| {
            if let Ok(index) = key.parse::<usize>() { &mut json[index] } else { &mut json[key] }
        });
        match last.parse::<usize>() {
            Ok(index) => parent[index] = value,
            _ if value.is_null() => drop(parent.as_object_mut().unwrap().remove(last)),
            _ => parent[last] = value,
        }
        self
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        let accessor = json!({ "bufferView": view, "type": shape, "componentType": component, "count": count });
        self.push("accessors", accessor)
    }

    fn floats(&mut self, shape: &str, numbers: &[f32]) -> usize {
        let width = match shape {
            "SCALAR" => 1,
            "MAT4" => 16,
            _ => shape[3..].parse().unwrap(),
        };
        let bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        self.accessor(shape, 5126, numbers.len() / width, &bytes)
    }

    fn attribute(mut self, name: &str, shape: &str, numbers: &[f32]) -> Self {
        let accessor = self.floats(shape, numbers);
        self.with(&format!("{PRIMITIVE}/attributes/{name}"), json!(accessor))
    }

    fn texture(&mut self, width: u32, texels: &[[u8; 4]]) -> Value {
        let view = self.view(&png(width, texels));
        let image = self.push("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        json!({ "index": self.push("textures", json!({ "source": image, "sampler": 0 })) })
    }

    fn material(self, material: Value) -> Self {
        self.with("/materials/0", material)
    }

    /// Adds a light, held by a node with these properties.
    fn lit(mut self, light: Value, mut node: Value) -> Self {
        node["extensions"] = json!({ "KHR_lights_punctual": { "light": 0 } });
        let node = self.push("nodes", node);
        self.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(json!(node));
        self.with("/extensions/KHR_lights_punctual/lights", json!([light]))
    }

    fn text_with(&self, uri: &str) -> String {
        let buffers = json!([{ "uri": uri, "byteLength": self.buffer.len() }]);
        format!("{:#}", self.clone().with("/buffers", buffers).json)
    }

    fn text(&self) -> String {
        self.text_with(&format!(
            "data:application/octet-stream;base64,{}",
            BASE64_STANDARD.encode(&self.buffer)
        ))
    }

    fn glb(&self) -> Vec<u8> {
        let json = self.clone().with("/buffers", json!([{ "byteLength": self.buffer.len() }])).json;
        let mut json = json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let (text, binary) = (json.len(), self.buffer.len());
        let header = [*b"glTF", word(2), word(28 + text + binary), word(text), *b"JSON"].concat();
        [&header[..], &json, &word(binary), b"BIN\0", &self.buffer].concat()
    }

    fn load(&self) -> Imported {
        open(&[("scene.gltf", self.text().as_bytes())]).unwrap()
    }

    fn load_with(&self, definitions: &[(&str, &str)]) -> Result<Imported, Error> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("scene.gltf"), self.text()).unwrap();
        let definitions =
            definitions.iter().map(|(key, value)| (key.to_string(), value.to_string()));
        load(folder.path().join("scene.gltf"), &Vec::from_iter(definitions))
    }

    fn error(&self) -> String {
        open(&[("scene.gltf", self.text().as_bytes())]).unwrap_err().to_string()
    }

    fn picture(&self) -> Vec<Rgb> {
        render(&self.load(), 2, 2)
    }
}

fn png(width: u32, texels: &[[u8; 4]]) -> Vec<u8> {
    let image = image::RgbaImage::from_raw(width, texels.len() as u32 / width, texels.concat());
    let mut bytes = Cursor::new(Vec::new());
    image.unwrap().write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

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

fn render(imported: &Imported, width: u32, height: u32) -> Vec<Rgb> {
    let mut settings = imported.settings.clone();
    (settings.width, settings.height, settings.spp, settings.filter) =
        (width, height, 256, Filter::BOX);
    let scene = Scene::new(imported.description.clone()).unwrap();
    Render::new(&scene, &settings).run().unwrap().pixels().collect()
}

#[track_caller]
fn assert_close(found: &[Rgb], expected: &[Rgb], tolerance: f64) {
    let close = found.iter().zip(expected).all(|(a, b)| a.abs_diff_eq(*b, tolerance));
    assert!(close && found.len() == expected.len(), "{found:?}\nis not\n{expected:?}");
}

#[track_caller]
fn assert_shows(fixture: &Fixture, expected: [Rgb; 4]) {
    assert_close(&fixture.picture(), &expected, 1e-6);
}

#[track_caller]
fn assert_warns(imported: &Imported, kind: WarningKind, words: &str) {
    let matching = imported.warnings.iter().filter(|w| w.kind == kind && w.message.contains(words));
    assert_eq!(matching.count(), 1, "{words:?} in {:#?}", imported.warnings);
}

/// The number of warnings that are more than notes.
fn flaws(imported: &Imported) -> usize {
    imported.warnings.iter().filter(|warning| warning.kind != WarningKind::Note).count()
}

fn mesh(imported: &Imported, object: usize) -> &Arc<Mesh> {
    let Shape::Mesh(mesh) = &imported.description.objects[object].shape else { panic!("no mesh") };
    mesh
}

fn extent(imported: &Imported, object: usize) -> [DVec3; 2] {
    let bounds = imported.description.objects[object].bounds();
    [bounds.min, bounds.max]
}

/// A white surface that is all but Lambertian when it is lit and seen from the front.
fn matte() -> Value {
    json!({
        "pbrMetallicRoughness": { "metallicFactor": 0 },
        "extensions": { "KHR_materials_specular": { "specularFactor": 0 } }
    })
}

#[test]
fn an_asymmetric_scene_is_upright_in_landscape_and_portrait() {
    for (aspect, frame, (width, height), place) in
        [(2.0, (640, 320), (8, 4), [1, 1]), (0.5, (320, 640), (4, 8), [-1, 1])]
    {
        // Each pixel is one unit wide at the square.
        let perspective = json!({ "yfov": FRAC_PI_2, "aspectRatio": aspect, "znear": 0.1 });
        let imported = Fixture::new()
            .with("/cameras/0", json!({ "type": "perspective", "perspective": perspective }))
            .with("/nodes/1/translation", json!([0, 0, height / 2]))
            .with("/nodes/0/translation", json!([place[0], place[1], 0]))
            .load();
        assert_eq!((imported.settings.width, imported.settings.height), frame);
        assert_eq!(flaws(&imported), 0);
        let mut expected = vec![BLACK; 32];
        let first = (height / 2 - place[1] - 1) * width + width / 2 + place[0] - 1;
        for (offset, color) in [(0, RED), (1, GREEN), (width, BLUE), (width + 1, WHITE)] {
            expected[(first + offset) as usize] = color;
        }
        assert_close(&render(&imported, width as u32, height as u32), &expected, 0.01);
    }
}

#[test]
fn every_container_and_way_of_saving_gives_the_same_picture() {
    let (fixture, image) = (Fixture::new(), png(2, &QUADRANTS));
    let check = |files: &[(&str, &[u8])]| {
        let imported = open(files).unwrap();
        assert_close(&render(&imported, 2, 2), &[RED, GREEN, BLUE, WHITE], 1e-6);
        imported
    };
    check(&[("a.glb", &fixture.glb())]);
    check(&[("binary.gltf", &fixture.glb())]);
    let text = fixture.text().replace('\n', " \r\n").replace("  ", "\t");
    check(&[("a.gltf", format!("\u{feff}{text}").as_bytes())]);
    let uri = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(&image));
    check(&[(
        "a.gltf",
        fixture.clone().with("/images/0", json!({ "uri": uri })).text().as_bytes(),
    )]);
    for uri in ["m%C3%A9%20x/100%25.png", "mé x\\100%.png", "MÉ X/100%25.PNG"] {
        let text =
            fixture.clone().with("/images/0", json!({ "uri": uri })).text_with("../a%20b.bin");
        let imported = check(&[
            ("in/a.gltf", text.as_bytes()),
            ("a b.bin", &fixture.buffer),
            ("in/mé x/100%.png", &image),
        ]);
        assert_eq!(flaws(&imported), usize::from(uri.ends_with("PNG")));
    }
}

#[test]
fn nodes_inherit_transforms_and_share_meshes() {
    let mut fixture = Fixture::new();
    let matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1];
    let child = fixture.push("nodes", json!({ "mesh": 0, "matrix": matrix }));
    fixture.push("nodes", json!({ "mesh": 0, "name": "not in the scene" }));
    let parent = json!({
        "name": "sign", "mesh": 0, "children": [child], "translation": [0, 0, -1],
        "rotation": [0, 0, FRAC_1_SQRT_2, FRAC_1_SQRT_2], "scale": [2, 1, 1]
    });
    let imported = fixture.with("/nodes/0", parent).load();
    let names: Vec<_> = imported.description.objects.iter().map(|o| &o.name).collect();
    assert_eq!(names, ["sign", "square"]);
    assert_close(&extent(&imported, 1), &[DVec3::new(-1., 4., -1.), DVec3::new(1., 8., -1.)], 1e-9);
    assert!(Arc::ptr_eq(mesh(&imported, 0), mesh(&imported, 1)));
}

#[test]
fn a_mirrored_node_keeps_its_front_and_only_double_sided_backs_glow() {
    assert_shows(
        &Fixture::new().with("/nodes/0/scale", json!([-1, 1, 1])),
        [GREEN, RED, WHITE, BLUE],
    );
    let turned = Fixture::new()
        .with("/nodes/0/rotation", json!([0, 1, 0, 0]))
        .with("/materials/0/doubleSided", Value::Null);
    assert_shows(&turned, [BLACK; 4]);
    assert_shows(
        &turned.clone().with("/materials/0/doubleSided", json!(true)),
        [GREEN, RED, WHITE, BLUE],
    );
    assert_close(&turned.material(matte()).picture(), &[WHITE; 4], 0.05);
}

#[test]
fn a_zero_scale_hides_a_node_and_a_flat_one_does_not() {
    let mut fixture = Fixture::new().with("/nodes/0/scale", json!([1, 1, 0]));
    let hidden = fixture.push("nodes", json!({ "mesh": 0, "scale": [0, 0, 0] }));
    let fixture = fixture.with("/nodes/0/children", json!([hidden]));
    assert_eq!(fixture.load().description.objects.len(), 1);
    assert_warns(&fixture.load(), WarningKind::Note, "scaled to nothing");
    assert_shows(&fixture, [RED, GREEN, BLUE, WHITE]);
}

#[test]
fn strips_and_fans_face_forwards_and_lines_are_named() {
    for (mode, indices) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut fixture = Fixture::new();
        let indices = fixture.accessor("SCALAR", 5121, 4, &indices);
        let lines = json!({ "attributes": { "POSITION": 0 }, "mode": 1 });
        fixture.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(lines);
        let fixture = fixture
            .with(&format!("{PRIMITIVE}/indices"), json!(indices))
            .with(&format!("{PRIMITIVE}/mode"), json!(mode));
        assert_shows(&fixture, [RED, GREEN, BLUE, WHITE]);
        assert_warns(&fixture.load(), WarningKind::Unsupported, "points and lines");
    }
}

#[test]
fn sparse_accessors_work_with_and_without_a_buffer_view() {
    let mut fixture = Fixture::new();
    let places = fixture.view(&[3, 0, 1, 2]);
    let sparse = |count: u32, places_offset: u32, values_offset: u32| {
        json!({
            "count": count,
            "indices": { "bufferView": places, "byteOffset": places_offset, "componentType": 5121 },
            "values": { "bufferView": 0, "byteOffset": values_offset }
        })
    };
    let corner = |i: usize| glam::Vec3::from_slice(&CORNERS[3 * i..]).as_dvec3();
    let replaced = fixture.clone().with("/accessors/0/sparse", sparse(1, 0, 12)).load();
    assert_eq!(mesh(&replaced, 0).positions, [0, 1, 2, 1].map(corner));
    let bare = fixture
        .with("/accessors/0/sparse", sparse(3, 1, 0))
        .with("/accessors/0/bufferView", Value::Null);
    assert_eq!(mesh(&bare.load(), 0).positions, [corner(0), corner(1), corner(2), DVec3::ZERO]);
}

#[test]
fn quantised_and_interleaved_attributes_are_decoded() {
    let mut fixture = Fixture::new().with("/extensionsRequired", json!(["KHR_mesh_quantization"]));
    let vertex = |(x, y, u, v): (i16, i16, u8, u8)| {
        [x.to_le_bytes(), y.to_le_bytes(), [0; 2], [u, v]].concat()
    };
    let bytes = [(-8, -8, 0, 255), (8, -8, 255, 255), (8, 8, 255, 0), (-8, 8, 0, 0)].map(vertex);
    let view = fixture.view(&bytes.concat());
    let uvs = json!({
        "bufferView": view, "byteOffset": 6, "type": "VEC2", "componentType": 5121, "normalized": true, "count": 4
    });
    let fixture = fixture
        .with(&format!("/bufferViews/{view}/byteStride"), json!(8))
        .with(
            "/accessors/0",
            json!({ "bufferView": view, "type": "VEC3", "componentType": 5122, "count": 4 }),
        )
        .with("/accessors/1", uvs)
        .with("/nodes/0/scale", json!([0.125, 0.125, 0.125]));
    assert_shows(&fixture, [RED, GREEN, BLUE, WHITE]);
    assert_eq!(flaws(&fixture.load()), 0);
}

#[test]
fn textures_follow_their_transform_sampler_and_coordinates() {
    let transformed = |transform| {
        Fixture::new()
            .with("/materials/0/emissiveTexture/extensions/KHR_texture_transform", transform)
    };
    let shifted = transformed(json!({ "offset": [1, 0.5] }));
    assert_shows(&shifted, [BLUE, WHITE, RED, GREEN]);
    assert_shows(
        &shifted.clone().with("/samplers/0/wrapS", json!(33648)),
        [WHITE, BLUE, GREEN, RED],
    );
    assert_shows(&shifted.with("/samplers/0/wrapT", json!(33071)), [BLUE, WHITE, BLUE, WHITE]);
    assert_shows(&transformed(json!({ "scale": [0.5, 1] })), [RED, RED, BLUE, BLUE]);
    assert_shows(
        &transformed(json!({ "rotation": FRAC_PI_2, "offset": [0, 1] })),
        [BLUE, RED, WHITE, GREEN],
    );
    let second = Fixture::new().attribute("TEXCOORD_1", "VEC2", &[0.75, 0.25].repeat(4));
    assert_shows(&second.with("/materials/0/emissiveTexture/texCoord", json!(1)), [GREEN; 4]);
    // Over a texel, bilinear blending keeps 3/4 of it along each axis.
    let blended = Fixture::new().with("/samplers/0/magFilter", json!(9729)).picture();
    assert_close(&blended[..1], &[Rgb::new(0.625, 0.25, 0.25)], 0.01);
}

#[test]
fn base_colour_is_factor_times_srgb_texture_times_vertex_colour() {
    for (shape, color) in [("VEC3", &[1.0, 0.5, 1.0][..]), ("VEC4", &[1.0, 0.5, 1.0, 0.0])] {
        let mut fixture = Fixture::new().attribute("COLOR_0", shape, &color.repeat(4));
        let texture = fixture.texture(1, &[[255, 255, 188, 255]]);
        let fixture = fixture.material(json!({
            "pbrMetallicRoughness": { "baseColorFactor": [0.25, 1, 1, 1], "baseColorTexture": texture },
            "extensions": { "KHR_materials_unlit": {} }
        }));
        assert_close(&fixture.picture(), &[Rgb::new(0.25, 0.5, 0.5029); 4], 1e-4);
        assert_warns(&fixture.load(), WarningKind::Unsupported, "unlit");
    }
}

#[test]
fn alpha_masks_and_blends() {
    let under_sky = |mode: &str, cutoff: f64| {
        let mut material = matte();
        material["pbrMetallicRoughness"]["baseColorFactor"] = json!([0, 0, 0, 0.5]);
        material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
        (material["alphaMode"], material["alphaCutoff"]) = (json!(mode), json!(cutoff));
        Fixture::new().material(material).picture()
    };
    assert_close(&under_sky("OPAQUE", 0.5), &[BLACK; 4], 0.01);
    assert_close(&under_sky("MASK", 0.4), &[BLACK, BLACK, WHITE, WHITE], 0.01);
    assert_close(&under_sky("MASK", 0.05), &[BLACK, BLACK, WHITE, BLACK], 0.01);
    assert_close(&under_sky("BLEND", 0.5), &[0.5, 0.5, 1.0, 0.9].map(Rgb::splat), 0.01);
}

#[test]
fn a_clearcoat_dims_emission_by_what_it_reflects() {
    for (coat, left) in [(1.0, 0.96), (0.5, 0.98)] {
        let extensions = json!({ "KHR_materials_clearcoat": { "clearcoatFactor": coat } });
        let material = json!({ "emissiveFactor": [1, 1, 1], "extensions": extensions });
        assert_close(&Fixture::new().material(material).picture(), &[Rgb::splat(left); 4], 1e-3);
    }
}

#[test]
fn emission_has_a_strength_and_stops_at_holes() {
    let fixture = Fixture::new()
        .with("/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", json!(4))
        .with("/materials/0/pbrMetallicRoughness/baseColorTexture/index", json!(0))
        .with("/materials/0/alphaMode", json!("MASK"));
    assert_shows(&fixture, [RED * 4.0, GREEN * 4.0, BLACK, BLACK]);
}

#[test]
fn a_normal_maps_green_points_to_the_images_top() {
    // The light comes from 45 degrees above, and the map tilts the normal by 11.3 degrees.
    let brightness = |fixture: &Fixture, scale: f64| {
        let mut fixture = fixture.clone().material(matte());
        let map = fixture.texture(1, &[[128, 153, 255, 255]]);
        let half_angle = -PI / 8.0;
        let fixture = fixture
            .with("/materials/0/normalTexture", map)
            .with("/materials/0/normalTexture/scale", json!(scale));
        let turn = json!({ "rotation": [half_angle.sin(), 0, 0, half_angle.cos()] });
        fixture.lit(json!({ "type": "directional", "intensity": PI }), turn).picture()[0]
    };
    let tilted = |slope: f64| Rgb::splat((PI / 4.0 - slope.atan()).cos());
    let flat = Fixture::new();
    let smooth = flat.clone().attribute("NORMAL", "VEC3", &[0., 0., 1.].repeat(4));
    let upside_down =
        smooth.clone().attribute("TEXCOORD_0", "VEC2", &[0., 0., 1., 0., 1., 1., 0., 1.]);
    let stored = smooth.clone().attribute("TANGENT", "VEC4", &[1., 0., 0., -1.].repeat(4));
    let mirrored = smooth.clone().with("/nodes/0/scale", json!([-1, 1, 1]));
    let cases = [
        (&flat, 1.0, 0.2),
        (&smooth, 2.0, 0.4),
        (&upside_down, 1.0, -0.2),
        (&stored, 1.0, -0.2),
        (&mirrored, 1.0, 0.2),
    ];
    for (fixture, scale, slope) in cases {
        assert_close(&[brightness(fixture, scale)], &[tilted(slope)], 0.01);
    }
    let imported = smooth.with("/materials/0/normalTexture/index", json!(0)).load();
    assert_eq!(mesh(&imported, 0).tangents, [Vec4::new(1.0, 0.0, 0.0, 1.0); 4]);
}

/// Checks that a material looks the same as one made by hand.
#[track_caller]
fn assert_material(fixture: &Fixture, expected: MetallicRoughness) {
    let mut imported = fixture.load();
    let picture = render(&imported, 2, 2);
    imported.description.objects[0].material = Material::from(expected).two_sided();
    assert_close(&picture, &render(&imported, 2, 2), 1e-5);
}

#[test]
fn material_extensions_read_their_own_channels() {
    let mut fixture = Fixture::new();
    let texture = fixture.texture(1, &[[51, 102, 153, 204]]);
    let fixture = fixture.material(json!({
        "pbrMetallicRoughness": {
            "baseColorFactor": [0.5, 0.25, 1, 1], "metallicFactor": 0.5, "metallicRoughnessTexture": texture
        },
        "extensions": {
            "KHR_materials_transmission": { "transmissionFactor": 0.5, "transmissionTexture": texture },
            "KHR_materials_volume": { "thicknessFactor": 1 },
            "KHR_materials_ior": { "ior": 1.75 },
            "KHR_materials_specular": { "specularTexture": texture, "specularColorFactor": [1, 2, 0.5] },
            "KHR_materials_clearcoat": {
                "clearcoatFactor": 1, "clearcoatTexture": texture,
                "clearcoatRoughnessFactor": 0.5, "clearcoatRoughnessTexture": texture
            },
            "KHR_materials_sheen": {
                "sheenColorFactor": [1, 0.5, 0], "sheenRoughnessFactor": 0.5, "sheenRoughnessTexture": texture
            }
        }
    }));
    let expected = MetallicRoughness {
        color: Rgb::new(0.5, 0.25, 1.0).into(),
        metallic: 0.3.into(),
        roughness: 0.4.into(),
        transmission: 0.1.into(),
        solid: true,
        ior: 1.75,
        specular: 0.8.into(),
        specular_color: Rgb::new(1.0, 2.0, 0.5).into(),
        clearcoat: 0.2.into(),
        clearcoat_roughness: 0.2.into(),
        sheen: Rgb::new(1.0, 0.5, 0.0).into(),
        sheen_roughness: 0.4.into(),
        ..MetallicRoughness::default()
    };
    assert_material(&fixture, expected);
    assert_material(
        &Fixture::new().with(&format!("{PRIMITIVE}/material"), Value::Null),
        MetallicRoughness::default(),
    );
}

#[test]
fn specular_glossiness_reflects_its_specular_colour() {
    let model = json!({ "diffuseFactor": [0, 0, 0, 1], "specularFactor": [0.9, 0.5, 0.1] });
    let fixture = Fixture::new()
        .material(json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": model } }));
    assert_close(&fixture.picture(), &[Rgb::new(0.9, 0.5, 0.1); 4], 0.02);
    assert_warns(&fixture.load(), WarningKind::Unsupported, "approximated");
}

#[test]
fn only_a_thick_volume_absorbs() {
    let glass = |thickness: f64| {
        let volume = json!({ "thicknessFactor": thickness, "attenuationDistance": 2, "attenuationColor": [1, 0.5, 0.25] });
        let extensions = json!({ "KHR_materials_transmission": { "transmissionFactor": 1 }, "KHR_materials_volume": volume });
        Fixture::new()
            .material(json!({ "name": "wine", "extensions": extensions }))
            .load()
            .description
    };
    let (thin, thick) = (glass(0.0), glass(0.1));
    assert!(thin.media.is_empty() && thin.objects[0].interface.is_none());
    let interface = thick.objects[0].interface.unwrap();
    assert_eq!((interface.inside.map(|id| id.0), interface.outside), (Some(0), None));
    let absorption = Rgb::new(0.0, 0.5, 1.0) * std::f64::consts::LN_2;
    let expected = ("wine", Medium::homogeneous(Coefficients::new(absorption, BLACK), 0.0));
    assert_eq!(format!("{:.9?}", thick.media), format!("{:.9?}", [expected]));
}

#[test]
fn punctual_lights_have_their_units_and_cones() {
    let above = json!({ "translation": [0, 0, 2] });
    let lit = |light: Value| {
        let view = json!({ "xmag": 0.001, "ymag": 0.001, "znear": 0, "zfar": 9 });
        Fixture::new()
            .material(matte())
            .with("/cameras/0/orthographic", view)
            .lit(light, above.clone())
    };
    let sun = lit(json!({ "type": "directional", "intensity": PI, "color": [1, 0.5, 0] }));
    assert_close(&sun.picture(), &[Rgb::new(1.0, 0.5, 0.0); 4], 1e-4);
    assert_close(
        &lit(json!({ "type": "point", "intensity": 4.0 * PI })).picture(),
        &[WHITE; 4],
        1e-4,
    );
    let from_watts = lit(json!({ "type": "point", "intensity": 683.0 * 4.0 * PI, "range": 9 }));
    let from_watts = from_watts.with("/asset/generator", json!("Khronos glTF Blender I/O v4.2.57"));
    assert_close(&from_watts.picture(), &[WHITE; 4], 1e-4);
    assert_warns(&from_watts.load(), WarningKind::Note, "683");
    assert_warns(&from_watts.load(), WarningKind::Unsupported, "range");
    // The spot is turned 0.5 radians from the square.
    for (outer, share) in [(0.4, 0.0), (1.0, (0.5f64.cos() - 1f64.cos()) / (1.0 - 1f64.cos()))] {
        let spot = lit(
            json!({ "type": "spot", "intensity": 4.0 * PI, "spot": { "outerConeAngle": outer } }),
        );
        let spot = spot.with("/nodes/2/rotation", json!([0.25f64.sin(), 0, 0, 0.25f64.cos()]));
        assert_close(&spot.picture(), &[WHITE * share * share; 4], 1e-3);
    }
}

#[test]
fn a_camera_ignores_scale_and_a_missing_one_is_added_with_a_sky() {
    let scaled = Fixture::new().with("/nodes/1/scale", json!([3, 3, 3]));
    assert_shows(&scaled, [RED, GREEN, BLUE, WHITE]);
    let wide = scaled.with("/cameras/0/orthographic/xmag", json!(4)).load();
    assert_eq!(wide.description.camera.projection, Projection::Orthographic(2.0));
    assert_eq!((wide.settings.width, wide.settings.height), (640, 160));
    let mut material = matte();
    material["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 0, 0, 1]);
    let bare = Fixture::new().material(material).with("/nodes/1", json!({})).load();
    assert_warns(&bare, WarningKind::Note, "no camera");
    assert_warns(&bare, WarningKind::Note, "no light");
    let picture = render(&bare, 9, 9);
    assert_close(&[picture[0], picture[40]], &[WHITE, RED], 0.05);
}

#[test]
fn instances_act_before_their_node() {
    let mut fixture = Fixture::new().with("/nodes/0/scale", json!([2, 2, 2]));
    let attributes = json!({
        "TRANSLATION": fixture.floats("VEC3", &[0., 0., 0., 5., 0., 0.]),
        "ROTATION": fixture.floats("VEC4", &[0., 0., 0., 1., 0., 0., 0.6, 0.6]),
        "SCALE": fixture.floats("VEC3", &[1., 1., 1., 3., 1., 1.])
    });
    let imported =
        fixture.with("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes", attributes).load();
    assert_close(&extent(&imported, 1), &[DVec3::new(8., -6., 0.), DVec3::new(12., 6., 0.)], 1e-9);
    assert!(Arc::ptr_eq(mesh(&imported, 0), mesh(&imported, 1)));
}

fn morphed_and_skinned() -> Fixture {
    let mut fixture =
        Fixture::new().attribute("WEIGHTS_0", "VEC4", &[0.75, 0.25, 0., 0.].repeat(4));
    let joints = fixture.accessor("VEC4", 5121, 4, &[0, 1, 0, 0].repeat(4));
    let shifts = fixture.floats("VEC3", &[0., 0., -2.].repeat(4));
    let unbind = [glam::Mat4::IDENTITY, glam::Mat4::from_translation(glam::Vec3::NEG_X * 4.0)];
    let unbind = fixture.floats("MAT4", &unbind.map(|matrix| matrix.to_cols_array()).concat());
    fixture.push("nodes", json!({ "translation": [0, 1, 0], "children": [3] }));
    fixture.push("nodes", json!({ "translation": [12, 0, 0] }));
    fixture
        .with(&format!("{PRIMITIVE}/attributes/JOINTS_0"), json!(joints))
        .with(&format!("{PRIMITIVE}/targets"), json!([{ "POSITION": shifts }]))
        .with("/meshes/0/weights", json!([0.5]))
        .with("/skins", json!([{ "joints": [2, 3], "inverseBindMatrices": unbind }]))
        .with("/nodes/0", json!({ "mesh": 0, "skin": 0, "translation": [50, 0, 0] }))
}

#[test]
fn the_rest_pose_has_morph_weights_and_joints() {
    let channel = json!({ "sampler": 0, "target": { "path": "pointer" } });
    let animations = json!([{ "channels": [channel], "samplers": [{ "input": 0, "output": 0 }] }]);
    let fixture = morphed_and_skinned().with("/animations", animations);
    assert_eq!(extent(&fixture.load(), 0), [DVec3::new(1., 0., -1.), DVec3::new(3., 2., -1.)]);
    let playing = fixture.load_with(&[("animation.frame", "0")]).unwrap();
    assert_warns(&playing, WarningKind::Unsupported, "only the places and the morph weights");
    assert_eq!(extent(&fixture.with("/nodes/0/weights", json!([2])).load(), 0)[0].z, -4.0);
}

#[test]
fn bad_normals_are_repaired() {
    let normals = [0., 0., 0., f32::NAN, 0., 1., 0., 0., 1., 0., 0., 1.];
    let clean = Fixture::new().material(matte());
    let flawed = clean.clone().attribute("NORMAL", "VEC3", &normals);
    assert_warns(&flawed.load(), WarningKind::Repaired, "2 of 4 normals");
    assert_close(&flawed.picture(), &clean.picture(), 1e-6);
}

#[test]
fn what_is_left_out_is_named_once_with_its_line() {
    let coat = json!({ "clearcoatNormalTexture": { "index": 0 } });
    let fixture = Fixture::new()
        .with("/extensionsUsed", json!(["VENDOR_fur", "EXT_texture_avif"]))
        .with("/extensionsRequired", json!(["VENDOR_fur"]))
        .with(
            "/materials/0/extensions",
            json!({ "VENDOR_fur": {}, "KHR_materials_clearcoat": coat }),
        )
        .with("/textures/0/source", Value::Null)
        .with("/scenes", json!([{ "nodes": [0, 1], "extras": 7 }, { "name": "empty" }]));
    let imported = fixture.load();
    for words in ["VENDOR_fur", "EXT_texture_avif", "clearcoatNormalTexture", "no image"] {
        assert_warns(&imported, WarningKind::Unsupported, words);
    }
    assert_warns(&imported, WarningKind::Note, "of its 2 scenes");
    let line = imported.warnings[0].location.line.unwrap() as usize;
    assert!(fixture.text().lines().nth(line - 1).unwrap().contains("VENDOR_fur"));
}

#[test]
fn broken_files_name_the_cause() {
    let cases = [
        ("/asset/version", json!("1.0"), "it is glTF 1.0"),
        ("/extensionsRequired", json!(["VENDOR_mesh_compression"]), "needs \"VENDOR_mesh"),
        ("/nodes/0/children", json!([0]), "cycle"),
        ("/nodes", json!([{ "children": [1] }, { "children": [0] }]), "cycle"),
        ("/nodes/0/children", json!([9]), "node 9, but has only 2"),
        ("/nodes/0/mesh", json!(3), "mesh 3, but has only 1"),
        (
            "/accessors/0/count",
            json!(5),
            "accessor 0 has 5 elements, but buffer view 0 has room for 4",
        ),
        ("/accessors/0/count", json!(3), "3 vertices but 4 texture coordinates"),
        ("/accessors/0/type", json!("VEC2"), "but needs 3"),
        (
            "/accessors/0",
            json!({ "type": "VEC3", "componentType": 5126, "count": u64::MAX }),
            "no buffer view",
        ),
        ("/accessors/2/bufferView", json!(0), "a triangle uses vertex 128"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "buffer view 0 reaches beyond"),
        ("/images/0/bufferView", json!(0), "image 0: "),
        ("/images/0", json!({ "uri": "scene.glt" }), "did you mean \"scene.gltf\""),
        ("/images/0", json!({ "uri": "data:image/png;base64,*" }), "data URI is damaged"),
        ("/materials/0/alphaMode", json!("GLASS"), "unknown \"alphaMode\""),
        (
            "/materials/0/extensions/KHR_materials_ior/ior",
            json!("high"),
            "\"ior\" of material 0 must be",
        ),
        ("/cameras/0/orthographic/ymag", json!(0), "camera: "),
        ("/meshes/0/primitives/0/mode", json!(0), "no triangles"),
    ];
    for (pointer, value, cause) in cases {
        let error = Fixture::new().with(pointer, value).error();
        assert!(error.contains("scene.gltf") && error.contains(cause), "{pointer}: {error}");
    }
    for (text, line) in [
        ("{\n\"asset\": {},\n,}", 3),
        ("{\"asset\": {\"version\": \"2.0\"},\n\"scene\": \"one\"}", 2),
    ] {
        assert_eq!(open(&[("a.gltf", text.as_bytes())]).unwrap_err().location.line, Some(line));
    }
}

/// The JSON pointers of all numbers within a value.
fn numbers(json: &Value, pointer: String) -> Vec<String> {
    match json {
        Value::Number(_) => vec![pointer],
        Value::Array(list) => {
            list.iter().zip(0..).flat_map(|(v, i)| numbers(v, format!("{pointer}/{i}"))).collect()
        }
        Value::Object(map) => {
            map.iter().flat_map(|(key, v)| numbers(v, format!("{pointer}/{key}"))).collect()
        }
        _ => Vec::new(),
    }
}

fn rich_fixture() -> Fixture {
    morphed_and_skinned()
        .attribute("NORMAL", "VEC3", &[0., 0., 1.].repeat(4))
        .with("/materials/0/normalTexture/index", json!(0))
        .lit(json!({ "type": "spot", "intensity": 2 }), json!({ "translation": [0, 0, 3] }))
}

/// Damage must give an error that names the file, or else sound meshes.
fn survives(glb: &[u8]) -> bool {
    match open(&[("a.glb", glb)]) {
        Ok(imported) => {
            (0..imported.description.objects.len()).all(|i| mesh(&imported, i).check().is_ok())
        }
        Err(error) => error.location.file.ends_with("a.glb"),
    }
}

#[test]
fn no_number_in_the_json_causes_a_panic() {
    let fixture = rich_fixture();
    for pointer in numbers(&fixture.json, String::new()) {
        for value in [json!(0), json!(3), json!(-1), json!(u32::MAX), json!(u64::MAX), json!(1e300)]
        {
            assert!(survives(&fixture.clone().with(&pointer, value).glb()), "{pointer}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(500) })]

    #[test]
    fn a_cut_or_mutated_glb_never_panics(cut: prop::sample::Index, edits: [(prop::sample::Index, u8); 2]) {
        let fixture = rich_fixture();
        let mut glb = fixture.glb();
        prop_assert!(open(&[("a.glb", &glb[..cut.index(glb.len())])]).is_err());
        // The first edit is in the buffer, where most bytes leave the file readable.
        for ((place, byte), start) in edits.into_iter().zip([glb.len() - fixture.buffer.len(), 0]) {
            *place.get_mut(&mut glb[start..]) = byte;
            prop_assert!(survives(&glb));
        }
    }
}

#[test]
fn every_key_that_nothing_reads_is_named_at_its_line() {
    for (pointer, value, words) in [
        ("/materials/0/pbrMetallicRoughness/roughnesFactor", json!(0), "roughnesFactor"),
        ("/materials/0/emissiveTexture/extensions/VENDOR_blur", json!({}), "VENDOR_blur"),
        ("/materials/0/extensions/KHR_materials_ior/dispersion", json!(1), "dispersion"),
        ("/nodes/1/extensions/KHR_node_hoverability", json!({}), "KHR_node_hoverability"),
        ("/meshes/0/primitives/0/attributes/COLOR_1", json!(0), "COLOR_1"),
        ("/accessors/0/byteStride", json!(12), "byteStride"),
        ("/samplers/0/wrapR", json!(10497), "wrapR"),
        ("/cameras/0/orthographic/skew", json!(1), "skew"),
        ("/lights", json!([]), "lights"),
    ] {
        let fixture = Fixture::new().with(pointer, value);
        let imported = fixture.load();
        assert_warns(&imported, WarningKind::Unsupported, words);
        assert_eq!(flaws(&imported), 1, "{:#?}", imported.warnings);
        let line = imported.warnings[0].location.line.unwrap() as usize;
        assert!(fixture.text().lines().nth(line - 1).unwrap().contains(words), "{pointer}");
    }
}

#[test]
fn what_cannot_change_the_picture_is_passed_over() {
    let mut fixture = Fixture::new()
        .with("/asset/generator", json!("a \"quoted\" tool"))
        .with("/extensionsUsed", json!(["KHR_xmp_json_ld"]))
        .with("/extensions/KHR_xmp_json_ld", json!({ "packets": [{ "dc:title": "sign" }] }))
        .with("/nodes/0/extras", json!({ "anything": 1 }))
        .with("/accessors/0/min", json!([-1, -1, 0]))
        .with("/bufferViews/0/target", json!(34962))
        .with("/samplers/0/minFilter", json!(9987))
        .with("/materials/0/alphaCutoff", json!(0.5))
        .with("/meshes/0/primitives/0/attributes/TEXCOORD_2", json!(1));
    fixture.push("materials", json!({ "unused": true }));
    fixture.push("nodes", json!({ "mesh": 0, "outside": "the scene" }));
    assert_eq!(fixture.load().warnings, []);
}

#[test]
fn morph_targets_move_colours_and_texture_coordinates() {
    let mut fixture = Fixture::new().with("/meshes/0/weights", json!([0.5]));
    let (right, less_green) = (
        fixture.floats("VEC2", &[1., 0.].repeat(4)),
        fixture.floats("VEC3", &[0., -1., 1.].repeat(4)),
    );
    let targets = json!([{ "TEXCOORD_0": right, "COLOR_0": less_green }]);
    let fixture = fixture
        .attribute("COLOR_0", "VEC3", &[1.; 12])
        .with(&format!("{PRIMITIVE}/targets"), targets);
    assert_shows(&fixture, [GREEN, RED, WHITE, BLUE]);
    assert_eq!(mesh(&fixture.load(), 0).colors, [Vec4::new(1.0, 0.5, 1.0, 1.0); 4]);
}

#[test]
fn generated_tangents_turn_with_the_normal_map() {
    let half_turn =
        json!({ "index": 0, "extensions": { "KHR_texture_transform": { "rotation": PI } } });
    let imported = Fixture::new().with("/materials/0/normalTexture", half_turn).load();
    let tangents = &mesh(&imported, 0).tangents;
    assert!(
        tangents.len() >= 4
            && tangents.iter().all(|it| it.abs_diff_eq(Vec4::new(-1.0, 0.0, 0.0, 1.0), 1e-6))
    );
}

#[test]
fn large_meshes_of_the_same_accessors_are_one() {
    let mut fixture = Fixture::new().with("/scenes/0/nodes", json!([0, 2]));
    let positions = fixture.floats("VEC3", &CORNERS.repeat(20_000));
    let mut fixture =
        fixture.with(&format!("{PRIMITIVE}/attributes"), json!({ "POSITION": positions }));
    let twin = fixture.push("meshes", fixture.json["meshes"][0].clone());
    fixture.push("nodes", json!({ "mesh": twin, "weights": [0] }));
    let imported = open(&[("a.glb", &fixture.glb())]).unwrap();
    assert!(Arc::ptr_eq(mesh(&imported, 0), mesh(&imported, 1)));
}

#[test]
fn texture_coordinates_that_are_not_finite_are_repaired() {
    let flawed = Fixture::new().attribute("TEXCOORD_1", "VEC2", &[f32::NAN; 8]);
    assert_warns(&flawed.load(), WarningKind::Repaired, "4 of 4 texture coordinates");
    assert_shows(&flawed, [RED, GREEN, BLUE, WHITE]);
}

fn glowing(color: [u8; 3]) -> Value {
    json!({ "emissiveFactor": color, "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] } })
}

#[test]
fn a_culled_back_shows_what_is_behind_it() {
    let mut fixture = Fixture::new();
    fixture.push("materials", glowing([1, 0, 0]));
    let mut cover = fixture.json["meshes"][0].clone();
    cover["primitives"][0]["material"] = json!(1);
    fixture.push("meshes", cover);
    fixture.push("nodes", json!({ "mesh": 1, "translation": [0, 0, 1], "rotation": [0, 1, 0, 0] }));
    let fixture = fixture.with("/scenes/0/nodes", json!([0, 1, 2]));
    let mut seen = fixture.load();
    seen.settings.max_depth = Some(0);
    assert_close(&render(&seen, 2, 2), &[RED, GREEN, BLUE, WHITE], 1e-6);
    assert_eq!(flaws(&seen), 0);
    let mut covered = fixture.with("/materials/1/doubleSided", json!(true)).load();
    covered.settings.max_depth = Some(0);
    assert_close(&render(&covered, 2, 2), &[RED; 4], 1e-6);
}

#[test]
fn the_units_of_lights_never_depend_on_their_brightness() {
    for (generator, choice, scale) in [
        ("an editor", None, 1.0),
        ("Khronos glTF Blender I/O v1.8.19", None, 1.0),
        ("Khronos glTF Blender I/O v3.10.2", None, 683.0),
        ("Khronos glTF Blender I/O v5.0.21", Some("unitless"), 1.0),
        ("an editor", Some("photometric"), 683.0),
    ] {
        for lux in [0.01, 40.0, 60.0, 1e5] {
            let sun = json!({ "type": "directional", "intensity": lux });
            let fixture = Fixture::new().material(matte()).lit(sun, json!({}));
            let fixture = fixture.with("/asset/generator", json!(generator));
            let loaded =
                fixture.load_with(&Vec::from_iter(choice.map(|it| (LIGHT_UNITS, it)))).unwrap();
            assert_close(&[render(&loaded, 1, 1)[0] * PI * scale / lux], &[WHITE], 1e-4);
        }
    }
}

#[test]
fn a_glowing_detail_keeps_the_sky_and_a_lamp_does_not() {
    let lights = |fixture: &Fixture, definitions| {
        Vec::from_iter(
            fixture.load_with(definitions).unwrap().description.lights.into_iter().map(|it| it.0),
        )
    };
    let mut badge = Fixture::new();
    let map = badge.texture(2, &[[9, 9, 9, 255], [0; 4], [0; 4], [0; 4]]);
    let badge = badge.with("/materials/0/emissiveTexture", map);
    assert_eq!(lights(&badge, &[]), ["sky"]);
    assert!(
        lights(&Fixture::new(), &[]).is_empty()
            && lights(&badge, &[(ENVIRONMENT, "none")]).is_empty()
    );
    assert_eq!(lights(&Fixture::new().with("/nodes/1", json!({})), &[]), ["sky"]);
    assert_eq!(lights(&Fixture::new(), &[(ENVIRONMENT, "studio")]), ["environment"]);
    assert!(
        badge.load_with(&[(ENVIRONMENT, "lost.hdr")]).unwrap_err().message.contains("lost.hdr")
    );
}

#[test]
fn cameras_and_variants_are_chosen_by_name_or_number() {
    let mut fixture = Fixture::new();
    fixture.push("cameras", json!({ "name": "lens", "perspective": { "yfov": 1, "znear": 0.1 } }));
    fixture.push("nodes", json!({ "name": "far", "camera": 1, "translation": [0, 0, 9] }));
    fixture.push("materials", glowing([0, 0, 1]));
    let mappings =
        json!({ "KHR_materials_variants": { "mappings": [{ "material": 1, "variants": [1] }] } });
    let fixture = fixture
        .with("/scenes/0/nodes", json!([0, 1, 2]))
        .with(
            "/extensions/KHR_materials_variants/variants",
            json!([{ "name": "plain" }, { "name": "navy" }]),
        )
        .with(&format!("{PRIMITIVE}/extensions"), mappings);
    let eye = |name| {
        fixture.load_with(&[(CAMERA, name)]).map(|it| it.description.camera.to_world.translation)
    };
    assert_eq!(["0", "1", "far", "lens"].map(|it| eye(it).unwrap().z), [4.0, 9.0, 9.0, 9.0]);
    assert!(eye("auto").unwrap().x > 0.0);
    assert!(eye("2").unwrap_err().message.contains("it has these: 0, 1 \"far\""));

    let picture = |name| fixture.load_with(&[(VARIANT, name)]).map(|it| render(&it, 2, 2));
    assert_close(&picture("navy").unwrap(), &[BLUE; 4], 1e-6);
    assert_close(&picture("0").unwrap(), &[RED, GREEN, BLUE, WHITE], 1e-6);
    assert!(picture("teal").unwrap_err().message.contains("navy"));
    assert_eq!(flaws(&fixture.load()), 0);
}

/// One second long, with a channel for a path of the square's node.
fn animated(
    mut fixture: Fixture,
    path: &str,
    interpolation: &str,
    shape: &str,
    values: &[f32],
) -> Fixture {
    let (input, output) = (fixture.floats("SCALAR", &[0.0, 1.0]), fixture.floats(shape, values));
    let animation = json!({
        "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
        "channels": [{ "sampler": 0, "target": { "node": 0, "path": path } }]
    });
    fixture.with("/animations", json!([animation]))
}

#[test]
fn animations_interpolate_and_the_automatic_camera_holds_still() {
    let at = |fixture: &Fixture, frame| fixture.load_with(&[("animation.frame", frame)]).unwrap();
    let slide = |interpolation, values| {
        animated(Fixture::new(), "translation", interpolation, "VEC3", values)
    };
    let line = [0., 0., 0., 8., 0., 0.];
    let spline = [[0.; 3], [0.; 3], [16., 0., 0.], [0.; 3], [8., 0., 0.], [0.; 3]];
    // At a quarter of the way, Hermite's weights are 5/32 for the end and 9/64 for the first slope.
    for (fixture, x) in [
        (slide("LINEAR", &line), 2.0),
        (slide("STEP", &line), 0.0),
        (slide("CUBICSPLINE", spline.as_flattened()), 3.5),
    ] {
        assert_eq!(
            ["6", "24"].map(|it| at(&fixture, it).description.objects[0].transform.translation.x),
            [x, 8.0]
        );
        assert_eq!((fixture.load().frames, flaws(&fixture.load())), (25, 0));
    }
    // The second quaternion is a quarter turn, written the long way round.
    let half = -FRAC_1_SQRT_2 as f32;
    let turn = animated(
        Fixture::new(),
        "rotation",
        "LINEAR",
        "VEC4",
        &[0., 0., 0., 1., 0., 0., half, half],
    );
    let axis = at(&turn, "8").description.objects[0].transform.x_axis;
    assert_close(&[axis], &[DVec3::new(0.75f64.sqrt(), 0.5, 0.0)], 1e-6);

    let mut morph = Fixture::new();
    let target = morph.floats("VEC3", &[[4., 0., 0.]; 4].concat());
    let morph = morph.with(&format!("{PRIMITIVE}/targets"), json!([{ "POSITION": target }]));
    assert_eq!(
        extent(&at(&animated(morph, "weights", "LINEAR", "SCALAR", &[0., 1.]), "12"), 0)[0].x,
        1.0
    );

    let bare = slide("LINEAR", &line).with("/nodes/1", json!({}));
    let [first, last] = ["0", "24"].map(|it| at(&bare, it).description.camera.to_world);
    assert_eq!(first, last);
    assert!(bare.load_with(&[("animation.frame", "25")]).unwrap_err().message.contains("0-24"));
    assert!(slide("LINEAR", &line[..3]).load_with(&[("animation.frame", "1")]).is_err());
}

#[test]
fn meshopt_views_and_webp_images_are_unpacked() {
    let mut fixture = Fixture::new();
    let corners: Vec<_> = CORNERS.iter().flat_map(|it| it.to_le_bytes()).collect();
    let (mut vertices, mut indices) = (vec![0; 1024], vec![0; 1024]);
    let size = meshoptimizer::encode_vertex_buffer(&mut vertices, 1024, &corners, 4, 12).unwrap();
    let vertices = fixture.view(&vertices[..size]);
    let size =
        meshoptimizer::encode_index_buffer(&mut indices, 1024, &[0u32, 1, 2, 0, 2, 3], 6).unwrap();
    let indices = fixture.view(&indices[..size]);
    for (view, packed, mode, count, stride) in
        [(0, vertices, "ATTRIBUTES", 4, 12), (2, indices, "TRIANGLES", 6, 2)]
    {
        let mut source = fixture.json["bufferViews"][packed].clone();
        (source["mode"], source["count"], source["byteStride"]) =
            (json!(mode), json!(count), json!(stride));
        fixture.json["bufferViews"][view] = json!({ "buffer": 1, "byteLength": count * stride, "extensions": { "EXT_meshopt_compression": source } });
    }
    // One that nothing reads, as are those of an animation at rest.
    fixture.push("bufferViews", fixture.json["bufferViews"][0].clone());
    let mut webp = Cursor::new(Vec::new());
    let texels =
        image::RgbaImage::from_raw(2, 2, QUADRANTS.map(|[r, g, b, _]| [r, g, b, 255]).concat())
            .unwrap();
    texels.write_to(&mut webp, image::ImageFormat::WebP).unwrap();
    let image = fixture.view(webp.get_ref());
    let fixture = fixture
        .with("/accessors/2/componentType", json!(5123))
        .with("/images/0/bufferView", json!(image))
        .with(
            "/textures/0",
            json!({ "sampler": 0, "extensions": { "EXT_texture_webp": { "source": 0 } } }),
        )
        .with("/extensionsRequired", json!(["EXT_meshopt_compression", "EXT_texture_webp"]));
    assert_shows(&fixture, [RED, GREEN, BLUE, WHITE]);
    assert_eq!(flaws(&fixture.load()), 0);

    let count = "/bufferViews/0/extensions/EXT_meshopt_compression/count";
    assert!(fixture.clone().with(count, json!(1u64 << 40)).error().contains("cannot hold"));
    let unknown =
        fixture.with("/textures/0/extensions", json!({ "EXT_texture_avif": { "source": 0 } }));
    assert!(
        unknown
            .with("/extensionsRequired", json!(["EXT_texture_avif"]))
            .error()
            .contains("EXT_texture_avif")
    );
}

#[test]
fn grooves_stretch_a_highlight_their_way_and_a_film_colours_it() {
    let metal = |extensions: Value, light: [f64; 3]| {
        let material = json!({ "pbrMetallicRoughness": { "roughnessFactor": 0.2, "baseColorFactor": [0.5, 0.5, 0.5, 1] }, "extensions": extensions });
        let view = json!({ "xmag": 0.001, "ymag": 0.001, "znear": 0, "zfar": 9 });
        let fixture = Fixture::new().material(material).with("/cameras/0/orthographic", view);
        let fixture = fixture.lit(json!({ "type": "point" }), json!({ "translation": light }));
        assert_eq!(flaws(&fixture.load()), 0);
        fixture.picture()[0]
    };
    // The rotation is counter-clockwise from the tangent.
    let grooves = json!({ "KHR_materials_anisotropy": { "anisotropyStrength": 0.8, "anisotropyRotation": PI / 4.0 } });
    let [along, across] = [1.0, -1.0].map(|y| metal(grooves.clone(), [1.0, y, 2.0]).x);
    assert!(along > 100.0 * across, "{along} {across}");

    let film = |nanometres: f64| {
        let film = json!({ "iridescenceFactor": 1, "iridescenceIor": 2, "iridescenceThicknessMaximum": nanometres });
        metal(json!({ "KHR_materials_iridescence": film }), [0.0, 0.0, 2.0])
            / metal(json!({}), [0.0, 0.0, 2.0])
    };
    // Half a wave of green in the film leaves green as it was, and dims the others.
    let green = film(542.0 / 4.0);
    assert!((green.y - 1.0).abs() < 0.05 && green.x < 0.95 && green.z < 0.8, "{green}");
    assert_close(&[film(0.0)], &[WHITE], 1e-9);
}

#[test]
fn a_hidden_node_hides_the_meshes_and_lights_below_it_but_no_camera() {
    let visible = |is: bool| json!({ "KHR_node_visibility": { "visible": is } });
    let mut fixture = Fixture::new().lit(json!({ "type": "point" }), json!({}));
    let copy = fixture.push("nodes", json!({ "mesh": 0, "extensions": visible(true) }));
    let parent = fixture.push("nodes", json!({ "children": [1, 2, copy] }));
    let fixture = fixture.with("/scenes/0/nodes", json!([0, parent]));
    let counts = |fixture: &Fixture| {
        let imported = fixture.load();
        assert_eq!(flaws(&imported), 0);
        (imported.description.objects.len(), imported.description.lights.len())
    };
    assert_eq!(counts(&fixture), (2, 1));
    let hidden = fixture.with(&format!("/nodes/{parent}/extensions"), visible(false));
    assert_eq!(counts(&hidden), (1, 0));
    assert_close(&hidden.picture(), &Fixture::new().picture(), 1e-6);
}

#[test]
fn a_leaf_passes_its_share_of_the_light_from_behind() {
    let leaf =
        json!({ "diffuseTransmissionFactor": 0.5, "diffuseTransmissionColorFactor": [1, 0.5, 0] });
    let seen = |metallic: f64| {
        let material = json!({
            "pbrMetallicRoughness": { "metallicFactor": metallic }, "doubleSided": true,
            "extensions": { "KHR_materials_diffuse_transmission": leaf }
        });
        let sun = json!({ "type": "directional", "intensity": PI });
        Fixture::new().material(material).lit(sun, json!({ "rotation": [0, 1, 0, 0] })).picture()
    };
    assert_close(&seen(0.0), &[Rgb::new(0.5, 0.25, 0.0); 4], 0.05);
    assert_close(&seen(1.0), &[BLACK; 4], 1e-9);
}
