//! Writes a scene in each format.

mod gltf;
mod mitsuba;
mod pbrt;
mod plain;
mod sky_map;
mod text;
pub(crate) mod toml;

use crate::scene::{Material, Rgb, Scene};
pub(crate) use sky_map::lat_long;
pub(crate) use text::Files;

/// A kind of scene file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One statement a line, for a renderer that reads no other format.
    #[default]
    Plain,
    /// Mitsuba 3's XML.
    Mitsuba,
    /// That of pbrt-v4.
    Pbrt,
    /// glTF 2.0, which does not hold the picture's size or its samples.
    Gltf,
    /// Pathscope's own.
    Toml,
}

impl Format {
    /// Each of them.
    pub const ALL: [Self; 5] = [Self::Plain, Self::Mitsuba, Self::Pbrt, Self::Gltf, Self::Toml];

    /// Its word on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Mitsuba => "mitsuba",
            Self::Pbrt => "pbrt",
            Self::Gltf => "gltf",
            Self::Toml => "toml",
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Plain => "txt",
            Self::Mitsuba => "xml",
            _ => self.name(),
        }
    }

    /// The nearest scene whose picture this format defines, if there is one.
    pub(crate) fn adapt(self, scene: Scene) -> Option<Scene> {
        // In pbrt and glTF, metal has another masking, and only a white mirror has no Fresnel term.
        let has_metal = scene.has(|it| matches!(it, Material::Metal(..)));
        match self {
            Self::Plain | Self::Mitsuba | Self::Toml => Some(scene),
            // A product of two spectra is that of their RGB only if one is grey.
            Self::Pbrt => (!has_metal).then(|| {
                scene.with_materials(|material| match material {
                    Material::Mirror(color) => *color = Rgb::ONE,
                    Material::Diffuse(albedo) | Material::Fog { albedo, .. } => {
                        *albedo = Rgb::splat(albedo.max_element());
                    }
                    _ => {}
                })
            }),
            Self::Gltf => {
                let is_beyond = has_metal
                    || scene.has(|it| matches!(it, Material::Mix(..) | Material::Fog { .. }))
                    || scene.sky.is_some()
                    || scene.camera.lens.is_some();
                (!is_beyond).then(|| {
                    scene.with_materials(|material| {
                        if let Material::Mirror(color) = material {
                            *color = Rgb::ONE;
                        }
                    })
                })
            }
        }
    }

    /// The scene's file, and then those that it names.
    pub(crate) fn write(self, name: &str, scene: &Scene) -> Files {
        let mut files = Files::new();
        let text = match self {
            Self::Plain => plain::write(scene),
            Self::Mitsuba => mitsuba::write(name, scene, &mut files),
            Self::Pbrt => pbrt::write(name, scene, &mut files),
            Self::Gltf => gltf::write(scene),
            Self::Toml => toml::write(name, scene, &mut files),
        };
        files.insert(0, (format!("{name}.{}", self.extension()), text.into_bytes()));
        files
    }
}
