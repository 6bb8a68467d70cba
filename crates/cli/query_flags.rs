//! The flags that choose paths, and the parsers of queries.

use anyhow::{Context, Result};
use pathscope::events::Header;
use pathscope_observe::query::{Condition, Filter, Lpe, QueryError};

use crate::terminal;

#[derive(clap::Args)]
pub struct QueryFlags {
    /// Only paths with light that matches this light path expression, such as "CDS+L"
    #[arg(long, value_name = "EXPR", value_parser = lpe)]
    lpe: Option<Lpe>,
    /// Only paths for which this holds, such as "depth >= 8 and not hit('floor')"
    #[arg(long = "where", value_name = "COND", value_parser = condition)]
    condition: Option<Condition>,
}

impl QueryFlags {
    pub fn filter(&self) -> Filter {
        Filter { lpe: self.lpe.clone(), condition: self.condition.clone() }
    }

    /// Holds the queries to a header that has all names.
    pub fn check(&self, header: &Header) -> Result<()> {
        if let Some(condition) = &self.condition {
            condition.check_names(header).with_context(|| format!("--where \"{condition}\""))?;
        }
        self.lpe.iter().try_for_each(|lpe| check_lpe(lpe, header))
    }
}

/// Refuses unknown names, and warns of an expression that nothing can match.
pub fn check_lpe(lpe: &Lpe, header: &Header) -> Result<()> {
    lpe.check_names(header).with_context(|| format!("--lpe \"{lpe}\""))?;
    if !lpe.can_match() {
        terminal::warning(format_args!(
            "\"{lpe}\" can match no path: one runs from C to L, and | binds tighter than \
             sequence, so write (CDL)|(CGL) for either of two"
        ));
    }
    Ok(())
}

pub fn lpe(text: &str) -> Result<Lpe, String> {
    Lpe::parse(text).map_err(|error| point_at(text, &error))
}

fn condition(text: &str) -> Result<Condition, String> {
    Condition::parse(text).map_err(|error| point_at(text, &error))
}

/// The error, and the text around it with a caret below.
fn point_at(text: &str, error: &QueryError) -> String {
    let first = error.column.saturating_sub(60);
    let blank = |letter: char| if letter.is_control() { ' ' } else { letter };
    let shown: String = text.chars().skip(first).take(90).map(blank).collect();
    format!("{error}\n\n  {shown}\n  {:>1$}", '^', error.column - first)
}
