//! `pathscope explain`

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use pathscope::{Pixel, Rgb};
use pathscope_inspect::explain;
use pathscope_observe::explain::{
    Brightest, Explainer, Explanation, ExplanationReport, SampleGroup,
};
use pathscope_observe::rounded;

use crate::parse;
use crate::playback::Passes;
use crate::report_flag::ReportFlag;
use crate::source::{Source, SourceFlags};
use crate::terminal::{self, STRONG, plain};

/// A list has this many rows, unless all are asked for.
const MOST_ROWS: usize = 8;

/// Say why a pixel has its value: by light, by class of path and by its heaviest samples
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("which").required(true), after_help = "\
Examples:
  pathscope explain cornell --pixel 256,400
  pathscope explain gallery --brightest
  pathscope explain scene.xml --pixel 10,20 --spp 4096 --json
  pathscope explain --events run.jsonl --brightest")]
pub struct Args {
    /// The pixel, from the top left of the whole frame
    #[arg(long, group = "which", value_name = "X,Y", value_parser = parse::pixel)]
    pixel: Option<Pixel>,
    /// Search the frame, and explain the pixel with the worst firefly
    #[arg(long, group = "which")]
    brightest: bool,
    /// List this many of the heaviest samples
    #[arg(long, value_name = "N", default_value_t = 3)]
    top: usize,
    /// List every light, class and fate
    #[arg(short, long)]
    verbose: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    html: ReportFlag,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    args.html.check()?;
    let mut source =
        args.source.open(if args.brightest { Passes::Several } else { args.html.passes() })?;
    let pixel = args.pixel.map_or_else(|| brightest(&mut source), Ok)?;
    let mut explainer = Explainer::new(pixel, args.top);
    source.observe_pixel(pixel, None, &mut explainer)?;
    if let Source::Recording(playback) = &source {
        ensure!(
            playback.has_any(&["contribution.radiance", "terminal.radiance"]),
            "{} has no light to explain; add contribution.radiance or terminal.radiance",
            playback.recording.name()
        );
    }
    let status = args.report(&explainer.finish(), &|sample| source.replay(pixel, sample))?;
    args.html.write_pixel(source, pixel, None).map(|()| status)
}

fn brightest(source: &mut Source) -> Result<Pixel> {
    let region = match source {
        Source::Scene(live) => live.1.settings.region(),
        Source::Recording(playback) => playback.frame()?,
    };
    let mut brightest = Brightest::new(explain::grid(region));
    source.observe(&mut brightest, "Searching", |_| Ok(()))?;
    brightest.finish().context("there is no sample to explain")
}

impl Args {
    fn report(&self, it: &Explanation, replay: &dyn Fn(u32) -> String) -> Result<ExitCode> {
        let most_rows = if self.verbose { usize::MAX } else { MOST_ROWS };
        if self.json {
            terminal::print_json(&serde_json::to_value(ExplanationReport::new(it, replay))?)?;
        } else {
            terminal::print(|out| Text { it, replay, most_rows }.write(out))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// An explanation for people.
struct Text<'a> {
    it: &'a Explanation,
    replay: &'a dyn Fn(u32) -> String,
    most_rows: usize,
}

impl Text<'_> {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Explanation { pixel, samples, dark_samples, lights, classes, .. } = self.it;
        let is_black = dark_samples == samples;
        let value = if is_black { "black".into() } else { rgb(self.it.value) };
        let noun = if *samples == 1 { "sample" } else { "samples" };
        writeln!(out, "{STRONG}Pixel {pixel} is {value}{STRONG:#}, the mean of {samples} {noun}")?;

        let light = |(name, value): &(Option<String>, _)| {
            (name.as_deref().unwrap_or("(unnamed)").into(), *value)
        };
        self.write_parts(out, "By light", lights.iter().map(light).collect())?;
        let classes = classes.iter().map(|&(class, value)| match class {
            Some(class) => (format!("{class}  ({})", class.describe()), value),
            None => ("(unclassified)".into(), value),
        });
        self.write_parts(out, "By class of path", classes.collect())?;
        self.write_heaviest(out)?;
        if self.verbose() && *dark_samples > 0 || 2 * dark_samples > *samples {
            self.write_dark(out)?;
        }
        Ok(())
    }

