//! Renames a name wherever it stands, or says why that is not safe.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use goap_schema::{Edit, Files, Source, Span, json_string, quoted};
use goap_validate::{Finding, Severity, printable, validate};
use lsp_types::TextEdit;
use serde_json::{Value, json};

use super::Place;
use crate::names::{Kind, Mention, Occurrences, Scope, Symbol, Usage, occurrences};
use crate::text::File;
use crate::workspace::Workspace;

/// Why a name cannot be renamed, for the editor to show.
type Refusal = String;

pub(crate) fn prepare(place: &Place<'_>) -> Result<Value, Refusal> {
    let Some(mention) = renamable(place) else { return Ok(Value::Null) };
    let (family, symbol) = (place.family(), mention.symbol());
    check_places(&occurrences(&family, &symbol), &symbol)?;
    Ok(json!({ "range": place.file.editor_range(mention.range()), "placeholder": symbol.name }))
}

pub(crate) fn rename(place: &Place<'_>, name: &str) -> Result<Value, Refusal> {
    let symbol = renamable(place).ok_or("there is no fact, value, action, goal, table or resource here")?.symbol();
    let family = place.family();
    let found = occurrences(&family, &symbol);
    check_places(&found, &symbol)?;
    if name == symbol.name {
        return Ok(json!({ "changes": {} }));
    }
    check_name(&found, &symbol, name)?;
    let json = json_string(name);
    let written = &json[1..json.len() - 1];
    check_result(place.workspace, &found, written)?;
    let mut changes: HashMap<_, Vec<_>> = HashMap::new();
    for mention in &found.mentions {
        let edit = TextEdit::new(mention.file.editor_range(mention.range()), written.into());
        changes.entry(mention.file.uri.clone()).or_default().push(edit);
    }
    Ok(json!({ "changes": changes }))
}

fn renamable<'a>(place: &'a Place<'_>) -> Option<Mention<'a>> {
    place.mentions().into_iter().next().filter(|it| !matches!(it.kind, Kind::Code | Kind::File))
}

fn check_places(found: &Occurrences<'_>, symbol: &Symbol) -> Result<(), Refusal> {
    if let Some(built) = found.mentions.iter().find(|it| it.is_built) {
        return Err(format!(
            "the {} {} is built from a table at {}, so it cannot be renamed safely; find its references and change them \
             together with the table",
            symbol.kind.noun(),
            quoted(&symbol.name),
            line_of(&span_of(built)),
        ));
    }
    match found.lineages.iter().copied().flatten().find(|file| !file.is_sound()) {
        Some(file) => Err(format!("{} has a syntax error or a repeated key; mend that first", name_of(file.path()))),
        None => Ok(()),
    }
}

fn check_name(found: &Occurrences<'_>, symbol: &Symbol, name: &str) -> Result<(), Refusal> {
    if name.is_empty() || (name.starts_with('$') && symbol.kind.section().is_some()) {
        return Err("a name cannot be empty or start with $".into());
    }
    let clashes = |it: &Mention<'_>| {
        let is_alike = || found.owners.contains(&it.owner().map(String::from));
        it.usage == Usage::Declares && it.kind == symbol.kind && it.name == name && is_alike()
    };
    match found.lineages.iter().find_map(|lineage| Scope::new(lineage, None).mentions(clashes).into_iter().next()) {
        Some(other) => {
            Err(format!("the {} {} exists already, at {}", symbol.kind.noun(), quoted(name), line_of(&span_of(&other))))
        }
        None => Ok(()),
    }
}

/// The validator has the last word: a recorded signal may hold an enum's value, and a name may read as a placeholder.
fn check_result(workspace: &Workspace, found: &Occurrences<'_>, written: &str) -> Result<(), Refusal> {
    let mut renamed = Renamed { workspace, sources: HashMap::new() };
    for mentions in found.mentions.chunk_by(|one, next| one.file.identity == next.file.identity) {
        let file: &File = mentions[0].file;
        let edits: Vec<_> = mentions.iter().map(|it| Edit::replace(span_of(it), written)).collect();
        let edited = file.source.edited(&edits).ok_or_else(|| format!("{} changed meanwhile", name_of(file.path())))?;
        renamed.sources.insert(file.identity.clone(), edited);
    }
    for file in found.lineages.iter().filter_map(|lineage| lineage.last()) {
        let after = errors(&renamed, file.path());
        let before = if after.is_empty() { Vec::new() } else { errors(workspace, file.path()) };
        if after.len() > before.len() {
            let is_new = |it: &&Finding| before.iter().all(|old| old.message() != it.message());
            let error = after.iter().take(100).find(is_new).unwrap_or(&after[0]);
            return Err(format!("the rename would break {}: {}", line_of(error.span()), printable(error.message())));
        }
    }
    Ok(())
}

fn errors(files: &dyn Files, path: &Path) -> Vec<Finding> {
    validate(files, path).into_iter().flatten().filter(|finding| finding.severity() == Severity::Error).collect()
}

fn span_of(mention: &Mention<'_>) -> Span {
    mention.file.source.span(mention.range())
}

fn line_of(span: &Span) -> String {
    format!("{}:{}", name_of(span.path()), span.position().line)
}

fn name_of(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy()).into()
}

/// The workspace as it would be.
struct Renamed<'w> {
    workspace: &'w Workspace,
    sources: HashMap<PathBuf, Arc<Source>>,
}

impl Files for Renamed<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.sources.get(&self.identify(path)).map_or_else(|| self.workspace.read(path), |source| Ok(source.bytes()))
    }

    fn identify(&self, path: &Path) -> PathBuf {
        self.workspace.identify(path)
    }
}
