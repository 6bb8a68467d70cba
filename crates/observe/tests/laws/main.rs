//! Each law names its bugs in a tracer that Pathscope's renderer shares no code with.

mod tracer;

use std::sync::Arc;

use glam::Vec3;
use pathscope_events::{Observer, Part, Path, Pixel};
use pathscope_observe::detectors::SavedPicture;
use pathscope_observe::{Check, Finding, Plan, Severity, Summary};
use tracer::{SIZE, Tracer};

/// Also gives the mean of each pixel.
fn run(
    mut tracer: Tracer,
    spp: u32,
    configure: impl FnOnce(Check) -> Check,
) -> (Summary, Vec<f32>) {
    let header = Arc::new(tracer::header());
    let mut check = configure(Plan::default().check(&header).unwrap());
    let (mut part, mut means) = (check.fork(), Vec::new());
    for index in 0..SIZE * SIZE {
        let sample = |sample| {
            let value = tracer.trace(Pixel::new(index % SIZE, index / SIZE), sample);
            _ = part.observe(&Path::new(&header, &tracer.events).unwrap());
            value as f32
        };
        means.push((0..spp).map(sample).sum::<f32>() / spp as f32);
    }
    _ = check.merge(part);
    (check.finish(), means)
}

fn first_defect(summary: &Summary) -> Option<&Finding> {
    summary.findings.iter().find(|finding| finding.severity == Severity::Defect)
}

fn code(finding: Option<&Finding>) -> Option<&str> {
    finding.map(|it| it.cause.as_ref().map_or("no cause", |cause| &cause.code))
}

#[test]
fn a_sound_tracer_has_no_defect() {
    for seed in 0..8 {
        let (summary, _) = run(
            Tracer::new("", seed % 2 == 0, seed),
            [1, 1, 4, 4, 32, 32, 64, 64][seed as usize],
            |it| it,
        );
        assert_eq!(first_defect(&summary), None, "seed {seed}");
    }
    for feature in ["fog", "point", "mirror", "goes-on"] {
        let (summary, _) = run(Tracer::new(feature, false, 1), 32, |it| it);
        assert_eq!(first_defect(&summary), None, "{feature}");
    }
}

