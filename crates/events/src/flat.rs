//! What many paths did, in columns, for observers that need the events of few of them.
//!
//! Events cost several times as much as tracing a path. So a renderer may show a [`Skimmer`] this
//! record of every path, and then trace again, with events, only the paths that it asks for.

use crate::{Flow, LightId, Path, Pixel, Rgb};

/// The most paths that are under way at once. Each keeps one row from its start to its end.
pub const ROWS: usize = 128;
/// The most paths in one record.
pub const LANES: usize = 16;

/// A bit for each path of a record.
pub type Lanes = u16;
/// A number for each path of a record. It means something only in the lanes that it is said to be for.
pub type Column<'a> = &'a [f64];
/// A vector or a colour for each.
pub type Triples<'a> = [Column<'a>; 3];

/// The indices of some lanes.
#[inline]
pub fn each(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize % LANES)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

/// One stage of a segment of the paths in some neighbouring rows. There are no media.
#[expect(missing_docs, reason = "each is named after its payload")]
pub enum Record<'a> {
    Arrival(&'a Arrival<'a>),
    Light(&'a Light<'a>),
    Departure(&'a Departure<'a>),
}

/// Where rays ended.
pub struct Arrival<'a> {
    /// The paths that have just started.
    pub is_first: Lanes,
    /// The direction of each ray.
    pub travel: Triples<'a>,
    /// The paths that met a surface or a boundary. The rest is for those.
    pub lanes: Lanes,
    /// The object's id.
    pub objects: &'a [u32; LANES],
    /// Whether the ray came from the side that the geometric normal points to.
    pub front_face: Lanes,
    /// The segment's length.
    pub t: Column<'a>,
    /// Where it ended.
    pub position: Triples<'a>,
    /// The geometric normal.
    pub normal: Triples<'a>,
    /// The normal that the material used, on either side.
    pub shading_normal: Triples<'a>,
    /// The material's overall colour.
    pub albedo: Triples<'a>,
}

/// Light that reached pixels.
pub struct Light<'a> {
    /// The paths that it is for.
    pub lanes: Lanes,
    /// Whether shadow rays found it.
    pub is_sampled: bool,
    /// Where the other strategy has a density too.
    pub has_pdfs: Lanes,
    /// Its sources.
    pub lights: &'a [LightId; LANES],
    /// As added to the samples.
    pub radiance: Triples<'a>,
    /// Of the strategy that found it, and of the other one.
    pub mis_weights: [Column<'a>; 2],
    /// In the same order.
    pub pdfs: [Column<'a>; 2],
}

/// How paths went on, or ended.
pub struct Departure<'a> {
    /// The paths that tried a shadow ray.
    pub casts: Lanes,
    /// Its direction.
    pub to_light: Triples<'a>,
    /// Its density, and that of each kind of lobe for its direction.
    pub shadow_pdfs: [Column<'a>; 3],
    /// The paths that scattered.
    pub scatters: Lanes,
    /// Those of them that did so by a specular lobe.
    pub is_specular: Lanes,
    /// Those of them that went through the surface.
    pub is_refracted: Lanes,
    /// The paths that crossed a boundary.
    pub passes: Lanes,
    /// Of a scatter.
    pub direction: Triples<'a>,
    /// Of a scatter or a boundary.
    pub weight: Triples<'a>,
    /// Of a scatter: as it claims, and as evaluated anew.
    pub pdfs: [Column<'a>; 2],
    /// Of a scatter.
    pub eta: Column<'a>,
    /// The chance of surviving roulette. It is 1 where that was not played.
    pub survival: Column<'a>,
    /// Before this segment, and for the next.
    pub throughputs: [Triples<'a>; 2],
    /// The paths that ended.
    pub ends: Lanes,
    /// Those of them that left the scene.
    pub escapes: Lanes,
    /// Those of them that ran into a step limit.
    pub is_truncated: Lanes,
    /// The value of a sample that ended.
    pub radiance: Triples<'a>,
}

/// A sample that has been traced without events.
#[derive(Clone, Copy, Debug)]
pub struct Skimmed {
    /// Its pixel.
    pub pixel: Pixel,
    /// Its index there.
    pub sample: u32,
    /// Its value.
    pub radiance: Rgb,
    /// Whether it met anything.
    pub has_arrived: bool,
    /// Whether its events are wanted.
    pub is_wanted: bool,
}

/// A [`Part`](crate::Part) that can do without most events.
pub trait Skimmer {
    /// Sees a record whose first lane is in this row, and gives the paths whose events it wants.
    fn screen(&mut self, row: usize, record: &Record<'_>) -> Lanes;

    /// Sees all samples of its block, in order, and may want more of them.
    fn choose(&mut self, samples: &mut [Skimmed]);

    /// Takes in a run of one pixel's samples that it did not want.
    fn skim(&mut self, samples: &[Skimmed]);

    /// Takes in one that it did. These two calls come in the order of the samples.
    fn inspect(&mut self, path: &Path<'_>) -> Flow;
}
