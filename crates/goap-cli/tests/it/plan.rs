use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, column};

const MEDIC: &str = r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1, "initial": 0.1 },
    "hurt": { "type": "bool" },
    "kits": { "type": "int", "min": 0, "max": 3 },
    "at": { "type": "enum", "values": ["field", "tent", "7"] },
    "a=b": { "type": "object" },
    "steps": { "type": "int" }
  },
  "latches": [{ "source": "health", "output": "hurt", "enter": 0.25, "exit": 0.4 }],
  "actions": {
    "go_to_tent": { "effects": { "at": "tent" }, "cost": 2.5 },
    "take_kits": { "requires": { "at": "tent" }, "effects": { "kits": 2 } },
    "bandage": { "effects": { "kits": { "add": -1 }, "health": { "add": 0.2 } } },
    "pace": { "effects": { "steps": { "add": 1 } } }
  },
  "goals": {
    "recover": { "wants": { "hurt": false } },
    "find": { "wants": { "a=b": 5, "at": "7" } },
    "march": { "wants": { "steps": 60 } }
  }
}"#;

const QUERIES: &str = "\u{feff}[ // as people save them\r
  { \"goal\": \"recover\", \"note\": 1 },\r
  { \"goal\": \"recover\", \"state\": { \"kits\": 2.0, }, },\r
  { \"goal\": \"recover\", \"state\": { \"health\": 1 } },\r
  { \"goal\": \"find\" },\r
]";

fn folder() -> Folder {
    Folder::new().with("medic.goap.json", MEDIC).with("q.json", QUERIES)
}

#[test]
fn a_plan_is_shown_as_steps_with_costs_and_changes() {
    let ran = folder().run("plan medic.goap.json --goal recover").exits(0);
    let (heading, steps) = ran.stdout.split_once("\n\n").unwrap();
    assert!(heading.starts_with("✓ recover: 4 steps, cost 5.5 ("), "{heading}");
    assert_snapshot!(steps);
}

#[test]
fn facts_are_written_as_one_set_before_planning() {
    let mut result =
        folder().run("plan medic.goap.json --goal recover --set kits=1 --set health=0.24 --format json").json();
    assert!(result["expanded"].take().is_u64());
    assert_eq!(
        result,
        json!({ "goal": "recover", "status": "found", "cost": 1, "steps": ["bandage"], "expanded": null })
    );
    assert_eq!(
        folder().run("plan medic.goap.json --goal find --set a=b=5 --set at=7").stdout,
        "✓ find holds already\n"
    );
}

#[test]
fn a_value_outside_its_range_is_clamped_with_a_note() {
    let ran = folder().run("plan medic.goap.json --goal recover --set kits=9").exits(0);
    assert_eq!(ran.stderr, "note: 9 is outside the range of \"kits\", so it is 3\n");
}

#[test]
fn no_plan_and_budget_are_told_apart_and_exit_with_1() {
    let folder =
        folder().with("tight.goap.json", r#"{ "extends": "medic.goap.json", "settings": { "max_expansions": 5 } }"#);
    for (line, status, words) in [
        ("plan medic.goap.json --goal find", "no_plan", "no plan of at most 256 steps"),
        ("plan tight.goap.json --goal march", "budget", "ran out of max_expansions"),
    ] {
        let result = folder.run(&format!("{line} --format json")).exits(1).json();
        assert_eq!([&result["status"], &result["cost"], &result["steps"]], [&json!(status), &json!(null), &json!([])]);
        assert!(folder.run(line).exits(1).stdout.contains(words));
    }
}

#[test]
fn queries_are_answered_in_order_and_exit_with_0() {
    let results = folder().run("plan medic.goap.json --queries q.json --format json").exits(0).json();
    assert_eq!(column(&results, "cost"), json!([5.5, 2, 0, null]));
    assert_snapshot!(folder().run("plan medic.goap.json --queries q.json").stdout);
}

#[test]
fn mistakes_on_the_command_line_name_the_cause_and_the_fix() {
    let folder = folder().with("broken.goap.json", r#"{ "Facts": {} }"#);
    for (arguments, words) in [
        ("medic.goap.json", "--goal <NAME>|--queries <FILE>"),
        ("medic.goap.json --queries q.json --set kits=1", "cannot be used with"),
        ("medic.goap.json --goal Recover", "did you mean \"recover\"?"),
        ("medic.goap.json --goal sing", "the goals are \"recover\", \"find\", \"march\""),
        ("medic.goap.json --goal find --set kit=1", "did you mean \"kits\"?"),
        ("medic.goap.json --goal find --set kits", "write --set FACT=VALUE"),
        ("medic.goap.json --goal find --set kits=1.5", "write a whole number"),
        ("medic.goap.json --goal find --set health=NaN", "write a number"),
        ("medic.goap.json --goal find --set hurt=yes", "write true or false"),
        ("medic.goap.json --goal find --set at=Tent", "did you mean \"tent\"?"),
        ("absent.goap.json --goal find", "cannot read absent.goap.json"),
        ("broken.goap.json --goal find", "broken.goap.json:1:3"),
    ] {
        folder.run(&format!("plan {arguments}")).fails_with(words);
    }
}

#[test]
fn mistakes_in_a_queries_file_are_shown_in_their_place() {
    for (queries, words) in [
        ("", "empty"),
        (r#"{ "goal": "find" }"#, "expected a list"),
        (r#"[{ "Goal": "find" }]"#, "did you mean \"goal\"?"),
        (r#"[{ "goal": "fnid" }]"#, "q.json:1:12"),
        (r#"[{ "goal": "find", "state": { "kits": "3" } }]"#, "remove the quotes"),
    ] {
        folder().with("q.json", queries).run("plan medic.goap.json --queries q.json").fails_with(words);
    }
    let folder = folder().with("q.json", r#"[{ "goal": "find", "State": { "kits": 3 } }]"#);
    assert!(folder.run("plan medic.goap.json --queries q.json").exits(0).stderr.contains("did you mean \"state\"?"));
}

#[test]
fn bench_sums_the_plans_of_one_pass() {
    let result = folder().run("bench medic.goap.json --queries q.json --format json").exits(0).json();
    assert_eq!([&result["queries"], &result["total_cost"]], [&json!(4), &json!(7.5)]);
    assert!(["prepare_ns", "prepared_bytes", "ns_per_plan"].iter().all(|key| result[key].as_f64() > Some(0.0)));
}

#[test]
fn bench_speaks_to_people_too() {
    let said = folder().run("bench medic.goap.json --queries q.json").exits(0).stdout;
    assert!(said.starts_with("medic: 4 queries\n") && said.ends_with("total cost  7.5\n"), "{said}");
    folder().with("q.json", "[]").run("bench medic.goap.json --queries q.json").fails_with("no queries to time");
}
