//! Mitsuba's media, volumes and phase functions.

use pathscope_events::{MediumId, Rgb};
use pathscope_render::{Coefficients, GridMedium, Medium, Volume};

use super::texture::Quantity;
use super::{Reader, to_world};
use crate::diagnostic::Result;
use crate::node::{MeanCosine, Node};

const PHASES: &str = "isotropic hg rayleigh sggx tabphase blendphase microflake kkay mixturephase";

impl<'a> Reader<'a> {
    /// Gives `None` if the integrator ignores media. One without an id is named after its owner.
    pub(super) fn medium(&mut self, node: &'a Node, owner: &str) -> Result<Option<MediumId>> {
        if !self.has_media {
            self.importer.note(
                &node.at,
                "this integrator ignores media, as in Mitsuba; \"volpath\" renders them",
            );
            self.importer.lints.ignored_medium(node);
            return Ok(None);
        }
        if let Some(id) = self.media.get(&std::ptr::from_ref(node)) {
            return Ok(Some(*id));
        }
        let medium = self.read_node(node, Self::make_medium)?;
        let name = node.name.as_deref().unwrap_or(owner);
        let keys = ["sigma_t", "sigma_s", "sigma_a", "density", "scale"];
        self.importer.lints.expect_one_of(node, Some(name), &keys);
        let id = self.importer.description.add_medium(name, medium);
        self.media.insert(node, id);
        Ok(Some(id))
    }

    fn make_medium(&mut self, node: &'a Node) -> Result<Medium> {
        let phase = self.child(node, "phase")?;
        let g = phase.map_or(Ok(0.0), |phase| self.read_node(phase, Self::mean_cosine))?;
        let scale = node.not_negative("scale", 1.0)?;
        node.ignore(&["strategy", "method"]);
        if !node.or("sample_emitters", true)? {
            self.importer.unsupported(
                &node.at,
                "lights are sampled in the medium, whatever \"sample_emitters\" says",
            );
        }
        let is_spectral = node.or("has_spectral_extinction", true)?;
        if self.document.is_old && node.param("sigma_s").or(node.param("sigma_a")).is_some() {
            let mut part =
                |name| self.color(node, name, 0.0, Quantity::Coefficient).map(|part| part * scale);
            return Ok(Medium::homogeneous(
                Coefficients::from_parts(part("sigma_a")?, part("sigma_s")?),
                g,
            ));
        }
        let density_name = if self.document.is_old && node.peek("density").is_some() {
            "density"
        } else {
            "sigma_t"
        };
        let (extinction, density) = self.volume(node, density_name, 1.0, Quantity::Coefficient)?;
        if !is_spectral && extinction != Rgb::splat(extinction.x) {
            self.importer.unsupported(
                &node.at,
                "the extinction is coloured, whatever \"has_spectral_extinction\" says",
            );
        }
        let is_sampled = node
            .peek(density_name)
            .is_some_and(|it| it.get::<&Node>().is_ok_and(|it| it.kind == "spectrum"));
        if is_sampled && extinction.max_element() > 1.0 {
            self.importer.unsupported(
                &node.at,
                "a spectrum for the extinction may exceed 1 here, but Mitsuba clips it",
            );
        }
        let (albedo, albedo_grid) = self.volume(node, "albedo", 0.75, Quantity::Reflectance)?;
        let coefficients = Coefficients::new(extinction * scale, albedo);
        if !matches!(&*node.kind, "homogeneous" | "heterogeneous") {
            self.importer.substitute(
                node,
                "homogeneous heterogeneous",
                "it is taken as homogeneous",
            )?;
        }
        match (&*node.kind, &density) {
            ("heterogeneous", None) => self.importer.unsupported(
                &node.at,
                "a constant density fills its whole shape, not only its own box",
            ),
            ("homogeneous", Some(_)) => self.importer.unsupported(
                &node.at,
                "a \"homogeneous\" medium with a grid is taken as \"heterogeneous\"",
            ),
            _ => {}
        }
        if density.is_none() && albedo_grid.is_some() {
            self.importer.unsupported(
                &node.at,
                "a grid of albedos without a grid of densities is taken as 1",
            );
        }
        Ok(match density {
            Some(density) => {
                Medium::grid(GridMedium { density, coefficients, albedo: albedo_grid }, g)
            }
            None => Medium::homogeneous(coefficients, g),
        })
    }

    /// A colour, and the grid that it is multiplied by.
    fn volume(
        &mut self,
        medium: &'a Node,
        name: &'static str,
        default: f64,
        quantity: Quantity,
    ) -> Result<(Rgb, Option<Volume>)> {
        let child = medium.param(name).map(|param| self.node_of(param)).transpose()?.flatten();
        let Some(child) = child.filter(|child| child.role == "volume") else {
            return Ok((self.color(medium, name, default, quantity)?, None));
        };
        self.read_node(child, |reader, node| match &*node.kind {
            "gridvolume" => {
                let path = reader.file(node)?;
                let (grid, declared_box) = reader.importer.grid(&path)?;
                // Only Mitsuba 0.6 has "density", and there a grid always lies in its box.
                let in_box = node.or(
                    "use_grid_bbox",
                    reader.document.is_old && medium.peek("density").is_some(),
                )?;
                let to_world =
                    if in_box { to_world(node)? * declared_box } else { to_world(node)? };
                pathscope_render::check_transform(to_world)
                    .map_err(|cause| node.at.error(cause))?;
                let nearest = node
                    .choice("filter_type", &[("trilinear", false), ("nearest", true)])?
                    .unwrap_or(false);
                if node.or("wrap_mode", "clamp")? != "clamp" {
                    reader
                        .importer
                        .unsupported(&node.at, "a grid's \"wrap_mode\" is taken as \"clamp\"");
                }
                if let Some(param) = node.param("max_value") {
                    reader.importer.note(
                        &param.at,
                        "\"max_value\" is not needed: the grid's own maximum is used",
                    );
                }
                node.ignore(&["raw", "accel"]);
                Ok((Rgb::ONE, Some(Volume { grid, to_world, nearest })))
            }
            "constvolume" => {
                node.ignore(&["to_world"]);
                Ok((reader.color(node, "value", 1.0, quantity)?, None))
            }
            _ => reader
                .importer
                .substitute(node, "gridvolume constvolume", "a constant is used")
                .map(|()| (Rgb::splat(default), None)),
        })
    }

    fn mean_cosine(&mut self, node: &'a Node) -> Result<f64> {
        match &*node.kind {
            "isotropic" => Ok(0.0),
            "hg" => Ok(node.or("g", MeanCosine(0.8))?.0),
            _ => self.importer.substitute(node, PHASES, "scattering is isotropic").map(|()| 0.0),
        }
    }
}
