//! Images, samplers and `KHR_texture_transform`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DAffine2, DVec2};
use pathscope_render::{Bitmap, Channel, Texture, Wrap};
use rayon::prelude::*;

use super::document::Resource;
use super::fields::Fields;
use super::reader::Reader;
use super::variant;
use crate::assets::Asset;
use crate::diagnostic::{Error, Result};
use crate::images::{Encoding, ImageFile, Meaning};

pub(super) const IMAGE_EXTENSIONS: [&str; 2] = ["EXT_texture_webp", "KHR_texture_basisu"];
const NEAREST: usize = 9728;

/// The key of each texture that is read, and what its image's numbers mean.
const SLOTS: &[(&str, Encoding)] = &[
    ("baseColorTexture", Encoding::Srgb),
    ("diffuseTexture", Encoding::Srgb),
    ("diffuseTransmissionColorTexture", Encoding::Srgb),
    ("emissiveTexture", Encoding::Srgb),
    ("sheenColorTexture", Encoding::Srgb),
    ("sheenRoughnessTexture", Encoding::Linear),
    ("specularColorTexture", Encoding::Srgb),
    ("specularGlossinessTexture", Encoding::Srgb),
    ("anisotropyTexture", Encoding::Linear),
    ("clearcoatRoughnessTexture", Encoding::Linear),
    ("clearcoatTexture", Encoding::Linear),
    ("diffuseTransmissionTexture", Encoding::Linear),
    ("iridescenceTexture", Encoding::Linear),
    ("iridescenceThicknessTexture", Encoding::Linear),
    ("metallicRoughnessTexture", Encoding::Linear),
    ("normalTexture", Encoding::Linear),
    ("specularTexture", Encoding::Linear),
    ("transmissionTexture", Encoding::Linear),
];

/// Where the bytes of an image are.
enum Source {
    View(usize),
    Uri(Resource),
}

impl Source {
    /// The same for all images that are in one buffer view.
    fn key(&self, image: usize) -> (Option<usize>, usize) {
        match self {
            Self::View(view) => (Some(*view), 0),
            Self::Uri(_) => (None, image),
        }
    }
}

