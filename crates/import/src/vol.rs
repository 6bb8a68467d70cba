//! Reads Mitsuba's `.vol` grids.

use std::path::Path;
use std::sync::Arc;

use glam::{DAffine3, Vec3};
use pathscope_render::Grid;

use crate::diagnostic::{Location, WithWarnings};
use crate::files::{self, ByteReader};

/// The grid, and the transform from the unit cube to the box that the file declares.
pub(crate) fn read(path: &Path) -> WithWarnings<(Arc<Grid>, DAffine3)> {
    let (at, content) = (Location::file(path), files::read(path)?);
    let mut bytes = ByteReader { rest: &content, at: &at };
    if bytes.array()? != *b"VOL\x03" || bytes.u32()? != 1 {
        return Err(at.error("this is not a version 3 VOL file of 32-bit floats"));
    }
    let size = [bytes.u32()?, bytes.u32()?, bytes.u32()?].map(|n| n as usize);
    let channels = bytes.u32()? as usize;
    let corners: Vec<f32> = bytes.f32s(6)?.collect();
    let values = bytes.f32s(size.into_iter().fold(channels, usize::saturating_mul))?.collect();
    let grid = Grid::new(size, values).map_err(|cause| at.error(cause))?;
    let [min, max] = [0, 3].map(|first| Vec3::from_slice(&corners[first..]).as_dvec3());
    let declared_box = DAffine3::from_translation(min) * DAffine3::from_scale(max - min);
    Ok(((Arc::new(grid), declared_box), Vec::from_iter(bytes.left_over())))
}
