//! Scans one line of JSON as `printf` writes it, with NaN and infinity bare.

use std::borrow::Cow;

use crate::number::{number_at, quoted_number};
use crate::value::{Value, excerpt};

/// No field holds more numbers than four. The rest are only for messages.
const MAX_NUMBERS: usize = 8;

/// Why a line cannot be scanned.
pub(super) enum ScanError {
    /// The line ends before its JSON does.
    Cut,
    Other(String),
}

impl ScanError {
    pub fn into_message(self) -> String {
        match self {
            Self::Cut => {
                "the line ends in the middle of its JSON; each line holds one whole object".into()
            }
            Self::Other(message) => message,
        }
    }
}

impl From<String> for ScanError {
    fn from(message: String) -> Self {
        Self::Other(message)
    }
}

pub(super) type Scan<T> = Result<T, ScanError>;

pub(super) struct Scanner<'a> {
    line: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { line, at: 0 }
    }

    /// Calls `member` with each key of an object. It must scan the key's value.
    #[inline]
    pub fn object(&mut self, mut member: impl FnMut(&mut Self, &str) -> Scan<()>) -> Scan<()> {
        self.sequence(*b"{}", "a JSON object", "',' or '}'", |scanner| {
            let key = scanner.string()?;
            scanner.expect(b':', "':'")?;
            member(scanner, &key)
        })
    }

    /// Calls `item` to scan each item of a list.
    #[inline]
    pub fn list(&mut self, item: impl FnMut(&mut Self) -> Scan<()>) -> Scan<()> {
        self.sequence(*b"[]", "a list", "',' or ']'", item)
    }

    #[inline]
    fn sequence(
        &mut self,
        [open, close]: [u8; 2],
        what: &str,
        after_item: &str,
        mut item: impl FnMut(&mut Self) -> Scan<()>,
    ) -> Scan<()> {
        self.expect(open, what)?;
        // A comma after the last item is what a loop around `printf` leaves.
        while !self.take(close) {
            item(self)?;
            if !self.take(b',') {
                return self.expect(close, after_item);
            }
        }
        Ok(())
    }

    /// Scans any value, and lends it to `use_value`.
    #[inline]
    pub fn value<T>(&mut self, use_value: impl FnOnce(&Value<'_>) -> Result<T, String>) -> Scan<T> {
        let (text, mut numbers);
        let value = match self.peek() {
            Some(b'"') => {
                text = self.string()?;
                Value::Text(&text)
            }
            Some(b'[') => {
                numbers = [0.0; MAX_NUMBERS];
                self.numbers(&mut numbers)?
                    .map_or(Value::Nested, |count| Value::Numbers(&numbers[..count]))
            }
            _ => self.atom()?,
        };
        Ok(use_value(&value)?)
    }

    pub fn skip(&mut self) -> Scan<()> {
        self.value(|_| Ok(()))
    }

    /// Fails if anything is left on the line.
    #[inline]
    pub fn finish(&mut self) -> Scan<()> {
        match self.peek() {
            None => Ok(()),
            Some(_) => Err(self.describe("the end of the line")),
        }
    }

    /// How many numbers were kept, unless the list holds something else.
    #[inline]
    fn numbers(&mut self, numbers: &mut [f64; MAX_NUMBERS]) -> Scan<Option<usize>> {
        let (mut count, mut only_numbers) = (0, true);
        self.list(|scanner| {
            let number = match scanner.number() {
                None if scanner.peek() == Some(b'"') => quoted_number(&scanner.string()?),
                // This is how `JSON.stringify` writes NaN.
                None => matches!(scanner.atom()?, Value::Null).then_some(f64::NAN),
                number => number,
            };
            only_numbers &= number.is_some();
            if let (Some(slot), Some(number)) = (numbers.get_mut(count), number) {
                (*slot, count) = (number, count + 1);
            }
            Ok(())
        })?;
        Ok(only_numbers.then_some(count))
    }

    #[inline]
    fn number(&mut self) -> Option<f64> {
        let (number, length) = number_at(&self.line.as_bytes()[self.at..])?;
        self.at += length;
        Some(number)
    }

    /// A value that is not a string. Lists and objects are passed over.
    #[inline]
    fn atom(&mut self) -> Scan<Value<'static>> {
        let rest = &self.line.as_bytes()[self.at..];
        let (value, length) = match rest {
            [b'[' | b'{', ..] => return self.pass_nested().map(|()| Value::Nested),
            [b't', b'r', b'u', b'e', ..] => (Value::Flag(true), 4),
            [b'f', b'a', b'l', b's', b'e', ..] => (Value::Flag(false), 5),
            [b'n', b'u', b'l', b'l', ..] => (Value::Null, 4),
            _ => return self.number().map(Value::Number).ok_or_else(|| self.unexpected("a value")),
        };
        self.at += length;
        Ok(value)
    }

    /// Counts brackets, so that no depth can overflow the stack.
    fn pass_nested(&mut self) -> Scan<()> {
        let mut depth = 0_usize;
        loop {
            match self.peek().ok_or(ScanError::Cut)? {
                b'"' => {
                    self.string()?;
                    continue;
                }
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                _ => {}
            }
            self.at += 1;
            if depth == 0 {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    pub fn string(&mut self) -> Scan<Cow<'a, str>> {
        self.expect(b'"', "a string in double quotes")?;
        let rest = &self.line[self.at..];
        match memchr::memchr2(b'"', b'\\', rest.as_bytes()) {
            Some(length) if rest.as_bytes()[length] == b'"' => {
                self.at += length + 1;
                Ok(rest[..length].into())
            }
            _ => self.escaped_string(),
        }
    }

    #[cold]
    fn escaped_string(&mut self) -> Scan<Cow<'a, str>> {
        let (start, bytes) = (self.at, self.line.as_bytes());
        loop {
            match bytes.get(self.at).ok_or(ScanError::Cut)? {
                b'"' => break,
                b'\\' => self.at += 2,
                _ => self.at += 1,
            }
        }
        self.at += 1;
        let text = &self.line[start..self.at - 1];
        // `%s` does not escape the backslashes of a file's name, so bad escapes are left as they are.
        Ok(serde_json::from_str::<String>(&self.line[start - 1..self.at])
            .map_or(text.into(), Cow::Owned))
    }

    /// The next byte that is not blank.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.line.as_bytes().get(self.at)? {
                b' ' | b'\t' | b'\r' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline]
    fn take(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    #[inline]
    fn expect(&mut self, byte: u8, expected: &str) -> Scan<()> {
        if self.take(byte) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> ScanError {
        let is_last_word = !self.line[self.at..].contains([',', ']', '}', '"']);
        if is_last_word && self.at > 0 { ScanError::Cut } else { self.describe(expected) }
    }

    #[cold]
    fn describe(&self, expected: &str) -> ScanError {
        let (column, found) =
            (self.line[..self.at].chars().count() + 1, excerpt(&self.line[self.at..]));
        ScanError::Other(format!("expected {expected} at column {column}, found `{found}`"))
    }
}
