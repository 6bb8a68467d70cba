//! The ways in which a picture is held to its answer.

pub(crate) mod edges;
pub(crate) mod markers;
pub(crate) mod means;
pub(crate) mod noise;
pub(crate) mod strays;
mod verdict;

pub(crate) use verdict::{Failure, Verdict};
