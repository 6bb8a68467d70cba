//! Layers, windows and formats of the images that are measured.

use std::fs;
use std::path::Path;

use exr::meta::attribute::Chromaticities;
use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, Vec2, WritableImage};
use image::codecs::png::PngEncoder;
use image::{ImageEncoder, Rgb, RgbImage};

use crate::commands::run;
use crate::recordings::{assert_refused, succeed};
use crate::support::{folder, repository};

const COLOR: [f32; 3] = [0.5, 0.25, 0.125];

/// An 8x8 file of one value in each channel.
fn write_exr(path: &Path, channels: &[(&str, f32)], space: Option<[[f32; 2]; 4]>) {
    let channel =
        |&(name, value): &(&str, f32)| AnyChannel::new(name, FlatSamples::F32(vec![value; 64]));
    let mut image =
        Image::from_channels((8, 8), AnyChannels::sort(channels.iter().map(channel).collect()));
    image.attributes.chromaticities = space.map(|points| {
        let [red, green, blue, white] = points.map(|[x, y]| Vec2(x, y));
        Chromaticities { red, green, blue, white }
    });
    image.write().non_parallel().to_file(path).unwrap();
}

/// Each layer has [`COLOR`] times its factor.
fn write_layers(path: &Path, layers: &[(&str, f32)]) {
    let channels = |&(name, factor): &(&str, f32)| {
        [0, 1, 2].map(|it| (format!("{name}{}", ["R", "G", "B"][it]), factor * COLOR[it]))
    };
    let all: Vec<_> = layers.iter().flat_map(channels).collect();
    write_exr(path, &Vec::from_iter(all.iter().map(|(name, value)| (&**name, *value))), None);
}

#[test]
fn layers_parts_windows_and_chroma_are_honoured() {
    for (case, line, status) in [
        ("exr-layers", "compare layers.exr layers-red.exr --max-flip 0.01", 1),
        ("exr-layers", "frame layers-black.exr --max-dead-black 0.3", 1),
        ("exr-layers", "compare layers.exr plain.exr --max-mad 1", 0),
        ("exr-layers", "compare parts.exr plain.exr --max-mad 1", 0),
        ("exr-window", "compare window.exr moved.exr --max-mad 1", 1),
        ("exr-window", "compare window.exr moved.exr --test", 1),
        ("exr-window", "frame window.exr --max-dead-black 0.3", 1),
        ("exr-window", "compare full.exr window.exr --max-mad 0", 0),
        ("exr-luma-chroma", "compare a.exr b.exr --max-mad 1", 0),
        ("exr-inf-sun", "compare a.exr b.exr --test", 0),
        ("flip-negative", "compare a.exr b.exr --min-flip 0.3478 --max-flip 0.3484", 0),
    ] {
        let outcome = run(&repository("tests/fixtures/images").join(case), line);
        assert_eq!(outcome.status, status, "{line}: {}{}", outcome.out, outcome.err);
    }
}

/// The OpenEXR library wrote these, with chroma for every second pixel of every second row.
#[test]
fn subsampled_chroma_is_read_under_each_compression() {
    let rows = (1..=36).rev().flat_map(|row| [COLOR.map(|it| it * row as f32 / 32.0); 16]);
    let values = rows.flatten().flat_map(f32::to_le_bytes);
    let here = folder(&[]);
    fs::write(
        here.path().join("ramp.pfm"),
        Vec::from_iter(b"PF\n16 36\n-1\n".iter().copied().chain(values)),
    )
    .unwrap();
    for compression in ["zip", "piz", "rle", "b44"] {
        let file = format!("tests/fixtures/images/exr-luma-chroma/subsampled-{compression}.exr");
        let bytes = fs::read(repository(&file)).unwrap();
        fs::write(here.path().join("whole.exr"), &bytes).unwrap();
        succeed(here.path(), "compare ramp.pfm whole.exr --max-rmse 0.003");
        fs::write(here.path().join("cut.exr"), &bytes[..bytes.len() - 9]).unwrap();
        assert_refused(here.path(), "frame cut.exr", "cut.exr: cannot decode");
    }
}

