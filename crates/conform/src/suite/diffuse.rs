//! One diffuse bounce off a convex shape, which sees nothing but the sky.

use std::f64::consts::{FRAC_1_PI, PI, TAU};

use glam::{DVec3, dvec3};
use pathscope_observe::causes::*;

use super::list::{List, each_kind};
use super::props::{CLAY, FURNACE, PALE, SLOPED};
use crate::answer::{Answer, Model};
use crate::evidence::Evidence;
use crate::feature::Feature::Diffuse;
use crate::picture::{Grid, pixels};
use crate::scene::{Camera, Material, Scene, Shape, Sky};
use crate::shapes::{Shapes, cube, mesh, polygon, sphere};
use crate::test::Diagnosis;

pub(super) fn add(list: &mut List) {
    let shapes = list.shapes;
    let directions = SCATTER_UNKNOWN.because("the directions do not have the pdf that the weight assumes, or their frame is not at right angles to the normal");
    let normal = NORMAL_UNKNOWN.because("a shape of unit size at the origin was right, so the normal is not of unit length or not taken from the shape's own place");
    for (kind, name) in each_kind("diffuse-furnace") {
        list.add(Diffuse, name, unit_shape(kind, CLAY).under(FURNACE))
            .about(
                "A diffuse bounce",
                "Under an even sky, a convex diffuse shape is the sky times its albedo.",
            )
            .blames(SCATTER_UNKNOWN.because("the mean of BRDF x cos / pdf must be the albedo"))
            .unless(furnace);
    }
    for (kind, name) in each_kind("mean-cosine") {
        list.add(Diffuse, name, unit_shape(kind, PALE).under(SLOPED).with_samples(144))
            .about("A diffuse bounce under a sloped sky", "A diffuse shape has the colour of the sky at 2/3 of its normal's y, since that is the mean cosine.")
            .blames(directions)
            .unless(mean_cosine);
    }
    let below = Camera::new(dvec3(-2.0, -2.6, -2.2), DVec3::ZERO, 32.0);
    list.add(
        Diffuse,
        "all-normals",
        Scene::new(below, [shapes.ball(DVec3::ZERO, 1.0).of(PALE)]).under(SLOPED),
    )
    .about("A ball from below and behind", "The normals that the earlier tests did not show.")
    .blames(directions)
    .unless(|it| {
        (it.passes("normal-length-triangles") == Some(false)).then_some(UNIT_NORMAL.into())
    });
    for (kind, name) in each_kind("normal-length") {
        let scene = unit_shape(kind, PALE)
            .moved(if kind == Shapes::Spheres { 0.35 } else { 3.0 }, dvec3(1.5, 2.0, -1.0));
        list.add(Diffuse, name, scene.under(SLOPED))
            .about(
                "A shape of another size and place",
                "The picture of mean-cosine again, with the shape scaled and moved.",
            )
            .blames(normal);
    }
    for (name, normal) in
        [("slanted-along-x", dvec3(0.75, 0.66, 0.0)), ("slanted-along-z", dvec3(0.0, -0.66, 0.75))]
    {
        let slope = shapes.panel(DVec3::ZERO, normal, 1.0).of(PALE);
        let scene = Scene::new(Camera::new(3.0 * normal, DVec3::ZERO, 10.0), [slope]);
        list.add(Diffuse, name, scene.under(SLOPED).with_samples(144))
            .about("A slanted diffuse surface", "This wall's normal is halfway between two axes, where tangents are furthest from unit length before they are normalised.")
            .blames(directions);
    }
    for (name, side) in [("axis-normals", 1.0), ("negative-axis-normals", -1.0)] {
        let camera = Camera::new(dvec3(2.0, 1.7, 2.2) * side, DVec3::ZERO, 30.0);
        list.add(
            Diffuse,
            name,
            Scene::new(camera, [cube(DVec3::ZERO, 0.5).of(PALE)]).under(SLOPED),
        )
        .about(
            "A cube",
            "These normals lie exactly along the axes, where a tangent frame can break down.",
        )
        .blames(SCATTER_UNKNOWN.because("the tangent frame fails for a normal along an axis"));
    }
    let back = polygon(3, DVec3::ZERO, dvec3(-0.2, -1.0, -0.9), 6.0);
    list.add(Diffuse, "diffuse-back", Scene::new(Camera::front(), [back.of(PALE)]).under(SLOPED))
        .about("The back of a diffuse triangle", "A diffuse surface is the same from behind.")
        .blames(NORMAL_UNKNOWN.because("the normal is not turned to the ray before scattering"));
}

const UNIT_NORMAL: pathscope_observe::Why =
    NORMAL_UNKNOWN.because("a triangle's normal is not of unit length");

/// Its normal is of unit length even where a renderer forgets to make it so.
pub(super) fn unit_shape(kind: Shapes, material: Material) -> Scene {
    let (u, v) = (dvec3(0.96, 0.0, -0.28), dvec3(-0.224, 0.6, -0.768));
    let (shape, fov): (Shape, _) = match kind {
        Shapes::Triangles => (mesh([[DVec3::ZERO, u, v].map(|it| it - (u + v) / 3.0)]), 7.0),
        _ => (sphere(DVec3::ZERO, 1.0), 30.0),
    };
    Scene::new(Camera::new(dvec3(0.3, 1.6, 3.6), DVec3::ZERO, fov), [shape.of(material)])
}

