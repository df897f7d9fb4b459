use goap_sim::{Memory, Report, RunReport, Scenario};
use serde_json::{Value, json};

pub(crate) const MAIN: &str = "main.scenario.json";

/// One fact of each type, and nothing to do.
pub(crate) fn idler() -> Value {
    json!({
        "facts": {
            "x": { "type": "scalar" },
            "smooth": { "type": "scalar", "initial": 100, "filter": { "alpha": 0.5 } },
            "n": { "type": "int", "min": -5, "max": 5000 },
            "on": { "type": "bool" },
            "at": { "type": "enum", "values": ["post", "armory"] },
            "target": { "type": "object" },
        },
    })
}

/// Works for ever, unless there is an alarm.
pub(crate) fn worker() -> Value {
    json!({
        "facts": {
            "alarm": { "type": "bool" },
            "x": { "type": "scalar" },
            "worked": { "type": "bool", "sensed": true },
            "safe": { "type": "bool", "sensed": true },
        },
        "actions": { "work": { "effects": { "worked": true } }, "hide": { "effects": { "safe": true } } },
        "goals": {
            "toil": { "wants": { "worked": true }, "priority": 1 },
            "flee": { "wants": { "safe": true }, "when": { "alarm": true } },
        },
        "settings": { "min_commit_time": 0, "retry_delay": 0 },
    })
}

/// `base` with the keys of `changes`, merged at every depth.
pub(crate) fn with(mut base: Value, changes: Value) -> Value {
    let (Value::Object(entries), Value::Object(changes)) = (&mut base, &changes) else { return changes };
    for (key, change) in changes {
        let entry = entries.entry(key).or_insert(Value::Null);
        *entry = with(entry.take(), change.clone());
    }
    base
}

/// A scenario of ten ticks of one second, unless it says otherwise.
pub(crate) fn text(archetype: Value, scenario: Value) -> String {
    with(json!({ "archetype": archetype, "duration": 10, "dt": 1 }), scenario).to_string()
}

#[track_caller]
pub(crate) fn load(archetype: Value, scenario: Value) -> Scenario {
    Scenario::load_with(&Memory::new().with(MAIN, text(archetype, scenario)), MAIN).unwrap()
}

#[track_caller]
pub(crate) fn run(archetype: Value, scenario: Value) -> RunReport {
    load(archetype, scenario).run().runs()[0].clone()
}

#[track_caller]
pub(crate) fn assert_passes(archetype: Value, scenario: Value) -> Report {
    assert!(scenario.to_string().contains("expect"), "the scenario expects nothing");
    let report = load(archetype, scenario).run();
    assert!(report.passed(), "{report}");
    report
}

/// Agent 0's last value of a fact, as a file would state it.
pub(crate) fn last(report: &RunReport, fact: &str) -> String {
    let state = report.final_state();
    let fact = &state.definition()[state.definition().fact_id(fact).unwrap()];
    fact.literal(state.value(fact.id)).to_string()
}

/// A fact's value after each of the first ticks, separated by spaces.
#[track_caller]
pub(crate) fn history(archetype: Value, scenario: Value, fact: &str, ticks: u32) -> String {
    let after = |ticks| last(&run(archetype.clone(), with(scenario.clone(), json!({ "duration": ticks }))), fact);
    Vec::from_iter((1..=ticks).map(after)).join(" ")
}
