//! The syntax of MTL files.

use std::cell::Cell;

use pathscope_events::Rgb;

use crate::diagnostic::{Location, Result};

/// What follows one `newmtl`.
pub(super) struct MtlMaterial {
    pub name: String,
    pub at: Location,
    pub statements: Vec<Statement>,
}

pub(super) struct Statement {
    /// As it is written. Its case means nothing.
    pub keyword: String,
    pub rest: String,
    pub at: Location,
    is_read: Cell<bool>,
}

pub(super) fn parse(text: &str, file: &Location) -> Result<Vec<MtlMaterial>> {
    let mut definitions: Vec<MtlMaterial> = Vec::new();
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let ((keyword, rest), at) = (split_word(line), file.line(number));
        if keyword.eq_ignore_ascii_case("newmtl") {
            definitions.push(MtlMaterial { name: rest.into(), at, statements: Vec::new() });
        } else if !keyword.is_empty() && !keyword.starts_with('#') {
            let Some(definition) = definitions.last_mut() else {
                return Err(at.error(format!("{keyword:.24} comes before any \"newmtl\"")));
            };
            definition.statements.push(Statement {
                keyword: keyword.into(),
                rest: rest.into(),
                at,
                is_read: Cell::new(false),
            });
        }
    }
    Ok(definitions)
}

/// The first word and what follows it.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A name may hold a `#`, so this is only the second guess at one.
pub(super) fn without_comment(text: &str) -> &str {
    let comment = text.find(" #").or_else(|| text.find("\t#"));
    text[..comment.unwrap_or(text.len())].trim_end()
}

impl MtlMaterial {
    /// The last statement with this keyword, which is marked as read.
    pub fn get(&self, keyword: &str) -> Option<&Statement> {
        self.peek(keyword).inspect(|statement| statement.is_read.set(true))
    }

    /// Marks statements that cannot change the picture, given the others.
    pub fn ignore(&self, keywords: &[&str]) {
        keywords.iter().for_each(|keyword| _ = self.get(keyword));
    }

    /// Those that nothing has read, but for those that a later one replaces.
    pub fn unread(&self) -> Vec<&Statement> {
        let mut seen = rustc_hash::FxHashSet::default();
        let latest =
            self.statements.iter().rev().filter(|it| seen.insert(it.keyword.to_lowercase()));
        let mut unread: Vec<_> = latest.filter(|it| !it.is_read.get() || it.is_exotic()).collect();
        unread.reverse();
        unread
    }

    pub fn peek(&self, keyword: &str) -> Option<&Statement> {
        self.statements.iter().rfind(|statement| statement.keyword.eq_ignore_ascii_case(keyword))
    }

    pub fn number(&self, keyword: &str) -> Result<Option<f64>> {
        Ok(self.color(keyword)?.map(|color| color.x.max(0.0)))
    }

    pub fn color(&self, keyword: &str) -> Result<Option<Rgb>> {
        self.get(keyword).filter(|s| !s.is_exotic()).map(Statement::color).transpose()
    }
}

impl Statement {
    /// Whether it has one of the forms that only Wavefront's own programs wrote.
    pub fn is_exotic(&self) -> bool {
        ["spectral", "xyz", "-halo"].contains(&split_word(&self.rest).0)
    }

    /// One number or three.
    pub fn color(&self) -> Result<Rgb> {
        let number = |word: &str| {
            let number = word.parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| self.at.error(format!("{word:?} is not a number")))
        };
        let words = self.rest.split('#').next().unwrap_or_default().split_whitespace();
        match words.map(number).collect::<Result<Vec<_>>>()?[..] {
            [grey] => Ok(Rgb::splat(grey)),
            // Some exporters add an alpha.
            [r, g, b] | [r, g, b, _] => Ok(Rgb::new(r, g, b)),
            _ => Err(self.at.error(format!("{} needs one number or three", self.keyword))),
        }
    }
}
