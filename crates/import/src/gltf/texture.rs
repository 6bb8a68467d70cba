//! Images, samplers and `KHR_texture_transform`.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{DAffine2, DVec2};
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use pathscope_render::{Bitmap, Channel, Texture, Wrap};
use rayon::prelude::*;

use super::Reader;
use super::fields::Fields;
use crate::diagnostic::{Error, Location, Result};
use crate::images::{self, Encoding};

/// The key of each texture that is read, and what its image's numbers mean.
const SLOTS: &[(&str, Encoding)] = &[
    ("baseColorTexture", Encoding::Srgb),
    ("diffuseTexture", Encoding::Srgb),
    ("emissiveTexture", Encoding::Srgb),
    ("specularColorTexture", Encoding::Srgb),
    ("specularGlossinessTexture", Encoding::Srgb),
    ("clearcoatRoughnessTexture", Encoding::Linear),
    ("clearcoatTexture", Encoding::Linear),
    ("metallicRoughnessTexture", Encoding::Linear),
    ("normalTexture", Encoding::Linear),
    ("specularTexture", Encoding::Linear),
    ("transmissionTexture", Encoding::Linear),
];

impl<'a> Reader<'a> {
    /// Decodes the images that the scene's materials need, on all cores.
    pub(super) fn decode_images(&mut self) -> Result<()> {
        let wanted = self.wanted_images()?;
        let encoded: Vec<_> =
            wanted.iter().map(|&(image, _)| self.image_bytes(image)).collect::<Result<_>>()?;
        let decoded: Vec<_> = (encoded, &wanted)
            .into_par_iter()
            .with_max_len(1)
            .map(|((bytes, at), &(_, encoding))| images::decode(&bytes, encoding, &at))
            .collect();
        for (key, read) in wanted.into_iter().zip(decoded) {
            let numbered =
                |error: Error| error.location.error(format!("image {}: {}", key.0, error.message));
            self.images.insert(key, self.importer.take_warnings(read).map_err(numbered)?);
        }
        Ok(())
    }

    fn wanted_images(&self) -> Result<Vec<(usize, Encoding)>> {
        let root = &self.document.root;
        let mut materials = std::collections::BTreeSet::new();
        for mesh in self.hierarchy.shown.iter().filter_map(|&node| root.nodes[node].mesh) {
            let primitives = &self.document.get("mesh", &root.meshes, mesh.value())?.primitives;
            materials.extend(primitives.iter().filter_map(|p| p.material).map(|m| m.value()));
        }
        let mut wanted = Vec::new();
        for index in materials {
            let (json, owner) = self.document.material(Some(index))?;
            let material = Fields::new(json.as_object(), &owner, &self.document.at);
            for (info, encoding) in slots(material) {
                wanted.extend(self.image_of(info)?.map(|image| (image, encoding)));
            }
        }
        wanted.sort_by_key(|&(image, encoding)| (image, encoding as u8));
        wanted.dedup();
        Ok(wanted)
    }

    /// `None` if only an extension gives the texture an image.
    fn image_of(&self, info: Fields<'_>) -> Result<Option<usize>> {
        let source = self.texture_of(info)?.source.value();
        Ok((source != u32::MAX as usize).then_some(source))
    }

    fn texture_of(&self, info: Fields<'_>) -> Result<&'a gltf::json::Texture> {
        let index = info.index("index")?.ok_or_else(|| info.must_be("index", "given"))?;
        self.document.get("texture", &self.document.root.textures, index)
    }

    fn image_bytes(&mut self, index: usize) -> Result<(Cow<'a, [u8]>, Location)> {
        let document = self.document;
        let image = document.get("image", &document.root.images, index)?;
        match (image.buffer_view, &image.uri) {
            (Some(view), _) => Ok((document.view(view)?.0.into(), document.at.clone())),
            (_, Some(uri)) => {
                document.fetch(self.importer, uri).map(|(data, at)| (data.into(), at))
            }
            _ => Err(document.at.error(format!("image {index} has no URI and no buffer view"))),
        }
    }

    /// A channel of the texture under a key, or white if there is none.
    pub(super) fn texture(
        &mut self,
        owner: Fields<'_>,
        key: &str,
        channel: Channel,
    ) -> Result<Texture> {
        Ok(self
            .bitmap(owner, key)?
            .map_or(1.0.into(), |bitmap| Bitmap { channel, ..bitmap }.into()))
    }

    pub(super) fn bitmap(&mut self, owner: Fields<'_>, key: &str) -> Result<Option<Bitmap>> {
        let (document, info) = (self.document, owner.child(key));
        let Some(encoding) = encoding(key).filter(|_| info.exists()) else { return Ok(None) };
        let Some(image) = self.image_of(info)?.and_then(|i| self.images.get(&(i, encoding))) else {
            let message = "textures with no PNG or JPEG image are left out";
            self.importer.unsupported(&document.at, message);
            return Ok(None);
        };
        let mut bitmap = Bitmap::new(Arc::clone(image));
        if let Some(sampler) = self.texture_of(info)?.sampler {
            let sampler = document.get("sampler", &document.root.samplers, sampler.value())?;
            let unknown = || document.at.error("a sampler has an unknown wrapping mode");
            let wrap = |mode| wrap(mode).ok_or_else(unknown);
            bitmap.wrap = [wrap(sampler.wrap_s)?, wrap(sampler.wrap_t)?];
            bitmap.nearest = sampler.mag_filter == Some(Valid(MagFilter::Nearest));
        }
        let transform = info.extension("KHR_texture_transform");
        bitmap.transform = uv_transform(transform)?;
        let set = transform.index("texCoord")?.or(info.index("texCoord")?).unwrap_or(0);
        if set > 1 {
            self.importer
                .unsupported(&document.at, format!("TEXCOORD_0 stands in for TEXCOORD_{set}"));
        }
        bitmap.second_uvs = set == 1;
        Ok(Some(bitmap))
    }
}

fn encoding(key: &str) -> Option<Encoding> {
    SLOTS.iter().find(|(slot, _)| *slot == key).map(|&(_, encoding)| encoding)
}

/// The references to textures anywhere in a material.
pub(super) fn slots(fields: Fields<'_>) -> Vec<(Fields<'_>, Encoding)> {
    let within = |key: &String| match (fields.child(key), encoding(key)) {
        (info, Some(encoding)) if info.exists() => vec![(info, encoding)],
        _ if key == "extras" => Vec::new(),
        (child, _) => slots(child),
    };
    fields.keys().flat_map(within).collect()
}

fn wrap(mode: Checked<WrappingMode>) -> Option<Wrap> {
    match mode {
        Valid(WrappingMode::Repeat) => Some(Wrap::Repeat),
        Valid(WrappingMode::MirroredRepeat) => Some(Wrap::Mirror),
        Valid(WrappingMode::ClampToEdge) => Some(Wrap::Clamp),
        Checked::Invalid => None,
    }
}

fn uv_transform(fields: Fields<'_>) -> Result<DAffine2> {
    // The turn is counter-clockwise as the image is seen, with v running down.
    let (sin, cos) = libm::sincos(fields.number("rotation", 0.0)?);
    let [across, down] = fields.numbers("scale", [1.0; 2])?;
    let offset = fields.numbers("offset", [0.0; 2])?.into();
    Ok(DAffine2::from_cols(DVec2::new(cos, -sin) * across, DVec2::new(sin, cos) * down, offset))
}
