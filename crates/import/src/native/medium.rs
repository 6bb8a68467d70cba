//! `[media]`.

use std::sync::Arc;

use pathscope_events::{MediumId, Rgb};
use pathscope_render::{Coefficients, Grid, GridMedium, Medium, Volume};

use super::{Reader, placement};
use crate::diagnostic::Result;
use crate::node::{Color, MeanCosine, Node, Param};

impl<'a> Reader<'a> {
    /// The medium that a parameter names.
    pub(super) fn medium(
        &self,
        param: Option<&Param>,
        default: Option<MediumId>,
    ) -> Result<Option<MediumId>> {
        let Some(param) = param else { return Ok(default) };
        let name: &str = param.get()?;
        self.entry("media", name).inspect(|entry| entry.mark_used());
        self.media.get(name).copied().ok_or_else(|| {
            let help = crate::diagnostic::suggestion(name, self.media.keys().map(String::as_str));
            param.at.error(format!("there is no [media.{name}]{help}"))
        })
    }

    pub(super) fn add_medium(&mut self, name: &'a str, node: &'a Node) -> Result<()> {
        let medium = self.read_node(node, |reader, node| {
            let (coefficients, MeanCosine(g)) =
                (coefficients(node, None)?, node.or("g", MeanCosine(0.0))?);
            let mut volume = |name| {
                node.get(name)?.map(|table| reader.read_node(table, Self::volume)).transpose()
            };
            match (volume("density")?, volume("albedo_grid")?) {
                (Some(density), albedo) => {
                    Ok(Medium::grid(GridMedium { density, coefficients, albedo }, g))
                }
                (None, None) => Ok(Medium::homogeneous(coefficients, g)),
                (None, Some(_)) => Err(node
                    .at
                    .error(format!("{node} needs a \"density\" for its \"albedo_grid\""))),
            }
        })?;
        let keys = ["extinction", "absorption", "scattering", "scale", "density"];
        self.importer.lints.expect_one_of(node, Some(name), &keys);
        self.media.insert(name.into(), Some(self.importer.description.add_medium(name, medium)));
        Ok(())
    }

    fn volume(&mut self, node: &'a Node) -> Result<Volume> {
        let grid = if let Some(file) = node.param("file") {
            let path = self.file(file)?;
            self.importer.grid(&path)?.0
        } else {
            let (size, values) = (node.required("size")?, node.required("values")?);
            let size = size.get::<glam::DVec3>()?.as_usizevec3().to_array();
            let numbers = values.get::<&[f64]>()?.iter().map(|&value| value as f32);
            Arc::new(Grid::new(size, numbers.collect()).map_err(|cause| values.at.error(cause))?)
        };
        // Like a box, a grid is centred on its origin.
        let to_world =
            placement(node)? * glam::DAffine3::from_translation(glam::DVec3::splat(-0.5));
        let nearest =
            node.choice("filter", &[("trilinear", false), ("nearest", true)])?.unwrap_or(false);
        Ok(Volume { grid, to_world, nearest })
    }
}

/// What the table leaves out is as in `loaded`, or else has its default.
pub(super) fn coefficients(node: &Node, loaded: Option<Coefficients>) -> Result<Coefficients> {
    let has =
        |names: [&'static str; 2]| names.map(|name| node.param(name)).iter().any(Option::is_some);
    let color = |name, default| node.or(name, Color(default)).map(|Color(color)| color);
    let scale = node.not_negative("scale", 1.0)?;
    match (has(["absorption", "scattering"]), has(["extinction", "albedo"])) {
        (true, true) => Err(node.at.error(format!(
            "{node} takes \"extinction\" and \"albedo\", or \"absorption\" and \"scattering\", but not both"
        ))),
        (true, false) => {
            let Coefficients { extinction, albedo, .. } = loaded.unwrap_or(Coefficients::new(Rgb::ZERO, Rgb::ZERO));
            let absorption = color("absorption", extinction * (1.0 - albedo))?;
            Ok(Coefficients::from_parts(absorption * scale, color("scattering", extinction * albedo)? * scale))
        }
        (false, _) => {
            let Coefficients { extinction, albedo, .. } = loaded.unwrap_or(Coefficients::new(Rgb::ONE, Rgb::splat(0.8)));
            Ok(Coefficients::new(color("extinction", extinction)? * scale, color("albedo", albedo)?))
        }
    }
}
