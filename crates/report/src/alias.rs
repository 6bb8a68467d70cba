//! The outcome of `alias`, as its report shows it.

use pathscope_events::Pixel;
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::coordinates::{Corners, JsonPixel};
use crate::page::data_url;

/// The outcome of grading a frame's aliasing.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AliasSummary {
    /// Such as `PASS`.
    pub word: String,
    /// How it is coloured.
    pub severity: Tone,
    /// Why.
    pub message: String,
    /// Names and values.
    pub figures: Vec<(&'static str, String)>,
    /// The part of the frame that the maps cover.
    #[serde(rename = "box")]
    #[schemars(with = "Corners")]
    pub corners: [u32; 4],
    /// The first is shown first.
    pub maps: Vec<AliasMap>,
    /// The worst first.
    #[serde(rename = "spots")]
    pub regions: Vec<AliasRegion>,
    /// Why the values of the report's paths are not those that were graded, if they are not.
    pub paths_note: Option<String>,
}

/// Whether an outcome is bad, doubtful or good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    /// Red.
    Defect,
    /// Amber.
    Advice,
    /// Green.
    Fine,
}

/// A picture of a measurement.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AliasMap {
    name: &'static str,
    caption: &'static str,
    url: String,
}

impl AliasMap {
    /// The list of layers shows the name, and the caption says how to read the image.
    pub fn new(name: &'static str, caption: &'static str, media_type: &str, image: &[u8]) -> Self {
        Self { name, caption, url: data_url(media_type, image) }
    }
}

/// A region that a measurement blames.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AliasRegion {
    title: &'static str,
    details: String,
    #[serde(rename = "box")]
    corners: Corners,
    /// Its middle, whose paths the report holds.
    pub(crate) pixel: JsonPixel,
}

impl AliasRegion {
    /// The title says what is wrong there, and the details how much and on what.
    pub fn new(title: &'static str, details: String, corners: [u32; 4]) -> Self {
        let [x0, y0, x1, y1] = corners;
        let middle = Pixel::new((x0 + x1) / 2, (y0 + y1) / 2);
        Self { title, details, corners: Corners(corners), pixel: middle.into() }
    }
}
