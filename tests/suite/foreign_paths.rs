//! The rules that our own renderer cannot be made to break, on paths that are put together here.

use std::f64::consts::PI;
use std::sync::Arc;

use pathscope::events::*;
use pathscope::observe::{Plan, Summary};

/// Checks so many paths, each made from its index and a stream of numbers.
fn check(
    detector: &str,
    count: u32,
    path: impl Fn(u32, &mut dyn FnMut() -> f64) -> Vec<Event>,
) -> Summary {
    let mut header = Header::new(100, 100);
    header.objects.push(ObjectInfo::new("thing"));
    let (header, mut state) = (Arc::new(header), 1u64);
    let mut random = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((state >> 11) as f64 + 0.5) / (1u64 << 53) as f64
    };
    let mut check = Plan::of([detector]).check(&header).unwrap();
    let mut part = check.fork();
    for index in 0..count {
        let mut events = vec![New::new(Pixel::new(index % 100, index / 100), 0).into()];
        events.extend(path(index, &mut random));
        let _ = part.observe(&Path::new(&header, &events).unwrap());
    }
    let _ = check.merge(part);
    check.finish()
}

fn fires(detector: &str, events: &[Event]) -> bool {
    check(detector, 1, |_, _| events.to_vec()).buggy_samples == 1
}

fn hit() -> SurfaceHit {
    SurfaceHit::new().object(ObjectId(0)).front_face(true).normal(DVec3::Y)
}

#[test]
fn invalid_numbers_are_told_from_misses_and_delta_lobes() {
    let (diffuse, specular) = (Scatter::new(Lobe::Diffuse), Scatter::new(Lobe::Specular));
    let light = Contribution::new().radiance(Rgb::ONE);
    let bad: [Event; 7] = [
        hit().t(f64::INFINITY).into(),
        hit().uv(DVec2::new(0.0, f64::NAN)).into(),
        diffuse.weight(Rgb::new(1.0, -0.1, 1.0)).into(),
        diffuse.weight(Rgb::ONE).pdf(0.0).into(),
        diffuse.direction(DVec3::Y * 1.001).into(),
        specular.pdf(f64::NAN).into(),
        light.via(Via::LightSample).light_pdf(0.0).into(),
    ];
    let fine: [Event; 6] = [
        MediumHit::new().distance(1.0).limit(f64::INFINITY).into(),
        CandidateHit::new().t(f64::INFINITY).into(),
        specular.weight(Rgb::ONE).pdf(0.0).into(),
        specular.pdf(f64::INFINITY).direction(DVec3::new(0.57735, 0.57735, 0.57735)).into(),
        light.via(Via::Hit).scatter_pdf(0.0).into(),
        light.via(Via::LightSample).light_pdf(f64::INFINITY).into(),
    ];
    assert!(bad.iter().all(|event| fires("invalid-number", &[*event])));
    assert!(!fine.iter().any(|event| fires("invalid-number", &[*event])));
}

#[test]
fn a_self_hit_is_told_from_a_corner_a_chord_and_a_shell() {
    let leaves = |refracted: bool, next: SurfaceHit| {
        let direction = DVec3::new(0.8, if refracted { -0.6 } else { 0.6 }, 0.0);
        let scatter = Scatter::new(Lobe::Specular).direction(direction).refracted(refracted);
        fires("self-hit", &[hit().t(5.0).primitive(0).into(), scatter.into(), next.into()])
    };
    let near = hit().t(1e-6).primitive(0);
    assert!(
        leaves(false, near.front_face(false))
            && leaves(true, near)
            && leaves(true, near.primitive(1))
    );
    assert!(!leaves(false, near.normal(DVec3::NEG_X).primitive(1)), "a corner");
    assert!(!leaves(true, near.front_face(false)), "a chord");
    assert!(!leaves(true, near.t(1e-4).primitive(1)), "a second shell");
}

#[test]
fn the_ledger_names_what_roulette_did() {
    let message = |throughput: f64| {
        let summary = check("throughput", 1, |_, _| {
            vec![
                Bounce::new().throughput(Rgb::ONE).into(),
                hit().into(),
                Scatter::new(Lobe::Diffuse).weight(Rgb::splat(0.4)).into(),
                Roulette::new().survival(0.5).into(),
                Bounce::new().throughput(Rgb::splat(throughput)).into(),
            ]
        });
        summary.findings.first().map_or(String::new(), |finding| finding.message.clone())
    };
    assert!(
        message(0.800004).is_empty()
            && message(0.4).contains("not divided")
            && message(1.6).contains("twice")
    );
    let sum = |value| {
        [
            Contribution::new().radiance(Rgb::ONE).into(),
            Terminal::new(Reason::NoHit).radiance(value).into(),
        ]
    };
    assert!(fires("throughput", &sum(Rgb::splat(0.9))) && !fires("throughput", &sum(Rgb::ONE)));
}

