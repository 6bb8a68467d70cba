//! Where the path loop's events go.

use pathscope_events::Event;

/// The extra work that observers have asked for.
#[derive(Clone, Copy, Default)]
pub(crate) struct ExtraFields {
    pub costly_fields: bool,
    pub nearest_blockers: bool,
    pub uvs: bool,
}

/// Takes events as closures, so that a payload is built only if somebody will read it.
pub(crate) trait Sink: Send {
    fn new(extras: ExtraFields) -> Self;

    fn publish<E: Into<Event>>(&mut self, event: impl FnOnce() -> E);

    fn extras(&self) -> ExtraFields;

    /// The events since the last call of [`Self::clear`].
    fn events(&self) -> &[Event];

    fn clear(&mut self);
}

/// Nobody is observing. Everything about events compiles away.
pub(crate) struct NullSink;

impl Sink for NullSink {
    fn new(_: ExtraFields) -> Self {
        Self
    }

    #[inline(always)]
    fn publish<E: Into<Event>>(&mut self, _: impl FnOnce() -> E) {}

    #[inline(always)]
    fn extras(&self) -> ExtraFields {
        ExtraFields::default()
    }

    #[inline(always)]
    fn events(&self) -> &[Event] {
        &[]
    }

    #[inline(always)]
    fn clear(&mut self) {}
}

/// Keeps the events of the current path in a buffer that is reused.
pub(crate) struct BufferSink {
    events: Vec<Event>,
    extras: ExtraFields,
}

impl Sink for BufferSink {
    fn new(extras: ExtraFields) -> Self {
        Self { events: Vec::with_capacity(1024), extras }
    }

    #[inline(always)]
    fn publish<E: Into<Event>>(&mut self, event: impl FnOnce() -> E) {
        // Unlike `push`, this makes room first, so the event is built in its place and never copied.
        self.events.reserve(1);
        self.events.spare_capacity_mut()[0].write(event().into());
        // SAFETY: the element after the last one has just been written.
        unsafe { self.events.set_len(self.events.len() + 1) };
    }

    #[inline]
    fn extras(&self) -> ExtraFields {
        self.extras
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
