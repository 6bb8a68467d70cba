//! Where the path loop's events go.

use pathscope_events::Event;

/// Takes events as closures, so that a payload is built only if somebody will read it.
pub(crate) trait Sink: Send {
    fn new(costly_fields: bool) -> Self;

    fn publish<E: Into<Event>>(&mut self, event: impl FnOnce() -> E);

    /// Whether an observer asked for the fields that cost extra work.
    fn wants_costly_fields(&self) -> bool;

    /// The events since the last call of [`Self::clear`].
    fn events(&self) -> &[Event];

    fn clear(&mut self);
}

/// Nobody is observing. Everything about events compiles away.
pub(crate) struct Silent;

impl Sink for Silent {
    fn new(_: bool) -> Self {
        Self
    }

    #[inline(always)]
    fn publish<E: Into<Event>>(&mut self, _: impl FnOnce() -> E) {}

    #[inline(always)]
    fn wants_costly_fields(&self) -> bool {
        false
    }

    #[inline(always)]
    fn events(&self) -> &[Event] {
        &[]
    }

    #[inline(always)]
    fn clear(&mut self) {}
}

/// Keeps the events of the current path in a buffer that is reused.
pub(crate) struct Recording {
    events: Vec<Event>,
    costly_fields: bool,
}

impl Sink for Recording {
    fn new(costly_fields: bool) -> Self {
        Self { events: Vec::with_capacity(1024), costly_fields }
    }

    #[inline(always)]
    fn publish<E: Into<Event>>(&mut self, event: impl FnOnce() -> E) {
        self.events.push(event().into());
    }

    #[inline]
    fn wants_costly_fields(&self) -> bool {
        self.costly_fields
    }

    #[inline]
    fn events(&self) -> &[Event] {
        &self.events
    }

    #[inline]
    fn clear(&mut self) {
        self.events.clear();
    }
}
