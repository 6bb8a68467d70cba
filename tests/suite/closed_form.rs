//! Scenes whose right value is known on paper.

use std::collections::BTreeSet;
use std::f64::consts::PI;

use pathscope::events::{Event, Lobe};
use pathscope::{Rgb, SamplerKind, Strategy};

use crate::support::{Setup, compare};

const SKY: &str = "lights.sky = { type = 'sky' }\ncamera = { position = [0, 0.5, 4], fov = 24 }\n";
/// Looks straight down on a tiny patch around the origin.
const PATCH: &str =
    "camera = { type = 'orthographic', size = 1e-3, position = [0, 0.5, 0], up = [0, 0, -1] }\n";
const FLOOR: &str =
    "objects.floor = { type = 'quad', size = 20, material = { type = 'diffuse', color = 0.5 } }\n";

fn each_strategy(text: &str, spp: u32, expected: Rgb) {
    for strategy in [Strategy::Mis, Strategy::Bsdf, Strategy::Light] {
        Setup::toml(text).with(|s| (s.strategy, s.spp) = (strategy, spp)).assert_mean(expected);
    }
}

#[test]
fn lossless_surfaces_vanish_in_a_furnace() {
    let materials = [
        "type = 'diffuse', color = 1",
        "type = 'mirror'",
        "type = 'dielectric'",
        "type = 'dielectric', thin = true",
        "type = 'invisible'",
    ];
    for material in materials {
        let objects = "objects.a = { type = 'sphere', radius = 0.6, center = [-0.5, 0, 0], material = 'm' }
            objects.b = { type = 'box', center = [0.7, 0, 0], rotate = [20, 30, 0], material = 'm' }";
        each_strategy(&format!("{SKY}materials.m = {{ {material} }}\n{objects}"), 256, Rgb::ONE);
    }
    let egg = "objects.egg = { type = 'mesh', file = 'egg.obj', smooth = true, material = { type = 'dielectric' } }";
    Setup::toml(&format!("{SKY}{egg}")).assert_mean(Rgb::ONE);
}

#[test]
fn a_convex_object_shows_its_albedo() {
    let ball = "objects.ball = { type = 'sphere', radius = 2, material = { type = 'diffuse', color = [0.2, 0.5, 0.9] } }";
    each_strategy(&format!("{SKY}{ball}"), 256, Rgb::new(0.2, 0.5, 0.9));
}

#[test]
fn lossless_media_vanish_in_a_furnace() {
    let grid = "density = { file = 'smoke.vol', scale = 2 }";
    for (boundary, extra) in
        [("invisible", "g = 0.7"), ("dielectric", "g = -0.4"), ("invisible", grid)]
    {
        let text = format!(
            "{SKY}media.outer = {{ extinction = [0.5, 2, 4], albedo = 1, {extra} }}
            media.inner = {{ extinction = [5, 0, 1], albedo = 1 }}
            objects.shell = {{ type = 'sphere', inside = 'outer', material = {{ type = '{boundary}' }} }}
            objects.core = {{ type = 'box', size = 0.6, inside = 'inner', outside = 'outer' }}"
        );
        each_strategy(&text, 1536, Rgb::ONE);
    }
}

