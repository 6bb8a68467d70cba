//! No bytes cause a panic as glTF or GLB.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    pathscope_fuzz::survive(&[("scene.gltf", bytes)]);
});
