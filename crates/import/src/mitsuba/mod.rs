//! Reads Mitsuba scenes. The reference is the picture of Mitsuba 3.9.1's `scalar_rgb`.

mod bsdf;
mod emitter;
mod medium;
mod meshes;
mod nesting;
mod quirks;
mod sensor;
mod shape;
mod texture;
mod unused;
mod xml;

use std::path::{Path, PathBuf};

use pathscope_events::MediumId;
use pathscope_render::{Material, Object, Texture};
use rustc_hash::FxHashMap;

use crate::assets::Asset;
use crate::choices::pick;
use crate::definition::Definition;
use crate::diagnostic::{Location, Result, suggestion};
use crate::importer::Importer;
use crate::limits::check_depth;
use crate::lint::ImportLintKind;
use crate::node::{Node, Param, Value};
use crate::search::FileSearch;

struct Reader<'a> {
    importer: &'a mut Importer,
    document: &'a xml::Document,
    /// Mitsuba's `path` integrator ignores media.
    has_media: bool,
    /// What has been made of each node that may be referred to many times.
    materials: FxHashMap<*const Node, Material>,
    textures: FxHashMap<(*const Node, texture::Quantity), Texture>,
    media: FxHashMap<*const Node, MediumId>,
    groups: FxHashMap<*const Node, Vec<Object>>,
    meshes: meshes::Meshes,
    quirks: quirks::Quirks,
    depth: usize,
}

pub(crate) fn read(importer: &mut Importer, path: &Path, definitions: &[Definition]) -> Result<()> {
    let document = &xml::parse(importer, path, definitions)?;
    let (mut assets, mut meshes) = (Vec::new(), meshes::Meshes::default());
    find_assets(&document.top, document, &mut importer.search, &mut assets, &mut meshes);
    importer.read_ahead(assets);

    let (materials, textures, media, groups) = Default::default();
    let mut reader = Reader {
        importer,
        document,
        has_media: false,
        materials,
        textures,
        media,
        groups,
        meshes,
        quirks: quirks::Quirks::default(),
        depth: 0,
    };
    let top = |role: &'static str| {
        document
            .top
            .iter()
            .filter_map(|param| param.get::<&Node>().ok())
            .filter(move |node| node.role == role)
    };
    // The integrator goes first, since it decides whether media count.
    reader.first_of(top("integrator"), Reader::integrator)?;
    let sensors: Vec<_> = top("sensor").collect();
    match reader.importer.choices.take_camera() {
        Some(wanted) => {
            let names: Vec<_> = sensors.iter().map(|node| node.name.as_deref()).collect();
            reader.sensor(sensors[pick("camera", &wanted, &names, &Location::file(path))?])?;
        }
        None => reader.first_of(sensors.into_iter(), Reader::sensor)?,
    }
    reader.check_object_count(top("shape"))?;
    top("shape").try_for_each(|node| reader.top_shape(node))?;
    top("emitter").try_for_each(|node| reader.emitter(node))?;
    reader.quirks.report(reader.importer, reader.has_media);
    for param in document.top.iter().filter(|param| !matches!(param.value, Value::Node(_))) {
        let message = format!("the scene's own {:?} is ignored", param.name);
        reader.importer.unsupported(&param.at, &message);
        reader.importer.lints.add(
            ImportLintKind::IgnoredParameter,
            Some(&param.name),
            &param.at,
            message,
        );
    }
    unused::note(importer, document, path, definitions);
    Ok(())
}

/// Lists the meshes and images that can be read ahead, and counts the uses of each mesh. One that is missed is read when it is needed.
fn find_assets(
    params: &[Param],
    document: &xml::Document,
    search: &mut FileSearch,
    assets: &mut Vec<Asset>,
    meshes: &mut meshes::Meshes,
) {
    for node in params.iter().filter_map(|param| param.get::<&Node>().ok()) {
        let mut path = || {
            let name = node.get("filename").ok()??;
            let folders = document.folders_for(search, &node.at, name);
            Some(search.locate(&folders, name)?.path)
        };
        assets.extend(match node.kind.as_str() {
            "obj" | "ply" | "serialized" => {
                let path = path().inspect(|path| meshes.count_use(path, node));
                path.filter(|_| node.kind != "serialized").map(Asset::Mesh)
            }
            "bitmap" | "envmap" => {
                path().zip(texture::encoding(node).ok()).map(|(path, e)| Asset::Image(path, e))
            }
            _ => None,
        });
        find_assets(&node.params, document, search, assets, meshes);
    }
}

impl<'a> Reader<'a> {
    fn first_of(
        &mut self,
        mut nodes: impl Iterator<Item = &'a Node>,
        read: fn(&mut Self, &'a Node) -> Result<()>,
    ) -> Result<()> {
        nodes.next().map_or(Ok(()), |first| read(self, first))?;
        if let Some(second) = nodes.next() {
            self.importer
                .unsupported(&second.at, format!("only the first {} is used", second.role));
        }
        Ok(())
    }

    /// The node that a parameter holds or refers to.
    fn node_of(&self, param: &'a Param) -> Result<Option<&'a Node>> {
        let ids = &self.document.ids;
        match &param.value {
            Value::Node(node) => Ok(Some(node)),
            Value::Reference(id) => ids.get(id).map(|node| Some(&**node)).ok_or_else(|| {
                param.at.error(format!(
                    "nothing has the id {id:?}{}",
                    suggestion(id, ids.keys().map(String::as_str))
                ))
            }),
            _ => Ok(None),
        }
    }

    /// A node's children of one role, whatever they are named.
    fn children(&self, node: &'a Node, role: &str) -> Result<Vec<&'a Node>> {
        let mut children = Vec::new();
        for param in &node.params {
            if let Some(child) = self.node_of(param)?.filter(|child| child.role == role) {
                param.mark_used();
                children.push(child);
            }
        }
        Ok(children)
    }

    fn child(&self, node: &'a Node, role: &str) -> Result<Option<&'a Node>> {
        match self.children(node, role)?[..] {
            [] => Ok(None),
            [child] => Ok(Some(child)),
            _ => Err(node.at.error(format!("{node} can have only one {role}"))),
        }
    }

    /// Reads a node, then names what was left unread in it. References could form a circle, so the
    /// depth is limited.
    fn read_node<T>(
        &mut self,
        node: &'a Node,
        read: impl FnOnce(&mut Self, &'a Node) -> Result<T>,
    ) -> Result<T> {
        check_depth(self.depth, node)?;
        self.depth += 1;
        let result = read(self, node)?;
        self.depth -= 1;
        self.importer.report_unused(node);
        Ok(result)
    }

    fn file(&mut self, node: &Node) -> Result<PathBuf> {
        let param = node.required("filename")?;
        self.document.find(self.importer, &param.at, param.get()?)
    }
}

/// Where a node is. It must not flatten space.
fn to_world(node: &Node) -> Result<glam::DAffine3> {
    let Some(param) = node.param("to_world") else { return Ok(glam::DAffine3::IDENTITY) };
    let transform = param.get()?;
    pathscope_render::check_transform(transform).map_err(|cause| param.at.error(cause))?;
    Ok(transform)
}
