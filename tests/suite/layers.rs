//! The observers that make pictures and lines of paths.

use pathscope::SamplerKind;
use pathscope::glam::{DVec3, Vec3};
use pathscope::observe::{Layer, Layers, SegmentKind, Segments};

use crate::support::Setup;

#[test]
fn each_layer_has_its_value() {
    // The left half of the frame sees a tilted card through an invisible veil, and the right half the sky.
    let setup = Setup::toml(
        "camera = { type = 'orthographic', size = 2, position = [0, 0, 5] }\nlights.sky = { type = 'sky' }
        objects.veil = { type = 'quad', size = 9, center = [0, 0, 3], normal = [0, 0, 1], material = { type = 'invisible' } }
        [objects.card]\ntype = 'mesh'\npositions = [[0, -9, 1], [0, 9, 1], [-9, 0, 1]]\ntriangles = [[0, 1, 2]]
        normals = [[0, 0.6, 0.8], [0, 0.6, 0.8], [0, 0.6, 0.8]]\nmaterial = { type = 'mirror', color = [0.2, 0.4, 0.6] }",
    );
    let setup = setup.sized(2, 2, 64);
    let mut layers = Layers::new(&Layer::ALL.iter().map(|(_, layer)| *layer).collect::<Vec<_>>());
    setup.render().observe(&mut layers).run().unwrap();
    let on_card = [
        [0.2, 0.4, 0.6],
        [0.0, 0.0, 1.0],
        [0.0, 0.6, 0.8],
        [4.0; 3],
        [-0.5, 0.5, 1.0],
        [2.0; 3],
        [0.0; 3],
        [1.0; 3],
    ];
    for (index, expected) in on_card.into_iter().enumerate() {
        let pixels: Vec<_> = layers.pixels(index).collect();
        assert!(
            Vec3::from(pixels[0]).abs_diff_eq(expected.into(), 5e-3),
            "{:?} is {pixels:?}",
            Layer::ALL[index]
        );
        assert_eq!((pixels.len(), pixels[1]), (4, [0.0; 3]));
    }
}

#[test]
fn the_variance_layer_is_that_of_the_pixels_mean() {
    // Each sample is 0 or 2 with equal chances, so its variance is 1.
    let setup = Setup::toml(
        "camera = { position = [0, 0, 1] }\nlights.sky = { type = 'sky', radiance = 2 }
        objects.screen = { type = 'quad', size = 9, normal = [0, 0, 1], material = { type = 'diffuse', color = 0, opacity = 0.5 } }",
    );
    let mut layers = Layers::new(&[Layer::Variance]);
    setup
        .with(|s| s.sampler = SamplerKind::Independent)
        .render()
        .observe(&mut layers)
        .run()
        .unwrap();
    assert!(layers.pixels(0).all(|pixel| (pixel[0] * 256.0 - 1.0).abs() < 0.06));
}

#[test]
fn segments_join_up_and_take_the_colour_of_what_started_them() {
    let setup = Setup::toml(
        "camera = { position = [0, 5, 0], up = [0, 0, 1], fov = 0.01 }\nlights.bulb = { type = 'point', position = [9, 1, 0] }
        objects.water = { type = 'quad', size = 0.001, center = [0, 2, 0], material = { type = 'dielectric', ior = 1.0001 } }
        objects.floor = { type = 'quad' }",
    );
    let mut segments = Segments::new();
    setup.sized(1, 1, 1).render().observe(&mut segments).run().unwrap();
    let kinds =
        [SegmentKind::Camera, SegmentKind::Refraction, SegmentKind::Shadow, SegmentKind::Escape];
    assert_eq!(segments.as_slice().iter().map(|segment| segment.kind).collect::<Vec<_>>(), kinds);
    let [camera, refracted, shadow, stub] = segments.as_slice() else { unreachable!() };
    assert!(
        camera.from == DVec3::Y * 5.0
            && camera.to == refracted.from
            && refracted.to == shadow.from
            && shadow.from == stub.from
    );
    assert!(
        shadow.to == DVec3::new(9.0, 1.0, 0.0) && (stub.from.distance(stub.to) - 0.3).abs() < 1e-6
    );

    let mut obj = Vec::new();
    segments.write_obj(&mut obj).unwrap();
    let obj = String::from_utf8(obj).unwrap();
    assert!(
        obj.contains("o camera\nv 0 5 0 1 1 1\n")
            && obj.contains("o shadow\n")
            && obj.ends_with("l 7 8\n"),
        "{obj}"
    );
}
