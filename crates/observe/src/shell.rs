//! Words as a shell reads them.

use std::ffi::OsStr;

/// One word for a shell. It holds no control character, so it can be shown as it is.
pub fn quote(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let printable = word.to_str().filter(|text| !text.contains(char::is_control));
    match printable.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
