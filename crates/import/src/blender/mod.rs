//! Reads `.blend` files: Blender runs our exporter, and the TOML scene that it writes is read.
//! `docs/blender.md` is the manual, and the exporter is in this crate's `blender` folder.

mod cache;
mod program;

use std::path::Path;

use serde_json::{Map, Value};

use crate::definition::Definition;
use crate::diagnostic::{Location, Result, WarningKind};
use crate::importer::{Importer, ReadScene};
use crate::{files, native, toml_document};
use cache::Cache;

/// The definitions that choose what is exported, and the exporter's names for them.
const CHOICES: [(&str, &str); 3] = [
    ("animation.frame", "frame"),
    ("blender.scene", "scene"),
    ("blender.view_layer", "view_layer"),
];

pub(crate) fn read(
    importer: &mut Importer,
    path: &Path,
    definitions: &[Definition],
    read_model: ReadScene,
) -> Result<()> {
    let (mut choices, mut others) = (Map::new(), Vec::new());
    for definition @ (key, value) in definitions {
        match CHOICES.iter().find(|(known, _)| known == key) {
            Some((_, name)) => drop(choices.insert((*name).into(), value.as_str().into())),
            None => others.push(definition.clone()),
        }
    }
    choices.extend(importer.choices.take_camera().map(|name| ("camera".into(), name.into())));
    choices.sort_keys();

    // No other process changes the cache until this is dropped.
    let cache = Cache::open(path)?;
    let export = cache.export(&Value::Object(choices))?;
    let at = Location::file(path);
    for (kind, key) in [(WarningKind::Unsupported, "unsupported"), (WarningKind::Note, "notes")] {
        export.texts(key).for_each(|message| importer.warn(at.warning(kind, message)));
    }
    for source in export.texts("sources").map(Path::new) {
        let search = &mut importer.search;
        if source.is_file() { &mut search.used } else { &mut search.missing }.insert(source.into());
    }
    let root = toml_document::parse(&export.scene, &files::read_text(&export.scene)?)?;
    let read = native::read_document(importer, root, path, &others, read_model);
    // The scene is made of the user's files. Those of the cache come and go.
    importer.search.used.retain(|file| !cache.holds(file));
    importer.frames = export.report["frames"].as_u64().and_then(|count| count.try_into().ok());
    read
}
