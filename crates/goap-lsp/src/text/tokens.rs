//! Splits any text into tokens. The parser's scanner stops at the first mistake, and here there always is one.

use std::ops::Range;

use goap_schema::json_string;
use serde_json::Value;

/// What stands in for the key or value that is being typed.
pub(super) const CURSOR: &str = "\"\u{2038}cursor\"";

pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A bracket, a colon or a comma.
    Mark(u8),
    /// Text after a quote.
    Text { closed: bool },
    /// Anything else, such as a number.
    Word,
    /// The text, word or gap at the cursor.
    Cursor,
}

impl Token {
    /// JSON for a text or a word, unless it is JSON as it stands.
    pub(super) fn mended(&self, text: &str, is_key: bool) -> Option<String> {
        let written = &text[self.range.clone()];
        let is_json = || serde_json::from_str::<Value>(written).is_ok();
        match self.kind {
            Kind::Cursor => Some(CURSOR.into()),
            Kind::Text { closed: true } if !written.contains(|it| it == '\\' || it < ' ') || is_json() => None,
            Kind::Word if !is_key && is_json() => None,
            _ => Some(json_string(written.trim_matches('"'))),
        }
    }
}

pub(super) fn tokens(text: &str, mut cursor: Option<usize>) -> Vec<Token> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    loop {
        let start = text.len() - text[at..].trim_ascii_start().len();
        let (kind, end) = scan(text, start, cursor);
        let is_atom = matches!(kind, Some(Kind::Text { .. } | Kind::Word));
        // A gap, unless it is in a comment or touches the start of an atom.
        if let Some(gap) = cursor.take_if(|it| (at..start + usize::from(!is_atom)).contains(it)) {
            tokens.push(Token { kind: Kind::Cursor, range: gap..gap });
        }
        if start == text.len() {
            return tokens;
        }
        let is_line_comment = text[start..].starts_with("//");
        let touched = cursor.take_if(|it| *it < end || (*it == end && (is_atom || is_line_comment))).is_some();
        tokens.extend(kind.map(|kind| Token { kind: if touched { Kind::Cursor } else { kind }, range: start..end }));
        at = end;
    }
}

/// The token at `start`, and its end. A comment has no kind.
fn scan(text: &str, start: usize, cursor: Option<usize>) -> (Option<Kind>, usize) {
    let rest = &text[start..];
    let (kind, length) = match rest.as_bytes() {
        [] => (None, 0),
        [b'/', b'/', ..] => (None, line(rest).len()),
        [b'/', b'*', ..] => (None, rest[2..].find("*/").map_or(rest.len(), |at| at + 4)),
        [mark @ (b'{' | b'}' | b'[' | b']' | b':' | b','), ..] => (Some(Kind::Mark(*mark)), 1),
        [b'"', ..] => {
            let (length, closed) = string(rest, cursor.and_then(|it| it.checked_sub(start)));
            (Some(Kind::Text { closed }), length)
        }
        _ => {
            let first = rest.ceil_char_boundary(1);
            (Some(Kind::Word), first + word(&rest[first..]))
        }
    };
    (kind, start + length)
}

/// A string's length, and whether it is closed. One that is not leaves the marks after it alone.
fn string(text: &str, cursor: Option<usize>) -> (usize, bool) {
    let closed = quotes(text).nth(1).map(|at| at + 1);
    let inside = cursor.filter(|&it| it > 0 && closed.map_or_else(|| it <= line(text).len(), |end| it < end));
    match (inside, closed) {
        // With a quote too few on the line, the next one belongs to another string.
        (Some(cursor), _) if quotes(text).count() % 2 == 1 => (cursor + word(&text[cursor..]), false),
        (_, Some(end)) => (end, true),
        (_, None) => (line(text).trim_end_matches([',', '}', ']', ' ', '\t']).len(), false),
    }
}

/// The offsets of the quotes in the first line that are not escaped.
fn quotes(text: &str) -> impl Iterator<Item = usize> {
    let mut escaped = false;
    text.bytes().take_while(|byte| !matches!(byte, b'\r' | b'\n')).enumerate().filter_map(move |(at, byte)| {
        let is_quote = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        is_quote.then_some(at)
    })
}

fn line(text: &str) -> &str {
    &text[..text.find(['\r', '\n']).unwrap_or(text.len())]
}

fn word(text: &str) -> usize {
    text.find(|it: char| it.is_ascii_whitespace() || "{}[]:,\"/".contains(it)).unwrap_or(text.len())
}
