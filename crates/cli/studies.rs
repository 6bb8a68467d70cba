//! Makes a scene or a recording ready for the viewer or a report.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use pathscope::events::Path;
use pathscope::observe::{Layer, Plan};
use pathscope::{Region, Scene};
use pathscope_report::{Framebuffer, PageInfo, PageTarget, PixelPathWriter, ViewerModel};

use crate::flags::{Loaded, SceneFlags, quote};
use crate::playback::Playback;

const NO_ROOM: &str = "cannot copy the recording's paths to a temporary file";

pub fn about(title: &str, notes: Vec<String>) -> PageInfo {
    let words = std::env::args_os().skip(1).map(|word| quote(&word.to_string_lossy()));
    let command = ["pathscope".into()].into_iter().chain(words).collect::<Vec<_>>().join(" ");
    PageInfo { title: title.into(), command, notes }
}

pub fn of_scene(
    flags: SceneFlags,
    loaded: Loaded,
    plan: &Plan,
    medium: PageTarget,
) -> Result<ViewerModel> {
    let about = about(&flags.path.to_string_lossy(), loaded.unsupported);
    let replay = Box::new(move |pixel, sample| flags.replay(pixel, sample));
    Ok(ViewerModel::of_scene(about, medium, Arc::new(loaded.scene), loaded.settings, plan, replay)?)
}

/// What the first pass over a recording gathers.
pub struct Gathering {
    shelver: PixelPathWriter,
    /// A header need not give the frame.
    size: [u32; 2],
}

impl Gathering {
    pub fn new() -> Result<Self> {
        Ok(Self { shelver: PixelPathWriter::new().context(NO_ROOM)?, size: [1, 1] })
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
            self.shelver.add(path);
        }
    }

    /// Paints the picture in a second pass.
    pub fn into_study(
        self,
        mut playback: Playback,
        geometry: Option<Scene>,
        plan: &Plan,
        medium: PageTarget,
    ) -> Result<ViewerModel> {
        let (recording, [width, height]) = (&playback.recording, self.size);
        let shelf = self.shelver.finish(Arc::clone(recording.header())).context(NO_ROOM)?;
        let mut about = about(recording.name(), recording.warnings());
        let filter = recording.header().filter.as_ref();
        about.notes.extend(filter.map(|it| {
            format!("The recording is filtered ({it}), so the picture is of some samples only.")
        }));
        let has_light = playback.has_any(&["contribution.radiance", "terminal.radiance"]);
        about
            .notes
            .extend((!has_light).then(|| "The picture is black; add terminal.radiance.".into()));

        let mut canvas = Framebuffer::new(Region::new(0, 0, width, height), medium);
        canvas
            .retain_layers(|layer| playback.has_any(fields_for(layer)) && layer != Layer::Variance);
        playback.play(&mut canvas.writer(), |_| true)?;
        let playback = Mutex::new(playback);
        let replay = Box::new(move |pixel, sample| {
            playback.lock().unwrap_or_else(PoisonError::into_inner).replay(pixel, sample)
        });
        Ok(ViewerModel::of_recording(about, canvas, shelf, geometry.map(Arc::new), plan, replay)?)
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
