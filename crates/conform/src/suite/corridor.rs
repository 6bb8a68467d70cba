//! Two mirrors that face each other. A slanted view has a band for each number of bounces.

use glam::{DVec3, dvec3};
use pathscope_observe::Why;
use pathscope_observe::causes::*;

use crate::answer::FEWEST_BOUNCES;
use crate::evidence::Evidence;
use crate::picture::{Picture, pixels};
use crate::scene::Material::{Lamp, Mirror};
use crate::scene::{Camera, Object, Rgb, Scene, Sky};
use crate::shapes::Shapes;
use crate::test::Diagnosis;

pub(super) const TINT: Rgb = dvec3(0.7, 0.6, 0.5);
pub(super) const ROULETTE: Why = ROULETTE_UNKNOWN.because("one bounce was right, so the survivors of roulette are not divided once by their chance, or dim paths are cut off");
pub(super) const TOO_SHALLOW: Why =
    DEPTH_TOO_LOW.because("paths end too soon; the limit must be 8 or more");

fn walls(shapes: Shapes, tint: Rgb) -> [Object; 2] {
    [-1.0, 1.0]
        .map(|side| shapes.panel(DVec3::X * 0.5 * side, DVec3::X * -side, 20.0).of(Mirror(tint)))
}

pub(super) fn towards_sky(tint: Rgb, radiance: f64) -> Scene {
    let camera = Camera::new(DVec3::ZERO, dvec3(5.0, 0.0, -20.0), 17.0);
    Scene::new(camera, walls(Shapes::Triangles, tint)).under(Sky::even(radiance))
}

/// It is short, so that large spheres can be its walls.
pub(super) fn towards_lamp(shapes: Shapes) -> Scene {
    let camera = Camera::new(DVec3::ZERO, dvec3(4.0, 0.0, -6.0), 26.0);
    let end = shapes.panel(DVec3::Z * -6.0, DVec3::Z, 6.0).of(Lamp(Rgb::splat(0.7)));
    Scene::new(camera, walls(shapes, TINT).into_iter().chain([end])).with_samples(144)
}

pub(super) fn diagnose(it: &Evidence<'_>) -> Option<Diagnosis> {
    let ratio = |(bounces, due): (usize, &Picture)| {
        let own = pixels().filter(|at| it.regions[*at].is_some() && due[*at].x > 0.0);
        let [found, due] =
            [&it.got.light, due].map(|light| own.clone().map(|at| light[at].x).sum::<f64>());
        (bounces, found / due)
    };
    let (bounces, ratio) =
        it.answer.bounces.iter().enumerate().map(ratio).find(|it| (it.1 - 1.0).abs() > 0.06)?;
    let Mirror(tint) = it.scene.objects[0].material else { return None };
    let is_last_only =
        it.fits(&it.answer.weighted(|bounces| tint.powf(1.0 - bounces.max(1) as f64)));
    let why = match ratio < 0.02 {
        true if bounces <= FEWEST_BOUNCES => TOO_SHALLOW,
        _ if is_last_only => {
            SCATTER_WEIGHT.because("the throughput is set to each weight, and not multiplied by it")
        }
        _ if is_cut_to_sky(it, tint) => {
            DEPTH_UNKNOWN.because("a path that reaches the depth limit must add nothing more")
        }
        _ => ROULETTE,
    };
    Some(Diagnosis {
        why,
        fact: Some(format!(
            "The first band that is off has {bounces} reflections, and {ratio:.2} times its light."
        )),
    })
}

/// Whether the bands beyond some depth all have the colour of one.
fn is_cut_to_sky(it: &Evidence<'_>, tint: Rgb) -> bool {
    let beyond = |limit: usize| {
        it.answer.weighted(move |bounces| tint.powf(-(bounces.saturating_sub(limit) as f64)))
    };
    (2..it.answer.bounces.len()).any(|limit| it.fits(&beyond(limit)))
}
