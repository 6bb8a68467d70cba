//! The connected pieces of a mesh, their holes, and the triangles that face the wrong way.

use glam::DVec3;
use pathscope_render::{Bounds, Mesh};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::triangle::corners;

/// Vertices are one if they are this close, as a share of the mesh's size.
const WELD: f64 = 1e-6;

/// A gap that is narrower than this share of its edges' length is a T-junction, and no hole.
const SLIT: f64 = 1e-4;

/// Triangles that hang together, with the minority of [`Topology::is_turned`] put right.
#[derive(Default)]
pub(super) struct Shell {
    pub triangles: Vec<u32>,
    /// The edges around its holes, each with its triangle.
    pub rim: Vec<([u32; 2], u32)>,
    area: f64,
    hole_area: f64,
    /// Negative if it faces inwards.
    pub volume: f64,
    /// Whether it is shallow and has no overhang, like water with waves of any steepness.
    is_relief: bool,
}

impl Shell {
    /// What it would take to close it, as a share of its area: 0 for a solid, 0.2 for a box with
    /// no lid, 0.5 for a dome and 1 for a flat sheet.
    pub fn openness(&self) -> f64 {
        // A sheet with triangles on both sides has no rim, but holds nothing.
        let holds_something = self.volume.abs() > 1e-7 * self.area * self.area.sqrt();
        if holds_something && !self.is_relief { self.hole_area / self.area } else { 1.0 }
    }

    pub fn is_closed(&self) -> bool {
        self.openness() == 0.0
    }

    /// Whether it is too flat to have an inside.
    pub fn is_sheet(&self) -> bool {
        self.openness() > 0.7
    }
}

pub(super) struct Topology {
    pub shells: Vec<Shell>,
    /// By triangle.
    pub shell_of: Vec<u32>,
    /// By triangle: whether it faces the other way than most that it is joined to.
    pub is_turned: Vec<bool>,
}

/// A side of a triangle, between welded vertices in rising order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HalfEdge {
    ends: [u32; 2],
    triangle: u32,
    opposite: u32,
    rises: bool,
}

impl Topology {
    pub fn new(mesh: &Mesh) -> Self {
        let used = mesh.triangles.as_flattened().iter().map(|&i| mesh.positions[i as usize]);
        let tolerance = WELD * Bounds::around(used).size().max_element().max(0.0);
        let welded = weld(&mesh.positions, tolerance);
        let mut pieces = DisjointSets::new(welded.len());
        let mut sides = Vec::with_capacity(3 * mesh.triangles.len());
        for (triangle, corners) in (0..).zip(&mesh.triangles) {
            let [a, b, c] = corners.map(|index| welded[index as usize]);
            for (from, to, opposite) in [(a, b, c), (b, c, a), (c, a, b)] {
                pieces.join(from, to, false);
                if a != b && b != c && c != a {
                    let ends = [from.min(to), from.max(to)];
                    sides.push(HalfEdge { ends, triangle, opposite, rises: from < to });
                }
            }
        }
        sides.par_sort_unstable();
        let is_turned = minority(&sides, mesh.triangles.len());

        let mut topology = Self { shells: Vec::new(), shell_of: Vec::new(), is_turned };
        let mut shell_at = FxHashMap::default();
        for (triangle, corners) in (0..).zip(&mesh.triangles) {
            let root = pieces.find(welded[corners[0] as usize]).0;
            let index = *shell_at.entry(root).or_insert_with(|| {
                topology.shells.push(Shell::default());
                topology.shells.len() - 1
            });
            let [a, b, c] =
                corners.map(|i| mesh.positions[i as usize] - mesh.positions[root as usize]);
            let normal = (b - a).cross(c - a) * topology.sense(triangle);
            let shell = &mut topology.shells[index];
            shell.triangles.push(triangle);
            shell.area += 0.5 * normal.length();
            shell.volume += a.dot(normal) / 6.0;
            topology.shell_of.push(index as u32);
        }
        topology.add_holes(mesh, &sides, tolerance, &mut pieces);
        let reliefs: Vec<_> =
            topology.shells.iter().map(|it| topology.is_relief(mesh, it)).collect();
        topology.shells.iter_mut().zip(reliefs).for_each(|(shell, is_so)| shell.is_relief = is_so);
        topology
    }

    fn is_relief(&self, mesh: &Mesh, shell: &Shell) -> bool {
        let areas = shell.triangles.iter().map(|&triangle| {
            let [a, b, c] = corners(mesh, triangle);
            0.5 * (b - a).cross(c - a) * self.sense(triangle)
        });
        let (up, base) = areas.clone().sum::<DVec3>().normalize_and_length();
        shell.volume.abs() < 0.1 * base * base.sqrt()
            && areas.map(|area| area.dot(up).abs()).sum::<f64>() < 1.1 * base
    }

    /// -1 for a triangle that is turned, else 1.
    pub fn sense(&self, triangle: u32) -> f64 {
        if self.is_turned[triangle as usize] { -1.0 } else { 1.0 }
    }

