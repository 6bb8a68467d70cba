//! Serving the viewer.

mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, ensure};
use pathscope_report::{PageTarget, Server, Viewer};
use schemars::JsonSchema;
use serde_derive::Serialize;

use watch::Watch;

use crate::findings::{Criteria, Detail, Pardons};
use crate::input::{Readings, RecordingRequest, SceneRequest, Source};
use crate::job::Job;
use crate::monitor::Level;
use crate::page::{PathCollector, model_of_scene};
use crate::run::Run;

const DETAIL: Detail = Detail { stops_at_first: false, maps_pixels: true };

/// Serves the viewer to this machine, as `pathscope view` does, and loads the scene again whenever
/// one of its files is saved.
///
/// The [`Monitor`](crate::Monitor) is told the URL, and the job ends when that says to stop. The
/// page is served until the process ends.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ViewRequest {
    /// What to show.
    pub source: Source,
    /// What to look for.
    pub criteria: Criteria,
    /// A scene or a model to draw a recording's paths over. Its objects are matched by name.
    pub geometry: Option<PathBuf>,
    /// The port on 127.0.0.1. With 0 it is any that is free.
    pub port: u16,
}

/// Where the viewer is served.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ViewResult {
    /// The page's address.
    pub url: String,
}

impl ViewResult {
    /// The viewer at this address.
    #[doc(hidden)]
    pub fn new(url: &str) -> Self {
        Self { url: url.into() }
    }
}

impl Job for ViewRequest {
    type Output = ViewResult;

    fn work(&self, run: &mut Run<'_>) -> Result<ViewResult> {
        let port = self.port;
        let server = Server::bind(port).with_context(|| format!("cannot listen on port {port}"))?;
        let viewer = Viewer::new(rayon::current_num_threads())?;
        let mut watch = Watch::default();
        // Before the load, so that a save while it is under way counts.
        watch.add(&[self.source.path().into()]);
        self.load(&viewer, run)?;
        watch.add(run.inputs());

        let url = format!("http://{}/", server.address()?);
        let serving = thread::spawn({
            let viewer = Arc::clone(&viewer);
            move || server.serve(&viewer)
        });
        run.monitor.serving(&url);
        while !run.monitor.should_stop() {
            if serving.is_finished() {
                let Err(error) = serving.join().ok().context("the server failed")?;
                return Err(error).context("the server failed");
            }
            // What came down a pipe cannot be read again.
            if watch.wait_a_little() && !self.source.is_piped() {
                self.reload(&viewer, &mut watch, &mut Run::new(run.monitor));
            }
        }
        Ok(ViewResult { url })
    }
}

impl ViewRequest {
    /// A request for any free port.
    pub fn new(source: impl Into<Source>) -> Self {
        Self { source: source.into(), criteria: Criteria::default(), geometry: None, port: 0 }
    }

    /// If it fails, the last good scene stays below the error, and what was wanted is watched too.
    fn reload(&self, viewer: &Arc<Viewer>, watch: &mut Watch, run: &mut Run<'_>) {
        if let Err(error) = self.load(viewer, run) {
            run.monitor.message(Level::Error, &format!("{error:#}"));
            viewer.complain(format!("{error:#}"));
        }
        watch.add(run.inputs());
    }

    fn load(&self, viewer: &Arc<Viewer>, run: &mut Run<'_>) -> Result<()> {
        match &self.source {
            Source::Scene(scene) => self.load_scene(scene, viewer, run),
            Source::Recording(recording) => self.load_recording(recording, viewer, run),
        }
    }

    fn load_scene(
        &self,
        scene: &SceneRequest,
        viewer: &Arc<Viewer>,
        run: &mut Run<'_>,
    ) -> Result<()> {
        ensure!(self.geometry.is_none(), "--geometry is for a recording; a scene has its own");
        let (loaded, expectations) = self.criteria.build(self.criteria.import(scene, run)?, run)?;
        let pardons = Pardons::of(&self.criteria, run)?;
        let model = model_of_scene(loaded, &self.criteria, PageTarget::Viewer, run.monitor)?;
        let model =
            model.allowing(move |finding, samples| pardons.of_finding(finding, samples).is_some());
        viewer.show(model, self.criteria.plan(), Some(expectations));
        Ok(())
    }

    fn load_recording(
        &self,
        recording: &RecordingRequest,
        viewer: &Arc<Viewer>,
        run: &mut Run<'_>,
    ) -> Result<()> {
        let plan = self.criteria.plan_for_recording()?;
        let load = |path: &Path| SceneRequest::new(path).load(run).map(|it| it.scene);
        let geometry = self.geometry.as_deref().map(load).transpose()?;
        let (mut playback, mut collector) =
            (recording.open(Readings::Several, run)?, PathCollector::new()?);
        let collect = |path: &pathscope_events::Path<'_>| {
            collector.add(path, true);
            true
        };
        let summary =
            playback.check(&plan, |check| self.criteria.configure(check, DETAIL), collect)?;
        let model = collector.into_model(playback, geometry, &self.criteria, PageTarget::Viewer)?;
        let (samples, pardons) = (summary.samples, Pardons::of(&self.criteria, run)?);
        model
            .set_findings(summary.into(), |finding| pardons.of_finding(finding, samples).is_some());
        viewer.show(model, plan, None);
        Ok(())
    }
}
