//! What shadow rays and scatters find of one lamp, vertex by vertex.

use pathscope_events::{Lobe, Reason};
use rustc_hash::FxHashMap;

use super::lamp::{Hit, Lamp, Ray, Way};
use super::node::Node;
use super::sorted_paths::SortedPaths;
use super::statistics::{Ratio, median};
use super::vertex::Place;

pub(super) struct Comparison(FxHashMap<usize, Found>);

#[derive(Clone, Copy, Default)]
struct Found {
    by_ray: f32,
    by_hit: f32,
    /// What a shadow ray in the direction of that hit would have counted for.
    by_like_ray: f32,
}

fn key(node: Node<'_>) -> usize {
    std::ptr::from_ref(node.vertex()).addr()
}

impl Comparison {
    /// `of_ray` gives what a shadow ray counts for, and `of_hit` the radiance that a hit does.
    pub fn new(
        lamp: &Lamp<'_>,
        survey: &SortedPaths<'_>,
        of_ray: impl Fn(&Ray<'_>) -> f32,
        of_hit: impl Fn(&Hit<'_>) -> f32,
    ) -> Self {
        let mut sums = FxHashMap::<_, Found>::default();
        let usual_pdf = median(lamp.rays.iter().filter_map(|it| it.ray.pdf));
        for ray in &lamp.rays {
            sums.entry(key(ray.from)).or_default().by_ray += of_ray(ray) / ray.from.survival;
        }
        for hit in lamp.hits_by(Way::Shared) {
            let Some((start, arriving)) = hit.at.previous().zip(survey.emission_throughput(hit.at))
            else {
                continue;
            };
            let weight =
                arriving[lamp.channel] / start.throughput.unwrap_or(glam::Vec3::NAN)[lamp.channel];
            let found = sums.entry(key(start)).or_default();
            found.by_hit += weight * of_hit(hit);
            found.by_like_ray = found.by_hit * narrowness(hit, usual_pdf).unwrap_or(0.0);
        }
        Self(sums)
    }

    /// The light that shadow rays find over that which scatters find, from these vertices.
    pub fn ratio(&self, from: &[Node<'_>]) -> Ratio {
        let mut ratio = Ratio::default();
        for found in from.iter().filter_map(|node| self.0.get(&key(*node))) {
            ratio.add(found.by_ray, found.by_hit);
            ratio.allow_for(found.by_like_ray, found.by_hit);
        }
        ratio
    }
}

/// How many times likelier a glossy scatter was to take its way than a shadow ray. Shadow rays find
/// the light of a narrow lobe so seldom, and so brightly, that a survey may hold none that does.
fn narrowness(hit: &Hit<'_>, usual_light_pdf: Option<f32>) -> Option<f32> {
    let scatter = hit.at.previous()?.scatter()?;
    let own = hit.at.emission.as_ref().and_then(|it| Some(it.pdfs?[0]));
    let light_pdf = own.filter(|pdf| *pdf > 0.0).or(usual_light_pdf)?;
    (scatter.lobe != Lobe::Diffuse).then_some(scatter.pdf? / light_pdf)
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
