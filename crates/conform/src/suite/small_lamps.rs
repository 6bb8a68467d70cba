//! Shadow rays. These lamps are so small that scatters seldom hit them, and those pixels are left
//! out. What remains is light sampling alone, whatever MIS does.

use std::f64::consts::{FRAC_1_PI, PI};

use glam::{DVec3, IVec2, dvec3};
use pathscope_observe::Why;
use pathscope_observe::causes::*;

use super::list::{List, each_kind};
use super::props::{BLACK, CLAY, floor_under, small_lamp};
use crate::evidence::Evidence;
use crate::feature::Feature::DirectLight;
use crate::formats::Format;
use crate::picture::{median, pixels};
use crate::scene::Material::Lamp;
use crate::scene::{Camera, Rgb, Scene, Sky};
use crate::shapes::{Shapes, mesh, square};
use crate::test::{Diagnosis, Measure, Test};

pub(super) const LIGHT: Rgb = Rgb::splat(0.2);
pub(super) const SAMPLES: u32 = 16;
const UNKNOWN: Why = LIGHT_UNKNOWN
    .because("direct light must be radiance x BRDF x cos / pdf, where the pdf is by solid angle");

fn test<'a>(list: &'a mut List, name: &str, scene: Scene) -> &'a mut Test {
    list.add(DirectLight, name, scene.with_samples(SAMPLES))
        .measured_by(Measure::ShadowRays)
        .within(0.02)
        .blames(UNKNOWN)
}

pub(super) fn add(list: &mut List) {
    let shapes = list.shapes;
    let lamp = |kind| small_lamp(kind, dvec3(0.5, 2.0, 0.3), dvec3(-0.5, -1.0, 0.1), LIGHT);
    for (kind, name) in each_kind("small-lamp") {
        test(list, &name, floor_under(kind, CLAY, [lamp(kind)]))
            .about("Direct light", "A floor under one small lamp, which is out of view.")
            .unless(direct_light);
    }
    let sliver = [dvec3(-1.8, 1.4, 0.0), dvec3(1.8, 2.2, 0.3), dvec3(1.8, 2.2, 0.308)];
    test(
        list,
        "long-lamp",
        floor_under(shapes, CLAY, [mesh([sliver]).of(Lamp(Rgb::splat(200.0)))]),
    )
    .about("The light of a long, thin lamp", "Most of this triangle's area is at its right end.")
    .blames(LIGHT_UNKNOWN.because("the points are not uniform on the triangle, or lie outside it"));
    for (kind, name) in each_kind("several-lamps") {
        let places = [
            (dvec3(-0.9, 2.0, 0.4), 0.04),
            (dvec3(0.8, 2.0, 0.6), 0.055),
            (dvec3(0.1, 2.0, -0.7), 0.08),
        ];
        let lamps = places.into_iter().zip(DVec3::AXES).map(|((center, radius), color)| {
            kind.patch(center, -DVec3::Y, radius).of(Lamp(color * 0.4 / (radius * radius)))
        });
        test(list, &name, floor_under(kind, super::props::PALE, lamps))
            .about("The light of three lamps", "A red, a green and a blue lamp of unequal size.")
            .blames(LIGHT_UNKNOWN.because("one lamp was right, so the pdf lacks the chance of choosing each, or one is never chosen"));
    }
    let away = small_lamp(Shapes::Triangles, dvec3(0.5, 2.0, 0.3), DVec3::Y, LIGHT);
    test(list, "lamp-facing-away", floor_under(shapes, CLAY, [away]))
        .about("The floor behind a lamp", "The lamp faces up, so the floor is black.")
        .not_in(&[Format::Gltf])
        .blames(LIGHT_UNKNOWN.because("the cosine at the lamp is taken as absolute"));
    let hidden = [(2.0, DVec3::Y), (-2.0, DVec3::Y)]
        .map(|(y, normal)| small_lamp(Shapes::Triangles, dvec3(0.5, y, 0.3), normal, LIGHT));
    let unlit = floor_under(shapes, CLAY, hidden).under(Sky::even(0.3));
    let ball = shapes.ball(DVec3::ZERO, 1.2).of(CLAY);
    let beside = small_lamp(shapes, dvec3(3.6, 1.5, 1.5), dvec3(-3.6, -1.5, -1.5), LIGHT / 2.0);
    test(list, "lit-ball", Scene::new(Camera::front(), [ball, beside]))
        .about(
            "A ball that is lit from the side",
            "A ball's light goes with the cosine, and its far side is black.",
        )
        .unless(|it| {
            is_speckled(it).then_some(
                SHADOW_ACNE.because("shadow rays hit the surface that they start on").into(),
            )
        });
    let below = small_lamp(shapes, dvec3(0.5, -2.0, 0.3), DVec3::Y, LIGHT);
    test(list, "lamp-below", floor_under(Shapes::Triangles, CLAY, [below]))
        .about(
            "A floor with the lamp below it",
            "The lamp is below the floor. No light comes through, so the floor is black.",
        )
        .blames(LIGHT_UNKNOWN.because("the cosine at the surface is taken as absolute"));
    test(list, "no-negative-light", unlit)
        .about(
            "A floor that no lamp shines on",
            "A lamp that faces away and one below the floor, under a sky that would show light which they take away.",
        )
        .not_in(&[Format::Gltf])
        .blames(MIS_UNKNOWN.because("the sky's light changes once there are lamps to sample"))
        .unless(|it| {
            (it.ratio() < 1.0 && it.factor().is_none()).then_some(
                NEGATIVE.because("a cosine in light sampling is not held to zero").into(),
            )
        });
    let mut flipped = floor_under(shapes, CLAY, [lamp(shapes)]);
    flipped.objects[0].shape = square(DVec3::ZERO, -DVec3::Y, 4.0);
    test(list, "lit-back", flipped)
        .about("Direct light on the back of a floor", "A diffuse surface is the same from behind.")
        .blames(
            NORMAL_UNKNOWN.because("light sampling uses a normal that is not turned to the ray"),
        );
    shadows(list);
}

