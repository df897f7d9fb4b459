//! From a scenario's bytes to its runs, their recording and its replay.

use goap_core::Archetype;
use goap_inspect::{Recording, Selection};
use goap_sim::{Count, Run, Scenario, Simulator, Verbosity};

use crate::examples::{Examples, among_fixtures};
use crate::{findings, recording};

const FILE: &str = "input.scenario.json";
/// A long search or a long run is no fault, and would starve the fuzzer.
const HURRIED: &str = r#"{ "settings": { "max_expansions": 50 } }"#;
const MOST_AGENT_TICKS: u64 = 300;
const MOST_RUNS: usize = 2;

pub(crate) fn seeds(examples: &Examples) -> Vec<Vec<u8>> {
    examples.seeds(".scenario.json")
}

pub(crate) fn check(input: &[u8]) -> bool {
    let files = among_fixtures(FILE, input);
    let is_valid = findings::check(&files, FILE);
    if let Err(error) = Scenario::load_with(&files, FILE) {
        let is_archetype = || goap_validate::load_definition(&files, FILE).is_ok();
        assert!(!is_valid || is_archetype(), "it validates, and does not load: {error}");
        return false;
    }
    assert!(is_valid, "it loads, and has errors");
    let Ok(scenario) = Scenario::load_patched(&files, FILE, HURRIED) else { return false };
    let is_quick = |it: &&Run| it.agent_ticks() <= MOST_AGENT_TICKS && it.definition().settings().max_expansions <= 50;
    scenario.runs().iter().filter(is_quick).take(MOST_RUNS).map(check_run).count() > 0
}

fn check_run(run: &Run) {
    let (runs, simulator, mut trace) = ([run.clone()], Simulator::new().verbosity(Verbosity::Full), Vec::new());
    let (plain, traced) = (simulator.run(&runs), simulator.run_traced(&runs, &mut trace).unwrap());
    assert_eq!(plain.to_string(), traced.to_string(), "tracing changed the run");
    let report = &plain.runs()[0];
    assert_eq!(report.final_state(), traced.runs()[0].final_state(), "tracing changed the run");

    let ends = [Count::ActionsSucceeded, Count::ActionsFailed, Count::ActionsInterrupted].map(|it| report.count(it));
    let running = report.count(Count::ActionsStarted).checked_sub(ends.iter().sum());
    assert!(running.is_some_and(|running| running <= run.setup().agents.into()), "starts and ends do not pair up");

    let recording = Recording::read(&trace[..]).expect("the simulator writes what the inspector reads");
    assert!(recording.is_whole());
    recording::check_page(&recording);
    if let Ok(replay) = recording.replay(&Archetype::new(run.definition().clone()), Selection::default()) {
        let difference = replay.first_difference();
        assert!(difference.is_none(), "the same archetype replays in another way: {difference:?}");
    }
}
