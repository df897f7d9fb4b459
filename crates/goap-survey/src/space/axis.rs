//! The values of one fact that are tried.

use goap_core::definition::{Comparison, Condition, FactDef, FactType, Operand};
use goap_core::{FactId, Value};
use goap_logic::{beside, number_value, stated_bounds};

use super::usage::{Usage, Use};

/// About how many values stand for a number that has too many.
const GRID: f64 = 1000.0;
/// How far they go past the numbers that the archetype names, where those give no scale.
const MARGIN: f64 = 32.0;

/// One value that is tried. For a number it stands for all from `low` to `high`.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) value: Value,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

pub(crate) struct Axis {
    pub(crate) fact: FactId,
    /// For a number, ascending.
    pub(crate) cells: Vec<Cell>,
    /// Whether every value behaves as its cell's does.
    pub(crate) exact: bool,
    /// An object's handles that stand for any that the archetype does not name.
    unnamed: Vec<Value>,
}

impl Axis {
    /// The values that meet the conditions, which read this fact alone. `room` is how many ints may still be listed.
    pub(crate) fn new(fact: &FactDef, usage: &Usage<'_>, conditions: &[Condition], room: &mut f64) -> Self {
        let used = &usage.uses[fact.id.index()];
        let plain = |value| Cell { value, low: 0.0, high: 0.0 };
        let mut axis = Self { fact: fact.id, cells: Vec::new(), exact: true, unnamed: Vec::new() };
        axis.cells = match &fact.kind {
            FactType::Bool => [false, true].map(Value::Bool).map(plain).into(),
            FactType::Enum { values } => (0..values.len() as u32).map(Value::Enum).map(plain).collect(),
            FactType::Object => {
                let (handles, unnamed) = usage.handles(fact.id);
                let values: Vec<_> =
                    [None].into_iter().chain(handles.into_iter().map(Some)).map(Value::Object).collect();
                axis.unnamed = values[values.len() - unnamed..].into();
                values.into_iter().map(plain).collect()
            }
            FactType::Int { .. } | FactType::Scalar { .. } => between_cuts(fact, used),
        };
        axis.cells.retain(|cell| conditions.iter().all(|condition| condition.holds_for(&|_| cell.value)));
        if used.computed && fact.kind.bounds().is_some() {
            axis.refine(fact, used, room);
        }
        axis
    }

    /// Where thresholds are not all that counts, lists every int, or else lays a grid over the cells.
    fn refine(&mut self, fact: &FactDef, used: &Use, room: &mut f64) {
        let count: f64 = self.cells.iter().map(|cell| cell.high - cell.low + 1.0).sum();
        if is_whole(fact) && count <= room.max(GRID) {
            *room -= count;
            let ints = self.cells.iter().flat_map(|cell| cell.low as i64..=cell.high as i64);
            self.cells = ints.map(|int| Cell { value: Value::Int(int), low: int as f64, high: int as f64 }).collect();
        } else if self.cells.iter().any(|cell| cell.low < cell.high) {
            let points = grid(fact, used, &self.cells);
            self.cells = self.cells.iter().flat_map(|cell| split(fact, cell, &points)).collect();
            self.exact = false;
        }
    }

    /// The condition that the fact is in one of the chosen cells. A number's are a run.
    pub(crate) fn condition(&self, fact: &FactDef, chosen: &[bool]) -> Vec<Condition> {
        let cells = |wanted: bool| self.cells.iter().zip(chosen).filter(move |it| *it.1 == wanted).map(|it| *it.0);
        if fact.kind.bounds().is_none() {
            let [inside, outside]: [Box<[_]>; 2] = [true, false].map(|it| cells(it).map(|cell| cell.value).collect());
            let open_ended = inside.iter().any(|value| self.unnamed.contains(value));
            return vec![match open_ended || (self.unnamed.is_empty() && outside.len() < inside.len()) {
                true => Condition::Not(Box::new(Condition::In(self.fact, outside))),
                false => Condition::In(self.fact, inside),
            }];
        }
        let compare = |how, number| Condition::Compare(self.fact, how, Operand::Value(number_value(fact, number)));
        let (low, high) = cells(true).fold((f64::MAX, f64::MIN), |ends, it| (ends.0.min(it.low), ends.1.max(it.high)));
        if low == high {
            return vec![compare(Comparison::Equal, low)];
        }
        let end = |end: f64, neighbour: f64, closed, open| match is_shorter(neighbour, end) {
            true => compare(open, neighbour),
            false => compare(closed, end),
        };
        let from = (chosen.first() == Some(&false))
            .then(|| end(low, low.next_down(), Comparison::AtLeast, Comparison::Greater));
        let to =
            (chosen.last() == Some(&false)).then(|| end(high, high.next_up(), Comparison::AtMost, Comparison::Less));
        from.into_iter().chain(to).collect()
    }
}

