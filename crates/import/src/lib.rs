//! Reads scenes. Each format's conventions end here: the renderer has one of each.
//!
//! Nothing is dropped in silence. What is not supported, or only approximated, is named once with
//! its file and line.

mod assets;
mod color_space;
mod defaults;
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
mod vol;

use std::path::{Path, PathBuf};

use pathscope_render::{Description, Settings};

pub use diagnostic::{Error, Location, Warning, WarningKind};
#[doc(hidden)]
pub use files::read_text;
use formats::read_scene;
pub use images::load_image;
use importer::Importer;
pub use node::Definition;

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
/// In Mitsuba XML a definition sets a `$name`. In TOML it replaces the key with that dotted path.
pub fn load(path: impl AsRef<Path>, definitions: &[Definition]) -> Result<Imported, Error> {
    let path = path.as_ref();
    import(path, |importer| {
        importer.search.opened.insert(path.into());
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
    import(name.as_ref(), |importer| {
        native::read(importer, name.as_ref(), text, definitions, read_scene)
    })
}

fn import(
    path: &Path,
    read: impl FnOnce(&mut Importer) -> Result<(), Error>,
) -> Result<Imported, Error> {
    let mut importer = Importer::default();
    read(&mut importer).map_err(|error| error.with_files(importer.search.all()))?;
    defaults::complete(&mut importer, &Location::file(path));
    let frames = importer.frames.unwrap_or(1);
    let Importer { description, settings, warnings, lints, expectations, search, .. } = importer;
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
    })
}
