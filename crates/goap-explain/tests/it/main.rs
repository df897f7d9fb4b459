//! Explanations of small archetypes, word for word. goap-survey's tests hold them against plain enumeration.

mod no_plan;
mod ranking;
mod why_not;

use goap_core::{Archetype, State};
use goap_explain::Explainer;

/// An archetype with these bools and the rest of a file's keys, and an explainer of its initial state.
fn explain(bools: &str, other_facts: &str, rest: &str) -> (Archetype, Explainer) {
    let bools: String = bools.split_whitespace().map(|name| format!(r#""{name}": {{ "type": "bool" }},"#)).collect();
    let text = format!(r#"{{ "facts": {{ {bools} {other_facts} }}, {rest} }}"#);
    let archetype = goap_validate::load_str("test.goap.json", &text).unwrap();
    let explainer = Explainer::new(&archetype, &State::new(&archetype)).unwrap();
    (archetype, explainer)
}
