//! Finds what a Mitsuba scene declares and never uses.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::xml::Document;
use crate::definition::Definition;
use crate::importer::Importer;
use crate::node::Node;

/// Call it when the whole scene has been read.
pub(super) fn note(
    importer: &mut Importer,
    document: &Document,
    path: &Path,
    definitions: &[Definition],
) {
    for node in document.top.iter().filter_map(|param| param.get::<&Node>().ok()) {
        // Spare cameras are ordinary, and have had their warning.
        if !node.is_read() && !matches!(&*node.role, "sensor" | "integrator") {
            let what = if node.role == "shape" { &node.kind } else { &node.role };
            importer.lints.unreferenced(what, node.name.as_deref(), &node.at);
        }
    }
    // For each `$name`, whether any use of it is in a part of the scene.
    let mut has_effect = FxHashMap::<&str, bool>::default();
    for (name, owner) in &document.substitutions {
        *has_effect.entry(name).or_default() |= owner.as_ref().is_none_or(|node| node.is_read());
    }
    for (name, at) in document.defaults.iter().filter(|(name, _)| !has_effect.contains_key(&**name))
    {
        importer.lints.unreferenced("default", Some(name), at);
    }
    for (name, _) in definitions {
        if has_effect.get(&**name) == Some(&false) {
            importer.ignored_definition(name, path, "nothing uses what it changes");
        }
    }
}
