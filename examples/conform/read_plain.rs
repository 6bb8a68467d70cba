//! Reads the plain scene format of `pathscope conform`. Copy it into your renderer.

use std::error::Error;

pub struct Object {
    /// A sphere's centre and radius, or a triangle's three corners.
    pub place: Vec<f64>,
    /// `diffuse`, `lamp`, `mirror`, `glass` or `metal`.
    pub material: String,
    /// The material's numbers.
    pub values: Vec<f64>,
}

#[derive(Default)]
pub struct Scene {
    pub width: usize,
    pub height: usize,
    pub samples: usize,
    /// Eye, target, up, and the vertical angle.
    pub camera: [f64; 10],
    /// Straight down, and straight up.
    pub sky: [f64; 6],
    pub objects: Vec<Object>,
}

/// Exits with 3, "I lack this feature", at any other word. So delete the materials that you lack.
pub fn read(path: &str) -> Result<Scene, Box<dyn Error>> {
    const MATERIALS: [&str; 5] = ["diffuse", "lamp", "mirror", "glass", "metal"];
    let numbers =
        |words: &[&str]| words.iter().map(|it| it.parse()).collect::<Result<Vec<f64>, _>>();
    let mut scene = Scene::default();
    for line in std::fs::read_to_string(path)?.lines() {
        match &Vec::from_iter(line.split_whitespace())[..] {
            [] => {}
            ["size", width, height] => {
                (scene.width, scene.height) = (width.parse()?, height.parse()?)
            }
            ["samples", count] => scene.samples = count.parse()?,
            ["camera", rest @ ..] => scene.camera = numbers(rest)?[..].try_into()?,
            ["sky", rest @ ..] => scene.sky = numbers(rest)?[..].try_into()?,
            [shape @ ("sphere" | "triangle"), rest @ ..] => {
                let (place, material) = rest.split_at(if *shape == "sphere" { 4 } else { 9 });
                if !MATERIALS.contains(&material[0]) {
                    std::process::exit(3);
                }
                let (place, values) = (numbers(place)?, numbers(&material[1..])?);
                scene.objects.push(Object { place, material: material[0].into(), values });
            }
            _ => std::process::exit(3),
        }
    }
    Ok(scene)
}
