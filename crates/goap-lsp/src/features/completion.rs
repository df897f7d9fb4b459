//! What may be typed at a place.

use std::borrow::Cow;
use std::collections::HashSet;
use std::rc::Rc;

use goap_schema::format::{Key, Shape};
use goap_schema::walk::has_ending;
use goap_schema::{Node, json_string, table};
use goap_validate::{Severity, printable, rules};
use lsp_types::{CompletionItem, CompletionItemKind as Icon, CompletionList, Documentation, Position, TextEdit, Url};

use super::{EditorSupport, Place};
use crate::names::{Declaration, Fit, Kind, Mention, Scope, Usage};
use crate::text::{File, Site, positions};
use crate::workspace::Workspace;

/// A longer list is narrowed to what has been typed, and the editor asks again.
const MOST_ITEMS: usize = 1000;
const NUMBERS: [&str; 2] = ["int", "scalar"];

struct Candidate<'a> {
    label: Cow<'a, str>,
    /// Whether it goes in quotes.
    is_text: bool,
    icon: Icon,
    detail: Option<Cow<'a, str>>,
    description: Option<Cow<'a, str>>,
}

impl<'a> Candidate<'a> {
    fn text(label: impl Into<Cow<'a, str>>, icon: Icon) -> Self {
        Self { label: label.into(), is_text: true, icon, detail: None, description: None }
    }

    fn bare(label: impl Into<Cow<'a, str>>) -> Self {
        Self { is_text: false, ..Self::text(label, Icon::KEYWORD) }
    }

    fn declared(declaration: &Declaration<'a>, kind: Kind) -> Self {
        let icon = match kind {
            Kind::Fact => Icon::VARIABLE,
            Kind::Action => Icon::FUNCTION,
            Kind::Goal => Icon::EVENT,
            _ => Icon::STRUCT,
        };
        let detail = Some(declaration.text("type").unwrap_or(kind.noun()).into());
        Self {
            detail,
            description: declaration.text("description").map(Cow::from),
            ..Self::text(declaration.name, icon)
        }
    }
}

pub(crate) fn complete(
    workspace: &Workspace,
    uri: &Url,
    position: Position,
    editor: EditorSupport,
) -> Option<CompletionList> {
    let document = workspace.document(uri)?;
    let source = document.source();
    let offset = positions::offset(&source, position);
    let file = Rc::new(File::new(uri.clone(), document.identity.clone(), source, Some(offset)));
    let place = Place::new(workspace, file, offset);
    let Some(site) = Site::at_cursor(&place.file) else { return Some(CompletionList::default()) };
    // The byte before the cursor is inside the variant even if the file ends there.
    let scope = Scope::new(&place.lineage, Some(offset.saturating_sub(1)));
    Some(Completer { place: &place, site, scope, editor }.list())
}

struct Completer<'a> {
    place: &'a Place<'a>,
    site: Site<'a>,
    scope: Scope<'a>,
    editor: EditorSupport,
}

impl<'a> Completer<'a> {
    fn list(&self) -> CompletionList {
        let (file, offset) = (&self.place.file, self.place.offset);
        let (text, token) = (file.source.text(), file.range(self.site.node));
        let typed = &text[token.start..offset];
        if let Some(list) = self.placeholder(typed, &text[offset..token.end]) {
            return list;
        }
        let mut candidates = self.candidates();
        let mut taken = self.siblings();
        candidates.retain(|it| taken.insert(it.label.clone()));
        let is_incomplete = candidates.len() > MOST_ITEMS;
        if is_incomplete {
            let typed = typed.trim_matches('"').to_lowercase();
            candidates.retain(|it| it.label.to_lowercase().contains(&typed));
            let (first, rest): (Vec<_>, Vec<_>) =
                candidates.into_iter().partition(|it| it.label.to_lowercase().starts_with(&typed));
            candidates = first.into_iter().chain(rest).take(MOST_ITEMS).collect();
        }
        let colon = if self.site.is_key && !text[token.end..].trim_start().starts_with(':') { ": " } else { "" };
        let range = file.editor_range(token);
        let items = candidates.into_iter().enumerate().map(|(position, it)| {
            let json = if it.is_text { json_string(&it.label) } else { it.label.to_string() };
            // Editors match against the text that is replaced, which may start with a quote.
            let filter = if typed.starts_with('"') { json_string(&it.label) } else { it.label.to_string() };
            item(it, position, filter, TextEdit::new(range, json + colon))
        });
        CompletionList { is_incomplete, items: items.collect() }
    }

