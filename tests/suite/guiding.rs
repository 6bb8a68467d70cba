//! Guiding lowers the noise of indirect light, and changes nothing else.

use pathscope::{Fault, Region, SimdLevel};

use crate::support::{Setup, compare};

/// A closed room, lit by a beam of this angle that is aimed at its ceiling.
pub fn room(material: &str, angle: u32) -> String {
    format!(
        "camera = {{ position = [0, 0, 0.9], look_at = [0, -0.7, 0], fov = 70 }}
        objects.room = {{ type = 'box', size = 2, flip = true, material = {{ type = 'diffuse', color = 0.5 }} }}
        objects.ball = {{ type = 'sphere', center = [0, -0.6, 0], radius = 0.4, material = {material} }}
        lights.spot = {{ type = 'spot', position = [0.4, 0.5, -0.3], direction = [0, 1, 0], angle = {angle}, intensity = 40 }}"
    )
}

pub const MATTE: &str = "{ type = 'diffuse', color = [0.8, 0.5, 0.2] }";

/// A frame of 16 x 16 pixels is guided from this sample on.
const FIRST_GUIDED: u32 = 512;

/// A few pixels of a frame that is large enough to be guided throughout.
fn window(material: &str) -> Setup {
    Setup::toml(&room(material, 25))
        .sized(160, 120, 16)
        .with(|s| s.crop = Some(Region::new(24, 52, 40, 68)))
}

#[test]
fn each_material_keeps_its_picture() {
    for material in [
        MATTE,
        "{ type = 'plastic', color = [0.1, 0.3, 0.6] }",
        "{ type = 'plastic', color = 0.3, roughness = 0.2 }",
        "{ type = 'principled', color = 0.6, metallic = 0.3, roughness = 0.5 }",
        "{ type = 'metallic-roughness', color = 0.6, metallic = 0.3, roughness = 0.5 }",
    ] {
        let setup = Setup::toml(&room(material, 50)).sized(16, 16, 1);
        let guided = setup.estimates_of(12, FIRST_GUIDED..FIRST_GUIDED + 128);
        let plain = setup.estimates_of(12, 0..128);
        assert!(
            guided[0].error < 0.005 * guided[0].mean && plain[0].error < 0.008 * plain[0].mean,
            "{:?} {:?}",
            guided[0],
            plain[0]
        );
        compare(&guided, &plain).unwrap_or_else(|why| panic!("{material}: {why}"));
    }
}

#[test]
fn a_spot_of_light_is_found_with_far_less_noise() {
    let noise = |guiding: bool| {
        let mut setup = window(MATTE).with(|s| s.guiding = guiding);
        let mut picture = |seed| {
            setup.settings.seed = seed;
            setup.pixels()
        };
        let differences = (0..4).flat_map(|seed| picture(seed).into_iter().zip(picture(seed + 4)));
        differences.map(|(a, b)| a.distance_squared(b)).sum::<f64>()
    };
    let [guided, plain] = [true, false].map(noise);
    assert!(guided < plain / 3.0, "{guided} against {plain}");
}

#[test]
fn a_guided_sample_depends_on_nothing_but_scene_and_settings() {
    let expected = window(MATTE).film();
    for threads in [1, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| window(MATTE).film()), expected);
    }
    for simd in [SimdLevel::Avx2, SimdLevel::Scalar] {
        assert_eq!(window(MATTE).with(|s| s.simd = simd).film(), expected);
    }

    let pixel = pathscope::Pixel::new(29, 54);
    let alone = window(MATTE).with(|s| s.crop = Some(Region::of(pixel)));
    let values = alone.paths().into_iter().map(|events| match events.last() {
        Some(pathscope::events::Event::Terminal(end)) => end.radiance.unwrap(),
        other => panic!("{other:?}"),
    });
    assert_eq!(Some(values.sum::<pathscope::Rgb>() / 16.0), expected.pixel(pixel));
}

#[test]
fn a_small_frame_starts_unguided_and_resumes_across_that_point() {
    let setup = |spp, guiding| {
        Setup::toml(&room(MATTE, 25))
            .sized(16, 16, spp)
            .with(|s| (s.guiding, s.crop) = (guiding, Some(Region::new(7, 7, 9, 9))))
    };
    assert_eq!(setup(FIRST_GUIDED, true).film(), setup(FIRST_GUIDED, false).film());
    let longer = setup(FIRST_GUIDED + 8, true);
    assert_ne!(longer.film(), setup(FIRST_GUIDED + 8, false).film());
    assert_eq!(longer.render().resume(setup(100, true).film()).run().unwrap(), longer.film());
}

#[test]
fn detectors_take_guided_weights_for_sound_and_still_find_faults() {
    let found = |fault| {
        let setup = window(MATTE).with(|s| (s.spp, s.fault) = (128, fault));
        let mut check = pathscope::observe::Plan::default()
            .check(&setup.scene.header(&setup.settings))
            .unwrap();
        setup.render().observe(&mut check).run().unwrap();
        let defects = check
            .finish()
            .findings
            .into_iter()
            .filter(|it| it.severity == pathscope::observe::Severity::Defect);
        defects.map(|it| it.detector).collect::<Vec<_>>()
    };
    assert_eq!(found(None), [""; 0]);
    let halved = found(Some(Fault::HalfPdf));
    assert!(halved.contains(&"pdf".into()) && halved.contains(&"energy".into()), "{halved:?}");
}

#[test]
fn a_scene_that_light_sampling_serves_well_is_not_guided() {
    let setup = || {
        Setup::load("cornell")
            .sized(160, 120, 4)
            .with(|s| s.crop = Some(Region::new(70, 50, 78, 58)))
    };
    assert_eq!(setup().film(), setup().with(|s| s.guiding = false).film());
}
