//! What a render adds its samples to: the film, and the layers of `--aov` and `--lpe`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use pathscope_events::{Pixel, Rgb};
use pathscope_inspect::explain::grid;
use pathscope_observe::query::LpeLayers;
use pathscope_observe::{Grid, Layers};
use pathscope_render::{Film, Progress, Render, Scene, Settings};

use super::finish::Finished;
use crate::input::parse_lpe;
use crate::output::picture::{ImageFormat, Picture, RAW_LAYER};
use crate::run::Run;
use crate::store::{PictureRecipe, Sums};

pub struct Accumulator {
    pub film: Film,
    pub recipe: PictureRecipe,
    layers: Layers,
    /// The numbers that `layers` has for each pixel.
    layers_width: usize,
    matching: LpeLayers,
    pub finished: Finished,
}

impl Accumulator {
    /// With layers that have no samples yet.
    pub fn new(film: Film, recipe: PictureRecipe) -> Result<Self> {
        let expressions = recipe.expressions.iter().map(|(_, text)| parse_lpe(text));
        let expressions = expressions.collect::<Result<Vec<_>>>()?;
        let nothing = Grid::new(Pixel::new(0, 0), 0, 0);
        let pixels = if expressions.is_empty() { nothing } else { grid(film.region()) };
        Ok(Self {
            layers: Layers::new(&recipe.layer_kinds()?).clamping(recipe.finish.clamp),
            finished: Finished::default(),
            layers_width: recipe.layers_width()?,
            matching: LpeLayers::new(expressions, pixels),
            film,
            recipe,
        })
    }

    pub fn restore(saved: &Sums, recipe: PictureRecipe) -> Result<Self> {
        let mut restored = Self::new(saved.film(), recipe)?;
        let (width, split) = (restored.width(), 3 + restored.layers_width);
        ensure!(width == saved.header.width as usize, "the saved sums do not fit their layers");
        let rows = || saved.rows.chunks_exact(width);
        let sums = rows().flat_map(|row| &row[3..split]).copied().collect();
        let layers = Layers::with_sums(&restored.recipe.layer_kinds()?, sums);
        restored.layers = layers.clamping(restored.recipe.finish.clamp);
        for (place, row) in restored.places().zip(rows()).filter(|_| width > split) {
            let sums = row[split..].chunks_exact(3).map(Rgb::from_slice);
            restored.matching.restore(place, saved.header.spp, sums);
        }
        Ok(restored)
    }

    /// The sums as they are saved.
    pub fn rows(&self) -> Vec<f64> {
        let mut rows = Vec::with_capacity(self.places().len() * self.width());
        for (own, (place, sum)) in self.places().zip(self.film.sums()).enumerate() {
            rows.extend(sum.to_array());
            rows.extend(&self.layers.sums()[own * self.layers_width..][..self.layers_width]);
            rows.extend(self.matching.sums_at(place).iter().flat_map(Rgb::to_array));
        }
        rows
    }

    /// Goes on until each pixel has `spp` samples.
    pub fn fill(
        mut self,
        scene: &Scene,
        settings: &Settings,
        spp: u32,
        on_progress: impl FnMut(Progress) + Send,
    ) -> Result<Self, pathscope_render::Error> {
        let mut render = Render::new(scene, settings).samples(0..spp).resume(self.film);
        if self.layers_width > 0 {
            render = render.observe(&mut self.layers);
        }
        if !self.recipe.expressions.is_empty() {
            render = render.observe(&mut self.matching);
        }
        self.film = render.on_progress(on_progress).run()?;
        Ok(self)
    }

    /// Clamps, cuts out and denoises the picture, as far as its recipe asks.
    pub fn finish(&mut self) -> Result<()> {
        self.finished = self.recipe.finish.apply(&self.film, &self.layers)?;
        Ok(())
    }

    /// What its files hold.
    pub fn picture(&self) -> Picture<'_> {
        let PictureRecipe { layers, expressions, object_names, exposure, .. } = &self.recipe;
        let layers = layers.iter().enumerate();
        let layers = layers.map(|(index, name)| (&**name, self.layers.pixels(index).collect()));
        let matching = expressions.iter().enumerate().map(|(index, (name, _))| {
            (&**name, self.matching.pixels(index).map(|it| it.as_vec3().to_array()).collect())
        });
        let raw = || (RAW_LAYER, self.film.pixels().map(|it| it.as_vec3().to_array()).collect());
        let raw = self.recipe.finish.is_biased().then(raw);
        Picture {
            film: &self.film,
            finished: &self.finished,
            exposure: *exposure,
            tone_map: self.recipe.finish.tone_map,
            layers: layers.chain(matching).chain(raw).collect(),
            object_names: object_names.clone(),
        }
    }

    /// Writes the picture to each of these files.
    pub fn write(&self, outputs: &[PathBuf], run: &Run<'_>) -> Result<()> {
        warn_of_bad_pixels(&self.film, run);
        let picture = self.picture();
        // One file that fails must not cost the others.
        let write =
            |path: &PathBuf| run.write(path, |out| picture.write(out, ImageFormat::of(path)?));
        let written: Vec<_> = outputs.iter().map(write).collect();
        written.into_iter().collect()
    }

    fn width(&self) -> usize {
        3 + self.layers_width + 3 * self.recipe.expressions.len()
    }

    fn places(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        self.film.shard().places(self.film.region().area())
    }
}

/// PNG shows such a pixel as black or white, which must not pass in silence.
fn warn_of_bad_pixels(film: &Film, run: &Run<'_>) {
    let region = film.region();
    let mut bad = (0..).zip(film.pixels()).filter(|(_, value)| !value.as_vec3().is_finite());
    if let Some((index, _)) = bad.next() {
        let pixel =
            Pixel::new(region.x0 + index % region.width(), region.y0 + index / region.width());
        run.monitor.warn(format_args!(
            "{} pixels are NaN or infinite; see the first with trace --pixel {pixel}",
            1 + bad.count()
        ));
    }
}
