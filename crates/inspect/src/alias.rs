//! Grades the aliasing of a scene: renders its phases, and those that they are held against.

use glam::DVec2;
use pathscope_metrics::{Alias, Phases, Plane, ReferenceFilter, Standard};
use pathscope_render::{Film, Filter, Settings, luminance};

use crate::look::{Antialiasing, PreparedScene, Shading};

/// Without noise to cancel, the floor's own render needs so many samples to be smooth.
const FLOOR_SAMPLES: u32 = 64;

/// Why a scene could not be graded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It cannot be rendered.
    #[error(transparent)]
    Render(#[from] pathscope_render::Error),
    /// Its pictures cannot be measured.
    #[error(transparent)]
    Metrics(#[from] pathscope_metrics::Error),
}

/// How to grade.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The phases along each axis, from 2 to 16.
    pub n: usize,
    /// The smoothing of the point-sampled reference.
    pub filter: ReferenceFilter,
    /// A score passes up to the floor times this.
    pub tolerance: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { n: 4, filter: ReferenceFilter::Box, tolerance: 1.15 }
    }
}

/// The three sets of phases.
#[derive(Clone, Copy, PartialEq)]
enum Lattice {
    /// As the settings and the mode say.
    Subject,
    /// Point-sampled, with no fault.
    Reference,
    /// Box-filtered, with no fault.
    Floor,
}

/// Gives the grade and the graded phases. `progress` gets the frames done and those in all.
pub fn grade(
    scene: &PreparedScene,
    settings: &Settings,
    options: Options,
    mut progress: impl FnMut(u64, u64),
) -> Result<(Alias, Phases), Error> {
    if !(2..=16).contains(&options.n) {
        return Err(pathscope_metrics::Error::PhaseCount(options.n.saturating_pow(2)).into());
    }
    let mode = scene.mode();
    let is_reference = mode.antialiasing == Antialiasing::Point && settings.fault.is_none();
    let is_paired = mode.shading == Shading::Path;
    let runs = (1 + u64::from(is_paired)) * (3 - u64::from(is_reference));
    let (mut done, total) = (0, runs * options.n.pow(2) as u64);

    let mut run = |lattice| {
        let frame = |offset: [f64; 2]| {
            let mut settings = settings.clone();
            // No two frames share their noise, not even with a seed that is one higher.
            settings.seed = settings.seed.wrapping_mul(1 << 16).wrapping_add(done);
            settings.offset = DVec2::from(offset);
            let film = draw(scene, settings, lattice)?;
            done += 1;
            progress(done, total);
            let values = film.pixels().map(|pixel| luminance(pixel) as f32);
            Ok(Plane::new(film.region().width() as usize, values.collect())?)
        };
        let frames: Result<_, Error> = Phases::offsets(options.n).map(frame).collect();
        Ok::<_, Error>(Phases::new(frames?)?)
    };
    let mut render = |lattice| match run(lattice)? {
        first if is_paired => Ok::<_, Error>(first.paired(run(lattice)?)?),
        only => Ok(only),
    };

    let standard = Standard::default().tolerance(options.tolerance);
    let standard = standard.baseline(&render(Lattice::Floor)?);
    let mut phases = render(Lattice::Reference)?;
    let standard = standard.reference(&phases, options.filter).unsnapped(&phases);
    if !is_reference {
        drop(phases);
        phases = render(Lattice::Subject)?;
    }
    Ok((Alias::grade(&phases, &standard)?, phases))
}

fn draw(scene: &PreparedScene, mut settings: Settings, lattice: Lattice) -> Result<Film, Error> {
    if lattice == Lattice::Subject {
        return Ok(scene.draw(&settings)?);
    }
    settings.fault = None;
    settings.filter = if lattice == Lattice::Floor { Filter::BOX } else { Filter::Point };
    if scene.mode().shading == Shading::Preview {
        settings.spp = settings.spp.max(FLOOR_SAMPLES);
    }
    Ok(scene.draw_without_fins(&settings)?)
}
