//! What must happen.

use std::fmt;

use goap_core::definition::{Comparison, Condition};
use goap_core::{Definition, Value};

use crate::{Json, Node, Report};

/// What must hold for every agent.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Expect {
    /// Counts, each with tests that must all pass.
    pub counts: Vec<(Count, Vec<Test>)>,
    /// What the last state must meet.
    pub last_state: Option<Final>,
    /// The exact list of actions started.
    pub actions: Option<Vec<String>>,
    /// The exact list of goals adopted.
    pub goals: Option<Vec<String>>,
}

/// A condition on the last state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Final {
    /// The condition.
    pub condition: Condition,
    /// The condition as the file states it, on one line.
    pub text: String,
}

/// Something that is counted for each agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Count {
    /// Adoptions of a goal other than the last one that was active.
    GoalSwitches,
    /// Starts of an action soon after its previous run was interrupted.
    Flaps,
    /// Returns to a goal after a round of work that changed nothing.
    Loops,
    /// Actions started.
    ActionsStarted,
    /// Actions that succeeded.
    ActionsSucceeded,
    /// Actions that failed.
    ActionsFailed,
    /// Actions that were interrupted.
    ActionsInterrupted,
    /// Reports that there were candidates but no plan.
    NoPlans,
}

/// A test of a count.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Test {
    /// It compares so with a number.
    Compare(Comparison, f64),
    /// It is one of these.
    In(Vec<f64>),
}

impl Count {
    /// Every count, in the order of reports.
    pub const ALL: &[Self] = &[
        Self::GoalSwitches,
        Self::Flaps,
        Self::Loops,
        Self::ActionsStarted,
        Self::ActionsSucceeded,
        Self::ActionsFailed,
        Self::ActionsInterrupted,
        Self::NoPlans,
    ];

    /// Its key in `expect` and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::GoalSwitches => "goal_switches",
            Self::Flaps => "flaps",
            Self::Loops => "loops",
            Self::ActionsStarted => "actions_started",
            Self::ActionsSucceeded => "actions_succeeded",
            Self::ActionsFailed => "actions_failed",
            Self::ActionsInterrupted => "actions_interrupted",
            Self::NoPlans => "no_plans",
        }
    }
}

impl Test {
    /// Whether a count passes.
    pub fn passes(&self, count: u64) -> bool {
        match self {
            Self::Compare(comparison, number) => comparison.holds(Value::Scalar(count as f64), Value::Scalar(*number)),
            Self::In(numbers) => numbers.contains(&(count as f64)),
        }
    }

    /// Whether neither this count nor any higher one passes.
    pub fn is_exceeded_by(&self, count: u64) -> bool {
        match self {
            Self::Compare(Comparison::Less | Comparison::AtMost, _) => !self.passes(count),
            Self::Compare(Comparison::Equal, number) => count as f64 > *number,
            Self::Compare(..) => false,
            Self::In(numbers) => numbers.iter().all(|&number| count as f64 > number),
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Compare(Comparison::Equal, number) => number.fmt(f),
            Self::Compare(comparison, number) => write!(f, "{} {number}", comparison.symbol()),
            Self::In(numbers) => write!(f, "one of {}", Vec::from_iter(numbers.iter().map(f64::to_string)).join(", ")),
        }
    }
}

impl Expect {
    pub(super) fn bind(node: Node<'_>, definition: &Definition, report: &mut Report) -> Self {
        let names = |key| node.get(key).map(|list| list.items().filter_map(Node::text).map(String::from).collect());
        Self {
            counts: Count::ALL.iter().filter_map(|&count| Some((count, tests(node.get(count.name())?)))).collect(),
            last_state: (node.get("final"))
                .and_then(|node| Some(Final { condition: report.condition(node, definition)?, text: one_line(node) })),
            actions: names("actions"),
            goals: names("goals"),
        }
    }
}

fn tests(node: Node<'_>) -> Vec<Test> {
    // Adding 0 turns -0 into 0.
    let exactly = node.number().map(|count| Test::Compare(Comparison::Equal, count + 0.0));
    let compared =
        Comparison::ALL.into_iter().filter_map(|how| Some(Test::Compare(how, node.number_at(how.symbol())?)));
    let among = node.get("in").map(|list| Test::In(list.items().filter_map(Node::number).collect()));
    exactly.into_iter().chain(compared).chain(among).collect()
}

/// JSON without its comments and line breaks. The parser has bounded its depth.
fn one_line(node: Node<'_>) -> String {
    match node.json() {
        Json::List => format!("[{}]", Vec::from_iter(node.items().map(one_line)).join(", ")),
        Json::Object => {
            let entries = node.entries().map(|entry| format!("{}: {}", entry.key.describe(), one_line(entry.value)));
            format!("{{ {} }}", Vec::from_iter(entries).join(", "))
        }
        _ => node.describe(),
    }
}
