use goap_schema::Kind::{self, *};

use crate::support::{assert_marks, assert_one, with_facts};

#[track_caller]
fn each_in(around: &str, cases: &[(&str, Kind, &str)]) {
    for &(marked, kind, words) in cases {
        assert_one(&with_facts(&around.replace('…', marked)), kind, words);
    }
}

#[test]
fn mistakes_in_conditions() {
    let cases = [
        (r#"⟦"amo"⟧: 1"#, UnknownFact, r#"did you mean "ammo"?"#),
        (r#"⟦"Armed"⟧: true"#, UnknownFact, r#"did you mean "armed"?"#),
        (r#"⟦"mana"⟧: {">": 1, "<": 9}"#, UnknownFact, "declare"),
        (r#""armed": ⟦"true"⟧"#, TypeMismatch, "remove the quotes"),
        (r#""ammo": ⟦"3"⟧"#, TypeMismatch, "remove the quotes"),
        (r#""ammo": ⟦">= 3"⟧"#, TypeMismatch, "write a comparison"),
        (r#""ammo": ⟦1.5⟧"#, TypeMismatch, "whole numbers"),
        (r#""health": ⟦1e999⟧"#, TypeMismatch, "finite"),
        (r#""target": ⟦-1⟧"#, TypeMismatch, "null, or"),
        (r#""at": ⟦"roof"⟧"#, TypeMismatch, r#""post" or "armory""#),
        (r#""at": {"in": ["post", ⟦"armoury"⟧]}"#, TypeMismatch, r#"did you mean "armory"?"#),
        (r#""at": {⟦"<"⟧: "post"}"#, TypeMismatch, "needs an int or a scalar"),
        (r#""ammo": {">": 1, "<": {"fact": ⟦"at"⟧}}"#, TypeMismatch, "of type enum"),
        (r#""ammo": {"<": {"fact": ⟦"helth"⟧}}"#, UnknownFact, "health"),
        (r#""ammo": ⟦{}⟧"#, InvalidShape, "empty"),
        (r#""at": ⟦["post"]⟧"#, InvalidShape, r#""in""#),
        (r#""at": {"in": ⟦"post"⟧}"#, InvalidShape, "a list"),
        (r#""ammo": {⟦"=>"⟧: 1}"#, UnknownKey, r#"did you mean ">="?"#),
        (r#""ammo": {⟦"fact"⟧: "health"}"#, UnknownKey, "compare two facts"),
        (r#"⟦"$or"⟧: []"#, UnknownKey, "$any"),
        (r#"⟦"any"⟧: [{"armed": true}]"#, UnknownKey, "$any"),
        (r#"⟦"not"⟧: {"armed": true}"#, UnknownKey, "$not"),
        (r#""$any": ⟦{"armed": true}⟧"#, InvalidShape, "a list"),
        (r#""armed": true, "$all": [{}, {"$not": {"ammo": 1, "at": {"!=": ⟦3⟧}}}]"#, TypeMismatch, "enum"),
    ];
    each_in(r#""actions": {"a": {"requires": {…}}}"#, &cases);
    each_in(r#""goals": {"g": {"wants": {}, "when": {…}}}"#, &cases);
}

#[test]
fn mistakes_in_actions() {
    each_in(
        r#""resources": {"cover": {}}, "actions": {"a": {…}}"#,
        &[
            (r#"⟦"Requires"⟧: {}"#, UnknownKey, r#"did you mean "requires"?"#),
            (r#"⟦"preconditions"⟧: {}"#, UnknownKey, r#"did you mean "requires"?"#),
            (r#""cost": ⟦"3"⟧"#, InvalidShape, "remove the quotes"),
            (r#""cost": ⟦null⟧"#, InvalidShape, "a number"),
            (r#""cost": ⟦-1⟧"#, InvalidValue, "0 or more"),
            (r#""cost": {"base": ⟦-1⟧}"#, InvalidValue, "0 or more"),
            (r#""cost": {"per": {"ammo": 1, ⟦"at"⟧: 2}}"#, TypeMismatch, "enum"),
            (r#""interruptible": ⟦"False"⟧"#, InvalidShape, "write false"),
            (r#""description": ⟦3⟧"#, InvalidShape, "text"),
            (r#""allow": ⟦"useless-action"⟧"#, InvalidShape, "a list"),
            (r#""effects": {"armed": {⟦"add"⟧: 1}}"#, TypeMismatch, "needs an int"),
            (r#""effects": {"ammo": {"add": ⟦0.5⟧}}"#, TypeMismatch, "whole"),
            (r#""effects": {"ammo": {"add": {"fact": ⟦"health"⟧}}}"#, TypeMismatch, "whole"),
            (r#""effects": {"ammo": {⟦"sub"⟧: 1}}"#, UnknownKey, "negative"),
            (r#""effects": {"ammo": ⟦{"add": 1, "fact": "ammo"}⟧}"#, InvalidShape, "both"),
            (r#""on_start": {"armed": true, "target": {"fact": ⟦"targt"⟧}}"#, UnknownFact, "target"),
            (r#""hook": {"reads": ["at", ⟦"amo"⟧]}"#, UnknownFact, "ammo"),
            (r#""hook": {"writes": [⟦"at"⟧]}, "effects": {"at": "post"}"#, InvalidValue, "both"),
            (r#""claims": [⟦"covers"⟧]"#, UnknownName, r#"did you mean "cover"?"#),
            (r#""effects": {"ammo": ⟦"+1"⟧}"#, TypeMismatch, r#"{ "add": 1 }"#),
            (r#""effects": {"health": ⟦"ammo"⟧}"#, TypeMismatch, r#"{ "fact": NAME }"#),
            (r#""requires": ⟦["armed"]⟧"#, InvalidShape, "a condition such as"),
            (r#""claims": [⟦1⟧]"#, InvalidShape, "text"),
            (r#""claims": ["cover", ⟦"cover"⟧]"#, DuplicateKey, "twice"),
        ],
    );
}

#[test]
fn mistakes_in_goals() {
    each_in(
        r#""goals": {…}"#,
        &[
            (r#"⟦"g"⟧: {}"#, InvalidShape, "wants"),
            (r#""g": {⟦"want"⟧: {}}"#, UnknownKey, "wants"),
            (r#""g": {⟦"desired_state"⟧: {}}"#, UnknownKey, "wants"),
            (r#"⟦"$g"⟧: {"wants": {}}"#, InvalidValue, "starts with"),
            (r#""g": {"wants": {}, "level": ⟦"Urgent"⟧}"#, InvalidValue, r#"did you mean "urgent"?"#),
            (r#""g": {"wants": {}, "priority": ⟦0.5⟧}"#, InvalidValue, "whole"),
            (r#""g": {"wants": {}, "score": {"base": ⟦-2⟧}}"#, InvalidValue, "0 or more"),
        ],
    );
    each_in(
        r#""goals": {"g": {"wants": {}, "score": {"considerations": [{"fact": "ammo"}, …]}}}"#,
        &[
            ("⟦{}⟧", InvalidShape, "fact"),
            (r#"{"fact": ⟦"at"⟧}"#, TypeMismatch, "enum"),
            (r#"{"fact": "ammo", "range": ⟦[1, 1]⟧}"#, InvalidValue, "empty"),
            (r#"{"fact": "ammo", "range": ⟦[1]⟧}"#, InvalidShape, "two numbers"),
            (r#"{"fact": "ammo", "points": [[1, 0], ⟦[0, 1]⟧]}"#, InvalidValue, "ascend"),
            (r#"{"fact": "ammo", "points": ⟦[0, 1, 2, 3]⟧}"#, InvalidShape, "pairs"),
            (r#"{"fact": "ammo", "points": [[0, 1]], ⟦"range"⟧: [0, 1]}"#, InvalidShape, "points"),
            (r#"{"fact": "ammo", "curve": ⟦"logistic"⟧}"#, InvalidValue, "steepness"),
            (r#"{"fact": "ammo", "curve": {"power": ⟦-1⟧}}"#, InvalidValue, "0 or more"),
        ],
    );
}

#[test]
fn mistakes_in_latches_and_settings() {
    each_in(
        "…",
        &[
            (
                r#""latches": [{"source": ⟦"helth"⟧, "output": "armed", "enter": 0, "exit": 1}]"#,
                LatchUnknownSource,
                "health",
            ),
            (
                r#""latches": [{"source": ⟦"at"⟧, "output": "armed", "enter": 0, "exit": 1}]"#,
                LatchSourceNotNumeric,
                "at",
            ),
            (r#""latches": [{"source": "ammo", "output": ⟦"at"⟧, "enter": 0, "exit": 1}]"#, LatchBadOutput, "at"),
            (
                r#""latches": [{"source": "ammo", "output": "armed", "enter": ⟦"0"⟧, "exit": 1}]"#,
                InvalidShape,
                "quotes",
            ),
            (r#""latches": [⟦{"source": "ammo", "output": "armed", "enter": 0}⟧]"#, InvalidShape, "exit"),
            (r#""settings": {"retry_delay": ⟦-1⟧}"#, InvalidValue, "0 or more"),
            (r#""settings": {"max_plan_depth": ⟦-1⟧}"#, InvalidValue, "negative"),
            (r#""settings": {"tie_break": ⟦"random"⟧}"#, InvalidValue, r#""order" or "cost""#),
            (r#""resources": {"cover": {"slots": ⟦0⟧}}"#, InvalidValue, "slot"),
            (r#""version": ⟦2⟧, "novelty": 1"#, UnsupportedVersion, "version 2"),
            (r#"⟦"archetype"⟧: "guard.goap.json", "duration": 1"#, UnknownKey, "scenario"),
        ],
    );
}

#[test]
fn a_broken_fact_is_not_reported_again_where_it_is_used() {
    let uses = r#""actions": {"a": {"requires": {"f": {">": 1}}, "effects": {"f": {"add": 1}}, "cost": {"per": {"f": 1}}}},
        "latches": [{"source": "f", "output": "b", "enter": 0, "exit": 1}]"#;
    for (fact, kind, words) in [
        (r#""f": {"type": ⟦"float"⟧}"#, InvalidValue, "scalar"),
        (r#""f": {"type": ⟦"integer"⟧}"#, InvalidValue, r#"did you mean "int"?"#),
        (r#""f": {⟦"typ"⟧: "int"}"#, UnknownKey, "type"),
        (r#"⟦"f"⟧: {}"#, InvalidShape, "type"),
        (r#""f": ⟦"int"⟧"#, InvalidShape, "a fact"),
        (r#"⟦"f"⟧: {"type": "enum"}"#, InvalidShape, "values"),
        (r#""f": {"type": "bool", ⟦"values"⟧: []}"#, TypeMismatch, "enum"),
        (r#""f": {"type": "int", "min": ⟦5⟧, "max": 1, "initial": 3}"#, InvalidValue, "above max"),
        (r#""f": {"type": "int", "max": 1, "initial": ⟦3⟧}"#, InvalidValue, "above the max"),
        (r#""f": {"type": "int", "initial": ⟦"3"⟧}"#, TypeMismatch, "quotes"),
        (r#""f": {"type": "int", ⟦"filter"⟧: {}}"#, FilterOnNonScalar, "scalar"),
        (r#""f": {"type": "int", ⟦"sensd"⟧: true, "lag": 1}"#, UnknownKey, "sensed"),
        (r#""f": {"type": "int", "sensor": {"every": ⟦0⟧}}"#, InvalidValue, "interval"),
    ] {
        assert_one(&format!(r#"{{"facts": {{"b": {{"type": "bool"}}, {fact}}}, {uses}}}"#), kind, words);
    }
    assert_one(&format!(r#"{{⟦"Facts"⟧: {{}}, {uses}}}"#), UnknownKey, "facts");
    assert_one(&format!(r#"{{"facts": ⟦["f", "b"]⟧, {uses}}}"#), InvalidShape, "an object");
}

#[test]
fn one_run_finds_every_mistake_each_in_its_place() {
    let marked = with_facts(
        r#""actions": {"a": {⟦"colour"⟧: 1, "requires": {⟦"$x"⟧: 1, "ammo": ⟦[]⟧, ⟦"x"⟧: 1},
            "effects": {"ammo": ⟦[]⟧, "at": ⟦"roof"⟧}, "cost": ⟦-1⟧}, ⟦"a"⟧: {}}"#,
    );
    let kinds =
        [UnknownKey, UnknownKey, InvalidShape, UnknownFact, InvalidShape, TypeMismatch, InvalidValue, DuplicateKey];
    assert_marks(&marked, &kinds);
}
