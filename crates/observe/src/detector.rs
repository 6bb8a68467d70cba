//! What a detector is.

use std::fmt::Display;

use pathscope_events::{Event, ObjectId, Path};

use crate::Example;
use crate::finding::Tallies;

/// Judges one path at a time. A closure with the signature of [`Self::inspect`] is one too.
///
/// [`Check`](crate::Check) does the counting, keeps the first examples and stops the run.
pub trait Detector: Send + Sync + 'static {
    /// Reports whatever is wrong with a path.
    fn inspect(&self, path: &Path<'_>, report: &mut Report<'_>);
}

impl<F: Fn(&Path<'_>, &mut Report<'_>) + Send + Sync + 'static> Detector for F {
    fn inspect(&self, path: &Path<'_>, report: &mut Report<'_>) {
        self(path, report);
    }
}

/// Where a [`Detector`] says what is wrong with the current path.
pub struct Report<'a> {
    pub(crate) path: &'a Path<'a>,
    pub(crate) detector: usize,
    pub(crate) tallies: &'a mut Tallies,
    pub(crate) flagged: bool,
}

impl Report<'_> {
    /// Blames an object, or none, for the event at this index of the path.
    ///
    /// A path counts once for each object, however often it is flagged. The message is formatted
    /// only for a finding's first example, so `format_args!` costs nothing.
    pub fn flag(&mut self, object: Option<ObjectId>, event: usize, message: impl Display) {
        let path = self.path;
        let primitive = match path.events().get(event) {
            Some(Event::SurfaceHit(hit)) if hit.object == object => hit.primitive,
            _ => None,
        };
        let example = || Example {
            pixel: path.pixel(),
            sample: path.sample(),
            depth: path.depth_at(event),
            event,
        };
        self.tallies.add((self.detector, object), path, example, primitive, message);
        self.flagged = true;
    }
}
