//! Reads glTF 2.0, as text or as GLB.
//!
//! The JSON is read key by key, not through a typed schema, so that every key which nothing read
//! can be named. Indices and ranges are checked where they are used.

mod accessor;
mod animation;
mod attributes;
mod camera;
mod compression;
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
mod variant;

use std::path::Path;

use crate::definition::Definition;
use crate::diagnostic::Result;
use crate::importer::Importer;
use animation::Playback;
use document::Document;
use hierarchy::Hierarchy;
use reader::Reader;

pub(crate) fn read(importer: &mut Importer, path: &Path, definitions: &[Definition]) -> Result<()> {
    let (json, binary) = document::open(path)?;
    let document = &Document::new(importer, &json, binary)?;
    let keyed = Playback::new(importer, document, definitions)?.play(importer, document)?;
    let hierarchy = &Hierarchy::new(importer, document, keyed)?;
    let variant = variant::choose(importer, document)?;
    let (images, appearances, primitives, meshes) = Default::default();
    let mut reader =
        Reader { importer, document, hierarchy, variant, images, appearances, primitives, meshes };
    reader.check_object_count()?;
    if !reader.importer.is_for_bounds {
        reader.decode_images()?;
    }
    for &node in &hierarchy.shown {
        reader.add_objects(node)?;
    }
    // An animation may scale everything to nothing for a while.
    if reader.importer.description.objects.is_empty() && hierarchy.keyed.is_empty() {
        return Err(document.at.error("its scene has no triangles to show"));
    }
    reader.set_camera()?;
    reader.add_lights()?;
    json.report_unread(importer);
    Ok(())
}
