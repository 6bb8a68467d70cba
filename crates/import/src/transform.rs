//! Transforms that come out the same on every machine.

use glam::{DAffine3, DMat3, DMat4, DVec3};

/// The sine and cosine of an angle in degrees, exact at right angles so that walls meet.
pub(crate) fn sin_cos(degrees: f64) -> (f64, f64) {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
}

/// Turns counter-clockwise as seen from the tip of a unit axis.
pub(crate) fn rotation(axis: DVec3, degrees: f64) -> DAffine3 {
    let (sin, cos) = sin_cos(degrees);
    let turn = |v: DVec3| v * cos + axis.cross(v) * sin + axis * (axis.dot(v) * (1.0 - cos));
    DAffine3::from_mat3(DMat3::from_cols(turn(DVec3::X), turn(DVec3::Y), turn(DVec3::Z)))
}

/// Puts the origin at `origin`, +z along `forward` and +y towards `up`, without mirroring.
pub(crate) fn facing(origin: DVec3, forward: DVec3, up: DVec3) -> Option<DAffine3> {
    let z = forward.try_normalize()?;
    let x = up.cross(z).try_normalize()?;
    Some(DAffine3::from_cols(x, z.cross(x), z, origin))
}

/// A 4 x 4 matrix, unless it has a perspective part.
pub(crate) fn affine(matrix: DMat4) -> Option<DAffine3> {
    let last = matrix.row(3);
    (last.truncate().abs().max_element() < 1e-6 && last.w != 0.0)
        .then(|| DAffine3::from_mat4(matrix / last.w))
}

/// Whether a matrix only turns, mirrors and scales evenly, within the rounding of a file.
pub(crate) fn keeps_angles(matrix: DMat3) -> bool {
    let products = matrix.transpose() * matrix;
    (products / products.x_axis.x).abs_diff_eq(DMat3::IDENTITY, 1e-3)
}
