//! The two encodings of answers, which `web/answers.js` reads: JSON, and packets. A packet is many
//! numbers with a JSON head, in an order that compresses well.

use serde::Serialize;

pub(crate) fn json(answer: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(answer).expect("the keys of answers are strings")
}

/// The head's length as four bytes, the head, and then the triples. Each number is stored as its
/// zigzagged difference from that of the triple before: first all lowest bytes, last all highest.
pub(crate) fn pack(head: &impl Serialize, triples: &[[u32; 3]]) -> Vec<u8> {
    let (head, words) = (json(head), triples.as_flattened());
    let mut bytes = [&(head.len() as u32).to_le_bytes(), &head[..]].concat();
    let start = bytes.len();
    bytes.resize(start + 4 * words.len(), 0);
    for (index, word) in words.iter().enumerate() {
        let step = word.wrapping_sub(index.checked_sub(3).map_or(0, |before| words[before])) as i32;
        for (plane, byte) in (step << 1 ^ step >> 31).to_le_bytes().into_iter().enumerate() {
            bytes[start + plane * words.len() + index] = byte;
        }
    }
    bytes
}
