//! Reads Mitsuba's `.serialized` files, which hold compressed meshes and end with their offsets.

use glam::{DVec2, DVec3};
use pathscope_render::Mesh;

use crate::diagnostic::WithWarnings;
use crate::diagnostic::{Location, Result, WarningKind};
use crate::files::{self, ByteReader};

const HAS_NORMALS: u32 = 0x1;
const HAS_UVS: u32 = 0x2;
const HAS_COLORS: u32 = 0x8;
/// Asks for flat shading, which Mitsuba 3.9.1 does not heed.
const HAS_FACE_NORMALS: u32 = 0x10;
const IS_SINGLE: u32 = 0x1000;
const IS_DOUBLE: u32 = 0x2000;

pub(crate) fn parse(content: &[u8], index: u32, at: &Location) -> WithWarnings<Mesh> {
    let [0x1c, 0x04, version @ (3 | 4), 0, ..] = *content else {
        return Err(at.error("this is not a serialized mesh of version 3 or 4"));
    };
    let start = if index == 0 { Some(0) } else { offset(content, version, index) };
    let compressed = start.and_then(|start| content.get(start.checked_add(4)?..));
    let compressed =
        compressed.ok_or_else(|| at.error(format!("it has no shape with the index {index}")))?;
    let unpacked = files::unpack(flate2::read::ZlibDecoder::new(compressed), compressed.len(), at)?;

    let mut bytes = ByteReader { rest: &unpacked, at };
    let flags = bytes.u32()?;
    // Version 4 has a name here.
    while version == 4 && bytes.array()? != [0] {}
    let [vertices, triangles] =
        [bytes.array()?, bytes.array()?].map(|count| u64::from_le_bytes(count) as usize);
    let mut attribute = |present: bool, width: usize| -> Result<Vec<f64>> {
        let count = if present { vertices.saturating_mul(width) } else { 0 };
        Ok(if flags & IS_DOUBLE == 0 {
            bytes.f32s(count)?.map(f64::from).collect()
        } else {
            bytes.chunks(count)?.iter().copied().map(f64::from_le_bytes).collect()
        })
    };
    let mut mesh = Mesh::default();
    mesh.positions = attribute(true, 3)?.chunks(3).map(DVec3::from_slice).collect();
    mesh.normals = attribute(flags & HAS_NORMALS != 0, 3)?
        .chunks(3)
        .map(|n| DVec3::from_slice(n).as_vec3())
        .collect();
    mesh.uvs = attribute(flags & HAS_UVS != 0, 2)?
        .chunks(2)
        .map(|uv| DVec2::from_slice(uv).as_vec2())
        .collect();
    mesh.colors = attribute(flags & HAS_COLORS != 0, 3)?
        .chunks(3)
        .map(|c| DVec3::from_slice(c).as_vec3().extend(1.0))
        .collect();
    let indices = bytes.chunks::<4>(triangles.saturating_mul(3))?;
    mesh.triangles =
        indices.as_chunks().0.iter().map(|corners| corners.map(u32::from_le_bytes)).collect();
    let (mesh, mut warnings) = super::checked(mesh, at)?;
    let unread =
        flags & !(HAS_NORMALS | HAS_UVS | HAS_COLORS | HAS_FACE_NORMALS | IS_SINGLE | IS_DOUBLE);
    if unread != 0 {
        warnings.push(
            at.warning(WarningKind::Unsupported, format!("the flags {unread:#x} are ignored")),
        );
    }
    warnings.extend(bytes.left_over());
    Ok((mesh, warnings))
}

fn offset(content: &[u8], version: u8, index: u32) -> Option<usize> {
    let (table, count) = content.split_last_chunk()?;
    let width = if version == 4 { 8 } else { 4 };
    let later = u32::from_le_bytes(*count).checked_sub(index)?.checked_sub(1)?;
    let entry = table.rchunks_exact(width).nth(later as usize)?;
    entry.iter().rfold(0, |offset: u64, byte| offset << 8 | u64::from(*byte)).try_into().ok()
}
