//! Checked access to the keys of a JSON object.

use std::fmt;

use pathscope_events::Rgb;
use serde_json::{Map, Value};

use super::json::{Json, Mark};
use crate::diagnostic::{Error, Location, Result};

/// A JSON object. One that is absent has only defaults.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    json: &'a Json,
    object: Option<&'a Map<String, Value>>,
    owner: Owner,
    /// Whether reading leaves no mark.
    is_peeking: bool,
    /// Whether it is inside an extension. Elsewhere numbers are 32-bit floats, as vertices are.
    is_extension: bool,
}

/// What messages call the thing that an object is part of.
#[derive(Clone, Copy)]
enum Owner {
    File,
    Entry(&'static str, usize),
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File => f.write_str("the file"),
            Self::Entry(what, index) => write!(f, "{what} {index}"),
        }
    }
}

impl<'a> Fields<'a> {
    pub fn root(json: &'a Json) -> Self {
        Self {
            json,
            object: json.root.as_object(),
            owner: Owner::File,
            is_peeking: false,
            is_extension: false,
        }
    }

    /// The same object, for looking ahead at what may never be used.
    pub fn peeking(self) -> Self {
        Self { is_peeking: true, ..self }
    }

    pub fn absent(self) -> Self {
        Self { object: None, ..self }
    }

    pub fn exists(self) -> bool {
        self.object.is_some()
    }

    pub fn keys(self) -> impl Iterator<Item = &'a str> {
        self.object.into_iter().flat_map(Map::keys).map(String::as_str)
    }

    /// Whether it has a key, which is not marked.
    pub fn has(self, key: &str) -> bool {
        self.peeking().get(key).is_some()
    }

    pub fn get(self, key: &str) -> Option<&'a Value> {
        self.object?.get(key).filter(|value| !value.is_null()).inspect(|value| self.mark(value))
    }

    fn mark(self, value: &Value) {
        if !self.is_peeking {
            self.json.mark(value, Mark::Read);
        }
    }

    /// Marks keys that cannot change the picture, or that have had a warning of their own.
    pub fn ignore<'k>(self, keys: impl IntoIterator<Item = &'k str>) {
        for value in keys.into_iter().filter_map(|key| self.object?.get(key)) {
            self.json.mark(value, Mark::Settled);
        }
    }

    /// Where a key is.
    pub fn place(self, key: &str) -> Location {
        self.peeking()
            .get(key)
            .map_or_else(|| self.json.file.clone(), |value| self.json.place(value))
    }

    /// What is no object is left unread.
    pub fn child(self, key: &str) -> Self {
        let value = self.peeking().get(key).filter(|value| value.is_object());
        Self { object: value.inspect(|value| self.mark(value)).and_then(Value::as_object), ..self }
    }

    pub fn extension(self, name: &str) -> Self {
        Self { is_extension: true, ..self.child("extensions").child(name) }
    }

    pub fn list(self, key: &str) -> Result<&'a [Value]> {
        Ok(self.typed(key, "a list", Value::as_array)?.map_or(&[], Vec::as_slice))
    }

    /// An object in one of its lists. `what` is the word for one.
    pub fn entry(self, key: &str, what: &'static str, index: usize) -> Result<Self> {
        let list = self.list(key)?;
        let missing =
            || self.json.file.error(format!("it uses {what} {index}, but has only {}", list.len()));
        let value = list.get(index).inspect(|value| self.mark(value)).ok_or_else(missing)?;
        let object = value.as_object().ok_or_else(|| self.must_be(key, "a list of objects"))?;
        Ok(Self { object: Some(object), owner: Owner::Entry(what, index), ..self })
    }

    pub fn must_be(self, key: &str, what: &str) -> Error {
        let found =
            self.peeking().get(key).map(|value| format!(", but is {:.40}", value.to_string()));
        self.place(key).error(format!(
            "{key:?} of {} must be {what}{}",
            self.owner,
            found.unwrap_or_default()
        ))
    }

    fn typed<T>(
        self,
        key: &str,
        what: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(|value| read(value).ok_or_else(|| self.must_be(key, what))).transpose()
    }

    pub fn text(self, key: &str) -> Result<Option<&'a str>> {
        self.typed(key, "a string", Value::as_str)
    }

    pub fn name(self) -> Option<&'a str> {
        self.get("name")?.as_str()
    }

    pub fn flag(self, key: &str) -> Result<bool> {
        Ok(self.typed(key, "true or false", Value::as_bool)?.unwrap_or(false))
    }

    pub fn index(self, key: &str) -> Result<Option<usize>> {
        self.typed(key, "a whole number from 0 up", whole)
    }

    pub fn required_index(self, key: &str) -> Result<usize> {
        self.index(key)?.ok_or_else(|| self.must_be(key, "given"))
    }

    pub fn indices(self, key: &str) -> Result<Vec<usize>> {
        let indices: Option<_> = self.list(key)?.iter().map(whole).collect();
        indices.ok_or_else(|| self.must_be(key, "whole numbers from 0 up"))
    }

    fn real(self, value: &Value) -> Option<f64> {
        let number = value.as_f64()?;
        Some(if self.is_extension { number } else { f64::from(number as f32) })
            .filter(|it| it.is_finite())
    }

    pub fn optional_number(self, key: &str) -> Result<Option<f64>> {
        self.typed(key, "a number", |value| self.real(value))
    }

    pub fn required_number(self, key: &str) -> Result<f64> {
        self.optional_number(key)?.ok_or_else(|| self.must_be(key, "given"))
    }

    pub fn number(self, key: &str, default: f64) -> Result<f64> {
        Ok(self.optional_number(key)?.unwrap_or(default))
    }

    pub fn not_negative(self, key: &str, default: f64) -> Result<f64> {
        let read = |value| self.real(value).filter(|number| *number >= 0.0);
        Ok(self.typed(key, "a number from 0 up", read)?.unwrap_or(default))
    }

    pub fn number_list(self, key: &str) -> Result<Option<Vec<f64>>> {
        self.typed(key, "a list of numbers", |list| {
            list.as_array()?.iter().map(|it| self.real(it)).collect()
        })
    }

    pub fn numbers<const N: usize>(self, key: &str, default: [f64; N]) -> Result<[f64; N]> {
        let wrong = |_| self.must_be(key, &format!("{N} numbers"));
        self.number_list(key)?.map_or(Ok(default), |list| list.try_into().map_err(wrong))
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

/// glTF lets an integer be written as `3.0` or `3e0`.
fn whole(value: &Value) -> Option<usize> {
    let as_float =
        || value.as_f64().filter(|it| *it >= 0.0 && it.fract() == 0.0).map(|it| it as u64);
    value.as_u64().or_else(as_float)?.try_into().ok()
}
