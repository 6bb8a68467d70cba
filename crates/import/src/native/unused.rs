//! Finds what a TOML scene gives in vain. Unknown keys are errors, so only known ones are left.

use super::Reader;
use crate::diagnostic::{Location, Result};
use crate::lint::ImportLintKind;
use crate::node::Definition;
use crate::node::Node;

/// Keys that do nothing without one of some others in their table.
const DEPENDENT_KEYS: [(&str, &[&str]); 5] = [
    ("emit_both_sides", &["emission"]),
    ("bump_height", &["bump_map"]),
    ("normal_strength", &["normal_map"]),
    ("distribution", &["roughness", "roughness_across"]),
    ("focus_distance", &["aperture_radius"]),
];

impl Reader<'_> {
    /// Call it when all that the objects, the lights and the camera need has been read, and no more.
    pub(super) fn note_unreferenced(&mut self, definitions: &[Definition]) -> Result<()> {
        let sections = [("materials", "material"), ("textures", "texture"), ("media", "medium")];
        for (section, what) in sections {
            for entry in self.section(section)?.iter().filter(|entry| !entry.is_used()) {
                let (lints, path) = (&mut self.importer.lints, [section, &entry.name]);
                lints.unreferenced(what, Some(&entry.name), &entry.at);
                for (key, _) in definitions.iter().filter(|it| it.0.split('.').take(2).eq(path)) {
                    lints.ignored_definition(key, &Location::file(&self.root.at.file));
                }
            }
        }
        Ok(())
    }

    pub(super) fn note_idle_keys(&mut self, node: &Node) {
        let find = |key: &str| node.params.iter().find(|param| param.name == key);
        for (key, needed) in DEPENDENT_KEYS {
            if let Some(param) = find(key).filter(|_| needed.iter().all(|it| find(it).is_none())) {
                let message = format!("{key:?} of {node} does nothing without {:?}", needed[0]);
                self.importer.lints.add(
                    ImportLintKind::IdleParameter,
                    Some(key),
                    &param.at,
                    message,
                );
            }
        }
    }
}
