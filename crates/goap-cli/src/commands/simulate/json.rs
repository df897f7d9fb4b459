//! The results as one JSON document.

use std::collections::BTreeMap;

use goap_sim::{Count, Miss, Report, RunReport};
use serde_json::{Value, json};

use crate::kit::Streamed;
use crate::kit::facts::state_json;
use crate::kit::text::json_number;

pub(super) fn document(report: &Report) -> impl serde::Serialize {
    BTreeMap::from([("runs", Streamed(report.runs().iter().map(run)))])
}

fn run(report: &RunReport) -> Value {
    let (run, setup) = (report.run(), report.run().setup());
    let mut object = json!({
        "scenario": run.path().to_string_lossy(),
        "variant": run.variant(),
        "agents": setup.agents,
        "ticks": setup.ticks(),
        "seed": setup.seed,
        "passed": report.passed(),
        "failures": Vec::from_iter(report.misses().iter().map(Miss::to_string)),
        "missed": Vec::from_iter(report.misses().iter().map(miss)),
    });
    for &count in Count::ALL {
        object[count.name()] = report.count(count).into();
    }
    object["decisions"] = report.decisions().into();
    object["searches"] = report.searches().into();
    object["final"] = state_json(report.final_state());
    object
}

fn miss(miss: &Miss) -> Value {
    json!({
        "expectation": miss.expectation,
        "expected": miss.expected,
        "got": miss.got,
        "agent": miss.agent,
        "agents": miss.agents,
        "tick": miss.tick,
        "time": json_number(miss.time.as_micros() as f64 / 1e6),
        "state": state_json(&miss.state),
    })
}
