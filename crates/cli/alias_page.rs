//! What `pathscope alias --report` shows.

use anyhow::Result;
use pathscope_metrics::{Hotspot, Patch, Phases, Rect, Verdict};
use pathscope_report::{Map, Spot};

use crate::alias_report::{Report, subjects_text};
use crate::frames::corners;
use crate::maps;

const MOST_SPOTS: usize = 10;
/// The loop has a dozen frames, and is left out of a report that it would make too large to attach.
const MOST_LOOP_BYTES: usize = 1_000_000;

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
) -> Result<pathscope_report::Verdict> {
    let (folder, alias) = (tempfile::tempdir()?, &report.alias);
    maps::write_alias(folder.path(), alias, phases, is_linear)?;
    let mut maps = Vec::new();
    for (file, name, caption) in MAPS {
        let (bytes, is_loop) = (std::fs::read(folder.path().join(file))?, file.ends_with("gif"));
        if !is_loop || bytes.len() <= MOST_LOOP_BYTES {
            maps.push(Map {
                name,
                caption,
                kind: if is_loop { "image/gif" } else { "image/png" },
                bytes,
            });
        }
    }
    maps.swap(0, usize::from(alias.verdict == Verdict::Snap));

    let corners = |rect: Rect| corners(rect).map(|side| side as u32);
    let snapped = report.snapped.iter().map(|(Patch { bounds, pixels, .. }, shown)| Spot {
        title: "snapped".into(),
        details: format!("{pixels} pixels{}", subjects_text(shown)),
        corners: corners(*bounds),
    });
    let worst = report.worst.iter().filter(|_| alias.verdict == Verdict::Aliased);
    let worst = worst.map(|(Hotspot { bounds, score, .. }, shown)| Spot {
        title: "crawls".into(),
        details: format!("score {score:.2}{}", subjects_text(shown)),
        corners: corners(*bounds),
    });
    Ok(pathscope_report::Verdict {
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
