//! What MTL's statements mean for a path tracer.

use glam::{DVec2, Vec2};
use pathscope_events::Rgb;
use pathscope_render::{
    Bitmap, Channel, Dielectric, Emission, Material, Mesh, MetallicRoughness, Relief, ReliefMap,
    Texture,
};

use super::map::Map;
use super::mtl::MtlMaterial;
use crate::diagnostic::{Location, Result, nearest};
use crate::images::Encoding;
use crate::importer::{Asset, Importer};
use crate::mesh::tangents::{self, UvSet};

const VALUES: &[&str] =
    &["Kd", "Ks", "Ke", "Ns", "Ni", "Tf", "d", "Tr", "illum", "Pr", "Pm", "Pc", "Pcr"];
const COLOR_MAPS: &[&str] = &["map_Kd", "map_Ks", "map_Ke"];
const NUMBER_MAPS: &[&str] = &["map_d", "map_Pr", "map_Pm", "norm", "bump", "map_Bump"];

/// The head-on reflectance of a highlight with a `Ks` of 1. The usual 0.5 gives plastic's 4%.
const FULL_HIGHLIGHT: f64 = 0.08;

struct Converter<'a> {
    importer: &'a mut Importer,
    definition: &'a MtlMaterial,
    obj: &'a Location,
    is_textured: bool,
}

/// Decodes the images of these materials on all cores.
pub(super) fn read_ahead<'a>(
    importer: &mut Importer,
    definitions: impl Iterator<Item = &'a MtlMaterial>,
    obj: &Location,
) {
    let mut assets = Vec::new();
    for definition in definitions {
        assets.extend(COLOR_MAPS.iter().chain(NUMBER_MAPS).filter_map(|keyword| {
            let path = Map::new(definition.get(keyword)?).locate(&mut importer.search, obj)?;
            Some(Asset::Image(path, encoding(keyword)))
        }));
    }
    importer.read_ahead(assets);
}

/// The material of a mesh and its glow. The mesh gains the attributes that they need.
pub(super) fn convert(
    importer: &mut Importer,
    definition: &MtlMaterial,
    mesh: &mut Mesh,
    obj: &Location,
) -> Result<(Material, Option<Emission>)> {
    let mut converter = Converter { importer, definition, obj, is_textured: false };
    converter.report_losses();
    let glass = converter.glass()?;
    let opacity = converter.opacity(glass.is_some())?;
    let mut material = glass.map_or_else(|| converter.opaque(), Ok)?.two_sided();
    if let Some(relief) = converter.relief(mesh)? {
        material = material.with_relief(Relief::new(relief));
    }
    if opacity.constant() != Some(Rgb::ONE) {
        material = material.cut_out(opacity.clone());
    }
    let radiance = converter.mapped("Ke", 0.0)?.times(opacity);
    if converter.is_textured && mesh.uvs.is_empty() {
        importer
            .repaired(obj, "textured faces have no texture coordinates; they are taken as 0, 0");
        mesh.uvs = vec![Vec2::Y; mesh.positions.len()];
    }
    Ok((material, (radiance.mean() != Rgb::ZERO).then(|| Emission::new(radiance))))
}

fn encoding(keyword: &str) -> Encoding {
    if COLOR_MAPS.contains(&keyword) { Encoding::Srgb } else { Encoding::Linear }
}