/// Each bounce adds the emission times one more factor of the albedo.
#[test]
fn a_glowing_room_sums_a_geometric_series() {
    for shape in ["sphere', radius = 3", "box', size = 6"] {
        let text = format!("camera = {{ position = [0, 0.5, 1] }}
            objects.room = {{ type = '{shape}, flip = true, emission = 1, material = {{ type = 'diffuse', color = [0.2, 0.5, 0.8] }} }}");
        Setup::toml(&text).assert_mean([1.25, 2.0, 5.0]);
        for (depth, sum) in [(0, [1.0; 3]), (1, [1.2, 1.5, 1.8]), (2, [1.24, 1.75, 2.44])] {
            Setup::toml(&text).with(|s| s.max_depth = Some(depth)).assert_mean(sum);
        }
    }
}

#[test]
fn white_fog_around_the_camera_does_not_dim_a_glowing_room() {
    let text = "atmosphere = 'fog'\ncamera = { position = [0, 0.5, 1] }
        media.fog = { extinction = [0.2, 0.5, 1], albedo = 1, g = 0.5 }
        objects.room = { type = 'sphere', radius = 3, flip = true, emission = 2 }";
    for strategy in [Strategy::Mis, Strategy::Bsdf] {
        Setup::toml(text).with(|s| s.strategy = strategy).assert_mean([2.0; 3]);
    }
}

#[test]
fn media_follow_beers_law_through_invisible_boundaries() {
    let expected = Rgb::new(0.3, 1.0, 2.5).map(|extinction| (-0.5 * extinction).exp());
    for albedo in [0.0, 0.7] {
        let slab = format!("media.ink = {{ extinction = [0.3, 1, 2.5], albedo = {albedo} }}
            objects.slab = {{ type = 'box', size = [9, 0.5, 9], center = [0, -1, 0], inside = 'ink' }}");
        let seen_through = Setup::toml(&format!("{PATCH}lights.sky = {{ type = 'sky' }}\n{slab}"));
        seen_through.with(|s| s.max_depth = Some(0)).assert_mean(expected);

        let sun = "lights.sun = { type = 'directional', irradiance = 2 }";
        let shading = Setup::toml(&format!(
            "{PATCH}{FLOOR}{sun}\n{}",
            slab.replace("[0, -1, 0]", "[0, 1, 0]")
        ));
        shading.with(|s| s.max_depth = Some(1)).assert_mean(expected / PI);
    }
}

/// Light that goes down a half space, scatters once and comes straight back: albedo x phase / 2.
#[test]
fn single_scattering_from_a_deep_medium() {
    let text = format!(
        "{PATCH}lights.sun = {{ type = 'directional' }}
        media.sea = {{ extinction = [1, 2, 4], albedo = [0.9, 0.6, 0.3], g = 0.3 }}
        objects.sea = {{ type = 'box', size = 100, center = [0, -50, 0], inside = 'sea' }}"
    );
    let backwards = (1.0 - 0.09) / (4.0 * PI * 1.3f64.powi(3));
    Setup::toml(&text)
        .with(|s| s.max_depth = Some(1))
        .assert_mean(Rgb::new(0.9, 0.6, 0.3) * backwards / 2.0);
}

#[test]
fn lights_give_the_irradiance_of_their_formulas() {
    let reflected = |irradiance: f64| Rgb::splat(0.5 / PI * irradiance);
    let lit = |light: &str| format!("{PATCH}{FLOOR}{light}");
    Setup::toml(&lit("lights.a = { type = 'point', position = [3, 4, 0], intensity = 50 }"))
        .assert_mean(reflected(50.0 * 0.8 / 25.0));
    Setup::toml(&lit(
        "lights.a = { type = 'directional', direction = [3, -4, 0], irradiance = 2 }",
    ))
    .assert_mean(reflected(1.6));
    let spot = "lights.a = { type = 'spot', position = [1, 1, 0], intensity = 8, angle = 50, inner_angle = 30, falloff = 'linear' }";
    Setup::toml(&lit(spot)).assert_mean(reflected(0.25 * 8.0 * 0.5f64.sqrt() / 2.0));

    each_strategy(
        &lit("objects.a = { type = 'sphere', radius = 3, center = [3, 4, 0], emission = 1 }"),
        1024,
        reflected(PI * 0.36 * 0.8),
    );
    each_strategy(
        &lit(
            "objects.a = { type = 'disk', radius = 1.5, center = [0, 2, 0], normal = [0, -1, 0], emission = 1 }",
        ),
        1024,
        reflected(PI * 0.36),
    );
    // One face of a cube around the patch.
    let square = 4.0 * 0.5f64.sqrt() * 0.5f64.sqrt().atan();
    each_strategy(
        &lit(
            "objects.a = { type = 'quad', size = 2, center = [0, 1, 0], emission = 1, emit_both_sides = true }",
        ),
        1024,
        reflected(square),
    );
    Setup::toml(&lit("objects.a = { type = 'quad', center = [0, 1, 0], emission = 1 }"))
        .assert_mean(Rgb::ZERO);
}

/// Mitsuba 3.9.1 takes the density of a light sample from the interpolated normal, which biases
/// lamps with smooth normals. A lamp that covers the whole sky must act as the sky does.
#[test]
fn a_lamps_normals_do_not_change_its_light() {
    let room = "objects.room = { type = 'mesh', smooth = true, flip = true, emission = 1, scale = 30,
        positions = [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]], triangles = [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]] }";
    each_strategy(&format!("{PATCH}{}{room}", FLOOR.replace("20", "2")), 1024, Rgb::splat(0.5));
}

#[test]
fn a_glass_slab_transmits_its_series_of_reflections() {
    let text = format!("{PATCH}objects.slab = {{ type = 'box', size = [9, 0.2, 9], material = {{ type = 'dielectric' }} }}
        objects.lamp = {{ type = 'quad', center = [0, -1, 0], emission = 1 }}");
    Setup::toml(&text).assert_mean([0.96 / 1.04; 3]);
    // Radiance is denser inside glass, so a lamp in it looks dimmer by the square of the index.
    Setup::toml(&text.replace("[0, -1, 0]", "[0, 0, 0]")).assert_mean([0.96 / 2.25; 3]);
}

#[test]
fn strategies_roulette_and_samplers_converge_to_one_picture() {
    for scene in [
        "cornell",
        "tests/scenes/medium-nested.xml",
        "tests/scenes/rough-plastic.xml",
        "tests/scenes/area-lights.xml",
    ] {
        let setup = || Setup::load(scene).sized(16, 16, 256).with(|s| s.max_depth = Some(10));
        let reference = setup().estimates(12);
        let others = [
            setup().with(|s| s.strategy = Strategy::Bsdf),
            setup().with(|s| s.strategy = Strategy::Light),
            setup().with(|s| s.roulette = false),
            setup().with(|s| s.sampler = SamplerKind::Independent),
        ];
        for other in others {
            compare(&other.estimates(12), &reference)
                .unwrap_or_else(|why| panic!("{scene} with {:?}: {why}", other.settings));
        }
    }
}

/// With one chance for all lamps, the noise under a long strip would grow with its length.
#[test]
fn thousands_of_lamps_cost_little_noise() {
    let strip = |count: i32| {
        let copies: Vec<_> =
            (-count..=count).map(|i| format!("{{ translate = [{i}, 0, 0] }}")).collect();
        let lamps =
            "type = 'quad', size = 0.2, center = [0, 1, 0], normal = [0, -1, 0], emission = 9";
        Setup::toml(&format!(
            "{PATCH}{FLOOR}objects.lamp = {{ {lamps}, instances = [{}] }}",
            copies.join(",")
        ))
    };
    let [few, many] = [4, 2000].map(|count| strip(count).with(|s| s.spp = 16).estimates(16)[0]);
    assert!(
        (many.mean / few.mean - 1.0).abs() < 0.02 && many.error < 0.01 * many.mean,
        "{few:?} {many:?}"
    );
}

#[test]
fn lights_with_a_size_give_what_points_do() {
    let bulb = "position = [0, 2, 0], intensity = 4";
    for (light, irradiance) in [
        ("type = 'directional', irradiance = 2, diameter = 50".into(), 2.0),
        (format!("type = 'point', {bulb}, radius = 1"), 1.0),
        (format!("type = 'spot', {bulb}, radius = 1, angle = 60"), 1.0),
        (format!("type = 'spot', {bulb}, radius = 1, direction = [1, 0, 0]"), 0.0),
        // A soft one lights as a disk that faces the floor does, even from around it.
        (format!("type = 'point', {bulb}, radius = 1, soft = true"), 4.0 / 5.0),
        (format!("type = 'point', {bulb}, radius = 3, soft = true"), 4.0 / 13.0),
        (format!("type = 'point', {bulb}, radius = 3"), 4.0 / 9.0),
    ] {
        let text = format!("{PATCH}{FLOOR}lights.lamp = {{ {light} }}");
        each_strategy(&text, 1024, Rgb::splat(0.5 * irradiance / PI));
    }
}

#[test]
fn a_narrowed_lamp_keeps_its_power_and_may_hide_from_the_camera() {
    let lamp = "[objects.lamp]\ntype = 'disk'\nradius = 0.2\ncenter = [0, 0.25, 0]\nnormal = [0, -1, 0]
        emission = 3\nspread = 70\nhide_from_camera = true\nmaterial = { type = 'diffuse', color = 0 }";
    each_strategy(
        &format!("{PATCH}{}{lamp}", FLOOR.replace("objects.floor", "[objects]\nfloor")),
        1024,
        Rgb::splat(1.5),
    );
    let sun = "lights.sun = { type = 'directional', direction = [0, 1, 0], diameter = 90 }";
    assert!(Setup::toml(&format!("{PATCH}{sun}")).pixels().iter().all(|it| *it == Rgb::ZERO));
}

#[test]
fn refraction_may_leave_radiance_as_it_is() {
    for (scales, through) in [(true, 0.96 / 2.25), (false, 0.96)] {
        let text = format!(
            "{PATCH}lights.sky.type = 'sky'\nobjects.water = {{ type = 'quad', material = 'water' }}
            materials.water = {{ type = 'dielectric', scale_radiance = {scales} }}"
        );
        Setup::toml(&text).with(|s| s.spp = 256).assert_mean(Rgb::splat(0.04 + through));
    }
}

#[test]
fn a_bulb_that_the_camera_sees_shows_one_side() {
    let text = format!(
        "{PATCH}lights.bulb = {{ type = 'point', position = [0, 0, 0], radius = 0.1, soft = true, hide_from_camera = false }}"
    );
    Setup::toml(&text).assert_mean(Rgb::splat(100.0 / PI));
}

#[test]
fn each_kind_of_scatter_has_a_limit_of_its_own() {
    for (kind, limit, expected) in [
        ("diffuse", "max_diffuse = 2", 1.75),
        ("diffuse", "max_glossy = 1, max_transmission = 1, max_medium = 1", 2.0),
        ("mirror", "max_glossy = 1", 1.5),
        ("mirror", "max_diffuse = 1", 2.0),
    ] {
        let text = format!(
            "{PATCH}render = {{ {limit} }}\nmaterials.wall = {{ type = '{kind}', color = 0.5 }}
            objects.room = {{ type = 'sphere', flip = true, emission = 1, material = 'wall' }}"
        );
        Setup::toml(&text).with(|s| s.spp = 256).assert_mean(Rgb::splat(expected));
    }
}

#[test]
fn the_smooth_glass_of_gltf_is_specular() {
    let lobes = |roughness: f64| {
        let text = format!(
            "{SKY}objects.ball = {{ type = 'sphere', material = 'glass' }}
            materials.glass = {{ type = 'metallic-roughness', color = 1, transmission = 1, roughness = {roughness} }}"
        );
        let events = Setup::toml(&text).sized(4, 4, 4).paths().into_iter().flatten();
        let is_specular = |event| match event {
            Event::Scatter(it) => Some(it.lobe == Lobe::Specular),
            _ => None,
        };
        BTreeSet::from_iter(events.filter_map(is_specular))
    };
    assert_eq!([lobes(0.0), lobes(0.1)], [[true].into(), [false].into()]);
}
