//! Scripted signals.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use goap_core::definition::{FactDef, FactType, Response};
use goap_core::{FactId, Value};

use super::keys;
use super::recorded::{Recording, Shelf};
use super::setup::{amount, interval};
use crate::{Entry, Fields, Kind, Node, Problem, Report, quoted};

/// A signal that feeds one fact.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sensor {
    /// Its position in the file, on which its noise depends.
    pub index: usize,
    /// The fact that it writes.
    pub fact: FactId,
    /// Its interval, if it states one. If not, it answers the archetype's sensor for the fact, or writes on every tick.
    pub every: Option<Duration>,
    /// Its values.
    pub signal: Signal,
    /// What is added to them.
    pub noise: Option<Noise>,
}

/// A sensor's values, which fit its fact's type.
#[derive(Clone, Debug)]
pub enum Signal {
    /// The next one each time, and nothing after the last.
    Samples(Arc<[Value]>),
    /// A number for each time in seconds.
    Points(Arc<Response>),
    /// Rows in order of time, of which the latest one so far counts.
    Recorded(Arc<[(Duration, Value)]>),
}

/// A random amount around zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Noise {
    /// Evenly spread, up to this far either way.
    Uniform(f64),
    /// Normally distributed, with this standard deviation.
    Gaussian(f64),
}

pub(super) struct WrittenSensor<'a> {
    index: usize,
    pub(super) fact: Node<'a>,
    every: Option<Duration>,
    source: Option<Source<'a>>,
    noise: Option<(Node<'a>, Noise)>,
    /// Variants seldom change a fact's type, so they share one copy of a long signal.
    bound: OnceCell<(FactType, Option<Signal>)>,
}

enum Source<'a> {
    Samples(Node<'a>),
    Points(Node<'a>, Arc<Response>),
    Csv(Recording),
}

impl<'a> WrittenSensor<'a> {
    pub(super) fn read(shelf: &Shelf<'_>, index: usize, node: Node<'a>, report: &mut Report) -> Option<Self> {
        let before = report.len();
        let fields = report.fields(node, "a sensor", keys::SENSOR)?;
        let source = the_one(&fields, node, &["samples", "points", "csv"], report.len() > before, report);
        Some(Self {
            index,
            every: fields.get("every").and_then(|node| interval(node, "every", report)),
            source: source.and_then(|entry| match entry.name() {
                "samples" => report.list(entry.value).map(|_| Source::Samples(entry.value)),
                "points" => points(entry.value, report).map(|line| Source::Points(entry.key, Arc::new(line))),
                _ => Recording::read(shelf, entry.value, report).map(Source::Csv),
            }),
            noise: fields.entry("noise").and_then(|entry| Some((entry.key, noise(entry.value, report)?))),
            fact: fields.require("fact", report).filter(|&node| report.text(node).is_some())?,
            bound: OnceCell::new(),
        })
    }

    pub(super) fn bind(&self, fact: &FactDef, report: &mut Report) -> Option<Sensor> {
        let signal = match self.bound.get_or_init(|| (fact.kind.clone(), self.signal(fact, report))) {
            (kind, signal) if *kind == fact.kind => signal.clone(),
            _ => self.signal(fact, report),
        }?;
        if let Some((key, _)) = self.noise {
            self.needs_number(key, fact, "remove \"noise\"", report)?;
        }
        Some(Sensor { index: self.index, fact: fact.id, every: self.every, signal, noise: self.noise.map(|it| it.1) })
    }

    fn signal(&self, fact: &FactDef, report: &mut Report) -> Option<Signal> {
        match self.source.as_ref()? {
            Source::Samples(list) => {
                Some(Signal::Samples(list.items().filter_map(|it| report.value(it, fact)).collect()))
            }
            Source::Points(key, line) => {
                self.needs_number(*key, fact, "use \"samples\", or events", report)?;
                Some(Signal::Points(Arc::clone(line)))
            }
            Source::Csv(recording) => recording.values(fact, report).map(Signal::Recorded),
        }
    }

    fn needs_number(&self, key: Node<'_>, fact: &FactDef, help: &str, report: &mut Report) -> Option<()> {
        if fact.kind.bounds().is_some() {
            return Some(());
        }
        let (name, kind) = (quoted(&fact.name), fact.kind.name());
        let message = format!("{} needs an int or a scalar, and {name} is of type {kind}", key.describe());
        let problem = Problem::new(Kind::TypeMismatch, key.span(), message).with_help(help);
        report.refuse(problem.with_related(self.fact.span(), format!("of type {kind}")))
    }
}

/// The entry of an object that must have exactly one of some keys. A key that was unknown may have been it.
fn the_one<'a>(
    fields: &Fields<'a>,
    object: Node<'_>,
    keys: &[&str],
    had_unknown_key: bool,
    report: &mut Report,
) -> Option<Entry<'a>> {
    let choices = crate::suggest::one_of(keys.iter().copied());
    let mut present = keys.iter().filter_map(|key| fields.entry(key));
    match (present.next(), present.next()) {
        (Some(entry), None) => Some(entry),
        (Some(first), Some(second)) => report.refuse(
            Problem::new(Kind::InvalidShape, second.key.span(), format!("only one of {choices} can stand here"))
                .with_related(first.key.span(), "this is one already")
                .with_help("remove one of them"),
        ),
        _ if had_unknown_key => None,
        _ => report.refuse(
            Problem::new(Kind::InvalidShape, object.span(), format!("this needs {choices}"))
                .with_help("add one of them"),
        ),
    }
}

fn noise(node: Node<'_>, report: &mut Report) -> Option<Noise> {
    let before = report.len();
    let fields = report.fields(node, "\"noise\"", keys::NOISE)?;
    let entry = the_one(&fields, node, keys::NOISE, report.len() > before, report)?;
    amount(entry.value, "noise", report).map(if entry.name() == "uniform" { Noise::Uniform } else { Noise::Gaussian })
}

fn points(list: Node<'_>, report: &mut Report) -> Option<Response> {
    let pairs: Vec<_> = report.list(list)?.map(|node| report.pair(node)).collect();
    let points: Vec<[f64; 2]> = pairs.into_iter().collect::<Option<_>>()?;
    if points.is_empty() {
        report.invalid(list, "a sensor needs at least one point", "add a [time, value] pair");
        return None;
    }
    if let Some(first) = points.windows(2).position(|pair| pair[1][0] <= pair[0][0]) {
        let message =
            format!("points must ascend in time, and {} comes after {}", points[first + 1][0], points[first][0]);
        report.invalid(list.item(first + 1)?, message, "sort them; for a jump, put two points a moment apart");
        return None;
    }
    Some(Response::Points(points))
}
