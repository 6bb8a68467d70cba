//! Which shard is meant.

use std::str::FromStr;

use pathscope_render::Shard;

use crate::input::words::numbers;

const MOST_SHARDS: u32 = 1 << 20;

/// The Kth of N shares of a frame's pixels, counted from 1. It is also parsed from `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShardNumber(pub(crate) Shard);

impl ShardNumber {
    /// `None` unless `number` is from 1 to `count`, and `count` is at most 2^20.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        Shard::new(number.checked_sub(1)?, count).filter(|_| count <= MOST_SHARDS).map(Self)
    }
}

impl FromStr for ShardNumber {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let [number, count] = numbers(text, &['/'], "1/4")?;
        Self::new(number, count).ok_or(format!("K is from 1 to N, and N at most {MOST_SHARDS}"))
    }
}
