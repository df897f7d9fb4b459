//! Edits that mend a finding, and keep comments and layout.

use std::collections::HashSet;

use goap_schema::{Edit, Files, Fix, Json, Node, Source, json_string, quoted};
use goap_validate::{Finding, Severity, printable};
use lsp_types::{CodeActionKind, Diagnostic, TextEdit};
use serde_json::{Value, json};

use super::Place;
use crate::names::{Fit, Kind, Mention, Scope, Usage};
use crate::text::{File, Site};
use crate::workspace::Workspace;

/// A pattern may build any number of facts that are missing.
const MOST_DECLARATIONS: usize = 5;

/// The code actions for a finding that starts at a place.
pub(crate) fn quick_fixes(place: &Place<'_>, finding: &Finding, diagnostic: &Diagnostic) -> Vec<Value> {
    let fixer = Fixer { place, site: Site::at(&place.file, place.offset), scope: place.scope() };
    let mut fixes = Vec::from_iter(fixer.suggested(finding));
    let preferred = usize::from(matches!(finding.fix(), Some(Fix::Replace(_))));
    if matches!(finding.code(), "unknown-fact" | "latch-unknown-source" | "latch-bad-output") {
        fixes.extend(fixer.declarations());
    }
    if finding.severity() != Severity::Error {
        fixes.extend(fixer.allowances(finding.code()));
    }
    let action = |(position, (title, edit)): (usize, Titled)| {
        json!({
            "title": printable(&title),
            "kind": CodeActionKind::QUICKFIX,
            "diagnostics": [diagnostic],
            "edit": edit,
            "isPreferred": position < preferred,
        })
    };
    fixes.into_iter().enumerate().map(action).collect()
}

/// A title, and a workspace edit.
type Titled = (String, Value);

struct Fixer<'a> {
    place: &'a Place<'a>,
    site: Site<'a>,
    scope: Scope<'a>,
}

impl Fixer<'_> {
    fn suggested(&self, finding: &Finding) -> Option<Titled> {
        let (title, edits) = match finding.fix()? {
            Fix::Replace(json) => (format!("Change to {json}"), vec![Edit::replace(finding.span().clone(), json)]),
            Fix::Swap(one, other) => (
                "Swap enter and exit".into(),
                vec![Edit::replace(one.clone(), other.text()), Edit::replace(other.clone(), one.text())],
            ),
            _ => return None,
        };
        Some((title, workspace_edit(self.place.workspace, &self.place.file, &edits)?))
    }

    /// A fact is declared in the layer that uses it. What a scenario itself uses goes in its archetype.
    fn declarations(&self) -> Vec<Titled> {
        let Some(layer) = self.scope.layer_of(self.site.node).or(self.scope.layers().last().copied()) else {
            return Vec::new();
        };
        let mut known: HashSet<_> = self.scope.declared(Kind::Fact).iter().map(|it| it.name.to_owned()).collect();
        let missing = self.scope.mentions(|it| it.kind == Kind::Fact && self.site.node.contains(it.node));
        let mut fixes = Vec::new();
        for fact in missing.iter().filter(|it| known.insert(it.name.to_string())).take(MOST_DECLARATIONS) {
            for (kind, json) in self.likely_types(fact) {
                let edit = Edit::set(layer.root, &["facts", &fact.name], &json).filter(|_| layer.file.is_sound());
                let edit = edit.and_then(|edit| workspace_edit(self.place.workspace, layer.file, &[edit]));
                fixes.extend(edit.map(|edit| (format!("Declare {} as {kind}", quoted(&fact.name)), edit)));
            }
        }
        fixes
    }

    /// The types that fit how a fact is used, each with its declaration.
    fn likely_types(&self, fact: &Mention<'_>) -> Vec<(&str, String)> {
        let other = fact.subject.as_deref().and_then(|name| self.scope.find(Kind::Fact, name));
        let beside =
            self.site.steps.last().and_then(|it| if self.site.is_key { Some(it.to) } else { it.from.get("samples") });
        let kinds: &[&str] =
            match (fact.usage, other.as_ref().and_then(|it| it.text("type")), beside.and_then(constant)) {
                (Usage::Uses(Fit::Types(types)), ..) => types,
                (_, Some(kind), _) => return vec![(kind, declaration(kind, other.iter().flat_map(|it| it.choices())))],
                (.., Some(Json::Bool(_))) => &["bool"],
                (.., Some(Json::Number(written))) if written.parse::<i32>().is_ok() => &["int", "scalar"],
                (.., Some(Json::Number(_))) => &["scalar"],
                (.., Some(Json::Null)) => &["object"],
                (.., Some(Json::Text(_))) => &["enum"],
                _ => &["bool", "int", "scalar"],
            };
        let values = self.scope.mentions(|it| it.kind == Kind::Value && it.subject.as_ref() == Some(&fact.name));
        let typed = |&kind: &&'static str| (kind, declaration(kind, values.iter().map(|it| &*it.name)));
        kinds.iter().map(typed).collect()
    }

    /// On the declaration that the finding is in, and on the whole archetype.
    fn allowances(&self, code: &str) -> Vec<Titled> {
        let Some(layer) = self.scope.layer_of(self.site.node) else { return Vec::new() };
        let roots = || self.scope.layers().iter().map(|it| it.root).take_while(|root| !root.contains(layer.root));
        let here = match self.site.below(layer.root) {
            [section, latch, ..] if section.key == Some("latches") => allow(latch.to, None, code),
            [section, item, ..] if matches!(section.key, Some("facts" | "resources" | "actions" | "goals")) => {
                let earlier = roots().filter_map(|root| root.get(section.key?)?.get(item.key?)?.get("allow"));
                allow(item.to, earlier.last(), code)
            }
            _ => None,
        };
        let everywhere = allow(layer.root, roots().filter_map(|root| root.get("allow")).last(), code);
        let titled = |(edit, extent): (Option<Edit>, &str)| {
            Some((format!("Allow {code} {extent}"), workspace_edit(self.place.workspace, layer.file, &[edit?])?))
        };
        [(here, "here"), (everywhere, "in the whole archetype")].into_iter().filter_map(titled).collect()
    }
}

