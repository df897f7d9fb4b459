//! A signal that was recorded in a game, as a CSV file in whatever form a spreadsheet saved it.

mod header;
mod numbers;
mod shelf;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use goap_core::Value;
use goap_core::definition::{FactDef, FactType};
use goap_core::draft::Literal;

use super::keys;
use crate::suggest::one_of;
use crate::{Kind, Node, Problem, Report, Source, Span, quoted};
use header::{Header, Records};
use numbers::{Mark, Unreadable};
pub(super) use shelf::Shelf;

/// The two columns that a sensor names. The values stay text until a fact gives them a type.
pub(super) struct Recording {
    source: Arc<Source>,
    /// The sensor's `column`.
    named_at: Span,
    /// The text of each row's time and value, one after another.
    cells: String,
    places: Vec<Place>,
    times: Vec<Duration>,
    /// The decimal mark of values that could be read either way, if the file shows it.
    mark: Option<Mark>,
}

/// A row's bytes in the file, and where its two cells end in [`Recording::cells`].
struct Place {
    bytes: Range<u32>,
    ends: [u32; 2],
}

struct Row<'a> {
    bytes: Range<usize>,
    time: &'a str,
    value: &'a str,
}

impl Recording {
    pub(super) fn read(shelf: &Shelf<'_>, node: Node<'_>, report: &mut Report) -> Option<Self> {
        let fields = report.fields(node, "\"csv\"", keys::CSV)?;
        let [file, time, column] =
            ["file", "time", "column"].map(|key| fields.require(key, report).filter(|&it| report.text(it).is_some()));
        let source = shelf.source(file?)?;
        let header = Header::find(&source, [time?, column?], report)?;
        let mut recording = Self {
            source,
            named_at: column?.span(),
            cells: String::new(),
            places: Vec::new(),
            times: Vec::new(),
            mark: None,
        };
        recording.read_columns(&header).map_err(|problem| report.add(*problem)).ok()?;
        if recording.places.is_empty() {
            let message = format!("{} has no values under {}", file?.describe(), column?.describe());
            report.invalid(column?, message, "record the signal again, or name another column");
            return None;
        }
        Some(recording)
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.places.iter().scan(0, |next, Place { bytes, ends }| {
            let [middle, end] = ends.map(|end| end as usize);
            let (time, value) = (&self.cells[std::mem::replace(next, end)..middle], &self.cells[middle..end]);
            Some(Row { bytes: bytes.start as usize..bytes.end as usize, time, value })
        })
    }

    /// Stops at the first mistake, since a recording that has one tends to have it in every row.
    fn read_columns(&mut self, header: &Header) -> Result<(), Box<Problem>> {
        let mut records = Records::new(self.source.text(), header.separator);
        for _ in 0..=header.position {
            records.next();
        }
        while let Some((bytes, record)) = records.next() {
            let [time, value] = header.columns.map(|column| record.get(column).unwrap_or_default().trim());
            if record.iter().skip(header.width).any(|cell| !cell.trim().is_empty()) {
                let message = format!("this row has more cells than the {} of the header", header.width);
                let help = "if a number has a decimal comma, put it in quotes or separate the cells with semicolons";
                return Err(self.mistake(Kind::InvalidValue, &bytes, message, help));
            }
            // An empty cell is a moment at which only other columns were logged. Logs that were joined repeat the header.
            if !value.is_empty() && !record.iter().map(str::trim).eq(&header.record) {
                let ends = [time, value].map(|cell| {
                    self.cells += cell;
                    self.cells.len() as u32
                });
                self.places.push(Place { bytes: bytes.start as u32..bytes.end as u32, ends });
            }
        }
        let of_times = Mark::shown_by(self.rows().map(|row| row.time));
        let of_values = Mark::shown_by(self.rows().map(|row| row.value));
        self.mark = of_values.or(of_times);
        self.read_times(of_times.or(of_values), header.separator)
    }

