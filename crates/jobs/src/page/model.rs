//! What the page's questions are answered from.

use std::sync::Arc;

use anyhow::{Context, Result};
use pathscope_events::Path;
use pathscope_observe::Layer;
use pathscope_render::{Region, Scene};
use pathscope_report::{
    Framebuffer, PageInfo, PageTarget, PixelPathWriter, ReplayCommand, ViewerModel,
};

use crate::findings::Criteria;
use crate::input::{LoadedScene, Playback, Replay};
use crate::monitor::Monitor;

const NO_ROOM: &str = "cannot copy the recording's paths to a temporary file";

pub fn page_info(title: &str, notes: Vec<String>, monitor: &dyn Monitor) -> PageInfo {
    PageInfo { title: title.into(), command: monitor.command_line(), notes }
}

pub fn model_of_scene(
    LoadedScene { request, scene, lab, settings, unsupported }: LoadedScene,
    criteria: &Criteria,
    target: PageTarget,
    monitor: &dyn Monitor,
) -> Result<ViewerModel> {
    let info = page_info(&request.name(), unsupported, monitor);
    let replay = replay_command(request.replay(), criteria);
    let is_cropped = settings.region() != Region::new(0, 0, settings.width, settings.height);
    let mut model = ViewerModel::of_scene(info, target, scene, settings, &criteria.plan(), replay)?
        .with_lab(lab);
    model.add_caveats(choice_of_detectors(criteria));
    model.add_caveats(is_cropped.then(|| "Only a part of the frame was checked.".into()));
    Ok(model)
}

fn choice_of_detectors(criteria: &Criteria) -> Option<String> {
    (!criteria.detectors.is_empty()).then(|| format!("Only {} ran.", criteria.detectors.join(", ")))
}

fn replay_command(replay: Replay, criteria: &Criteria) -> ReplayCommand {
    let criteria = criteria.clone();
    Box::new(move |pixel, sample, findings| {
        criteria.replay_of(findings, &replay).command(pixel, sample)
    })
}

/// What the first reading of a recording gathers.
pub struct PathCollector {
    paths: PixelPathWriter,
    /// A header need not give the frame.
    size: [u32; 2],
}

impl PathCollector {
    pub fn new() -> Result<Self> {
        Ok(Self { paths: PixelPathWriter::new().context(NO_ROOM)?, size: [1, 1] })
    }

    /// Only a path that is kept can be looked at later.
    pub fn add(&mut self, path: &Path<'_>, is_kept: bool) {
        let (header, pixel) = (path.header(), path.pixel());
        let size = [
            header.width.max(pixel.x.saturating_add(1)),
            header.height.max(pixel.y.saturating_add(1)),
        ];
        self.size = [0, 1].map(|axis| self.size[axis].max(size[axis]));
        if is_kept {
            self.paths.add(path);
        }
    }

    /// Paints the picture in a second reading.
    pub fn into_model(
        self,
        mut playback: Playback<'_>,
        geometry: Option<Arc<Scene>>,
        criteria: &Criteria,
        target: PageTarget,
    ) -> Result<ViewerModel> {
        let (recording, [width, height]) = (&playback.recording, self.size);
        let paths = self.paths.finish(Arc::clone(recording.header())).context(NO_ROOM)?;
        let mut notes = playback.warnings();
        notes.extend(recording.header().filter.as_ref().map(|it| {
            format!("The recording is filtered ({it}), so the picture is of some samples only.")
        }));
        let has_light = playback.has_any(&["contribution.radiance", "terminal.radiance"]);
        notes.extend((!has_light).then(|| "The picture is black; add terminal.radiance.".into()));
        let info = page_info(recording.name(), notes, playback.monitor);

        let mut picture = Framebuffer::new(Region::new(0, 0, width, height), target);
        picture
            .retain_layers(|layer| playback.has_any(fields_for(layer)) && layer != Layer::Variance);
        playback.play(&mut picture.writer(), |_| true)?;
        let replay = replay_command(playback.replay.for_people(), criteria);
        let (has, plan) = (|field: &str| playback.has_any(&[field]), criteria.plan());
        let mut model =
            ViewerModel::of_recording(info, picture, paths, has, geometry, &plan, replay)?;
        let found = playback.recording.completeness();
        let is_part = found.cut.is_some()
            || found.missing_pixels + found.missing_samples > 0
            || playback.recording.header().filter.is_some();
        model.add_caveats(choice_of_detectors(criteria));
        model.add_caveats(is_part.then(|| "The recording lacks some of the paths.".into()));
        Ok(model)
    }
}

/// The variance has none, since it needs all of a pixel's samples in a row.
fn fields_for(layer: Layer) -> &'static [&'static str] {
    match layer {
        Layer::Albedo => &["surface_hit.albedo"],
        Layer::Normal => &["surface_hit.normal"],
        Layer::ShadingNormal => &["surface_hit.shading_normal"],
        Layer::Depth | Layer::Position => &["surface_hit.position"],
        Layer::ObjectId => &["surface_hit.object"],
        Layer::PathLength => &["new"],
        _ => &[],
    }
}
