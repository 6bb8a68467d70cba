//! No bytes cause a panic as a Parquet recording.

#![no_main]

use pathscope_events::{Flow, on_path};
use pathscope_record::Recording;

const MARK: &[u8] = b"PATHSCOPECRC";

/// Makes the checksum right, if there is one, so that the damage reaches the decoders.
fn with_checksum(bytes: &[u8]) -> Vec<u8> {
    let mark = bytes.windows(MARK.len() + 4).rposition(|it| it.starts_with(MARK));
    let Some(place) = mark.map(|start| start + MARK.len()) else { return bytes.into() };
    let (before, after) = (&bytes[..place], &bytes[place + 4..]);
    [before, &crc32fast::hash(&[before, after].concat()).to_le_bytes(), after].concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = pathscope_fuzz::write("events.parquet", &with_checksum(bytes));
    if let Ok(mut recording) = Recording::open("fuzz", &file) {
        _ = recording.play(&mut on_path(|_| Flow::Continue(())));
        _ = (recording.warnings(), recording.completeness());
    }
});
