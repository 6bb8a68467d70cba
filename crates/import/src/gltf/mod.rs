//! Reads glTF 2.0, as text or as GLB.
//!
//! The JSON is read key by key, not through a typed schema, so that every key which nothing read
//! can be named. Indices and ranges are checked where they are used.

mod accessor;
mod attributes;
mod camera;
mod document;
mod fields;
mod hierarchy;
mod json;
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
    document: &'a Document<'a>,
    hierarchy: &'a Hierarchy<'a>,
    images: FxHashMap<(usize, Encoding), Arc<Image>>,
    /// By the material, and by whether vertex colours tint it.
    appearances: FxHashMap<(Option<usize>, bool), Appearance>,
    /// By the mesh and its primitive, for the nodes that do not deform them.
    primitives: FxHashMap<(usize, usize), Option<Arc<Mesh>>>,
    /// Many primitives may make the same mesh of the same accessors.
    meshes: FxHashMap<primitive::MeshRecipe, Option<Arc<Mesh>>>,
}

pub(crate) fn read(importer: &mut Importer, path: &Path) -> Result<()> {
    let (json, binary) = document::open(path)?;
    let document = &Document::new(importer, &json, binary)?;
    let hierarchy = &Hierarchy::new(importer, document)?;
    let (images, appearances, primitives, meshes) = Default::default();
    let mut reader =
        Reader { importer, document, hierarchy, images, appearances, primitives, meshes };
    reader.check_object_count()?;
    reader.decode_images()?;
    for &node in &hierarchy.shown {
        reader.add_objects(node)?;
    }
    if reader.importer.description.objects.is_empty() {
        return Err(document.at.error("its scene has no triangles to show"));
    }
    reader.set_camera()?;
    reader.add_lights()?;
    json.report_unread(importer);
    Ok(())
}

/// The first of these names that is given, or else one such as `node-3`.
fn name<const N: usize>(names: [Option<&str>; N], kind: &str, index: usize) -> String {
    let given = names.into_iter().flatten().find(|name| !name.is_empty());
    given.map_or_else(|| format!("{kind}-{index}"), String::from)
}
