//! A log's times, and where they fall in the run.

use std::time::Duration;

use jiff::SignedDuration;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use super::numbers::is_number;
use crate::{Fields, Json, Kind, Node, Problem, Report};

/// Each unit, and how many of it make a second.
const UNITS: [(&str, f64); 5] = [("min", 1.0 / 60.0), ("s", 1.0), ("ms", 1e3), ("us", 1e6), ("ns", 1e9)];
/// The milliseconds between two frames at 250 Hz. Few logs in seconds are so sparse.
const LEAST_STEP_IN_MS: f64 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Time {
    pub(super) form: Form,
    /// In the log's unit. A timestamp counts from 1970.
    pub(super) count: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Number,
    Clock,
    Timestamp { has_offset: bool },
}

impl Time {
    pub(super) fn number(count: f64) -> Self {
        Self { form: Form::Number, count }
    }

    /// A clock time or a timestamp.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (form, since) = clock(text).map(|since| (Form::Clock, since)).or_else(|| timestamp(text))?;
        Some(Self { form, count: since.as_secs_f64() })
    }

    pub(super) fn has_date(self) -> bool {
        matches!(self.form, Form::Timestamp { .. })
    }

    /// Whether the two count from the same zero.
    pub(super) fn is_like(self, other: Self) -> bool {
        self.form == other.form || !(self.has_date() || other.has_date())
    }
}

pub(super) fn is_time(cell: &str) -> bool {
    is_number(cell) || Time::parse(cell).is_some()
}

/// `01:02.5` or `00:01:02.5`.
fn clock(text: &str) -> Option<SignedDuration> {
    let (_, rest) = text.split_once(':')?;
    // jiff would take the milliseconds of `00:01:250` for seconds.
    let mut parts = rest.split(['.', ',']).next()?.split(':');
    if !parts.all(|part| part.len() <= 2 && part.parse().is_ok_and(|sixtieths: u8| sixtieths < 60)) {
        return None;
    }
    let (sign, digits) = text.strip_prefix('-').map_or(("", text), |digits| ("-", digits));
    format!("{sign}{}{digits}", if rest.contains(':') { "" } else { "0:" }).parse().ok()
}

/// Only differences matter, so one without an offset is taken as UTC.
fn timestamp(text: &str) -> Option<(Form, SignedDuration)> {
    let pieces = Pieces::parse(text).ok()?;
    let offset = pieces.to_numeric_offset();
    let moment = offset.unwrap_or(Offset::UTC).to_timestamp(pieces.date().to_datetime(pieces.time()?)).ok()?;
    Some((Form::Timestamp { has_offset: offset.is_some() }, moment.as_duration()))
}