impl Converter<'_> {
    fn glass(&mut self) -> Result<Option<Material>> {
        let (definition, ior) = (self.definition, self.definition.number("Ni")?);
        let is_glass = match definition.number("illum")? {
            Some(6.0 | 7.0) => true,
            // Maya writes this model for opaque materials too.
            Some(4.0) => self.dissolve()? < 1.0 && ior > Some(1.0),
            _ => false,
        };
        let filter = definition.color("Tf")?.filter(|filter| *filter != Rgb::ZERO);
        if !is_glass && filter.is_some_and(|filter| filter != Rgb::ONE) {
            self.unsupported("Tf", "Tf is ignored where illum does not ask for glass");
        }
        Ok(is_glass.then(|| {
            let transmittance = filter.unwrap_or(Rgb::ONE).min(Rgb::ONE).into();
            let clear = Dielectric::new(ior.filter(|ior| *ior > 0.0).unwrap_or(1.5));
            Dielectric { transmittance, ..clear }.into()
        }))
    }

    fn opaque(&mut self) -> Result<Material> {
        let color = self.mapped("Kd", 0.5)?;
        let is_physical =
            ["Pr", "Pm", "map_Pr", "map_Pm"].iter().any(|key| self.definition.get(key).is_some());
        if !is_physical {
            return self.phong(color);
        }
        Ok(MetallicRoughness {
            color,
            metallic: self.mapped("Pm", 0.0)?,
            roughness: self.mapped("Pr", 0.5)?,
            ior: self.definition.number("Ni")?.filter(|ior| *ior > 1.0).unwrap_or(1.5),
            clearcoat: self.definition.number("Pc")?.unwrap_or(0.0).into(),
            clearcoat_roughness: self.definition.number("Pcr")?.unwrap_or(0.0).into(),
            ..MetallicRoughness::default()
        }
        .into())
    }

    fn phong(&mut self, color: Texture) -> Result<Material> {
        let (model, specular) = (self.definition.number("illum")?, self.mapped("Ks", 0.0)?);
        if matches!(model, Some(0.0 | 1.0)) || specular.mean() == Rgb::ZERO {
            return Ok(Material::diffuse(color));
        }
        self.unsupported("Ks", "Phong highlights (Ks and Ns) are approximated by GGX");
        let is_mirror = matches!(model, Some(3.0 | 5.0 | 8.0));
        let strength = if is_mirror || color.mean() == Rgb::ZERO { 1.0 } else { FULL_HIGHLIGHT };
        let default_exponent = if is_mirror { f64::INFINITY } else { 10.0 };
        let exponent = self.definition.number("Ns")?.unwrap_or(default_exponent);
        // The usual match of a Blinn-Phong exponent to a microfacet width.
        let alpha = (2.0 / (exponent + 2.0)).sqrt();
        Ok(MetallicRoughness {
            color,
            metallic: 0.0.into(),
            roughness: alpha.sqrt().into(),
            // With this index the specular colour is the whole of the head-on reflectance.
            ior: 0.0,
            specular_color: specular.times(strength),
            ..MetallicRoughness::default()
        }
        .into())
    }

    /// `d`, or else the opposite of `Tr`.
    fn dissolve(&self) -> Result<f64> {
        let opposite = self.definition.number("Tr")?.map(|clear| 1.0 - clear);
        Ok(self.definition.number("d")?.or(opposite).unwrap_or(1.0).clamp(0.0, 1.0))
    }

    /// For glass, `d` only says again that it is clear.
    fn opacity(&mut self, is_glass: bool) -> Result<Texture> {
        let dissolve = if is_glass { 1.0 } else { self.dissolve()? };
        if let Some(statement) = self.definition.get("d").or(self.definition.get("Tr"))
            && dissolve == 0.0
        {
            let message = format!("material {:?} is wholly transparent", self.definition.name);
            self.importer.note(&statement.at, message);
        }
        let Some(mut mask) = self.bitmap("map_d")? else { return Ok(dissolve.into()) };
        if mask.channel == Channel::Color && mask.image.mean().w < 1.0 {
            mask.channel = Channel::Alpha;
        }
        Ok(Texture::from(mask).times(dissolve))
    }

    fn relief(&mut self, mesh: &mut Mesh) -> Result<Option<ReliefMap>> {
        for keyword in ["norm", "bump", "map_Bump"] {
            let Some(statement) = self.definition.get(keyword) else { continue };
            let Some(bitmap) = self.bitmap(keyword)? else { continue };
            let strength = Map::new(statement).number("-bm", 0, 1.0)?;
            if keyword == "norm" || looks_like_normals(&bitmap) {
                tangents::generate(mesh, UvSet::First);
                return Ok(Some(ReliefMap::Normals(bitmap.into(), DVec2::splat(strength))));
            }
            // MTL gives heights no unit. This one makes a sharp edge a slope of 1 at any scale.
            let height = strength * texel_size(mesh, &bitmap);
            return Ok(Some(ReliefMap::Heights(Texture::from(bitmap).times(height))));
        }
        Ok(None)
    }

    /// A value times its map. Exporters write 0 for a value that a map replaces.
    fn mapped(&mut self, keyword: &str, default: f64) -> Result<Texture> {
        let most = if keyword == "Ke" { Rgb::INFINITY } else { Rgb::ONE };
        let value = self.definition.color(keyword)?.map(|value| value.min(most));
        Ok(match self.bitmap(&format!("map_{keyword}"))? {
            Some(map) => {
                Texture::from(map).times(value.filter(|v| *v != Rgb::ZERO).unwrap_or(Rgb::ONE))
            }
            None => value.unwrap_or(Rgb::splat(default)).into(),
        })
    }

    fn bitmap(&mut self, keyword: &str) -> Result<Option<Bitmap>> {
        let Some(statement) = self.definition.get(keyword) else { return Ok(None) };
        let bitmap = Map::new(statement).bitmap(self.importer, encoding(keyword), self.obj)?;
        self.is_textured |= bitmap.is_some();
        Ok(bitmap)
    }

    fn unsupported(&mut self, keyword: &str, message: &str) {
        let at = self.definition.get(keyword).map_or(self.obj, |statement| &statement.at);
        self.importer.unsupported(at, message);
    }

    fn report_losses(&mut self) {
        let known = || [VALUES, COLOR_MAPS, NUMBER_MAPS].into_iter().flatten().copied();
        for statement in &self.definition.statements {
            let (keyword, at) = (&statement.keyword, &statement.at);
            let is = |other: &str| keyword.eq_ignore_ascii_case(other);
            if statement.is_exotic() {
                self.importer.unsupported(at, format!("this form of {keyword} is ignored"));
            } else if known().any(is) || statement.color() == Ok(Rgb::ZERO) {
                // Exporters list every effect that they know, at 0 where it is off.
            } else if is("Ka") || is("map_Ka") {
                self.importer.note(at, "ambient colours are not used: rays find the ambient light");
            } else {
                let similar = nearest(keyword, known());
                let help =
                    similar.map(|name| format!("; did you mean {name:?}?")).unwrap_or_default();
                self.importer
                    .unsupported(at, format!("the MTL statement {keyword:?} is ignored{help}"));
            }
        }
    }
}

/// Exporters put normal maps under `map_Bump` too. They are lilac where heights are grey.
fn looks_like_normals(bitmap: &Bitmap) -> bool {
    let mean = bitmap.image.mean();
    bitmap.channel == Channel::Color && mean.z > mean.x.min(mean.y) + 0.2
}

/// The mean side of a texel on a mesh.
fn texel_size(mesh: &Mesh, bitmap: &Bitmap) -> f64 {
    let (mut area, mut uv_area) = (0.0, 0.0);
    for corners in &mesh.triangles {
        let [a, b, c] = corners.map(|i| mesh.positions[i as usize]);
        area += (b - a).cross(c - a).length();
        let [a, b, c] = corners.map(|i| mesh.uvs.get(i as usize).copied().unwrap_or_default());
        uv_area += f64::from((b - a).perp_dot(c - a).abs());
    }
    let per_image = (bitmap.image.width() * bitmap.image.height()) as f64;
    let texels = uv_area * bitmap.transform.matrix2.determinant().abs() * per_image;
    if texels > 0.0 { (area / texels).sqrt() } else { 0.0 }
}
