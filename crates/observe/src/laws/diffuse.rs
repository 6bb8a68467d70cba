//! A surface's diffuse reflections, and whether they are Lambert's.

use std::f32::consts::PI;

use pathscope_events::Lobe;

use super::node::{Node, Surface};
use super::statistics::{constant, is_near};

/// Nearer the horizon, rounding and shading normals change a cosine too much.
pub(super) const GRAZING: f32 = 0.05;

/// A diffuse reflection, in the brightest channel of its albedo.
pub(super) struct Reflection<'a> {
    pub node: Node<'a>,
    pub cos: f32,
    pub albedo: f32,
    pub weight_over_albedo: f32,
    pub pdf: Option<f32>,
}

impl<'a> Reflection<'a> {
    pub fn all_on(surface: &Surface<'a>) -> Vec<Self> {
        let reflection = |&node: &Node<'a>| {
            let cos = node.reflection(Lobe::Diffuse)?.dot(node.shading_normal?);
            let (scatter, channel) = (node.scatter()?, node.albedo?.max_position());
            let (albedo, weight) = (node.albedo?[channel], scatter.weight?[channel]);
            let is_below = scatter.direction?.dot(node.normal?) < GRAZING;
            let weight_over_albedo = weight / albedo;
            (cos > GRAZING && albedo > 0.01 && !is_below).then_some(Self {
                node,
                cos,
                albedo,
                weight_over_albedo,
                pdf: scatter.pdf,
            })
        };
        surface.nodes.iter().filter_map(reflection).collect()
    }

    /// Its weight over Lambert's. With no pdf it is taken to be sampled by the cosine.
    pub fn excess(&self) -> f32 {
        self.weight_over_albedo * self.pdf.map_or(1.0, |pdf| pdf * PI / self.cos)
    }
}

/// Whether a surface's weights show it to be Lambert's.
pub(super) fn is_lambert(surface: &Surface<'_>) -> bool {
    surface.is_matte() && is_lawful(&Reflection::all_on(surface))
}

pub(super) fn is_lawful(reflections: &[Reflection<'_>]) -> bool {
    let is_always = |value: fn(&Reflection<'_>) -> f32| {
        constant(reflections.iter().map(value)).is_some_and(|it| is_near(it, 1.0, 0.01))
    };
    let samples_uniformly = reflections.iter().all(|it| it.pdf.is_none())
        && is_always(|it| it.weight_over_albedo / (2.0 * it.cos));
    is_always(|it| it.excess()) || samples_uniformly
}
