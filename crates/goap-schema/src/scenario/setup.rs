//! A scenario's clock and crowd, and their limits.

use std::time::Duration;

use crate::fill::Fill;
use crate::{Fields, Kind, Node, Problem, Report};

pub(crate) const MOST_AGENTS: u64 = 10_000_000;
const MOST_AGENT_TICKS: u128 = 100_000_000_000;
/// Agents that share a squad or a budget are all in memory at once.
pub(crate) const MOST_AGENTS_TOGETHER: u64 = 1_000_000;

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
        let (dt, flap_window) = (Duration::from_millis(100), USUAL_FLAP_WINDOW);
        let usual =
            Self { duration: Duration::ZERO, dt, agents: 1, seed: 1, flap_window, squad_size: None, budget: None };
        let setup = usual.filled(file, report);
        (report.len() == before && !setup.duration.is_zero()).then(|| setup.within_limits(file, runs, report))?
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

pub(crate) fn too_many(node: Node<'_>, what: &str, most: u64) -> Problem {
    Problem::new(Kind::LimitExceeded, node.span(), format!("the scenario has more than the limit of {most} {what}"))
}
