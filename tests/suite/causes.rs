//! Findings carry their causes as data, and the first is the root cause.

use std::collections::BTreeSet;

use pathscope::events::Path;
use pathscope::observe::{Cause, Check, Finding, FindingSink, Severity, Summary};
use pathscope::{Fault, SamplerKind};
use pathscope_inspect::{expect, lab, lint};
use pathscope_observe::detectors::CATALOG;
use pathscope_observe::{CauseCode, causes};

use crate::diagnosis::{diagnose, variations};
use crate::support::{Setup, repository};

fn lists() -> impl Iterator<Item = (&'static str, &'static [CauseCode])> {
    let detectors = CATALOG.iter().map(|it| (it.name, it.causes));
    let lints = lint::CHECKS.iter().map(|it| (it.name, it.causes));
    detectors
        .chain(lints)
        .chain([(lab::SURROUNDINGS, lab::CAUSES)])
        .chain([(expect::NAME, expect::CAUSES), ("conform", pathscope_conform::CAUSES)])
}

/// The helpers of the other tests call this, so it holds for every finding that they see.
#[track_caller]
pub fn assert_listed(findings: &[Finding]) {
    for (index, finding) in findings.iter().enumerate() {
        let (_, listed) = lists().find(|(name, _)| *name == finding.detector).unwrap();
        if let Some(cause) = &finding.cause {
            assert!(listed.iter().any(|it| it.code == cause.code), "{finding:?}");
            assert_eq!(
                finding.message,
                format!("{} Likely cause: {}", finding.symptom(), cause.text)
            );
        }
        let is_root = |earlier: &Finding| Some(&earlier.detector) == finding.follows.as_ref();
        assert!(finding.follows.is_none() || findings[..index].iter().any(is_root), "{findings:?}");
    }
}

fn code(finding: &Finding) -> &str {
    finding.cause.as_ref().map_or("", |cause| &cause.code)
}

#[test]
fn every_code_has_a_family_a_detector_and_a_line_in_the_manual() {
    let manual = std::fs::read_to_string(repository("docs/detectors.md")).unwrap();
    let listed: BTreeSet<_> = lists().flat_map(|(_, codes)| codes).map(|it| it.code).collect();
    for it in causes::ALL {
        assert!(listed.contains(it.code) || *it == causes::CUSTOM, "{it:?}");
        assert!(manual.contains(&format!("| `{}` | {} |", it.code, it.description)), "{it:?}");
    }
    assert_eq!(listed.len() + 1, causes::ALL.len());
}

#[test]
fn each_fault_gets_its_own_cause_first_and_no_foreign_one() {
    let faults = [
        (Fault::F32Distance, "subsurface", &["medium", "intersection"][..]),
        (Fault::NoRayOffset, "cornell", &["intersection"]),
        (Fault::FixedEpsilon, "nested", &["intersection"]),
        (Fault::MediumToggle, "nested", &["medium"]),
        (Fault::NanCosine, "cornell", &["number"]),
        (Fault::RouletteUnweighted, "cornell", &["roulette"]),
        (Fault::HalfPdf, "cornell", &["scatter"]),
        (Fault::MisDoubleCount, "cornell", &["mis"]),
        (Fault::SharedSeed, "cornell", &["random"]),
        (Fault::LeakyTriangles, "nested", &["intersection"]),
        (Fault::WrongJacobian, "gallery", &["scatter"]),
        (Fault::LightArea, "cornell", &["light"]),
        (Fault::LightPdfOnHit, "cornell", &["mis"]),
    ];
    // The paths of the one fault that is left are sound.
    assert_eq!(faults.len() + 1, Fault::ALL.len());
    for (fault, scene, families) in faults {
        let defects = CATALOG.iter().filter(|it| it.severity == Severity::Defect);
        let asked: Vec<_> =
            defects.map(|it| it.name).filter(|name| *name != "leak" || scene == "nested").collect();
        for (seed, sampler) in [(0, SamplerKind::Sobol), (1, SamplerKind::Independent)] {
            let setup = Setup::load(scene)
                .sized(40, 30, 12)
                .with(|s| (s.fault, s.seed, s.sampler) = (Some(fault), seed, sampler));
            let findings = diagnose(&setup, false, &asked).findings;
            let codes: Vec<_> = findings.iter().map(|it| (&it.detector, code(it))).collect();
            assert!(codes[0].1.starts_with(families[0]), "{fault:?}: {codes:?}");
            for finding in &findings {
                // Broken random numbers or pdfs make statistics fail that cannot tell why.
                let is_right = |cause: &Cause| families.contains(&cause.family());
                let is_fine = finding.cause.as_ref().map_or(finding.is_aggregate, is_right);
                assert!(is_fine, "{fault:?}: {codes:?}");
            }
        }
    }
}

