//! Mitsuba's emitters.

use glam::DVec3;
use pathscope_events::Rgb;
use pathscope_render::{Beam, Emission, Falloff, Light};

use super::texture::{self, Quantity};
use super::{Reader, to_world};
use crate::diagnostic::Result;
use crate::images::Meaning;
use crate::node::{Direction, Node};
use crate::transform::keeps_angles;

const EMITTERS: &str = "area point constant envmap spot directional directionalarea projector sunsky timed_sunsky sky sun collimated";

impl<'a> Reader<'a> {
    /// An emitter of the scene itself.
    pub(super) fn emitter(&mut self, node: &'a Node) -> Result<()> {
        // One with an id is there for a shape to refer to.
        if node.kind == "area" && node.name.is_some() {
            return Ok(());
        }
        let name = node.name.clone().unwrap_or_else(|| node.kind.clone());
        let light = self.read_node(node, Self::light)?;
        if matches!(&*node.kind, "constant" | "point" | "directional" | "spot") {
            let key = pathscope_render::introspect::brightness(&light).0;
            self.importer.lints.expect_one_of(node, Some(&name), &[key]);
        }
        self.importer.description.lights.push((name, light));
        Ok(())
    }

    fn light(&mut self, node: &'a Node) -> Result<Light> {
        let to_world = to_world(node)?;
        if let (Some(param), Some(own)) =
            (node.peek("to_world"), node.peek("position").or(node.peek("direction")))
            && matches!(&*node.kind, "point" | "directional")
        {
            self.importer
                .unsupported(&param.at, format!("\"to_world\" is ignored beside {:?}", own.name));
        }
        node.ignore(&["mis_compensation"]);
        let is_punctual = matches!(&*node.kind, "point" | "spot" | "directional");
        if node.get("sampling_weight")? == Some(0.0) && is_punctual {
            self.importer
                .unsupported(&node.at, "a light with a \"sampling_weight\" of 0 still shines");
        }
        let is_scaled = match &*node.kind {
            "directional" => (to_world.z_axis.length() - 1.0).abs() > 1e-3,
            kind => kind == "spot" && !keeps_angles(to_world.matrix3),
        };
        if is_scaled {
            self.importer
                .unsupported(&node.at, format!("the scale in \"to_world\" of {node} is ignored"));
        }
        Ok(match &*node.kind {
            "constant" => Light::sky(self.color(node, "radiance", 1.0, Quantity::Light)?),
            "point" => Light::point(
                node.or("position", to_world.translation)?,
                self.color(node, "intensity", 1.0, Quantity::Light)?,
            ),
            "directional" => {
                let Direction(direction) = node.or("direction", Direction(to_world.z_axis))?;
                Light::directional(direction, self.color(node, "irradiance", 1.0, Quantity::Light)?)
            }
            "spot" => {
                let outer_angle = node.positive("cutoff_angle", 20.0)?.min(180.0);
                let inner_angle =
                    node.not_negative("beam_width", 0.75 * outer_angle)?.min(outer_angle);
                let beam = Beam {
                    direction: to_world.z_axis,
                    inner_angle,
                    outer_angle,
                    falloff: Falloff::Linear,
                };
                Light::spot(
                    to_world.translation,
                    self.color(node, "intensity", 1.0, Quantity::Light)?,
                    beam,
                )
            }
            "envmap" => {
                let path = self.file(node)?;
                let image =
                    self.importer.image(&path, texture::encoding(node)?, Meaning::Radiance)?;
                Light::environment(
                    image,
                    Rgb::splat(node.not_negative("scale", 1.0)?),
                    to_world.matrix3,
                )
            }
            "area" => return Err(node.at.error("an area emitter must be inside a shape")),
            "sunsky" | "timed_sunsky" | "sky" | "sun" => self
                .importer
                .substitute(node, EMITTERS, "an even white sky is used")
                .map(|()| Light::sky(Rgb::ONE))?,
            _ => self
                .importer
                .substitute(node, EMITTERS, "it gives no light")
                .map(|()| Light::point(DVec3::ZERO, Rgb::ZERO))?,
        })
    }

    /// An emitter inside a shape.
    pub(super) fn emission(&mut self, node: &'a Node) -> Result<Emission> {
        node.ignore(&["sampling_weight"]);
        self.importer.lints.expect_one_of(node, node.name.as_deref(), &["radiance"]);
        let radiance = node
            .param("radiance")
            .map_or(Ok(1.0.into()), |param| self.texture_of(param, Quantity::Light))?;
        if node.kind != "area" {
            self.importer.substitute(node, EMITTERS, "an area emitter is used")?;
        }
        Ok(Emission::new(radiance))
    }
}
