//! What MTL's statements mean for a path tracer.

use glam::{DVec2, Vec2};
use pathscope_events::Rgb;
use pathscope_render::{
    Bitmap, Channel, Dielectric, Emission, Material, Mesh, MetallicRoughness, Relief, ReliefMap,
    Texture,
};

use super::map::Map;
use super::mtl::{MtlMaterial, Statement};
use crate::assets::Asset;
use crate::diagnostic::{Location, Result, did_you_mean};
use crate::images::Encoding;
use crate::importer::Importer;
use crate::mesh::tangents::{self, UvLayout};

const VALUES: &[&str] =
    &["Kd", "Ks", "Ke", "Ns", "Ni", "Tf", "d", "Tr", "illum", "Pr", "Pm", "Pc", "Pcr"];
const COLOR_MAPS: &[&str] = &["map_Kd", "map_Ks", "map_Ke"];
const BUMP_MAPS: [&str; 3] = ["norm", "bump", "map_Bump"];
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
            let path = Map::new(definition.peek(keyword)?).locate(&mut importer.search, obj)?;
            Some(Asset::Image(path, encoding(keyword)))
        }));
    }
    importer.read_ahead(assets);
}

/// What an MTL material is for all the meshes that use it.
pub(super) struct Converted {
    /// Without its relief and its holes.
    surface: Material,
    opacity: Texture,
    bumps: Option<Bumps>,
    is_textured: bool,
    /// The whole material, once it is made, unless it depends on the mesh.
    shared: Option<Material>,
    pub emission: Option<Emission>,
}

struct Bumps {
    bitmap: Bitmap,
    strength: f64,
    are_normals: bool,
}

impl Converted {
    pub fn new(importer: &mut Importer, definition: &MtlMaterial, obj: &Location) -> Result<Self> {
        let mut converter = Converter { importer, definition, obj, is_textured: false };
        let glass = converter.glass()?;
        let opacity = converter.opacity(glass.is_some())?;
        let surface = glass.map_or_else(|| converter.opaque(), Ok)?.two_sided();
        let bumps = converter.bumps()?;
        let radiance = converter.mapped("Ke", 0.0)?.times(opacity.clone());
        converter.report_unread();
        let emission = (radiance.mean() != Rgb::ZERO).then(|| Emission::new(radiance));
        Ok(Self {
            surface,
            opacity,
            bumps,
            is_textured: converter.is_textured,
            shared: None,
            emission,
        })
    }

    /// The material of a mesh, which gains the attributes that it needs.
    pub fn dress(&mut self, importer: &mut Importer, mesh: &mut Mesh, obj: &Location) -> Material {
        let relief = self.bumps.as_ref().map(|bumps| bumps.relief(mesh));
        if self.is_textured && mesh.uvs.is_empty() {
            importer.repaired(
                obj,
                "textured faces have no texture coordinates; they are taken as 0, 0",
            );
            mesh.uvs = vec![Vec2::Y; mesh.positions.len()];
        }
        if let Some(shared) = &self.shared {
            return shared.clone();
        }
        let depends_on_mesh = matches!(relief, Some(ReliefMap::Heights(_)));
        let mut material = self.surface.clone();
        if let Some(relief) = relief {
            material = material.with_relief(Relief::new(relief));
        }
        if self.opacity.constant() != Some(Rgb::ONE) {
            material = material.cut_out(self.opacity.clone());
        }
        self.shared = (!depends_on_mesh).then(|| material.clone());
        material
    }
}

impl Bumps {
    fn relief(&self, mesh: &mut Mesh) -> ReliefMap {
        let texture = Texture::from(self.bitmap.clone());
        if self.are_normals {
            tangents::generate(mesh, UvLayout::of(&self.bitmap));
            return ReliefMap::Normals(texture, DVec2::splat(self.strength));
        }
        // MTL gives heights no unit. This one makes a sharp edge a slope of 1 at any scale.
        ReliefMap::Heights(texture.times(self.strength * texel_size(mesh, &self.bitmap)))
    }
}

fn encoding(keyword: &str) -> Encoding {
    if COLOR_MAPS.contains(&keyword) { Encoding::Srgb } else { Encoding::Linear }
}

