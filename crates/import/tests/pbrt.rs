//! pbrt's conventions, on scenes whose right picture is known.

use std::f64::consts::PI;
use std::fs;
use std::io::Write;
use std::sync::Arc;

use glam::{DVec3, dvec3};
use pathscope_events::{Pixel, Rgb, luminance};
use pathscope_import::{Error, Imported, WarningKind, load};
use pathscope_render::{Film, Filter, Mesh, Object, Render, Scene, Shape, srgb_to_linear};
use tempfile::TempDir;

/// The square from -1 to 1 that faces +z.
const QUAD: &str = r#"Shape "trianglemesh" "point3 P" [-1 -1 0  1 -1 0  1 1 0  -1 1 0]
    "integer indices" [0 1 2 0 2 3] "point2 uv" [0 0 1 0 1 1 0 1]"#;
const SKY: &str = r#"LightSource "infinite""#;
const LAMP: &str = r#"AreaLightSource "diffuse""#;
const V3: &str = "WorldEnd";
/// Looks down -z at a tiny patch around the origin.
const PROBE: &str = r#"LookAt 0 0 5  0 0 0  0 1 0  Camera "perspective" "float fov" 0.01"#;
/// Sees the square from -1 to 1 from -z, so that +x is on the right.
const FRONTAL: &str = r#"Translate 0 0 5  Camera "orthographic""#;
/// Red and green at the top, blue and white at the bottom.
const QUADRANTS: [Rgb; 4] = [Rgb::X, Rgb::Y, Rgb::Z, Rgb::ONE];

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.png("quadrants.png", 8, |x, y| {
            let [r, g, b] =
                QUADRANTS[(y / 4 * 2 + x / 4) as usize].to_array().map(|it| 255 * it as u8);
            [r, g, b, 255]
        });
        folder.png("grey.png", 1, |_, _| [128, 128, 128, 255]);
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        // Some file systems wait for the disk when a file is overwritten in place.
        _ = fs::remove_file(&path);
        fs::write(path, content).unwrap();
    }

    fn png(&self, name: &str, side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) {
        let image = image::RgbaImage::from_fn(side, side, |x, y| texel(x, y).into());
        image.save(self.0.path().join(name)).unwrap();
    }

    /// `texel` gets the centre of each texel, from 0 to 1 and from the top left.
    fn pfm(&self, name: &str, [width, height]: [u32; 2], texel: impl Fn(f64, f64) -> Rgb) {
        let mut bytes = format!("PF\n{width} {height}\n-1\n").into_bytes();
        let center = |index: u32, count: u32| (f64::from(index) + 0.5) / f64::from(count);
        for (x, y) in (0..height).rev().flat_map(|y| (0..width).map(move |x| (x, y))) {
            let color = texel(center(x, width), center(y, height)).as_vec3();
            bytes.extend(color.to_array().map(f32::to_le_bytes).as_flattened());
        }
        self.write(name, bytes);
    }

    fn try_load(&self, text: impl AsRef<[u8]>) -> Result<Imported, Error> {
        self.write("scene.pbrt", text);
        load(self.0.path().join("scene.pbrt"), &[])
    }

    fn load(&self, options: &str, world: &str) -> Imported {
        self.try_load(format!("{options}\nWorldBegin\n{world}")).unwrap()
    }

    /// The colour of a picture of one pixel.
    fn see(&self, options: &str, world: &str) -> Rgb {
        render(self.load(options, world), [1, 1], 4096).pixels().next().unwrap()
    }
}

fn render(Imported { description, mut settings, .. }: Imported, size: [u32; 2], spp: u32) -> Film {
    [settings.width, settings.height] = size;
    (settings.spp, settings.filter) = (spp, Filter::BOX);
    Render::new(&Scene::new(description).unwrap(), &settings).run().unwrap()
}

fn probe(world: &str) -> Rgb {
    Folder::new().see(PROBE, world)
}

fn objects(world: &str) -> Vec<Object> {
    Folder::new().load("", world).description.objects
}

fn mesh(object: &Object) -> &Arc<Mesh> {
    let Shape::Mesh(mesh) = &object.shape else { panic!("{} is no mesh", object.name) };
    mesh
}

/// The square under a white sky, coloured by a texture that `definitions` calls "t".
fn painted(definitions: &str) -> String {
    format!(r#"{SKY} {definitions} Material "diffuse" "texture reflectance" "t" {QUAD}"#)
}

#[track_caller]
fn assert_near(found: Rgb, expected: impl Into<Rgb>, tolerance: f64) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, tolerance), "found {found}, expected {expected}");
}

#[track_caller]
fn assert_grey(found: Rgb, expected: f64) {
    assert_near(found, Rgb::splat(expected), 0.01 * expected.max(0.1));
}

#[track_caller]
fn assert_quadrants(film: &Film, columns: [u32; 2], rows: [u32; 2], expected: [Rgb; 4]) {
    for (index, color) in expected.into_iter().enumerate() {
        assert_near(
            film.pixel(Pixel::new(columns[index % 2], rows[index / 2])).unwrap(),
            color,
            0.03,
        );
    }
}

#[test]
fn an_asymmetric_scene_is_upright_in_landscape_and_portrait() {
    // At 90 degrees on the shorter side, a unit at distance 2 is 8 pixels. The square is up and right.
    let camera = r#"LookAt 0 0 -2  0 0 0  0 1 0  Camera "perspective""#;
    let world = format!(
        r#"Translate 1 0.5 0 {LAMP} "string filename" "quadrants.png" "bool twosided" true {QUAD}"#
    );
    for [width, height] in [[48, 32], [32, 48]] {
        let film = render(Folder::new().load(camera, &world), [width, height], 4);
        let (left, top) = (width / 2, height / 2 - 12);
        assert_quadrants(&film, [left, left + 15], [top, top + 15], QUADRANTS);
        assert_eq!(film.pixels().filter(|pixel| *pixel != Rgb::ZERO).count(), 16 * 16);
    }
}

