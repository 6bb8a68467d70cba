//! Loading a scene again and again with further definitions, without reading its files again.

use std::path::{Path, PathBuf};

use pathscope_render::{Description, Material, Settings};

use crate::assets::Assets;
use crate::definition::Definition;
use crate::diagnostic::Result;
use crate::importer::{Importer, PlacedFiles};
use crate::{Imported, finish, read, read_into};

/// What a load has read. It shares its meshes and images with the scene.
pub struct Variants {
    path: PathBuf,
    source: Source,
}

enum Source {
    /// Definitions go into its text, which is read anew.
    Toml { text: String, definitions: Vec<Definition>, placed: PlacedFiles, assets: Box<Assets> },
    /// The scene before it was edited.
    Other {
        description: Box<Description>,
        settings: Settings,
        materials: Vec<(String, Material)>,
        edits: Vec<Definition>,
    },
}

impl Variants {
    /// As [`load`](crate::load), or with a `text` as [`load_toml`](crate::load_toml).
    pub fn load(
        path: &Path,
        text: Option<&str>,
        definitions: &[Definition],
    ) -> Result<(Imported, Self)> {
        let importer = read(path, text, definitions)?;
        let source = match text.map(String::from).or(importer.toml_text.clone()) {
            Some(text) => Source::Toml {
                text,
                definitions: definitions.into(),
                placed: importer.placed.clone(),
                assets: importer.assets.shared().into(),
            },
            None => Source::Other {
                description: importer.description.clone().into(),
                settings: importer.settings.clone(),
                materials: importer.materials.clone(),
                edits: importer.edits.clone(),
            },
        };
        Ok((finish(importer, path)?, Self { path: path.into(), source }))
    }

    /// The bytes of text that [`Self::with`] has to read.
    pub fn text_size(&self) -> usize {
        if let Source::Toml { text, .. } = &self.source { text.len() } else { 0 }
    }

    /// The scene and the settings that a load gives with these definitions after its own.
    pub fn with(&self, more: &[Definition]) -> Result<Imported> {
        let mut importer = Importer::default();
        match &self.source {
            Source::Toml { text, definitions, placed, assets } => {
                (importer.placed, importer.assets) = (placed.clone(), assets.shared());
                importer =
                    read_into(importer, &self.path, Some(text), &[definitions, more].concat())?;
            }
            Source::Other { description, settings, materials, edits } => {
                (importer.description, importer.settings) =
                    ((**description).clone(), settings.clone());
                (importer.materials, importer.edits) = (materials.clone(), [edits, more].concat());
            }
        }
        finish(importer, &self.path)
    }
}
