//! Follows `extends`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Document;
use crate::{Files, Json, Kind, Node, Problem, ReadError, Report, Tree, quoted};

/// The objects that make up one archetype: what it extends, then itself, then any patches.
///
/// ```
/// use goap_schema::{Layers, Memory, Report};
///
/// let files = Memory::new()
///     .with("soldier.goap.json", r#"{ "actions": { "march": { "cost": 2 }, "salute": {} } }"#)
///     .with("rebel.goap.json", r#"{ "extends": "soldier.goap.json", "actions": { "salute": null } }"#);
/// let mut report = Report::new();
/// let layers = Layers::read(&files, "rebel.goap.json".as_ref(), &mut report)?;
/// let rebel = layers.document(&mut report).into_definition().unwrap();
/// assert_eq!((rebel.name(), rebel.actions().len()), ("rebel", 1));
/// # Ok::<(), goap_schema::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layers {
    /// The name of an archetype that states none.
    pub(super) stem: String,
    roots: Vec<(Tree, u32)>,
    /// Whether a layer is missing, so that what seems undeclared may not be.
    pub(super) incomplete: bool,
    /// Whether a problem has been reported already.
    pub(super) faulty: bool,
}

/// A file whose parents are being read.
struct Visit {
    identity: Option<PathBuf>,
    root: (Tree, u32),
    /// The nodes of the paths that are still to be followed, last first.
    parents: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Open,
    Done,
}

impl Layers {
    /// Reads an archetype file and all that it extends. Only if the file itself cannot be read is the result an `Err`.
    pub fn read(files: &dyn Files, path: &Path, report: &mut Report) -> Result<Self, ReadError> {
        let before = report.len();
        let tree = Tree::read(files, path, report)?;
        Ok(Self::gather(files, path, tree.as_ref().map(Tree::root), before, report))
    }

    /// Reads the archetype that a node stands for: a file's root, an object inside another file, or a path.
    pub fn from_node(files: &dyn Files, node: Node<'_>, report: &mut Report) -> Self {
        let before = report.len();
        let Some(path) = node.text().filter(|_| !node.is_root()) else {
            return Self::gather(files, node.source().path(), Some(node), before, report);
        };
        let tree = report.source(files, node).and_then(|source| Tree::parse(source, report));
        Self::gather(files, &node.source().resolve(path), tree.as_ref().map(Tree::root), before, report)
    }

    /// These layers with a patch on top, such as a scenario's variant.
    pub fn patched(&self, patch: Node<'_>, report: &mut Report) -> Self {
        let (mut layers, before) = (self.clone(), report.len());
        if layers.admit(patch, report) {
            layers.roots.push(patch.detach());
        }
        if let Some(entry) = patch.entries().find(|entry| entry.name() == "extends") {
            let problem = Problem::new(Kind::UnknownKey, entry.key.span(), "a patch has no key \"extends\"");
            report.add(problem.with_help("put it in the archetype, or state the changes here"));
            layers.incomplete = true;
        }
        layers.faulty |= report.len() > before;
        layers
    }

    /// Merges the layers, multiplies out the tables and checks the result.
    pub fn document(&self, report: &mut Report) -> Document<'_> {
        Document::read(self, report)
    }

    /// Each layer's object, in the order in which they apply.
    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        self.roots.iter().map(|(tree, index)| tree.node(*index))
    }

    /// Depth first, without recursion, since a chain of files may be of any length.
    fn gather(files: &dyn Files, path: &Path, root: Option<Node<'_>>, before: usize, report: &mut Report) -> Self {
        let mut layers = Self { stem: stem(path), roots: Vec::new(), incomplete: root.is_none(), faulty: false };
        let identity = root.filter(|root| root.is_root()).map(|_| files.identify(path));
        let mut seen: HashMap<_, _> = identity.iter().map(|it| (it.clone(), Progress::Open)).collect();
        let mut open = Vec::from_iter(root.and_then(|root| layers.visit(root, identity, report)));
        while let Some(mut visit) = open.pop() {
            if let Some(parent) = visit.parents.pop() {
                let next = layers.follow(files, visit.root.0.node(parent), &mut seen, report);
                open.extend([visit].into_iter().chain(next));
            } else {
                seen.extend(visit.identity.map(|identity| (identity, Progress::Done)));
                layers.roots.push(visit.root);
            }
        }
        layers.faulty = report.len() > before;
        layers
    }

    fn follow(
        &mut self,
        files: &dyn Files,
        path: Node<'_>,
        seen: &mut HashMap<PathBuf, Progress>,
        report: &mut Report,
    ) -> Option<Visit> {
        let identity = path.text().map(|text| files.identify(&path.source().resolve(text)));
        match identity.as_ref().and_then(|identity| seen.get(identity)) {
            Some(Progress::Done) => return None,
            Some(Progress::Open) => {
                self.incomplete = true;
                let message = format!("\"extends\" goes in a circle: {} leads back to this file", path.describe());
                let problem = Problem::new(Kind::MissingFile, path.span(), message);
                return report
                    .refuse(problem.with_help("move what the files share into a base that extends none of them"));
            }
            None => {}
        }
        let tree = report.source(files, path).and_then(|source| Tree::parse(source, report));
        let visit = tree.and_then(|tree| self.visit(tree.root(), identity.clone(), report));
        self.incomplete |= visit.is_none();
        seen.extend(identity.map(|identity| (identity, if visit.is_some() { Progress::Open } else { Progress::Done })));
        visit
    }

    fn visit(&mut self, root: Node<'_>, identity: Option<PathBuf>, report: &mut Report) -> Option<Visit> {
        if !self.admit(root, report) {
            return None;
        }
        let mut parents: Vec<u32> = match root.get("extends") {
            Some(list) if list.json() == Json::List => list.items().map(|path| path.detach().1).collect(),
            path => path.map(|path| path.detach().1).into_iter().collect(),
        };
        parents.reverse();
        Some(Visit { identity, root: root.detach(), parents })
    }

    /// Whether a node can be a layer at all.
    fn admit(&mut self, root: Node<'_>, report: &mut Report) -> bool {
        let admitted = if root.json() != Json::Object {
            report.wrong_kind(root, "an archetype in braces").unwrap_or(false)
        } else if let Some(entry) = root.entries().find(|entry| entry.name() == "archetype") {
            let message = format!("the key {} makes this a scenario, and an archetype is needed", quoted(entry.name()));
            report.add(Problem::new(Kind::UnknownKey, entry.key.span(), message).with_help("name a *.goap.json file"));
            false
        } else {
            report.version(root)
        };
        self.incomplete |= !admitted;
        admitted
    }
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    [".goap", ".scenario"].iter().find_map(|kind| stem.strip_suffix(kind)).unwrap_or(&stem).to_owned()
}
