//! Finds what a Mitsuba scene declares and never uses.

use std::path::Path;

use super::xml::Document;
use crate::diagnostic::Location;
use crate::lint::ImportLints;
use crate::node::Definition;
use crate::node::Node;

/// Call it when the whole scene has been read.
pub(super) fn note(
    lints: &mut ImportLints,
    document: &Document,
    path: &Path,
    definitions: &[Definition],
) {
    for node in document.top.iter().filter_map(|param| param.get::<&Node>().ok()) {
        // Spare cameras are ordinary, and have had their warning.
        if !node.is_read() && !matches!(&*node.role, "sensor" | "integrator") {
            let what = if node.role == "shape" { &node.kind } else { &node.role };
            lints.unreferenced(what, node.name.as_deref(), &node.at);
        }
    }
    let uses = |name| document.substitutions.iter().filter(move |(used, _)| used == name);
    for (name, at) in document.defaults.iter().filter(|(name, _)| uses(name).next().is_none()) {
        lints.unreferenced("default", Some(name), at);
    }
    for (name, _) in definitions {
        if uses(name).all(|(_, owner)| owner.as_ref().is_some_and(|node| !node.is_read())) {
            lints.ignored_definition(name, &Location::file(path));
        }
    }
}
