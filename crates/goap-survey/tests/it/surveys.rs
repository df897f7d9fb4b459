use goap_core::Archetype;
use goap_explain::words;
use goap_survey::{CycleKind, Doubt, Error, Survey, survey};

use crate::{conditions, given, load, on_threads};

fn run(bools: &str, other_facts: &str, rest: &str, condition: &str) -> (Archetype, Survey) {
    let (archetype, rules) = load(bools, other_facts, rest);
    let found = survey(&archetype, &rules, &given(&archetype, condition)).unwrap();
    (archetype, found)
}

/// The states and doubts of an archetype whose one action has these keys.
fn coverage(facts: &str, action: &str, condition: &str) -> (u64, Vec<Doubt>) {
    let rest =
        format!(r#""actions": {{ "act": {{ {action} }} }}, "goals": {{ "end": {{ "wants": {{ "done": true }} }} }}"#);
    let coverage = run("done unread", facts, &rest, condition).1.coverage;
    (coverage.states, coverage.doubts)
}

const DONE: &str = r#""effects": { "done": true }"#;

#[test]
fn a_number_that_is_only_compared_is_split_at_its_thresholds() {
    let action = format!(r#""requires": {{ "n": {{ ">": 2, "!=": 7 }} }}, {DONE}"#);
    assert_eq!(coverage(r#""n": { "type": "int" }"#, &action, "{}"), (8, vec![]));
    assert_eq!(coverage(r#""n": { "type": "scalar" }"#, &action, "{}"), (8, vec![]));
}

#[test]
fn a_number_that_is_computed_with_is_listed_in_full_or_else_is_no_proof() {
    let action = r#""effects": { "done": true, "n": { "add": -1 } }"#;
    assert_eq!(coverage(r#""n": { "type": "int", "min": 0, "max": 2999 }"#, action, "{}"), (6000, vec![]));
    assert_eq!(coverage(r#""n": { "type": "int" }"#, action, "{}").1, [Doubt::Continuous(vec!["n".into()])]);
    assert_eq!(coverage(r#""n": { "type": "int" }"#, action, r#"{ "n": { ">=": 0, "<": 5 } }"#), (10, vec![]));

    let weighed = format!(r#""cost": {{ "per": {{ "n": 1 }} }}, {DONE}"#);
    assert_eq!(coverage(r#""n": { "type": "scalar" }"#, &weighed, "{}").1, [Doubt::Continuous(vec!["n".into()])]);
    assert_eq!(coverage(r#""n": { "type": "scalar" }"#, &weighed, r#"{ "n": 2.5 }"#), (2, vec![]));
}

#[test]
fn a_hook_or_a_spent_budget_is_no_proof() {
    assert_eq!(coverage("", &format!(r#""hook": {{}}, {DONE}"#), "{}").1, [Doubt::Hooks(vec!["act".into()])]);
    let rest = format!(
        r#""actions": {{ "act": {{ {DONE} }} }}, "goals": {{ "end": {{ "wants": {{ "done": true }} }} }},
           "settings": {{ "max_expansions": 0 }}"#
    );
    assert_eq!(run("done", "", &rest, "{}").1.coverage.doubts, [Doubt::Budget(1)]);
}

#[test]
fn a_latch_has_both_outputs_only_inside_its_band() {
    let rest = r#""latches": [{ "source": "health", "output": "low", "enter": 0.25, "exit": 0.4 }],
                  "goals": { "recover": { "wants": { "low": false } } }"#;
    let (archetype, found) =
        run("low", r#""health": { "type": "scalar", "min": 0, "max": 1, "initial": 1 }"#, rest, "{}");
    assert_eq!((found.coverage.states, found.stuck.count), (4, 2));
    assert_eq!(words::values(&archetype, &found.stuck.example.unwrap()), "health is 0.24");
    assert_eq!(conditions(&archetype, &found.stuck.regions), ["low is true"]);
}

/// Thirty bools, of which the goal wants one and the action needs any of the others.
fn wide() -> (String, String) {
    let names: Vec<_> = (0..30).map(|number| format!("f{number}")).collect();
    let options: Vec<_> = names[2..].iter().map(|name| format!(r#"{{ "{name}": true }}"#)).collect();
    let rest = format!(
        r#""actions": {{ "act": {{ "requires": {{ "f1": false, "$any": [{}] }}, "effects": {{ "f0": true }} }} }},
           "goals": {{ "end": {{ "wants": {{ "f0": true }} }} }}"#,
        options.join(",")
    );
    (names.join(" "), rest)
}

#[test]
fn too_many_states_are_sampled_alike_on_any_number_of_threads() {
    let (bools, rest) = wide();
    let [(archetype, one), (_, three)] = [1, 3].map(|threads| on_threads(threads, || run(&bools, "", &rest, "{}")));
    assert_eq!((one.coverage.states, one.coverage.seed, one.coverage.is_exhaustive()), (2000, Some(0), false));
    assert_eq!(conditions(&archetype, &one.stuck.regions), ["f0 is false and f1 is true"]);
    assert_eq!(one, three);
}

#[test]
fn a_given_condition_that_leaves_few_states_makes_a_proof_of_it() {
    let (bools, rest) = wide();
    let all = |value| Vec::from_iter((1..30).map(|number| format!(r#""f{number}": {value}"#))).join(",");
    let (_, found) = run(&bools, "", &rest, &format!(r#"{{ "$any": [{{ {} }}, {{ {} }}] }}"#, all(true), all(false)));
    assert_eq!((found.coverage.states, found.coverage.is_exhaustive(), found.stuck.count), (4, true, 2));
}

#[test]
fn a_given_condition_that_no_state_meets_is_an_error() {
    let (archetype, _) = load("", r#""n": { "type": "int" }"#, r#""goals": {}"#);
    assert_eq!(survey(&archetype, &[], &given(&archetype, r#"{ "n": { ">": 1, "<": 2 } }"#)), Err(Error::NoState));
}

#[test]
fn each_unused_action_says_what_beats_it() {
    let rest = r#""actions": { "shoot":  { "effects": { "down": true } },
                               "stab":   { "effects": { "down": true }, "cost": 2.5 },
                               "snipe":  { "effects": { "down": true } },
                               "wish":   { "requires": { "$any": [] }, "effects": { "down": true } },
                               "dance":  { "effects": { "merry": true } },
                               "search": { "hook": { "writes": ["down"] }, "cost": 0.5 },
                               "nap":    { "effects": { "rested": true } } },
                  "goals": { "attack": { "wants": { "down": true } },
                             "rest": { "when": { "down": false }, "wants": { "rested": true }, "score": 0.5 } }"#;
    let (archetype, found) = run("down merry rested", "", rest, "{}");
    let lines = found
        .unused_actions
        .iter()
        .map(|it| format!("{}: {}", archetype[it.action].name, it.beaten.message(&archetype)));
    let expected = [
        "stab: beaten by shoot, which for attack costs 1.5 less",
        "snipe: beaten by a tie: for attack, shoot costs the same",
        "wish: it applies in none of the states",
        "dance: nothing that it changes bears on a goal",
        "search: it can help only through what its hook writes, which is the game's to say",
        "nap: it serves rest, which loses to attack",
    ];
    assert_eq!(Vec::from_iter(lines), expected);
}

/// Each loop's lap, and whether a plan falsifies its own `when` in it.
fn loops(other_facts: &str, rest: &str) -> Vec<(String, bool)> {
    let (archetype, found) = run("inside done", other_facts, rest, "{}");
    let cycles = found.cycles.iter().map(|cycle| {
        let lap = cycle
            .lap
            .iter()
            .map(|(goal, steps)| format!("{} ({})", archetype[*goal].name, words::steps(&archetype, steps)));
        (words::list(lap, "then"), cycle.kind != CycleKind::Undo)
    });
    cycles.collect()
}

#[test]
fn goals_that_undo_each_other_loop_even_while_a_tally_rises() {
    let rest = r#""actions": { "enter": { "effects": { "inside": true, "trips": { "add": 1 } } },
                               "leave": { "effects": { "inside": false } } },
                  "goals": { "hide": { "wants": { "inside": true } }, "roam": { "wants": { "inside": false } } }"#;
    assert_eq!(loops(r#""trips": { "type": "int" }"#, rest), [("hide (enter) then roam (leave)".into(), false)]);
}

#[test]
fn a_plan_that_falsifies_its_own_when_loops_only_if_it_adds() {
    let errand = |leave| {
        let rest = format!(
            r#""actions": {{ "enter": {{ "effects": {{ "depth": 1 }} }}, "leave": {{ "effects": {{ "depth": {leave} }} }},
                             "work": {{ "requires": {{ "depth": 0 }}, "effects": {{ "done": true }} }} }},
               "goals": {{ "errand": {{ "when": {{ "depth": 1 }}, "wants": {{ "done": true }} }},
                           "home": {{ "wants": {{ "depth": 1 }} }} }}"#
        );
        loops(r#""depth": { "type": "int", "min": 0, "max": 1 }"#, &rest)
    };
    assert_eq!(errand(r#"{ "add": -1 }"#), [("errand (leave) then home (enter)".into(), true)]);
    assert_eq!(errand("0"), []);
}

#[test]
fn a_standing_goal_that_undoes_another_loops_unless_that_has_a_higher_level() {
    let guard = |level, lag| {
        let rest = format!(
            r#""actions": {{ "enter": {{ "effects": {{ "inside": true }} }},
                             "walk": {{ "effects": {{ "walked": true, "inside": false }} }} }},
               "goals": {{ "hide": {{ "when": {{ "done": false }}, "wants": {{ "inside": true }}, "level": "{level}" }},
                           "patrol": {{ "wants": {{ "walked": true }}, "score": 0.2 }} }}"#
        );
        loops(&format!(r#""walked": {{ "type": "bool", "sensed": true, "lag": {lag} }}"#), &rest).len()
    };
    assert_eq!([guard("normal", 0), guard("normal", 1), guard("urgent", 0)], [1, 1, 0]);
}

#[test]
fn a_standing_goal_is_no_loop_even_with_chores_between_its_rounds() {
    let facts = r#""safe": { "type": "bool", "sensed": true }, "energy": { "type": "int", "min": 0, "max": 3 }"#;
    let rest = r#""actions": { "walk": { "effects": { "safe": true, "energy": { "add": -1 } } },
                               "sleep": { "effects": { "energy": 3 } } },
                  "goals": { "rest": { "wants": { "energy": { ">": 0 } } }, "patrol": { "wants": { "safe": true } } }"#;
    assert_eq!(loops(facts, rest), []);
}

const CHASE: &str = r#""actions": { "run": { "effects": { "caught": true } } }"#;

#[test]
fn a_raw_threshold_gets_a_latch_and_the_latch_ends_the_finding() {
    let distance = r#""distance": { "type": "scalar", "min": 0, "initial": 50 }"#;
    let goals =
        |when| format!(r#"{CHASE}, "goals": {{ "chase": {{ "when": {when}, "wants": {{ "caught": true }} }} }}"#);
    let (_, found) = run("caught", distance, &goals(r#"{ "distance": { "<": 10 } }"#), "{}");
    let [noisy] = &found.noisy_thresholds[..] else { panic!("{:?}", found.noisy_thresholds) };
    assert_eq!((noisy.threshold, noisy.below.is_some(), noisy.above.is_some()), (10.0, true, false));
    assert_eq!((noisy.latch.output.as_str(), noisy.latch.enter, noisy.latch.exit), ("distance_below_10", 10.0, 12.0));

    let latch = r#""latches": [{ "source": "distance", "output": "near", "enter": 10, "exit": 12 }]"#;
    assert_eq!(
        run("caught near", distance, &format!("{latch}, {}", goals(r#"{ "near": true }"#)), "{}").1.noisy_thresholds,
        []
    );
}

#[test]
fn a_broken_rule_has_its_smallest_counter_example() {
    let rest = r#""actions": { "heal": { "requires": { "pinned": false }, "effects": { "hurt": false } },
                               "shoot": { "effects": { "down": true } } },
                  "goals": { "survive": { "wants": { "hurt": false } },
                             "attack": { "wants": { "down": true }, "score": 0.5 } },
                  "rules": { "heals": { "goal_wins": "survive" },
                             "heals if free": { "given": { "pinned": false }, "goal_wins": "survive" },
                             "never stuck": { "plan_exists": true },
                             "can attack": { "plan_exists": "attack" },
                             "spares": { "given": { "civilian": true }, "never_chosen": "shoot" },
                             "empty": { "given": { "$any": [] }, "never_chosen": "shoot" } }"#;
    let (archetype, found) = run("hurt pinned down civilian", "", rest, "{}");
    let checks = found.rules.iter().map(|check| {
        let example = check.broken.example.as_ref().map_or(String::new(), |it| words::values(&archetype, it));
        format!("{} of {} {example}", check.broken.count, check.coverage.states)
    });
    let expected = [
        "2 of 8 hurt is true and pinned is true",
        "0 of 4 ",
        "1 of 8 hurt is true, pinned is true and down is true",
        "0 of 8 ",
        "3 of 8 civilian is true",
        "0 of 0 ",
    ];
    assert_eq!(Vec::from_iter(checks), expected);
}

#[test]
fn scores_that_cross_are_a_threshold_only_without_momentum() {
    let thresholds = |momentum: f64| {
        let rest = format!(
            r#"{CHASE}, "settings": {{ "momentum_bonus": {momentum} }},
               "goals": {{ "stroll": {{ "wants": {{ "caught": true }}, "score": 0.3 }},
                           "chase": {{ "wants": {{ "caught": true }},
                                       "score": {{ "considerations": [{{ "fact": "distance", "range": [20, 0] }}] }} }} }}"#
        );
        let (_, found) = run("caught", r#""distance": { "type": "scalar" }"#, &rest, "{}");
        Vec::from_iter(found.noisy_thresholds.iter().map(|it| it.threshold))
    };
    assert_eq!((thresholds(0.0), thresholds(0.15)), (vec![14.0], vec![]));
}

#[test]
fn a_rule_must_hold_whichever_goal_is_active() {
    let active_when_broken = |patrol_score: f64| {
        let rest = format!(
            r#""actions": {{ "shoot": {{ "effects": {{ "down": true }} }}, "walk": {{ "effects": {{ "walked": true }} }} }},
               "goals": {{ "attack": {{ "wants": {{ "down": true }} }},
                           "patrol": {{ "wants": {{ "walked": true }}, "score": {patrol_score} }} }},
               "rules": {{ "attacks": {{ "goal_wins": "attack" }} }}"#
        );
        let (archetype, found) = run("down walked", "", &rest, "{}");
        (found.rules[0].broken.count, found.rules[0].active.map(|goal| archetype[goal].name.clone()))
    };
    assert_eq!([1.0, 0.9].map(active_when_broken), [(1, Some("patrol".into())), (0, None)]);
}

#[test]
fn a_goal_whose_considerations_give_zero_leaves_the_agent_idle() {
    let goals =
        r#""goals": { "chase": { "wants": { "caught": true }, "score": { "considerations": [{ "fact": "seen" }] } } }"#;
    let (_, found) = run("caught seen", "", &format!("{CHASE}, {goals}"), "{}");
    assert_eq!((found.idle, found.stuck.count), (3, 0));
}

#[test]
fn a_barred_action_is_named_as_the_cause() {
    let rest = r#""actions": { "graze": { "effects": { "fed": true, "out": true } } },
                  "goals": { "hide": { "when": { "hawk": true }, "wants": { "out": false }, "level": "urgent" },
                             "feed": { "wants": { "fed": true } } },
                  "rules": { "can feed": { "plan_exists": "feed" } }"#;
    let (_, found) = run("hawk out fed", "", rest, r#"{ "hawk": true, "out": false }"#);
    assert_eq!((found.stuck.count, found.barred, found.rules[0].broken.count), (1, 1, 1));
    assert_eq!(found.unused_actions[0].beaten.name(), "barred");
}

#[test]
fn an_int_at_a_threshold_is_noisy_unless_it_is_the_agents_own_count() {
    let latches = |when: &str, effects: &str| {
        let rest = format!(
            r#""actions": {{ "run": {{ "effects": {{ "safe": true, {effects} }} }} }},
               "goals": {{ "flee": {{ "when": {{ "foes": {when} }}, "wants": {{ "safe": true }} }} }}"#
        );
        let (_, found) = run("safe", r#""foes": { "type": "int", "min": 0, "max": 9 }"#, &rest, "{}");
        Vec::from_iter(found.noisy_thresholds.iter().map(|it| (it.threshold, it.latch.enter, it.latch.exit)))
    };
    assert_eq!(latches(r#"{ ">=": 3 }"#, ""), [(3.0, 2.5, 1.5)]);
    assert_eq!(latches(r#"{ "<=": 3 }"#, ""), [(3.0, 3.5, 4.5)]);
    assert_eq!(latches(r#"{ ">=": 3 }"#, r#""foes": { "add": -1 }"#), []);
}

#[test]
fn a_target_restarts_its_action_as_often_as_the_runtime_lets_it() {
    let damped = |interruptible: bool, commit_time: f64| {
        let rest = format!(
            r#""actions": {{ "raze": {{ "effects": {{ "struck": {{ "fact": "nearest" }}, "razed": true }},
                                        "interruptible": {interruptible} }} }},
               "goals": {{ "siege": {{ "wants": {{ "razed": true }} }} }}, "settings": {{ "min_commit_time": {commit_time} }}"#
        );
        let (_, found) =
            run("razed", r#""nearest": { "type": "object" }, "struck": { "type": "object" }"#, &rest, "{}");
        found.noisy_targets.first().map(|it| it.damped)
    };
    assert_eq!([damped(true, 0.3), damped(true, 0.0), damped(false, 0.0)], [Some(true), Some(false), None]);
}

#[test]
fn a_target_that_actions_only_clear_is_still_the_games() {
    let rest = r#""actions": { "raze": { "effects": { "struck": { "fact": "nearest" }, "nearest": null } } },
                  "goals": { "siege": { "wants": { "nearest": null } } }"#;
    let (_, found) = run("unread", r#""nearest": { "type": "object" }, "struck": { "type": "object" }"#, rest, "{}");
    assert_eq!(found.noisy_targets.len(), 1);
}

#[test]
fn two_facts_that_are_compared_are_noisy_where_they_meet() {
    let rest = r#""actions": { "run": { "effects": { "safe": true } } },
                  "goals": { "flee": { "when": { "foes": { ">": { "fact": "allies" } } }, "wants": { "safe": true } } }"#;
    for (kind, margin) in
        [(r#""int", "min": 0, "max": 5"#, 0.5), (r#""scalar", "min": 0, "max": 10"#, 0.5), (r#""scalar""#, 0.05)]
    {
        let facts = format!(r#""foes": {{ "type": {kind} }}, "allies": {{ "type": {kind} }}"#);
        let (archetype, found) = run("safe", &facts, rest, "{}");
        let [noisy] = &found.noisy_thresholds[..] else { panic!("{kind}: {:?}", found.noisy_thresholds) };
        assert_eq!(noisy.against, archetype.fact_id("allies").ok());
        assert_eq!((&*noisy.latch.source, noisy.latch.enter, noisy.latch.exit), ("foes_minus_allies", margin, -margin));
    }
}
