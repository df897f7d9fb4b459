//! What scripts rely on in `explain`, `survey` and `diff`. The manual's pages hold the output for people.

use serde_json::{Value, json};

use crate::support::{Folder, column};

/// A baker, and patches on it by file name.
fn folder(patches: &[(&str, Value)]) -> Folder {
    let baker = json!({
        "facts": { "flour": { "type": "bool" }, "bread": { "type": "bool" }, "coins": { "type": "int", "min": 0, "max": 2 } },
        "actions": {
            "bake": { "requires": { "flour": true }, "effects": { "bread": true } },
            "buy": { "effects": { "bread": true, "coins": { "add": -2 } }, "cost": 3 },
        },
        "goals": { "eat": { "wants": { "bread": true } } },
    });
    patches.iter().cloned().fold(Folder::new().with("baker", baker.to_string()), |folder, (name, mut patch)| {
        patch["extends"] = "baker".into();
        folder.with(name, patch.to_string())
    })
}

#[track_caller]
fn check(folder: &Folder, line: &str, status: i32, expected: Value) -> Value {
    let found = folder.run(&format!("{line} --format json")).exits(status).json();
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(found.get(key), Some(value), "{key} in {found}");
    }
    found
}

#[test]
fn explain_names_the_winner_and_says_no_only_when_stuck() {
    let found = check(&folder(&[]), "explain baker --set flour=true", 0, json!({ "winner": "eat" }));
    assert_eq!(column(&found["goals"], "name"), json!(["eat"]));
    check(&folder(&[]), "explain baker --set bread=true", 0, json!({ "winner": null }));
    check(&folder(&[]), "explain baker", 1, json!({ "winner": null }));
}

#[test]
fn explain_gives_fixes_and_alternatives() {
    let folder = folder(&[]);
    let blocked =
        json!({ "status": "no_plan", "cost": null, "steps": [], "fixes": [{ "flour": true }, { "coins": 2 }] });
    check(&folder, "explain baker --goal eat", 1, blocked);
    let question = "explain baker --goal eat --set flour=true --why-not buy";
    check(
        &folder,
        question,
        1,
        json!({ "status": "found", "cost": 1, "steps": ["bake"], "fixes": [], "alternative": null }),
    );
    let alternative = json!({ "cost": 3, "steps": ["buy"], "extra_cost": 2, "needless": false });
    check(&folder, &format!("{question} --set coins=2"), 0, json!({ "alternative": alternative }));
    folder.run("explain baker --goal eat --why-not bak").fails_with("did you mean \"bake\"?");
    folder.run("explain baker --why-not bake").fails_with("--goal");
}

#[test]
fn survey_says_no_to_a_broken_rule_or_to_what_is_denied() {
    let folder = folder(&[("thrifty", json!({ "rules": { "saves": { "never_chosen": "buy" } } }))]);
    let found = check(
        &folder,
        "survey baker",
        0,
        json!({ "exhaustive": true, "states": 12, "unused_actions": [], "cycles": [] }),
    );
    assert_eq!(found["stuck"]["states"], 2);
    assert_eq!(found["stuck"]["example"], json!({ "flour": false, "bread": false, "coins": 0 }));
    check(&folder, "survey baker --deny stuck", 1, json!({ "passed": false }));
    check(
        &folder,
        r#"survey baker --deny stuck --given {"flour":true}"#,
        0,
        json!({ "states": 6, "unused_actions": ["buy"] }),
    );
    assert!(folder.run("survey thrifty").exits(1).stdout.contains("goap-cli explain thrifty --set coins=2\n"));
}

#[test]
fn survey_samples_alike_for_any_number_of_jobs() {
    let (folder, line) = (folder(&[]), "survey baker --max-states 5 --samples 2000 --seed 7");
    let one = check(&folder, &format!("{line} --jobs 1"), 0, json!({ "exhaustive": false, "states": 2000, "seed": 7 }));
    check(&folder, &format!("{line} --jobs 3"), 0, one);
}

