//! Finds the header, and with it the separator: the first row that has both of the columns that the sensor names.

use std::ops::Range;

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::suggest::one_of;
use crate::{Kind, Node, Problem, Report, Source, quoted};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many rows of titles and notes may stand above the header.
const MOST_TITLE_ROWS: usize = 1000;
/// Far more than a spreadsheet has.
const MOST_COLUMNS: usize = 1 << 20;

pub(super) struct Header {
    pub(super) separator: u8,
    pub(super) record: StringRecord,
    /// How many records come before it.
    pub(super) position: usize,
    /// How many cells it has.
    pub(super) width: usize,
    /// The time's column and the value's.
    pub(super) columns: [usize; 2],
}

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

/// The columns of this name; failing that, in another letter case.
fn columns_named(record: &StringRecord, name: Node<'_>) -> Vec<usize> {
    let name = name.text().unwrap_or_default().trim();
    let such_that = |fits: &dyn Fn(&str) -> bool| Vec::from_iter((0..record.len()).filter(|&at| fits(&record[at])));
    let (exact, folded) = (such_that(&|cell| cell == name), name.to_lowercase());
    if exact.is_empty() { such_that(&|cell| cell.to_lowercase() == folded) } else { exact }
}

impl Header {
    pub(super) fn find(source: &Source, names: [Node<'_>; 2], report: &mut Report) -> Option<Self> {
        // The best row has most of the names and, failing both, most cells. Among equals it is the earliest.
        let candidates = SEPARATORS.into_iter().flat_map(|separator| {
            let mut records = Records::new(source.text(), separator);
            let trimmed =
                |record: &StringRecord| StringRecord::from_iter(record.iter().take(MOST_COLUMNS).map(str::trim));
            let rows = std::iter::from_fn(move || Some(trimmed(records.next()?.1)));
            rows.take(MOST_TITLE_ROWS + 1).enumerate().map(move |(position, record)| (separator, position, record))
        });
        let best = candidates.min_by_key(|(_, position, record)| {
            let missing = names.iter().filter(|&&name| columns_named(record, name).is_empty()).count();
            let cells = if missing == 0 { 0 } else { record.iter().filter(|cell| !cell.is_empty()).count() };
            (missing, usize::MAX - cells, *position)
        });
        let Some((separator, position, record)) = best else {
            let message = format!("{} is empty", quoted(&source.path().to_string_lossy()));
            report.invalid(names[1], message, "it needs a header row, and then a row for each time");
            return None;
        };
        let [time, value] = names.map(|name| the_column(source, &record, name, report));
        Some(Self { separator, position, width: record.len(), columns: [time?, value?], record })
    }
}

fn the_column(source: &Source, record: &StringRecord, name: Node<'_>, report: &mut Report) -> Option<usize> {
    let file = quoted(&source.path().to_string_lossy());
    match columns_named(record, name)[..] {
        [column] => Some(column),
        [] => {
            let message = format!("{file} has no column {}", name.describe());
            let cells = || record.iter().filter(|cell| !cell.is_empty());
            let help = match record.iter().any(|cell| cell.contains([char::REPLACEMENT_CHARACTER, '\0'])) {
                true => "its header is not UTF-8; save it as \"CSV UTF-8\"".into(),
                false => format!("name a column of its header: {}", one_of(cells())),
            };
            let suggestion =
                report.nearest(name.text()?, cells().filter(|it| !it.contains(char::REPLACEMENT_CHARACTER)));
            report.refuse(
                Problem::new(Kind::UnknownName, name.span(), message).with_help(help).with_suggestion(suggestion),
            )
        }
        _ => {
            let problem =
                Problem::new(Kind::DuplicateKey, name.span(), format!("{file} has two columns {}", name.describe()));
            report.refuse(problem.with_help("rename one of them in the file's header"))
        }
    }
}
