//! The pages of a column, made fit for the decoders of the Parquet library.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use ruzstd::decoding::StreamingDecoder;

/// No field is a longer list. The limit keeps a wrong count from filling the memory.
const MAX_VALUES_PER_ROW: usize = 16;

pub(super) struct Pages {
    pages: SerializedPageReader<File>,
    /// The library has zstd only as a C library, which is slow to build. So it is told that such
    /// pages are not compressed, and they are unpacked here.
    is_zstd: bool,
    /// No page can be longer than this when unpacked.
    max_bytes: u64,
    values_left: usize,
}

impl Pages {
    pub fn open(file: &Arc<File>, chunk: &ColumnChunkMetaData, rows: usize) -> Result<Self> {
        let (compression, is_zstd) = match chunk.compression() {
            Compression::ZSTD(_) => (Compression::UNCOMPRESSED, true),
            Compression::BROTLI(_) | Compression::LZO => {
                let feature = "Brotli or LZO compression; write it with zstd, snappy, gzip or lz4";
                return Err(ParquetError::NYI(feature.into()));
            }
            other => (other, false),
        };
        let chunk = chunk.clone().into_builder().set_compression(compression).build()?;
        Ok(Self {
            pages: SerializedPageReader::new(Arc::clone(file), &chunk, rows, None)?,
            is_zstd,
            max_bytes: chunk.uncompressed_size().clamp(0, i32::MAX.into()) as u64,
            values_left: rows.saturating_mul(MAX_VALUES_PER_ROW),
        })
    }

    fn unpack_zstd(&self, page: &mut Page) -> Result<()> {
        let (buffer, plain_bytes) = match page {
            Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => (buf, 0),
            Page::DataPageV2 { is_compressed: false, .. } => return Ok(()),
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
        Ok(())
    }

    /// The library makes room for as many values as a page claims.
    fn check_count(&mut self, page: &Page) -> Result<()> {
        let count = page.num_values() as usize;
        let room =
            if page.is_dictionary_page() { 8 * page.buffer().len() } else { self.values_left };
        if count > room {
            return Err(error("a page claims more values than it can have"));
        }
        self.values_left -= if page.is_data_page() { count } else { 0 };
        Ok(())
    }
}

fn error(cause: impl ToString) -> ParquetError {
    ParquetError::General(cause.to_string())
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        self.peek_next_page()?;
        let Some(mut page) = self.pages.get_next_page()? else { return Ok(None) };
        if self.is_zstd {
            self.unpack_zstd(&mut page)?;
        }
        self.check_count(&page).map(|()| Some(page))
    }

    /// Passes over empty pages, which pyarrow can write and the library takes for the column's end.
    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        loop {
            match self.pages.peek_next_page()? {
                Some(next) if next.num_levels == Some(0) => self.pages.skip_next_page()?,
                next => return Ok(next),
            }
        }
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.pages.skip_next_page()
    }
}

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
