//! Keeps a fair sample of a run's paths, in bounded memory.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use pathscope_events::{Flow, Observer, Part, Path};

use super::vertex::Vertex;
use crate::example::Example;
use crate::segmented_path::{SegmentedPath, StepBuffer};

/// Vertices and shadow rays, which take about 100 MB while they are judged. That shows an error
/// of a few percent.
const CAPACITY: usize = 200_000;

pub(super) struct SampledPath {
    pub sample: Example,
    pub vertices: Box<[Vertex]>,
}

impl SampledPath {
    fn size(&self) -> usize {
        self.vertices.iter().map(|vertex| 1 + vertex.shadow_rays.len()).sum()
    }
}

/// Keeps the paths with the lowest hashes, which are the same in whatever order they come.
pub(crate) struct PathReservoir {
    /// By hash, and by a count for renderers that give several paths one pixel and sample.
    paths: BTreeMap<(u64, u64), SampledPath>,
    size: usize,
    /// No path with this hash or a higher one is kept.
    limit: u64,
    taken: u64,
}

impl PathReservoir {
    pub fn new() -> Self {
        Self { paths: BTreeMap::new(), size: 0, limit: u64::MAX, taken: 0 }
    }

    fn add(&mut self, hash: u64, path: SampledPath) {
        (self.size, self.taken) = (self.size + path.size(), self.taken + 1);
        self.paths.insert((hash, self.taken), path);
        while let Some(last) = self.paths.last_entry()
            && (self.size > CAPACITY || last.key().0 >= self.limit)
        {
            self.limit = self.limit.min(last.key().0);
            self.size -= last.remove().size();
        }
    }

    /// By row, column and sample.
    pub(super) fn in_order(&self) -> Vec<&SampledPath> {
        let mut paths: Vec<_> = self.paths.values().collect();
        paths.sort_by_key(|path| path.sample.place());
        paths
    }
}

impl Part for PathReservoir {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        let mut hasher = DefaultHasher::new();
        (path.pixel().x, path.pixel().y, path.sample()).hash(&mut hasher);
        if hasher.finish() < self.limit {
            let vertices = Vertex::all_of(&SegmentedPath::new(path, StepBuffer::default()));
            self.add(hasher.finish(), SampledPath { sample: Example::new(path, 0), vertices });
        }
        Flow::Continue(())
    }
}

impl Observer for PathReservoir {
    type Part = Self;

    fn fork(&self) -> Self {
        Self { limit: self.limit, ..Self::new() }
    }

    fn merge(&mut self, later: Self) -> Flow {
        self.limit = self.limit.min(later.limit);
        later.paths.into_iter().for_each(|((hash, _), path)| self.add(hash, path));
        Flow::Continue(())
    }

    fn wants_costly_fields(&self) -> bool {
        true
    }

    fn wants_uvs(&self) -> bool {
        false
    }
}
