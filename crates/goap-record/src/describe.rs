//! An archetype as a recording describes it, so that the recording opens without the archetype's file.

use goap_core::definition::{ActionDef, Condition, FactDef, GoalDef, LatchDef};
use goap_core::{Definition, FactId};
use goap_explain::internal::prose;
use goap_explain::words;
use serde_json::{Value as Json, json};

/// What a recording says of an archetype: names, types, latches and settings, which facts each action and goal reads
/// and writes, and their conditions and effects as text to show.
pub(crate) fn describe(definition: &Definition) -> Json {
    let (describer, settings) = (Describer(definition), definition.settings());
    json!({
        "name": definition.name(),
        "facts": definition.facts().iter().map(fact).collect::<Json>(),
        "latches": definition.latches().iter().map(|latch| describer.latch(latch)).collect::<Json>(),
        "actions": definition.actions().iter().map(|action| describer.action(action)).collect::<Json>(),
        "goals": definition.goals().iter().map(|goal| describer.goal(goal)).collect::<Json>(),
        "settings": { "momentum_bonus": settings.momentum_bonus, "min_commit_time": settings.min_commit_time },
    })
}

fn fact(fact: &FactDef) -> Json {
    json!({ "name": fact.name, "type": fact.kind.name(), "alpha": fact.smoothing() })
}

struct Describer<'a>(&'a Definition);

impl Describer<'_> {
    fn latch(&self, latch: &LatchDef) -> Json {
        let (source, output) = (self.name(latch.source), self.name(latch.output));
        json!({ "source": source, "output": output, "enter": latch.enter, "exit": latch.exit })
    }

    fn action(&self, action: &ActionDef) -> Json {
        let mut reads = Vec::new();
        action.for_each_read(&mut |fact| reads.push(fact));
        json!({
            "name": action.name,
            "requires": self.condition(&action.requires),
            "effects": action.effects.iter().map(|effect| prose::effect(self.0, effect)).collect::<Vec<_>>().join(", "),
            "interruptible": action.interruptible,
            "reads": self.names(reads),
            "writes": self.names(action.written_facts().collect()),
        })
    }

    fn goal(&self, goal: &GoalDef) -> Json {
        json!({
            "name": goal.name,
            "when": self.condition(&goal.when),
            "wants": self.condition(&goal.wants),
            "level": goal.level.name(),
            "priority": goal.priority,
            "base": goal.score.base,
            "when_reads": self.mentioned(&goal.when),
            "wants_reads": self.mentioned(&goal.wants),
            "considerations": goal.score.considerations.iter().map(|it| self.name(it.fact)).collect::<Json>(),
        })
    }

    fn name(&self, fact: FactId) -> &str {
        &self.0[fact].name
    }

    fn names(&self, mut facts: Vec<FactId>) -> Json {
        facts.sort_unstable();
        facts.dedup();
        facts.into_iter().map(|fact| self.name(fact)).collect()
    }

    fn mentioned(&self, condition: &Condition) -> Json {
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
