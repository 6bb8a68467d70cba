//! Finds what a TOML scene gives in vain. Unknown keys are errors, so only known ones are left.

use super::Reader;
use crate::definition::{self, Definition};
use crate::diagnostic::Result;
use crate::lint::ImportLintKind;
use crate::node::Node;

/// Keys that do nothing without one of some others in their table.
const DEPENDENT_KEYS: [(&str, &[&str]); 8] = [
    ("keep_reflections", &["normal_map", "bump_map"]),
    ("spread", &["emission"]),
    ("soft", &["radius"]),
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
                if self.importer.edits.iter().any(|(_, value)| *value == entry.name) {
                    continue;
                }
                self.importer.lints.unreferenced(what, Some(&entry.name), &entry.at);
                let is_about_it = |key: &str| {
                    definition::split(key, |_, name| name == entry.name)
                        .starts_with(&[section, &entry.name])
                };
                for (key, _) in definitions.iter().filter(|(key, _)| is_about_it(key)) {
                    self.importer.ignored_definition(
                        key,
                        &self.root.at.file,
                        "nothing uses what it changes",
                    );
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
