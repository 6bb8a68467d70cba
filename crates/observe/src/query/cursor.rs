//! Reading a query letter by letter, and saying where it is wrong.

use rustc_hash::FxHashSet;

/// These bound the time and the stack that a query can take.
const MOST_LETTERS: usize = 4096;
const MOST_NESTING: usize = 32;

/// What is wrong with an expression or a condition.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {message}")]
#[non_exhaustive]
pub struct QueryError {
    /// Where, in characters from 1.
    pub column: usize,
    /// The cause.
    pub message: String,
}

impl QueryError {
    pub(super) fn new(column: usize, message: impl Into<String>) -> Self {
        Self { column, message: message.into() }
    }
}

pub(super) type Parsed<T> = Result<T, QueryError>;

/// A word of a query, and its column.
#[derive(Clone, Debug)]
pub(super) struct Name {
    pub text: String,
    pub column: usize,
}

impl Name {
    /// The name's index among the known ones, or an error that gives the nearest.
    pub fn find<'a>(
        &self,
        what: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Parsed<usize> {
        crate::names::find(what, &self.text, known)
            .map_err(|problem| QueryError::new(self.column, problem))
    }

    /// Refuses a name that is in none of these sets.
    pub fn check(&self, what: &str, known: &[&FxHashSet<&str>]) -> Parsed<()> {
        if known.iter().any(|names| names.contains(&*self.text)) {
            return Ok(());
        }
        let all = known.iter().flat_map(|names| names.iter().copied());
        Err(QueryError::new(self.column, crate::names::unknown(what, &self.text, all)))
    }
}

/// A place in a query. It skips white space, except within quotes and words.
pub(super) struct Cursor {
    letters: Vec<char>,
    index: usize,
    nesting: usize,
}

impl Cursor {
    pub fn new(text: &str) -> Parsed<Self> {
        let letters: Vec<_> = text.chars().take(MOST_LETTERS + 1).collect();
        if letters.len() > MOST_LETTERS {
            let message = format!("a query has at most {MOST_LETTERS} characters");
            return Err(QueryError::new(letters.len(), message));
        }
        Ok(Self { letters, index: 0, nesting: 0 })
    }

    pub fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.letters.get(self.index).copied()
    }

    pub fn column(&mut self) -> usize {
        self.peek();
        self.index + 1
    }

    pub fn advance(&mut self) {
        self.index += 1;
    }

    /// Takes this text, if it comes next. A word must be whole.
    pub fn eat(&mut self, text: &str) -> bool {
        self.peek();
        let mut rest = self.letters[self.index..].iter().copied();
        let found = text.chars().all(|letter| rest.next() == Some(letter))
            && !(text.ends_with(is_in_word) && rest.next().is_some_and(is_in_word));
        self.index += if found { text.len() } else { 0 };
        found
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    /// An error at the next letter.
    pub fn expected(&mut self, what: &str) -> QueryError {
        let found = self.peek().map_or("the end".into(), |c| format!("`{}`", c.escape_debug()));
        QueryError::new(self.column(), format!("expected {what}, but found {found}"))
    }

    /// The letters from here that pass a test. There may be none.
    pub fn word(&mut self, test: impl Fn(char) -> bool) -> Name {
        Name { column: self.column(), text: self.take_while(test) }
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> String {
        let start = self.index;
        self.index += self.letters[start..].iter().take_while(|&&letter| test(letter)).count();
        self.letters[start..self.index].iter().collect()
    }

    /// A name in single or double quotes, if one comes next.
    pub fn quoted(&mut self) -> Parsed<Option<Name>> {
        let Some(quote @ ('\'' | '"')) = self.peek() else { return Ok(None) };
        let column = self.column();
        self.advance();
        let text = self.take_while(|letter| letter != quote);
        if self.index == self.letters.len() {
            return Err(QueryError::new(column, "this quote is never closed"));
        }
        self.advance();
        Ok(Some(Name { text, column }))
    }

    /// Takes an opening bracket, if one comes next.
    pub fn open(&mut self) -> Parsed<bool> {
        if self.peek() == Some('(') && self.nesting == MOST_NESTING {
            let message = format!("brackets nest at most {MOST_NESTING} deep");
            return Err(QueryError::new(self.column(), message));
        }
        let found = self.eat("(");
        self.nesting += usize::from(found);
        Ok(found)
    }

    pub fn close(&mut self) -> Parsed<()> {
        self.nesting -= 1;
        self.expect(")")
    }
}

pub(super) fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
