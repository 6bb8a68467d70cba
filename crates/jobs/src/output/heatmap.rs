//! A picture of where findings fall.

use std::io::Write;

use anyhow::Result;
use glam::DVec3;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use pathscope_events::{Path, Rgb, luminance};
use pathscope_observe::{Finding, Severity, Summary};
use pathscope_render::{Film, Region};

/// The colours of one sample in a pixel, and of the most that any pixel has.
const DEFECT: [[f64; 3]; 2] = [[200.0, 20.0, 30.0], [255.0, 240.0, 80.0]];
const ADVICE: [[f64; 3]; 2] = [[30.0, 90.0, 220.0], [110.0, 230.0, 255.0]];

/// The picture behind the findings.
pub struct Backdrop {
    region: Region,
    /// The sum of each pixel's samples, and their number.
    pixels: Vec<(Rgb, f64)>,
}

impl Backdrop {
    pub fn of(film: &Film) -> Self {
        Self { region: film.region(), pixels: film.pixels().map(|value| (value, 1.0)).collect() }
    }

    /// A black picture, to which a recording's paths are added.
    pub fn new(region: Region) -> Self {
        Self { region, pixels: vec![(Rgb::ZERO, 0.0); region.area() as usize] }
    }

    pub fn add(&mut self, path: &Path<'_>) {
        if let Some(index) = self.region.index_of(path.pixel()) {
            let (sum, count) = &mut self.pixels[index];
            (*sum, *count) = (*sum + path.value().unwrap_or_default(), *count + 1.0);
        }
    }
}

/// Defects from red to yellow, and else advice from blue to cyan, over the picture in dim grey.
pub fn write(out: &mut impl Write, picture: &Backdrop, summary: &Summary) -> Result<()> {
    let region = picture.region;
    let grey = |value| DVec3::splat(110.0 * luminance(value).clamp(0.0, 1.0).powf(1.0 / 2.2));
    let mut colors: Vec<_> =
        picture.pixels.iter().map(|(sum, count)| grey(sum / count.max(1.0))).collect();
    // Advice on the whole frame would paint over the picture, and say nothing of where.
    let is_local = |finding: &&Finding| {
        finding.severity == Severity::Defect || finding.detector != "max-depth"
    };
    for (severity, [few, most]) in [(Severity::Advice, ADVICE), (Severity::Defect, DEFECT)] {
        let mut counts = vec![0u64; colors.len()];
        let findings =
            summary.findings.iter().filter(|finding| finding.severity == severity).filter(is_local);
        for (pixel, count) in findings.flat_map(|finding| &finding.pixels) {
            if let Some(index) = region.index_of(*pixel) {
                counts[index] += u64::from(*count);
            }
        }
        let top = counts.iter().copied().max().unwrap_or(0).max(2) as f64;
        for (color, count) in colors.iter_mut().zip(counts).filter(|(_, count)| *count > 0) {
            *color = DVec3::from(few).lerp(most.into(), (count as f64).log(top));
        }
    }
    let bytes: Vec<_> =
        colors.iter().flat_map(|color| color.to_array().map(|channel| channel as u8)).collect();
    Ok(PngEncoder::new(out).write_image(
        &bytes,
        region.width(),
        region.height(),
        ExtendedColorType::Rgb8,
    )?)
}
