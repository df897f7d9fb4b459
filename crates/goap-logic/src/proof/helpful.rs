//! Which actions can help some goal.
//!
//! It works back from what the goals want, noting for each fact which values, and which direction, are worth having.
//! An action that can move no fact that way leaves a state that is no better for any goal or helpful action, so any
//! plan is as good without it.

use std::collections::BTreeMap;

use goap_core::definition::{ActionDef, Condition, FactType, LatchDef};
use goap_core::{FactId, Value};

use super::Analysis;
use super::achievers::hooked;
use super::formula::{Formula, Moment};
use super::term::Term;
use crate::latch::can_turn;
use crate::set::{self, Code, Run};

const DOWN: usize = 0;
const UP: usize = 1;
const EVERYTHING: Run = (Code::MIN, Code::MAX);

/// One direction in which one fact can move.
#[derive(Clone, Default)]
struct Way {
    /// The actions, not yet known to help, that move it this way to a constant.
    setters: BTreeMap<Code, Vec<u32>>,
    /// Those that move it this way to some other value.
    changers: Vec<u32>,
    is_wanted: bool,
    /// What helpful actions compute it from: moving any of these the given way, however little, is wanted if this is.
    inputs: Vec<(FactId, usize)>,
}

struct Search<'a, 'd> {
    analysis: &'a Analysis<'d>,
    ways: Vec<[Way; 2]>,
    helps: Vec<bool>,
    /// Values that are worth moving a fact to, and have not been looked at.
    wishes: Vec<(FactId, usize, Run)>,
    /// Helpful actions whose needs have not been looked at. They take turns, since each may have many wishes.
    unsupported: Vec<u32>,
}

/// For each action, whether it may help a goal.
pub fn helpful_actions(analysis: &Analysis<'_>) -> Vec<bool> {
    let definition = analysis.definition;
    let (ways, helps) = (vec![Default::default(); definition.facts().len()], vec![false; definition.actions().len()]);
    let mut search = Search { analysis, ways, helps, wishes: Vec::new(), unsupported: Vec::new() };
    definition.actions().iter().filter(|it| !analysis.is_always_blocked(it)).for_each(|it| search.index(it));
    for goal in definition.goals() {
        let is_mistaken = analysis.never_holds(&goal.wants) || analysis.always_holds(&goal.wants);
        search.want_condition(&goal.wants, is_mistaken);
    }
    loop {
        while let Some((fact, direction, run)) = search.wishes.pop() {
            search.grant(fact, direction, run);
        }
        let Some(action) = search.unsupported.pop() else { return search.helps };
        search.support(&definition.actions()[action as usize]);
    }
}

impl Search<'_, '_> {
    fn index(&mut self, action: &ActionDef) {
        let (definition, requires, id) =
            (self.analysis.definition, self.analysis.requires(action), action.id.index() as u32);
        let hull = |variable| requires.hull(variable, definition);
        let moments = [
            Moment::after(definition, &action.effects, hooked(action)),
            Moment::after(definition, &action.on_start, &[]),
        ];
        for &(fact, term) in moments.iter().flat_map(Moment::written) {
            let results = term.extremes(definition, &hull).map(|value| definition[fact].bounded(value));
            let ((least, most), [lowest, highest]) = (hull(fact.into()), results.map(set::code));
            let [falls, rises] = term.moves(fact, definition);
            for (way, moves) in
                self.ways[fact.index()].iter_mut().zip([falls && lowest < most, rises && highest > least])
            {
                match moves {
                    true if lowest == highest => way.setters.entry(lowest).or_default().push(id),
                    true => way.changers.push(id),
                    false => {}
                }
            }
            for latch in definition.latches_of(&definition[fact]) {
                self.index_latch(latch, results, id);
            }
        }
    }

    /// The output may disagree with the source beforehand, so any write that ends past a threshold can turn it.
    fn index_latch(&mut self, latch: &LatchDef, results: [Value; 2], action: u32) {
        for (direction, value) in [(DOWN, false), (UP, true)] {
            let turns = results.iter().filter_map(|it| it.number()).any(|source| latch.next(!value, source) == value);
            if turns || !can_turn(latch, value, self.analysis.definition) {
                self.ways[latch.output.index()][direction].changers.push(action);
            }
        }
    }

