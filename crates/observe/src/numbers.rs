//! Numbers as people and programs read them.

use std::borrow::Cow;
use std::fmt;

use pathscope_events::{DVec3, Rgb};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

/// The number to so many significant digits, without trailing zeros.
pub fn rounded(number: f64, digits: usize) -> String {
    let short: f64 = format!("{:.*e}", digits - 1, number + 0.0).parse().unwrap_or(number);
    if short == 0.0 || (1e-4..1e9).contains(&short.abs()) {
        format!("{short}")
    } else {
        format!("{short:e}")
    }
}

/// A number to three significant digits.
pub(crate) fn short(number: f64) -> String {
    rounded(number, 3)
}

/// A share, shown in percent to two significant digits.
pub struct Percent(pub f64);

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = 100.0 * self.0;
        let decimals =
            if percent > 0.0 { (1.0 - percent.log10().floor()).clamp(0.0, 9.0) } else { 0.0 };
        write!(f, "{percent:.*}%", decimals as usize)
    }
}

/// A colour or a vector, shown to three significant digits.
pub(crate) struct Triple(pub DVec3);

impl fmt::Display for Triple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.0.to_array().map(short);
        write!(f, "({x}, {y}, {z})")
    }
}

/// A number in JSON, which has no NaN or infinity. As in the wire format, those are the strings
/// `"nan"`, `"inf"` and `"-inf"`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JsonNumber(pub f64);

impl Serialize for JsonNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            number if number.is_finite() => serializer.serialize_f64(number),
            number => serializer.serialize_str(&number.to_string().to_lowercase()),
        }
    }
}

impl JsonSchema for JsonNumber {
    fn schema_name() -> Cow<'static, str> {
        "JsonNumber".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A number. NaN and the infinities are strings.",
            "anyOf": [{"type": "number"}, {"type": "string", "enum": ["nan", "inf", "-inf"]}],
        })
    }
}

/// A colour in JSON: a list of three [`JsonNumber`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JsonRgb(pub Rgb);

impl Serialize for JsonRgb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_array().map(JsonNumber).serialize(serializer)
    }
}

impl JsonSchema for JsonRgb {
    fn schema_name() -> Cow<'static, str> {
        "JsonRgb".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        <[JsonNumber; 3]>::json_schema(generator)
    }
}
