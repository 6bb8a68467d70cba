//! Images as people really have them, as textures and as environment maps.

use std::io::{Cursor, Write};

use glam::DVec3;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage};
use pathscope_events::Rgb;
use pathscope_import::{Error, Imported, WarningKind, load_toml};
use pathscope_render::{Render, Scene};

/// Rows from the top: red and green, then blue and a grey that is 0.5029 when decoded.
const BYTES: [u8; 12] = [255, 0, 0, 0, 255, 0, 0, 0, 255, 188, 188, 188];
const TEXT_PPM: &str = "P3 2 2 255\r\n255 0 0  0 255 0  0 0 255  188 188 188\r\n";
const COLORS: [Rgb; 4] = [Rgb::X, Rgb::Y, Rgb::Z, Rgb::splat(0.5029)];
const FLOATS: [[f32; 3]; 4] = [[8.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 0.25], [0.5, 0.5, 0.5]];

const REC_2020: [[f32; 2]; 4] = [[0.708, 0.292], [0.17, 0.797], [0.131, 0.046], [0.3127, 0.329]];

const VIEW: &str = r#"
    version = 1
    render = { size = [2, 2], spp = 256, filter = "box" }
    camera = { type = "orthographic", size = 2, position = [0, 0, 5] }
    [objects.square]
    type = "quad"
    size = 2
    normal = [0, 0, 1]
"#;

fn open(name: &str, bytes: &[u8], rest: &str) -> Result<Imported, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    load_toml(folder.path().join("scene.toml"), &format!("{VIEW}{rest}"), &[])
}

/// A square that fills the view and glows with the image.
fn glowing(name: &str, bytes: &[u8], keys: &str) -> Result<Imported, Error> {
    open(
        name,
        bytes,
        &format!("emission = {{ type = 'image', file = '{name}', filter = 'nearest'{keys} }}"),
    )
}

/// A 0.5 grey square that fills the view, under the image.
fn environment(bytes: &[u8]) -> Imported {
    open("sky.pfm", bytes, "[lights]\nsky = { type = 'environment', file = 'sky.pfm' }").unwrap()
}

fn render(imported: &Imported) -> Vec<Rgb> {
    let scene = Scene::new(imported.description.clone()).unwrap();
    Render::new(&scene, &imported.settings).run().unwrap().pixels().collect()
}

#[track_caller]
fn assert_shows(imported: &Imported, expected: [Rgb; 4], tolerance: f64) {
    let found = render(imported);
    let close = found.iter().zip(expected).all(|(a, b)| a.abs_diff_eq(b, tolerance));
    assert!(close, "{found:?}\nis not\n{expected:?}");
}

fn colors() -> DynamicImage {
    RgbImage::from_raw(2, 2, BYTES.into()).unwrap().into()
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// The `image` crate writes no palettes.
fn palette_png() -> Vec<u8> {
    let mut rows = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    rows.write_all(&[0, 0, 1, 0, 2, 3]).unwrap();
    let (header, rows) = ([0, 0, 0, 2, 0, 0, 0, 2, 8, 3, 0, 0, 0], rows.finish().unwrap());
    let mut png = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, data) in
        [(b"IHDR", &header[..]), (b"PLTE", &BYTES), (b"IDAT", &rows), (b"IEND", &[])]
    {
        let (body, mut crc) = ([kind, data].concat(), flate2::Crc::new());
        crc.update(&body);
        png.extend(
            [&(data.len() as u32).to_be_bytes()[..], &body, &crc.sum().to_be_bytes()].concat(),
        );
    }
    png
}

fn pfm(width: usize, texels: &[[f32; 3]], little_endian: bool) -> Vec<u8> {
    let (scale, encode): (_, fn(f32) -> [u8; 4]) =
        if little_endian { (-1, f32::to_le_bytes) } else { (1, f32::to_be_bytes) };
    let header = format!("PF\n{width} {}\n{scale}\n", texels.len() / width);
    header
        .bytes()
        .chain(texels.chunks(width).rev().flatten().flatten().copied().flat_map(encode))
        .collect()
}

