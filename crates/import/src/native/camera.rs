//! The `[render]` and `[camera]` tables.

use glam::{DVec2, DVec3};
use pathscope_render::{Camera, Filter, Fit, Projection, SamplerKind, Strategy};

use super::{Reader, point};
use crate::diagnostic::Result;
use crate::node::{Count, Direction, Node};

impl<'a> Reader<'a> {
    pub(super) fn settings(&mut self, node: &'a Node) -> Result<()> {
        let settings = &mut self.importer.settings;
        if let Some(param) = node.param("size") {
            let is_side = |side: f64| side >= 1.0 && side.fract() == 0.0;
            (settings.width, settings.height) = match param.get::<&[f64]>() {
                Ok(&[width, height]) if is_side(width) && is_side(height) => {
                    (width as u32, height as u32)
                }
                _ => {
                    return Err(param.must_be("a width and a height in pixels, such as [640, 480]"));
                }
            };
        }
        let filters =
            [("box", Filter::BOX), ("tent", Filter::TENT), ("gaussian", Filter::GAUSSIAN)];
        let samplers = [("sobol", SamplerKind::Sobol), ("independent", SamplerKind::Independent)];
        let strategies =
            [("mis", Strategy::Mis), ("bsdf", Strategy::Bsdf), ("light", Strategy::Light)];
        settings.spp = node.or("spp", Count(settings.spp))?.0;
        settings.seed = node.or("seed", 0u32)?.into();
        settings.max_depth = node.get("max_depth")?;
        settings.filter = node.choice("filter", &filters)?.unwrap_or(settings.filter);
        settings.sampler = node.choice("sampler", &samplers)?.unwrap_or(settings.sampler);
        settings.strategy = node.choice("strategy", &strategies)?.unwrap_or(settings.strategy);
        settings.roulette = node.or("roulette", true)?;
        settings.guiding = node.or("guiding", true)?;
        Ok(())
    }

    pub(super) fn camera(&mut self, node: &'a Node) -> Result<()> {
        node.required("position")?;
        let (position, target) =
            (point(node, "position", DVec3::ZERO)?, point(node, "look_at", DVec3::ZERO)?);
        let camera = Camera::looking_at(position, target, node.or("up", Direction(DVec3::Y))?.0);
        let mut camera = camera.ok_or_else(|| {
            node.at
                .error("the camera's \"look_at\" is at its \"position\", or straight along \"up\"")
        })?;
        camera.projection =
            match node.choice("type", &[("perspective", false), ("orthographic", true)])? {
                Some(true) => Projection::Orthographic(node.positive("size", 2.0)?),
                _ => Projection::Perspective(node.positive("fov", 40.0)?),
            };
        let fits = [
            ("height", Fit::Height),
            ("width", Fit::Width),
            ("diagonal", Fit::Diagonal),
            ("shorter", Fit::Shorter),
            ("longer", Fit::Longer),
        ];
        camera.fit = node.choice("fit", &fits)?.unwrap_or(Fit::Height);
        camera.aperture = node.not_negative("aperture_radius", 0.0)?;
        camera.focus_distance = node.positive("focus_distance", camera.focus_distance)?;
        camera.shift = node.or("shift", DVec2::ZERO)?;
        camera.near = node.not_negative("near", 0.0)?;
        camera.far = node.positive("far", f64::INFINITY)?;
        camera.medium = self.medium(node.param("medium"), self.atmosphere)?;
        self.importer.set_camera(camera, &node.at)
    }
}
