//! `[lights]`.

use std::f64::consts::PI;

use glam::{DMat3, DVec3};
use pathscope_events::Rgb;
use pathscope_render::introspect::{LightParameters, brightness};
use pathscope_render::{Beam, Emission, Falloff, Light, Material, Object, Profile};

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
        let (light, bulb, is_enabled) = self.read_node(node, |reader, node| {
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
                            diameter: 0.0,
                        })
                    }),
                ],
            )?;
            let light = light(node, defaults)?;
            let bulb = bulb(name, node, &light)?;
            Ok((light, bulb, node.or("enabled", true)?))
        })?;
        self.importer.lints.expect_one_of(node, Some(name), &[brightness(&light).0, "file"]);
        match bulb {
            _ if !is_enabled => {}
            Some(bulb) => self.importer.add_object(bulb, &node.at)?,
            None => self.importer.description.lights.push((name.into(), light)),
        }
        Ok(())
    }

    fn environment(&mut self, node: &'a Node) -> Result<LightParameters> {
        let image = self.image(node, Encoding::Srgb, Meaning::Color)?;
        Ok(LightParameters::Environment { image, scale: Rgb::ONE, to_world: DMat3::IDENTITY })
    }
}

fn punctual(node: &Node, beam: Option<Beam>) -> Result<LightParameters> {
    node.required("position")?;
    Ok(LightParameters::Punctual { position: DVec3::ZERO, intensity: Rgb::ONE, beam })
}

/// The sphere that takes the place of a point or a spot with a `radius`. From afar they are as bright.
fn bulb(name: &str, node: &Node, light: &Light) -> Result<Option<Object>> {
    let LightParameters::Punctual { position, intensity, beam } = LightParameters::of(light) else {
        return Ok(None);
    };
    let (radius, is_soft) = (node.not_negative("radius", 0.0)?, node.or("soft", false)?);
    let is_hidden = node.or("hide_from_camera", true)?;
    Ok((radius > 0.0).then(|| {
        let mut emission = Emission::new(intensity / (PI * radius * radius));
        (emission.two_sided, emission.profile) = (true, Profile::Bulb { beam, is_soft });
        let mut bulb = Object::sphere(name, position, radius, Material::invisible());
        (bulb.emission, bulb.is_hidden_from_camera) = (Some(emission), is_hidden);
        bulb
    }))
}

/// The light of a table, which takes what it leaves out from `defaults`.
pub(super) fn light(node: &Node, defaults: LightParameters) -> Result<Light> {
    let color = |name, default| node.or(name, Color(default)).map(|Color(color)| color);
    Ok(match defaults {
        LightParameters::Sky { radiance } => Light::sky(color("radiance", radiance)?),
        LightParameters::Environment { image, scale, to_world } => {
            Light::environment(image, color("strength", scale)?, rotation(node)?.matrix3 * to_world)
        }
        LightParameters::Directional { direction, irradiance, diameter } => {
            let diameter = node.not_negative("diameter", diameter)?;
            if diameter > 180.0 {
                return Err(node.required("diameter")?.must_be("from 0 to 180 degrees"));
            }
            let Direction(direction) = node.or("direction", Direction(direction))?;
            Light::sun(direction, color("irradiance", irradiance)?, diameter)
        }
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
