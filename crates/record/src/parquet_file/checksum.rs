//! One CRC-32 for the whole file, so that damage is never taken for a bug of the renderer.
//!
//! ```text
//! PAR1 | row groups | MARK, CRC | footer | footer's length | PAR1
//! ```
//!
//! Parquet's own checksums leave out page headers and the footer. This one covers every other byte
//! of the file. It sits where no offset points, so other readers pass over it, and a copy that
//! another program writes does not inherit a checksum that no longer holds.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};

use crc32fast::Hasher;

use super::errors::damaged;

const MARK: &[u8; 12] = b"PATHSCOPECRC";
const CRC_BYTES: u64 = 4;
/// The footer's length and the signature.
const TAIL_BYTES: u64 = 8;

/// The footer's name for the program that wrote the file. A file with this name must have a
/// checksum, so damage that wipes out the mark is noticed too.
pub(super) const CREATED_BY: &str = "pathscope version 2";

/// Passes a Parquet file through, and puts the checksum before its footer.
pub(super) struct ChecksumWriter<W> {
    out: W,
    hasher: Hasher,
    /// The footer is held back, since the checksum comes before it and covers it.
    footer: Option<Vec<u8>>,
}

impl<W: Write> ChecksumWriter<W> {
    pub fn new(out: W) -> Self {
        Self { out, hasher: Hasher::new(), footer: None }
    }

    pub fn start_footer(&mut self) {
        self.footer = Some(Vec::new());
    }

    pub fn finish(&mut self) -> io::Result<()> {
        let footer = self.footer.take().unwrap_or_default();
        self.write_all(MARK)?;
        self.hasher.update(&footer);
        self.out.write_all(&self.hasher.clone().finalize().to_le_bytes())?;
        self.out.write_all(&footer)?;
        self.out.flush()
    }
}

impl<W: Write> Write for ChecksumWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(footer) = &mut self.footer {
            return footer.write(bytes);
        }
        let written = self.out.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Fails if the file has a checksum that does not hold. It is false if the file has none.
pub(super) fn verify(file: &File) -> io::Result<bool> {
    let Some((place, expected)) = find(file)? else { return Ok(false) };
    let (mut input, mut hasher) = (BufReader::with_capacity(1 << 16, file), Hasher::new());
    input.rewind()?;
    hash(input.by_ref().take(place), &mut hasher)?;
    input.seek_relative(CRC_BYTES as i64)?;
    hash(input, &mut hasher)?;
    if hasher.finalize() == expected {
        Ok(true)
    } else {
        Err(damaged("its checksum does not match"))
    }
}

/// The place and the value of the checksum.
fn find(mut file: &File) -> io::Result<Option<(u64, u32)>> {
    let Some(tail) = file.metadata()?.len().checked_sub(TAIL_BYTES) else { return Ok(None) };
    file.seek(SeekFrom::Start(tail))?;
    let footer_bytes = u64::from(u32::from_le_bytes(read_array(file)?));
    let Some(start) = tail.checked_sub(footer_bytes + CRC_BYTES + MARK.len() as u64) else {
        return Ok(None);
    };
    file.seek(SeekFrom::Start(start))?;
    let (mark, crc) = (read_array(file)?, u32::from_le_bytes(read_array(file)?));
    Ok((mark == *MARK).then_some((start + MARK.len() as u64, crc)))
}

fn read_array<const N: usize>(mut file: &File) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes)
}

fn hash(mut input: impl BufRead, hasher: &mut Hasher) -> io::Result<()> {
    while let bytes @ [_, ..] = input.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        input.consume(length);
    }
    Ok(())
}
