use super::*;

pub(super) static RULE: Rule = Rule {
    code: "limit-exceeded",
    summary: "The file is past one of the limits on size.",
    why: "The limits are a file of 64 MiB, nesting of 64 levels, 65,535 facts, 65,535 goals, 1,000,000 actions, and \
        20,000,000 condition and effect entries, all counted after tables. A scenario may have 10^7 agents and 10^11 \
        agent-ticks. What tables, variants and crowds multiply a file to may take about 1 GiB. They are checked \
        first, so a mistake cannot use up the memory.",
    advice: "make it smaller, or split it into several files",
    good: r#"{ "tables": { "rooms": [] } }"#,
    mistake: &[(
        " [] ",
        r#"
  [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[
  ]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]
"#,
    )],
    check: Check::Error(Kind::LimitExceeded),
};
