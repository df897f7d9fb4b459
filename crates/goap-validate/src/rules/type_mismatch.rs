use super::*;

pub(super) static RULE: Rule = Rule {
    code: "type-mismatch",
    summary: "A value, comparison or effect does not fit its fact's type or enum values.",
    why: "Only ints and scalars have an order and can be added to, an int takes only whole numbers, and an enum only \
        its own values. Two facts can be compared or copied if both are numbers, or else if they are of the same \
        type.",
    advice: "use what fits the fact's type, or change the type",
    good: examples::RIFLE,
    mistake: &[(r#""effects": { "armed": true }"#, r#""effects": { "armed": 1 }"#)],
    check: Check::Error(Kind::TypeMismatch),
};
