//! Turns pbrt's colours and spectra into linear sRGB.

use std::sync::Arc;

use pathscope_events::{Rgb, luminance};

use super::Reader;
use super::document::Entity;
use crate::color_space::{ACES_WHITE, Chromaticity, D65, unit_xyz, xyz_to_srgb};
use crate::diagnostic::{Location, Result, nearest};
use crate::node::{Node, Param, Value};
use crate::presets;
use crate::spectrum::{self, Spectrum};

/// The CIE's standard illuminants, and the white of ACES.
const ILLUMINANTS: &[(&str, Chromaticity)] = &[
    ("stdillum-A", [0.44757, 0.40745]),
    ("stdillum-D50", [0.34567, 0.35850]),
    ("stdillum-D65", D65),
    ("stdillum-F1", [0.3131, 0.3371]),
    ("stdillum-F2", [0.3721, 0.3751]),
    ("stdillum-F3", [0.4091, 0.3941]),
    ("stdillum-F4", [0.4402, 0.4031]),
    ("stdillum-F5", [0.3138, 0.3452]),
    ("stdillum-F6", [0.3779, 0.3882]),
    ("stdillum-F7", [0.3129, 0.3292]),
    ("stdillum-F8", [0.3458, 0.3586]),
    ("stdillum-F9", [0.3741, 0.3727]),
    ("stdillum-F10", [0.3458, 0.3588]),
    ("stdillum-F11", [0.3805, 0.3769]),
    ("stdillum-F12", [0.4370, 0.4042]),
    ("illum-acesD60", ACES_WHITE),
];

/// Indices of refraction at 588 nm. pbrt's F5, F10 and F11 are Schott's SF5, SF10 and SF11.
const GLASSES: &[(&str, f64)] = &[
    ("glass-BK7", 1.5168),
    ("glass-BAF10", 1.6700),
    ("glass-FK51A", 1.4866),
    ("glass-LASF9", 1.8503),
    ("glass-F5", 1.6727),
    ("glass-F10", 1.7283),
    ("glass-F11", 1.7847),
];

const METALS: [&str; 7] = ["Ag", "Al", "Au", "Cu", "CuZn", "MgO", "TiO2"];
const BRASS: (Rgb, Rgb) = (Rgb::new(0.444, 0.527, 1.094), Rgb::new(3.695, 2.765, 1.829));

/// What a spectrum stands for, which decides how it becomes a colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quantity {
    /// A reflectance or a coefficient, of which a flat spectrum is grey.
    Factor,
    Light,
}

impl<'a> Reader<'a> {
    /// A reflectance or a coefficient that cannot vary over a surface.
    pub(super) fn color(
        &mut self,
        entity: &'a Entity,
        name: &'static str,
        default: Rgb,
    ) -> Result<Rgb> {
        let texture = self.texture(entity, name, default)?;
        Ok(self.mean(entity, name, &texture))
    }

    /// An index of refraction, which is the same for all colours.
    pub(super) fn ior(
        &mut self,
        entity: &'a Entity,
        name: &'static str,
        default: f64,
    ) -> Result<f64> {
        let Some(param) = entity.param(name) else { return Ok(default) };
        let texture = self.number_texture(entity, name, default)?;
        if matches!(param.value, Value::Node(_)) {
            self.importer
                .unsupported(&param.at, "dispersion is ignored: glass has one index of refraction");
        }
        let ior = self.mean(entity, name, &texture).y;
        if ior > 0.0 { Ok(ior) } else { Err(param.must_be("above 0")) }
    }

