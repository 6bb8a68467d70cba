//! The saved picture is a standard encoding of the mean of each pixel's samples.

use std::sync::Arc;

use glam::Vec3;
use pathscope_events::Pixel;

use super::encoding::{Encoding, Fit};
use crate::cause::{Message, Why};
use crate::causes::{FILM_CLAMP, FILM_GAMMA, FILM_LAYOUT, FILM_MEAN};
use crate::detector::{Conclusion, FindingSink, StatefulDetector};
use crate::numbers::short;
use crate::pixel_map::PixelMap;
use crate::segmented_path::SegmentedPath;
use crate::tally::Tally;

/// Of a larger picture, every so many pixels are looked at.
const MOST_PIXELS: usize = 20_000;
/// The share of values that must agree. The rest may be edges of lamps, which renderers clamp in
/// ways of their own.
const AGREES: f32 = 0.9;

/// A picture as a renderer saved it.
pub struct SavedPicture {
    /// Its pixels across.
    pub width: u32,
    /// Row by row from the top. Those of whole numbers are from 0 to 1.
    pub pixels: Vec<Vec3>,
    /// The step between two values, or 0 for floating point.
    pub step: f32,
}

#[derive(Clone)]
pub(crate) struct PictureCheck {
    picture: Arc<SavedPicture>,
    /// Only one pixel in so many is summed, so that memory is bounded.
    stride: u64,
    sums: PixelMap<Sums>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Sums {
    samples: f32,
    light: Vec3,
    clamped: Vec3,
    /// With the gammas 2 and 2.2.
    encoded: [Vec3; 2],
    /// By Reinhard's curve.
    toned: Vec3,
    last: Vec3,
}

/// What a renderer may have saved of a pixel.
type Value = fn(&Sums) -> Vec3;
/// Where it may have saved a pixel of a frame that ends at the second.
type Layout = fn(Pixel, Pixel) -> Pixel;

const MEAN: Value = |it| it.light / it.samples;
const IN_PLACE: Layout = |pixel, _| pixel;

impl StatefulDetector for PictureCheck {
    fn observe(&mut self, path: &SegmentedPath<'_>, _: &mut FindingSink<'_>) {
        if u64::from(path.pixel().y).is_multiple_of(self.stride) {
            let light = path.value_or_sum().as_vec3();
            let clamped = light.clamp(Vec3::ZERO, Vec3::ONE);
            let encoded = [2.0, 2.2].map(|gamma| light.max(Vec3::ZERO).powf(1.0 / gamma));
            self.sums.entry(path.pixel()).merge(Sums {
                samples: 1.0,
                light,
                clamped,
                encoded,
                toned: light / (1.0 + light),
                last: light,
            });
        }
    }

    fn merge(&mut self, later: Self) {
        self.sums.merge(later.sums, Sums::merge);
    }

    fn conclude(&self, conclusion: &mut Conclusion<'_>) {
        let plain = Fit::best(&self.pairs(MEAN, IN_PLACE), self.picture.step);
        let message = match plain.filter(|fit| fit.agreement >= AGREES) {
            Some(fit) if fit.encoding == Encoding::Gamma(1.0) && fit.scale == 1.0 && self.picture.step > 0.0 => {
                conclusion.is_advice = true;
                let why = FILM_GAMMA.because("it is saved without gamma, so it looks too dark");
                Some(Message::new("The picture holds the mean of the samples as it is.", why))
            }
            Some(fit) => {
                conclusion.is_advice = is_exposure(fit.scale, self.samples_per_pixel());
                self.clamps_wrongly(&fit).or_else(|| encodes_wrongly(&fit, self.samples_per_pixel()))
            }
            None => self.other_value().or_else(|| self.other_layout()).or_else(|| {
                conclusion.skipped = Some(
                    "the picture is no known encoding of these samples' mean; it may be of another run, \
                     nearly blank, or have a tone curve, a pixel filter or a lossy format".into(),
                );
                None
            }),
        };
        if let Some(message) = message {
            let mut tally = Tally::default();
            (tally.count, tally.otherwise_sound) = (conclusion.samples, conclusion.samples);
            conclusion.add(None, message, tally);
        }
    }
}

impl Sums {
    fn merge(&mut self, later: Self) {
        let encoded = [0, 1].map(|index| self.encoded[index] + later.encoded[index]);
        let (light, clamped) = (self.light + later.light, self.clamped + later.clamped);
        *self = Self {
            samples: self.samples + later.samples,
            light,
            clamped,
            encoded,
            toned: self.toned + later.toned,
            ..later
        };
    }
}

impl PictureCheck {
    pub fn new(picture: SavedPicture) -> Self {
        let stride = picture.pixels.len().div_ceil(MOST_PIXELS).max(1) as u64;
        Self { picture: Arc::new(picture), stride, sums: PixelMap::default() }
    }

    fn samples_per_pixel(&self) -> f32 {
        self.sums.iter().map(|(_, sums)| sums.samples).fold(0.0, f32::max)
    }

    /// For each channel of each pixel, its light and what was saved.
    fn pairs(&self, value: Value, layout: Layout) -> Vec<(f32, f32)> {
        let SavedPicture { width, pixels, .. } = &*self.picture;
        let last = Pixel::new(width - 1, pixels.len() as u32 / width - 1);
        let is_inside = |pixel: &Pixel| pixel.x <= last.x && pixel.y <= last.y;
        let pair = |(pixel, sums): (Pixel, &Sums)| {
            let Pixel { x, y } =
                Some(pixel).filter(is_inside).map(|it| layout(it, last)).filter(is_inside)?;
            let saved = pixels[y as usize * *width as usize + x as usize];
            Some(value(sums).to_array().into_iter().zip(saved.to_array()))
        };
        self.sums.iter().filter_map(pair).flatten().filter(|(light, _)| light.is_finite()).collect()
    }

