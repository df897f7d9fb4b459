use goap_core::{Draft, Error, State};
use goap_explain::{Cause, Explainer, words};

use crate::explain;

#[test]
fn every_loser_has_the_rule_that_beat_it() {
    let rest = r#""actions": { "work": { "effects": { "done": true } } },
        "goals": {
          "gated":   { "when": { "ammo": { ">=": 1 } }, "wants": { "done": true } },
          "met":     { "wants": { "done": false } },
          "zero":    { "wants": { "done": true }, "score": { "considerations": [{ "fact": "ammo" }] } },
          "calm":    { "wants": { "done": true }, "score": 9 },
          "later":   { "wants": { "done": true }, "level": "urgent", "priority": 1 },
          "weaker":  { "wants": { "done": true }, "level": "urgent", "score": 0.5 },
          "best":    { "wants": { "done": true }, "level": "urgent" },
          "twin":    { "wants": { "done": true }, "level": "urgent" },
          "dream":   { "wants": { "ammo": 1 }, "level": "critical" } }"#;
    let (archetype, mut explainer) = explain("done", r#""ammo": { "type": "int" }"#, rest);
    let ranking = explainer.ranking();
    let lines: Vec<_> = ranking.goals.iter().map(|it| format!("{}: {}", archetype[it.goal].name, it.message)).collect();
    assert_eq!(ranking.winner, archetype.goal("best").ok());
    assert_eq!(
        lines,
        [
            "dream: it has no plan",
            "best: it is the best candidate that has a plan",
            "twin: best ranks the same and is declared first",
            "weaker: best scores more (1 against 0.5)",
            "later: best has a more urgent priority (0 against 1)",
            "calm: best has a higher level (urgent against normal)",
            "zero: its considerations give 0, so it begins no plan",
            "gated: its `when` needs ammo >= 1, but ammo is 0",
            "met: it is met already: done is false",
        ]
    );
}

#[test]
fn a_state_of_another_archetype_is_refused() {
    let (ours, theirs) = (Draft::new("ours").build().unwrap(), Draft::new("theirs").build().unwrap());
    assert_eq!(Explainer::new(&ours, &State::new(&theirs)).err(), Some(Error::ForeignHandle));
}

#[test]
fn a_goal_whose_way_is_barred_says_so_wherever_it_ranks() {
    let rest = r#""actions": { "hop_out": { "effects": { "out": true } }, "groom": { "effects": { "clean": true } },
                               "graze": { "requires": { "out": true }, "effects": { "fed": true } } },
        "goals": { "hide": { "when": { "safe": false }, "wants": { "out": false }, "level": "urgent" },
                   "feed": { "wants": { "fed": true } },
                   "wash": { "wants": { "clean": true }, "score": 0.5 },
                   "roam": { "wants": { "out": true }, "score": 0.1 } }"#;
    let (archetype, mut explainer) = explain("safe out fed clean", "", rest);
    let (ranking, feed) = (explainer.ranking(), archetype.goal("feed").unwrap());
    assert_eq!(ranking.goals[0].message, "each of its plans would undo hide, which is met and of a higher level");
    assert!(matches!(ranking.goals[2].plan, Some(Err(_))));
    let barred = ranking.reasons.iter().map(|it| archetype[it.goal.unwrap()].name.as_str());
    assert_eq!(Vec::from_iter(barred), ["feed", "roam"]);

    assert!(matches!(explainer.plan(feed).unwrap_err().cause, Cause::Barred(plan) if plan.steps.len() == 2));
    let hop_out = archetype.action("hop_out").unwrap();
    assert!(matches!(explainer.why_not(feed, &[hop_out]).unwrap_err().cause, Cause::Barred(_)));
    assert_eq!(words::values(&archetype, &explainer.fixes(feed)[0].changes), "safe is true");
}
