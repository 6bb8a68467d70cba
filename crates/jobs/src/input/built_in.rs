//! The scenes that are embedded in the program.

use std::path::Path;

use pathscope_import::{Definition, Error, Imported};

/// A scene that needs no file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BuiltIn {
    /// The name that stands for it wherever a scene file could.
    pub name: &'static str,
    /// Its TOML.
    pub source: &'static str,
}

impl BuiltIn {
    /// The one of this name, which wins over a file of that name.
    pub(crate) fn named(name: &Path) -> Option<&'static Self> {
        built_in_scenes().iter().find(|built_in| name.as_os_str() == built_in.name)
    }

    /// What it shows: the comment on its first line.
    pub fn summary(&self) -> &'static str {
        self.source.lines().next().unwrap_or("").trim_start_matches(['#', ' '])
    }
}

macro_rules! embed {
    ($($name:literal),*) => {
        &[$(BuiltIn { name: $name, source: include_str!(concat!("../../scenes/", $name, ".toml")) }),*]
    };
}

/// All built-in scenes.
pub fn built_in_scenes() -> &'static [BuiltIn] {
    embed!("cornell", "subsurface", "gallery", "shafts", "nested", "shapes")
}

/// Loads a built-in scene by its name, or a scene file of any format.
///
/// A definition sets a Mitsuba `$name`, or in any format the TOML key with that dotted path.
pub fn load(scene: impl AsRef<Path>, definitions: &[Definition]) -> Result<Imported, Error> {
    let scene = scene.as_ref();
    match BuiltIn::named(scene) {
        Some(built_in) => pathscope_import::load_toml(scene, built_in.source, definitions),
        None => pathscope_import::load(scene, definitions),
    }
}
