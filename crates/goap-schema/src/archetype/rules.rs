//! What an archetype says must always be true of its decisions.

use goap_core::definition::Condition;
use goap_core::{ActionId, Definition, GoalId};

use super::keys;
use super::merge::Merge;
use super::tables::Row;
use crate::{Entry, Fields, Json, Kind, Node, Problem, Report};

/// One entry of an archetype's `"rules"`, which `goap-cli survey` checks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArchetypeRule {
    /// Its name.
    pub name: String,
    /// The states that it is about.
    pub given: Condition,
    /// What must be true in each of them.
    pub demand: Demand,
}

/// What an [`ArchetypeRule`] asks of a new agent's decision.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Demand {
    /// This goal wins, unless it is met already.
    GoalWins(GoalId),
    /// This goal has a plan. Without a goal: if there are candidates, one has a plan.
    PlanExists(Option<GoalId>),
    /// The chosen plan has none of these actions: one action, or all the copies of a table action.
    NeverChosen(Vec<ActionId>),
}

impl ArchetypeRule {
    /// A rule made in code.
    pub fn new(name: impl Into<String>, given: Condition, demand: Demand) -> Self {
        Self { name: name.into(), given, demand }
    }
}

/// Without a definition only the shapes are checked, since another mistake may be why a name is missing.
pub(super) fn read<'a>(
    file: &Fields<'a>,
    merge: &Merge<'a>,
    definition: Option<&Definition>,
    report: &mut Report,
) -> Vec<ArchetypeRule> {
    let section = merge.section(file, "rules", "rule", report);
    let rules = section.names.iter().filter_map(|named| {
        let fields = merge.item(named, &keys::RULE, report)?;
        let given = match (fields.get("given"), definition) {
            (None, _) => Some(Condition::All([].into())),
            (Some(node), Some(definition)) => report.condition(node, definition),
            (Some(node), None) => {
                Row::Plain.condition(node, report);
                None
            }
        };
        let stated = stated_demand(named.entry.key, &fields, merge, report)?;
        let demand = demand(stated, definition, report)?;
        Some(ArchetypeRule::new(named.entry.name(), given?, demand))
    });
    rules.collect()
}

fn stated_demand<'a>(name: Node<'a>, fields: &Fields<'a>, merge: &Merge<'a>, report: &mut Report) -> Option<Entry<'a>> {
    let mut stated = fields.chosen();
    match (stated.next(), stated.next()) {
        (Some(only), None) => Some(only),
        (Some(first), Some(second)) => {
            let message = format!("a rule with {} cannot have {} too", first.key.describe(), second.key.describe());
            report.refuse(Problem::new(Kind::InvalidShape, second.key.span(), message).with_help("make it two rules"))
        }
        (None, _) if merge.incomplete || keys::RULE.one_of.iter().any(|key| fields.misspelt(key)) => None,
        (None, _) => {
            let problem = Problem::new(Kind::InvalidShape, name.span(), format!("{} asks nothing", name.describe()));
            report.refuse(problem.with_help("add \"goal_wins\", \"plan_exists\" or \"never_chosen\""))
        }
    }
}

fn demand(stated: Entry<'_>, definition: Option<&Definition>, report: &mut Report) -> Option<Demand> {
    let node = stated.value;
    match (stated.name(), node.json()) {
        ("plan_exists", Json::Bool(true)) => Some(Demand::PlanExists(None)),
        ("plan_exists", Json::Text(name)) => Some(Demand::PlanExists(Some(goal(name, node, definition?, report)?))),
        ("plan_exists", _) => report.wrong_kind(node, "true, or a goal's name"),
        ("goal_wins", _) => goal(report.text(node)?, node, definition?, report).map(Demand::GoalWins),
        _ => actions(report.text(node)?, node, definition?, report).map(Demand::NeverChosen),
    }
}

fn goal(name: &str, node: Node<'_>, definition: &Definition, report: &mut Report) -> Option<GoalId> {
    let found = definition.goal(name).ok();
    if found.is_none() {
        report.unknown_name(node, "goal", definition.goals().iter().map(|goal| goal.name.as_str()));
    }
    found
}

fn actions(name: &str, node: Node<'_>, definition: &Definition, report: &mut Report) -> Option<Vec<ActionId>> {
    let named = definition.actions().iter().filter(|action| action.name == name || action.kind() == name);
    let found: Vec<_> = named.map(|action| action.id).collect();
    if found.is_empty() {
        report.unknown_name(node, "action", definition.actions().iter().map(|action| action.name.as_str()));
    }
    Some(found).filter(|found| !found.is_empty())
}
