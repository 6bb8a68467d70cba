//! Checked access to untyped JSON, which is how extensions arrive.

use pathscope_events::Rgb;
use serde_json::{Map, Value};

use crate::diagnostic::{Error, Location, Result};

/// A JSON object. One that is absent has only defaults.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    object: Option<&'a Map<String, Value>>,
    /// What messages call the thing that the object is part of.
    owner: &'a str,
    at: &'a Location,
}

impl<'a> Fields<'a> {
    pub fn new(object: Option<&'a Map<String, Value>>, owner: &'a str, at: &'a Location) -> Self {
        Self { object, owner, at }
    }

    pub fn exists(self) -> bool {
        self.object.is_some()
    }

    pub fn keys(self) -> impl Iterator<Item = &'a String> {
        self.object.into_iter().flat_map(Map::keys)
    }

    pub fn get(self, key: &str) -> Option<&'a Value> {
        self.object?.get(key).filter(|value| !value.is_null())
    }

    pub fn child(self, key: &str) -> Self {
        Self { object: self.get(key).and_then(Value::as_object), ..self }
    }

    pub fn extension(self, name: &str) -> Self {
        self.child("extensions").child(name)
    }

    pub fn must_be(self, key: &str, what: &str) -> Error {
        self.at.error(format!("{key:?} of {} must be {what}", self.owner))
    }

    fn typed<T>(
        self,
        key: &str,
        what: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(|value| read(value).ok_or_else(|| self.must_be(key, what))).transpose()
    }

    pub fn index(self, key: &str) -> Result<Option<usize>> {
        self.typed(key, "an index", |value| value.as_u64()?.try_into().ok())
    }

    pub fn number(self, key: &str, default: f64) -> Result<f64> {
        Ok(self.typed(key, "a number", Value::as_f64)?.unwrap_or(default))
    }

    pub fn not_negative(self, key: &str, default: f64) -> Result<f64> {
        let read = |value: &Value| value.as_f64().filter(|number| *number >= 0.0);
        Ok(self.typed(key, "a number from 0 up", read)?.unwrap_or(default))
    }

    pub fn numbers<const N: usize>(self, key: &str, default: [f64; N]) -> Result<[f64; N]> {
        let read = |value: &Value| {
            value.as_array()?.iter().map(Value::as_f64).collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        Ok(self.typed(key, &format!("{N} numbers"), read)?.unwrap_or(default))
    }

    /// `N` numbers from 0 up, which are all 1 by default.
    pub fn factors<const N: usize>(self, key: &str) -> Result<[f64; N]> {
        let factors = self.numbers(key, [1.0; N])?;
        let is_sound = factors.iter().all(|factor| *factor >= 0.0);
        if is_sound { Ok(factors) } else { Err(self.must_be(key, "numbers from 0 up")) }
    }

    /// White by default.
    pub fn color(self, key: &str) -> Result<Rgb> {
        self.factors(key).map(Rgb::from_array)
    }
}
