//! The names that a file can use.

use std::collections::HashMap;
use std::rc::Rc;

use goap_core::Definition;
use goap_schema::{Entry, Json, Layers, Node, Report};

use super::Kind;
use crate::text::File;
use crate::workspace::Workspace;

/// An archetype's object, or a patch's.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    pub(crate) file: &'a Rc<File>,
    pub(crate) root: Node<'a>,
}

/// Unlike a [`Definition`], this has an answer for a file with errors.
pub(crate) struct Scope<'a> {
    /// A file's lineage, which ends with the file.
    pub(super) files: &'a [Rc<File>],
    /// The layers that apply at the place that was asked about, in order.
    layers: Vec<Layer<'a>>,
    /// How many of those are the archetype's own, and not a scenario's patches.
    unpatched: usize,
    /// A scenario's other patches. What they declare may be named anywhere, and what they remove still may.
    others: Vec<Layer<'a>>,
}

/// A fact, action, goal, table or resource, as each layer states it.
pub(crate) struct Declaration<'a> {
    pub(crate) name: &'a str,
    values: Vec<Node<'a>>,
}

impl<'a> Declaration<'a> {
    /// The value of a key, after patches.
    pub(crate) fn get(&self, key: &str) -> Option<Node<'a>> {
        self.values.iter().rev().find_map(|value| value.get(key)).filter(|value| !value.is_null())
    }

    pub(crate) fn text(&self, key: &str) -> Option<&'a str> {
        self.get(key)?.text()
    }

    /// An enum's values.
    pub(crate) fn choices(&self) -> Vec<&'a str> {
        self.get("values").into_iter().flat_map(Node::items).filter_map(Node::text).collect()
    }

    /// A table's rows.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Node<'a>> {
        self.values.last().into_iter().flat_map(|rows| rows.items())
    }
}

impl<'a> Scope<'a> {
    /// The scope in the last of the files, at an offset if one is given.
    pub(crate) fn new(files: &'a [Rc<File>], offset: Option<usize>) -> Self {
        let archetype = |file: &'a Rc<File>| {
            let root = if file.is_scenario() { file.root().get("archetype")? } else { file.root() };
            (root.json() == Json::Object).then_some(Layer { file, root })
        };
        let layers: Vec<_> = files.iter().filter_map(archetype).collect();
        let mut scope = Self { files, unpatched: layers.len(), layers, others: Vec::new() };
        let Some(file) = files.last().filter(|file| file.is_scenario()) else { return scope };
        let variants = file.root().get("variants").into_iter().flat_map(Node::entries);
        let variants = variants.filter_map(|variant| Some((variant.value, variant.value.get("patch")?)));
        let events = file.root().get("events").into_iter().flat_map(Node::items);
        for (owner, root) in variants.chain(events.filter_map(|event| Some((event, event.get("reload")?)))) {
            let applies = offset.is_some_and(|offset| file.range(owner).contains(&offset));
            if applies { &mut scope.layers } else { &mut scope.others }.push(Layer { file, root });
        }
        scope
    }

    /// The layers that apply, in order.
    pub(crate) fn layers(&self) -> &[Layer<'a>] {
        &self.layers
    }

    /// The layer that a node lies in.
    pub(crate) fn layer_of(&self, node: Node<'_>) -> Option<Layer<'a>> {
        self.layers.iter().find(|layer| layer.root.contains(node)).copied()
    }

    /// Every entry of a kind's section, in every layer and patch.
    pub(super) fn entries(&self, kind: Kind) -> impl Iterator<Item = (Layer<'a>, Entry<'a>)> {
        self.layers.iter().chain(&self.others).flat_map(move |&layer| section(layer, kind).map(move |it| (layer, it)))
    }

    /// What is declared and not removed, in order.
    pub(crate) fn declared(&self, kind: Kind) -> Vec<Declaration<'a>> {
        let (mut declared, mut positions) = (Vec::<Declaration<'a>>::new(), HashMap::new());
        let applied = self.layers.iter().map(|layer| (layer, true));
        for (layer, applies) in applied.chain(self.others.iter().map(|layer| (layer, false))) {
            for entry in section(*layer, kind).filter(|entry| !layer.file.holds_cursor(entry.key)) {
                match positions.get(entry.name()).map(|&position: &usize| &mut declared[position].values) {
                    Some(_) if !applies => {}
                    Some(values) if entry.value.is_null() => values.clear(),
                    Some(values) => values.push(entry.value),
                    None if entry.value.is_null() => {}
                    None => {
                        positions.insert(entry.name(), declared.len());
                        declared.push(Declaration { name: entry.name(), values: vec![entry.value] });
                    }
                }
            }
        }
        declared.retain(|declaration| !declaration.values.is_empty());
        declared
    }

    pub(crate) fn find(&self, kind: Kind, name: &str) -> Option<Declaration<'a>> {
        self.declared(kind).into_iter().find(|declaration| declaration.name == name)
    }

    /// The checked archetype, unless it has errors.
    pub(crate) fn definition(&self, workspace: &Workspace) -> Option<Definition> {
        let (file, report) = (self.files.last()?, &mut Report::new());
        let archetype = if file.is_scenario() { file.root().get("archetype")? } else { file.root() };
        let base = Layers::from_node(workspace, archetype, report);
        let layers = self.layers[self.unpatched..].iter().fold(base, |all, patch| all.patched(patch.root, report));
        layers.document(report).into_definition()
    }

    /// What tells the archetype here from that elsewhere in the same file.
    pub(crate) fn patches(&self) -> Vec<usize> {
        self.layers[self.unpatched..].iter().map(|patch| patch.root.span().range().start).collect()
    }
}

fn section(layer: Layer<'_>, kind: Kind) -> impl Iterator<Item = Entry<'_>> {
    kind.section().and_then(|key| layer.root.get(key)).into_iter().flat_map(Node::entries)
}
