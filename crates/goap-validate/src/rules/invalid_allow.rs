use goap_schema::{Fix, nearest};

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "invalid-allow",
    summary: "\"allow\" lists a code that does not exist, or the code of an error.",
    why: "The entry silences nothing. It is only a warning, so that a file which names a rule of a later release still \
        loads.",
    advice: "remove it; `goap-cli rules` lists the codes",
    good: r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1 },
    "hurt": { "type": "bool" }
  },
  "latches": [
    { "source": "health", "output": "hurt", "enter": 0.4, "exit": 0.4, "allow": ["zero-width-band"] }
  ]
}"#,
    mistake: &[(r#""zero-width-band""#, r#""zero-width-band", "inverse_band""#)],
    check: Check::Draft(Severity::Warning, check),
};

/// Far more than there are rules. Each finding takes memory, so a longer list is not read to its end.
const MOST_CODES: usize = 1000;

fn check(lint: &mut Lint<'_>) {
    let allowable = || rules().iter().filter(|rule| rule.severity() != Severity::Error).map(|rule| rule.code);
    let declarations = lint.document.declarations().filter(|fields| !allows(Some(fields), &RULE));
    for node in declarations.filter_map(|fields| fields.get("allow")).flat_map(|list| list.items().take(MOST_CODES)) {
        let Some(code) = node.text() else { continue };
        match rule(code).map(Rule::severity) {
            Some(Severity::Error) => {
                lint.report_at(node.span(), format!("{} is an error, and errors cannot be allowed", quoted(code)));
            }
            Some(_) => {}
            None => {
                let found = lint.report_at(node.span(), format!("no rule has the code {}", quoted(code)));
                if let Some(meant) = nearest(code, allowable()).map(quoted) {
                    found.help(format!("did you mean {meant}?")).fix(Some(Fix::Replace(meant)));
                }
            }
        }
    }
}
