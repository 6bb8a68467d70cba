//! The part of an address after its question mark.

use std::borrow::Cow;
use std::collections::HashMap;
use std::str::FromStr;

use pathscope_events::Pixel;

use crate::error::Error;

pub(crate) struct Query<'a>(HashMap<Cow<'a, str>, Cow<'a, str>>);

impl<'a> Query<'a> {
    pub fn parse(text: &'a str) -> Self {
        Self(form_urlencoded::parse(text.as_bytes()).collect())
    }

    /// It is empty if the key is absent.
    pub fn text(&self, key: &str) -> &str {
        self.0.get(key).map_or("", |value| value)
    }

    pub fn number<T: FromStr>(&self, key: &str) -> Result<T, Error> {
        self.text(key).parse().map_err(|_| Error::Invalid(format!("{key} must be a whole number")))
    }

    pub fn pixel(&self) -> Result<Pixel, Error> {
        Ok(Pixel::new(self.number("x")?, self.number("y")?))
    }
}
