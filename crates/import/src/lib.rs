//! Reads scenes. Each format's conventions end here: the renderer has one of each.
//!
//! Nothing is dropped in silence. What is not supported, or only approximated, is named once with
//! its file and line.

mod defaults;
mod diagnostic;
pub mod expectation;
mod files;
mod gltf;
mod images;
mod importer;
mod limits;
mod mesh;
mod mitsuba;
mod model;
mod named;
mod native;
mod node;
pub mod oversight;
mod pbrt;
mod spectrum;
mod tessellate;
mod transform;
mod vol;

use std::path::{Path, PathBuf};

use pathscope_render::{Description, Settings};

pub use diagnostic::{Error, Location, Warning, WarningKind};
pub use images::load_image;
use importer::Importer;

/// What a scene file says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The scene.
    pub description: Description,
    /// How the file asks to be rendered.
    pub settings: Settings,
    /// The number of frames of an animated scene, or else 1. The definition `animation.frame`
    /// picks one, counted from 0.
    pub frames: u32,
    /// What was dropped, approximated, repaired or added.
    pub warnings: Vec<Warning>,
    /// The files that the scene file names and that were found, such as meshes and images, sorted.
    pub files: Vec<PathBuf>,
    /// For `pathscope lint`.
    #[doc(hidden)]
    pub oversights: oversight::Oversights,
    /// For `pathscope check`.
    #[doc(hidden)]
    pub expectations: Vec<expectation::Expectation>,
}

/// A name and a value from `-D name=value`.
pub type Definition = (String, String);

/// Reads a scene file, whose extension tells its format.
///
/// In Mitsuba XML a definition sets a `$name`. In TOML it replaces the key with that dotted path.
pub fn load(path: impl AsRef<Path>, definitions: &[Definition]) -> Result<Imported, Error> {
    let path = path.as_ref();
    import(path, |importer| {
        importer.includes.enter(path, &Location::file(path))?;
        read_scene(importer, path, definitions)
    })
}

/// Reads a scene in Pathscope's own TOML format from a string. `name` stands for it in messages,
/// and relative paths start beside it.
pub fn load_toml(
    name: impl AsRef<Path>,
    text: &str,
    definitions: &[Definition],
) -> Result<Imported, Error> {
    import(name.as_ref(), |importer| native::read(importer, name.as_ref(), text, definitions))
}

fn import(
    path: &Path,
    read: impl FnOnce(&mut Importer) -> Result<(), Error>,
) -> Result<Imported, Error> {
    let mut importer = Importer::default();
    read(&mut importer)?;
    defaults::complete(&mut importer, &Location::file(path));
    let frames = importer.frames.unwrap_or(1);
    let Importer { description, settings, warnings, oversights, expectations, mut files, .. } =
        importer;
    files.sort();
    files.dedup();
    Ok(Imported { description, settings, frames, warnings, files, oversights, expectations })
}

fn read_scene(
    importer: &mut Importer,
    path: &Path,
    definitions: &[Definition],
) -> Result<(), Error> {
    let at = Location::file(path);
    let read_plain = match files::extension(path).as_str() {
        "toml" => {
            // An export that failed must not pass as a scene with nothing in it.
            let text = Some(files::read_text(path)?).filter(|text| !text.trim().is_empty());
            let text = text.ok_or_else(|| at.error("the file is empty"))?;
            return native::read(importer, path, &text, definitions);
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
