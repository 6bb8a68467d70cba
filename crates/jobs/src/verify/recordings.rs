//! `verify` on two recordings, whose paths are paired by pixel and sample.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Result, bail, ensure};
use pathscope_events::{Path, Pixel};
use pathscope_observe::verify::{Comparison, Divergence, Trail};
use pathscope_observe::{Plan, Summary};

use super::result::VerifyResult;
use crate::input::{Playback, Readings, RecordingRequest};
use crate::run::Run;

type Sample = (Pixel, u32);

/// The samples of a recording in groups of 64, by row, column and group.
#[derive(Default)]
struct Samples(BTreeMap<(u32, u32, u32), Group>);

#[derive(Clone, Copy, Default, PartialEq)]
struct Group {
    /// A bit for each sample.
    present: u64,
    /// The sum of the hashes of their paths, which their order does not change.
    digest: u64,
}

impl Samples {
    fn add(&mut self, path: &Path<'_>) {
        let (pixel, sample, mut hasher) = (path.pixel(), path.sample(), DefaultHasher::new());
        let value = path.value().unwrap_or_default();
        (sample, path.events().len(), value.to_array().map(f64::to_bits)).hash(&mut hasher);
        let group = self.0.entry((pixel.y, pixel.x, sample / 64)).or_default();
        group.present |= 1 << (sample % 64);
        group.digest = group.digest.wrapping_add(hasher.finish());
    }

    fn contains(&self, (pixel, sample): Sample) -> bool {
        self.0
            .get(&(pixel.y, pixel.x, sample / 64))
            .is_some_and(|group| group.present >> (sample % 64) & 1 == 1)
    }

    fn count(&self) -> u64 {
        self.0.values().map(|group| u64::from(group.present.count_ones())).sum()
    }

    fn count_shared(&self, other: &Self) -> u64 {
        let shared =
            self.0.iter().filter_map(|(key, own)| Some(own.present & other.0.get(key)?.present));
        shared.map(|bits| u64::from(bits.count_ones())).sum()
    }

    /// The samples of the first group whose paths differ.
    fn first_changed(&self, other: &Self) -> impl Iterator<Item = Sample> {
        let changed =
            self.0.iter().find(|(key, own)| other.0.get(key).is_some_and(|other| other != *own));
        let samples =
            |(&(y, x, group), _)| (0..64).map(move |bit| (Pixel::new(x, y), 64 * group + bit));
        changed.into_iter().flat_map(samples)
    }
}

pub fn verify(
    old: &RecordingRequest,
    new: &RecordingRequest,
    plan: &Plan,
    run: &mut Run<'_>,
) -> Result<VerifyResult> {
    ensure!(
        !(old.is_standard_input() && new.is_standard_input()),
        "only one side can be standard input"
    );
    let (mut old, mut new) = (old.open(Readings::Several, run)?, new.open(Readings::Several, run)?);
    let [old_size, new_size] =
        [&old, &new].map(|side| (side.recording.header().width, side.recording.header().height));
    ensure!(
        old_size == new_size || old_size == (0, 0) || new_size == (0, 0),
        "the old frame is {}x{} and the new one {}x{}, so their samples are not the same",
        old_size.0,
        old_size.1,
        new_size.0,
        new_size.1
    );
    let (mut before, mut old_samples) = check(&mut old, plan, |_| true)?;
    let (mut after, mut new_samples) = check(&mut new, plan, |_| true)?;
    if let Some(reason) = old.incompleteness().or(new.incompleteness()) {
        bail!(reason);
    }
    let lost = || before.buggy.iter().filter(|&sample| !new_samples.contains(sample));
    if let Some((pixel, sample)) = lost().next() {
        bail!(
            "{} lacks {} of the old side's buggy samples, such as pixel {pixel} sample {sample}, so it cannot show \
             that they are fixed; record the same samples, with no filter",
            new.recording.name(),
            lost().count()
        );
    }
    let shared = old_samples.count_shared(&new_samples);
    if [old_samples.count(), new_samples.count()] != [shared; 2] {
        ensure!(shared > 0, "the two recordings have no sample in common");
        run.monitor.warn(format_args!(
            "the old recording has {} samples and the new one {}; only the {shared} in both are compared",
            old_samples.count(),
            new_samples.count()
        ));
        (before, old_samples) = check(&mut old, plan, |sample| new_samples.contains(sample))?;
        (after, new_samples) = check(&mut new, plan, |sample| old_samples.contains(sample))?;
    }
    let asked_for: Vec<_> = plan.detectors.iter().map(|(name, _)| name.as_str()).collect();
    let comparison = Comparison::new(&before, &after, &asked_for);
    note_skipped(&after, run);

    let suspects: Vec<_> = comparison
        .suspects
        .iter()
        .copied()
        .chain(old_samples.first_changed(&new_samples))
        .collect();
    let (old_trails, new_trails) = (trails(&mut old, &suspects)?, trails(&mut new, &suspects)?);
    let divergence = old_trails
        .iter()
        .zip(&new_trails)
        .find_map(|(old, new)| Divergence::between(&old.as_ref()?.path(), &new.as_ref()?.path()));
    let headers = [&old, &new].map(|side| &**side.recording.header());
    let replays = [&old, &new].map(|side| side.replay.clone());
    VerifyResult::new(comparison, divergence, headers, &replays, run.monitor)
}

fn check(
    side: &mut Playback<'_>,
    plan: &Plan,
    keep: impl Fn(Sample) -> bool,
) -> Result<(Summary, Samples)> {
    let mut samples = Samples::default();
    let keep =
        |path: &Path<'_>| keep((path.pixel(), path.sample())).then(|| samples.add(path)).is_some();
    let summary = side.check(plan, |check| check.list_buggy_samples(true), keep)?;
    Ok((summary, samples))
}

fn note_skipped(summary: &Summary, run: &Run<'_>) {
    if !summary.skipped.is_empty() {
        let names: Vec<_> = summary.skipped.iter().map(|skipped| &*skipped.detector).collect();
        let names = names.join(", ");
        run.monitor.note(format_args!("skipped in whole or in part, as `check` explains: {names}"));
    }
}

/// The path of each of these samples, if the recording has it.
fn trails(side: &mut Playback<'_>, samples: &[Sample]) -> Result<Vec<Option<Trail>>> {
    let mut trails = vec![None; samples.len()];
    if !samples.is_empty() {
        side.for_each(|path| {
            if let Some(index) = samples.iter().position(|it| *it == (path.pixel(), path.sample()))
            {
                trails[index].get_or_insert_with(|| Trail::new(path));
            }
        })?;
    }
    Ok(trails)
}
