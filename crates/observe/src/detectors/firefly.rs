//! Single samples that outshine their pixel and its neighbours.

use std::collections::BTreeMap;

use pathscope_events::flat::Skimmed;
use pathscope_events::{ObjectId, Path, Pixel, Rgb, luminance};

use crate::cause::{Message, Why};
use crate::causes;
use crate::detector::{Conclusion, FindingSink, StatefulDetector};
use crate::example::Example;
use crate::numbers::{Percent, short};
use crate::pixel_map::{PixelMap, neighbours};
use crate::query::{Class, Factor, FactorKind, largest_factor};
use crate::screen::{Screen, screens_itself};
use crate::segmented_path::SegmentedPath;
use crate::stored::{self, Measurements};
use crate::tally::Tally;

const SHARE_OF_PIXEL: f64 = 0.25;
const TIMES_NEIGHBOURS: f64 = 50.0;
/// Against the frame's mean: a dimmer sample is the ordinary noise of a dark corner, and one that
/// adds less to its pixel cannot be seen.
const TIMES_FRAME: f64 = 10.0;
const VISIBLE: f64 = 0.1;

#[derive(Clone, Default)]
pub(crate) struct Firefly {
    pixels: PixelMap<PixelLight>,
}

/// The luminance of a pixel's samples.
#[derive(Clone, Default, PartialEq)]
struct PixelLight {
    samples: f64,
    sum: f64,
    /// Kept only while it is a large enough share of the sum.
    heaviest: Option<Box<BrightSample>>,
}

#[derive(Clone, PartialEq)]
struct BrightSample {
    value: f64,
    example: Example,
    cause: Option<(Class, Factor)>,
}

impl PixelLight {
    fn heaviest_value(&self) -> f64 {
        self.heaviest.as_ref().map_or(0.0, |heavy| heavy.value)
    }

    fn merge(&mut self, later: Self) {
        (self.samples, self.sum) = (self.samples + later.samples, self.sum + later.sum);
        if later.heaviest_value() > self.heaviest_value() {
            self.heaviest = later.heaviest;
        }
        self.heaviest.take_if(|heavy| heavy.value <= SHARE_OF_PIXEL * self.sum);
    }
}

impl BrightSample {
    fn new(path: &Path<'_>, value: f64) -> Self {
        let mut largest: Option<(f64, usize, Class)> = None;
        Class::for_each(path, |index, contribution, class| {
            let value = contribution.radiance.map_or(0.0, luminance);
            if largest.is_none_or(|(most, ..)| value > most) {
                largest = Some((value, index, class));
            }
        });
        let event = largest.map_or(path.events().len() - 1, |(_, index, _)| index);
        let cause = largest.map(|(_, index, class)| (class, largest_factor(path, index)));
        Self { value, example: Example::new(path, event), cause }
    }

    fn object(&self) -> Option<ObjectId> {
        self.cause.and_then(|(_, factor)| factor.object)
    }
}

impl Firefly {
    #[inline]
    pub fn add(&mut self, path: &Path<'_>, radiance: Rgb) {
        let value = brightness(radiance);
        let light = self.pixels.entry(path.pixel());
        (light.samples, light.sum) = (light.samples + 1.0, light.sum + value);
        if value > SHARE_OF_PIXEL * light.sum && value > light.heaviest_value() {
            light.heaviest = Some(Box::new(BrightSample::new(path, value)));
        }
    }

    /// The pixel of the brightest firefly. Of equals it is the first.
    pub fn worst(&self) -> Option<Pixel> {
        let brighter =
            |a: (_, &'_ BrightSample), b: (_, &'_ BrightSample)| b.1.value.total_cmp(&a.1.value);
        Some(self.all().min_by(|a, b| brighter(*a, *b))?.1.example.pixel)
    }

    fn all(&self) -> impl Iterator<Item = (&PixelLight, &BrightSample)> {
        let mean = |pixels: &mut dyn Iterator<Item = &PixelLight>| {
            let (sum, samples) =
                pixels.fold((0.0, 0.0), |all, it| (all.0 + it.sum, all.1 + it.samples));
            sum / samples
        };
        let frame_mean = mean(&mut self.pixels.iter().map(|(_, light)| light));
        self.pixels.iter().filter_map(move |(pixel, light)| {
            let heavy = light.heaviest.as_deref()?;
            let mut around = neighbours(pixel).into_iter().filter_map(|it| self.pixels.get(it));
            // A small lamp that the camera sees, even in a mirror, is a highlight and belongs there.
            let is_highlight = heavy.cause.is_some_and(|(class, factor)| {
                class.is_sharp() && factor.cause == FactorKind::LightSeen
            });
            (heavy.value > TIMES_NEIGHBOURS * mean(&mut around)
                && heavy.value > frame_mean * TIMES_FRAME.max(VISIBLE * light.samples)
                && !is_highlight)
                .then_some((light, heavy))
        })
    }
}