    /// What was meant by a mistaken condition is unknown, so any change to its facts may help.
    fn want_condition(&mut self, condition: &Condition, is_mistaken: bool) {
        if is_mistaken {
            condition.for_each_fact(&mut |fact| self.want_any_change(fact));
        } else {
            self.want(&self.analysis.now().formula(condition, true));
        }
    }

    fn want_any_change(&mut self, fact: FactId) {
        self.wishes.extend([DOWN, UP].map(|direction| (fact, direction, EVERYTHING)));
    }

    fn want(&mut self, formula: &Formula) {
        formula.for_each_test(&mut |test| match test {
            Formula::Member(variable, set) => {
                let (least, most) = set::domain(&self.analysis.definition[variable.fact]);
                for &run in set.runs() {
                    let entries = [(DOWN, run.1 < most), (UP, run.0 > least)].into_iter().filter(|&(_, can)| can);
                    self.wishes.extend(entries.map(|(direction, _)| (variable.fact, direction, run)));
                }
            }
            Formula::Order(order) => {
                self.wishes.extend(order.low.variables().map(|it| (it.fact, DOWN, EVERYTHING)));
                self.wishes.extend(order.high.variables().map(|it| (it.fact, UP, EVERYTHING)));
            }
            _ => {}
        });
    }

    fn grant(&mut self, fact: FactId, direction: usize, (low, high): Run) {
        let way = &mut self.ways[fact.index()][direction];
        way.is_wanted = true;
        self.wishes.extend(way.inputs.drain(..).map(|(input, direction)| (input, direction, EVERYTHING)));
        let mut helpers = std::mem::take(&mut way.changers);
        helpers.extend(way.setters.extract_if(low..=high, |_, _| true).flat_map(|(_, actions)| actions));
        helpers.retain(|&index| !std::mem::replace(&mut self.helps[index as usize], true));
        self.unsupported.append(&mut helpers);
    }

    /// Wants whatever makes a helpful action possible, cheaper or more effective.
    fn support(&mut self, action: &ActionDef) {
        let definition = self.analysis.definition;
        self.want_condition(&action.requires, self.analysis.is_never_ready(action));
        self.want_room(action);
        action.hook.iter().flat_map(|hook| &hook.reads).for_each(|&fact| self.want_any_change(fact));
        for &(fact, weight) in action.cost.per.iter().filter(|(_, weight)| *weight != 0.0) {
            self.wishes.push((fact, if weight > 0.0 { DOWN } else { UP }, EVERYTHING));
        }
        for &effect in &action.effects {
            for input in Term::stored(effect, definition).variables() {
                self.link(effect.fact, input.fact, false);
                for latch in definition.latches_of(&definition[effect.fact]) {
                    self.link(latch.output, input.fact, !latch.is_inverse());
                }
            }
        }
    }

    /// Notes that `fact` rises with `input`, or else falls with it.
    fn link(&mut self, fact: FactId, input: FactId, opposed: bool) {
        for (direction, way) in self.ways[fact.index()].iter_mut().enumerate() {
            let direction = direction ^ usize::from(opposed);
            if way.is_wanted {
                self.wishes.push((input, direction, EVERYTHING))
            } else {
                way.inputs.push((input, direction))
            }
        }
    }

    /// Wants the values from which an action's effects stay within their ints' ranges.
    fn want_room(&mut self, action: &ActionDef) {
        let (definition, now) = (self.analysis.definition, self.analysis.now());
        for &effect in &action.effects {
            let fact = &definition[effect.fact];
            let FactType::Int { min, max, clamp: false } = fact.kind else { continue };
            let drift = Term::Raw(effect).moves(effect.fact, definition);
            let step =
                if let Term::Constant(Value::Int(step)) = Term::before(effect.operand) { Some(step) } else { None };
            // An int without a stated bound is not taken to fill up. And an action that only counts by one has
            // nothing left to do once it is stopped.
            let has_bound = (drift[DOWN] && min != i64::from(i32::MIN)) || (drift[UP] && max != i64::from(i32::MAX));
            let only_counts = matches!(step, Some(1 | -1)) && action.written_facts().nth(1).is_none();
            if has_bound && !(only_counts && definition.latches_of(fact).next().is_none()) {
                self.want(&now.within_range(&[effect]));
            }
        }
    }
}
