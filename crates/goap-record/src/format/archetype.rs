//! An archetype as a recording describes it, so that the recording opens without the archetype's file.

use goap_core::definition::{ActionDef, Condition, FactDef, GoalDef, LatchDef};
use goap_core::{Definition, FactId};
use goap_explain::words;

recorded! {
    /// Names, types, latches and settings, and which facts each action and goal reads and writes. Conditions and
    /// effects are text to show.
    pub struct Archetype {
        pub name: String,
        pub facts: Vec<Fact>,
        pub latches: Vec<Latch>,
        pub actions: Vec<Action>,
        pub goals: Vec<Goal>,
        pub settings: Settings,
    }

    pub struct Fact {
        pub name: String,
        pub r#type: String,
        pub alpha: Option<f64>,
    }

    pub struct Latch {
        pub source: String,
        pub output: String,
        pub enter: f64,
        pub exit: f64,
    }

    pub struct Action {
        pub name: String,
        pub requires: String,
        pub effects: String,
        pub interruptible: bool,
        pub reads: Vec<String>,
        pub writes: Vec<String>,
    }

    pub struct Goal {
        pub name: String,
        pub when: String,
        pub wants: String,
        pub level: String,
        pub priority: i32,
        pub base: f64,
        pub when_reads: Vec<String>,
        pub wants_reads: Vec<String>,
        pub considerations: Vec<String>,
    }

    pub struct Settings {
        pub momentum_bonus: f64,
        pub min_commit_time: f64,
    }
}

impl Archetype {
    pub(crate) fn of(definition: &Definition) -> Self {
        let (describer, settings) = (Describer(definition), definition.settings());
        let fact = |it: &FactDef| Fact { name: it.name.clone(), r#type: it.kind.name().into(), alpha: it.smoothing() };
        Self {
            name: definition.name().into(),
            facts: definition.facts().iter().map(fact).collect(),
            latches: definition.latches().iter().map(|latch| describer.latch(latch)).collect(),
            actions: definition.actions().iter().map(|action| describer.action(action)).collect(),
            goals: definition.goals().iter().map(|goal| describer.goal(goal)).collect(),
            settings: Settings { momentum_bonus: settings.momentum_bonus, min_commit_time: settings.min_commit_time },
        }
    }
}

struct Describer<'a>(&'a Definition);

impl Describer<'_> {
    fn latch(&self, latch: &LatchDef) -> Latch {
        Latch { source: self.name(latch.source), output: self.name(latch.output), enter: latch.enter, exit: latch.exit }
    }

    fn action(&self, action: &ActionDef) -> Action {
        let mut reads = Vec::new();
        action.for_each_read(&mut |fact| reads.push(fact));
        Action {
            name: action.name.clone(),
            requires: self.condition(&action.requires),
            effects: Vec::from_iter(action.effects.iter().map(|effect| words::effect(self.0, effect))).join(", "),
            interruptible: action.interruptible,
            reads: self.names(reads),
            writes: self.names(action.written_facts().collect()),
        }
    }

    fn goal(&self, goal: &GoalDef) -> Goal {
        Goal {
            name: goal.name.clone(),
            when: self.condition(&goal.when),
            wants: self.condition(&goal.wants),
            level: goal.level.name().into(),
            priority: goal.priority,
            base: goal.score.base,
            when_reads: self.mentioned(&goal.when),
            wants_reads: self.mentioned(&goal.wants),
            considerations: goal.score.considerations.iter().map(|it| self.name(it.fact)).collect(),
        }
    }

    fn name(&self, fact: FactId) -> String {
        self.0[fact].name.clone()
    }

    fn names(&self, mut facts: Vec<FactId>) -> Vec<String> {
        facts.sort_unstable();
        facts.dedup();
        facts.into_iter().map(|fact| self.name(fact)).collect()
    }

    fn mentioned(&self, condition: &Condition) -> Vec<String> {
        let mut facts = Vec::new();
        condition.for_each_fact(&mut |fact| facts.push(fact));
        self.names(facts)
    }

    /// Empty for a condition that asks nothing.
    fn condition(&self, condition: &Condition) -> String {
        match condition {
            Condition::All(parts) if parts.is_empty() => String::new(),
            _ => words::condition(self.0, condition),
        }
    }
}
