//! No bytes cause a panic as a VOL grid, a serialized mesh, a PFM image or a spectrum.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = "<string name='filename' value='asset'/>";
    let content = match bytes {
        [b'V', ..] => format!(
            "<integrator type='volpath'/><shape type='cube'><bsdf type='null'/>\
             <medium type='heterogeneous' name='interior'>\
             <volume type='gridvolume' name='sigma_t'>{file}</volume></medium></shape>"
        ),
        [0x1c, ..] => format!("<shape type='serialized'>{file}</shape>"),
        [b'P', b'F' | b'f', ..] => format!("<emitter type='envmap'>{file}</emitter>"),
        _ => {
            "<emitter type='constant'><spectrum name='radiance' filename='asset'/></emitter>".into()
        }
    };
    let scene = format!("<scene version='3.0.0'>{content}</scene>");
    pathscope_fuzz::survive(&[("scene.xml", scene.as_bytes()), ("asset", bytes)]);
});
