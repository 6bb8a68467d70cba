//! Parsers for the values of flags.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use pathscope::Pixel;
use pathscope::jobs::words::numbers;

/// A parser for one of some words, which `--help` lists.
pub fn named<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).try_map(move |word| {
        choices
            .iter()
            .find(|(name, _)| *name == word)
            .map(|(_, value)| *value)
            .ok_or("unknown value")
    })
}

/// A parser for a number in a range.
pub fn between(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or(format!("expected a number from {least} to {most}"))
    }
}

pub fn share(text: &str) -> Result<f64, &'static str> {
    let number = match text.trim().strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.trim().parse(),
    };
    number
        .ok()
        .filter(|it| (0.0..1.0).contains(it))
        .ok_or("expected a share under 100%, such as 2% or 0.02")
}

pub fn pixel(text: &str) -> Result<Pixel, String> {
    numbers(text, &[','], "199,41").map(|[x, y]| Pixel::new(x, y))
}

pub fn fractions(text: &str) -> Result<[f64; 4], &'static str> {
    let numbers: Result<Vec<f64>, _> = text.split(',').map(|word| word.trim().parse()).collect();
    let is_span = |from: f64, to: f64| 0.0 <= from && from < to && to <= 1.0;
    match numbers.as_deref() {
        Ok(&[x0, y0, x1, y1]) if is_span(x0, x1) && is_span(y0, y1) => Ok([x0, y0, x1, y1]),
        _ => Err("expected fractions from 0 to 1 with X0 < X1 and Y0 < Y1, as in 0,0,0.5,0.5"),
    }
}

/// A bare number is in seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let parsed = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    parsed.ok_or("expected a time such as 500ms, 30s, 10m or 1h30m")
}

/// The one of these items that has a name, or all if there is no name.
pub fn one_or_all<T>(
    (what, name): (&str, Option<&str>),
    mut items: Vec<T>,
    name_of: fn(&T) -> &'static str,
) -> anyhow::Result<Vec<T>> {
    let Some(name) = name else { return Ok(items) };
    let index = pathscope_observe::names::find(what, name, items.iter().map(name_of));
    Ok(vec![items.swap_remove(index.map_err(anyhow::Error::msg)?)])
}
