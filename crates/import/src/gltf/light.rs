//! `KHR_lights_punctual`.
//!
//! The specification leaves the exposure to the viewer, and files follow two habits. Most have
//! numbers that are meant to be taken as they are, as emission's are, so that pi lux makes white paper
//! white. Blender converts its watts to real candelas and lux, at 683 lumens a watt, but not its emission.

use std::f64::consts::FRAC_PI_4;

use glam::{DAffine3, DVec3};
use pathscope_events::Rgb;
use pathscope_render::{Beam, Falloff, Light};

use super::fields::Fields;
use super::reader::{Reader, name};
use crate::diagnostic::Result;

const EXTENSION: &str = "KHR_lights_punctual";
const LUMENS_PER_WATT: f64 = 683.0;
/// How Blender's exporter names itself, and its first version that converts watts.
const BLENDER: (&str, [u32; 2]) = ("Khronos glTF Blender I/O v", [3, 4]);

struct Source {
    name: String,
    kind: Kind,
    position: DVec3,
    strength: Rgb,
}

enum Kind {
    Point,
    Spot(Beam),
    Directional(DVec3),
}

impl Reader<'_> {
    pub(super) fn add_lights(&mut self) -> Result<()> {
        let defined = self.document.root.extension(EXTENSION);
        defined.list("lights")?;
        let shown = self.hierarchy.shown.iter();
        let sources: Vec<_> = shown
            .filter_map(|&node| self.source(node, defined).transpose())
            .collect::<Result<_>>()?;
        let is_photometric = self.is_photometric()?;
        if self.blender_version().is_some() {
            let message = "Blender's glTF export drops area lamps and the world, and by default all \
                lamps; rendering the .blend file keeps them";
            self.importer.note(self.document.at, message);
        }
        if !sources.is_empty() {
            let message = match is_photometric {
                true => {
                    "its lights are divided by 683 lm/W, to undo Blender's export; --light-units unitless leaves them"
                }
                false => {
                    "its lights' numbers are taken as they are; --light-units photometric divides them by 683 lm/W"
                }
            };
            self.importer.note(&defined.place("lights"), message);
        }
        let scale = if is_photometric { LUMENS_PER_WATT.recip() } else { 1.0 };
        for Source { name, kind, position, strength } in sources {
            let light = match kind {
                Kind::Point => Light::point(position, strength * scale),
                Kind::Spot(beam) => Light::spot(position, strength * scale, beam),
                Kind::Directional(direction) => Light::directional(direction, strength * scale),
            };
            self.importer.description.lights.push((name, light));
        }
        Ok(())
    }

    /// That of its exporter, if the file is Blender's.
    fn blender_version(&self) -> Option<Vec<u32>> {
        let generator = self.document.root.peeking().child("asset").get("generator")?;
        let version = generator.as_str()?.strip_prefix(BLENDER.0)?;
        Some(version.split('.').map_while(|it| it.parse().ok()).collect())
    }

    fn is_photometric(&mut self) -> Result<bool> {
        match self.importer.choices.light_units.take().as_deref() {
            Some("photometric") => Ok(true),
            Some("unitless") => Ok(false),
            Some(other) => Err(self
                .document
                .at
                .error(format!("light units are photometric or unitless, not {other:?}"))),
            None => Ok(self.blender_version().is_some_and(|it| it.into_iter().ge(BLENDER.1))),
        }
    }

    /// The light that a node holds.
    fn source(&mut self, node_index: usize, defined: Fields<'_>) -> Result<Option<Source>> {
        let node = self.hierarchy.nodes[node_index];
        let Some(index) = node.extension(EXTENSION).index("light")? else { return Ok(None) };
        let light = defined.entry("lights", "light", index)?;
        if light.get("range").is_some() {
            self.importer.unsupported(&light.place("range"), "the range of lights is ignored");
        }
        let to_world = self.hierarchy.to_world[node_index];
        if !to_world.is_finite() {
            return Err(light.must_be("node", "at a finite place"));
        }

        Ok(Some(Source {
            name: name([node.name(), light.name()], "light", index),
            kind: kind(light, to_world)?,
            position: to_world.translation,
            strength: light.color("color")? * light.not_negative("intensity", 1.0)?,
        }))
    }
}

fn kind(light: Fields<'_>, to_world: DAffine3) -> Result<Kind> {
    let (direction, cone) = (-to_world.z_axis, light.child("spot"));
    match light.text("type")? {
        Some("point") => Ok(Kind::Point),
        Some("directional") => Ok(Kind::Directional(direction)),
        Some("spot") => Ok(Kind::Spot(Beam {
            direction,
            inner_angle: cone.not_negative("innerConeAngle", 0.0)?.to_degrees(),
            outer_angle: cone.not_negative("outerConeAngle", FRAC_PI_4)?.to_degrees(),
            falloff: Falloff::Quadratic,
        })),
        _ => Err(light.must_be("type", "\"point\", \"spot\" or \"directional\"")),
    }
}
