//! Reads Pathscope's own TOML format. `docs/scene-format.md` is its reference.

mod animation;
mod camera;

mod define;
pub(crate) mod edit;
mod light;
mod material;
mod medium;
mod mend;
mod object;
mod texture;
mod unused;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DAffine3, DMat4, DVec3};
use pathscope_events::MediumId;
use pathscope_render::{Description, Image, Material, Texture};
use rustc_hash::FxHashMap;

use crate::definition::Definition;
use crate::diagnostic::{Result, suggestion};
use crate::images::{Encoding, Meaning};
use crate::importer::{Importer, ReadScene};
use crate::limits::check_depth;
use crate::node::{Node, Param, Value};
use crate::toml_document::{self, check_version, refuse_unused};
use crate::{expectation, transform};

/// The newest version of the format.
const VERSION: u32 = 1;

/// The way to read one `type` of a thing.
type Variant<'a, T> = (&'static str, fn(&mut Reader<'a>, &'a Node) -> Result<T>);

struct Reader<'a> {
    importer: &'a mut Importer,
    root: &'a Node,
    read_model: ReadScene,
    /// The medium that fills the scene.
    atmosphere: Option<MediumId>,
    media: FxHashMap<String, Option<MediumId>>,
    /// How often the scene's objects place the file of each name.
    copies: FxHashMap<&'a str, usize>,
    /// What has been made of each table or file that may be used many times.
    materials: FxHashMap<*const Node, Material>,
    textures: FxHashMap<(*const Node, Meaning), Texture>,
    models: FxHashMap<PathBuf, Description>,
    /// During an edit, the materials that the loaded scene has names for.
    loaded_materials: FxHashMap<String, Material>,
    depth: usize,
}

pub(crate) fn read(
    importer: &mut Importer,
    path: &Path,
    text: &str,
    definitions: &[Definition],
    read_model: ReadScene,
) -> Result<()> {
    read_document(importer, toml_document::parse(path, text)?, path, definitions, read_model)
}

/// Paths in the definitions start beside `path`.
pub(crate) fn read_document(
    importer: &mut Importer,
    mut root: Node,
    path: &Path,
    definitions: &[Definition],
    read_model: ReadScene,
) -> Result<()> {
    importer.edits = define::apply(&mut root, path, definitions)?;
    importer.frames = animation::apply(&mut root, definitions)?;
    let root = &root;
    check_version(root, VERSION)?;
    importer.expectations = expectation::read(root)?;
    root.ignore(&[
        "render",
        "camera",
        "atmosphere",
        "textures",
        "materials",
        "media",
        "objects",
        "lights",
    ]);
    refuse_unused(root)?;

    let mut reader = Reader::new(importer, root, read_model);
    reader.each("media", Reader::add_medium)?;
    reader.atmosphere = reader.medium(root.param("atmosphere"), None)?;
    reader.importer.description.camera.medium = reader.atmosphere;
    root.get("render")?.map_or(Ok(()), |node| reader.read_node(node, Reader::settings))?;
    root.get("camera")?.map_or(Ok(()), |node| reader.read_node(node, Reader::camera))?;
    reader.each("objects", Reader::add_objects)?;
    reader.each("lights", Reader::add_light)?;
    reader.note_unreferenced(definitions)?;
    // What nothing uses is checked too.
    reader.each("materials", |reader, name, node| {
        let material = reader.material_table(node)?;
        reader.importer.materials.push((name.into(), material));
        Ok(())
    })?;
    reader.each("textures", |reader, _, node| {
        if node.is_read() { Ok(()) } else { reader.texture_table(node, Meaning::Color).map(drop) }
    })
}

impl<'a> Reader<'a> {
    fn new(importer: &'a mut Importer, root: &'a Node, read_model: ReadScene) -> Self {
        let (materials, textures, models, loaded_materials) = Default::default();
        Self {
            importer,
            root,
            read_model,
            atmosphere: None,
            media: FxHashMap::from_iter([("vacuum".into(), None)]),
            copies: object::count_copies(root),
            materials,
            textures,
            models,
            loaded_materials,
            depth: 0,
        }
    }

