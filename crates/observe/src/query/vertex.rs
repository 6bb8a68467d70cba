//! A path's events as the vertices that light path expressions speak of.

use pathscope_events::{Contribution, Event, Field, LightSample, Lobe, Path, Via};

use crate::stored::stored_as;

/// An event type together with a scattering type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum VertexKind {
    #[default]
    Camera,
    ReflectDiffuse,
    ReflectGlossy,
    ReflectSpecular,
    TransmitDiffuse,
    TransmitGlossy,
    TransmitSpecular,
    Straight,
    Volume,
    /// A source that is neither of the next two, such as a point light.
    Light,
    Emitter,
    Background,
}

stored_as!(VertexKind <=> VertexKind:
    Camera, ReflectDiffuse, ReflectGlossy, ReflectSpecular, TransmitDiffuse, TransmitGlossy,
    TransmitSpecular, Straight, Volume, Light, Emitter, Background);

impl VertexKind {
    /// The letters that match each kind, in the order of the variants.
    pub const LETTERS: [&str; 12] =
        ["C", "RD", "RG", "RS", "TD", "TG", "TS", "Ts", "V", "L", "LO", "LB"];

    /// What one is called, and several.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Camera => ["camera"; 2],
            Self::ReflectDiffuse => ["diffuse reflection", "diffuse reflections"],
            Self::ReflectGlossy => ["glossy reflection", "glossy reflections"],
            Self::ReflectSpecular => ["mirror reflection", "mirror reflections"],
            Self::TransmitDiffuse => ["diffuse transmission", "diffuse transmissions"],
            Self::TransmitGlossy => ["rough refraction", "rough refractions"],
            Self::TransmitSpecular => ["refraction", "refractions"],
            Self::Straight => ["invisible boundary", "invisible boundaries"],
            Self::Volume => ["scatter in a medium", "scatters in a medium"],
            Self::Light | Self::Emitter | Self::Background => ["light"; 2],
        }
    }

    pub fn is_source(self) -> bool {
        self >= Self::Light
    }

    pub fn is_specular(self) -> bool {
        matches!(self, Self::ReflectSpecular | Self::TransmitSpecular)
    }

    fn of(lobe: Lobe, refracted: Option<bool>) -> Self {
        match (lobe, refracted == Some(true)) {
            (Lobe::Medium, _) => Self::Volume,
            (Lobe::Specular, false) => Self::ReflectSpecular,
            (Lobe::Specular, true) => Self::TransmitSpecular,
            (Lobe::Glossy, false) => Self::ReflectGlossy,
            (Lobe::Glossy, true) => Self::TransmitGlossy,
            (_, false) => Self::ReflectDiffuse,
            (_, true) => Self::TransmitDiffuse,
        }
    }
}

/// Nothing, or something of unknown name.
const NAMELESS: Field<'static> = Field::Object(None);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Vertex {
    pub kind: VertexKind,
    /// Its object, medium or light.
    pub label: Field<'static>,
}

/// Folds the vertices from the camera to the source of each contribution, and gives `reach` the
/// contribution's index and the result. The vertices that contributions share are folded once.
///
/// Shadow rays do not report the boundaries that they cross. So those on a last leg that a shadow
/// ray could have made are left out, and light has one class however it was found.
#[inline]
pub(super) fn fold<S: Copy>(
    path: &Path<'_>,
    start: S,
    mut step: impl FnMut(S, Vertex) -> S,
    mut reach: impl FnMut(usize, &Contribution, S),
) {
    let events = path.events();
    let mut state = step(start, Vertex { kind: VertexKind::Camera, label: NAMELESS });
    let mut before_last_leg = None;
    let mut place = NAMELESS;
    for (index, event) in events.iter().enumerate() {
        match event {
            Event::SurfaceHit(hit) => place = Field::Object(hit.object),
            Event::MediumHit(hit) => place = Field::Medium(hit.medium.flatten()),
            Event::Boundary(boundary) => {
                let label = Field::Object(boundary.object);
                state = step(state, Vertex { kind: VertexKind::Straight, label });
            }
            Event::Scatter(scatter) => {
                let kind = VertexKind::of(scatter.lobe, scatter.refracted);
                let label = std::mem::replace(&mut place, NAMELESS);
                state = step(state, Vertex { kind, label });
                before_last_leg = (!kind.is_specular()).then_some(state);
            }
            Event::Contribution(light) => {
                let (before, kind) = match via(path, index, light) {
                    Via::LightSample => {
                        let lobe =
                            light.lobe.unwrap_or_else(|| likely_lobe(&events[index..], place));
                        let last =
                            Vertex { kind: VertexKind::of(lobe, light.refracted), label: place };
                        (step(state, last), sampled_source(path, index, light))
                    }
                    Via::Environment => (before_last_leg.unwrap_or(state), VertexKind::Background),
                    _ => (before_last_leg.unwrap_or(state), VertexKind::Emitter),
                };
                let label = light.light.map_or(NAMELESS, Field::Light);
                reach(index, light, step(before, Vertex { kind, label }));
            }
            _ => {}
        }
    }
}

/// How the contribution at this index was found. If it does not say, the event before it does.
pub(super) fn via(path: &Path<'_>, index: usize, light: &Contribution) -> Via {
    light.via.unwrap_or_else(|| match lead_up(path, index) {
        Some(Event::LightSample(_) | Event::MediumHit(_)) => Via::LightSample,
        Some(Event::SurfaceHit(_) | Event::Boundary(_)) => Via::Hit,
        _ => Via::Environment,
    })
}

/// The shadow ray that brought the contribution at this index.
pub(super) fn shadow_ray<'a>(path: &Path<'a>, index: usize) -> Option<&'a LightSample> {
    match lead_up(path, index)? {
        Event::LightSample(sample) => Some(sample),
        _ => None,
    }
}

fn lead_up<'a>(path: &Path<'a>, index: usize) -> Option<&'a Event> {
    path.events()[..index].iter().rfind(|event| !matches!(event, Event::Contribution(_)))
}

/// For a light sample that names no lobe: that with which the path went on, or else diffuse.
fn likely_lobe(later: &[Event], place: Field<'_>) -> Lobe {
    let next = later.iter().find(|event| matches!(event, Event::Scatter(_) | Event::Bounce(_)));
    match (place, next) {
        (Field::Medium(_), _) => Lobe::Medium,
        (_, Some(Event::Scatter(scatter))) if scatter.lobe == Lobe::Glossy => Lobe::Glossy,
        _ => Lobe::Diffuse,
    }
}

/// A delta light has no density, and one at infinity no position. If the shadow ray tells too
/// little, a light with an object's name is that object.
fn sampled_source(path: &Path<'_>, index: usize, light: &Contribution) -> VertexKind {
    let header = path.header();
    let is_object = |id| header.object_of_light(id).is_some();
    match shadow_ray(path, index) {
        Some(LightSample { light_pdf: None, scatter_pdf: Some(_), .. }) => VertexKind::Light,
        Some(LightSample { light_pdf: Some(_), position: Some(_), .. }) => VertexKind::Emitter,
        Some(LightSample { light_pdf: Some(_), direction: Some(_), .. }) => VertexKind::Background,
        _ if light.light.is_some_and(is_object) => VertexKind::Emitter,
        _ => VertexKind::Light,
    }
}
