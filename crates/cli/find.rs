//! `pathscope find`

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use pathscope::Pixel;
use pathscope::events::Reason;
use pathscope_observe::explain::rgb_json;
use pathscope_observe::query::{Find, Found, Match};
use serde_json::{Value, json};

use crate::explain::{percent, rgb};
use crate::playback::Passes;
use crate::query_flags::QueryFlags;
use crate::source::{Source, SourceFlags};
use crate::terminal::{self, STRONG};

/// Count and list the samples that match a light path expression or a condition
#[derive(clap::Args)]
#[command(after_help = "\
Expressions run from the camera C, through R reflect, T transmit or V volume, to a light L (O an
object, B the background). D is diffuse, G glossy, S specular, s straight through, and
<RD'floor'> is one vertex. They take . [] [^] () * + ? {n,m} and |, which binds tightest.

Conditions compare radiance, luminance, throughput, depth, x, y, sample or terminal, or ask nan,
hit('name'), hit_back, blocked_by, lit_by or inside. They take and, or, not and brackets.

Examples:
  pathscope find gallery --lpe 'CDS+L' --heaviest
  pathscope find subsurface --where \"depth >= 8 and hit('floor')\"
  pathscope find cornell --max-depth 4 --where 'terminal == max_depth' --json
  pathscope find --events run.parquet --where nan")]
pub struct Args {
    #[command(flatten)]
    query: QueryFlags,
    /// List at most this many samples
    #[arg(long, value_name = "N", default_value_t = 5)]
    limit: usize,
    /// List the matches with the most light, not the first
    #[arg(long)]
    heaviest: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (mut source, filter) = (args.source.open(Passes::One)?, args.query.filter());
    let has_lpe = filter.lpe.is_some();
    let mut find = Find::new(filter, args.limit).heaviest_first(args.heaviest);
    source.observe(&mut find, "Searching", |header| args.query.check(header))?;
    let found = find.finish();
    if let Source::Recording(playback) = &source {
        if has_lpe && !playback.has_any(&["contribution"]) {
            terminal::warning("--lpe matches contribution events, and the recording has none");
        } else if found.matches == 0 && !playback.recording.header().all_fields {
            terminal::note("a query sees only the events and fields that the recording has");
        }
    }
    args.report(&found, |pixel, sample| source.replay(pixel, sample))
}

impl Args {
    fn report(&self, found: &Found, replay: impl Fn(Pixel, u32) -> String) -> Result<ExitCode> {
        if self.json {
            terminal::print_json(&to_json(found, replay))?;
        } else {
            terminal::print(|out| self.write(out, found, replay))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn write(
        &self,
        out: &mut impl Write,
        found: &Found,
        replay: impl Fn(Pixel, u32) -> String,
    ) -> io::Result<()> {
        for example @ Match { pixel, sample, depth, .. } in &found.examples {
            let (value, end) = (rgb(example.value), end(example));
            write!(out, "{STRONG}pixel {pixel} sample {sample}{STRONG:#}")?;
            writeln!(out, "  {value}, ended by {end} at depth {depth}")?;
            if let Some(route) = &example.route {
                writeln!(out, "  {}", terminal::plain(route))?;
            }
            writeln!(out, "  Replay: {}\n", terminal::plain(&replay(*pixel, *sample)))?;
        }
        let Found { samples, matches, .. } = *found;
        let rate = percent(matches as f64 / samples.max(1) as f64);
        let noun = if matches == 1 { "sample" } else { "samples" };
        write!(out, "{STRONG}Found {matches} matching {noun}{STRONG:#} in {samples} ({rate})")?;
        if let Some(share) = found.share.filter(|_| matches > 0) {
            write!(out, ", with {} of the light", percent(share))?;
        }
        let listed = found.examples.len() as u64;
        if (1..matches).contains(&listed) {
            let which = if self.heaviest { "heaviest" } else { "first" };
            write!(out, "\nThese are the {which} {listed}; --limit lists more")?;
        }
        writeln!(out)
    }
}

fn end(example: &Match) -> &'static str {
    example.terminal.map_or("unfinished", Reason::name)
}

fn to_json(found: &Found, replay: impl Fn(Pixel, u32) -> String) -> Value {
    let example = |it: &Match| {
        json!({
            "pixel": [it.pixel.x, it.pixel.y], "sample": it.sample, "depth": it.depth,
            "value": rgb_json(it.value), "terminal": end(it), "route": it.route,
            "replay": replay(it.pixel, it.sample),
        })
    };
    json!({
        "samples": found.samples, "matches": found.matches, "share": found.share,
        "examples": found.examples.iter().map(example).collect::<Value>(),
    })
}
