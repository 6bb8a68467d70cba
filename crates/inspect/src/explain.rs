//! Rendering what an explanation needs.

use pathscope_events::Pixel;
use pathscope_observe::Grid;
use pathscope_observe::explain::{Brightest, Explainer, Explanation};
use pathscope_render::{Error, Progress, Region, Render, Scene, Settings};

/// Explains a pixel with so many of its heaviest samples. It traces that pixel alone.
pub fn pixel(
    scene: &Scene,
    settings: &Settings,
    pixel: Pixel,
    top_samples: usize,
) -> Result<Explanation, Error> {
    let Settings { width, height, .. } = *settings;
    if pixel.x >= width || pixel.y >= height {
        let problem = format!("the pixel {pixel} is outside the {width}x{height} frame");
        return Err(Error::Invalid(problem));
    }
    let mut settings = settings.clone();
    settings.crop = Some(Region::of(pixel));
    let mut explainer = Explainer::new(pixel, top_samples);
    Render::new(scene, &settings).observe(&mut explainer).run()?;
    Ok(explainer.finish())
}

/// The pixel with the worst firefly. It renders the settings' whole region.
pub fn brightest(
    scene: &Scene,
    settings: &Settings,
    on_progress: impl FnMut(Progress) + Send,
) -> Result<Pixel, Error> {
    settings.check()?;
    let region = settings.region();
    let mut brightest = Brightest::new(grid(region));
    Render::new(scene, settings).observe(&mut brightest).on_progress(on_progress).run()?;
    Ok(brightest.finish().unwrap_or(Pixel::new(region.x0, region.y0)))
}

/// The same pixels, for observers.
pub fn grid(region: Region) -> Grid {
    Grid::new(Pixel::new(region.x0, region.y0), region.width(), region.height())
}
