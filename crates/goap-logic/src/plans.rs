//! The steps that a goal's plans may have, from some states.

use std::collections::{HashSet, VecDeque};

use goap_core::definition::{ActionDef, Change, Condition, Consideration, GoalDef, Operand, Response};
use goap_core::{ActionId, Value};

use crate::budget::Budget;
use crate::condition::size;
use crate::formula::{Formula, Moment};
use crate::movers::moves;
use crate::set::{self, Set};
use crate::term::Variable;
use crate::{Analysis, States, latch};

/// Finds the steps that plans may have. Asking about each pair of goals would be quadratic, so all answers share one
/// budget of work. Once that is spent, nothing more is found.
pub struct Plans<'a> {
    /// The proofs that it rests on.
    pub analysis: &'a Analysis<'a>,
    budget: Budget,
}

impl<'a> Plans<'a> {
    /// Starts with a budget in step with the archetype's size.
    pub fn new(analysis: &'a Analysis<'a>) -> Self {
        Self { analysis, budget: Budget::new(200_000, 4, analysis.definition) }
    }

    /// Takes from the budget, and says whether any is left.
    pub fn spend(&self, work: usize) -> bool {
        self.budget.spend(work)
    }

    /// The other goals that pass a quick test, for as long as there is work left to compare them with this one.
    pub fn rivals(&self, goal: &GoalDef, test: impl Fn(&GoalDef) -> bool) -> impl Iterator<Item = &'a GoalDef> {
        let (id, own) = (goal.id, goal_size(goal));
        let others = self.analysis.definition.goals().iter().take_while(|_| self.spend(1));
        others.filter(move |other| other.id != id && test(other) && self.spend(own + goal_size(other)))
    }

    /// The actions that may be steps of a plan for a goal, last steps first. What holds in `start` needs no step.
    pub fn steps(&self, goal: &GoalDef, start: &States<'_>) -> Vec<&'a ActionDef> {
        let definition = self.analysis.definition;
        let (mut steps, mut seen_actions, mut seen_tests) = (Vec::new(), HashSet::new(), HashSet::new());
        let mut open = VecDeque::from([self.analysis.now().formula(&goal.wants, true)]);
        while let Some(needs) = open.pop_front() {
            needs.for_each_test(&mut |test| {
                if let Formula::Member(variable, set) = test
                    && (!seen_tests.insert((*variable, set.clone())) || self.is_in(start, *variable, set).0)
                {
                    return;
                }
                for action in self.movers(test).into_iter().filter(|&it| seen_actions.insert(it)) {
                    steps.push(&definition[action]);
                    open.push_back(self.needs(&definition[action]));
                }
            });
            if !self.spend(1) {
                return Vec::new();
            }
        }
        steps
    }

    /// Whether some steps could meet a goal from `start`, if none undid another. A fact that `start` leaves open has its
    /// initial value, or any value if only the game changes it. `None` if the work ran out.
    pub fn suffice(&self, steps: &[&ActionDef], goal: &GoalDef, start: &States<'_>) -> Option<bool> {
        let can_meet = |needs: &Formula, taken: &HashSet<ActionId>| {
            needs.holds_for(&|test| {
                let Formula::Member(variable, set) = test else { return true };
                let initial = Set::only(set::code(self.analysis.definition[variable.fact].initial));
                let (movers, (is_met, is_open)) = (self.movers(test), self.is_in(start, *variable, set));
                is_met
                    || is_open && (movers.is_empty() || set.meets(&initial))
                    || movers.iter().any(|mover| taken.contains(mover))
            })
        };
        let (wants, mut taken) = (self.analysis.now().formula(&goal.wants, true), HashSet::new());
        let mut waiting: Vec<_> = steps.iter().rev().map(|it| (it.id, self.needs(it))).collect();
        loop {
            let before = waiting.len();
            waiting.retain(|(action, needs)| !(can_meet(needs, &taken) && taken.insert(*action)));
            let is_met = can_meet(&wants, &taken);
            self.spend(1 + before).then_some(())?;
            if is_met || waiting.len() == before {
                return Some(is_met);
            }
        }
    }

    /// Whether what an action sets may end `kept` and leave `still` holding, in a state that meets both.
    pub fn undoes(&self, action: &ActionDef, kept: &Condition, still: &Condition) -> bool {
        if !self.spend(size(kept) + size(still) + size(&action.requires) + action.effects.len()) {
            return false;
        }
        let mut sets = action.effects.to_vec();
        sets.retain(|effect| effect.change == Change::Set);
        let (now, after) = (self.analysis.now(), Moment::after(self.analysis.definition, &sets, &[]));
        let before = now.all(vec![self.analysis.requires(action), now.formula(kept, true), now.formula(still, true)]);
        now.formula(kept, true) != after.formula(kept, true)
            && !self.analysis.refutes(vec![before, after.formula(kept, false), after.formula(still, true)])
    }

    /// An action's `requires`, and enough of each int that it takes from.
    fn needs(&self, action: &ActionDef) -> Formula {
        self.spend(size(&action.requires) + action.effects.len());
        let mut takes = action.effects.to_vec();
        takes.retain(|it| it.change == Change::Add && matches!(it.operand, Operand::Value(Value::Int(..0))));
        let now = self.analysis.now();
        now.all(vec![self.analysis.requires(action), now.within_range(&takes)])
    }

    /// The actions that may bring a test nearer to holding. A latch's output is taken to agree with its source.
    fn movers(&self, test: &Formula) -> Vec<ActionId> {
        let (definition, mut movers) = (self.analysis.definition, Vec::new());
        for needed in moves(test, definition).into_iter().take_while(|_| self.spend(1)) {
            movers.extend(self.analysis.movers().direct(needed).take_while(|_| self.spend(1)));
            if let Some(latch) = definition.latch_for(&definition[needed.fact]) {
                movers.extend(self.movers(&self.analysis.now().formula(&latch::passed(latch, needed.rises), true)));
            }
        }
        movers
    }

    /// Whether a fact is plainly in a set in all of the states, and whether it may be in some.
    fn is_in(&self, states: &States<'_>, variable: Variable, set: &Set) -> (bool, bool) {
        let allowed = states.formula.allowed(variable).filter(|allowed| self.spend(allowed.runs().len()));
        allowed.map_or((false, true), |allowed| (allowed.intersection(set) == *allowed, allowed.meets(set)))
    }
}

fn goal_size(goal: &GoalDef) -> usize {
    let points = |it: &Consideration| if let Response::Points(points) = &it.response { points.len() } else { 1 };
    size(&goal.when) + size(&goal.wants) + goal.score.considerations.iter().map(points).sum::<usize>()
}
