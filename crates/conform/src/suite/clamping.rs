//! Samples that are far above 1 in a picture that is not.

use glam::{dvec2, dvec3};
use pathscope_observe::causes::*;

use super::list::{List, each_kind};
use super::props::BLACK;
use crate::answer::Source;
use crate::evidence::Evidence;
use crate::feature::Feature;
use crate::scene::{Camera, Material, Object, Rgb, Scene};
use crate::shapes::{Shapes, mesh, sphere};
use crate::test::{Diagnosis, Measure};

pub(super) fn add(list: &mut List) {
    for (kind, name) in each_kind("thin-bright-lamp") {
        list.add(Feature::Noise, name, Scene::new(Camera::front(), slits(kind)).with_samples(256))
            .about(
                "A lamp that is thinner than a pixel",
                "Few samples hit this lamp, and each is far above 1. Their mean is not.",
            )
            .answered_by(Source::FineClosedForm)
            .measured_by(Measure::Total)
            .within(0.3)
            .blames(FILM_UNKNOWN.because(
                "samples are clamped, tone-mapped or given their gamma before they are averaged",
            ))
            .unless(thin_lamp);
    }
}

/// Lines of light that are a fiftieth of a pixel wide: an eclipse, or slivers.
fn slits(shapes: Shapes) -> Vec<Object> {
    let (camera, lamp) = (Camera::front(), Material::Lamp(Rgb::splat(24.0)));
    if shapes == Shapes::Triangles {
        let sliver = |x: f64| {
            [[x, 44.0], [x + 0.04, 44.0], [x + 3.3, 4.0]]
                .map(|it| camera.point_at(dvec2(it[0], it[1]), 4.0))
        };
        return vec![mesh([12.0, 24.0, 36.0, 48.0].map(sliver)).of(lamp)];
    }
    let radius = |pixels: f64| (pixels * camera.pixel_size()).atan().sin();
    let moon = sphere(dvec3(0.0, 0.0, 2.0), 2.0 * radius(20.0));
    vec![moon.of(BLACK), sphere(dvec3(0.0, 0.0, -1.0), 5.0 * radius(20.02)).of(lamp)]
}

fn thin_lamp(it: &Evidence<'_>) -> Option<Diagnosis> {
    let kept = it.got.light.sum().x / it.answer.whole().sum().x;
    let is_eclipse = it.scene.objects.len() > 1;
    let why = if is_eclipse && (kept > 1.0 || it.passes("thin-bright-lamp-triangles") == Some(true))
    {
        LIGHT_UNKNOWN
            .because("the black sphere before the lamp gives light or NaN, or has a wrong outline")
    } else if kept == 0.0 || kept > 1.0 {
        INTERSECTION_UNKNOWN.because("an epsilon takes a thin shape for none, or widens it")
    } else {
        return None;
    };
    Some(why.into())
}
