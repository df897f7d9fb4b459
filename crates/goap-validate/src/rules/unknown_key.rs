use super::*;

pub(super) static RULE: Rule = Rule {
    code: "unknown-key",
    summary: "The format has no such key in this place.",
    why: "A misspelt key that was ignored would silently drop what it says. Keys are case-sensitive. For notes, use a \
        comment or \"description\".",
    advice: "remove the key, or correct it",
    good: examples::RIFLE,
    mistake: &[("effects", "Effects")],
    check: Check::Error(Kind::UnknownKey),
};
