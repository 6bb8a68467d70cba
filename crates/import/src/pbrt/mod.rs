//! Reads the scenes of pbrt-v4 and pbrt-v3.
//!
//! Text becomes statements, the statements become a [`Document`], and only then is anything built.
//! So names can be used before they are defined, and all files can be read at once.

mod bitmap;
mod camera;
mod color;

mod derived_images;
mod document;
mod environment;
mod light;
mod material;
mod material_v3;
mod medium;
mod medium_presets;
mod meshes;
mod object;
mod options;
mod parser;
mod placement;
mod quadric;
mod state;
mod subdivision;
mod texture;
mod tokens;
mod unused;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pathscope_events::MediumId;
use pathscope_render::{Image, Material, Mesh, Object, Texture};
use rustc_hash::FxHashMap;

use crate::diagnostic::{Location, Result};

use crate::assets::Asset;
use crate::importer::Importer;
use crate::limits::check_depth;
use crate::node::{Node, Param};
use crate::search::FileSearch;
use document::{Document, Entity, NameUse, Namespace};

struct Reader<'a> {
    importer: &'a mut Importer,
    document: &'a Document,
    /// The folder of the main file, where pbrt itself starts all relative paths.
    root: &'a Path,
    /// pbrt's `path` integrator ignores media.
    has_media: bool,
    /// The film's factor on brightness. Our film has none, so the lights carry it.
    exposure: f64,
    depth: usize,
    cache: Cache,
}

/// What has been made of the things that may be used many times. Entities go by their order.
#[derive(Default)]
struct Cache {
    materials: FxHashMap<usize, Material>,
    textures: FxHashMap<usize, Texture>,
    radiances: FxHashMap<usize, Texture>,
    media: FxHashMap<usize, Option<MediumId>>,
    objects: FxHashMap<usize, Vec<Object>>,
    images: derived_images::DerivedImages,
    /// Environment maps in our layout, by their source and by whether it is an equal-area square.
    skies: FxHashMap<(*const Image, bool), Arc<Image>>,
    /// By the file, and whether a texture lies on it.
    meshes: FxHashMap<(PathBuf, bool), Arc<Mesh>>,
}

pub(crate) fn read(importer: &mut Importer, path: &Path) -> Result<()> {
    let statements = parser::parse(importer, path)?;
    if statements.is_empty() {
        return Err(Location::file(path).error("the file has no directives"));
    }
    let document = &state::collect(importer, statements)?;
    let root = path.parent().unwrap_or(Path::new(""));
    let search = &mut importer.search;
    let assets: Vec<_> =
        document.entities().filter_map(|it| asset(it, root, search, document.is_v3)).collect();
    importer.read_ahead(assets);

    let (has_media, cache) = (!document.is_v3, Cache::default());
    let mut reader = Reader { importer, document, root, has_media, exposure: 1.0, depth: 0, cache };
    reader.check_object_count()?;
    reader.options()?;
    document.contents.iter().try_for_each(|content| reader.content(content))?;
    document.lights.iter().try_for_each(|light| reader.light_source(light))?;
    reader.note_unreferenced();
    Ok(())
}

/// The mesh or image that can be read ahead. One that is missed is read when it is needed.
fn asset(entity: &Entity, root: &Path, search: &mut FileSearch, is_v3: bool) -> Option<Asset> {
    let mut path = || {
        let param = entity.peek("filename").or_else(|| entity.peek("mapname"))?;
        Some(search.locate(&parser::folders(root, &param.at), param.get().ok()?)?.path)
    };
    match &*entity.kind {
        "plymesh" => path().map(Asset::Mesh),
        "infinite" => path().map(|path| Asset::Image(path, light::sky_encoding(is_v3))),
        "imagemap" => {
            let path = path()?;
            let (encoding, _) = bitmap::encoding(entity, &path).ok()?;
            Some(Asset::Image(path, encoding))
        }
        _ => None,
    }
}

impl<'a> Reader<'a> {
    /// Reads an entity, then names what was left unread in it. Names could form a circle, so the
    /// depth is limited.
    fn read_node<T>(
        &mut self,
        entity: &'a Entity,
        read: impl FnOnce(&mut Self, &'a Entity) -> Result<T>,
    ) -> Result<T> {
        let node = &entity.node;
        check_depth(self.depth, entity)?;
        self.depth += 1;
        let result = read(self, entity)?;
        self.depth -= 1;
        self.importer.report_unused(node);
        Ok(result)
    }

    /// What a name stands for, or `None` where version 3 goes on and does `instead`.
    fn look_up(
        &mut self,
        namespace: Namespace,
        name: &NameUse,
        instead: &str,
    ) -> Result<Option<&'a Entity>> {
        let found = self.document.look_up(namespace, name);
        if found.is_none() {
            self.document.undefined(self.importer, Some(namespace), name, instead)?;
        }
        Ok(found)
    }

    fn approximated(&mut self, node: &Node, by: &str) {
        self.importer.unsupported(&node.at, format!("{node} is approximated by {by}"));
    }

    fn file(&mut self, param: &Param) -> Result<PathBuf> {
        self.importer.find_in(&parser::folders(self.root, &param.at), &param.at, param.get()?)
    }
}

/// A list of numbers in groups of `N`, which is empty if the parameter is absent.
fn tuples<const N: usize>(param: Option<&Param>) -> Result<&[[f64; N]]> {
    let Some(param) = param else { return Ok(&[]) };
    match param.get::<&[f64]>()?.as_chunks() {
        (tuples, []) => Ok(tuples),
        _ => Err(param.must_be(format!("numbers in groups of {N}"))),
    }
}
