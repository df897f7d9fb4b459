//! The fixes that need no judgement, for `goap-cli validate --fix`.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use goap_schema::{Edit, Files, Fix, Node, ReadError, Report, Source, Tree, json_string};

use crate::{Finding, validate};

/// One fix may bring the next mistake to light, and each round reads the whole file. This bounds the bytes read.
const MOST_WORK: usize = 256 << 20;
const LEAST_WORK_PER_ROUND: usize = 64 << 10;

/// A file after [`apply_fixes`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FixedFile {
    /// The new text. [`Source::bytes`] gives it in the file's own encoding.
    pub source: Arc<Source>,
    /// What was changed, in order. Each edit's span is in the text as it was at that moment.
    pub edits: Vec<Edit>,
}

/// Applies the fixes that cannot change behaviour to one file's text, and writes nothing. They are: a word of the format
/// in other letter case or separators (`"Requires"`, `True`), a number or a bool in quotes, and a misspelt code in
/// `allow`. A suggested name is a guess, and is left to a person.
///
/// ```
/// let files = goap_validate::Memory::new().with("cat.goap.json", r#"{ "Actions": { "nap": { "cost": "2" } } }"#);
/// let fixed = goap_validate::apply_fixes(&files, "cat.goap.json".as_ref())?;
/// assert_eq!(fixed.source.text(), r#"{ "actions": { "nap": { "cost": 2 } } }"#);
/// # Ok::<(), goap_validate::ReadError>(())
/// ```
pub fn apply_fixes(files: &dyn Files, path: &Path) -> Result<FixedFile, ReadError> {
    let mut fixed = FixedFile { source: Source::read(files, path)?, edits: Vec::new() };
    for _ in 0..MOST_WORK / fixed.source.text().len().max(LEAST_WORK_PER_ROUND) {
        let findings = validate(&Overlay { files, source: &fixed.source }, path)?;
        // Another file may be sound by itself, and wrong only as this one uses it.
        let own = findings.iter().filter(|finding| finding.span().path() == path);
        let mut edits: Vec<Edit> = own.filter_map(certain_edit).collect();
        edits.dedup_by(|next, earlier| next.span() == earlier.span());
        drop_changes_of_meaning(&fixed.source, &mut edits);
        drop_repeats(&fixed.source, &mut edits);
        let Some(source) = fixed.source.edited(&edits).filter(|_| !edits.is_empty()) else { break };
        fixed.source = source;
        fixed.edits.extend(edits);
    }
    Ok(fixed)
}

fn certain_edit(finding: &Finding) -> Option<Edit> {
    let Fix::Replace(json) = finding.fix()? else { return None };
    let is_same_word = letters(finding.span().text()).eq(letters(json));
    let is_certain = match finding.code() {
        "invalid-allow" => true,
        "unknown-key" | "invalid-value" => is_same_word,
        "syntax" | "invalid-shape" | "type-mismatch" => {
            !json.starts_with('"') && (is_same_word || json.parse::<f64>().is_ok())
        }
        _ => false,
    };
    is_certain.then(|| Edit::replace(finding.span().clone(), json))
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|it| !matches!(it, '"' | '_' | '-' | ' ')).flat_map(char::to_lowercase)
}

/// Taking quotes away can change more than a value's kind. In a patch, `null` removes a key. A table's cell is spelt
/// out in names, here or in a file that extends this one, and `"1.50"` would become `1.5` there.
fn drop_changes_of_meaning(source: &Arc<Source>, edits: &mut Vec<Edit>) {
    let Some(tree) = Tree::parse(Arc::clone(source), &mut Report::new()) else { return };
    let mut cells = HashSet::new();
    find_cells(tree.root(), false, &mut cells);
    edits.retain(|edit| {
        let is_respelt = edit.span().text() != json_string(edit.text());
        edit.text() != "null" && !(is_respelt && cells.contains(&edit.span().range().start))
    });
}

/// Where each text under a `tables` key starts, also in a scenario's archetype and patches.
fn find_cells(node: Node<'_>, in_table: bool, cells: &mut HashSet<usize>) {
    if in_table && node.text().is_some() {
        cells.insert(node.span().range().start);
    }
    node.items().for_each(|item| find_cells(item, in_table, cells));
    node.entries().for_each(|entry| find_cells(entry.value, in_table || entry.name() == "tables", cells));
}

/// `"Cost"` and `"COST"` in one object cannot both become `"cost"`, and which is meant is not known.
fn drop_repeats(source: &Source, edits: &mut Vec<Edit>) {
    if let Some(tree) = source.edited(&*edits).and_then(|edited| Tree::parse(edited, &mut Report::new())) {
        let repeated: HashSet<String> = tree.repeats().map(|entry| json_string(entry.name())).collect();
        edits.retain(|edit| !repeated.contains(edit.text()));
    }
}

struct Overlay<'a> {
    files: &'a dyn Files,
    source: &'a Source,
}

impl Files for Overlay<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.source.path() { Ok(self.source.bytes()) } else { self.files.read(path) }
    }

    fn identify(&self, path: &Path) -> PathBuf {
        self.files.identify(path)
    }
}
