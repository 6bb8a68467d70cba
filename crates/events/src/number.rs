//! Reads numbers as `printf` writes them on any system, NaN and infinity included.

/// The number at the start of the bytes, and its length.
#[inline(always)]
pub(crate) fn number_at(bytes: &[u8]) -> Option<(f64, usize)> {
    // Signs are random, so a branch on them would be mispredicted half of the time.
    let minus = usize::from(bytes.first() == Some(&b'-'));
    let digits = &bytes[minus..];
    if minus + usize::from(matches!(digits.first(), Some(b'-' | b'+'))) == 2 {
        return None;
    }
    let (size, length) = fast_float2::parse_partial::<f64, _>(digits).ok()?;
    let (number, length) = (f64::from_bits(size.to_bits() | (minus as u64) << 63), minus + length);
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
