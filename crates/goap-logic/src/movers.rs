//! The moves of single facts that a formula needs, and the actions that make each move. Every search that works back
//! from a goal with regard to direction takes these two steps.

use std::collections::BTreeMap;

use goap_core::definition::ActionDef;
use goap_core::{ActionId, Definition, FactId};

use crate::Analysis;
use crate::formula::{Formula, Moment};
use crate::latch::can_turn;
use crate::set::{self, Code, Run};

/// A fact rises or falls into a run of its values.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) fact: FactId,
    pub(crate) rises: bool,
    into: Run,
}

impl Move {
    /// A move however small, to any value.
    pub(crate) fn any(fact: FactId, rises: bool) -> Self {
        Self { fact, rises, into: (Code::MIN, Code::MAX) }
    }

    /// The position of its fact and direction, in a list that has two entries for each fact.
    pub(crate) fn index(self) -> usize {
        2 * self.fact.index() + usize::from(self.rises)
    }
}

/// The moves that may make one of a formula's tests true. Without one of them, the whole cannot turn true.
pub(crate) fn moves(formula: &Formula, definition: &Definition) -> Vec<Move> {
    let mut moves = Vec::new();
    formula.for_each_test(&mut |test| match test {
        Formula::Member(variable, set) => {
            let (fact, (least, most)) = (variable.fact, set::domain(&definition[variable.fact]));
            for &into in set.runs() {
                moves.extend((into.1 < most).then_some(Move { fact, rises: false, into }));
                moves.extend((into.0 > least).then_some(Move { fact, rises: true, into }));
            }
        }
        Formula::Order(order) => moves.extend(order.variables().map(|(it, is_low)| Move::any(it.fact, !is_low))),
        _ => {}
    });
    moves
}

/// The actions that may move each fact each way, from a state in which they can run.
#[derive(Clone)]
pub(crate) struct Movers {
    /// By [`Move::index`].
    groups: Vec<Group>,
    pub(crate) is_written: Vec<bool>,
}

#[derive(Clone, Default)]
struct Group {
    /// Those that always leave one value, by that value, so that the rows of a table need not all be looked at.
    setters: BTreeMap<Code, Vec<ActionId>>,
    others: Vec<ActionId>,
    /// For a latch's output, those that write the source.
    through_latch: Vec<ActionId>,
}

impl Movers {
    pub(crate) fn new(analysis: &Analysis<'_>) -> Self {
        let (definition, facts) = (analysis.definition, analysis.definition.facts().len());
        let mut movers = Self { groups: vec![Group::default(); 2 * facts], is_written: vec![false; facts] };
        for action in definition.actions() {
            action.written_facts().for_each(|fact| movers.is_written[fact.index()] = true);
            if !analysis.is_always_blocked(action) {
                movers.add(action, &analysis.requires(action), definition);
            }
        }
        for latch in definition.latches() {
            movers.is_written[latch.output.index()] |= movers.is_written[latch.source.index()];
        }
        movers
    }

    fn add(&mut self, action: &ActionDef, requires: &Formula, definition: &Definition) {
        let hull = |variable| requires.hull(variable, definition);
        for (fact, term) in Moment::outcomes(definition, action).flat_map(|outcome| outcome.written) {
            let results = term.extremes(definition, &hull).map(|value| definition[fact].bounded(value));
            let ((least, most), [lowest, highest]) = (hull(fact.into()), results.map(set::code));
            let [may_fall, may_rise] = term.moves(fact, definition);
            for (rises, moves) in [(false, may_fall && lowest < most), (true, may_rise && highest > least)] {
                let group = &mut self.groups[Move::any(fact, rises).index()];
                match moves {
                    true if lowest == highest => group.setters.entry(lowest).or_default().push(action.id),
                    true => group.others.push(action.id),
                    false => {}
                }
                // An output may disagree with its source beforehand, so any write that ends past a threshold turns it.
                for latch in definition.latches_of(&definition[fact]) {
                    let turns = results.iter().filter_map(|it| it.number()).any(|it| latch.next(!rises, it) == rises);
                    if turns || !can_turn(latch, rises, definition) {
                        self.groups[Move::any(latch.output, rises).index()].through_latch.push(action.id);
                    }
                }
            }
        }
    }

    /// The actions that may make a move by writing the fact itself.
    pub(crate) fn direct(&self, needed: Move) -> impl Iterator<Item = &ActionId> {
        let group = &self.groups[needed.index()];
        group.setters.range(needed.into.0..=needed.into.1).flat_map(|(_, actions)| actions).chain(&group.others)
    }

    /// The actions that may make it by writing the source of the fact's latch.
    pub(crate) fn through_latch(&self, needed: Move) -> &[ActionId] {
        &self.groups[needed.index()].through_latch
    }

    /// Removes and returns both kinds, so that a search which meets a fact again and again stays linear.
    pub(crate) fn take(&mut self, needed: Move) -> Vec<ActionId> {
        let group = &mut self.groups[needed.index()];
        let mut taken = std::mem::take(&mut group.others);
        taken.append(&mut group.through_latch);
        group.setters.extract_if(needed.into.0..=needed.into.1, |_, _| true).for_each(|(_, it)| taken.extend(it));
        taken
    }
}
