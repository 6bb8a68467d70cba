//! Pathscope's own format.

use super::sky_map::{lat_long, pfm};
use super::text::{Files, asset, commas, number};
use crate::picture::{HEIGHT, WIDTH};
use crate::scene::{Camera, Material, Object, Scene, Shape, Triangle};

pub(crate) fn write(name: &str, scene: &Scene, files: &mut Files) -> String {
    let Camera { eye, target, up, fov, lens } = scene.camera;
    let mut tables = vec![
        format!("version = 1\n\n[render]\nsize = [{WIDTH}, {HEIGHT}]\nspp = {}", scene.samples),
        format!(
            "[camera]\nposition = [{}]\nlook_at = [{}]\nup = [{}]\nfov = {fov}",
            commas(eye),
            commas(target),
            commas(up)
        ) + &lens.map_or(String::new(), |it| {
            format!("\naperture_radius = {}\nfocus_distance = {}", it.radius, it.focus)
        }),
    ];
    tables.extend(scene.sky.map(|sky| match sky.is_even() {
        true => format!("[lights.sky]\ntype = \"sky\"\nradiance = [{}]", commas(sky.up)),
        false => {
            let map = asset(files, &format!("{name}-sky.pfm"), pfm(lat_long(sky)));
            format!("[lights.sky]\ntype = \"environment\"\nfile = \"{map}\"")
        }
    }));
    tables.extend(scene.point_light.map(|it| {
        let [position, intensity] = [it.position, it.intensity].map(commas);
        format!(
            "[lights.bulb]\ntype = \"point\"\nposition = [{position}]\nintensity = [{intensity}]"
        )
    }));
    tables.extend(scene.objects.iter().enumerate().map(|(index, it)| object(index, it)));
    tables.join("\n\n") + "\n"
}

fn object(index: usize, object: &Object) -> String {
    let rows = |triangles: &[Triangle]| {
        Vec::from_iter(triangles.iter().flatten().map(|it| format!("[{}]", commas(*it)))).join(", ")
    };
    let mut lines = vec![format!("[objects.object-{index}]")];
    match &object.shape {
        Shape::Sphere { center, radius } => lines.push(format!(
            "type = \"sphere\"\ncenter = [{}]\nradius = {}",
            commas(*center),
            number(*radius)
        )),
        Shape::Mesh { triangles, normals } => {
            let indices = (0..triangles.len()).map(|it| [0, 1, 2].map(|corner| 3 * it + corner));
            lines.push(format!("type = \"mesh\"\npositions = [{}]", rows(triangles)));
            lines.push(format!("triangles = {:?}", Vec::from_iter(indices)));
            lines.push(match normals.is_empty() {
                true => "smooth = false".into(),
                false => format!("normals = [{}]", rows(normals)),
            });
        }
    }
    lines.extend(object.within.map(|fog| format!("outside = \"fog-{fog}\"")));
    lines.push(match &object.material {
        Material::Lamp(radiance) => format!("emission = [{}]", commas(*radiance)),
        Material::Fog { density, albedo, g } => format!(
            "inside = \"fog-{index}\"\n\n[media.fog-{index}]\nextinction = {density}\nalbedo = [{}]\ng = {g}",
            commas(*albedo)
        ),
        other => format!("material = {}", material(other)),
    });
    lines.join("\n")
}

fn material(it: &Material) -> String {
    let keys = match it {
        Material::Diffuse(color) => format!("\"diffuse\", color = [{}]", commas(*color)),
        Material::Mirror(color) => format!("\"mirror\", color = [{}]", commas(*color)),
        Material::Glass(index) => format!("\"dielectric\", ior = {index}"),
        Material::Metal(color, alpha) => format!(
            "\"mirror\", color = [{}], roughness = {}, distribution = \"ggx\"",
            commas(*color),
            number(alpha.sqrt())
        ),
        Material::Mix(share, parts) => format!(
            "\"blend\", share = {share}, first = {}, second = {}",
            material(&parts[1]),
            material(&parts[0])
        ),
        Material::Lamp(_) | Material::Fog { .. } => unreachable!("no test mixes {it:?}"),
    };
    format!("{{ type = {keys} }}")
}
