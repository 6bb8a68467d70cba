//! What every law is a function of.

use std::ops::Deref;
use std::sync::OnceLock;

use pathscope_events::Header;

use super::lamp::Lamp;
use super::reservoir::PathReservoir;
use super::sorted_paths::SortedPaths;

/// The sampled paths of a run, and the lamps that they show.
pub(crate) struct Survey<'a> {
    sorted: SortedPaths<'a>,
    lamps: OnceLock<Vec<Lamp<'a>>>,
}

impl<'a> Survey<'a> {
    pub fn new(reservoir: &'a PathReservoir, header: &'a Header) -> Self {
        Self { sorted: SortedPaths::new(reservoir, header), lamps: OnceLock::new() }
    }

    pub(super) fn lamps(&self) -> &[Lamp<'a>] {
        self.lamps.get_or_init(|| Lamp::all_in(self))
    }
}

impl<'a> Deref for Survey<'a> {
    type Target = SortedPaths<'a>;

    fn deref(&self) -> &SortedPaths<'a> {
        &self.sorted
    }
}
