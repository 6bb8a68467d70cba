//! Builds the binary tree with `obvhs`, in pieces when the scene is large.

use std::time::Duration;

use glam::{Vec3, Vec3A};
use obvhs::aabb::Aabb;
use obvhs::triangle::Triangle;
use obvhs::{BvhBuildParams, bvh2, splits};
use rayon::prelude::*;

use super::collapse;
use super::item::Item;
use super::layout::{Bvh, Child, Node};

/// The builder needs some 300 bytes an item, so larger scenes are cut into pieces of at most this
/// many. The cuts depend on the items alone, never on the number of threads.
const PIECE: usize = 1 << 20;

impl Bvh {
    /// `corners` gives the corners of a triangle by object and primitive.
    pub fn build(items: &mut [Item], corners: &(impl Fn(u32, u32) -> [Vec3; 3] + Sync)) -> Self {
        Self::build_in_pieces(items, PIECE, corners)
    }

    pub fn build_in_pieces(
        items: &mut [Item],
        piece: usize,
        corners: &(impl Fn(u32, u32) -> [Vec3; 3] + Sync),
    ) -> Self {
        if items.is_empty() {
            return Self { nodes: vec![Node::EMPTY], leaves: Vec::new(), depth: 1 };
        }
        if items.len() <= piece {
            let (boxes, owners) = split_and_pad(items, corners);
            let params = BvhBuildParams { max_prims_per_leaf: 1, ..BvhBuildParams::medium_build() };
            let binary = bvh2::builder::build_bvh2(&boxes, params, &mut Duration::default());
            drop(boxes);
            let item_of = |index: u32| &items[owners[index as usize] as usize];
            return collapse::collapse(&binary, item_of, corners);
        }
        let eighths: Vec<_> = halve(items).into_iter().flat_map(halve).flat_map(halve).collect();
        let pieces =
            eighths.into_par_iter().map(|part| Self::build_in_pieces(part, piece, corners));
        Self::join(pieces.collect())
    }

    /// Puts up to eight trees under one root.
    fn join(pieces: Vec<Self>) -> Self {
        let mut whole = Self::default();
        whole.nodes.reserve_exact(1 + pieces.iter().map(|p| p.nodes.len()).sum::<usize>());
        whole.leaves.reserve_exact(pieces.iter().map(|p| p.leaves.len()).sum());
        whole.nodes.push(Node::EMPTY);
        for (slot, mut piece) in pieces.into_iter().enumerate() {
            let (first_node, first_leaf) = (whole.nodes.len(), whole.leaves.len());
            for child in piece.nodes.iter_mut().flat_map(|node| &mut node.children) {
                match Child(*child).kind() {
                    Child::NODE => *child += first_node as u32,
                    Child::LEAF => *child += first_leaf as u32,
                    _ => {}
                }
            }
            let planes = piece.nodes[0].planes;
            let min = planes.map(|[low, _]| low.into_iter().fold(f32::INFINITY, f32::min));
            let max = planes.map(|[_, high]| high.into_iter().fold(f32::NEG_INFINITY, f32::max));
            whole.nodes[0].set(slot, Child::new(Child::NODE, first_node), min, max);
            whole.nodes.append(&mut piece.nodes);
            whole.leaves.append(&mut piece.leaves);
            whole.depth = whole.depth.max(piece.depth + 1);
        }
        whole
    }
}

/// Cuts the items in two at the median of their widest axis.
fn halve(items: &mut [Item]) -> [&mut [Item]; 2] {
    let center = |item: &Item| item.min + item.max;
    let (low, high) = items
        .iter()
        .map(center)
        .fold((Vec3::MAX, Vec3::MIN), |(low, high), c| (low.min(c), high.max(c)));
    let (axis, middle) = ((high - low).max_position(), items.len() / 2);
    if middle > 0 {
        items.select_nth_unstable_by(middle, |a, b| center(a)[axis].total_cmp(&center(b)[axis]));
    }
    items.split_at_mut(middle).into()
}

/// The boxes to build on, and the item behind each. A large slanted triangle gets several.
fn split_and_pad(
    items: &[Item],
    corners: &impl Fn(u32, u32) -> [Vec3; 3],
) -> (Vec<Aabb>, Vec<u32>) {
    let (mut owners, wholes): (Vec<u32>, Vec<u32>) =
        (0..items.len() as u32).partition(|&index| items[index as usize].is_triangle());
    let mut boxes: Vec<Aabb> = owners.iter().map(|&index| items[index as usize].aabb()).collect();
    let triangle = |item: &Item| {
        let own = item.is_triangle().then(|| corners(item.object, item.primitive));
        let [v0, v1, v2] = own.unwrap_or_default().map(Vec3A::from);
        Triangle { v0, v1, v2 }
    };
    let triangles: Vec<_> = items.iter().map(triangle).collect();
    let areas = || boxes.iter().map(Aabb::half_area);
    let mean = (areas().map(f64::from).sum::<f64>() / boxes.len().max(1) as f64) as f32;
    let largest = areas().fold(0.0, f32::max);
    splits::split_aabbs_preset(&mut boxes, &mut owners, &triangles, mean, largest);

    boxes.extend(wholes.iter().map(|&index| items[index as usize].aabb()));
    owners.extend(wholes);
    for (aabb, &owner) in boxes.iter_mut().zip(&owners) {
        let item = &items[owner as usize];
        // Rounding can leave a sliver's part inside out; the whole box is always safe.
        let sound = if aabb.min.cmple(aabb.max).all() { *aabb } else { item.aabb() };
        // The builder takes quadratic time on boxes that are all alike, so each gets its own padding.
        let padding =
            item.padding() * (1.0 + (owner.wrapping_mul(0x9e37_79b9) >> 26) as f32 / 16.0);
        *aabb = Aabb::new(sound.min - padding, sound.max + padding);
    }
    (boxes, owners)
}
