//! Reads a mesh from a PLY file, and names each property that it leaves unread.

use std::cell::Cell;

use glam::{DVec2, DVec3, DVec4, Vec4};
use pathscope_render::Mesh;

use super::MeshFile;
use super::ply_syntax::{Element, Header, Reader, Scalar};
use super::polygon::triangulate;
use crate::diagnostic::{Location, Result, Warning, WarningKind, WithWarnings};

const UVS: &[[&str; 2]] =
    &[["u", "v"], ["s", "t"], ["texture_u", "texture_v"], ["texture_s", "texture_t"]];
/// Those that start with `color_` are how Mitsuba stores an attribute named `color`.
const COLORS: &[[&str; 3]] = &[
    ["red", "green", "blue"],
    ["r", "g", "b"],
    ["diffuse_red", "diffuse_green", "diffuse_blue"],
    ["color_0", "color_1", "color_2"],
    ["color_1", "color_2", "color_3"],
    ["color_r", "color_g", "color_b"],
    ["color_x", "color_y", "color_z"],
];
const ALPHAS: &[[&str; 1]] = &[["alpha"], ["a"]];
/// What scanners and editors record about a vertex or a face. No renderer shows it.
const BOOKKEEPING: &[&str] = &["confidence", "intensity", "quality", "flags", "face_indices"];
const IMAGE_ENDINGS: &[&str] = &[".png", ".jpg", ".jpeg", ".tga", ".bmp", ".tif", ".tiff", ".exr"];

/// The corners of all faces. They wait for the positions, which may come after them.
#[derive(Default)]
struct Polygons {
    corners: Vec<u32>,
    sizes: Vec<u32>,
    colors: Vec<Vec4>,
}

/// The latest value of each property of an element.
struct Row<'a> {
    element: &'a Element,
    values: Vec<Cell<f64>>,
}

/// The places of a colour's properties.
#[derive(Clone, Copy)]
struct ColorPlaces([usize; 3], Option<[usize; 1]>);

pub(super) fn parse(bytes: &[u8], file: &Location) -> WithWarnings<MeshFile> {
    let mut reader = Reader::new(bytes, file);
    let header = reader.header()?;
    let (mut result, mut polygons) = (MeshFile::default(), Polygons::default());
    let vertex_count = header.elements.iter().find(|e| e.name == "vertex").map_or(0, |e| e.count);
    for element in &header.elements {
        match element.name.as_str() {
            "vertex" => vertices(&mut reader, element, &mut result, file)?,
            "face" => faces(&mut reader, element, vertex_count, &mut polygons, file)?,
            _ => reader.rows(element, |_, _| {}, || Ok(()))?,
        }
    }
    let Polygons { corners, sizes, colors } = polygons;
    let (mut mesh, mut rest) = (std::mem::take(&mut result.mesh), &corners[..]);
    mesh.triangles.reserve_exact(corners.len().saturating_sub(2 * sizes.len()));
    for (index, polygon) in
        sizes.iter().filter_map(|&size| rest.split_off(..size as usize)).enumerate()
    {
        triangulate(polygon, &mesh.positions, &mut mesh.triangles)
            .map_err(|cause| file.error(cause))?;
        if let Some(color) = colors.get(index) {
            result.face_colors.resize(mesh.triangles.len(), *color);
        }
    }
    let (mesh, mut warnings) = super::checked(mesh, file)?;
    let losses = [
        (sizes.iter().any(|&size| size < 3), "faces with fewer than three corners are ignored"),
        (reader.has_more(), "it holds more data than its header says, and the rest is ignored"),
    ];
    let losses = losses.into_iter().filter(|(applies, _)| *applies);
    warnings.extend(losses.map(|(_, message)| file.warning(WarningKind::Unsupported, message)));
    Ok((MeshFile { mesh, unread: unread(&header), ..result }, warnings))
}

fn vertices(
    reader: &mut Reader<'_>,
    element: &Element,
    result: &mut MeshFile,
    file: &Location,
) -> Result<()> {
    let row = Row::new(element);
    let position =
        row.claim(&[["x", "y", "z"]]).ok_or_else(|| file.error("its vertices lack x, y or z"))?;
    let (normal, uv, color) = (row.claim(&[["nx", "ny", "nz"]]), row.claim(UVS), row.claim_color());
    result.has_integer_colors =
        color.is_some_and(|ColorPlaces([red, ..], _)| row.full_scale(red) != 1.0);
    let mesh: &mut Mesh = &mut result.mesh;
    let store = |place: usize, value| row.values[place].set(value);
    reader.rows(element, store, || {
        let position = DVec3::from(row.get(position));
        if !position.is_finite() {
            return Err(format!(
                "vertex {} has a position that is not finite",
                mesh.positions.len()
            ));
        }
        mesh.positions.push(position);
        mesh.normals.extend(normal.map(|places| DVec3::from(row.get(places)).as_vec3()));
        mesh.uvs.extend(uv.map(|places| DVec2::from(row.get(places)).as_vec2()));
        mesh.colors.extend(color.map(|places| row.color(places)));
        Ok(())
    })
}

