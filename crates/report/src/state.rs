//! The answer that the page asks for first, and then again and again while it is served.

use pathscope_render::Settings;
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::alias::AliasSummary;
use crate::coordinates::JsonPixel;
use crate::framebuffer::Frame;
use crate::lines::{self, LegendEntry};
use crate::trace::PAGE;

/// What the page says of its subject.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct PageInfo {
    /// The name of the scene, the recording or the folder.
    pub title: String,
    /// The shell command that made the page.
    pub command: String,
    /// What was dropped, approximated or cut off.
    pub notes: Vec<String>,
}

/// What the page needs first, and what changes as the render goes on.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct State {
    #[serde(flatten)]
    pub info: PageInfo,
    pub legend: Vec<LegendEntry>,
    /// The events on a page of a trace.
    pub page: usize,
    /// A report on frames from elsewhere has none.
    pub frame: Option<Frame>,
    /// The samples behind the findings, once there are findings.
    pub checked_samples: Option<u64>,
    pub has_model: bool,
    pub known: KnownFields,
    /// The samples in each pixel of a report's picture, if they are fewer than those explained.
    pub preview_spp: Option<u32>,
    /// Differs between the processes that serve on one port in turn.
    pub instance: String,
    /// Counts the times that this process has loaded the scene.
    pub generation: u64,
    /// Why the scene did not load again, or its render failed.
    pub problem: Option<String>,
    pub progress: Option<RenderProgress>,
    /// What a report of `trace` or `explain` opens on.
    pub focus: Option<Focus>,
    pub verdict: Option<AliasSummary>,
}

impl State {
    /// That of a page which has nothing else.
    pub fn new(info: PageInfo) -> Self {
        Self { info, legend: lines::legend(), page: PAGE, ..Self::default() }
    }
}

/// What the paths tell. A recording may leave out any of it, and unknown is not zero.
#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
pub(crate) struct KnownFields {
    pub light: bool,
    pub contributions: bool,
    pub scatters: bool,
    pub positions: bool,
}

impl KnownFields {
    /// `has` says whether an event, or an `event.field`, occurs.
    pub fn of(has: impl Fn(&str) -> bool) -> Self {
        let any = |fields: &[&str]| fields.iter().any(|field| has(field));
        Self {
            light: any(&["contribution.radiance", "terminal.radiance"]),
            contributions: has("contribution"),
            scatters: any(&[
                "diffuse_scatter",
                "glossy_scatter",
                "specular_scatter",
                "medium_scatter",
            ]),
            positions: any(&["new.origin", "surface_hit.position", "medium_hit.position"]),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct RenderProgress {
    /// The samples for each pixel in the current pass, and in the last.
    spp: u32,
    of: u32,
    /// Of the samples of all passes.
    share: f64,
    is_busy: bool,
}

impl RenderProgress {
    /// That of a render with these passes, which has taken so many samples in all.
    pub fn new(settings: &Settings, passes: &[u32], samples: u64, is_busy: bool) -> Self {
        let done = samples as f64 / settings.region().area() as f64;
        let (mut total, mut current) = (0.0, 1);
        for &spp in passes {
            current = if total < done { spp } else { current };
            total += f64::from(spp);
        }
        Self { spp: current, of: settings.spp, share: done / total, is_busy }
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Focus {
    pub pixel: JsonPixel,
    pub sample: Option<u32>,
}
