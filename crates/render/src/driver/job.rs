//! What each thread does with the blocks of a run.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use pathscope_events::flat::Skimmed;
use pathscope_events::{Event, Flow, Header, Path};

use super::interrupt::Interrupt;
use super::queue::{Block, Queue};
use crate::error::Error;
use crate::guide::Guide;
use crate::integrator::{ExtraFields, Integrator, Sample, Traced, integrator};
use crate::scene::Scene;
use crate::settings::Settings;
use crate::shard::Shard;

/// A block is skimmed whole, so that is not done for pixels with more samples than this.
const MOST_SKIMMED_SPP: usize = 1 << 16;

pub(super) struct Job<'a, 'o> {
    pub scene: &'a Scene,
    pub settings: &'a Settings,
    pub guide: Option<(&'a Guide, u32)>,
    /// There are none if nobody observes.
    pub extras: Option<ExtraFields>,
    pub samples: Range<u32>,
    pub shard: Shard,
    pub header: Arc<Header>,
    pub queue: Queue<'o>,
}

impl Job<'_, '_> {
    pub fn work(&self) {
        // Each is made when it is first needed.
        let (make, mut own, mut silent) =
            (|extras| integrator(self.scene, self.settings, self.guide, extras), None, None);
        while !Interrupt::is_pending()
            && let Some(mut block) = self.queue.take()
        {
            let own = &mut **own.get_or_insert_with(|| make(self.extras));
            let skims = block.parts.len() == 1 && block.parts[0].skimmer().is_some();
            let skimmed = (skims && self.samples.len() <= MOST_SKIMMED_SPP)
                .then(|| self.skim(&mut block, &mut **silent.get_or_insert_with(|| make(None))));
            match skimmed.flatten() {
                Some(skimmed) => self.retrace(&mut block, own, &skimmed),
                None => self.trace(&mut block, own),
            }
            Self::end(&mut block);
            self.queue.finish(block);
        }
    }

    /// Lets each part finish its work while no lock is held.
    fn end(block: &mut Block) {
        for part in &mut block.parts {
            match catch_unwind(AssertUnwindSafe(|| part.end_block())) {
                Ok(flow) => block.is_last |= flow.is_break(),
                Err(payload) => {
                    block.error.get_or_insert(Error::panicked(None, payload));
                    block.is_last = true;
                }
            }
        }
    }

    /// The samples of a block that are still to be added to it.
    fn samples_left(&self, block: &Block) -> impl Iterator<Item = Sample> + use<> {
        let (region, shard, samples) = (self.settings.region(), self.shard, self.samples.clone());
        let left = block.sums.len() * samples.len();
        let pixels = (block.first..block.first + block.sums.len())
            .map(move |own| region.pixel_at(shard.place(own)));
        let all = pixels
            .flat_map(move |pixel| samples.clone().map(move |index| Sample::new(pixel, index)));
        all.take(left).skip(block.samples as usize)
    }

    /// Traces paths and shows them to each observer, even the one that ends in a panic.
    fn trace(&self, block: &mut Block, integrator: &mut dyn Integrator) {
        let mut attempt = |block: &mut Block, samples: &mut dyn Iterator<Item = Sample>| {
            let mut deliver =
                |_, traced: &Traced, events: &[Event]| self.add(block, traced, events);
            let result =
                catch_unwind(AssertUnwindSafe(|| integrator.trace(samples, None, &mut deliver)));
            result.map_err(|payload| (payload, integrator.unfinished().to_vec()))
        };
        let Err((payload, _)) = attempt(block, &mut self.samples_left(block)) else { return };
        // Any path of the wave may have done it. One by one, the first that does so shows itself.
        for sample in self.samples_left(block) {
            if let Err((payload, events)) = attempt(block, &mut std::iter::once(sample)) {
                _ = self.add(block, &Traced::default(), &events);
                (block.error, block.is_last) =
                    (Some(Error::panicked(Some((sample.pixel, sample.index)), payload)), true);
            }
            if block.is_last {
                return;
            }
        }
        (block.error, block.is_last) = (Some(Error::panicked(None, payload)), true);
    }