#[test]
fn each_case_gets_its_cause_at_any_size_and_place() {
    for (name, object, expected) in [
        ("cracked-room", "room", "geometry/hole"),
        ("flipped-faces", "gem", "normal/flipped"),
        ("open-medium", "cloud", "geometry/hole"),
        ("backwards-wall", "wall", "normal/flipped"),
        ("hot-albedo", "ball", "material/albedo"),
        ("buried-spray", "spray", "geometry/buried"),
    ] {
        for setup in variations(&format!("{name}/faulty")) {
            let first = &diagnose(&setup, name == "cracked-room", &[]).findings[0];
            assert_eq!((first.object.as_deref(), code(first)), (Some(object), expected), "{name}");
        }
    }
}

#[test]
fn each_lint_of_the_zoo_gets_its_cause() {
    for (name, expected) in [
        ("open-solid", "geometry/hole"),
        ("inverted", "normal/flipped"),
        ("mixed-winding", "normal/flipped"),
        ("coincident", "geometry/coincident"),
        ("degenerate", "geometry/degenerate"),
        ("albedo", "material/albedo"),
        ("missing-uvs", "material/missing-attribute"),
        ("unused-parameter", "material/unused-parameter"),
        ("unset-parameter", "material/unset-parameter"),
    ] {
        let file = pathscope::load(repository(&format!("scenes/zoo/{name}.toml")), &[]).unwrap();
        assert_eq!(code(&lint::lint(&file).unwrap().findings[0]), expected, "{name}");
    }
}

#[test]
fn glass_that_shares_its_faces_is_not_blamed_on_the_renderer() {
    let setup = Setup::toml(
        "camera = { position = [3, 1, 2] }\nlights.sky = { type = 'sky' }
        objects.left = { type = 'box', center = [-0.5, 0, 0], material.type = 'dielectric' }
        objects.right = { type = 'box', center = [0.5, 0, 0], material.type = 'dielectric' }",
    );
    let findings = diagnose(&setup, false, &["parity"]).findings;
    assert!(!findings.is_empty() && findings.iter().all(|it| code(it) == "geometry/coincident"));
}

#[test]
fn a_back_that_flipping_would_not_cure_gets_no_cause() {
    let ball =
        "objects.ball = { type = 'sphere', material = { type = 'diffuse', two_sided = false }";
    for (camera, extra, expected) in [
        ("position = [0, 0, 1.5], near = 1, fov = 10", "", ""),
        ("position = [0, 0, 0.5]", "", ""),
        ("position = [0, 0, 1.5], fov = 10", ", flip = true", "normal/flipped"),
    ] {
        let text = format!("camera = {{ {camera} }}\nlights.sky.type = 'sky'\n{ball}{extra} }}");
        let findings = diagnose(&Setup::toml(&text), false, &["why-black"]).findings;
        assert_eq!(findings.iter().map(code).collect::<Vec<_>>(), [expected], "{camera}");
        assert!(findings[0].likely_cause().is_some());
    }
}

#[test]
fn a_root_comes_before_its_more_frequent_followers() {
    let finding = |detector, count, follows: Option<&str>| {
        let mut finding = Finding::new(detector, Severity::Defect, None, "");
        (finding.count, finding.follows) = (count, follows.map(String::from));
        finding
    };
    let mut summary = Summary::default();
    summary.add([finding("c", 9, Some("b")), finding("b", 5, Some("a")), finding("a", 1, None)]);
    assert_eq!(summary.findings.iter().map(|it| &it.detector).collect::<Vec<_>>(), ["a", "b", "c"]);
}

#[test]
fn detectors_of_users_give_causes_as_data_or_in_words() {
    let mut check = Check::new()
        .defects("data", |_: &Path<'_>, sink: &mut FindingSink<'_>| {
            sink.flag_with_cause(None, 0, "Too dark.", || Cause::new("film/gamma", "no gamma."));
        })
        .defects("words", |_: &Path<'_>, sink: &mut FindingSink<'_>| {
            sink.flag(None, 0, "Too dark.\nLikely cause: night.");
        })
        .defects("bare", |_: &Path<'_>, sink: &mut FindingSink<'_>| sink.flag(None, 0, "Dark."));
    Setup::load("cornell").sized(1, 1, 1).render().observe(&mut check).run().unwrap();
    let findings = check.finish().findings;
    let parts: Vec<_> = findings.iter().map(|it| (&*it.message, it.symptom(), code(it))).collect();
    assert_eq!(
        parts,
        [
            ("Too dark. Likely cause: no gamma.", "Too dark.", "film/gamma"),
            ("Too dark.\nLikely cause: night.", "Too dark.", "custom/unspecified"),
            ("Dark.", "Dark.", ""),
        ]
    );
}
