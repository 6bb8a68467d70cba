//! Where the path loop's events go.

use pathscope_events::Event;

use super::paths::Paths;
use crate::lanes::{Lanes, Mask};

/// A buffer that a long path has grown beyond this many events gives the memory back.
const USUAL_EVENTS: usize = 256;

/// The extra work that observers have asked for.
#[derive(Clone, Copy, Default)]
pub(crate) struct ExtraFields {
    pub costly_fields: bool,
    pub nearest_blockers: bool,
    pub uvs: bool,
}

/// Keeps the events of each path that is under way. It takes them as closures, so that a payload is
/// built only if somebody will read it.
pub(super) struct Sink {
    pub extras: ExtraFields,
    /// A ring, by the index of the sample. It is empty if nobody is observing.
    buffers: Vec<Vec<Event>>,
}

impl Sink {
    /// The number of buffers must be a power of two.
    pub fn new(observed: Option<(ExtraFields, usize)>) -> Self {
        let (extras, buffers) = observed.unwrap_or_default();
        Self { extras, buffers: vec![Vec::new(); buffers] }
    }

    #[inline(always)]
    pub fn is_observed(&self) -> bool {
        !self.buffers.is_empty()
    }

    /// Gives the path in each of some lanes an event.
    #[inline(always)]
    pub fn publish<L: Lanes, E: Into<Event>>(
        &mut self,
        paths: &Paths<L>,
        lanes: Mask<L>,
        event: impl Fn(usize) -> E,
    ) {
        if self.is_observed() {
            self.push(paths, lanes, event);
        }
    }

    #[inline(never)]
    fn push<L: Lanes, E: Into<Event>>(
        &mut self,
        paths: &Paths<L>,
        lanes: Mask<L>,
        event: impl Fn(usize) -> E,
    ) {
        for lane in lanes {
            let events = self.buffer(paths.tickets[lane]);
            // Unlike `push`, this makes room first, so the event is built in its place and never copied.
            events.reserve(1);
            events.spare_capacity_mut()[0].write(event(lane).into());
            // SAFETY: the element after the last one has just been written.
            unsafe { events.set_len(events.len() + 1) };
        }
    }

    /// Empties the buffer for a new sample.
    #[inline(always)]
    pub fn begin(&mut self, ticket: usize) {
        if self.is_observed() {
            let events = self.buffer(ticket);
            events.clear();
            events.shrink_to(USUAL_EVENTS);
        }
    }

    #[inline(always)]
    pub fn events(&self, ticket: usize) -> &[Event] {
        self.buffers.get(ticket & self.buffers.len().wrapping_sub(1)).map_or(&[], |events| events)
    }

    #[inline(always)]
    fn buffer(&mut self, ticket: usize) -> &mut Vec<Event> {
        let index = ticket & (self.buffers.len() - 1);
        &mut self.buffers[index]
    }
}
