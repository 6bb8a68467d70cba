//! Pictures of what was measured.

use anyhow::{Result, bail};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use pathscope_metrics::{Alias, Phases, Plane, Verdict, srgb_byte};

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

/// The files of [`alias`], in its order.
pub const ALIAS_FILES: [&str; 4] = ["crawl.png", "snap.png", "crawl.gif", "filtered.png"];

/// A PNG that is black at 0, and pale yellow at `top`.
pub fn heat(plane: &Plane, top: f32) -> Result<Vec<u8>> {
    let heat = |value: &f32| {
        let place = (value / top).clamp(0.0, 1.0) * (HEAT.len() - 1) as f32;
        let index = (place as usize).min(HEAT.len() - 2);
        let (from, to, share) = (HEAT[index], HEAT[index + 1], place - index as f32);
        [0, 1, 2].map(|channel| (from[channel] + (to[channel] - from[channel]) * share) as u8)
    };
    png(plane.size(), plane.values().iter().map(heat))
}

/// The content of [`ALIAS_FILES`]. `is_linear` says that the values must be encoded to be shown.
pub fn alias(alias: &Alias, phases: &Phases, is_linear: bool) -> Result<[Vec<u8>; 4]> {
    let encode = |&value: &f32| match is_linear {
        true => srgb_byte(value.into()),
        false => (value * 255.0).round() as u8,
    };
    let grey = |plane: &Plane| plane.values().iter().map(encode).collect::<Vec<u8>>();
    let (size, filtered) = (phases.size(), grey(&alias.filtered));
    // A white edge on black crawls by a half. A lamp may do more, and would hide all else.
    let top = alias.crawl.values().iter().copied().fold(1e-6, f32::max).min(0.5);
    // Smooth edges crawl too, and must not glow as jagged ones do.
    let top = if alias.verdict == Verdict::Pass { 3.0 * top } else { top };
    let mark = |(level, &still): (&u8, &f32)| if still > 0.0 { SNAPPED } else { [level / 2; 3] };
    Ok([
        heat(&alias.crawl, top)?,
        png(size, filtered.iter().zip(alias.snapped.values()).map(mark))?,
        looping_gif(size, ring(phases.n()).map(|index| grey(&phases.frames()[index])))?,
        png(size, filtered.iter().map(|&level| [level; 3]))?,
    ])
}

/// Refuses a frame that the maps of [`alias`] cannot hold.
pub fn gif_size(size: [usize; 2]) -> Result<[u16; 2]> {
    let [Ok(width), Ok(height)] = size.map(u16::try_from) else {
        bail!("the maps include a GIF, which has at most 65535 pixels a side");
    };
    Ok([width, height])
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

fn looping_gif(size: [usize; 2], frames: impl Iterator<Item = Vec<u8>>) -> Result<Vec<u8>> {
    let [width, height] = gif_size(size)?;
    let greys: Vec<u8> = (0..=255).flat_map(|level| [level; 3]).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &greys)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for levels in frames {
        let frame = gif::Frame::from_indexed_pixels(width, height, levels, None);
        encoder.write_frame(&gif::Frame { delay: FRAME_TIME, ..frame })?;
    }
    Ok(encoder.into_inner()?)
}

pub fn png(size: [usize; 2], pixels: impl Iterator<Item = [u8; 3]>) -> Result<Vec<u8>> {
    let (bytes, [width, height]) = (pixels.flatten().collect::<Vec<_>>(), size.map(|s| s as u32));
    let mut file = Vec::new();
    PngEncoder::new(&mut file).write_image(&bytes, width, height, ExtendedColorType::Rgb8)?;
    Ok(file)
}
