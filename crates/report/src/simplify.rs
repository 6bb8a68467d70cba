//! Makes a mesh small enough to send.

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

/// Vertices in the order of their first use, and triangles.
pub(crate) type Mesh = (Vec<Vec3>, Vec<[u32; 3]>);

/// Welds the vertices that coincide. While more than `most` triangles are left, it welds those
/// in each cell of an ever coarser grid.
pub(crate) fn simplify(positions: &[Vec3], triangles: &[[u32; 3]], most: usize) -> Mesh {
    if triangles.len() <= most {
        return weld(positions, triangles, |point| point.to_array().map(f32::to_bits));
    }
    let low = positions.iter().copied().fold(Vec3::INFINITY, Vec3::min);
    let extent = positions.iter().copied().fold(low, Vec3::max) - low;
    let mut cell = extent.max_element().max(f32::MIN_POSITIVE) / (most as f32).sqrt();
    loop {
        let mesh = weld(positions, triangles, |point| ((point - low) / cell).as_uvec3().into());
        if mesh.1.len() <= most {
            return mesh;
        }
        cell *= (mesh.1.len() as f32 / most as f32).sqrt().max(1.2);
    }
}

fn weld(positions: &[Vec3], triangles: &[[u32; 3]], key: impl Fn(Vec3) -> [u32; 3]) -> Mesh {
    let (mut kept, mut indices, mut seen) =
        (Vec::new(), FxHashMap::default(), FxHashSet::default());
    let mut index_of = |old: u32| {
        let point = positions[old as usize];
        *indices.entry(key(point)).or_insert_with(|| {
            kept.push(point);
            kept.len() as u32 - 1
        })
    };
    let welded = triangles.iter().map(|triangle| triangle.map(&mut index_of));
    let triangles =
        welded.filter(|&[a, b, c]| a != b && b != c && c != a && seen.insert([a, b, c])).collect();
    (kept, triangles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_is_welded_whole_or_keeps_its_extent_within_the_budget() {
        let corners = |i: u32| [0, 1, 101, 1, 102, 101].map(|step| i / 100 * 101 + i % 100 + step);
        let place = |i: u32| Vec3::new((i % 101) as f32, (i / 101) as f32, 0.0);
        let positions: Vec<_> = (0..10_000).flat_map(corners).map(place).collect();
        let triangles: Vec<_> = (0..20_000).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();

        let (vertices, whole) = simplify(&positions, &triangles, 20_000);
        assert_eq!((vertices.len(), whole.len()), (101 * 101, 20_000));
        let (vertices, few) = simplify(&positions, &triangles, 1000);
        assert!((400..=1000).contains(&few.len()), "{}", few.len());
        assert!(vertices.iter().any(|vertex| vertex.x > 90.0 && vertex.y > 90.0));
    }
}
