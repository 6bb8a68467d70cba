//! Path segments as glTF.
//!
//! Each kind has a node of exact lines. Blender reads those as bare edges, which show no colour, so
//! each kind also has a node of thin glowing tubes.

use std::f64::consts::TAU;
use std::io::{self, Write};

use glam::DVec3;
use pathscope_observe::{Segment, SegmentKind};
use pathscope_render::srgb_to_linear;
use serde_json::{Value, json};

use crate::lines::drawable;
use crate::page::data_url;

const LINES: u32 = 1;
const TRIANGLES: u32 = 4;
const FLOAT: u32 = 5126;
const VERTEX_DATA: u32 = 34962;
/// A tube's radius is this share of the median length of the camera rays.
const RADIUS: f64 = 5e-4;
const SIDES: u32 = 3;

/// Writes `.glb` if `is_binary`, and else a `.gltf` that holds its own data.
pub fn write(out: &mut impl Write, segments: &[Segment], is_binary: bool) -> io::Result<()> {
    let is_drawable = |it: &&Segment| drawable(Some(it.from)).and(drawable(Some(it.to))).is_some();
    let segments: Vec<_> = segments.iter().filter(is_drawable).collect();
    let origin = segments.first().map_or(DVec3::ZERO, |first| first.to);
    let radius = RADIUS * scale(&segments);
    let mut file = File {
        json: json!({"asset": {"version": "2.0", "generator": "Pathscope"}}),
        data: Vec::new(),
    };
    let mut nodes = Vec::new();
    for &kind in SegmentKind::ALL {
        let own = segments.iter().filter(|segment| segment.kind == kind);
        let ends: Vec<_> = own.map(|it| [it.from - origin, it.to - origin]).collect();
        if ends.is_empty() {
            continue;
        }
        let (name, [r, g, b]) = (kind.name(), kind.color().map(|it| srgb_to_linear(it.into())));
        let colors = file.accessor(&vec![DVec3::new(r, g, b); 2 * ends.len()]);
        let lines = json!({"mode": LINES, "attributes": {"POSITION": file.accessor(ends.as_flattened()), "COLOR_0": colors}});
        let surface = json!({"baseColorFactor": [r, g, b, 1], "metallicFactor": 0});
        let material =
            json!({"name": name, "pbrMetallicRoughness": surface, "emissiveFactor": [r, g, b]});
        let corners: Vec<_> = ends.iter().flat_map(|ends| tube(*ends, radius)).collect();
        let tubes = json!({
            "mode": TRIANGLES, "attributes": {"POSITION": file.accessor(&corners)},
            "material": file.push("materials", material),
        });
        for (name, primitive) in [(name.into(), lines), (format!("{name}_tubes"), tubes)] {
            let mesh = file.push("meshes", json!({"name": name, "primitives": [primitive]}));
            nodes.push(file.push(
                "nodes",
                json!({"name": name, "mesh": mesh, "translation": origin.to_array()}),
            ));
        }
    }
    // The format forbids empty lists.
    file.json["scene"] = file
        .push("scenes", if nodes.is_empty() { json!({}) } else { json!({"nodes": nodes}) })
        .into();
    file.write(out, is_binary)
}

fn scale(segments: &[&Segment]) -> f64 {
    let from_camera = segments.iter().filter(|segment| segment.kind == SegmentKind::Camera);
    let mut lengths: Vec<_> = from_camera.map(|it| it.from.distance(it.to)).collect();
    lengths.sort_by(f64::total_cmp);
    lengths.get(lengths.len() / 2).copied().unwrap_or(1.0)
}

/// The corners of its triangles.
fn tube([from, to]: [DVec3; 2], radius: f64) -> impl Iterator<Item = DVec3> {
    let along = (to - from).normalize_or(DVec3::X);
    let across = along.any_orthonormal_vector() * radius;
    let out = move |side: u32| across.rotate_axis(along, TAU * f64::from(side) / f64::from(SIDES));
    (0..SIDES).flat_map(move |side| {
        let (near, next) = (out(side), out(side + 1));
        [from + near, from + next, to + next, from + near, to + next, to + near]
    })
}

struct File {
    json: Value,
    data: Vec<u8>,
}

impl File {
    /// Adds an item to a list, and gives its index.
    fn push(&mut self, list: &str, item: Value) -> usize {
        match &mut self.json[list] {
            Value::Array(items) => {
                items.push(item);
                items.len() - 1
            }
            absent => {
                *absent = json!([item]);
                0
            }
        }
    }

    fn accessor(&mut self, points: &[DVec3]) -> usize {
        let points = || points.iter().map(|point| point.as_vec3());
        let (start, count) = (self.data.len(), points().len());
        self.data.extend(points().flat_map(|point| point.to_array()).flat_map(f32::to_le_bytes));
        let view = json!({"buffer": 0, "byteOffset": start, "byteLength": 12 * count, "target": VERTEX_DATA});
        let view = self.push("bufferViews", view);
        let [min, max] = [glam::Vec3::min, glam::Vec3::max]
            .map(|pick| points().reduce(pick).map(|it| it.to_array()));
        self.push("accessors", json!({"bufferView": view, "componentType": FLOAT, "type": "VEC3", "count": count, "min": min, "max": max}))
    }

    fn write(mut self, out: &mut impl Write, is_binary: bool) -> io::Result<()> {
        if !self.data.is_empty() {
            self.push("buffers", json!({"byteLength": self.data.len()}));
            if !is_binary {
                self.json["buffers"][0]["uri"] =
                    data_url("application/octet-stream", &self.data).into();
            }
        }
        let mut text = self.json.to_string().into_bytes();
        if !is_binary {
            return out.write_all(&text);
        }
        text.resize(text.len().next_multiple_of(4), b' ');
        let chunks = [(b"JSON", text), (b"BIN\0", self.data)];
        let chunks = || chunks.iter().filter(|(_, bytes)| !bytes.is_empty());
        let length = 12 + chunks().map(|(_, bytes)| 8 + bytes.len()).sum::<usize>();
        let length =
            u32::try_from(length).map_err(|_| io::Error::other("a .glb holds at most 4 GiB"))?;
        out.write_all(&[*b"glTF", 2u32.to_le_bytes(), length.to_le_bytes()].concat())?;
        chunks().try_for_each(|(kind, bytes)| {
            out.write_all(&[(bytes.len() as u32).to_le_bytes(), **kind].concat())?;
            out.write_all(bytes)
        })
    }
}
