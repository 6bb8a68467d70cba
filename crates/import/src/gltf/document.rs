//! The file itself: its container, its JSON and its buffers.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::json::{Index, Root, buffer};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use crate::diagnostic::{Location, Result};
use crate::files::{self, ByteReader};
use crate::importer::Importer;

const KNOWN_EXTENSIONS: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
const COMPRESSIONS: &[&str] =
    &["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

pub(super) struct Document {
    pub root: Root,
    pub at: Location,
    /// The JSON, unless it is inside a binary file.
    text: Option<String>,
    /// `None` for those that have no data of their own.
    buffers: Vec<Option<Vec<u8>>>,
}

impl Document {
    pub fn open(importer: &mut Importer, path: &Path) -> Result<Self> {
        let (at, bytes) = (Location::file(path), files::read(path)?);
        let is_binary = bytes.starts_with(b"glTF");
        let (json, mut binary) = if is_binary { split_glb(&bytes, &at)? } else { (bytes, None) };
        let text = files::decode(&json).into_owned();
        let root = parse(&text, &at)?;
        let mut document =
            Self { root, at, text: (!is_binary).then_some(text), buffers: Vec::new() };
        document.check_extensions(importer)?;
        for buffer in &document.root.buffers {
            let data = match &buffer.uri {
                Some(uri) => Some(document.fetch(importer, uri)?.0),
                None => binary.take(),
            };
            document.buffers.push(data);
        }
        if !document.root.animations.is_empty() {
            let message = "animation is not played; the rest pose is shown";
            importer.note(&document.mention("animations"), message);
        }
        Ok(document)
    }

    fn check_extensions(&self, importer: &mut Importer) -> Result<()> {
        let Root { extensions_required: required, extensions_used: used, .. } = &self.root;
        if let Some(name) = required.iter().find(|name| COMPRESSIONS.contains(&name.as_str())) {
            return Err(self.mention(name).error(format!(
                "its geometry needs {name}, which is not supported; export it without compression"
            )));
        }
        self.name_unknown_extensions(importer, used.iter().chain(required));
        Ok(())
    }

    pub fn name_unknown_extensions<'a>(
        &self,
        importer: &mut Importer,
        names: impl Iterator<Item = &'a String>,
    ) {
        for name in names.filter(|name| !KNOWN_EXTENSIONS.contains(&name.as_str())) {
            importer.unsupported(&self.mention(name), format!("the extension {name} is ignored"));
        }
    }

    /// Where the JSON first has this string.
    pub fn mention(&self, string: &str) -> Location {
        let before = self.text.as_ref().and_then(|text| text.split_once(&format!("\"{string}\"")));
        before.map_or(self.at.clone(), |(before, _)| self.at.line(before.split('\n').count()))
    }

    /// An entry of one of the file's lists.
    pub fn get<'a, T>(&self, what: &str, list: &'a [T], index: usize) -> Result<&'a T> {
        list.get(index).ok_or_else(|| {
            self.at.error(format!("it uses {what} {index}, but has only {}", list.len()))
        })
    }

    /// The bytes that a URI holds or names, and the file that they are in.
    pub fn fetch(&self, importer: &mut Importer, uri: &str) -> Result<(Vec<u8>, Location)> {
        if let Some(data) = uri.strip_prefix("data:") {
            let bytes = decode_data(data).map_err(|cause| {
                self.mention(uri).error(format!("a data URI is damaged: {cause}"))
            });
            return Ok((bytes?, self.at.clone()));
        }
        // Some exporters do not encode, so a percent sign may be just that.
        let decoded = percent_decode_str(uri).decode_utf8_lossy();
        let mut exists = |name| importer.search.exists(self.at.folder(), name);
        let name = if !exists(&decoded) && exists(uri) { uri } else { &decoded };
        let path = importer.find(&self.mention(uri), name)?;
        Ok((files::read(&path)?, Location::file(&path)))
    }

    pub fn buffered_bytes(&self) -> u64 {
        self.buffers.iter().flatten().map(|buffer| buffer.len() as u64).sum()
    }

    /// The bytes of a buffer view, and the distance between its elements if it gives one.
    pub fn view(&self, index: Index<buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = self.get("buffer view", &self.root.buffer_views, index.value())?;
        let Some(buffer) = self.get("buffer", &self.buffers, view.buffer.value())? else {
            return Err(self.at.error(format!("buffer {} has no data", view.buffer)));
        };
        let (start, length) = (view.byte_offset.unwrap_or_default().0, view.byte_length.0);
        let bytes = buffer.get(start as usize..start.saturating_add(length) as usize);
        let bytes = bytes.ok_or_else(|| {
            self.at.error(format!(
                "buffer view {index} reaches beyond the {} bytes of buffer {}",
                buffer.len(),
                view.buffer
            ))
        })?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }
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

fn parse(text: &str, at: &Location) -> Result<Root> {
    let invalid = |error: &serde_json::Error| format!("it is not valid glTF: {error}");
    let located = |error: serde_json::Error| at.line(error.line().max(1)).error(invalid(&error));
    let mut json: Value = serde_json::from_str(text).map_err(located)?;
    if let Some(version) = json["asset"]["version"].as_str().filter(|v| !v.starts_with('2')) {
        return Err(at.error(format!("it is glTF {version}, but only 2.0 can be read")));
    }
    Root::from_str(text).or_else(|first| {
        relax(&mut json);
        serde_json::from_value(json).map_err(|error| {
            // Only the error from the text knows its line.
            let is_same = first.to_string().starts_with(&error.to_string());
            if is_same { located(first) } else { at.error(invalid(&error)) }
        })
    })
}

/// Rewrites what the specification allows and the parser does not: scenes with no nodes, and
/// animations of things other than nodes.
fn relax(json: &mut Value) {
    drop_zero_fractions(json);
    for scene in json.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some(scene) = scene.as_object_mut() {
            scene.entry("nodes").or_insert(json!([]));
        }
    }
    if let Some(animations) = json.get_mut("animations").and_then(Value::as_array_mut) {
        animations.fill(json!({ "channels": [], "samplers": [] }));
    }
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

/// glTF lets an integer be written as `3.0` or `3e0`.
fn drop_zero_fractions(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(drop_zero_fractions),
        Value::Object(fields) => fields.values_mut().for_each(drop_zero_fractions),
        _ => {
            if let Some(number) = json.as_f64().filter(|it| f64::from(*it as u32) == *it) {
                *json = json!(number as u32);
            }
        }
    }
}
