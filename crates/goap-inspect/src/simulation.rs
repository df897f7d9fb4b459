//! A recording of a simulation that has been run. It is repeatable, so only the agents worth showing are run again.

use std::cmp::Reverse;

use goap_sim::{Count, Report, RunReport, Simulator, Verbosity};

use crate::Recording;
use crate::page::{FOR_THE_REST, FOR_THE_WORST};
use crate::reader::Reader;
use crate::tally::Counts;

/// About what an agent that decides on every tick records on each, for each of its goals and once more.
const BYTES_PER_GOAL_AND_TICK: u64 = 200;
/// About what each fact adds to an agent, in its first line and in the page.
const BYTES_PER_FACT: u64 = 100;
/// A run is recorded in full if a page can keep the details of one part in so many.
const DETAIL_KEPT_OF: u64 = 4;
/// The most runs that a page holds.
const MOST_RUNS: usize = 500;
const READABLE: &str = "the simulator writes what this crate reads";

impl Recording {
    /// Runs the agents that flapped or looped most in a simulation again, as many as a [page](Self::page) holds, and records them.
    /// The totals stay those of all the agents. Of a run that is too long even so, the first part is kept.
    pub fn of_simulation(report: &Report, simulator: Simulator<'_>) -> Self {
        Self::within(report, simulator, FOR_THE_WORST as u64, FOR_THE_REST as u64)
    }

    /// The bytes are those that a page has for each run's worst agent, and for the others.
    fn within(report: &Report, simulator: Simulator<'_>, for_the_worst: u64, for_the_rest: u64) -> Self {
        let runs: Vec<_> = report.runs().iter().map(|it| it.run().clone()).collect();
        let shown = shown_runs(report);
        let share = for_the_rest / shown.len().max(1) as u64;
        let mut agents: Vec<&[u32]> = vec![&[]; runs.len()];
        for &(number, it) in &shown {
            agents[number] =
                it.worst_agents().chunks(1 + (share / bytes_per_agent(it)) as usize).next().unwrap_or_default();
        }
        // A page would drop nearly all the details of runs as long as that.
        let total = shown.iter().map(|(_, it)| bytes_per_agent(it)).fold(0, u64::saturating_add);
        let in_detail = DETAIL_KEPT_OF * for_the_worst;
        let (verbosity, room) =
            if total > in_detail { (Verbosity::Events, for_the_worst) } else { (Verbosity::Full, in_detail) };

        let mut reader = Reader::new();
        for &(number, it) in &shown {
            let own = u128::from(room) * u128::from(bytes_per_agent(it)) / u128::from(total);
            reader.recording.runs.entry(number as u64).or_default().room = Some(own as usize + share as usize);
        }
        simulator.verbosity(verbosity).trace_agents(&runs, &agents, &mut reader).expect(READABLE);
        let mut recording = reader.finish().expect(READABLE);
        for (run, it) in recording.runs.values_mut().zip(report.runs()) {
            let [flaps, loops, goal_switches, actions_started] =
                [Count::Flaps, Count::Loops, Count::GoalSwitches, Count::ActionsStarted].map(|count| it.count(count));
            run.totals =
                Some((it.run().setup().agents.into(), Counts { flaps, loops, goal_switches, actions_started }));
        }
        recording
    }
}

/// The runs that failed, and then those that flap or loop most, each with its position.
fn shown_runs(report: &Report) -> Vec<(usize, &RunReport)> {
    let mut runs = Vec::from_iter(report.runs().iter().enumerate());
    runs.sort_by_key(|(_, run)| (run.passed(), Reverse(run.count(Count::Flaps) + run.count(Count::Loops))));
    runs.truncate(MOST_RUNS);
    runs
}

fn bytes_per_agent(report: &RunReport) -> u64 {
    let per_tick = BYTES_PER_GOAL_AND_TICK * (report.run().definition().goals().len() as u64 + 1);
    let opening = BYTES_PER_FACT * report.run().definition().facts().len() as u64;
    report.run().setup().ticks().max(1).saturating_mul(per_tick).saturating_add(opening)
}

#[cfg(test)]
mod tests {
    use goap_sim::Scenario;
    use serde_json::{Value, json};

    use super::*;

    fn page(keys: Value, for_the_worst: u64) -> Value {
        let mut scenario = json!({ "archetype": {
            "facts": { "done": { "type": "bool", "sensed": true } },
            "actions": { "work": { "effects": { "done": true } } },
            "goals": { "finish": { "wants": { "done": true } } },
        } });
        scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        let report = Scenario::load_str("a.scenario.json", &scenario.to_string()).unwrap().run();
        serde_json::from_str(&Recording::within(&report, Simulator::new(), for_the_worst, 0).data("", None)).unwrap()
    }

    #[test]
    fn a_run_that_is_too_long_keeps_its_totals_and_its_first_part() {
        let [whole, cut] = [1 << 20, 2000].map(|bytes| page(json!({ "duration": 100 }), bytes)["runs"][0].take());
        assert_eq!([&whole["shortened"], &cut["shortened"]], [false, true]);
        assert_eq!(cut["totals"], whole["totals"]);
        let [all, first] = [&whole, &cut].map(|run| run["agents"][0]["actions"].as_array().unwrap().len());
        assert!((1..all / 2).contains(&first), "{first} of {all}");
    }

    #[test]
    fn of_too_many_runs_those_that_failed_are_kept() {
        let mut variants = Value::from_iter((0..MOST_RUNS + 2).map(|number| (number.to_string(), json!({}))));
        variants["failing"] = json!({ "expect": { "flaps": 1 } });
        let page = page(json!({ "duration": 0.1, "variants": variants }), 1 << 24);
        assert_eq!(page["runs_left_out"], 3);
        assert!(page["runs"].as_array().unwrap().iter().any(|run| run["variant"] == "failing"));
    }
}
