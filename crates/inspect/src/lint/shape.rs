//! What is worked out once for a shape, however many objects share it.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec3;
use pathscope_render::{Bounds, Mesh, Shape};

use super::shells::{Shell, Topology};
use super::triangle::{around, corners, is_overruled, normal};
use crate::box_tree::BoxTree;

/// A shape as triangles. A disk is a polygon, and a sphere an octahedron that only gives it a topology.
pub(super) struct LintShape {
    pub mesh: Arc<Mesh>,
    pub topology: Topology,
    pub tree: BoxTree,
    /// The triangles with no area.
    pub degenerate: Vec<u32>,
    /// The others that face the wrong way.
    pub turned: Vec<u32>,
    /// Whether the normals at their vertices face the right way all the same.
    pub normals_hide_turned: bool,
    /// The closed shells that face outwards, and those that face inwards.
    pub closed: [Vec<u32>; 2],
    pub has_open_shells: bool,
}

impl LintShape {
    pub fn new(shape: &Shape) -> Self {
        let mesh = match shape {
            Shape::Mesh(mesh) => Arc::clone(mesh),
            Shape::Disk => Arc::new(polygon()),
            _ => Arc::new(octahedron()),
        };
        let count = mesh.triangles.len();
        let (topology, tree) = rayon::join(
            || Topology::new(&mesh),
            || BoxTree::new((0..count as u32).map(|triangle| around(corners(&mesh, triangle)))),
        );
        let all = || 0..count as u32;
        let has_area = |&triangle: &u32| normal(corners(&mesh, triangle)).is_some();
        let degenerate = all().filter(|triangle| !has_area(triangle)).collect();
        let turned: Vec<_> =
            all().filter(|&it| topology.is_turned[it as usize]).filter(has_area).collect();
        let normals_hide_turned = turned.iter().all(|&it| is_overruled(&mesh, it));
        let closed = [1.0, -1.0].map(|sign| {
            let shells = (0..).zip(&topology.shells);
            shells
                .filter(|(_, it)| it.is_closed() && it.volume * sign > 0.0)
                .map(|it| it.0)
                .collect()
        });
        let has_open_shells = !topology.shells.iter().all(Shell::is_closed);
        Self {
            mesh,
            topology,
            tree,
            degenerate,
            turned,
            normals_hide_turned,
            closed,
            has_open_shells,
        }
    }

    #[inline]
    pub fn corners(&self, triangle: u32) -> [DVec3; 3] {
        corners(&self.mesh, triangle)
    }

    pub fn bounds_of(&self, shell: &Shell) -> Bounds {
        Bounds::around(shell.triangles.iter().flat_map(|&triangle| self.corners(triangle)))
    }

    /// Whether a shell fills most of the directions from a point (van Oosterom and Strackee 1983).
    pub fn surrounds(&self, shell: &Shell, point: DVec3) -> bool {
        let half_solid_angle = |&triangle: &u32| {
            let [a, b, c] = self.corners(triangle).map(|it| (it - point).normalize_or_zero());
            let angle = libm::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a));
            angle * self.topology.sense(triangle)
        };
        let bounds = self.bounds_of(shell);
        point.clamp(bounds.min, bounds.max) == point
            && (shell.triangles.iter().map(half_solid_angle).sum::<f64>() / TAU).abs() > 0.5
    }
}

fn polygon() -> Mesh {
    const SIDES: u32 = 32;
    let corner = |index| {
        let (sin, cos) = libm::sincos(TAU * f64::from(index) / f64::from(SIDES));
        DVec3::new(cos, sin, 0.0)
    };
    Mesh::new((0..SIDES).map(corner).collect(), (2..SIDES).map(|i| [0, i - 1, i]).collect())
}

fn octahedron() -> Mesh {
    let positions = vec![DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y, DVec3::Z, DVec3::NEG_Z];
    Mesh::new(positions, (0..4).flat_map(|i| [[i, (i + 1) % 4, 4], [(i + 1) % 4, i, 5]]).collect())
}
