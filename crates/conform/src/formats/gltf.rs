//! glTF 2.0, as one file of text.

use std::collections::BTreeSet;

use base64::Engine;
use glam::{DMat3, DQuat, Vec3};
use serde_json::{Value, json};

use crate::picture::{HEIGHT, WIDTH};
use crate::scene::{Material, Rgb, Scene, Shape, Triangle};

const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const LIGHTS: &str = "KHR_lights_punctual";

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    /// Gives the index of their accessor.
    fn add(&mut self, triangles: &[Triangle]) -> usize {
        let vectors: Vec<_> = triangles.iter().flatten().map(|it| it.as_vec3()).collect();
        let [min, max] =
            [Vec3::min, Vec3::max].map(|pick| vectors.iter().copied().fold(vectors[0], pick));
        self.accessors.push(json!({
            "bufferView": self.views.len(), "componentType": FLOAT, "type": "VEC3",
            "count": vectors.len(), "min": min.to_array(), "max": max.to_array(),
        }));
        self.views.push(json!({
            "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": 12 * vectors.len(),
            "target": ARRAY_BUFFER,
        }));
        self.bytes.extend(vectors.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
        self.accessors.len() - 1
    }
}

pub(super) fn write(scene: &Scene) -> String {
    let ([right, up, forward], [near, _]) = (scene.camera.axes(), scene.camera.clip_range());
    let rotation = DQuat::from_mat3(&DMat3::from_cols(right, up, -forward)).to_array();
    let eye = scene.camera.eye.to_array();
    let mut nodes = vec![json!({"camera": 0, "translation": eye, "rotation": rotation})];
    let (mut buffer, mut meshes) = (Buffer::default(), Vec::new());
    for (index, object) in scene.objects.iter().enumerate() {
        let Shape::Mesh { triangles, normals } = &object.shape else {
            unreachable!("glTF has no spheres")
        };
        let mut attributes = json!({"POSITION": buffer.add(triangles)});
        if !normals.is_empty() {
            attributes["NORMAL"] = buffer.add(normals).into();
        }
        meshes.push(json!({"primitives": [{"attributes": attributes, "material": index}]}));
        nodes.push(json!({"mesh": index}));
    }
    let materials: Vec<_> = scene.objects.iter().map(|it| material(&it.material)).collect();
    let extensions = materials.iter().filter_map(|it| it["extensions"].as_object());
    let mut used: BTreeSet<_> = extensions.flat_map(|it| it.keys().map(String::as_str)).collect();
    let data = base64::engine::general_purpose::STANDARD.encode(&buffer.bytes);
    let mut root = json!({
        "asset": {"version": "2.0"},
        "extras": {"width": WIDTH, "height": HEIGHT, "spp": scene.samples},
        "cameras": [{"type": "perspective", "perspective": {
            "yfov": scene.camera.fov.to_radians(), "znear": near,
            "aspectRatio": WIDTH as f64 / HEIGHT as f64,
        }}],
        "meshes": meshes, "materials": materials,
        "accessors": buffer.accessors, "bufferViews": buffer.views,
        "buffers": [{
            "byteLength": buffer.bytes.len(),
            "uri": format!("data:application/octet-stream;base64,{data}"),
        }],
    });
    if let Some(light) = scene.point_light {
        let (color, intensity) = color_and_strength(light.intensity);
        let lights = json!([{"type": "point", "color": color, "intensity": intensity}]);
        root["extensions"] = json!({LIGHTS: {"lights": lights}});
        let position = light.position.to_array();
        nodes.push(json!({"translation": position, "extensions": {LIGHTS: {"light": 0}}}));
        used.insert(LIGHTS);
    }
    root["extensionsUsed"] = json!(used);
    root["scene"] = 0.into();
    root["scenes"] = json!([{"nodes": Vec::from_iter(0..nodes.len())}]);
    root["nodes"] = nodes.into();
    format!("{root:#}\n")
}

fn color_and_strength(light: Rgb) -> ([f64; 3], f64) {
    let strength = light.max_element().max(1.0);
    ((light / strength).to_array(), strength)
}

fn material(material: &Material) -> Value {
    let base = |color: Rgb, metallic: u8, roughness: u8| {
        json!({
            "baseColorFactor": color.extend(1.0).to_array(),
            "metallicFactor": metallic, "roughnessFactor": roughness,
        })
    };
    let matte = json!({"specularFactor": 0});
    match *material {
        Material::Diffuse(albedo) => json!({
            "pbrMetallicRoughness": base(albedo, 0, 1), "doubleSided": true,
            "extensions": {"KHR_materials_specular": matte},
        }),
        Material::Lamp(radiance) => {
            let (color, strength) = color_and_strength(radiance);
            json!({
                "pbrMetallicRoughness": base(Rgb::ZERO, 0, 1), "emissiveFactor": color,
                "extensions": {
                    "KHR_materials_specular": matte,
                    "KHR_materials_emissive_strength": {"emissiveStrength": strength},
                },
            })
        }
        Material::Mirror(it) => {
            json!({"pbrMetallicRoughness": base(it, 1, 0), "doubleSided": true})
        }
        Material::Glass(index) => json!({
            "pbrMetallicRoughness": base(Rgb::ONE, 0, 0),
            "extensions": {
                "KHR_materials_transmission": {"transmissionFactor": 1},
                "KHR_materials_volume": {"thicknessFactor": 1},
                "KHR_materials_ior": {"ior": index},
            },
        }),
        _ => unreachable!("glTF has no {material:?}"),
    }
}
