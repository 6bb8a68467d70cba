//! Observers that see every path in order, one at a time, as if there were a single thread.

use std::sync::Arc;

use crate::{Event, Flow, Header, Observer, Part, Path, Pixel};

/// The [`Part`] that only keeps its paths, for an observer that does its work while merging.
#[derive(Debug, Default)]
pub struct PathBuffer {
    header: Option<Arc<Header>>,
    events: Vec<Event>,
}

impl PathBuffer {
    /// The paths kept, in the order seen.
    pub fn paths(&self) -> impl Iterator<Item = Path<'_>> {
        self.events
            .chunk_by(|_, next| !matches!(next, Event::New(_)))
            .filter_map(|events| Path::new(self.header.as_ref()?, events))
    }
}

impl Part for PathBuffer {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        // A recording learns names as it goes, so only the last header has them all.
        if !self.header.as_ref().is_some_and(|header| Arc::ptr_eq(header, path.header())) {
            self.header = Some(Arc::clone(path.header()));
        }
        self.events.extend_from_slice(path.events());
        Flow::Continue(())
    }
}

/// The observer that [`on_path`] and [`on_event`] make.
#[derive(Debug)]
pub struct OnPath<F> {
    callback: F,
    in_hand: Option<(Pixel, u32)>,
}

/// An observer that calls a closure with each path, in row, column, sample order.
///
/// The closure is never called twice at once, so it may change what it borrows. The price is that
/// it uses one core; implement [`Observer`] to use them all.
pub fn on_path<F: FnMut(&Path<'_>) -> Flow + Send>(callback: F) -> OnPath<F> {
    OnPath { callback, in_hand: None }
}

/// An observer that calls a closure with each event and the path that it is part of. See [`on_path`].
pub fn on_event(
    mut callback: impl FnMut(&Path<'_>, &Event) -> Flow + Send,
) -> OnPath<impl FnMut(&Path<'_>) -> Flow + Send> {
    on_path(move |path| path.events().iter().try_for_each(|event| callback(path, event)))
}

impl<F: FnMut(&Path<'_>) -> Flow + Send> Observer for OnPath<F> {
    type Part = PathBuffer;

    fn fork(&self) -> PathBuffer {
        PathBuffer::default()
    }

    fn merge(&mut self, part: PathBuffer) -> Flow {
        part.paths().try_for_each(|path| {
            self.in_hand = Some((path.pixel(), path.sample()));
            let flow = (self.callback)(&path);
            self.in_hand = None;
            flow
        })
    }

    fn sample_in_hand(&self) -> Option<(Pixel, u32)> {
        self.in_hand
    }

    fn wants_costly_fields(&self) -> bool {
        true
    }
}
