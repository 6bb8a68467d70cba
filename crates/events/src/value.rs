//! A field's value as a file holds it, and its conversion to the field's type.

use std::fmt;

use crate::names::NameTable;
use crate::number::quoted_number;
use crate::{DVec2, DVec3, LightId, MediumId, ObjectId, Pixel, Random};

/// A field's value as a file holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// Vacuum for a medium, none for a blocker, and otherwise unknown.
    Null,
    /// A yes or no.
    Flag(bool),
    /// A number.
    Number(f64),
    /// A list of numbers.
    Numbers(&'a [f64]),
    /// A name, a word, or a number in quotes.
    Text(&'a str),
    /// Anything else, which no field can hold.
    Nested,
}

impl Value<'_> {
    #[cold]
    pub(crate) fn is_not(&self, expected: &str) -> String {
        format!("expected {expected}, found {self}")
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => f.write_str(&excerpt(&number.to_string())),
            Self::Numbers(numbers) => f.write_str(&excerpt(&format!("{numbers:?}"))),
            Self::Text(text) => write!(f, "{:?}", excerpt(text)),
            Self::Nested => f.write_str("an object or a list of other things"),
        }
    }
}

/// The start of a text from the file, for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

pub(crate) trait FromValue: Sized {
    fn read(value: &Value<'_>, names: &mut NameTable) -> Result<Self, String>;

    #[inline]
    fn read_optional(value: &Value<'_>, names: &mut NameTable) -> Result<Option<Self>, String> {
        match value {
            Value::Null => Ok(None),
            value => Self::read(value, names).map(Some),
        }
    }
}

macro_rules! from_value {
    ($($type:ty, $expected:literal { $($pattern:pat => $result:expr,)* })*) => {
        $(impl FromValue for $type {
            #[inline]
            fn read(value: &Value<'_>, _: &mut NameTable) -> Result<Self, String> {
                let read = || match *value {
                    $($pattern => $result,)*
                    _ => None,
                };
                read().ok_or_else(|| value.is_not($expected))
            }
        })*
    };
}

from_value! {
    // `printf` has no way to write `true`.
    bool, "true or false" {
        Value::Flag(flag) => Some(flag),
        Value::Number(number @ (0.0 | 1.0)) => Some(number == 1.0),
    }
    u32, "a whole number from 0 to 4294967295" {
        Value::Number(number) => whole(number),
    }
    f64, "a number" {
        Value::Number(number) => Some(number),
        Value::Text(text) => quoted_number(text),
    }
    DVec2, "a list of 2 numbers with decimal points" {
        Value::Numbers(&[u, v]) => Some(DVec2::new(u, v)),
    }
    DVec3, "a list of 3 numbers with decimal points" {
        Value::Numbers(&[x, y, z]) => Some(DVec3::new(x, y, z)),
    }
    Random, "a list of numbers" {
        Value::Numbers(numbers) => Some(Random::new(numbers)),
        Value::Number(number) => Some(Random::new(&[number])),
    }
    Pixel, "a list of 2 whole numbers, counted from 0" {
        Value::Numbers(&[x, y]) => Some(Pixel::new(whole(x)?, whole(y)?)),
    }
}

#[inline]
fn whole(number: f64) -> Option<u32> {
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}

/// Many renderers have only an index for a name.
#[inline]
pub(crate) fn with_name<T>(
    value: &Value<'_>,
    intern: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, String> {
    match *value {
        Value::Text(name) => intern(name),
        Value::Number(index) if index.fract() == 0.0 => intern(&index.to_string()),
        _ => Err(value.is_not("a name")),
    }
}

macro_rules! from_name {
    ($($type:ty => $intern:ident,)*) => {
        $(impl FromValue for $type {
            #[inline]
            fn read(value: &Value<'_>, names: &mut NameTable) -> Result<Self, String> {
                with_name(value, |name| names.within_limit().map(|names| names.$intern(name)))
            }
        })*
    };
}

from_name! {
    ObjectId => object,
    MediumId => medium,
    LightId => light,
}

/// Here `null` is knowledge: vacuum, or no blocker.
impl<T: FromValue> FromValue for Option<T> {
    #[inline]
    fn read(value: &Value<'_>, names: &mut NameTable) -> Result<Self, String> {
        T::read_optional(value, names)
    }

    #[inline]
    fn read_optional(value: &Value<'_>, names: &mut NameTable) -> Result<Option<Self>, String> {
        Self::read(value, names).map(Some)
    }
}
