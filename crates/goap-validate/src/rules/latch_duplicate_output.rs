use super::*;

pub(super) static RULE: Rule = Rule {
    code: "latch-duplicate-output",
    summary: "Two latches write one output.",
    why: "Each would undo the other, and the output would follow whichever source was written last. In a patch, a \
        latch replaces an earlier file's with the same output, which is no error.",
    advice: "give each latch its own output, and combine the outputs with \"$any\" in a condition",
    good: r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1 },
    "hurt": { "type": "bool" },
    "dying": { "type": "bool" }
  },
  "latches": [
    { "source": "health", "output": "hurt", "enter": 0.25, "exit": 0.4 },
    { "source": "health", "output": "dying", "enter": 0.1, "exit": 0.2 }
  ]
}"#,
    mistake: &[(",\n    \"dying\": { \"type\": \"bool\" }", ""), (r#""output": "dying""#, r#""output": "hurt""#)],
    check: Check::Error(Kind::LatchDuplicateOutput),
};
