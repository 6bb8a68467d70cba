//! The `[render]` and `[camera]` tables.

use glam::DVec3;
use pathscope_render::{Camera, Filter, Fit, Projection, SamplerKind, Strategy};

use super::{Reader, point};
use crate::diagnostic::Result;
use crate::node::{Count, Direction, Node, Positive};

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
        settings.seed = node.get::<u32>("seed")?.map_or(settings.seed, u64::from);
        settings.max_depth = node.get("max_depth")?.or(settings.max_depth);
        let limits = &mut settings.lobe_limits;
        for (key, limit) in [
            ("max_diffuse", &mut limits.diffuse),
            ("max_glossy", &mut limits.glossy),
            ("max_transmission", &mut limits.transmission),
            ("max_medium", &mut limits.medium),
        ] {
            *limit = node.get(key)?.map(|Count(most)| most).or(*limit);
        }
        settings.filter = node.choice("filter", &filters)?.unwrap_or(settings.filter);
        settings.sampler = node.choice("sampler", &samplers)?.unwrap_or(settings.sampler);
        settings.strategy = node.choice("strategy", &strategies)?.unwrap_or(settings.strategy);
        settings.roulette = node.or("roulette", settings.roulette)?;
        settings.guiding = node.or("guiding", settings.guiding)?;
        Ok(())
    }

    pub(super) fn camera(&mut self, node: &'a Node) -> Result<()> {
        node.required("position")?;
        let (position, target) =
            (point(node, "position", DVec3::ZERO)?, point(node, "look_at", DVec3::ZERO)?);
        let mut camera = aimed(node, position, target, DVec3::Y)?;
        camera.medium = self.atmosphere;
        self.set_lens(camera, node)
    }

    /// Gives the scene a camera that is in its place, with the table's other keys applied.
    pub(super) fn set_lens(&mut self, mut camera: Camera, node: &'a Node) -> Result<()> {
        let types = [("perspective", false), ("orthographic", true)];
        camera.projection = match (node.choice("type", &types)?, camera.projection) {
            (Some(true) | None, Projection::Orthographic(size)) => {
                // A format may give the size as a scale of the camera.
                let scale = camera.to_world.y_axis.length();
                Projection::Orthographic(node.get("size")?.map_or(size, |Positive(it)| it / scale))
            }
            (Some(true), _) => Projection::Orthographic(node.positive("size", 2.0)?),
            (_, Projection::Perspective(fov)) => {
                Projection::Perspective(node.positive("fov", fov)?)
            }
            _ => Projection::Perspective(node.positive("fov", 40.0)?),
        };
        let fits = [
            ("height", Fit::Height),
            ("width", Fit::Width),
            ("diagonal", Fit::Diagonal),
            ("shorter", Fit::Shorter),
            ("longer", Fit::Longer),
        ];
        camera.fit = node.choice("fit", &fits)?.unwrap_or(camera.fit);
        camera.aperture = node.not_negative("aperture_radius", camera.aperture)?;
        camera.focus_distance = node.positive("focus_distance", camera.focus_distance)?;
        camera.shift = node.or("shift", camera.shift)?;
        camera.near = node.not_negative("near", camera.near)?;
        camera.far = node.positive("far", camera.far)?;
        camera.medium = self.medium(node.param("medium"), camera.medium)?;
        self.importer.set_camera(camera, &node.at)
    }
}

/// `up` is the default.
pub(super) fn aimed(node: &Node, position: DVec3, target: DVec3, up: DVec3) -> Result<Camera> {
    Camera::looking_at(position, target, node.or("up", Direction(up))?.0).ok_or_else(|| {
        node.at.error("the camera's \"look_at\" is at its \"position\", or straight along \"up\"")
    })
}
