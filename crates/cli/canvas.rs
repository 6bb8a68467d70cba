//! What a render adds its samples to: the film, and the layers of `--aov` and `--lpe`.

use std::path::PathBuf;

use anyhow::{Error, Result, ensure};
use pathscope::observe::{Layer, Layers};
use pathscope::{Film, Pixel, Progress, Render, Rgb, Scene, Settings};
use pathscope_inspect::explain::grid;
use pathscope_observe::Grid;
use pathscope_observe::query::LpeLayers;

use crate::identity::Identity;
use crate::picture::{Format, Picture};
use crate::saved::{Head, Job, Legend, Saved};
use crate::{atomic, parse, query_flags, terminal};

pub struct Canvas {
    pub film: Film,
    pub legend: Legend,
    layers: Layers,
    /// The numbers that `layers` has for each pixel.
    layers_width: usize,
    matching: LpeLayers,
}

/// A layer's name may have a hyphen or an underscore.
pub fn layer(name: &str) -> Result<Layer> {
    let names = Layer::ALL.iter().map(|(name, _)| *name);
    Ok(Layer::ALL[parse::find("layer", &name.replace('_', "-"), names)?].1)
}

impl Legend {
    /// Adds what a render's sums depend on besides the scene.
    pub fn identify(&self, mut identity: Identity) -> Identity {
        identity.add("the command", "render");
        identity.add_list("--aov", &self.layers);
        identity
            .add_list("--lpe", self.expressions.iter().map(|(name, it)| format!("{name}={it}")));
        identity
    }

    fn kinds(&self) -> Result<Vec<Layer>> {
        self.layers.iter().map(|name| layer(name)).collect()
    }
}

impl Canvas {
    /// With layers that have no samples yet.
    pub fn new(film: Film, legend: Legend) -> Result<Self> {
        let kinds = legend.kinds()?;
        let layers_width = if kinds.is_empty() { 0 } else { Layers::width(&kinds) };
        let expressions = legend.expressions.iter().map(|(_, text)| query_flags::lpe(text));
        let expressions = expressions.collect::<Result<Vec<_>, _>>().map_err(Error::msg)?;
        let nothing = Grid::new(Pixel::new(0, 0), 0, 0);
        let pixels = if expressions.is_empty() { nothing } else { grid(film.region()) };
        let matching = LpeLayers::new(expressions, pixels);
        Ok(Self { film, legend, layers: Layers::new(&kinds), layers_width, matching })
    }

    pub fn restore(saved: &Saved, legend: Legend) -> Result<Self> {
        let mut canvas = Self::new(saved.film(), legend)?;
        let (width, split) = (canvas.width(), 3 + canvas.layers_width);
        ensure!(width == saved.head.width as usize, "its sums do not fit its layers");
        let rows = || saved.rows.chunks_exact(width);
        let sums = rows().flat_map(|row| &row[3..split]).copied().collect();
        canvas.layers = Layers::with_sums(&canvas.legend.kinds()?, sums);
        for (place, row) in canvas.places().zip(rows()).filter(|_| width > split) {
            let sums = row[split..].chunks_exact(3).map(Rgb::from_slice);
            canvas.matching.restore(place, saved.head.spp, sums);
        }
        Ok(canvas)
    }

    pub fn save(&self, identity: &Identity) -> Saved {
        let mut rows = Vec::with_capacity(self.places().len() * self.width());
        for (own, (place, sum)) in self.places().zip(self.film.sums()).enumerate() {
            rows.extend(sum.to_array());
            rows.extend(&self.layers.sums()[own * self.layers_width..][..self.layers_width]);
            rows.extend(self.matching.sums_at(place).iter().flat_map(Rgb::to_array));
        }
        let job = Job::Render(self.legend.clone());
        let head = Head::new(identity.clone(), &self.film, self.width(), job);
        Saved { head, rows, statistics: Vec::new() }
    }

    /// Goes on until each pixel has `spp` samples.
    pub fn fill(
        mut self,
        scene: &Scene,
        settings: &Settings,
        spp: u32,
        on_progress: impl FnMut(Progress) + Send,
    ) -> Result<Self, pathscope::Error> {
        let mut render = Render::new(scene, settings).samples(0..spp).resume(self.film);
        if !self.legend.layers.is_empty() {
            render = render.observe(&mut self.layers);
        }
        if !self.legend.expressions.is_empty() {
            render = render.observe(&mut self.matching);
        }
        self.film = render.on_progress(on_progress).run()?;
        Ok(self)
    }

    /// Writes the picture to each of these files.
    pub fn write(&self, outputs: &[PathBuf]) -> Result<()> {
        warn_of_bad_pixels(&self.film);
        let Legend { layers, expressions, object_names, exposure, .. } = &self.legend;
        let layers = layers.iter().enumerate();
        let layers = layers.map(|(index, name)| (&**name, self.layers.pixels(index).collect()));
        let matching = expressions.iter().enumerate().map(|(index, (name, _))| {
            (&**name, self.matching.pixels(index).map(|it| it.as_vec3().to_array()).collect())
        });
        let picture = Picture {
            film: &self.film,
            exposure: *exposure,
            layers: layers.chain(matching).collect(),
            object_names: object_names.clone(),
        };
        // One file that fails must not cost the others.
        let write =
            |path: &PathBuf| atomic::write(path, |out| picture.write(out, Format::of(path)?));
        let written: Vec<_> = outputs.iter().map(write).collect();
        written.into_iter().collect()
    }

    /// The numbers that are saved of each pixel.
    fn width(&self) -> usize {
        3 + self.layers_width + 3 * self.legend.expressions.len()
    }

    fn places(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        self.film.shard().places(self.film.region().area())
    }
}

/// PNG shows such a pixel as black or white, which must not pass in silence.
fn warn_of_bad_pixels(film: &Film) {
    let region = film.region();
    let mut bad = (0..).zip(film.pixels()).filter(|(_, value)| !value.as_vec3().is_finite());
    if let Some((index, _)) = bad.next() {
        let pixel =
            Pixel::new(region.x0 + index % region.width(), region.y0 + index / region.width());
        terminal::warning(format_args!(
            "{} pixels are NaN or infinite; see the first with trace --pixel {pixel}",
            1 + bad.count()
        ));
    }
}
