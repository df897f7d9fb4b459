use goap_core::{NoPlan, Value};
use goap_explain::{Explainer, words};

use crate::explain;

/// Checks why the first goal has no plan, line by line, and its fixes.
#[track_caller]
fn check((archetype, mut explainer): (goap_core::Archetype, Explainer), obstacle: &[&str], fixes: &[&str]) {
    let goal = archetype.goals()[0].id;
    assert_eq!(explainer.plan(goal).unwrap_err().to_string().lines().collect::<Vec<_>>(), obstacle);
    let found: Vec<_> = explainer.fixes(goal).iter().map(|fix| words::values(&archetype, &fix.changes)).collect();
    assert_eq!(found, fixes);
}

const IMPOSSIBLE: &str = "no sequence of actions gets there";

#[test]
fn the_chain_ends_at_the_fact_that_nothing_sets() {
    let rest = r#""actions": { "knead": { "requires": { "flour": true }, "effects": { "dough": true } },
                               "bake": { "requires": { "dough": true }, "effects": { "bread": true } } },
                  "goals": { "eat": { "wants": { "bread": true } } }"#;
    let chain = [
        IMPOSSIBLE,
        "  eat wants bread; bread is false and only bake sets it",
        "    bake needs dough; dough is false and only knead sets it",
        "      knead needs flour; flour is false and no action sets it",
    ];
    check(explain("bread dough flour noise", "", rest), &chain, &["flour is true", "dough is true"]);
}

#[test]
fn facts_that_undo_each_other_are_reachable_alone_but_not_together() {
    let rest = r#""actions": { "sit": { "effects": { "rested": true, "alert": false } },
                               "stand": { "effects": { "alert": true, "rested": false } },
                               "eat": { "effects": { "fed": true } } },
                  "goals": { "thrive": { "wants": { "fed": true, "rested": true, "alert": true } } }"#;
    let chain = [
        IMPOSSIBLE,
        "  thrive wants rested and alert; each can be reached alone, but not together",
        "    sit works towards \"rested is true\", but sets alert to false",
        "    stand works towards \"alert is true\", but sets rested to false",
    ];
    check(explain("fed rested alert", "", rest), &chain, &["rested is true and alert is true"]);
}

#[test]
fn two_purchases_compete_for_the_same_coins() {
    let rest = r#""actions": { "buy_sword": { "effects": { "sword": true, "coins": { "add": -3 } } },
                               "buy_shield": { "effects": { "shield": true, "coins": { "add": -2 } } } },
                  "goals": { "arm": { "wants": { "sword": true, "shield": true } } }"#;
    let chain = [
        IMPOSSIBLE,
        "  arm wants sword and shield; each can be reached alone, but not together",
        "    buy_sword works towards \"sword is true\", but takes 3 from coins",
        "    buy_shield works towards \"shield is true\", but takes 2 from coins",
    ];
    let coins = r#""coins": { "type": "int", "min": 0, "max": 99, "initial": 3 }"#;
    check(explain("sword shield", coins, rest), &chain, &["coins is 5", "sword is true", "shield is true"]);
}

#[test]
fn needs_that_go_in_a_circle_are_named_so() {
    let rest = r#""actions": { "hatch": { "requires": { "egg": true }, "effects": { "hen": true } },
                               "lay": { "requires": { "hen": true }, "effects": { "egg": true } } },
                  "goals": { "farm": { "wants": { "hen": true } } }"#;
    let chain = [
        IMPOSSIBLE,
        "  farm wants hen; hen is false and only hatch sets it",
        "    hatch needs egg; egg is false and only lay sets it",
        "      lay needs hen, which goes in a circle",
    ];
    check(explain("hen egg", "", rest), &chain, &["egg is true"]);
}

const COUNT_TO_FIVE: &str = r#""actions": { "step": { "effects": { "n": { "add": 1 } } } },
                               "goals": { "count": { "wants": { "n": { ">=": 5 } } } }"#;

#[test]
fn a_depth_limit_is_no_impossibility() {
    let rest = format!(r#"{COUNT_TO_FIVE}, "settings": {{ "max_plan_depth": 3 }}"#);
    let cause = ["max_plan_depth is too small; at 5 there is a plan"];
    check(explain("", r#""n": { "type": "int" }"#, &rest), &cause, &["n is 2"]);
}

#[test]
fn a_spent_budget_is_no_impossibility() {
    let rest = format!(r#"{COUNT_TO_FIVE}, "settings": {{ "max_expansions": 2 }}"#);
    let (archetype, mut explainer) = explain("", r#""n": { "type": "scalar" }"#, &rest);
    let obstacle = explainer.plan(archetype.goals()[0].id).unwrap_err();
    assert_eq!((obstacle.status, obstacle.cause.name()), (NoPlan::Budget, "budget"));
    assert_eq!(obstacle.cause.hidden_plan().unwrap().steps.len(), 5);
}

#[test]
fn a_bound_below_what_is_wanted_is_named() {
    let chain = [IMPOSSIBLE, "  count wants n >= 5; n is 0 and its max is 4"];
    check(explain("", r#""n": { "type": "int", "min": 0, "max": 4 }"#, COUNT_TO_FIVE), &chain, &[]);
}

#[test]
fn a_fix_of_many_facts_is_found_by_working_back() {
    let rest = r#""actions": { "launch": { "requires": { "a": true, "b": true, "c": true, "d": true, "e": true },
                                           "effects": { "up": true } } },
                  "goals": { "fly": { "wants": { "up": true } } }"#;
    let (archetype, mut explainer) = explain("up a b c d e", "", rest);
    let fixes = explainer.fixes(archetype.goals()[0].id);
    assert_eq!(fixes.iter().map(|fix| (fix.changes.len(), fix.plan.steps.len())).collect::<Vec<_>>(), [(5, 1)]);
}

#[test]
fn the_chain_passes_through_a_latch_and_a_fix_joins_the_given_write() {
    let rest = r#""latches": [{ "source": "health", "output": "low", "enter": 0.25, "exit": 0.4 }],
                  "actions": { "bandage": { "requires": { "kit": true }, "effects": { "health": { "add": 0.3 } } } },
                  "goals": { "recover": { "wants": { "low": false } } }"#;
    let (archetype, _) =
        explain("low kit", r#""health": { "type": "scalar", "min": 0, "max": 1, "initial": 1 }"#, rest);
    let explainer =
        Explainer::given(&archetype, &[(archetype.fact_id("health").unwrap(), Value::Scalar(0.1))]).unwrap();
    let chain = [
        IMPOSSIBLE,
        "  recover wants low to be false; low is true and follows its latch",
        "    the latch needs health > 0.4; health is 0.1 and only bandage raises it that far",
        "      bandage needs kit; kit is false and no action sets it",
    ];
    check((archetype, explainer), &chain, &["kit is true"]);
}

#[test]
fn the_chain_passes_through_a_copy() {
    let rest = r#""actions": { "aim": { "effects": { "aimed_at": { "fact": "target" } } } },
                  "goals": { "threaten": { "wants": { "aimed_at": { "!=": null } } } }"#;
    let chain = [
        IMPOSSIBLE,
        "  threaten wants aimed_at not to be null; aimed_at is null and only aim sets it so",
        "    aim copies a fact, so it needs target not to be null; target is null and no action changes it",
    ];
    let objects = r#""aimed_at": { "type": "object" }, "target": { "type": "object" }"#;
    check(explain("", objects, rest), &chain, &["target is 1"]);
}
