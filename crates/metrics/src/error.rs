//! Why pictures cannot be measured.

/// Why pictures cannot be measured.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The values do not make a picture of this width.
    #[error("{0} pixels do not fill whole rows of {1}")]
    Ragged(usize, usize),
    /// Two pictures that must have one size have these.
    #[error("the sizes differ: {}x{} and {}x{}", .0[0], .0[1], .1[0], .1[1])]
    Sizes([usize; 2], [usize; 2]),
    /// This many frames are not N x N phases.
    #[error("{0} frames are not N x N phases for any N from 2 to 16")]
    PhaseCount(usize),
    /// Two sets of phases that must have one N have these.
    #[error("the phases differ: {0} x {0} and {1} x {1}")]
    PhaseGrids(usize, usize),
    /// Nothing is left inside the border of a frame of this size.
    #[error("{}x{} pixels are too few: aliasing needs at least 3x3", .0[0], .0[1])]
    TooSmall([usize; 2]),
    /// A pixel has no usable value.
    #[error("pixel {},{} of phase {phase} is {value:e}", .pixel[0], .pixel[1])]
    BadPixel {
        /// The index of its frame.
        phase: usize,
        /// Its column and row.
        pixel: [usize; 2],
        /// Its luminance.
        value: f32,
    },
    /// A baseline does not slide, so it gives no floor.
    #[error("it is flat or snapped, so it gives no floor")]
    StillBaseline,
    /// Pictures of this size differ, but have too few pixels to tell noise from a change.
    #[error("{}x{} pixels are too few to tell a change from noise: the test needs 8x8", .0[0], .0[1])]
    TooFewToTest([usize; 2]),
    /// A region holds no pixel of a frame of this size.
    #[error("the region holds no pixel of a {}x{} frame", .0[0], .0[1])]
    EmptyRegion([usize; 2]),
}

pub(crate) fn same_size(first: [usize; 2], second: [usize; 2]) -> Result<(), Error> {
    if first == second { Ok(()) } else { Err(Error::Sizes(first, second)) }
}

pub(crate) fn whole_rows(count: usize, width: usize) -> Result<(), Error> {
    if count > 0 && count.is_multiple_of(width) { Ok(()) } else { Err(Error::Ragged(count, width)) }
}
