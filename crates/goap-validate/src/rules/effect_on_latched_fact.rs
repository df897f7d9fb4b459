use goap_core::draft::FactType;

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "effect-on-latched-fact",
    summary: "An effect sets a latch's output.",
    why: "The plan counts on the new value, but the next write to the source runs the latch again and may undo it. The \
        agent then does the action over and over.",
    advice: "change the latch's source instead, and let the latch follow",
    good: r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1 },
    "hurt": { "type": "bool" }
  },
  "latches": [{ "source": "health", "output": "hurt", "enter": 0.25, "exit": 0.4 }],
  "actions": { "bandage": { "effects": { "health": { "add": 0.5 } } } },
  "goals": { "recover": { "wants": { "hurt": false } } }
}"#,
    mistake: &[(r#""health": { "add": 0.5 }"#, r#""hurt": false"#)],
    check: Check::Draft(Severity::Warning, check),
};

fn check(lint: &mut Lint<'_>) {
    let (document, draft) = (lint.document, lint.document.draft());
    let bools: HashSet<_> = draft.facts.iter().filter(|it| it.kind == FactType::Bool).map(|it| &it.name).collect();
    let latched = draft.latches.iter().enumerate().filter(|(_, latch)| bools.contains(&latch.output));
    let latches: HashMap<_, _> = latched.map(|(index, latch)| (&latch.output, index)).collect();
    for copies in document.copies().filter(|_| !latches.is_empty()) {
        let mut reported = HashSet::new();
        for (index, action) in copies.filter_map(|index| Some((index, document.action(index)?))) {
            let lists = [("effects", &action.effects), ("on_start", &action.on_start)];
            for (key, position, effect) in
                lists.iter().flat_map(|(key, list)| (0..).zip(*list).map(|(at, it)| (*key, at, it)))
            {
                let Some(&latch) = latches.get(&effect.fact).filter(|_| reported.insert((key, position))) else {
                    continue;
                };
                let (output, source) = (quoted(&effect.fact), quoted(&draft.latches[latch].source));
                let message =
                    format!("{output} is a latch's output, so the next write to {source} may undo this effect");
                lint.report(at!["actions", [index], key, [position]], message)
                    .help(format!("change {source} instead, and let the latch follow"))
                    .related(at!["latches", [latch], "output"], "the latch writes it too");
            }
        }
    }
}
