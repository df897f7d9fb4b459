//! Users' text and numbers, made fit for where they are shown.

use std::fmt::{Display, Write};

use goap_validate::printable;
use unicode_width::UnicodeWidthStr;

/// Text as one inert line: control characters are spelt out, as in `\n` and `\u{1b}`.
pub(crate) fn safe(text: impl Display) -> String {
    printable(&text.to_string()).into_owned()
}

/// Escapes the control characters that JSON allows in a string and a terminal obeys. The document means the same.
pub(super) fn safe_json(json: String) -> String {
    let is_left_raw = |character: char| character > '~' && printable(character.encode_utf8(&mut [0; 4])).contains('\\');
    if !json.contains(is_left_raw) {
        return json;
    }
    json.chars().fold(String::new(), |mut escaped, character| {
        if is_left_raw(character) {
            let _ = write!(escaped, "\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
        escaped
    })
}

/// A count with its noun: `1 step`, `12,000 steps`.
pub(crate) fn count(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{} {stem}ies", grouped(count)),
        None => format!("{} {noun}s", grouped(count)),
    }
}

/// A number in groups of three digits.
pub(crate) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// A number for JSON output, where a whole one has no fraction: `5`, not `5.0`.
pub(crate) fn json_number(number: f64) -> serde_json::Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { (number as i64).into() } else { number.into() }
}

/// Pieces joined into lines of at most `width` columns. A piece is never broken.
pub(crate) fn wrapped(pieces: impl IntoIterator<Item: AsRef<str>>, gap: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        let piece = piece.as_ref();
        match lines.last_mut().filter(|line| line.width() + gap.width() + piece.width() <= width) {
            Some(line) => line.extend([gap, piece]),
            None => lines.push(piece.into()),
        }
    }
    lines
}
