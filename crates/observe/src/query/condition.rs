//! Conditions on whole paths, such as `depth >= 8 and not hit('floor')`.

use std::fmt;
use std::sync::Arc;

use pathscope_events::{Header, Path, Reason};

use super::cursor::{Cursor, Name, Parsed, QueryError, is_in_word};
use super::words::{NameKind, Quantity, Subject, WORDS, Word, radiance};
use crate::names::KnownNames;

type Comparison = fn(&f64, &f64) -> bool;

/// `<=` comes before `<`, which it starts with.
const COMPARISONS: [(&str, Comparison); 7] = [
    ("<=", f64::le),
    (">=", f64::ge),
    ("==", f64::eq),
    ("!=", f64::ne),
    ("<", f64::lt),
    (">", f64::gt),
    ("=", f64::eq),
];

const ENDS: [Option<Reason>; 5] = [
    Some(Reason::NoHit),
    Some(Reason::Absorbed),
    Some(Reason::Roulette),
    Some(Reason::MaxDepth),
    None,
];

/// A test of a whole path, whether it carries light or not. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Condition {
    text: Arc<str>,
    test: Arc<Test>,
}

#[derive(Debug)]
enum Test {
    Any(Vec<Test>),
    All(Vec<Test>),
    Not(Box<Test>),
    Compare(Quantity, Comparison, f64),
    Ends(Option<Reason>),
    Meets(NameKind, Subject, Name),
    Nan,
}

impl Condition {
    /// Reads a condition.
    pub fn parse(text: &str) -> Result<Self, QueryError> {
        let mut cursor = Cursor::new(text)?;
        let test = any(&mut cursor)?;
        match cursor.peek() {
            None => Ok(Self { text: text.into(), test: Arc::new(test) }),
            Some(_) => Err(cursor.expected("`and`, `or` or the end")),
        }
    }

    /// Refuses a name that the header lacks. The header must hold all names.
    pub fn check_names(&self, header: &Header) -> Result<(), QueryError> {
        self.check_names_in(&KnownNames::new(header))
    }

    /// The same, in a time that does not grow with the scene.
    pub fn check_names_in(&self, known: &KnownNames<'_>) -> Result<(), QueryError> {
        self.test.check_names(known)
    }

    /// Whether it reads a field that is filled only for an observer that wants costly fields.
    pub fn wants_costly_fields(&self) -> bool {
        self.test.asks_for_blocker()
    }

    /// Whether the path passes. It does not allocate.
    pub fn holds(&self, path: &Path<'_>) -> bool {
        self.test.holds(path)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Test {
    fn holds(&self, path: &Path<'_>) -> bool {
        match self {
            Self::Any(tests) => tests.iter().any(|test| test.holds(path)),
            Self::All(tests) => tests.iter().all(|test| test.holds(path)),
            Self::Not(test) => !test.holds(path),
            Self::Compare(quantity, comparison, number) => comparison(&quantity(path), number),
            Self::Ends(reason) => path.terminal().map(|terminal| terminal.reason) == *reason,
            Self::Meets(_, subject, name) => {
                let mut subjects = path.events().iter().filter_map(subject);
                subjects.any(|subject| subject.name_in(path.header()) == Some(&name.text))
            }
            Self::Nan => !radiance(path).is_finite(),
        }
    }

    fn asks_for_blocker(&self) -> bool {
        match self {
            Self::Any(tests) | Self::All(tests) => tests.iter().any(Self::asks_for_blocker),
            Self::Not(test) => test.asks_for_blocker(),
            _ => matches!(self, Self::Meets(NameKind::Blockers, ..)),
        }
    }

    fn check_names(&self, known: &KnownNames<'_>) -> Parsed<()> {
        match self {
            Self::Any(tests) | Self::All(tests) => {
                tests.iter().try_for_each(|test| test.check_names(known))
            }
            Self::Not(test) => test.check_names(known),
            Self::Meets(names, _, name) => match names {
                NameKind::Objects | NameKind::Blockers => name.check("object", &[&known.objects]),
                NameKind::Lights => name.check("light", &[&known.lights]),
                NameKind::Media => name.check("medium", &[&known.media]),
            },
            _ => Ok(()),
        }
    }
}

fn any(cursor: &mut Cursor) -> Parsed<Test> {
    let all = |cursor: &mut Cursor| list(cursor, "and", negation).map(Test::All);
    list(cursor, "or", all).map(Test::Any)
}

fn list(
    cursor: &mut Cursor,
    word: &str,
    item: fn(&mut Cursor) -> Parsed<Test>,
) -> Parsed<Vec<Test>> {
    let mut items = vec![item(cursor)?];
    while cursor.eat(word) {
        items.push(item(cursor)?);
    }
    Ok(items)
}

fn negation(cursor: &mut Cursor) -> Parsed<Test> {
    let mut is_negated = false;
    while cursor.eat("not") {
        is_negated = !is_negated;
    }
    let test = if cursor.open()? {
        let inner = any(cursor)?;
        cursor.close()?;
        inner
    } else {
        simple(cursor)?
    };
    Ok(if is_negated { Test::Not(Box::new(test)) } else { test })
}

fn simple(cursor: &mut Cursor) -> Parsed<Test> {
    let word = cursor.word(is_in_word);
    if word.text.is_empty() {
        return Err(cursor.expected("a test, such as `depth >= 8`"));
    }
    match WORDS[word.find("test", WORDS.iter().map(|(name, _)| *name))?].1 {
        Word::Quantity(quantity) => {
            let comparison = COMPARISONS.into_iter().find(|(sign, _)| cursor.eat(sign));
            let (_, comparison) =
                comparison.ok_or_else(|| cursor.expected("<, <=, ==, !=, >= or >"))?;
            let Name { text, column } = cursor.word(|c| is_in_word(c) || "+-.".contains(c));
            let number = text.parse().ok().filter(|number: &f64| !number.is_nan());
            let number = number.ok_or_else(|| QueryError::new(column, "expected a number"))?;
            Ok(Test::Compare(quantity, comparison, number))
        }
        Word::Function(names, subject) => {
            cursor.expect("(")?;
            let name = cursor.quoted()?.ok_or_else(|| cursor.expected("a 'name' in quotes"))?;
            cursor.expect(")").map(|()| Test::Meets(names, subject, name))
        }
        Word::Terminal => {
            let sign = ["==", "=", "!="].into_iter().find(|sign| cursor.eat(sign));
            let sign = sign.ok_or_else(|| cursor.expected("== or !="))?;
            let reason = cursor.quoted()?.unwrap_or_else(|| cursor.word(is_in_word));
            let known = ENDS.iter().map(|end| end.map_or("unfinished", Reason::name));
            let test = Test::Ends(ENDS[reason.find("terminal", known)?]);
            Ok(if sign == "!=" { Test::Not(Box::new(test)) } else { test })
        }
        Word::Nan => Ok(Test::Nan),
    }
}
