//! One module for each thing that an editor asks.

pub(crate) mod completion;
pub(crate) mod diagnostics;
pub(crate) mod hover;
pub(crate) mod navigation;
pub(crate) mod outline;
pub(crate) mod quick_fixes;
pub(crate) mod rename;
mod rule_pages;

use std::rc::Rc;

use crate::names::{FileCache, Mention, Scope};
use crate::text::{File, Site};
use crate::workspace::Workspace;

/// What the editor does for itself, or can show.
#[derive(Clone, Copy, Default)]
pub(crate) struct EditorSupport {
    pub(crate) shows_markdown: bool,
    pub(crate) nests_symbols: bool,
    /// It completes and explains the format's own keys and words, which must not show twice.
    pub(crate) has_schemas: bool,
}

/// A place that the editor asks about, and the files that give it its meaning.
pub(crate) struct Place<'w> {
    workspace: &'w Workspace,
    file: Rc<File>,
    lineage: Vec<Rc<File>>,
    offset: usize,
}

impl<'w> Place<'w> {
    pub(crate) fn new(workspace: &'w Workspace, file: Rc<File>, offset: usize) -> Self {
        Self { workspace, lineage: FileCache::new(workspace).lineage(file.clone()), file, offset }
    }

    fn scope(&self) -> Scope<'_> {
        Scope::new(&self.lineage, Some(self.offset))
    }

    /// A cursor just after a string is on it.
    fn site(&self) -> Site<'_> {
        let before = || Some(Site::at(&self.file, self.offset.checked_sub(1)?));
        let site = Site::at(&self.file, self.offset);
        if site.node.literal().is_some() {
            site
        } else {
            before().filter(|it| it.node.text().is_some()).unwrap_or(site)
        }
    }

    fn mentions(&self) -> Vec<Mention<'_>> {
        let node = self.site().node;
        if node.text().is_some() { self.scope().mentions_at(node, self.offset) } else { Vec::new() }
    }

    fn family(&self) -> Vec<Vec<Rc<File>>> {
        FileCache::new(self.workspace).family(&self.lineage)
    }
}
