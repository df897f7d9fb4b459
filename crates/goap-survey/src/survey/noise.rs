//! Thresholds on raw numbers at which the least change of the value flips the decision, back and forth.
//!
//! The archetype only says where to look. Whether a decision flips there is asked of a real agent.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use goap_core::definition::{Comparison, FactDef, FactType, Operand, Response};
use goap_core::draft::Latch;
use goap_core::{
    ActionId, Agent, Archetype, Definition, FactId, GoalId, Mind, Moment, Observation, Observer, Planner, State,
};
use goap_explain::words;
use goap_logic::{for_each_comparison, number_value, stated_bounds};
use rayon::prelude::*;

use super::cycles::TICK;
use crate::intent::{decide, put_in};
use crate::pass::Pass;
use crate::space::{Axis, Space};
use crate::states::{StateMaker, write};
use crate::{Intent, Options, Values, example};

/// Where the survey is no proof anyway, each threshold is tried in so many states.
const SAMPLED_ROWS: u32 = 2048;
/// Scores that cross are looked for in so many states, at so many values of each number.
const CROSSING_ROWS: u32 = 32;
const STOPS: usize = 32;

/// A threshold at which noise on a number would flip the decision.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoisyThreshold {
    /// A scalar, or an int that the game writes.
    pub fact: FactId,
    /// The value that a condition compares it with, at which a score reaches 0, or at which two scores
    /// cross with too little momentum to hold either.
    pub threshold: f64,
    /// The fact that it is compared with, if any. The threshold is then one value at which they meet, and the latch's
    /// source is a new fact, to which the game is to write their difference.
    pub against: Option<FactId>,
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
    against: Option<FactId>,
    /// The values that noise goes between, ascending. The middle one is nearest the threshold.
    sides: [f64; 3],
    /// Whether what reads it asks for low values.
    low: bool,
}

