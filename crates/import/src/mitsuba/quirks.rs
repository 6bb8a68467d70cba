//! Warns where a scene meets an oddity of Mitsuba 3.9.1 that the renderer does not copy.

use pathscope_render::introspect::brightness;

use crate::diagnostic::Location;
use crate::importer::Importer;

/// With no more scatters than this, one that is spent on a hole is missed in the picture.
const FEW_SCATTERS: u32 = 7;

/// The first place where the scene has each thing.
#[derive(Default)]
pub(super) struct Quirks {
    /// A `null` or `mask` BSDF.
    pub hole: Option<Location>,
    /// A mesh whose colours are whole numbers.
    pub integer_colors: Option<Location>,
    pub reads_vertex_colors: bool,
}

impl Quirks {
    /// Call it when the whole scene has been read.
    pub fn report(&self, importer: &mut Importer, is_volumetric: bool) {
        if let Some(at) = self.hole.as_ref().filter(|_| !is_volumetric) {
            let mut lights = importer.description.lights.iter();
            if lights.any(|(_, light)| matches!(brightness(light).0, "intensity" | "irradiance")) {
                importer.unsupported(
                    at,
                    "point, spot and directional lights shine through \"null\" and \"mask\" here, \
                     but in Mitsuba only under \"volpath\"",
                );
            }
            if importer.settings.max_depth.is_some_and(|depth| depth <= FEW_SCATTERS) {
                importer.unsupported(
                    at,
                    "crossing \"null\" or \"mask\" does not count towards \"max_depth\" here, \
                     but in Mitsuba it does, except under \"volpath\"",
                );
            }
        }
        if let Some(at) = self.integer_colors.as_ref().filter(|_| self.reads_vertex_colors) {
            importer.unsupported(
                at,
                "whole-number vertex colours are scaled to 1, but Mitsuba leaves 255 as 255",
            );
        }
    }
}
