//! `KHR_lights_punctual`.
//!
//! Candela and lux are taken as they are, as emission's nits are, so that pi lux makes white paper
//! white. Exporters that start from watts multiply by 683 and leave the exposure to the viewer.
//! Their lights are told by how far they would overexpose the scene, and are divided again.

use std::f64::consts::FRAC_PI_4;

use glam::{DAffine3, DVec3};
use pathscope_events::{Rgb, luminance};
use pathscope_render::{Beam, Bounds, Falloff, Light, Object};

use super::fields::Fields;
use super::reader::{Reader, name};
use crate::diagnostic::Result;

const EXTENSION: &str = "KHR_lights_punctual";
const LUMENS_PER_WATT: f64 = 683.0;
/// Four stops above white.
const BRIGHTEST_PLAIN_LUX: f64 = 50.0;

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
        if sources.is_empty() {
            return Ok(());
        }
        let objects = self.importer.description.objects.iter();
        let bounds = objects.map(Object::bounds).fold(Bounds::EMPTY, Bounds::union);
        let lux = sources.iter().map(|source| source.lux(bounds)).fold(0.0, f64::max);
        let mut scale = 1.0;
        if lux > BRIGHTEST_PLAIN_LUX {
            scale /= LUMENS_PER_WATT;
            let message = format!(
                "a light gives the scene {lux:.0} lux, so all are divided by {LUMENS_PER_WATT} lm/W"
            );
            self.importer.note(&defined.place("lights"), message);
        }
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

impl Source {
    /// Roughly how brightly it lights what is within these bounds.
    fn lux(&self, bounds: Bounds) -> f64 {
        let distance = match self.kind {
            Kind::Directional(_) => 1.0,
            _ => self.position.distance(bounds.center()).max(0.25 * bounds.size().length()),
        };
        luminance(self.strength) / (distance * distance)
    }
}
