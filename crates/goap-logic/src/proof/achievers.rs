//! Whether any action can turn a condition from false to true.

use std::collections::{BTreeSet, HashSet};

use goap_core::FactId;
use goap_core::definition::{ActionDef, Condition};

use super::Analysis;
use super::formula::{Formula, Moment};
use super::term::Term;
use crate::condition::size;
use crate::set::{self, Code, Set};

/// The tests that all goals may make of actions, and how many more for each action and goal in the file.
const BASE_WORK: usize = 1_000_000;
const WORK_PER_PART: usize = 20;

/// The actions that write each fact.
pub struct Achievers<'a, 'd> {
    analysis: &'a Analysis<'d>,
    /// By fact: the actions that set a constant, sorted by it.
    setters: Vec<Vec<(Code, u32)>>,
    /// By fact: the other actions that write it, as those that may lower it, may raise it, and do neither.
    changers: Vec<[Vec<u32>; 3]>,
    work_left: usize,
}

impl<'a, 'd> Achievers<'a, 'd> {
    /// Indexes the actions, in time in step with their size.
    pub fn new(analysis: &'a Analysis<'d>) -> Self {
        let definition = analysis.definition;
        let facts = definition.facts().len();
        let (mut setters, mut changers) = (vec![Vec::new(); facts], vec![<[Vec<u32>; 3]>::default(); facts]);
        let mut note = |fact: FactId, [falls, rises]: [bool; 2], action| {
            let lists = changers[fact.index()].iter_mut().zip([falls, rises, !falls && !rises]);
            lists.filter(|&(_, belongs)| belongs).for_each(|(list, _)| list.push(action));
        };
        for (index, action) in (0..).zip(definition.actions()) {
            for &effect in action.effects.iter().chain(&action.on_start) {
                match Term::stored(effect, definition) {
                    Term::Constant(value) => setters[effect.fact.index()].push((set::code(value), index)),
                    term => note(effect.fact, term.moves(effect.fact, definition), index),
                }
            }
            hooked(action).iter().for_each(|&fact| note(fact, [true; 2], index));
        }
        setters.iter_mut().for_each(|setters| setters.sort_unstable());
        let work_left = BASE_WORK + WORK_PER_PART * (definition.actions().len() + definition.goals().len());
        Self { analysis, setters, changers, work_left }
    }

    /// Whether some action writes a fact, or the source of its latch.
    pub fn is_written(&self, fact: FactId) -> bool {
        self.writers(fact).chain(self.through_latch(fact)).next().is_some()
    }

    fn writers(&self, fact: FactId) -> impl Iterator<Item = u32> {
        self.changers[fact.index()]
            .iter()
            .flatten()
            .copied()
            .chain(self.setters[fact.index()].iter().map(|&(_, action)| action))
    }

    fn through_latch(&self, fact: FactId) -> impl Iterator<Item = u32> {
        let definition = self.analysis.definition;
        definition.latch_for(&definition[fact]).into_iter().flat_map(|latch| self.writers(latch.source))
    }

    /// Whether it is proved that no action, in any state, turns `wants` from false to true.
    pub fn none_achieves(&mut self, wants: &Condition) -> bool {
        let now = self.analysis.now();
        let (met, unmet) = (now.formula(wants, true), now.formula(wants, false));
        let wants_size = size(wants);

        let (mut work_left, mut tried) = (self.work_left, HashSet::new());
        let proved = self.candidates(&met).all(|index| {
            let action = &self.analysis.definition.actions()[index as usize];
            let is_new = tried.insert(index);
            work_left = work_left.saturating_sub(if is_new {
                wants_size + size(&action.requires) + action.effects.len()
            } else {
                1
            });
            work_left > 0 && !(is_new && self.may_achieve(action, wants, &unmet))
        });
        self.work_left = work_left;
        proved
    }

    /// The actions that may make one of the formula's tests true. No other can make the whole true.
    pub(super) fn candidates<'s>(&'s self, formula: &'s Formula) -> impl Iterator<Item = u32> {
        let (mut members, mut compared) = (Vec::new(), BTreeSet::new());
        formula.for_each_test(&mut |test| match test {
            Formula::Member(variable, set) => members.push((variable.fact, set)),
            Formula::Order(order) => {
                compared.extend(order.low.variables().chain(order.high.variables()).map(|it| it.fact))
            }
            _ => {}
        });
        let of_members =
            members.into_iter().flat_map(|(fact, set)| self.entering(fact, set).chain(self.through_latch(fact)));
        of_members.chain(compared.into_iter().flat_map(|fact| self.writers(fact).chain(self.through_latch(fact))))
    }

    /// The actions that may take a fact into a set of its values.
    pub(super) fn entering<'s>(&'s self, fact: FactId, set: &'s Set) -> impl Iterator<Item = u32> {
        let setters = &self.setters[fact.index()];
        let in_set = set.runs().iter().flat_map(move |&(low, high)| {
            setters[setters.partition_point(|it| it.0 < low)..].iter().take_while(move |it| it.0 <= high)
        });
        let (least, most) = set::domain(&self.analysis.definition[fact]);
        let entered = [set.runs().iter().any(|run| run.1 < most), set.runs().iter().any(|run| run.0 > least)];
        let towards = self.changers[fact.index()].iter().zip(entered).filter(|&(_, enters)| enters);
        in_set.map(|it| it.1).chain(towards.flat_map(|(actions, _)| actions).copied())
    }

    /// The moment at which it has only started counts too, since `on_start` lands even if it is interrupted.
    fn may_achieve(&self, action: &ActionDef, wants: &Condition, unmet: &Formula) -> bool {
        let (definition, now) = (self.analysis.definition, self.analysis.now());
        let start = now.all([self.analysis.requires(action), now.within_range(&action.effects), unmet.clone()]);
        let started = (!action.on_start.is_empty()).then(|| Moment::after(definition, &action.on_start, &[]));
        let mut moments = [Moment::after(definition, &action.effects, hooked(action))].into_iter().chain(started);
        moments.any(|after| !self.analysis.refutes(&now.all([start.clone(), after.formula(wants, true)])))
    }
}

/// The facts that an action's hook writes.
pub(super) fn hooked(action: &ActionDef) -> &[FactId] {
    action.hook.as_ref().map_or(&[], |hook| &hook.writes)
}
