//! How much a scene may ask for. `docs/limits.md` lists these for users.
//!
//! A small file can ask for a vast amount by naming one thing twice, level upon level. So the
//! readers count before they build.

use std::path::{Path, PathBuf};

use pathscope_render::introspect::{material_has_at_most, texture_has_at_most};
use pathscope_render::{Material, Texture};
use rustc_hash::FxHashSet;

use crate::diagnostic::{Location, Result};
use crate::files;
use crate::node::Node;

/// How deep includes, and things that are made of other things, may nest.
pub(crate) const DEEPEST_NESTING: usize = 64;

/// How many objects a scene may have, with each member of each instance counted.
const MOST_OBJECTS: usize = 1 << 24;

/// Of one texture or material, with each use of a shared part counted.
const MOST_PARTS: usize = 1024;

/// How often files may be included again, and how many bytes that may come to.
const MOST_REPEATS: usize = 1 << 16;
const MOST_REPEATED_BYTES: u64 = 1 << 30;

pub(crate) fn check_object_count(count: usize, at: &Location) -> Result<()> {
    if count > MOST_OBJECTS {
        Err(at.error(format!("the scene has more than the limit of {MOST_OBJECTS} objects")))
    } else {
        Ok(())
    }
}

/// `depth` counts the nodes that are being read around this one. Names could form a circle.
pub(crate) fn check_depth(depth: usize, node: &Node) -> Result<()> {
    let problem =
        || format!("{node} contains itself, or is nested more than {DEEPEST_NESTING} deep");
    (depth < DEEPEST_NESTING).then_some(()).ok_or_else(|| node.at.error(problem()))
}

pub(crate) fn check_texture(texture: &Texture, node: &Node) -> Result<()> {
    check_parts(texture_has_at_most(texture, MOST_PARTS), node)
}

pub(crate) fn check_material(material: &Material, node: &Node) -> Result<()> {
    check_parts(material_has_at_most(material, MOST_PARTS), node)
}

fn check_parts(is_within: bool, node: &Node) -> Result<()> {
    let error = || node.at.error(format!("{node} has more than the limit of {MOST_PARTS} parts"));
    is_within.then_some(()).ok_or_else(error)
}

/// The scene files that have been read, which may include each other.
#[derive(Default)]
pub(crate) struct Includes {
    /// The chain of those that are open, by their canonical paths.
    open: Vec<PathBuf>,
    seen: FxHashSet<PathBuf>,
    repeats: usize,
    repeated_bytes: u64,
}

impl Includes {
    /// Refuses a file that is already open, which would never end. Pair it with [`Self::leave`].
    pub fn enter(&mut self, path: &Path, at: &Location) -> Result<()> {
        let canonical = files::canonical(path);
        if !self.seen.insert(canonical.clone()) {
            self.repeats += 1;
            self.repeated_bytes += path.metadata().map_or(0, |file| file.len());
        }
        let problem = if self.open.contains(&canonical) {
            format!("{path:?} includes itself")
        } else if self.open.len() == DEEPEST_NESTING {
            format!("files are included more than {DEEPEST_NESTING} deep")
        } else if self.repeats > MOST_REPEATS || self.repeated_bytes > MOST_REPEATED_BYTES {
            format!(
                "files are included again more than the limit of {MOST_REPEATS} times or 1 GiB; \
                 use instances"
            )
        } else {
            self.open.push(canonical);
            return Ok(());
        };
        Err(at.error(problem))
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }
}