    fn add_holes(
        &mut self,
        mesh: &Mesh,
        sides: &[HalfEdge],
        tolerance: f64,
        pieces: &mut DisjointSets,
    ) {
        let position = |vertex: u32| mesh.positions[vertex as usize];
        let mut loops = DisjointSets::new(mesh.positions.len());
        let (mut open, mut free) = (Vec::new(), Vec::new());
        for edge in sides.chunk_by(|a, b| a.ends == b.ends).filter(|edge| edge.len() % 2 == 1) {
            let rises = |side: &&HalfEdge| side.rises != self.is_turned[side.triangle as usize];
            let HalfEdge { ends: [low, high], triangle, .. } = edge[0];
            let mostly_rises = 2 * edge.iter().filter(rises).count() > edge.len();
            open.push((if mostly_rises { [low, high] } else { [high, low] }, triangle));
            free.extend((edge.len() == 1).then_some(low));
            loops.join(low, high, false);
        }
        // A doubled face or an inner wall leaves a loop too, but none with a free edge.
        let holes: FxHashSet<_> = free.into_iter().map(|vertex| loops.find(vertex).0).collect();
        let mut open: Vec<_> =
            open.into_iter().map(|edge| (loops.find(edge.0[0]).0, edge)).collect();
        open.sort_unstable();
        for hole in open.chunk_by(|a, b| a.0 == b.0).filter(|it| holes.contains(&it[0].0)) {
            let (start, (_, triangle)) = hole[0];
            let ends =
                || hole.iter().map(|(_, (ends, _))| ends.map(|v| position(v) - position(start)));
            let area = 0.5 * ends().map(|[a, b]| a.cross(b)).sum::<DVec3>();
            let length: f64 = ends().map(|[a, b]| a.distance(b)).sum();
            if area.length() > length * tolerance.max(SLIT * length / hole.len() as f64) {
                let shell = &mut self.shells[self.shell_of[triangle as usize] as usize];
                shell.rim.extend(hole.iter().map(|(_, edge)| edge));
                shell.hole_area += area.length();
                // The volume is that of the shell with a lid on each hole.
                let middle = ends().map(|[a, _]| a).sum::<DVec3>() / hole.len() as f64;
                shell.volume -=
                    (middle + position(start) - position(pieces.find(start).0)).dot(area) / 3.0;
            }
        }
    }
}

/// For each vertex, the one that stands for all at its position. Seams of UVs and normals repeat them.
fn weld(positions: &[DVec3], tolerance: f64) -> Vec<u32> {
    // No ordinary mesh has many vertices in a plane across this direction.
    let across = DVec3::new(0.561_7, 0.683_1, 0.466_9).normalize();
    let mut order: Vec<_> = (0..).zip(positions).map(|(index, p)| (p.dot(across), index)).collect();
    order.par_sort_unstable_by(|a: &(f64, u32), b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let mut welded = vec![0; positions.len()];
    for (place, &(height, index)) in order.iter().enumerate() {
        let earlier = order[..place].iter().rev().take(256);
        let mut near = earlier.take_while(|it| height - it.0 <= tolerance).map(|it| it.1 as usize);
        let twin = near.find(|&it| positions[it].distance(positions[index as usize]) <= tolerance);
        welded[index as usize] = twin.map_or(index, |twin| welded[twin]);
    }
    welded
}

/// Two triangles face the same way if they run along their common edge in opposite directions.
fn minority(sides: &[HalfEdge], count: usize) -> Vec<bool> {
    let mut patches = DisjointSets::new(count);
    for edge in sides.chunk_by(|a, b| a.ends == b.ends) {
        // More than two have no right way, and a triangle is no neighbour of its own copy.
        if let [a, b] = edge
            && a.opposite != b.opposite
        {
            patches.join(a.triangle, b.triangle, a.rises == b.rises);
        }
    }
    let members: Vec<_> = (0..count as u32).map(|triangle| patches.find(triangle)).collect();
    let mut lead = vec![0i64; count];
    for &(root, differs) in &members {
        lead[root as usize] += if differs { -1 } else { 1 };
    }
    members.into_iter().map(|(root, differs)| differs == (lead[root as usize] >= 0)).collect()
}

/// Disjoint sets. Each member knows whether it differs from the root, which is the lowest.
struct DisjointSets(Vec<(u32, bool)>);

impl DisjointSets {
    fn new(count: usize) -> Self {
        Self((0..count as u32).map(|member| (member, false)).collect())
    }

    fn find(&mut self, mut member: u32) -> (u32, bool) {
        let mut differs = false;
        loop {
            let (parent, step) = self.0[member as usize];
            if parent == member {
                return (member, differs);
            }
            let (grandparent, next_step) = self.0[parent as usize];
            self.0[member as usize] = (grandparent, step != next_step);
            (member, differs) = (grandparent, differs != (step != next_step));
        }
    }

    fn join(&mut self, a: u32, b: u32, differ: bool) {
        let ((a, a_differs), (b, b_differs)) = (self.find(a), self.find(b));
        if a != b {
            self.0[a.max(b) as usize] = (a.min(b), differ != (a_differs != b_differs));
        }
    }
}
