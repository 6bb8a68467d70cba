//! No scene can hold a path forever: each loop that it could has a limit.

/// The most segments of a path, and the most boundaries that a shadow ray crosses.
pub(crate) const MOST_SEGMENTS: u32 = 1 << 18;

/// The most tentative collisions of one ray in a medium that varies.
pub(crate) const MOST_TENTATIVE_COLLISIONS: u32 = 1 << 20;

/// One of the limits was reached. The path then ends, and is reported.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepLimit;
