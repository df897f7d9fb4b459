use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, column, events};

/// Both variants flap, and only one of them is expected to.
const STRICT: &str = r#"{
  "description": "An intruder steps in and out of range.",
  "archetype": "guard.goap.json",
  "duration": 6, "dt": 0.5, "agents": 3, "action_duration": 9,
  "sensors": [{ "fact": "distance", "csv": { "file": "run.csv", "time": "t", "column": "distance" } }],
  "expect": { "flaps": 0, "final": { "armed": true } },
  "variants": {
    "raw": { "patch": { "facts": { "distance": { "filter": null } } } },
    "lenient": { "patch": { "facts": { "distance": { "filter": null } } }, "expect": { "flaps": { ">": 0 } } }
  }
}"#;

fn strict() -> Folder {
    Folder::with_starter().with("strict.scenario.json", STRICT).with("run.csv", "T;Distance\n0;20\n2;8,5\n3;12\n4;5\n")
}

#[test]
fn a_scenario_is_a_table_of_its_variants_with_timelines() {
    assert_snapshot!(Folder::with_starter().run("simulate guard.scenario.json").exits(0).stdout);
}

#[test]
fn a_missed_expectation_is_shown_with_its_tick_and_state() {
    assert_snapshot!(strict().run("simulate strict.scenario.json").exits(1).stdout);
}

#[test]
fn json_has_totals_and_failures() {
    let runs = &strict().run("simulate strict.scenario.json --format json").exits(1).json()["runs"];
    for (key, values) in [
        ("scenario", json!(["strict.scenario.json", "strict.scenario.json"])),
        ("variant", json!(["raw", "lenient"])),
        ("agents", json!([3, 3])),
        ("ticks", json!([12, 12])),
        ("passed", json!([false, true])),
        ("flaps", json!([6, 6])),
    ] {
        assert_eq!(column(runs, key), values);
    }
    assert_eq!(runs[0]["failures"][0], "flaps: expected 0, got 2 (agent 0, tick 6, at 3 s; 3 agents missed it)");
    assert_eq!(column(&runs[0]["missed"], "expectation"), json!(["flaps", "final"]));
    assert_eq!([&runs[0]["missed"][0]["state"]["distance"], &runs[0]["final"]["distance"]], [12, 5]);
    assert_eq!(runs[1]["failures"], json!([]));
}

#[test]
fn junit_has_a_case_for_each_run() {
    assert_snapshot!(strict().run("simulate . --format junit").exits(1).stdout);
}

#[test]
fn the_json_and_the_trace_are_the_same_bytes_for_any_jobs() {
    let crowd = |extra: &str| {
        let sensor = r#"{ "fact": "distance", "points": [[0, 10]], "noise": { "gaussian": 4 } }"#;
        format!(r#"{{ "archetype": "guard.goap.json", "duration": 3, "agents": 90, "sensors": [{sensor}] {extra} }}"#)
    };
    let folder = Folder::with_starter()
        .with("crowd.scenario.json", crowd(r#", "expect": { "goal_switches": { "<": 3 } }"#))
        .with("squads.scenario.json", crowd(r#", "squad_size": 7"#))
        .with("budget.scenario.json", crowd(r#", "budget": 50"#));
    let outputs = ["--jobs 1", "--jobs 8", ""].map(|jobs| {
        let ran = folder.run(&format!("simulate . {jobs} --trace t.jsonl --format json")).exits(1);
        (ran.stdout, folder.read("t.jsonl"))
    });
    assert!(outputs[0] == outputs[1] && outputs[0] == outputs[2]);
    assert!(events(&outputs[0].1).iter().any(|line| line["run"] == 4 && line["agent"] == 89));
}

#[test]
fn seed_replaces_the_scenarios_own() {
    let folder = Folder::with_starter();
    let output =
        |seed: &str| folder.run(&format!("simulate . {seed} --format json")).json()["runs"][1]["final"].clone();
    assert_eq!(output(""), output("--seed 1"));
    assert_ne!(output(""), output("--seed 2"));
}

#[test]
fn a_spent_search_budget_is_the_reason_in_the_trace() {
    let scenario = json!({ "duration": 1, "archetype": {
        "facts": { "n": { "type": "int" } },
        "actions": { "count": { "effects": { "n": { "add": 1 } } } },
        "goals": { "sixty": { "wants": { "n": 60 } } },
        "settings": { "max_expansions": 5 },
    } });
    let folder = Folder::new().with("a.scenario.json", scenario.to_string());
    let run = &folder.run("simulate . --trace t.jsonl --format json").exits(0).json()["runs"][0];
    assert_eq!([&run["no_plans"], &run["variant"]], [&json!(1), &json!(null)]);
    assert_eq!(column(&events(&folder.read("t.jsonl")).into(), "reason"), json!(["budget"]));
}

#[test]
fn shards_share_out_the_runs() {
    let folder = strict();
    let shard = |shard: &str| {
        let ran = folder.run(&format!("simulate . --shard {shard} --format json"));
        json!([ran.status, column(&ran.json()["runs"], "variant")])
    };
    assert_eq!(shard("1/3"), json!([0, ["as_written", "lenient"]]));
    assert_eq!(shard("2/3"), json!([0, ["no_smoothing"]]));
    assert_eq!(shard("3/3"), json!([1, ["raw"]]));
    assert_eq!(shard("9/9"), json!([0, []]));
    for wrong in ["0/3", "4/3", "1/0", "1", "a/b"] {
        folder.run(&format!("simulate . --shard {wrong}")).fails_with("where I is from 1 to N");
    }
}

#[test]
fn what_cannot_run_exits_with_2_and_leaves_an_old_trace_alone() {
    let scenario = |keys: &str| format!(r#"{{ "archetype": "guard.goap.json", {keys} }}"#);
    let folder = Folder::with_starter()
        .with("t.jsonl", "old")
        .with("empty/readme.txt", "")
        .with("dt.json", scenario(r#""duration": 1, "dt": 1e-9"#))
        .with(
            "every.json",
            scenario(r#""duration": 1, "sensors": [{ "fact": "distance", "every": 1e-7, "samples": [] }]"#),
        )
        .with("agents.json", scenario(r#""duration": 1, "agents": 1e12"#))
        .with("long.json", scenario(r#""duration": 1e11"#));
    for (arguments, words) in [
        ("absent.scenario.json", "cannot read absent.scenario.json"),
        ("guard.goap.json", "this is an archetype, and a scenario is needed"),
        ("empty", "no *.scenario.json file is under empty"),
        (". dt.json", "\"dt\" rounds to zero"),
        ("every.json", "\"every\" rounds to zero"),
        ("agents.json", "limit of 10000000 agents"),
        ("long.json", "the limit is 10^11"),
        (". --jobs 0", "--jobs"),
    ] {
        folder.run(&format!("simulate {arguments} --trace t.jsonl --format json")).fails_with(words);
    }
    assert_eq!(folder.read("t.jsonl"), "old");
}

#[test]
fn a_trace_replaces_no_input_and_needs_a_folder() {
    let folder = strict();
    folder.run("simulate --trace guard.scenario.json strict.scenario.json").fails_with("named like an input");
    folder.run("simulate . --trace absent/t.jsonl").fails_with("cannot write absent/t.jsonl");
}
