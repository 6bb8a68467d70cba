//! Random numbers. The view is so narrow that all pixels show one point, and differ by noise alone.

use glam::{DVec3, dvec3};
use pathscope_observe::causes::RANDOM_UNKNOWN;

use super::list::List;
use super::props::{PALE, SLOPED};
use crate::feature::Feature::Noise;
use crate::scene::Material::Lamp;
use crate::scene::{Camera, Rgb, Scene};
use crate::test::Measure;

pub(super) fn add(list: &mut List) {
    let shapes = list.shapes;
    let camera = Camera::new(dvec3(0.0, 0.0, 4.0), DVec3::ZERO, 0.1);
    let wall = shapes.patch(DVec3::ZERO, dvec3(0.3, 0.2, 1.0), 0.5).of(PALE);
    let lamp =
        shapes.patch(dvec3(1.3, 0.0, 1.3), dvec3(-1.0, 0.0, -0.3), 0.8).of(Lamp(Rgb::splat(0.9)));
    let by_sky = Scene::new(camera, [wall.clone()]).under(SLOPED);
    for (few, many, scene) in [
        ("noise-sky", "noise-falls-sky", by_sky),
        ("noise-lamp", "noise-falls-lamp", Scene::new(camera, [wall, lamp])),
    ] {
        let unknown = RANDOM_UNKNOWN.because("the mistake is in the seeds or the generator");
        list.add(Noise, few, scene.clone().with_samples(4))
            .about(
                "The noise",
                "One point of a wall at 4 samples. Each pixel's noise must be its own.",
            )
            .measured_by(Measure::IndependentNoise)
            .blames(unknown);
        list.add(Noise, many, scene)
            .about(
                "The noise",
                "One point of a wall at 64 samples, which leaves a quarter of the noise at 4.",
            )
            .measured_by(Measure::LessNoiseThan(few))
            .blames(unknown);
    }
}
