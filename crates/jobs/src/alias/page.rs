//! What `pathscope alias --report` shows.

use anyhow::Result;
use image::codecs::jpeg::JpegEncoder;
use pathscope_metrics::Verdict;
use pathscope_report::{AliasMap, AliasRegion, AliasSummary, Tone};

use super::result::AliasResult;
use crate::input::images::corners;
use crate::output::maps::ALIAS_FILES;
use crate::subjects::ObjectShare;

const MOST_SPOTS: usize = 10;
/// A report must stay small enough to attach. A larger map goes as JPEG, and a larger loop not at all.
const MOST_MAP_BYTES: usize = 1_000_000;

/// The name on the page and the caption of each of [`ALIAS_FILES`].
const CAPTIONS: [(&str, &str); 4] = [
    (
        "crawl",
        "How much each pixel crawls, from black to pale yellow. It stays dim if the frame passes",
    ),
    ("snap", "Red edges stand still while the frame slides"),
    ("loop", "The phases in turn, as the eye would see them"),
    ("filtered", "The frame as it should be: the phases, filtered"),
];

pub fn summary(
    result: &AliasResult,
    files: [Vec<u8>; 4],
    is_preview: bool,
) -> Result<AliasSummary> {
    let mut maps = Vec::new();
    for ((file, bytes), (name, caption)) in ALIAS_FILES.iter().zip(files).zip(CAPTIONS) {
        let (kind, bytes) = match (file.ends_with("gif"), bytes.len() <= MOST_MAP_BYTES) {
            (true, true) => ("image/gif", bytes),
            (true, false) => continue,
            (false, true) => ("image/png", bytes),
            (false, false) => ("image/jpeg", jpeg(&bytes)?),
        };
        maps.push(AliasMap::new(name, caption, kind, &bytes));
    }
    maps.swap(0, usize::from(result.verdict == Verdict::Snap));

    let snapped = result.snapped_regions.iter().map(|it| {
        let details =
            format!("{} pixels{}", it.pixels, ObjectShare::summary(it.objects.as_deref()));
        AliasRegion::new("snapped", details, corners(it.bounds))
    });
    let worst = result.worst_regions.iter().filter(|_| result.verdict == Verdict::Aliased);
    let worst = worst.map(|it| {
        let details =
            format!("score {:.2}{}", it.score, ObjectShare::summary(it.objects.as_deref()));
        AliasRegion::new("crawls", details, corners(it.bounds))
    });
    Ok(AliasSummary {
        word: result.verdict.to_string(),
        severity: match result.verdict {
            Verdict::Pass => Tone::Fine,
            Verdict::Noisy | Verdict::Flat => Tone::Advice,
            _ => Tone::Defect,
        },
        message: result.message.clone(),
        figures: result.figures(),
        corners: corners(result.rect),
        maps,
        regions: snapped.take(MOST_SPOTS).chain(worst).collect(),
        paths_note: is_preview.then(|| {
            "The frame was graded with preview shading, so these paths' light is not shown.".into()
        }),
    })
}

fn jpeg(png: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 85).encode_image(&image::load_from_memory(png)?)?;
    Ok(bytes)
}
