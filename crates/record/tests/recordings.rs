//! Recordings in both formats, and what is inferred from them.

use std::io::{self, Cursor, Write};
use std::path::PathBuf;

use pathscope_events::{Flow, on_path};
use pathscope_record::{Format, Recorded, Recorder, Recording};

const FIXTURE: &str = include_str!("../../events/tests/fixtures/version-1.jsonl");

fn lines(text: &str) -> Recording {
    Recording::from_lines("test", Cursor::new(text.to_string())).unwrap()
}

fn parquet_fixture() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-1.parquet")
}

fn convert(
    mut recording: Recording,
    out: impl Write + Send,
    format: Format,
) -> io::Result<Recorded> {
    let header = recording.header().clone();
    Recorder::record(out, format, &header, &|| Box::new(|_| true), |recorder| {
        recording.play(recorder).map_err(io::Error::other)
    })
}

fn text_of(recording: Recording) -> String {
    let mut text = Vec::new();
    convert(recording, &mut text, Format::JsonLines).unwrap();
    String::from_utf8(text).unwrap()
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
fn parquet_of_version_1_still_reads() {
    assert_eq!(
        text_of(Recording::open("test", &parquet_fixture()).unwrap()),
        text_of(lines(FIXTURE))
    );
}

#[test]
fn damaged_parquet_is_an_error_and_no_panic() {
    let (sound, file) =
        (std::fs::read(parquet_fixture()).unwrap(), tempfile::NamedTempFile::new().unwrap());
    let read = |bytes: &[u8]| {
        std::fs::write(file.path(), bytes).unwrap();
        Recording::open("test", file.path())?.play(&mut on_path(|_| Flow::Continue(())))
    };
    assert!(
        read(&sound[..sound.len() / 2]).unwrap_err().to_string().contains("damaged or cut off")
    );
    let refused = (0..sound.len()).step_by(7).filter(|&place| {
        let mut bytes = sound.clone();
        bytes[place] ^= 1 << (place % 8);
        read(&bytes).is_err()
    });
    assert!(refused.count() > 100);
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
fn paths_before_a_flaw_are_played() {
    let mut count = 0;
    let counter = &mut on_path(|_| {
        count += 1;
        Flow::Continue(())
    });
    let error = lines(&format!("{FIXTURE}oops\n")).play(counter).unwrap_err();
    assert!(error.to_string().starts_with("test, line 28: expected a JSON object"), "{error}");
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