impl Converter<'_> {
    fn glass(&mut self) -> Result<Option<Material>> {
        let (definition, ior) = (self.definition, self.definition.number("Ni")?);
        let model = definition.number("illum")?;
        let is_glass = match model {
            Some(6.0 | 7.0) => true,
            // Maya writes this model for opaque materials too.
            Some(4.0) => self.dissolve()? < 1.0 && ior > Some(1.0),
            _ => false,
        };
        if let Some(model) = model.filter(|model| model.fract() != 0.0 || *model > 9.0) {
            self.unsupported("illum", &format!("illum {model} is taken as illum 2"));
        }
        let filter = self.value("Tf", 1.0)?.filter(|filter| *filter != Rgb::ZERO);
        if !is_glass {
            if filter.is_some_and(|filter| filter != Rgb::ONE) {
                self.unsupported("Tf", "Tf is ignored where illum does not ask for glass");
            }
            return Ok(None);
        }
        let clear = Dielectric::new(ior.filter(|ior| *ior > 0.0).unwrap_or(1.5));
        let glass = Material::from(Dielectric {
            transmittance: filter.unwrap_or(Rgb::ONE).into(),
            ..clear
        });
        // Blender writes these models for a painted surface that is partly clear.
        let is_lit = |it: &Statement| it.color() != Ok(Rgb::ZERO);
        let is_painted =
            definition.peek("Kd").is_some_and(is_lit) || definition.peek("map_Kd").is_some();
        let dissolve = self.dissolve()?;
        if model != Some(4.0) && is_painted && 0.0 < dissolve && dissolve < 1.0 {
            return Ok(Some(glass.blend(self.opaque()?.two_sided(), dissolve)));
        }
        Ok(Some(glass))
    }

    fn opaque(&mut self) -> Result<Material> {
        let color = self.mapped("Kd", 0.5)?;
        let is_physical =
            ["Pr", "Pm", "map_Pr", "map_Pm"].iter().any(|key| self.definition.peek(key).is_some());
        if !is_physical {
            return self.phong(color);
        }
        // These say the same again for programs that know only Phong's model.
        self.definition.ignore(&["Ns"]);
        if self.definition.peek("Ks").is_some_and(|it| it.color() == Ok(Rgb::splat(0.5))) {
            self.definition.ignore(&["Ks"]);
        }
        Ok(MetallicRoughness {
            color,
            metallic: self.mapped("Pm", 0.0)?,
            roughness: self.mapped("Pr", 0.5)?,
            ior: self.definition.number("Ni")?.filter(|ior| *ior > 1.0).unwrap_or(1.5),
            clearcoat: self.value("Pc", 1.0)?.map_or(0.0, |it| it.x).into(),
            clearcoat_roughness: self.value("Pcr", 1.0)?.map_or(0.0, |it| it.x).into(),
            ..MetallicRoughness::default()
        }
        .into())
    }

    fn phong(&mut self, color: Texture) -> Result<Material> {
        let (model, specular) = (self.definition.number("illum")?, self.mapped("Ks", 0.0)?);
        if matches!(model, Some(0.0 | 1.0)) || specular.mean() == Rgb::ZERO {
            self.definition.ignore(&["Ns"]);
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
    fn dissolve(&mut self) -> Result<f64> {
        let opposite = self.value("Tr", 1.0)?.map(|clear| 1.0 - clear.x);
        Ok(self.value("d", 1.0)?.map(|share| share.x).or(opposite).unwrap_or(1.0))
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

    fn bumps(&mut self) -> Result<Option<Bumps>> {
        for keyword in BUMP_MAPS {
            let Some(statement) = self.definition.get(keyword) else { continue };
            // Exporters write the one map under each of its keywords.
            let is_same = |other: &&str| {
                self.definition.peek(other).is_some_and(|it| it.rest == statement.rest)
            };
            self.definition.ignore(&Vec::from_iter(BUMP_MAPS.into_iter().filter(is_same)));
            let map = Map::new(statement);
            let strength = map.number("-bm", 0, 1.0)?;
            if let Some(bitmap) = self.read_map(&map, keyword)? {
                let are_normals = keyword == "norm" || looks_like_normals(&bitmap);
                return Ok(Some(Bumps { bitmap, strength, are_normals }));
            }
        }
        Ok(None)
    }

    /// A value from 0 to `most`.
    fn value(&mut self, keyword: &str, most: f64) -> Result<Option<Rgb>> {
        let Some(stated) = self.definition.color(keyword)? else { return Ok(None) };
        let value = stated.clamp(Rgb::ZERO, Rgb::splat(most));
        if value != stated {
            let range = if most.is_finite() { "from 0 to 1" } else { "of 0 or more" };
            let name = &self.definition.name;
            self.unsupported(
                keyword,
                &format!("{keyword} of {name:?} is clamped: it takes values {range}"),
            );
        }
        Ok(Some(value))
    }

    /// A value times its map. Exporters write 0 for a value that a map replaces.
    fn mapped(&mut self, keyword: &str, default: f64) -> Result<Texture> {
        let value = self.value(keyword, if keyword == "Ke" { f64::INFINITY } else { 1.0 })?;
        Ok(match self.bitmap(&format!("map_{keyword}"))? {
            Some(map) => {
                Texture::from(map).times(value.filter(|v| *v != Rgb::ZERO).unwrap_or(Rgb::ONE))
            }
            None => value.unwrap_or(Rgb::splat(default)).into(),
        })
    }

    fn bitmap(&mut self, keyword: &str) -> Result<Option<Bitmap>> {
        self.definition.get(keyword).map_or(Ok(None), |it| self.read_map(&Map::new(it), keyword))
    }

    fn read_map(&mut self, map: &Map<'_>, keyword: &str) -> Result<Option<Bitmap>> {
        let bitmap = map.bitmap(self.importer, encoding(keyword), self.obj)?;
        if bitmap.is_some() {
            self.is_textured = true;
            map.report_unread(self.importer);
        }
        Ok(bitmap)
    }

    fn unsupported(&mut self, keyword: &str, message: &str) {
        let at = self.definition.get(keyword).map_or(self.obj, |statement| &statement.at);
        self.importer.unsupported(at, message);
    }

    fn report_unread(&mut self) {
        let known = || [VALUES, COLOR_MAPS, NUMBER_MAPS].into_iter().flatten().copied();
        for statement in self.definition.unread() {
            let (keyword, at) = (&statement.keyword, &statement.at);
            let is = |other: &str| keyword.eq_ignore_ascii_case(other);
            if statement.is_exotic() {
                self.importer.unsupported(at, format!("this form of {keyword} is ignored"));
            } else if statement.color() == Ok(Rgb::ZERO) {
                // Exporters list every effect that they know, at 0 where it is off.
            } else if is("Ka") || is("map_Ka") {
                self.importer.note(
                    at,
                    "ambient colours are not used: the path tracer computes the ambient light",
                );
            } else if known().any(is) {
                let message = format!(
                    "{keyword} is ignored: the kind of material that the other statements ask for has none"
                );
                self.importer.unsupported(at, message);
            } else {
                let help = did_you_mean(keyword, known());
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
