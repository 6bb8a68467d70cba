//! Reads glTF 2.0, as text or as GLB.
//!
//! The `gltf` crate parses the JSON. Its validation refuses some valid files and its readers panic
//! on broken ones, so indices and ranges are checked here, where they are used.

mod accessor;
mod camera;
mod document;
mod fields;
mod hierarchy;
mod light;
mod material;
mod object;
mod pose;
mod primitive;

mod texture;

use std::path::Path;
use std::sync::Arc;

use pathscope_render::{Image, Mesh};
use rustc_hash::FxHashMap;

use crate::diagnostic::Result;
use crate::images::Encoding;
use crate::importer::Importer;
use document::Document;
use hierarchy::Hierarchy;
use material::Appearance;

struct Reader<'a> {
    importer: &'a mut Importer,
    document: &'a Document,
    hierarchy: &'a Hierarchy,
    images: FxHashMap<(usize, Encoding), Arc<Image>>,
    /// By the material, and by whether vertex colours tint it.
    appearances: FxHashMap<(Option<usize>, bool), Appearance>,
    /// By the mesh and its primitive, for the nodes that do not deform them.
    meshes: FxHashMap<(usize, usize), Option<Arc<Mesh>>>,
}

pub(crate) fn read(importer: &mut Importer, path: &Path) -> Result<()> {
    let document = &Document::open(importer, path)?;
    let hierarchy = &Hierarchy::new(importer, document)?;
    let (images, appearances, meshes) = Default::default();
    let mut reader = Reader { importer, document, hierarchy, images, appearances, meshes };
    reader.check_object_count()?;
    reader.decode_images()?;
    for &node in &hierarchy.shown {
        reader.add_objects(node)?;
    }
    if reader.importer.description.objects.is_empty() {
        return Err(document.at.error("its scene has no triangles to show"));
    }
    reader.set_camera()?;
    reader.add_lights()
}

/// The first of these names that is given, or else one such as `node-3`.
fn name<const N: usize>(names: [Option<&str>; N], kind: &str, index: usize) -> String {
    let given = names.into_iter().flatten().find(|name| !name.is_empty());
    given.map_or_else(|| format!("{kind}-{index}"), String::from)
}
