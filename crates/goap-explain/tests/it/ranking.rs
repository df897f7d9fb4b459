use goap_core::{Draft, Error, State};
use goap_explain::Explainer;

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
            "zero: it scores 0, and best does not",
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
