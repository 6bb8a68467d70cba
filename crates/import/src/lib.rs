//! Reads scenes. Each format's conventions end here: the renderer has one of each.
//!
//! Nothing is dropped in silence. What is not supported, or only approximated, is named once with
//! its file and line.

mod assets;
mod blender;
pub mod choices;
mod color_space;
mod culling;
mod defaults;
pub mod definition;
mod diagnostic;
mod environment;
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

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use pathscope_render::{Bounds, Description, Material, Settings};

use choices::Choices;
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
    read_into(Importer::default(), path, text, definitions)
}

/// The same with an importer that may have files at hand.
fn read_into(
    mut importer: Importer,
    path: &Path,
    text: Option<&str>,
    definitions: &[Definition],
) -> Result<Importer, Error> {
    let (choices, definitions) = Choices::split(definitions);
    importer.choices = choices;
    let extent = |importer: &Importer| sweep(importer, path, text, &definitions);
    read_file(&mut importer, path, text, &definitions)
        .and_then(|()| defaults::complete(&mut importer, &Location::file(path), extent))
        .map_err(|error| error.with_files(importer.search.all()))?;
    Ok(importer)
}

fn read_file(
    importer: &mut Importer,
    path: &Path,
    text: Option<&str>,
    definitions: &[Definition],
) -> Result<(), Error> {
    let Some(text) = text else {
        importer.search.opened.insert(path.into());
        importer.includes.enter(path, &Location::file(path))?;
        return read_scene(importer, path, definitions);
    };
    native::read(importer, path, text, definitions, read_scene)
}

/// The box around the scene. If a frame of an animation is chosen, it is the box around a few
/// frames from first to last, so that the automatic camera holds still.
fn sweep(
    read: &Importer,
    path: &Path,
    text: Option<&str>,
    definitions: &[Definition],
) -> Result<Bounds, Error> {
    const FRAME: &str = "animation.frame";
    const STEPS: u64 = 7;
    let Some(frames) = read.frames.filter(|_| definitions.iter().any(|(key, _)| key == FRAME))
    else {
        return Ok(defaults::bounds(&read.description.objects));
    };
    let frames: BTreeSet<_> =
        (0..=STEPS).map(|step| step * u64::from(frames - 1) / STEPS).collect();
    frames.into_iter().try_fold(Bounds::EMPTY, |bounds, frame| {
        let mut importer = Importer::default();
        (importer.placed, importer.assets, importer.is_for_bounds) =
            (read.placed.clone(), read.assets.shared(), true);
        read_file(
            &mut importer,
            path,
            text,
            &[definitions, &[(FRAME.into(), frame.to_string())]].concat(),
        )?;
        Ok(bounds.union(defaults::bounds(&importer.description.objects)))
    })
}

/// Applies the definitions that are left.
fn finish(mut importer: Importer, path: &Path) -> Result<Imported, Error> {
    let edited = native::edit::apply(&mut importer, path, read_scene);
    edited.map_err(|error| error.with_files(importer.search.all()))?;
    culling::settle(&mut importer.description);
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
