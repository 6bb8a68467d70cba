//! Parsers for the values of flags.

use std::str::FromStr;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pathscope::Pixel;
use pathscope::import::Definition;

/// The index of a name among the known ones, or an error that names the nearest.
pub fn find<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize> {
    pathscope_observe::names::find(what, name, known).map_err(anyhow::Error::msg)
}

/// A value that remembers the word that chose it.
#[derive(Clone, Copy)]
pub struct Named<T> {
    pub name: &'static str,
    pub value: T,
}

/// A parser for one of some words, which `--help` lists.
pub fn named<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = Named<T>> {
    let choices: Vec<_> = choices.into_iter().map(|(name, value)| Named { name, value }).collect();
    PossibleValuesParser::new(choices.iter().map(|choice| choice.name)).try_map(move |word| {
        choices.iter().find(|choice| choice.name == word).copied().ok_or("unknown value")
    })
}

/// Exactly `N` whole numbers with separators between them.
pub fn numbers<const N: usize>(
    text: &str,
    separators: [char; 2],
    example: &str,
) -> Result<[u32; N], String> {
    let numbers: Result<Vec<_>, _> =
        text.split(separators).map(|word| u32::from_str(word.trim())).collect();
    numbers
        .ok()
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or(format!("expected {N} whole numbers, as in {example}"))
}

/// A parser for a number in a range.
pub fn between(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or(format!("expected a number from {least} to {most}"))
    }
}

pub fn definition(text: &str) -> Result<Definition, &'static str> {
    let (key, value) =
        text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or("expected KEY=VALUE")?;
    Ok((key.into(), value.into()))
}

pub fn pixel(text: &str) -> Result<Pixel, String> {
    numbers(text, [','; 2], "199,41").map(|[x, y]| Pixel::new(x, y))
}
