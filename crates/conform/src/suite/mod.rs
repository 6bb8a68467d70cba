//! The tests, in their order. Each file has those of one part of a renderer, and its diagnoses.

mod bounces;
mod camera;
mod clamping;
mod corridor;
mod diffuse;
mod extras;
mod film;
mod geometry;
mod glass;
mod large_lamps;
mod list;
mod metal;
mod mirror;
mod noise;
mod precision;
mod props;
mod small_lamps;

use crate::formats::Format;
use crate::shapes::Shapes;
use crate::test::Test;
use list::List;

/// The tests that this format can express with these shapes.
pub fn suite(format: Format, shapes: Shapes) -> Vec<Test> {
    let shapes = match format {
        Format::Gltf if shapes == Shapes::Spheres => return Vec::new(),
        Format::Gltf => Shapes::Triangles,
        _ => shapes,
    };
    let mut list = List { shapes, tests: Vec::new() };
    let parts = [
        film::add,
        camera::add,
        geometry::add,
        noise::add,
        clamping::add,
        diffuse::add,
        mirror::add,
        small_lamps::add,
        large_lamps::add,
        bounces::add,
        precision::add,
        glass::add,
        metal::add,
        extras::add,
    ];
    parts.into_iter().for_each(|add| add(&mut list));
    let adapt = |test: Test| {
        let has_shapes = test.scene.objects.iter().all(|object| shapes.allows(&object.shape));
        let scene = format.adapt(test.scene.clone())?;
        (has_shapes && !test.not_in.contains(&format)).then_some(Test { scene, format, ..test })
    };
    list.tests.into_iter().filter_map(adapt).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use pathscope_observe::Message;

    use super::*;

    #[test]
    fn each_test_has_its_own_name_and_no_detail_unless_a_model_fits() {
        for shapes in Shapes::ALL {
            let tests = suite(Format::Plain, shapes);
            assert_eq!(BTreeSet::from_iter(tests.iter().map(|it| &it.name)).len(), tests.len());
            for test in tests {
                let cause = Message::new("", test.otherwise).cause.unwrap();
                assert!(
                    cause.code.ends_with("/unknown") && !test.about.is_empty(),
                    "{}",
                    test.name
                );
            }
        }
    }
}
