//! Steps along a ray through the cells of a lattice (Amanatides and Woo 1987).

use glam::{DVec3, IVec3};

use crate::geometry::Ray;

/// Each cell that a ray crosses between two distances, with the distances at which it enters and
/// leaves it. Cells are unit cubes from zero on, and the ray is in their space.
#[inline]
pub(super) fn cells_along(
    ray: Ray,
    counts: IVec3,
    [near, far]: [f64; 2],
) -> impl Iterator<Item = (IVec3, [f64; 2])> {
    let Ray { origin, direction } = ray;
    // A finite inverse keeps 0 x infinity out of the distances.
    let inverse: DVec3 = direction.map(|d| 1.0 / (d + 1e-150f64.copysign(d)));
    let (a, b) = (-origin * inverse, (counts.as_dvec3() - origin) * inverse);
    let mut start = a.min(b).max_element().max(near);
    let exit = a.max(b).min_element().min(far);

    let mut cell = ray.at(start).as_ivec3().clamp(IVec3::ZERO, counts - 1);
    let step = inverse.signum().as_ivec3();
    std::iter::from_fn(move || {
        let inside = cell.cmpge(IVec3::ZERO).all() && cell.cmplt(counts).all();
        (inside && start < exit).then(|| {
            let walls = ((cell + step.max(IVec3::ZERO)).as_dvec3() - origin) * inverse;
            let end = walls.min_element().clamp(start, exit);
            let crossed = (cell, [start, end]);
            cell[walls.min_position()] += step[walls.min_position()];
            start = end;
            crossed
        })
    })
}