#[test]
fn the_first_finding_is_the_cause_with_what_was_measured() {
    let mut misses = Vec::new();
    for (bug, uses_mis, cause, fact) in [
        ("no-pi", false, "scatter/wrong-weight", "3.14 times albedo x cos"),
        ("no-cosine", true, "scatter/wrong-weight", "/ cos."),
        ("roulette-in-weight", false, "roulette/wrong-weight", "1.11 times"),
        ("unit-ball", true, "scatter/wrong-pdf", "mean cosine"),
        ("glossy-pdf", false, "scatter/wrong-pdf", "Glossy scatters claim"),
        ("inverted-index", false, "refraction/inverted", "0.667"),
        ("index-not-swapped", false, "refraction/not-swapped", "leave with 1.5"),
        ("long-direction", false, "refraction/not-snell", "No one index"),
        ("dense-cosine", false, "refraction/fresnel", "from inside"),
        ("btdf-cosine", false, "refraction/wrong-weight", "goes with a cosine"),
        ("divided-by-stop", false, "roulette/wrong-weight", "chance of being ended"),
        ("lamp-twice", false, "mis/counted-twice", "add all of it again"),
        ("lost-after-glass", false, "mis/lost", "after a mirror or glass"),
        ("two-heuristics", true, "mis/wrong-weights", "balance heuristic"),
        ("other-pdf-on-hit", true, "mis/wrong-weights", "2 times that of a shadow ray"),
        ("direct-no-pi", false, "light/wrong-factor", "3.14 times as bright"),
        ("direct-no-cosine", true, "light/wrong-factor", "cosine at the surface to the power -1"),
        ("no-lamp-cosine", false, "light/wrong-pdf", "(cosine at the lamp)^0"),
        ("half-area", true, "light/wrong-pdf", "times as large as scatters do"),
        ("crowded-points", false, "light/wrong-pdf", "times as dense"),
        ("lamp-blocks", false, "shadow/false-blocker", "is flat"),
        ("blocker-ignored", false, "shadow/ignored", "100%"),
        ("no-shadow-of-ball", false, "shadow/missed-blocker", "went through \"matte\""),
        ("farthest-hit", false, "intersection/missed-hit", "went through"),
        ("tilted-normal", false, "normal/wrong-direction", "16.3 degrees"),
        ("point-without-falloff", false, "light/wrong-factor", "distance to the power 2"),
        ("point", true, "mis/delta-weighted", "it is a point"),
        ("mirror-factor", false, "scatter/not-mirror", "from the mirror direction"),
        ("mirror-cosine", false, "scatter/wrong-weight", "multiplied by their cosine"),
        ("fog-not-advanced", false, "medium/off-ray", "at the start of their ray"),
        ("fog-extinction-twice", false, "medium/transmittance", "exp(-0.2 x length)"),
        ("fog-world-axes", false, "medium/phase-function", "one axis of the world"),
        ("fog-phase-as-weight", false, "medium/phase-function", "value of its phase function"),
        ("fog-lost-after-glass", false, "medium/not-switched", "another medium"),
        ("one-number-twice", false, "random/reused", "1 and 2 of a scatter"),
        ("jitter-outside-loop", false, "random/shared-seed", "same random numbers"),
    ] {
        let (summary, _) = run(Tracer::new(bug, uses_mis, 1), 32, |it| it);
        let first = first_defect(&summary);
        if code(first) != Some(cause) || !first.is_some_and(|it| it.message.contains(fact)) {
            misses.push(format!("{bug}: {:?} {:?}", code(first), first.map(|it| &it.message)));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn a_picture_must_be_a_standard_encoding_of_the_mean() {
    let sound = || Tracer::new("", true, 3);
    let (_, means) = run(sound(), 4, |it| it);
    let judge = |order: fn(usize) -> usize, encode: fn(f32) -> f32| {
        let byte = |index| f32::from((encode(means[order(index)]) * 255.99) as u32 as u8) / 255.0;
        let pixels = (0..means.len()).map(|index| Vec3::splat(byte(index))).collect();
        let picture = SavedPicture { width: SIZE, pixels, step: 1.0 / 255.0 };
        let (summary, _) = run(sound(), 4, |check| check.with_picture(picture));
        let finding = summary.findings.iter().find(|it| it.detector == "picture");
        let verdict =
            finding.map(|it| format!("{} {}", it.severity.name(), code(finding).unwrap()));
        verdict.unwrap_or_else(|| {
            if summary.skipped.is_empty() { "pass" } else { "cannot tell" }.into()
        })
    };
    const WIDTH: usize = SIZE as usize;
    let (same, standard) = (|index| index, |it: f32| it.min(1.0).powf(1.0 / 2.2));
    assert_eq!(judge(same, standard), "pass");
    assert_eq!(judge(same, |it| it.min(1.0).sqrt()), "pass");
    assert_eq!(judge(same, |it| (it / (1.0 + it)).powf(1.0 / 2.2)), "pass");
    assert_eq!(judge(same, |it| it.min(1.0)), "advice film/gamma");
    assert_eq!(judge(same, |it| it.min(1.0).powf(0.25)), "defect film/gamma");
    assert_eq!(judge(same, |it| (it * 0.8).min(1.0).sqrt()), "defect film/wrong-mean");
    assert_eq!(judge(same, |it| (it * 0.05).sqrt()), "advice film/wrong-mean");
    assert_eq!(judge(same, f32::sqrt), "defect film/clamp");
    assert_eq!(
        judge(|it| (WIDTH - 1 - it / WIDTH) * WIDTH + it % WIDTH, standard),
        "defect film/layout"
    );
    assert_eq!(judge(|it| it * 7 % (WIDTH * WIDTH), standard), "cannot tell");
}
