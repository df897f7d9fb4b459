//! Thresholds on raw scalars at which the least change of the value flips the decision.

use std::collections::{BTreeMap, BTreeSet};

use goap_core::definition::{Comparison, FactDef, FactType, Operand, Response};
use goap_core::draft::Latch;
use goap_core::{Archetype, Definition, FactId, Planner, State};
use goap_explain::internal::prose;
use goap_explain::internal::walk;
use goap_logic::{for_each_comparison, stated_bounds};

use crate::intent::decide;
use crate::space::Space;
use crate::stage::{Stage, write};
use crate::sweep::Pass;
use crate::{Intent, Options, Values, example};

/// Where the survey is no proof anyway, each threshold is tried in so many states.
const SAMPLED_ROWS: u32 = 2048;
/// Scores that cross are looked for in so many states, at so many values of each scalar.
const CROSSING_ROWS: u32 = 32;
const STOPS: usize = 32;

/// A threshold at which noise on a scalar would flip the decision.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoisyThreshold {
    /// The scalar.
    pub fact: FactId,
    /// The value that a condition compares it with, at which a score reaches 0, or at which two scores
    /// cross with no momentum to hold either.
    pub threshold: f64,
    /// A state at the threshold in which it happens.
    pub example: Values,
    /// What is chosen there on the lower side.
    pub below: Option<Intent>,
    /// What is chosen there on the upper side.
    pub above: Option<Intent>,
    /// A latch to add. Its output, a new bool, is to be read in place of the comparison.
    pub latch: Latch,
}

#[derive(Clone, Copy)]
struct Threshold {
    fact: FactId,
    at: f64,
    /// Whether what reads it asks for low values.
    low: bool,
}

pub(super) fn find(stage: &Stage<'_>, options: &Options<'_>) -> Vec<NoisyThreshold> {
    let (space, archetype) = (stage.space, stage.archetype);
    let mut thresholds = thresholds(archetype, space);
    let crossings = crossings(stage, &thresholds);
    thresholds.extend(crossings);
    if thresholds.is_empty() {
        return Vec::new();
    }
    let count = if space.is_whole() { space.rows } else { space.rows.min(SAMPLED_ROWS) };
    let parts = Pass::new("looking for noisy thresholds", count, options).run(|turns| {
        let (mut planner, mut scene, mut flips) = (Planner::new(), stage.scene(), Vec::new());
        for row in turns.map(|turn| space.scattered(turn)) {
            stage.set(row, &mut scene);
            for (position, threshold) in thresholds.iter().enumerate() {
                let wanted = !space.is_whole() || threshold.is_in(space, &scene.cells);
                if wanted && threshold.flip(stage, &scene.state, &mut planner).is_some() {
                    flips.push((position, row));
                }
            }
        }
        flips
    });
    let mut rows = vec![Vec::new(); thresholds.len()];
    parts.into_iter().flatten().for_each(|(position, row)| rows[position].push(row));

    let mut planner = Planner::new();
    let noisy = thresholds.iter().zip(rows).filter_map(|(threshold, rows)| {
        let row = example::simplest(space, &rows)?;
        let mut values = example::shrink(space, row, |state| threshold.flip(stage, state, &mut planner).is_some());
        let mut scene = stage.scene();
        stage.set(row, &mut scene);
        let [below, above] = [example::state(space, &values), scene.state]
            .iter()
            .find_map(|state| threshold.flip(stage, state, &mut planner))?;
        values.retain(|&(fact, _)| fact != threshold.fact);
        values.push((threshold.fact, threshold.at.into()));
        let latch = threshold.latch(archetype);
        Some(NoisyThreshold { fact: threshold.fact, threshold: threshold.at, example: values, below, above, latch })
    });
    noisy.collect()
}

fn thresholds(archetype: &Definition, space: &Space) -> Vec<Threshold> {
    let mut found = Vec::new();
    let of_goals = archetype.goals().iter().flat_map(|goal| [&goal.when, &goal.wants]);
    for condition in of_goals.chain(archetype.actions().iter().map(|action| &action.requires)) {
        for_each_comparison(condition, &mut |fact, how, operand| {
            let at = if let Operand::Value(value) = operand { value.number() } else { None };
            let low = !matches!(how, Comparison::Greater | Comparison::AtLeast);
            found.extend(at.map(|at| Threshold { fact, at, low }));
        });
    }
    // Momentum steadies a contest of scores, but not a score of 0, which ranks by other rules.
    for consideration in archetype.goals().iter().flat_map(|goal| &goal.score.considerations) {
        let corners = match &consideration.response {
            Response::Points(points) => points.iter().map(|point| point[0]).collect(),
            Response::Range(range, _) => range.to_vec(),
            _ => Vec::new(),
        };
        for at in corners {
            let [low, here, high] = around(at).map(|value| consideration.response.at(value) > 0.0);
            found.extend((!here && (low || high)).then_some(Threshold { fact: consideration.fact, at, low }));
        }
    }
    found.retain(|it| {
        let within = matches!(archetype[it.fact].kind, FactType::Scalar { min, max } if (min..=max).contains(&it.at));
        within && space.axes.position(it.fact).is_some()
    });
    found.sort_by(|one, other| one.fact.cmp(&other.fact).then(one.at.total_cmp(&other.at)));
    found.dedup_by_key(|it| (it.fact, it.at));
    found
}

