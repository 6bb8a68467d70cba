//! The pages of a column, decompressed.
//!
//! The Parquet library has zstd only as a C library, which is slow to build. So it is told that such
//! pages are not compressed, and they are unpacked here.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use ruzstd::decoding::StreamingDecoder;

pub(super) fn open(
    file: &Arc<File>,
    chunk: &ColumnChunkMetaData,
    rows: usize,
) -> Result<Box<dyn PageReader>> {
    let pages = |chunk| SerializedPageReader::new(Arc::clone(file), chunk, rows, None);
    match chunk.compression() {
        Compression::ZSTD(_) => {
            let raw =
                chunk.clone().into_builder().set_compression(Compression::UNCOMPRESSED).build()?;
            let max_bytes = chunk.uncompressed_size().clamp(0, i32::MAX.into()) as u64;
            Ok(Box::new(ZstdPages { pages: pages(&raw)?, max_bytes }))
        }
        Compression::BROTLI(_) | Compression::LZO => Err(ParquetError::NYI(
            "Brotli or LZO compression; write it with zstd, snappy, gzip or lz4".into(),
        )),
        _ => Ok(Box::new(pages(chunk)?)),
    }
}

struct ZstdPages {
    pages: SerializedPageReader<File>,
    /// No page can be longer than this when unpacked.
    max_bytes: u64,
}

impl ZstdPages {
    fn unpack(&self, mut page: Page) -> Result<Page> {
        let (buffer, plain_bytes) = match &mut page {
            Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => (buf, 0),
            Page::DataPageV2 { is_compressed: false, .. } => return Ok(page),
            Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. } => {
                (buf, *def_levels_byte_len as usize + *rep_levels_byte_len as usize)
            }
        };
        let (levels, mut packed) =
            buffer.split_at_checked(plain_bytes).ok_or_else(|| error("a page is too short"))?;
        let mut unpacked = levels.to_vec();
        while !packed.is_empty() {
            let frame = StreamingDecoder::new(&mut packed).map_err(error)?;
            frame.take(self.max_bytes + 1).read_to_end(&mut unpacked).map_err(error)?;
            if unpacked.len() as u64 > self.max_bytes {
                return Err(error("a page is longer than its column"));
            }
        }
        *buffer = unpacked.into();
        Ok(page)
    }
}

fn error(cause: impl ToString) -> ParquetError {
    ParquetError::General(cause.to_string())
}

impl PageReader for ZstdPages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        self.pages.get_next_page()?.map(|page| self.unpack(page)).transpose()
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.pages.skip_next_page()
    }
}

impl Iterator for ZstdPages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
