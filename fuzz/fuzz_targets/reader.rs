//! No bytes make the reader panic, and what it accepts is written so that it reads the same again.

#![no_main]

use pathscope_events::wire::{self, ReadError, Reader};

fn rewrite(bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
    let (mut reader, mut text) = (Reader::new(bytes)?, Vec::new());
    wire::write_header(&mut text, reader.header())?;
    while let Some(path) = reader.next_path()? {
        wire::write_path(&mut text, &path)?;
    }
    Ok(text)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = rewrite(bytes) {
        assert_eq!(rewrite(&text).expect("the writer's own output is refused"), text);
    }
});
