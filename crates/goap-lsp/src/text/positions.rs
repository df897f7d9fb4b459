//! Between byte offsets and the protocol's lines and UTF-16 units.

use std::ops;

use goap_schema::Source;
use lsp_types::{Position, Range};

pub(crate) fn range(source: &Source, bytes: ops::Range<usize>) -> Range {
    let [start, end] = [bytes.start, bytes.end].map(|offset| {
        let place = source.utf16_position(offset);
        Position::new(place.line as u32 - 1, place.column as u32 - 1)
    });
    Range::new(start, end)
}

/// A position past the end of its line, or of the file, is that end.
pub(crate) fn offset(source: &Source, position: Position) -> usize {
    let line = source.line((position.line as usize).saturating_add(1));
    line.map_or(source.text().len(), |line| line.start + offset_in_line(&source.text()[line], position))
}

/// A position between the two units of a character is its start.
pub(super) fn offset_in_line(line: &str, position: Position) -> usize {
    let mut units = 0;
    let passes = |character: char| {
        units += character.len_utf16();
        units > position.character as usize
    };
    line.find(passes).unwrap_or(line.len())
}
