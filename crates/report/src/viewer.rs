//! What the server shows: the latest scene or recording that loaded, and how far its render has come.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::UNIX_EPOCH;

use pathscope_inspect::expect::Expectations;
use pathscope_observe::Plan;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::cancel::{CancelOnDrop, CancelToken};
use crate::error::Error;
use crate::packet::json;
use crate::refine;
use crate::source::PathSource;
use crate::state::{RenderProgress, State};
use crate::sync::lock;
use crate::viewer_model::ViewerModel;

/// A model that is rendered in the background, and that another can replace.
pub struct Viewer {
    shown: Mutex<Shown>,
    /// The render has threads of its own, so that nothing else ever waits for a pass to end.
    renderers: ThreadPool,
    instance: String,
}

#[derive(Default)]
struct Shown {
    model: Option<Arc<ViewerModel>>,
    /// Counts the models so far.
    generation: u64,
    /// It is there while the render runs, and stops it when the model is replaced.
    render: Option<CancelOnDrop>,
    problem: Option<String>,
}

fn pool(threads: usize) -> io::Result<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)
}

impl Viewer {
    /// It renders on so many threads; 0 is one for each core.
    pub fn new(threads: usize) -> io::Result<Arc<Self>> {
        let started = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let instance = format!("{}-{started}", std::process::id());
        Ok(Arc::new(Self { shown: Mutex::default(), renderers: pool(threads)?, instance }))
    }

    /// Replaces the model. That of a scene is rendered, and held to the plan and the expectations.
    pub fn show(
        self: &Arc<Self>,
        model: ViewerModel,
        plan: Plan,
        expectations: Option<Expectations>,
    ) {
        let (viewer, model, mut shown) = (Arc::clone(self), Arc::new(model), lock(&self.shown));
        let (generation, cancel) = (shown.generation + 1, CancelToken::default());
        let render = Some(CancelOnDrop(cancel.clone()));
        *shown = Shown { model: Some(Arc::clone(&model)), generation, render, problem: None };
        std::thread::spawn(move || {
            let render = || refine::in_passes(&model, &plan, expectations, &cancel);
            let result = viewer.renderers.install(|| model.guard(render));
            let mut shown = lock(&viewer.shown);
            if shown.generation == generation {
                shown.render = None;
                shown.problem =
                    result.err().map(|error| error.to_string()).or(shown.problem.take());
            }
        });
    }

    /// Shows an error above the model, until the next one comes.
    pub fn complain(&self, problem: String) {
        lock(&self.shown).problem = Some(problem);
    }

    pub(crate) fn answer(&self, address: &str, cancel: &CancelToken) -> Result<Vec<u8>, Error> {
        let shown = lock(&self.shown);
        let model = shown.model.clone().ok_or(Error::NotFound)?;
        if address == "state" {
            return Ok(json(&State {
                instance: self.instance.clone(),
                generation: shown.generation,
                problem: shown.problem.clone(),
                progress: progress(&model, shown.render.is_some()),
                ..model.state()
            }));
        }
        drop(shown);
        cancel.check()?;
        // A run takes every thread of its pool, so in a shared one a long answer would hold up the rest.
        pool(1)?.install(|| model.answer(address, cancel))
    }
}

fn progress(model: &ViewerModel, is_busy: bool) -> Option<RenderProgress> {
    let PathSource::Traced(_, settings) = &model.source else { return None };
    let (passes, samples) = (refine::passes(settings.spp), model.framebuffer.painted());
    Some(RenderProgress::new(settings, &passes, samples, is_busy))
}
