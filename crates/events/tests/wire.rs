//! The reader of the wire format, on what renderers write and on what accidents leave.

use std::io::{self, BufReader, Read};
use std::sync::Arc;

use pathscope_events::wire::{self, Emitter, ReadError, Reader};
use pathscope_events::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const FIXTURE: &str = include_str!("fixtures/version-1.jsonl");
const HEADER: &str = r#"{"format":"pathscope-events","version":1,"width":64,"height":48}"#;
const NEW: &str = r#"{"event":"new","pixel":[1,2],"sample":0}"#;
const END: &str = r#"{"event":"terminal","reason":"absorbed"}"#;

#[derive(Debug)]
struct Contents {
    header: Arc<Header>,
    paths: Vec<Vec<Event>>,
    warnings: Vec<String>,
    /// The paths as the writer spells them.
    text: String,
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Contents, ReadError> {
    let mut reader = Reader::new(bytes.as_ref())?;
    let (mut paths, mut text) = (Vec::new(), Vec::new());
    wire::write_header(&mut text, reader.header())?;
    while let Some(path) = reader.next_path()? {
        paths.push(path.events().to_vec());
        wire::write_path(&mut text, &path)?;
    }
    let (header, warnings) = (Arc::clone(reader.header()), reader.warnings());
    Ok(Contents { header, paths, warnings, text: String::from_utf8(text).unwrap() })
}

/// A recording of these lines, where a bare word is an event with no fields.
fn recording(lines: &[&str]) -> String {
    let line = |line: &&str| match *line {
        "new" => NEW.into(),
        "terminal" => END.into(),
        word if !word.contains(['{', ' ']) => format!(r#"{{"event":"{word}"}}"#),
        line => line.into(),
    };
    [HEADER.into()].into_iter().chain(lines.iter().map(line)).map(|line| line + "\n").collect()
}

fn one_event(line: &str) -> Event {
    read(recording(&["new", "bounce", line, "terminal"])).unwrap().paths[0][2]
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, expected: &str) {
    let error = read(text).unwrap_err().to_string();
    assert!(error.contains(expected), "{error}");
}

#[test]
fn version_1_reads_back_to_the_same_bytes() {
    let read = read(FIXTURE).unwrap();
    assert_eq!(read.text, FIXTURE);
    assert_eq!((read.paths.len(), read.warnings.len()), (3, 0));
    assert_eq!(read.header.objects[1].medium, Some(MediumId(0)));
    assert_eq!(read.header.object_name(ObjectId(2)), "not in the header");
    assert_eq!(read.paths[0][2], CandidateHit::new().object(ObjectId(0)).t(5.0 / 3.0).into());
}

#[test]
fn nan_and_infinity_are_read_as_each_language_prints_them() {
    let nans = ["nan", "-nan", "-nan(ind)", "NaN", "NAN", "nan(0x8000)", "-1.#IND", "1.#QNAN0"];
    let infinities = ["inf", "+inf", "INF", "Infinity", "1.#INF00", "1e999"];
    let spellings = (nans.map(|word| (word.to_string(), "NaN")).into_iter())
        .chain(infinities.map(|word| (word.to_string(), "inf")))
        .chain(["-inf", "-Infinity"].map(|word| (word.to_string(), "-inf")));
    for (word, expected) in spellings {
        for word in [format!("\"{word}\""), word] {
            let line =
                format!(r#"{{"event":"glossy_scatter","pdf":{word},"weight":[1,{word},2]}}"#);
            let Event::Scatter(Scatter { pdf: Some(pdf), weight: Some(weight), .. }) =
                one_event(&line)
            else {
                panic!("{line}");
            };
            assert_eq!(format!("{pdf} {weight}"), format!("{expected} [1, {expected}, 2]"));
        }
    }
    let stringified =
        one_event(r#"{"event":"contribution","radiance":[null,0,0],"light_pdf":null}"#);
    assert!(
        matches!(stringified, Event::Contribution(c) if c.radiance.unwrap().is_nan() && c.light_pdf.is_none())
    );
}

#[test]
fn what_printf_and_json_libraries_write_is_understood() {
    let hit = SurfaceHit::new().object(ObjectId(0)).front_face(true).transmittance(Rgb::splat(0.5));
    for line in [
        r#"{"event":"surface_hit","object":7,"front_face":1,"transmittance":0.5}"#,
        r#" { "front_face": true, "event": "surface_hit", "object": "a", "transmittance": [0.5, 5e-1, .5,] } "#,
        r#"{"event":"surface_hit","x":{"y":["]",{}]},"object":"C:\meshes\a","front_face":true,"transmittance":"0.5"}"#
            .replace("\"0.5\"", "[\"0.5\",0.5,0.5]")
            .as_str(),
    ] {
        assert_eq!(one_event(line), hit.into(), "{line}");
    }
}

#[test]
fn unknown_events_are_skipped_with_a_warning() {
    let lines = ["photon", "new", r#"{"event":"hit","object":[[]],"t":"far"}"#, " ", "terminal"];
    let read = read(recording(&lines)).unwrap();
    assert_eq!(read.paths[0].len(), 2);
    assert_eq!(read.warnings, [r#"skipped unknown events: "photon" on line 2, "hit" on line 4"#]);
}

#[test]
fn a_misspelt_event_is_named_in_the_error_that_it_causes() {
    for (lines, expected) in [
        (
            &["new", "Bounce", "surface_hit", "bounce"][..],
            r#""Bounce" on line 3 (did you mean "bounce"?)"#,
        ),
        (&["new", "termnial", "new"], r#""termnial" on line 3 (did you mean "terminal"?)"#),
        (&["NEW", "bounce"], r#""NEW" on line 2 (did you mean "new"?)"#),
        (
            &["new", r#"{"event":"terminal","Reason":"no_hit"}"#],
            r#""Reason" of terminal on line 3"#,
        ),
    ] {
        assert_refused(recording(lines), expected);
    }
}

#[test]
fn a_misspelt_key_gets_a_warning_wherever_it_is() {
    let own_keys: String = (0..20).map(|n| format!(r#""mine{n}":0,"#)).collect();
    let hit = format!(r#"{{{own_keys}"frontFace":false,"event":"surface_hit"}}"#);
    let text = recording(&["new", &hit, &hit, "terminal"])
        .replace(r#""width""#, r#""objects":[{"name":"a","opaqe":true}],"spp":"many","widht""#);
    let [warning] = &read(text).unwrap().warnings[..] else { panic!("one warning is expected") };
    for expected in [
        r#""opaqe" of an object on line 1 (did you mean "opaque"?)"#,
        r#""widht" of the header on line 1 (did you mean "width"?)"#,
        r#""frontFace" of surface_hit on line 3 (did you mean "front_face"?)"#,
        r#""spp" of the header (not a whole number)"#,
        r#""mine0" of surface_hit on line 3, "#,
        "and more",
    ] {
        assert!(warning.contains(expected), "{warning}");
    }
}

#[test]
fn utf_16_cut_at_any_byte_still_opens() {
    let text = format!("\u{feff}{}", recording(&["new", "terminal", "new", "terminal"]));
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for cut in 2 * (1 + HEADER.len())..bytes.len() - 2 {
        let kept = &text["\u{feff}".len()..][..cut / 2 - 1];
        let [wide, narrow] = [read(&bytes[..cut]).unwrap(), read(kept).unwrap()];
        assert_eq!((wide.text, wide.warnings.len()), (narrow.text, narrow.warnings.len()));
    }
}

#[test]
fn other_encodings_and_line_ends_give_the_same_paths() {
    let text = FIXTURE.replace("floor", "d\u{e9}cor");
    let marked = format!("\u{feff}{text}");
    for bytes in [
        text.replace('\n', "\r\n").into_bytes(),
        format!("\n \n{}", text.trim_end()).into_bytes(),
        format!("{text}\0\0\0").into_bytes(),
        text.chars().map(|letter| letter as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.clone().into_bytes(),
    ] {
        assert_eq!(read(bytes).unwrap().text, text);
    }
}

#[test]
fn a_flaw_is_named_with_its_line() {
    assert_refused("", "line 1: the recording is empty");
    assert_refused(NEW, "line 1: this is not a header");
    assert_refused(b"\x1f\x8b\x08", "gzip");
    assert_refused(
        r#"{"objects":3,"version":2,"format":"pathscope-events"}"#,
        "version 2 of the format, which is newer",
    );
    assert_refused(HEADER.replace("64", "-1"), r#""width": expected a whole number"#);
    for (lines, expected) in [
        (&[r#"{"event":"new","pixel":[1,2]}"#][..], r#"line 2: new needs a "sample""#),
        (&[r#"{"event":"new","pixel":[64,2],"sample":0}"#], "line 2: the pixel 64,2 is outside"),
        (&["new", r#"{"event":"terminal"}"#], r#"line 3: terminal needs a "reason""#),
        (
            &["new", r#"{"event":"terminal","reason":"miss"}"#],
            "one of no_hit, absorbed, roulette, max_depth",
        ),
        (&["new", r#"{"event":"bounce","throughput":[0,5,1,1]}"#], "3 numbers with decimal points"),
        (&["new", r#"{"event":"bou"#, "terminal"], "line 3: the line ends in the middle"),
        (&[&format!("{NEW}{END}")], "line 2: expected the end of the line"),
        (&["{}"], r#"line 2: the line has no "event""#),
        (&[HEADER], "line 2: a second header"),
    ] {
        assert_refused(recording(lines), expected);
    }
}

#[test]
fn an_event_out_of_order_says_what_was_expected() {
    for (lines, expected) in [
        (&["bounce"][..], "line 2: bounce is out of order: after the header, expected new"),
        (
            &["new", "terminal", "terminal"],
            "line 4: terminal is out of order: after terminal, expected new",
        ),
        (
            &["new", "bounce", "new"],
            "line 4: new is out of order: after bounce, expected candidate_hit, surface_hit",
        ),
        (
            &["new", "bounce", "surface_hit", "boundary"],
            "line 5: boundary is out of order: after surface_hit, expected light_sample",
        ),
        (
            &["new", "bounce", "diffuse_scatter", "surface_hit"],
            "after diffuse_scatter, expected light_sample, contribution, roulette, bounce or terminal",
        ),
        (
            &["new", "bounce", "terminal", "new", "surface_hit"],
            "line 6: surface_hit is out of order: after new, expected bounce",
        ),
        (
            &["new", "surface_hit", "bounce"],
            "line 3: surface_hit is out of order: after new, expected bounce",
        ),
    ] {
        assert_refused(recording(lines), expected);
    }
}

#[test]
fn segments_are_implied_in_a_recording_without_bounces() {
    let escape = r#"{"event":"terminal","reason":"no_hit"}"#;
    for (lines, expected) in [
        (&["surface_hit", "surface_hit", escape][..], "0 surface_hit 1 surface_hit 2 terminal"),
        (
            &["boundary", "medium_hit", "medium_scatter", "contribution", "terminal"],
            "0 boundary 0 medium_hit medium_scatter 1 contribution terminal",
        ),
        (
            &["diffuse_scatter", "roulette", "glossy_scatter", "terminal"],
            "0 diffuse_scatter roulette 1 glossy_scatter terminal",
        ),
        (
            &["surface_hit", r#"{"event":"contribution","via":"environment"}"#, escape],
            "0 surface_hit 1 contribution terminal",
        ),
    ] {
        let path = read(recording(&[&["new"], lines].concat())).unwrap().paths.remove(0);
        let words = path[1..].iter().map(|event| match event {
            Event::Bounce(bounce) => bounce.depth.unwrap().to_string(),
            event => event.name().into(),
        });
        assert_eq!(words.collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn a_file_cut_at_any_byte_gives_its_whole_paths_and_the_unfinished_one() {
    let text = FIXTURE.replace("\"nan\"", "-nan(ind)").replace("floor", "d\u{e9}cor");
    for cut in text.find('\n').unwrap()..text.len() {
        let kept = String::from_utf8_lossy(&text.as_bytes()[..cut]);
        let lines: Vec<_> = kept.lines().skip(1).filter(|line| line.ends_with('}')).collect();
        let count = |words: &[&str]| {
            lines.iter().filter(|line| words.iter().any(|w| line.contains(w))).count()
        };
        let (started, ended) = (count(&["\"new\""]), count(&["terminal", "unfinished"]));
        let read = read(&text.as_bytes()[..cut]).unwrap();
        assert_eq!(read.paths.len(), started);
        assert_eq!(
            read.warnings.concat().contains("cut off"),
            started > ended || !kept.trim_end().ends_with('}')
        );
        assert_eq!(read.warnings.concat().contains("unfinished path of pixel"), started > ended);
    }
}

#[test]
fn endless_lines_and_paths_and_deep_nesting_are_bounded() {
    let start = recording(&["new"]);
    let mut reader = Reader::new(BufReader::new(start.as_bytes().chain(io::repeat(b'7')))).unwrap();
    assert_eq!(
        reader.next_path().unwrap_err().to_string(),
        "line 3: the line is longer than 16 MiB"
    );

    let long = start + &"{\"event\":\"bounce\"}\n".repeat(600_000) + END + "\n" + NEW + "\n" + END;
    let mut reader = Reader::new(long.as_bytes()).unwrap();
    assert_eq!(reader.next_path().unwrap().unwrap().events().len(), 1 << 19);
    assert_eq!(reader.next_path().unwrap().unwrap().events().len(), 2);
    assert!(reader.warnings()[0].contains("pixel 1,2 sample 0 has more"));

    let deep =
        format!(r#"{{"event":"roulette","x":{}{}}}"#, "[".repeat(1 << 20), "]".repeat(1 << 20));
    assert_eq!(one_event(&deep), Roulette::new().into());
}

#[test]
fn the_fields_in_use_are_listed() {
    let text = recording(&["new", r#"{"event":"surface_hit","t":1,"uv":null}"#, "terminal"]);
    let mut reader = Reader::new(text.as_bytes()).unwrap();
    reader.next_path().unwrap();
    let expected = [
        "new",
        "new.pixel",
        "new.sample",
        "surface_hit",
        "surface_hit.t",
        "terminal",
        "terminal.reason",
    ];
    assert_eq!(Vec::from_iter(reader.fields()), expected);
}

#[test]
fn threads_share_an_emitter_and_a_failed_write_is_reported() {
    let emitter = Emitter::new(Vec::new(), Header::new(4, 1)).unwrap();
    std::thread::scope(|scope| {
        for (x, emitter) in (0..4).zip(std::iter::repeat(&emitter)) {
            scope.spawn(move || {
                for sample in 0..200 {
                    let mut path = emitter.path(New::new(Pixel::new(x, 0), sample));
                    path.push(
                        SurfaceHit::new().object(emitter.object(&format!("{x} {}", sample % 7))),
                    );
                    path.push(Terminal::new(Reason::Absorbed));
                }
            });
        }
    });
    let read = read(emitter.finish().unwrap()).unwrap();
    assert_eq!(read.paths.len(), 800);
    for path in &read.paths {
        let [Event::New(start), _, Event::SurfaceHit(hit), _] = path[..] else {
            panic!("{path:?}")
        };
        assert_eq!(
            read.header.object_name(hit.object.unwrap()),
            format!("{} {}", start.pixel.x, start.sample % 7)
        );
    }
    assert!(Emitter::new(&mut [0; 10][..], Header::new(4, 1)).unwrap().finish().is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn any_numbers_and_names_survive_the_round_trip(bits: [u64; 4], name in any::<Vec<char>>(), sample: u32) {
        let [t, x, y, z] = bits.map(f64::from_bits);
        let mut header = Header::new(1, 1);
        header.objects.push(ObjectInfo::new(String::from_iter(name)));
        header.spp = Some(sample);
        let hit = SurfaceHit::new().object(ObjectId(0)).t(t).position(DVec3::new(x, y, z));
        let events = [New::new(Pixel::new(0, 0), sample).into(), Bounce::new().into(), hit.into()];
        let (header, mut text) = (Arc::new(header), Vec::new());
        wire::write_header(&mut text, &header)?;
        wire::write_path(&mut text, &Path::new(&header, &events).unwrap())?;
        let read = read(text)?;
        prop_assert_eq!(read.header, header);
        // Debug tells any two numbers apart, and takes NaN for NaN.
        prop_assert_eq!(format!("{:?}", read.paths), format!("{:?}", [events]));
    }

    #[test]
    fn damage_never_panics_and_what_is_accepted_can_be_written_again(
        edits in prop::collection::vec((any::<Index>(), 0..40_usize, prop_oneof![any::<u8>(), select(&b"\"\\{}[],:\n-.e09#("[..])]), 1..4),
        swap: (Index, Index),
    ) {
        let mut lines: Vec<_> = FIXTURE.split_inclusive('\n').collect();
        let count = lines.len();
        if edits.len() == 1 {
            lines.swap(swap.0.index(count), swap.1.index(count));
        }
        let mut bytes = lines.concat().into_bytes();
        for (place, length, byte) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length.saturating_sub(30)), [byte]);
        }
        if let Ok(first) = read(bytes) {
            prop_assert_eq!(read(&first.text)?.text, first.text);
        }
    }
}

#[test]
fn a_buffer_of_paths_knows_the_names_that_came_late() {
    use pathscope_events::{ObjectId, Part, PathBuffer};

    let text = r#"{"format":"pathscope-events","version":1}
        {"event":"new","pixel":[0,0],"sample":0}
        {"event":"terminal","reason":"no_hit"}
        {"event":"new","pixel":[0,0],"sample":1}
        {"event":"surface_hit","object":"floor"}
        {"event":"terminal","reason":"absorbed"}"#;
    let (mut reader, mut buffer) = (Reader::new(text.as_bytes()).unwrap(), PathBuffer::default());
    while let Some(path) = reader.next_path().unwrap() {
        assert!(buffer.observe(&path).is_continue());
    }
    assert_eq!(buffer.paths().last().unwrap().header().object_name(ObjectId(0)), "floor");
}

#[test]
fn a_light_finds_an_object_that_is_named_after_it() {
    let (light, hit) = (
        r#"{"event":"contribution","light":"lamp"}"#,
        r#"{"event":"surface_hit","object":"lamp"}"#,
    );
    let text = recording(&["new", light, "terminal", "new", hit, "terminal"]);
    let mut reader = Reader::new(text.as_bytes()).unwrap();
    for expected in [None, Some(ObjectId(0))] {
        assert_eq!(
            reader.next_path().unwrap().unwrap().header().object_of_light(LightId(0)),
            expected
        );
    }
}

#[test]
fn the_events_of_a_bounce_may_come_in_any_sensible_order() {
    let light = r#"{"event":"contribution","via":"light_sample"}"#;
    let path = |start: &[&str], rest: &[&str]| {
        read(recording(&[&["new"], start, rest, start, &["surface_hit", "terminal"]].concat()))
            .unwrap()
            .text
    };
    for start in [&["bounce"][..], &[]] {
        let usual =
            path(start, &["surface_hit", "light_sample", light, "diffuse_scatter", "roulette"]);
        for other in [
            ["surface_hit", "diffuse_scatter", "light_sample", light, "roulette"],
            ["surface_hit", "light_sample", light, "roulette", "diffuse_scatter"],
            ["surface_hit", "roulette", "diffuse_scatter", "light_sample", light],
        ] {
            assert_eq!(path(start, &other), usual, "{start:?} {other:?}");
        }
    }
    assert_eq!(
        path(&["bounce"], &["roulette", "surface_hit"]),
        path(&["bounce"], &["surface_hit", "roulette"])
    );
}

#[test]
fn other_text_is_counted_but_a_damaged_event_is_an_error() {
    let clean = read(recording(&["new", "terminal"])).unwrap();
    let bytes = [
        b"P3\n64 48\n".as_slice(),
        HEADER.as_bytes(),
        b"\n\rRows left: 48 ",
        NEW.as_bytes(),
        b"\n255 0 0\n{\xff\x01\n",
        END.as_bytes(),
        b"\nDone.",
    ];
    let mixed = read(bytes.concat()).unwrap();
    assert_eq!(mixed.text, clean.text);
    assert_eq!(mixed.warnings, ["skipped other text on 6 lines, first on line 1"]);
    let damaged = format!("{HEADER}\n{NEW}\nposition\":[1,2,3]}}\n{END}");
    assert!(read(damaged).unwrap_err().to_string().starts_with("line 3: "));
}

#[test]
fn header_keys_bring_directions_and_normals_to_the_format() {
    let path = |keys: &str, direction: &str, t: u32, normal: &str| {
        let new = format!(r#"{{"event":"new","pixel":[1,2],"sample":0,"direction":{direction}}}"#);
        let hit =
            format!(r#"{{"event":"surface_hit","front_face":false,"t":{t},"normal":{normal}}}"#);
        let path = [&new, &hit, END, ""].join("\n");
        read(format!("{}{keys}}}\n{}", HEADER.trim_end_matches('}'), path.repeat(10))).unwrap()
    };
    let own =
        path(r#","unit_directions":false,"normals_face_ray":true"#, "[1e-0,2,2]", 2, "[-1,-1,-1]");
    let plain =
        path("", &format!("{:?}", DVec3::new(1.0, 2.0, 2.0).normalize().to_array()), 6, "[1,1,1]");
    assert_eq!((own.text, own.warnings), (plain.text, plain.warnings));
    assert!(path("", "[0,0,1]", 1, "[0,0,-1]").warnings[0].ends_with(r#""normals_face_ray":true"#));
}
