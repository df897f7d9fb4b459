//! A scenario's clock and crowd, and their limits.

use std::time::Duration;

use crate::{Fields, Kind, Node, Problem, Report};

const MOST_AGENTS: u64 = 10_000_000;
const MOST_AGENT_TICKS: u128 = 100_000_000_000;
/// Agents that share a squad or a budget are all in memory at once.
const MOST_AGENTS_TOGETHER: u64 = 1_000_000;
/// Twice this still fits the clock's 64 bits of microseconds.
const MOST_SECONDS: f64 = 1e12;

/// The `flap_window` of a scenario or a recording that states none.
pub const USUAL_FLAP_WINDOW: Duration = Duration::from_secs(2);

/// How long a run is, and how many agents take part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Ticks run while the time is less than this.
    pub duration: Duration,
    /// The time from one tick to the next. It is never zero.
    pub dt: Duration,
    /// How many agents there are; at least one.
    pub agents: u32,
    /// What the noise is drawn from.
    pub seed: u64,
    /// How soon after an interruption a new start of the action is a flap.
    pub flap_window: Duration,
    /// How many consecutive agents form a squad.
    pub squad_size: Option<u32>,
    /// The units of work per tick that all agents share.
    pub budget: Option<u64>,
}

impl Setup {
    /// How many ticks run.
    pub fn ticks(&self) -> u64 {
        self.duration.as_micros().div_ceil(self.dt.as_micros().max(1)) as u64
    }

    /// The time of the last tick.
    pub(super) fn last_tick(&self) -> Duration {
        Duration::from_micros(self.dt.as_micros() as u64 * (self.ticks() - 1))
    }

    pub(super) fn read(file: &Fields<'_>, runs: usize, report: &mut Report) -> Option<Self> {
        let before = report.len();
        let duration = file.require("duration", report).and_then(|node| interval(node, "duration", report));
        let dt = file.get("dt").and_then(|node| interval(node, "dt", report));
        let agents = file.get("agents").and_then(|node| headcount(node, "agents", MOST_AGENTS, report));
        let squad_size =
            file.get("squad_size").and_then(|node| headcount(node, "agents in a squad", MOST_AGENTS_TOGETHER, report));
        let setup = Self {
            dt: dt.unwrap_or(Duration::from_millis(100)),
            agents: agents.unwrap_or(1),
            seed: file.get("seed").and_then(|node| report.whole(node)).unwrap_or(1),
            flap_window: file.get("flap_window").and_then(|node| time(node, report)).unwrap_or(USUAL_FLAP_WINDOW),
            squad_size,
            budget: file.get("budget").and_then(|node| at_least_one(node, "units of work", report)),
            duration: duration?,
        };
        (report.len() == before).then(|| setup.within_limits(file, runs, report))?
    }

    fn within_limits(self, file: &Fields<'_>, runs: usize, report: &mut Report) -> Option<Self> {
        let work = u128::from(self.ticks()) * u128::from(self.agents) * runs as u128;
        if work > MOST_AGENT_TICKS {
            let message = format!("the scenario has {work} agent-ticks, and the limit is 10^11");
            let mut problem = Problem::new(Kind::LimitExceeded, file.get("duration")?.span(), message)
                .with_help("use a shorter \"duration\", a longer \"dt\", or fewer agents or variants");
            for (key, label) in [("dt", "in steps of this"), ("agents", "for this many agents")] {
                if let Some(node) = file.get(key) {
                    problem = problem.with_related(node.span(), label);
                }
            }
            return report.refuse(problem);
        }
        match file.get("budget").filter(|_| u64::from(self.agents) > MOST_AGENTS_TOGETHER) {
            Some(budget) => report.refuse(
                too_many(budget, "agents under one budget", MOST_AGENTS_TOGETHER)
                    .with_help("use fewer agents, or remove \"budget\" so that they run in batches"),
            ),
            None => Some(self),
        }
    }
}

/// A number that is not negative.
pub(super) fn amount(node: Node<'_>, what: &str, report: &mut Report) -> Option<f64> {
    let number = report.number(node)?;
    if number < 0.0 {
        report.invalid(node, format!("{what} cannot be negative, and this is {}", node.describe()), "use 0 or more");
        return None;
    }
    Some(number)
}

/// A time in seconds, which may be zero.
pub(super) fn time(node: Node<'_>, report: &mut Report) -> Option<Duration> {
    amount(node, "a time", report).map(goap_core::seconds)
}

/// A time in seconds, of at least one step of the clock.
pub(super) fn interval(node: Node<'_>, key: &str, report: &mut Report) -> Option<Duration> {
    let seconds = report.number(node)?;
    let shown = node.describe();
    if seconds > MOST_SECONDS {
        let message = format!("\"{key}\" is {shown}, and the limit is 10^12 seconds");
        return report.refuse(Problem::new(Kind::LimitExceeded, node.span(), message).with_help("use a shorter time"));
    }
    let message = match goap_core::seconds(seconds) {
        interval if !interval.is_zero() => return Some(interval),
        _ if seconds > 0.0 => format!("\"{key}\" rounds to zero: {shown} is less than half a microsecond"),
        _ => format!("\"{key}\" must be more than 0, not {shown}"),
    };
    report.invalid(node, message, "times are kept in whole microseconds, so use 0.000001 or more");
    None
}

fn at_least_one(node: Node<'_>, what: &str, report: &mut Report) -> Option<u64> {
    if report.number(node)? < 1.0 {
        report.invalid(node, format!("nothing can run with {} {what}", node.describe()), "use 1 or more");
        return None;
    }
    report.whole(node)
}

fn headcount(node: Node<'_>, what: &str, most: u64, report: &mut Report) -> Option<u32> {
    if node.number().is_some_and(|number| number > most as f64) {
        return report.refuse(too_many(node, what, most).with_help("use fewer"));
    }
    at_least_one(node, what, report).map(|count| count as u32)
}

pub(super) fn too_many(node: Node<'_>, what: &str, most: u64) -> Problem {
    Problem::new(Kind::LimitExceeded, node.span(), format!("the scenario has more than the limit of {most} {what}"))
}
