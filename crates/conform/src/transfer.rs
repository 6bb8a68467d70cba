//! From the values that a picture stores back to light.

use std::collections::HashMap;

use glam::DVec3;
use pathscope_observe::detectors::{Encoding, SavedPicture, ToneCurve};

use crate::picture::{Grid, Picture};

/// Renderers round or cut off, and scale by 255 or by 256. So a whole number stands for these
/// values around it, in steps.
const ROUNDING: [f32; 3] = [-0.55, 0.25, 1.05];
/// What Radiance HDR loses of a pixel's brightest channel.
const FLOAT_ERROR: f64 = 1.0 / 128.0;

/// A renderer's picture as light.
#[derive(Clone)]
pub(crate) struct Decoded {
    pub light: Picture,
    /// How far quantisation may have moved each value. It is infinite for one that was clipped.
    pub slack: Picture,
}

/// The usual curve that comes nearest to giving one of these pictures its mean. The others may be
/// spoiled by something else.
pub(crate) fn nearest_curve<'a>(
    pictures: impl Iterator<Item = (&'a SavedPicture, DVec3)>,
) -> Option<Encoding> {
    // Roots, since a picture's steps are about even in them.
    let root = |light: DVec3| light.map(f64::sqrt);
    let fits = pictures.flat_map(|(saved, mean)| {
        let error = move |curve| root(Decoded::new(saved, curve).light.mean()).distance(root(mean));
        usual_curves().into_iter().map(move |curve| (error(curve), curve))
    });
    fits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

/// What a passed test of the curve says.
pub(crate) fn describe(curve: Encoding) -> String {
    match curve {
        Encoding::Gamma(1.0) => {
            "The pictures have no gamma. That is allowed, but a screen shows them too dark.".into()
        }
        Encoding::Gamma(gamma) => format!("The pictures have the gamma {gamma:.1}."),
        Encoding::Rec709 => "The pictures have the curve of Rec. 709.".into(),
        Encoding::Toned(..) => "The pictures have a tone curve, which is undone.".into(),
        Encoding::Srgb | Encoding::SrgbTwice => "The pictures are in sRGB.".into(),
    }
}

pub(crate) fn usual_curves() -> Vec<Encoding> {
    let gammas = [2.2, 2.0, 1.0, 2.4, 1.8, 1.0 / 0.6, 2.6].map(Encoding::Gamma);
    let tones = [ToneCurve::Reinhard, ToneCurve::Aces, ToneCurve::Exponential];
    let toned =
        tones.into_iter().flat_map(|it| [false, true].map(|srgb| Encoding::Toned(it, srgb)));
    [Encoding::Srgb, Encoding::Rec709].into_iter().chain(gammas).chain(toned).collect()
}

impl Decoded {
    pub fn new(saved: &SavedPicture, curve: Encoding) -> Self {
        let mut known = HashMap::new();
        let mut decode = |value: f32| {
            *known.entry(value.to_bits()).or_insert_with(|| match saved.step {
                0.0 if curve == Encoding::Gamma(1.0) => (value.into(), 0.0),
                step => {
                    let [low, middle, high] = ROUNDING.map(|it| invert(curve, value + it * step));
                    match value {
                        0.0 => (0.0, high),
                        0.995.. if step > 0.0 => (low, f64::INFINITY),
                        _ => (middle, (high - low) / 2.0),
                    }
                }
            })
        };
        let pixel = |stored: &glam::Vec3| {
            let channels = stored.to_array().map(&mut decode);
            let (light, slack) = (DVec3::from(channels.map(|it| it.0)), channels.map(|it| it.1));
            let float_error =
                if saved.step == 0.0 { FLOAT_ERROR * light.abs().max_element() } else { 0.0 };
            (light, DVec3::from(slack) + float_error)
        };
        let (light, slack) = saved.pixels.iter().map(pixel).unzip();
        Self { light: Grid(light), slack: Grid(slack) }
    }

    /// The share of pixels with a channel that was clipped.
    pub fn clipped_share(&self) -> f64 {
        self.slack.0.iter().filter(|it| !it.is_finite()).count() as f64 / self.slack.0.len() as f64
    }
}

/// By bisection, since every curve rises.
fn invert(curve: Encoding, value: f32) -> f64 {
    let (mut low, mut high) = (0.0, 64.0);
    for _ in 0..28 {
        let middle = (low + high) / 2.0;
        *if curve.encode(middle) < value { &mut low } else { &mut high } = middle;
    }
    low.into()
}
