//! A place in the frame.

use std::fmt;

use serde_derive::{Deserialize, Serialize};

/// A pixel, counted from the top left of the whole frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pixel {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Pixel {
    /// The pixel in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Pixel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
