//! pbrt's lights.

use std::f64::consts::{PI, TAU};
use std::path::Path;
use std::sync::Arc;

use glam::DVec3;
use pathscope_events::{Rgb, luminance};
use pathscope_render::{
    Beam, Bitmap, Emission, Falloff, Image, Light, Texture, Wrap, check_transform,
};

use super::color::Quantity;
use super::document::Entity;
use super::{Reader, environment};
use crate::color_space::ColorSpace;
use crate::diagnostic::Result;
use crate::images::{Encoding, Meaning};
use crate::node::Node;
use crate::transform::sin_cos;

const LIGHTS: &str = "point spot distant infinite goniometric projection";
/// How many samples version 3 takes of a light.
const SAMPLE_COUNTS: &[&str] = &["samples", "nsamples"];

impl<'a> Reader<'a> {
    pub(super) fn light_source(&mut self, entity: &'a Entity) -> Result<()> {
        check_transform(entity.transform).map_err(|cause| entity.at.error(cause))?;
        let light = self.read_node(entity, Self::light)?;
        let key = if matches!(&*entity.kind, "infinite" | "distant") { "L" } else { "I" };
        let keys = [key, "scale", "power", "illuminance", "filename", "mapname"];
        self.importer.lints.expect_one_of(entity, Some(&entity.kind), &keys);
        self.importer.description.lights.push((entity.kind.clone(), light));
        Ok(())
    }

    fn light(&mut self, entity: &'a Entity) -> Result<Light> {
        entity.ignore(SAMPLE_COUNTS);
        Ok(match &*entity.kind {
            "infinite" => self.infinite(entity)?,
            "distant" => {
                let irradiance =
                    self.brightness(entity, "L")? * factor_for(entity, "illuminance", 1.0)?;
                Light::directional(direction(entity)?, irradiance)
            }
            "spot" => {
                let outer_angle = entity.positive("coneangle", 30.0)?.min(180.0);
                let inner_angle =
                    (outer_angle - entity.not_negative("conedeltaangle", 5.0)?).max(0.0);
                self.spot(entity, inner_angle, outer_angle)?
            }
            "projection" => {
                let half_angle = 0.5 * entity.positive("fov", 90.0)?.min(180.0);
                let spot = self.spot(entity, half_angle, half_angle)?;
                self.importer
                    .substitute(entity, LIGHTS, "a plain spot light is used")
                    .map(|()| spot)?
            }
            kind => {
                let intensity =
                    self.brightness(entity, "I")? * factor_for(entity, "power", 4.0 * PI)?;
                if kind != "point" {
                    self.importer.substitute(entity, LIGHTS, "a point light is used")?;
                }
                // Version 3 adds "from" after the transform.
                let moved = entity.transform.translation + entity.or("from", DVec3::ZERO)?;
                Light::point(if self.document.is_v3 { moved } else { position(entity)? }, intensity)
            }
        })
    }

    fn spot(&mut self, entity: &'a Entity, inner_angle: f64, outer_angle: f64) -> Result<Light> {
        let mut falloff = Falloff::Smooth;
        if self.document.is_v3 && inner_angle < outer_angle {
            self.approximated(entity, "one that fades by a square, not a fourth power");
            falloff = Falloff::Quadratic;
        }
        let solid_angle = TAU * (1.0 - 0.5 * (sin_cos(inner_angle).1 + sin_cos(outer_angle).1));
        let intensity = self.brightness(entity, "I")? * factor_for(entity, "power", solid_angle)?;
        let beam = Beam { direction: direction(entity)?, inner_angle, outer_angle, falloff };
        Ok(Light::spot(position(entity)?, intensity, beam))
    }

    fn infinite(&mut self, entity: &'a Entity) -> Result<Light> {
        let scale = self.brightness(entity, "L")?;
        let param = entity.param("filename").or(entity.param("mapname"));
        let Some(param) = param.filter(|param| param.get::<&str>() != Ok("")) else {
            return Ok(Light::sky(scale * factor_for(entity, "illuminance", PI)?));
        };
        let path = self.file(param)?;
        let source = self.light_image(&path, sky_encoding(self.document.is_v3))?;
        let is_equal_area = param.name == "filename" && source.width() == source.height();
        if param.name == "filename" && !is_equal_area {
            let message =
                format!("{path:?} is not square, so it is taken as a latitude-longitude map");
            self.importer.repaired(&param.at, message);
        }
        let resample =
            if is_equal_area { environment::from_equal_area } else { environment::from_lat_long };
        let map = self.cache.skies.entry((Arc::as_ptr(&source), is_equal_area));
        let map = Arc::clone(map.or_insert_with(|| resample(&source).into()));
        // pbrt measures half of a map's true illuminance, and scenes are lit to suit.
        let factor = match entity.or("illuminance", 0.0)? {
            ..=0.0 => 1.0,
            _ => factor_for(entity, "illuminance", 0.5 * environment::illuminance(&map))?,
        };
        Ok(Light::environment(
            map,
            scale * factor,
            entity.transform.matrix3 * environment::TO_LIGHT,
        ))
    }

