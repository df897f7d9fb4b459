//! An archetype as a Graphviz graph.

use std::collections::{BTreeSet, HashSet};

use goap_core::{ActionId, Definition, FactId, GoalId};
use goap_validate::printable;

const LIT: &str = r##", color="#0072b2", penwidth=2.5"##;
const LIT_NODE: &str = r##", style="filled", fillcolor="#d6ebf7""##;

/// The goals, actions and facts of an archetype in the DOT language, with a goal and its plan lit and numbered.
///
/// Solid arrows lead from an action to what it changes and from a fact to the goal that wants it. Dashed ones lead from
/// a fact to whatever else reads it, and dotted ones are latches.
///
/// ```
/// let statue = goap_core::Draft::new("statue").check()?;
/// assert!(goap_inspect::dot(&statue, None).starts_with(r#"digraph "statue""#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn dot(definition: &Definition, plan: Option<(GoalId, &[ActionId])>) -> String {
    let (lit_goal, steps) = plan.map_or((None, &[][..]), |(goal, steps)| (Some(goal), steps));
    let lit_facts: HashSet<FactId> = steps.iter().flat_map(|&step| definition[step].written_facts()).collect();
    let mut graph = Graph { lines: Vec::new() };

    for fact in definition.facts() {
        graph.node(&fact_node(fact.id), &fact.name, "ellipse", lit_facts.contains(&fact.id));
    }
    for latch in definition.latches() {
        graph.edge(&fact_node(latch.source), &fact_node(latch.output), "dotted", false);
    }
    for action in definition.actions() {
        let places: Vec<_> =
            (1..).zip(steps).filter(|(_, step)| **step == action.id).map(|it| it.0.to_string()).collect();
        let (node, lit) = (format!("a{}", action.id.index()), !places.is_empty());
        let label = if lit { format!("{}. {}", places.join(", "), action.name) } else { action.name.clone() };
        graph.node(&node, &label, "box", lit);
        for fact in gather(|mut visit| action.for_each_read(&mut visit)) {
            graph.edge(&fact_node(fact), &node, "dashed", lit && lit_facts.contains(&fact));
        }
        for fact in action.written_facts().collect::<BTreeSet<_>>() {
            graph.edge(&node, &fact_node(fact), "solid", lit);
        }
    }
    for goal in definition.goals() {
        let (node, lit) = (format!("g{}", goal.id.index()), lit_goal == Some(goal.id));
        graph.node(&node, &goal.name, "doubleoctagon", lit);
        let wanted = gather(|mut visit| goal.wants.for_each_fact(&mut visit));
        for fact in gather(|mut visit| goal.for_each_read(&mut visit)) {
            let is_wanted = wanted.contains(&fact);
            graph.edge(&fact_node(fact), &node, if is_wanted { "solid" } else { "dashed" }, lit && is_wanted);
        }
    }
    format!(
        "digraph {} {{\n  rankdir=LR;\n  node [fontname=\"sans-serif\"];\n{}}}\n",
        quoted(definition.name()),
        graph.lines.concat()
    )
}

struct Graph {
    lines: Vec<String>,
}

impl Graph {
    fn node(&mut self, node: &str, label: &str, shape: &str, lit: bool) {
        let [line, fill] = if lit { [LIT, LIT_NODE] } else { [""; 2] };
        self.lines.push(format!("  {node} [label={}, shape={shape}{line}{fill}];\n", quoted(label)));
    }

    fn edge(&mut self, from: &str, to: &str, style: &str, lit: bool) {
        self.lines.push(format!("  {from} -> {to} [style={style}{}];\n", if lit { LIT } else { "" }));
    }
}

fn fact_node(fact: FactId) -> String {
    format!("f{}", fact.index())
}

fn gather(walk: impl FnOnce(&mut dyn FnMut(FactId))) -> BTreeSet<FactId> {
    let mut facts = BTreeSet::new();
    walk(&mut |fact| _ = facts.insert(fact));
    facts
}

/// Graphviz reads backslash escapes and HTML entities even in a plain label.
fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;"))
}