/// What a sensor says about its log's times.
pub(super) struct Timing<'a> {
    column: Node<'a>,
    unit: Option<(Node<'a>, f64)>,
    /// With the time that it names, unless it is `"first"`.
    start: Option<(Node<'a>, Option<Time>)>,
}

impl<'a> Timing<'a> {
    pub(super) fn read(fields: &Fields<'a>, column: Node<'a>, report: &mut Report) -> Self {
        Self {
            column,
            unit: fields.get("unit").and_then(|node| Some((node, report.choice(node, &UNITS)?))),
            start: fields.get("start").and_then(|node| Some((node, start(node, report)?))),
        }
    }

    /// The rows' times in a run of this duration. With `opens_empty`, the first row has no value.
    pub(super) fn in_run(
        &self,
        rows: &[Time],
        opens_empty: bool,
        duration: Option<Duration>,
    ) -> Result<Vec<Duration>, Box<Problem>> {
        let (Some(&first), Some(last)) = (rows.first(), rows.last()) else { return Ok(Vec::new()) };
        let per_second = match self.unit {
            Some((unit, per_second)) if per_second != 1.0 && rows.iter().any(|it| it.form != Form::Number) => {
                let message = "a unit is for plain numbers, and this log has clock times or timestamps";
                return Err(mistake(unit, message.into(), "remove \"unit\""));
            }
            unit => unit.map_or(1.0, |(_, per_second)| per_second),
        };
        let zero = match self.start {
            Some((node, Some(start))) if !start.is_like(first) || (start.form == Form::Clock && per_second != 1.0) => {
                let message = format!("{} is not a time of the kind that this log has", node.describe());
                return Err(mistake(node, message, "write it as the log does, or write \"first\""));
            }
            Some((_, start)) => start.unwrap_or(first).count,
            None if first.has_date() => first.count,
            None => 0.0,
        };
        let seconds = |time: &Time| (time.count - zero) / per_second;
        if let Some(run) = duration.map(|it| it.as_secs_f64()) {
            // One row at 0, long before the real ones, does not make a log overlap the run.
            let is_stray = rows.len() > 3 && seconds(&rows[1]) > 10.0 * run && usual_step(rows) / per_second < run;
            let body = &rows
                [usize::from(is_stray || (opens_empty && rows.get(1).is_some_and(|it| seconds(it) > 2.0 * run)))..];
            let (from, to) = (seconds(body.first().unwrap_or(&first)), seconds(last));
            let is_cut = body.len() < rows.len();
            if let Some((node, help)) = self.fault(from, to, run, body) {
                let help =
                    if is_cut && from >= run { r#"add "start" with the time of the log's second row"# } else { help };
                let [from, to] = [from, to].map(|seconds| (seconds * 1e6).round() / 1e6);
                let verb = if from >= run || to < 0.0 { "does not overlap" } else { "barely overlaps" };
                let message = format!("the log goes from {from} s to {to} s, so it {verb} the run of {run} s");
                return Err(mistake(node, message, help));
            }
        }
        Ok(rows.iter().map(|time| goap_core::seconds(seconds(time))).collect())
    }

    /// The key at fault and the cure, if the run would leave most of the log unread for a reason that no key states.
    /// A run may well play only the opening of a long log, or outlast a short one.
    fn fault(&self, from: f64, to: f64, run: f64, rows: &[Time]) -> Option<(Node<'a>, &'static str)> {
        let (overlap, length) = (to.min(run) - from.max(0.0), to - from);
        let misses = from >= run || (to < 0.0 && length > 0.0);
        let grazes = from > 0.0 && overlap < run.min(length) / 4.0;
        let may_be_ms = || {
            let is_bare = self.unit.is_none() && rows.iter().all(|time| time.form == Form::Number);
            let is_sparse =
                to > if rows.len() > 2 { 10.0 } else { 250.0 } * run && usual_step(rows) >= LEAST_STEP_IN_MS;
            // Milliseconds and frames are counted in whole numbers, and a run would play next to none of such rows.
            let counts =
                rows.len() as f64 * usual_step(rows) > 25.0 * run && rows.iter().all(|it| it.count.fract() == 0.0);
            is_bare && (is_sparse || (counts && rows.len() > 25))
        };
        Some(match (self.start, self.unit) {
            (Some((start, Some(_))), _) if misses || overlap < run.min(length) / 20.0 => {
                (start, "write a time that the log has, or \"first\"")
            }
            (Some((start, None)), _) if misses => (start, "write the log's time at which the run begins"),
            (None, _) if (misses || grazes) && may_be_ms() => {
                (self.column, r#"add "start": "first", and "unit": "ms" if the times are in milliseconds"#)
            }
            (None, _) if misses || grazes => {
                (self.column, r#"add "start": "first", or the log's time at which the run begins"#)
            }
            (_, Some((unit, per_second))) if per_second > 1.0 && length > 0.0 && length < run / 100.0 => {
                (unit, "check the unit, or shorten \"duration\"")
            }
            _ if may_be_ms() => {
                (self.column, r#"add "unit": "ms" if the times are in milliseconds, or else "unit": "s""#)
            }
            _ => return None,
        })
    }
}

fn start(node: Node<'_>, report: &mut Report) -> Option<Option<Time>> {
    const FORMS: &str = "\"first\", a number, a clock time or a timestamp";
    match node.json() {
        Json::Text("first") => Some(None),
        Json::Text(text) => Time::parse(text).map(Some).or_else(|| {
            let help = format!("write {FORMS}; a number has no quotes");
            report.refuse(*mistake(node, format!("{} is not a time", node.describe()), &help))
        }),
        _ if node.number().is_some() => report.number(node).map(|count| Some(Time::number(count))),
        _ => report.wrong_kind(node, FORMS),
    }
}

/// The median gap between two different times.
fn usual_step(rows: &[Time]) -> f64 {
    let mut steps = Vec::from_iter(rows.windows(2).map(|pair| pair[1].count - pair[0].count).filter(|&it| it > 0.0));
    steps.len().checked_sub(1).map_or(0.0, |last| *steps.select_nth_unstable_by(last / 2, f64::total_cmp).1)
}

fn mistake(node: Node<'_>, message: String, help: &str) -> Box<Problem> {
    Box::new(Problem::new(Kind::InvalidValue, node.span(), message).with_help(help))
}
