//! Loop subdivision (Loop 1987), with the rules for boundaries of Hoppe et al. 1994.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use pathscope_render::Mesh;
use rustc_hash::FxHashMap;

/// Subdivides a mesh, then moves its vertices onto the limit surface and gives them its normals.
pub(super) fn limit_surface(mut mesh: Mesh, levels: u32) -> Mesh {
    for _ in 0..levels {
        mesh = subdivide(&mesh);
    }
    let limit_weight = |valence| 1.0 / (valence + 3.0 / (8.0 * neighbour_weight(valence)));
    mesh.positions = smoothed(&mesh, &edges(&mesh).0, limit_weight, 1.0 / 5.0);
    mesh.normals =
        rings(&mesh).zip(&mesh.positions).map(|(ring, p)| ring.normal(*p).as_vec3()).collect();
    mesh
}

struct Edge {
    ends: [usize; 2],
    /// The corners across from it, one for each triangle.
    opposite: Sum,
}

impl Edge {
    fn is_boundary(&self) -> bool {
        self.opposite.count != 2.0
    }
}

#[derive(Clone, Copy, Default)]
struct Sum {
    total: DVec3,
    count: f64,
}

impl Sum {
    fn add(&mut self, point: DVec3) {
        *self = Self { total: self.total + point, count: self.count + 1.0 };
    }

    /// Gives each of the points this weight, and `center` the rest.
    fn blend(self, center: DVec3, weight: f64) -> DVec3 {
        center * (1.0 - self.count * weight) + self.total * weight
    }
}

/// All edges, and for each triangle the indices of those that start at its corners.
fn edges(mesh: &Mesh) -> (Vec<Edge>, Vec<[u32; 3]>) {
    let (mut edges, mut indices) = (Vec::new(), FxHashMap::default());
    let sides = mesh.triangles.iter().map(|triangle| {
        corners(*triangle).map(|[a, b, across]| {
            let index = *indices.entry((a.min(b), a.max(b))).or_insert_with(|| {
                edges.push(Edge { ends: [a as usize, b as usize], opposite: Sum::default() });
                edges.len() - 1
            });
            edges[index].opposite.add(mesh.positions[across as usize]);
            index as u32
        })
    });
    let sides = sides.collect();
    (edges, sides)
}

/// Each corner of a triangle, followed by the two others.
fn corners([a, b, c]: [u32; 3]) -> [[u32; 3]; 3] {
    [[a, b, c], [b, c, a], [c, a, b]]
}

fn neighbour_weight(valence: f64) -> f64 {
    if valence == 3.0 { 3.0 / 16.0 } else { 3.0 / (8.0 * valence) }
}

fn subdivide(mesh: &Mesh) -> Mesh {
    let (edges, sides) = edges(mesh);
    let mut positions = smoothed(mesh, &edges, neighbour_weight, 1.0 / 8.0);
    positions.extend(edges.iter().map(|edge| {
        let middle = mesh.positions[edge.ends[0]].midpoint(mesh.positions[edge.ends[1]]);
        edge.opposite.blend(middle, if edge.is_boundary() { 0.0 } else { 1.0 / 8.0 })
    }));
    let triangles = mesh.triangles.iter().zip(sides).flat_map(|(&[a, b, c], sides)| {
        let [ab, bc, ca] = sides.map(|edge| mesh.positions.len() as u32 + edge);
        [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
    });
    Mesh::new(positions, triangles.collect())
}

/// Moves each vertex towards its neighbours. One on a boundary heeds only those along it.
fn smoothed(
    mesh: &Mesh,
    edges: &[Edge],
    inner_weight: impl Fn(f64) -> f64,
    boundary_weight: f64,
) -> Vec<DVec3> {
    let mut sums = vec![[Sum::default(); 2]; mesh.positions.len()];
    for edge @ Edge { ends: [a, b], .. } in edges {
        sums[*a][usize::from(edge.is_boundary())].add(mesh.positions[*b]);
        sums[*b][usize::from(edge.is_boundary())].add(mesh.positions[*a]);
    }
    let moved = mesh.positions.iter().zip(sums).map(|(&position, [inner, boundary])| {
        match (boundary.count, inner.count) {
            (2.0, _) => boundary.blend(position, boundary_weight),
            (0.0, 1.0..) => inner.blend(position, inner_weight(inner.count)),
            // It is unused, or several sheets meet here.
            _ => position,
        }
    });
    moved.collect()
}

/// The neighbours of a vertex, counter-clockwise.
struct Ring {
    points: Vec<DVec3>,
    is_closed: bool,
}

fn rings(mesh: &Mesh) -> impl Iterator<Item = Ring> {
    let all_corners = || mesh.triangles.iter().copied().flat_map(corners);
    let following: FxHashMap<_, _> = all_corners().map(|[a, b, c]| ((a, b), c)).collect();
    // For each vertex, the neighbour to start from and the number of triangles.
    let mut fans = vec![(None, 0); mesh.positions.len()];
    for [vertex, neighbour, _] in all_corners() {
        let (start, count) = &mut fans[vertex as usize];
        if start.is_none() || !following.contains_key(&(neighbour, vertex)) {
            *start = Some(neighbour);
        }
        *count += 1;
    }
    fans.into_iter().zip(0..).map(move |((start, count), vertex)| {
        let walk = std::iter::successors(start, |&it| following.get(&(vertex, it)).copied());
        let mut ring: Vec<_> = walk.take(count + 1).collect();
        let is_closed = ring.len() > 1 && ring.first() == ring.last();
        ring.truncate(ring.len() - usize::from(is_closed));
        Ring { points: ring.into_iter().map(|it| mesh.positions[it as usize]).collect(), is_closed }
    })
}

impl Ring {
    fn normal(&self, center: DVec3) -> DVec3 {
        let count = self.points.len() as f64;
        let weighted = |weight: &dyn Fn(f64) -> f64| -> DVec3 {
            self.points.iter().zip(0..).map(|(p, i)| (*p - center) * weight(i.into())).sum()
        };
        let (along, across) = match self.points[..] {
            [] | [_] => return DVec3::ZERO,
            _ if self.is_closed => (
                weighted(&|i| libm::cos(TAU * i / count)),
                weighted(&|i| libm::sin(TAU * i / count)),
            ),
            [first, last] => (first - last, first + last - 2.0 * center),
            [first, middle, last] => (first - last, middle - center),
            [first, b, c, last] => (first - last, 2.0 * (b + c - center) - first - last),
            [first, .., last] => {
                let step = PI / (count - 1.0);
                let inner = weighted(&|i| libm::sin(step * i)) * (2.0 - 2.0 * libm::cos(step));
                (first - last, inner - (first + last - 2.0 * center) * libm::sin(step))
            }
        };
        along.cross(across).normalize_or_zero()
    }
}
