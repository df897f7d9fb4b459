//! Natural archetypes behave under default settings.

use goap_sim::{Count, Scenario};

/// Every scenario in a folder meets its expectations without a loop.
fn all_pass(folder: &str, at_least: usize) {
    let files = std::fs::read_dir(format!("{}/tests/stability/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let reports: Vec<_> = files.map(|file| Scenario::load(file.unwrap().path()).unwrap().run()).collect();
    for run in reports.iter().flat_map(|report| report.runs()) {
        assert!(run.passed() && run.count(Count::Loops) == 0, "{run}, with {} loops", run.count(Count::Loops));
    }
    assert!(reports.len() >= at_least, "scenarios are missing from {folder}");
}

#[test]
fn each_rule_cures_what_it_is_for() {
    all_pass("cured", 44);
}

#[test]
fn no_rule_makes_an_agent_deaf_or_stubborn() {
    all_pass("guards", 57);
}

#[test]
fn agents_do_what_their_designer_meant() {
    all_pass("agents", 10);
}
