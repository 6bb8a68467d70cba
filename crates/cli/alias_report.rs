//! What `pathscope alias` prints.

use std::io::{self, Write};

use pathscope_inspect::subjects::Subject;
use pathscope_metrics::{Alias, Hotspot, Patch, Rect, Verdict};
use serde_json::{Value, json};

use crate::frames::corners;
use crate::limits::figure;
use crate::terminal::{self, BAD, DOUBTFUL, GOOD, Out, STRONG};

const SHOWN_REGIONS: usize = 5;
/// Naming the objects takes rays, and a snapped frame has thousands of regions.
const NAMED_REGIONS: usize = 100;
const AMBIGUITY: &str = "A point-sampled edge that runs along a pixel border looks the same as a \
    snapped one.";

/// Where the floor comes from.
#[derive(Clone, Copy)]
pub enum Floor {
    OwnRender { spp: u32 },
    Baseline,
    Disc,
}

/// What a region shows, if there is a scene to ask.
pub type Shown = Option<Vec<Subject>>;

pub struct Report {
    pub alias: Alias,
    n: usize,
    pub rect: Rect,
    floor: Floor,
    /// Their boxes are in the whole frame.
    pub snapped: Vec<(Patch, Shown)>,
    pub worst: Vec<(Hotspot, Shown)>,
}

impl Report {
    /// `rect` is the part of the frame that was graded.
    pub fn new(
        mut alias: Alias,
        n: usize,
        rect: Rect,
        floor: Floor,
        mut look: impl FnMut(Rect) -> Shown,
    ) -> Self {
        let mut snapped = Vec::new();
        for mut patch in alias.snapped_regions.drain(..) {
            patch.bounds = patch.bounds.within(rect);
            let shown = if snapped.len() < NAMED_REGIONS { look(patch.bounds) } else { None };
            snapped.push((patch, shown));
        }
        let mut worst = Vec::new();
        for mut spot in alias.worst_regions.drain(..) {
            spot.bounds = spot.bounds.within(rect);
            worst.push((spot, look(spot.bounds)));
        }
        Self { alias, n, rect, floor, snapped, worst }
    }

    pub fn to_json(&self) -> Value {
        let snapped = self.snapped.iter().map(|(patch, shown)| {
            json!({"box": corners(patch.bounds), "pixels": patch.pixels, "objects": subjects_json(shown)})
        });
        let worst = self.worst.iter().map(|(Hotspot { bounds, score, share, .. }, shown)| {
            json!({"box": corners(*bounds), "score": score, "share": share, "objects": subjects_json(shown)})
        });
        let (source, spp) = match self.floor {
            Floor::OwnRender { spp } => ("render", Some(spp)),
            Floor::Baseline => ("baseline", None),
            Floor::Disc => ("disc", None),
        };
        let (alias, [width, height]) = (&self.alias, self.rect.size());
        json!({
            "verdict": alias.verdict.to_string(), "message": self.message(),
            "score": alias.score, "score_error": alias.score_error,
            "independent_score": alias.independent_score, "independent_error": alias.independent_error,
            "floor": alias.floor, "floor_from": source, "threshold": alias.threshold,
            "alias_rms": alias.alias_rms,
            "snapped_regions": snapped.collect::<Value>(), "worst_regions": worst.collect::<Value>(),
            "phases": self.n, "width": width, "height": height, "spp": spp,
        })
    }

    pub fn print(&self, out: &mut Out) -> io::Result<()> {
        let alias = &self.alias;
        let style = match alias.verdict {
            Verdict::Pass => GOOD,
            Verdict::Noisy | Verdict::Flat => DOUBTFUL,
            _ => BAD,
        };
        writeln!(out, "{style}{}{style:#}: {}", alias.verdict, self.message())?;
        for (name, value) in self.figures() {
            writeln!(out, "  {name:<19}{value}")?;
        }

        if !self.snapped.is_empty() {
            let count = self.snapped.len();
            writeln!(out, "{STRONG}Snapped regions{STRONG:#} ({count}, largest first)")?;
        }
        for (Patch { bounds, pixels, .. }, shown) in self.snapped.iter().take(SHOWN_REGIONS) {
            writeln!(out, "  {:<19} {pixels} pixels{}", bounds.to_string(), subjects_text(shown))?;
        }
        if alias.verdict == Verdict::Aliased && !self.worst.is_empty() {
            writeln!(out, "{STRONG}Worst regions{STRONG:#}")?;
            for (Hotspot { bounds, score, share, .. }, shown) in &self.worst {
                let (bounds, share, shown) =
                    (bounds.to_string(), 100.0 * share, subjects_text(shown));
                writeln!(out, "  {bounds:<19} score {score:.2}, {share:.0}% of the excess{shown}")?;
            }
        }
        Ok(())
    }

    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let (Self { alias, n, .. }, [width, height]) = (self, self.rect.size());
        let with_error = |(score, error): (f64, f64)| match error {
            0.0 => format!("{score:.3}"),
            _ => format!("{score:.3} ± {error:.3}"),
        };
        let source = match self.floor {
            Floor::OwnRender { .. } => "the scene's own box-filtered render",
            Floor::Baseline => "the baseline",
            Floor::Disc => "a box-filtered disc",
        };
        let independent = alias.independent_score.zip(alias.independent_error);
        let mut figures = vec![("score", with_error((alias.score, alias.score_error)))];
        figures.extend(independent.map(|score| ("independent score", with_error(score))));
        figures.extend([
            ("floor", format!("{:.3}, from {source}", alias.floor)),
            ("alias_rms", figure(alias.alias_rms)),
            ("phases", format!("{n} x {n}, of {width}x{height} pixels")),
        ]);
        figures
    }

    pub fn message(&self) -> String {
        let Alias { verdict, score, independent_score, floor, threshold, .. } = self.alias;
        let graded = match independent_score {
            Some(score) => format!("the independent score of {score:.3}"),
            None => format!("the score of {score:.3}"),
        };
        let limit = format!("{threshold:.3} (the floor times {:.2})", threshold / floor);
        match verdict {
            Verdict::Pass => format!("{graded} is within {limit}"),
            Verdict::Aliased => format!("{graded} is above {limit}"),
            Verdict::Flat => "the frame has no contrast, so there is nothing to grade".into(),
            Verdict::Snap if score < 0.5 => {
                format!("the frame does not follow the offsets, so its edges pop. {AMBIGUITY}")
            }
            Verdict::Snap => format!("some edges stand still while the rest slides. {AMBIGUITY}"),
            _ => format!(
                "noise in the score and the floor hides whether {graded} is within {limit}; take more samples"
            ),
        }
    }
}

pub fn subjects_json(shown: &Shown) -> Value {
    let describe = |Subject { object, share }: &Subject| json!({"object": object, "share": share});
    shown.as_ref().map_or(Value::Null, |subjects| subjects.iter().map(describe).collect())
}

/// The end of a line.
pub fn subjects_text(shown: &Shown) -> String {
    let describe = |Subject { object, share }: &Subject| {
        let name = object.as_deref().map_or("the background".into(), terminal::plain);
        format!("{name} {:.0}%", 100.0 * share)
    };
    let listed =
        |all: &Vec<Subject>| all.iter().take(3).map(describe).collect::<Vec<_>>().join(", ");
    shown.as_ref().map_or(String::new(), |subjects| format!(": {}", listed(subjects)))
}