#[test]
fn a_camera_may_mirror_and_have_a_screen_window() {
    let world = painted(r#"Texture "t" "spectrum" "imagemap" "string filename" "quadrants.png""#);
    let [red, green, blue, white] = QUADRANTS;
    for (camera, expected) in [
        (FRONTAL.into(), QUADRANTS),
        (format!("Scale -1 1 1 {FRONTAL}"), [green, red, white, blue]),
        (format!(r#"{FRONTAL} "float screenwindow" [0 1 0 1]"#), [green; 4]),
        (format!(r#"{FRONTAL} "float screenwindow" [-1 1 -1 0]"#), [blue, white, blue, white]),
        (
            r#"Translate 0 0 1 Camera "perspective" "float screenwindow" [-1 0 -1 1]"#.into(),
            [red, red, blue, blue],
        ),
    ] {
        let options =
            format!(r#"{camera} Film "rgb" "integer xresolution" 8 "integer yresolution" 8"#);
        assert_quadrants(
            &render(Folder::new().load(&options, &world), [8, 8], 1024),
            [2, 5],
            [2, 5],
            expected,
        );
    }
}

#[test]
fn the_last_transform_acts_first_and_matrices_are_by_columns() {
    for (transform, expected) in [
        ("Translate 0 0 3 Rotate 90 0 0 1 Scale 2 1 1", [0.0, 2.0, 3.0]),
        ("Scale 9 9 9 Transform [0 1 0 0  -1 0 0 0  0 0 1 0  4 5 6 1]", [4.0, 6.0, 6.0]),
        ("Scale 2 2 2 ConcatTransform [1 0 0 0  0 1 0 0  0 0 1 0  4 5 6 1]", [10.0, 10.0, 12.0]),
        (r#"Translate 0 7 0 CoordinateSystem "a" Identity CoordSysTransform "a""#, [1.0, 7.0, 0.0]),
        (
            "AttributeBegin Scale 2 2 2 AttributeEnd TransformBegin Scale 3 3 3 TransformEnd",
            [1.0, 0.0, 0.0],
        ),
        ("ActiveTransform EndTime Translate 5 0 0 ActiveTransform All", [1.0, 0.0, 0.0]),
        (r#"CoordSysTransform "camera""#, [-1.0, 0.0, 5.0]),
    ] {
        let scene = Folder::new().load(PROBE, &format!("{transform} {QUAD}")).description;
        assert_near(scene.objects[0].transform.transform_point3(DVec3::X), expected, 1e-12);
    }
}

#[test]
fn settings_have_pbrts_defaults_and_follow_the_file() {
    let settings = |options, world| {
        let it = Folder::new().load(options, world).settings;
        (it.width, it.height, it.spp, it.max_depth, it.filter)
    };
    let gaussian = |radius| Filter::Gaussian { sigma: 0.5, radius };
    assert_eq!(settings("", ""), (1280, 720, 16, Some(5), gaussian(1.5)));
    assert_eq!(settings("", V3).4, Filter::BOX);
    assert_eq!(settings(r#"PixelFilter "gaussian""#, V3).4, gaussian(2.0));
    let options = r#"Film "rgb" "integer xresolution" 30 "integer yresolution" [20]
        Sampler "stratified" "integer xsamples" 3 Integrator "bdpt" "integer maxdepth" 9
        PixelFilter "triangle" "float xradius" 1 "float yradius" 1"#;
    assert_eq!(settings(options, ""), (30, 20, 12, Some(9), Filter::TENT));

    let lens = r#"Camera "perspective" "float lensradius" 0.1 "float focaldistance" 4"#;
    let camera = Folder::new().load(lens, "").description.camera;
    assert_eq!((camera.aperture, camera.focus_distance), (0.1, 4.0));
    let exposed = r#"Film "rgb" "float iso" 600 Camera "perspective" "float shutterclose" 0.5"#;
    assert_grey(Folder::new().see(exposed, SKY), 3.0);
}

#[test]
fn depth_counts_scatters_and_interfaces_cost_none() {
    let veils = ["interface", "none", ""]
        .map(|kind| format!(r#"Translate 0 0 1 Material "{kind}" {QUAD} "#));
    let world = format!("{SKY} {QUAD} {}", veils.concat());
    for (depth, expected) in [(0, 0.0), (1, 0.5)] {
        let options = format!(r#"{PROBE} Integrator "volpath" "integer maxdepth" {depth}"#);
        assert_grey(Folder::new().see(&options, &world), expected);
    }
}

#[test]
fn lamps_shine_from_the_side_that_pbrt_takes_for_the_front() {
    let backwards = r#""normal N" [0 0 -1  0 0 -1  0 0 -1  0 0 -1]"#;
    for (shape, expected) in [
        (QUAD.into(), 1.0),
        (format!("ReverseOrientation {QUAD}"), 0.0),
        (format!(r#""bool twosided" "true" ReverseOrientation {QUAD}"#), 1.0),
        (format!("Scale -1 1 1 {QUAD}"), 1.0),
        (format!("Scale 1 1 -1 {QUAD}"), 0.0),
        (format!("{QUAD} {backwards}"), 0.0),
        (format!("ReverseOrientation {QUAD} {backwards}"), 1.0),
        (r#"Shape "sphere""#.into(), 1.0),
        (r#"Scale -1 1 1 Shape "sphere""#.into(), 0.0),
        (r#"Scale -1 1 1 ReverseOrientation Shape "sphere""#.into(), 1.0),
        (r#"Shape "disk""#.into(), 1.0),
        (r#"Translate 0.7 0 0 Shape "disk" "float innerradius" 0.5"#.into(), 1.0),
        (r#"Shape "disk" "float innerradius" 0.5"#.into(), 0.0),
        (r#"Rotate 90 1 0 0 Shape "cylinder" "float phimax" 180"#.into(), 1.0),
        (r#"Rotate -90 1 0 0 Shape "cylinder" "float phimax" 180"#.into(), 0.0),
        (r#"Shape "sphere" "float zmin" 0"#.into(), 1.0),
        (r#"Shape "sphere" "float zmax" 0"#.into(), 0.0),
        (r#"Shape "bilinearmesh" "point3 P" [-1 -1 0  1 -1 0  -1 1 0  1 1 1]"#.into(), 1.0),
    ] {
        let seen =
            probe(&format!(r#"Material "diffuse" "rgb reflectance" [0 0 0] {LAMP} {shape}"#));
        assert!((seen.x - expected).abs() < 1e-9, "{shape} gives {seen}");
    }
}

#[test]
fn surfaces_are_two_sided_and_lamps_keep_their_material() {
    assert_grey(probe(&format!("{SKY} Rotate 180 0 1 0 {QUAD}")), 0.5);
    assert_grey(probe(&format!("{SKY} {LAMP} {QUAD}")), 1.5);
    assert_grey(probe(&format!(r#"{SKY} {QUAD} "float alpha" 0.25"#)), 0.875);
}

#[test]
fn meshes_are_flat_without_normals_and_face_them_otherwise() {
    assert!(mesh(&objects(QUAD)[0]).normals.is_empty());
    let turned = objects(&format!(r#"{QUAD} "normal N" [0 0 -1  0 0 -1  0 0 -1  0 0 -1]"#));
    assert_eq!(mesh(&turned[0]).triangles, [[0, 2, 1], [0, 3, 2]]);
}

#[test]
fn materials_reflect_what_they_should_head_on() {
    let under_sky = |material: &str| probe(&format!("{SKY} Material {material} {QUAD}"));
    // A black sheet behind the glass leaves only its reflection.
    let glass = |material: &str| {
        let backing =
            format!(r#"Translate 0 0 -1 Material "diffuse" "rgb reflectance" [0 0 0] {QUAD}"#);
        probe(&format!("{SKY} Material {material} {QUAD} {backing}"))
    };
    assert_grey(glass(r#""dielectric""#), 0.04);
    assert_grey(glass(r#""glass" "float index" 2"#), 1.0 / 9.0);
    assert_grey(glass(r#""thindielectric""#), 0.08 / 1.04);
    assert_grey(glass(r#""dielectric" "spectrum eta" "glass-LASF9""#), 0.089);
    assert_near(under_sky(r#""conductor""#), [0.952, 0.620, 0.511], 0.005);
    let gold = r#""conductor" "spectrum eta" "metal-Au-eta" "spectrum k" "metal-Au-k""#;
    assert_near(under_sky(gold), [0.967, 0.802, 0.324], 0.005);
    assert_near(under_sky(r#""conductor" "rgb reflectance" [0.2 0.5 0.8]"#), [0.2, 0.5, 0.8], 1e-3);
    assert_grey(under_sky(r#""mirror""#), 0.9);
    assert_grey(under_sky(r#""diffusetransmission" "rgb transmittance" [0.5 0.5 0.5]"#), 0.75);
    assert_grey(under_sky(r#""coateddiffuse" "rgb reflectance" [1 1 1]"#), 1.0);

    let parts = r#"MakeNamedMaterial "a" "string type" "diffuse" "rgb reflectance" [1 0 0]
        MakeNamedMaterial "b" "string type" "matte" "rgb Kd" [0 1 0]"#;
    let v4 = format!(r#""mix" "string materials" ["a" "b"] "float amount" 0.25 {parts}"#);
    assert_near(under_sky(&v4), [0.75, 0.25, 0.0], 0.01);
    let v3 = format!(
        r#""mix" "string namedmaterial1" "a" "string namedmaterial2" "b" "rgb amount" [.25 .25 .25] {parts}"#
    );
    assert_near(under_sky(&v3), [0.25, 0.75, 0.0], 0.01);
}

#[test]
fn roughness_is_remapped_unless_the_file_says_not() {
    // Lit and seen head-on, a white GGX surface has a radiance of 1 / (4 pi alpha²).
    let alpha = |params: &str, end: &str| {
        let sun = r#"LightSource "distant" "point3 from" [0 0 1] "point3 to" [0 0 0]"#;
        let world = format!(
            r#"{sun} Material "conductor" "rgb reflectance" [1 1 1] {params} {QUAD} {end}"#
        );
        (4.0 * PI * probe(&world)).map(|it| it.sqrt().recip())
    };
    assert_grey(alpha(r#""float roughness" 0.09"#, ""), 0.3);
    assert_grey(alpha(r#""float roughness" 0.09 "bool remaproughness" false"#, ""), 0.09);
    assert_grey(alpha(r#""float roughness" 0.1"#, V3), 0.4618);
}

#[test]
fn textures_are_decoded_and_combined() {
    let folder = Folder::new();
    folder.png("veil.png", 1, |_, _| [255, 255, 255, 51]);
    fs::copy(folder.0.path().join("grey.png"), folder.0.path().join("grey.tga")).unwrap();
    let (raw, decoded) = (128.0 / 255.0, srgb_to_linear(128.0 / 255.0));
    let grey = r#""imagemap" "string filename" "grey.png""#;
    let by_number = |file| {
        format!(
            r#""scale" "texture scale" "t" Texture "t" "float" "imagemap" "string filename" "{file}""#
        )
    };
    for (texture, expected) in [
        (grey.into(), decoded),
        (format!(r#"{grey} "string encoding" "linear""#), raw),
        (format!(r#"{grey} "string encoding" "gamma 2""#), raw * raw),
        (r#""imagemap" "string filename" "grey.tga" "string encoding" "linear""#.into(), decoded),
        (format!(r#"{grey} "float scale" 2 "bool invert" true"#), 1.0 - 2.0 * decoded),
        (format!(r#"{grey} "string wrap" "black""#), decoded),
        (format!(r#"{grey} "string wrap" "black" "float udelta" 0.6"#), 0.0),
        (by_number("grey.png"), decoded),
        (by_number("veil.png"), srgb_to_linear(0.2)),
        (r#""mix" "rgb tex2" [0.8 0.8 0.8] "float amount" 0.25"#.into(), 0.2),
        (r#""checkerboard""#.into(), 1.0),
        (r#""checkerboard" "float vscale" 3"#.into(), 0.0),
    ] {
        assert_grey(
            folder.see(PROBE, &painted(&format!(r#"Texture "t" "spectrum" {texture}"#))),
            expected,
        );
    }
}

#[test]
fn spheres_disks_and_bare_triangles_have_pbrts_uvs() {
    let [red, green, blue, white] = QUADRANTS;
    let triangle = r#"Shape "trianglemesh" "point3 P" [-3 -1 0  1 -1 0  1 3 0]"#;
    for (shape, expected) in [
        (r#"Rotate 45 1 0 0 Shape "sphere""#.into(), red),
        (r#"Rotate -135 1 0 0 Shape "sphere""#.into(), white),
        (r#"Translate 0 -0.8 0 Shape "disk""#.into(), blue),
        (r#"Translate 0 0.3 0 Shape "disk""#.into(), green),
        (triangle.into(), white),
        (format!("Translate -0.5 -2 0 {triangle}"), green),
    ] {
        let lamp = format!(r#"{LAMP} "string filename" "quadrants.png" {shape}"#);
        assert_near(probe(&lamp), expected, 1e-3);
    }
}

#[test]
fn normal_maps_are_linear_and_they_and_bumps_tilt_along_the_uvs() {
    let folder = Folder::new();
    folder.png("up.png", 1, |_, _| [128, 204, 230, 255]);
    folder.pfm("ramp.pfm", [8, 8], |_, down| Rgb::splat(1.5 * down));
    let ramp = r#"Texture "h" "float" "imagemap" "string filename" "ramp.pfm""#;
    let sun = r#"LightSource "distant" "point3 from" [0 0.6 0.8] "point3 to" [0 0 0]"#;
    // Both turn the surface to face the sun.
    for relief in [r#""string normalmap" "up.png""#, r#""texture displacement" "h""#] {
        let world = format!(r#"{sun} {ramp} Material "diffuse" {relief} {QUAD}"#);
        assert_near(folder.see(PROBE, &world) * 2.0 * PI, Rgb::ONE, 0.02);
        // The other side of the same surface faces the other way.
        let behind = PROBE.replace("0 0 5", "0 0 -5");
        let world = world.replace("[0 0.6 0.8]", "[0 -0.6 -0.8]");
        assert_near(folder.see(&behind, &world) * 2.0 * PI, Rgb::ONE, 0.02);
    }
}

#[test]
fn spectra_become_colours_as_pbrt_normalises_them() {
    let folder = Folder::new();
    folder.write("flat.spd", "# nm value\n300 0.25\n900 0.25\n");
    let sky = |light: &str| folder.see(PROBE, &format!("{SKY} {light}"));
    let (even, warm) = (dvec3(1.2048, 0.9483, 0.9089), dvec3(1.845, 0.826, 0.233));
    assert_near(sky(r#""rgb L" [1 2 3] "float scale" 2"#), [2.0, 4.0, 6.0], 1e-9);
    assert_near(sky(r#""spectrum L" [300 7 900 7]"#), even, 2e-3);
    assert_near(sky(r#""spectrum L" [300 7 900 7] WorldEnd"#), even * 7.0, 1e-2);
    assert_near(sky(r#""blackbody L" 2856"#), warm, 3e-3);
    assert_near(sky(r#""spectrum L" "stdillum-A""#), warm, 3e-3);
    assert_grey(sky(r#""spectrum L" "stdillum-D65""#), 1.0);
    // At 5200 K the peak is in the green, so that the luminance is nearly the scale.
    assert!((luminance(sky(r#""blackbody L" [5200 3] WorldEnd"#)) - 2.96).abs() < 0.03);
    assert_grey(
        sky(&format!(r#"Material "diffuse" "spectrum reflectance" "flat.spd" {QUAD}"#)),
        0.25,
    );
    let wide = |space, color| {
        folder.see(PROBE, &format!(r#"ColorSpace "{space}" {SKY} "rgb L" [{color}]"#))
    };
    assert_near(wide("rec2020", "0.6274 0.0691 0.0164"), Rgb::X, 1e-3);
    // The white of ACES is warmer than ours. A light keeps that, and a reflectance does not.
    assert_near(wide("aces2065-1", "0.4329 0.0894 0.0192"), Rgb::X, 1e-3);
    let paint =
        r#"ColorSpace "aces2065-1" Material "diffuse" "rgb reflectance" [0.4397 0.0898 0.0175]"#;
    assert_near(folder.see(PROBE, &format!("{SKY} {paint} {QUAD}")), Rgb::X, 1e-3);
}

#[test]
fn lights_have_the_power_that_they_ask_for() {
    let irradiance = |light: &str| probe(&format!("LightSource {light} {QUAD}")) * 2.0 * PI;
    let above = r#""point3 from" [0 0 2]"#;
    let down = format!(r#"{above} "point3 to" [0 0 0]"#);
    assert_grey(irradiance(&format!(r#""point" {above} "rgb I" [8 8 8]"#)), 2.0);
    assert_grey(irradiance(&format!(r#""point" {above} "float power" 160"#)), 10.0 / PI);
    let cone = r#""float coneangle" 60 "float conedeltaangle" 0 "float power" 40"#;
    assert_grey(irradiance(&format!(r#""spot" {down} {cone}"#)), 10.0 / PI);
    assert_grey(irradiance(&format!(r#""spot" {above} "point3 to" [2 0 0]"#)), 0.0);
    assert_grey(irradiance(&format!(r#""distant" {down} "float illuminance" 3"#)), 3.0);
    assert_grey(irradiance(r#""infinite" "float illuminance" 3"#), 3.0);
    assert_grey(probe(&format!(r#"{LAMP} "float power" 40 Shape "sphere""#)), 10.0 / (PI * PI));
    assert_grey(probe(&format!(r#"{LAMP} "float power" 4 {QUAD}"#)), 2.0 / PI);
}

#[test]
fn environment_maps_of_both_versions_point_the_right_way() {
    // Each map's colour is the direction that it stands for.
    let folder = Folder::new();
    folder.pfm("v3.pfm", [64, 32], |u, v| {
        let (around, down) = (2.0 * PI * u, PI * v);
        1.0 + dvec3(down.sin() * around.cos(), down.sin() * around.sin(), down.cos())
    });
    folder.pfm("v4.pfm", [128, 128], |u, v| {
        let (u, v) = (2.0 * u - 1.0, 2.0 * v - 1.0);
        let inside = 1.0 - u.abs() - v.abs();
        let radius = 1.0 - inside.abs();
        let around = ((v.abs() - u.abs()) / radius + 1.0) * PI / 4.0;
        let (sin, cos) = (radius * (2.0 - radius * radius).sqrt(), 1.0 - radius * radius);
        1.0 + dvec3(
            (sin * around.cos()).copysign(u),
            (sin * around.sin()).copysign(v),
            cos.copysign(inside),
        )
    });
    for map in [r#""string mapname" "v3.pfm""#, r#""string filename" "v4.pfm""#] {
        for [x, y, z] in [[3.0, 1.0, 2.0], [-1.0, 3.0, -2.0], [-3.0, -1.0, 1.0], [1.0, -2.0, -5.0]]
        {
            let camera =
                format!(r#"LookAt 0 0 0 {x} {y} {z} 0 0 1 Camera "perspective" "float fov" 1"#);
            for (transform, local) in
                [("Rotate 90 0 0 1", dvec3(y, -x, z)), ("Scale 1 -1 1", dvec3(x, -y, z))]
            {
                let seen = folder.see(&camera, &format!("{transform} {SKY} {map}"));
                assert_near(seen, 1.0 + local.normalize(), 0.03);
            }
        }
    }
    assert_grey(folder.see(PROBE, &format!(r#"{SKY} "string filename" "grey.png""#)), 0.2159);
}

#[test]
fn media_fill_the_side_that_they_are_given() {
    let ink = r#"MakeNamedMedium "ink" "string type" "homogeneous" "float scale" 0.1
        "rgb sigma_a" [1 2 3] "rgb sigma_s" [0 0 0]"#;
    let ball =
        |sides| format!(r#"{SKY} Material "interface" MediumInterface {sides} Shape "sphere""#);
    let through = |length: f64| (dvec3(0.1, 0.2, 0.3) * -length).exp();
    let see =
        |options: &str, world: &str| Folder::new().see(&format!("{ink} {options} {PROBE}"), world);
    assert_near(see("", &ball(r#""ink" """#)), through(2.0), 0.01);
    assert_grey(see("", &ball(r#""ink""#)), 1.0);
    assert_grey(see(r#"Integrator "path""#, &ball(r#""ink" """#)), 1.0);
    assert_near(see(r#"MediumInterface "" "ink""#, &format!("{LAMP} {QUAD}")), through(5.0), 0.01);
}

#[test]
fn positive_g_scatters_forwards() {
    // The sun is behind a thin ball of fog, so scattering by 45 degrees is what the camera sees.
    let glow = |g: &str| {
        probe(&format!(
            r#"LightSource "distant" "point3 from" [1 0 -1] "point3 to" [0 0 0]
            MakeNamedMedium "fog" "string type" "homogeneous" "float scale" 0.1 {g}
            Material "interface" MediumInterface "fog" "" Shape "sphere""#
        ))
    };
    let henyey_greenstein = 0.75 / (1.25 - 0.5f64.sqrt()).powf(1.5);
    assert_near(glow(r#""float g" 0.5"#) / glow(""), Rgb::splat(henyey_greenstein), 0.15);
}

#[test]
fn grids_run_along_x_first_and_fade_at_their_edges() {
    let boxed = r#""point3 p0" [-1 -1 -1] "point3 p1" [1 1 1] "integer nx" 2 "integer ny" 2 "integer nz" 2"#;
    let density =
        r#""float density" [0 1 0 0  0 1 0 0] "rgb sigma_a" [1 1 1] "rgb sigma_s" [0 0 0]"#;
    let colors = format!(
        r#""rgb sigma_a" [{}] "rgb sigma_s" [{}]"#,
        "0 0 0 1 1 1 0 0 0 0 0 0 ".repeat(2),
        "0 ".repeat(24)
    );
    for (kind, values) in
        [("uniformgrid", density), ("heterogeneous", density), ("rgbgrid", &colors)]
    {
        // A column of ones has a mean of 7/8, since its outer half voxels fade to 1/2.
        for (offset, depth) in [("-0.5 0.5", 1.75), ("0.5 -0.5", 0.0)] {
            let world = format!(
                r#"{SKY} Translate {offset} 0 MakeNamedMedium "m" "string type" "{kind}" {boxed} {values}
                Material "interface" MediumInterface "m" "" Translate 0 0 1 {QUAD}
                Translate 0 0 -2 ReverseOrientation {QUAD}"#
            );
            assert_near(probe(&world), Rgb::splat(f64::exp(-depth)), 0.02);
        }
    }
}

#[test]
fn instances_share_their_meshes() {
    let found = objects(&format!(
        r#"ObjectInstance "tile"
        ObjectBegin "tile" Scale 2 2 2 {QUAD} ObjectEnd
        ObjectBegin "pair" Shape "sphere" NamedMaterial "oak" {QUAD} ObjectEnd
        Translate 5 0 0 ObjectInstance "tile" ObjectInstance "pair"
        MakeNamedMaterial "oak" "string type" "diffuse""#
    ));
    let names: Vec<_> = found.iter().map(|object| &object.name).collect();
    assert_eq!(names, ["tile", "tile", "pair/sphere", "pair/oak"]);
    assert!(Arc::ptr_eq(mesh(&found[0]), mesh(&found[1])));
    assert_eq!(found[1].transform.transform_point3(DVec3::X), dvec3(7.0, 0.0, 0.0));
}

#[test]
fn attributes_and_redefined_names_end_with_their_block() {
    let define = |value| {
        format!(r#"Texture "t" "spectrum" "constant" "rgb value" [{value} {value} {value}]"#)
    };
    assert_grey(
        probe(&painted(&format!("{} AttributeBegin {} AttributeEnd", define(0.2), define(0.9)))),
        0.2,
    );
    assert_grey(probe(&painted(&format!("{} {}", define(0.2), define(0.9)))), 0.9);
    let found = objects(
        r#"AttributeBegin Attribute "shape" "float radius" 3 Shape "sphere" Shape "sphere" "float radius" 2
        AttributeEnd Shape "sphere""#,
    );
    assert_eq!(found.iter().map(|it| it.transform.x_axis.x).collect::<Vec<_>>(), [3.0, 2.0, 1.0]);
}

#[test]
fn includes_find_gzipped_meshes_beside_themselves_or_the_scene() {
    let folder = Folder::new();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let properties =
        ["x", "y", "z", "u", "v"].map(|name| format!("property float {name}\n")).concat();
    let faces = "element face 1\nproperty list uchar int vertex_indices\nend_header";
    write!(gzip, "ply\nformat ascii 1.0\nelement vertex 3\n{properties}{faces}\n").unwrap();
    write!(gzip, "0 0 0 0 0\n1 0 0 1 0\n0 2 0 0 0.75\n3 0 1 2\n").unwrap();
    folder.write("my parts/née.ply.gz", gzip.finish().unwrap());
    folder.write(
        "my parts/both.pbrt",
        r#"Translate 1 0 0 Shape "plymesh" "string filename" "née.ply.gz"
        Shape "plymesh" "string filename" "my parts\née.ply.gz""#,
    );
    let world = r#"Import "my parts/both.pbrt" Include "my parts/both.pbrt" Shape "sphere""#;
    let found = folder.load("", world).description.objects;
    assert!(found.iter().all(|object| object.transform.translation == DVec3::X));
    assert_eq!((found.len(), &*found[0].name), (5, "née"));
    assert!(Arc::ptr_eq(mesh(&found[0]), mesh(&found[3])));
    assert_eq!((mesh(&found[0]).positions[2].y, mesh(&found[0]).uvs[2].y), (2.0, 0.25));
}

#[test]
fn loop_subdivision_reaches_the_limit_surface() {
    let subdivided = |levels: u32, cage: &str| {
        Arc::clone(mesh(
            &objects(&format!(r#"Shape "loopsubdiv" "integer levels" {levels} {cage}"#))[0],
        ))
    };
    let octahedron = r#""point3 P" [1 0 0  0 1 0  -1 0 0  0 -1 0  0 0 1  0 0 -1]
        "integer indices" [0 1 4  1 2 4  2 3 4  3 0 4  1 0 5  2 1 5  3 2 5  0 3 5]"#;
    let triangle = r#""point3 P" [0 0 0  5 0 0  0 5 0] "integer indices" [0 1 2]"#;
    for levels in 0..4 {
        // A corner keeps half its weight, and its neighbours cancel.
        let ball = subdivided(levels, octahedron);
        assert_eq!(ball.triangles.len(), 8 << (2 * levels));
        assert_near(ball.positions[0], [0.5, 0.0, 0.0], 1e-12);
        assert_near(ball.normals[0].as_dvec3(), DVec3::NEG_X, 1e-6);
        let sheet = subdivided(levels, triangle);
        assert!(sheet.normals.iter().all(|normal| normal.z == -1.0));
    }
    // The boundary tends to a cubic B-spline, which weighs each neighbour by a sixth.
    assert_near(subdivided(5, triangle).positions[0], [5.0 / 6.0, 5.0 / 6.0, 0.0], 1e-3);
}

/// Has some of everything.
const SAMPLE: &str = r#"# A sample
LookAt 0 1 -5  0 0 0  0 1 0
Camera "perspective" "float fov" [ 40 ] "float screenwindow" [ -1 1 -1 1 ]
Film "rgb" "integer xresolution" 6 "integer yresolution" 4
WorldBegin
LightSource "infinite" "blackbody L" 5000
LightSource "spot" "point3 from" [ 0 3 0 ] "spectrum I" [ 400 1 700 2 ]
Texture "t" "spectrum" "imagemap" "string filename" "quadrants.png" "bool invert" true
MakeNamedMaterial "a" "string type" "diffuse" "texture reflectance" "t"
MakeNamedMaterial "b" "string type" "conductor" "spectrum k" "metal-Au-k" "float roughness" 0.1
MakeNamedMedium "m" "string type" "uniformgrid" "integer nx" 2 "float density" [ 1 2 ]
AttributeBegin
  Material "mix" "string materials" [ "a" "b" ]
  ObjectBegin "o"
    Shape "loopsubdiv" "integer levels" 1 "integer indices" [ 0 1 2 0 2 3 ]
      "point3 P" [ 0 0 0 1 0 0 1 1 0 0 1 1 ]
  ObjectEnd
AttributeEnd
Rotate 20 0 1 0 ObjectInstance "o" # in front
MediumInterface "m" ""
AreaLightSource "diffuse" "rgb L" [ 1 2 3 ] "float power" 2
Shape "bilinearmesh" "point3 P" [ -1 0 0 0 0 0 -1 1 0 0 1 0 ]
Shape "sphere" "float radius" 0.5
"#;

#[test]
fn text_gives_the_same_picture_however_it_was_saved() {
    let folder = Folder::new();
    let picture = |text: &[u8]| {
        render(folder.try_load(text).unwrap(), [6, 4], 4).pixels().collect::<Vec<_>>()
    };
    let clean = picture(SAMPLE.as_bytes());
    assert_ne!(clean[0], clean[14]);
    let variants: [Vec<u8>; 9] = [
        SAMPLE.replace(" 0", "\u{a0}0").into(),
        SAMPLE.replace('\n', "\r\n").into(),
        format!("\u{feff}{SAMPLE}").into(),
        SAMPLE.replace(' ', "\t").into(),
        SAMPLE.replace('\n', "  \n").into(),
        SAMPLE.trim_end().into(),
        [b"# caf\xe9\n", SAMPLE.as_bytes()].concat(),
        SAMPLE.replace(" [ ", "[").replace(" ]", "]").into(),
        SAMPLE.replace("quadrants.png", ".\\Quadrants.PNG").into(),
    ];
    for variant in variants {
        assert_eq!(picture(&variant), clean);
    }
}

#[test]
fn errors_give_the_line_and_the_cause() {
    let folder = Folder::new();
    for (line, cause) in [
        (r#"Shap "sphere""#, r#"did you mean "Shape"?"#),
        (r#"Shape "spere""#, r#"did you mean "sphere"?"#),
        (r#"Shape "sphere" "flaot radius" 1"#, r#"did you mean "float"?"#),
        (r#"Shape "sphere" "float radius" [1x]"#, r#""1x" is not a number"#),
        (r#"Shape "sphere" "float radius" -1"#, "must be a number above 0"),
        (r#"Shape "sphere" "float radius" [1"#, "ends before"),
        (r#"Shape "sphere"#, "no closing quote"),
        ("Translate 1 2", "needs 3 numbers"),
        (r#"Material "difuse" Shape "sphere""#, r#"did you mean "diffuse"?"#),
        (r#"NamedMaterial "wod" Shape "sphere""#, r#"did you mean "wood"?"#),
        (r#"LightSource "point" "spectrum I" "stdilum-A""#, r#"did you mean "stdillum-A"?"#),
        (r#"LightSource "infinite" "string filename" "gray.png""#, r#"did you mean "grey.png"?"#),
        (r#"Shape "trianglemesh" "point3 P" [0 0 0] "integer indices" [0 0 4]"#, "uses vertex 4"),
        (r#"Shape "loopsubdiv" "point3 P" [0 0 0 1 0 0 0 1 0] "integer levels" 40"#, "limit"),
        (
            r#"Texture "t" "float" "scale" "texture tex" "t" Shape "disk" "texture alpha" "t""#,
            "contains itself",
        ),
        (r#"Include "scene.pbrt""#, "includes itself"),
        (r#"ObjectInstance "chair""#, r#"no object "chair""#),
        (r#"Camera "perspective""#, "after WorldBegin"),
    ] {
        let text =
            format!("WorldBegin\nMakeNamedMaterial \"wood\" \"string type\" \"diffuse\"\n{line}\n");
        let error = folder.try_load(text).unwrap_err().to_string();
        assert!(error.contains("scene.pbrt:3: ") && error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn what_is_dropped_is_named_once_and_the_rest_is_quiet() {
    let options = r#"Film "rgb" "string filename" "out.exr" "float cropwindow" [0 0.5 0 1]
        Accelerator "bvh" "integer maxnodeprims" 2 Option "bool wavefront" true"#;
    let world = r#"Shape "curve" "point3 P" [0 0 0]
        Shape "curve"
        Shape "sphere" "float raduis" 2
        MakeNamedMedium "m" "string type" "cloud" MediumInterface "m" "" Shape "sphere""#;
    let mut warnings = Folder::new().load(options, world).warnings;
    warnings.retain(|warning| warning.kind == WarningKind::Unsupported);
    let expected =
        [(1, "cropwindow"), (4, "curve"), (6, r#"did you mean "radius"?"#), (7, "cloud")];
    assert_eq!(warnings.len(), expected.len(), "{warnings:#?}");
    for (warning, (line, words)) in warnings.iter().zip(expected) {
        assert!(
            warning.location.line == Some(line) && warning.message.contains(words),
            "{warning}"
        );
    }
}

#[test]
fn damaged_files_load_or_give_an_error_with_a_line() {
    let folder = Folder::new();
    let words: Vec<_> = SAMPLE.split(' ').collect();
    let odd = [
        "0",
        "-1",
        "1e308",
        "1e-320",
        "4294967295",
        "nan",
        "[",
        "]",
        "[ ]",
        "\"",
        "\"\"",
        "é",
        "\\",
        "",
    ];
    let mut state = 1u64;
    let mut random = |limit: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    };
    let mutated = (0..4000).map(|_| {
        let mut damaged = words.clone();
        for _ in 0..=random(2) {
            let word =
                if random(2) == 0 { odd[random(odd.len())] } else { words[random(words.len())] };
            damaged[random(words.len())] = word;
        }
        damaged.join(" ")
    });
    let cut_off =
        (SAMPLE.find("LookAt").unwrap() + 1..SAMPLE.len()).map(|end| SAMPLE[..end].to_owned());
    let mut loaded = 0;
    for text in mutated.chain(cut_off) {
        match folder.try_load(&text) {
            Ok(_) => loaded += 1,
            Err(error) => assert!(error.location.line.is_some(), "{error}\n{text}"),
        }
    }
    assert!(loaded > 100, "only {loaded} files got past the parser");
}

#[track_caller]
fn assert_warns(imported: &Imported, kind: WarningKind, words: &str) {
    let is_meant = |it: &pathscope_import::Warning| it.kind == kind && it.message.contains(words);
    assert!(imported.warnings.iter().any(is_meant), "{words:?} in {:#?}", imported.warnings);
}

fn matte(grey: f64) -> String {
    format!(r#""matte" "rgb Kd" [{grey} {grey} {grey}]"#)
}

#[test]
fn paths_start_at_the_main_file_even_in_an_included_one() {
    let folder = Folder::new();
    folder.pfm("t.pfm", [1, 1], |_, _| Rgb::X);
    folder.pfm("parts/t.pfm", [1, 1], |_, _| Rgb::Z);
    folder.write("parts/outer.pbrt", r#"Include "inner.pbrt""#);
    folder.write("parts/inner.pbrt", "Broken");
    folder.write("inner.pbrt", r#"Include "parts/paint.pbrt""#);
    folder.write(
        "parts/paint.pbrt",
        r#"Texture "t" "spectrum" "imagemap" "string filename" "t.pfm""#,
    );
    assert_near(folder.see(PROBE, &painted(r#"Include "parts/outer.pbrt""#)), Rgb::X, 0.01);
}

#[test]
fn version_4_holds_reflectance_to_one_and_version_3_does_not() {
    let folder = Folder::new();
    folder.pfm("hot.pfm", [1, 1], |_, _| Rgb::new(3.0, 0.5, 0.25));
    let image = r#""spectrum" "imagemap" "string filename" "hot.pfm""#;
    let scaled = format!(
        r#"Texture "i" {image} Texture "t" "spectrum" "scale" "texture tex" "i" "float scale" 2"#
    );
    assert_near(
        folder.see(PROBE, &painted(&format!(r#"Texture "t" {image}"#))),
        [1.0, 0.5, 0.25],
        0.01,
    );
    assert_near(folder.see(PROBE, &painted(&scaled)), [1.0, 1.0, 0.5], 0.01);
    let constant = format!(r#"{SKY} Material "diffuse" "rgb reflectance" [2 2 2] {QUAD}"#);
    assert_grey(probe(&constant), 1.0);
    assert_warns(&folder.load("", &constant), WarningKind::Repaired, "above 1");
    let leaf = r#""diffusetransmission" "float scale" 8 "rgb transmittance" [0 0 0]"#;
    assert_grey(probe(&format!("{SKY} Material {leaf} {QUAD}")), 1.0);
    assert_grey(probe(&format!("{SKY} Material {} {QUAD} {V3}", matte(2.0))), 2.0);
}

#[test]
fn alpha_is_read_as_each_version_reads_it() {
    let folder = Folder::new();
    let opacity = |file: &str, end: &str| {
        let texture = format!(r#"Texture "m" "float" "imagemap" "string filename" "{file}""#);
        let world =
            format!(r#"{SKY} {texture} Material {} {QUAD} "texture alpha" "m" {end}"#, matte(0.0));
        1.0 - folder.see(PROBE, &world).x
    };
    folder.png("rgba.png", 1, |_, _| [255, 255, 255, 128]);
    folder.png("black.png", 1, |_, _| [0, 0, 0, 255]);
    let grey_alpha = image::GrayAlphaImage::from_pixel(1, 1, [255, 64].into());
    grey_alpha.save(folder.0.path().join("grey-alpha.png")).unwrap();
    let rgba = image::RgbaImage::from_pixel(1, 1, [255, 255, 255, 64].into());
    rgba.save(folder.0.path().join("rgba.tga")).unwrap();
    for (file, end, expected) in [
        ("rgba.png", "", srgb_to_linear(128.0 / 255.0)),
        ("grey-alpha.png", "", 1.0),
        ("rgba.tga", "", 1.0),
        ("grey.png", V3, 1.0),
        ("black.png", V3, 0.0),
    ] {
        assert!((opacity(file, end) - expected).abs() < 0.01, "{file} {end}");
    }
    let half = format!(r#"{SKY} Material {} {QUAD} "float alpha" 0.5 {V3}"#, matte(0.0));
    assert_grey(probe(&half), 0.0);
    let sphere = folder.load("", &format!(r#"Shape "sphere" "float alpha" 0 {V3}"#));
    assert_warns(&sphere, WarningKind::Unsupported, "\"alpha\"");
}

#[test]
fn version_3_adds_from_after_the_transform_of_a_point_light() {
    let world =
        |end| format!(r#"{QUAD} Scale 2 2 2 LightSource "point" "point from" [0 0 1] {end}"#);
    assert_grey(probe(&world(V3)), 0.5 / PI);
    assert_grey(probe(&world("")), 0.5 / PI / 4.0);
}

#[test]
fn in_version_3_a_name_means_its_latest_definition_that_is_still_in_scope() {
    let define = |grey| format!(r#"MakeNamedMaterial "m" "string type" {}"#, matte(grey));
    let see = |before: String| {
        probe(&format!(r#"{SKY} {before} NamedMaterial "m" {QUAD} {} {V3}"#, define(0.9)))
    };
    let (first, second) = (define(0.2), define(0.4));
    assert_grey(see(format!("{first} {second}")), 0.4);
    assert_grey(see(format!("{first} AttributeBegin {second} {second} AttributeEnd")), 0.2);
    assert_grey(see(format!("{first} TransformBegin {second} TransformEnd")), 0.4);
    assert_grey(
        see(format!("{first} AttributeBegin TransformBegin {second} TransformEnd AttributeEnd")),
        0.2,
    );
    assert_grey(see(format!("Material {} AttributeBegin {second} AttributeEnd", matte(0.7))), 0.7);

    let object = |shape| format!(r#"ObjectBegin "o" Shape "{shape}" ObjectEnd ObjectInstance "o""#);
    let placed = objects(&format!("{} {} {V3}", object("sphere"), object("disk")));
    assert!(matches!([&placed[0].shape, &placed[1].shape], [Shape::Sphere, Shape::Disk]));
}

#[test]
fn version_3_goes_on_without_what_is_undefined() {
    for world in [
        r#"NamedMaterial "gone""#,
        r#"Material "matte" "texture Kd" "gone""#,
        r#"Material "mix" "string namedmaterial1" "gone" "string namedmaterial2" "gone""#,
        r#"MediumInterface "gone" """#,
        r#"ObjectInstance "gone""#,
        r#"CoordSysTransform "gone""#,
    ] {
        let world = format!("{SKY} {world} {QUAD} {V3}");
        assert_warns(&Folder::new().load("", &world), WarningKind::Repaired, "\"gone\"");
        assert_grey(probe(&world), 0.5);
    }
}

#[test]
fn version_3_mixes_in_each_colour_and_only_its_glass_is_smooth_at_zero() {
    let mixed = |first: &str| {
        format!(
            r#"{SKY} MakeNamedMaterial "a" "string type" {first} MakeNamedMaterial "b" "string type" {}
            Material "mix" "string namedmaterial1" "a" "string namedmaterial2" "b" "rgb amount" [1 .5 0] {QUAD} {V3}"#,
            matte(0.2)
        )
    };
    assert_near(probe(&mixed(&matte(1.0))), [1.0, 0.6, 0.2], 0.01);
    assert_warns(
        &Folder::new().load("", &mixed(r#""mirror""#)),
        WarningKind::Unsupported,
        "luminance",
    );

    let material =
        |text: &str| format!("{:?}", objects(&format!("Material {text} {QUAD} {V3}"))[0].material);
    assert_eq!(
        material(r#""metal" "float roughness" 0"#),
        material(r#""metal" "float roughness" 0.001"#)
    );
    assert!(material(r#""glass""#).contains("Smooth"));
    let glass =
        Folder::new().load("", &format!(r#"Material "glass" "float roughness" 0.5 {QUAD} {V3}"#));
    assert_warns(&glass, WarningKind::Unsupported, "\"roughness\"");
}

#[test]
fn version_3_has_its_own_spectra_and_image_encodings() {
    let folder = Folder::new();
    // Illuminant E, since the values are held beyond 500 and 600 nm.
    let pink = Rgb::new(1.205, 0.948, 0.909);
    assert_near(probe(&format!(r#"{SKY} "spectrum L" [600 1 500 1] {V3}"#)), pink, 0.002);
    assert_near(
        probe(&format!(r#"{SKY} Material "matte" "spectrum Kd" [550 .5] {QUAD} {V3}"#)),
        0.5 * pink,
        0.01,
    );
    assert_grey(
        folder.see(PROBE, &format!(r#"{SKY} "string mapname" "grey.png" {V3}"#)),
        128.0 / 255.0,
    );

    folder.pfm("half.pfm", [1, 1], |_, _| Rgb::splat(0.5));
    let told =
        r#"Texture "t" "spectrum" "imagemap" "string filename" "half.pfm" "bool gamma" "true""#;
    assert_grey(folder.see(PROBE, &format!("{} {V3}", painted(told))), srgb_to_linear(0.5));
    folder.png("green.png", 1, |_, _| [0, 255, 0, 255]);
    let share = r#"Texture "s" "float" "imagemap" "string filename" "green.png" Texture "t" "spectrum" "mix" "texture amount" "s""#;
    assert_grey(
        folder.see(PROBE, &format!("{} {V3}", painted(share))),
        srgb_to_linear(luminance(Rgb::Y)),
    );
}

#[test]
fn what_no_entity_reads_is_named() {
    let medium = r#"MakeNamedMedium "m" "string type" "homogeneous" "string preset" "Regular Milk" "rgb sigma_a" [1 1 1]"#;
    for (options, world, words) in [
        ("", r#"Attribute "shape" "float raduis" 2 Shape "sphere""#.into(), "\"raduis\""),
        ("", format!(r#"{medium} MediumInterface "m" "" Shape "sphere""#), "\"sigma_a\""),
        (r#"Integrator "bdpt" "float maxdeph" 2"#, SKY.into(), "\"maxdeph\""),
        (r#"Integrator "simplepath" "bool samplelights" false"#, SKY.into(), "\"samplelights\""),
    ] {
        let imported = Folder::new().load(options, &world);
        assert_warns(&imported, WarningKind::Unsupported, words);
        assert_eq!(imported.warnings.iter().filter(|it| it.kind != WarningKind::Note).count(), 1);
    }
}