/// The first constant in a value, a comparison, an effect or a list.
fn constant(node: Node<'_>) -> Option<Json<'_>> {
    let inner = node.items().chain(node.entries().filter(|it| it.name() != "fact").map(|it| it.value)).next();
    inner.map_or(node.literal().map(|_| node.json()), constant)
}

fn declaration<'a>(kind: &str, values: impl Iterator<Item = &'a str>) -> String {
    let mut seen = HashSet::new();
    match Vec::from_iter(values.filter(|value| seen.insert(*value)).map(json_string)).join(", ") {
        values if kind == "enum" => format!("{{ \"type\": \"enum\", \"values\": [{values}] }}"),
        _ => format!("{{ \"type\": {} }}", json_string(kind)),
    }
}

/// A patch's list replaces the one that it inherits, so a new list starts with those codes.
fn allow(object: Node<'_>, inherited: Option<Node<'_>>, code: &str) -> Option<Edit> {
    match object.get("allow") {
        Some(list) if list.json() == Json::List => Edit::append(list, &json_string(code)),
        stated => {
            let kept = inherited.filter(|_| stated.is_none()).into_iter().flat_map(Node::items).filter_map(Node::text);
            let codes = Vec::from_iter(kept.chain([code]).map(json_string)).join(", ");
            Edit::set(object, &["allow"], &format!("[{codes}]"))
        }
    }
}

/// `None` unless the edits are for the file's text as it is now.
fn workspace_edit(workspace: &Workspace, file: &File, edits: &[Edit]) -> Option<Value> {
    let is_current = |edit: &Edit| {
        workspace.identify(edit.span().path()) == file.identity && Source::of(edit.span()).text() == file.source.text()
    };
    let convert = |edit: &Edit| TextEdit::new(file.editor_range(edit.span().range()), edit.text().into());
    let changes = Vec::from_iter(edits.iter().map(convert));
    edits.iter().all(is_current).then(|| json!({ "changes": { file.uri.as_str(): changes } }))
}
