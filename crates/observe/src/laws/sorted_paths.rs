//! The sampled paths of a run, sorted by what they hit.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use pathscope_events::{Header, Lobe, ObjectId, Reason};

use super::node::{Node, Surface};
use super::reservoir::PathReservoir;
use super::vertex::Place;

/// The sampled paths of a run.
pub(crate) struct SortedPaths<'a> {
    pub(super) header: &'a Header,
    /// Path by path, in row, column, sample order.
    pub(super) nodes: Vec<Node<'a>>,
    pub(super) surfaces: BTreeMap<Option<ObjectId>, Surface<'a>>,
    /// The collisions in all media.
    pub(super) media: Surface<'a>,
    pub(super) roulette: RouletteOrder,
    pub paths: usize,
}

/// What a path that roulette ends no longer reports, and so what its survivors must stand in for.
#[derive(Clone, Copy)]
pub(super) struct RouletteOrder {
    pub before_emission: bool,
    pub before_shadow_rays: bool,
    pub before_scatter: bool,
}

impl<'a> SortedPaths<'a> {
    pub fn new(reservoir: &'a PathReservoir, header: &'a Header) -> Self {
        let paths = reservoir.in_order();
        let nodes: Vec<_> = paths.iter().flat_map(|path| Node::all_of(path)).collect();
        let (mut surfaces, mut media) = (BTreeMap::<_, Surface<'_>>::new(), Surface::default());
        for &node in &nodes {
            match node.place {
                Place::Surface => surfaces.entry(node.object).or_default().add(node),
                Place::Medium => media.add(node),
                _ => {}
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
        Self { header, nodes, surfaces, media, roulette, paths: paths.len() }
    }

    pub(super) fn surface_of(&self, node: Node<'_>) -> Option<&Surface<'a>> {
        match node.place {
            Place::Surface => self.surfaces.get(&node.object),
            Place::Medium => Some(&self.media),
            _ => None,
        }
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
