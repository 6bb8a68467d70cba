//! The flags that choose paths.

use pathscope::jobs::Query;
use pathscope_observe::query::{Condition, Lpe, QueryError};

#[derive(clap::Args)]
pub struct QueryFlags {
    /// Only paths with light that matches this light path expression, such as "CDS+L"
    #[arg(long, value_name = "EXPR", value_parser = lpe)]
    lpe: Option<String>,
    /// Only paths for which this holds, such as "depth >= 8 and not hit('floor')"
    #[arg(long = "where", value_name = "COND", value_parser = condition)]
    condition: Option<String>,
}

impl QueryFlags {
    pub fn query(self) -> Query {
        let mut query = Query::default();
        (query.lpe, query.condition) = (self.lpe, self.condition);
        query
    }
}

pub fn lpe(text: &str) -> Result<String, String> {
    Lpe::parse(text).map(|_| text.into()).map_err(|error| point_at(text, &error))
}

fn condition(text: &str) -> Result<String, String> {
    Condition::parse(text).map(|_| text.into()).map_err(|error| point_at(text, &error))
}

/// The error, and the text around it with a caret below.
fn point_at(text: &str, error: &QueryError) -> String {
    let first = error.column.saturating_sub(60);
    let blank = |letter: char| if letter.is_control() { ' ' } else { letter };
    let shown: String = text.chars().skip(first).take(90).map(blank).collect();
    format!("{error}\n\n  {shown}\n  {:>1$}", '^', error.column - first)
}
