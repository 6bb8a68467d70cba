//! Measures how deep XML nests before it is parsed, since the parser would overflow its stack.

use crate::limits::DEEPEST_NESTING;

/// The root and the steps of a transform come on top of what the reader counts.
const DEEPEST: usize = DEEPEST_NESTING + 4;

/// The offset of the first tag that is too deep. Tags in the value of an entity count too.
pub(super) fn too_deep(text: &str) -> Option<usize> {
    let (mut rest, mut depth) = (text, 0usize);
    loop {
        rest = &rest[rest.find('<')? + 1..];
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
        if let Some((start, end)) = skipped.iter().find(|(start, _)| rest.starts_with(start)) {
            rest = rest[start.len()..].split_once(end)?.1;
        } else if rest.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !rest.starts_with('!') && !is_empty_tag(rest) {
            depth += 1;
            if depth > DEEPEST {
                return Some(text.len() - rest.len());
            }
        }
    }
}

/// Whether the tag that this text is inside of ends with `/>`.
fn is_empty_tag(text: &str) -> bool {
    let (mut quote, mut previous) = (None, b' ');
    for byte in text.bytes().take_while(|byte| *byte != b'<') {
        match (quote, byte) {
            (None, b'>') => return previous == b'/',
            (None, b'"' | b'\'') => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
        previous = byte;
    }
    false
}
