use alloc::vec::Vec;

use goap_core::{Definition, FactId, GoalId};

use crate::Fingerprint;
use crate::codec::Codec;

/// The part of an archetype that clients may see. Nothing that is sent is worked out from anything else, which is
/// what keeps private facts and goals private.
#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) definition: Definition,
    pub(crate) fingerprint: Fingerprint,
    /// The public bools. This list and the next two are in declaration order, and so sorted by id.
    pub(crate) bools: Vec<FactId>,
    /// The other public facts.
    pub(crate) numbers: Vec<(FactId, Codec)>,
    pub(crate) goals: Vec<GoalId>,
}

impl Layout {
    pub(crate) fn new(definition: &Definition) -> Self {
        let (mut bools, mut numbers) = (Vec::new(), Vec::new());
        for fact in definition.facts().iter().filter(|fact| !fact.private) {
            match Codec::of(fact) {
                Some(codec) => numbers.push((fact.id, codec)),
                None => bools.push(fact.id),
            }
        }
        let goals = definition.goals().iter().filter(|goal| !goal.private).map(|goal| goal.id).collect();
        Self { definition: definition.clone(), fingerprint: Fingerprint::of(definition), bools, numbers, goals }
    }
}
