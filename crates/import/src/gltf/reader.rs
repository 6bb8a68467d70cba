//! The state that the parts of the glTF reader share.

use std::sync::Arc;

use pathscope_render::{Image, Mesh};
use rustc_hash::FxHashMap;

use super::document::Document;
use super::hierarchy::Hierarchy;
use super::recipe::{Appearance, MeshRecipe};
use crate::images::Encoding;
use crate::importer::Importer;

pub(super) struct Reader<'a> {
    pub importer: &'a mut Importer,
    pub document: &'a Document<'a>,
    pub hierarchy: &'a Hierarchy<'a>,
    /// The index of the material variant that is shown.
    pub variant: Option<usize>,
    pub images: FxHashMap<(usize, Encoding), Arc<Image>>,
    /// By the material, and by whether vertex colours tint it.
    pub appearances: FxHashMap<(Option<usize>, bool), Appearance>,
    /// By the mesh and its primitive, for the nodes that do not deform them.
    pub primitives: FxHashMap<(usize, usize), Option<Arc<Mesh>>>,
    /// Many primitives may make the same mesh of the same accessors.
    pub meshes: FxHashMap<MeshRecipe, Option<Arc<Mesh>>>,
}

/// The first of these names that is given, or else one such as `node-3`.
pub(super) fn name<const N: usize>(names: [Option<&str>; N], kind: &str, index: usize) -> String {
    let given = names.into_iter().flatten().find(|name| !name.is_empty());
    given.map_or_else(|| format!("{kind}-{index}"), String::from)
}
