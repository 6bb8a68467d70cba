//! Epsilons. An offset of up to 0.001 passes, in floats too.

use glam::{DVec3, dvec3};
use pathscope_observe::causes::*;

use super::large_lamps::large_lamp;
use super::list::List;
use super::props::{BLACK, CLAY, floor_under};
use crate::feature::Feature::Precision;
use crate::scene::Material::{Lamp, Mirror};
use crate::scene::{Camera, Rgb, Scene};
use crate::shapes::{Shapes, polygon, sphere, square};

pub(super) fn add(list: &mut List) {
    let shapes = list.shapes;
    let scene = || floor_under(shapes, CLAY, [large_lamp(shapes, 1.0)]);
    let too_small = INTERSECTION_UNKNOWN.because("an epsilon is smaller than the rounding of these coordinates, or a distance has a fixed limit");
    for (name, scene, about, why) in [
        (
            "tiny",
            scene().moved(0.05, DVec3::ZERO),
            "A floor under a lamp, at a twentieth of the size.",
            INTERSECTION_UNKNOWN.because("an epsilon is too large for this scene"),
        ),
        (
            "huge",
            scene().moved(30.0, DVec3::ZERO),
            "A floor under a lamp, at 30 times the size.",
            too_small,
        ),
        (
            "far-away",
            scene().moved(1.0, dvec3(90.0, -60.0, 70.0)),
            "A floor under a lamp, far from the origin.",
            too_small,
        ),
    ] {
        list.add(Precision, name, scene)
            .about("The same light at another scale", about)
            .within(0.05)
            .blames(why);
    }
    let gap = 0.004;
    let camera = Camera::new(DVec3::Z * gap, DVec3::ZERO, 40.0);
    let [mirror, lamp] =
        [(0.0, 1.0), (2.0 * gap, -1.0)].map(|(z, side): (f64, f64)| match shapes {
            Shapes::Spheres => sphere(DVec3::Z * (z - side), 1.0),
            _ => polygon(3, DVec3::Z * z, DVec3::Z * side, 1.0),
        });
    list.add(
        Precision,
        "narrow-gap",
        Scene::new(camera, [mirror.of(Mirror(Rgb::splat(0.8))), lamp.of(Lamp(Rgb::splat(0.5)))])
            .with_samples(16),
    )
    .about(
        "A lamp across a narrow gap",
        "The camera is between a mirror and a lamp that are 0.008 apart.",
    )
    .blames(INTERSECTION_UNKNOWN.because(
        "hits that are nearer than a fixed distance are ignored, and that distance is over 0.004",
    ));
    let wall = polygon(24, dvec3(0.3, 0.2, 0.0), DVec3::Z, 4.0).of(BLACK);
    let lamp = square(-DVec3::Z, DVec3::Z, 4.0).of(Lamp(Rgb::splat(40.0)));
    list.add(Precision, "seams", Scene::new(Camera::front(), [wall, lamp]))
        .about(
            "A black wall before a bright lamp",
            "No ray may slip between the triangles of a mesh.",
        )
        .blames(INTERSECTION_UNKNOWN.because("the triangle test drops hits near an edge"));
}
