//! An archetype as a recording describes it, so that the recording opens without the archetype's file.

use goap_core::definition::{ActionDef, Change, Comparison, Condition, Effect, FactDef, GoalDef, LatchDef, Operand};
use goap_core::{Definition, FactId, Value};
use serde_json::{Value as Json, json};

/// What a recording says of an archetype: names, types, latches and settings, which facts each action and goal reads
/// and writes, and their conditions and effects as text to show.
pub fn describe(definition: &Definition) -> Json {
    let (words, settings) = (Words(definition), definition.settings());
    json!({
        "name": definition.name(),
        "facts": definition.facts().iter().map(fact).collect::<Json>(),
        "latches": definition.latches().iter().map(|latch| words.latch(latch)).collect::<Json>(),
        "actions": definition.actions().iter().map(|action| words.action(action)).collect::<Json>(),
        "goals": definition.goals().iter().map(|goal| words.goal(goal)).collect::<Json>(),
        "settings": { "momentum_bonus": settings.momentum_bonus, "min_commit_time": settings.min_commit_time },
    })
}

fn fact(fact: &FactDef) -> Json {
    json!({ "name": fact.name, "type": fact.kind.name(), "alpha": fact.smoothing() })
}

struct Words<'a>(&'a Definition);

impl Words<'_> {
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
            "effects": action.effects.iter().map(|effect| self.effect(effect)).collect::<Vec<_>>().join(", "),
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

    /// Empty for a condition that always holds.
    fn condition(&self, condition: &Condition) -> String {
        match condition {
            Condition::All(parts) => self.join(parts, " and "),
            Condition::Any(parts) if parts.is_empty() => "never".into(),
            Condition::Any(parts) => self.join(parts, " or "),
            Condition::Not(part) => format!("not ({})", self.condition(part)),
            &Condition::Compare(fact, Comparison::Equal, Operand::Value(Value::Bool(value))) => {
                format!("{}{}", if value { "" } else { "not " }, self.name(fact))
            }
            &Condition::Compare(fact, comparison, operand) => {
                format!("{} {} {}", self.name(fact), comparison.symbol(), self.operand(fact, operand))
            }
            Condition::In(fact, values) => {
                let values: Vec<_> = values.iter().map(|&value| self.operand(*fact, Operand::Value(value))).collect();
                format!("{} in [{}]", self.name(*fact), values.join(", "))
            }
        }
    }

    fn join(&self, parts: &[Condition], separator: &str) -> String {
        let word = |part: &Condition| match (part, self.condition(part)) {
            (_, text) if parts.len() == 1 => text,
            (_, text) if text.is_empty() => "always".into(),
            (_, text) if is_compound(part) => format!("({text})"),
            (_, text) => text,
        };
        parts.iter().map(word).collect::<Vec<_>>().join(separator)
    }

    fn effect(&self, effect: &Effect) -> String {
        let symbol = if effect.change == Change::Add { "+=" } else { "=" };
        format!("{} {symbol} {}", self.name(effect.fact), self.operand(effect.fact, effect.operand))
    }

    fn operand(&self, of: FactId, operand: Operand) -> String {
        match operand {
            Operand::Fact(fact) => self.name(fact).into(),
            Operand::Value(value) => self.0[of].literal(value).to_string(),
        }
    }
}

fn is_compound(condition: &Condition) -> bool {
    matches!(condition, Condition::All(parts) | Condition::Any(parts) if parts.len() > 1 || parts.iter().any(is_compound))
}
