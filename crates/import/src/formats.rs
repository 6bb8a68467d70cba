//! Chooses the reader of a scene file by its extension.

use std::path::Path;

use crate::diagnostic::{Location, Result};
use crate::importer::Importer;
use crate::node::Definition;
use crate::{files, gltf, mitsuba, model, native, pbrt};

pub(crate) fn read_scene(
    importer: &mut Importer,
    path: &Path,
    definitions: &[Definition],
) -> Result<()> {
    let at = Location::file(path);
    let read_plain = match files::extension(path).as_str() {
        "toml" => {
            // An export that failed must not pass as a scene with nothing in it.
            let text = Some(files::read_text(path)?).filter(|text| !text.trim().is_empty());
            let text = text.ok_or_else(|| at.error("the file is empty"))?;
            return native::read(importer, path, &text, definitions, read_scene);
        }
        "xml" => return mitsuba::read(importer, path, definitions),
        "pbrt" => pbrt::read,
        "gltf" | "glb" => gltf::read,
        "obj" => model::read_obj,
        "ply" => model::read_ply,
        _ => {
            return Err(at.error(
                "a scene's name must end in .toml, .xml, .pbrt, .gltf, .glb, .obj or .ply",
            ));
        }
    };
    match definitions.first() {
        Some((name, _)) => Err(at.error(format!("-D {name}: this format has nothing to define"))),
        None => read_plain(importer, path),
    }
}
