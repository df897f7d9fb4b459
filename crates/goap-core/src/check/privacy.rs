//! What derives from a private fact is private, unless it is stated to be public.

use alloc::vec;
use alloc::vec::Vec;

use crate::definition::{ActionDef, FactDef, LatchDef, Operand};

/// Per fact: whether it is private, is `also` to count as such, or derives from one of those.
pub(crate) fn private_facts(
    facts: &[FactDef],
    latches: &[LatchDef],
    actions: &[ActionDef],
    also: impl Fn(&FactDef) -> bool,
) -> Vec<bool> {
    let mut reached: Vec<_> = facts.iter().filter(|it| it.private || also(it)).map(|it| it.id.index()).collect();
    if reached.is_empty() {
        return vec![false; facts.len()];
    }
    // Where each value flows. A hook is a node after the facts, so that its edges are not its reads times its writes.
    let mut flows = vec![vec![]; facts.len()];
    latches.iter().for_each(|latch| flows[latch.source.index()].push(latch.output.index()));
    for action in actions {
        for effect in action.effects.iter().chain(&action.on_start) {
            if let Operand::Fact(source) = effect.operand {
                flows[source.index()].push(effect.fact.index());
            }
        }
        if let Some(hook) = &action.hook {
            let node = flows.len();
            hook.reads.iter().for_each(|read| flows[read.index()].push(node));
            flows.push(hook.writes.iter().map(|written| written.index()).collect());
        }
    }
    let mut private = vec![false; flows.len()];
    while let Some(node) = reached.pop() {
        if facts.get(node).is_none_or(|fact| fact.stated_private != Some(false) || also(fact)) {
            private[node] = true;
            reached.append(&mut flows[node]);
        }
    }
    private.truncate(facts.len());
    private
}
