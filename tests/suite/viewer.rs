//! `view`, `--report` and glTF segments, as far as that needs no browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::commands::run;
use crate::support::folder;

const FAULTY: &str = "subsurface --inject f32-distance --size 48x30 --spp 8";

struct Served {
    child: Child,
    host: String,
}

impl Served {
    fn start(here: &Path, flags: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pathscope"));
        command.current_dir(here).args(["view", "--no-open"]).args(flags.split(' '));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let host = url.trim_start_matches("http://").trim_end_matches('/').to_owned();
        assert!(host.starts_with("127.0.0.1:"), "{url}");
        Self { child, host }
    }

    /// The status and the body.
    fn send(&self, request: &str, headers: &str) -> (u16, Vec<u8>) {
        let (mut stream, mut reply) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        write!(stream, "{request} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n").unwrap();
        stream.read_to_end(&mut reply).unwrap();
        let body = reply.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
        (String::from_utf8_lossy(&reply[9..12]).parse().unwrap(), reply.split_off(body))
    }

    fn get(&self, target: &str) -> (u16, Vec<u8>) {
        self.send(&format!("GET {target}"), &format!("Host: {}\r\n", self.host))
    }

    fn text(&self, address: &str) -> String {
        String::from_utf8(self.get(&format!("/api/{address}")).1).unwrap()
    }

    fn json(&self, address: &str) -> Value {
        let text = self.text(address);
        serde_json::from_str(&text).unwrap_or_else(|_| panic!("{text}"))
    }

    fn wait_for(&self, holds: impl Fn(&Value) -> bool) -> Value {
        let states = (0..3000).map(|_| {
            std::thread::sleep(Duration::from_millis(20));
            self.json("state")
        });
        { states }.find(holds).expect("the state never came")
    }

    fn finished(self) -> Self {
        self.wait_for(|state| state["progress"]["is_busy"] != true);
        self
    }

