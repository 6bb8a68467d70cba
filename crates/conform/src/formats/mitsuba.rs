//! Mitsuba 3's XML.

use super::sky_map::{lat_long, pfm};
use super::text::{Files, asset, commas, number, spaced};
use crate::picture::{HEIGHT, WIDTH};
use crate::scene::{Camera, Material, Object, Rgb, Scene, Shape, Triangle};

pub(super) fn write(name: &str, scene: &Scene, files: &mut Files) -> String {
    let has_fog = scene.has(|it| matches!(it, Material::Fog { .. }));
    let integrator = if has_fog { "volpath" } else { "path" };
    let mut parts = vec![element("integrator", integrator, []), sensor(scene)];
    parts.extend(scene.sky.map(|sky| match sky.is_even() {
        true => element("emitter", "constant", [rgb("radiance", sky.up)]),
        false => {
            let map = asset(files, &format!("{name}-sky.pfm"), pfm(lat_long(sky)));
            element("emitter", "envmap", [value("string", "filename", map)])
        }
    }));
    parts.extend(scene.point_light.map(|it| {
        let position = value("point", "position", commas(it.position));
        element("emitter", "point", [position, rgb("intensity", it.intensity)])
    }));
    for (index, object) in scene.objects.iter().enumerate() {
        if let Material::Fog { density, albedo, g } = object.material {
            let phase = element("phase", "hg", [float("g", g)]);
            let properties = [float("sigma_t", density), rgb("albedo", albedo), phase];
            parts
                .push(nest(&format!("medium type=\"homogeneous\" id=\"fog-{index}\""), properties));
        }
        parts.push(shape(name, index, object, files));
    }
    nest("scene version=\"3.0.0\"", parts) + "\n"
}

fn nest(opening: &str, children: impl IntoIterator<Item = String>) -> String {
    let tag = opening.split(' ').next().unwrap_or_default();
    let children = children.into_iter().map(|it| format!("\n  {}", it.replace('\n', "\n  ")));
    format!("<{opening}>{}\n</{tag}>", String::from_iter(children))
}

fn element(tag: &str, kind: &str, children: impl IntoIterator<Item = String>) -> String {
    nest(&format!("{tag} type=\"{kind}\""), children)
}

fn value(tag: &str, name: &str, value: impl std::fmt::Display) -> String {
    format!("<{tag} name=\"{name}\" value=\"{value}\"/>")
}

fn float(name: &str, it: f64) -> String {
    value("float", name, number(it))
}

fn rgb(name: &str, color: Rgb) -> String {
    value("rgb", name, commas(color))
}

fn sensor(scene: &Scene) -> String {
    let Camera { eye, target, up, fov, lens } = scene.camera;
    let ([near, far], [eye, target, up]) =
        (scene.camera.clip_range(), [eye, target, up].map(commas));
    let look_at = format!("<lookat origin=\"{eye}\" target=\"{target}\" up=\"{up}\"/>");
    let size = [value("integer", "width", WIDTH), value("integer", "height", HEIGHT)];
    let mut properties = vec![
        float("fov", fov),
        value("string", "fov_axis", "y"),
        float("near_clip", near),
        float("far_clip", far),
        nest("transform name=\"to_world\"", [look_at]),
        element("sampler", "independent", [value("integer", "sample_count", scene.samples)]),
        element("film", "hdrfilm", size),
    ];
    let lens_properties = lens.iter().flat_map(|lens| {
        [float("aperture_radius", lens.radius), float("focus_distance", lens.focus)]
    });
    properties.extend(lens_properties);
    element("sensor", if lens.is_some() { "thinlens" } else { "perspective" }, properties)
}

fn shape(name: &str, index: usize, object: &Object, files: &mut Files) -> String {
    let (kind, mut properties) = match &object.shape {
        Shape::Sphere { center, radius } => {
            ("sphere", vec![value("point", "center", commas(*center)), float("radius", *radius)])
        }
        Shape::Mesh { triangles, normals } => {
            let file = asset(files, &format!("{name}-{index}.obj"), obj(triangles, normals));
            let is_flat = value("boolean", "face_normals", normals.is_empty());
            ("obj", vec![value("string", "filename", file), is_flat])
        }
    };
    let bsdf = bsdf(&object.material);
    let medium = |side, fog: usize| format!("<ref name=\"{side}\" id=\"fog-{fog}\"/>");
    properties.extend(match object.material {
        Material::Lamp(it) => vec![bsdf, element("emitter", "area", [rgb("radiance", it)])],
        Material::Fog { .. } => vec![bsdf, medium("interior", index)],
        Material::Glass(_) => vec![bsdf],
        _ => vec![element("bsdf", "twosided", [bsdf])],
    });
    properties.extend(object.within.map(|fog| medium("exterior", fog)));
    element("shape", kind, properties)
}

fn bsdf(material: &Material) -> String {
    let tint =
        |color| vec![value("string", "material", "none"), rgb("specular_reflectance", color)];
    let (kind, properties) = match material {
        Material::Diffuse(albedo) => ("diffuse", vec![rgb("reflectance", *albedo)]),
        Material::Lamp(_) => ("diffuse", vec![rgb("reflectance", Rgb::ZERO)]),
        Material::Mirror(color) => ("conductor", tint(*color)),
        Material::Glass(it) => ("dielectric", vec![float("int_ior", *it), float("ext_ior", 1.0)]),
        Material::Metal(color, alpha) => {
            let roughness = vec![value("string", "distribution", "ggx"), float("alpha", *alpha)];
            ("roughconductor", [tint(*color), roughness].concat())
        }
        Material::Mix(share, parts) => {
            ("blendbsdf", vec![float("weight", *share), bsdf(&parts[1]), bsdf(&parts[0])])
        }
        Material::Fog { .. } => ("null", Vec::new()),
    };
    element("bsdf", kind, properties)
}

fn obj(triangles: &[Triangle], normals: &[Triangle]) -> Vec<u8> {
    let positions = triangles.iter().flatten().map(|it| format!("v {}\n", spaced([it])));
    let directions = normals.iter().flatten().map(|it| format!("vn {}\n", spaced([it])));
    let corner =
        |it: usize| if normals.is_empty() { it.to_string() } else { format!("{it}//{it}") };
    let face = |index| format!("f {}\n", [1, 2, 3].map(|it| corner(3 * index + it)).join(" "));
    String::from_iter(positions.chain(directions).chain((0..triangles.len()).map(face))).into()
}
