//! What detectors found, and counting it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use pathscope_events::{ObjectId, Path, Pixel};

/// A finding names at most this many primitives: those with the lowest indices.
const MOST_PRIMITIVES: usize = 32;

/// The result of a [`Check`](crate::Check).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The samples that were inspected.
    pub samples: u64,
    /// The samples with any defect.
    pub buggy_samples: u64,
    /// Defects before advice, and among those the most frequent first.
    pub findings: Vec<Finding>,
    /// The samples in which a detector of single paths found a defect, in row, column, sample
    /// order, if [`Check::list_buggy_samples`](crate::Check::list_buggy_samples) asked for them.
    pub buggy: Vec<(Pixel, u32)>,
}

/// What one detector found on one object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The detector's name.
    pub detector: String,
    /// How bad it is.
    pub severity: Severity,
    /// The name of the object that is blamed, if one is.
    pub object: Option<String>,
    /// The samples affected, each counted once.
    pub count: u64,
    /// What is wrong with the first example, and the likely cause.
    pub message: String,
    /// Up to 32 of the object's primitives at which it happened.
    pub primitives: Vec<u32>,
    /// The first samples affected, in row, column, sample order.
    pub examples: Vec<Example>,
    /// Whether it comes from the statistics of many paths, so that no one sample is to blame.
    pub is_aggregate: bool,
}

impl Finding {
    /// A finding with no count, primitives or examples.
    pub fn new(
        detector: &str,
        severity: Severity,
        object: Option<&str>,
        message: impl Into<String>,
    ) -> Self {
        let (detector, object, message) =
            (detector.into(), object.map(String::from), message.into());
        Self {
            detector,
            severity,
            object,
            count: 0,
            message,
            primitives: Vec::new(),
            examples: Vec::new(),
            is_aggregate: false,
        }
    }
}

/// How bad a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The picture is wrong.
    Defect,
    /// The picture is right, but may not be what was meant.
    Advice,
}

impl Severity {
    /// The word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Defect => "defect",
            Self::Advice => "advice",
        }
    }
}

/// A sample that shows a [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// The sample's pixel.
    pub pixel: Pixel,
    /// Its index in that pixel.
    pub sample: u32,
    /// How often the path had scattered before it went wrong.
    pub depth: u32,
    /// The index of the offending event in the path.
    pub event: usize,
}

impl Example {
    /// The sample of this path, with the event at this index as the offending one.
    pub fn new(path: &Path<'_>, event: usize) -> Self {
        Self { pixel: path.pixel(), sample: path.sample(), depth: path.depth_at(event), event }
    }
}

/// A detector's index and the object that it blames.
pub(crate) type Key = (usize, Option<ObjectId>);

/// A finding while it is being counted.
pub(crate) struct Tally {
    pub object: Option<String>,
    pub count: u64,
    pub message: String,
    pub primitives: BTreeSet<u32>,
    pub examples: Vec<Example>,
    last_counted: Option<(Pixel, u32)>,
}

pub(crate) struct Tallies {
    pub by_key: BTreeMap<Key, Tally>,
    pub most_examples: usize,
}

impl Tallies {
    pub fn new(most_examples: usize) -> Self {
        Self { by_key: BTreeMap::new(), most_examples }
    }

    pub fn add(
        &mut self,
        key: Key,
        path: &Path<'_>,
        example: impl Fn() -> Example,
        primitive: Option<u32>,
        message: impl Display,
    ) {
        let tally = self.by_key.entry(key).or_insert_with(|| Tally {
            object: key.1.map(|id| path.header().object_name(id).into()),
            count: 0,
            message: message.to_string(),
            primitives: BTreeSet::new(),
            examples: Vec::new(),
            last_counted: None,
        });
        tally.add_primitives(primitive);
        let sample = Some((path.pixel(), path.sample()));
        if std::mem::replace(&mut tally.last_counted, sample) != sample {
            tally.count += 1;
            tally.examples.extend((tally.examples.len() < self.most_examples).then(example));
        }
    }

    pub fn merge(&mut self, later: Self) {
        for (key, later) in later.by_key {
            let Some(tally) = self.by_key.get_mut(&key) else {
                self.by_key.insert(key, later);
                continue;
            };
            tally.count += later.count;
            tally.add_primitives(later.primitives);
            let room = self.most_examples - tally.examples.len();
            tally.examples.extend(later.examples.into_iter().take(room));
        }
    }
}

impl Tally {
    fn add_primitives(&mut self, primitives: impl IntoIterator<Item = u32>) {
        self.primitives.extend(primitives);
        while self.primitives.len() > MOST_PRIMITIVES {
            self.primitives.pop_last();
        }
    }
}
