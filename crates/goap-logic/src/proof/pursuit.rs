//! What an agent may do in pursuit of a goal, from some states.

use std::cell::{Cell, OnceCell};
use std::collections::{HashSet, VecDeque};

use goap_core::Value;
use goap_core::definition::{ActionDef, Change, Condition, Consideration, GoalDef, Operand, Response};

use super::formula::{Formula, Moment};
use super::term::Variable;
use super::{Achievers, Analysis, States};
use crate::condition::size;
use crate::latch;
use crate::set::{self, Set};

/// The tests that may be looked at, and how many more for each action and goal in the file.
const BASE_WORK: usize = 200_000;
const WORK_PER_PART: usize = 4;

/// Finds the steps that plans may have. Asking about each pair of goals would be quadratic, so all answers share one
/// allowance of work. Once that is spent, nothing more is found.
pub struct Pursuits<'a, 'd> {
    analysis: &'a Analysis<'d>,
    achievers: OnceCell<Achievers<'a, 'd>>,
    work_left: Cell<usize>,
}

impl<'a, 'd> Pursuits<'a, 'd> {
    /// Starts with an allowance in step with the archetype's size.
    pub fn new(analysis: &'a Analysis<'d>) -> Self {
        let parts = analysis.definition.actions().len() + analysis.definition.goals().len();
        Self { analysis, achievers: OnceCell::new(), work_left: Cell::new(BASE_WORK + WORK_PER_PART * parts) }
    }

    /// Takes from the allowance, and says whether any is left.
    pub fn spend(&self, work: usize) -> bool {
        self.work_left.set(self.work_left.get().saturating_sub(work));
        self.work_left.get() > 0
    }

    /// The other goals that pass a quick test, for as long as there is work left to compare them with this one.
    pub fn rivals(&self, goal: &GoalDef, test: impl Fn(&GoalDef) -> bool) -> impl Iterator<Item = &'d GoalDef> {
        let points = |it: &Consideration| if let Response::Points(points) = &it.response { points.len() } else { 1 };
        let work = move |goal: &GoalDef| {
            size(&goal.when) + size(&goal.wants) + goal.score.considerations.iter().map(points).sum::<usize>()
        };
        let (id, own) = (goal.id, work(goal));
        let others = self.analysis.definition.goals().iter().take_while(|_| self.spend(1));
        others.filter(move |other| other.id != id && test(other) && self.spend(own + work(other)))
    }

    /// The actions that may be steps of a plan for a goal, last steps first. What holds in `start` needs no step.
    pub fn steps(&self, goal: &GoalDef, start: &States<'_, '_>) -> Vec<&'d ActionDef> {
        let actions = self.analysis.definition.actions();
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
                    steps.push(&actions[action as usize]);
                    open.push_back(self.needs(&actions[action as usize]));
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
    pub fn suffice(&self, steps: &[&ActionDef], goal: &GoalDef, start: &States<'_, '_>) -> Option<bool> {
        let wants = self.analysis.now().formula(&goal.wants, true);
        let mut waiting: Vec<_> = steps.iter().rev().map(|it| (it.id.index() as u32, self.needs(it))).collect();
        let mut taken = HashSet::new();
        loop {
            let can_meet = |needs: &Formula, taken: &HashSet<u32>| {
                needs.holds_for(&|test| {
                    let Formula::Member(variable, set) = test else { return true };
                    let (movers, initial) =
                        (self.movers(test), set::code(self.analysis.definition[variable.fact].initial));
                    let (is_met, is_open) = self.is_in(start, *variable, set);
                    is_met
                        || is_open && (movers.is_empty() || set.meets(&Set::of([(initial, initial)])))
                        || movers.iter().any(|mover| taken.contains(mover))
                })
            };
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
        let sets: Vec<_> = action.effects.iter().copied().filter(|effect| effect.change == Change::Set).collect();
        let (now, after) = (self.analysis.now(), Moment::after(self.analysis.definition, &sets, &[]));
        let (held, holds) = (now.formula(kept, true), after.formula(kept, true));
        let before = [self.analysis.requires(action), held.clone(), now.formula(still, true)];
        held != holds
            && !self
                .analysis
                .refutes(&now.all(before.into_iter().chain([after.formula(kept, false), after.formula(still, true)])))
    }

    /// An action's `requires`, and enough of each int that it takes from.
    fn needs(&self, action: &ActionDef) -> Formula {
        self.spend(size(&action.requires) + action.effects.len());
        let mut takes = action.effects.to_vec();
        takes.retain(|it| it.change == Change::Add && matches!(it.operand, Operand::Value(Value::Int(..0))));
        let now = self.analysis.now();
        now.all([self.analysis.requires(action), now.within_range(&takes)])
    }

    /// The actions that may bring a test nearer to holding. A latch's output is taken to agree with its source.
    fn movers(&self, test: &Formula) -> Vec<u32> {
        let (definition, achievers) =
            (self.analysis.definition, self.achievers.get_or_init(|| Achievers::new(self.analysis)));
        let allowed = |_: &u32| self.spend(1);
        let Formula::Member(variable, set) = test else {
            return achievers.candidates(test).take_while(allowed).collect();
        };
        let mut movers: Vec<_> = achievers.entering(variable.fact, set).take_while(allowed).collect();
        if let Some(latch) = definition.latch_for(&definition[variable.fact]) {
            let passed = latch::passed(latch, set.hull() == Some((1, 1)));
            movers.extend(achievers.candidates(&self.analysis.now().formula(&passed, true)).take_while(allowed));
        }
        movers
    }

    /// Whether a fact is plainly in a set in all of the states, and whether it may be in some.
    fn is_in(&self, states: &States<'_, '_>, variable: Variable, set: &Set) -> (bool, bool) {
        let allowed = states.formula.allowed(variable).filter(|allowed| self.spend(allowed.runs().len()));
        allowed.map_or((false, true), |allowed| (allowed.intersection(set) == *allowed, allowed.meets(set)))
    }
}
