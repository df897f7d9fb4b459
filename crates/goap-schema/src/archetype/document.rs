//! An archetype together with the place of each of its parts.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::Range;

use goap_core::draft::{Action, Limit, Resource, Segment};
use goap_core::{Definition, Draft};

use super::actions::Templates;
use super::merge::{self, Merge, Section};
use super::{ArchetypeRule, Layers, Row, explain, facts, goals, keys, rules};
use crate::fill::Fill;
use crate::format::Object;
use crate::{Fields, Node, Report, Span, footprint};

/// An archetype as its files state it, from [`Layers::document`].
///
/// Its parts go by the paths of goap-core's [`Problem`](goap_core::draft::Problem)s, such as `actions[2].requires`.
#[derive(Default)]
pub struct Document<'a> {
    pub(super) draft: Draft,
    definition: Option<Definition>,
    rules: Vec<ArchetypeRule>,
    pub(super) file: Option<Fields<'a>>,
    pub(super) settings: Option<Fields<'a>>,
    /// These four are in step with the draft's lists.
    pub(super) facts: Vec<Fields<'a>>,
    pub(super) latches: Vec<Fields<'a>>,
    pub(super) resources: Vec<Fields<'a>>,
    pub(super) goals: Vec<Fields<'a>>,
    pub(super) actions: Templates<'a>,
    pub(super) missing_facts: MissingNames<'a>,
    pub(super) missing_resources: MissingNames<'a>,
    /// About how many bytes it takes, or would without its errors.
    pub(crate) footprint: u64,
}

/// The names that a mistake has kept out of the draft. Using one is not a second mistake.
#[derive(Default)]
pub(super) struct MissingNames<'a> {
    names: HashSet<&'a str>,
    any: bool,
    /// Those that a patch took away on purpose. Using one is a mistake, and the patch has a part in it.
    pub(super) removed: HashMap<&'a str, Node<'a>>,
}

impl MissingNames<'_> {
    pub(super) fn has(&self, name: &str) -> bool {
        self.any || self.names.contains(name)
    }
}

impl<'a> Document<'a> {
    pub(super) fn read(layers: &'a Layers, report: &mut Report) -> Self {
        let (mut document, before) = (Self::default(), report.len());
        let (Some(base), Some(last)) = (layers.roots().next(), layers.roots().last()) else { return document };
        let mut merge = Merge { base, incomplete: layers.incomplete };
        let Some(file) = merge.fields(layers.roots(), last, &keys::FILE, report) else {
            return document;
        };
        merge.incomplete |= file.misspelt("extends");
        merge::allow(&file, report);
        document.draft.name = file.get("name").and_then(|name| report.text(name)).unwrap_or(&layers.stem).into();

        let checked = document.parts(&file, &merge, report).map(|()| document.actions.check(&document.draft, report));
        let usable =
            checked.as_ref().and_then(|it| it.as_ref().ok()).filter(|_| !layers.faulty && report.len() == before);
        document.rules = rules::read(&file, &merge, usable, report);
        document.file = Some(file);
        match checked {
            Some(Ok(definition)) if !layers.faulty && report.len() == before => document.definition = Some(definition),
            Some(Err(problems)) => explain::place(&document, &problems, report),
            _ => {}
        }
        document
    }

    /// Fills the draft, unless it would pass a limit.
    fn parts(&mut self, file: &Fields<'a>, merge: &Merge<'a>, report: &mut Report) -> Option<()> {
        let (facts, goals) =
            (merge.section(file, "facts", "fact", report), merge.section(file, "goals", "goal", report));
        let past = |section: &Section<'a>, limit: Limit| Some((section.names.get(limit.most())?.entry.key, limit));
        let actions = Templates::read(file, merge, report);
        self.footprint = footprint::sum(["facts", "latches", "resources", "tables", "goals", "rules"].map(|key| {
            let parts = |section: Node<'_>| (section.entries().len() + section.items().len()) as u64;
            footprint::sum(
                file.layers(key).into_iter().map(|it| footprint::of(it) + footprint::DECLARATION * parts(it)),
            )
        }));
        if let Some((node, limit)) = past(&facts, Limit::Facts).or(past(&goals, Limit::Goals)) {
            return report.refuse(explain::limit(node.span(), limit));
        }
        self.footprint += actions.measure().map_err(|problem| report.add(*problem)).ok()?;
        self.actions = actions;

        (self.draft.facts, self.facts, self.missing_facts) =
            merge.each(&facts, &keys::FACT, report, |name, it, report| facts::fact(name, it, merge, report));
        (self.draft.goals, self.goals, _) =
            merge.each(&goals, &keys::GOAL, report, |name, it, report| Some(goals::goal(name, it, report)));
        let resources = merge.section(file, "resources", "resource", report);
        (self.draft.resources, self.resources, self.missing_resources) =
            merge.each(&resources, &keys::RESOURCE, report, |name, it, report| {
                Some(Resource::new(name, 1).filled(it, report))
            });

        let latches = merge.latches(file, report).into_iter();
        (self.draft.latches, self.latches) = latches.filter_map(|it| Some((facts::latch(&it, report)?, it))).unzip();
        self.settings = merge.nested(file, "settings", &keys::SETTINGS, report);
        self.settings.iter().for_each(|fields| self.draft.settings.fill(fields, Row::Plain, report));
        Some(())
    }