fn is_whole(fact: &FactDef) -> bool {
    matches!(fact.kind, FactType::Int { .. })
}

/// Of two neighbouring floats, the one with fewer digits is the threshold that was written.
fn is_shorter(one: f64, other: f64) -> bool {
    format!("{one:e}").len() < format!("{other:e}").len()
}

fn below(fact: &FactDef, number: f64) -> f64 {
    if is_whole(fact) { number - 1.0 } else { number.next_down() }
}

fn between_cuts(fact: &FactDef, used: &Use) -> Vec<Cell> {
    let (min, max) = fact.kind.bounds().unwrap_or_default();
    let mut starts: Vec<_> = used.cuts.iter().map(|cut| cut + 0.0).filter(|&cut| min < cut && cut <= max).collect();
    starts.push(min);
    starts.sort_by(f64::total_cmp);
    starts.dedup();
    let ends = starts[1..].iter().map(|&next| below(fact, next)).chain([max]);
    let initial = fact.initial.number().unwrap_or_default();
    let cell = |(&low, high): (&f64, f64)| Cell {
        value: number_value(fact, readable(initial.clamp(low, high), low, high)),
        low,
        high,
    };
    starts.iter().zip(ends).map(cell).collect()
}

/// The number, or a short one near it if it is an end that lies just past a threshold.
fn readable(number: f64, low: f64, high: f64) -> f64 {
    let near = if number == low && is_shorter(low.next_down(), low) {
        beside(low.next_down(), 1.0, Some(high))
    } else if number == high && is_shorter(high.next_up(), high) {
        beside(high.next_up(), -1.0, Some(low))
    } else {
        number
    };
    near.max(low).min(high)
}

/// Round numbers, ascending, over the stated range, or else over where the archetype's own numbers lie.
fn grid(fact: &FactDef, used: &Use, cells: &[Cell]) -> Vec<f64> {
    let (first, last) = (cells[0].low, cells[cells.len() - 1].high);
    let marks = used.cuts.iter().chain(&used.marks).copied().chain(fact.initial.number());
    let mut points: Vec<_> = marks.map(|mark| mark.clamp(first, last)).collect();
    let (least, most) = points.iter().fold((last, first), |ends, &mark| (ends.0.min(mark), ends.1.max(mark)));
    let least_margin = if is_whole(fact) || most - least < 1e-9 { MARGIN } else { 0.0 };
    let margin = (most / 4.0 - least / 4.0).max(least_margin);
    let near = ((least - margin).max(first), (most + margin).min(last));
    let (min, max) = stated_bounds(fact);
    let stated = (min.map_or(near.0, |_| first), max.map_or(near.1, |_| last));

    points.retain(|&mark| !is_shorter(mark.next_down(), mark) && !is_shorter(mark.next_up(), mark));
    points.extend([stated.0, stated.1].into_iter().filter(|&end| Some(end) == min || Some(end) == max));
    points.extend(round_numbers(fact, stated));
    if (stated.1 - stated.0) / 20.0 > near.1 - near.0 {
        points.extend(round_numbers(fact, near));
    }
    points.sort_by(f64::total_cmp);
    points
}

fn round_numbers(fact: &FactDef, (from, to): (f64, f64)) -> impl Iterator<Item = f64> + use<> {
    let least_step = (to / GRID - from / GRID).max(if is_whole(fact) { 1.0 } else { 1e-9 });
    let unit = 10f64.powf(least_step.log10().floor());
    let step = [1.0, 2.0, 5.0].into_iter().map(|it| it * unit).find(|&it| it >= least_step).unwrap_or(10.0 * unit);
    let multiples = (0..=GRID as u32).map(move |count| ((from / step).ceil() + f64::from(count)) * step);
    multiples.filter_map(|it| format!("{it:.12e}").parse().ok()).take_while(move |&it: &f64| it <= to)
}

/// One cell for each point inside a cell, and for its own value.
fn split(fact: &FactDef, cell: &Cell, points: &[f64]) -> Vec<Cell> {
    let inside = &points[points.partition_point(|&it| it < cell.low)..points.partition_point(|&it| it <= cell.high)];
    let numbers = inside.iter().filter_map(|&point| number_value(fact, point).number());
    let mut numbers: Vec<_> = numbers.chain(cell.value.number()).collect();
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    let mut cells: Vec<_> =
        numbers.iter().map(|&it| Cell { value: number_value(fact, it), low: it, high: it }).collect();
    (cells[0].low, cells[numbers.len() - 1].high) = (cell.low, cell.high);
    cells
}
