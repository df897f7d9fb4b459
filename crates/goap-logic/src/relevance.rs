//! What bears on what, whichever way it moves a fact.

use goap_core::definition::ActionDef;
use goap_core::{ActionId, Definition, FactId};

/// The facts and actions that bear on some facts: the actions that write them, what those read, and so on.
#[derive(Clone, Debug)]
pub struct Relevance {
    facts: Vec<bool>,
    actions: Vec<bool>,
    writers: Vec<Vec<ActionId>>,
}

impl Relevance {
    /// Works back from the facts, through effects, hooks and latches.
    pub fn new(definition: &Definition, facts: impl IntoIterator<Item = FactId>) -> Self {
        let writers = actions_by_fact(definition, |action, visit| action.written_facts().for_each(visit));
        let (mut has_fact, mut actions) = (vec![false; writers.len()], vec![false; definition.actions().len()]);
        let mut open: Vec<FactId> = facts.into_iter().collect();
        while let Some(fact) = open.pop() {
            if std::mem::replace(&mut has_fact[fact.index()], true) {
                continue;
            }
            open.extend(definition.latch_for(&definition[fact]).map(|latch| latch.source));
            for &action in &writers[fact.index()] {
                if !std::mem::replace(&mut actions[action.index()], true) {
                    definition[action].for_each_read(&mut |read| open.push(read));
                }
            }
        }
        Self { facts: has_fact, actions, writers }
    }

    /// Whether a fact bears on them.
    pub fn has_fact(&self, fact: FactId) -> bool {
        self.facts[fact.index()]
    }

    /// Whether an action bears on them.
    pub fn has_action(&self, action: ActionId) -> bool {
        self.actions[action.index()]
    }

    /// The actions whose effects or hook write a fact, in declaration order.
    pub fn writers(&self, fact: FactId) -> &[ActionId] {
        &self.writers[fact.index()]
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