    /// `area` gives the area that the light's power, if it has one, is spread over.
    pub(super) fn emission(
        &mut self,
        entity: &'a Entity,
        area: impl FnOnce(&mut Self) -> f64,
    ) -> Result<Emission> {
        let two_sided = entity.or("twosided", false)?;
        let has_power = entity.or("power", 0.0)? > 0.0;
        let mut radiance = match self.cache.radiances.get(&entity.order) {
            Some(radiance) => radiance.clone(),
            None => self.read_node(entity, Self::radiance)?,
        };
        self.cache.radiances.insert(entity.order, radiance.clone());
        if has_power {
            let sides = if two_sided { 2.0 } else { 1.0 };
            let image = self.lamp_image(entity)?;
            let unit_power = PI * sides * area(self) * luminance(image.mean());
            radiance = radiance.times(factor_for(entity, "power", unit_power)?);
        }
        let mut emission = Emission::new(radiance);
        emission.two_sided = two_sided;
        Ok(emission)
    }

    fn radiance(&mut self, entity: &'a Entity) -> Result<Texture> {
        entity.ignore(SAMPLE_COUNTS);
        let radiance = self.lamp_image(entity)?.times(self.brightness(entity, "L")?);
        if !matches!(&*entity.kind, "diffuse" | "area") {
            self.importer.substitute(entity, "diffuse", "a diffuse area light is used")?;
        }
        Ok(radiance)
    }

    /// An area light's image, or white.
    fn lamp_image(&mut self, entity: &Entity) -> Result<Texture> {
        let Some(param) = entity.param("filename") else { return Ok(1.0.into()) };
        let path = self.file(param)?;
        let image = self.light_image(&path, Encoding::Srgb)?;
        Ok(Bitmap { wrap: [Wrap::Clamp; 2], ..Bitmap::new(image) }.into())
    }

    fn light_image(&mut self, path: &Path, encoding: Encoding) -> Result<Arc<Image>> {
        let file = self.importer.image_file(path, encoding)?;
        let meaning = self.color_meaning(&file, path, Meaning::Color);
        Ok(self.importer.texels(&file, meaning))
    }

    /// A light's colour times its scale, as the film sees it.
    fn brightness(&mut self, entity: &'a Entity, name: &'static str) -> Result<Rgb> {
        let color = entity.param(name).map(|param| self.color_of(entity, param, Quantity::Light));
        // The default is the white of the colour space, unless an image gives the colour.
        let space =
            if entity.peek("filename").is_some() { ColorSpace::SRGB } else { entity.color_space };
        let brightness = color.unwrap_or(Ok(space.to_srgb() * Rgb::ONE))?
            * self.color(entity, "scale", Rgb::ONE)?
            * self.exposure;
        if brightness.is_finite() && brightness.min_element() >= 0.0 {
            Ok(brightness)
        } else {
            Err(entity.at.error(format!("{name:?} must be finite and not negative")))
        }
    }
}

/// Version 3 takes the bytes of an environment map as linear.
pub(super) fn sky_encoding(is_v3: bool) -> Encoding {
    if is_v3 { Encoding::Linear } else { Encoding::Srgb }
}

/// The factor that gives a light the power or illuminance that it asks for, if it does.
/// `unit` is what it has at a brightness of 1.
fn factor_for(node: &Node, name: &'static str, unit: f64) -> Result<f64> {
    let wanted = node.or(name, 0.0)?;
    Ok(if wanted > 0.0 && unit > 0.0 { wanted / unit } else { 1.0 })
}

fn position(entity: &Entity) -> Result<DVec3> {
    Ok(entity.transform.transform_point3(entity.or("from", DVec3::ZERO)?))
}

/// The way that the light travels.
fn direction(entity: &Entity) -> Result<DVec3> {
    let local = entity.or("to", DVec3::Z)? - entity.or("from", DVec3::ZERO)?;
    let direction = entity.transform.transform_vector3(local).try_normalize();
    direction.ok_or_else(|| entity.at.error("\"from\" and \"to\" are the same point"))
}
