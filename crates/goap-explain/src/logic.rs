//! What tools that reason about an archetype share: a normal form for conditions, and what bears on what.

use goap_core::definition::{ActionDef, Change, Comparison, Condition, FactDef, FactType, Operand};
use goap_core::{ActionId, Definition, FactId, Value};

/// An equal condition in which `Not` stands only before `In`, no list holds a list of its own kind or a single part,
/// and a bool is compared only with `==`.
pub fn normal(condition: &Condition) -> Condition {
    signed(condition, true)
}

fn signed(condition: &Condition, positive: bool) -> Condition {
    match condition {
        Condition::All(parts) => joined(parts, positive, positive),
        Condition::Any(parts) => joined(parts, positive, !positive),
        Condition::Not(part) => signed(part, !positive),
        &Condition::Compare(fact, how, operand) => match (if positive { how } else { how.negated() }, operand) {
            (Comparison::NotEqual, Operand::Value(Value::Bool(value))) => {
                Condition::Compare(fact, Comparison::Equal, Operand::Value(Value::Bool(!value)))
            }
            (how, _) => Condition::Compare(fact, how, operand),
        },
        Condition::In(fact, values) if values.len() == 1 => {
            signed(&Condition::Compare(*fact, Comparison::Equal, Operand::Value(values[0])), positive)
        }
        Condition::In(..) if positive => condition.clone(),
        Condition::In(..) => Condition::Not(Box::new(condition.clone())),
    }
}

fn joined(parts: &[Condition], positive: bool, all: bool) -> Condition {
    let mut flat = Vec::new();
    for part in parts {
        match (signed(part, positive), all) {
            (Condition::All(inner), true) | (Condition::Any(inner), false) => flat.extend(inner),
            (other, _) => flat.push(other),
        }
    }
    match <[Condition; 1]>::try_from(flat) {
        Ok([only]) => only,
        Err(flat) if all => Condition::All(flat.into()),
        Err(flat) => Condition::Any(flat.into()),
    }
}

/// The parts, in [`normal`] form, that must all hold for a condition to hold.
pub fn conjuncts(condition: &Condition) -> Vec<Condition> {
    match normal(condition) {
        Condition::All(parts) => parts.into(),
        other => vec![other],
    }
}

/// The facts that a condition reads, once each and in declaration order.
pub fn facts_in(condition: &Condition) -> Vec<FactId> {
    let mut facts = Vec::new();
    condition.for_each_fact(&mut |fact| facts.push(fact));
    facts.sort_unstable();
    facts.dedup();
    facts
}

/// Visits each comparison in a condition, whether or not it stands under a `Not`. An `In` is one `==` per value.
pub fn for_each_comparison(condition: &Condition, visit: &mut impl FnMut(FactId, Comparison, Operand)) {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => parts.iter().for_each(|it| for_each_comparison(it, visit)),
        Condition::Not(part) => for_each_comparison(part, visit),
        &Condition::Compare(fact, comparison, operand) => visit(fact, comparison, operand),
        Condition::In(fact, values) => {
            values.iter().for_each(|&it| visit(*fact, Comparison::Equal, Operand::Value(it)))
        }
    }
}

/// A number's least and greatest value, each only if the archetype sets one.
pub fn stated_bounds(fact: &FactDef) -> (Option<f64>, Option<f64>) {
    let (least, most) = match fact.kind {
        FactType::Int { .. } => (i32::MIN.into(), i32::MAX.into()),
        _ => (f64::MIN, f64::MAX),
    };
    let bounds = fact.kind.bounds();
    (bounds.map(|it| it.0).filter(|&min| min != least), bounds.map(|it| it.1).filter(|&max| max != most))
}

/// A number as a value of an int or scalar fact, within its bounds. An int drops the fraction.
pub fn number_value(fact: &FactDef, number: f64) -> Value {
    fact.bounded(match fact.kind {
        FactType::Int { .. } => Value::Int(number as i64),
        _ => Value::Scalar(number),
    })
}

/// A short number just above a mark (`side` 1) or below it (-1), and before the next mark on that side.
pub fn beside(mark: f64, side: f64, next: Option<f64>) -> f64 {
    let step = if mark == 0.0 { 0.01 } else { 10f64.powf(mark.abs().log10().floor() - 1.0) };
    let near = format!("{:.9e}", mark + side * step).parse().unwrap_or(mark);
    next.filter(|next| (next - near) * side <= 0.0).map_or(near, |next| mark.midpoint(next))
}

/// The facts and actions that bear on some facts: the actions that write them, what those read, and so on.
#[derive(Clone, Debug)]
pub struct Relevance {
    facts: Vec<bool>,
    actions: Vec<bool>,
}

impl Relevance {
    /// Works back from the facts, through effects, hooks and latches.
    pub fn new(definition: &Definition, facts: impl IntoIterator<Item = FactId>) -> Self {
        let writers = actions_by_fact(definition, |action, visit| action.written_facts().for_each(visit));
        let mut found = Self { facts: vec![false; writers.len()], actions: vec![false; definition.actions().len()] };
        let mut open: Vec<FactId> = facts.into_iter().collect();
        while let Some(fact) = open.pop() {
            if std::mem::replace(&mut found.facts[fact.index()], true) {
                continue;
            }
            open.extend(definition.latch_for(&definition[fact]).map(|latch| latch.source));
            for &action in &writers[fact.index()] {
                if !std::mem::replace(&mut found.actions[action.index()], true) {
                    definition[action].for_each_read(&mut |read| open.push(read));
                }
            }
        }
        found
    }

    /// Whether a fact bears on them.
    pub fn has_fact(&self, fact: FactId) -> bool {
        self.facts[fact.index()]
    }

    /// Whether an action bears on them.
    pub fn has_action(&self, action: ActionId) -> bool {
        self.actions[action.index()]
    }
}

/// For each fact, the actions for which `facts_of` visits it, in declaration order.
pub(crate) fn actions_by_fact(
    definition: &Definition,
    facts_of: impl Fn(&ActionDef, &mut dyn FnMut(FactId)),
) -> Vec<Vec<ActionId>> {
    let mut lists = vec![Vec::new(); definition.facts().len()];
    for action in definition.actions() {
        facts_of(action, &mut |fact| {
            if lists[fact.index()].last() != Some(&action.id) {
                lists[fact.index()].push(action.id);
            }
        });
    }
    lists
}

/// All that an action needs: its `requires`, and room within an int's stated bounds for each constant that it adds.
pub(crate) fn needs(definition: &Definition, action: &ActionDef) -> Condition {
    let room = action.effects.iter().filter_map(|effect| {
        let fact = &definition[effect.fact];
        let (Change::Add, Operand::Value(Value::Int(amount)), FactType::Int { clamp: false, .. }) =
            (effect.change, effect.operand, &fact.kind)
        else {
            return None;
        };
        let (min, max) = stated_bounds(fact);
        let (how, bound) = if amount < 0 { (Comparison::AtLeast, min?) } else { (Comparison::AtMost, max?) };
        Some(Condition::Compare(fact.id, how, Operand::Value(Value::Int((bound as i64).saturating_sub(amount)))))
    });
    let mut parts = conjuncts(&action.requires);
    for part in room {
        if !parts.contains(&part) {
            parts.push(part);
        }
    }
    normal(&Condition::All(parts.into()))
}
