//! Changes to a mesh that cure its usual mistakes.

use glam::{DAffine3, DVec3};
use pathscope_render::Mesh;
use rustc_hash::FxHashMap;

/// For each vertex, the first at its position. Seams of UVs and normals repeat them.
fn welded(mesh: &Mesh) -> Vec<u32> {
    let mut first_at = FxHashMap::default();
    let key = |position: &DVec3| (position.as_vec3() + 0.0).to_array().map(f32::to_bits);
    (0..)
        .zip(&mesh.positions)
        .map(|(index, it)| *first_at.entry(key(it)).or_insert(index))
        .collect()
}

/// Moves each vertex along its normal, by a length in the world that `to_world` places it in.
pub(crate) fn inflated(mesh: &Mesh, to_world: DAffine3, length: f64) -> Mesh {
    let (firsts, matrix) = (welded(mesh), to_world.matrix3);
    let triangles = mesh.triangles.iter().map(|it| it.map(|index| firsts[index as usize]));
    let placed = mesh.positions.iter().map(|position| matrix * *position);
    let normals = Mesh::new(placed.collect(), triangles.collect()).smooth_normals();
    let step = matrix.inverse() * (length * matrix.determinant().signum());
    let mut mesh = mesh.clone();
    for (position, first) in mesh.positions.iter_mut().zip(firsts) {
        *position += step * normals[first as usize].as_dvec3();
    }
    mesh
}

/// Covers each hole with a fan of triangles from its middle.
pub(crate) fn with_holes_filled(mesh: &Mesh) -> Mesh {
    let mut filled = mesh.clone();
    for rim in rims(mesh) {
        let position = |index: u32| mesh.positions[index as usize];
        let middle = rim.iter().map(|[from, _]| position(*from)).sum::<DVec3>() / rim.len() as f64;
        for [from, to] in rim {
            let corners = [(to, position(to)), (from, position(from)), (from, middle)];
            let normal = (position(from) - position(to)).cross(middle - position(to));
            let first = filled.positions.len() as u32;
            for (like, position) in corners {
                add_vertex(&mut filled, like as usize, position, normal.normalize_or_zero());
            }
            filled.triangles.push([first, first + 1, first + 2]);
        }
    }
    filled
}

/// The loops of the edges that only one triangle has, each as that triangle runs along it.
fn rims(mesh: &Mesh) -> Vec<Vec<[u32; 2]>> {
    let firsts = welded(mesh);
    let first = |index: u32| firsts[index as usize];
    let edges = || mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let key = |[a, b]: [u32; 2]| (first(a).min(first(b)), first(a).max(first(b)));
    let mut uses = FxHashMap::<_, u32>::default();
    edges().for_each(|edge| *uses.entry(key(edge)).or_default() += 1);
    let open: Vec<_> =
        edges().filter(|&it| uses[&key(it)] == 1 && key(it).0 != key(it).1).collect();

    let mut leaving = FxHashMap::<_, Vec<_>>::default();
    open.iter().for_each(|&edge| leaving.entry(first(edge[0])).or_default().push(edge));
    let follow = |&[start, _]: &[u32; 2]| {
        let mut take = |vertex: u32| leaving.get_mut(&first(vertex))?.pop();
        let rim = std::iter::successors(take(start), |&[_, to]| {
            (first(to) != first(start)).then(|| take(to))?
        });
        rim.collect::<Vec<_>>()
    };
    open.iter().map(follow).filter(|rim| rim.len() > 2).collect()
}

/// It takes its other attributes from the vertex `like`.
fn add_vertex(mesh: &mut Mesh, like: usize, position: DVec3, normal: DVec3) {
    fn repeat<T: Copy>(values: &mut Vec<T>, index: usize) {
        values.extend(values.get(index).copied());
    }
    mesh.positions.push(position);
    mesh.normals.extend((!mesh.normals.is_empty()).then_some(normal.as_vec3()));
    repeat(&mut mesh.uvs, like);
    repeat(&mut mesh.second_uvs, like);
    repeat(&mut mesh.colors, like);
    repeat(&mut mesh.tangents, like);
}
