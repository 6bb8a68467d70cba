//! pbrt's directives for transforms.

use glam::{DAffine3, DMat4, DVec3};

use super::parser::Statement;
use crate::diagnostic::Result;
use crate::transform;

/// The current transform after a directive that takes numbers. The last one written acts first.
pub(super) fn apply(current: DAffine3, statement: &Statement) -> Result<DAffine3> {
    let Statement { directive, at, numbers, .. } = statement;
    let vector = |start: usize| DVec3::from_slice(&numbers[start..]);
    let matrix = || {
        transform::affine(DMat4::from_cols_slice(numbers)).ok_or_else(|| {
            at.error("the matrix has a perspective part; it must be written column by column")
        })
    };
    Ok(match *directive {
        "Identity" => DAffine3::IDENTITY,
        "Transform" => matrix()?,
        "ConcatTransform" => current * matrix()?,
        "Translate" => current * DAffine3::from_translation(vector(0)),
        "Scale" => current * DAffine3::from_scale(vector(0)),
        "Rotate" if numbers[0] == 0.0 => current,
        "Rotate" => {
            let axis = vector(1).try_normalize().ok_or_else(|| at.error("the axis is zero"))?;
            current * transform::rotation(axis, numbers[0])
        }
        _ => {
            let eye = transform::facing(vector(0), vector(3) - vector(0), vector(6));
            let problem = "the target is at the eye, or straight along the up vector";
            current * eye.ok_or_else(|| at.error(problem))?.inverse()
        }
    })
}
