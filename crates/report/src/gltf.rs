//! Path segments as glTF.
//!
//! Each kind has a node of exact lines. Blender reads those as bare edges, which show no colour, so
//! each kind also has a node of thin glowing tubes.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::io::{self, Write};

use glam::{DVec3, Vec3};
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::{Target, View};
use gltf_json::material::{EmissiveFactor, PbrBaseColorFactor, StrengthFactor};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Buffer, Index, Material, Mesh, Node, Root, Scene};
use pathscope_observe::{Segment, SegmentKind};
use pathscope_render::srgb_to_linear;

use crate::lines::is_drawable;
use crate::page::data_url;

/// A tube's radius is this share of the median length of the camera rays.
const RADIUS: f64 = 5e-4;
const SIDES: u32 = 3;

/// Writes `.glb` if `is_binary`, and else a `.gltf` that holds its own data.
pub fn write(out: &mut impl Write, segments: &[Segment], is_binary: bool) -> io::Result<()> {
    let segments: Vec<_> = segments.iter().filter(|it| is_drawable(it)).collect();
    // Points count from the first hit, so that single precision will do in a far-away scene.
    let origin = segments.first().map_or(Vec3::ZERO, |first| first.to.as_vec3());
    let radius = RADIUS * scale(&segments);
    let (mut file, mut nodes) = (Document::default(), Vec::new());
    for &kind in SegmentKind::ALL {
        let own = segments.iter().filter(|segment| segment.kind == kind);
        let ends: Vec<_> =
            own.map(|it| [it.from, it.to].map(|end| end - origin.as_dvec3())).collect();
        if ends.is_empty() {
            continue;
        }
        let color = DVec3::from(kind.color().map(|it| srgb_to_linear(it.into())));
        let mut lines = file.primitive(Mode::Lines, ends.as_flattened());
        let colors = file.accessor(&vec![color; 2 * ends.len()]);
        lines.attributes.insert(Valid(Semantic::Colors(0)), colors);
        nodes.push(file.node(kind.name().into(), lines, origin));

        let corners: Vec<_> = ends.iter().flat_map(|ends| tube(*ends, radius)).collect();
        let mut tubes = file.primitive(Mode::Triangles, &corners);
        tubes.material = Some(file.root.push(glowing(kind.name(), color.as_vec3())));
        nodes.push(file.node(format!("{}_tubes", kind.name()), tubes, origin));
    }
    let scene = Scene { nodes, name: None, extensions: None, extras: Default::default() };
    file.root.scene = Some(file.root.push(scene));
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

fn glowing(name: &str, color: Vec3) -> Material {
    let mut material = Material { name: Some(name.into()), ..Material::default() };
    material.emissive_factor = EmissiveFactor(color.into());
    material.pbr_metallic_roughness.base_color_factor =
        PbrBaseColorFactor(color.extend(1.0).into());
    material.pbr_metallic_roughness.metallic_factor = StrengthFactor(0.0);
    material
}

/// A glTF file with one buffer.
#[derive(Default)]
struct Document {
    root: Root,
    data: Vec<u8>,
}

impl Document {
    fn accessor(&mut self, points: &[DVec3]) -> Index<Accessor> {
        let points = || points.iter().map(|point| point.as_vec3());
        let start = self.data.len();
        self.data.extend(points().flat_map(|point| point.to_array()).flat_map(f32::to_le_bytes));
        let view = self.root.push(View {
            buffer: Index::new(0),
            byte_offset: Some(start.into()),
            byte_length: (self.data.len() - start).into(),
            byte_stride: None,
            target: Some(Valid(Target::ArrayBuffer)),
            name: None,
            extensions: None,
            extras: Default::default(),
        });
        let [min, max] = [Vec3::min, Vec3::max]
            .map(|pick| points().reduce(pick).map(|it| it.to_array().as_slice().into()));
        self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset: None,
            count: points().len().into(),
            component_type: Valid(GenericComponentType(ComponentType::F32)),
            type_: Valid(Type::Vec3),
            min,
            max,
            normalized: false,
            sparse: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        })
    }

    fn primitive(&mut self, mode: Mode, points: &[DVec3]) -> Primitive {
        Primitive {
            mode: Valid(mode),
            attributes: BTreeMap::from([(Valid(Semantic::Positions), self.accessor(points))]),
            indices: None,
            material: None,
            targets: None,
            extensions: None,
            extras: Default::default(),
        }
    }

    fn node(&mut self, name: String, primitive: Primitive, origin: Vec3) -> Index<Node> {
        let mesh = self.root.push(Mesh {
            name: Some(name.clone()),
            primitives: vec![primitive],
            weights: None,
            extensions: None,
            extras: Default::default(),
        });
        let (name, translation) = (Some(name), Some(origin.into()));
        self.root.push(Node { name, mesh: Some(mesh), translation, ..Node::default() })
    }

    fn write(mut self, out: &mut impl Write, is_binary: bool) -> io::Result<()> {
        self.root.asset.generator = Some("Pathscope".into());
        // The format forbids an empty buffer.
        self.root.buffers.extend((!self.data.is_empty()).then(|| Buffer {
            byte_length: self.data.len().into(),
            uri: (!is_binary).then(|| data_url("application/octet-stream", &self.data)),
            name: None,
            extensions: None,
            extras: Default::default(),
        }));
        let json = self.root.to_vec()?;
        if is_binary { write_glb(out, json, self.data) } else { out.write_all(&json) }
    }
}

/// A header, and then each chunk after its length and its type.
fn write_glb(out: &mut impl Write, mut json: Vec<u8>, data: Vec<u8>) -> io::Result<()> {
    json.resize(json.len().next_multiple_of(4), b' ');
    let chunks = [(b"JSON", json), (b"BIN\0", data)];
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
