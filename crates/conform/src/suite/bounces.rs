//! Long paths: their throughput, roulette and the depth limit.

use glam::{DVec3, dvec3};
use pathscope_observe::causes::*;

use super::corridor::{self, ROULETTE, TINT, TOO_SHALLOW};
use super::list::List;
use super::props::{SLOPED, floor_under};
use crate::answer::{FEWEST_BOUNCES, Source};
use crate::evidence::Evidence;
use crate::feature::Feature::{Depth, Interreflection};
use crate::formats::Format;
use crate::scene::Material::{Diffuse, Lamp, Mirror};
use crate::scene::{Camera, Rgb, Scene};
use crate::shapes::{Shapes, cube, sphere};
use crate::test::Diagnosis;

pub(super) fn add(list: &mut List) {
    let shapes = list.shapes;
    list.add(Depth, "mirror-corridor", corridor::towards_sky(TINT, 1.1).with_samples(144))
        .about("The sky between two mirrors", "Each band has one more reflection than the last. From the seventh on, they may be black.")
        .not_in(&[Format::Pbrt])
        .blames(ROULETTE)
        .unless(corridor::diagnose);
    list.add(Depth, "white-corridor", corridor::towards_sky(Rgb::ONE, 0.5))
        .about(
            "The sky between two white mirrors",
            "These paths lose nothing, so roulette's chance is at its cap.",
        )
        .blames(ROULETTE)
        .unless(corridor::diagnose);
    let outside = shapes.patch(dvec3(0.0, 5.0, 0.0), -DVec3::Y, 0.3).of(Lamp(Rgb::splat(0.05)));
    let cell = match shapes {
        Shapes::Triangles => cube(DVec3::ZERO, 2.0),
        _ => sphere(DVec3::ZERO, 2.0),
    };
    let camera = Camera::new(DVec3::Z, DVec3::ZERO, 60.0);
    let scene = Scene::new(camera, [cell.of(Diffuse(Rgb::splat(0.97))), outside]);
    list.add(Depth, "dark-room", scene.with_samples(4))
        .about(
            "A closed room with no lamp",
            "In a closed, unlit room, paths go on until the depth limit or roulette ends them, and find no light.",
        )
        .blames(DEPTH_UNKNOWN.because("a path that reaches the depth limit must add nothing"))
        .unless(|it| {
            let leaks = it.any_passes(&["inside-sphere", "glass-furnace"]) == Some(false);
            leaks.then_some(
                NORMAL_UNKNOWN
                    .because("other tests fail inside a solid too, so rays leave through its wall")
                    .into(),
            )
        });
    let room = |albedo, radiance| {
        let camera = Camera::new(dvec3(0.0, 0.0, 1.0), dvec3(0.3, 0.2, 2.0), 60.0);
        let lamp = sphere(DVec3::ZERO, 0.7).of(Lamp(Rgb::splat(radiance)));
        Scene::new(camera, [sphere(DVec3::ZERO, 2.0).of(Diffuse(albedo)), lamp])
    };
    list.add(Interreflection, "inside-sphere", room(Rgb::splat(0.03), 50.0))
        .about("The inside of a dark sphere", "The inside of a sphere is so dark that nearly all its light comes straight from the lamp at its centre.")
        .answered_by(Source::Series)
        .within(0.04)
        .blames(NORMAL_UNKNOWN.because("inside a sphere, the normal is not turned to the ray"))
        .unless(|it| (it.passes("closed-room")? || !it.is_black()).then_some(ROULETTE_UNKNOWN.because("the chance of surviving a dark surface is not the one that survivors are divided by").into()));
    list.add(Interreflection, "closed-room", room(dvec3(0.8, 0.5, 0.25), 1.3).with_samples(144))
        .about(
            "The light in a closed room",
            "A lamp at the centre of a diffuse sphere. Its bounces are a geometric series.",
        )
        .answered_by(Source::Series)
        .within(0.02)
        .blames(ROULETTE)
        .unless(|it| closed_room(it).or_else(|| by_elimination(it, "mirror-corridor")));
    let walls = cube(DVec3::ZERO, 2.0).of(Diffuse(dvec3(0.5, 0.35, 0.2)));
    let lamp = Shapes::Triangles.ball(dvec3(0.2, 0.1, 0.0), 0.8).of(Lamp(Rgb::splat(2.5)));
    let camera = Camera::new(dvec3(0.0, 0.0, 1.0), dvec3(1.0, -1.0, 2.0), 60.0);
    list.add(Interreflection, "box-room", Scene::new(camera, [walls, lamp]))
        .about("The light in a box", "A corner of a closed box, with a lamp of many triangles.")
        .answered_by(Source::Rendered(64))
        .within(0.025)
        .blames(ROULETTE)
        .unless(|it| by_elimination(it, "closed-room"));
    let floor = shapes.panel(DVec3::ZERO, DVec3::Y, 3.0).of(Diffuse(dvec3(0.7, 0.7, 0.4)));
    let ball = shapes.ball(dvec3(0.0, 0.9, 0.0), 0.85).of(Diffuse(dvec3(0.7, 0.3, 0.7)));
    let camera = Camera::new(dvec3(0.5, 1.3, 3.5), dvec3(0.0, 0.5, 0.0), 35.0);
    list.add(Interreflection, "ball-on-floor", Scene::new(camera, [floor, ball]).under(SLOPED))
        .about("A ball on a floor", "A ball on a floor. Each shades and tints the other.")
        .answered_by(Source::Rendered(64))
        .within(0.02)
        .blames(SCATTER_UNKNOWN.because("the directions have the right mean but another spread, or one bounce's depends on the last"));
    caustics(list);
}

