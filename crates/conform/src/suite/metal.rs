//! A rough metal: its weights, its directions, its value for shadow rays, and its pdf for MIS.

use glam::{DVec3, dvec3};
use pathscope_observe::causes::*;

use super::diffuse::unit_shape;
use super::large_lamps::large_lamp;
use super::list::List;
use super::props::{FURNACE, SLOPED, floor_under, small_lamp};
use super::small_lamps::SAMPLES;
use crate::answer::Source;
use crate::feature::Feature::{LitMetal, Metal};
use crate::scene::{Camera, Material, Rgb, Scene};
use crate::shapes::polygon;
use crate::test::Measure;

fn metal(alpha: f64) -> Material {
    Material::Metal(dvec3(0.9, 0.7, 0.4), alpha)
}

pub(super) fn add(list: &mut List) {
    let shapes = list.shapes;
    let weight = SCATTER_UNKNOWN.because(
        "the mistake is in GGX's distribution, its masking, or the pdf with its 1 / (4 cos)",
    );
    let ball =
        |alpha| Scene::new(Camera::front(), [shapes.ball(DVec3::ZERO, 1.35).of(metal(alpha))]);
    list.add(
        Metal,
        "metal-furnace",
        unit_shape(shapes, metal(0.5)).under(FURNACE).with_samples(144),
    )
    .about(
        "Rough metal under an even sky",
        "Rough metal loses the light that its microfacets mask.",
    )
    .blames(weight);
    for (name, alpha) in [("glossy-metal", 0.2), ("rough-metal", 0.8)] {
        list.add(Metal, name, ball(alpha).under(SLOPED).with_samples(144))
            .about(
                "Metal under a sloped sky",
                "A metal's colour tells the mean direction of its lobe, at all angles.",
            )
            .blames(weight);
    }
    let low = Camera::new(dvec3(0.0, 0.5, 2.5), DVec3::ZERO, 10.0);
    let plate = shapes.panel(DVec3::ZERO, DVec3::Y, 3.0).of(metal(0.4));
    list.add(Metal, "grazing-metal", Scene::new(low, [plate]).under(SLOPED).with_samples(144))
        .about("Metal at a low angle", "Metal at a grazing angle, where masking matters most.")
        .blames(weight);
    let back = polygon(3, DVec3::ZERO, dvec3(-0.2, -0.6, -0.9), 6.0).of(metal(0.4));
    list.add(Metal, "metal-back", Scene::new(Camera::front(), [back]).under(SLOPED))
        .about("The back of a metal triangle", "Metal is the same from behind.")
        .blames(NORMAL_UNKNOWN.because("the normal is not turned to the ray before scattering"));
    let lamp = small_lamp(shapes, dvec3(1.5, 2.0, 0.3), dvec3(-1.5, -2.0, 0.0), Rgb::splat(0.1));
    list.add(LitMetal, "highlight", floor_under(shapes, metal(0.45), [lamp]).with_samples(SAMPLES))
        .about("A highlight", "A small lamp shows the BRDF itself, as shadow rays evaluate it.")
        .measured_by(Measure::ShadowRays)
        .within(0.03)
        .blames(
            SCATTER_UNKNOWN
                .because("the BRDF that shadow rays evaluate must be D x G / (4 cos cos)"),
        );
    list.add(
        LitMetal,
        "large-highlight",
        floor_under(shapes, metal(0.35), [large_lamp(shapes, 0.7)]).with_samples(144),
    )
    .about(
        "A large lamp in rough metal",
        "Shadow rays and scatters share this light, by the metal's pdf.",
    )
    .answered_by(Source::Rendered(64))
    .within(0.02)
    .blames(MIS_UNKNOWN.because(
        "the metal's pdf for a shadow ray's direction is not the one that it samples with",
    ))
    .unless(|it| {
        (it.passes("highlight").is_none()).then_some(
            SCATTER_UNKNOWN
                .because("the metal's directions have the right mean but another spread")
                .into(),
        )
    });
}
