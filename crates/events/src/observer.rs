//! The contract between a source of paths and whatever watches them.

use std::ops::ControlFlow;

use crate::flat::Skimmer;
use crate::{Path, Pixel};

/// Whether to go on (`Flow::Continue(())`) or to stop the run (`Flow::Break(())`).
pub type Flow = ControlFlow<()>;

/// Watches the paths of a run, on any number of threads and without locks.
///
/// The run forks a private [`Part`] for each block of pixels, shows it that block's paths on a
/// worker thread, and merges the parts in the order of their pixels. So a result never depends on
/// the number of threads. An observer may watch several runs; its owner finishes it afterwards.
pub trait Observer: Send {
    /// What watches one block.
    type Part: Part;

    /// An empty part. It must not depend on what has been merged so far, which is a matter of timing.
    fn fork(&self) -> Self::Part;

    /// Takes in the part of the next block. A `Break` ends the run after that block.
    fn merge(&mut self, part: Self::Part) -> Flow;

    /// Whether to fill the fields that cost extra work: a hit's `albedo` and a scatter's
    /// `evaluated_pdf`.
    fn wants_costly_fields(&self) -> bool {
        false
    }

    /// Whether a shadow ray's `blocker` must be the nearest one, which costs a second ray.
    fn wants_nearest_blockers(&self) -> bool {
        self.wants_costly_fields()
    }

    /// Whether it reads the `uv` of surface hits. It is no part of the stable interface.
    #[doc(hidden)]
    fn wants_uvs(&self) -> bool {
        true
    }

    /// For an observer that looks at paths in [`Self::merge`], the pixel and the sample that it is
    /// looking at. A panic there is reported with them.
    fn sample_in_hand(&self) -> Option<(Pixel, u32)> {
        None
    }
}

/// The private share of an [`Observer`] in one block of pixels.
pub trait Part: Send + 'static {
    /// Sees one path. Paths come in row, column, sample order, and a `Break` makes this path the
    /// last of the run.
    fn observe(&mut self, path: &Path<'_>) -> Flow;

    /// A renderer calls this on the worker after the block's last path, even if the block is then
    /// discarded. It is no part of the stable interface.
    #[doc(hidden)]
    fn end_block(&mut self) -> Flow {
        Flow::Continue(())
    }

    /// What a renderer may show the block to in its place. It is no part of the stable interface.
    #[doc(hidden)]
    fn skimmer(&mut self) -> Option<&mut dyn Skimmer> {
        None
    }
}
