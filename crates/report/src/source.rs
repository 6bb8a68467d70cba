//! Where a pixel's paths come from.

use std::sync::Arc;

use pathscope_events::{Observer, Pixel};
use pathscope_render::{Region, Render, Scene, Settings};

use crate::cancel::CancelToken;
use crate::error::Error;
use crate::path_store::PixelPathStore;

pub(crate) enum PathSource {
    Traced(Arc<Scene>, Settings),
    Recorded(PixelPathStore),
}

/// Some samples of a pixel.
#[derive(Clone, Copy)]
pub(crate) enum Samples {
    One(u32),
    /// A recording gives all that it has, since reading them is quick.
    AtMost(u32),
}

impl PathSource {
    /// Shows an observer some samples of a pixel.
    pub fn observe(
        &self,
        pixel: Pixel,
        samples: Samples,
        observer: &mut impl Observer,
        cancel: &CancelToken,
    ) -> Result<(), Error> {
        let (scene, mut settings) = match (self, samples) {
            (Self::Traced(scene, settings), _) => (scene, settings.clone()),
            (Self::Recorded(store), Samples::One(one)) => {
                return store.play(pixel, Some(one), observer, cancel);
            }
            (Self::Recorded(store), _) => return store.play(pixel, None, observer, cancel),
        };
        let Settings { width, height, spp, .. } = settings;
        if pixel.x >= width || pixel.y >= height {
            let problem = format!("the pixel {pixel} is outside the {width}x{height} frame");
            return Err(Error::Invalid(problem));
        }
        settings.crop = Some(Region::of(pixel));
        let samples = match samples {
            Samples::One(one) => one..one.saturating_add(1),
            Samples::AtMost(most) => 0..spp.min(most),
        };
        let render = Render::new(scene, &settings).samples(samples);
        render.observe(observer).observe(&mut cancel.clone()).run()?;
        cancel.check()
    }
}
