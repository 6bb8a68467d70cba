//! Places in the frame and in the scene, as the page takes them.

use glam::DVec3;
use pathscope_events::Pixel;
use schemars::JsonSchema;
use serde_derive::Serialize;

/// A graphics card squares coordinates in single precision.
const FARTHEST: f64 = 1e18;

/// Column and row, from the top left of the whole frame.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "Pixel")]
pub(crate) struct JsonPixel(u32, u32);

/// Left, top, right and bottom in the whole frame, the ends excluded.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub(crate) struct Corners(pub [u32; 4]);

/// A point, a direction or a colour.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub(crate) struct Triple([f64; 3]);

impl From<Pixel> for JsonPixel {
    fn from(Pixel { x, y }: Pixel) -> Self {
        Self(x, y)
    }
}

impl From<JsonPixel> for Pixel {
    fn from(JsonPixel(x, y): JsonPixel) -> Self {
        Self::new(x, y)
    }
}

impl From<DVec3> for Triple {
    fn from(vector: DVec3) -> Self {
        Self(vector.into())
    }
}

/// The vector, unless it is too wild to draw.
pub(crate) fn drawable(vector: Option<DVec3>) -> Option<Triple> {
    vector.filter(|it| it.abs().cmplt(DVec3::splat(FARTHEST)).all()).map(Triple::from)
}
