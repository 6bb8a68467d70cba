//! The syntax of MTL files.

use pathscope_events::Rgb;

use crate::diagnostic::{Location, Result};

/// What follows one `newmtl`.
pub(super) struct MtlMaterial {
    pub name: String,
    pub statements: Vec<Statement>,
}

pub(super) struct Statement {
    /// As it is written. Its case means nothing.
    pub keyword: String,
    pub rest: String,
    pub at: Location,
}

pub(super) fn parse(text: &str, file: &Location) -> Result<Vec<MtlMaterial>> {
    let mut definitions: Vec<MtlMaterial> = Vec::new();
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let ((keyword, rest), at) = (split_word(line), file.line(number));
        if keyword.eq_ignore_ascii_case("newmtl") {
            definitions.push(MtlMaterial { name: rest.into(), statements: Vec::new() });
        } else if !keyword.is_empty() && !keyword.starts_with('#') {
            let Some(definition) = definitions.last_mut() else {
                return Err(at.error(format!("{keyword:.24} comes before any \"newmtl\"")));
            };
            definition.statements.push(Statement {
                keyword: keyword.into(),
                rest: rest.into(),
                at,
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
    /// The last statement with this keyword.
    pub fn get(&self, keyword: &str) -> Option<&Statement> {
        self.statements.iter().rfind(|statement| statement.keyword.eq_ignore_ascii_case(keyword))
    }

    pub fn number(&self, keyword: &str) -> Result<Option<f64>> {
        Ok(self.color(keyword)?.map(|color| color.x))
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

    /// One number or three. Negative ones count as 0.
    pub fn color(&self) -> Result<Rgb> {
        let number = |word: &str| {
            let number = word.parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| self.at.error(format!("{word:?} is not a number")))
        };
        let words = self.rest.split('#').next().unwrap_or_default().split_whitespace();
        match words.map(number).collect::<Result<Vec<_>>>()?[..] {
            [grey] => Ok(Rgb::splat(grey.max(0.0))),
            // Some exporters add an alpha.
            [r, g, b] | [r, g, b, _] => Ok(Rgb::new(r, g, b).max(Rgb::ZERO)),
            _ => Err(self.at.error(format!("{} needs one number or three", self.keyword))),
        }
    }
}
