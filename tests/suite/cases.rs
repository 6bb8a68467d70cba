//! Scenes that trip up renderers with fixed epsilons or single precision.

use pathscope::Rgb;
use pathscope::glam::{DAffine3, DVec3};
use pathscope::observe::Plan;

use crate::support::{Setup, compare, repository};

/// A case with all of it moved, camera included.
fn moved(case: &str, scale: f64, transform: DAffine3) -> Setup {
    let mut file = pathscope::load(repository(&format!("tests/cases/{case}.xml")), &[]).unwrap();
    let (world, scaling) = (&mut file.description, DAffine3::from_scale(DVec3::splat(scale)));
    for object in &mut world.objects {
        object.transform = transform * scaling * object.transform;
    }
    world.camera.to_world = transform * scaling * world.camera.to_world;
    Setup::new(file)
}

fn far_and_turned(distance: f64) -> DAffine3 {
    DAffine3::from_translation(DVec3::new(1.0, 0.3, -2.0) * distance)
        * DAffine3::from_axis_angle(DVec3::new(0.6, 0.0, 0.8), 0.9)
}

#[test]
fn close_shells_are_exactly_black_at_any_size_and_place() {
    let moves = [
        (1.0, DAffine3::IDENTITY),
        (1e-5, far_and_turned(0.0)),
        (1e6, far_and_turned(0.0)),
        (1.0, far_and_turned(1e5)),
    ];
    for (scale, transform) in moves {
        assert!(
            moved("close-shells/scene", scale, transform)
                .pixels()
                .iter()
                .all(|pixel| *pixel == Rgb::ZERO),
            "{scale} {transform}"
        );
    }
    // The same room with the lamp inside it is bright, so the black above is not for want of light.
    let mut file = pathscope::load(repository("tests/cases/close-shells/scene.xml"), &[]).unwrap();
    file.description.objects[1].transform = DAffine3::from_scale(DVec3::splat(0.9997));
    assert!(Setup::new(file).pixels().iter().all(|pixel| pixel.x > 99.0));
}

/// With the same seed, nearly every path is the same path, so the pictures agree far within noise.
#[test]
fn placement_changes_nothing() {
    let unit = Setup::load("tests/cases/placement/unit.xml").sized(64, 48, 16);
    let files = ["tiny", "huge", "far"]
        .map(|name| Setup::load(&format!("tests/cases/placement/{name}.xml")));
    let moves = [(1e-7, 0.0), (1e9, 0.0), (1.0, 1e6)].map(|(scale, distance)| {
        moved(
            "placement/unit",
            scale,
            DAffine3::from_translation(DVec3::new(1.0, 0.3, -2.0) * distance),
        )
    });
    let (pixels, estimates) = (unit.pixels(), unit.estimates(8));
    for other in files.into_iter().chain(moves).map(|other| other.sized(64, 48, 16)) {
        compare(&other.estimates(8), &estimates).unwrap();
        let mut check = Plan::default().check(&other.scene.header(&other.settings)).unwrap();
        let film = other.render().observe(&mut check).run().unwrap();
        assert_eq!(check.finish().buggy_samples, 0);
        let total = |pixels: &mut dyn Iterator<Item = Rgb>| pixels.sum::<Rgb>().element_sum();
        assert!(
            (total(&mut film.pixels()) / total(&mut pixels.iter().copied()) - 1.0).abs() < 0.01
        );
    }
}

#[test]
fn a_lamp_flush_with_the_ceiling_still_lights_the_room() {
    let room = |height: f64| {
        Setup::toml(&format!("camera = {{ position = [0, 1, 1] }}\nrender = {{ strategy = 'light', max_depth = 1 }}
            objects.ceiling = {{ type = 'quad', size = 4, center = [0, 2, 0] }}\nobjects.floor = {{ type = 'quad', size = 4 }}
            objects.lamp = {{ type = 'quad', center = [0, {height}, 0], normal = [0, -1, 0], emission = 1 }}"))
    };
    compare(&room(2.0).estimates(4), &room(1.9999).estimates(4)).unwrap();
    assert!(room(2.0001).pixels().iter().all(|pixel| *pixel == Rgb::ZERO));
}