    pub(super) fn color_of(
        &mut self,
        entity: &Entity,
        param: &Param,
        quantity: Quantity,
    ) -> Result<Rgb> {
        let color = match &param.value {
            Value::Node(node) => self.spectrum(node, quantity)?,
            Value::Numbers(grey) if grey.len() == 1 => return Ok(Rgb::splat(grey[0])),
            _ if quantity == Quantity::Light => {
                entity.color_space.to_srgb() * param.get::<Rgb>()?
            }
            _ => entity.color_space.to_adapted_srgb() * param.get::<Rgb>()?,
        };
        if !color.is_finite() {
            return Err(param.at.error(format!("{:?} gives no finite colour", param.name)));
        }
        if color.min_element() < -1e-6 {
            self.importer.unsupported(&param.at, "colours outside sRGB are clipped to it");
        }
        Ok(color.max(Rgb::ZERO))
    }

    fn spectrum(&mut self, node: &Node, quantity: Quantity) -> Result<Rgb> {
        let param = &node.params[0];
        let is_light = quantity == Quantity::Light;
        // Version 3 takes every spectrum for light, and holds its first and last values.
        let is_v3 = self.document.is_v3;
        let convert = |spectrum: &dyn Fn(f64) -> f64| {
            if is_light || is_v3 {
                spectrum::radiance(spectrum)
            } else {
                spectrum::reflectance(spectrum)
            }
        };
        let sampled = |samples: &Spectrum| match is_v3 {
            true => Ok(convert(&|nm| samples.held_at(nm))),
            false => samples.check_extent(&param.at).map(|()| convert(&|nm| samples.at(nm))),
        };
        let color = match (&*node.kind, &param.value) {
            ("xyz", _) => return Ok(xyz_to_srgb(param.get()?)),
            ("blackbody", _) => {
                let (kelvin, scale) = match *param.get::<&[f64]>()? {
                    [kelvin] if kelvin > 0.0 => (kelvin, 1.0),
                    [kelvin, scale] if kelvin > 0.0 => (kelvin, scale),
                    _ => return Err(param.must_be("a temperature above 0")),
                };
                // pbrt divides by the peak, which Wien's law locates.
                let planck = spectrum::blackbody(kelvin);
                convert(&planck) * scale / planck(2.897_772e6 / kelvin)
            }
            (_, Value::Text(name)) => match named_spectrum(name, &param.at)? {
                Some(color) => color,
                None => sampled(&*self.spectrum_file(param)?)?,
            },
            _ => sampled(&Spectrum::new(param.get()?, &param.at)?)?,
        };
        // Version 4 takes only the hue of a light from its spectrum.
        let is_normalised = is_light && !self.document.is_v3 && luminance(color) > 0.0;
        Ok(if is_normalised { color / luminance(color) } else { color })
    }

    fn spectrum_file(&mut self, param: &Param) -> Result<Arc<Spectrum>> {
        let name: &str = param.get()?;
        let path = self.file(param).map_err(|missing| {
            let metals =
                METALS.map(|metal| ["eta", "k"].map(|part| format!("metal-{metal}-{part}")));
            let known = metals.as_flattened().iter().map(String::as_str);
            let known =
                known.chain(GLASSES.iter().map(|it| it.0)).chain(ILLUMINANTS.iter().map(|it| it.0));
            nearest(name, known).map_or(missing, |meant| {
                param.at.error(format!("unknown spectrum {name:?}; did you mean {meant:?}?"))
            })
        })?;
        self.importer.assets.spectrum(&path)
    }
}

fn named_spectrum(name: &str, at: &Location) -> Result<Option<Rgb>> {
    let parts = name.strip_prefix("metal-").and_then(|rest| rest.split_once('-'));
    if let Some((metal, part @ ("eta" | "k"))) = parts.filter(|(metal, _)| METALS.contains(metal)) {
        let (eta, k) = if metal == "CuZn" { BRASS } else { presets::metal(metal, at)? };
        return Ok(Some(if part == "eta" { eta } else { k }));
    }
    let glass = GLASSES.iter().find(|(known, _)| *known == name).map(|(_, ior)| Rgb::splat(*ior));
    let illuminant = ILLUMINANTS.iter().find(|(known, _)| *known == name);
    Ok(glass.or(illuminant.map(|(_, white)| xyz_to_srgb(unit_xyz(*white)))))
}
