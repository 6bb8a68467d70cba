//! Recordings in both formats, and what is inferred from them.

use std::io::{self, Cursor, Seek, Write};
use std::path::PathBuf;

use pathscope_events::{Flow, on_path};
use pathscope_record::{Completeness, Format, Recorded, Recorder, Recording};

const FIXTURE: &str = include_str!("../../events/tests/fixtures/version-1.jsonl");

fn lines(text: &str) -> Recording {
    Recording::from_lines("test", Cursor::new(text.to_string())).unwrap()
}

fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// Opens these bytes as a file, and plays them to the end.
fn played(bytes: impl AsRef<[u8]>) -> Result<Recording, pathscope_record::Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    let mut recording = Recording::open("test", file.path())?;
    recording.play(&mut on_path(|_| Flow::Continue(()))).map(|()| recording)
}

fn convert(
    mut recording: Recording,
    out: impl Write + Send,
    format: Format,
) -> io::Result<Recorded> {
    let header = recording.header().clone();
    Recorder::record(out, format, &header, &|| Box::new(|_| true), |recorder| {
        recording.play(recorder).map_err(io::Error::other)?;
        if recording.completeness().cut.is_some() {
            recorder.mark_cut();
        }
        Ok(())
    })
}

fn bytes_of(recording: Recording, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    convert(recording, &mut bytes, format).unwrap();
    bytes
}

fn text_of(recording: Recording) -> String {
    String::from_utf8(bytes_of(recording, Format::JsonLines)).unwrap()
}

/// The fixture's paths so many times, which fills several blocks and groups of rows.
fn repeated(times: usize) -> String {
    let (header, paths) = FIXTURE.split_once('\n').unwrap();
    format!("{header}\n{}", paths.repeat(times))
}

#[test]
fn parquet_holds_every_field() {
    let (text, file) = (repeated(6000), tempfile::NamedTempFile::new().unwrap());
    let recorded = convert(lines(&text), file.as_file(), Format::Parquet).unwrap();
    assert_eq!(recorded, Recorded { samples: 18_000, paths: 18_000, events: 150_000 });
    assert!(text_of(Recording::open("test", file.path()).unwrap()) == text_of(lines(&text)));
}

#[test]
fn each_version_of_parquet_reads_and_so_do_copies_by_other_programs() {
    let copies = ["copy-by-duckdb.parquet", "copy-by-polars.parquet", "copy-by-pyarrow.parquet"];
    for name in ["version-1.parquet", "version-2.parquet"].into_iter().chain(copies) {
        assert_eq!(
            text_of(Recording::open(name, &fixture(name)).unwrap()),
            text_of(lines(FIXTURE))
        );
    }
}

#[test]
fn a_flipped_bit_in_any_byte_of_parquet_is_refused_before_any_path() {
    let intact = bytes_of(lines(FIXTURE), Format::Parquet);
    assert!(played(&intact).is_ok());
    let file = tempfile::NamedTempFile::new().unwrap();
    for place in 0..intact.len() {
        let mut bytes = intact.clone();
        bytes[place] ^= 1 << (place % 8);
        file.as_file().rewind().unwrap();
        file.as_file().write_all(&bytes).unwrap();
        let Err(error) = Recording::open("test", file.path()) else {
            panic!("byte {place} passed")
        };
        // Without its signature, the file is not known to be Parquet.
        assert!(place < 4 || error.to_string().contains("damaged"), "byte {place}: {error}");
    }
}

#[test]
fn damaged_parquet_without_a_checksum_is_no_panic() {
    let intact = std::fs::read(fixture("version-1.parquet")).unwrap();
    let half = played(&intact[..intact.len() / 2]);
    assert!(half.is_err_and(|error| error.to_string().contains("damaged or cut off")));
    let refused = (0..intact.len()).step_by(7).filter(|&place| {
        let mut bytes = intact.clone();
        bytes[place] ^= 1 << (place % 8);
        played(bytes).is_err()
    });
    assert!(refused.count() > 100);
}

/// A recording with these keys in its header, and a path for each word. A word is a column of the
/// frame, with `u` after it for an unfinished path or `.` for one that is left open.
fn sketch(keys: &str, paths: &str) -> String {
    let mut text = format!("{{\"format\":\"pathscope-events\",{keys}}}\n");
    for (sample, path) in paths.split_whitespace().enumerate() {
        let (x, end) = path.split_at(1);
        text += &format!("{{\"event\":\"new\",\"pixel\":[{x},0],\"sample\":{sample}}}\n");
        text += match end {
            "" => "{\"event\":\"terminal\",\"reason\":\"absorbed\"}\n",
            "u" => "{\"event\":\"unfinished\"}\n",
            _ => "",
        };
    }
    text
}

const FRAME: &str = r#""width":3,"height":1"#;

