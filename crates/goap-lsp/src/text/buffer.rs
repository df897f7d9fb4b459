//! The text of an open file.

use lsp_types::{Position, Range};

use super::positions::offset_in_line;

/// Kept as lines, so that a change costs what its lines do: a rename arrives as thousands of them.
pub(crate) struct Buffer {
    /// Each has its ending but the last, which may be empty.
    lines: Vec<String>,
}

impl Buffer {
    pub(crate) fn new(text: &str) -> Self {
        Self { lines: split(text) }
    }

    /// A byte-order mark becomes a space, which the editor counts alike and the parser does not remove.
    pub(crate) fn text(&self) -> String {
        let text = self.lines.concat();
        text.strip_prefix('\u{feff}').map(|rest| format!(" {rest}")).unwrap_or(text)
    }

    pub(crate) fn replace(&mut self, range: Range, text: &str) {
        let (start, end) = (self.locate(range.start.min(range.end)), self.locate(range.start.max(range.end)));
        // The line before is split again too, since a change may bring its CR together with an LF.
        let first = start.0.saturating_sub(1);
        let before = self.lines[first..start.0].concat();
        let mut lines = split(&[&before, &self.lines[start.0][..start.1], text, &self.lines[end.0][end.1..]].concat());
        if end.0 + 1 < self.lines.len() {
            lines.pop();
        }
        self.lines.splice(first..=end.0, lines);
    }

    /// A line and a byte in it. A position past the end of either is that end.
    fn locate(&self, position: Position) -> (usize, usize) {
        let last = self.lines.len() - 1;
        match self.lines.get(position.line as usize) {
            Some(line) => (position.line as usize, offset_in_line(line.trim_end_matches(['\r', '\n']), position)),
            None => (last, self.lines[last].len()),
        }
    }
}

fn split(mut text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    while let Some(at) = text.find(['\r', '\n']) {
        let (line, rest) = text.split_at(at + if text[at..].starts_with("\r\n") { 2 } else { 1 });
        lines.push(line.to_owned());
        text = rest;
    }
    lines.push(text.to_owned());
    lines
}

#[cfg(test)]
mod tests {
    use goap_schema::Source;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::text::positions;

    const TEXT: &str = "[aé🐺\r\n]{0,8}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn changes_to_lines_are_changes_to_the_whole_text(
            mut text in TEXT,
            changes in prop::collection::vec((prop::array::uniform4(0..5_u32), TEXT), 1..6),
        ) {
            let mut buffer = Buffer::new(&text);
            for ([a, b, c, d], new) in changes {
                let range = Range::new(Position::new(a, b), Position::new(c, d));
                let [start, end] = [range.start, range.end].map(|it| positions::offset(&Source::new("", &text), it));
                text.replace_range(start.min(end)..start.max(end), &new);
                buffer.replace(range, &new);
                prop_assert_eq!(&buffer.lines, &split(&text));
            }
        }
    }
}
