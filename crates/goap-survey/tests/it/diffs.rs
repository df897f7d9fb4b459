use goap_survey::{Diff, Error, Pair};

use crate::{conditions, given, load, on_threads};

const FACTS: &str =
    r#""ammo": { "type": "int", "min": 0, "max": 9 }, "at": { "type": "enum", "values": ["post", "yard"] }"#;
const GUARD: &str = r#"
    "actions": { "take_rifle": { "effects": { "armed": true } },
                 "shoot": { "requires": { "armed": true, "ammo": { ">=": 1 } }, "effects": { "down": true } },
                 "stab": { "effects": { "down": true }, "cost": 4 } },
    "goals": { "attack": { "when": { "at": "post" }, "wants": { "down": true } } }"#;

fn pair(edits: &[(&str, &str)]) -> Result<Pair, Error> {
    let edited = |text: &str| edits.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    Pair::new(&load("armed down", FACTS, GUARD).0, &load("armed down", &edited(FACTS), &edited(GUARD)).0)
}

/// Checks the changes that some edits to the guard's text make.
#[track_caller]
fn check(edits: &[(&str, &str)], condition: &str, expected: &[&str]) -> Diff {
    let pair = pair(edits).unwrap();
    let [diff, on_three] =
        [1, 3].map(|threads| on_threads(threads, || pair.diff(&given(pair.facts(), condition)).unwrap()));
    let lines = diff
        .changes
        .iter()
        .map(|it| format!("{} when {}", it.summary, conditions(pair.facts(), &it.regions).join("; ")));
    assert_eq!(Vec::from_iter(lines), expected);
    assert_eq!(diff, on_three);
    diff
}

#[test]
fn a_change_of_steps_is_stated_as_a_condition() {
    let expected =
        "attack: take_rifle, shoot becomes stab when armed is false and down is false and ammo >= 1 and at is post";
    let diff = check(
        &[(r#""cost": 4"#, r#""cost": 1.5"#)],
        r#"{ "ammo": { "!=": 0 } }"#,
        &[&expected.replace("ammo >= 1 and ", "")],
    );
    assert_eq!((diff.changed, diff.coverage.states), (1, 8));
    let repriced = "attack: the plan costs less, through stab when down is false and ammo is 0 and at is post";
    check(&[(r#""cost": 4"#, r#""cost": 1.5"#)], "{}", &[repriced, expected]);
}

#[test]
fn an_equally_cheap_plan_is_no_change() {
    check(&[(r#""actions": {"#, r#""actions": { "kick": { "effects": { "down": true }, "cost": 4 },"#)], "{}", &[]);
}

#[test]
fn a_renamed_action_is_a_change() {
    check(&[("stab", "kick")], "{}", &["attack: stab becomes kick when down is false and ammo is 0 and at is post"]);
}

#[test]
fn a_fact_that_only_one_version_has_is_varied_too() {
    let edits = [
        (r#""ammo": { "type""#, r#""calm": { "type": "bool" }, "ammo": { "type""#),
        (r#""when": {"#, r#""when": { "calm": false,"#),
    ];
    check(&edits, "{}", &["the goal attack becomes no goal when down is false and at is post and calm is true"]);
}

#[test]
fn enum_values_match_by_name_and_those_of_one_version_are_listed() {
    let diff = check(&[(r#"["post", "yard"]"#, r#"["roof", "yard", "post"]"#)], "{}", &[]);
    assert_eq!(diff.left_out, ["at is roof, which only the new version has"]);
}

#[test]
fn a_number_takes_either_range_and_stops_at_each_versions_own_bounds() {
    let edits = [(r#""max": 9"#, r#""max": 0"#)];
    check(
        &edits,
        r#"{ "armed": true }"#,
        &["attack: shoot becomes stab when down is false and ammo >= 1 and at is post"],
    );
}

#[test]
fn a_fact_that_changes_its_type_is_refused_by_name() {
    let edits = [(r#"{ "type": "enum", "values": ["post", "yard"] }"#, r#"{ "type": "bool" }"#), (r#""post""#, "true")];
    assert_eq!(pair(&edits).unwrap_err().to_string(), r#"the fact "at" changes its type from enum to bool"#);
}

#[test]
fn a_change_that_only_an_active_goal_shows_is_a_change() {
    let guard = |score: f64| {
        let patrol = format!(r#""down": true }} }}, "arm": {{ "wants": {{ "armed": true }}, "score": {score} }} }}"#);
        let text = GUARD.strip_suffix(r#""down": true } } }"#).unwrap();
        load("armed down", FACTS, &format!("{text}{patrol}")).0
    };
    let diff = Pair::new(&guard(0.9), &guard(1.0)).unwrap().diff(&Default::default()).unwrap();
    let summaries = Vec::from_iter(diff.changes.iter().map(|it| it.summary.as_str()));
    assert_eq!(summaries, ["while arm is active, the goal attack becomes arm"]);
}
