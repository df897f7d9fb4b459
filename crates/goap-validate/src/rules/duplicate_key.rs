use super::*;

pub(super) static RULE: Rule = Rule {
    code: "duplicate-key",
    summary: "A key stands twice in one object, a name twice in one list, or two copies of a table action have one name.",
    why: "Most JSON readers keep only one of the two, so an action that was copied and not renamed would vanish.",
    advice: "remove one of the two, or rename it",
    good: r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": {
    "take_rifle": { "effects": { "armed": true } },
    "buy_rifle": { "effects": { "armed": true }, "cost": 5 }
  },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    mistake: &[("buy_rifle", "take_rifle")],
    check: Check::Error(Kind::DuplicateKey),
};
