//! A long check builds the events of few paths, and still counts every buggy sample.

use std::sync::Arc;

use pathscope::observe::{Plan, Severity, Summary};
use pathscope::{Diagnosis, Fault, SimdLevel};

use crate::support::{Setup, repository};

/// A record has as many lanes as the level.
const LEVELS: [SimdLevel; 3] = [SimdLevel::Best, SimdLevel::Avx2, SimdLevel::Scalar];

/// A check of a small frame as it is, and as a part of a run in which statistics take one sample in 8.
fn whole_and_skimmed(setup: &Setup) -> [Summary; 2] {
    let header = Arc::new(setup.scene.header(&setup.settings));
    [0, 1 << 19].map(|samples| {
        let diagnosis = Diagnosis::new(&setup.scene, &setup.settings, &Plan::default()).unwrap();
        diagnosis.configure(|check| check.skimming(&header, samples)).run().unwrap()
    })
}

/// The findings that single paths prove, each with its count and its first example.
fn proven(summary: &Summary) -> Vec<String> {
    let proven = summary.findings.iter().filter(|it| !it.is_aggregate);
    let mut lines = Vec::from_iter(proven.map(|it| {
        let first = it.examples.first().map(|it| (it.pixel, it.sample));
        format!("{} {:?} {} {first:?}", it.detector, it.object, it.count)
    }));
    lines.sort();
    lines
}

fn defective_detectors(summary: &Summary) -> std::collections::BTreeSet<&str> {
    let defects = summary.findings.iter().filter(|it| it.severity == Severity::Defect);
    defects.map(|it| &*it.detector).collect()
}

#[test]
fn each_fault_has_the_same_buggy_samples() {
    let mut caught = 0;
    for (&fault, simd) in Fault::ALL.iter().zip(LEVELS.into_iter().cycle()) {
        let setup = Setup::load("cornell")
            .sized(32, 24, 16)
            .with(|s| (s.fault, s.simd) = (Some(fault), simd));
        let [whole, skimmed] = whole_and_skimmed(&setup);
        assert_eq!(skimmed.samples, whole.samples);
        assert_eq!(proven(&skimmed), proven(&whole), "{}", fault.name());
        caught += usize::from(!proven(&whole).is_empty());
    }
    assert!(caught >= 6, "{caught}");
}

#[test]
fn each_faulty_scene_has_the_same_buggy_samples() {
    let mut caught = 0;
    for name in ["flipped-glass", "open-solid", "mixed-winding", "inverted", "coincident"] {
        let file = repository(&format!("scenes/zoo/{name}.toml"));
        for simd in LEVELS {
            let setup =
                Setup::load(file.to_str().unwrap()).sized(32, 24, 16).with(|s| s.simd = simd);
            let [whole, skimmed] = whole_and_skimmed(&setup);
            assert_eq!(proven(&skimmed), proven(&whole), "{name}");
            caught += usize::from(!proven(&whole).is_empty());
        }
    }
    assert!(caught >= 2 * LEVELS.len(), "{caught}");
}

#[test]
fn a_share_of_the_samples_estimates_the_counts_of_statistics() {
    let setup = Setup::load("cornell").sized(64, 64, 16).with(|s| s.fault = Some(Fault::HalfPdf));
    let [whole, skimmed] = whole_and_skimmed(&setup);
    assert!(defective_detectors(&skimmed).contains("energy"));

    let setup = Setup::load("cornell").sized(64, 64, 16).with(|s| s.max_depth = Some(2));
    let counts = whole_and_skimmed(&setup).map(|summary| {
        summary.findings.iter().find(|it| it.detector == "max-depth").unwrap().count as f64
    });
    assert!(counts[0] != counts[1] && (counts[1] / counts[0] - 1.0).abs() < 0.05, "{counts:?}");
    assert_eq!(proven(&skimmed), proven(&whole));
}
