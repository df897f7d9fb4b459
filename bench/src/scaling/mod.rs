//! What ten times the input costs `goap-cli`, in processor time and in peak memory.

mod inputs;
mod program;

use std::fs;

use serde_json::Value;

use crate::Result;
use program::Program;
pub(crate) use program::{USAGE_FLAG, print_usage};

/// Something that grows, and the commands that meet it.
struct Case {
    what: &'static str,
    /// The smaller of the two sizes.
    size: usize,
    /// The files for a size, by name.
    files: fn(usize) -> Vec<(&'static str, String)>,
    commands: &'static [Task],
    status: i32,
}

/// A label, and the arguments.
type Task = (&'static str, &'static str);

const VALIDATE: Task = ("validate", "validate a.goap.json");
const LOAD: Task = ("load", "plan a.goap.json --goal goal_0");
const SIMULATE: Task = ("simulate", "simulate a.scenario.json --jobs 1");
const REPORT: Task = ("report", "simulate a.scenario.json --jobs 1 --report a.html");
const JSON: Task = ("as JSON", "validate a.goap.json --format json");
const SARIF: Task = ("as SARIF", "validate a.goap.json --format sarif");
const ALL: &[Task] = &[VALIDATE, LOAD, SIMULATE, REPORT];
const FORMATS: &[Task] = &[VALIDATE, JSON, SARIF];
const RUNS: &[Task] = &[SIMULATE, REPORT];

const CASES: &[Case] = &[
    Case { what: "facts", size: 6_000, files: |n| with_scenario(inputs::many_facts(n)), commands: ALL, status: 0 },
    Case { what: "actions", size: 10_000, files: |n| with_scenario(inputs::recipes(n)), commands: ALL, status: 0 },
    Case { what: "table rows", size: 10_000, files: |n| with_scenario(inputs::roads(n)), commands: ALL, status: 0 },
    Case { what: "goals", size: 6_000, files: |n| with_scenario(inputs::errands(n)), commands: ALL, status: 0 },
    Case {
        what: "findings",
        size: 5_000,
        files: |n| archetype(format!("{:#}", inputs::mistakes(n))),
        commands: FORMATS,
        status: 1,
    },
    Case {
        what: "findings on one line",
        size: 5_000,
        files: |n| archetype(inputs::mistakes(n).to_string()),
        commands: FORMATS,
        status: 1,
    },
    Case {
        what: "misspelt names",
        size: 5_000,
        files: |n| archetype(format!("{:#}", inputs::slips(n))),
        commands: &[JSON],
        status: 1,
    },
    Case { what: "ticks", size: 10_000, files: |n| scenario(inputs::watch(1, n)), commands: RUNS, status: 0 },
    Case { what: "agents", size: 1_000, files: |n| scenario(inputs::watch(n, 100)), commands: RUNS, status: 0 },
    Case { what: "CSV rows", size: 100_000, files: inputs::recorded, commands: &[SIMULATE], status: 0 },
];

pub(crate) fn run() -> Result {
    let program = Program::find()?;
    println!("| ten times the | to | command | time | × | peak memory | × |\n|---|---|---|---|---|---|---|");
    for case in CASES {
        let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
        for (folder, size) in folders.iter().zip([case.size, 10 * case.size]) {
            (case.files)(size).iter().try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
        }
        for (label, arguments) in case.commands {
            let [few, many] =
                folders.each_ref().map(|folder| program.least_usage(folder.path(), arguments, case.status));
            let (few, many) = (few?, many?);
            println!(
                "| {} | {} | {label} | {:.2} s | {:.1} | {:.0} MB | {:.1} |",
                case.what,
                10 * case.size,
                many.seconds,
                many.seconds / few.seconds,
                many.bytes / 1e6,
                many.bytes / few.bytes
            );
        }
    }
    Ok(())
}

fn archetype(text: String) -> Vec<(&'static str, String)> {
    vec![("a.goap.json", text)]
}

fn scenario(scenario: Value) -> Vec<(&'static str, String)> {
    vec![("a.scenario.json", scenario.to_string())]
}

fn with_scenario(stated: Value) -> Vec<(&'static str, String)> {
    let short_run = serde_json::json!({ "archetype": "a.goap.json", "duration": 3 });
    [archetype(format!("{stated:#}")), scenario(short_run)].concat()
}
