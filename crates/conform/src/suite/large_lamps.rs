//! Lamps that both shadow rays and scatters find, and lamps in mirrors, which only scatters do.

use glam::{DVec3, dvec3};
use pathscope_observe::Why;
use pathscope_observe::causes::*;

use super::corridor;
use super::list::{List, each_kind};
use super::mirror::TINTED;
use super::props::{BLACK, CLAY, PALE, floor_under, small_lamp};
use super::small_lamps::{LIGHT, SAMPLES};
use crate::answer::Source;
use crate::evidence::Evidence;
use crate::feature::Feature::{MirroredLight, Mis};
use crate::formats::Format;
use crate::scene::Material::Lamp;
use crate::scene::{Camera, Object, Rgb, Scene, Sky};
use crate::shapes::{Shapes, sphere, square};
use crate::test::{Diagnosis, Measure};

const UNKNOWN: Why = MIS_UNKNOWN.because(
    "shadow rays alone were right, so the weights of the two ways to a lamp do not add up to 1, or its sampling is right only from afar",
);

pub(super) fn large_lamp(kind: Shapes, radiance: f64) -> Object {
    match kind {
        Shapes::Spheres => sphere(dvec3(0.3, 2.6, 0.1), 1.35),
        _ => square(dvec3(0.3, 1.5, 0.1), -DVec3::Y, 1.1),
    }
    .of(Lamp(Rgb::splat(radiance)))
}

pub(super) fn add(list: &mut List) {
    let shapes = list.shapes;
    for (kind, name) in each_kind("large-lamp") {
        list.add(Mis, name, floor_under(kind, CLAY, [large_lamp(kind, 1.0)]).with_samples(144))
            .about(
                "The light of a large, near lamp",
                "Scatters hit this lamp often, and must not count it a second time.",
            )
            .blames(UNKNOWN)
            .unless(two_ways);
    }
    for (kind, name) in each_kind("low-lamp") {
        let lamp = match kind {
            Shapes::Spheres => sphere(dvec3(2.9, 1.35, 0.0), 1.3),
            _ => square(dvec3(2.4, 1.2, 0.0), -DVec3::X, 1.1),
        };
        list.add(Mis, name, floor_under(kind, CLAY, [lamp.of(Lamp(Rgb::splat(2.0)))]).with_samples(144))
            .about("The light of a lamp near the horizon", "A lamp stands low over the floor. Its top gives far more light than its bottom.")
            .blames(LIGHT_UNKNOWN.because("the points on the lamp are not spread as its pdf says, or the cosine is that of another point"))
            .unless(without_shadow_rays);
    }
    let places =
        [(dvec3(-1.3, 2.1, 0.7), 0.4), (dvec3(1.2, 2.1, 0.8), 0.55), (dvec3(0.0, 2.1, -1.1), 0.8)];
    let kinds = if shapes == Shapes::Both {
        [Shapes::Spheres, Shapes::Triangles, Shapes::Triangles]
    } else {
        [shapes; 3]
    };
    let lamps = (0..3).map(|index| {
        let (center, radius) = places[index];
        kinds[index]
            .patch(center, -DVec3::Y, radius)
            .of(Lamp(DVec3::AXES[index] * 0.7 / (radius * radius)))
    });
    list.add(Mis, "unequal-lamps", floor_under(shapes, PALE, lamps).with_samples(144))
        .about("The light of three large lamps", "A red, a green and a blue lamp of unequal size.")
        .blames(MIS_UNKNOWN.because("the pdf of a lamp that a scatter hits lacks the chance of choosing it, or is another lamp's"))
        .unless(without_shadow_rays);
    list.add(
        Mis,
        "lamp-and-sky",
        floor_under(shapes, CLAY, [large_lamp(shapes, 0.9)]).under(Sky::even(0.2)),
    )
    .about(
        "The light of a lamp under a sky",
        "The lamp hides a part of the sky, and the rest counts in full.",
    )
    .blames(
        MIS_UNKNOWN.because("the sky gets the weight of a lamp, or is lost once there are lamps"),
    );
    let blocker = shapes.ball(dvec3(0.1, 0.55, 0.0), 0.3).of(BLACK);
    list.add(Mis, "soft-shadow", floor_under(shapes, CLAY, [large_lamp(shapes, 1.2), blocker]))
        .about("A soft shadow", "A black ball hides a part of a large lamp.")
        .answered_by(Source::Rendered(64))
        .blames(
            SHADOW_UNKNOWN.because("the shadow ray does not go to the point whose light it brings"),
        );
    let dim = shapes.patch(dvec3(0.1, 1.8, 0.0), DVec3::Y, 0.5).of(Lamp(Rgb::splat(0.2)));
    let bright = shapes.patch(dvec3(0.3, 3.7, 0.1), -DVec3::Y, 1.3).of(Lamp(Rgb::splat(3.5)));
    list.add(Mis, "shadow-of-lamp", floor_under(shapes, CLAY, [bright, dim]).with_samples(144))
        .about("The shadow of a lamp", "A dim lamp hides a part of a bright one.")
        .answered_by(Source::Rendered(64))
        .not_in(&[Format::Gltf])
        .blames(SHADOW_UNKNOWN.because(
            "shadow rays pass through other lamps, or take any lamp for the one that they aim at",
        ));
    mirrors(list);
}

