//! A crowd's archetypes, and an id for each name in them. An id stands for its name, so it outlives a reload.

use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char};

use goap_core::definition::{ActionDef, FactDef, FactType, GoalDef};
use goap_core::draft::Literal;
use goap_core::{ActionId, Archetype, Definition, FactId, GoalId};

use crate::error::{Failure, Result};
use crate::raw::c_string;
use crate::{GoapAction, GoapArchetype, GoapChoice, GoapFact, GoapGoal, GoapResult};

pub(crate) struct Catalog {
    /// The upper half of every id, which tells it from another crowd's. The lower half is a position in `symbols`.
    serial: u32,
    symbols: Vec<Symbol>,
    ids: HashMap<(Scope, String), u64>,
    entries: Vec<Entry>,
    entry_by_name: HashMap<String, usize>,
    /// The parameters' texts. Like names, they are kept for good, since the game may hold pointers to them.
    texts: HashMap<String, CString>,
}

/// Where a name is unique.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Scope {
    Archetypes,
    /// With the name of the type, since a fact that changes its type is another fact.
    Facts(GoapArchetype, &'static str),
    Choices(GoapFact),
    Actions(GoapArchetype),
    Goals(GoapArchetype),
}

struct Symbol {
    name: CString,
    entry: usize,
    target: Target,
}

/// What an id stands for in the archetype's present version.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Dropped,
    Archetype,
    Fact(FactId),
    Choice(FactId, u32),
    Action(ActionId),
    /// All the copies of a table action.
    Kind,
    Goal(GoalId),
}

/// An archetype, with the ids of its parts by position.
pub(crate) struct Entry {
    pub(crate) id: GoapArchetype,
    pub(crate) archetype: Archetype,
    facts: Vec<(GoapFact, Vec<GoapChoice>)>,
    /// Each with its kind.
    actions: Vec<(GoapAction, GoapAction)>,
    goals: Vec<GoapGoal>,
}

impl Entry {
    pub(crate) fn fact(&self, fact: FactId) -> GoapFact {
        self.facts[fact.index()].0
    }

    pub(crate) fn choice(&self, fact: FactId, index: u32) -> GoapChoice {
        self.facts[fact.index()].1[index as usize]
    }

    pub(crate) fn action_and_kind(&self, action: &ActionDef) -> (GoapAction, GoapAction) {
        self.actions[action.id.index()]
    }

    pub(crate) fn goal(&self, goal: Option<&GoalDef>) -> GoapGoal {
        goal.map_or(0, |goal| self.goals[goal.id.index()])
    }

    fn parts(&self) -> impl Iterator<Item = u64> {
        let facts = self.facts.iter().flat_map(|(fact, choices)| choices.iter().chain([fact]));
        facts.chain(self.actions.iter().flat_map(|(action, kind)| [action, kind])).chain(&self.goals).copied()
    }
}

impl Catalog {
    pub(crate) fn new(serial: u32) -> Self {
        let (symbols, ids, entries, entry_by_name, texts) = Default::default();
        // Inverted, so that an agent's id, whose upper half is a small number, is not taken for a name's.
        Self { serial: !serial, symbols, ids, entries, entry_by_name, texts }
    }

    /// Adds an archetype, in place of any of the same name.
    pub(crate) fn put(&mut self, archetype: Archetype) -> GoapArchetype {
        let at = *self.entry_by_name.entry(archetype.name().to_owned()).or_insert(self.entries.len());
        for id in self.entries.get(at).into_iter().flat_map(Entry::parts) {
            self.symbols[id as u32 as usize].target = Target::Dropped;
        }
        let entry = self.describe(at, archetype);
        let id = entry.id;
        match self.entries.get_mut(at) {
            Some(old) => *old = entry,
            None => self.entries.push(entry),
        }
        id
    }

    fn describe(&mut self, at: usize, archetype: Archetype) -> Entry {
        for (_, literal) in archetype.actions().iter().flat_map(|action| &action.parameters) {
            if let Literal::Text(text) = literal {
                self.texts.entry(text.clone()).or_insert_with(|| c_string(text));
            }
        }
        let id = self.bind(at, Scope::Archetypes, archetype.name(), Target::Archetype);
        let facts = archetype.facts().iter().map(|fact| self.bind_fact(at, id, fact)).collect();
        let mut bind = |scope, name, target| self.bind(at, scope, name, target);
        // Kinds go first, so that an action which is its own kind ends up as the action.
        let actions = archetype.actions().iter();
        let kinds: Vec<_> = actions.clone().map(|it| bind(Scope::Actions(id), it.kind(), Target::Kind)).collect();
        let actions = actions.map(|it| bind(Scope::Actions(id), &it.name, Target::Action(it.id))).zip(kinds).collect();
        let goals = archetype.goals().iter().map(|it| bind(Scope::Goals(id), &it.name, Target::Goal(it.id))).collect();
        Entry { id, archetype, facts, actions, goals }
    }

