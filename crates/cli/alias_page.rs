//! What `pathscope alias --report` shows.

use anyhow::Result;
use image::codecs::jpeg::JpegEncoder;
use pathscope_metrics::{Hotspot, Patch, Phases, Rect, Verdict};
use pathscope_report::{AliasMap, AliasRegion};

use crate::alias_report::{Report, subjects_text};
use crate::frames::corners;
use crate::maps;

const MOST_SPOTS: usize = 10;
/// A report must stay small enough to attach. A larger map goes as JPEG, and a larger loop not at all.
const MOST_MAP_BYTES: usize = 1_000_000;

/// Each file of `--maps`, with its name on the page and its caption.
const MAPS: [(&str, &str, &str); 4] = [
    ("crawl.png", "crawl", "How much each pixel crawls, from black to pale yellow"),
    ("snap.png", "snap", "Red edges stand still while the frame slides"),
    ("crawl.gif", "loop", "The phases in turn, as the eye would see them"),
    ("filtered.png", "filtered", "The frame as it should be: the phases, filtered"),
];

pub fn verdict(
    report: &Report,
    phases: &Phases,
    is_linear: bool,
) -> Result<pathscope_report::AliasSummary> {
    let (folder, alias) = (tempfile::tempdir()?, &report.alias);
    maps::write_alias(folder.path(), alias, phases, is_linear)?;
    let mut maps = Vec::new();
    for (file, name, caption) in MAPS {
        let bytes = std::fs::read(folder.path().join(file))?;
        let (kind, bytes) = match (file.ends_with("gif"), bytes.len() <= MOST_MAP_BYTES) {
            (true, true) => ("image/gif", bytes),
            (true, false) => continue,
            (false, true) => ("image/png", bytes),
            (false, false) => ("image/jpeg", jpeg(&bytes)?),
        };
        maps.push(AliasMap { name, caption, kind, bytes });
    }
    maps.swap(0, usize::from(alias.verdict == Verdict::Snap));

    let corners = |rect: Rect| corners(rect).map(|side| side as u32);
    let snapped = report.snapped.iter().map(|(Patch { bounds, pixels, .. }, shown)| AliasRegion {
        title: "snapped".into(),
        details: format!("{pixels} pixels{}", subjects_text(shown)),
        corners: corners(*bounds),
    });
    let worst = report.worst.iter().filter(|_| alias.verdict == Verdict::Aliased);
    let worst = worst.map(|(Hotspot { bounds, score, .. }, shown)| AliasRegion {
        title: "crawls".into(),
        details: format!("score {score:.2}{}", subjects_text(shown)),
        corners: corners(*bounds),
    });
    Ok(pathscope_report::AliasSummary {
        word: alias.verdict.to_string(),
        severity: match alias.verdict {
            Verdict::Pass => "fine",
            Verdict::Noisy | Verdict::Flat => "advice",
            _ => "defect",
        },
        message: report.message(),
        figures: report.figures(),
        corners: corners(report.rect),
        maps,
        spots: snapped.take(MOST_SPOTS).chain(worst).collect(),
    })
}

fn jpeg(png: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 85).encode_image(&image::load_from_memory(png)?)?;
    Ok(bytes)
}
