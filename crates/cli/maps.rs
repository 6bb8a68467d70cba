//! Pictures of what was measured.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use pathscope_metrics::{Alias, Phases, Plane, srgb_byte};

use crate::{atomic, frames};

/// From no error to the most. Each is brighter than the one before.
const HEAT: [[f32; 3]; 5] = [
    [0.0, 0.0, 0.0],
    [75.0, 20.0, 125.0],
    [190.0, 50.0, 110.0],
    [250.0, 145.0, 70.0],
    [255.0, 255.0, 200.0],
];
const SNAPPED: [u8; 3] = [255, 40, 40];
/// In hundredths of a second.
const FRAME_TIME: u16 = 10;

pub fn check_png(path: &Path) -> Result<()> {
    if !frames::has_extension(path, &["png"]) {
        bail!("cannot write {}: its name must end in .png", path.display());
    }
    atomic::check_writable(path)
}

pub fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    atomic::check_writable(&folder.join("crawl.png"))
}

/// Black at 0, and pale yellow at `top`.
pub fn write_heat(path: &Path, plane: &Plane, top: f32) -> Result<()> {
    let heat = |value: &f32| {
        let place = (value / top).clamp(0.0, 1.0) * (HEAT.len() - 1) as f32;
        let index = (place as usize).min(HEAT.len() - 2);
        let (from, to, share) = (HEAT[index], HEAT[index + 1], place - index as f32);
        [0, 1, 2].map(|channel| (from[channel] + (to[channel] - from[channel]) * share) as u8)
    };
    write_png(path, plane.size(), plane.values().iter().map(heat))
}

/// `is_linear` says that the values must be encoded to be shown.
pub fn write_alias(folder: &Path, alias: &Alias, phases: &Phases, is_linear: bool) -> Result<()> {
    let encode = |&value: &f32| match is_linear {
        true => srgb_byte(value.into()),
        false => (value * 255.0).round() as u8,
    };
    let grey = |plane: &Plane| plane.values().iter().map(encode).collect::<Vec<u8>>();
    let (size, filtered) = (phases.size(), grey(&alias.filtered));
    write_png(&folder.join("filtered.png"), size, filtered.iter().map(|&level| [level; 3]))?;

    // A white edge on black crawls by a half. A lamp may do more, and would hide all else.
    let top = alias.crawl.values().iter().copied().fold(1e-6, f32::max).min(0.5);
    write_heat(&folder.join("crawl.png"), &alias.crawl, top)?;
    let mark = |(level, &still): (&u8, &f32)| if still > 0.0 { SNAPPED } else { [level / 2; 3] };
    write_png(
        &folder.join("snap.png"),
        size,
        filtered.iter().zip(alias.snapped.values()).map(mark),
    )?;

    let frames = ring(phases.n()).map(|index| grey(&phases.frames()[index]));
    atomic::write(&folder.join("crawl.gif"), |out| write_loop(out, size, frames))
}

/// Once around the outer phases, so that edges of every direction move and the loop closes.
fn ring(n: usize) -> impl Iterator<Item = usize> {
    let last = n - 1;
    (0..4 * last).map(move |step| {
        let k = step % last;
        let (i, j) = [(k, 0), (last, k), (last - k, last), (0, last - k)][step / last];
        j * n + i
    })
}

fn write_loop(
    out: impl Write,
    size: [usize; 2],
    frames: impl Iterator<Item = Vec<u8>>,
) -> Result<()> {
    let [Ok(width), Ok(height)] = size.map(u16::try_from) else {
        bail!("a GIF has at most 65535 pixels a side");
    };
    let greys: Vec<u8> = (0..=255).flat_map(|level| [level; 3]).collect();
    let mut encoder = gif::Encoder::new(out, width, height, &greys)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for levels in frames {
        let frame = gif::Frame::from_indexed_pixels(width, height, levels, None);
        encoder.write_frame(&gif::Frame { delay: FRAME_TIME, ..frame })?;
    }
    Ok(encoder.into_inner().map(drop)?)
}

fn write_png(path: &Path, size: [usize; 2], pixels: impl Iterator<Item = [u8; 3]>) -> Result<()> {
    let (bytes, [width, height]) = (pixels.flatten().collect::<Vec<_>>(), size.map(|s| s as u32));
    atomic::write(path, |out| {
        Ok(PngEncoder::new(out).write_image(&bytes, width, height, ExtendedColorType::Rgb8)?)
    })
}
