//! Translates a light path expression to a regular expression over bytes.
//!
//! A vertex is two bytes: its [`VertexKind`], and its label. That is 0, or one more than the index of its
//! name among those that the expression mentions.

use std::array;
use std::collections::BTreeMap;
use std::fmt::Write;

use super::cursor::{Cursor, Name, Parsed, QueryError};
use super::vertex::VertexKind;

const LABELS: usize = 256;
const MOST_REPEATS: u32 = 1000;
const ALL_KINDS: u16 = (1 << VertexKind::LETTERS.len()) - 1;

/// The letters of the three slots of `<...>`, and what errors call them.
const SLOTS: [(&str, &str); 3] = [
    ("CRTVLOB", "an event type (C, R, T, V, L, O, B)"),
    ("DGSs", "a scattering type (D, G, S, s)"),
    ("", "a 'name'"),
];

/// A set of vertices: for each label, a bit for each kind.
#[derive(Clone, Copy)]
struct Set([u16; LABELS]);

impl Set {
    const ALL: Self = Self([ALL_KINDS; LABELS]);

    fn join(self, other: Self, join: impl Fn(u16, u16) -> u16) -> Self {
        Self(array::from_fn(|label| join(self.0[label], other.0[label])))
    }

    fn pattern(&self) -> String {
        let mut labels_of = BTreeMap::<u16, Vec<usize>>::new();
        for (label, kinds) in self.0.iter().enumerate() {
            labels_of.entry(*kinds).or_default().push(label);
        }
        let choices = labels_of.iter().map(|(kinds, labels)| {
            let kinds: Vec<_> = (0..16).filter(|kind| kinds >> kind & 1 == 1).collect();
            byte_class(&kinds) + &byte_class(labels)
        });
        format!("(?:{})", choices.collect::<Vec<_>>().join("|"))
    }
}

fn byte_class(sorted: &[usize]) -> String {
    let mut ranges = String::new();
    for run in sorted.chunk_by(|a, b| a + 1 == *b) {
        _ = write!(ranges, r"\x{:02x}-\x{:02x}", run[0], run[run.len() - 1]);
    }
    if sorted.is_empty() { r"[^\x00-\xff]".into() } else { format!("[{ranges}]") }
}

/// The regular expression, and the names behind its labels.
pub(super) fn translate(text: &str) -> Parsed<(String, Vec<Name>)> {
    let mut parser = Parser { cursor: Cursor::new(text)?, names: Vec::new() };
    let pattern = parser.sequence()?;
    match parser.cursor.peek() {
        None => Ok((pattern, parser.names)),
        Some(_) => Err(QueryError::new(parser.cursor.column(), "this `)` closes nothing")),
    }
}

struct Parser {
    cursor: Cursor,
    names: Vec<Name>,
}

impl Parser {
    fn sequence(&mut self) -> Parsed<String> {
        let mut pattern = self.choice()?;
        while !matches!(self.cursor.peek(), None | Some(')')) {
            pattern += &self.choice()?;
        }
        Ok(pattern)
    }

    fn choice(&mut self) -> Parsed<String> {
        let mut choices = vec![self.repetition()?];
        while self.cursor.eat("|") {
            choices.push(self.repetition()?);
        }
        Ok(format!("(?:{})", choices.join("|")))
    }

    fn repetition(&mut self) -> Parsed<String> {
        let mut pattern = if self.cursor.open()? {
            let inner = self.sequence()?;
            self.cursor.close()?;
            inner
        } else {
            self.one_of(Self::vertex)?.pattern()
        };
        while let Some(sign @ ('*' | '+' | '?' | '{')) = self.cursor.peek() {
            self.cursor.advance();
            let repeat = if sign == '{' { self.counts()? } else { sign.into() };
            pattern = format!("(?:{pattern}){repeat}");
        }
        Ok(pattern)
    }

    /// The rest of `{n}`, `{n,}` or `{n,m}`.
    fn counts(&mut self) -> Parsed<String> {
        let least = self.count(0)?;
        let most = match (self.cursor.eat(","), self.cursor.peek()) {
            (false, _) => least.to_string(),
            (true, Some('}')) => String::new(),
            (true, _) => self.count(least)?.to_string(),
        };
        self.cursor.expect("}")?;
        Ok(format!("{{{least},{most}}}"))
    }

    fn count(&mut self, least: u32) -> Parsed<u32> {
        let Name { text, column } = self.cursor.word(|letter| letter.is_ascii_digit());
        text.parse().ok().filter(|count| (least..=MOST_REPEATS).contains(count)).ok_or_else(|| {
            QueryError::new(column, format!("expected a count from {least} to {MOST_REPEATS}"))
        })
    }

    /// One item, or several in `[...]` or `[^...]`.
    fn one_of(&mut self, item: impl Fn(&mut Self) -> Parsed<Set>) -> Parsed<Set> {
        let column = self.cursor.column();
        if !self.cursor.eat("[") {
            return item(self);
        }
        let is_negated = self.cursor.eat("^");
        let mut set = item(self)?;
        while !self.cursor.eat("]") {
            if self.cursor.peek().is_none() {
                return Err(QueryError::new(column, "this `[` is never closed"));
            }
            set = set.join(item(self)?, |a, b| a | b);
        }
        Ok(if is_negated { Set::ALL.join(set, |all, these| all & !these) } else { set })
    }

    fn vertex(&mut self) -> Parsed<Set> {
        let column = self.cursor.column();
        if !self.cursor.eat("<") {
            let what = "a vertex (C, R, T, V, L, O, B, D, G, S, s, `.`, <...> or a 'name')";
            return self.simple("CRTVLOBDGSs", true, what);
        }
        let mut set = Set::ALL;
        for (slot, (letters, what)) in SLOTS.into_iter().enumerate() {
            let is_of_later_slot = |letter| {
                slot < 2 && "'\"".contains(letter) || slot < 1 && SLOTS[1].0.contains(letter)
            };
            match self.cursor.peek() {
                None => return Err(QueryError::new(column, "this `<` is never closed")),
                Some('>') => break,
                Some(letter) if is_of_later_slot(letter) => {}
                Some(_) => {
                    let these = self.one_of(|parser| parser.simple(letters, slot > 0, what))?;
                    set = set.join(these, |a, b| a & b);
                }
            }
        }
        self.cursor.expect(">").map(|()| set)
    }

    /// A dot, one of some letters, or a name.
    fn simple(&mut self, letters: &str, takes_name: bool, what: &str) -> Parsed<Set> {
        if self.cursor.eat(".") {
            return Ok(Set::ALL);
        }
        if let Some(letter) = self.cursor.peek().filter(|&letter| letters.contains(letter)) {
            self.cursor.advance();
            let bit = |(kind, letters): (usize, &&str)| u16::from(letters.contains(letter)) << kind;
            return Ok(Set([VertexKind::LETTERS.iter().enumerate().map(bit).sum(); LABELS]));
        }
        let name = if takes_name { self.cursor.quoted()? } else { None };
        let name = name.ok_or_else(|| self.cursor.expected(what))?;
        let label = self.label(name)?;
        Ok(Set(array::from_fn(|other| if other == label { ALL_KINDS } else { 0 })))
    }

    fn label(&mut self, name: Name) -> Parsed<usize> {
        if let Some(index) = self.names.iter().position(|known| known.text == name.text) {
            return Ok(index + 1);
        }
        if self.names.len() == LABELS - 1 {
            let message = format!("an expression has at most {} different names", LABELS - 1);
            return Err(QueryError::new(name.column, message));
        }
        self.names.push(name);
        Ok(self.names.len())
    }
}
