//! Solids that overlap, with priorities, look like one surface for each real interface.

use crate::support::Setup;

const CAMERA: &str = "
camera = { type = 'orthographic', size = 0.2, position = [0, 0, 5] }
lights.sky.type = 'sky'
";

/// A slab across the view, between two depths.
fn slab(name: &str, [back, front]: [f64; 2], keys: &str) -> String {
    let (depth, middle) = (front - back, 0.5 * (front + back));
    format!(
        "objects.{name} = {{ type = 'box', size = [4, 4, {depth}], center = [0, 0, {middle}], {keys} }}\n"
    )
}

#[test]
fn where_media_overlap_the_higher_one_absorbs() {
    let media = "media.thin.absorption = 0.2\nmedia.thick.absorption = 0.9\n";
    for ([first, second], optical_depth) in
        [([1, 0], 0.2 * 2.0 + 0.9 * 0.5), ([0, 1], 0.2 + 0.9 * 1.5)]
    {
        let thin = slab("thin", [0.0, 2.0], &format!("inside = 'thin', priority = {first}"));
        let thick = slab("thick", [-0.5, 1.0], &format!("inside = 'thick', priority = {second}"));
        let scene = Setup::toml(&[CAMERA, media, &thin, &thick].concat());
        scene.assert_mean([f64::exp(-optical_depth); 3]);
    }
}

/// Without absorption, interfaces that each reflect R let through 1 / (1 + the sum of R / (1 - R)).
#[test]
fn a_liquid_that_reaches_into_its_glass_has_the_three_real_interfaces() {
    let glass =
        slab("glass", [0.0, 1.0], "material = { type = 'dielectric', ior = 2.4 }, priority = 1");
    let liquid = slab("liquid", [-1.0, 0.3], "material = { type = 'dielectric', ior = 1.33 }");
    let lamp =
        "objects.lamp = { type = 'quad', center = [0, 0, -2], normal = [0, 0, 1], emission = 1 }\n";
    let dark = CAMERA.replace("lights.sky.type = 'sky'", "");
    let odds = |[a, b]: [f64; 2]| (a - b).powi(2) / (4.0 * a * b);
    let sum: f64 = [[1.0, 2.4], [2.4, 1.33], [1.33, 1.0]].map(odds).iter().sum();
    Setup::toml(&[&dark, &glass, &liquid, lamp].concat()).assert_mean([1.0 / (1.0 + sum); 3]);
}

#[test]
fn a_camera_in_a_solid_is_in_its_medium_whether_that_is_stated_or_not() {
    let around = slab("fog", [3.0, 6.0], "inside = 'ink', priority = 1");
    for keys in ["position", "medium = 'ink', position"] {
        let camera = CAMERA.replace("position", keys);
        let scene = Setup::toml(&[&camera, "media.ink.absorption = 0.5\n", &around].concat());
        scene.assert_mean([f64::exp(-1.0); 3]);
    }
}
