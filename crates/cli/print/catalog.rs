//! The lists of detectors and faults.

use std::io::{self, Write};

use pathscope::jobs::{DetectorInfo, FaultInfo, NamesResult};

use super::terminal::{Out, STRONG, plain, wrapped};

/// In full, it also has the meaning of each cause and the fields that it needs of a recording.
pub fn write_detector(out: &mut Out, it: &DetectorInfo, in_full: bool) -> io::Result<()> {
    let when = match it {
        DetectorInfo { command: "lint", .. } => ", in lint",
        DetectorInfo { command: "conform", .. } => ", in conform",
        DetectorInfo { runs_if_sealed: true, .. } => ", with --sealed",
        DetectorInfo { default: false, .. } => ", on request",
        DetectorInfo { only_recordings: true, .. } => ", on recordings",
        _ => "",
    };
    writeln!(out, "{STRONG}{}{STRONG:#} ({}{when})", it.name, it.severity.name())?;
    writeln!(out, "{}", wrapped(&it.description, 2))?;
    if !in_full {
        let codes = Vec::from_iter(it.causes.iter().map(|cause| cause.code)).join(", ");
        return match codes.is_empty() {
            true => Ok(()),
            false => writeln!(out, "{}", wrapped(&format!("Causes: {codes}"), 2)),
        };
    }
    for cause in &it.causes {
        writeln!(out, "{}", wrapped(&format!("Cause {}: {}", cause.code, cause.description), 2))?;
    }
    for needs in it.rules.iter().filter(|needs| !needs.fields.is_empty()) {
        let fields = needs.fields.join(", ").replace('|', " or ");
        writeln!(out, "{}", wrapped(&format!("To check {}, it needs {fields}.", needs.rule), 2))?;
    }
    Ok(())
}

pub fn write_fault(out: &mut Out, it: &FaultInfo) -> io::Result<()> {
    writeln!(out, "{STRONG}{}{STRONG:#} (caught by {})", it.name, it.caught_by.join(", "))?;
    writeln!(out, "{}\n  Try: {}", wrapped(it.description, 2), it.example)
}

/// One line for each, which starts with its key.
pub fn write_names(out: &mut Out, names: &NamesResult) -> io::Result<()> {
    let NamesResult { objects, materials, lights, media, parameters, .. } = names;
    writeln!(out, "{STRONG}camera{STRONG:#}\n{STRONG}render{STRONG:#}")?;
    let sections =
        [("objects", objects), ("materials", materials), ("lights", lights), ("media", media)];
    for (section, parts) in sections {
        for part in parts {
            let key = format!("{section}.{}", plain(&part.name));
            match part.details.is_empty() {
                true => writeln!(out, "{STRONG}{key}{STRONG:#}")?,
                false => writeln!(out, "{STRONG}{key:<32}{STRONG:#} {}", plain(&part.details))?,
            }
        }
    }
    parameters
        .iter()
        .try_for_each(|it| writeln!(out, "{STRONG}{:<32}{STRONG:#} a $parameter", plain(it)))
}
