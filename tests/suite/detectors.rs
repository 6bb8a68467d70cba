//! Detectors fire on a planted bug, and stay silent on the same scene without it.

use std::sync::Arc;

use pathscope::Fault;
use pathscope::events::*;
use pathscope::observe::{Check, FindingSink, Plan, Severity, Summary};

use crate::support::Setup;

fn run(setup: &Setup, mut check: Check) -> Summary {
    setup.render().observe(&mut check).run().unwrap();
    check.finish()
}

fn go_through(setup: &Setup, detector: &str) -> Summary {
    run(setup, Plan::of([detector]).check(&setup.scene.header(&setup.settings)).unwrap())
}

#[test]
fn go_through_finds_the_rounded_distance_and_nothing_else() {
    for seed in 0..3 {
        let sound = Setup::load("subsurface").sized(64, 40, 16).with(|s| s.seed = seed);
        let detectors = || ["go-through", "go-through=floor"];
        assert_eq!(detectors().map(|detector| go_through(&sound, detector).buggy_samples), [0, 0]);

        let faulty = sound.with(|s| s.fault = Some(Fault::F32Distance));
        let [anywhere, named] = detectors().map(|detector| go_through(&faulty, detector));
        assert_eq!(anywhere, named);
        assert!(named.buggy_samples > 200 && named.findings.len() == 1);
        assert_eq!(
            (named.findings[0].object.as_deref(), named.findings[0].count),
            (Some("floor"), named.buggy_samples)
        );
    }
}

#[test]
fn go_through_is_silent_on_sound_oddities() {
    let scenes = [
        "objects.room = { type = 'box', size = 9 }",
        "objects.room = { type = 'box', size = 9, flip = true }\nobjects.dome = { type = 'sphere', radius = 4 }",
        "objects.sheet = { type = 'quad', size = 3, normal = [0, 0, -1] }\nobjects.disk = { type = 'disk', center = [0, -1, 0] }",
        "objects.a = { type = 'sphere' }\nobjects.b = { type = 'box', center = [0.8, 0, 0.4] }",
        "objects.inverted = { type = 'box', flip = true }\nobjects.mirrored = { type = 'box', scale = [-1, 1, 1], center = [1, 0.5, 0.5] }",
        "objects.egg = { type = 'mesh', file = 'egg.obj', smooth = true, material = { type = 'mirror', roughness = 0.5 } }",
        "objects.cut = { type = 'box', center = [0, 0, 2.2] }",
        "objects.leaf = { type = 'box', material = { type = 'diffuse', opacity = 0.5 } }",
    ];
    for objects in scenes {
        let stage = "camera = { position = [0, 0, 3], near = 0.5 }\nlights.bulb = { type = 'point', position = [1, 2, 2] }
            objects.wall = { type = 'quad', size = 5, center = [0, 0, -2], normal = [0, 0, 1] }";
        assert_eq!(
            go_through(&Setup::toml(&format!("{stage}\n{objects}")), "go-through").findings,
            [],
            "{objects}"
        );
    }
}

#[test]
fn go_through_sees_a_reflection_that_leaves_through_its_surface() {
    let mut header = Header::new(1, 1);
    header.objects.push(ObjectInfo::new("sheet"));
    let header = Arc::new(header);
    let count = |front_face, refracted| {
        let events = [
            New::new(Pixel::new(0, 0), 0).into(),
            SurfaceHit::new()
                .object(ObjectId(0))
                .normal(DVec3::Y)
                .front_face(front_face)
                .primitive(7)
                .into(),
            Scatter::new(Lobe::Diffuse)
                .direction(DVec3::new(0.8, -0.6, 0.0))
                .refracted(refracted)
                .into(),
        ];
        let mut check = Plan::of(["go-through"]).check(&header).unwrap();
        let mut part = check.fork();
        let _ = part.observe(&Path::new(&header, &events).unwrap());
        let _ = check.merge(part);
        check.finish().buggy_samples
    };
    assert_eq!([count(true, false), count(true, true), count(false, false)], [1, 0, 0]);
}

#[test]
fn a_sample_counts_once_and_advice_is_no_defect() {
    let every_hit = |path: &Path<'_>, report: &mut FindingSink<'_>| {
        for (index, event) in path.events().iter().enumerate() {
            if let Event::SurfaceHit(hit) = event {
                report.flag(hit.object, index, "hit");
            }
        }
    };
    let room =
        Setup::toml("camera = { position = [0, 0, 1] }\nobjects.room = { type = 'box', size = 4 }")
            .sized(40, 30, 3);
    let both = run(
        &room,
        Check::new()
            .advice("a", every_hit)
            .defects("b", every_hit)
            .defects("c", every_hit)
            .keep_examples(4),
    );
    assert_eq!((both.samples, both.buggy_samples), (3600, 3600));
    assert_eq!(
        both.findings.iter().map(|f| (&*f.detector, f.count)).collect::<Vec<_>>(),
        [("b", 3600), ("c", 3600), ("a", 3600)]
    );
    assert_eq!(
        both.findings[0].examples.iter().map(|e| (e.pixel.x, e.sample)).collect::<Vec<_>>(),
        [(0, 0), (0, 1), (0, 2), (1, 0)]
    );
    assert_eq!(both.findings[0].primitives, (0..12).collect::<Vec<_>>());

    let advice = run(&room, Check::new().advice("a", every_hit).stop_at_first(true));
    assert_eq!(
        (advice.samples, advice.buggy_samples, advice.findings[0].severity),
        (3600, 0, Severity::Advice)
    );
}
