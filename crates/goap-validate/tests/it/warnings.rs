use crate::support::{codes, validate};

const FACTS: &str = r#""b": {"type": "bool"}, "c": {"type": "bool"}, "low": {"type": "bool"},
    "n": {"type": "int", "min": 0, "max": 9}, "i": {"type": "int"}, "j": {"type": "int"},
    "x": {"type": "scalar"}, "y": {"type": "scalar"}, "hp": {"type": "scalar", "min": 0, "max": 1},
    "o": {"type": "object"}, "p": {"type": "object"}"#;

/// Whether a rule fires on these actions and this goal.
fn fires(code: &str, actions: &str, goal: &str) -> bool {
    let latch = r#"{"source": "hp", "output": "low", "enter": 0.25, "exit": 0.4}"#;
    let found = validate(&format!(
        r#"{{"facts": {{{FACTS}}}, "latches": [{latch}], "actions": {{{actions}}}, "goals": {{"g": {{{goal}}}}},
            "tables": {{"t": [{{"v": 1}}, {{"v": 2}}, {{"v": 3}}]}}}}"#
    ));
    assert!(found.iter().all(|it| it.severity().name() != "error"), "{found:#?}");
    let count = found.iter().filter(|it| it.code() == code).count();
    assert!(count <= 1, "{found:#?}");
    count == 1
}

