//! `[lights]`.

use glam::{DMat3, DVec3};
use pathscope_events::Rgb;
use pathscope_render::introspect::{LightParameters, brightness};
use pathscope_render::{Beam, Falloff, Light};

use super::{Reader, point, rotation};
use crate::diagnostic::Result;
use crate::images::{Encoding, Meaning};
use crate::node::{Color, Direction, Node, Positive};

const SPOT: Beam = Beam {
    direction: DVec3::NEG_Y,
    inner_angle: 22.5,
    outer_angle: 30.0,
    falloff: Falloff::Smooth,
};

impl<'a> Reader<'a> {
    pub(super) fn add_light(&mut self, name: &'a str, node: &'a Node) -> Result<()> {
        let (light, is_enabled) = self.read_node(node, |reader, node| {
            let defaults = reader.by_type(
                node,
                &[
                    ("sky", |_, _| Ok(LightParameters::Sky { radiance: Rgb::ONE })),
                    ("environment", Self::environment),
                    ("point", |_, node| punctual(node, None)),
                    ("spot", |_, node| punctual(node, Some(SPOT))),
                    ("directional", |_, _| {
                        Ok(LightParameters::Directional {
                            direction: DVec3::NEG_Y,
                            irradiance: Rgb::ONE,
                        })
                    }),
                ],
            )?;
            Ok((light(node, defaults)?, node.or("enabled", true)?))
        })?;
        self.importer.lints.expect_one_of(node, Some(name), &[brightness(&light).0, "file"]);
        self.importer.description.lights.extend(is_enabled.then(|| (name.into(), light)));
        Ok(())
    }

    fn environment(&mut self, node: &'a Node) -> Result<LightParameters> {
        let path = self.file(node.required("file")?)?;
        let image = self.importer.tagged_image(&path, Encoding::Srgb, Meaning::Color)?;
        Ok(LightParameters::Environment { image, scale: Rgb::ONE, to_world: DMat3::IDENTITY })
    }
}

fn punctual(node: &Node, beam: Option<Beam>) -> Result<LightParameters> {
    node.required("position")?;
    Ok(LightParameters::Punctual { position: DVec3::ZERO, intensity: Rgb::ONE, beam })
}

/// The light of a table, which takes what it leaves out from `defaults`.
pub(super) fn light(node: &Node, defaults: LightParameters) -> Result<Light> {
    let color = |name, default| node.or(name, Color(default)).map(|Color(color)| color);
    Ok(match defaults {
        LightParameters::Sky { radiance } => Light::sky(color("radiance", radiance)?),
        LightParameters::Environment { image, scale, to_world } => {
            Light::environment(image, color("strength", scale)?, rotation(node)?.matrix3 * to_world)
        }
        LightParameters::Directional { direction, irradiance } => Light::directional(
            node.or("direction", Direction(direction))?.0,
            color("irradiance", irradiance)?,
        ),
        LightParameters::Punctual { position, intensity, beam: cone } => {
            let (position, intensity) =
                (point(node, "position", position)?, color("intensity", intensity)?);
            match cone {
                Some(cone) => Light::spot(position, intensity, beam(node, cone)?),
                None => Light::point(position, intensity),
            }
        }
    })
}

fn beam(node: &Node, defaults: Beam) -> Result<Beam> {
    let falloffs = [
        ("smooth", Falloff::Smooth),
        ("linear", Falloff::Linear),
        ("quadratic", Falloff::Quadratic),
    ];
    let (outer_angle, inner_angle) = match node.get("angle")? {
        Some(Positive(angle)) => (angle, defaults.inner_angle / defaults.outer_angle * angle),
        None => (defaults.outer_angle, defaults.inner_angle),
    };
    let inner_angle = node.not_negative("inner_angle", inner_angle)?;
    if inner_angle > outer_angle || outer_angle > 180.0 {
        return Err(node.at.error(format!("{node} needs \"inner_angle\" <= \"angle\" <= 180")));
    }
    let falloff = node.choice("falloff", &falloffs)?.unwrap_or(defaults.falloff);
    let Direction(direction) = node.or("direction", Direction(defaults.direction))?;
    Ok(Beam { direction, inner_angle, outer_angle, falloff })
}
