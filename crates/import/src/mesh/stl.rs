//! Reads STL, as text or as bytes. A facet's front is told by its corners, and its normal is not read.

use glam::{DVec3, Vec3};
use pathscope_render::Mesh;
use rustc_hash::FxHashMap;

use super::{MeshFile, checked};
use crate::diagnostic::{Location, Result, WarningKind, WithWarnings};
use crate::files::{self, ByteReader};

const HEADER: usize = 80;
const FACET: usize = 50;

pub(super) fn parse(bytes: &[u8], at: &Location) -> WithWarnings<MeshFile> {
    let (mut unread, mut warnings) = (Vec::new(), Vec::new());
    let corners = if is_text(bytes) {
        corners_of_text(&files::decode(bytes), at)?
    } else {
        let mut reader = ByteReader { rest: bytes, at };
        let (_header, count) = (reader.array::<HEADER>()?, reader.u32()?);
        let facets = reader.chunks::<FACET>(count as usize)?;
        warnings.extend(reader.left_over());
        // Programs disagree on what these two bytes mean, and some fill them with spaces.
        if facets.iter().any(|facet| facet[FACET - 2..] != facets[0][FACET - 2..]) {
            unread.push(
                at.warning(WarningKind::Unsupported, "the colours of its facets are ignored"),
            );
        }
        let corner = |bytes: &[u8; 12]| {
            Vec3::from_array([0, 1, 2].map(|it| f32::from_le_bytes(bytes.as_chunks().0[it])))
        };
        facets
            .iter()
            .flat_map(|facet| facet[12..].as_chunks().0)
            .map(|it| corner(it).as_dvec3())
            .collect()
    };
    let (mesh, repairs) = checked(welded(&corners), at)?;
    Ok((MeshFile { mesh, unread, ..MeshFile::default() }, [warnings, repairs].concat()))
}

/// Many binary files start with "solid" too, but they have a zero byte in their count of facets.
fn is_text(bytes: &[u8]) -> bool {
    let start = files::decode(&bytes[..bytes.len().min(2 * HEADER)]).to_lowercase();
    start.trim_start().starts_with("solid") && !start.contains('\0')
}

fn corners_of_text(text: &str, at: &Location) -> Result<Vec<DVec3>> {
    let (mut corners, mut open) = (Vec::new(), Vec::new());
    let mut last = "solid".to_owned();
    for (line, number) in text.lines().zip(1..) {
        let mut words = line.split_whitespace();
        let fail = |message: String| at.line(number).error(message);
        while let Some(word) = words.next() {
            last = word.to_lowercase();
            match &*last {
                "solid" | "endsolid" => break,
                "normal" => drop(words.nth(2)),
                "facet" | "outer" | "loop" | "endfacet" => {}
                "vertex" => {
                    let mut coordinate =
                        || words.next()?.parse().ok().filter(|it: &f64| it.is_finite());
                    let (Some(x), Some(y), Some(z)) = (coordinate(), coordinate(), coordinate())
                    else {
                        return Err(fail("a vertex needs three finite numbers".into()));
                    };
                    open.push(DVec3::new(x, y, z));
                }
                "endloop" if open.len() == 3 => corners.append(&mut open),
                "endloop" => {
                    return Err(fail(format!("a facet has {} vertices, but needs 3", open.len())));
                }
                _ => return Err(fail(format!("unknown word {:?}", format!("{word:.40}")))),
            }
        }
    }
    match &*last {
        "endsolid" if open.is_empty() => Ok(corners),
        _ => Err(at.line(text.lines().count()).error("it is cut off before \"endsolid\"")),
    }
}

/// Each facet repeats its corners. Shared ones take a sixth of the memory, and can be smoothed.
fn welded(corners: &[DVec3]) -> Mesh {
    let (mut positions, mut places) = (Vec::new(), FxHashMap::default());
    let mut index = |corner: DVec3| {
        *places.entry((corner + 0.0).to_array().map(f64::to_bits)).or_insert_with(|| {
            positions.push(corner);
            positions.len() as u32 - 1
        })
    };
    let triangles =
        corners.as_chunks().0.iter().map(|three: &[DVec3; 3]| three.map(&mut index)).collect();
    Mesh::new(positions, triangles)
}