    /// The named tables of a section, in the order written.
    fn section(&self, name: &'static str) -> Result<&'a [Param]> {
        let root = self.root;
        let Some(param) = root.params.iter().find(|param| param.name == name) else {
            return Ok(&[]);
        };
        let section: &Node = param
            .get()
            .map_err(|_| param.at.error(format!("write each of the {name} as [{name}.NAME]")))?;
        Ok(&section.params)
    }

    fn each(
        &mut self,
        section: &'static str,
        read: fn(&mut Self, &'a str, &'a Node) -> Result<()>,
    ) -> Result<()> {
        self.section(section)?.iter().try_for_each(|param| read(self, &param.name, param.get()?))
    }

    /// The table of this name in a section.
    fn entry(&self, section: &str, name: &str) -> Option<&'a Param> {
        let section: &Node = self.root.peek(section)?.get().ok()?;
        Some(&section.params[section.place_of(name)?])
    }

    /// The table that a parameter holds, or that it names in a section.
    fn table(&self, param: &'a Param, section: &'static str) -> Result<&'a Node> {
        let Value::Text(name) = &param.value else {
            return param.get().map_err(|_| {
                param.must_be(format!("a table or the name of one of the {section}"))
            });
        };
        let Some(entry) = self.entry(section, name) else {
            let help = suggestion(name, self.section(section)?.iter().map(|it| it.name.as_str()));
            return Err(param.at.error(format!("there is no [{section}.{name}]{help}")));
        };
        entry.mark_used();
        entry.get()
    }

    /// Reads a table, and refuses any key that was left unread. Names could form a circle, so the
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
        node.mark_read();
        self.note_idle_keys(node);
        refuse_unused(node).map(|()| result)
    }

    /// Reads a table in the way that its `type` says.
    fn by_type<T>(&mut self, node: &'a Node, variants: &[Variant<'a, T>]) -> Result<T> {
        node.required("type")?.choice(variants)?(self, node)
    }

    /// The image that a table names.
    fn image(&mut self, node: &Node, encoding: Encoding, meaning: Meaning) -> Result<Arc<Image>> {
        let path = self.file(node.required("file")?)?;
        match node.or("ignore_tags", false)? {
            true => self.importer.image(&path, encoding, meaning),
            false => self.importer.tagged_image(&path, encoding, meaning),
        }
    }

    fn file(&mut self, param: &Param) -> Result<PathBuf> {
        self.importer.find(&param.at, param.get()?)
    }
}

/// A point, which unlike a colour or a scale is never written as one number.
fn point(node: &Node, name: &'static str, default: DVec3) -> Result<DVec3> {
    node.param(name).map_or(Ok(default), |param| match param.get::<&[f64]>() {
        Ok(&[x, y, z]) => Ok(DVec3::new(x, y, z)),
        _ => Err(param.must_be("three numbers")),
    })
}

/// Turns about x, then y, then z, by the degrees in `rotate`.
fn rotation(node: &Node) -> Result<DAffine3> {
    let angles = point(node, "rotate", DVec3::ZERO)?;
    Ok([2, 1, 0].map(|axis| transform::rotation(DVec3::AXES[axis], angles[axis])).iter().product())
}

fn matrix(node: &Node) -> Result<DAffine3> {
    node.param("matrix").map_or(Ok(DAffine3::IDENTITY), |param| {
        let rows = param
            .get::<&[f64]>()?
            .try_into()
            .ok()
            .map(|rows| DMat4::from_cols_array(rows).transpose());
        rows.and_then(transform::affine)
            .ok_or_else(|| param.must_be("four rows of four numbers that end in 0, 0, 0, 1"))
    })
}

/// `scale` acts first, then `rotate`, `translate` and `matrix`.
fn placement(node: &Node) -> Result<DAffine3> {
    let matrix = matrix(node)?;
    let translation = DAffine3::from_translation(point(node, "translate", DVec3::ZERO)?);
    let transform = matrix
        * translation
        * rotation(node)?
        * DAffine3::from_scale(node.or("scale", DVec3::ONE)?);
    pathscope_render::check_transform(transform)
        .map_err(|cause| node.at.error(format!("{node}: {cause}")))?;
    Ok(transform)
}
