//! About how many bytes a part of a file takes once it is read.
//!
//! Tables and variants multiply what a file says, so a small file can ask for any amount of memory without passing a
//! count. Its footprint is worked out first, in time that is in step with the file. It is the same on every platform.

use crate::archetype::tables::split;
use crate::{Json, Kind, Node, Problem, Span};

/// The most that one archetype's actions may take, or a scenario's archetypes, or the agents that run together.
pub(crate) const MOST: u64 = 1 << 30;

/// A list's item or an object's entry, beside its text.
pub(crate) const VALUE: u64 = 16;
/// A fact, an action or a goal, beside what it states.
pub(crate) const DECLARATION: u64 = 256;
/// A table's cell, as a parameter of one copy, beside its text.
pub(crate) const PARAMETER: u64 = 64;
/// A key is looked up and not kept, so it counts only where it is longer than this.
const USUAL_KEY: u64 = 32;

pub(crate) fn of(node: Node<'_>) -> u64 {
    of_copies(node, 1, &|_| 0)
}

/// All copies of a node together, where `column` gives the footprint of a column's cells in all rows.
pub(crate) fn of_copies(node: Node<'_>, copies: u64, column: &impl Fn(&str) -> u64) -> u64 {
    let text = |text: &str, free: u64| {
        let placeholders = std::iter::successors(split(text), |&(_, _, after)| split(after));
        sum(placeholders.map(|(_, name, _)| column(name)).chain([copies * (text.len() as u64).saturating_sub(free)]))
    };
    let inner = |node| of_copies(node, copies, column).saturating_add(copies * VALUE);
    match node.json() {
        Json::Text(written) => text(written, 0),
        Json::List => sum(node.items().map(inner)),
        Json::Object => sum(node.entries().flat_map(|entry| [text(entry.name(), USUAL_KEY), inner(entry.value)])),
        _ => 0,
    }
}

pub(crate) fn sum(parts: impl IntoIterator<Item = u64>) -> u64 {
    parts.into_iter().fold(0, u64::saturating_add)
}

/// `what` takes so many bytes, which is more than [`MOST`].
pub(crate) fn too_much(span: Span, what: &str, bytes: u64) -> Problem {
    let message = format!("{what} would take about {:.1} GiB, and the limit is 1 GiB", bytes as f64 / MOST as f64);
    Problem::new(Kind::LimitExceeded, span, message)
}
