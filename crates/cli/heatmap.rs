//! A picture of where findings fall.

use std::io::Write;

use anyhow::Result;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use pathscope::Film;
use pathscope::glam::DVec3;
use pathscope::observe::{Severity, Summary};
use pathscope_observe::detectors::luminance;

/// The colours of one sample in a pixel, and of the most that any pixel has.
const DEFECT: [[f64; 3]; 2] = [[200.0, 20.0, 30.0], [255.0, 240.0, 80.0]];
const ADVICE: [[f64; 3]; 2] = [[30.0, 90.0, 220.0], [110.0, 230.0, 255.0]];

/// Defects from red to yellow, and else advice from blue to cyan, over the picture in dim grey.
pub fn write(out: &mut impl Write, film: &Film, summary: &Summary) -> Result<()> {
    let region = film.region();
    let grey = |value| DVec3::splat(110.0 * luminance(value).clamp(0.0, 1.0).powf(1.0 / 2.2));
    let mut colors: Vec<_> = film.pixels().map(grey).collect();
    // Advice on the whole frame would paint over the picture, and say nothing of where.
    let is_local = |finding: &&pathscope::observe::Finding| {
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
