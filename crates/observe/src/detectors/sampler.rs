//! Random numbers that are not random.

use std::hash::{BuildHasher, Hasher};

use pathscope_events::{Event, Pixel};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::cause::Message;
use crate::causes;
use crate::detector::{Conclusion, FindingSink, StatefulDetector};
use crate::example::Example;
use crate::numbers::Percent;
use crate::screen::{Screen, screens_itself};
use crate::segmented_path::SegmentedPath;
use crate::stored::{self, Measurements};
use crate::sum::add_count;
use crate::tally::Tally;

/// The camera's draw and those of the first scatters are watched for constants.
const DRAWS: usize = 4;
/// So many of a sample's first numbers make its fingerprint.
const FINGERPRINTED: usize = 4;
/// The most fingerprints that are kept.
const CAPACITY: usize = 1 << 16;
/// A generator with a 32-bit state repeats a few samples of a large frame, and does no harm.
const HARMLESS_SHARE: f64 = 0.02;

#[derive(Clone, Default)]
pub(super) struct RandomNumbers {
    /// Of samples with two numbers, and of those with more. Pixels may share a pattern of positions
    /// on the film, so the first count only where nothing else is reported.
    sketches: [Sketch; 2],
    dimensions: [[Dimension; 4]; DRAWS],
}

#[derive(Clone, Copy, Default)]
struct Dimension {
    count: u64,
    first: Option<(f64, Example)>,
    varies: bool,
}

/// The fingerprints that start with `level` zero bits. Twins are kept or dropped together, so this
/// is a fair sample, and it does not depend on the order of the paths.
#[derive(Clone, Default)]
struct Sketch {
    level: u32,
    samples: u64,
    seen: FxHashMap<u64, Twins>,
    /// Those of one block, which are cheaper to list than to look up.
    fresh: Vec<(u64, Twins)>,
}

/// The samples with one fingerprint.
#[derive(Clone, Copy)]
struct Twins {
    count: u32,
    /// The two earliest, by row, column and sample.
    earliest: [(u32, u32, u32); 2],
}

impl Twins {
    fn merge(&mut self, other: Self) {
        // A sample that was recorded twice is no twin of itself.
        if !self.earliest.contains(&other.earliest[0]) {
            let ([a, b], [c, d]) = (self.earliest, other.earliest);
            let first = a.min(c);
            let second = [a, b, c, d].into_iter().filter(|place| *place != first).min();
            self.earliest = [first, second.unwrap_or(first)];
            self.count = self.count.saturating_add(other.count);
        }
    }
}

impl StatefulDetector for RandomNumbers {
    screens_itself!();

    fn observe(&mut self, path: &SegmentedPath<'_>, _: &mut FindingSink<'_>) {
        if path.weight == 0 {
            return;
        }
        let camera = match &path.events()[0] {
            Event::New(new) => new.random,
            _ => None,
        };
        let scatters =
            path.steps.iter().filter_map(|step| step.scatter).map(|s| (s.index, s.random));
        let (mut hasher, mut hashed) = (FxBuildHasher.build_hasher(), 0);
        for ((event, random), dimensions) in
            [(0, camera)].into_iter().chain(scatters).zip(&mut self.dimensions)
        {
            let Some(random) = random else { continue };
            for (&number, dimension) in random.as_slice().iter().zip(dimensions) {
                dimension.count += u64::from(path.weight);
                dimension.varies |= number
                    != dimension.first.get_or_insert_with(|| (number, Example::new(path, event))).0;
                // A lens and a film alone would hide that scatters are independent.
                if hashed < FINGERPRINTED && (event > 0 || hashed < 2) {
                    hasher.write_u64(number.to_bits());
                    hashed += 1;
                }
            }
        }
        if hashed >= 2 {
            let twins =
                Twins { count: 1, earliest: [(path.pixel().y, path.pixel().x, path.sample()); 2] };
            let sketch = &mut self.sketches[usize::from(hashed > 2)];
            sketch.samples += u64::from(path.weight);
            sketch.fresh.push((spread(hasher.finish()), twins));
        }
    }

    fn merge(&mut self, later: Self) {
        for (sketch, later) in self.sketches.iter_mut().zip(later.sketches) {
            sketch.merge(later);
        }
        for (dimension, later) in
            self.dimensions.as_flattened_mut().iter_mut().zip(later.dimensions.as_flattened())
        {
            add_count(&mut dimension.count, later.count);
            dimension.varies |=
                later.varies || dimension.first.zip(later.first).is_some_and(|(a, b)| a.0 != b.0);
            dimension.first =
                dimension.first.into_iter().chain(later.first).min_by_key(|it| it.1.place());
        }
    }