#[test]
fn contradictions_are_found_in_wide_ranges() {
    for (condition, impossible) in [
        (r#""x": {">": 5, "<": 3}"#, true),
        (r#""x": {">": 3, "<": 4}"#, false),
        (r#""i": {">": 3, "<": 4}"#, true),
        (r#""i": {">": 2.5, "<": 3.5, "!=": 3}"#, true),
        (r#""i": 1e30"#, true),
        (r#""hp": {">": 1}"#, true),
        (r#""x": {">=": 0, "<=": -0.0}"#, false),
        (r#""i": {"in": []}"#, true),
        (r#""o": {"==": null, "!=": null}"#, true),
        (r#""o": {"==": 18446744073709551615, "!=": 18446744073709551614}"#, false),
        (r#""o": {"==": {"fact": "p"}}, "p": {"!=": {"fact": "o"}}"#, true),
        (r#""x": {"<": {"fact": "x"}}"#, true),
        (r#""x": {"<": {"fact": "y"}}, "y": {"<=": {"fact": "i"}}, "i": {"<=": {"fact": "x"}}"#, true),
        (r#""x": {"<=": {"fact": "y"}}, "y": {"<=": {"fact": "x"}}"#, false),
        (r#""x": {"==": {"fact": "i"}, ">": 0, "<": 1}"#, true),
        (r#""b": true, "$any": [{"b": false}, {"$not": {"n": {"<": 10}}}]"#, true),
        (r#""hp": 1, "low": true"#, false),
    ] {
        let action = format!(r#""a": {{"for": "t", "requires": {{{condition}}}}}"#);
        assert_eq!(fires("contradictory-condition", &action, r#""wants": {"b": true}"#), impossible, "{condition}");
    }
}

#[test]
fn a_goal_that_is_met_whenever_it_is_considered_is_contradictory() {
    for (goal, contradictory) in [
        (r#""when": {"x": {">": 5}}, "wants": {"x": {">": 3}}"#, true),
        (r#""when": {"x": {">": 3}}, "wants": {"x": {">": 5}}"#, false),
        (r#""when": {"x": {"<": {"fact": "y"}}}, "wants": {"x": {"<=": {"fact": "y"}}}"#, true),
        (r#""when": {"b": true}, "wants": {"b": true, "c": true}"#, false),
        (r#""wants": {"n": {">=": 0}}"#, true),
    ] {
        assert_eq!(fires("contradictory-condition", "", goal), contradictory, "{goal}");
    }
}

#[test]
fn a_goal_is_unachievable_only_if_no_state_lets_an_action_achieve_it() {
    for (action, wants, unachievable) in [
        (r#""effects": {"b": true}"#, r#""b": true, "c": true"#, false),
        (r#""effects": {"b": true, "c": false}"#, r#""b": true, "c": true"#, true),
        (r#""requires": {"b": true}, "effects": {"b": true}"#, r#""b": true"#, true),
        (r#""effects": {"i": {"add": -1}}"#, r#""i": {">=": 5}"#, true),
        (r#""effects": {"i": {"add": -1}}"#, r#""i": 5"#, false),
        (r#""effects": {"x": {"add": -1}}"#, r#""x": {">": {"fact": "y"}}"#, true),
        (r#""effects": {"i": {"add": {"fact": "n"}}}"#, r#""i": {"<": 0}"#, true),
        (r#""effects": {"n": 10}"#, r#""n": 9"#, true),
        (r#""effects": {"hp": 10}"#, r#""hp": 1"#, false),
        (r#""effects": {"hp": 0.4}"#, r#""low": false"#, true),
        (r#""effects": {"hp": 0.5}"#, r#""low": false"#, false),
        (r#""effects": {"o": {"fact": "p"}}"#, r#""o": {"!=": {"fact": "p"}}"#, true),
        (r#""hook": {"writes": ["hp"]}"#, r#""low": true"#, false),
        (
            r#""requires": {"b": true}, "hook": {"writes": ["hp"]}"#,
            r#""b": {"==": {"fact": "low"}}, "low": false"#,
            true,
        ),
        (r#""hook": {"reads": ["b"]}"#, r#""b": true"#, true),
        (r#""on_start": {"b": true}"#, r#""b": true"#, false),
    ] {
        let found = fires("unachievable-goal", &format!(r#""a": {{{action}}}"#), &format!(r#""wants": {{{wants}}}"#));
        assert_eq!(found, unachievable, "{action} for {wants}");
    }
}

#[test]
fn an_action_helps_in_any_way_that_makes_a_plan_possible_or_cheaper() {
    for (main, helper, useless) in [
        (r#""effects": {"b": true}"#, r#""effects": {"b": false}"#, true),
        (r#""effects": {"b": true}"#, r#""effects": {"c": true}"#, true),
        (r#""effects": {"b": true}, "requires": {"$not": {"c": true}}"#, r#""effects": {"c": false}"#, false),
        (r#""effects": {"b": {"fact": "c"}}"#, r#""effects": {"c": true}"#, false),
        (r#""effects": {"b": true}, "cost": {"per": {"x": 1}}"#, r#""effects": {"x": {"add": -1}}"#, false),
        (r#""effects": {"b": true}, "cost": {"per": {"x": 1}}"#, r#""effects": {"x": {"add": 1}}"#, true),
        (r#""effects": {"b": true, "n": {"add": 1}}"#, r#""effects": {"n": 0}"#, false),
        (r#""effects": {"b": true, "i": {"add": 1}}"#, r#""effects": {"i": 0}"#, true),
        (r#""effects": {"b": true}, "hook": {"reads": ["o"]}"#, r#""effects": {"o": null}"#, false),
        (r#""effects": {"b": true}, "requires": {"low": false}"#, r#""effects": {"hp": 1}"#, false),
        (r#""effects": {"b": true}, "requires": {"low": false}"#, r#""effects": {"hp": 0}"#, true),
        (r#""effects": {"b": true}, "requires": {"n": 2}"#, r#""for": "t", "effects": {"n": "{v}"}"#, false),
        (r#""effects": {"b": true}, "requires": {"n": 7}"#, r#""for": "t", "effects": {"n": "{v}"}"#, true),
    ] {
        let actions = format!(r#""main": {{{main}}}, "helper": {{{helper}}}"#);
        assert_eq!(fires("useless-action", &actions, r#""wants": {"b": true}"#), useless, "{actions}");
    }
}

#[test]
fn a_level_is_ungated_only_if_nothing_brings_its_score_to_zero() {
    let logistic = r#"{"fact": "x", "curve": {"logistic": {"steepness": 10, "midpoint": 0.5}}}"#;
    for (other, ungated) in [
        (r#"{"fact": "b"}"#, false),
        (r#"{"fact": "n", "range": [-1, 9]}"#, true),
        (r#"{"fact": "hp", "points": [[0, 1], [0.5, 0], [1, 1]]}"#, false),
        (r#"{"fact": "n", "points": [[0, 1], [0.5, 0], [1, 1]]}"#, true),
    ] {
        let goal = format!(
            r#""wants": {{"b": true}}, "level": "critical", "score": {{"considerations": [{logistic}, {other}]}}"#
        );
        assert_eq!(fires("ungated-level", "", &goal), ungated, "{other}");
    }
}

#[test]
fn bands_and_filters_are_judged_at_their_edges() {
    for (alpha, enter, exit, expected) in [
        (1.0, 0.25, 0.4, &[][..]),
        (0.0, 0.3, 0.31, &["alpha-range"]),
        (0.05, 0.3, 0.31, &[]),
        (0.04, 0.25, 0.3, &[]),
        (0.04, 0.3, 0.3, &["double-smoothing", "zero-width-band"]),
        (0.04, 0.31, 0.3, &["double-smoothing", "inverse-band"]),
        (0.5, 0.0, 0.5, &["latch-never-flips"]),
        (0.5, 0.5, 1.0, &["latch-never-flips"]),
    ] {
        let file = format!(
            r#"{{"facts": {{"s": {{"type": "scalar", "min": 0, "max": 1, "filter": {{"alpha": {alpha}}}}}, "o": {{"type": "bool"}}}},
                "latches": [{{"source": "s", "output": "o", "enter": {enter}, "exit": {exit}}}]}}"#
        );
        assert_eq!(codes(&file), expected, "{file}");
    }
}

#[test]
fn allow_silences_only_the_declaration_that_has_it() {
    let file = |allow: &str| {
        let [fact, latch, action, goal] =
            ["unused-fact", "inverse-band", "contradictory-condition", "unachievable-goal"]
                .map(|code| if allow == code { format!(r#""allow": ["{code}"],"#) } else { String::new() });
        codes(&format!(
            r#"{{"facts": {{"idle": {{{fact} "type": "bool"}}, "spare": {{"type": "bool"}}, "s": {{"type": "int"}}, "o": {{"type": "bool"}}}},
                "latches": [{{{latch} "source": "s", "output": "o", "enter": 2, "exit": 1}}],
                "actions": {{"a": {{{action} "requires": {{"s": {{"in": []}}}}}}}},
                "goals": {{"g": {{{goal} "wants": {{"o": true}}}}}}}}"#
        ))
    };
    let all = ["unused-fact", "unused-fact", "inverse-band", "contradictory-condition", "unachievable-goal"];
    assert_eq!(file(""), all);
    for silenced in 1..all.len() {
        assert_eq!(file(all[silenced]), [&all[..silenced], &all[silenced + 1..]].concat());
    }
}

#[test]
fn a_file_with_errors_gets_the_plain_warnings_and_no_reasoning() {
    let file = r#"{"facts": {"s": {"type": "scalar", "filter": {"alpha": 2}}}, "actions": {"a": {"cost": -1}}}"#;
    assert_eq!(codes(file), ["alpha-range", "invalid-value"]);
}

#[test]
fn a_hard_condition_ends_in_silence() {
    // Thirteen facts that differ from each other, with twelve values between them.
    let facts: Vec<_> = (0..13).map(|it| format!(r#""f{it}": {{"type": "int", "min": 1, "max": 12}}"#)).collect();
    let pairs = (0..13).flat_map(|a| (0..a).map(move |b| format!(r#"{{"f{a}": {{"!=": {{"fact": "f{b}"}}}}}}"#)));
    let (facts, pairs) = (facts.join(","), pairs.collect::<Vec<_>>().join(","));
    let file = format!(r#"{{"facts": {{{facts}}}, "actions": {{"a": {{"requires": {{"$all": [{pairs}]}}}}}}}}"#);
    assert_eq!(codes(&file), ["useless-action"]);
}

#[test]
fn a_warning_in_a_parent_names_the_file_that_extends_it() {
    let parent = r#"{"facts": {"fed": {"type": "bool"}}, "actions": {"eat": {"effects": {"fed": true}}},
        "goals": {"live": {"wants": {"fed": true}}}}"#;
    let child = r#"{"extends": "cat.json", "actions": {"eat": null}}"#;
    let files = goap_validate::Memory::new().with("cat.json", parent).with("toy.json", child);
    let found = goap_validate::validate(&files, "toy.json").unwrap();
    assert_eq!((found.len(), found[0].code(), found[0].span().path()), (1, "unachievable-goal", "cat.json".as_ref()));
    assert_eq!(found[0].related().last().unwrap().span.path(), std::path::Path::new("toy.json"));
}

#[test]
fn a_bound_is_advised_only_where_it_helps_the_search() {
    let (raise, lower) = (r#""effects": {"i": {"add": 1}}"#, r#""effects": {"i": {"add": -1}, "b": true}"#);
    for (actions, wants, advised) in [
        (format!(r#""up": {{{raise}}}"#), r#""i": {">=": 5}"#, true),
        (format!(r#""up": {{{raise}, "requires": {{"i": {{">": -3}}}}}}"#), r#""i": {">=": 5}"#, true),
        (format!(r#""up": {{{raise}, "requires": {{"i": {{"<": 9}}}}}}"#), r#""i": {">=": 5}"#, false),
        (format!(r#""up": {{{raise}, "requires": {{"$not": {{"i": {{">": 9}}}}}}}}"#), r#""i": {">=": 5}"#, false),
        (format!(r#""up": {{{raise}, "requires": {{"$not": {{"i": {{"<": 0}}}}}}}}"#), r#""i": {">=": 5}"#, true),
        (format!(r#""up": {{{raise}}}, "down": {{{lower}}}"#), r#""i": {">=": 5}"#, false),
        (format!(r#""down": {{{lower}}}"#), r#""b": true"#, false),
    ] {
        assert_eq!(fires("unbounded-fact", &actions, &format!(r#""wants": {{{wants}}}"#)), advised, "{actions}");
    }
}
