//! A document as the protocol defines it, in the plainest way. The server's own is checked against this.

use serde_json::{Value, json};

/// A line, and the UTF-16 units before a place in it.
pub(super) type Position = (u64, u64);

/// Each place that a cursor can be, with its offset. None is within a character, or between CR and LF.
pub(super) fn places(text: &str) -> impl Iterator<Item = (Position, usize)> {
    let characters = text.char_indices().filter(|&(at, it)| it != '\n' || !text[..at].ends_with('\r'));
    characters.chain([(text.len(), '\n')]).scan((0, 0), |next: &mut Position, (offset, character)| {
        let after = if matches!(character, '\r' | '\n') {
            (next.0 + 1, 0)
        } else {
            (next.0, next.1 + character.len_utf16() as u64)
        };
        Some((std::mem::replace(next, after), offset))
    })
}

/// A position that is no place counts as the last place before it.
pub(super) fn replace(text: &mut String, range: [Position; 2], new: &str) {
    let [start, end] = range.map(|position| places(text).take_while(|it| it.0 <= position).last().unwrap().1);
    text.replace_range(start..end, new);
}

pub(super) fn position_json((line, character): Position) -> Value {
    json!({ "line": line, "character": character })
}

pub(super) fn range_json([start, end]: [Position; 2]) -> Value {
    json!({ "start": position_json(start), "end": position_json(end) })
}

pub(super) fn range_of(json: &Value) -> Option<[Position; 2]> {
    let position = |it: &Value| it["line"].as_u64().zip(it["character"].as_u64());
    Some([position(&json["start"])?, position(&json["end"])?])
}