#[test]
fn a_bad_condition_or_rule_is_named() {
    let folder = folder(&[
        ("goal", json!({ "rules": { "it": { "goal_wins": "eet" } } })),
        ("fact", json!({ "rules": { "it": { "given": { "flur": true }, "plan_exists": true } } })),
        ("action", json!({ "rules": { "it": { "never_chosen": "bye" } } })),
        ("nothing", json!({ "rules": { "it": { "given": {} } } })),
        ("both", json!({ "rules": { "it": { "goal_wins": "eat", "plan_exists": true } } })),
        ("false", json!({ "rules": { "it": { "plan_exists": false } } })),
    ]);
    let codes = ["goal", "fact", "action", "nothing", "both", "false"].map(|file| {
        folder.run(&format!("survey {file}")).exits(2);
        column(&folder.run(&format!("validate {file} --format json")).exits(1).json()["diagnostics"], "code")
    });
    let expected = ["unknown-name", "unknown-fact", "unknown-name", "invalid-shape", "invalid-shape", "invalid-shape"];
    assert_eq!(codes, expected.map(|code| json!([code])));
    folder.run(r#"survey baker --given {"flur":true}"#).fails_with("flour");
    folder.run("survey baker --given flour").fails_with("syntax");
    folder.run(r#"survey baker --given {"coins":3}"#).fails_with("no state meets");
}

#[test]
fn a_fact_that_only_a_rule_reads_is_used_and_a_patch_can_remove_the_rule() {
    let rules = json!({ "saves": { "given": { "poor": true }, "never_chosen": "buy" } });
    let folder = folder(&[("ruled", json!({ "facts": { "poor": { "type": "bool" } }, "rules": rules }))])
        .with("free", json!({ "extends": "ruled", "rules": { "saves": null } }).to_string());
    check(&folder, "validate ruled", 0, json!({ "diagnostics": [] }));
    check(&folder, "survey free", 0, json!({ "rules": [] }));
}

#[test]
fn diff_says_no_when_a_decision_changes() {
    let folder = folder(&[("dear", json!({ "actions": { "bake": { "cost": 4 } } }))]);
    check(&folder, "diff baker baker", 0, json!({ "exhaustive": true, "states": 12, "changed": 0, "examples": [] }));
    check(&folder, "diff baker dear", 1, json!({ "changed": 3 }));
    let example = &check(&folder, r#"diff baker dear --given {"coins":2}"#, 1, json!({ "changed": 1 }))["examples"][0];
    assert_eq!(example["state"], json!({ "flour": true, "bread": false, "coins": 2 }));
    assert_eq!(example["before"], json!({ "goal": "eat", "cost": 1, "steps": ["bake"] }));
    assert_eq!(example["after"], json!({ "goal": "eat", "cost": 3, "steps": ["buy"] }));
}

#[test]
fn markdown_keeps_a_name_inside_its_code_span() {
    let patch = json!({ "actions": { "``<b>": { "effects": { "bread": true }, "cost": 0 } } });
    let page = folder(&[("odd", patch)]).run("diff baker odd --format markdown").exits(1).stdout;
    assert!(page.contains("``` eat: bake becomes ``<b> ```"), "{page}");
}

#[test]
fn a_rule_that_an_active_goal_breaks_comes_with_the_command_that_shows_it() {
    let goals = json!({ "stock": { "wants": { "flour": true } } });
    let rules = json!({ "eats": { "given": { "coins": 2 }, "goal_wins": "eat" } });
    let patch = json!({ "actions": { "mill": { "effects": { "flour": true } } }, "goals": goals, "rules": rules });
    let folder =
        folder(&[("tied", patch)]).with("close", r#"{ "extends": "tied", "goals": { "stock": { "score": 0.9 } } }"#);
    assert!(folder.run("survey tied").exits(1).stdout.contains("goap-cli explain tied --set coins=2 --active stock\n"));
    check(&folder, "explain tied --active stock", 0, json!({ "winner": "stock", "reasons": [] }));

    folder.run("survey close").exits(0);
    let text = r#""stock" has a constant score, so it gets no momentum against "eat", which is at its highest"#;
    let reason =
        json!({ "rule": "no_momentum", "goal": "stock", "action": null, "fact": null, "rival": "eat", "text": text });
    check(&folder, "explain close --active stock", 0, json!({ "winner": "eat", "reasons": [reason] }));
}
