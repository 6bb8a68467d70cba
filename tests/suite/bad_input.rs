//! Files that ask for too much, or are broken, get a quick exit status 2 in little memory.
#![cfg(target_os = "linux")]

use std::io::{Cursor, Write};
use std::process::Command;

use serde_json::json;

use crate::support::folder;

type File = (String, Vec<u8>);

fn file(name: &str, content: impl Into<Vec<u8>>) -> File {
    (name.into(), content.into())
}

fn repeat(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn xml(content: &str) -> File {
    file("s.xml", format!("<scene version='3.0.0'>{content}</scene>"))
}

/// Renders the first file, in 1 GB of address space and 30 seconds of the processor.
fn render_capped(files: &[File], flags: &str) -> (Option<i32>, String) {
    let here = folder(&[]);
    for (name, content) in files {
        std::fs::write(here.path().join(name), content).unwrap();
    }
    let line =
        format!("ulimit -v 1000000 && ulimit -t 30 && exec \"$@\" --threads 2 -o out.png {flags}");
    let program = env!("CARGO_BIN_EXE_pathscope");
    let mut shell = Command::new("sh");
    shell.args(["-c", &line, "sh", program, "render", &files[0].0]).current_dir(&here);
    let output = shell.output().unwrap();
    assert_eq!(here.path().join("out.png").exists(), output.status.success());
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into())
}

#[track_caller]
fn is_refused(files: &[File], blamed: &str, cause: &str) {
    let (status, said) = render_capped(files, "--spp 1");
    let error = said.lines().find(|line| line.starts_with("error: ")).unwrap_or("");
    let is_clear = error.contains(blamed) && error.contains(cause);
    assert!(status == Some(2) && is_clear, "wanted {blamed} and {cause:?}: {status:?} {said:.600}");
}

#[test]
fn films_that_are_too_large() {
    let film = |side: u64| {
        let sides = format!(
            "<integer name='width' value='{side}'/><integer name='height' value='{side}'/>"
        );
        xml(&format!("<sensor type='perspective'><film type='hdrfilm'>{sides}</film></sensor>"))
    };
    is_refused(&[film(100_000)], "s.xml", "65536");
    is_refused(&[film(60_000)], "s.xml", "limit");
    is_refused(&[film(1 << 32)], "s.xml:1", "width");
    is_refused(&[file("s.toml", "render.size = [1000000, 1]")], "s.toml", "65536");
    let pbrt = "Film \"rgb\" \"integer xresolution\" 2000000000\nWorldBegin";
    is_refused(&[file("s.pbrt", pbrt)], "s.pbrt", "65536");
    // Within the limits, but not within this memory.
    is_refused(&[film(16_000)], "s.xml", "out of memory");
}

#[test]
fn includes_without_end() {
    type Include = fn(&str) -> String;
    let formats: [(&str, Include, [&str; 2]); 3] = [
        (
            "xml",
            |name| format!("<include filename='{name}'/>"),
            ["<scene version='3.0.0'>", "</scene>"],
        ),
        ("pbrt", |name| format!("Include \"{name}\"\n"), ["", ""]),
        (
            "toml",
            |name| format!("objects.'{name}' = {{ type = 'model', file = '{name}' }}\n"),
            ["version = 1\n", ""],
        ),
    ];
    for (kind, include, [start, end]) in formats {
        let naming = |name: String, others: &[String]| {
            let includes: String =
                others.iter().map(|it| include(&format!("{it}.{kind}"))).collect();
            file(&format!("{name}.{kind}"), format!("{start}{includes}{end}"))
        };
        let circle = [naming("a".into(), &["b".into()]), naming("b".into(), &["a".into()])];
        is_refused(&circle, &format!("b.{kind}:"), "includes itself");
        let chain: Vec<_> =
            (0..99).map(|n| naming(format!("a{n}"), &[format!("a{}", n + 1)])).collect();
        is_refused(&chain, kind, "more than 64 deep");
        // Two files a level, each of which includes both of the next.
        let level = |n: usize| {
            let next =
                if n < 40 { vec![format!("a{}", n + 1), format!("b{}", n + 1)] } else { vec![] };
            [naming(format!("a{n}"), &next), naming(format!("b{n}"), &next)]
        };
        is_refused(&Vec::from_iter((0..=40).flat_map(level)), kind, "included again");
    }
}

