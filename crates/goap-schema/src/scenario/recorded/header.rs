//! Finds the header, and with it the separator: the first row that has both of the columns that the sensor names.

use csv::StringRecord;

use super::records::Records;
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
            let holds_header =
                |cell: &str| cell.contains(['\n', '\r']) && name.text().is_some_and(|it| cell.contains(it));
            let help = if cells().any(|cell| cell.contains([char::REPLACEMENT_CHARACTER, '\0'])) {
                "its header is not UTF-8; save it as \"CSV UTF-8\"".into()
            } else if cells().any(holds_header) {
                "a quote in or above its header is not closed; close it, or remove it".into()
            } else {
                format!("name a column of its header: {}", one_of(cells()))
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
