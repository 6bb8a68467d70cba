//! Hands out blocks of pixels in order, and merges their results in the same order.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use pathscope_events::Rgb;

use super::observers::{AnyObserver, AnyPart};
use super::progress::{OnProgress, Progress};
use crate::error::Error;
use crate::film::Film;

/// What a worker made of one block.
pub(super) struct Block {
    pub index: usize,
    /// The index of its first pixel among the film's.
    pub first: usize,
    /// The sum of each pixel's samples, those of earlier runs included.
    pub sums: Vec<Rgb>,
    /// The index among them of the pixel that the next sample is for.
    pub pixel: usize,
    pub parts: Vec<Box<dyn AnyPart>>,
    pub samples: u64,
    pub rays: u64,
    pub truncated_paths: u64,
    /// Whether the run ends with this block.
    pub is_last: bool,
    pub error: Option<Error>,
}

pub(super) struct Merged<'a> {
    pub film: Film,
    pub observers: Vec<&'a mut dyn AnyObserver>,
    pub on_progress: Option<OnProgress<'a>>,
    pub error: Option<Error>,
}

struct State<'a> {
    merged: Merged<'a>,
    next_to_issue: usize,
    next_to_merge: usize,
    /// Blocks that finished before an earlier one.
    waiting: BTreeMap<usize, Block>,
}

/// The lock is taken twice a block, never for a path.
pub(super) struct Queue<'a> {
    state: Mutex<State<'a>>,
    advanced: Condvar,
    /// The number of blocks that count. A stop lowers it, and later blocks are discarded, so the
    /// result does not depend on which thread was faster.
    end: AtomicUsize,
    /// How far workers may run ahead of the merge, which bounds the memory in waiting parts.
    lead: usize,
    block_pixels: usize,
}

impl<'a> Queue<'a> {
    pub fn new(merged: Merged<'a>, block_pixels: usize, threads: usize) -> Self {
        let blocks = merged.film.sums().len().div_ceil(block_pixels);
        let state = State { merged, next_to_issue: 0, next_to_merge: 0, waiting: BTreeMap::new() };
        Self {
            state: Mutex::new(state),
            advanced: Condvar::new(),
            end: AtomicUsize::new(blocks),
            lead: 4 * threads,
            block_pixels,
        }
    }

    /// Whether a block still counts.
    pub fn wants(&self, index: usize) -> bool {
        index < self.end.load(Relaxed)
    }

    /// The next block, with its sums so far and a part of each observer.
    pub fn take(&self) -> Option<Block> {
        let too_far = |s: &mut State<'_>| {
            self.wants(s.next_to_issue) && s.next_to_issue >= s.next_to_merge + self.lead
        };
        let mut state =
            self.advanced.wait_while(self.lock(), too_far).unwrap_or_else(PoisonError::into_inner);
        let index = state.next_to_issue;
        if !self.wants(index) {
            return None;
        }
        state.next_to_issue += 1;
        let parts = self.guard(&mut state.merged, |merged| {
            merged.observers.iter().map(|o| o.fork()).collect()
        })?;
        let first = index * self.block_pixels;
        let rest = &state.merged.film.sums()[first..];
        Some(Block {
            index,
            first,
            sums: rest[..rest.len().min(self.block_pixels)].to_vec(),
            pixel: 0,
            parts,
            samples: 0,
            rays: 0,
            truncated_paths: 0,
            is_last: false,
            error: None,
        })
    }

    pub fn finish(&self, block: Block) {
        let state = &mut *self.lock();
        if block.is_last {
            self.end.fetch_min(block.index + 1, Relaxed);
        }
        state.waiting.insert(block.index, block);
        while self.wants(state.next_to_merge)
            && let Some(block) = state.waiting.remove(&state.next_to_merge)
        {
            state.next_to_merge += 1;
            if self.guard(&mut state.merged, |merged| merged.merge(block)) == Some(true) {
                self.end.fetch_min(state.next_to_merge, Relaxed);
            }
        }
        self.advanced.notify_all();
    }

    pub fn into_merged(self) -> Merged<'a> {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).merged
    }

    /// Runs a user's code. A panic in it ends the run, rather than leaving workers waiting forever.
    fn guard<T>(
        &self,
        merged: &mut Merged<'a>,
        work: impl FnOnce(&mut Merged<'a>) -> T,
    ) -> Option<T> {
        let result = catch_unwind(AssertUnwindSafe(|| work(merged)));
        let on_panic = |payload| {
            let sample = merged.observers.iter().find_map(|observer| observer.sample_in_hand());
            merged.error.get_or_insert(Error::panicked(sample, payload));
            self.end.store(0, Relaxed);
            self.advanced.notify_all();
        };
        result.map_err(on_panic).ok()
    }

    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Merged<'_> {
    /// Gives whether an observer asked to stop.
    fn merge(&mut self, block: Block) -> bool {
        self.film.update(
            block.first..block.first + block.sums.len(),
            &block.sums,
            block.samples,
            block.rays,
        );
        self.film.truncated_paths += block.truncated_paths;
        self.error = block.error;
        self.film.stopped = block.is_last;
        for (observer, part) in self.observers.iter_mut().zip(block.parts) {
            self.film.stopped |= observer.merge(part).is_break();
        }
        if let Some(on_progress) = &mut self.on_progress {
            let (done, total) = self.film.progress();
            on_progress(Progress { done, total });
        }
        self.film.stopped
    }
}
