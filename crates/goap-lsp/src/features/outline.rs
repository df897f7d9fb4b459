//! A file's sections, and what each declares.

use goap_schema::{Json, Node};
use goap_validate::printable;
use lsp_types::{DocumentSymbol, Location, SymbolKind};
use serde_json::{Value, json};

use crate::text::File;

pub(crate) fn outline(file: &File, is_nested: bool) -> Value {
    let sections = sections(file, file.root());
    if is_nested { json!(sections) } else { flattened(file, &sections, None).into() }
}

fn sections(file: &File, object: Node<'_>) -> Vec<DocumentSymbol> {
    let sections = object.entries().filter(|entry| matches!(entry.value.json(), Json::Object | Json::List));
    let section = |entry: goap_schema::Entry<'_>| DocumentSymbol {
        children: Some(members(file, entry.name(), entry.value)),
        ..symbol(file, entry.name(), SymbolKind::NAMESPACE, entry.key, entry.value)
    };
    sections.map(section).collect()
}

fn members(file: &File, section: &str, node: Node<'_>) -> Vec<DocumentSymbol> {
    let named = |kind, detail_key| {
        let member = |entry: goap_schema::Entry<'_>| DocumentSymbol {
            detail: entry.value.get(detail_key).and_then(Node::text).map(|text| printable(text).into()),
            children: (section == "variants").then(|| sections(file, entry.value)),
            ..symbol(file, entry.name(), kind, entry.key, entry.value)
        };
        node.entries().map(member).collect()
    };
    let listed = |kind, key: &str| {
        let member = |item: Node<'_>| {
            let name = item.get(key)?;
            let text = name.text().map_or_else(|| format!("{key} {}", name.describe()), String::from);
            let range = file.editor_range(file.range(item));
            Some(DocumentSymbol { range, ..symbol(file, &text, kind, name, name) })
        };
        node.items().filter_map(member).collect()
    };
    match section {
        "archetype" | "patch" => sections(file, node),
        "facts" => named(SymbolKind::VARIABLE, "type"),
        "actions" => named(SymbolKind::FUNCTION, "for"),
        "goals" => named(SymbolKind::EVENT, "level"),
        "tables" | "resources" | "variants" | "rules" => named(SymbolKind::STRUCT, "description"),
        "latches" => listed(SymbolKind::BOOLEAN, "output"),
        "sensors" => listed(SymbolKind::VARIABLE, "fact"),
        "events" => listed(SymbolKind::EVENT, "at"),
        _ => Vec::new(),
    }
}

#[allow(deprecated, reason = "the protocol's type has a field that must be given and may not be used")]
fn symbol(file: &File, name: &str, kind: SymbolKind, key: Node<'_>, value: Node<'_>) -> DocumentSymbol {
    DocumentSymbol {
        // VS Code drops the whole outline over one blank name.
        name: if name.trim().is_empty() { goap_schema::quoted(name) } else { printable(name).into() },
        kind,
        range: file.editor_range(file.range(key).start..file.range(value).end),
        selection_range: file.editor_range(file.range(key)),
        detail: None,
        children: None,
        tags: None,
        deprecated: None,
    }
}

/// The protocol's `SymbolInformation`, for an editor that shows no tree.
fn flattened(file: &File, symbols: &[DocumentSymbol], container: Option<&str>) -> Vec<Value> {
    let with_members = |DocumentSymbol { name, kind, range, children, .. }: &DocumentSymbol| {
        let mut symbol = json!({ "name": name, "kind": kind, "location": Location::new(file.uri.clone(), *range) });
        container.into_iter().for_each(|container| symbol["containerName"] = container.into());
        [symbol].into_iter().chain(flattened(file, children.as_deref().unwrap_or_default(), Some(name)))
    };
    symbols.iter().flat_map(with_members).collect()
}
