//! `[lights]`.

use glam::DVec3;
use pathscope_render::{Beam, Falloff, Light};

use super::{Reader, point, rotation};
use crate::diagnostic::Result;
use crate::images::{Encoding, Meaning};
use crate::node::{Direction, Node};

impl<'a> Reader<'a> {
    pub(super) fn add_light(&mut self, name: &'a str, node: &'a Node) -> Result<()> {
        let light = self.read_node(node, |reader, node| {
            reader.by_type(
                node,
                &[
                    ("sky", |_, node| Ok(Light::sky(node.color("radiance", 1.0)?))),
                    ("environment", Self::environment),
                    ("point", |_, node| {
                        Ok(Light::point(position(node)?, node.color("intensity", 1.0)?))
                    }),
                    ("spot", |_, node| spot(node)),
                    ("directional", |_, node| {
                        Ok(Light::directional(direction(node)?, node.color("irradiance", 1.0)?))
                    }),
                ],
            )
        })?;
        let keys = [pathscope_render::introspect::brightness(&light).0, "file"];
        self.importer.lints.expect_one_of(node, Some(name), &keys);
        self.importer.description.lights.push((name.into(), light));
        Ok(())
    }

    fn environment(&mut self, node: &'a Node) -> Result<Light> {
        let path = self.file(node.required("file")?)?;
        Ok(Light::environment(
            self.importer.tagged_image(&path, Encoding::Srgb, Meaning::Color)?,
            node.color("strength", 1.0)?,
            rotation(node)?.matrix3,
        ))
    }
}

fn position(node: &Node) -> Result<DVec3> {
    node.required("position").and_then(|_| point(node, "position", DVec3::ZERO))
}

fn direction(node: &Node) -> Result<DVec3> {
    Ok(node.or("direction", Direction(DVec3::NEG_Y))?.0)
}

fn spot(node: &Node) -> Result<Light> {
    let falloffs = [
        ("smooth", Falloff::Smooth),
        ("linear", Falloff::Linear),
        ("quadratic", Falloff::Quadratic),
    ];
    let outer_angle = node.positive("angle", 30.0)?;
    let inner_angle = node.not_negative("inner_angle", 0.75 * outer_angle)?;
    if inner_angle > outer_angle || outer_angle > 180.0 {
        return Err(node.at.error(format!("{node} needs \"inner_angle\" <= \"angle\" <= 180")));
    }
    let falloff = node.choice("falloff", &falloffs)?.unwrap_or(Falloff::Smooth);
    let beam = Beam { direction: direction(node)?, inner_angle, outer_angle, falloff };
    Ok(Light::spot(position(node)?, node.color("intensity", 1.0)?, beam))
}
