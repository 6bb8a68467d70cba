//! Reads numbers as `printf` writes them on any system, NaN and infinity included.

/// The number at the start of the bytes, and its length.
#[inline]
pub(crate) fn number_at(bytes: &[u8]) -> Option<(f64, usize)> {
    let (number, length) = fast_float2::parse_partial::<f64, _>(bytes).ok()?;
    Some(match &bytes[length..] {
        // As in `-nan(ind)` and `nan(0x8000)`.
        [b'(', rest @ ..] if number.is_nan() => {
            let note = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            (number, length + if rest.get(note) == Some(&b')') { note + 2 } else { 0 })
        }
        // As in `1.#INF00` and `-1.#IND`, from older Windows compilers.
        [b'#', rest @ ..] if number.abs() == 1.0 => {
            let word = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let factor = if rest.starts_with(b"INF") { f64::INFINITY } else { f64::NAN };
            (number * factor, length + 1 + word)
        }
        _ => (number, length),
    })
}

/// The number that is the whole of a text.
pub(crate) fn quoted_number(text: &str) -> Option<f64> {
    number_at(text.as_bytes()).filter(|&(_, length)| length == text.len()).map(|(number, _)| number)
}