#[test]
fn nesting_without_end() {
    let deep = |open: &str, close: &str| open.repeat(200_000) + &close.repeat(200_000);
    is_refused(&[xml(&deep("<bsdf type='twosided' id='/>'>", "</bsdf>"))], "s.xml:1", "nested");
    is_refused(&[file("s.toml", format!("a = {}", deep("[", "]")))], "s.toml:1", "recur");
    is_refused(&[file("s.toml", format!("{}a = 1", "a.".repeat(200_000)))], "s.toml", "recur");
    let keys = format!("{}a = {{", "a.".repeat(70)).repeat(70) + &"}".repeat(70);
    is_refused(&[file("s.toml", keys)], "s.toml:1", "nested");
    let gltf =
        format!(r#"{{"asset": {{"version": "2.0"}}, "extensions": {{"a": {}}}}}"#, deep("[", "]"));
    is_refused(&[file("s.gltf", gltf)], "s.gltf", "recursion");
    let nodes =
        json!({"asset": {"version": "2.0"}, "nodes": [{"children": [1]}, {"children": [0]}]});
    is_refused(&[file("s.gltf", nodes.to_string())], "s.gltf", "cycle");
    is_refused(&[xml("<shape type='instance' id='a'><ref id='a'/></shape>")], "s.xml:1", "itself");
    let (status, said) =
        render_capped(&[file("s.toml", "version = 1")], &format!("-D {}a=1", "a.".repeat(50_000)));
    assert!(status == Some(2) && said.contains("deep"), "{status:?}");
}

#[test]
fn names_that_double_at_each_level() {
    let defaults = repeat(60, |n| format!("<default name='n{}_' value='$n{n}_$n{n}_'/>", n + 1));
    is_refused(&[xml(&format!("<default name='n0_' value='x'/>{defaults}"))], "s.xml:1", "limit");
    let entities = repeat(30, |n| format!("<!ENTITY e{} '&e{n};&e{n};&e{n};'>", n + 1));
    let laughs = format!("<!DOCTYPE scene [<!ENTITY e0 'x'>{entities}]><scene version='&e30;'/>");
    is_refused(&[file("s.xml", laughs)], "s.xml:1", "entities");
    let (long, uses) = ("x".repeat(100_000), "<string name='a' value='&e;'/>".repeat(20_000));
    let laughs = format!("<!DOCTYPE scene [<!ENTITY e '{long}'>]><scene>{uses}</scene>");
    is_refused(&[file("s.xml", laughs)], "s.xml:1", "entities");
    let plain = "<!DOCTYPE scene [<!ENTITY e 'cube'>]><scene><shape type='&e;'/></scene>";
    assert_eq!(render_capped(&[file("s.xml", plain)], "--size 2x2").0, Some(0));

    let blends = repeat(60, |n| {
        let pair = format!("<ref id='m{n}'/>").repeat(2);
        format!(
            "<bsdf type='blendbsdf' id='m{}'><float name='weight' value='.5'/>{pair}</bsdf>",
            n + 1
        )
    });
    let scene =
        format!("<bsdf type='null' id='m0'/>{blends}<shape type='sphere'><ref id='m60'/></shape>");
    is_refused(&[xml(&scene)], "s.xml:1", "1024 parts");
    let mixes = repeat(60, |n| {
        format!(
            "Texture \"t{}\" \"float\" \"mix\" \"texture tex1\" \"t{n}\" \"texture tex2\" \"t{n}\"\n",
            n + 1
        )
    });
    let first = "WorldBegin Texture \"t0\" \"float\" \"checkerboard\"";
    let scene = format!("{first}\n{mixes}Shape \"sphere\" \"texture alpha\" \"t60\"");
    is_refused(&[file("s.pbrt", scene)], "s.pbrt:", "1024 parts");
    // Each is read after the one that it holds, so no reading is deep.
    let chain = repeat(5000, |n| format!("t{} = {{ type = 'checker', first = 't{n}' }}\n", n + 1));
    let scene = format!("[textures]\nt0 = {{ type = 'checker' }}\n{chain}");
    is_refused(&[file("s.toml", scene)], "s.toml:", "1024 parts");
}

#[test]
fn instances_of_instances() {
    for seed in ["<shape type='sphere'/>", ""] {
        let groups = repeat(20, |n| {
            let copies = format!("<shape type='instance'><ref id='g{n}'/></shape>").repeat(10);
            format!("<shape type='shapegroup' id='g{}'>{copies}</shape>", n + 1)
        });
        let first = format!("<shape type='shapegroup' id='g0'>{seed}</shape>");
        let scene = format!("{first}{groups}<shape type='instance'><ref id='g20'/></shape>");
        is_refused(&[xml(&scene)], "s.xml:1", "16777216 objects");
    }
    let (shapes, copies) =
        ("Shape \"sphere\"\n".repeat(5000), "ObjectInstance \"a\"\n".repeat(5000));
    let scene = format!("WorldBegin ObjectBegin \"a\" {shapes} ObjectEnd {copies}");
    is_refused(&[file("s.pbrt", scene)], "s.pbrt:", "16777216 objects");

    for last in [
        "objects.it.type = 'sphere'",
        "lights.it = { type = 'point', position = [0, 0, 0], intensity = 1 }",
    ] {
        let copies = "{},".repeat(10);
        let level = |n| {
            format!("objects.it = {{ type = 'model', file = '{n}.toml', instances = [{copies}] }}")
        };
        let mut files: Vec<_> = (0..12).map(|n| file(&format!("{n}.toml"), level(n + 1))).collect();
        files.push(file("12.toml", last));
        is_refused(&files, ".toml:1", "16777216 objects");
    }
    let gltf = json!({
        "asset": {"version": "2.0"}, "nodes": vec![json!({"mesh": 0}); 5000],
        "meshes": [{"primitives": vec![json!({"attributes": {"POSITION": 0}}); 5000]}],
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": 3}],
    });
    is_refused(&[file("s.gltf", gltf.to_string())], "s.gltf", "16777216 objects");

    let mesh = file("a.obj", format!("v 0 0 0\nv 1 0 0\nv 0 1 0\n{}", "f 1 2 3\n".repeat(10_000)));
    let lamps = "{},".repeat(10_000);
    let scene = format!(
        "objects.it = {{ type = 'mesh', file = 'a.obj', emission = 1, instances = [{lamps}] }}"
    );
    is_refused(&[file("s.toml", scene), mesh], "s.toml", "emit light");
    let corners = "\"point3 P\" [0 0 0 1 0 0 0 1 0] \"integer indices\" [0 1 2]";
    let scene = format!("Shape \"loopsubdiv\" \"integer levels\" 30 {corners}");
    is_refused(&[file("s.pbrt", scene)], "s.pbrt:1", "limit");
}

fn ply(format: &str, vertices: &str, body: &str) -> File {
    let vertex = "property float x\nproperty float y\nproperty float z";
    let face = "element face 1\nproperty list uchar int vertex_indices";
    file(
        "s.ply",
        format!(
            "ply\nformat {format} 1.0\nelement vertex {vertices}\n{vertex}\n{face}\nend_header\n{body}"
        ),
    )
}

fn gltf(count: u64, view: Option<u32>, index: u8) -> File {
    // Three vertices at the origin, and three indices.
    let data = format!("{}{}", "A".repeat(48), ["AAEC", "AAEJ"][usize::from(index)]);
    let gltf = json!({
        "asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"componentType": 5126, "type": "VEC3", "count": count, "bufferView": view},
            {"componentType": 5121, "type": "SCALAR", "count": 3, "bufferView": 0, "byteOffset": 36},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 39}],
        "buffers": [{"byteLength": 39, "uri": format!("data:application/octet-stream;base64,{data}")}],
    });
    file("s.gltf", gltf.to_string())
}