/// Without momentum, a value at which two scores cross is as sharp as any threshold. It moves with the other facts, so
/// this finds one for each scalar and pair of goals.
fn crossings(stage: &Stage<'_>, known: &[Threshold]) -> Vec<Threshold> {
    let (space, archetype) = (stage.space, stage.archetype);
    let weighed = archetype.goals().iter().flat_map(|goal| &goal.score.considerations).map(|it| it.fact);
    let is_scalar = |&fact: &FactId| matches!(archetype[fact].kind, FactType::Scalar { .. });
    let weighed: BTreeSet<_> =
        weighed.filter(is_scalar).filter(|_| archetype.settings().momentum_bonus == 0.0).collect();
    let (mut planner, mut scene, mut found) = (Planner::new(), stage.scene(), BTreeMap::new());
    for axis in space.axes.list.iter().filter(|axis| weighed.contains(&axis.fact)) {
        let stops = axis.cells.iter().step_by(axis.cells.len().div_ceil(STOPS)).chain(axis.cells.last());
        let stops: Vec<_> = stops.filter_map(|cell| cell.value.number()).collect();
        for row in (0..space.rows.min(CROSSING_ROWS)).map(|turn| space.scattered(turn)) {
            stage.set(row, &mut scene);
            let mut winner = |value: f64| {
                let mut state = scene.state.clone();
                write(&mut state, &[(axis.fact, value.into())]);
                decide(&mut planner, archetype, &state).winner().map(|winner| winner.goal)
            };
            for pair in stops.windows(2) {
                let (Some(one), Some(other)) = (winner(pair[0]), winner(pair[1])) else { continue };
                let contest = (axis.fact, one.min(other), one.max(other));
                if one == other || found.contains_key(&contest) {
                    continue;
                }
                let at = tidy(bisect(pair[0], pair[1], |value| winner(value) == Some(one)));
                let [below, _, above] = around(at);
                if !known.iter().any(|it| it.fact == axis.fact && (below..=above).contains(&it.at)) {
                    found.insert(contest, Threshold { fact: axis.fact, at, low: true });
                }
            }
        }
    }
    found.into_values().collect()
}

/// Where a test that holds at `low` and not at `high` turns.
fn bisect(mut low: f64, mut high: f64, mut holds: impl FnMut(f64) -> bool) -> f64 {
    for _ in 0..48 {
        let middle = low.midpoint(high);
        *(if holds(middle) { &mut low } else { &mut high }) = middle;
    }
    high
}

/// Drops the digits that are only rounding.
fn tidy(number: f64) -> f64 {
    format!("{number:.8e}").parse().unwrap_or(number)
}

fn around(value: f64) -> [f64; 3] {
    let hair = 1e-7 * value.abs().max(1.0);
    [(value - hair).max(f64::MIN), value, (value + hair).min(f64::MAX)]
}

impl Threshold {
    fn is_in(&self, space: &Space, cells: &[u32]) -> bool {
        let cell = |axis: usize| space.axes.list[axis].cells[cells[axis] as usize];
        space.axes.position(self.fact).map(cell).is_some_and(|cell| (cell.low..=cell.high).contains(&self.at))
    }

    /// With the scalar moved to the threshold, what is chosen on either side, if an agent would switch between them.
    fn flip(&self, stage: &Stage<'_>, state: &State, planner: &mut Planner) -> Option<[Option<Intent>; 2]> {
        let archetype = stage.archetype;
        let mut at_threshold = state.clone();
        write(&mut at_threshold, &[(self.fact, self.at.into())]);
        // A latch that happens to turn here turns once, and does not turn back.
        let outputs = archetype.latches_of(&archetype[self.fact]).map(|it| (it.output, at_threshold.value(it.output)));
        let outputs: Values = outputs.collect();
        let sides = around(self.at).into_iter().filter_map(|value| {
            let mut side = at_threshold.clone();
            write(&mut side, &[(self.fact, value.into())]);
            write(&mut side, &outputs);
            side.holds(&stage.space.given).then(|| (Intent::of(&decide(planner, archetype, &side)), side))
        });
        let sides: Vec<_> = sides.collect();
        let pair = sides.windows(2).find(|pair| switches(&pair[0], &pair[1]))?;
        Some([pair[0].0.clone(), pair[1].0.clone()])
    }

    fn latch(&self, archetype: &Archetype) -> Latch {
        let fact = &archetype[self.fact];
        let (low, high) = self.band(fact);
        let mut output =
            format!("{}_{}_{}", fact.name, if self.low { "below" } else { "above" }, prose::rounded(self.at));
        while archetype.fact_id(&output).is_ok() {
            output.push('_');
        }
        let (enter, exit) = if self.low { (low, high) } else { (high, low) };
        Latch::new(&fact.name, output, enter, exit)
    }

    /// A band that begins at the threshold, moved if need be so that the fact can pass both of its ends.
    fn band(&self, fact: &FactDef) -> (f64, f64) {
        let (min, max) = stated_bounds(fact);
        let range = min.zip(max).map(|(min, max)| max / 10.0 - min / 10.0);
        let width = [range, (self.at != 0.0).then_some(self.at.abs() / 5.0)].into_iter().flatten().reduce(f64::min);
        let width = width.unwrap_or(0.1);
        let low = if self.low { self.at } else { self.at - width };
        let low = min.filter(|&min| low <= min).map_or(low, |min| min + width / 2.0);
        let low = max.filter(|&max| low + width >= max).map_or(low, |max| max - 1.5 * width);
        (tidy(low), tidy(low + width))
    }
}

/// Whether an agent that goes from one side to the other and back drops its running action on the way.
fn switches(one: &(Option<Intent>, State), other: &(Option<Intent>, State)) -> bool {
    let (Some(ours), Some(theirs)) = (&one.0, &other.0) else { return one.0.is_some() != other.0.is_some() };
    let works_in = |intent: &Intent, state| walk(state, intent.plan.steps.clone(), intent.goal).is_some();
    let leads_alike = ours.plan.steps.first() == theirs.plan.steps.first();
    ours.goal != theirs.goal || !(leads_alike || (works_in(ours, &other.1) && works_in(theirs, &one.1)))
}
