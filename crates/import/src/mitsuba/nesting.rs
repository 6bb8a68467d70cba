//! Measures XML before it is parsed, since the parser would overflow its stack or fill the memory.

use crate::limits::DEEPEST_NESTING;

/// The root and the steps of a transform come on top of what the reader counts.
const DEEPEST: usize = DEEPEST_NESTING + 4;

/// The parser looks each one up in a list.
const MOST_ENTITIES: usize = 256;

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

/// The most text that entities can stand for. One that is made of others counts as endless.
pub(super) fn entity_bytes(text: &str) -> usize {
    let length = |declaration: &str| {
        let start = declaration.find(['"', '\''])?;
        let value = declaration[start + 1..].split(&declaration[start..=start]).next()?;
        let is_plain = value.split('&').skip(1).all(|name| name.starts_with('#'));
        Some(if is_plain { value.len() } else { usize::MAX })
    };
    let mut declarations = text.match_indices("<!ENTITY").map(|(start, _)| &text[start..]);
    let longest = declarations.by_ref().take(MOST_ENTITIES).filter_map(length).max().unwrap_or(0);
    let longest = declarations.next().map_or(longest, |_| usize::MAX);
    if longest == 0 { 0 } else { longest.saturating_mul(text.matches('&').count()) }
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
