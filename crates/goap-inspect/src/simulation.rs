//! A recording of a simulation that has been run. It is repeatable, so only the agents worth showing are run again.

use goap_sim::internal::trace_agents;
use goap_sim::{Count, Report, RunReport, Simulator, Verbosity};

use crate::Recording;
use crate::page::{FOR_THE_REST, FOR_THE_WORST};
use crate::tally::Counts;

/// About what an agent that decides on every tick records on each, for each of its goals and once more.
const BYTES_PER_GOAL_AND_TICK: u64 = 200;

impl Recording {
    /// Runs the agents that flapped most in a simulation again, as many as a [page](Self::page) holds, and records them.
    /// The totals stay those of all the agents.
    pub fn of_simulation(report: &Report, simulator: Simulator<'_>) -> Self {
        let runs: Vec<_> = report.runs().iter().map(|it| it.run().clone()).collect();
        let share = (FOR_THE_REST / runs.len().max(1)) as u64;
        let worst = |it| RunReport::worst_agents(it).chunks(1 + (share / bytes_per_agent(it)) as usize).next();
        let agents: Vec<_> = report.runs().iter().map(|it| worst(it).unwrap_or_default()).collect();
        // A page would drop nearly all the details of runs as long as that.
        let is_vast = report.runs().iter().map(bytes_per_agent).fold(0, u64::saturating_add) > 8 * FOR_THE_WORST as u64;
        let simulator = simulator.verbosity(if is_vast { Verbosity::Events } else { Verbosity::Full });

        let mut trace = Vec::new();
        trace_agents(simulator, &runs, &agents, &mut trace).expect("writing to memory cannot fail");
        let mut recording = Self::read(&trace[..]).expect("the simulator writes what this crate reads");
        for (run, it) in recording.runs.values_mut().zip(report.runs()) {
            let [flaps, goal_switches, actions_started] =
                [Count::Flaps, Count::GoalSwitches, Count::ActionsStarted].map(|count| it.count(count));
            run.totals = Some((it.run().setup().agents.into(), Counts { flaps, goal_switches, actions_started }));
        }
        recording
    }
}

fn bytes_per_agent(report: &RunReport) -> u64 {
    let per_tick = BYTES_PER_GOAL_AND_TICK * (report.run().definition().goals().len() as u64 + 1);
    report.run().setup().ticks().max(1).saturating_mul(per_tick)
}
