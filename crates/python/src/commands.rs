//! The commands: what flags they have, and how one is started.

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Arg, ArgAction, ArgMatches};
use pathscope::cli::{hosted_commands, run_hosted};
use pathscope::jobs::text::quote;
use pathscope::observe::Severity;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde_json::json;

use crate::call::Call;
use crate::host::{Additions, PythonHost};

/// Runs the `pathscope` command, and gives its exit status.
#[pyfunction]
pub fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| pathscope::cli::main(arguments));
    (0..=u8::MAX).find(|code| ExitCode::from(*code) == status).unwrap_or(2)
}

/// The JSON Schema of all results.
#[pyfunction]
pub fn result_schema() -> String {
    pathscope::jobs::result_schema()
}

/// The flags of a command, such as `["conform", "run"]`, as JSON.
#[pyfunction]
pub fn describe(names: Vec<String>) -> PyResult<String> {
    let mut command = hosted_commands();
    for name in names {
        let unknown = || PyValueError::new_err(format!("there is no command {name:?}"));
        command = command.find_subcommand(&name).ok_or_else(unknown)?.clone();
    }
    command.build();
    let flag = |it: &Arg| {
        let most_values = it.get_num_args().map_or(1, |range| range.max_values());
        let choices = it.get_possible_values();
        Some(json!({
            "name": it.get_long()?,
            "help": it.get_help().map_or(String::new(), ToString::to_string),
            "value": it.get_value_names().filter(|_| most_values > 0).map(|it| it[0].as_str()),
            "needs_value": it.get_num_args().is_none_or(|range| range.min_values() > 0),
            "repeats": matches!(it.get_action(), ArgAction::Append),
            "choices": Vec::from_iter(choices.iter().map(|it| it.get_name())),
        }))
    };
    Ok(command.get_arguments().filter_map(flag).collect::<serde_json::Value>().to_string())
}

/// Starts a command. `detectors` are those in Python, each with whether it gives only advice, and
/// `allowances` may name them.
#[pyfunction]
#[pyo3(signature = (words, *, detectors = Vec::new(), allowances = Vec::new(), calls_back = false))]
pub fn start(
    words: Vec<OsString>,
    detectors: Vec<(String, bool)>,
    allowances: Vec<String>,
    calls_back: bool,
) -> PyResult<Call> {
    let words = Vec::from_iter(["pathscope".into()].into_iter().chain(words));
    let matches = hosted_commands().try_get_matches_from(&words);
    let matches = matches.map_err(|error| PyValueError::new_err(error.to_string()))?;
    let severity = |is_advice| if is_advice { Severity::Advice } else { Severity::Defect };
    let detectors = detectors.into_iter().map(|(name, is_advice)| (name, severity(is_advice)));
    let additions = Additions { detectors: detectors.collect(), allowances, calls_back };
    let command_line = Vec::from_iter(words.iter().map(for_shell)).join(" ");
    Call::spawn(threads(&matches), move |caller| {
        let host = Arc::new(PythonHost::new(caller.clone(), command_line, additions));
        host.ending(run_hosted(&matches, host.clone()))
    })
}

/// A bare equals sign is harmless after a flag's name.
fn for_shell(word: &OsString) -> String {
    match word.to_str().filter(|it| it.starts_with("--")).and_then(|it| it.split_once('=')) {
        Some((flag, value)) => format!("{}={}", quote(flag), quote(value)),
        None => quote(word),
    }
}

fn threads(matches: &ArgMatches) -> Option<u16> {
    match matches.subcommand() {
        Some((_, inner)) => threads(inner),
        None => matches.try_get_one("threads").ok().flatten().copied(),
    }
}
