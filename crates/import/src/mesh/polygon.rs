//! Cuts polygons into triangles.

use glam::DVec3;

/// One that crosses itself takes time by the square of its corners.
const MOST_CONCAVE_CORNERS: usize = 1 << 15;

/// Appends the triangles of a polygon, with its winding. A convex one becomes a fan from its first corner.
pub(super) fn triangulate(
    corners: &[u32],
    positions: &[DVec3],
    triangles: &mut Vec<[u32; 3]>,
) -> Result<(), String> {
    let fan = corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]]);
    if corners.len() <= 3 {
        triangles.extend(fan);
        return Ok(());
    }
    let position = |index: u32| positions[index as usize];
    let cross = |[a, b, c]: [u32; 3]| (position(b) - position(a)).cross(position(c) - position(a));
    let normal = fan.clone().map(cross).sum::<DVec3>().normalize_or_zero();
    if fan.clone().all(|triangle| cross(triangle).dot(normal) >= 0.0) {
        triangles.extend(fan);
        return Ok(());
    }
    if corners.len() > MOST_CONCAVE_CORNERS {
        return Err(format!(
            "a concave face has more than the limit of {MOST_CONCAVE_CORNERS} corners"
        ));
    }
    let (u, v) = normal.any_orthonormal_pair();
    let flat =
        corners.iter().map(|&i| position(i) - position(corners[0])).map(|p| [p.dot(u), p.dot(v)]);
    let mut ears: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut ears);
    triangles.extend(ears.as_chunks::<3>().0.iter().map(|ear| {
        let [a, b, c] = ear.map(|corner| corners[corner as usize]);
        if cross([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }
    }));
    Ok(())
}
