//! Between byte offsets and the protocol's lines and UTF-16 units.

use std::ops;
use std::sync::Arc;

use goap_schema::Source;
use lsp_types::{Position, Range};

pub(crate) struct Positions {
    source: Arc<Source>,
}

impl Positions {
    pub(crate) fn new(source: Arc<Source>) -> Self {
        Self { source }
    }

    pub(crate) fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub(crate) fn range(&self, bytes: ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    fn position(&self, offset: usize) -> Position {
        let place = self.source.utf16_position(offset);
        Position::new(place.line as u32 - 1, place.column as u32 - 1)
    }

    /// A position past the end of its line, or of the file, is that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let text = self.source.text();
        let line = self.source.line((position.line as usize).saturating_add(1));
        line.map_or(text.len(), |line| line.start + offset_in_line(&text[line], position))
    }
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
