//! No bytes cause a panic as the materials of an OBJ file.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let model = b"mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1";
    pathscope_fuzz::survive(&[("scene.obj", model), ("a.mtl", bytes)]);
});
