//! One run over pixels and samples.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use pathscope_events::{Header, Observer, Path, Pixel, Rgb};

use super::observers::AnyObserver;
use super::progress::{OnProgress, Progress};
use super::queue::{Block, Merged, Queue};
use crate::error::Error;
use crate::fault::{FaultSwitch, NoFault};
use crate::film::Film;
use crate::integrator::{BufferSink, ExtraFields, Integrator, NullSink, Sink};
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
        match (self.observers.is_empty(), self.settings.fault) {
            (true, None) => self.run_with::<NullSink>(NoFault),
            (true, Some(fault)) => self.run_with::<NullSink>(fault),
            (false, None) => self.run_with::<BufferSink>(NoFault),
            (false, Some(fault)) => self.run_with::<BufferSink>(fault),
        }
    }

    fn run_with<S: Sink>(self, faults: impl FaultSwitch) -> Result<Film, Error> {
        let Self { scene, settings, samples, earlier, observers, on_progress } = self;
        let extras = ExtraFields {
            costly_fields: observers.iter().any(|observer| observer.wants_costly_fields()),
            nearest_blockers: observers.iter().any(|observer| observer.wants_nearest_blockers()),
            uvs: observers.iter().any(|observer| observer.wants_uvs()),
        };
        let header = if observers.is_empty() { Header::default() } else { scene.header(settings) };
        let mut film = earlier.unwrap_or_else(|| Film::blank(settings.region(), Shard::WHOLE));
        let (shard, spp) = (film.shard(), samples.len() as u32);
        film.begin_run(spp);
        let merged = Merged { film, observers, on_progress, error: None };
        let queue = Queue::new(merged, block_pixels(spp), rayon::current_num_threads());
        let job = Job { settings, samples, shard, header: Arc::new(header), queue };

        let first_guided = settings.first_guided_sample(job.samples.end);
        let guide = first_guided.and_then(|first| Some((scene.guide()?, first)));
        rayon::broadcast(|_| {
            let mut integrator = Integrator::new(scene, settings, S::new(extras), faults);
            integrator.guide = guide;
            while let Some(mut block) = job.queue.take() {
                job.fill(&mut block, &mut integrator);
                block.rays = std::mem::take(&mut integrator.tracer.rays);
                block.truncated_paths = std::mem::take(&mut integrator.truncated_paths);
                job.queue.finish(block);
            }
        });
        let Merged { mut film, error, .. } = job.queue.into_merged();
        film.end_run();
        error.map_or(Ok(film), Err)
    }
}

struct Job<'a> {
    settings: &'a Settings,
    samples: Range<u32>,
    shard: Shard,
    header: Arc<Header>,
    queue: Queue<'a>,
}

impl Job<'_> {
    fn fill<S: Sink, F: FaultSwitch>(
        &self,
        block: &mut Block,
        integrator: &mut Integrator<'_, S, F>,
    ) {
        let region = self.settings.region();
        for index in 0..block.sums.len() {
            let pixel = region.pixel_at(self.shard.place(block.first + index));
            let mut sum = block.sums[index];
            for sample in self.samples.clone() {
                sum += self.take_sample(block, integrator, pixel, sample);
                if block.is_last {
                    break;
                }
            }
            block.sums[index] = sum;
            if block.is_last || !self.queue.wants(block.index) {
                return;
            }
        }
    }

    /// Traces one path and shows it to each observer, even if it ended in a panic.
    #[inline]
    fn take_sample<S: Sink, F: FaultSwitch>(
        &self,
        block: &mut Block,
        integrator: &mut Integrator<'_, S, F>,
        pixel: Pixel,
        sample: u32,
    ) -> Rgb {
        block.samples += 1;
        integrator.sink.clear();
        let traced = catch_unwind(AssertUnwindSafe(|| integrator.trace(pixel, sample)));
        let observed = catch_unwind(AssertUnwindSafe(|| {
            if let Some(path) = Path::new(&self.header, integrator.sink.events()) {
                for part in &mut block.parts {
                    block.is_last |= part.observe(&path).is_break();
                }
            }
        }));
        traced.and_then(|radiance| observed.map(|()| radiance)).unwrap_or_else(|payload| {
            block.error = Some(Error::panicked(Some((pixel, sample)), payload));
            block.is_last = true;
            Rgb::ZERO
        })
    }
}