    /// The keys that the object has already.
    fn siblings(&self) -> HashSet<Cow<'a, str>> {
        let object = self.site.container().filter(|_| self.site.is_key);
        object.into_iter().flat_map(Node::entries).map(|entry| entry.name().into()).collect()
    }

    /// Columns, after a `{` inside a string.
    fn placeholder(&self, typed: &str, rest: &str) -> Option<CompletionList> {
        let (_, column) = typed.rsplit_once('{').filter(|(_, column)| !column.contains('}'))?;
        let closed = rest.split('{').next().and_then(|it| it.find('}')).map_or(0, |at| at + 1);
        let range = self.place.file.editor_range(self.place.offset - column.len()..self.place.offset + closed);
        let items = self.columns(self.table()?).into_iter().enumerate().map(|(position, it)| {
            let json = json_string(&format!("{}}}", it.label));
            let filter = it.label.to_string();
            item(it, position, filter, TextEdit::new(range, json[1..json.len() - 1].into()))
        });
        Some(CompletionList { is_incomplete: false, items: items.collect() })
    }

    fn candidates(&self) -> Vec<Candidate<'a>> {
        let mentions = self.scope.mentions(|it| self.site.node.contains(it.node));
        let mut candidates = mentions.first().map(|mention| self.names(mention)).unwrap_or_default();
        match mentions.first() {
            _ if self.editor.has_schemas => {}
            _ if self.site.is_key => candidates.extend(self.keys()),
            // The format's constants for a fact's value are those of every type.
            Some(mention) if mention.kind == Kind::Value => {}
            _ => candidates.extend(self.words()),
        }
        if let Some(table) = self.table().filter(|_| !self.site.is_key || !mentions.is_empty()) {
            let braced = |it: Candidate<'a>| Candidate { label: format!("{{{}}}", it.label).into(), ..it };
            candidates.extend(self.columns(table).into_iter().map(braced));
        }
        candidates
    }

    fn keys(&self) -> Vec<Candidate<'a>> {
        let fact = self.site.steps.iter().nth_back(1).and_then(|step| self.scope.find(Kind::Fact, step.key?));
        let is_operator = |key: &str| key.starts_with(['<', '>', '=', '!']) || key == "in" || key == "add";
        let is_number = fact.and_then(|fact| fact.text("type")).is_none_or(|kind| NUMBERS.contains(&kind));
        let fits = |key: &&Key| is_number || !(key.name.starts_with(['<', '>']) || key.name == "add");
        let candidate = |key: &Key| Candidate {
            description: Some(key.about().into()),
            ..Candidate::text(key.name, if is_operator(key.name) { Icon::OPERATOR } else { Icon::PROPERTY })
        };
        let objects = self.site.outer_shape(&self.place.file).into_iter().flat_map(Shape::objects);
        objects.flat_map(|object| object.keys).filter(fits).map(candidate).collect()
    }

    /// The format's own constants, and the key's default.
    fn words(&self) -> Vec<Candidate<'a>> {
        let mut words = Vec::new();
        for shape in self.site.shape(&self.place.file).into_iter().flat_map(Shape::alternatives) {
            match shape {
                Shape::Words(listed) => words.extend(listed.iter().map(|&(word, meaning)| Candidate {
                    description: Some(meaning.into()),
                    ..Candidate::text(word, Icon::ENUM_MEMBER)
                })),
                Shape::Bool | Shape::Value => words.extend(["true", "false"].map(Candidate::bare)),
                Shape::True => words.push(Candidate::bare("true")),
                _ => {}
            }
        }
        if let Some(default) = self.site.key(&self.place.file).and_then(|key| key.default) {
            let detail = Some("default".into());
            match words.iter_mut().find(|word| word.label == default.trim_matches('"')) {
                Some(word) => word.detail = detail,
                None => words.push(Candidate { detail, ..Candidate::bare(default) }),
            }
        }
        words
    }

    fn names(&self, at: &Mention<'a>) -> Vec<Candidate<'a>> {
        let subject = || self.scope.find(Kind::Fact, at.subject.as_deref()?);
        let declared = |keep: &dyn Fn(&Declaration<'a>) -> bool| {
            let all = self.scope.declared(at.kind);
            Vec::from_iter(all.iter().filter(|it| keep(it)).map(|it| Candidate::declared(it, at.kind)))
        };
        match (at.kind, at.usage) {
            (Kind::Column, _) => at.subject.as_deref().map(|table| self.columns(table)).unwrap_or_default(),
            (_, Usage::Declares) if !self.site.is_key => Vec::new(),
            (Kind::Value, _) => subject().map(|fact| values(&fact)).unwrap_or_default(),
            (Kind::Code, _) => codes(),
            (Kind::File, Usage::Uses(Fit::Ending(ending))) => self.files(ending),
            (Kind::Fact, Usage::Uses(fit)) => {
                let subject = subject();
                declared(&|fact| fits(fact, fit, subject.as_ref()))
            }
            (Kind::Action, Usage::Uses(fit)) => {
                let mut actions = declared(&|action| fit != Fit::Started || action.get("for").is_none());
                let copies = self.scope.mentions(|it| it.kind == at.kind && it.usage == Usage::Declares && it.is_built);
                actions.extend(copies.into_iter().map(|copy| Candidate::text(copy.name, Icon::FUNCTION)));
                actions
            }
            _ => declared(&|_| true),
        }
    }

    /// The table of the action that the cursor is in, where placeholders are filled.
    fn table(&self) -> Option<&'a str> {
        let [section, action, field, ..] = self.site.below(self.scope.layer_of(self.site.node)?.root) else {
            return None;
        };
        let is_filled = section.key == Some("actions") && table::fills(field.key?);
        self.scope.find(Kind::Action, action.key.filter(|_| is_filled)?)?.text("for")
    }

    fn columns(&self, table: &str) -> Vec<Candidate<'a>> {
        let (Some(table), mut seen) = (self.scope.find(Kind::Table, table), HashSet::new()) else { return Vec::new() };
        let cells = table.rows().flat_map(Node::entries).filter(|cell| !self.place.file.holds_cursor(cell.key));
        let column = |cell: goap_schema::Entry<'a>| Candidate {
            detail: Some(format!("column, such as {}", cell.value.describe()).into()),
            ..Candidate::text(cell.name(), Icon::FIELD)
        };
        cells.filter(|cell| seen.insert(cell.name())).map(column).collect()
    }

    /// The files and folders in the folder that has been typed so far.
    fn files(&self, ending: &str) -> Vec<Candidate<'a>> {
        let file = &self.place.file;
        let typed = file.source.text()[file.range(self.site.node).start..self.place.offset].trim_matches('"');
        let folder = typed.rfind('/').map_or("", |at| &typed[..=at]);
        let entries = std::fs::read_dir(file.source.resolve(folder)).into_iter().flatten().flatten();
        let label = |entry: std::fs::DirEntry| {
            let (path, name) = (entry.path(), entry.file_name().into_string().ok()?);
            if path.is_dir() {
                return (!name.starts_with('.')).then(|| format!("{folder}{name}/"));
            }
            (has_ending(&path, &[ending]) && path != file.path()).then(|| folder.to_owned() + &name)
        };
        let mut labels: Vec<_> = entries.filter_map(label).collect();
        labels.sort_unstable();
        let icon = |label: &str| if label.ends_with('/') { Icon::FOLDER } else { Icon::FILE };
        labels.into_iter().map(|label| Candidate::text(label.clone(), icon(&label))).collect()
    }
}

