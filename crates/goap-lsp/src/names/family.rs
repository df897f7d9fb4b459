//! Follows a name through parents, children and scenarios.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use goap_schema::Files;

use super::{Kind, Mention, Scope, Symbol};
use crate::text::File;
use crate::workspace::Workspace;

/// The files that a file builds on, in the order in which they apply, and last the file itself.
type Lineage = Vec<Rc<File>>;

/// Reads each file once for one request.
pub(crate) struct FileCache<'w> {
    workspace: &'w Workspace,
    files: HashMap<PathBuf, Option<Rc<File>>>,
}

impl<'w> FileCache<'w> {
    pub(crate) fn new(workspace: &'w Workspace) -> Self {
        Self { workspace, files: HashMap::new() }
    }

    fn load(&mut self, path: &Path) -> Option<Rc<File>> {
        self.files.entry(self.workspace.identify(path)).or_insert_with(|| self.workspace.load(path)).clone()
    }

    /// What is missing, or closes a circle, is left out.
    pub(crate) fn lineage(&mut self, file: Rc<File>) -> Lineage {
        let (mut lineage, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![(file, false)]);
        while let Some((file, parents_are_done)) = pending.pop() {
            if parents_are_done {
                lineage.push(file);
            } else if seen.insert(file.identity.clone()) {
                let parents = file.links().filter_map(|path| self.load(&path)).filter(|it| !it.is_scenario());
                let parents: Vec<_> = parents.map(|parent| (parent, false)).collect();
                pending.extend([(file, true)].into_iter().chain(parents.into_iter().rev()));
            }
        }
        lineage
    }

    /// The lineage of each file in the workspace that shares files with this one, at any remove.
    pub(crate) fn family(&mut self, own: &Lineage) -> Vec<Lineage> {
        let mut seen: HashSet<_> = own.last().map(|file| file.identity.clone()).into_iter().collect();
        let mut lineages = vec![own.clone()];
        for path in self.workspace.paths(own.iter().map(|file| file.path())) {
            if let Some(file) = self.load(&path).filter(|file| seen.insert(file.identity.clone())) {
                lineages.push(self.lineage(file));
            }
        }
        connected(lineages, |lineage| lineage.iter().map(|file| file.identity.clone()).collect())
    }
}

/// Where a symbol stands.
pub(crate) struct Occurrences<'a> {
    /// Each place once, in order.
    pub(crate) mentions: Vec<Mention<'a>>,
    /// The lineages that have one of those places.
    pub(crate) lineages: Vec<&'a Lineage>,
    /// For a value, the enums that list it and must keep the same values. For another symbol, its own owner.
    pub(crate) owners: HashSet<Option<String>>,
}

/// The occurrences of what a name means in the family's first lineage. Two children that each declare a name for
/// themselves do not share it: only a file that mentions the name joins those that build on it.
pub(crate) fn occurrences<'a>(family: &'a [Lineage], symbol: &Symbol) -> Occurrences<'a> {
    let owners = owners(family, symbol);
    let is_meant = |it: &Mention<'_>| {
        it.kind == symbol.kind && it.name == symbol.name && owners.contains(&it.owner().map(String::from))
    };
    let found = family.iter().map(|lineage| (lineage, Scope::new(lineage, None).mentions(is_meant))).collect();
    let found = connected(found, |(_, mentions)| mentions.iter().map(|it| it.file.identity.as_path()).collect());
    let (lineages, mentions): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    let mut mentions = mentions.concat();
    mentions.sort_by_cached_key(|it| (it.file.identity.as_os_str(), it.range().start, !it.is_built));
    mentions.dedup_by(|one, other| one.file.identity == other.file.identity && one.range() == other.range());
    Occurrences { mentions, lineages, owners }
}

/// Enums that are compared with one another, or copied, must list the same values.
fn owners(family: &[Lineage], symbol: &Symbol) -> HashSet<Option<String>> {
    let mut ties = vec![vec![symbol.owner.clone()]];
    for lineage in family.iter().filter(|_| symbol.kind == Kind::Value) {
        let operands = Scope::new(lineage, None).mentions(|it| it.kind == Kind::Fact && it.subject.is_some());
        ties.extend(operands.into_iter().map(|it| vec![Some(it.name.into()), it.subject.map(String::from)]));
    }
    connected(ties, |facts| facts.iter().cloned().collect()).into_iter().flatten().collect()
}

/// The first item, and those that share a key with it at any remove, in their order.
fn connected<T, K: Eq + Hash>(items: Vec<T>, keys: impl Fn(&T) -> HashSet<K>) -> Vec<T> {
    let mut holders: HashMap<K, Vec<usize>> = HashMap::new();
    for (position, item) in items.iter().enumerate() {
        keys(item).into_iter().for_each(|key| holders.entry(key).or_default().push(position));
    }
    let (mut reached, mut pending) = (vec![false; items.len()], Vec::from_iter(0..items.len().min(1)));
    while let Some(position) = pending.pop() {
        if !std::mem::replace(&mut reached[position], true) {
            pending.extend(keys(&items[position]).iter().filter_map(|key| holders.remove(key)).flatten());
        }
    }
    items.into_iter().zip(reached).filter_map(|(item, reached)| reached.then_some(item)).collect()
}
