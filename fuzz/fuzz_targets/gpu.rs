//! No bytes cause a panic as the dump of a GPU buffer, or in the detectors that read it.

#![no_main]

use pathscope_observe::Plan;
use pathscope_record::Recording;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let dump = std::io::Cursor::new([b"\x89PSG\x01\0\0\0", bytes].concat());
    if let Ok(mut recording) = Recording::from_lines("fuzz", dump) {
        let mut check = Plan::default().check(recording.header()).expect("it names nothing");
        _ = recording.play(&mut check);
        _ = (check.finish_recording(recording.header(), recording.fields()), recording.warnings());
    }
});