fn fits<'a>(fact: &Declaration<'a>, fit: Fit, subject: Option<&Declaration<'a>>) -> bool {
    let kind = fact.text("type").unwrap_or_default();
    match (fit, subject.zip(subject.and_then(|it| it.text("type")))) {
        (Fit::Types(types), _) => types.contains(&kind),
        (Fit::Comparable, Some((subject, _))) if subject.name == fact.name => false,
        (Fit::Assignable, Some((_, "int"))) => kind == "int",
        (Fit::Comparable | Fit::Assignable, Some((_, "int" | "scalar"))) => NUMBERS.contains(&kind),
        (Fit::Comparable | Fit::Assignable, Some((subject, own))) => {
            let choices = |enumeration: &Declaration<'a>| HashSet::<&str>::from_iter(enumeration.choices());
            kind == own && subject.name != fact.name && choices(fact) == choices(subject)
        }
        _ => true,
    }
}

fn values<'a>(fact: &Declaration<'a>) -> Vec<Candidate<'a>> {
    match fact.text("type") {
        Some("bool") => vec![Candidate::bare("true"), Candidate::bare("false")],
        Some("object") => vec![Candidate::bare("null")],
        _ => fact.choices().into_iter().map(|choice| Candidate::text(choice, Icon::ENUM_MEMBER)).collect(),
    }
}

fn codes() -> Vec<Candidate<'static>> {
    let allowable = rules().iter().filter(|rule| rule.severity() != Severity::Error);
    allowable
        .map(|rule| Candidate {
            description: Some(rule.summary().into()),
            ..Candidate::text(rule.code(), Icon::CONSTANT)
        })
        .collect()
}

fn item(candidate: Candidate<'_>, position: usize, filter: String, edit: TextEdit) -> CompletionItem {
    CompletionItem {
        label: printable(&candidate.label).into(),
        kind: Some(candidate.icon),
        detail: candidate.detail.map(|detail| printable(&detail).into()),
        documentation: candidate.description.map(|text| Documentation::String(printable(&text).into())),
        sort_text: Some(format!("{position:04}")),
        filter_text: Some(filter),
        text_edit: Some(edit.into()),
        ..CompletionItem::default()
    }
}
