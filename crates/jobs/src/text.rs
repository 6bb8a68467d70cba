//! Numbers and names as people and shells read them.

use std::path::Path;

pub use pathscope_observe::quote;

/// What must go before the replay command of events that came down a pipe.
pub const PIPE_FROM_RENDERER: &str = "YOUR-RENDERER | ";

/// A file as one word for a shell, which must not be taken for a flag.
pub(crate) fn quote_file(path: &Path) -> String {
    let is_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    format!("{}{}", if is_like_a_flag { "./" } else { "" }, quote(path))
}

/// To four significant digits.
pub fn figure(value: f64) -> String {
    match value.abs() {
        1e-4..1e7 => format!("{value:.*}", (3.0 - value.abs().log10().floor()) as usize),
        size if size == 0.0 || !size.is_finite() => value.to_string(),
        _ => format!("{value:.3e}"),
    }
}

/// Whether a file's name ends in one of these, in any case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions
        .iter()
        .any(|wanted| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted)))
}

/// The index of a name among the known ones, or an error that names the nearest.
pub(crate) fn find_name<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> anyhow::Result<usize> {
    pathscope_observe::names::find(what, name, known).map_err(anyhow::Error::msg)
}