#[test]
fn counts_that_the_file_cannot_hold() {
    is_refused(&[ply("ascii", "4000000000", "0 0 0")], "s.ply", "cut off");
    is_refused(&[ply("binary_little_endian", "18446744073709551615", "1234")], "s.ply", "cut off");
    is_refused(&[gltf(4_000_000_000, Some(0), 0)], "s.gltf", "room for");
    is_refused(&[gltf(16_000_000, None, 0)], "s.gltf", "no buffer view");
    is_refused(
        &[file("s.glb", *b"glTF\x02\0\0\0\xff\xff\xff\xff\xff\xff\xff\x7fJSON{}")],
        "s.glb",
        "cut off",
    );

    let sides = [2000u32, 2000, 2000, 1].map(u32::to_le_bytes).concat();
    let grid = file("a.vol", [b"VOL\x03\x01\0\0\0", &sides[..], &[0; 64]].concat());
    is_refused(&[file("s.toml", "media.it.density.file = 'a.vol'"), grid], "a.vol", "cut off");

    let mut zeros = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    zeros.write_all(&[b' '; 1 << 22]).unwrap();
    is_refused(&[file("s.obj.gz", zeros.finish().unwrap().repeat(100))], "s.obj.gz", "limit");
}

#[test]
fn images_that_are_too_large_or_cut_off() {
    let sky = |name: &str, content: Vec<u8>| {
        let emitter =
            format!("<emitter type='envmap'><string name='filename' value='{name}'/></emitter>");
        [xml(&emitter), file(name, content)]
    };
    let tga = |side: u16| {
        [&[0, 0, 2][..], &[0; 9], &side.to_le_bytes().repeat(2), &[24, 0, 1, 2, 3]].concat()
    };
    is_refused(&sky("a.tga", tga(65_000)), "a.tga", "limit");
    is_refused(&sky("a.tga", tga(16_000)), "a.tga", "cut off");
    let hdr = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 100000 +X 100000\n";
    is_refused(&sky("a.hdr", hdr.into()), "a.hdr", "limit");
    is_refused(&sky("a.pfm", b"PF\n100000 100000\n-1\n1234".into()), "a.pfm", "cut off");

    let noise =
        |x: u32, y: u32| image::Rgb([(x * x * y) as u8, (x * 37 + y) as u8, (y * y * 7) as u8]);
    for name in ["a.png", "a.jpg", "a.bmp", "a.tga"] {
        let (mut bytes, format) = (Vec::new(), image::ImageFormat::from_path(name).unwrap());
        image::RgbImage::from_fn(64, 64, noise)
            .write_to(&mut Cursor::new(&mut bytes), format)
            .unwrap();
        assert_eq!(render_capped(&sky(name, bytes.clone()), "--size 4x4").0, Some(0), "{name}");
        is_refused(&sky(name, bytes[..bytes.len() * 2 / 3].into()), name, "image");
    }
    let exr = std::fs::read(crate::support::repository("tests/scenes/parts/sky.exr")).unwrap();
    is_refused(&sky("a.exr", exr[..exr.len() * 2 / 3].into()), "a.exr", "image");
}