    fn store(&self) -> Option<Measurements> {
        let dimension =
            |Dimension { count, first, varies }| stored::Dimension { count, first, varies };
        Some(Measurements::Sampler(Box::new(stored::Sampler {
            sketches: self.sketches.each_ref().map(Sketch::store),
            ranges: self.dimensions.map(|draw| draw.map(dimension)),
        })))
    }

    fn load(&mut self, stored: Measurements) -> Option<()> {
        let Measurements::Sampler(stored) = stored else { return None };
        let dimension =
            |stored::Dimension { count, first, varies }| Dimension { count, first, varies };
        self.dimensions = stored.ranges.map(|draw| draw.map(dimension));
        self.sketches = stored.sketches.map(Sketch::load);
        Some(())
    }

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        for (draw, dimensions) in self.dimensions.iter().enumerate() {
            let mut constants = dimensions
                .iter()
                .zip(1..)
                .filter(|(dimension, _)| !dimension.varies && dimension.count >= 16);
            if let Some((&Dimension { count, first: Some((number, example)), .. }, place)) =
                constants.next()
            {
                let decision =
                    if draw == 0 { "the camera ray".into() } else { format!("scatter {draw}") };
                let mut tally = Tally::default();
                conclusion.count(&mut tally, example, 1);
                (tally.count, tally.otherwise_sound) = (count, count);
                let symptom = format_args!(
                    "Random number {place} of {decision} is {number} in every sample."
                );
                let why = causes::CONSTANT_RANDOM.because(
                    "the generator is copied or seeded anew before each draw, or a dimension of the \
                     sequence is never advanced",
                );
                conclusion.add(None, Message::new(symptom, why), tally);
            }
        }
        let [two, more] = &self.sketches;
        if more.samples > 0 { more } else { two }.conclude(conclusion);
    }
}

impl Sketch {
    /// Only a whole check is stored, and merging has left none of its fingerprints fresh.
    fn store(&self) -> stored::Fingerprints {
        let twins = |(&hash, &Twins { count, earliest })| (hash, stored::Twins { count, earliest });
        stored::Fingerprints {
            level: self.level,
            samples: self.samples,
            seen: self.seen.iter().map(twins).collect(),
        }
    }

    fn load(stored::Fingerprints { level, samples, seen }: stored::Fingerprints) -> Self {
        let twins = |(hash, stored::Twins { count, earliest })| (hash, Twins { count, earliest });
        Self { level, samples, seen: seen.into_iter().map(twins).collect(), fresh: Vec::new() }
    }

    fn merge(&mut self, later: Self) {
        add_count(&mut self.samples, later.samples);
        if later.level > self.level {
            self.raise_level(later.level);
        }
        for (fingerprint, twins) in later.seen.into_iter().chain(later.fresh) {
            self.add(fingerprint, twins);
        }
    }

    fn raise_level(&mut self, level: u32) {
        self.level = level;
        self.seen.retain(|fingerprint, _| fingerprint.leading_zeros() >= level);
    }

    fn add(&mut self, fingerprint: u64, new: Twins) {
        if fingerprint.leading_zeros() < self.level {
            return;
        }
        self.seen.entry(fingerprint).and_modify(|twins| twins.merge(new)).or_insert(new);
        while self.seen.len() > CAPACITY {
            self.raise_level(self.level + 1);
        }
    }

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        let mut repeated: Vec<_> = self.seen.values().filter(|twins| twins.count > 1).collect();
        repeated.sort_by_key(|twins| twins.earliest);
        let count = |twins: &Twins| f64::from(twins.count);
        let share = repeated.iter().copied().map(count).sum::<f64>()
            / self.seen.values().map(count).sum::<f64>();
        let Some(first) = repeated.first().filter(|_| share > HARMLESS_SHARE) else { return };
        let example =
            |(y, x, sample)| Example { pixel: Pixel::new(x, y), sample, depth: 0, event: 0 };
        let mut tally = Tally::default();
        for place in repeated.iter().flat_map(|twins| twins.earliest) {
            conclusion.count(&mut tally, example(place), 1);
        }
        tally.count = (share * self.samples as f64).round() as u64;
        tally.otherwise_sound = tally.count;
        let [a, b] = first.earliest.map(example);
        let cause = match (a.pixel == b.pixel, a.sample == b.sample) {
            (true, _) => "the seed leaves out the sample's index",
            (_, true) => {
                "the seed leaves out the pixel, or all threads or tiles start from one seed"
            }
            _ => "all threads, tiles or passes start from one seed",
        };
        let symptom = format!(
            "{} of the samples draw the same random numbers as another, such as sample {} of pixel {} and \
             sample {} of pixel {}.",
            Percent(share),
            a.sample,
            a.pixel,
            b.sample,
            b.pixel
        );
        conclusion.add(None, Message::new(symptom, causes::SHARED_SEED.because(cause)), tally);
    }
}

/// Makes the high bits of a quick hash depend on all the others.
fn spread(hash: u64) -> u64 {
    (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Screen for RandomNumbers {}