    fn fit(&self, value: Value, layout: Layout) -> Option<Fit> {
        Fit::best(&self.pairs(value, layout), self.picture.step)
            .filter(|fit| fit.agreement >= AGREES)
    }

    fn clamps_wrongly(&self, fit: &Fit) -> Option<Message> {
        let pairs = self.pairs(MEAN, IN_PLACE);
        let wrong = |pairs: &[(f32, f32)]| pairs.iter().filter(|it| !fit.explains(**it)).count();
        if wrong(&pairs) >= 12 && wrong(&self.pairs(CLAMPED.0, IN_PLACE)) * 10 < wrong(&pairs) {
            return Some(Message::new(CLAMPED.1, CLAMPED.2));
        }
        let bright: Vec<_> =
            pairs.into_iter().filter(|(light, _)| fit.scale * light > 1.05).collect();
        let wraps = |&&(light, saved): &&(f32, f32)| {
            let due = fit.encoding.encode(fit.scale * light);
            due > 1.02 && ((due - saved + 0.5).fract() - 0.5).abs() < 0.04 && saved < 0.98
        };
        let wrapped = bright.iter().filter(wraps).count();
        (self.picture.step > 0.0 && wrapped >= 3 && 2 * wrapped > bright.len()).then(|| {
            let symptom = format!("{wrapped} values above 1 are saved as darker ones.");
            Message::new(
                symptom,
                FILM_CLAMP.because("values are not clamped before they become bytes"),
            )
        })
    }

    fn other_value(&self) -> Option<Message> {
        const ENCODED: &str = "The picture is the mean of the samples after their gamma.";
        const EARLY: Why =
            FILM_GAMMA.because("gamma is applied to each sample, and not to their mean");
        let others: [(Value, &str, Why); 6] = [
            CLAMPED,
            (
                |it| it.toned / it.samples,
                "The picture is the mean of the samples after Reinhard's tone curve.",
                FILM_MEAN
                    .because("the tone curve is applied to each sample, and not to their mean"),
            ),
            (|it| (it.encoded[0] / it.samples).powf(2.0), ENCODED, EARLY),
            (|it| (it.encoded[1] / it.samples).powf(2.2), ENCODED, EARLY),
            (
                |it| it.last,
                "Each pixel of the picture is its last sample alone.",
                FILM_MEAN.because("samples are assigned to the pixel, and not added"),
            ),
            (
                |it| glam::Vec3Swizzles::zyx(MEAN(it)),
                "Red and blue are swapped in the picture.",
                FILM_LAYOUT.because("the channels are saved in the other order"),
            ),
        ];
        let (_, symptom, why) =
            others.into_iter().find(|(value, ..)| self.fit(*value, IN_PLACE).is_some())?;
        Some(Message::new(symptom, why))
    }

    fn other_layout(&self) -> Option<Message> {
        let others: [(Layout, &str); 4] = [
            (|it, last| Pixel::new(it.x, last.y - it.y), "upside down"),
            (|it, last| Pixel::new(last.x - it.x, it.y), "mirrored"),
            (|it, last| Pixel::new(last.x - it.x, last.y - it.y), "turned by half a circle"),
            (|it, _| Pixel::new(it.y, it.x), "transposed"),
        ];
        let (_, how) = others.into_iter().find(|(layout, _)| self.fit(MEAN, *layout).is_some())?;
        let why = FILM_LAYOUT.because(
            "its pixels are saved in another order, or the events do not count them from the top left",
        );
        Some(Message::new(format_args!("The picture is {how}."), why))
    }
}

const CLAMPED: (Value, &str, Why) = (
    |it| it.clamped / it.samples,
    "The picture is the mean of the samples after each is clamped to 1.",
    FILM_CLAMP.because("samples are clamped before they are averaged, which loses light"),
);

/// Whether no slip in the divisor gives this scale: it is far from 1, and is no power of the count.
fn is_exposure(scale: f32, samples: f32) -> bool {
    let is_power = |power: f32| (scale / samples.powf(power) - 1.0).abs() < 0.05;
    !(0.2..5.0).contains(&scale) && ![-1.0, -0.5, 0.5, 1.0].into_iter().any(is_power)
}

fn encodes_wrongly(fit: &Fit, samples: f32) -> Option<Message> {
    let gamma = |gamma: f32, text| {
        let symptom =
            format!("The picture has the gamma {}, and not about 2.2.", short(gamma.into()));
        Some(Message::new(symptom, FILM_GAMMA.because(text)))
    };
    match fit.encoding {
        Encoding::Gamma(it) if it > 3.0 => gamma(it, "gamma is applied twice"),
        Encoding::SrgbTwice => gamma(4.84, "gamma is applied twice"),
        Encoding::Gamma(it) if it < 0.9 => gamma(it, "the exponent is gamma, and not 1 / gamma"),
        _ if fit.scale == 1.0 => None,
        _ => {
            let [scale, divisor] = [fit.scale, samples / fit.scale].map(|it| short(it.into()));
            let symptom = format!(
                "The picture is {scale} times the mean of the samples, as if the sum of {samples} were divided by {divisor}."
            );
            Some(Message::new(
                symptom,
                FILM_MEAN.because("a wrong divisor, unless that exposure is meant"),
            ))
        }
    }
}
