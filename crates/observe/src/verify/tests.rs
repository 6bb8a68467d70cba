use std::ops::Range;
use std::sync::Arc;

use pathscope_events::*;

use super::FixStatus::*;
use super::*;

fn finding(detector: &str, severity: Severity, count: u64, is_aggregate: bool) -> Finding {
    let mut finding = Finding::new(detector, severity, Some("floor"), "");
    finding.count = count;
    finding.is_aggregate = is_aggregate;
    finding
}

/// The samples are listed backwards, as a recording may have them.
fn buggy(detector: &str, samples: Range<u32>) -> Summary {
    let found = finding(detector, Severity::Defect, samples.len() as u64, false);
    let mut buggy = crate::SampleSet::default();
    buggy.extend(samples.rev().map(|sample| (Pixel::new(0, 0), sample)));
    Summary {
        findings: (!buggy.is_empty()).then_some(found).into_iter().collect(),
        buggy,
        ..Summary::default()
    }
}

#[test]
fn samples_are_counted_side_by_side() {
    let cases = [
        (0..9, 0..0, Fixed, [9, 0, 0]),
        (0..9, 1..9, Improved, [1, 0, 8]),
        (0..100, 90..120, Improved, [90, 20, 10]),
        (0..9, 0..9, Unchanged, [0, 0, 9]),
        (0..100, 50..145, Unchanged, [50, 45, 50]),
        (0..9, 0..10, Regressed, [0, 1, 9]),
        (0..0, 0..1, Regressed, [0, 1, 0]),
        (0..0, 0..0, NotReproduced, [0, 0, 0]),
    ];
    for (old, new, verdict, counts) in cases {
        let it = Comparison::new(&buggy("leak", old), &buggy("leak", new), &[]);
        assert_eq!((it.verdict, [it.old_only, it.new_only, it.both]), (verdict, counts));
    }
    let traded = Comparison::new(&buggy("leak", 0..100), &buggy("pdf", 200..203), &[]);
    assert_eq!((traded.verdict, traded.suspects[0].1), (Regressed, 200));
}

#[test]
fn aggregates_and_named_advice_are_compared_finding_by_finding() {
    let verdict = |severity, old: Option<u64>, new: Option<u64>, asked: &[&str]| {
        let [old, new] = [old, new].map(|count| Summary {
            findings: count.map(|count| finding("it", severity, count, true)).into_iter().collect(),
            ..Summary::default()
        });
        Comparison::new(&old, &new, asked).verdict
    };
    let news = [None, Some(500), Some(980), Some(2000)];
    let verdicts = news.map(|new| verdict(Severity::Defect, Some(1000), new, &[]));
    assert_eq!(verdicts, [Fixed, Improved, Unchanged, Regressed]);
    assert_eq!(verdict(Severity::Defect, None, Some(0), &[]), Regressed);
    assert_eq!(verdict(Severity::Advice, Some(9), None, &[]), NotReproduced);
    assert_eq!(verdict(Severity::Advice, Some(9), None, &["it"]), Fixed);
}

#[test]
fn paths_part_ways_by_name_and_beyond_rounding_first() {
    let trail = |names: [&str; 2], id, t, weight| {
        let mut header = Header::new(1, 1);
        header.objects = names.map(ObjectInfo::new).into();
        let events = [
            New::new(Pixel::new(0, 0), 0).into(),
            SurfaceHit::new().object(ObjectId(id)).primitive(id).t(t).into(),
            Scatter::new(Lobe::Diffuse).weight(Rgb::new(weight, f64::NAN, f64::INFINITY)).into(),
        ];
        Trail::new(&Path::new(&Arc::new(header), &events).unwrap())
    };
    let old = trail(["a", "b"], 0, 1.0, 0.5);
    let part =
        |new: Trail| Divergence::between(&old.path(), &new.path()).map(|d| (d.event, d.fields));
    assert_eq!(part(trail(["b", "a"], 1, 1.0, 0.5)), None);
    assert_eq!(part(trail(["b", "a"], 0, 1.0, 0.5)), Some((1, vec!["object"])));
    assert_eq!(part(trail(["a", "b"], 0, 1.0 + 1e-7, 1.0)), Some((2, vec!["weight"])));
    assert_eq!(part(trail(["a", "b"], 0, 1.0 + 1e-7, 0.5)), Some((1, vec!["t"])));
}
