//! The grade of a frame's aliasing.

use std::io::{self, Write};

use pathscope::jobs::{AliasResult, CrawlingRegion, ObjectShare, SnappedRegion};
use pathscope::metrics::Verdict;

use super::terminal::{BAD, DOUBTFUL, GOOD, Out, STRONG, plain};

const SHOWN_REGIONS: usize = 5;

pub fn write(out: &mut Out, it: &AliasResult) -> io::Result<()> {
    let style = match it.verdict {
        Verdict::Pass => GOOD,
        Verdict::Noisy | Verdict::Flat => DOUBTFUL,
        _ => BAD,
    };
    writeln!(out, "{style}{}{style:#}: {}", it.verdict, it.message)?;
    for (name, value) in it.figures() {
        writeln!(out, "  {name:<19}{value}")?;
    }

    if it.verdict == Verdict::Noisy {
        return Ok(());
    }
    if !it.snapped_regions.is_empty() {
        let count = it.snapped_regions.len();
        writeln!(out, "{STRONG}Snapped regions{STRONG:#} ({count}, largest first)")?;
    }
    for SnappedRegion { bounds, pixels, objects, .. } in
        it.snapped_regions.iter().take(SHOWN_REGIONS)
    {
        writeln!(out, "  {:<19} {pixels} pixels{}", bounds.to_string(), shown(objects))?;
    }
    if it.verdict == Verdict::Aliased && !it.worst_regions.is_empty() {
        writeln!(out, "{STRONG}Worst regions{STRONG:#}")?;
        for CrawlingRegion { bounds, score, share, objects, .. } in &it.worst_regions {
            let (bounds, share, shown) = (bounds.to_string(), 100.0 * share, shown(objects));
            writeln!(out, "  {bounds:<19} score {score:.2}, {share:.0}% of the excess{shown}")?;
        }
    }
    Ok(())
}

/// What a region shows, as the end of a line.
pub fn shown(objects: &Option<Vec<ObjectShare>>) -> String {
    plain(&ObjectShare::summary(objects.as_deref()))
}
