use alloc::vec::Vec;

use goap_core::definition::FactDef;
use goap_core::{Definition, FactId, GoalId};

use crate::Fingerprint;
use crate::codec::Codec;

/// The part of an archetype that clients may see. Nothing that is sent is worked out from anything else, which is
/// what keeps private facts and goals private.
#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) definition: Definition,
    pub(crate) fingerprint: Fingerprint,
    /// The facts that the fingerprint covers. This list and those below are in declaration order, and so sorted by id.
    pub(crate) public: Vec<FactId>,
    /// Per public fact: whether it is left out, as another archetype's secret. It is empty if none is.
    pub(crate) withheld: Vec<bool>,
    /// The bools that are sent.
    pub(crate) bools: Vec<FactId>,
    /// The other facts that are sent.
    pub(crate) numbers: Vec<(FactId, Codec)>,
    pub(crate) goals: Vec<GoalId>,
}

impl Layout {
    pub(crate) fn new(definition: &Definition) -> Self {
        Self::showing(definition, |fact| !fact.private)
    }

    /// The layouts in which packets may have an archetype. Stored ones may have what derives from a private fact.
    pub(crate) fn all(definition: &Definition) -> impl Iterator<Item = Self> {
        let is_stated = |fact: &FactDef| fact.stated_private == Some(true);
        let has_derived = definition.facts().iter().any(|fact| fact.private && !is_stated(fact));
        let earlier = has_derived.then(|| Self::showing(definition, |fact| !is_stated(fact)));
        earlier.into_iter().chain([Self::new(definition)])
    }

    fn showing(definition: &Definition, is_public: impl Fn(&FactDef) -> bool) -> Self {
        let public: Vec<_> = definition.facts().iter().filter(|fact| is_public(fact)).map(|fact| fact.id).collect();
        Self::of(definition, Fingerprint::with_facts(definition, is_public), public, Vec::new())
    }

    pub(crate) fn withholding(&self, withheld: Vec<bool>) -> Self {
        Self::of(&self.definition, self.fingerprint, self.public.clone(), withheld)
    }

    fn of(definition: &Definition, fingerprint: Fingerprint, public: Vec<FactId>, withheld: Vec<bool>) -> Self {
        let (mut bools, mut numbers) = (Vec::new(), Vec::new());
        for (_, &fact) in public.iter().enumerate().filter(|&(at, _)| withheld.get(at) != Some(&true)) {
            match Codec::of(&definition[fact]) {
                Some(codec) => numbers.push((fact, codec)),
                None => bools.push(fact),
            }
        }
        let goals = definition.goals().iter().filter(|goal| !goal.private).map(|goal| goal.id).collect();
        Self { definition: definition.clone(), fingerprint, public, withheld, bools, numbers, goals }
    }

    /// Whether the same bits mean the same in both.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint && self.withheld == other.withheld
    }
}
