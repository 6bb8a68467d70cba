//! The flags `--min-NAME` and `--max-NAME`, for each thing that a command measures.

use std::io::{self, Write};
use std::marker::PhantomData;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Arg, ArgMatches, Command};
use serde_json::{Value, json};

use crate::terminal::{self, BAD, Out};

/// Something that can be limited.
pub struct Measure {
    /// As it is in the flags.
    pub name: &'static str,
    pub meaning: &'static str,
    /// The largest value that it can have.
    pub most: f64,
}

pub trait Measures {
    const ALL: &[Measure];
}

pub struct Limits<M> {
    given: Vec<Limit>,
    measures: PhantomData<M>,
}

#[derive(Clone, Copy)]
struct Limit {
    name: &'static str,
    /// `min` or `max`.
    side: &'static str,
    bound: f64,
}

/// A limit that was missed.
pub struct Miss {
    limit: Limit,
    /// The value that is furthest beyond it, and where that is.
    worst: f64,
    place: Option<String>,
    count: usize,
}

impl<M: Measures> clap::Args for Limits<M> {
    fn augment_args(command: Command) -> Command {
        let flag = |measure: &Measure, side: &str, help: String| {
            let (name, most) = (format!("{side}-{}", measure.name), measure.most);
            let parser = move |text: &str| {
                let range = if most.is_finite() { format!("to {most}") } else { "up".into() };
                let bound = text.parse().ok().filter(|bound| (0.0..=most).contains(bound));
                bound.ok_or(format!("expected a number from 0 {range}"))
            };
            let flag = Arg::new(name.clone()).long(name).value_name("X").value_parser(parser);
            flag.help(help).help_heading("Limits (exit status 1 if one is missed)")
        };
        command.args(M::ALL.iter().flat_map(|measure| {
            let highest = flag(measure, "max", format!("The highest {}", measure.meaning));
            [highest, flag(measure, "min", "The lowest".into())]
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<M: Measures> clap::FromArgMatches for Limits<M> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let limit = |name, side| {
            Some(Limit { name, side, bound: *matches.get_one(&format!("{side}-{name}"))? })
        };
        let given = M::ALL.iter().flat_map(|m| [limit(m.name, "max"), limit(m.name, "min")]);
        Ok(Self { given: given.flatten().collect(), measures: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|limits| *self = limits)
    }
}

impl<M> Limits<M> {
    pub fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    /// Holds each value of each measure to its limits. `place` says where a measure's value is.
    pub fn check(
        &self,
        values: impl Fn(&str) -> Vec<f64>,
        place: impl Fn(&str, usize) -> Option<String>,
    ) -> Result<Vec<Miss>> {
        let mut misses = Vec::new();
        for &limit @ Limit { name, side, bound } in &self.given {
            let values = values(name);
            if values.is_empty() {
                bail!("--{side}-{name} needs at least two frames");
            }
            let sign = if side == "max" { 1.0 } else { -1.0 };
            let beyond = (0..).zip(values).filter(|(_, value)| sign * value > sign * bound);
            let count = beyond.clone().count();
            let worst = beyond.min_by(|(_, a), (_, b)| (sign * b).total_cmp(&(sign * a)));
            misses.extend(worst.map(|(at, worst)| Miss {
                limit,
                worst,
                place: place(name, at),
                count,
            }));
        }
        Ok(misses)
    }
}

pub fn to_json(misses: &[Miss]) -> Value {
    let describe = |Miss { limit: Limit { name, side, bound }, worst, place, count }: &Miss| {
        let limit = format!("{side}-{name}");
        json!({"limit": limit, "bound": bound, "value": worst, "at": place, "count": count})
    };
    misses.iter().map(describe).collect()
}

pub fn print(out: &mut Out, misses: &[Miss]) -> io::Result<()> {
    for Miss { limit: Limit { name, side, bound }, worst, place, count } in misses {
        write!(out, "{BAD}Missed{BAD:#} --{side}-{name} {bound}: it is {}", figure(*worst))?;
        place.iter().try_for_each(|place| write!(out, " {}", terminal::plain(place)))?;
        writeln!(
            out,
            "{}",
            if *count > 1 { format!(", the worst of {count}") } else { "".into() }
        )?;
    }
    Ok(())
}

pub fn status(is_fine: bool) -> ExitCode {
    ExitCode::from(u8::from(!is_fine))
}

/// To four significant digits.
pub fn figure(value: f64) -> String {
    match value.abs() {
        1e-4..1e7 => format!("{value:.*}", (3.0 - value.abs().log10().floor()) as usize),
        size if size == 0.0 || !size.is_finite() => value.to_string(),
        _ => format!("{value:.3e}"),
    }
}