    /// A layer's numbers, from the format of crates/report/src/packet.rs.
    fn picture(&self, layer: &str) -> Vec<f32> {
        let (_, packet) = self.get(&format!("/api/picture?layer={layer}"));
        let planes = &packet[4 + u32::from_le_bytes(packet[..4].try_into().unwrap()) as usize..];
        let (count, mut last) = (planes.len() / 4, [0u32; 3]);
        let number = |index: usize| {
            let zigzag = u32::from_le_bytes([0, 1, 2, 3].map(|it| planes[it * count + index]));
            last[index % 3] =
                last[index % 3].wrapping_add(zigzag >> 1 ^ (zigzag & 1).wrapping_neg());
            f32::from_bits(last[index % 3])
        };
        (0..count).map(number).collect()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn brief(findings: &Value) -> Vec<Value> {
    let keys =
        |it: &Value| json!([it["detector"], it["object"], it["count"], it["examples"][0]["pixel"]]);
    findings["findings"].as_array().unwrap().iter().map(keys).collect()
}

#[test]
fn the_viewer_agrees_with_check_explain_and_trace() {
    let here = folder(&[]);
    let viewer = Served::start(here.path(), FAULTY).finished();
    let checked = run(here.path(), &format!("check {FAULTY} --json")).json();
    assert_eq!(brief(&viewer.json("findings")), brief(&checked));
    let heat = viewer.json("heat?of=0");
    let hot: u64 = heat["counts"].as_array().unwrap().iter().flat_map(Value::as_u64).sum();
    assert_eq!(hot, checked["findings"][0]["count"]);

    let (finding, example) = (&checked["findings"][0], &checked["findings"][0]["examples"][0]);
    let ([x, y], sample) =
        ([0, 1].map(|i| example["pixel"][i].as_u64().unwrap()), &example["sample"]);
    let pixel = viewer.json(&format!("pixel?x={x}&y={y}"));
    let explained = run(here.path(), &format!("explain {FAULTY} --pixel {x},{y} --json")).json();
    for key in ["value", "lights", "classes", "fates"] {
        assert_eq!(pixel[key], explained[key], "{key}");
    }
    assert_eq!(pixel["top_samples"][0]["sample"], explained["top_samples"][0]["sample"]);
    let red = viewer.picture("radiance")[3 * (48 * y + x) as usize];
    assert_eq!(red, explained["value"][0].as_f64().unwrap() as f32);

    let path = viewer.json(&format!("path?x={x}&y={y}&sample={sample}&page=0"));
    let traced =
        run(here.path(), &format!("trace {FAULTY} --pixel {x},{y} --sample {sample} --json"))
            .json();
    assert_eq!(path["count"], traced["samples"][0]["events"].as_array().unwrap().len());
    assert_eq!(path["replay"], example["replay"]);
    let is_own =
        |mark: &Value| mark["detector"] == finding["detector"] && mark["event"] == example["event"];
    assert!(path["marks"].as_array().unwrap().iter().any(is_own), "{}", path["marks"]);

    assert_eq!(viewer.json("pixel?x=0&y=0&lpe=CL")["matches"], 8);
    assert_eq!(viewer.json("pixel?x=0&y=0&lpe=CD.%2BL")["matches"], 0);
    assert!(viewer.text("pixel?x=48&y=0").contains("outside the 48x30 frame"));
    assert!(viewer.text("pixel?x=-1&y=0").contains("whole number"));
}

#[test]
fn a_recording_in_any_order_shows_what_its_scene_does() {
    let here = folder(&[]);
    let scene = "cornell --size 12x9 --spp 4";
    run(here.path(), &format!("record {scene} -o run.jsonl"));
    let text = std::fs::read_to_string(here.path().join("run.jsonl")).unwrap();
    let opener = r#"{"event":"new""#;
    let mut paths: Vec<_> = text.split(opener).enumerate().collect();
    paths[1..].sort_by_key(|(index, _)| (index % 4, std::cmp::Reverse(*index)));
    let shuffled: Vec<_> = paths.into_iter().map(|(_, path)| path).collect();
    std::fs::write(here.path().join("run.jsonl"), shuffled.join(opener)).unwrap();

    let live = Served::start(here.path(), scene).finished();
    let recorded = Served::start(here.path(), "--events run.jsonl --geometry cornell");
    for layer in ["radiance", "normal", "path-length"] {
        let (ours, theirs) = (recorded.picture(layer), live.picture(layer));
        assert_eq!(ours.len(), 3 * 12 * 9);
        assert!(theirs.iter().filter(|value| value.abs() > 0.01).count() > 50, "{layer}");
        assert!(ours.iter().zip(theirs).all(|(a, b)| (a - b).abs() < 1e-4), "{layer}");
    }
    for (address, key) in
        [("pixel?x=6&y=7", "top_samples"), ("path?x=6&y=7&sample=2&page=0", "vertices")]
    {
        assert_eq!(recorded.json(address)[key], live.json(address)[key]);
    }
    assert!(recorded.text("path?x=6&y=7&sample=4&page=0").contains("no sample 4"));
}

#[test]
fn the_server_gives_no_file_and_answers_only_its_own_page() {
    let here = folder(&[("secret.txt", "secret")]);
    let viewer = Served::start(here.path(), "cornell --size 8x8 --spp 1");
    let (host, port) = (&viewer.host, viewer.host.split_once(':').unwrap().1);
    for target in
        ["/secret.txt", "/api/secret.txt", "/api/../secret.txt", "/api/picture?layer=secret.txt"]
    {
        assert_eq!(viewer.get(target).0, 404, "{target}");
    }
    for (headers, status) in [
        (format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n"), 200),
        (String::new(), 403),
        (format!("Host: other.test:{port}\r\n"), 403),
        (format!("Host: localhost.other.test:{port}\r\n"), 403),
        (format!("Host: {host}\r\nHost: other.test\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: http://other.test\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:1\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: null\r\n"), 403),
        (format!("Host: {host}\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Mode: no-cors\r\n"), 403),
    ] {
        for request in ["GET /", "GET /api/state"] {
            assert_eq!(viewer.send(request, &headers).0, status, "{request} {headers}");
        }
    }
    assert_eq!(viewer.send("POST /api/state", &format!("Host: {host}\r\n")).0, 405);
    let second = run(here.path(), &format!("view cornell --no-open --port {port}"));
    assert!(second.status == 2 && second.err.contains("cannot listen on port"), "{}", second.err);
}

#[test]
fn a_saved_mesh_is_loaded_again_even_while_a_long_render_runs() {
    let triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    let scene = "version = 1\n[objects.shard]\ntype = \"mesh\"\nfile = \"shard.obj\"\n";
    let here = folder(&[("scene.toml", scene), ("shard.obj", triangle)]);
    let viewer = Served::start(here.path(), "scene.toml --size 64x64 --spp 1000000000 --threads 1");
    let pixel = viewer.json("pixel?x=1&y=1");
    assert_eq!((&pixel["samples"], &pixel["spp"]), (&json!(1024), &json!(1_000_000_000)));

    std::fs::write(here.path().join("shard.obj"), "v 0 0 0\nf 1 2 3\n").unwrap();
    let broken = viewer.wait_for(|state| state["problem"].is_string());
    assert!(broken["problem"].as_str().unwrap().contains("shard.obj"), "{broken}");
    assert_eq!(viewer.json("pixel?x=1&y=1"), pixel);

    std::fs::write(here.path().join("shard.obj"), triangle).unwrap();
    let mended =
        viewer.wait_for(|state| state["generation"] == 2 && state["checked_samples"].is_u64());
    assert!(mended["problem"].is_null());
}

#[test]
fn a_report_changes_no_output_and_refuses_a_bad_name_first() {
    let here = folder(&[]);
    for command in ["check", "trace --pixel 4,4", "explain --brightest", "alias --phases 2"] {
        let line = format!("{command} cornell --size 16x16 --spp 2 --inject nan-cosine");
        let line = line.trim_end_matches(if command.starts_with("alias") {
            "--inject nan-cosine"
        } else {
            " "
        });
        let (plain, with) =
            (run(here.path(), line), run(here.path(), &format!("{line} --report a.html")));
        assert_eq!((with.status, with.out), (plain.status, plain.out), "{}", with.err);
        let page = std::fs::read_to_string(here.path().join("a.html")).unwrap();
        assert!(page.contains("Permission is hereby granted") && page.contains(r#""model":"H4sI"#));
        std::fs::remove_file(here.path().join("a.html")).unwrap();
        for name in ["a.png", "nowhere/a.html"] {
            let refused = run(here.path(), &format!("{line} --report {name}"));
            assert!(refused.status == 2 && refused.out.is_empty() && refused.err.contains(name));
        }
    }
}

#[test]
fn gltf_segments_lie_where_those_of_obj_do_and_have_their_colours() {
    let here = folder(&[]);
    let trace = |file: &str| {
        run(
            here.path(),
            &format!("trace cornell --size 16x16 --spp 32 --pixel 8,6 --segments {file}"),
        );
        here.path().join(file)
    };
    let obj = std::fs::read_to_string(trace("a.obj")).unwrap();
    let diffuse = obj.split("\no ").find(|layer| layer.starts_with("diffuse")).unwrap();
    let first = diffuse.lines().nth(1).unwrap().split(' ').skip(1).take(3);
    let first = pathscope::glam::DVec3::from_slice(
        &first.map(|it| it.parse().unwrap()).collect::<Vec<_>>(),
    );
    let segments = diffuse.lines().filter(|line| line.starts_with("l ")).count();

    for file in ["a.gltf", "a.glb"] {
        let objects = pathscope::load(trace(file), &[]).unwrap().description.objects;
        let tubes = objects.iter().find(|object| object.name == "diffuse_tubes").unwrap();
        let pathscope::scene::Shape::Mesh(mesh) = &tubes.shape else { panic!("{file}") };
        assert_eq!(mesh.triangles.len(), 6 * segments);
        let length = tubes.bounds().max.distance(tubes.bounds().min);
        assert!(
            tubes.transform.transform_point3(mesh.positions[0]).distance(first) < 0.01 * length
        );
    }
    let json: Value =
        serde_json::from_slice(&std::fs::read(here.path().join("a.gltf")).unwrap()).unwrap();
    let mesh =
        json["meshes"].as_array().unwrap().iter().find(|it| it["name"] == "diffuse").unwrap();
    let colors = &json["accessors"]
        [mesh["primitives"][0]["attributes"]["COLOR_0"].as_u64().unwrap() as usize];
    assert_eq!(
        (&mesh["primitives"][0]["mode"], &colors["count"]),
        (&json!(1), &json!(2 * segments))
    );
    let orange = [1.0, 0.263, 0.0];
    assert!(
        (0..3).all(|i| (colors["max"][i].as_f64().unwrap() - orange[i]).abs() < 1e-3),
        "{colors}"
    );
}
