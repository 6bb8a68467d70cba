use std::sync::Arc;

use pathscope_events::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;

const FLOOR: ObjectId = ObjectId(0);
const BALL: ObjectId = ObjectId(1);
const LAMP: ObjectId = ObjectId(2);

fn header() -> Arc<Header> {
    let mut header = Header::new(4, 4);
    header.objects = ["floor", "ball", "lamp"].map(ObjectInfo::new).into();
    header.lights = vec!["lamp".into(), "sky".into()];
    header.media = vec!["fog".into()];
    Arc::new(header)
}

/// A path with the fewest fields, and a letter for each step. It ends at the lamp, or `b` in the sky.
fn events(steps: &str) -> Vec<Event> {
    let hit = |object| Event::from(SurfaceHit::new().object(object));
    let light = |id| Contribution::new().light(LightId(id)).radiance(Rgb::splat(2.0)).into();
    let mut events = vec![New::new(Pixel::new(1, 2), 3).into()];
    for step in steps.chars() {
        events.push(Bounce::new().into());
        events.extend(match step {
            'D' => vec![hit(FLOOR), Scatter::new(Lobe::Diffuse).into()],
            'G' => vec![hit(BALL), Scatter::new(Lobe::Glossy).into()],
            'T' => vec![hit(BALL), Scatter::new(Lobe::Specular).refracted(true).into()],
            'V' => {
                let collision = MediumHit::new().medium(Some(MediumId(0)));
                vec![collision.into(), Scatter::new(Lobe::Medium).into()]
            }
            's' => vec![Boundary::new().object(BALL).front_face(false).into()],
            'n' => vec![hit(FLOOR), LightSample::new().into(), light(0)],
            'o' => vec![hit(LAMP), light(0)],
            _ => vec![light(1)],
        });
    }
    events.push(Terminal::new(Reason::NoHit).into());
    events
}