    fn bind_fact(&mut self, at: usize, archetype: GoapArchetype, fact: &FactDef) -> (GoapFact, Vec<GoapChoice>) {
        let id = self.bind(at, Scope::Facts(archetype, fact.kind.name()), &fact.name, Target::Fact(fact.id));
        let FactType::Enum { values } = &fact.kind else { return (id, Vec::new()) };
        let bind =
            |(index, name): (u32, &String)| self.bind(at, Scope::Choices(id), name, Target::Choice(fact.id, index));
        (id, (0..).zip(values).map(bind).collect())
    }

    fn bind(&mut self, entry: usize, scope: Scope, name: &str, target: Target) -> u64 {
        let id = *self.ids.entry((scope, name.to_owned())).or_insert_with(|| {
            self.symbols.push(Symbol { name: c_string(name), entry, target });
            u64::from(self.serial) << 32 | (self.symbols.len() - 1) as u64
        });
        self.symbols[id as u32 as usize].target = target;
        id
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entry of an agent's archetype.
    pub(crate) fn entry_of(&self, definition: &Definition) -> &Entry {
        // Most crowds have few archetypes, and comparing their addresses is quicker than hashing a name.
        let early = self.entries.iter().take(8).find(|entry| entry.archetype.is(definition));
        early.unwrap_or_else(|| &self.entries[self.entry_by_name[definition.name()]])
    }

    /// The id of a name that has not been dropped.
    pub(crate) fn find(&self, scope: Scope, what: &'static str, name: &str) -> Result<u64> {
        let found = self.ids.get(&(scope, name.to_owned())).copied().filter(|&id| self.resolve(id, what).is_ok());
        Ok(found.ok_or_else(|| goap_core::Error::UnknownName { what, name: name.to_owned() })?)
    }

    pub(crate) fn name(&self, id: u64) -> Result<&CStr> {
        Ok(&self.symbol(id, "a name")?.name)
    }

    pub(crate) fn text(&self, text: &str) -> *const c_char {
        self.texts[text].as_ptr()
    }

    fn symbol(&self, id: u64, wanted: &str) -> Result<&Symbol> {
        let symbol = self.symbols.get(id as u32 as usize).filter(|_| id >> 32 == u64::from(self.serial));
        symbol.ok_or_else(|| {
            GoapResult::ForeignHandle.because(format!("{id:#x} is not the id of {wanted} in this crowd"))
        })
    }

    /// `wanted` is for the error, as in "a fact".
    pub(crate) fn resolve(&self, id: u64, wanted: &str) -> Result<(&Entry, Target)> {
        match self.symbol(id, wanted)? {
            Symbol { target: Target::Dropped, name, .. } => {
                Err(GoapResult::StaleId.because(format!("a reload has dropped {name:?}")))
            }
            symbol => Ok((&self.entries[symbol.entry], symbol.target)),
        }
    }

    /// Like [`Self::resolve`], for an id that has to be of this archetype.
    pub(crate) fn resolve_in(&self, definition: &Definition, id: u64, wanted: &str) -> Result<Target> {
        let (entry, target) = self.resolve(id, wanted)?;
        let foreign = || self.mistaken(id, &format!("{wanted} of {:?}", definition.name()));
        entry.archetype.is(definition).then_some(target).ok_or_else(foreign)
    }

    pub(crate) fn mistaken(&self, id: u64, wanted: &str) -> Failure {
        match self.symbol(id, wanted) {
            Ok(Symbol { name, entry, .. }) => {
                let archetype = self.entries[*entry].archetype.name();
                GoapResult::ForeignHandle.because(format!("the id of {name:?} in {archetype:?} is not {wanted}"))
            }
            Err(failure) => failure,
        }
    }

    pub(crate) fn archetype(&self, id: GoapArchetype) -> Result<&Entry> {
        match self.resolve(id, "an archetype")? {
            (entry, Target::Archetype) => Ok(entry),
            _ => Err(self.mistaken(id, "an archetype")),
        }
    }

    pub(crate) fn fact(&self, definition: &Definition, id: GoapFact) -> Result<FactId> {
        match self.resolve_in(definition, id, "a fact")? {
            Target::Fact(fact) => Ok(fact),
            _ => Err(self.mistaken(id, "a fact")),
        }
    }
}