#[test]
fn roulette_must_survive_at_the_rate_that_it_claims() {
    let findings = |rate: f64| {
        let play = |_, random: &mut dyn FnMut() -> f64| match random() < rate {
            true => vec![Roulette::new().survival(0.8).into()],
            false => vec![Terminal::new(Reason::Roulette).survival(0.8).into()],
        };
        check("throughput", 5000, play).findings.len()
    };
    assert_eq!([0.8, 0.75, 0.2].map(findings), [0, 1, 1]);
}

#[test]
fn a_diffuse_pdf_is_held_to_the_density_that_it_has() {
    // The chance of the lobe, the power of the cosine that it samples, and a factor on the pdf that it claims.
    let findings = |(chance, power, factor): (f64, f64, f64)| {
        let scatter = |_, random: &mut dyn FnMut() -> f64| {
            let cos = random().powf(1.0 / (power + 1.0));
            let pdf = factor * chance * (power + 1.0) * cos.powf(power) / (2.0 * PI);
            let lobe = if random() < chance { Lobe::Diffuse } else { Lobe::Specular };
            let direction = DVec3::new((1.0 - cos * cos).sqrt(), cos, 0.0);
            vec![hit().into(), Scatter::new(lobe).direction(direction).pdf(pdf).into()]
        };
        check("pdf", 2000, scatter).findings.len()
    };
    assert_eq!([(1.0, 1.0, 1.0), (0.5, 1.0, 1.0), (1.0, 0.0, 1.0)].map(findings), [0; 3]);
    assert_eq!(
        [(1.0, 1.0, 0.5), (0.5, 1.0, 0.5), (1.0, 1.0, PI), (1.0, 0.0, 2.0)].map(findings),
        [1; 4]
    );
}

#[test]
fn a_delta_light_has_the_weight_1() {
    let weighed = |sample: LightSample, weight| {
        let light = Contribution::new().via(Via::LightSample).mis_weight(weight);
        fires("pdf", &[hit().into(), sample.into(), light.into()])
    };
    let delta = LightSample::new().scatter_pdf(0.3);
    assert!(weighed(delta, 0.9) && !weighed(delta, 1.0));
    assert!(!weighed(delta.light_pdf(1.0), 0.9) && !weighed(LightSample::new(), 0.9));
}

#[test]
fn energy_allows_single_weights_and_both_conventions_of_refraction() {
    let findings = |scatter: &dyn Fn(f64) -> Scatter| {
        check("energy", 3000, |_, random| vec![hit().into(), scatter(random()).into()])
            .findings
            .len()
    };
    let weighing = |weight| Scatter::new(Lobe::Glossy).weight(Rgb::splat(weight));
    assert_eq!(findings(&|u| weighing(2.0 * u)), 0);
    assert_eq!(findings(&|u| weighing(2.3 * u)), 1);
    assert_eq!(findings(&|_| weighing(2.25).refracted(true).eta(1.0 / 1.5)), 0);
    assert_eq!(findings(&|_| weighing(1.0).refracted(true).eta(1.5)), 0);
    assert_eq!(findings(&|_| weighing(2.25).refracted(true)), 0);
}

#[test]
fn the_sampler_sees_constants_and_repeats_among_more_samples_than_it_keeps() {
    let drawing = |numbers: [f64; 4]| {
        vec![hit().into(), Scatter::new(Lobe::Diffuse).random(Random::new(&numbers)).into()]
    };
    let constant = check("sampler", 100, |_, random| drawing([random(), 0.5, random(), random()]));
    assert!(constant.findings[0].message.starts_with("Random number 2 of scatter 1 is 0.5"));
    assert_eq!(
        check("sampler", 200_000, |_, random| drawing([random(), random(), random(), random()]))
            .findings,
        []
    );
    let tenth_repeats = |index: u32, _: &mut dyn FnMut() -> f64| {
        drawing([1.1, 2.3, 3.7, 5.9].map(|step| (f64::from(index % 190_000) * step * PI).fract()))
    };
    assert!((19_000..21_000).contains(&check("sampler", 200_000, tenth_repeats).findings[0].count));
}
