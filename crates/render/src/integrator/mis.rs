//! Multiple importance sampling (MIS) of the two ways to find a light.

use crate::fault::Fault;
use crate::lanes::{Float, Lanes, Mask};
use crate::settings::{Settings, Strategy};

/// One way to a light, as both strategies see it.
#[derive(Clone, Copy)]
pub(super) struct Mis<L: Lanes> {
    /// The lanes in which both can find it. Elsewhere the one that did has it all.
    pub is_shared: Mask<L>,
    /// The solid-angle densities of the strategy that found it, and of the other one.
    pub pdfs: [Float<L>; 2],
    /// The share of its light that each accounts for, in the same order.
    pub weights: [Float<L>; 2],
}

impl<L: Lanes> Mis<L> {
    #[inline(always)]
    pub fn new(
        settings: &Settings,
        found_by: Strategy,
        is_shared: Mask<L>,
        pdfs: [Float<L>; 2],
    ) -> Self {
        let [own, other]: [Float<L>; 2] = match settings.strategy {
            Strategy::Mis if settings.fault == Some(Fault::MisDoubleCount) => {
                [1.0.into(), 1.0.into()]
            }
            // The power heuristic, in a form that survives a density of zero or infinity.
            Strategy::Mis => [
                1.0 / (1.0 + (pdfs[1] / pdfs[0]).square()),
                1.0 / (1.0 + (pdfs[0] / pdfs[1]).square()),
            ],
            only => [f64::from(only == found_by).into(), f64::from(only != found_by).into()],
        };
        Self {
            is_shared,
            pdfs,
            weights: [is_shared.select(own, 1.0.into()), is_shared.keep(other)],
        }
    }
}
