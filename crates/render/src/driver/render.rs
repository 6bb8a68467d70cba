//! One run over pixels and samples.

use std::ops::Range;
use std::sync::Arc;

use pathscope_events::{Header, Observer};

use super::interrupt::Interrupt;
use super::job::Job;
use super::observers::AnyObserver;
use super::progress::{OnProgress, Progress};
use super::queue::{Merged, Queue};
use crate::error::Error;
use crate::film::Film;
use crate::integrator::ExtraFields;
use crate::scene::Scene;
use crate::settings::Settings;
use crate::shard::{Shard, block_pixels};

/// One run of the path tracer. It uses the current rayon thread pool, and its results do not
/// depend on that pool's size.
pub struct Render<'a> {
    scene: &'a Scene,
    settings: &'a Settings,
    samples: Range<u32>,
    earlier: Option<Film>,
    observers: Vec<&'a mut dyn AnyObserver>,
    on_progress: Option<OnProgress<'a>>,
}

impl<'a> Render<'a> {
    /// A run over the settings' region and samples, with no observer.
    pub fn new(scene: &'a Scene, settings: &'a Settings) -> Self {
        Self {
            scene,
            settings,
            samples: 0..settings.spp,
            earlier: None,
            observers: Vec::new(),
            on_progress: None,
        }
    }

    /// Takes these samples of each pixel, in place of the first `spp`.
    #[must_use]
    pub fn samples(mut self, samples: Range<u32>) -> Self {
        self.samples = samples;
        self
    }

    /// Goes on with the film of an earlier run, from the samples that it has up to the settings'
    /// `spp`. The picture is bit for bit that of a single run.
    ///
    /// ```
    /// # use pathscope_render::{Description, Render, Scene, Settings};
    /// # let (scene, mut settings) = (Scene::new(Description::default())?, Settings::default());
    /// (settings.width, settings.height, settings.spp) = (8, 8, 4);
    /// let draft = Render::new(&scene, &settings).run()?;
    /// settings.spp = 16;
    /// let film = Render::new(&scene, &settings).resume(draft).run()?;
    /// assert_eq!(film, Render::new(&scene, &settings).run()?);
    /// # Ok::<(), pathscope_render::Error>(())
    /// ```
    #[must_use]
    pub fn resume(mut self, film: Film) -> Self {
        self.samples.start = film.spp();
        self.earlier = Some(film);
        self
    }

    /// Adds an observer. It changes no bit of the picture.
    #[must_use]
    pub fn observe(mut self, observer: &'a mut impl Observer) -> Self {
        self.observers.push(observer);
        self
    }

    /// Calls this after each block of pixels.
    #[must_use]
    pub fn on_progress(mut self, callback: impl FnMut(Progress) + Send + 'a) -> Self {
        self.on_progress = Some(Box::new(callback));
        self
    }

    /// Traces the samples, until all are done or an observer asks to stop.
    pub fn run(self) -> Result<Film, Error> {
        self.settings.check()?;
        let fits = |film: &Film| film.region() == self.settings.region() && !film.was_stopped();
        if !self.earlier.as_ref().is_none_or(fits) {
            let problem = "a film that was stopped, or is of other pixels, cannot be resumed";
            return Err(Error::Invalid(problem.into()));
        }
        let Self { scene, settings, samples, earlier, observers, on_progress } = self;
        let extras = (!observers.is_empty()).then(|| ExtraFields {
            costly_fields: observers.iter().any(|observer| observer.wants_costly_fields()),
            nearest_blockers: observers.iter().any(|observer| observer.wants_nearest_blockers()),
            uvs: observers.iter().any(|observer| observer.wants_uvs()),
        });
        let header = if observers.is_empty() { Header::default() } else { scene.header(settings) };
        let mut film = earlier.unwrap_or_else(|| Film::blank(settings.region(), Shard::WHOLE));
        let (shard, spp) = (film.shard(), samples.len() as u32);
        film.begin_run(spp);
        // A wave of paths runs half empty at the end of a block. Without observers, blocks decide no bit.
        let blocks = film.sums().len() / block_pixels(spp);
        let pixels = block_pixels(spp)
            * if extras.is_some() {
                1
            } else {
                (blocks / (32 * rayon::current_num_threads())).clamp(1, 8)
            };
        let merged = Merged { film, observers, on_progress, error: None };
        let queue = Queue::new(merged, pixels, rayon::current_num_threads());
        let first_guided = settings.first_guided_sample(samples.end);
        let guide = first_guided.and_then(|first| Some((scene.guide()?, first)));
        let job =
            Job { scene, settings, guide, extras, samples, shard, header: Arc::new(header), queue };
        rayon::broadcast(|_| job.work());
        if Interrupt::is_pending() {
            return Err(Error::Interrupted);
        }
        let Merged { mut film, error, .. } = job.queue.into_merged();
        film.end_run();
        error.map_or(Ok(film), Err)
    }
}
