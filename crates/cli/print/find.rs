//! The samples that match a query.

use std::io::{self, Write};

use pathscope::jobs::{FindRequest, FindResult, MatchingSample};

use super::numbers::{counted, percent, rgb};
use super::terminal::{Out, STRONG, plain, replay_prefix};

pub fn write(out: &mut Out, request: &FindRequest, found: &FindResult) -> io::Result<()> {
    let prefix = replay_prefix(&request.source);
    for MatchingSample { pixel, sample, depth, value, terminal, route, replay, .. } in
        &found.examples
    {
        write!(out, "{STRONG}pixel {pixel} sample {sample}{STRONG:#}")?;
        writeln!(out, "  {}, ended by {terminal} at depth {depth}", rgb(value.0))?;
        route.iter().try_for_each(|route| writeln!(out, "  {}", plain(route)))?;
        writeln!(out, "  Replay: {prefix}{replay}\n")?;
    }
    let FindResult { samples, matches, .. } = *found;
    let (count, rate) =
        (counted(matches, "matching sample"), percent(matches as f64 / samples.max(1) as f64));
    write!(out, "{STRONG}Found {count}{STRONG:#} in {samples} ({rate})")?;
    if let Some(share) = found.share.filter(|_| matches > 0) {
        write!(out, ", with {} of the light", percent(share))?;
    }
    let listed = found.examples.len() as u64;
    if (1..matches).contains(&listed) {
        let which = if request.heaviest { "heaviest" } else { "first" };
        write!(out, "\nThese are the {which} {listed}; --limit lists more")?;
    }
    writeln!(out)
}
