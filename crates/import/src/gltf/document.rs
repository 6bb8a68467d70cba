//! The file itself: its container, its lists and its buffers.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use super::compression::meshopt;
use super::fields::Fields;
use super::json::{Json, METADATA, extension_is_ignored};
use crate::diagnostic::{Location, Result};
use crate::files::{self, ByteReader};
use crate::importer::Importer;

/// The key of each list at the top of a file, and the word for one of its entries.
const LISTS: [(&str, &str); 12] = [
    ("accessors", "accessor"),
    ("buffers", "buffer"),
    ("bufferViews", "buffer view"),
    ("cameras", "camera"),
    ("images", "image"),
    ("materials", "material"),
    ("meshes", "mesh"),
    ("nodes", "node"),
    ("samplers", "sampler"),
    ("scenes", "scene"),
    ("skins", "skin"),
    ("textures", "texture"),
];
const KNOWN_EXTENSIONS: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
];

pub(super) struct Document<'a> {
    pub root: Fields<'a>,
    pub at: &'a Location,
    /// `None` for those that have no data of their own.
    buffers: Vec<Option<Rc<Vec<u8>>>>,
    pub buffered_bytes: usize,
    pub unpacked_views: FxHashMap<usize, Vec<u8>>,
    /// The numbers of those that are in Draco meshes.
    pub unpacked_accessors: FxHashMap<usize, Vec<f64>>,
}

/// What a URI holds or names.
pub(super) enum Resource {
    Data(Vec<u8>),
    File(PathBuf),
}

/// The JSON of a file, and the binary chunk if it is a GLB that has one.
pub(super) fn open(path: &Path) -> Result<(Json, Option<Vec<u8>>)> {
    let (at, bytes) = (Location::file(path), files::read(path)?);
    let is_binary = bytes.starts_with(b"glTF");
    let (json, binary) = if is_binary { split_glb(&bytes, &at)? } else { (bytes, None) };
    Ok((Json::parse(files::decode(&json).into_owned(), at, !is_binary)?, binary))
}

impl<'a> Document<'a> {
    pub fn new(
        importer: &mut Importer,
        json: &'a Json,
        mut binary: Option<Vec<u8>>,
    ) -> Result<Self> {
        let (root, at) = (Fields::root(json), &json.file);
        match root.child("asset").text("version")? {
            Some(version) if version.starts_with('2') => root.ignore(["asset"]),
            Some(version) => {
                return Err(at.error(format!("it is glTF {version}, but only 2.0 can be read")));
            }
            None => {
                return Err(
                    at.error("it is not valid glTF: it has no \"asset\" with a \"version\"")
                );
            }
        }
        check_extensions(importer, json)?;
        LISTS.iter().try_for_each(|(key, _)| root.list(key).map(drop))?;

        let (buffers, unpacked_views, unpacked_accessors) = Default::default();
        let mut document =
            Self { root, at, buffers, buffered_bytes: 0, unpacked_views, unpacked_accessors };
        let mut read: FxHashMap<PathBuf, Rc<Vec<u8>>> = FxHashMap::default();
        for index in 0..root.list("buffers")?.len() {
            let buffer = document.entry("buffer", index)?;
            buffer.ignore(["byteLength"]);
            // It is for readers that cannot unpack the views in it, and need not exist.
            if meshopt(buffer).flag("fallback")? {
                buffer.ignore(["uri"]);
                document.buffers.push(None);
                continue;
            }
            let data = match document.resource(importer, buffer)? {
                None => binary.take().map(Rc::new),
                Some(Resource::Data(bytes)) => Some(Rc::new(bytes)),
                Some(Resource::File(path)) => {
                    let key = files::canonical(&path);
                    let bytes =
                        read.remove(&key).map_or_else(|| files::read(&path).map(Rc::new), Ok)?;
                    Some(Rc::clone(read.entry(key).or_insert(bytes)))
                }
            };
            document.buffered_bytes += data.as_ref().map_or(0, |bytes| bytes.len());
            document.buffers.push(data);
        }
        document.unpack()?;
        Ok(document)
    }

    /// Whether the file says that it cannot be shown without an extension.
    pub fn requires(&self, extension: &str) -> bool {
        self.root.list("extensionsRequired").is_ok_and(|all| all.iter().any(|it| it == extension))
    }