    fn read_times(&mut self, mark: Option<Mark>, separator: u8) -> Result<(), Box<Problem>> {
        // Semicolons are what spreadsheets use where the comma is the decimal mark.
        let mark = mark.or((separator == b';').then_some(Mark::Either));
        self.mark = self.mark.or(mark);
        let (mut latest, mut times) = (f64::MIN, Vec::with_capacity(self.places.len()));
        for row in self.rows() {
            let seconds = self.number(&row, row.time, mark)?.and_then(|number| number.number()).ok_or_else(|| {
                let message = format!("{} is not a time in seconds", quoted(row.time));
                self.mistake(Kind::InvalidValue, &row.bytes, message, "write a number, or remove the row")
            })?;
            if seconds < latest {
                let message = format!("rows must ascend in time, and {seconds} comes after {latest}");
                return Err(self.mistake(Kind::InvalidValue, &row.bytes, message, "sort the rows by time"));
            }
            latest = seconds;
            times.push(goap_core::seconds(seconds));
        }
        self.times = times;
        Ok(())
    }

    pub(super) fn values(&self, fact: &FactDef, report: &mut Report) -> Option<Arc<[(Duration, Value)]>> {
        let values = self.times.iter().zip(self.rows()).map(|(&time, row)| Ok((time, self.value(&row, fact)?)));
        values.collect::<Result<_, Box<Problem>>>().map_err(|problem| report.add(*problem)).ok()
    }

    fn value(&self, row: &Row<'_>, fact: &FactDef) -> Result<Value, Box<Problem>> {
        let is = |words: [&str; 2]| words.iter().any(|word| row.value.eq_ignore_ascii_case(word));
        let literal = match &fact.kind {
            FactType::Bool => is(["true", "1"]).then_some(true).or(is(["false", "0"]).then_some(false)).map(Into::into),
            FactType::Enum { .. } => Some(Literal::from(row.value)),
            FactType::Object if row.value.eq_ignore_ascii_case("null") => Some(Literal::Null),
            _ => self.number(row, row.value, self.mark)?,
        };
        literal.and_then(|literal| fact.parse(&literal)).ok_or_else(|| {
            let (value, name, kind) = (quoted(row.value), quoted(&fact.name), fact.kind.name());
            let takes = match &fact.kind {
                FactType::Bool => "true, false, 1 or 0".into(),
                FactType::Int { .. } => "a whole number".into(),
                FactType::Scalar { .. } => "a finite number".into(),
                FactType::Enum { values } => one_of(values.iter().map(String::as_str)),
                FactType::Object => "null or a handle".into(),
            };
            let message = format!("{value} is not a value of the {kind} fact {name}");
            self.mistake(Kind::TypeMismatch, &row.bytes, message, &format!("write {takes}, or leave the cell empty"))
        })
    }

    fn number(&self, row: &Row<'_>, cell: &str, mark: Option<Mark>) -> Result<Option<Literal>, Box<Problem>> {
        match numbers::parse(cell, mark) {
            Ok(number) => Ok(Some(number)),
            Err(Unreadable::NotANumber) => Ok(None),
            Err(Unreadable::Ambiguous) => {
                let message = format!("{} may have a decimal mark or a thousands separator", quoted(cell));
                let help = "save the file with one kind of decimal mark and without thousands separators";
                Err(self.mistake(Kind::InvalidValue, &row.bytes, message, help))
            }
        }
    }

    fn mistake(&self, kind: Kind, row: &Range<usize>, message: String, help: &str) -> Box<Problem> {
        let text = self.source.text().get(row.clone()).unwrap_or_default();
        let start = row.start + text.len() - text.trim_start().len();
        let problem = Problem::new(kind, self.source.span(start..start + text.trim().len()), message).with_help(help);
        Box::new(problem.with_related(self.named_at.clone(), "for this sensor"))
    }
}
