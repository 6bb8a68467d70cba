//! Shadow rays go to the lights that give the most, and the picture stays the same.

use pathscope::{Region, Strategy};

use crate::diagnosis::{defects, diagnose};
use crate::support::{Setup, compare, repository};

/// A closed room with one window, which is the gap between two parts of its ceiling.
const ROOM: &str = "camera = { position = [0, 0, 0.9], look_at = [0, -0.7, 0], fov = 70 }
    [objects]
    floor = { type = 'quad', size = 2, center = [0, -1, 0], normal = [0, 1, 0] }
    left = { type = 'quad', size = 2, center = [-1, 0, 0], normal = [1, 0, 0] }
    right = { type = 'quad', size = 2, center = [1, 0, 0], normal = [-1, 0, 0] }
    back = { type = 'quad', size = 2, center = [0, 0, -1], normal = [0, 0, 1] }
    front = { type = 'quad', size = 2, center = [0, 0, 1], normal = [0, 0, -1] }
    roof = { type = 'quad', size = 2, center = [-1.15, 1, 0], normal = [0, -1, 0] }
    eaves = { type = 'quad', size = 2, center = [1.15, 1, 0], normal = [0, -1, 0] }\n";

/// A dim lamp in the room, and bright ones that its floor hides.
const HIDDEN_LAMPS: &str = "lamp = { type = 'quad', size = 0.1, center = [0.5, 0.9, 0], normal = [0, -1, 0], emission = 50 }
    one = { type = 'quad', size = 0.1, center = [2, 0, 0], normal = [-1, 0, 0], emission = 5000 }
    two = { type = 'quad', size = 0.1, center = [-2, 0, 0], normal = [1, 0, 0], emission = 5000 }";

/// A few pixels of a frame that is large enough to be guided throughout.
fn window(text: &str) -> Setup {
    Setup::toml(text).sized(160, 120, 16).with(|s| s.crop = Some(Region::new(64, 52, 80, 68)))
}

fn noise(mut setup: Setup) -> f64 {
    let mut picture = |seed| {
        setup.settings.seed = seed;
        setup.pixels()
    };
    let differences = (0..4).flat_map(|seed| picture(seed).into_iter().zip(picture(seed + 4)));
    differences.map(|(a, b)| a.distance_squared(b)).sum()
}

#[test]
fn a_faint_sky_takes_no_samples_from_a_lamp() {
    let cornell = std::fs::read_to_string(repository("scenes/cornell.toml")).unwrap();
    let with_sky = format!("{cornell}\n[lights]\nsky = {{ type = 'sky', radiance = 1e-6 }}");
    let [without, with] = [cornell, with_sky].map(|text| noise(window(&text)));
    assert!(with < 1.2 * without, "{with} against {without}");
}

#[test]
fn a_faint_sky_leaves_a_sunlit_floor_without_noise() {
    let scene = "camera = { position = [0, 2, 0.1] }
        objects.floor = { type = 'quad', size = 9 }
        lights = { sky = { type = 'sky', radiance = 0.05 }, sun = { type = 'directional', irradiance = 3 } }";
    assert!(noise(window(scene)) < 1e-12);
}

#[test]
fn a_sky_that_is_sampled_from_few_places_breaks_no_law() {
    for seed in 0..3 {
        let setup =
            Setup::load("tests/cases/caustic/scene.xml").with(|s| (s.spp, s.seed) = (8, seed));
        assert_eq!(defects(&diagnose(&setup, false, &[])), []);
    }
}

#[test]
fn lamps_behind_a_wall_take_few_samples() {
    let text = format!("{ROOM}{HIDDEN_LAMPS}");
    let [learnt, plain] =
        [true, false].map(|guiding| noise(window(&text).with(|s| s.guiding = guiding)));
    assert!(learnt < plain / 2.0, "{learnt} against {plain}");
}

#[test]
fn what_is_learnt_of_lights_keeps_the_picture() {
    let lights = "[lights]\nsky = { type = 'sky', radiance = 3 }";
    for text in [format!("{ROOM}{lights}"), format!("{ROOM}{HIDDEN_LAMPS}\n{lights}")] {
        // Frames of this size are guided from sample 512 on.
        let setup = Setup::toml(&text).sized(16, 16, 1);
        let learnt = setup.estimates_of(12, 512..640);
        assert!(learnt[0].error < 0.005 * learnt[0].mean, "{:?}", learnt[0]);
        let other = setup.with(|s| s.strategy = Strategy::Light).estimates_of(12, 0..512);
        compare(&learnt, &other).unwrap();
    }
}
