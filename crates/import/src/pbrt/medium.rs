//! pbrt's media.

use std::sync::Arc;

use glam::{DAffine3, DVec3, USizeVec3};
use pathscope_events::{MediumId, Rgb};
use pathscope_render::{Coefficients, Grid, GridMedium, Medium, Volume, check_transform};

use super::document::{Entity, NameUse, Namespace};
use super::medium_presets::{PRESETS, Parts, WHOLE_MILK};
use super::{Reader, tuples};
use crate::diagnostic::{Result, nearest};
use crate::node::{Count, MeanCosine, Node};

const MEDIA: &str = "homogeneous uniformgrid rgbgrid heterogeneous nanovdb cloud";

impl<'a> Reader<'a> {
    /// Gives `None` for vacuum, and for a medium that is ignored.
    pub(super) fn medium(&mut self, mention: Option<&NameUse>) -> Result<Option<MediumId>> {
        let Some(mention) = mention else { return Ok(None) };
        let Some(entity) = self.look_up(Namespace::Medium, mention, "it is a vacuum")? else {
            return Ok(None);
        };
        if !self.has_media {
            let message = "this integrator ignores media, as in pbrt; \"volpath\" renders them";
            self.importer.note(&entity.at, message);
            self.importer.lints.ignored_medium(entity);
            return Ok(None);
        }
        if let Some(id) = self.cache.media.get(&entity.order) {
            return Ok(*id);
        }
        let medium = self.read_node(entity, Self::make_medium)?;
        let keys = ["sigma_s", "sigma_a", "preset", "scale", "density"];
        self.importer.lints.expect_one_of(entity, Some(&mention.name), &keys);
        let id = medium.map(|medium| self.importer.description.add_medium(&*mention.name, medium));
        self.cache.media.insert(entity.order, id);
        Ok(id)
    }

    fn make_medium(&mut self, entity: &'a Entity) -> Result<Option<Medium>> {
        let (scale, g) = (entity.not_negative("scale", 1.0)?, mean_cosine(entity)?);
        let mut scaled = || -> Result<_> {
            let default = if self.document.is_v3 { WHOLE_MILK } else { [[1.0; 3]; 2] };
            let (absorption, scattering) = self.coefficients(entity, "preset", default)?;
            Ok(Coefficients::from_parts(absorption * scale, scattering * scale))
        };
        Ok(Some(match &*entity.kind {
            "homogeneous" => Medium::homogeneous(scaled()?, g),
            "uniformgrid" | "heterogeneous" => {
                let param = entity.required("density")?;
                let density = volume(entity, tuples::<1>(Some(param))?, Edge::Fading)?;
                Medium::grid(GridMedium { density, coefficients: scaled()?, albedo: None }, g)
            }
            "rgbgrid" => Medium::grid(rgb_grid(entity, scale)?, g),
            _ => return self.importer.substitute(entity, MEDIA, "it is left empty").map(|()| None),
        }))
    }

    /// Absorption and scattering. A preset, named by the parameter `preset`, stands in for `default`.
    pub(super) fn coefficients(
        &mut self,
        entity: &'a Entity,
        preset: &'static str,
        mut default: Parts,
    ) -> Result<(Rgb, Rgb)> {
        if let Some(param) = entity.param(preset) {
            let name: &str = param.get()?;
            let known = PRESETS.iter().map(|(known, _)| *known);
            if nearest(name, known).is_some() {
                default = param.choice(PRESETS)?;
                // In version 4 a preset has the last word, and coefficients beside it stay unread.
                if !self.document.is_v3 {
                    return Ok(default.map(Rgb::from).into());
                }
            } else if !name.is_empty() {
                self.importer.unsupported(&param.at, format!("the preset {name:?} is ignored"));
            }
        }
        let [absorption, scattering] = default.map(Rgb::from);
        Ok((self.color(entity, "sigma_a", absorption)?, self.color(entity, "sigma_s", scattering)?))
    }
}

pub(super) fn mean_cosine(node: &Node) -> Result<f64> {
    Ok(node.or("g", MeanCosine(0.0))?.0)
}

fn rgb_grid(entity: &Entity, scale: f64) -> Result<GridMedium> {
    let (absorption, scattering) =
        (tuples(entity.param("sigma_a"))?, tuples(entity.param("sigma_s"))?);
    let count = absorption.len().max(scattering.len());
    if [absorption, scattering].iter().any(|part| ![0, count].contains(&part.len())) {
        return Err(entity
            .at
            .error("\"sigma_a\" and \"sigma_s\" must have as many values as each other"));
    }
    let to_srgb = entity.color_space.to_adapted_srgb();
    let voxel = |index: usize| {
        let part = |part: &[[f64; 3]]| {
            part.get(index).map_or(Rgb::ONE, |it| (to_srgb * Rgb::from(*it)).max(Rgb::ZERO))
        };
        let both = Coefficients::from_parts(part(absorption), part(scattering));
        (both.extinction.to_array(), both.albedo.to_array())
    };
    let (extinctions, albedos): (Vec<_>, Vec<_>) = (0..count).map(voxel).unzip();
    Ok(GridMedium {
        density: volume(entity, &extinctions, Edge::Fading)?,
        albedo: Some(volume(entity, &albedos, Edge::Constant)?),
        coefficients: Coefficients::new(Rgb::splat(scale), Rgb::ONE),
    })
}

/// What a grid does beyond the centres of its outermost voxels.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    /// It blends towards zero as in pbrt, for which our grids need a border of empty voxels.
    Fading,
    Constant,
}

fn volume<const N: usize>(entity: &Entity, voxels: &[[f64; N]], edge: Edge) -> Result<Volume> {
    let side = |name| entity.or(name, Count(1)).map(|Count(count)| count as usize);
    let size = USizeVec3::new(side("nx")?, side("ny")?, side("nz")?);
    if size.x.saturating_mul(size.y).saturating_mul(size.z) != voxels.len() {
        let (USizeVec3 { x, y, z }, count) = (size, voxels.len());
        return Err(entity
            .at
            .error(format!("a grid of {x} x {y} x {z} voxels cannot have {count} values")));
    }
    let border = usize::from(edge == Edge::Fading);
    let padded = size + 2 * border;
    let mut values = vec![[0.0; N]; padded.element_product()];
    for (index, row) in voxels.chunks(size.x).enumerate() {
        let (y, z) = (index % size.y + border, index / size.y + border);
        for (value, voxel) in values[(z * padded.y + y) * padded.x + border..].iter_mut().zip(row) {
            *value = voxel.map(|it| it as f32);
        }
    }
    let grid = Grid::new(padded.into(), values.into_flattened())
        .map_err(|_| entity.at.error("the values of a grid must be finite and not negative"))?;
    let (p0, p1) = (entity.or("p0", DVec3::ZERO)?, entity.or("p1", DVec3::ONE)?);
    let step = (p1 - p0).abs() / size.as_dvec3();
    let corner = DAffine3::from_translation(p0.min(p1) - step * border as f64);
    let to_world = entity.transform * corner * DAffine3::from_scale(step * padded.as_dvec3());
    check_transform(to_world).map_err(|cause| entity.at.error(cause))?;
    Ok(Volume { grid: Arc::new(grid), to_world, nearest: false })
}
