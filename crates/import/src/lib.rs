//! Reads scenes. Each format's conventions end here: the renderer has one of each.
//!
//! Nothing is dropped in silence. What is not supported, or only approximated, is named once with
//! its file and line.

mod assets;
mod color_space;
mod defaults;
pub mod definition;
mod diagnostic;
pub mod expectation;
mod files;
mod formats;
mod gltf;
mod images;
mod importer;
mod limits;
pub mod lint;
mod mesh;
mod mitsuba;
mod model;
mod native;
mod node;
mod pbrt;
mod presets;
mod search;
mod spectrum;
mod tessellate;
mod toml_document;
mod transform;
mod variants;
mod vol;

use std::path::{Path, PathBuf};

use pathscope_render::{Description, Material, Settings};

pub use definition::Definition;
pub use diagnostic::{Error, Location, Warning, WarningKind};
#[doc(hidden)]
pub use files::read_text;
use formats::read_scene;
pub use images::{Picture, load_picture};
use importer::Importer;
pub use native::edit::Names;
pub use variants::Variants;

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
    /// The other files that were read, sorted: the scene file itself, and the images and meshes of
    /// definitions that nothing uses.
    pub other_files: Vec<PathBuf>,
    /// Where files were looked for that the scene loaded without, such as a model's textures, sorted.
    pub missing_files: Vec<PathBuf>,
    /// For `pathscope lint`.
    #[doc(hidden)]
    pub lints: lint::ImportLints,
    /// For `pathscope check`.
    #[doc(hidden)]
    pub expectations: Vec<expectation::Expectation>,
    /// The materials that their files have names for.
    #[doc(hidden)]
    pub materials: Vec<(String, Material)>,
    /// Each `$name` that a Mitsuba scene uses.
    #[doc(hidden)]
    pub parameters: Vec<String>,
}

impl Imported {
    /// Every file that the load read: [`Self::files`], then [`Self::other_files`]. No output may
    /// take the place of one.
    pub fn all_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain(&self.other_files)
    }
}

/// Reads a scene file, whose extension tells its format.
///
/// A definition sets a Mitsuba `$name`, or in any format the TOML key with that dotted path.
pub fn load(path: impl AsRef<Path>, definitions: &[Definition]) -> Result<Imported, Error> {
    finish(read(path.as_ref(), None, definitions)?, path.as_ref())
}

/// Reads a scene in Pathscope's own TOML format from a string. `name` stands for it in messages,
/// and relative paths start beside it.
pub fn load_toml(
    name: impl AsRef<Path>,
    text: &str,
    definitions: &[Definition],
) -> Result<Imported, Error> {
    finish(read(name.as_ref(), Some(text), definitions)?, name.as_ref())
}

/// Reads the file at a path, or else this TOML.
fn read(path: &Path, text: Option<&str>, definitions: &[Definition]) -> Result<Importer, Error> {
    let mut importer = Importer::default();
    let read = match text {
        Some(text) => native::read(&mut importer, path, text, definitions, read_scene),
        None => {
            importer.search.opened.insert(path.into());
            let entered = importer.includes.enter(path, &Location::file(path));
            entered.and_then(|()| read_scene(&mut importer, path, definitions))
        }
    };
    read.map_err(|error| error.with_files(importer.search.all()))?;
    defaults::complete(&mut importer, &Location::file(path));
    Ok(importer)
}

/// Applies the definitions that are left.
fn finish(mut importer: Importer, path: &Path) -> Result<Imported, Error> {
    let edited = native::edit::apply(&mut importer, path, read_scene);
    edited.map_err(|error| error.with_files(importer.search.all()))?;
    let frames = importer.frames.unwrap_or(1);
    let Importer {
        description,
        settings,
        warnings,
        lints,
        expectations,
        search,
        materials,
        parameters,
        ..
    } = importer;
    Ok(Imported {
        description,
        settings,
        frames,
        warnings,
        other_files: search.opened.difference(&search.used).cloned().collect(),
        files: search.used.into_iter().collect(),
        missing_files: search.missing.into_iter().collect(),
        lints,
        expectations,
        materials,
        parameters,
    })
}