    fn verbose(&self) -> bool {
        self.most_rows > MOST_ROWS
    }

    /// The rows that are left out are added up in a last one.
    fn write_parts(
        &self,
        out: &mut impl Write,
        title: &str,
        mut rows: Vec<(String, Rgb)>,
    ) -> io::Result<()> {
        if rows.len() > self.most_rows {
            let rest = rows.split_off(self.most_rows - 1);
            rows.push((
                format!("{} others", rest.len()),
                rest.iter().map(|(_, value)| value).sum(),
            ));
        }
        let Some(width) = rows.iter().map(|(_, value)| rgb(*value).len()).max() else {
            return Ok(());
        };
        writeln!(out, "\n{STRONG}{title}{STRONG:#}")?;
        for (label, value) in rows {
            let share = percent(self.it.share(value));
            writeln!(out, "  {share:>6}  {:<width$}  {}", rgb(value), plain(&label))?;
        }
        Ok(())
    }

    fn write_heaviest(&self, out: &mut impl Write) -> io::Result<()> {
        if !self.it.top_samples.is_empty() {
            writeln!(out, "\n{STRONG}Heaviest samples{STRONG:#}")?;
        }
        for heavy in &self.it.top_samples {
            let share = percent(self.it.share_of(heavy));
            writeln!(out, "  {share:>6}  sample {} is {}", heavy.sample, rgb(heavy.value))?;
            if let Some(heaviest) = &heavy.heaviest {
                writeln!(out, "          Path: {}", plain(&heaviest.route))?;
                writeln!(out, "          Largest factor: {}", plain(&heaviest.reason))?;
            }
            self.write_replay(out, heavy.sample)?;
        }
        Ok(())
    }

    fn write_dark(&self, out: &mut impl Write) -> io::Result<()> {
        let Explanation { samples, dark_samples, blockers, fates, .. } = self.it;
        if !blockers.is_empty() {
            writeln!(out, "\n{STRONG}What kept the light from the dark paths{STRONG:#}")?;
            self.write_tallies(out, blockers)?;
        }
        let count = format!("{dark_samples} of {samples}");
        writeln!(out, "\n{STRONG}Where the paths with no light died{STRONG:#} ({count})")?;
        self.write_tallies(out, fates)?;
        let unlit = self.it.unlit_samples;
        if 2 * unlit > *dark_samples {
            let cause = "no light faces those surfaces, or lights are not sampled";
            writeln!(out, "\n{unlit} of them scattered but tried no shadow ray: {cause}")?;
        }
        Ok(())
    }

    fn write_tallies(
        &self,
        out: &mut impl Write,
        rows: &[SampleGroup<impl Display>],
    ) -> io::Result<()> {
        let share = |count: u64| percent(count as f64 / self.it.dark_samples as f64);
        let shown = if rows.len() > self.most_rows { self.most_rows - 1 } else { rows.len() };
        for (index, row) in rows[..shown].iter().enumerate() {
            writeln!(out, "  {:>6}  {}", share(row.count), plain(&row.what.to_string()))?;
            if index == 0 || self.verbose() {
                self.write_replay(out, row.sample)?;
            }
        }
        match &rows[shown..] {
            [] => Ok(()),
            rest => {
                let share = share(rest.iter().map(|row| row.count).sum());
                writeln!(out, "  {share:>6}  {} others", rest.len())
            }
        }
    }

    fn write_replay(&self, out: &mut impl Write, sample: u32) -> io::Result<()> {
        writeln!(out, "          Replay: {}", plain(&(self.replay)(sample)))
    }
}

/// A colour to four digits.
pub fn rgb(value: Rgb) -> String {
    format!("({})", value.to_array().map(|channel| rounded(channel, 4)).join(", "))
}

/// A share, which shows as 0% only if it is 0.
pub fn percent(share: f64) -> String {
    match share {
        _ if !share.is_finite() => "?".into(),
        _ if share > 0.0 && share < 0.0005 => "<0.1%".into(),
        _ => format!("{:.1}%", 100.0 * share),
    }
}
