//! Scripted signals.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use goap_core::definition::{FactDef, FactType, Response};
use goap_core::{FactId, Value};

use super::keys;
use super::recorded::{CsvFiles, Recording};
use crate::format::Object;
use crate::{Entry, Json, Kind, Node, Problem, Report, quoted};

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
    pub(super) fn read(csv_files: &CsvFiles<'_>, index: usize, node: Node<'a>, report: &mut Report) -> Option<Self> {
        Some(Self {
            index,
            every: node.seconds_at("every"),
            source: the_one(node, &keys::SENSOR).and_then(|entry| match entry.name() {
                "samples" => (entry.value.json() == Json::List).then_some(Source::Samples(entry.value)),
                "points" => points(entry.value, report).map(|line| Source::Points(entry.key, Arc::new(line))),
                _ => Recording::read(csv_files, entry.value, report).map(Source::Csv),
            }),
            noise: node.entries().find(|it| it.name() == "noise").and_then(|it| Some((it.key, noise(it.value)?))),
            fact: node.get("fact").filter(|fact| fact.text().is_some())?,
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

/// The entry of an object that must have exactly one of some keys, if it has.
fn the_one<'a>(node: Node<'a>, object: &Object) -> Option<Entry<'a>> {
    let mut chosen = node.entries().filter(|entry| object.one_of.contains(&entry.name()));
    chosen.next().filter(|_| chosen.next().is_none())
}

fn noise(node: Node<'_>) -> Option<Noise> {
    let key = the_one(node, &keys::NOISE)?.name();
    node.number_at(key).filter(|&size| size >= 0.0).map(if key == "uniform" { Noise::Uniform } else { Noise::Gaussian })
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
