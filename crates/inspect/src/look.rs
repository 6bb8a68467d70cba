//! Draws a scene with a chosen shading and anti-aliasing.

use pathscope_events::{Pixel, Rgb};
use pathscope_render::{
    Description, Error, Film, Filter, Preview, Render, Scene, Settings, radiance_at,
};
use rayon::prelude::*;

use crate::fins::{Fins, Fragment};

/// How a point of the film gets its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shading {
    /// By path tracing.
    Path,
    /// From the first surface alone, with no noise.
    Preview,
}

/// How a pixel is made of such points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Antialiasing {
    /// Its centre alone.
    Point,
    /// Samples that the pixel filter spreads.
    Sampled,
    /// Its centre, under the fins of silhouettes.
    Fins {
        /// In pixels.
        width: f64,
        /// One colour for all fins, in place of those of their surfaces.
        outline: Option<Rgb>,
    },
}

/// A way to draw a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawMode {
    /// The colour of a point.
    pub shading: Shading,
    /// The points of a pixel.
    pub antialiasing: Antialiasing,
}

impl DrawMode {
    /// A mode of these two.
    pub fn new(shading: Shading, antialiasing: Antialiasing) -> Self {
        Self { shading, antialiasing }
    }

    /// Whether the path tracer alone draws it, given the right filter. Other modes have no lens.
    #[doc(hidden)]
    pub fn is_traced(self) -> bool {
        self.shading == Shading::Path && !matches!(self.antialiasing, Antialiasing::Fins { .. })
    }

    /// The pixel filter that it uses, in place of the scene's.
    #[doc(hidden)]
    pub fn filter(self, of_scene: Filter) -> Filter {
        if self.antialiasing == Antialiasing::Sampled { of_scene } else { Filter::Point }
    }
}

/// A scene that is ready to be drawn in one mode.
pub struct PreparedScene {
    scene: Scene,
    mode: DrawMode,
    fins: Option<Fins>,
}

impl PreparedScene {
    /// Builds the scene. Of the settings, only the frame's size is fixed from here on.
    pub fn new(
        mut description: Description,
        settings: &Settings,
        mode: DrawMode,
    ) -> Result<Self, Error> {
        if !mode.is_traced() {
            description.camera.aperture = 0.0;
        }
        let Antialiasing::Fins { width, .. } = mode.antialiasing else {
            return Ok(Self { scene: Scene::new(description)?, mode, fins: None });
        };
        let scene = Scene::new(description.clone())?;
        Ok(Self { scene, mode, fins: Some(Fins::new(&description, settings, width)) })
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The mode.
    pub fn mode(&self) -> DrawMode {
        self.mode
    }

    /// The former name of [`Self::mode`].
    #[deprecated(note = "renamed to `mode`")]
    pub fn look(&self) -> DrawMode {
        self.mode
    }

    /// Draws a frame.
    pub fn draw(&self, settings: &Settings) -> Result<Film, Error> {
        let mut settings = settings.clone();
        settings.filter = self.mode.filter(settings.filter);
        let film = self.draw_without_fins(&settings)?;
        let Some(fins) = &self.fins else { return Ok(film) };

        let (fragments, mut rays) = fins.fragments(&self.scene, &settings);
        let (region, mut pixels) = (film.region(), film.pixels().collect::<Vec<_>>());
        let is_outline = self.outline().is_some();
        for (fragment, (color, more)) in fragments.iter().zip(self.colors(&fragments, &settings)) {
            // Two fins back to back would swap the colours of the two sides. At half, they meet.
            let alpha = fragment.alpha * if fragment.is_seam && !is_outline { 0.5 } else { 1.0 };
            if let Some(index) = region.index_of(fragment.pixel) {
                pixels[index] = pixels[index].lerp(color, alpha);
            }
            rays += more;
        }
        let spp = (film.samples() / region.area()) as u32;
        Ok(Film::of_pixels(region, spp, pixels, film.rays() + rays))
    }

    /// Draws a frame in the mode's shading, but with the settings' own filter.
    pub(crate) fn draw_without_fins(&self, settings: &Settings) -> Result<Film, Error> {
        if self.mode.shading == Shading::Path {
            return Render::new(&self.scene, settings).run();
        }
        settings.check()?;
        let (region, pattern) = (settings.region(), Preview::pattern(settings));
        let mut pixels = vec![Rgb::ZERO; region.area() as usize];
        let draw_row = |(row, y): (&mut [Rgb], u32)| {
            let mut preview = Preview::new(&self.scene, settings);
            for (pixel, x) in row.iter_mut().zip(region.x0..) {
                let center = preview.center(Pixel::new(x, y));
                let sum: Rgb =
                    pattern.iter().map(|offset| preview.look(center + offset).color).sum();
                *pixel = sum / pattern.len() as f64;
            }
            preview.take_rays()
        };
        let rows = pixels.par_chunks_mut(region.width() as usize).zip(region.y0..region.y1);
        let rays = rows.map(draw_row).sum();
        Ok(Film::of_pixels(region, pattern.len() as u32, pixels, rays))
    }

    fn outline(&self) -> Option<Rgb> {
        match self.mode.antialiasing {
            Antialiasing::Fins { outline, .. } => outline,
            _ => None,
        }
    }

    /// The colour of each fragment, and the rays that it took.
    fn colors(&self, fragments: &[Fragment], settings: &Settings) -> Vec<(Rgb, u64)> {
        let roots: Vec<_> = fragments.iter().map(|fin| (fin.pixel, fin.root)).collect();
        let shade =
            |preview: &mut Preview, &(_, root): &_| (preview.look(root).color, preview.take_rays());
        match (self.outline(), self.mode.shading) {
            (Some(color), _) => vec![(color, 0); roots.len()],
            (None, Shading::Path) => radiance_at(&self.scene, settings, &roots),
            (None, Shading::Preview) => {
                roots.par_iter().map_init(|| Preview::new(&self.scene, settings), shade).collect()
            }
        }
    }
}

/// The former name of [`DrawMode`].
#[deprecated(note = "renamed to `DrawMode`")]
pub type Look = DrawMode;

/// The former name of [`PreparedScene`].
#[deprecated(note = "renamed to `PreparedScene`")]
pub type Stage = PreparedScene;
