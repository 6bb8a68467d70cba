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
mod reader;
mod recipe;
mod texture;

use std::path::Path;

use crate::diagnostic::Result;
use crate::importer::Importer;
use document::Document;
use hierarchy::Hierarchy;
use reader::Reader;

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