impl StatefulDetector for Firefly {
    screens_itself!();

    fn observe(&mut self, path: &SegmentedPath<'_>, _: &mut FindingSink<'_>) {
        self.add(path, path.value_or_sum());
    }

    fn merge(&mut self, later: Self) {
        self.pixels.merge(later.pixels, PixelLight::merge);
    }

    fn store(&self) -> Option<Measurements> {
        let sample = |&BrightSample { value, example, cause }: &BrightSample| {
            let cause = cause.map(|(class, factor)| (class.into(), factor.into()));
            Box::new(stored::BrightSample { value, example, cause })
        };
        let pixels = self.pixels.store(|light| stored::PixelLight {
            samples: light.samples,
            sum: light.sum,
            heaviest: light.heaviest.as_deref().map(sample),
        });
        Some(Measurements::Firefly(stored::Firefly { pixels }))
    }

    fn load(&mut self, stored: Measurements) -> Option<()> {
        let Measurements::Firefly(stored) = stored else { return None };
        let sample = |stored::BrightSample { value, example, cause }| {
            let cause = cause.map(|(class, factor)| (class.into(), factor.into()));
            Box::new(BrightSample { value, example, cause })
        };
        self.pixels = PixelMap::load(stored.pixels, |light| PixelLight {
            samples: light.samples,
            sum: light.sum,
            heaviest: light.heaviest.map(|it| sample(*it)),
        });
        Some(())
    }

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        let mut by_object = BTreeMap::<_, (Tally, &PixelLight, &BrightSample)>::new();
        for (light, heavy) in self.all() {
            let entry = by_object.entry(heavy.object()).or_insert((Tally::default(), light, heavy));
            conclusion.count(&mut entry.0, heavy.example, 1);
            entry.0.light += heavy.value;
            if heavy.value > entry.2.value {
                (entry.1, entry.2) = (light, heavy);
            }
        }
        for (object, (mut tally, light, heavy)) in by_object {
            tally.worst = Some((heavy.example, heavy.value));
            let Example { pixel, sample, .. } = heavy.example;
            let (value, share) = (short(heavy.value), Percent(heavy.value / light.sum));
            let way = heavy.cause.map_or(String::new(), |(class, factor)| {
                let factor = factor.describe(conclusion.header);
                format!(
                    " Its path is {} ({}), and its largest factor is {factor}.",
                    class.steps(),
                    class.describe()
                )
            });
            let why = if conclusion.has_defects {
                Why::guess("one of the defects, or else a path that is rare")
            } else if !conclusion.is_fully_checked {
                Why::guess(
                    "a bug that the rules which did not run would find, or else a path that is rare",
                )
            } else {
                causes::RARE_PATH.because(
                    "paths that are valid but rare, since no other detector found a defect; more samples, \
                     a larger light or a rougher surface smooth them",
                )
            };
            let symptom = format_args!(
                "The worst is sample {sample} of pixel {pixel}, whose luminance is {value}: {share} of its pixel.{way}"
            );
            conclusion.add(object, Message::new(symptom, why), tally);
        }
    }
}

impl Screen for Firefly {
    /// Wants each pixel's heaviest sample, unless the neighbours in its row already outweigh it.
    fn choose(&self, samples: &mut [Skimmed]) {
        let mean = |run: &[Skimmed]| {
            (
                run[0].pixel,
                run.iter().map(|it| brightness(it.radiance)).sum::<f64>() / run.len() as f64,
            )
        };
        let means: Vec<_> = samples.chunk_by(|a, b| a.pixel == b.pixel).map(mean).collect();
        for (index, run) in samples.chunk_by_mut(|a, b| a.pixel == b.pixel).enumerate() {
            let (pixel, own) = means[index];
            let beside =
                [index.wrapping_sub(1), index + 1].into_iter().filter_map(|it| means.get(it));
            let around: f64 =
                beside.filter(|it| neighbours(pixel).contains(&it.0)).map(|it| it.1).sum();
            let least =
                (SHARE_OF_PIXEL * own * run.len() as f64).max(TIMES_NEIGHBOURS * around / 8.0);
            run.iter_mut().for_each(|it| it.is_wanted |= brightness(it.radiance) > 0.999 * least);
        }
    }

    fn skim(&mut self, samples: &[Skimmed]) {
        let light = self.pixels.entry(samples[0].pixel);
        light.samples += samples.len() as f64;
        samples.iter().for_each(|it| light.sum += brightness(it.radiance));
    }
}

#[inline]
fn brightness(radiance: Rgb) -> f64 {
    Some(luminance(radiance)).filter(|value| value.is_finite()).unwrap_or(0.0)
}
