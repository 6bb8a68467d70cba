//! The format of pbrt-v4.

use super::sky_map::{equal_area, pfm};
use super::text::{Files, asset, number, spaced};
use crate::picture::{HEIGHT, WIDTH};
use crate::scene::{Camera, Material, Object, Rgb, Scene, Shape};

pub(super) fn write(name: &str, scene: &Scene, files: &mut Files) -> String {
    let Camera { eye, target, up, fov, lens } = &scene.camera;
    let lens = lens.map_or(String::new(), |it| {
        format!(r#" "float lensradius" {} "float focaldistance" {}"#, it.radius, it.focus)
    });
    let mut lines = vec![
        // pbrt's camera is left-handed.
        "Scale -1 1 1".into(),
        format!("LookAt {}", spaced([eye, target, up])),
        format!(r#"Camera "perspective" "float fov" {fov}{lens}"#),
        format!(r#"Sampler "independent" "integer pixelsamples" {}"#, scene.samples),
        r#"Integrator "volpath" "integer maxdepth" 64"#.into(),
        format!(
            r#"Film "rgb" "integer xresolution" {WIDTH} "integer yresolution" {HEIGHT} "string filename" "{name}.exr""#
        ),
        "WorldBegin".into(),
    ];
    lines.extend(scene.sky.map(|sky| match sky.is_even() {
        true => format!(r#"LightSource "infinite" {}"#, rgb("L", sky.up)),
        false => {
            let map = asset(files, &format!("{name}-sky.pfm"), pfm(equal_area(sky)));
            let light = format!(r#"LightSource "infinite" "string filename" "{map}""#);
            block(["Rotate -90 1 0 0".into(), light])
        }
    }));
    lines.extend(scene.point_light.map(|it| {
        let from = spaced([&it.position]);
        format!(r#"LightSource "point" "point3 from" [{from}] {}"#, rgb("I", it.intensity))
    }));
    for (index, object) in scene.objects.iter().enumerate() {
        define(&format!("material-{index}"), &object.material, &mut lines);
        lines.push(shape(index, object));
    }
    lines.join("\n") + "\n"
}

fn block(lines: impl IntoIterator<Item = String>) -> String {
    format!("AttributeBegin\n  {}\nAttributeEnd", Vec::from_iter(lines).join("\n  "))
}

fn rgb(name: &str, color: Rgb) -> String {
    format!(r#""rgb {name}" [{}]"#, spaced([&color]))
}

/// A fog's medium has the name of its material.
fn define(name: &str, material: &Material, lines: &mut Vec<String>) {
    let definition = match material {
        Material::Diffuse(albedo) => format!(r#""diffuse" {}"#, rgb("reflectance", *albedo)),
        Material::Lamp(_) => format!(r#""diffuse" {}"#, rgb("reflectance", Rgb::ZERO)),
        Material::Mirror(color) => format!(r#""conductor" {}"#, rgb("reflectance", *color)),
        Material::Glass(index) => format!(r#""dielectric" "float eta" {index}"#),
        Material::Metal(..) => unreachable!("pbrt has no such metal"),
        Material::Mix(share, parts) => {
            define(&format!("{name}-a"), &parts[1], lines);
            define(&format!("{name}-b"), &parts[0], lines);
            format!(r#""mix" "string materials" ["{name}-a" "{name}-b"] "float amount" {share}"#)
        }
        Material::Fog { density, albedo, g } => {
            lines.push(format!(
                r#"MakeNamedMedium "{name}" "string type" "homogeneous" {} {} "float g" {g}"#,
                rgb("sigma_a", density * (1.0 - albedo)),
                rgb("sigma_s", density * albedo)
            ));
            r#""interface""#.into()
        }
    };
    lines.push(format!(r#"MakeNamedMaterial "{name}" "string type" {definition}"#));
}

fn shape(index: usize, object: &Object) -> String {
    let mut lines = vec![format!(r#"NamedMaterial "material-{index}""#)];
    if let Material::Lamp(radiance) = object.material {
        lines.push(format!(r#"AreaLightSource "diffuse" {}"#, rgb("L", radiance)));
    }
    let media = [matches!(object.material, Material::Fog { .. }).then_some(index), object.within];
    if media != [None; 2] {
        let [inside, outside] =
            media.map(|it| it.map_or(String::new(), |it| format!("material-{it}")));
        lines.push(format!(r#"MediumInterface "{inside}" "{outside}""#));
    }
    match &object.shape {
        Shape::Sphere { center, radius } => {
            lines.push(format!("Translate {}", spaced([center])));
            lines.push(format!(r#"Shape "sphere" "float radius" {}"#, number(*radius)));
        }
        Shape::Mesh { triangles, normals } => {
            let indices = Vec::from_iter((0..3 * triangles.len()).map(|it| it.to_string()));
            lines
                .push(format!(r#"Shape "trianglemesh" "integer indices" [{}]"#, indices.join(" ")));
            lines.push(format!(r#"  "point3 P" [{}]"#, spaced(triangles.iter().flatten())));
            let normals = Some(spaced(normals.iter().flatten())).filter(|it| !it.is_empty());
            lines.extend(normals.map(|it| format!(r#"  "normal N" [{it}]"#)));
        }
    }
    block(lines)
}
