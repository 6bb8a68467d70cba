//! Why a pixel has its value.

use std::io::{self, Write};

use pathscope::Rgb;
use pathscope::jobs::ExplanationReport;

use super::numbers::{counted, percent, rgb};
use super::terminal::{Out, STRONG, plain};

/// A list has this many rows, unless all are asked for.
const MOST_ROWS: usize = 8;

pub struct Text<'a> {
    pub it: &'a ExplanationReport,
    pub verbose: bool,
    pub replay_prefix: &'a str,
}

/// A label, and a part of the pixel with its share.
type Part = (String, Rgb, Option<f64>);
/// What became of some samples, their number, and the replay of one.
type Group<'a> = (&'a str, u64, &'a str);

impl Text<'_> {
    pub fn write(&self, out: &mut Out) -> io::Result<()> {
        let ExplanationReport { pixel: [x, y], samples, dark_samples, lights, classes, .. } =
            self.it;
        let value = if dark_samples == samples { "black".into() } else { rgb(self.it.value.0) };
        let count = counted(*samples, "sample");
        writeln!(out, "{STRONG}Pixel {x},{y} is {value}{STRONG:#}, the mean of {count}")?;
        if let Some(cause) = &self.it.cause {
            super::cause::write(out, &cause.text, Some(cause), 2)?;
        }

        let lights = lights
            .iter()
            .map(|it| (it.name.as_deref().unwrap_or("(unnamed)").into(), it.value.0, it.share));
        self.write_parts(out, "By light", lights.collect())?;
        let classes = classes.iter().map(|it| match &it.lpe {
            Some(lpe) => (format!("{}  ({lpe})", it.description), it.value.0, it.share),
            None => ("(unclassified)".into(), it.value.0, it.share),
        });
        self.write_parts(out, "By class of path", classes.collect())?;
        self.write_heaviest(out)?;
        if self.verbose && *dark_samples > 0 || 2 * dark_samples > *samples {
            self.write_dark(out)?;
        }
        Ok(())
    }

    /// So many rows of a list stand alone, and the rest are added up in a last one.
    fn rows_shown(&self, rows: usize) -> usize {
        if rows > MOST_ROWS && !self.verbose { MOST_ROWS - 1 } else { rows }
    }

    fn write_parts(&self, out: &mut Out, title: &str, mut rows: Vec<Part>) -> io::Result<()> {
        let rest = rows.split_off(self.rows_shown(rows.len()));
        if !rest.is_empty() {
            let (value, share) =
                (rest.iter().map(|it| it.1).sum(), rest.iter().map(|it| it.2).sum());
            rows.push((format!("{} others", rest.len()), value, share));
        }
        let Some(width) = rows.iter().map(|(_, value, _)| rgb(*value).len()).max() else {
            return Ok(());
        };
        writeln!(out, "\n{STRONG}{title}{STRONG:#}")?;
        for (label, value, share) in rows {
            let share = percent(share.unwrap_or(f64::NAN));
            writeln!(out, "  {share:>6}  {:<width$}  {}", rgb(value), plain(&label))?;
        }
        Ok(())
    }

    fn write_heaviest(&self, out: &mut Out) -> io::Result<()> {
        if !self.it.top_samples.is_empty() {
            writeln!(out, "\n{STRONG}Heaviest samples{STRONG:#}")?;
        }
        for heavy in &self.it.top_samples {
            let share = percent(heavy.share.unwrap_or(f64::NAN));
            writeln!(out, "  {share:>6}  sample {} is {}", heavy.sample, rgb(heavy.value.0))?;
            if let Some((route, factor)) = heavy.route.as_ref().zip(heavy.factor.as_ref()) {
                writeln!(out, "          Path: {}", plain(route))?;
                writeln!(out, "          Largest factor: {}", plain(&factor.message))?;
            }
            self.write_replay(out, &heavy.replay)?;
        }
        Ok(())
    }

    fn write_dark(&self, out: &mut Out) -> io::Result<()> {
        let ExplanationReport { samples, dark_samples, unlit_samples, blockers, fates, .. } =
            self.it;
        if !blockers.is_empty() {
            writeln!(out, "\n{STRONG}What kept the light from the dark paths{STRONG:#}")?;
            self.write_groups(
                out,
                blockers.iter().map(|it| (&*it.message, it.count, &*it.replay)).collect(),
            )?;
        }
        let count = format!("{dark_samples} of {samples}");
        writeln!(out, "\n{STRONG}Where the paths with no light died{STRONG:#} ({count})")?;
        self.write_groups(
            out,
            fates.iter().map(|it| (&*it.message, it.count, &*it.replay)).collect(),
        )?;
        if 2 * unlit_samples > *dark_samples {
            let cause = "no light faces those surfaces, or lights are not sampled";
            writeln!(out, "\n{unlit_samples} of them scattered but tried no shadow ray: {cause}")?;
        }
        Ok(())
    }

    fn write_groups(&self, out: &mut Out, rows: Vec<Group<'_>>) -> io::Result<()> {
        let share = |count: u64| percent(count as f64 / self.it.dark_samples as f64);
        let (shown, rest) = rows.split_at(self.rows_shown(rows.len()));
        for (index, (message, count, replay)) in shown.iter().enumerate() {
            writeln!(out, "  {:>6}  {}", share(*count), plain(message))?;
            if index == 0 || self.verbose {
                self.write_replay(out, replay)?;
            }
        }
        if !rest.is_empty() {
            writeln!(
                out,
                "  {:>6}  {} others",
                share(rest.iter().map(|row| row.1).sum()),
                rest.len()
            )?;
        }
        Ok(())
    }

    fn write_replay(&self, out: &mut Out, replay: &str) -> io::Result<()> {
        writeln!(out, "          Replay: {}{replay}", self.replay_prefix)
    }
}
