//! Why a pixel has its value.

mod brightest;
mod explanation;
mod fate;
mod observer;
mod report;

pub use brightest::{Brightest, BrightestPart};
pub use explanation::{Explanation, HeavyContribution, HeavySample, SampleGroup};
pub use fate::{Blocker, End, Fate};
pub use observer::Explainer;
pub use report::{
    BlockerCount, ClassShare, ExplanationReport, FateCount, LargestFactor, LightShare, TopSample,
};

/// A [`JsonRgb`](crate::JsonRgb) as a JSON value.
pub fn rgb_json(value: pathscope_events::Rgb) -> serde_json::Value {
    serde_json::json!(crate::JsonRgb(value))
}
