//! A uniform view of event fields, for code that treats all events alike.

use crate::{DVec2, DVec3, Header, LightId, MediumId, ObjectId, Pixel, Random};

/// The value of one field of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Field<'a> {
    /// A yes or no.
    Flag(bool),
    /// A count or an index.
    Integer(u32),
    /// A real number.
    Number(f64),
    /// A vector, a colour or a list of real numbers.
    Numbers(&'a [f64]),
    /// A pixel.
    Pixel(Pixel),
    /// One of a fixed set of words.
    Word(&'static str),
    /// An object, or none.
    Object(Option<ObjectId>),
    /// A medium, or vacuum.
    Medium(Option<MediumId>),
    /// A light.
    Light(LightId),
}

impl Field<'_> {
    /// The name of the object, medium or light that the field refers to.
    pub fn name_in<'h>(&self, header: &'h Header) -> Option<&'h str> {
        match *self {
            Self::Object(id) => id.map(|id| header.object_name(id)),
            Self::Medium(id) => id.map(|id| header.medium_name(id)),
            Self::Light(id) => Some(header.light_name(id)),
            _ => None,
        }
    }
}

pub(crate) trait ToField {
    fn to_field(&self) -> Field<'_>;
}

macro_rules! to_field {
    ($($type:ty => |$value:ident| $field:expr,)*) => {
        $(impl ToField for $type {
            fn to_field(&self) -> Field<'_> {
                let $value = self;
                $field
            }
        })*
    };
}

to_field! {
    bool => |flag| Field::Flag(*flag),
    u32 => |integer| Field::Integer(*integer),
    f64 => |number| Field::Number(*number),
    DVec2 => |vector| Field::Numbers(AsRef::<[f64; 2]>::as_ref(vector)),
    DVec3 => |vector| Field::Numbers(AsRef::<[f64; 3]>::as_ref(vector)),
    Random => |random| Field::Numbers(random.as_slice()),
    Pixel => |pixel| Field::Pixel(*pixel),
    ObjectId => |id| Field::Object(Some(*id)),
    Option<ObjectId> => |id| Field::Object(*id),
    Option<MediumId> => |id| Field::Medium(*id),
    LightId => |id| Field::Light(*id),
}
