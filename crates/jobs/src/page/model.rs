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
    LoadedScene { request, scene, settings, unsupported }: LoadedScene,
    criteria: &Criteria,
    target: PageTarget,
    monitor: &dyn Monitor,
) -> Result<ViewerModel> {
    let info = page_info(&request.name(), unsupported, monitor);
    let replay = replay_command(request.replay(), criteria);
    Ok(ViewerModel::of_scene(info, target, Arc::new(scene), settings, &criteria.plan(), replay)?)
}

fn replay_command(replay: Replay, criteria: &Criteria) -> ReplayCommand {
    let criteria = criteria.clone();
    Box::new(move |pixel, sample| criteria.replay_of(&[], &replay).command(pixel, sample))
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
        geometry: Option<Scene>,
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
        let geometry = geometry.map(Arc::new);
        Ok(ViewerModel::of_recording(info, picture, paths, geometry, &criteria.plan(), replay)?)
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
