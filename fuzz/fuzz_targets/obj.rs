//! No bytes cause a panic as an OBJ file.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    pathscope_fuzz::survive(&[("scene.obj", bytes)]);
});
