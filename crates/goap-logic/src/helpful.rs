//! Which actions can help some goal.
//!
//! It works back from what the goals want, noting which moves of each fact are worth making. An action that can make
//! none of them leaves a state that is no better for any goal or helpful action, so any plan is as good without it.

use goap_core::definition::{ActionDef, Condition, Effect, FactType, Operand};
use goap_core::{FactId, Value};

use crate::movers::{Move, moves};
use crate::term::Term;
use crate::{Analysis, stated_bounds};

struct Search<'a> {
    analysis: &'a Analysis<'a>,
    /// The moves that are worth making, and have not been looked at.
    wanted: Vec<Move>,
    /// By [`Move::index`], the moves of other facts that are wanted if this one is. `None` once it is.
    inputs: Vec<Option<Vec<Move>>>,
}

/// For each action, whether it may help a goal.
pub fn helpful_actions(analysis: &Analysis<'_>) -> Vec<bool> {
    let definition = analysis.definition;
    let inputs = vec![Some(Vec::new()); 2 * definition.facts().len()];
    let mut search = Search { analysis, wanted: Vec::new(), inputs };
    definition.goals().iter().for_each(|goal| search.want(&goal.wants, analysis.is_constant(&goal.wants)));
    let (mut movers, mut helps) = (analysis.movers().clone(), vec![false; definition.actions().len()]);
    // Helpful actions wait here and are looked at one by one, since each may want many moves.
    let mut open = Vec::new();
    loop {
        while let Some(wanted) = search.wanted.pop() {
            search.wanted.extend(search.inputs[wanted.index()].take().unwrap_or_default());
            open.extend(movers.take(wanted).into_iter().filter(|it| !std::mem::replace(&mut helps[it.index()], true)));
        }
        let Some(action) = open.pop() else { return helps };
        search.support(&definition[action]);
    }
}

impl Search<'_> {
    /// What was meant by a mistaken condition is unknown, so any change to its facts may help.
    fn want(&mut self, condition: &Condition, is_mistaken: bool) {
        if is_mistaken {
            condition.for_each_fact(&mut |fact| self.want_any_change(fact));
        } else {
            self.wanted.extend(moves(&self.analysis.now().formula(condition, true), self.analysis.definition));
        }
    }

    fn want_any_change(&mut self, fact: FactId) {
        self.wanted.extend([Move::any(fact, false), Move::any(fact, true)]);
    }

    /// Wants whatever makes a helpful action possible, cheaper or more effective.
    fn support(&mut self, action: &ActionDef) {
        let definition = self.analysis.definition;
        self.want(&action.requires, self.analysis.is_never_ready(action));
        action.hook.iter().flat_map(|hook| &hook.reads).for_each(|&fact| self.want_any_change(fact));
        for &(fact, weight) in action.cost.per.iter().filter(|(_, weight)| *weight != 0.0) {
            self.wanted.push(Move::any(fact, weight < 0.0));
        }
        for &effect in &action.effects {
            if self.needs_room(action, effect) {
                self.wanted.extend(moves(&self.analysis.now().within_range(&[effect]), definition));
            }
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
        for rises in [false, true] {
            let list = self.inputs[Move::any(fact, rises).index()].as_mut().unwrap_or(&mut self.wanted);
            list.push(Move::any(input, rises != opposed));
        }
    }

    /// Whether it helps an action to keep an effect's int away from its bounds. An int without a stated bound is not
    /// taken to fill up. And an action that only counts by one has nothing left to do once it is stopped.
    fn needs_room(&self, action: &ActionDef, effect: Effect) -> bool {
        let (definition, fact) = (self.analysis.definition, &self.analysis.definition[effect.fact]);
        let ([may_fall, may_rise], (min, max)) = (Term::Raw(effect).moves(fact.id, definition), stated_bounds(fact));
        let only_counts = matches!(effect.operand, Operand::Value(Value::Int(1 | -1)))
            && action.written_facts().nth(1).is_none()
            && definition.latches_of(fact).next().is_none();
        let has_bound = may_fall && min.is_some() || may_rise && max.is_some();
        matches!(fact.kind, FactType::Int { clamp: false, .. }) && has_bound && !only_counts
    }
}
