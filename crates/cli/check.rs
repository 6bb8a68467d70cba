//! `pathscope check`

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use pathscope::Render;
use pathscope::events::ObjectId;
use pathscope::observe::{Check, Example, Finding, GoThrough, Severity, Summary};
use serde_json::{Value, json};

use crate::flags::{self, Loaded, SceneFlags};
use crate::terminal::{self, BAD, DOUBTFUL, GOOD, STRONG};

/// Run detectors on every sample, and count those that are buggy
#[derive(clap::Args)]
#[command(after_help = "\
Detectors:
  go-through          A closed opaque object is hit from inside, or a reflection leaves through its surface
  go-through=OBJECT   A back face of that object is hit

Examples:
  pathscope check scene.toml
  pathscope check subsurface --detector go-through=floor --inject f32-distance --first")]
pub struct Args {
    /// Run this detector, not the default ones; may be repeated
    #[arg(long = "detector", value_name = "NAME[=OBJECT]")]
    detectors: Vec<String>,
    /// Stop at the first buggy sample, in row, column, sample order
    #[arg(long)]
    first: bool,
    /// List every buggy sample
    #[arg(short, long)]
    verbose: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let requests: Vec<_> = args
        .detectors
        .iter()
        .map(|text| {
            text.split_once('=').map_or((&**text, None), |(name, object)| (name, Some(object)))
        })
        .collect();
    for (name, _) in &requests {
        flags::find("detector", name, [GoThrough::NAME].into_iter())?;
    }
    let Loaded { scene, settings, unsupported, .. } = args.scene.load()?;

    let header = scene.header(&settings);
    let find_object = |name| {
        flags::find("object", name, header.objects.iter().map(|object| object.name.as_str()))
    };
    let named = requests
        .iter()
        .filter_map(|(_, object)| *object)
        .map(|name| Ok(ObjectId(find_object(name)? as u32)));
    let everywhere = requests.is_empty() || requests.iter().any(|(_, object)| object.is_none());
    let named = named.collect::<Result<Vec<_>>>()?;
    let detector =
        if everywhere { GoThrough::everywhere().and_on(named) } else { GoThrough::on(named) };

    let mut check = Check::new().defects(GoThrough::NAME, detector).stop_at_first(args.first);
    if args.verbose {
        check = check.keep_examples(usize::MAX);
    }
    Render::new(&scene, &settings)
        .observe(&mut check)
        .on_progress(terminal::progress_bar("Checking"))
        .run()?;
    let summary = check.finish();

    if args.json {
        let findings: Vec<_> =
            summary.findings.iter().map(|finding| finding_json(finding, &args.scene)).collect();
        terminal::print_json(&json!({
            "samples": summary.samples, "buggy_samples": summary.buggy_samples,
            "findings": findings, "skipped": [], "unsupported": unsupported,
        }))?;
    } else {
        terminal::print(|out| write_summary(out, &summary, args))?;
    }
    Ok(ExitCode::from(u8::from(summary.buggy_samples > 0)))
}

fn finding_json(finding: &Finding, scene: &SceneFlags) -> Value {
    let example = |&Example { pixel, sample, depth, .. }: &Example| json!({"pixel": [pixel.x, pixel.y], "sample": sample, "depth": depth, "replay": scene.replay(pixel, sample)});
    json!({
        "detector": finding.detector, "severity": finding.severity.name(), "object": finding.object, "count": finding.count,
        "message": finding.message, "primitives": finding.primitives, "examples": finding.examples.iter().map(example).collect::<Value>(),
    })
}

fn write_summary(out: &mut impl Write, summary: &Summary, args: &Args) -> io::Result<()> {
    for finding in &summary.findings {
        let style = if finding.severity == Severity::Defect { BAD } else { DOUBTFUL };
        let object = finding
            .object
            .as_ref()
            .map(|name| format!(" on {}", terminal::plain(name)))
            .unwrap_or_default();
        let (severity, detector, count) =
            (finding.severity.name(), &finding.detector, samples(finding.count, ""));
        writeln!(out, "{style}{severity}:{style:#} {STRONG}{detector}{object}{STRONG:#}, {count}")?;
        for sentence in finding.message.split_inclusive(". ") {
            writeln!(out, "  {}", terminal::plain(sentence.trim_end()))?;
        }
        for Example { pixel, sample, depth, .. } in
            finding.examples.iter().take(if args.verbose { usize::MAX } else { 1 })
        {
            writeln!(
                out,
                "  {}pixel {pixel} sample {sample}, at depth {depth}",
                if args.verbose { "" } else { "First in " }
            )?;
        }
        if let Some(first) = finding.examples.first() {
            writeln!(out, "  Replay: {}\n", args.scene.replay(first.pixel, first.sample))?;
        }
    }
    let style = if summary.buggy_samples == 0 { GOOD } else { BAD };
    let stopped = if args.first && summary.buggy_samples > 0 { ", and stopped there" } else { "" };
    writeln!(
        out,
        "{style}Found {}{style:#} in {}{stopped}",
        samples(summary.buggy_samples, "buggy "),
        summary.samples
    )
}

fn samples(count: u64, adjective: &str) -> String {
    format!("{count} {adjective}sample{}", if count == 1 { "" } else { "s" })
}
