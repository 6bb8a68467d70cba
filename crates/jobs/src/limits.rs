//! Bounds on what is measured in frames.

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::text::find_name;

/// Something that a [`Limit`] can bound.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Measure {
    /// As it is in the flags `--min-NAME` and `--max-NAME`.
    pub name: &'static str,
    /// What it is.
    pub meaning: &'static str,
    /// The largest value that it can have.
    pub most: f64,
}

/// A bound on a [`Measure`].
#[derive(Clone, Debug, PartialEq)]
pub struct Limit {
    measure: String,
    is_upper: bool,
    bound: f64,
}

/// A limit that was missed.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MissedLimit {
    /// Such as `max-flip`.
    pub limit: String,
    /// What was allowed.
    #[schemars(with = "Option<f64>")]
    pub bound: f64,
    /// The value that is furthest beyond it. JSON has null for infinity.
    #[schemars(with = "Option<f64>")]
    pub value: f64,
    /// The frame or the step that has that value.
    pub at: Option<String>,
    /// How many values are beyond it.
    pub count: usize,
}

impl Limit {
    /// The highest value that passes.
    pub fn max(measure: &str, bound: f64) -> Self {
        Self { measure: measure.into(), is_upper: true, bound }
    }

    /// The lowest value that passes.
    pub fn min(measure: &str, bound: f64) -> Self {
        Self { is_upper: false, ..Self::max(measure, bound) }
    }

    pub(crate) fn measure(&self) -> &str {
        &self.measure
    }

    pub(crate) fn name(&self) -> String {
        format!("{}-{}", if self.is_upper { "max" } else { "min" }, self.measure)
    }

    /// Refuses a limit that could never be missed.
    pub(crate) fn validate(&self, known: &[Measure]) -> Result<()> {
        let Measure { most, .. } =
            known[find_name("measure", &self.measure, known.iter().map(|it| it.name))?];
        ensure!((0.0..=most).contains(&self.bound), "--{} must be from 0 to {most}", self.name());
        Ok(())
    }

    /// Holds each value of its measure to it. `place` says where the one at an index is.
    pub(crate) fn judge(
        &self,
        values: &[f64],
        place: impl FnOnce(usize) -> Option<String>,
    ) -> Option<MissedLimit> {
        let sign = if self.is_upper { 1.0 } else { -1.0 };
        let beyond =
            values.iter().enumerate().filter(|(_, value)| sign * *value > sign * self.bound);
        let count = beyond.clone().count();
        let (at, &value) = beyond.min_by(|(_, a), (_, b)| (sign * *b).total_cmp(&(sign * *a)))?;
        Some(MissedLimit { limit: self.name(), bound: self.bound, value, at: place(at), count })
    }
}
