//! What a pbrt file declares, with the state that was in force at each declaration.

use std::ops::Deref;
use std::rc::Rc;

use glam::DAffine3;
use rustc_hash::FxHashMap;

use crate::color_space::ColorSpace;
use crate::diagnostic::{Location, Result, did_you_mean, suggestion};
use crate::importer::Importer;
use crate::node::{Node, Param};

/// A camera, a texture, a shape or the like.
pub(super) struct Entity {
    pub node: Node,
    pub transform: DAffine3,
    pub color_space: ColorSpace,
    /// The index of its statement.
    pub order: usize,
}

impl Deref for Entity {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.node
    }
}

/// The use of a name, which may come before its definition.
#[derive(Clone)]
pub(super) struct NameUse {
    pub name: Rc<str>,
    pub at: Location,
    pub order: usize,
}

#[derive(Clone, Default)]
pub(super) enum MaterialChoice {
    #[default]
    Unset,
    Inline(Rc<Entity>),
    Named(NameUse),
}

/// The state that shapes take on.
#[derive(Clone, Default)]
pub(super) struct Appearance {
    pub material: MaterialChoice,
    pub area_light: Option<Rc<Entity>>,
    pub inside: Option<NameUse>,
    pub outside: Option<NameUse>,
    pub reversed: bool,
}

pub(super) struct Shape {
    pub entity: Entity,
    pub appearance: Appearance,
}

pub(super) enum Content {
    Shape(Box<Shape>),
    Instance(NameUse, DAffine3),
}

/// Each sort of thing has names of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Namespace {
    NumberTexture,
    ColorTexture,
    Material,
    Medium,
}

impl Namespace {
    pub fn noun(self) -> &'static str {
        match self {
            Self::NumberTexture => "float texture",
            Self::ColorTexture => "spectrum texture",
            Self::Material => "material",
            Self::Medium => "medium",
        }
    }
}

pub(super) struct NamedEntity {
    pub entity: Entity,
    /// The block that it is in, as an index of [`Document::block_ends`].
    pub block: Option<usize>,
    /// The definition of its name that counts again when that block ends, by its place in the list.
    pub outer: Option<usize>,
}

/// What follows one `ObjectBegin`.
pub(super) struct Group {
    pub shapes: Vec<Shape>,
    pub order: usize,
}

#[derive(Default)]
pub(super) struct Document {
    pub is_v3: bool,
    /// The camera, the film and the like, by their directives.
    pub options: FxHashMap<&'static str, Entity>,
    pub camera_medium: Option<NameUse>,
    pub contents: Vec<Content>,
    pub lights: Vec<Entity>,
    /// The materials and area lights that have no name, and apply to the shapes after them.
    pub attributes: Vec<Rc<Entity>>,
    /// The parameters of each `Attribute` directive.
    pub shared_params: Vec<Rc<Param>>,
    /// Each name's definitions, in order.
    pub objects: FxHashMap<String, Vec<Group>>,
    pub definitions: FxHashMap<Namespace, FxHashMap<String, Vec<NamedEntity>>>,
    /// For each attribute block, the index of the statement that ends it.
    pub block_ends: Vec<usize>,
}

impl Document {
    /// Of one name's definitions, the place of the last before a statement whose block is still open.
    pub fn visible(&self, all: &[NamedEntity], order: usize) -> Option<usize> {
        let last = all.partition_point(|definition| definition.entity.order < order).checked_sub(1);
        let mut outwards = std::iter::successors(last, |&place| all[place].outer);
        outwards.find(|&place| all[place].block.is_none_or(|block| self.block_ends[block] > order))
    }

    /// In version 3 a name lasts from its definition to the end of its block. In version 4 it is
    /// known everywhere.
    pub fn look_up(&self, namespace: Namespace, name: &NameUse) -> Option<&Entity> {
        let all = self.definitions.get(&namespace)?.get(&*name.name)?;
        let earlier = || all.partition_point(|definition| definition.entity.order < name.order);
        let anywhere = || (!self.is_v3).then(|| earlier().saturating_sub(1));
        Some(&all[self.visible(all, name.order).or_else(anywhere)?].entity)
    }

    pub fn group(&self, name: &NameUse) -> Option<&Group> {
        let all = self.objects.get(&*name.name)?;
        let last = all.partition_point(|group| group.order < name.order).checked_sub(1);
        all.get(last.or((!self.is_v3).then_some(0))?)
    }

    /// Reports a name that is not defined. Version 4 stops, and version 3 does `instead`.
    pub fn undefined(
        &self,
        importer: &mut Importer,
        namespace: Option<Namespace>,
        name: &NameUse,
        instead: &str,
    ) -> Result<()> {
        let NameUse { name, at, .. } = name;
        let problem =
            format!("there is no {} {name:?}", namespace.map_or("object", Namespace::noun));
        let known: Vec<&str> = match namespace {
            _ if self.is_v3 && !importer.may_suggest() => Vec::new(),
            Some(it) => {
                self.definitions.get(&it).into_iter().flatten().map(|(name, _)| &**name).collect()
            }
            None => self.objects.keys().map(String::as_str).collect(),
        };
        if !self.is_v3 {
            return Err(at.error(format!("{problem}{}", suggestion(name, known))));
        }
        importer.repaired(
            at,
            format!("{problem} here, so {instead}, as in pbrt-v3{}", did_you_mean(name, known)),
        );
        Ok(())
    }

    /// The shapes, definitions and lights, in no particular order.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        let loose = self.contents.iter().filter_map(|content| match content {
            Content::Shape(shape) => Some(&**shape),
            Content::Instance(..) => None,
        });
        let shapes = loose
            .chain(self.objects.values().flatten().flat_map(|group| &group.shapes))
            .map(|shape| &shape.entity);
        let definitions = self.definitions.values().flat_map(|names| names.values().flatten());
        shapes.chain(definitions.map(|definition| &definition.entity)).chain(&self.lights)
    }
}
