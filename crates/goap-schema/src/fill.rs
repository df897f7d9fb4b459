//! Reads the keys that the [format](crate::format) binds to fields. A field's type says how its key is read.

use std::time::Duration;

use goap_core::Level;
use goap_core::definition::TieBreak;
use goap_core::draft::{Condition, Effect, Hook, Literal};

use crate::archetype::Row;
use crate::format::archetype::HOOK;
use crate::{Fields, Node, Report};

/// What an object's bound keys are read into. A field whose key is absent or broken keeps its value.
pub(crate) trait Fill: Sized {
    fn fill<'a>(&mut self, fields: &Fields<'a>, row: Row<'_, 'a>, report: &mut Report);

    /// For an object outside any action, where there are no placeholders.
    fn filled(mut self, fields: &Fields<'_>, report: &mut Report) -> Self {
        self.fill(fields, Row::Plain, report);
        self
    }
}

/// The type of a field that a key can be bound to.
pub(crate) trait Read: Sized {
    fn read<'a>(node: Node<'a>, row: Row<'_, 'a>, report: &mut Report) -> Option<Self>;
}

impl<'a> Fields<'a> {
    pub(crate) fn read_into<T: Read>(&self, field: &mut T, key: &str, row: Row<'_, 'a>, report: &mut Report) {
        if let Some(value) = self.value(key, row, report).and_then(|node| T::read(node, row, report)) {
            *field = value;
        }
    }

    /// A key's value with its placeholder filled, if it is within the bounds or among the words that are described.
    fn value(&self, name: &str, row: Row<'_, 'a>, report: &mut Report) -> Option<Node<'a>> {
        let key = self.object.key(name)?;
        let node = row.value(if key.is_required { self.require(name, report) } else { self.get(name) }?, report)?;
        if self.object.has_placeholders && key.shape.is_number() {
            row.number(node, report)?;
        }
        report.allowed(node, name, &key.shape).map(|()| node)
    }
}

impl<T: Read> Read for Option<T> {
    fn read<'a>(node: Node<'a>, row: Row<'_, 'a>, report: &mut Report) -> Option<Self> {
        T::read(node, row, report).map(Some)
    }
}

macro_rules! readers {
    (|$node:ident, $row:ident, $report:ident| $($type:ty => $value:expr,)*) => {$(
        impl Read for $type {
            #[allow(unused_variables)]
            fn read<'a>($node: Node<'a>, $row: Row<'_, 'a>, $report: &mut Report) -> Option<Self> {
                $value
            }
        }
    )*};
}

readers! {
    |node, row, report|
    bool => report.boolean(node),
    f64 => report.number(node),
    i32 => report.whole(node),
    u32 => report.whole(node),
    u64 => report.whole(node),
    Duration => report.number(node).map(goap_core::seconds),
    String => row.text(node, report).map(String::from),
    Vec<String> => Some(report.list(node)?.map(|name| row.name(name, report)).collect()),
    Literal => row.literal(node, report),
    Condition => Some(row.condition(node, report)),
    Vec<Effect> => Some(row.effects(node, report)),
    Level => Level::ALL.into_iter().find(|level| node.text() == Some(level.name())),
    TieBreak => Some(if node.text()? == "cost" { TieBreak::Cost } else { TieBreak::Order }),
    Hook => report.fields(node, &HOOK).map(|fields| {
        let mut hook = Hook::new();
        hook.fill(&fields, row, report);
        hook
    }),
}
