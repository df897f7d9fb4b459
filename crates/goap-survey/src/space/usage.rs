//! How archetypes read each fact, which decides which of its values must be told apart.

use goap_core::definition::{ActionDef, Change, Comparison, Condition, FactType, LatchDef, Operand, Response};
use goap_core::{Definition, FactId, Value};
use goap_logic::{Relevance, for_each_comparison, stated_bounds};

/// How one fact is read.
#[derive(Clone, Default)]
pub(crate) struct Use {
    /// Whether anything reads it, other than to add to it.
    pub(crate) observed: bool,
    /// Whether an action adds to it and would be blocked at its bounds.
    pub(crate) blocks: bool,
    /// Whether its very value counts, and not just its side of each threshold.
    pub(crate) computed: bool,
    /// Whether it is compared with another fact.
    pub(crate) compared: bool,
    /// For each threshold of a number, the least value on its upper side.
    pub(crate) cuts: Vec<f64>,
    /// Other numbers that show where its values lie.
    pub(crate) marks: Vec<f64>,
    /// The handles that an object is compared with or set to.
    pub(crate) handles: Vec<u64>,
}

/// The uses of each fact of a universe: one archetype's facts, or those of two together, matched by name.
pub(crate) struct Usage<'a> {
    universe: &'a Definition,
    pub(crate) uses: Vec<Use>,
    /// The latches whose output is read, on the universe's facts, each with whether an action writes the output too.
    pub(crate) latches: Vec<(LatchDef, bool)>,
    pub(crate) hooked: Vec<String>,
    /// The numbers that are copied to, added to or compared with each other.
    meetings: Vec<(FactId, FactId)>,
}

/// The facts and actions that bear on any goal.
pub(crate) fn relevance(archetype: &Definition) -> Relevance {
    let mut read = Vec::new();
    archetype.goals().iter().for_each(|goal| goal.for_each_read(&mut |fact| read.push(fact)));
    Relevance::new(archetype, read)
}

impl<'a> Usage<'a> {
    /// With `relevant_only`, what is read only by actions that help no goal is left out.
    pub(crate) fn new(universe: &'a Definition, sides: &[&Definition], given: &Condition, relevant_only: bool) -> Self {
        let uses = vec![Use::default(); universe.facts().len()];
        let mut usage = Self { universe, uses, latches: Vec::new(), hooked: Vec::new(), meetings: Vec::new() };
        usage.condition(universe, given);
        for side in sides {
            usage.goals(side);
            let relevance = relevance(side);
            for action in side.actions() {
                let relevant = relevance.has_action(action.id);
                if relevant || !relevant_only {
                    usage.action(side, action);
                }
                usage.hooked.extend((relevant && action.hook.is_some()).then(|| action.kind().into()));
            }
        }
        sides.iter().for_each(|side| usage.latches(side));
        usage.hooked.sort_unstable();
        usage.hooked.dedup();
        usage.share_marks();
        usage
    }

    fn ours(&self, side: &Definition, fact: FactId) -> FactId {
        self.universe.fact_id(&side[fact].name).expect("a universe has every fact of its archetypes")
    }

    fn read(&mut self, side: &Definition, fact: FactId) -> &mut Use {
        let index = self.ours(side, fact).index();
        self.uses[index].observed = true;
        &mut self.uses[index]
    }

    fn condition(&mut self, side: &Definition, condition: &Condition) {
        condition.for_each_fact(&mut |fact| _ = self.read(side, fact));
        for_each_comparison(condition, &mut |fact, how, operand| match operand {
            Operand::Value(Value::Object(handle)) => self.read(side, fact).handles.extend(handle),
            Operand::Value(value) => self.cut(side, fact, how, value.number().unwrap_or_default()),
            Operand::Fact(other) => {
                self.meetings.push((self.ours(side, fact), self.ours(side, other)));
                for fact in [fact, other] {
                    let used = self.read(side, fact);
                    (used.computed, used.compared) = (true, true);
                }
            }
        });
    }

    fn cut(&mut self, side: &Definition, fact: FactId, how: Comparison, threshold: f64) {
        let fact = self.ours(side, fact);
        let (at, after) = match self.universe[fact].kind {
            FactType::Int { .. } => (threshold.ceil(), threshold.floor() + 1.0),
            FactType::Scalar { .. } => (threshold, threshold.next_up()),
            _ => return,
        };
        self.uses[fact.index()].cuts.extend_from_slice(&match how {
            Comparison::Less | Comparison::AtLeast => [at, at],
            Comparison::AtMost | Comparison::Greater => [after, after],
            Comparison::Equal | Comparison::NotEqual => [at, after],
        });
    }

