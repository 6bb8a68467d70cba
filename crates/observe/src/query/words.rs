//! What a condition can ask about a path.

use pathscope_events::{Event, Field, Path, Rgb, luminance};

pub(super) type Quantity = fn(&Path<'_>) -> f64;
/// What an event has to do with, if it is of the right kind.
pub(super) type Subject = fn(&Event) -> Option<Field<'static>>;

#[derive(Clone, Copy, Debug)]
pub(super) enum NameKind {
    Objects,
    /// Objects, of which a shadow ray names the nearest only on request.
    Blockers,
    Lights,
    Media,
}

#[derive(Clone, Copy)]
pub(super) enum Word {
    Quantity(Quantity),
    Function(NameKind, Subject),
    Terminal,
    Nan,
}

pub(super) const WORDS: [(&str, Word); 14] = [
    ("radiance", Word::Quantity(|path| radiance(path).max_element())),
    ("luminance", Word::Quantity(|path| luminance(radiance(path)))),
    ("throughput", Word::Quantity(largest_throughput)),
    ("depth", Word::Quantity(|path| path.depth_at(usize::MAX).into())),
    ("x", Word::Quantity(|path| path.pixel().x.into())),
    ("y", Word::Quantity(|path| path.pixel().y.into())),
    ("sample", Word::Quantity(|path| path.sample().into())),
    ("terminal", Word::Terminal),
    ("nan", Word::Nan),
    ("hit", Word::Function(NameKind::Objects, |event| Some(arrival(event)?.0))),
    ("hit_back", Word::Function(NameKind::Objects, back_hit)),
    ("blocked_by", Word::Function(NameKind::Blockers, blocker)),
    ("lit_by", Word::Function(NameKind::Lights, source)),
    ("inside", Word::Function(NameKind::Media, medium)),
];

/// The sample's value. A recording may give only the terminal's, or only the contributions.
pub(crate) fn radiance(path: &Path<'_>) -> Rgb {
    let sum = path.radiance();
    path.terminal().and_then(|end| end.radiance).filter(|_| sum == Rgb::ZERO).unwrap_or(sum)
}

/// Puts light in order by the sum of its channels' sizes, with NaN last.
pub(crate) fn heaviness(light: Rgb) -> u64 {
    light.abs().element_sum().abs().to_bits()
}

fn largest_throughput(path: &Path<'_>) -> f64 {
    let throughputs = path.events().iter().filter_map(|event| match event {
        Event::Bounce(bounce) => bounce.throughput,
        _ => None,
    });
    throughputs.map(Rgb::max_element).fold(f64::NAN, f64::max)
}

fn arrival(event: &Event) -> Option<(Field<'static>, Option<bool>)> {
    match event {
        Event::SurfaceHit(hit) => Some((Field::Object(hit.object), hit.front_face)),
        Event::Boundary(hit) => Some((Field::Object(hit.object), hit.front_face)),
        _ => None,
    }
}

fn back_hit(event: &Event) -> Option<Field<'static>> {
    let (object, front_face) = arrival(event)?;
    (!front_face?).then_some(object)
}

fn blocker(event: &Event) -> Option<Field<'static>> {
    let Event::LightSample(sample) = event else { return None };
    sample.blocker.map(Field::Object)
}

fn source(event: &Event) -> Option<Field<'static>> {
    let Event::Contribution(contribution) = event else { return None };
    contribution.light.map(Field::Light)
}

fn medium(event: &Event) -> Option<Field<'static>> {
    match event {
        Event::Bounce(bounce) => bounce.medium.map(Field::Medium),
        Event::MediumHit(hit) => hit.medium.map(Field::Medium),
        _ => None,
    }
}
