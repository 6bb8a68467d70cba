//! One bounce off a mirror.

use glam::{DVec3, dvec3};
use pathscope_observe::causes::*;

use super::diffuse::unit_shape;
use super::list::{List, each_kind};
use super::props::{FURNACE, SLOPED};
use crate::feature::Feature::Mirror;
use crate::scene::{Camera, Material, Scene};
use crate::shapes::polygon;

pub(super) const TINTED: Material = Material::Mirror(dvec3(0.8, 0.6, 0.4));

pub(super) fn add(list: &mut List) {
    list.add(Mirror, "mirror-furnace", unit_shape(list.shapes, TINTED).under(FURNACE))
        .about("A mirror", "Under an even sky, a mirror is the sky times its reflectance, at every angle.")
        .blames(SCATTER_UNKNOWN.because("a mirror's weight is its reflectance, with no cosine, pdf or Fresnel term, and its ray leaves on the side that it came from"))
        .unless(|it| {
            let lamp = (it.control)("lamp-in-mirror")?.ratio;
            let why = MIS_UNKNOWN.because("a lamp in a mirror is not off by as much, so the sky gets an MIS weight or is dropped after a mirror");
            (it.ratio() < 1.0 && (lamp - it.ratio()).abs() > 0.05 && it.factor().is_some()).then_some(why.into())
        });
    for (kind, name) in each_kind("mirror") {
        list.add(Mirror, name, unit_shape(kind, TINTED).moved(2.5, DVec3::X).under(SLOPED))
            .about(
                "A mirror under a sloped sky",
                "A mirror's colour tells where the reflected ray went.",
            )
            .blames(
                SCATTER_UNKNOWN.because("the direction must be d - 2 (d . n) n, with unit vectors"),
            );
    }
    let back = polygon(3, DVec3::ZERO, dvec3(-0.2, -0.6, -0.9), 6.0);
    list.add(Mirror, "mirror-back", Scene::new(Camera::front(), [back.of(TINTED)]).under(SLOPED))
        .about("The back of a mirror", "A mirror is the same from behind.")
        .blames(NORMAL_UNKNOWN.because(
            "the reflected ray is offset or tested along a normal that is not turned to the ray",
        ));
}