pub(super) fn find(maker: &StateMaker<'_>, options: &Options<'_>) -> Vec<NoisyThreshold> {
    let (space, archetype) = (maker.space, maker.archetype);
    let mut thresholds = thresholds(archetype, space);
    let crossings = crossings(maker, &thresholds);
    thresholds.extend(crossings);
    if thresholds.is_empty() {
        return Vec::new();
    }
    let count = if space.is_whole() { space.rows } else { space.rows.min(SAMPLED_ROWS) };
    let parts = Pass::new("looking for noisy thresholds", count, options).run(|turns| {
        let (mut planner, mut current, mut flips) = (Planner::new(), maker.blank(), Vec::new());
        for row in turns.map(|turn| space.scattered(turn)) {
            maker.set(row, &mut current);
            for (position, threshold) in thresholds.iter().enumerate() {
                let wanted = !space.is_whole() || threshold.is_in(space, &current.cells);
                if wanted && threshold.divides(maker, &current.state, &mut planner).is_some() {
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
        let (row, sides) = example::simplest_showing(space, &rows, |planner, row| {
            Some((row, threshold.flip(maker, &maker.state(row), planner)?))
        })?;
        let mut values = example::shrink(space, row, |state| threshold.flip(maker, state, &mut planner).is_some());
        let [below, above] = threshold.flip(maker, &example::state(space, &values), &mut planner).unwrap_or(sides);
        let Threshold { fact, at, against, .. } = *threshold;
        for fact in [fact].into_iter().chain(against) {
            values.retain(|&(other, _)| other != fact);
            values.push((fact, number_value(&archetype[fact], threshold.sides[1])));
        }
        let latch = threshold.latch(archetype);
        Some(NoisyThreshold { fact, threshold: at, against, example: values, below, above, latch })
    });
    noisy.collect()
}

fn thresholds(archetype: &Definition, space: &Space) -> Vec<Threshold> {
    let mut found = Vec::new();
    let of_goals = archetype.goals().iter().flat_map(|goal| [&goal.when, &goal.wants]);
    for condition in of_goals.chain(archetype.actions().iter().map(|action| &action.requires)) {
        for_each_comparison(condition, &mut |fact, how, operand| {
            found.extend(match (operand, operand.fact()) {
                (Operand::Value(value), _) => value.number().map(|at| Threshold::new(&archetype[fact], at, how)),
                (_, other) => other.and_then(|other| Threshold::between(archetype, fact, other)),
            });
        });
    }
    // A score of 0 ranks by other rules than any above it.
    for consideration in archetype.goals().iter().flat_map(|goal| &goal.score.considerations) {
        let corners = match &consideration.response {
            Response::Points(points) => points.iter().map(|point| point[0]).collect(),
            Response::Range(range, _) => range.to_vec(),
            _ => Vec::new(),
        };
        for at in corners {
            let [low, here, high] = around(at).map(|value| consideration.response.at(value) > 0.0);
            let how = if low { Comparison::Less } else { Comparison::Greater };
            found.extend((!here && (low || high)).then(|| Threshold::new(&archetype[consideration.fact], at, how)));
        }
    }
    found.retain(|it| {
        let within = archetype[it.fact].kind.bounds().is_some_and(|(min, max)| (min..=max).contains(&it.at));
        within && may_be_noisy(archetype, it.fact) && space.axes.position(it.fact).is_some()
    });
    found.sort_by(|one, other| {
        (one.fact, one.against).cmp(&(other.fact, other.against)).then(one.at.total_cmp(&other.at))
    });
    found.dedup_by_key(|it| (it.fact, it.against, it.sides[0], it.sides[2]));
    found
}

/// An int that actions write is the agent's own count, unless it is sensed. One with two values has no room for a band.
fn may_be_noisy(archetype: &Definition, fact: FactId) -> bool {
    let is_own = || archetype.actions().iter().any(|action| action.written_facts().any(|it| it == fact));
    let fact = &archetype[fact];
    match fact.kind {
        FactType::Scalar { .. } => true,
        FactType::Int { min, max, .. } => max.abs_diff(min) > 1 && (fact.sensed || fact.sensor.is_some() || !is_own()),
        _ => false,
    }
}

/// Where momentum is too small for the step between two scores, their crossing is as sharp as any threshold. It moves
/// with the other facts, so this finds one for each number and pair of goals.
fn crossings(maker: &StateMaker<'_>, known: &[Threshold]) -> Vec<Threshold> {
    let (space, archetype) = (maker.space, maker.archetype);
    let weighed = archetype.goals().iter().flat_map(|goal| &goal.score.considerations).map(|it| it.fact);
    let weighed: BTreeSet<_> = weighed.filter(|&fact| may_be_noisy(archetype, fact)).collect();
    let axes = space.axes.list.par_iter().filter(|axis| weighed.contains(&axis.fact));
    let of_axis = |axis: &Axis| {
        let (fact, mut planner, mut found) = (&archetype[axis.fact], Planner::new(), BTreeMap::new());
        let stops = axis.cells.iter().step_by(axis.cells.len().div_ceil(STOPS)).chain(axis.cells.last());
        let stops: Vec<_> = stops.filter_map(|cell| cell.value.number()).collect();
        for row in (0..space.rows.min(CROSSING_ROWS)).map(|turn| space.scattered(turn)) {
            let state = maker.state(row);
            let winner = |value: f64, planner: &mut Planner| {
                let mut state = state.clone();
                write(&mut state, &[(fact.id, number_value(fact, if is_int(fact) { value.floor() } else { value }))]);
                decide(planner, archetype, &state).winner().map(|winner| winner.goal)
            };
            let winners = Vec::from_iter(stops.iter().map(|&stop| winner(stop, &mut planner)));
            for (pair, winners) in stops.windows(2).zip(winners.windows(2)) {
                let contest = (winners[0].min(winners[1]), winners[0].max(winners[1]));
                if winners[0] == winners[1] || found.contains_key(&contest) {
                    continue;
                }
                let at = tidy(bisect(pair[0], pair[1], |value| winner(value, &mut planner) == winners[0]));
                let new = Threshold::new(fact, at, Comparison::Less);
                let is_known =
                    |it: &Threshold| (it.fact, it.against) == (fact.id, None) && it.sides[0] < at && at <= it.sides[2];
                if !known.iter().any(is_known) && new.flip(maker, &state, &mut planner).is_some() {
                    found.insert(contest, new);
                }
            }
        }
        found.into_values()
    };
    axes.flat_map_iter(of_axis).collect()
}

fn is_int(fact: &FactDef) -> bool {
    matches!(fact.kind, FactType::Int { .. })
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
    fn new(fact: &FactDef, at: f64, how: Comparison) -> Self {
        let sides = match how {
            _ if !is_int(fact) => around(at),
            Comparison::Less | Comparison::AtLeast => [at.ceil() - 1.0, at.ceil(), at.ceil()],
            Comparison::AtMost | Comparison::Greater => [at.floor(), at.floor(), at.floor() + 1.0],
            Comparison::Equal | Comparison::NotEqual => [at - 1.0, at, at + 1.0],
        };
        Self { fact: fact.id, at, against: None, sides, low: !matches!(how, Comparison::Greater | Comparison::AtLeast) }
    }

    /// Two facts that are compared, where they meet in the middle of the values that both can have.
    fn between(archetype: &Definition, one: FactId, other: FactId) -> Option<Self> {
        let [fact, other] =
            if may_be_noisy(archetype, one) { [one, other] } else { [other, one] }.map(|it| &archetype[it]);
        let (ours, theirs) = (fact.kind.bounds()?, other.kind.bounds()?);
        let (min, max) = (ours.0.max(theirs.0), ours.1.min(theirs.1));
        let middle = if max - min < 1e9 { min.midpoint(max) } else { other.initial.number()?.max(min).min(max) };
        let at = if is_int(fact) || is_int(other) { middle.floor() } else { middle };
        Some(Self { against: Some(other.id), ..Self::new(fact, at, Comparison::Equal) })
    }

    fn is_in(&self, space: &Space, cells: &[u32]) -> bool {
        let cell = |axis: usize| space.axes.list[axis].cells[cells[axis] as usize];
        space.axes.position(self.fact).map(cell).is_some_and(|cell| (cell.low..=cell.high).contains(&self.sides[1]))
    }

    /// The state with the number at each side of the threshold, with what a new agent chooses there. `None` if they
    /// would all start alike.
    fn divides(&self, maker: &StateMaker<'_>, state: &State, planner: &mut Planner) -> Option<Vec<Side>> {
        let (archetype, fact) = (maker.archetype, &maker.archetype[self.fact]);
        let moved = |state: &State, value| {
            let mut state = state.clone();
            write(&mut state, &[(fact.id, number_value(fact, value))]);
            state
        };
        let mut at_threshold = moved(state, self.sides[1]);
        write(&mut at_threshold, &Vec::from_iter(self.against.map(|it| (it, number_value(&archetype[it], self.at)))));
        // A latch that happens to turn here turns once, and does not turn back.
        let outputs: Values = archetype.latches_of(fact).map(|it| (it.output, at_threshold.value(it.output))).collect();
        let sides = self.sides.into_iter().filter_map(|value| {
            let mut side = moved(&at_threshold, value);
            write(&mut side, &outputs);
            let intent = side.holds(&maker.space.given).then(|| Intent::of(&decide(planner, archetype, &side)))?;
            Some((side, intent))
        });
        let sides = Vec::from_iter(sides);
        sides.iter().any(|side| start(side) != start(&sides[0])).then_some(sides)
    }

    /// What is chosen on two sides, if an agent that goes to and fro between them keeps changing its mind.
    fn flip(&self, maker: &StateMaker<'_>, state: &State, planner: &mut Planner) -> Option<[Option<Intent>; 2]> {
        let sides = self.divides(maker, state, planner)?;
        let mut flips = |from: &Side, to: &Side| {
            let mut agent = Agent::with(maker.archetype, (), Winner(None));
            let winners = [0, 1, 2, 3, 4].map(|turn| {
                put_in(&mut agent, if turn % 2 == 0 { &from.0 } else { &to.0 });
                agent.request_replan();
                agent.tick(TICK * turn, planner, &mut ());
                agent.observer().0
            });
            winners[2] != winners[3] && winners[3] != winners[4]
        };
        // At the threshold itself two goals may tie, and then it takes the outer sides to flip.
        let mut pairs =
            [(0, 1), (1, 2), (0, 2)].into_iter().filter_map(|(low, high)| sides.get(low).zip(sides.get(high)));
        let (low, high) =
            pairs.find(|&(low, high)| start(low) != start(high) && (flips(low, high) || flips(high, low)))?;
        Some([low.1.clone(), high.1.clone()])
    }

    fn latch(&self, archetype: &Archetype) -> Latch {
        let fact = &archetype[self.fact];
        let (low, high) = self.band(fact);
        let new_name = |relation: &str, to: &dyn Display| {
            let mut name = format!("{}_{relation}_{to}", fact.name);
            while archetype.fact_id(&name).is_ok() {
                name.push('_');
            }
            name
        };
        if let Some(other) = self.against.map(|it| &archetype[it].name) {
            let margin = tidy((high - low) / 2.0);
            return Latch::new(new_name("minus", other), new_name("above", other), margin, -margin);
        }
        let output = new_name(if self.low { "below" } else { "above" }, &words::rounded(self.at));
        let (enter, exit) = if self.low { (low, high) } else { (high, low) };
        Latch::new(&fact.name, output, enter, exit)
    }

    /// A band that begins at the threshold, moved if need be so that the fact can pass both of its ends.
    fn band(&self, fact: &FactDef) -> (f64, f64) {
        let (min, max) = stated_bounds(fact);
        let range = min.zip(max).map(|(min, max)| max / 10.0 - min / 10.0);
        let width = [range, (self.at != 0.0).then_some(self.at.abs() / 5.0)].into_iter().flatten().reduce(f64::min);
        let (edge, width) = match is_int(fact) {
            true if self.low => (self.sides[2] - 0.5, 1.0),
            true => (self.sides[0] + 0.5, 1.0),
            false => (self.at, width.unwrap_or(0.1)),
        };
        let low = if self.low { edge } else { edge - width };
        let low = min.filter(|&min| low <= min).map_or(low, |min| min + width / 2.0);
        let low = max.filter(|&max| low + width >= max).map_or(low, |max| max - 1.5 * width);
        (tidy(low), tidy(low + width))
    }
}

/// A state beside a threshold, and what a new agent chooses in it.
type Side = (State, Option<Intent>);

fn start(side: &Side) -> Option<(GoalId, Option<ActionId>)> {
    side.1.as_ref().map(|it| (it.goal, it.plan.steps.first().copied()))
}

/// The goal and the first step that won an agent's last decision, even if the commit gate held them back.
struct Winner(Option<(GoalId, Option<ActionId>)>);

impl Observer for Winner {
    fn observe(&mut self, _: &Mind, _: Moment, observation: Observation<'_>) {
        if let Observation::Decided(decision) = observation {
            self.0 = decision.winner().zip(decision.plan()).map(|(winner, plan)| (winner.goal, plan.steps().next()));
        }
    }
}
