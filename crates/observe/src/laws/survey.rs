//! The sampled paths of a run, sorted for the laws.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::sync::OnceLock;

use glam::Vec3;
use pathscope_events::{DVec3, Header, Lobe, ObjectId, Reason};

use super::lamp::Lamp;
use super::reservoir::{PathReservoir, SampledPath};
use super::vertex::{Place, Scatter, Vertex};
use crate::finding::Example;

/// A vertex in its path.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    path: &'a SampledPath,
    index: usize,
}

impl Deref for Node<'_> {
    type Target = Vertex;

    fn deref(&self) -> &Vertex {
        self.vertex()
    }
}

impl<'a> Node<'a> {
    pub fn vertex(self) -> &'a Vertex {
        &self.path.vertices[self.index]
    }

    /// The vertices before it, the nearest first.
    pub fn earlier(self) -> impl Iterator<Item = Self> {
        (0..self.index).rev().map(move |index| Self { index, ..self })
    }

    /// Where its ray started, before any boundaries.
    pub fn previous(self) -> Option<Self> {
        self.earlier().find(|node| node.place != Place::Boundary)
    }

    /// Where the ray that leaves it ends, beyond any boundaries.
    pub fn next(self) -> Option<Self> {
        let later = (self.index + 1..self.path.vertices.len()).map(|index| Self { index, ..self });
        later.into_iter().find(|node| node.place != Place::Boundary)
    }

    /// Where its own segment starts.
    pub fn origin(self) -> Option<DVec3> {
        self.earlier().next()?.position
    }

    pub fn scatter(self) -> Option<&'a Scatter> {
        self.vertex().scatter.as_ref()
    }

    /// Its scatter's direction, if that is one of this lobe to the side that the ray came from.
    pub fn reflection(self, lobe: Lobe) -> Option<Vec3> {
        let scatter = self.scatter().filter(|it| it.lobe == lobe && !it.crosses)?;
        scatter.direction.filter(|_| self.place != Place::Camera)
    }

    /// Its normal, unless shading bends that.
    pub fn flat_normal(self) -> Option<Vec3> {
        self.shading_normal.filter(|it| self.normal.is_some_and(|normal| normal.dot(*it) > 0.9995))
    }

    pub fn event_at(self, event: u32) -> Example {
        self.example(self.path.sample, event)
    }

    pub fn arrival(self) -> Example {
        self.event_at(self.event)
    }

    pub fn departure(self) -> Example {
        self.event_at(self.scatter().map_or(self.event, |scatter| scatter.event))
    }
}

/// The vertices on one object, and what they show of its material.
#[derive(Default)]
pub(super) struct Surface<'a> {
    pub object: Option<ObjectId>,
    pub nodes: Vec<Node<'a>>,
    lobes: Vec<Lobe>,
    pub transmits: bool,
    pub samples_lights: bool,
}

impl Surface<'_> {
    pub fn has_only(&self, lobe: Lobe) -> bool {
        self.lobes == [lobe]
    }

    /// Whether it reflects diffusely, and does nothing else.
    pub fn is_matte(&self) -> bool {
        self.has_only(Lobe::Diffuse) && !self.transmits
    }
}

/// The sampled paths of a run.
pub(crate) struct Survey<'a> {
    pub(super) header: &'a Header,
    /// Path by path, in row, column, sample order.
    pub(super) nodes: Vec<Node<'a>>,
    pub(super) surfaces: BTreeMap<Option<ObjectId>, Surface<'a>>,
    /// The collisions in all media.
    pub(super) media: Surface<'a>,
    pub(super) roulette: RouletteOrder,
    pub(super) paths: usize,
    lamps: OnceLock<Vec<Lamp<'a>>>,
}

/// What a path that roulette ends no longer reports, and so what its survivors must stand in for.
#[derive(Clone, Copy)]
pub(super) struct RouletteOrder {
    pub before_emission: bool,
    pub before_shadow_rays: bool,
    pub before_scatter: bool,
}

impl<'a> Survey<'a> {
    pub fn new(reservoir: &'a PathReservoir, header: &'a Header) -> Self {
        let paths = reservoir.in_order();
        let nodes_of = |&path: &&'a SampledPath| {
            (0..path.vertices.len()).map(move |index| Node { path, index })
        };
        let nodes: Vec<_> = paths.iter().flat_map(nodes_of).collect();
        let (mut surfaces, mut media) = (BTreeMap::<_, Surface<'_>>::new(), Surface::default());
        for &node in &nodes {
            let surface = match node.place {
                Place::Surface => surfaces.entry(node.object).or_default(),
                Place::Medium => &mut media,
                _ => continue,
            };
            surface.object = node.object;
            surface.nodes.push(node);
            surface.samples_lights |= !node.shadow_rays.is_empty();
            if let Some(scatter) = node.scatter() {
                surface.transmits |= scatter.crosses && node.place == Place::Surface;
                surface.lobes.extend(Some(scatter.lobe).filter(|it| !surface.lobes.contains(it)));
            }
        }
        let killed = || nodes.iter().filter(|node| node.end == Some(Reason::Roulette));
        let none = |has: fn(&Node<'_>) -> bool| killed().count() > 0 && !killed().any(has);
        let emitters: BTreeSet<_> =
            nodes.iter().filter(|it| it.emission.is_some()).filter_map(|it| it.object).collect();
        // Where shadow rays take over, a hit on a lamp adds nothing either way.
        let is_after_mirror = |node: &&Node<'_>| {
            node.previous().and_then(Node::scatter).is_some_and(|it| it.lobe == Lobe::Specular)
        };
        let ends_on_lamps = killed().filter(is_after_mirror).any(|node| {
            node.front_face != Some(false) && node.object.is_some_and(|it| emitters.contains(&it))
        });
        let roulette = RouletteOrder {
            before_emission: none(|node| node.place != Place::Unknown)
                || ends_on_lamps && none(|node| node.emission.is_some()),
            before_shadow_rays: none(|node| !node.shadow_rays.is_empty()),
            before_scatter: !killed().any(|node| node.scatter.is_some()),
        };
        Self {
            header,
            nodes,
            surfaces,
            media,
            roulette,
            paths: paths.len(),
            lamps: OnceLock::new(),
        }
    }

    pub(super) fn surface_of(&self, node: Node<'_>) -> Option<&Surface<'a>> {
        match node.place {
            Place::Surface => self.surfaces.get(&node.object),
            Place::Medium => Some(&self.media),
            _ => None,
        }
    }

    pub(super) fn lamps(&self) -> &[Lamp<'a>] {
        self.lamps.get_or_init(|| Lamp::all_in(self))
    }

    /// For how many attempts at a scatter a reported one stands.
    pub(super) fn attempts(&self, node: Node<'_>) -> f32 {
        if self.roulette.before_scatter { 1.0 / node.survival } else { 1.0 }
    }

    /// What the light that a vertex emits is multiplied by.
    pub(super) fn emission_throughput(&self, node: Node<'_>) -> Option<Vec3> {
        Some(node.throughput? / if self.roulette.before_emission { node.survival } else { 1.0 })
    }

    /// The same for the light of its shadow rays.
    pub(super) fn shadow_throughput(&self, node: Node<'_>) -> Option<Vec3> {
        Some(node.throughput? / if self.roulette.before_shadow_rays { node.survival } else { 1.0 })
    }
}
