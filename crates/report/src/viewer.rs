//! What the server shows: the latest study that loaded, and how far its render has come.

use std::io;
use std::sync::{Arc, Mutex};

use pathscope_inspect::expect::Expectations;
use pathscope_observe::Plan;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::{Value, json};

use crate::viewer_model::Source;
use crate::{Error, ViewerModel, lock};

/// A study that is rendered in the background, and that another can replace.
pub struct Viewer {
    shown: Mutex<Shown>,
    /// The render has threads of its own, so that nothing else ever waits for a pass to end.
    renderers: ThreadPool,
}

#[derive(Default)]
struct Shown {
    study: Option<Arc<ViewerModel>>,
    /// Counts the studies so far.
    generation: u64,
    is_busy: bool,
    problem: Option<String>,
}

fn pool(threads: usize) -> io::Result<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)
}

impl Viewer {
    /// It renders on so many threads; 0 is one for each core.
    pub fn new(threads: usize) -> io::Result<Arc<Self>> {
        let renderers = pool(threads)?;
        Ok(Arc::new(Self { shown: Mutex::default(), renderers }))
    }

    /// Replaces the study. That of a scene is rendered, and held to the plan and the expectations.
    pub fn show(
        self: &Arc<Self>,
        study: ViewerModel,
        plan: Plan,
        expectations: Option<Expectations>,
    ) {
        let (viewer, study, mut shown) = (Arc::clone(self), Arc::new(study), lock(&self.shown));
        shown.study.iter().for_each(|old| old.canvas.abandon());
        let generation = shown.generation + 1;
        *shown =
            Shown { study: Some(Arc::clone(&study)), generation, is_busy: true, problem: None };
        std::thread::spawn(move || {
            let result = viewer.renderers.install(|| study.refine(&plan, expectations));
            let mut shown = lock(&viewer.shown);
            if shown.generation == generation {
                shown.is_busy = false;
                shown.problem =
                    result.err().map(|error| error.to_string()).or(shown.problem.take());
            }
        });
    }

    /// Shows an error above the study, until the next one comes.
    pub fn complain(&self, problem: String) {
        lock(&self.shown).problem = Some(problem);
    }

    pub(crate) fn answer(&self, address: &str) -> Result<Vec<u8>, Error> {
        let shown = lock(&self.shown);
        let study = shown.study.clone().ok_or(Error::NotFound)?;
        if address == "state" {
            let mut state = study.state();
            state["generation"] = shown.generation.into();
            state["problem"] = json!(shown.problem);
            state["progress"] = progress(&study, shown.is_busy);
            return Ok(state.to_string().into_bytes());
        }
        drop(shown);
        // A run takes every thread of its pool, so in a shared one a long answer would hold up the rest.
        pool(1)?.install(|| study.answer(address))
    }
}

fn progress(study: &ViewerModel, is_busy: bool) -> Value {
    let Source::Traced(_, settings) = &study.source else { return Value::Null };
    let done = study.canvas.painted() as f64 / settings.region().area() as f64;
    let (mut total, mut current) = (0.0, 1);
    for spp in study.passes() {
        current = if total < done { spp } else { current };
        total += f64::from(spp);
    }
    json!({"spp": current, "of": settings.spp, "share": done / total, "is_busy": is_busy})
}