fn furnace(it: &Evidence<'_>) -> Option<Diagnosis> {
    let Material::Diffuse(albedo) = it.scene.objects[0].material else { return None };
    let ratios = it.channel_ratios();
    let mirror_fails = || it.any_passes(&["mirror-furnace"]) == Some(false);
    let why = if it.is_off_by(&[PI]) {
        MISSING_PI.because("the BRDF is albedo / pi, and lacks that division")
    } else if it.is_off_by(&[FRAC_1_PI, 1.0 / TAU]) {
        SCATTER_WEIGHT.because("the weight is divided by pi once too often, or not by the pdf")
    } else if it.is_off_by(&[2.0]) && counts_lamps_twice(it) {
        COUNTED_TWICE.because("a large lamp is twice as bright too and a small one is not, so shadow rays and scatters both add the sky in full")
    } else if it.is_black() {
        return black(it);
    } else if mirror_fails() && it.factor().is_some() {
        ROULETTE_WEIGHT.because("a mirror is off too, so the survivors of roulette are not divided once by their chance")
    } else if it.fits(&it.scaled(albedo)) || it.fits(&it.scaled(albedo.recip())) {
        SCATTER_WEIGHT.because("the albedo is applied twice, or not at all")
    } else if it.is_off_by(&[
        2.0,
        0.5,
        2.0 / 3.0,
        4.0 / 3.0,
        TAU,
        PI / 2.0,
        2.0 / PI,
        4.0 / PI,
        4.0,
        0.25,
    ]) {
        SCATTER_WEIGHT
            .because("the cosine is missing or applied twice, or the directions have another pdf than the weight assumes")
    } else if ratios.x < 0.99 && ratios.x > 1.03 * ratios.z {
        // Each false hit costs the albedo once more.
        ACNE.because("scattered rays hit the surface that they start on, so they need a least distance or an offset")
    } else if it.is_off_by(&[albedo.max_element(), albedo.max_element().recip()]) {
        ROULETTE_WEIGHT.because("the factor is the largest albedo, so the survivors of roulette are not divided once by their chance")
    } else {
        return None;
    };
    Some(why.into())
}

fn counts_lamps_twice(it: &Evidence<'_>) -> bool {
    let is_doubled = |name| (it.control)(name).is_some_and(|it| (it.ratio - 2.0).abs() < 0.1);
    it.any_passes(&["small-lamp-triangles", "small-lamp-spheres"]) == Some(true)
        && ["large-lamp-triangles", "large-lamp-spheres"].into_iter().any(is_doubled)
}

fn black(it: &Evidence<'_>) -> Option<Diagnosis> {
    let why = match (
        it.passes("mirror-furnace"),
        it.any_passes(&["small-lamp-triangles", "small-lamp-spheres"]),
    ) {
        (Some(true), Some(true)) => LIGHT_LOST
            .because("the sky is dropped after a diffuse bounce, though no shadow ray samples it"),
        (Some(false), _) if it.passes("diffuse-furnace-triangles") == Some(true) => {
            NORMAL_UNKNOWN.because("rays go into the sphere, so its normal or its point is wrong")
        }
        (Some(false), Some(true)) => DEPTH_TOO_LOW.because("paths end at their first hit"),
        _ => return None,
    };
    Some(why.into())
}

/// The picture is the sky's mean, plus its slope times the mean y of the directions.
fn mean_cosine(it: &Evidence<'_>) -> Option<Diagnosis> {
    let level = SLOPED.radiance(0.0);
    let even = it.scene.clone().under(Sky { down: level, up: level });
    let (even, due) = (Answer::new(&even, it.source, Model::default()), it.answer);
    let inside = || pixels().filter(|at| it.regions[*at].is_some() && due.bounces[1][*at].x > 0.0);
    let slope = |at| due.bounces[1][at] - even.bounces[1][at];
    let found: f64 =
        inside().map(|at| (it.got.light[at] - even.bounces[1][at]).dot(slope(at))).sum();
    let share = found / inside().map(|at| slope(at).length_squared()).sum::<f64>();
    let model = Grid::from_fn(|at| due.bounces[0][at] + even.bounces[1][at] + share * slope(at));
    // One direction on a triangle cannot tell a wrong mean cosine from a lean to one side.
    let is_round = matches!(it.scene.objects[0].shape, Shape::Sphere { .. });
    let why = match share * 2.0 / 3.0 {
        cosine if (cosine + 2.0 / 3.0).abs() < 0.04 => FLIPPED.because("rays leave through the surface"),
        _ if !is_round && it.passes("mean-cosine-spheres") == Some(true) && it.passes("mirror-triangles") == Some(false) => NORMAL_UNKNOWN.because("a sphere is right and a flat mirror is not, so the triangle's normal is wrong"),
        _ if is_round && it.passes("mean-cosine-triangles") == Some(true) && it.passes("mirror-spheres") == Some(false) => NORMAL_UNKNOWN.because("a triangle is right and a mirror ball is not, so the sphere's normal is wrong"),
        _ if !it.fits(&model) => return None,
        cosine if (cosine - 0.8).abs() < 0.02 => SCATTER_PDF.because("a point in the unit ball is added to the normal, and not one on the unit sphere"),
        cosine if (cosine - 0.5).abs() < 0.02 => SCATTER_PDF.because("directions are uniform over the hemisphere, but are weighted as if they followed the cosine"),
        _ => return None,
    };
    let fact =
        format!("Its directions have a mean cosine of {:.2}, and not 0.67.", share * 2.0 / 3.0);
    Some(Diagnosis { why, fact: it.fits(&model).then_some(fact) })
}
