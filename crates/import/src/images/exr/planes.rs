//! Reads some channels of one part.
//!
//! It goes block by block, since the `exr` crate's own reader refuses a file for a subsampled
//! channel, which luminance-chroma files have, or for one deep part.

use exr::block::chunk::{Chunk, CompressedBlock};
use exr::error::{Error, Result as ExrResult};
use exr::math::Vec2;
use exr::meta::MetaData;
use exr::meta::attribute::{
    ChannelDescription, ChannelList, Compression, IntegerBounds, SampleType,
};
use exr::meta::header::Header;
use exr::prelude::f16;
use rayon::prelude::*;

use crate::diagnostic::{Location, Result};
use crate::images::stored::check_size;

/// So many blocks are unpacked side by side.
const BATCH: usize = 32;

pub(super) struct File<'a> {
    bytes: &'a [u8],
    meta: MetaData,
    /// Where each block of each part starts, and what follows that table.
    offsets: &'a [[u8; 8]],
    at: &'a Location,
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8], at: &'a Location) -> Result<Self> {
        let mut rest = bytes;
        let meta = MetaData::read_from_buffered(&mut rest, false);
        let meta = meta.map_err(|error| at.error(format!("cannot decode the image: {error}")))?;
        Ok(Self { bytes, meta, offsets: rest.as_chunks().0, at })
    }

    pub fn headers(&self) -> &[Header] {
        &self.meta.headers
    }

    /// The data window of these channels. A missing value is 0, and a missing alpha 1.
    pub fn read(&self, part: usize, channels: [Option<usize>; 4]) -> Result<Vec<[f32; 4]>> {
        let header = &self.headers()[part];
        if header.deep {
            return Err(self.at.error("it is a deep image; flatten it first"));
        }
        let planes = header.channels.list.len().div_ceil(4);
        check_size(
            [header.layer_size.width(), header.layer_size.height()],
            planes,
            self.bytes,
            self.at,
        )?;
        let texels = validate(header).and_then(|()| self.read_blocks(part, channels));
        texels.map_err(|error| self.at.error(format!("cannot decode the image: {error}")))
    }

    fn read_blocks(&self, part: usize, channels: [Option<usize>; 4]) -> ExrResult<Vec<[f32; 4]>> {
        let header = &self.headers()[part];
        let first: usize = self.headers()[..part].iter().map(|it| it.chunk_count).sum();
        let offsets = self.offsets.get(first..first + header.chunk_count).ok_or_else(cut_off)?;
        let mut texels = vec![[0.0, 0.0, 0.0, 1.0]; header.layer_size.area()];
        let mut filled = 0;
        for batch in offsets.chunks(BATCH) {
            let unpack = |offset: &[u8; 8]| self.unpack(part, u64::from_le_bytes(*offset));
            for block in batch.par_iter().map(unpack).collect::<Vec<_>>() {
                let Some((bounds, bytes)) = block? else { continue };
                scatter(header, bounds, &bytes, channels, &mut texels).ok_or_else(cut_off)?;
                filled += bounds.size.area();
            }
        }
        for (slot, channel) in channels.into_iter().enumerate() {
            let sampling = channel.map_or(Vec2(1, 1), |it| header.channels.list[it].sampling);
            upsample(&mut texels, header.layer_size, slot, sampling);
        }
        if filled == texels.len() { Ok(texels) } else { Err(cut_off()) }
    }

    /// A block's place in the data window and its lines, unless it is of a smaller mipmap level.
    fn unpack(&self, part: usize, offset: u64) -> ExrResult<Option<(IntegerBounds, Vec<u8>)>> {
        // A writer that did not finish leaves zeros in the table.
        let start = self.bytes.get(offset as usize..).filter(|_| offset > 0);
        let chunk = Chunk::read(&mut start.ok_or_else(cut_off)?, &self.meta)?;
        let header = &self.headers()[part];
        let tile = header.get_block_data_indices(&chunk.compressed_block)?;
        if !tile.is_largest_resolution_level() {
            return Ok(None);
        }
        let bounds = header.get_absolute_block_pixel_coordinates(tile)?;
        bounds.validate(Some(header.layer_size))?;
        let packed = match chunk.compressed_block {
            CompressedBlock::Tile(it) if chunk.layer_index == part => it.compressed_pixels_le,
            CompressedBlock::ScanLine(it) if chunk.layer_index == part => it.compressed_pixels_le,
            _ => return Err(Error::Invalid("a block is of another part".into())),
        };
        let size: usize = lines(header, bounds).map(|(.., bytes)| bytes).sum();
        let bytes = match size == header.channels.bytes_per_pixel * bounds.size.area() {
            true => decompress(header, packed, bounds),
            false if size == packed.len() => Ok(packed),
            false => decompress_subsampled(header, packed, bounds, size),
        };
        Ok(Some((bounds, bytes?)))
    }
}

fn decompress(header: &Header, packed: Vec<u8>, bounds: IntegerBounds) -> ExrResult<Vec<u8>> {
    header.compression.decompress_image_section_from_le(header, packed, bounds, false)
}

