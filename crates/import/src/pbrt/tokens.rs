//! Splits pbrt's text into words, strings and brackets.

use std::borrow::Cow;
use std::fmt;

use crate::diagnostic::{Location, Result};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A directive, a number, `true` or `false`.
    Word(&'a str),
    Quoted(Cow<'a, str>),
    Open,
    Close,
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "{word:?}"),
            Self::Quoted(text) => write!(f, "the string {text:?}"),
            Self::Open => f.write_str("\"[\""),
            Self::Close => f.write_str("\"]\""),
            Self::End => f.write_str("the end of the file"),
        }
    }
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    file: Location,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, file: Location) -> Self {
        Self { rest: text, file, line: 1 }
    }

    /// The line of the token that was last taken or looked at.
    pub fn at(&self) -> Location {
        self.file.line(self.line)
    }

    pub fn comes_next(&mut self, start: char) -> bool {
        self.skip_blanks();
        self.rest.starts_with(start)
    }

    pub fn take(&mut self) -> Result<Token<'a>> {
        self.skip_blanks();
        let (token, length) = match self.rest.as_bytes().first() {
            None => (Token::End, 0),
            Some(b'[') => (Token::Open, 1),
            Some(b']') => (Token::Close, 1),
            Some(b'"') => self.quoted()?,
            Some(_) => {
                let ends_word =
                    |letter| is_blank(letter) || matches!(letter, '[' | ']' | '"' | '#');
                let length = self.rest.find(ends_word).unwrap_or(self.rest.len());
                (Token::Word(&self.rest[..length]), length)
            }
        };
        self.rest = &self.rest[length..];
        Ok(token)
    }

    fn skip_blanks(&mut self) {
        let (mut length, mut in_comment) = (0, false);
        for letter in self.rest.chars() {
            match letter {
                '\n' => (self.line, in_comment) = (self.line + 1, false),
                '#' => in_comment = true,
                _ if in_comment || is_blank(letter) => {}
                _ => break,
            }
            length += letter.len_utf8();
        }
        self.rest = &self.rest[length..];
    }

    /// Only quotes and backslashes can be escaped, so that Windows paths keep their meaning.
    fn quoted(&self) -> Result<(Token<'a>, usize)> {
        let mut end = 1;
        loop {
            match self.rest.as_bytes()[end..] {
                [b'"', ..] => break,
                [b'\\', b'"' | b'\\', ..] => end += 2,
                [] | [b'\n', ..] => return Err(self.at().error("a string has no closing quote")),
                _ => end += 1,
            }
        }
        let mut text = Cow::from(&self.rest[1..end]);
        if text.contains('\\') {
            text = text.replace("\\\"", "\"").replace("\\\\", "\\").into();
        }
        Ok((Token::Quoted(text), end + 1))
    }
}

/// Text from web pages has no-break spaces.
fn is_blank(letter: char) -> bool {
    letter <= ' ' || letter == '\u{a0}'
}