#[test]
fn the_picture_is_taken_where_it_is_clear_and_else_the_layers_are_listed() {
    let here = folder(&[]);
    let here = here.path();
    write_layers(&here.join("plain.exr"), &[("", 1.0)]);
    for layers in [
        &[("", 1.0), ("albedo.", 0.0)][..],
        &[("View.Combined.", 1.0), ("View.Albedo.", 0.0), ("View.Emit.", 0.0)],
        &[("Composite.Combined.", 1.0), ("A.Combined.", 0.0)],
        &[("render.", 1.0), ("normal.", 0.0)],
    ] {
        write_layers(&here.join("a.exr"), layers);
        succeed(here, "compare plain.exr a.exr --max-rmse 0");
    }
    write_layers(&here.join("two.exr"), &[("Far.Combined.", 0.0), ("Near.Combined.", 1.0)]);
    write_layers(&here.join("data.exr"), &[("albedo.", 1.0), ("normal.", 0.0)]);
    assert_refused(here, "frame two.exr", "--layer: Far.Combined, Near.Combined");
    assert_refused(here, "frame data.exr", "--layer: albedo, normal");
    assert_refused(here, "frame two.exr --layer Combined", "several layers");
    assert_refused(here, "frame two.exr --layer Mid", "no layer \"Mid\"");
    assert_refused(here, "compare plain.exr plain.exr --layer albedo", "no image has layers");
    succeed(here, "compare plain.exr two.exr --layer near --max-rmse 0");
    succeed(here, "compare plain.exr data.exr --layer albedo --max-rmse 0");
    succeed(here, "frame two.exr --layer Far.Combined --min-dead-black 1");

    write_exr(&here.join("depth.exr"), &[("R", 1.0), ("G", 1.0), ("B", 1.0), ("Z", 0.0)], None);
    succeed(here, "frame depth.exr --layer Z --min-dead-black 1");
}

#[test]
fn other_colour_spaces_are_converted_and_keep_their_suns() {
    let here = folder(&[]);
    let here = here.path();
    let rec_2020 = Some([[0.708, 0.292], [0.17, 0.797], [0.131, 0.046], [0.3127, 0.329]]);
    write_layers(&here.join("plain.exr"), &[("", 1.0)]);
    write_exr(&here.join("wide.exr"), &[("R", 0.4014), ("G", 0.2659), ("B", 0.1422)], rec_2020);
    write_exr(&here.join("xyz.exr"), &[("X", 0.3182), ("Y", 0.2941), ("Z", 0.1583)], None);
    succeed(here, "compare plain.exr wide.exr --max-rmse 0.001");
    succeed(here, "compare plain.exr xyz.exr --max-rmse 0.001");
    write_exr(&here.join("sun.exr"), &["R", "G", "B"].map(|it| (it, f32::INFINITY)), rec_2020);
    succeed(here, "frame sun.exr --min-clipped 1 --min-non-finite 1");
}

#[test]
fn ppm_pgm_tiff_and_webp_are_read_alone_and_in_folders() {
    let text = |magic: &str, copies: usize| {
        let values = (0..16).flat_map(|it| vec![(17 * it).to_string(); copies]);
        format!("{magic}\r\n# a ramp\r\n4 4\r\n255\r\n{}", Vec::from_iter(values).join(" "))
    };
    let here = folder(&[("text.ppm", &text("P3", 3)), ("text.pgm", &text("P2", 1))]);
    let here = here.path();
    let ramp = RgbImage::from_fn(4, 4, |x, y| Rgb([17 * (4 * y + x) as u8; 3]));
    for name in ["a.png", "a.tif", "a.TIFF", "a.webp", "a.ppm"] {
        ramp.save(here.join(name)).unwrap();
    }
    fs::write(
        here.join("a.pgm"),
        Vec::from_iter(b"P5 4 4 255\n".iter().copied().chain((0..16).map(|it| 17 * it))),
    )
    .unwrap();
    let report = succeed(here, "frame . --max-motion 0 --json").json();
    assert_eq!(report["frames"].as_array().unwrap().len(), 8);
}

#[test]
fn a_ppm_in_bytes_is_read_however_its_lines_end() {
    let here = folder(&[]);
    let here = here.path();
    let pixels = [10, 13, 10, 200, 10, 0, 32, 13, 99, 1, 2, 10];
    RgbImage::from_raw(2, 2, pixels.into()).unwrap().save(here.join("a.png")).unwrap();
    let plain = [b"P6\n2 2\n255\n", &pixels[..]].concat();
    let text_mode = plain.iter().flat_map(|it| if *it == 10 { vec![13, 10] } else { vec![*it] });
    let crlf = [b"P6\r\n2 2\r\n255\r\n", &pixels[..]].concat();
    for file in [text_mode.collect(), crlf, [&plain[..], b"\n"].concat(), plain.repeat(2)] {
        fs::write(here.join("b.ppm"), file).unwrap();
        succeed(here, "compare a.png b.ppm --max-rmse 0");
    }
    fs::write(here.join("b.ppm"), [&plain[..], &pixels].concat()).unwrap();
    assert_refused(here, "frame b.ppm", "asks for 12 bytes of pixels, but it has 24");
}

#[test]
fn a_picture_is_turned_as_its_orientation_says() {
    let here = folder(&[]);
    let upright = RgbImage::from_fn(3, 2, |x, y| Rgb([40 * x as u8, 90 * y as u8, 0]));
    upright.save(here.path().join("a.png")).unwrap();
    let mut encoder = PngEncoder::new(fs::File::create(here.path().join("b.png")).unwrap());
    // One entry: the tag of the orientation, with 4 for "the first row is the bottom".
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x04\0\0\0\0\0\0\0";
    encoder.set_exif_metadata(exif.into()).unwrap();
    image::imageops::flip_vertical(&upright).write_with_encoder(encoder).unwrap();
    succeed(here.path(), "compare a.png b.png --max-rmse 0");
}