/// `size` is that of the unpacked block.
fn decompress_subsampled(
    header: &Header,
    packed: Vec<u8>,
    bounds: IntegerBounds,
    size: usize,
) -> ExrResult<Vec<u8>> {
    match header.compression {
        Compression::B44 | Compression::B44A => decompress_by_channel(header, &packed, bounds),
        Compression::RLE
        | Compression::ZIP1
        | Compression::ZIP16
        | Compression::PIZ
        | Compression::PXR24
            if size.is_multiple_of(bounds.size.area()) =>
        {
            // These decompressors take the size that they expect from this field.
            let mut header = header.clone();
            header.channels.bytes_per_pixel = size / bounds.size.area();
            decompress(&header, packed, bounds)
        }
        other => Err(Error::NotSupported(format!("subsampled channels with {other}").into())),
    }
}

/// B44 packs one channel after another, so each can pass for a whole image of its own size.
fn decompress_by_channel(
    header: &Header,
    mut packed: &[u8],
    bounds: IntegerBounds,
) -> ExrResult<Vec<u8>> {
    let mut planes = Vec::new();
    for channel in &header.channels.list {
        let Vec2(width, height) = channel.subsampled_resolution(bounds.size);
        let mut length = 4 * width * height;
        if channel.sample_type == SampleType::F16 {
            // A square of 4x4 halves takes 14 bytes, or 3 if its shift marks it as flat.
            let skip =
                |at: usize, _| Some(at + if *packed.get(at + 2)? >= 13 << 2 { 3 } else { 14 });
            length = (0..width.div_ceil(4) * height.div_ceil(4))
                .try_fold(0, skip)
                .ok_or_else(cut_off)?;
        }
        let mut alone = header.clone();
        let whole = ChannelDescription { sampling: Vec2(1, 1), ..channel.clone() };
        alone.channels = ChannelList::new([whole].into_iter().collect());
        let own = packed.split_off(..length).ok_or_else(cut_off)?.to_vec();
        planes.push(decompress(&alone, own, IntegerBounds::from_dimensions((width, height)))?);
    }
    let mut rest: Vec<&[u8]> = planes.iter().map(Vec::as_slice).collect();
    let lines = lines(header, bounds).map(|(_, index, _, size)| rest[index].split_off(..size));
    Ok(lines.collect::<Option<Vec<_>>>().ok_or_else(cut_off)?.concat())
}

fn cut_off() -> Error {
    Error::Invalid("it is cut off or damaged".into())
}

fn validate(header: &Header) -> ExrResult<()> {
    let (mut plain, size) = (header.clone(), header.layer_size);
    for channel in &mut plain.channels.list {
        let Vec2(x, y) = std::mem::replace(&mut channel.sampling, Vec2(1, 1));
        let divides = size.width().is_multiple_of(x) && size.height().is_multiple_of(y);
        if !divides || header.blocks.has_tiles() && (x, y) != (1, 1) {
            return Err(Error::Invalid("a channel's sampling does not fit the image".into()));
        }
    }
    MetaData::validate(&[plain], false).map(drop)
}

/// The lines of a block in their order: the row, the channel's index, the channel, and the bytes.
fn lines(
    header: &Header,
    bounds: IntegerBounds,
) -> impl Iterator<Item = (usize, usize, &ChannelDescription, usize)> {
    let top = bounds.position.y() as usize;
    (top..top + bounds.size.height()).flat_map(move |y| {
        let channels = header.channels.list.iter().enumerate();
        channels.filter(move |(_, it)| y.is_multiple_of(it.sampling.y())).map(move |(index, it)| {
            let count = bounds.size.width() / it.sampling.x();
            (y, index, it, count * it.sample_type.bytes_per_sample())
        })
    })
}

fn scatter(
    header: &Header,
    bounds: IntegerBounds,
    mut bytes: &[u8],
    wanted: [Option<usize>; 4],
    texels: &mut [[f32; 4]],
) -> Option<()> {
    for (y, index, channel, size) in lines(header, bounds) {
        let line = bytes.split_off(..size)?;
        let start = y * header.layer_size.width() + bounds.position.x() as usize;
        for slot in (0..4).filter(|slot| wanted[*slot] == Some(index)) {
            let row = texels.get_mut(start..)?.iter_mut().step_by(channel.sampling.x());
            match channel.sample_type {
                SampleType::F16 => fill(row, slot, line, |it| f16::from_ne_bytes(it).to_f32()),
                SampleType::F32 => fill(row, slot, line, f32::from_ne_bytes),
                SampleType::U32 => fill(row, slot, line, |it| u32::from_ne_bytes(it) as f32),
            }
        }
    }
    Some(())
}

fn fill<'a, const N: usize>(
    row: impl Iterator<Item = &'a mut [f32; 4]>,
    slot: usize,
    line: &[u8],
    decode: impl Fn([u8; N]) -> f32,
) {
    for (texel, bytes) in row.zip(line.as_chunks().0) {
        texel[slot] = decode(*bytes);
    }
}

/// Fills the texels between a channel's samples linearly.
fn upsample(
    texels: &mut [[f32; 4]],
    Vec2(width, height): Vec2<usize>,
    slot: usize,
    step: Vec2<usize>,
) {
    for (step, length, stride) in [(step.x(), width, 1), (step.y(), height, width)] {
        for index in (0..texels.len()).take_while(|_| step > 1) {
            let place = index / stride % length;
            let (past, is_last) = (place % step, place / step * step + step >= length);
            let before = index - past * stride;
            let [from, to] = [before, before + usize::from(!is_last) * step * stride];
            let (from, to) = (texels[from][slot], texels[to][slot]);
            if past > 0 {
                texels[index][slot] = from + (to - from) * past as f32 / step as f32;
            }
        }
    }
}