    /// Traces a block without events, and lets its one observer say which it wants. It gives up on a panic.
    fn skim(
        &self,
        block: &mut Block,
        integrator: &mut dyn Integrator,
    ) -> Option<(Vec<Traced>, Vec<Skimmed>)> {
        let (mut samples, mut all) =
            (self.samples_left(block), Vec::with_capacity(block.sums.len() * self.samples.len()));
        let mut deliver = |_, traced: &Traced, _: &[Event]| {
            all.push(*traced);
            Flow::Continue(())
        };
        catch_unwind(AssertUnwindSafe(|| {
            integrator.trace(&mut samples, block.parts[0].skimmer(), &mut deliver)
        }))
        .ok()?;
        let summary =
            |(Sample { pixel, index, .. }, &Traced { radiance, has_arrived, is_wanted, .. })| {
                Skimmed { pixel, sample: index, radiance, has_arrived, is_wanted }
            };
        let mut skimmed: Vec<_> = self.samples_left(block).zip(&all).map(summary).collect();
        block.parts[0].skimmer()?.choose(&mut skimmed);
        Some((all, skimmed))
    }

    /// Traces the samples that were wanted once more, with events.
    fn retrace(
        &self,
        block: &mut Block,
        integrator: &mut dyn Integrator,
        (all, skimmed): &(Vec<Traced>, Vec<Skimmed>),
    ) {
        let pass_unwanted = |block: &mut Block| {
            let first = block.samples as usize;
            let count = skimmed[first..].iter().take_while(|it| !it.is_wanted).count();
            for run in skimmed[first..first + count].chunk_by(|a, b| a.pixel == b.pixel) {
                block.parts[0].skimmer().into_iter().for_each(|skimmer| skimmer.skim(run));
            }
            all[first..first + count].iter().for_each(|traced| self.count(block, traced));
        };
        pass_unwanted(block);
        let mut wanted =
            skimmed.iter().filter(|it| it.is_wanted).map(|it| Sample::new(it.pixel, it.sample));
        let mut deliver = |_, traced: &Traced, events: &[Event]| {
            self.show(block, events, |block, path| {
                block.parts[0].skimmer().is_some_and(|it| it.inspect(path).is_break())
            });
            self.count(block, traced);
            if block.is_last {
                return Flow::Break(());
            }
            pass_unwanted(block);
            Flow::Continue(())
        };
        if let Err(payload) =
            catch_unwind(AssertUnwindSafe(|| integrator.trace(&mut wanted, None, &mut deliver)))
        {
            (block.error, block.is_last) = (Some(Error::panicked(None, payload)), true);
        }
    }

    #[inline]
    fn add(&self, block: &mut Block, traced: &Traced, events: &[Event]) -> Flow {
        self.show(block, events, |block, path| {
            block.parts.iter_mut().fold(false, |stops, part| part.observe(path).is_break() | stops)
        });
        self.count(block, traced);
        if block.is_last || !self.queue.wants(block.index) {
            Flow::Break(())
        } else {
            Flow::Continue(())
        }
    }

    /// `observe` gives whether the path is to be the last.
    #[inline]
    fn show(
        &self,
        block: &mut Block,
        events: &[Event],
        observe: impl FnOnce(&mut Block, &Path<'_>) -> bool,
    ) {
        let Some(path) = Path::new(&self.header, events) else { return };
        block.is_last =
            catch_unwind(AssertUnwindSafe(|| observe(block, &path))).unwrap_or_else(|payload| {
                block.error = Some(Error::panicked(Some((path.pixel(), path.sample())), payload));
                true
            });
    }

    #[inline]
    fn count(&self, block: &mut Block, traced: &Traced) {
        block.sums[block.pixel] += traced.radiance;
        block.samples += 1;
        block.pixel +=
            usize::from(block.samples == (block.pixel as u64 + 1) * self.samples.len() as u64);
        block.rays += u64::from(traced.rays);
        block.truncated_paths += u64::from(traced.is_truncated);
    }
}
