//! What came of a simulation.

use std::fmt;
use std::time::Duration;

use goap_core::State;
use goap_validate::printable;

use crate::{Count, GoalChange, Run};

/// The results of some runs. It displays as a line for each run and each missed expectation.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) runs: Vec<RunReport>,
}

impl Report {
    /// Whether every run met its expectations.
    pub fn passed(&self) -> bool {
        self.runs.iter().all(RunReport::passed)
    }

    /// The results, in the order of the runs.
    pub fn runs(&self) -> &[RunReport] {
        &self.runs
    }
}

/// The result of one run.
#[derive(Clone, Debug)]
pub struct RunReport {
    pub(crate) run: Run,
    pub(crate) totals: Totals,
    pub(crate) misses: Vec<Miss>,
    pub(crate) final_state: State,
    pub(crate) timeline: Vec<GoalChange>,
    pub(crate) worst_agents: Vec<u32>,
}

/// Sums over agents.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) counts: [u64; Count::ALL.len()],
    pub(crate) decisions: u64,
    pub(crate) searches: u64,
    pub(crate) dropped_since_success: u64,
    /// The latest of any agent.
    pub(crate) last_success: Duration,
}

impl Totals {
    pub(crate) fn add(&mut self, other: &Self) {
        self.counts.iter_mut().zip(other.counts).for_each(|(total, count)| *total += count);
        self.decisions += other.decisions;
        self.searches += other.searches;
        self.dropped_since_success += other.dropped_since_success;
        self.last_success = self.last_success.max(other.last_success);
    }
}

impl RunReport {
    /// What was run.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Whether every agent met every expectation.
    pub fn passed(&self) -> bool {
        self.misses.is_empty()
    }

    /// The expectations that some agent missed.
    pub fn misses(&self) -> &[Miss] {
        &self.misses
    }

    /// A count, summed over the agents.
    pub fn count(&self, count: Count) -> u64 {
        self.totals.counts[count as usize]
    }

    /// How many decisions the agents made.
    pub fn decisions(&self) -> u64 {
        self.totals.decisions
    }

    /// How many searches those needed.
    pub fn searches(&self) -> u64 {
        self.totals.searches
    }

    /// When an action of any agent last succeeded, or 0 if none did.
    pub fn last_success(&self) -> Duration {
        self.totals.last_success
    }

    /// How many actions were interrupted after their agent's last success.
    pub fn dropped_since_success(&self) -> u64 {
        self.totals.dropped_since_success
    }

    /// The indices of the 100 agents with the most flaps and loops together, worst first.
    pub fn worst_agents(&self) -> &[u32] {
        &self.worst_agents
    }

    /// Agent 0's facts after the last tick.
    pub fn final_state(&self) -> &State {
        &self.final_state
    }

    /// Agent 0's changes of goal. A run of over 4,096 ticks keeps the first and the last in each 4,096th of it.
    pub fn timeline(&self) -> &[GoalChange] {
        &self.timeline
    }
}

/// An expectation that was missed, as the first agent that missed it did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Miss {
    /// Its key in `expect`.
    pub expectation: &'static str,
    /// What should have happened, in words.
    pub expected: String,
    /// What happened.
    pub got: String,
    /// The lowest index of an agent that missed it.
    pub agent: u32,
    /// How many agents missed it.
    pub agents: u32,
    /// The first tick on which it could no longer be met, or else the last tick.
    pub tick: u64,
    /// That tick's time.
    pub time: Duration,
    /// The agent's facts at that moment.
    pub state: State,
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { expectation, agent, tick, .. } = self;
        let (expected, got, seconds) =
            (printable(&self.expected), printable(&self.got), self.time.as_micros() as f64 / 1e6);
        write!(f, "{expectation}: expected {expected}, got {got} (agent {agent}, tick {tick}, at {seconds} s")?;
        match self.agents {
            1 => f.write_str(")"),
            agents => write!(f, "; {agents} agents missed it)"),
        }
    }
}

impl fmt::Display for RunReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.run.path().to_string_lossy()))?;
        if let Some(variant) = self.run.variant() {
            write!(f, " ({})", printable(variant))?;
        }
        f.write_str(if self.passed() { ": passed" } else { ": FAILED" })?;
        self.misses.iter().try_for_each(|miss| write!(f, "\n  {miss}"))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.runs.iter().try_for_each(|run| writeln!(f, "{run}"))
    }
}