fn shadows(list: &mut List) {
    let shapes = list.shapes;
    let high = |kind| small_lamp(kind, dvec3(0.2, 3.0, 0.1), -DVec3::Y, LIGHT);
    for (kind, name) in each_kind("shadow") {
        let blocker = kind.patch(dvec3(0.0, 1.65, 0.0), DVec3::Y, 0.35).of(BLACK);
        test(list, &name, floor_under(shapes, CLAY, [high(shapes), blocker]))
            .about("A shadow", "A black shape between the lamp and the floor, out of view.")
            .blames(
                SHADOW_UNKNOWN
                    .because("the shadow test misses the blocker, or its result is not used"),
            );
    }
    let ceiling = shapes.panel(dvec3(0.0, 3.3, 0.0), -DVec3::Y, 4.0).of(BLACK);
    let cellar = shapes.patch(dvec3(0.0, -2.0, 0.0), DVec3::Y, 1.5).of(BLACK);
    test(list, "beyond-lamp", floor_under(shapes, CLAY, [ceiling, high(shapes), cellar]))
        .about(
            "Direct light under a ceiling",
            "There are things beyond the lamp and below the floor, which cast no shadow.",
        )
        .blames(
            SHADOW_UNKNOWN
                .because("shadow rays go on past the lamp, or count hits behind their start"),
        )
.unless(|it| (it.ratio() > 1.0).then_some(LIGHT_UNKNOWN.because("black surfaces add light, as when direct light lacks the path's throughput").into()));
    let shade = shapes.patch(dvec3(0.2, 2.9, 0.1), -DVec3::Y, 0.4).of(BLACK);
    let hidden = small_lamp(Shapes::Triangles, dvec3(0.2, 3.0, 0.1), -DVec3::Y, LIGHT);
    test(list, "shade-near-lamp", floor_under(shapes, CLAY, [hidden, shade]))
        .about("The floor under a covered lamp", "A shade just below the lamp takes all its light.")
        .blames(SHADOW_UNKNOWN.because(
            "shadow rays stop too far short of the lamp, or pass through the front of a surface",
        ));
}

/// Whether it is dark by as much noise as lost shadow rays would make.
fn is_speckled(it: &Evidence<'_>) -> bool {
    let (due, open) = (it.answer.whole(), it.ratio());
    let is_lit = |at: &IVec2| it.regions.get(*at).is_some_and(Option::is_some) && due[*at].x > 0.02;
    let share = |at: IVec2| it.got.light[at].x / due[at].x;
    let step = IVec2::new(4, 0);
    let pairs = pixels().filter(|at| is_lit(at) && is_lit(&(*at + step)));
    let noise = median(pairs.map(|at| (share(at) - share(at + step)).abs()));
    let binomial = (open * (1.0 - open) / f64::from(SAMPLES)).sqrt();
    // The light of the rays that do arrive is right, so no pixel has much more.
    let too_bright = pixels().filter(is_lit).filter(|at| share(*at) > 1.05).count();
    open < 0.98 && noise > 0.3 * binomial && noise < 1.5 * binomial && too_bright < 8
}

fn direct_light(it: &Evidence<'_>) -> Option<Diagnosis> {
    let why = if it.passes("small-lamp-triangles") == Some(true) && !is_speckled(it) {
        LIGHT_UNKNOWN.because(
            "a triangle's light was right, so the points on a sphere or their pdf are wrong",
        )
    } else if it.is_black() {
        match it.passes("lamp-facing-away") {
            Some(false) => LIGHT_FACTOR.because("the cosine at the lamp has the wrong sign"),
            _ if it.passes("lamp-below") == Some(false) => {
                LIGHT_FACTOR.because("the cosine at the surface has the wrong sign")
            }
            _ => SHADOW_UNKNOWN
                .because("no shadow ray arrives, as when the lamp itself or the floor blocks it"),
        }
    } else if it.is_off_by(&[PI, FRAC_1_PI]) {
        LIGHT_FACTOR.because("direct light is not divided by pi once")
    } else if is_speckled(it) {
        SHADOW_UNKNOWN.because("some shadow rays are lost at random, as when rounding lets the lamp or the floor block them")
    } else {
        return None;
    };
    Some(why.into())
}