#[test]
fn a_tangled_face_with_too_many_corners() {
    let vertices = repeat(50_000, |n| format!("v {} {} 0\n", n * n % 1009, n * 7919 % 1013));
    let face = repeat(50_000, |n| format!(" {}", n + 1));
    is_refused(&[file("s.obj", format!("{vertices}f{face}"))], "s.obj:50001", "32768 corners");
}

#[test]
fn integers_of_gltf_may_have_a_zero_fraction() {
    let text = String::from_utf8(gltf(3, Some(0), 0).1).unwrap();
    let text = text.replace(":0}", ":0.0}").replace(":39", ":3.9e1");
    assert_eq!(render_capped(&[file("s.gltf", &*text)], "--size 2x2").0, Some(0));
    is_refused(&[file("s.gltf", text.replace(":0.0}", ":0.5}"))], "s.gltf", "0.5");
}

#[test]
fn indices_out_of_range() {
    is_refused(&[file("s.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3")], "s.obj:3", "3");
    is_refused(&[file("s.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 -4")], "s.obj:4", "-4");
    is_refused(&[ply("ascii", "3", "0 0 0\n1 0 0\n0 1 0\n3 0 1 7")], "s.ply:13", "vertex 7");
    is_refused(&[gltf(3, Some(0), 1)], "s.gltf", "9");
    is_refused(&[gltf(3, Some(5), 0)], "s.gltf", "buffer view 5");
    let pbrt =
        "Shape \"trianglemesh\" \"point3 P\" [0 0 0 1 0 0 0 1 0] \"integer indices\" [0 1 7]";
    is_refused(&[file("s.pbrt", pbrt)], "s.pbrt:1", "7");
    let toml =
        "objects.it = { type = 'mesh', positions = [0,0,0, 1,0,0, 0,1,0], triangles = [0, 1, 7] }";
    is_refused(&[file("s.toml", toml)], "s.toml:1", "7");
}

