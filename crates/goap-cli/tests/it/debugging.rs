//! `simulate --report`, `inspect`, `replay` and `graph`. The page itself is tested in a browser.

use serde_json::{Value, json};

use crate::support::{Folder, column};

const ARCHETYPE: &str = include_str!("../../../../fixtures/patrol-chase.goap.json");
const SCENARIO: &str = include_str!("../../../../fixtures/patrol-chase.scenario.json");

/// With `t.jsonl`, in which run 0 is the archetype as it is and run 1 has momentum.
fn recorded(verbosity: &str) -> Folder {
    let folder = Folder::new().with("patrol-chase.goap.json", ARCHETYPE).with("a.scenario.json", SCENARIO);
    folder.run(&format!("simulate . --trace t.jsonl --verbosity {verbosity}")).exits(0);
    folder
}

fn runs_in(page: &str) -> Value {
    let data = page.split_once(r#"type="application/json">"#).unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str::<Value>(data).unwrap()["runs"].take()
}

#[test]
fn a_report_is_the_page_of_the_full_trace_and_counts_as_the_simulator_does() {
    let folder = recorded("full");
    let results = folder.run("simulate . --report r.html --format json").exits(0).json();
    folder.run("inspect t.jsonl").exits(0);
    let runs = runs_in(&folder.read("t.html"));
    assert_eq!(runs, runs_in(&folder.read("r.html")));
    for count in ["flaps", "goal_switches", "actions_started"] {
        assert_eq!(column(&column(&runs, "totals"), count), column(&results["runs"], count));
    }
}

#[test]
fn a_large_run_keeps_its_totals_and_its_worst_agents() {
    let sensor = json!({ "fact": "distance", "points": [[0, 5]], "noise": { "uniform": 1 } });
    let crowd = json!({ "archetype": "patrol-chase.goap.json", "duration": 1, "agents": 150, "sensors": [sensor] });
    let folder = Folder::new().with("patrol-chase.goap.json", ARCHETYPE).with("a.scenario.json", crowd.to_string());
    folder.run("simulate . --report r.html --trace t.jsonl").exits(0);
    folder.run("inspect t.jsonl -o all.html").exits(0);
    let [report, all] = ["r.html", "all.html"].map(|page| runs_in(&folder.read(page))[0].take());
    assert_eq!((&report["population"], &report["totals"]), (&json!(150), &all["totals"]));
    assert_eq!(column(&report["agents"], "number"), column(&all["agents"], "number"));
}

#[test]
fn a_full_trace_is_the_same_bytes_for_any_jobs() {
    let folder = recorded("full");
    folder.run("simulate . --trace one.jsonl --verbosity full --jobs 1").exits(0);
    assert!(folder.read("one.jsonl") == folder.read("t.jsonl"));
}

#[test]
fn replay_finds_the_first_decision_that_momentum_made() {
    let folder = recorded("full");
    let replay = |flags| folder.run(&format!("replay t.jsonl --archetype patrol-chase.goap.json {flags}"));
    assert_eq!(replay("--run 0").exits(0).stdout, "✓ no decision differs in 140 ticks of 1 agent\n");

    let trace = folder.read("t.jsonl");
    let first: Value =
        serde_json::from_str(trace.lines().find(|it| it.contains(r#""momentum":true"#)).unwrap()).unwrap();
    let difference = &replay("--run 1 --format json").exits(1).json()["difference"];
    assert_eq!(
        (&difference["tick"], &difference["replayed"]["decision"]["winner"]),
        (&first["tick"], &first["runner_up"])
    );
    insta::assert_snapshot!(replay("--run 1").exits(1).stdout);
}

#[test]
fn a_recording_that_is_cut_off_opens_with_a_note() {
    let folder = recorded("full");
    let cut = folder.read("t.jsonl")[..9_000].to_owned();
    assert!(folder.with("cut.jsonl", cut).run("inspect cut.jsonl").exits(0).stderr.contains("cut.jsonl is cut off"));
}

#[test]
fn what_cannot_be_done_says_why() {
    let folder = recorded("events").with("later.jsonl", r#"{"event":"recording","version":7}"#);
    let cases = [
        ("replay t.jsonl --archetype patrol-chase.goap.json", "0 (no_layers), 1 (momentum)"),
        ("replay t.jsonl --archetype patrol-chase.goap.json --run 0", "--verbosity full"),
        ("replay t.jsonl --archetype patrol-chase.goap.json --run 0 --agent 3", "no agent 3"),
        ("inspect absent.jsonl", "cannot read absent.jsonl"),
        ("inspect a.scenario.json", "it is not a recording"),
        ("inspect a.scenario.json --follow", "it is not a recording"),
        ("inspect later.jsonl", "version 7"),
        ("inspect t.jsonl -o t.jsonl", "named like an input"),
        ("simulate . --report a.scenario.json", "named like an input"),
        ("simulate . --report x --trace x", "both name x"),
        ("simulate . --trace x --verbosity loud", "use events, decisions or full"),
        ("graph patrol-chase.goap.json --goal chace", "did you mean \"chase\"?"),
    ];
    cases.into_iter().for_each(|(line, words)| folder.run(line).fails_with(words));
}

#[test]
fn a_graph_lights_the_plan_of_the_winner_or_of_a_given_goal() {
    let folder = Folder::new().with("a.goap.json", ARCHETYPE);
    for (flags, lit) in [("", "walk_route"), ("--set distance=1", "run_at_player"), ("--goal chase", "run_at_player")] {
        let dot = folder.run(&format!("graph a.goap.json {flags}")).exits(0).stdout;
        assert!(dot.contains(&format!("\"1. {lit}\"")) && dot.matches("\"1. ").count() == 1, "{dot}");
    }
}

#[test]
fn no_name_in_a_replay_or_a_graph_can_drive_a_terminal() {
    let name = r"c\u001b]0;x\u0007\u009b\n";
    let rename = |text: &str| text.replace("\"chase\"", &format!("\"{name}\"")).replace("run_at_player", name);
    let folder =
        Folder::new().with("patrol-chase.goap.json", rename(ARCHETYPE)).with("a.scenario.json", rename(SCENARIO));
    folder.run("simulate . --trace t.jsonl --verbosity full").exits(0);
    let replay = "replay t.jsonl --archetype patrol-chase.goap.json --run 1";
    for line in [replay, &format!("{replay} --format json"), "graph patrol-chase.goap.json"] {
        let said = folder.run(&format!("{line} --color always")).stdout;
        assert!(said.contains("]0;x") && !["\u{1b}]", "\u{7}", "\u{9b}"].iter().any(|it| said.contains(it)), "{said}");
    }
}
