//! The events and their payloads.

use crate::field::ToField;
use crate::names::NameTable;
use crate::value::{FromValue, Value};
use crate::{DVec2, DVec3, Field, LightId, MediumId, ObjectId, Pixel, Random, Rgb};

/// Declares a payload, with a constructor for its required fields and a setter for each optional
/// one. A field's name in Rust is also its name on the wire.
macro_rules! payload {
    (
        $(#[$doc:meta])*
        $name:ident($($(#[$required_doc:meta])* $required:ident: $required_type:ty),* $(,)?) {
            $($(#[$optional_doc:meta])* $optional:ident: $optional_type:ty,)*
        }
    ) => {
        $(#[$doc])*
        ///
        /// A field that is `None` is unknown.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$required_doc])* pub $required: $required_type,)*
            $($(#[$optional_doc])* pub $optional: Option<$optional_type>,)*
        }

        impl $name {
            /// An event whose optional fields are all unknown.
            #[inline]
            #[allow(clippy::new_without_default, clippy::self_named_constructors, reason = "not for all payloads")]
            pub fn new($($required: $required_type),*) -> Self {
                Self { $($required,)* $($optional: None,)* }
            }

            $(
                #[doc = concat!("Sets `", stringify!($optional), "`.")]
                #[inline]
                #[must_use]
                pub fn $optional(mut self, value: $optional_type) -> Self {
                    self.$optional = Some(value);
                    self
                }
            )*

            fn fields<'a>(&'a self, mut visit: impl FnMut(&'static str, Field<'a>)) {
                $(visit(stringify!($required), self.$required.to_field());)*
                $(if let Some(value) = &self.$optional {
                    visit(stringify!($optional), value.to_field());
                })*
            }

            fn field_names(&self) -> &'static [&'static str] {
                &[$(stringify!($required),)* $(stringify!($optional),)*]
            }

            /// Sets the field of this name. It is false if there is none.
            #[inline]
            fn set(&mut self, key: &str, value: &Value<'_>, names: &mut NameTable) -> Result<bool, String> {
                match key {
                    $(stringify!($required) => self.$required = FromValue::read(value, names)?,)*
                    $(stringify!($optional) => self.$optional = FromValue::read_optional(value, names)?,)*
                    _ => return Ok(false),
                }
                Ok(true)
            }

            /// One bit for each optional field, set if it is known.
            #[inline]
            fn known_fields(&self) -> u32 {
                [$(self.$optional.is_some()),*].into_iter().fold(0, |bits, known| bits << 1 | u32::from(known))
            }
        }

        impl From<$name> for Event {
            #[inline]
            fn from(payload: $name) -> Self {
                Self::$name(payload)
            }
        }
    };
}

/// Runs the same code on any event's payload.
macro_rules! on_payload {
    ($event:expr, |$payload:ident| $body:expr) => {
        match $event {
            Event::New($payload) => $body,
            Event::Bounce($payload) => $body,
            Event::CandidateHit($payload) => $body,
            Event::SurfaceHit($payload) => $body,
            Event::MediumHit($payload) => $body,
            Event::Boundary($payload) => $body,
            Event::LightSample($payload) => $body,
            Event::Contribution($payload) => $body,
            Event::Scatter($payload) => $body,
            Event::Roulette($payload) => $body,
            Event::Terminal($payload) => $body,
        }
    };
}

/// One thing that happened to a path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The camera made a ray.
    New(New),
    /// A segment starts.
    Bounce(Bounce),
    /// The nearest surface is known. A medium may still come first.
    CandidateHit(CandidateHit),
    /// The segment ended on a surface.
    SurfaceHit(SurfaceHit),
    /// The segment ended in a collision with a medium.
    MediumHit(MediumHit),
    /// An invisible interface or a cut-out was crossed.
    Boundary(Boundary),
    /// A shadow ray was tried.
    LightSample(LightSample),
    /// Light reached the pixel.
    Contribution(Contribution),
    /// The path took a new direction.
    Scatter(Scatter),
    /// The path survived Russian roulette.
    Roulette(Roulette),
    /// The path ended.
    Terminal(Terminal),
}

impl Event {
    /// The event's name on the wire and in traces.
    pub fn name(&self) -> &'static str {
        match self {
            Self::New(_) => "new",
            Self::Bounce(_) => "bounce",
            Self::CandidateHit(_) => "candidate_hit",
            Self::SurfaceHit(_) => "surface_hit",
            Self::MediumHit(_) => "medium_hit",
            Self::Boundary(_) => "boundary",
            Self::LightSample(_) => "light_sample",
            Self::Contribution(_) => "contribution",
            Self::Scatter(scatter) => match scatter.lobe {
                Lobe::Diffuse => "diffuse_scatter",
                Lobe::Glossy => "glossy_scatter",
                Lobe::Specular => "specular_scatter",
                Lobe::Medium => "medium_scatter",
            },
            Self::Roulette(_) => "roulette",
            Self::Terminal(_) => "terminal",
        }
    }

    /// Visits each known field with its name on the wire.
    pub fn fields<'a>(&'a self, mut visit: impl FnMut(&'static str, Field<'a>)) {
        // A scatter's lobe is already in its name.
        let is_scatter = matches!(self, Self::Scatter(_));
        on_payload!(self, |event| event.fields(|name, field| {
            if !(is_scatter && name == "lobe") {
                visit(name, field);
            }
        }))
    }

    /// The names of all fields of this kind of event, known or not.
    pub(crate) fn field_names(&self) -> &'static [&'static str] {
        on_payload!(self, |event| event.field_names())
    }

    /// Sets the field of this name. It is false if there is none.
    #[inline]
    pub(crate) fn set(
        &mut self,
        key: &str,
        value: &Value<'_>,
        names: &mut NameTable,
    ) -> Result<bool, String> {
        if matches!(self, Self::Scatter(_)) && key == "lobe" {
            return Ok(true);
        }
        on_payload!(self, |event| event.set(key, value, names))
    }

    #[inline]
    pub(crate) fn known_fields(&self) -> u32 {
        on_payload!(self, |event| event.known_fields())
    }
}

payload! {
    /// The camera made a ray.
    New(
        /// The pixel that the sample belongs to.
        pixel: Pixel,
        /// The sample's index within its pixel.
        sample: u32,
    ) {
        /// Where the ray starts.
        origin: DVec3,
        /// The ray's unit direction.
        direction: DVec3,
        /// The medium around the camera. The inner `None` is vacuum.
        medium: Option<MediumId>,
        /// The numbers drawn for the film and the lens.
        random: Random,
    }
}

payload! {
    /// A segment starts.
    Bounce() {
        /// How many times the path has scattered.
        depth: u32,
        /// The previous throughput x `transmittance` x `weight` / `survival`.
        throughput: Rgb,
        /// The medium that the segment runs through. The inner `None` is vacuum.
        medium: Option<MediumId>,
    }
}

payload! {
    /// The nearest surface is known. A medium may still come first.
    CandidateHit() {
        /// The object that the surface belongs to.
        object: ObjectId,
        /// The distance to it.
        t: f64,
    }
}

payload! {
    /// The segment ended on a surface.
    SurfaceHit() {
        /// The object that was hit.
        object: ObjectId,
        /// Where it was hit.
        position: DVec3,
        /// Whether the ray came from the side that the geometric normal points to.
        front_face: bool,
        /// The segment's length.
        t: f64,
        /// The triangle's index in its mesh; 0 for other shapes.
        primitive: u32,
        /// The geometric normal.
        normal: DVec3,
        /// The normal that the material used.
        shading_normal: DVec3,
        /// Texture coordinates.
        uv: DVec2,
        /// The material's overall colour here. A costly field.
        albedo: Rgb,
        /// The segment's whole Monte Carlo weight.
        transmittance: Rgb,
    }
}

payload! {
    /// The segment ended in a collision with a medium.
    MediumHit() {
        /// Where the collision is.
        position: DVec3,
        /// The medium collided with.
        medium: Option<MediumId>,
        /// The segment's length.
        distance: f64,
        /// The distance to the candidate surface; infinite when there is none.
        limit: f64,
        /// The segment's whole Monte Carlo weight.
        transmittance: Rgb,
    }
}

payload! {
    /// An invisible interface or a cut-out was crossed. The depth stays.
    Boundary() {
        /// The object crossed.
        object: ObjectId,
        /// Where it was crossed.
        position: DVec3,
        /// Whether the ray came from the side that the geometric normal points to.
        front_face: bool,
        /// The segment's whole Monte Carlo weight.
        transmittance: Rgb,
    }
}

payload! {
    /// A shadow ray was tried.
    LightSample() {
        /// The light aimed at.
        light: LightId,
        /// The point aimed at. A light at infinity has none.
        position: DVec3,
        /// The unit direction towards the light.
        direction: DVec3,
        /// The solid-angle density of this sample, the choice of light included. A delta light has none.
        light_pdf: f64,
        /// The solid-angle density with which scattering would choose this direction, over all lobes.
        scatter_pdf: f64,
        /// An object in the way. The inner `None` means that the ray arrived.
        blocker: Option<ObjectId>,
        /// The share of the light that arrived.
        transmittance: Rgb,
        /// The medium in which the shadow ray ended. The inner `None` is vacuum.
        end_medium: Option<MediumId>,
    }
}

payload! {
    /// Light reached the pixel.
    Contribution() {
        /// The light as added to the sample, with all weights applied.
        radiance: Rgb,
        /// Its source.
        light: LightId,
        /// How the source was found.
        via: Via,
        /// The weight that multiple importance sampling gave it.
        mis_weight: f64,
        /// The weight that the other strategy would give this path.
        other_mis_weight: f64,
        /// The solid-angle density of finding this path by sampling the light.
        light_pdf: f64,
        /// The solid-angle density of finding this path by scattering.
        scatter_pdf: f64,
        /// For a light sample, the kind of lobe that carried the light.
        lobe: Lobe,
        /// For a light sample, whether the light came through the surface.
        refracted: bool,
    }
}

payload! {
    /// The path took a new direction.
    Scatter(
        /// The kind of lobe that was sampled.
        lobe: Lobe,
    ) {
        /// The new unit direction.
        direction: DVec3,
        /// Whether the path went through the surface.
        refracted: bool,
        /// The lobe's value, cosine included, over `pdf`.
        weight: Rgb,
        /// The solid-angle density that the sampling routine claims, the choice of lobe included.
        /// A specular lobe has none.
        pdf: f64,
        /// The same density from a separate evaluation. A costly field.
        evaluated_pdf: f64,
        /// The index of refraction after the scatter over the one before.
        eta: f64,
        /// The numbers drawn.
        random: Random,
    }
}

payload! {
    /// The path survived Russian roulette.
    Roulette() {
        /// The chance that it had.
        survival: f64,
    }
}

payload! {
    /// The path ended.
    Terminal(
        /// Why it ended.
        reason: Reason,
    ) {
        /// The sample's value: the sum of its contributions.
        radiance: Rgb,
        /// The chance that the path had, when roulette ended it.
        survival: f64,
    }
}

/// Declares an enum that is written as a word.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// The word for this value on the wire and in traces.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl ToField for $name {
            fn to_field(&self) -> Field<'_> {
                Field::Word(self.name())
            }
        }

        impl FromValue for $name {
            fn read(value: &Value<'_>, _: &mut NameTable) -> Result<Self, String> {
                match value {
                    $(Value::Text($word) => Ok(Self::$variant),)*
                    _ => Err(value.is_not(&format!("one of {}", [$($word),*].join(", ")))),
                }
            }
        }
    };
}

words! {
    /// A kind of scattering.
    Lobe {
        /// Spread over the hemisphere.
        Diffuse = "diffuse",
        /// Spread about a preferred direction.
        Glossy = "glossy",
        /// Into exactly one direction.
        Specular = "specular",
        /// By a medium's phase function.
        Medium = "medium",
    }
}

words! {
    /// How a source of light was found.
    Via {
        /// The path ran into an emitting surface.
        Hit = "hit",
        /// A shadow ray reached it.
        LightSample = "light_sample",
        /// The path left the scene.
        Environment = "environment",
    }
}

words! {
    /// Why a path ended.
    Reason {
        /// It left the scene.
        NoHit = "no_hit",
        /// Nothing was scattered.
        Absorbed = "absorbed",
        /// It lost at Russian roulette.
        Roulette = "roulette",
        /// It reached the depth limit.
        MaxDepth = "max_depth",
        /// The renderer gave up on it, at a limit that guards against endless loops.
        StepLimit = "step_limit",
    }
}
