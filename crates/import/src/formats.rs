//! Chooses the reader of a scene file by its extension.

use std::path::Path;

use crate::definition::Definition;
use crate::diagnostic::{Location, Result};
use crate::importer::Importer;
use crate::{blender, files, gltf, mitsuba, model, native, pbrt};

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
            native::read(importer, path, &text, definitions, read_scene)?;
            importer.toml_text = Some(text);
            return Ok(());
        }
        "xml" => return mitsuba::read(importer, path, definitions),
        "blend" => return blender::read(importer, path, definitions, read_scene),
        "gltf" | "glb" => return gltf::read(importer, path, definitions),
        "pbrt" => pbrt::read,
        "obj" => model::read_obj,
        "ply" | "stl" => model::read_mesh,
        _ => {
            return Err(at.error(
                "a scene's name must end in .toml, .blend, .xml, .pbrt, .gltf, .glb, .obj, .ply or .stl",
            ));
        }
    };
    importer.edits = definitions.into();
    read_plain(importer, path)
}