impl Reader<'_> {
    /// Decodes the images that the scene's materials need, on all cores.
    pub(super) fn decode_images(&mut self) -> Result<()> {
        let (document, wanted) = (self.document, self.wanted_images()?);
        let mut sources = Vec::new();
        for &(image, _) in &wanted {
            sources.push(self.image_source(image)?);
        }
        let (mut files, mut embedded) = (Vec::new(), BTreeMap::new());
        for (source, &(image, encoding)) in sources.iter().zip(&wanted) {
            match source {
                Source::Uri(Resource::File(path)) => {
                    files.push(Asset::Image(path.clone(), encoding))
                }
                Source::Uri(Resource::Data(bytes)) => {
                    _ = embedded.insert((source.key(image), encoding), &bytes[..])
                }
                Source::View(view) => {
                    _ = embedded.insert((source.key(image), encoding), document.view(*view)?.0)
                }
            }
        }
        self.importer.read_ahead(files);
        let (at, embedded) =
            (document.at, Vec::from_iter(embedded).into_par_iter().with_max_len(1));
        let decoded: BTreeMap<_, _> =
            embedded.map(|(key, bytes)| (key, ImageFile::decode(bytes, key.1, at))).collect();

        for (source, (image, encoding)) in sources.iter().zip(wanted) {
            let file = match source {
                Source::Uri(Resource::File(path)) => self.importer.image_file(path, encoding),
                _ => self.importer.take_warnings(decoded[&(source.key(image), encoding)].clone()),
            };
            let numbered =
                |error: Error| error.location.error(format!("image {image}: {}", error.message));
            let meaning = if encoding == Encoding::Srgb { Meaning::Color } else { Meaning::Amount };
            self.images.insert(
                (image, encoding),
                self.importer.texels(&*file.map_err(numbered)?, meaning),
            );
        }
        Ok(())
    }

    fn wanted_images(&self) -> Result<BTreeSet<(usize, Encoding)>> {
        let (document, mut materials) = (self.document, BTreeSet::new());
        for &node in &self.hierarchy.shown {
            let Some(mesh) = self.hierarchy.nodes[node].index("mesh")? else { continue };
            let mesh = document.entry("mesh", mesh)?;
            for index in 0..mesh.list("primitives")?.len() {
                let primitive = mesh.entry("primitives", "primitive", index)?;
                materials.extend(variant::material(primitive, self.variant)?);
            }
        }
        let mut wanted = BTreeSet::new();
        for index in materials {
            for (info, encoding) in slots(document.entry("material", index)?.peeking()) {
                let texture = document.root.peeking().entry(
                    "textures",
                    "texture",
                    info.required_index("index")?,
                )?;
                wanted.extend(source(texture)?.map(|image| (image, encoding)));
            }
        }
        Ok(wanted)
    }

    fn image_source(&mut self, index: usize) -> Result<Source> {
        let image = self.document.entry("image", index)?;
        image.ignore(["mimeType"]);
        if let Some(view) = image.index("bufferView")? {
            return Ok(Source::View(view));
        }
        let missing =
            || self.document.at.error(format!("image {index} has no URI and no buffer view"));
        self.document.resource(self.importer, image)?.map(Source::Uri).ok_or_else(missing)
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
        let texture = document.entry("texture", info.required_index("index")?)?;
        let Some(image) = source(texture)?.and_then(|i| self.images.get(&(i, encoding))) else {
            if let Some(name) = texture.child("extensions").keys().find(|it| document.requires(it))
                && !self.importer.is_for_bounds
            {
                return Err(owner
                    .place(key)
                    .error(format!("its textures need {name}, which is not supported")));
            }
            self.importer.unsupported(
                &owner.place(key),
                "textures with no image that can be read are left out",
            );
            owner.ignore([key]);
            texture.ignore(["sampler"]);
            return Ok(None);
        };
        let mut bitmap = Bitmap::new(Arc::clone(image));
        if let Some(sampler) = texture.index("sampler")? {
            let sampler = document.entry("sampler", sampler)?;
            // A pixel's many samples do what a filter for distant textures does.
            sampler.ignore(["minFilter"]);
            bitmap.wrap = [wrap(sampler, "wrapS")?, wrap(sampler, "wrapT")?];
            bitmap.nearest = sampler.index("magFilter")? == Some(NEAREST);
        }
        let transform = info.extension("KHR_texture_transform");
        bitmap.transform = uv_transform(transform)?;
        let set = transform.index("texCoord")?.or(info.index("texCoord")?).unwrap_or(0);
        if set > 1 {
            self.importer
                .unsupported(&owner.place(key), format!("TEXCOORD_0 stands in for TEXCOORD_{set}"));
        }
        bitmap.second_uvs = set == 1;
        Ok(Some(bitmap))
    }
}

/// A texture's image. Where it has several, the plain one has lost the least.
fn source(texture: Fields<'_>) -> Result<Option<usize>> {
    let [webp, ktx] = IMAGE_EXTENSIONS.map(|name| texture.extension(name).index("source"));
    Ok(texture.index("source")?.or(webp?).or(ktx?))
}

fn encoding(key: &str) -> Option<Encoding> {
    SLOTS.iter().find(|(slot, _)| *slot == key).map(|&(_, encoding)| encoding)
}

/// The references to textures anywhere in a material.
pub(super) fn slots(fields: Fields<'_>) -> Vec<(Fields<'_>, Encoding)> {
    let within = |key| match (fields.child(key), encoding(key)) {
        (info, Some(encoding)) if info.exists() => vec![(info, encoding)],
        _ if key == "extras" => Vec::new(),
        (child, _) => slots(child),
    };
    fields.keys().flat_map(within).collect()
}

fn wrap(sampler: Fields<'_>, key: &str) -> Result<Wrap> {
    match sampler.index(key)? {
        None | Some(10497) => Ok(Wrap::Repeat),
        Some(33648) => Ok(Wrap::Mirror),
        Some(33071) => Ok(Wrap::Clamp),
        Some(_) => Err(sampler.must_be(key, "10497, 33071 or 33648")),
    }
}

fn uv_transform(fields: Fields<'_>) -> Result<DAffine2> {
    // The turn is counter-clockwise as the image is seen, with v running down.
    let (sin, cos) = libm::sincos(fields.number("rotation", 0.0)?);
    let [across, down] = fields.numbers("scale", [1.0; 2])?;
    let offset = fields.numbers("offset", [0.0; 2])?.into();
    Ok(DAffine2::from_cols(DVec2::new(cos, -sin) * across, DVec2::new(sin, cos) * down, offset))
}
