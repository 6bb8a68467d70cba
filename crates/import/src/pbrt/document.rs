//! What a pbrt file declares, with the state that was in force at each declaration.

use std::ops::Deref;
use std::rc::Rc;

use glam::DAffine3;
use rustc_hash::FxHashMap;

use super::color_space::ColorSpace;
use crate::diagnostic::{Location, Result, suggestion};
use crate::node::Node;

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

pub(super) struct NamedEntity {
    pub entity: Entity,
    /// The block that it is in, as an index of [`Document::block_ends`].
    pub block: Option<usize>,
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
    pub objects: FxHashMap<String, Vec<Shape>>,
    pub definitions: FxHashMap<Namespace, FxHashMap<String, Vec<NamedEntity>>>,
    /// For each attribute block, the index of the statement that ends it.
    pub block_ends: Vec<usize>,
}

impl Document {
    /// Version 3 lets a block redefine a name, and version 4 lets a definition follow its use. So
    /// the last definition whose block is still open counts, or else the nearest.
    pub fn look_up(&self, namespace: Namespace, mention: &NameUse) -> Result<&Entity> {
        let NameUse { name, at, order } = mention;
        let names = self.definitions.get(&namespace);
        let all = names.and_then(|names| names.get(&**name)).map_or(&[][..], Vec::as_slice);
        let earlier = &all[..all.partition_point(|definition| definition.entity.order < *order)];
        let is_open = |it: &&NamedEntity| it.block.is_none_or(|b| self.block_ends[b] > *order);
        let found = earlier.iter().rfind(is_open).or(earlier.last()).or(all.first());
        found.map(|definition| &definition.entity).ok_or_else(|| {
            let sort = match namespace {
                Namespace::NumberTexture => "float texture",
                Namespace::ColorTexture => "spectrum texture",
                Namespace::Material => "material",
                Namespace::Medium => "medium",
            };
            let known = names.into_iter().flat_map(|names| names.keys().map(String::as_str));
            at.error(format!("there is no {sort} {name:?}{}", suggestion(name, known)))
        })
    }

    /// The shapes, definitions and lights, in no particular order.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        let loose = self.contents.iter().filter_map(|content| match content {
            Content::Shape(shape) => Some(&**shape),
            Content::Instance(..) => None,
        });
        let shapes = loose.chain(self.objects.values().flatten()).map(|shape| &shape.entity);
        let definitions = self.definitions.values().flat_map(|names| names.values().flatten());
        shapes.chain(definitions.map(|definition| &definition.entity)).chain(&self.lights)
    }
}
