use std::path::Path;

use serde_json::json;

use crate::support::Folder;

fn with_fixtures(names: &[&str]) -> Folder {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures");
    names.iter().fold(Folder::new(), |folder, name| folder.with(name, std::fs::read(fixtures.join(name)).unwrap()))
}

#[test]
fn patrol_chase_goes_from_flapping_to_none_in_under_a_second_and_the_file_keeps_its_layout() {
    let folder = with_fixtures(&["patrol-chase.goap.json", "patrol-chase.scenario.json"]);
    let before = folder.read("patrol-chase.goap.json");
    let result = folder.run("tune patrol-chase.scenario.json --seeds 8 --write --format json").exits(0).json();

    let best = &result["recommended"];
    assert!(result["before"]["flaps"].as_f64() > Some(20.0));
    assert!(best["flaps"] == 0 && best["knobs"] == 1 && best["worst_delay"].as_f64() < Some(1.0), "{best}");
    assert_eq!(result["switches"], json!([{ "at": 10.1, "goal": "chase" }]));
    let bonus = format!(r#""momentum_bonus": {},"#, best["patch"]["settings"]["momentum_bonus"]);
    assert_eq!(folder.read("patrol-chase.goap.json"), before.replace(r#""momentum_bonus": 0,"#, &bonus));
}

#[test]
fn a_recorded_signal_needs_its_switches_and_one_that_cannot_happen_is_a_no() {
    let folder =
        with_fixtures(&["patrol-chase.goap.json", "patrol-chase-recorded.scenario.json", "patrol-chase-recorded.csv"]);
    let before = folder.read("patrol-chase.goap.json");
    folder.run("tune patrol-chase-recorded.scenario.json").fails_with("--switch 10.5=chase");
    folder.run("tune patrol-chase-recorded.scenario.json --switch soon=chase").fails_with("a number of seconds");
    folder.run("tune patrol-chase-recorded.scenario.json --switch 10=chase").exits(0);
    folder.run("tune patrol-chase-recorded.scenario.json --switch 13=patrol --write").exits(1);
    assert_eq!(folder.read("patrol-chase.goap.json"), before);
}
