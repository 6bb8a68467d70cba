//! `pathscope find`

use std::process::ExitCode;

use anyhow::Result;
use pathscope::jobs::{FindRequest, Job};

use crate::flags::{QueryFlags, SourceFlags};
use crate::print::{find, terminal};
use crate::process;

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

pub fn run(args: Args) -> Result<ExitCode> {
    let mut request = FindRequest::new(args.source.source()?);
    (request.query, request.limit, request.heaviest) =
        (args.query.query(), args.limit, args.heaviest);
    let result = request.run_with(&process::start(args.source.options.threads)?)?;
    terminal::print_result(&result, args.json, |out| find::write(out, &request, &result))?;
    Ok(ExitCode::SUCCESS)
}
