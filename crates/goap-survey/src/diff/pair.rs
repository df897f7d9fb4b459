//! The facts of two archetypes together, matched by name.

use goap_core::definition::{FactDef, FactType};
use goap_core::draft::{self, Draft, Fact};
use goap_core::{Archetype, Definition};
use goap_explain::words;
use goap_logic::stated_bounds;

use crate::Error;

/// Two versions of an archetype, to be compared.
///
/// A fact that only one has is ignored by the other. A number takes the values of either's range, and stops at each
/// one's own bounds. An enum takes the values that both have.
///
/// ```
/// use goap_core::draft::{Action, Draft, Fact, Goal, fact};
/// use goap_survey::{Options, Pair};
///
/// let old = Draft::new("guard")
///     .fact(Fact::bool("down"))
///     .action(Action::new("stab").sets("down", true).cost(3))
///     .goal(Goal::new("attack", fact("down").is(true)));
/// let new = old.clone().action(Action::new("shoot").sets("down", true));
///
/// let diff = Pair::new(&old.build()?, &new.build()?)?.diff(&Options::default())?;
/// assert_eq!(diff.changes[0].summary, "attack: stab becomes shoot");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pair {
    pub(super) sides: [Archetype; 2],
    facts: Definition,
    pub(super) left_out: Vec<String>,
}

impl Pair {
    /// Matches the facts. It fails if one of a name has no value that fits both archetypes.
    pub fn new(old: &Archetype, new: &Archetype) -> Result<Self, Error> {
        let (mut draft, mut left_out) = (Draft::new(new.name()), Vec::new());
        for fact in old.facts() {
            let twin = new.fact_id(&fact.name).map_or(fact, |twin| &new[twin]);
            draft.facts.push(merge(fact, twin, &mut left_out)?);
        }
        for fact in new.facts().iter().filter(|fact| old.fact_id(&fact.name).is_err()) {
            draft.facts.push(merge(fact, fact, &mut left_out)?);
        }
        let facts = draft.check().map_err(|problems| Error::Incomparable(format!("taken together, {problems}")))?;
        Ok(Self { sides: [old.clone(), new.clone()], facts, left_out })
    }

    /// The facts of both. The given condition, and the conditions and states of a diff, are in terms of these.
    pub fn facts(&self) -> &Definition {
        &self.facts
    }
}

fn merge(old: &FactDef, new: &FactDef, left_out: &mut Vec<String>) -> Result<Fact, Error> {
    let name = &old.name;
    let kind = match (&old.kind, &new.kind) {
        (FactType::Bool, FactType::Bool) => draft::FactType::Bool,
        (FactType::Object, FactType::Object) => draft::FactType::Object,
        (FactType::Scalar { .. }, FactType::Scalar { .. }) => draft::FactType::Scalar,
        (FactType::Int { .. }, FactType::Int { .. }) => draft::FactType::Int,
        (FactType::Int { .. } | FactType::Scalar { .. }, FactType::Int { .. } | FactType::Scalar { .. }) => {
            left_out.push(format!("{name} is not a whole number, which only one version allows"));
            draft::FactType::Int
        }
        (FactType::Enum { values: ours }, FactType::Enum { values: theirs }) => {
            draft::FactType::Enum(shared_values(name, ours, theirs, left_out)?)
        }
        (ours, theirs) => {
            let (ours, theirs) = (ours.name(), theirs.name());
            return Err(Error::Incomparable(format!("the fact {name:?} changes its type from {ours} to {theirs}")));
        }
    };
    let mut fact = Fact::new(name, kind);
    let [(old_min, old_max), (new_min, new_max)] = [old, new].map(stated_bounds);
    let fit = |bound: f64| if fact.kind == draft::FactType::Int { bound.trunc().clamp(-9e15, 9e15) } else { bound };
    (fact.min, fact.max) = (
        old_min.zip(new_min).map(|(ours, theirs)| fit(ours.min(theirs))),
        old_max.zip(new_max).map(|(ours, theirs)| fit(ours.max(theirs))),
    );
    let initial = old.literal(old.initial);
    fact.initial = match &fact.kind {
        draft::FactType::Enum(values) if !values.iter().any(|value| initial.text() == Some(value)) => None,
        draft::FactType::Int => initial.number().map(|number| fit(number).into()),
        _ => Some(initial),
    };
    Ok(fact)
}

fn shared_values(name: &str, old: &[String], new: &[String], left_out: &mut Vec<String>) -> Result<Vec<String>, Error> {
    if old == new {
        return Ok(old.into());
    }
    for (ours, theirs, version) in [(old, new, "old"), (new, old, "new")] {
        let own = words::list(ours.iter().filter(|value| !theirs.contains(value)), "or");
        left_out.extend((!own.is_empty()).then(|| format!("{name} is {own}, which only the {version} version has")));
    }
    let shared: Vec<_> = old.iter().filter(|value| new.contains(value)).cloned().collect();
    if shared.is_empty() {
        return Err(Error::Incomparable(format!("the two versions of the fact {name:?} have no value in common")));
    }
    Ok(shared)
}
