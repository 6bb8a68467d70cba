//! Observers of different types in one list.

use std::any::Any;

use pathscope_events::{Flow, Observer, Part, Pixel};

pub(super) trait AnyPart: Part + Any {}

impl<P: Part> AnyPart for P {}

/// An [`Observer`] with the type of its part erased.
pub(super) trait AnyObserver: Send {
    fn fork(&self) -> Box<dyn AnyPart>;

    /// The part must have come from this observer's `fork`.
    fn merge(&mut self, part: Box<dyn AnyPart>) -> Flow;

    fn wants_costly_fields(&self) -> bool;

    fn wants_nearest_blockers(&self) -> bool;

    fn wants_uvs(&self) -> bool;

    fn sample_in_hand(&self) -> Option<(Pixel, u32)>;
}

impl<O: Observer> AnyObserver for O {
    fn fork(&self) -> Box<dyn AnyPart> {
        Box::new(Observer::fork(self))
    }

    fn merge(&mut self, part: Box<dyn AnyPart>) -> Flow {
        let part: Box<dyn Any> = part;
        Observer::merge(
            self,
            *part.downcast().expect("parts return to the observer that forked them"),
        )
    }

    fn wants_costly_fields(&self) -> bool {
        Observer::wants_costly_fields(self)
    }

    fn wants_nearest_blockers(&self) -> bool {
        Observer::wants_nearest_blockers(self)
    }

    fn wants_uvs(&self) -> bool {
        Observer::wants_uvs(self)
    }

    fn sample_in_hand(&self) -> Option<(Pixel, u32)> {
        Observer::sample_in_hand(self)
    }
}