#[test]
fn scenes_that_are_cut_off() {
    for name in ["s.toml", "s.xml", "s.pbrt", "s.gltf", "s.glb", "s.obj", "s.ply"] {
        is_refused(&[file(name, "")], name, "");
    }
    is_refused(
        &[file("s.xml", "<scene version='3.0.0'>\n<shape type='sph")],
        "s.xml:2",
        "not well-formed",
    );
    is_refused(&[file("s.toml", "[objects.it]\ncenter = [1, 2")], "s.toml:2", "unclosed");
    is_refused(
        &[file("s.pbrt", "WorldBegin\nShape \"sphere\" \"float radius\" [1")],
        "s.pbrt:2",
        "",
    );
    is_refused(&[file("s.obj", "v 0 0 0\nv 1 0")], "s.obj:2", "");
    is_refused(&[file("s.gltf", &gltf(3, Some(0), 0).1[..100])], "s.gltf", "");
    is_refused(&[file("s.obj.gz", *b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x2b")], "s.obj.gz", "cut off");
}

#[test]
fn numbers_that_are_not_finite_and_transforms_that_flatten() {
    let placed = |step: &str| {
        xml(&format!("<shape type='cube'><transform name='to_world'>{step}</transform></shape>"))
    };
    is_refused(&[placed("<translate x='nan'/>")], "s.xml:1", "finite");
    is_refused(&[placed("<scale value='1e200'/><scale value='1e200'/>")], "s.xml:1", "finite");
    is_refused(&[placed("<scale y='0'/>")], "s.xml:1", "singular");
    is_refused(&[placed("<translate x='1e30'/>")], "s.xml", "largest coordinate");
    is_refused(&[file("s.pbrt", "Scale 1 0 1\nShape \"sphere\"")], "s.pbrt:", "singular");
    is_refused(&[file("s.pbrt", "Translate 1e999 0 0\nShape \"sphere\"")], "s.pbrt:1", "1e999");
    is_refused(
        &[file("s.toml", "objects.it = { type = 'box', scale = [1, 0, 1] }")],
        "s.toml:1",
        "singular",
    );
    is_refused(&[file("s.toml", "camera.fov = inf")], "s.toml:1", "finite");
    is_refused(&[file("s.obj", "v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3")], "s.obj:2", "finite");
    is_refused(&[ply("ascii", "3", "0 0 0\ninf 0 0\n0 1 0\n3 0 1 2")], "s.ply:11", "finite");
}

#[test]
fn no_medium_or_stack_of_boundaries_holds_a_path_for_ever() {
    let white = |density: &str| format!("media.it = {{ extinction = {density}, albedo = 1 }}");
    let ball = "objects.ball = { type = 'sphere', radius = 3, inside = 'it' }";
    let hot_voxel =
        "media.it = { density = { size = [3, 1, 1], values = [1e-9, 1e-9, 1e30] }, albedo = 1 }";
    let shells = repeat(300, |n| {
        format!(
            "objects.s{n} = {{ type = 'sphere', radius = {}, inside = 'it' }}\n",
            1.0 + n as f64 * 1e-13
        )
    });
    let pane = format!(
        "objects.it = {{ type = 'box', material = {{ type = 'invisible' }}, instances = [{}] }}",
        "{},".repeat(1000)
    );
    for scene in [
        format!("atmosphere = 'it'\n{}", white("1")),
        format!("{}\n{ball}", white("1e30")),
        format!("{hot_voxel}\nobjects.ball = {{ type = 'box', inside = 'it', size = 2 }}"),
        format!("{}\n{shells}", white("5")),
        pane,
    ] {
        let light = "lights.sky.type = 'sky'\ncamera = { position = [0, 0, 5], look_at = [0, 0, 0], fov = 5 }";
        let files = [file("s.toml", format!("{scene}\n{light}"))];
        for flags in ["--size 4x4 --spp 1", "--size 1x1 --spp 1 --no-roulette"] {
            let (status, said) = render_capped(&files, flags);
            assert_eq!(status, Some(0), "{scene:.200} {flags}: {said}");
        }
    }
}
