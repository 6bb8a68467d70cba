//! Whether a recording holds all that it should, so that a renderer which died early cannot pass.

use pathscope_events::{Header, Path, Pixel};

/// Samples are counted pixel by pixel, in 4 bytes each, in no larger frame than this.
const MAX_COUNTED_PIXELS: u64 = 1 << 26;

/// What a recording holds, against what its header promises.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completeness {
    /// The paths read, unfinished ones included.
    pub paths: u64,
    /// Where and how the recording ends too early, as a sentence without the file's name.
    pub cut: Option<String>,
    /// The pixels of the frame that have no path. It is 0 if the header gives no frame, or says that
    /// the recording is filtered or cropped. Beyond 2^26 pixels it is a lower bound.
    pub missing_pixels: u64,
    /// Likewise the samples that pixels lack, those of missing pixels included, if the header gives `spp`.
    pub missing_samples: u64,
}

/// Counts the paths of each pixel.
pub(crate) struct PathCounter {
    /// Whether the header says that paths were left out on purpose.
    is_part: bool,
    width: u64,
    /// The pixels that should have paths, or 0 if that is not known.
    area: u64,
    spp: u32,
    /// Empty if the frame is too large. Each path is then taken to be the only one of its pixel.
    per_pixel: Vec<u32>,
    paths: u64,
    finished_paths: u64,
    pixels_present: u64,
    samples_present: u64,
    /// The latest path, if it has no terminal.
    unfinished: Option<(Pixel, u32)>,
}

impl PathCounter {
    pub fn new(header: &Header) -> Self {
        let is_part = header.cropped || header.filter.is_some();
        let width = u64::from(header.width);
        let area = if is_part { 0 } else { width * u64::from(header.height) };
        Self {
            is_part,
            width,
            area,
            spp: header.spp.unwrap_or(0),
            per_pixel: vec![0; if area <= MAX_COUNTED_PIXELS { area as usize } else { 0 }],
            paths: 0,
            finished_paths: 0,
            pixels_present: 0,
            samples_present: 0,
            unfinished: None,
        }
    }

    pub fn paths(&self) -> u64 {
        self.paths
    }

    pub fn add(&mut self, path: &Path<'_>) {
        let pixel = path.pixel();
        let index = u64::from(pixel.y) * self.width + u64::from(pixel.x);
        let earlier = (self.per_pixel.get_mut(index as usize))
            .map_or(0, |count| std::mem::replace(count, count.saturating_add(1)));
        self.pixels_present += u64::from(earlier == 0);
        self.samples_present += u64::from(earlier < self.spp);
        self.paths += 1;
        self.finished_paths += u64::from(path.terminal().is_some());
        self.unfinished = path.terminal().is_none().then(|| (pixel, path.sample()));
    }

    /// The result for a file that was read to its end, given the cut that its reader found.
    pub fn finish(&self, cut: Option<&str>) -> Completeness {
        let missing_pixels = self.area.saturating_sub(self.pixels_present);
        let missing_samples =
            self.area.saturating_mul(self.spp.into()).saturating_sub(self.samples_present);
        let has_every_sample = self.area > 0 && missing_pixels == 0 && missing_samples == 0;
        let cut = cut.map(String::from).or_else(|| self.crash().filter(|_| !has_every_sample));
        Completeness { paths: self.paths, cut, missing_pixels, missing_samples }
    }

    /// An emitter closes the open path as `unfinished` when its renderer dies. That says nothing
    /// where no path ever has a terminal, or where such paths may have been picked out.
    fn crash(&self) -> Option<String> {
        let is_unusual = !self.is_part && (self.finished_paths > 0 || self.paths == 1);
        let (pixel, sample) = self.unfinished.filter(|_| is_unusual)?;
        Some(format!(
            "the recording is cut off in its last path, pixel {pixel} sample {sample}, which the renderer left unfinished"
        ))
    }
}