fn faces(
    reader: &mut Reader<'_>,
    element: &Element,
    vertex_count: usize,
    polygons: &mut Polygons,
    file: &Location,
) -> Result<()> {
    let is_corners = |name: &str| matches!(name, "vertex_indices" | "vertex_index");
    let list = element.properties.iter().position(|it| it.length.is_some() && is_corners(&it.name));
    match list {
        Some(list) => element.properties[list].is_read.set(true),
        None if element.count == 0 => {}
        None => {
            return Err(
                file.error("its faces have no list named \"vertex_indices\" or \"vertex_index\"")
            );
        }
    }
    let row = Row::new(element);
    let (color, size, bad) = (row.claim_color(), Cell::new(0), Cell::new(None));
    let store = |place: usize, value: f64| {
        if Some(place) != list {
            return row.values[place].set(value);
        }
        polygons.corners.push(value as u32);
        size.set(size.get() + 1);
        let is_vertex = f64::from(value as u32) == value && (value as usize) < vertex_count;
        bad.set(bad.get().or((!is_vertex).then_some(value)));
    };
    reader.rows(element, store, || {
        polygons.sizes.push(size.take());
        polygons.colors.extend(color.map(|places| row.color(places)));
        bad.get().map_or(Ok(()), |index| {
            Err(format!("a face uses vertex {index}, but there are {vertex_count}, counted from 0"))
        })
    })
}

/// One warning for each element with properties that were not read, and for each texture that a
/// comment names.
fn unread(Header { elements, comments }: &Header) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for Element { name, properties, .. } in elements.iter().filter(|element| element.count > 0) {
        let unread = properties.iter().filter(|it| !it.is_read.get());
        let (idle, lost): (Vec<_>, Vec<_>) =
            unread.partition(|it| BOOKKEEPING.contains(&&*it.name));
        for (kind, properties) in [(WarningKind::Unsupported, lost), (WarningKind::Note, idle)] {
            let names: Vec<_> = properties.iter().map(|it| &it.name).collect();
            let message = format!("the properties {names:?} of each {name:?} are ignored");
            warnings.extend(properties.first().map(|first| first.at.warning(kind, message)));
        }
    }
    for (words, at) in comments {
        let names_texture = |word: &String| {
            let word = word.to_lowercase();
            word == "texturefile" || IMAGE_ENDINGS.iter().any(|ending| word.ends_with(ending))
        };
        if words.iter().any(names_texture) {
            let message = format!("the texture that {:?} names is ignored", words.join(" "));
            warnings.push(at.warning(WarningKind::Unsupported, message));
        }
    }
    warnings
}

impl<'a> Row<'a> {
    fn new(element: &'a Element) -> Self {
        Self { element, values: vec![Cell::new(0.0); element.properties.len()] }
    }

    /// The places of the first of these sets of properties that is all there. Marks them as read.
    fn claim<const N: usize>(&self, choices: &[[&str; N]]) -> Option<[usize; N]> {
        let properties = &self.element.properties;
        let place = |name| properties.iter().position(|it| it.length.is_none() && it.name == name);
        let places = choices.iter().map(|names| names.map(place)).find(|it| !it.contains(&None))?;
        let places = places.map(Option::unwrap_or_default);
        places.iter().for_each(|&place| properties[place].is_read.set(true));
        Some(places)
    }

    fn claim_color(&self) -> Option<ColorPlaces> {
        self.claim(COLORS).map(|rgb| ColorPlaces(rgb, self.claim(ALPHAS)))
    }

    fn get<const N: usize>(&self, places: [usize; N]) -> [f64; N] {
        places.map(|place| self.values[place].get())
    }

    fn color(&self, ColorPlaces(rgb, alpha): ColorPlaces) -> Vec4 {
        let share = |place: usize| self.values[place].get() / self.full_scale(place);
        let [red, green, blue] = rgb.map(share);
        DVec4::new(red, green, blue, alpha.map_or(1.0, |[place]| share(place))).as_vec4()
    }

    /// The value of a colour's property that stands for 1.
    fn full_scale(&self, place: usize) -> f64 {
        match self.element.properties[place].scalar {
            Scalar::Float(_) => 1.0,
            Scalar::Unsigned(2) => 65535.0,
            Scalar::Unsigned(_) | Scalar::Signed(_) => 255.0,
        }
    }
}
