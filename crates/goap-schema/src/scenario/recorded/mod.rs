//! A signal that was recorded in a game, as a CSV file in whatever form a spreadsheet saved it.

mod csv_files;
mod header;
mod numbers;
mod records;
mod times;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use goap_core::Value;
use goap_core::definition::{FactDef, FactType};
use goap_core::draft::Literal;

use super::keys;
use crate::suggest::one_of;
use crate::{Kind, Node, Problem, Report, Source, Span, quoted};
pub(super) use csv_files::CsvFiles;
use header::Header;
use numbers::{Ambiguous, Decimal};
use records::{Records, has_other_separator, has_stray_quote};
use times::{Time, Timing};

/// The two columns that a sensor names. The values stay text until a fact gives them a type.
pub(super) struct Recording {
    source: Arc<Source>,
    /// The sensor's `column`.
    named_at: Span,
    /// The text of each row's time and value, one after another.
    cells: String,
    places: Vec<Place>,
    times: Vec<Duration>,
    /// For the times, and for the values.
    decimals: [Decimal; 2],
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
    pub(super) fn read(csv_files: &CsvFiles<'_>, node: Node<'_>, report: &mut Report) -> Option<Self> {
        let fields = report.fields(node, &keys::CSV)?;
        let [file, time, column] =
            ["file", "time", "column"].map(|key| fields.require(key, report).filter(|&it| report.text(it).is_some()));
        let before = report.len();
        let timing = Timing::read(&fields, time?, report);
        let mark = fields.get("decimal").and_then(|node| report.choice(node, &[(".", '.'), (",", ',')]));
        // Without a key that was meant, the log would seem to have faults that it has not.
        let is_stated = report.len() == before && !["unit", "start", "decimal"].iter().any(|key| fields.misspelt(key));
        let source = csv_files.source(file?).filter(|_| is_stated)?;
        let header = Header::find(&source, [time?, column?], report)?;
        let mut recording = Self {
            source,
            named_at: column?.span(),
            cells: String::new(),
            places: Vec::new(),
            times: Vec::new(),
            decimals: [Decimal::Unknown; 2],
        };
        recording.read_columns(&header).map_err(|problem| report.add(*problem)).ok()?;
        if recording.rows().all(|row| row.value.is_empty()) {
            let message = format!("{} has no values under {}", file?.describe(), column?.describe());
            report.invalid(column?, message, "record the signal again, or name another column");
            return None;
        }
        recording.decimals =
            Decimal::of_columns(mark, header.separator, recording.rows().map(|row| [row.time, row.value]));
        let opens_empty = recording.rows().next().is_some_and(|row| row.value.is_empty());
        let times = recording.read_times().and_then(|times| timing.in_run(&times, opens_empty, csv_files.duration));
        recording.times = times.map_err(|problem| report.add(*problem)).ok()?;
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
        for _ in 0..header.position {
            records.next();
        }
        while let Some((bytes, record)) = records.next() {
            if has_stray_quote(self.source.text().get(bytes.clone()).unwrap_or_default(), record, header) {
                let message = "a quote in this row is not closed, so what follows it would be read as one cell";
                let help = "close the quote at the end of its cell, or remove it";
                return Err(self.mistake(Kind::InvalidValue, &bytes, message.into(), help));
            }
            // Logs that were joined repeat the header.
            if record.iter().map(str::trim).eq(&header.record) {
                continue;
            }
            let [time, value] = header.columns.map(|column| record.get(column).unwrap_or_default().trim());
            if record.iter().skip(header.width).any(|cell| !cell.trim().is_empty()) {
                let message = format!("this row has more cells than the {} of the header", header.width);
                let help = match record.iter().any(|cell| cell.contains('"')) {
                    true => {
                        r#"put a cell's opening quote right after the separator, and write a quote inside it as """#
                    }
                    false => "if a number has a decimal comma, put it in quotes or separate the cells with semicolons",
                };
                return Err(self.mistake(Kind::InvalidValue, &bytes, message, help));
            }
            if header.width > 1 && has_other_separator(record) {
                let message = format!("this row does not separate its cells with {:?}", char::from(header.separator));
                return Err(self.mistake(Kind::InvalidValue, &bytes, message, "separate every row as the header is"));
            }
            // An empty cell is a moment at which only other columns were logged. The log's first moment is kept all the
            // same, so that all of its sensors count from there.
            if !value.is_empty() || (self.places.is_empty() && times::is_time(time)) {
                let ends = [time, value].map(|cell| {
                    self.cells += cell;
                    self.cells.len() as u32
                });
                self.places.push(Place { bytes: bytes.start as u32..bytes.end as u32, ends });
            }
        }
        Ok(())
    }

