//! A file that has a syntax tree, whatever its text is.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use goap_schema::format::{ARCHETYPE, SCENARIO, Shape};
use goap_schema::scenario::is_scenario;
use goap_schema::{Node, Report, Source, Tree};
use lsp_types::{Location, Url};

use super::positions;
use super::repair::{Shifts, repair};

pub(crate) struct File {
    pub(crate) uri: Url,
    /// The same for every path to the file.
    pub(crate) identity: PathBuf,
    pub(crate) source: Arc<Source>,
    tree: Tree,
    /// If the tree is of a repaired text, the way back to the real one.
    shifts: Option<Shifts>,
    cursor: Option<usize>,
}

impl File {
    /// With a cursor, a stand-in takes the place of the key or value there, or fills the gap.
    pub(crate) fn new(uri: Url, identity: PathBuf, source: Arc<Source>, cursor: Option<usize>) -> Self {
        let parse = |source| Tree::parse(source, &mut Report::new());
        if let Some(tree) = cursor.is_none().then(|| parse(source.clone())).flatten() {
            return Self { uri, identity, source, tree, shifts: None, cursor };
        }
        let repaired = repair(source.text(), cursor);
        // A repaired text fails only by being over the size limit.
        let tree = [&repaired.json, "{}"].iter().find_map(|json| parse(Source::new(source.path(), json)));
        let tree = tree.expect("an empty object is JSON");
        Self { uri, identity, source, tree, shifts: Some(repaired.shifts), cursor: repaired.cursor }
    }

    pub(crate) fn path(&self) -> &Path {
        self.source.path()
    }

    pub(crate) fn root(&self) -> Node<'_> {
        self.tree.root()
    }

    pub(crate) fn is_scenario(&self) -> bool {
        is_scenario(self.root())
    }

    pub(crate) fn format(&self) -> &'static Shape {
        if self.is_scenario() { &SCENARIO } else { &ARCHETYPE }
    }

    /// Whether the tree is exactly what the text says, with nothing repaired or set aside.
    pub(crate) fn is_sound(&self) -> bool {
        self.shifts.is_none() && self.tree.repeats().next().is_none()
    }

    /// Whether a node is the stand-in at the cursor, or has it inside.
    pub(crate) fn holds_cursor(&self, node: Node<'_>) -> bool {
        self.root().contains(node) && self.cursor.is_some_and(|at| node.span().range().contains(&at))
    }

    /// A node's bytes in the real text.
    pub(crate) fn range(&self, node: Node<'_>) -> Range<usize> {
        let range = node.span().range();
        self.shifts.as_ref().map_or(range.clone(), |shifts| shifts.original(range.start)..shifts.original(range.end))
    }

    /// The bytes in the real text that spell a part of a string, which may have escapes.
    pub(crate) fn range_within(&self, node: Node<'_>, part: Range<usize>) -> Range<usize> {
        let whole = self.range(node);
        let (text, written) = (node.text().unwrap_or_default(), &self.source.text().as_bytes()[whole.clone()]);
        let step = |at: usize, character: char| match written.get(at..) {
            Some([b'\\', b'u', ..]) => at + 6 * character.len_utf16(),
            Some([b'\\', ..]) => at + 2,
            _ => at + character.len_utf8(),
        };
        let start = text[..part.start].chars().fold(usize::from(written.starts_with(b"\"")), step);
        let end = text[part].chars().fold(start, step);
        self.source.span((whole.start + start).min(whole.end)..(whole.start + end).min(whole.end)).range()
    }

    /// Bytes of the real text, in the editor's lines and columns.
    pub(crate) fn editor_range(&self, bytes: Range<usize>) -> lsp_types::Range {
        positions::range(&self.source, bytes)
    }

    pub(crate) fn location(&self, range: Range<usize>) -> Location {
        Location::new(self.uri.clone(), self.editor_range(range))
    }

    /// The paths of the files that it builds on: what it extends, or its archetype.
    pub(crate) fn links(&self) -> impl Iterator<Item = PathBuf> {
        let archetype = if self.is_scenario() { self.root().get("archetype") } else { Some(self.root()) };
        let paths = archetype.map(|it| it.get("extends").unwrap_or(it));
        let nodes = paths.into_iter().flat_map(|it| it.items().chain([it]));
        nodes.filter_map(|node| Some(self.source.resolve(node.text()?)))
    }
}
