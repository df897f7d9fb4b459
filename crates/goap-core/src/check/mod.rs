//! The one check, from a draft to a definition.
//!
//! Each part is checked and converted in the same walk. A part with a mistake is replaced by something harmless, so
//! that the walk goes on and one mistake gives one problem.

mod actions;
mod conditions;
mod enums;
mod facts;
mod goals;
mod privacy;
mod report;
#[cfg(test)]
mod tests;

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::borrow::Borrow;

use crate::definition::{self, Definition, FactDef, Layout, NameIndex, Parts, Settings};
use crate::draft::{self, Cause, Draft, FactType, Limit, Problems, Segment};
use crate::hash::StableHash;
use enums::LongEnums;
pub(crate) use privacy::private_facts;
use report::Report;

/// What the parts after the facts are checked against.
struct Scope<'a> {
    facts: &'a [FactDef],
    fact_names: &'a NameIndex,
    enums: LongEnums,
    owner: u32,
}

impl<'a> Scope<'a> {
    fn find(&self, name: &str) -> Option<&'a FactDef> {
        self.fact_names.position(self.facts, |fact| &fact.name, name).map(|index| &self.facts[index])
    }

    fn fact(&self, name: &str, report: &mut Report) -> Option<&'a FactDef> {
        self.find(name).or_else(|| report.refuse(Cause::UnknownFact(name.into())))
    }
}

impl Draft {
    /// Checks the draft, and returns either its definition or every problem that makes it unusable.
    pub fn check(&self) -> Result<Definition, Problems> {
        let names = self.actions.iter().map(|action| action.name.clone()).collect();
        check(self, names, |index| &self.actions[index])
    }

    /// Like [`Self::check`], for actions that are too many to hold twice. In place of the draft's own actions it takes
    /// one for each name, asks `action` for the rest of each in turn, and drops that once it is checked.
    #[doc(hidden)]
    pub fn check_with_actions(
        &self,
        names: Vec<String>,
        action: impl FnMut(usize) -> draft::Action,
    ) -> Result<Definition, Problems> {
        check(self, names, action)
    }
}

/// The actions are those named, and `action` gives the rest of each.
fn check<A: Borrow<draft::Action>>(
    draft: &Draft,
    names: Vec<String>,
    mut action: impl FnMut(usize) -> A,
) -> Result<Definition, Problems> {
    let mut report = Report::default();
    report.limit("facts", Limit::Facts, draft.facts.len());
    report.limit("goals", Limit::Goals, draft.goals.len());
    report.limit("actions", Limit::Actions, names.len());
    report.finish()?;

    let stated_facts = enums::in_shared_order(&draft.facts);
    let owner = owner(draft, &stated_facts, &names);
    let fact_names = report.names("facts", &draft.facts, |fact| &fact.name);
    let resource_names = report.names("resources", &draft.resources, |resource| &resource.name);
    let action_names = report.names("actions", &names, |name| name);
    let goal_names = report.names("goals", &draft.goals, |goal| &goal.name);

    let mut layout = Layout::default();
    let mut facts = report.each("facts", &stated_facts, |report, index, fact| {
        Some(facts::fact(fact, definition::FactId { index, owner }, &draft.name, &mut layout, report))
    });
    let latches = facts::latches(draft, &mut facts, &fact_names, &mut report);

    let scope = Scope { facts: &facts, fact_names: &fact_names, enums: LongEnums::new(&facts), owner };
    let resources =
        report.each("resources", &draft.resources, |report, index, it| Some(scope.resource(it, index, report)));
    let resource = |name: &str| resource_names.position(&resources, |it| &it.name, name).map(|at| resources[at].id);
    let mut entries: usize = draft.goals.iter().flat_map(|it| [&it.when, &it.wants]).map(conditions::entries).sum();
    let mut actions = Vec::with_capacity(names.len());
    for (index, name) in names.into_iter().enumerate() {
        let action = action(index);
        let action = action.borrow();
        entries += conditions::entries(&action.requires) + action.effects.len() + action.on_start.len();
        if entries > Limit::Entries.most() || report.is_full() {
            break;
        }
        let check = |report: &mut Report| scope.action(action, name, index as u32, resource, report);
        let checked = report.at("actions", |report| report.within(Segment::Index(index), check));
        actions.extend(report.is_empty().then_some(checked));
    }
    report.limit("actions", Limit::Entries, entries);
    let goals = report.each("goals", &draft.goals, |report, index, goal| Some(scope.goal(goal, index, report)));
    report.at("settings", |report| settings(&draft.settings, report));
    report.finish()?;

    let private = private_facts(&facts, &latches, &actions, |_| false);
    facts.iter_mut().zip(private).for_each(|(fact, private)| fact.private = private);

    let mut initial = vec![0; layout.words()].into_boxed_slice();
    facts.iter().for_each(|fact| fact.store(fact.initial, &mut initial));
    let mut fact_keys: Vec<_> = facts.iter().map(|fact| (fact.key, fact.id.index)).collect();
    fact_keys.sort_unstable();
    Ok(Definition::new(Parts {
        name: draft.name.clone(),
        owner,
        facts,
        latches,
        resources,
        actions,
        goals,
        settings: draft.settings,
        initial,
        fact_names,
        resource_names,
        action_names,
        goal_names,
        fact_keys,
    }))
}

impl Definition {
    /// Checks a condition from outside the archetype, such as a scenario's, against its facts.
    pub fn condition(&self, condition: &draft::Condition) -> Result<definition::Condition, Problems> {
        let mut report = Report::default();
        let scope = Scope {
            facts: self.facts(),
            fact_names: self.fact_names(),
            enums: LongEnums::default(),
            owner: self.owner(),
        };
        let checked = scope.condition(condition, &mut report);
        report.finish().map(|()| checked)
    }
}

/// Hashes all that gives an id or a state's bits their meaning.
fn owner(draft: &Draft, facts: &[draft::Fact], actions: &[String]) -> u32 {
    let mut hash = StableHash::new().text(&draft.name);
    for fact in facts {
        let bound = |bound: Option<f64>| bound.map_or(u64::MAX, f64::to_bits);
        hash = match &fact.kind {
            FactType::Bool => hash.word(0),
            FactType::Int => hash.word(1),
            FactType::Scalar => hash.word(2),
            FactType::Object => hash.word(3),
            FactType::Enum(values) => values.iter().fold(hash.word(4), |hash, value| hash.text(value)),
        };
        hash = hash.text(&fact.name).word(bound(fact.min)).word(bound(fact.max));
    }
    hash = draft.resources.iter().fold(hash.word(0), |hash, resource| hash.text(&resource.name));
    hash = actions.iter().fold(hash.word(0), |hash, name| hash.text(name));
    let hash = draft.goals.iter().fold(hash.word(0), |hash, goal| hash.text(&goal.name)).finish();
    (hash ^ hash >> 32) as u32
}

fn settings(settings: &Settings, report: &mut Report) {
    report.not_negative("momentum_bonus", settings.momentum_bonus);
    report.not_negative("min_commit_time", settings.min_commit_time);
    report.not_negative("retry_delay", settings.retry_delay);
}
