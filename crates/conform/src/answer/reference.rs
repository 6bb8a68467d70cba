//! Pathscope's picture of a scene that has no closed form.

use std::sync::Arc;

use glam::{DMat3, DVec3};
use pathscope_render::{Filter, Image, Light, Render};

use crate::formats::{Files, lat_long, toml};
use crate::picture::{Grid, Picture};
use crate::scene::Scene;

/// Not the default, so that Pathscope's own pictures are independent of it.
const SEED: u64 = 0xc0f0;
const SOUND: &str = "the suite's scenes are valid";

pub(super) fn render(scene: &Scene, samples: u32) -> Picture {
    // A sloped sky would need a file.
    let sloped = scene.sky.filter(|sky| !sky.is_even());
    let rest = Scene { sky: scene.sky.filter(|sky| sky.is_even()), ..scene.clone() };
    let text = toml::write("reference", &rest, &mut Files::new());
    let mut file = pathscope_import::load_toml("reference", &text, &[]).expect(SOUND);
    if let Some((width, texels)) = sloped.map(lat_long) {
        let texels = texels.iter().map(|it| it.as_vec3().extend(1.0).to_array()).collect();
        let map = Arc::new(Image::from_floats(width, texels).expect(SOUND));
        let sky = Light::environment(map, DVec3::ONE, DMat3::IDENTITY);
        file.description.lights = vec![("sky".into(), sky)];
    }
    let settings = &mut file.settings;
    (settings.spp, settings.seed) = (samples, SEED);
    (settings.filter, settings.guiding) = (Filter::BOX, false);
    let scene = pathscope_render::Scene::new(file.description).expect(SOUND);
    Grid(Render::new(&scene, settings).run().expect(SOUND).pixels().collect())
}
