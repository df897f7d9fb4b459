//! Applies each layer as a patch on those before it. Nothing is copied: the result is nodes of the layers.

use std::collections::HashMap;

use super::keys;
use crate::format::Object;
use crate::{Entry, Fields, Json, Node, Report};

pub(super) struct Merge<'a> {
    /// The first layer, which patches nothing: a `null` in it is a value.
    pub(super) base: Node<'a>,
    /// Whether a layer is missing.
    pub(super) incomplete: bool,
}

/// One name in a section such as `facts`.
pub(super) struct Named<'a> {
    /// Its entry in the last layer that has one.
    pub(super) entry: Entry<'a>,
    earlier: Vec<Node<'a>>,
}

/// The names in a section, in declaration order.
pub(super) struct Section<'a> {
    pub(super) names: Vec<Named<'a>>,
    /// The key of each `null` that has taken a name away.
    pub(super) removed: HashMap<&'a str, Node<'a>>,
    /// Whether a mistake, already reported, may hide some.
    pub(super) incomplete: bool,
}

impl<'a> Merge<'a> {
    /// Merges the values that one key has in successive layers. What is not an object hides all before it.
    pub(super) fn fields(
        &self,
        layers: impl Iterator<Item = Node<'a>>,
        at: Node<'a>,
        object: &'static Object,
        report: &mut Report,
    ) -> Option<Fields<'a>> {
        let (mut fields, mut misfit) = (Fields::new(at, object), None);
        for layer in layers {
            misfit = (layer.json() != Json::Object).then_some(layer);
            match misfit {
                Some(_) => fields = Fields::new(at, object),
                None => fields.absorb(layer, self.incomplete || !self.base.contains(layer), report),
            }
        }
        if self.incomplete {
            fields.excuse_missing_keys();
        }
        misfit.map_or(Some(fields), |misfit| report.fields(misfit, object))
    }

    /// The object at `key`, if there is one.
    pub(super) fn nested(
        &self,
        outer: &Fields<'a>,
        key: &str,
        object: &'static Object,
        report: &mut Report,
    ) -> Option<Fields<'a>> {
        self.fields(outer.layers(key).into_iter(), outer.get(key)?, object, report)
    }

    /// A fact, resource, action or goal.
    pub(super) fn item(&self, named: &Named<'a>, object: &'static Object, report: &mut Report) -> Option<Fields<'a>> {
        let layers = named.earlier.iter().copied().chain([named.entry.value]);
        self.fields(layers, named.entry.key, object, report).inspect(|fields| allow(fields, report))
    }

    /// The section at `key`, which holds things called `noun`.
    pub(super) fn section(&self, file: &Fields<'a>, key: &str, noun: &str, report: &mut Report) -> Section<'a> {
        let layers = file.layers(key);
        let mut incomplete = self.incomplete || file.misspelt(key);
        let mut names: Vec<Option<Named<'a>>> = Vec::new();
        let mut positions: HashMap<&str, usize> = HashMap::new();
        let (mut removed, mut unknown) = (HashMap::new(), Vec::new());
        for &layer in &layers {
            incomplete |= report.object(layer).is_none();
            for entry in layer.entries() {
                match positions.get(entry.name()).map(|&position| &mut names[position]) {
                    Some(slot) if entry.value.is_null() => {
                        *slot = None;
                        removed.insert(entry.name(), entry.key);
                    }
                    None if entry.value.is_null() => unknown.push(entry.key),
                    Some(Some(named)) => named.earlier.push(std::mem::replace(&mut named.entry, entry).value),
                    _ => {
                        if layers.len() > 1 {
                            removed.remove(entry.name());
                            positions.insert(entry.name(), names.len());
                        }
                        names.push(Some(Named { entry, earlier: Vec::new() }));
                    }
                }
            }
        }
        let names: Vec<_> = names.into_iter().flatten().collect();
        for key in unknown.into_iter().filter(|_| !incomplete) {
            report.nothing_to_remove(key, noun, names.iter().map(|named| named.entry.name()));
        }
        Section { names, removed, incomplete }
    }

    /// A latch replaces or removes an earlier layer's with the same output. Two in one layer both stay, to be reported.
    pub(super) fn latches(&self, file: &Fields<'a>, report: &mut Report) -> Vec<Fields<'a>> {
        let mut latches: Vec<Option<Node<'a>>> = Vec::new();
        let mut positions: HashMap<&str, usize> = HashMap::new();
        for layer in file.layers("latches") {
            let mut stated = Vec::new();
            for latch in report.list(layer).into_iter().flatten() {
                let output = latch.get("output").and_then(Node::text);
                let earlier = output.and_then(|output| positions.remove(output));
                if latch.get("remove").is_some() {
                    if let Some(output) = removal(latch, report).filter(|_| earlier.is_none() && !self.incomplete) {
                        let outputs = latches.iter().flatten().filter_map(|it| it.get("output")?.text());
                        report.nothing_to_remove(output, "latch", outputs);
                    }
                    earlier.into_iter().for_each(|position| latches[position] = None);
                    continue;
                }
                let position = earlier.unwrap_or(latches.len());
                match latches.get_mut(position) {
                    Some(replaced) => *replaced = Some(latch),
                    None => latches.push(Some(latch)),
                }
                stated.extend(output.map(|output| (output, position)));
            }
            positions.extend(stated);
        }
        let read = |latch| report.fields(latch, &keys::LATCH).inspect(|fields| allow(fields, report));
        latches.into_iter().flatten().filter_map(read).collect()
    }
}

/// Checks `{ "output": NAME, "remove": true }`, and gives its name.
fn removal<'a>(latch: Node<'a>, report: &mut Report) -> Option<Node<'a>> {
    let fields = report.fields(latch, &keys::LATCH_REMOVAL)?;
    let remove = fields.get("remove")?;
    if !report.boolean(remove)? {
        report.invalid(remove, "\"remove\" can only be true", "to keep the latch, leave this entry out");
    }
    fields.require("output", report).filter(|&output| report.text(output).is_some())
}

/// Checks that `allow` is a list of text. The validator knows which codes there are.
pub(super) fn allow(fields: &Fields<'_>, report: &mut Report) {
    for code in fields.get("allow").and_then(|list| report.list(list)).into_iter().flatten() {
        report.text(code);
    }
}
