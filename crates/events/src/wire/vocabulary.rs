//! The version of the wire format, and the names of its events.

use crate::Pixel;
use crate::event::*;

/// The version of the format that is written.
pub const VERSION: u32 = 1;

/// The event that closes a path which has no terminal.
pub const UNFINISHED: &str = "unfinished";

/// The event with which a writer says that it could not finish, or that its source was cut off.
pub const CUT: &str = "cut";

pub(super) const EVENT_KINDS: usize = 14;

macro_rules! events_by_name {
    ($($kind:literal $name:literal => $payload:expr,)*) => {
        pub(super) const EVENT_NAMES: [&str; EVENT_KINDS] = [$($name),*];

        /// The event of this name with no fields, and its place in [`EVENT_NAMES`].
        #[inline]
        pub(super) fn empty_event(name: &str) -> Option<(Event, usize)> {
            match name {
                $($name => Some(($payload.into(), $kind)),)*
                _ => None,
            }
        }
    };
}

events_by_name! {
    0 "new" => New::new(Pixel::new(0, 0), 0),
    1 "bounce" => Bounce::new(),
    2 "candidate_hit" => CandidateHit::new(),
    3 "surface_hit" => SurfaceHit::new(),
    4 "medium_hit" => MediumHit::new(),
    5 "boundary" => Boundary::new(),
    6 "light_sample" => LightSample::new(),
    7 "contribution" => Contribution::new(),
    8 "diffuse_scatter" => Scatter::new(Lobe::Diffuse),
    9 "glossy_scatter" => Scatter::new(Lobe::Glossy),
    10 "specular_scatter" => Scatter::new(Lobe::Specular),
    11 "medium_scatter" => Scatter::new(Lobe::Medium),
    12 "roulette" => Roulette::new(),
    13 "terminal" => Terminal::new(Reason::NoHit),
}
