//! What is done to a picture to show it. None of it is done unless it is asked for.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use glam::{DVec3, Vec3};
use pathscope_events::luminance;
use pathscope_observe::{Layer, Layers};
use pathscope_render::Film;
use serde_derive::{Deserialize, Serialize};

use crate::output::denoise::Denoiser;
use crate::output::picture::ImageFormat;
use crate::output::tone_map::ToneMap;

/// What is done to a picture to show it. The default leaves it unbiased.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Finish {
    /// Scales each sample down so that no channel exceeds this.
    pub clamp: Option<f64>,
    /// Makes the background transparent.
    pub alpha: bool,
    /// Removes noise with Intel Open Image Denoise, which must be installed.
    pub denoise: bool,
    /// The curve of PNG and JPEG files.
    pub tone_map: ToneMap,
}

/// A picture that has been changed.
#[derive(Default)]
pub struct Finished {
    /// Premultiplied, if there is an alpha. `None` is the film as it is.
    pub pixels: Option<Vec<[f32; 3]>>,
    pub alpha: Option<Vec<f32>>,
    /// The share of the picture's light that the clamp removed.
    pub clamped_share: Option<f64>,
}

impl Finish {
    /// The flags that gather sums of their own, each with whether it is given.
    pub(crate) fn flags(&self) -> [(&'static str, bool); 3] {
        [("--clamp", self.clamp.is_some()), ("--alpha", self.alpha), ("--denoise", self.denoise)]
    }

    pub(crate) fn is_biased(&self) -> bool {
        self.clamp.is_some() || self.denoise
    }

    /// Fails now if making these pictures would fail after the render.
    pub(crate) fn validate(&self, outputs: &[PathBuf]) -> Result<()> {
        let is_jpeg =
            |path: &PathBuf| ImageFormat::of(path).is_ok_and(|it| it == ImageFormat::Jpeg);
        ensure!(
            !(self.alpha && outputs.iter().any(is_jpeg)),
            "--alpha needs PNG or EXR, since a JPEG has no alpha"
        );
        ensure!(
            self.clamp.is_none_or(|it| it > 0.0 && it.is_finite()),
            "--clamp must be a number above 0"
        );
        self.denoise.then(Denoiser::new).transpose().map(drop)
    }

    /// What it needs of the samples. Checkpoints and shards hold these in this order.
    pub(crate) fn layers(&self) -> impl Iterator<Item = Layer> {
        let wanted = [
            (Layer::Clamped, self.clamp.is_some()),
            (Layer::Background, self.alpha),
            (Layer::Coverage, self.alpha),
            (Layer::GuideAlbedo, self.denoise),
            (Layer::GuideNormal, self.denoise),
        ];
        wanted.into_iter().filter(|it| it.1).map(|it| it.0)
    }

    pub(crate) fn apply(&self, film: &Film, layers: &Layers) -> Result<Finished> {
        if self.layers().next().is_none() {
            return Ok(Finished::default());
        }
        let raw: Vec<_> = film.pixels().map(|pixel| pixel.as_vec3().to_array()).collect();
        let clamped = layers.of_kind(Layer::Clamped);
        let clamped_share = clamped.as_ref().map(|it| (1.0 - light(it) / light(&raw)).max(0.0));
        let mut pixels = clamped.unwrap_or(raw);
        let alpha =
            layers.of_kind(Layer::Coverage).map(|all| Vec::from_iter(all.iter().map(|it| it[0])));
        for (pixel, background) in
            pixels.iter_mut().zip(layers.of_kind(Layer::Background).unwrap_or_default())
        {
            *pixel = (Vec3::from(*pixel) - Vec3::from(background)).into();
        }
        if let Some((albedo, normal)) =
            layers.of_kind(Layer::GuideAlbedo).zip(layers.of_kind(Layer::GuideNormal))
        {
            pixels = Denoiser::new()?
                .denoise(film.region().width() as usize, [&pixels, &albedo, &normal])?;
        }
        // Rounding and denoising leave a little light where nothing is.
        for (pixel, _) in pixels.iter_mut().zip(alpha.iter().flatten()).filter(|it| *it.1 == 0.0) {
            *pixel = [0.0; 3];
        }
        Ok(Finished { pixels: Some(pixels), alpha, clamped_share })
    }
}

fn light(pixels: &[[f32; 3]]) -> f64 {
    pixels
        .iter()
        .map(|it| luminance(DVec3::from(it.map(f64::from))))
        .filter(|it| it.is_finite())
        .sum()
}
