//! A queries file: `[{ "goal": "attack", "state": { "ammo": 0 } }, ...]`.

use std::path::Path;

use goap_core::{Definition, FactId, GoalId, State, Value};
use goap_schema::{Entry, Kind, Node, Problem, Report, Tree, nearest};
use goap_validate::{LoadError, findings};

use super::files::portable;
use super::inputs::Inputs;
use super::{Outcome, warn};

pub(crate) struct Query {
    pub(crate) goal: GoalId,
    /// Whole states would take the number of queries times the number of facts.
    pub(crate) writes: Vec<(FactId, Value)>,
}

impl Query {
    /// The archetype's initial state, after the writes as one `set`.
    pub(crate) fn state(&self, definition: &Definition) -> State {
        let mut state = State::new(definition);
        state.set_values(&self.writes).expect("each value has been checked against its fact");
        state
    }
}

pub(crate) fn read(path: &Path, definition: &Definition) -> Outcome<Vec<Query>> {
    let mut report = Report::new();
    let tree = Tree::read(&Inputs::new(&[path])?, &portable(path), &mut report)?;
    let nodes = tree.as_ref().and_then(|tree| report.list(tree.root())).into_iter().flatten();
    let queries = nodes.filter_map(|node| query(node, definition, &mut report)).collect();
    if report.is_empty() { Ok(queries) } else { Err(LoadError::Invalid(findings(report, [])).into()) }
}

fn query(node: Node<'_>, definition: &Definition, report: &mut Report) -> Option<Query> {
    let entries = report.object(node)?;
    let lookalike = |key| entries.clone().find(|entry| nearest(entry.name(), [key]).is_some());
    let mut writes = Vec::new();
    if let Some(values) = node.get("state") {
        let values = report.object(values)?;
        let write = |entry: Entry<'_>| {
            let fact = report.fact(entry.key, definition)?;
            Some((fact.id, report.value(entry.value, fact)?))
        };
        writes.extend(values.filter_map(write));
    } else if let Some(entry) = lookalike("state").filter(|entry| entry.value.entries().len() > 0) {
        // Other keys are ignored by contract, but this one would change the answer.
        warn(format_args!("{}: {} is ignored; did you mean \"state\"?", entry.key.span(), entry.key.describe()));
    }

    let Some(name) = node.get("goal") else {
        let slip = lookalike("goal");
        let span = slip.map_or(node, |entry| entry.key).span();
        let problem = Problem::new(Kind::InvalidShape, span, "a query needs \"goal\"").with_help("add a goal's name");
        return report.refuse(problem.with_suggestion(slip.map(|_| "goal")));
    };
    let goal = definition.goal(report.text(name)?).ok();
    if goal.is_none() {
        report.unknown_name(name, "goal", definition.goals().iter().map(|goal| goal.name.as_str()));
    }
    Some(Query { goal: goal?, writes })
}