fn mirrors(list: &mut List) {
    let shapes = list.shapes;
    let wall = shapes.panel(DVec3::ZERO, DVec3::Z, 2.5).of(TINTED);
    let behind = shapes.patch(dvec3(0.3, 0.2, 8.0), -DVec3::Z, 3.0).of(Lamp(Rgb::splat(0.8)));
    list.add(MirroredLight, "lamp-in-mirror", Scene::new(Camera::front(), [wall, behind]))
        .about("A lamp in a mirror", "No shadow ray can find this lamp, so it counts in full.")
        .blames(MIS_UNKNOWN.because(
            "a lamp that is hit after a mirror gets an MIS weight, or is also sampled there",
        ))
        .unless(in_mirror);
    list.add(MirroredLight, "lamp-corridor", corridor::towards_lamp(shapes))
        .about("A lamp between two mirrors", "Each band has one more reflection than the last. From the seventh on, they may be black.")
        .blames(corridor::ROULETTE)
        .unless(corridor::diagnose);
    let camera = Camera::new(dvec3(0.0, 1.2, 0.15), dvec3(0.0, 1.2, 0.0), 25.0);
    let periscope = shapes.patch(dvec3(0.0, 1.2, 0.0), dvec3(0.0, -1.0, 1.0), 0.06).of(TINTED);
    let lamp = small_lamp(shapes, dvec3(-2.5, 1.5, 0.0), dvec3(2.5, -1.5, 0.0), 2.0 * LIGHT);
    let scene = Scene { camera, ..floor_under(shapes, CLAY, [periscope, lamp]) };
    list.add(MirroredLight, "direct-light-in-mirror", scene.with_samples(SAMPLES))
        .about("Direct light that is seen in a mirror", "A lit floor in a small, tinted mirror.")
        .measured_by(Measure::ShadowRays)
        .within(0.03)
        .blames(LIGHT_UNKNOWN.because("direct light is not multiplied by the path's throughput, or is sampled only at the first hit"));
}

fn samples_lamps(it: &Evidence<'_>) -> bool {
    it.any_passes(&["small-lamp-triangles", "small-lamp-spheres"]).is_some()
}

fn without_shadow_rays(it: &Evidence<'_>) -> Option<Diagnosis> {
    let is_scatter_sound =
        it.any_passes(&["mean-cosine-spheres", "mean-cosine-triangles"]) == Some(true);
    let why = match is_scatter_sound && it.factor().is_some() {
        true => EMISSION.because("there are no shadow rays and scatters are right under a sky, so a lamp that they hit gets a factor"),
        false => SCATTER_UNKNOWN.because("there are no shadow rays, so the scatters' directions or weights are wrong"),
    };
    (!samples_lamps(it)).then_some(why.into())
}

fn two_ways(it: &Evidence<'_>) -> Option<Diagnosis> {
    let why = if !samples_lamps(it) {
        return without_shadow_rays(it);
    } else if it.is_off_by(&[2.0]) {
        COUNTED_TWICE.because("emission is added in full after a bounce that sampled the lamps")
    } else if it.passes("large-lamp-triangles") == Some(true) {
        LIGHT_UNKNOWN.because("a large triangle and a small sphere were right, so a near sphere's pdf does not fit its directions")
    } else {
        return None;
    };
    Some(why.into())
}

fn in_mirror(it: &Evidence<'_>) -> Option<Diagnosis> {
    let why = if it.passes("mirror-furnace").is_none() && !it.is_black() {
        SCATTER_UNKNOWN.because("a mirror's direction or weight is wrong")
    } else if it.is_black() {
        LIGHT_LOST.because(
            "emission is dropped after every bounce, though shadow rays cannot follow a mirror",
        )
    } else {
        return None;
    };
    Some(why.into())
}