fn caustics(list: &mut List) {
    let shapes = list.shapes;
    let by_mirror = |radius: f64, radiance| {
        let ceiling =
            shapes.panel(dvec3(0.0, 2.8, 0.0), -DVec3::Y, 6.0).of(Mirror(Rgb::splat(0.9)));
        let lamp = shapes.patch(
            dvec3(0.3, 1.25 + radius * f64::from(shapes == Shapes::Spheres), 0.1),
            DVec3::Y,
            radius,
        );
        let lamp = lamp.of(Lamp(Rgb::splat(radiance)));
        floor_under(shapes, Diffuse(dvec3(0.5, 0.4, 0.3)), [ceiling, lamp]).with_samples(144)
    };
    list.add(Interreflection, "light-by-mirror", by_mirror(0.75, 2.0))
        .about(
            "Light that comes by a mirror",
            "The lamp shines on the floor by way of a mirror above it.",
        )
        .answered_by(Source::Rendered(144))
        .not_in(&[Format::Gltf])
        .within(0.03)
        .blames(
            MIS_UNKNOWN.because(
                "after a diffuse bounce and then a mirror, a lamp must count in full again",
            ),
        );
    list.add(Interreflection, "bright-caustic", by_mirror(0.45, 16.0))
        .about(
            "The light of a bright lamp by way of a mirror",
            "A caustic with samples that are far above 1.",
        )
        .answered_by(Source::Rendered(144))
        .not_in(&[Format::Gltf])
        .within(0.03)
        .blames(
            FILM_UNKNOWN.because("a dimmer lamp was right, so bright indirect samples are clamped"),
        );
}

fn closed_room(it: &Evidence<'_>) -> Option<Diagnosis> {
    let limit = (1..FEWEST_BOUNCES).find(|limit| it.fits(&it.answer.up_to(*limit)));
    let why = match (limit?, it.any_passes(&["mirror-corridor", "lamp-corridor"])) {
        (1, Some(true)) => NORMAL_UNKNOWN.because("long paths are right between mirrors, so scatters leave a sphere's inside through its wall"),
        (_, Some(true)) => return None,
        _ => TOO_SHALLOW,
    };
    Some(Diagnosis {
        why,
        fact: Some(format!("That is the light of the first {} of its bounces.", limit?)),
    })
}

/// `long_paths` is a test that passes only if roulette is right.
fn by_elimination(it: &Evidence<'_>, long_paths: &str) -> Option<Diagnosis> {
    let why = if it
        .passes("diffuse-furnace-triangles")
        .or(it.passes("diffuse-furnace-spheres"))
        .is_none()
    {
        SCATTER_UNKNOWN
            .because("no earlier test could check a scatter's weight, since those need a sky")
    } else if long_paths == "closed-room" && it.passes(long_paths) == Some(true) {
        LIGHT_UNKNOWN.because("a round room was right, so the mistake is in lamps of several triangles, some of which face away")
    } else {
        return None;
    };
    Some(why.into())
}
