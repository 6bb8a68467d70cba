//! `pathscope find`

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use pathscope::events::Reason;
use pathscope::{Pixel, Render};
use pathscope_observe::explain::rgb_json;
use pathscope_observe::query::{Find, Found, Match};
use serde_json::{Value, json};

use crate::explain::{percent, rgb};
use crate::flags::{Loaded, SceneFlags};
use crate::query_flags::QueryFlags;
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
  pathscope find cornell --max-depth 4 --where 'terminal == max_depth' --json")]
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
    scene: SceneFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let Loaded { scene, settings, .. } = args.scene.load()?;
    args.query.check(&scene.header(&settings))?;
    let mut find = Find::new(args.query.filter(), args.limit).heaviest_first(args.heaviest);
    let render = Render::new(&scene, &settings).on_progress(terminal::progress_bar("Searching"));
    render.observe(&mut find).run()?;
    args.report(&find.finish(), |pixel, sample| args.scene.replay(pixel, sample))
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
