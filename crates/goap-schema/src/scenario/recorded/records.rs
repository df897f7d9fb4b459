//! From text to rows of cells.

use std::ops::Range;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::header::Header;
use super::times::is_time;

/// Reads row after row into one buffer. Rows may differ in length and the text is UTF-8, so reading cannot fail.
pub(super) struct Records<'a> {
    reader: Reader<&'a [u8]>,
    record: StringRecord,
}

impl<'a> Records<'a> {
    pub(super) fn new(text: &'a str, separator: u8) -> Self {
        let reader =
            ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
        Self { reader, record: StringRecord::new() }
    }

    /// The next row, untrimmed, with its bytes in the text.
    pub(super) fn next(&mut self) -> Option<(Range<usize>, &StringRecord)> {
        let start = self.reader.position().byte() as usize;
        let found = self.reader.read_record(&mut self.record).ok()?;
        found.then(|| (start..self.reader.position().byte() as usize, &self.record))
    }
}

/// Whether a quote that was meant as text has joined cells or rows into one cell. `written` is the record's own text.
///
/// A cell may have several lines, if its quotes are as RFC 4180 has them and the lines are not rows themselves.
pub(super) fn has_stray_quote(written: &str, record: &StringRecord, header: &Header) -> bool {
    if !written.contains('"') {
        return false;
    }
    let separator = char::from(header.separator);
    let lacks_columns = header.columns.iter().any(|&column| column >= record.len());
    let joins = |cell: &&str| cell.contains(['\n', '\r']) || (lacks_columns && cell.contains(separator));
    // A row may be short, and text with a separator in it may have moved its time along.
    let is_row = |line: &&str| {
        let cells = || line.split(separator).map(|cell| cell.trim().trim_matches('"'));
        header.columns.iter().all(|&column| line.split(separator).nth(column).is_some_and(|it| !it.contains("\"\"")))
            && if header.columns[0] == 0 {
                cells().take(1).any(is_time)
            } else {
                cells().skip(header.columns[0]).any(is_time)
            }
    };
    let is_malformed = |cell: &str| !written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
    let mut joined = record.iter().filter(joins).peekable();
    joined.peek().is_some() && (joined.any(is_malformed) || written.split(['\n', '\r']).filter(is_row).nth(1).is_some())
}

/// Whether a row is one cell only because its cells are separated otherwise than the header's.
pub(super) fn has_other_separator(record: &StringRecord) -> bool {
    let cells = record.iter().next().filter(|_| record.len() == 1).map(|cell| cell.split([',', ';', '\t', '|']));
    cells.is_some_and(|cells| cells.clone().count() > 1 && cells.map(str::trim).any(is_time))
}