fn with_path<T>(events: &[Event], look: impl FnOnce(&Path<'_>, usize) -> T) -> T {
    look(&Path::new(&header(), events).unwrap(), events.len() - 2)
}

fn matches(expression: &str, steps: &str) -> bool {
    with_path(&events(steps), |path, _| Lpe::parse(expression).unwrap().matches(path))
}

#[test]
fn expressions_match_what_they_say() {
    let cases = [
        ("CL", "o b", "Do n so"),
        ("CDL", "Do Db n Dso", "o Go Dn Vo sDo"),
        ("C.*O", "o Dn", "b Db"),
        ("C.*B", "b Db", "o n"),
        ("CD|GL", "Do Go", "o DGo"),
        ("CD|G+L", "Do GGo", "DDo DGo"),
        ("C(DG)|(GD)L", "DGo GDo Gn", "DDo"),
        ("C<RD'floor'>S+L", "DTo DTTb", "Do GTo"),
        ("C<RD'ball'>L", "", "Do Go"),
        ("C'ball'+'lamp'", "GTo", "GTb DTo"),
        ("C<T>L", "To so", "Do"),
        ("C<.s>D<Ts\"ball\">SL", "sDsTo", "DsTo"),
        ("CSsL", "Tso", "To"),
        ("C<V.'fog'>L", "Vo", "Do"),
        ("C[DV]*L", "o DVo", "DGo"),
        ("C[^D'ball']L", "Vo", "Do Go"),
        ("C<[RT][^D][^'floor']>L", "Go To", "Do Vo"),
        ("C D{2} L", "DDo", "Do DDDo"),
        ("CD{2,}L", "DDo DDDDo", "Do"),
        ("CD{1,2}G?L", "Do DDGo", "o DDDo DGGo"),
        ("CD+?L", "o DDo", "Go"),
        ("C[^.]L", "", "o Do"),
    ];
    for (expression, hits, misses) in cases {
        for (list, expected) in [(hits, true), (misses, false)] {
            for steps in list.split_whitespace() {
                assert_eq!(matches(expression, steps), expected, "{expression} on {steps}");
            }
        }
    }
    let can_match = |text| Lpe::parse(text).unwrap().can_match();
    assert!(
        can_match("C.*'ball'L") && !can_match("CDL|CGL") && !can_match("CD") && !can_match("DL")
    );
}

#[test]
fn errors_give_the_column() {
    let expressions =
        [("", 1), ("CXL", 2), ("C<RX>L", 4), ("C(DL", 5), ("CD)L", 3), ("C[DG", 2), ("C'a", 2)];
    for (text, column) in expressions.into_iter().chain([("*L", 1), ("CD{3,2}", 6), ("CD|", 4)]) {
        assert_eq!(Lpe::parse(text).unwrap_err().column, column, "{text}");
    }
    let conditions = [("", 1), ("depth", 6), ("depth > x", 9), ("nan and", 8), ("nan nan", 5)];
    for (text, column) in conditions.into_iter().chain([("hit(a)", 5), ("terminal == x", 13)]) {
        assert_eq!(Condition::parse(text).unwrap_err().column, column, "{text}");
    }
    let typo = r#"column 5: there is no object "flor"; did you mean "floor"?"#;
    let error = Condition::parse("hit('flor')").unwrap().check_names(&header()).unwrap_err();
    assert_eq!(error.to_string(), typo);
    let error = Lpe::parse("C<RD'flor'>L").unwrap().check_names(&header()).unwrap_err();
    assert!(error.column == 5 && error.message.ends_with("\"floor\"?"));
}

#[test]
fn huge_queries_are_refused_and_scrambled_ones_do_not_panic() {
    let (deep, long) = ("(".repeat(4000), "D".repeat(5000));
    for text in ["C.*D.{40}L", "((.{1000}){1000}){1000}", "D{99999999999}", &deep, &long] {
        assert!(Lpe::parse(text).is_err() && Condition::parse(text).is_err(), "{text}");
    }
    assert!(Lpe::parse(&format!("D{}", "*".repeat(4000))).is_err());
    let pieces: Vec<_> = "C D L . < > [ ^ ] ( ) * | { 2 , } ' é hit not x or".split(' ').collect();
    let mut random = Pcg64::seed_from_u64(0);
    let parsed = (1..3000).filter(|count| {
        let text: String =
            (0..=count % 8).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
        Lpe::parse(&text).is_ok() || Condition::parse(&text).is_ok()
    });
    assert!(parsed.count() > 50);
}

#[test]
fn a_class_matches_its_own_contributions_and_no_others() {
    let long = ["DGDGDGDGo", "DGDGDGDGGo", "DGDGDGDGDo", "DGDGDGDGGGGo", "DGDGDGDGGGVDo"];
    let all = [&["o", "n", "Dso", "sDo", "DTTo", "VVo", "VVVo", "VVVVVb"][..], &long].concat();
    let class = |steps| with_path(&events(steps), class_of);
    for one in &all {
        assert!(matches(&with_path(&events(one), route_of), one));
        for other in &all {
            assert_eq!(matches(&class(one), other), class(one) == class(other), "{one} {other}");
        }
    }
    assert_eq!([class("DTTo"), class("VVVVVb")], ["C<RD><TS><TS>L", "CV{3,}L"]);
    assert_eq!(with_path(&events("DTTo"), route_of), "C<RD'floor'><TS'ball'>{2}<L.'lamp'>");
}

#[test]
fn conditions_hold_where_they_should() {
    let holds =
        |text| with_path(&events("DsVo"), |path, _| Condition::parse(text).unwrap().holds(path));
    let true_ones = [
        "radiance > 1.5 and radiance<=2e0 and luminance > 1.99",
        "depth == 2 and x = 1 and y != 1 and sample >= 3",
        "terminal == no_hit and terminal != 'max_depth'",
        "hit('floor') and hit_back('ball') and inside('fog') and lit_by(\"lamp\")",
        "nan and nan or not nan",
        "not not(hit('ball'))",
    ];
    let false_ones =
        ["nan and (nan or not nan)", "hit_back('floor')", "lit_by('sky')", "blocked_by('ball')"];
    assert_eq!(true_ones.map(holds), [true; 6]);
    assert_eq!(false_ones.map(holds), [false; 4]);
}

#[test]
fn the_largest_factor_is_named() {
    let factor = |steps, at: usize, event: Event| {
        let mut events = events(steps);
        events.insert(at, event);
        let Factor { cause, value, event, object, .. } = with_path(&events, largest_factor);
        (cause, value, event, object)
    };
    let won = |survival| Roulette::new().survival(survival).into();
    let scatter = |weight| Scatter::new(Lobe::Glossy).weight(Rgb::splat(weight));
    let flight = MediumHit::new().transmittance(Rgb::new(1.0, 8.0, 1.0)).into();
    assert_eq!(factor("DTo", 4, won(1.0)), (FactorKind::LightAfterSpecular, 2.0, 10, Some(BALL)));
    assert_eq!(factor("To", 4, won(1.0)).0, FactorKind::LightSeen);
    assert_eq!(factor("Do", 4, won(0.125)), (FactorKind::Roulette, 8.0, 4, Some(FLOOR)));
    assert_eq!(
        factor("Do", 3, scatter(4.0).into()),
        (FactorKind::ScatterWeight, 4.0, 3, Some(FLOOR))
    );
    assert_eq!(factor("Do", 3, scatter(4.0).eta(0.5).into()).0, FactorKind::LightMet);
    assert_eq!(factor("Do", 3, scatter(f64::NAN).into()).0, FactorKind::ScatterWeight);
    assert_eq!(factor("Do", 2, flight), (FactorKind::MediumWeight, 8.0, 2, None));
    let rare = LightSample::new().light_pdf(0.001).into();
    assert_eq!(factor("n", 4, rare), (FactorKind::LightSample(Some(0.001)), 2.0, 5, Some(FLOOR)));
}