    fn read_times(&self) -> Result<Vec<Time>, Box<Problem>> {
        let (mut times, mut previous) = (Vec::<Time>::with_capacity(self.places.len()), "");
        for row in self.rows() {
            let refuse = |message, help| Err(self.mistake(Kind::InvalidValue, &row.bytes, message, help));
            let number = self.number(&row, 0)?.and_then(|number| number.number());
            match (number.map(Time::number).or_else(|| Time::parse(row.time)), times.last()) {
                (None, _) if row.time.is_empty() => {
                    return refuse("this row has a value and no time".into(), "add its time, or remove the row");
                }
                (None, _) => {
                    let help = "write it as 1.25, 00:01.250, 00:00:01.250 or 2026-03-01T10:00:01Z, or remove the row";
                    return refuse(format!("{} is not a time", quoted(row.time)), help);
                }
                (Some(time), Some(&latest)) if !time.is_like(latest) => {
                    let part = if time.has_date() && latest.has_date() { "an offset" } else { "a date" };
                    let message = format!("only one of {} and {} has {part}", quoted(previous), quoted(row.time));
                    return refuse(message, "write every time in the same way");
                }
                (Some(time), Some(latest)) if time.count < latest.count => {
                    let message = format!("rows must ascend in time, and {} comes after {previous}", row.time);
                    return refuse(message, "sort the rows by time, or split the file where its clock starts again");
                }
                (Some(time), _) => times.push(time),
            }
            previous = row.time;
        }
        Ok(times)
    }

    pub(super) fn values(&self, fact: &FactDef, report: &mut Report) -> Option<Arc<[(Duration, Value)]>> {
        let rows = self.times.iter().zip(self.rows()).filter(|(_, row)| !row.value.is_empty());
        let values = rows.map(|(&time, row)| Ok((time, self.value(&row, fact)?)));
        values.collect::<Result<_, Box<Problem>>>().map_err(|problem| report.add(*problem)).ok()
    }

    fn value(&self, row: &Row<'_>, fact: &FactDef) -> Result<Value, Box<Problem>> {
        let is = |words: [&str; 2]| words.iter().any(|word| row.value.eq_ignore_ascii_case(word));
        let literal = match &fact.kind {
            FactType::Bool => is(["true", "1"]).then_some(true).or(is(["false", "0"]).then_some(false)).map(Into::into),
            FactType::Enum { .. } => Some(Literal::from(row.value)),
            FactType::Object if row.value.eq_ignore_ascii_case("null") => Some(Literal::Null),
            _ => self.number(row, 1)?,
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

    fn number(&self, row: &Row<'_>, column: usize) -> Result<Option<Literal>, Box<Problem>> {
        let cell = [row.time, row.value][column];
        self.decimals[column].parse(cell).map_err(|Ambiguous([point, comma])| {
            let message = format!("{} may be {point} or {comma}", quoted(cell));
            let help =
                format!(r#"in the sensor's "csv", add "decimal": "." for {point}, or "decimal": "," for {comma}"#);
            self.mistake(Kind::InvalidValue, &row.bytes, message, &help)
        })
    }

    fn mistake(&self, kind: Kind, row: &Range<usize>, message: String, help: &str) -> Box<Problem> {
        let text = self.source.text().get(row.clone()).unwrap_or_default();
        let start = row.start + text.len() - text.trim_start().len();
        let line = text.trim().split(['\n', '\r']).next().unwrap_or_default();
        let problem = Problem::new(kind, self.source.span(start..start + line.len()), message).with_help(help);
        Box::new(problem.with_related(self.named_at.clone(), "for this sensor"))
    }
}
