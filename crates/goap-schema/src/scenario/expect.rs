//! What must happen.

use std::fmt;

use goap_core::definition::{Comparison, Condition};
use goap_core::{Definition, Value};

use super::keys;
use super::script::{items, names};
use crate::{Json, Kind, Node, Problem, Report};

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
        keys::EXPECT[self as usize]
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

#[derive(Default)]
pub(super) struct WrittenExpect<'a> {
    counts: Vec<(Count, Vec<Test>)>,
    last_state: Option<Node<'a>>,
    pub(super) actions: Option<Vec<Node<'a>>>,
    pub(super) goals: Option<Vec<Node<'a>>>,
}

impl<'a> WrittenExpect<'a> {
    pub(super) fn read(node: Node<'a>, report: &mut Report) -> Option<Self> {
        let fields = report.fields(node, "\"expect\"", keys::EXPECT)?;
        Some(Self {
            counts: Count::ALL.iter().filter_map(|&it| Some((it, tests(fields.get(it.name())?, report)?))).collect(),
            last_state: fields.get("final"),
            actions: fields.get("actions").map(|_| names(&fields, "actions", report)),
            goals: fields.get("goals").map(|_| names(&fields, "goals", report)),
        })
    }

    pub(super) fn bind(&self, definition: &Definition, report: &mut Report) -> Expect {
        let texts = |names: &Vec<Node<'_>>| names.iter().filter_map(|name| name.text()).map(String::from).collect();
        Expect {
            counts: self.counts.clone(),
            last_state: (self.last_state)
                .and_then(|node| Some(Final { condition: report.condition(node, definition)?, text: one_line(node) })),
            actions: self.actions.as_ref().map(texts),
            goals: self.goals.as_ref().map(texts),
        }
    }
}

fn tests(node: Node<'_>, report: &mut Report) -> Option<Vec<Test>> {
    if node.json() != Json::Object {
        return report.whole::<u64>(node).map(|count| vec![Test::Compare(Comparison::Equal, count as f64)]);
    }
    if node.entries().len() == 0 {
        let problem = Problem::new(Kind::InvalidShape, node.span(), "an empty comparison tests nothing");
        return report.refuse(problem.with_help("write a number, or a comparison such as { \"<=\": 2 }"));
    }
    let keys = Vec::from_iter(Comparison::ALL.iter().map(|comparison| comparison.symbol()).chain(["in"]));
    let fields = report.fields(node, "a comparison", &keys)?;
    let compare = |&how: &Comparison| Some(Test::Compare(how, report.number(fields.get(how.symbol())?)?));
    let mut tests: Vec<Test> = Comparison::ALL.iter().filter_map(compare).collect();
    if fields.get("in").is_some() {
        tests.push(Test::In(items(&fields, "in", report).into_iter().filter_map(|it| report.number(it)).collect()));
    }
    Some(tests)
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
