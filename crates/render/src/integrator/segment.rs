//! What some paths found on their current segments. It is kept while their shadow rays are traced.

use pathscope_events::{Reason, Terminal};

use crate::lanes::{Float, Lanes, MOST_LANES, Mask, Vec3};
use crate::light::Incoming;
use crate::material::{LobeValues, Scattered};
use crate::nesting::Surroundings;

#[derive(Default)]
pub(super) struct Segment<L: Lanes> {
    pub escapes: Mask<L>,
    /// Through a boundary or a cut-out.
    pub passes: Mask<L>,
    pub collides: Mask<L>,
    pub is_at_depth_limit: Mask<L>,
    pub is_truncated: Mask<L>,
    /// The sampled light, which is valid where a shadow ray is cast.
    pub incoming: Incoming<L>,
    /// What the vertex does with that light. A medium's phase function is the diffuse lobe.
    pub lobes: LobeValues<L>,
    pub is_lit_from_behind: Mask<L>,
    pub around_shadow: [Surroundings; MOST_LANES],
    /// The way on. A path that passes has its weight here too.
    pub scattered: Scattered<L>,
    pub goes_through: Mask<L>,
    /// For observers: the numbers that chose the way, and its density evaluated anew.
    pub random: Vec3<L>,
    pub chooses_lobe: Mask<L>,
    pub evaluated_pdf: Float<L>,
}

impl<L: Lanes> Segment<L> {
    /// Why a path ended with this segment, unless roulette ended it.
    pub fn end(&self, lane: usize) -> Terminal {
        Terminal::new(match () {
            () if self.is_truncated.get(lane) => Reason::StepLimit,
            () if self.escapes.get(lane) => Reason::NoHit,
            () if self.is_at_depth_limit.get(lane) => Reason::MaxDepth,
            () => Reason::Absorbed,
        })
    }
}
