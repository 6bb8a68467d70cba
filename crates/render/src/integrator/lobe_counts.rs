//! How often each path has scattered in each way, for the settings that limit that.

use super::segment::Segment;
use crate::lanes::{Float, Lanes, Mask};
use crate::settings::LobeLimits;

/// In the order of the fields of [`LobeLimits`].
#[derive(Default)]
pub(super) struct LobeCounts<L: Lanes>([Float<L>; 4]);

impl<L: Lanes> LobeCounts<L> {
    /// Counts the scatters that paths take, which were at these depths.
    #[inline(always)]
    pub fn add(&mut self, scatters: Mask<L>, depth: Float<L>, segment: &Segment<L>) {
        let (through, diffuse) = (segment.goes_through, segment.scattered.is_diffuse);
        let reflects = !segment.collides & !through;
        let kinds = [reflects & diffuse, reflects & !diffuse, through, segment.collides];
        for (count, kind) in self.0.iter_mut().zip(kinds) {
            *count = depth.gt(0.0).keep(*count) + (scatters & kind).keep(Float::from(1.0));
        }
    }

    /// The lanes that may scatter no more. Those that have not scattered hold another path's counts.
    #[inline(always)]
    pub fn have_reached(&self, limits: &LobeLimits, depth: Float<L>) -> Mask<L> {
        let limits = [limits.diffuse, limits.glossy, limits.transmission, limits.medium];
        let mut reached = Mask::NONE;
        for (count, limit) in self.0.iter().zip(limits) {
            reached |= count.ge(limit.map_or(f64::INFINITY, |most| most.max(1).into()));
        }
        reached & depth.gt(0.0)
    }
}
