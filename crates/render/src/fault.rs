//! Classic bugs that the renderer can be made to commit.

use pathscope_events::Rgb;

use crate::medium::{Collision, Flight};

/// A bug to inject. The faulty code really does the wrong thing, and events report only what happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The free-flight distance is clamped to the surface, rounded to `f32` and compared with the
    /// `f64` surface distance, and rays ignore hits nearer than 0.001. The rounding makes a false
    /// collision just short of a boundary, and the next ray then skips that boundary.
    F32Distance,
}

impl Fault {
    /// Every fault.
    pub const ALL: &[Self] = &[Self::F32Distance];

    /// The fault's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::F32Distance => "f32-distance",
        }
    }
}

/// The places where the path loop can go wrong. For [`Sound`] they all compile away.
pub(crate) trait Faults: Copy + Send + Sync {
    fn has(self, fault: Fault) -> bool;

    /// Hits at this distance or nearer are ignored.
    #[inline(always)]
    fn minimum_distance(self) -> f64 {
        if self.has(Fault::F32Distance) { 0.001 } else { 0.0 }
    }

    /// Second-guesses a medium's decision. `albedo` gives the albedo at a distance.
    #[inline(always)]
    fn revise_flight(self, flight: Flight, limit: f64, albedo: impl Fn(f64) -> Rgb) -> Flight {
        if !self.has(Fault::F32Distance) {
            return flight;
        }
        let distance = f64::from(flight.collision.map_or(limit, |c| c.distance) as f32);
        let collision =
            (distance < limit).then(|| Collision { distance, albedo: albedo(distance) });
        Flight { collision, ..flight }
    }
}

/// No fault.
#[derive(Clone, Copy)]
pub(crate) struct Sound;

impl Faults for Sound {
    #[inline(always)]
    fn has(self, _: Fault) -> bool {
        false
    }
}

impl Faults for Fault {
    #[inline(always)]
    fn has(self, fault: Fault) -> bool {
        self == fault
    }
}
