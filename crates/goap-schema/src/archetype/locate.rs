//! From a path in the draft back to the node that it was read from.

use goap_core::draft::Segment::{self, Index, Key};

use super::Document;
use super::tables::Row;
use crate::format::Shape;
use crate::{Entry, Fields, Json, Node, Report};

/// A node, and the row that fills its placeholders.
#[derive(Clone, Copy)]
pub(super) struct Place<'t, 'a> {
    /// As the action states it, so it may be a placeholder.
    pub(super) written: Node<'a>,
    pub(super) row: Row<'t, 'a>,
    /// For a copy of a table action, the position of the first copy, and how many there are.
    pub(super) copies: (usize, usize),
}

impl<'a> Place<'_, 'a> {
    /// The cell, if the node is exactly a placeholder.
    pub(super) fn value(self) -> Node<'a> {
        self.row.filled(self.written)
    }
}

impl<'a> Document<'a> {
    pub(super) fn locate(&self, path: &[Segment]) -> Option<Place<'_, 'a>> {
        let plain = |written| Place { written, row: Row::Plain, copies: (0, 1) };
        if let [Key(section)] = *path {
            let file = self.file.as_ref()?;
            return Some(plain(file.entry(section).or(file.entry("goals")).map_or(file.at, |entry| entry.key)));
        }
        let fields = self.declaration(path)?;
        let (place, rest) = match *path {
            [Key("settings"), ref rest @ ..] => (plain(fields.at), rest),
            [Key("actions"), Index(index), ref rest @ ..] => {
                let template = self.actions.of(index)?;
                let row = self.actions.row(template, index - template.first);
                (Place { written: fields.at, row, copies: (template.first, self.actions.copies(template)) }, rest)
            }
            _ => (plain(fields.at), path.get(2..).unwrap_or_default()),
        };
        Some(Place { written: place.row.in_declaration(fields, rest).unwrap_or(place.written), ..place })
    }
}

impl<'a> Row<'_, 'a> {
    fn filled(self, node: Node<'a>) -> Node<'a> {
        self.value(node, &mut Report::new()).unwrap_or(node)
    }

    /// A field of the draft has the name of its key, but for those that are matched first.
    fn in_declaration(self, fields: &Fields<'a>, path: &[Segment]) -> Option<Node<'a>> {
        let get = |key| fields.get(key).map(|node| self.filled(node));
        let holds = |key, test: fn(&Shape) -> bool| fields.object.key(key).is_some_and(|key| test(&key.shape));
        match *path {
            [Key("name")] => fields.get("as"),
            [Key("filter")] => fields.entry("filter").map(|entry| entry.key),
            [Key("sensor")] => get("sensor")?.get("every").or(fields.get("sensor")),
            [Key(key @ ("cost" | "score"))] => get(key)?.get("base").or(fields.get(key)),
            [Key("per"), Index(index), Key(part)] => {
                let entry = self.filled(get("cost")?.get("per")?).entry(index)?;
                Some(if part == "fact" { entry.key } else { entry.value })
            }
            [Key("considerations"), Index(index), ref rest @ ..] => {
                let step = |node: Node<'a>, segment: &Segment| match *segment {
                    Key(key) => node.get("logistic").unwrap_or(node).get(key).unwrap_or(node),
                    Index(index) => node.item(index).unwrap_or(node),
                };
                Some(rest.iter().fold(get("score")?.get("considerations")?.item(index)?, step))
            }
            [Key(key), ref rest @ ..] if holds(key, Shape::is_condition) => self.in_condition(fields.get(key)?, rest),
            [Key(key), Index(index), ref rest @ ..] if holds(key, Shape::is_effects) => {
                let effect = get(key)?.entry(index)?;
                let inner = self.filled(effect.value).entry(0);
                Some(match (rest, inner) {
                    ([Key("operand")], inner) => self.operand_name(inner.map_or(effect.value, |it| it.value)),
                    ([Key("change")], Some(inner)) => inner.key,
                    _ => effect.key,
                })
            }
            [Key(key), Key(inner), Index(index)] => self.filled(get(key)?.get(inner)?).item(index),
            [Key(key), Key(inner)] => fields.layers(key).into_iter().rev().find_map(|layer| layer.get(inner)),
            [Key(key), Index(index)] => get(key)?.item(index),
            [Key(key)] => fields.get(key),
            _ => None,
        }
    }

    /// The name in `{ "fact": name }`, or else the node.
    fn operand_name(self, node: Node<'a>) -> Node<'a> {
        self.filled(node).get("fact").unwrap_or(node)
    }

    pub(super) fn in_condition(self, condition: Node<'a>, path: &[Segment]) -> Option<Node<'a>> {
        let [Index(index), ref rest @ ..] = *path else { return Some(condition) };
        let entry = self.filled(condition).entry(index)?;
        let value = self.filled(entry.value);
        match (self.text(entry.key, &mut Report::new()).as_deref(), rest) {
            (Some("$any" | "$all"), [Index(part), rest @ ..]) => self.in_condition(value.item(*part)?, rest),
            (Some("$not"), [_, rest @ ..]) => self.in_condition(value, rest),
            (_, [] | [.., Key("fact")]) => Some(entry.key),
            _ if value.json() != Json::Object => Some(entry.value),
            (_, [Index(part), rest @ ..]) if value.entries().len() > 1 => self.in_comparison(value.entry(*part)?, rest),
            _ => self.in_comparison(value.entry(0)?, rest),
        }
    }

    fn in_comparison(self, comparison: Entry<'a>, path: &[Segment]) -> Option<Node<'a>> {
        match *path {
            [Key("operand")] => Some(self.operand_name(comparison.value)),
            [Index(index)] => self.filled(comparison.value).item(index),
            _ => Some(comparison.key),
        }
    }
}
