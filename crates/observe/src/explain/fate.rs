//! Why a path carries no light.

use std::fmt;

use pathscope_events::{DVec3, Event, Field, LightSample, Path, Reason, Rgb, SurfaceHit};

/// How a path ended, and where.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Fate {
    /// How.
    pub end: End,
    /// The last object or medium that it met.
    pub place: Option<String>,
}

/// The ways in which a path ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum End {
    /// On the back of a one-sided surface or lamp.
    BackFace,
    /// On the front of a surface whose shading normal faces away.
    ShadingNormal,
    /// On a surface that reflects nothing.
    ZeroAlbedo,
    /// On any other surface, or in a medium.
    Absorbed,
    /// At the depth limit.
    MaxDepth,
    /// At Russian roulette.
    Roulette,
    /// By leaving the scene.
    Escaped,
    /// It has no terminal.
    Unfinished,
}

impl End {
    /// The word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::BackFace => "back-face",
            Self::ShadingNormal => "shading-normal",
            Self::ZeroAlbedo => "zero-albedo",
            Self::Absorbed => "absorbed",
            Self::MaxDepth => "max-depth",
            Self::Roulette => "roulette",
            Self::Escaped => "escaped",
            Self::Unfinished => "unfinished",
        }
    }
}

impl Fate {
    /// How this path ended. Zero albedo is known only from costly fields.
    pub fn of(path: &Path<'_>) -> Self {
        let (mut direction, mut surface) = (None, None);
        let (mut place, mut medium) = (Field::Object(None), None);
        for event in path.events() {
            match event {
                Event::New(new) => direction = new.direction,
                Event::Scatter(scatter) => direction = scatter.direction,
                Event::Bounce(bounce) => (surface, medium) = (None, bounce.medium.flatten()),
                Event::SurfaceHit(hit) => {
                    (surface, place) = (Some((hit, direction)), Field::Object(hit.object));
                }
                Event::MediumHit(hit) => {
                    (surface, place) = (None, Field::Medium(hit.medium.flatten()));
                }
                _ => {}
            }
        }
        let end = match path.terminal().map(|terminal| terminal.reason) {
            None => End::Unfinished,
            Some(Reason::NoHit) => End::Escaped,
            Some(Reason::MaxDepth) => End::MaxDepth,
            Some(Reason::Roulette) => End::Roulette,
            Some(_) => match surface.filter(|(hit, _)| hit.transmittance != Some(Rgb::ZERO)) {
                Some((hit, direction)) => end_on_surface(hit, direction),
                None => {
                    place = medium.map_or(place, |medium| Field::Medium(Some(medium)));
                    End::Absorbed
                }
            },
        };
        Self { end, place: place.name_in(path.header()).map(String::from) }
    }
}

fn end_on_surface(hit: &SurfaceHit, direction: Option<DVec3>) -> End {
    let is_shaded_from_behind = direction.zip(hit.shading_normal).map(|(d, n)| d.dot(n) > 0.0);
    match (hit.albedo.map(|albedo| albedo == Rgb::ZERO), hit.front_face) {
        (Some(false), _) => End::Absorbed,
        (_, Some(false)) if is_shaded_from_behind != Some(false) => End::BackFace,
        _ if is_shaded_from_behind == Some(true) => End::ShadingNormal,
        (Some(true), _) => End::ZeroAlbedo,
        (None, _) => End::Absorbed,
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place.as_deref().unwrap_or("something unnamed");
        match self.end {
            End::BackFace => write!(f, "hit the back of {place}, which is black on that side"),
            End::ShadingNormal => write!(f, "hit {place} where its shading normal faces away"),
            End::ZeroAlbedo => write!(f, "hit {place}, whose albedo is zero there"),
            End::Absorbed => write!(f, "absorbed by {place}"),
            End::MaxDepth => write!(f, "reached the depth limit at {place}"),
            End::Roulette => write!(f, "ended by Russian roulette after {place}"),
            End::Escaped if self.place.is_none() => {
                f.write_str("met nothing, and no sky shines there")
            }
            End::Escaped => write!(f, "left the scene after {place}, and no sky shines there"),
            End::Unfinished => f.write_str("never finished"),
        }
    }
}

/// An object between a path and a light.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Blocker {
    /// The object.
    pub object: String,
    /// The light.
    pub light: Option<String>,
}

impl Blocker {
    /// What was in the way of the path's first blocked shadow ray.
    pub fn of(path: &Path<'_>) -> Option<Self> {
        let header = path.header();
        path.events().iter().find_map(|event| match *event {
            Event::LightSample(LightSample { blocker: Some(Some(object)), light, .. }) => {
                Some(Self {
                    object: header.object_name(object).into(),
                    light: light.map(|light| header.light_name(light).into()),
                })
            }
            _ => None,
        })
    }
}

impl fmt::Display for Blocker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let light = self.light.as_deref().unwrap_or("a light");
        write!(f, "{} blocks the way to {light}", self.object)
    }
}
