//! A file's sections, and what each declares.

use goap_schema::{Json, Node};
use goap_validate::printable;
use lsp_types::{DocumentSymbol, DocumentSymbolResponse, Location, SymbolInformation, SymbolKind};

use crate::text::File;

pub(crate) fn outline(file: &File, is_nested: bool) -> DocumentSymbolResponse {
    let sections = sections(file, file.root());
    if is_nested {
        return sections.into();
    }
    let mut flat = Vec::new();
    flatten(file, sections, None, &mut flat);
    flat.into()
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
            let range = file.positions.range(file.range(item));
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
        range: file.positions.range(file.range(key).start..file.range(value).end),
        selection_range: file.positions.range(file.range(key)),
        detail: None,
        children: None,
        tags: None,
        deprecated: None,
    }
}

#[allow(deprecated, reason = "the protocol's type has a field that must be given and may not be used")]
fn flatten(file: &File, symbols: Vec<DocumentSymbol>, container: Option<&str>, flat: &mut Vec<SymbolInformation>) {
    for DocumentSymbol { name, kind, range, children, .. } in symbols {
        let (location, container_name) = (Location::new(file.uri.clone(), range), container.map(String::from));
        flat.push(SymbolInformation {
            name: name.clone(),
            kind,
            location,
            container_name,
            tags: None,
            deprecated: None,
        });
        flatten(file, children.unwrap_or_default(), Some(&name), flat);
    }
}
