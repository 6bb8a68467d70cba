//! Keeping the best few of many, in whatever order they come.

use std::collections::BTreeMap;

/// The items with the lowest keys.
#[derive(Clone, Debug)]
pub(crate) struct Lowest<K, T> {
    most: usize,
    items: BTreeMap<K, T>,
}

impl<K: Ord, T> Lowest<K, T> {
    pub fn new(most: usize) -> Self {
        Self { most, items: BTreeMap::new() }
    }

    /// One with the same limit and no items.
    pub fn fork(&self) -> Self {
        Self::new(self.most)
    }

    /// The item is made only if it is kept.
    pub fn offer(&mut self, key: K, item: impl FnOnce() -> T) {
        let beats_last = self.items.last_key_value().is_some_and(|(last, _)| key < *last);
        if self.items.len() < self.most || beats_last {
            self.items.insert(key, item());
        }
        if self.items.len() > self.most {
            self.items.pop_last();
        }
    }

    pub fn merge(&mut self, other: Self) {
        other.items.into_iter().for_each(|(key, item)| self.offer(key, || item));
    }

    /// The items, lowest key first.
    pub fn into_items(self) -> impl Iterator<Item = T> {
        self.items.into_values()
    }
}