#[test]
fn missing_pixels_and_samples_are_counted_unless_a_part_is_meant() {
    let missing = |keys: &str, paths| {
        let found = played(sketch(keys, paths)).unwrap().completeness();
        (found.paths, found.missing_pixels, found.missing_samples)
    };
    let with_spp = format!(r#"{FRAME},"spp":2"#);
    assert_eq!(missing(FRAME, ""), (0, 3, 0));
    assert_eq!(missing(FRAME, "2 0 0 0"), (4, 1, 0));
    assert_eq!(missing(&with_spp, "2 0 0 0"), (4, 1, 3));
    assert_eq!(missing(&with_spp, "0 1 2 2 1 0"), (6, 0, 0));
    for keys in [
        r#""spp":2"#.into(),
        with_spp.clone() + r#","cropped":true"#,
        with_spp + r#","filtered":true"#,
    ] {
        assert_eq!(missing(&keys, "0"), (1, 0, 0));
    }
    let huge = r#""width":4294967295,"height":4294967295,"spp":4294967295"#;
    assert_eq!(missing(huge, "0"), (1, u64::from(u32::MAX).pow(2) - 1, u64::MAX - 1));
}

#[test]
fn a_pass_that_stops_early_calls_nothing_missing() {
    let mut recording = lines(&sketch(FRAME, &"0 ".repeat(5000)));
    recording.play(&mut on_path(|_| Flow::Break(()))).unwrap();
    assert_eq!(recording.completeness().missing_pixels, 0);
}

#[test]
fn a_renderer_that_died_in_a_path_leaves_a_cut_and_one_that_went_on_does_not() {
    let is_cut =
        |keys: &str, paths| played(sketch(keys, paths)).unwrap().completeness().cut.is_some();
    assert!(is_cut(FRAME, "0 1 2."));
    assert!(is_cut(r#""cropped":true"#, "0."));
    assert!(is_cut(FRAME, "0 1u"));
    assert!(is_cut(FRAME, "0u"));
    assert!(is_cut(r#""version":1"#, "0 1u"));
    assert!(is_cut(&format!(r#"{FRAME},"spp":2"#), "0 0 1 1 2u"));

    assert!(!is_cut(FRAME, "0u 1"));
    assert!(!is_cut(FRAME, "0 1 2u"));
    assert!(!is_cut(FRAME, "0u 1u"));
    assert!(!is_cut(r#""filtered":true"#, "0 1u"));
}

#[test]
fn copies_of_a_cut_recording_are_cut() {
    let whole = sketch(FRAME, "0 1 2");
    for text in [sketch(FRAME, "0 1 2."), whole.clone() + "{\"ev", sketch(FRAME, "") + "{\"ev"] {
        let paths = played(&text).unwrap().completeness().paths;
        for format in [Format::JsonLines, Format::Parquet] {
            let Completeness { paths: copied, cut, .. } =
                played(bytes_of(lines(&text), format)).unwrap().completeness();
            assert!(
                copied == paths && cut.is_some_and(|cut| cut.contains("marked it as incomplete")),
                "{text}"
            );
        }
    }
    assert_eq!(played(bytes_of(lines(&whole), Format::Parquet)).unwrap().completeness().cut, None);
}

#[test]
fn a_full_disk_stops_the_run_with_its_own_error() {
    struct Full(usize);
    impl Write for Full {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::StorageFull)?;
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    for (format, times) in [(Format::JsonLines, 3000), (Format::Parquet, 1)] {
        let error = convert(lines(&repeated(times)), Full(1000), format).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    }
}

#[test]
fn paths_before_an_error_are_played() {
    let mut count = 0;
    let counter = &mut on_path(|_| {
        count += 1;
        Flow::Continue(())
    });
    let error = lines(&format!("{FIXTURE}{{}}\n")).play(counter).unwrap_err();
    assert!(error.to_string().starts_with("test, line 28: the line has no"), "{error}");
    assert_eq!(count, 3);
}

/// Whether the camera is taken to be inside `box`. A path is a word of hits: `B` and `b` are on the
/// box's front and back, `o` is on something else, and `!` is an escape.
fn is_inside(facts: &str, paths: &[(&str, usize)]) -> bool {
    let mut text = format!(r#"{{"format":"pathscope-events","objects":["box"]{facts}}}"#);
    for path in paths.iter().flat_map(|&(path, count)| std::iter::repeat_n(path, count)) {
        text += "\n{\"event\":\"new\",\"pixel\":[0,0],\"sample\":0}";
        for hit in path.trim_end_matches('!').chars() {
            let (object, front) = (if hit == 'o' { "other" } else { "box" }, hit != 'b');
            text += &format!(
                "\n{{\"event\":\"surface_hit\",\"object\":\"{object}\",\"front_face\":{front}}}"
            );
        }
        let reason = if path.ends_with('!') { "no_hit" } else { "absorbed" };
        text += &format!("\n{{\"event\":\"terminal\",\"reason\":\"{reason}\"}}");
    }
    lines(&text).header().objects[0].faces_camera == Some(false)
}

#[test]
fn a_camera_inside_is_inferred_but_a_bug_cannot_hide_as_one() {
    assert!(is_inside("", &[("bb", 1)]));
    assert!(is_inside("", &[("bb!", 500), ("boB", 100)]));
    assert!(is_inside("", &[("ob", 40), ("oo", 900)]));
    assert!(is_inside("", &[("b", 900), ("B", 3), ("!", 2)]));

    assert!(!is_inside("", &[("ob", 1)]));
    assert!(!is_inside("", &[("b", 1), ("oo", 900)]));
    assert!(!is_inside("", &[("ob", 40), ("o!", 900)]));
    assert!(!is_inside("", &[("ob", 40), ("B", 40)]));
    assert!(!is_inside(r#","filtered":true"#, &[("ob", 900)]));
    assert!(!is_inside(r#","objects":[{"name":"box","faces_camera":true}]"#, &[("b", 900)]));
}