fn exr(texels: [[f32; 3]; 4]) -> Vec<u8> {
    use exr::prelude::*;
    let channels =
        SpecificChannels::rgb(|Vec2(x, y): Vec2<usize>| <(f32, f32, f32)>::from(texels[2 * y + x]));
    let mut bytes = Cursor::new(Vec::new());
    Image::from_channels((2, 2), channels).write().non_parallel().to_buffered(&mut bytes).unwrap();
    bytes.into_inner()
}

fn integer_files() -> Vec<Vec<u8>> {
    vec![
        encode(colors(), ImageFormat::Png),
        encode(colors().into_rgb16(), ImageFormat::Png),
        encode(colors().into_rgba8(), ImageFormat::Png),
        encode(colors().into_rgba16(), ImageFormat::Png),
        palette_png(),
        [&b"P6\n# a comment\n2 2\n255\n"[..], &BYTES].concat(),
        TEXT_PPM.into(),
        format!("\u{feff}{TEXT_PPM}").into(),
        format!("\u{feff}{TEXT_PPM}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encode(colors(), ImageFormat::Tga),
        encode(colors(), ImageFormat::Bmp),
    ]
}

fn float_files() -> Vec<Vec<u8>> {
    let floats = image::Rgb32FImage::from_raw(2, 2, FLOATS.concat()).unwrap();
    vec![
        pfm(2, &FLOATS, true),
        pfm(2, &FLOATS, false),
        exr(FLOATS),
        [b"#?RGBE", &encode(floats.clone(), ImageFormat::Hdr)[b"#?RADIANCE".len()..]].concat(),
        encode(floats, ImageFormat::Hdr),
    ]
}

#[test]
fn integer_images_are_srgb_whatever_their_layout_and_name() {
    for bytes in integer_files() {
        for name in ["a.png", "a.jpg", "a.exr"] {
            assert_shows(&glowing(name, &bytes, "").unwrap(), COLORS, 1e-4);
        }
        let linear = [Rgb::X, Rgb::Y, Rgb::Z, Rgb::splat(188.0 / 255.0)];
        assert_shows(&glowing("a.png", &bytes, ", encoding = 'linear'").unwrap(), linear, 1e-6);
    }
    let jpeg = encode(RgbImage::from_pixel(8, 8, image::Rgb([188; 3])), ImageFormat::Jpeg);
    assert_shows(&glowing("a.png", &jpeg, "").unwrap(), [COLORS[3]; 4], 0.01);
}

#[test]
fn grey_fills_all_channels_and_alpha_is_linear_and_apart() {
    let grey = image::GrayAlphaImage::from_raw(2, 2, vec![0, 255, 255, 0, 188, 51, 255, 255]);
    let grey = DynamicImage::from(grey.unwrap());
    let with_alpha = [grey.clone(), grey.to_luma_alpha16().into()];
    for image in with_alpha.iter().cloned().chain([grey.to_luma8().into(), grey.to_luma16().into()])
    {
        let imported = glowing("a.png", &encode(image, ImageFormat::Png), "").unwrap();
        assert_shows(&imported, [0.0, 1.0, 0.5029, 1.0].map(Rgb::splat), 1e-4);
    }
    for image in with_alpha {
        let imported =
            glowing("a.png", &encode(image, ImageFormat::Png), ", channel = 'a'").unwrap();
        assert_shows(&imported, [1.0, 0.0, 0.2, 1.0].map(Rgb::splat), 1e-6);
    }
}

#[test]
fn sixteen_bits_keep_their_precision() {
    let image = image::ImageBuffer::from_pixel(1, 1, image::Luma([300u16]));
    let imported = glowing("a.png", &encode(image, ImageFormat::Png), ", encoding = 'linear'");
    assert_shows(&imported.unwrap(), [Rgb::splat(300.0 / 65535.0); 4], 1e-8);
}

#[test]
fn float_images_are_linear_and_upright() {
    let expected = FLOATS.map(|texel| DVec3::from(texel.map(f64::from)));
    for bytes in float_files() {
        assert_shows(&glowing("a.png", &bytes, "").unwrap(), expected, 1e-9);
    }
    let grey = [&b"Pf\r\n1 1\r\n-2.0\r\n"[..], &1.5f32.to_le_bytes()].concat();
    assert_shows(&glowing("a.pfm", &grey, "").unwrap(), [Rgb::splat(3.0); 4], 1e-9);
}

#[test]
fn a_bad_texel_is_zeroed_and_named() {
    for bad in [f32::NAN, -2.0, f32::NEG_INFINITY] {
        let mut texels = FLOATS;
        texels[2][0] = bad;
        for bytes in [pfm(2, &texels, true), exr(texels)] {
            let imported = environment(&bytes);
            assert_eq!(render(&imported), render(&environment(&exr(FLOATS))));
            let [warning] = &imported.warnings[..] else { panic!("{:?}", imported.warnings) };
            assert_eq!(warning.kind, WarningKind::Repaired);
            assert!(
                warning.to_string().contains(&format!("sky.pfm: texel 0,1 is {bad}")),
                "{warning}"
            );
        }
    }
}

#[test]
fn black_and_single_texel_environments_work() {
    assert_shows(&environment(&pfm(4, &[[0.0; 3]; 8], true)), [Rgb::ZERO; 4], 0.0);
    assert_shows(&environment(&pfm(1, &[[0.0; 3]], true)), [Rgb::ZERO; 4], 0.0);
    assert_shows(
        &environment(&pfm(1, &[[1.0, 0.5, 2.0]], true)),
        [Rgb::new(0.5, 0.25, 1.0); 4],
        0.03,
    );
}

#[test]
fn broken_images_are_errors_that_name_the_file() {
    for bytes in integer_files().into_iter().chain(float_files()) {
        for length in [0, 3, 10, 20] {
            let error = glowing("cut.png", &bytes[..length], "").unwrap_err();
            assert!(error.location.file.ends_with("cut.png"), "{error}");
        }
    }
    for (bytes, cause) in [
        (&b"PF\n99999999999 99999999999\n-1\n"[..], "cut off"),
        (b"<html>Not found, or not an image</html>", "not a PNG, JPEG"),
        (b"GIF89a", "not a PNG, JPEG"),
    ] {
        let error = glowing("a.png", bytes, "").unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

/// One texel with these channels, in a colour space of red, green, blue and white.
fn exr_of(channels: &[(&str, f32)], space: Option<[[f32; 2]; 4]>) -> Vec<u8> {
    use exr::prelude::*;
    let channel =
        |&(name, value): &(&str, f32)| AnyChannel::new(name, FlatSamples::F32(vec![value]));
    let mut image =
        Image::from_channels((1, 1), AnyChannels::sort(channels.iter().map(channel).collect()));
    image.attributes.chromaticities = space.map(|points| {
        let [red, green, blue, white] = points.map(|[x, y]| Vec2(x, y));
        exr::meta::attribute::Chromaticities { red, green, blue, white }
    });
    let mut bytes = Cursor::new(Vec::new());
    image.write().non_parallel().to_buffered(&mut bytes).unwrap();
    bytes.into_inner()
}

#[test]
fn an_exr_gives_its_colour_whatever_its_channels_and_space() {
    let xyz = [[1.0, 0.0], [0.0, 1.0], [0.0, 0.0], [1.0 / 3.0, 1.0 / 3.0]];
    // Each is the sRGB colour 0.5, 0.25, 0.125, whose luminance is 0.2941.
    for (channels, space) in [
        (&[("R", 0.4014), ("G", 0.2659), ("B", 0.1422)][..], Some(REC_2020)),
        (&[("R", 0.3182), ("G", 0.2941), ("B", 0.1583)], Some(xyz)),
        (&[("X", 0.3182), ("Y", 0.2941), ("Z", 0.1583)], None),
        (&[("Y", 0.2941), ("RY", 0.7), ("BY", -0.575)], None),
        (&[("View.Combined.R", 0.5), ("View.Combined.G", 0.25), ("View.Combined.B", 0.125)], None),
    ] {
        let imported = glowing("a.exr", &exr_of(channels, space), "").unwrap();
        assert_shows(&imported, [Rgb::new(0.5, 0.25, 0.125); 4], 1e-3);
        assert_eq!(imported.warnings, []);
    }
    assert_shows(
        &glowing("a.exr", &exr_of(&[("R", 0.5)], None), "").unwrap(),
        [Rgb::splat(0.5); 4],
        1e-6,
    );
}

#[test]
fn channels_and_tags_that_are_not_read_are_named() {
    let layers =
        ["Albedo.R", "Albedo.G", "Albedo.B", "Combined.R", "Combined.G", "Combined.B", "Z"];
    let layered = exr_of(&layers.map(|name| (name, f32::from(name.starts_with('C')))), None);
    assert_shows(&glowing("a.exr", &layered, "").unwrap(), [Rgb::ONE; 4], 1e-6);

    let hdr = |line: &str| {
        [format!("#?RADIANCE\n{line}\n\n-Y 1 +X 1\n").as_bytes(), &[128, 128, 128, 129]].concat()
    };
    let mut profiled = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut profiled);
    encoder.set_icc_profile(b"Display P3".to_vec()).unwrap();
    colors().write_with_encoder(encoder).unwrap();
    for (bytes, words) in
        [(layered, "Albedo.R"), (hdr("EXPOSURE=2"), "EXPOSURE"), (profiled, "ICC")]
    {
        let warnings = glowing("image", &bytes, "").unwrap().warnings;
        assert!(
            matches!(&warnings[..], [it] if it.kind == WarningKind::Unsupported && it.message.contains(words)),
            "{warnings:?}"
        );
    }
    let plain =
        hdr("# made by hand\nSOFTWARE=editor\nGAMMA=1\nEXPOSURE=1.0\nPRIMARIES=0 0 0 0 0 0 0 0");
    assert_eq!(glowing("image", &plain, "").unwrap().warnings, []);
}

#[test]
fn an_infinite_texel_stays_bright() {
    let imported = glowing("a.pfm", &pfm(1, &[[f32::INFINITY, 1.0, 1.0]], true), "").unwrap();
    assert_shows(&imported, [Rgb::new(65504.0, 1.0, 1.0); 4], 1e-6);
    assert_eq!(imported.warnings[0].kind, WarningKind::Repaired);
}

/// The green of Rec. 2020 is -0.588, 1.133, -0.101 in sRGB.
#[test]
fn colours_outside_srgb_are_clipped_except_in_mitsubas_sky() {
    let green = exr_of(&[("R", 0.0), ("G", 1.0), ("B", 0.0)], Some(REC_2020));
    let clipped = glowing("a.exr", &green, "").unwrap();
    assert_shows(&clipped, [Rgb::new(0.0, 1.133, 0.0); 4], 1e-3);
    assert_eq!(clipped.warnings[0].kind, WarningKind::Unsupported);

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.exr"), green).unwrap();
    let mitsuba = "<scene version='3.0.0'><emitter type='envmap'><string name='filename' value='a.exr'/></emitter></scene>";
    let pbrt = r#"LightSource "infinite" "string filename" "a.exr""#;
    for (name, text, expected) in [
        ("s.xml", mitsuba, [-0.588, 1.133, -0.101]),
        ("s.pbrt", pbrt, [0.0, 1.133, 0.0]),
        ("s.pbrt", &format!("{} WorldEnd", pbrt.replace("filename", "mapname")), [0.0, 1.0, 0.0]),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        let mut imported = pathscope_import::load(folder.path().join(name), &[]).unwrap();
        (imported.settings.width, imported.settings.height) = (2, 2);
        assert_shows(&imported, [expected.into(); 4], 1e-3);
    }
}
