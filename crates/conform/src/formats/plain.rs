//! The plain format, which `scanf` can read.

use super::text::{number, spaced};
use crate::picture::{HEIGHT, WIDTH};
use crate::scene::{Camera, Material, Scene, Shape};

pub(super) fn write(scene: &Scene) -> String {
    let Camera { eye, target, up, fov, lens } = &scene.camera;
    let mut lines = vec![
        format!("size {WIDTH} {HEIGHT}"),
        format!("samples {}", scene.samples),
        format!("camera {}  {}", spaced([eye, target, up]), number(*fov)),
    ];
    lines.extend(lens.map(|it| format!("lens {} {}", number(it.radius), number(it.focus))));
    lines.extend(scene.sky.map(|it| format!("sky {}", spaced([&it.down, &it.up]))));
    let point_light = scene.point_light.iter();
    lines.extend(point_light.map(|it| format!("point {}", spaced([&it.position, &it.intensity]))));
    for object in &scene.objects {
        let material = material(&object.material);
        match &object.shape {
            Shape::Sphere { center, radius } => {
                lines.push(format!("sphere {} {}  {material}", spaced([center]), number(*radius)));
            }
            Shape::Mesh { triangles, normals } => {
                lines.extend(triangles.iter().enumerate().map(|(index, corners)| {
                    let word = if normals.is_empty() { "triangle" } else { "smooth" };
                    let vectors = corners.iter().chain(normals.get(index).into_iter().flatten());
                    format!("{word} {}  {material}", spaced(vectors))
                }));
            }
        }
    }
    lines.join("\n") + "\n"
}

fn material(it: &Material) -> String {
    match it {
        Material::Diffuse(albedo) => format!("diffuse {}", spaced([albedo])),
        Material::Lamp(radiance) => format!("lamp {}", spaced([radiance])),
        Material::Mirror(color) => format!("mirror {}", spaced([color])),
        Material::Glass(index) => format!("glass {index}"),
        Material::Metal(color, alpha) => format!("metal {} {alpha}", spaced([color])),
        Material::Mix(share, parts) => {
            format!("mix {share} {} {}", material(&parts[0]), material(&parts[1]))
        }
        Material::Fog { density, albedo, g } => format!("fog {density} {} {g}", spaced([albedo])),
    }
}