    fn goals(&mut self, side: &Definition) {
        for goal in side.goals() {
            self.condition(side, &goal.when);
            self.condition(side, &goal.wants);
            for consideration in &goal.score.considerations {
                let used = self.read(side, consideration.fact);
                used.computed = true;
                match &consideration.response {
                    Response::Points(points) => used.marks.extend(points.iter().map(|point| point[0])),
                    Response::Range(range, _) => used.marks.extend(range),
                    _ => {}
                }
            }
        }
    }

    fn action(&mut self, side: &Definition, action: &ActionDef) {
        self.condition(side, &action.requires);
        let asked = action.hook.iter().flat_map(|hook| hook.reads.iter().copied());
        asked.for_each(|fact| _ = self.read(side, fact));
        action.cost.per.iter().for_each(|&(fact, _)| self.read(side, fact).computed = true);
        for effect in &action.effects {
            if let Some(source) = effect.operand.fact() {
                self.read(side, source).computed = true;
            }
            let target = self.ours(side, effect.fact);
            match effect.operand {
                Operand::Fact(source) => self.meetings.push((target, self.ours(side, source))),
                Operand::Value(Value::Object(handle)) => self.uses[target.index()].handles.extend(handle),
                Operand::Value(value) => self.uses[target.index()].marks.extend(value.number()),
            }
            if effect.change == Change::Add {
                self.uses[target.index()].computed = true;
                self.uses[target.index()].blocks |=
                    matches!(side[effect.fact].kind, FactType::Int { clamp: false, .. });
            }
        }
    }

    fn latches(&mut self, side: &Definition) {
        let mut written = vec![false; side.facts().len()];
        side.actions().iter().flat_map(ActionDef::written_facts).for_each(|fact| written[fact.index()] = true);
        for latch in side.latches() {
            if !self.uses[self.ours(side, latch.output).index()].observed {
                continue;
            }
            let (low, high) = (latch.enter.min(latch.exit), latch.enter.max(latch.exit));
            self.read(side, latch.source);
            self.cut(side, latch.source, Comparison::Less, low);
            self.cut(side, latch.source, Comparison::Greater, high);
            let mut ours = *latch;
            (ours.source, ours.output) = (self.ours(side, latch.source), self.ours(side, latch.output));
            self.latches.push((ours, written[latch.output.index()]));
        }
    }

    /// Numbers that meet probably lie in the same region.
    fn share_marks(&mut self) {
        self.meetings.sort_unstable();
        self.meetings.dedup();
        for &(one, other) in &self.meetings {
            for (from, to) in [(one, other), (other, one)] {
                let (fact, used) = (&self.universe[from], &self.uses[from.index()]);
                let (min, max) = stated_bounds(fact);
                let known =
                    used.cuts.iter().chain(&used.marks).copied().chain(min).chain(max).chain(fact.initial.number());
                let ends = [known.clone().reduce(f64::min), known.reduce(f64::max)];
                self.uses[to.index()].marks.extend(ends.into_iter().flatten());
            }
        }
    }

    /// The handles that an object must be tried with, beside null, and how many of the last stand for all others.
    pub(crate) fn handles(&self, fact: FactId) -> (Vec<u64>, usize) {
        let objects = self.universe.facts().iter().filter(|fact| fact.kind == FactType::Object);
        let objects = objects.map(|fact| &self.uses[fact.id.index()]);
        let own = &self.uses[fact.index()];
        // A handle may be copied from one object to the next, and meet any other's constant, or any other object.
        let (mut handles, unnamed) = if own.computed {
            let linked = objects.clone().filter(|used| used.computed).count();
            let any_compared = objects.clone().any(|used| used.compared);
            (objects.flat_map(|used| &used.handles).copied().collect(), if any_compared { linked } else { 1 })
        } else {
            (own.handles.clone(), 1)
        };
        handles.sort_unstable();
        handles.dedup();
        let unused: Vec<_> = (1..).filter(|handle| handles.binary_search(handle).is_err()).take(unnamed).collect();
        handles.extend(unused);
        (handles, unnamed)
    }
}
