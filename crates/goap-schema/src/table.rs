//! What a table's rows make of an action's text, for tools that follow names through tables.
//!
//! ```
//! use goap_schema::{Report, Source, Tree, table};
//!
//! let row = Tree::parse(Source::new("row", r#"{ "room": "hall", "steps": 3 }"#), &mut Report::new()).unwrap();
//! assert_eq!(Vec::from_iter(table::placeholders("{room}_open")), [1..5]);
//! assert_eq!(table::filled("{room}_open", row.root()).unwrap(), "hall_open");
//! assert_eq!(table::copy_name("walk", row.root()), "walk(hall,3)");
//! ```

use std::ops::Range;

use crate::Node;
use crate::archetype::tables::{spelled, split};

/// Whether placeholders are filled under this key of an action.
pub fn fills(key: &str) -> bool {
    !matches!(key, "for" | "description" | "allow")
}

/// Where each placeholder's column is named in the text, without the braces.
pub fn placeholders(text: &str) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(split(text), |&(_, _, after)| split(after)).map(|(_, column, after)| {
        let end = text.len() - after.len() - 1;
        end - column.len()..end
    })
}

/// The text with each placeholder replaced by the row's value. `None` if the row lacks a column.
pub fn filled(text: &str, row: Node<'_>) -> Option<String> {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, column, after)) = split(rest) {
        filled.extend([before, &spelled(row.get(column)?)]);
        rest = after;
    }
    Some(filled + rest)
}

/// The name of a row's copy of an action that has no `as`.
pub fn copy_name(action: &str, row: Node<'_>) -> String {
    [action, "(", &row.entries().map(|it| spelled(it.value)).collect::<Vec<_>>().join(","), ")"].concat()
}
