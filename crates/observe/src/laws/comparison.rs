//! What shadow rays and scatters find of one lamp, vertex by vertex.

use pathscope_events::Reason;
use rustc_hash::FxHashMap;

use super::lamp::{Hit, Lamp, Ray, Way};
use super::node::Node;
use super::sorted_paths::SortedPaths;
use super::statistics::Ratio;
use super::vertex::{Place, Vertex};

pub(super) struct Comparison(FxHashMap<*const Vertex, (f32, f32)>);

fn key(node: Node<'_>) -> *const Vertex {
    node.vertex()
}

impl Comparison {
    /// `of_ray` gives what a shadow ray counts for, and `of_hit` the radiance that a hit does.
    pub fn new(
        lamp: &Lamp<'_>,
        survey: &SortedPaths<'_>,
        of_ray: impl Fn(&Ray<'_>) -> f32,
        of_hit: impl Fn(&Hit<'_>) -> f32,
    ) -> Self {
        let mut sums = FxHashMap::<_, (f32, f32)>::default();
        for ray in &lamp.rays {
            sums.entry(key(ray.from)).or_default().0 += of_ray(ray) / ray.from.survival;
        }
        for hit in lamp.hits_by(Way::Shared) {
            let Some((start, arriving)) = hit.at.previous().zip(survey.emission_throughput(hit.at))
            else {
                continue;
            };
            let weight =
                arriving[lamp.channel] / start.throughput.unwrap_or(glam::Vec3::NAN)[lamp.channel];
            sums.entry(key(start)).or_default().1 += weight * of_hit(hit);
        }
        Self(sums)
    }

    /// The light that shadow rays find over that which scatters find, from these vertices.
    pub fn ratio(&self, from: &[Node<'_>]) -> Ratio {
        from.iter().filter_map(|node| self.0.get(&key(*node)).copied()).collect()
    }
}

/// The vertices at which both a shadow ray and a scatter had their chance to find a lamp. Those
/// that roulette ended are left out, and its survivors stand in for them.
pub(super) fn shared_vertices<'a>(nodes: &[Node<'a>], deepest: u32) -> Vec<Node<'a>> {
    let has_outcome = |node: &&Node<'_>| match node.next() {
        Some(next) => next.place != Place::Unknown || next.end == Some(Reason::Roulette),
        None => node.end == Some(Reason::Absorbed),
    };
    nodes.iter().filter(|node| node.depth < deepest).filter(has_outcome).copied().collect()
}
