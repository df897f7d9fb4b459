use super::*;

pub(super) static RULE: Rule = Rule {
    code: "unknown-fact",
    summary: "A fact is used that is not declared.",
    why: "If using a name declared it, a slip would make a second fact that nothing else reads. Names are \
        case-sensitive.",
    advice: "declare the fact under \"facts\", or correct its name",
    good: examples::RIFLE,
    mistake: &[(r#""effects": { "armed": true }"#, r#""effects": { "amred": true }"#)],
    check: Check::Error(Kind::UnknownFact),
};
