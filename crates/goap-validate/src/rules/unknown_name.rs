use super::*;

pub(super) static RULE: Rule = Rule {
    code: "unknown-name",
    summary: "An action, goal, table, column or resource is named that is not declared, or a patch removes something that \
        no earlier file has.",
    why: "The name refers to nothing, so the copies, the claim or the removal that was meant would not happen.",
    advice: "declare it, or correct the name",
    good: r#"{
  "facts": { "armed": { "type": "bool" } },
  "tables": { "weapons": [{ "price": 2 }, { "price": 5 }] },
  "actions": { "buy": { "for": "weapons", "cost": "{price}", "effects": { "armed": true } } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    mistake: &[(r#""for": "weapons""#, r#""for": "weapon""#)],
    check: Check::Error(Kind::UnknownName),
};
