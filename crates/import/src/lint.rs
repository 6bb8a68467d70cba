//! What a file gave and nothing used, and what it left to a default. Only the readers can know.

use std::fmt::Display;
use std::sync::Weak;

use pathscope_render::{Material, Mesh};

use crate::diagnostic::Location;
use crate::node::Node;

/// The sorts of [`ImportLint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImportLintKind {
    /// A parameter that its owner does not read.
    IgnoredParameter,
    /// A medium on an object or a camera, under an integrator that has no media.
    IgnoredMedium,
    /// A `-D` that changes nothing.
    IgnoredDefinition,
    /// A parameter that needs another to do anything.
    IdleParameter,
    /// A material, a texture or the like that nothing refers to.
    Unreferenced,
    /// A value that matters was left to its default.
    Unset,
}

/// One thing that was given in vain, or not given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ImportLint {
    /// Its sort.
    pub kind: ImportLintKind,
    /// The name of what it is about, if that has one.
    pub subject: Option<String>,
    /// Where it is.
    pub location: Location,
    /// What it is, as a clause.
    pub message: String,
}

/// The lints of one scene.
#[derive(Clone, Debug, Default)]
pub struct ImportLints {
    /// Those that are about the file, in the order of reading. One may be there several times.
    pub list: Vec<ImportLint>,
    /// The materials of objects that were given none. They go by identity, which outlasts the
    /// renaming and copying of objects.
    pub default_materials: Vec<(Material, Location)>,
    /// The meshes whose texture coordinates are a format's stand-in for none.
    pub unmapped_meshes: Vec<Weak<Mesh>>,
}

impl ImportLints {
    /// Whether the definition of this key has no effect.
    pub fn ignores(&self, key: &str) -> bool {
        let is_about_it = |it: &&ImportLint| it.subject.as_deref() == Some(key);
        self.list.iter().filter(is_about_it).any(|it| it.kind == ImportLintKind::IgnoredDefinition)
    }

    pub(crate) fn add(
        &mut self,
        kind: ImportLintKind,
        subject: Option<&str>,
        at: &Location,
        message: impl Display,
    ) {
        let (subject, message) = (subject.map(String::from), message.to_string());
        self.list.push(ImportLint { kind, subject, location: at.clone(), message });
    }

    /// `what` is its sort, such as "material".
    pub(crate) fn unreferenced(&mut self, what: &str, name: Option<&str>, at: &Location) {
        let named = name.map(|name| format!(" {name:?}")).unwrap_or_default();
        self.add(ImportLintKind::Unreferenced, name, at, format!("nothing uses the {what}{named}"));
    }

    /// Notes a node that has none of the parameters that could say one important thing.
    pub(crate) fn expect_one_of(&mut self, node: &Node, name: Option<&str>, keys: &[&str]) {
        if keys.iter().all(|key| node.peek(key).is_none()) {
            let message = format!("{node} has no {:?}, and takes the default", keys[0]);
            self.add(ImportLintKind::Unset, name, &node.at, message);
        }
    }

    pub(crate) fn ignored_medium(&mut self, medium: &Node) {
        medium.mark_read();
        let message = "this medium is put to use, but the integrator ignores media";
        self.add(ImportLintKind::IgnoredMedium, medium.name.as_deref(), &medium.at, message);
    }

    /// Marks a material as the default of an object that was given none.
    pub(crate) fn defaulted(&mut self, material: Material, at: &Location) -> Material {
        self.default_materials.push((material.clone(), at.clone()));
        material
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.list.extend(other.list);
        self.default_materials.extend(other.default_materials);
        self.unmapped_meshes.extend(other.unmapped_meshes);
    }
}