    /// All that could be read but the actions, which may be too many to keep twice: see [`Self::action`]. In a file
    /// with errors, broken parts are left out or have harmless stand-ins.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The action at a position, counting each copy of a table action. It is read anew on each call.
    pub fn action(&self, index: usize) -> Option<Action> {
        self.actions.action(index)
    }

    /// The checked archetype, unless its files have errors.
    pub fn definition(&self) -> Option<&Definition> {
        self.definition.as_ref()
    }

    /// The rules that a survey checks. They are whole only if there is a [definition](Self::definition).
    pub fn rules(&self) -> &[ArchetypeRule] {
        &self.rules
    }

    /// Like [`Self::definition`], and frees the rest.
    pub fn into_definition(self) -> Option<Definition> {
        self.definition
    }

    /// The key or value at a path in the draft, or the nearest thing around it that the file states. A whole fact,
    /// action or goal is its name; a comparison or an effect is its fact's name.
    ///
    /// `None` if the path does not start with a part of the draft.
    pub fn span(&self, path: &[Segment]) -> Option<Span> {
        self.locate(path).map(|place| place.written.span())
    }

    /// The table row of the action at this position in the draft, if it is a copy.
    pub fn row(&self, action: usize) -> Option<Node<'a>> {
        self.locate(&[Segment::Key("actions"), Segment::Index(action)])?.row.object()
    }

    /// For each action that the files state, the positions of its copies in the draft.
    pub fn copies(&self) -> impl Iterator<Item = Range<usize>> {
        self.actions.all.iter().map(|template| template.first..template.first + self.actions.copies(template))
    }

    /// The fact, latch, resource, action or goal that a path starts with, after patches. The empty path is the file.
    pub fn declaration(&self, path: &[Segment]) -> Option<&Fields<'a>> {
        match *path {
            [] => self.file.as_ref(),
            [Segment::Key("settings"), ..] => self.settings.as_ref(),
            [Segment::Key("facts"), Segment::Index(index), ..] => self.facts.get(index),
            [Segment::Key("latches"), Segment::Index(index), ..] => self.latches.get(index),
            [Segment::Key("resources"), Segment::Index(index), ..] => self.resources.get(index),
            [Segment::Key("goals"), Segment::Index(index), ..] => self.goals.get(index),
            [Segment::Key("actions"), Segment::Index(index), ..] => self.actions.of(index).map(|it| &it.fields),
            _ => None,
        }
    }

    /// The file, and every fact, latch, resource, action and goal in it.
    pub fn declarations(&self) -> impl Iterator<Item = &Fields<'a>> {
        let actions = self.actions.all.iter().map(|template| &template.fields);
        self.file
            .iter()
            .chain(&self.facts)
            .chain(&self.latches)
            .chain(&self.resources)
            .chain(actions)
            .chain(&self.goals)
    }
}

impl<'a> Merge<'a> {
    /// Reads each name of a section.
    fn each<T>(
        &self,
        section: &Section<'a>,
        object: &'static Object,
        report: &mut Report,
        read: impl Fn(&str, &Fields<'a>, &mut Report) -> Option<T>,
    ) -> (Vec<T>, Vec<Fields<'a>>, MissingNames<'a>) {
        let (mut parts, mut origins) = (Vec::new(), Vec::new());
        let mut missing =
            MissingNames { names: HashSet::new(), any: section.incomplete, removed: section.removed.clone() };
        for named in &section.names {
            let fields = self.item(named, object, report);
            match fields.and_then(|fields| Some((read(named.entry.name(), &fields, report)?, fields))) {
                Some((part, fields)) => {
                    parts.push(part);
                    origins.push(fields);
                }
                None => drop(missing.names.insert(named.entry.name())),
            }
        }
        (parts, origins, missing)
    }
}

impl fmt::Debug for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Document").field(&self.draft.name).finish()
    }
}