    /// An entry of one of the file's lists, by the word for it.
    pub fn entry(&self, what: &'static str, index: usize) -> Result<Fields<'a>> {
        let (key, _) = LISTS.iter().find(|(_, word)| *word == what).expect("the word is in LISTS");
        self.root.entry(key, what, index)
    }

    /// An item of a list that the file refers to by index.
    pub fn get<'b, T>(&self, what: &str, list: &'b [T], index: usize) -> Result<&'b T> {
        list.get(index).ok_or_else(|| {
            self.at.error(format!("it uses {what} {index}, but has only {}", list.len()))
        })
    }

    /// What the URI of a buffer or an image stands for, if it has one.
    pub fn resource(&self, importer: &mut Importer, owner: Fields<'_>) -> Result<Option<Resource>> {
        let Some(uri) = owner.text("uri")? else { return Ok(None) };
        if let Some(data) = uri.strip_prefix("data:") {
            let damaged =
                |cause| owner.place("uri").error(format!("a data URI is damaged: {cause}"));
            return decode_data(data).map(|bytes| Some(Resource::Data(bytes))).map_err(damaged);
        }
        // Some exporters do not encode, so a percent sign may be just that.
        let decoded = percent_decode_str(uri).decode_utf8_lossy();
        let mut exists = |name| importer.search.exists(self.at.folder(), name);
        let name = if !exists(&decoded) && exists(uri) { uri } else { &decoded };
        importer.find(&owner.place("uri"), name).map(|path| Some(Resource::File(path)))
    }

    /// The bytes of a buffer view, and the distance between its elements if it gives one.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = self.entry("buffer view", index)?;
        view.ignore(["target"]);
        let stride = view.index("byteStride")?.filter(|&stride| stride > 0);
        match self.unpacked_views.get(&index) {
            Some(bytes) => Ok((bytes, stride)),
            None => Ok((self.range(view, index)?, stride)),
        }
    }

    /// The part of a buffer that the view of this index, or an extension of it, names.
    pub fn range(&self, view: Fields<'_>, index: usize) -> Result<&[u8]> {
        let source = view.required_index("buffer")?;
        let Some(buffer) = self.get("buffer", &self.buffers, source)? else {
            return Err(self.at.error(format!("buffer {source} has no data")));
        };
        let (start, length) =
            (view.index("byteOffset")?.unwrap_or(0), view.required_index("byteLength")?);
        buffer.get(start..start.saturating_add(length)).ok_or_else(|| {
            self.at.error(format!(
                "buffer view {index} reaches beyond the {} bytes of buffer {source}",
                buffer.len()
            ))
        })
    }
}

/// Names the unknown extensions that the file declares, since some have no keys to leave unread.
fn check_extensions(importer: &mut Importer, json: &Json) -> Result<()> {
    for key in ["extensionsRequired", "extensionsUsed"] {
        for value in Fields::root(json).list(key)? {
            let name = value.as_str().unwrap_or_default();
            if KNOWN_EXTENSIONS.contains(&name) || METADATA.contains(&name) {
                continue;
            }
            // Without an unknown material a model is still a likeness, but not without its data.
            if key == "extensionsRequired"
                && ["compression", "splat"].iter().any(|it| name.contains(it))
            {
                let message = format!("its geometry needs {name:?}, which is not supported");
                return Err(json.place(value).error(message));
            }
            importer.unsupported(&json.place(value), extension_is_ignored(name));
        }
    }
    Ok(())
}

/// The JSON and the binary chunk.
fn split_glb(bytes: &[u8], at: &Location) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    let mut bytes = ByteReader { rest: bytes, at };
    let (_magic, version, length) = (bytes.u32()?, bytes.u32()?, bytes.u32()?);
    if version != 2 {
        return Err(at.error(format!("it is GLB version {version}, but only 2 can be read")));
    }
    bytes.rest = bytes.chunks::<1>((length as usize).saturating_sub(12))?.as_flattened();
    let (mut json, mut binary) = (None, None);
    while !bytes.rest.is_empty() {
        let (length, kind) = (bytes.u32()?, bytes.array()?);
        let data = bytes.chunks::<1>(length as usize)?.as_flattened();
        match &kind {
            b"JSON" => json = Some(data.to_vec()),
            b"BIN\0" => binary = Some(data.to_vec()),
            _ => {}
        }
    }
    Ok((json.ok_or_else(|| at.error("it has no JSON chunk"))?, binary))
}

/// Decodes what follows `data:`.
fn decode_data(uri: &str) -> std::result::Result<Vec<u8>, String> {
    let (media_type, data) = uri.split_once(',').ok_or("it has no comma")?;
    let mut bytes: Vec<u8> = percent_decode_str(data).collect();
    if !media_type.ends_with(";base64") {
        return Ok(bytes);
    }
    bytes.retain(|byte| *byte != b'=' && !byte.is_ascii_whitespace());
    STANDARD_NO_PAD.decode(bytes).map_err(|error| error.to_string())
}
