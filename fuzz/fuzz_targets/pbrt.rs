//! No bytes cause a panic as a pbrt scene.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    pathscope_fuzz::survive(&[("scene.pbrt", bytes)]);
});
