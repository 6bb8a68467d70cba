//! Single samples that outshine their pixel and its neighbours.

use std::collections::BTreeMap;

use pathscope_events::{ObjectId, Path};
use serde_derive::{Deserialize, Serialize};

use super::statistics::{Percent, luminance, short};
use crate::detector::{Rule, Verdict};
use crate::pixel_map::{PixelMap, neighbours};
use crate::query::{Cause, Class, Factor, largest_factor};
use crate::story::Story;
use crate::tally::Tally;
use crate::{Example, Report, Stored};

const SHARE_OF_PIXEL: f64 = 0.25;
const TIMES_NEIGHBOURS: f64 = 50.0;
/// Against the frame's mean: a dimmer sample is the ordinary noise of a dark corner, and one that
/// adds less to its pixel cannot be seen.
const TIMES_FRAME: f64 = 10.0;
const VISIBLE: f64 = 0.1;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Firefly {
    pixels: PixelMap<Light>,
}

/// The luminance of a pixel's samples.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Light {
    samples: f64,
    sum: f64,
    /// Kept only while it is a large enough share of the sum.
    heaviest: Option<Box<Heavy>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Heavy {
    value: f64,
    example: Example,
    cause: Option<(Class, Factor)>,
}

impl Light {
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

impl Heavy {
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

impl Rule for Firefly {
    fn observe(&mut self, story: &Story<'_>, _: &mut Report<'_>) {
        let value =
            Some(luminance(story.radiance())).filter(|value| value.is_finite()).unwrap_or(0.0);
        let light = self.pixels.entry(story.path.pixel());
        (light.samples, light.sum) = (light.samples + 1.0, light.sum + value);
        if value > SHARE_OF_PIXEL * light.sum && value > light.heaviest_value() {
            light.heaviest = Some(Box::new(Heavy::new(story.path, value)));
        }
    }

    fn merge(&mut self, later: Self) {
        self.pixels.merge(later.pixels, Light::merge);
    }

    fn statistics(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn conclude(self, verdict: &mut Verdict<'_>) {
        let frame_mean =
            self.pixels.iter().map(|(_, light)| light.sum).sum::<f64>() / verdict.samples as f64;
        let mut by_object = BTreeMap::<_, (Tally, &Light, &Heavy)>::new();
        for (pixel, light) in self.pixels.iter() {
            let Some(heavy) = light.heaviest.as_deref() else { continue };
            let around =
                || neighbours(pixel).into_iter().filter_map(|pixel| self.pixels.get(pixel));
            let mean = around().map(|light| light.sum).sum::<f64>()
                / around().map(|light| light.samples).sum::<f64>();
            // A small lamp that the camera sees is a highlight, and belongs there.
            let is_lamp = heavy.cause.is_some_and(|(class, factor)| {
                class == Class::default() && factor.cause == Cause::LightSeen
            });
            if heavy.value > TIMES_NEIGHBOURS * mean
                && heavy.value > frame_mean * TIMES_FRAME.max(VISIBLE * light.samples)
                && !is_lamp
            {
                let entry =
                    by_object.entry(heavy.object()).or_insert((Tally::default(), light, heavy));
                verdict.count(&mut entry.0, heavy.example, 1);
                if heavy.value > entry.2.value {
                    (entry.1, entry.2) = (light, heavy);
                }
            }
        }
        for (object, (tally, light, heavy)) in by_object {
            let Example { pixel, sample, .. } = heavy.example;
            let (value, share) = (short(heavy.value), Percent(heavy.value / light.sum));
            let why = heavy.cause.map_or(String::new(), |(class, factor)| {
                let factor = factor.describe(verdict.header);
                format!(
                    " Its path is {class} ({}), and its largest factor is {factor}.",
                    class.describe()
                )
            });
            let cause = if verdict.has_defects {
                "one of the defects, or else a path that is rare"
            } else {
                "paths that are valid but rare, since no other detector found a defect; more samples, a larger \
                 light or a rougher surface smooth them"
            };
            verdict.add(object, format!(
                "The worst is sample {sample} of pixel {pixel}, which is {value}: {share} of its pixel.{why} \
                 Likely cause: {cause}."
            ), tally);
        }
    }
}
