//! In which states two versions of an archetype decide differently.

mod difference;
mod pair;

use std::collections::{BTreeSet, HashMap, HashSet};

use goap_core::Planner;
use rayon::prelude::*;

use crate::intent::{contenders, decide_pursuing, ran_out};
use crate::pass::Pass;
use crate::region::Table;
use crate::space::Space;
use crate::states::{RowState, StateMaker};
use crate::{Coverage, Error, Intent, Options, Region, Values, example};
use difference::{Difference, Side};
pub use pair::Pair;

/// How decisions differ between two versions of an archetype: those of a new agent, and those of an agent with an
/// active goal where they change in a way that no new agent's does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diff {
    /// How many states were tried, and whether the rest of this is a proof.
    pub coverage: Coverage,
    /// In how many the goal, the plan's cost or its steps changed. Another of several equally cheap plans is no change.
    pub changed: u64,
    /// How many kinds of change there are.
    pub kinds: usize,
    /// The commonest kinds, up to [`Options::max_changes`].
    pub changes: Vec<Change>,
    /// In words, the states that only one version can be in, which are not compared.
    pub left_out: Vec<String>,
}

/// The states in which a decision changed in one way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// What is different, with names as they were typed: `attack: take_rifle, shoot becomes stab`.
    pub summary: String,
    /// The goal that has to be active for it to show, if one has.
    pub active: Option<String>,
    /// How many states changed so.
    pub states: u64,
    /// Conditions for as many of them as a few can state.
    pub regions: Vec<Region>,
    /// One of them, with every fact that matters, since the versions may differ in their initial values.
    pub example: Values,
    /// What the old version chooses there, in its own ids.
    pub before: Option<Intent>,
    /// What the new version chooses there, in its own ids.
    pub after: Option<Intent>,
}

impl Pair {
    /// Decides with both versions in every state that meets the given condition.
    ///
    /// # Panics
    /// If the given condition is not one of [`Pair::facts`].
    pub fn diff(&self, options: &Options<'_>) -> Result<Diff, Error> {
        let space = Space::new(self.facts(), &[&self.sides[0], &self.sides[1]], &options.given, options)?;
        let makers = self.sides.each_ref().map(|side| StateMaker::new(&space, side));
        let parts = Pass::new("deciding", space.rows, options).run(|rows| {
            let (mut comparer, mut kinds) = (Comparer::new(&makers), HashMap::<_, Vec<u32>>::new());
            let mut cells = Vec::new();
            for row in rows {
                space.row(row, &mut cells);
                if let Some(found) = comparer.compare(&cells) {
                    kinds.entry(found.kind()).or_default().push(row);
                }
            }
            (kinds, comparer.ran_out)
        });

        let mut coverage = space.coverage.clone();
        coverage.note_budget(parts.iter().map(|(_, ran_out)| ran_out).sum());
        let mut kinds = HashMap::<_, Vec<u32>>::new();
        for (difference, rows) in parts.into_iter().flat_map(|(kinds, _)| kinds) {
            kinds.entry(difference).or_default().extend(rows);
        }
        // What an edit does to a new agent, it mostly does with each active goal too. That is said once.
        let known: HashSet<_> = kinds.keys().filter(|(active, _)| active.is_none()).map(|it| it.1.clone()).collect();
        kinds.retain(|(active, difference), _| active.is_none() || !known.contains(difference));
        let mut kinds: Vec<_> = kinds.into_values().collect();
        kinds.sort_by_key(|rows| (std::cmp::Reverse(rows.len()), rows[0]));

        let shown = &kinds[..kinds.len().min(options.max_changes)];
        let table = (!shown.is_empty()).then(|| Table::new(&space, options));
        let changes = shown.par_iter().filter_map(|rows| change(&makers, table.as_ref()?, rows)).collect();
        let changed = kinds.iter().map(|rows| rows.len() as u64).sum();
        Ok(Diff { coverage, changed, kinds: kinds.len(), changes, left_out: self.left_out.clone() })
    }
}

fn change(makers: &[StateMaker<'_>; 2], table: &Table<'_>, rows: &[u32]) -> Option<Change> {
    let space = makers[0].space;
    let row = example::simplest(space, rows)?;
    let mut comparer = Comparer::new(makers);
    let kind = comparer.compare(&space.cells(row)).map(Found::kind);
    let cells = example::relax(space, row, |cells| comparer.compare(cells).map(Found::kind) == kind);
    let Found { active, difference, intents: [before, after] } = comparer.compare(&cells)?;
    let summary = active.map_or(difference.to_string(), |goal| format!("while {goal} is active, {difference}"));
    let (active, regions, example) = (active.map(String::from), table.describe(rows), space.values(&cells));
    Some(Change { summary, active, states: rows.len() as u64, regions, example, before, after })
}

/// How two decisions in one state differ.
struct Found<'a> {
    active: Option<&'a str>,
    difference: Difference<'a>,
    intents: [Option<Intent>; 2],
}

impl<'a> Found<'a> {
    fn kind(self) -> (Option<&'a str>, Difference<'a>) {
        (self.active, self.difference.key())
    }
}

/// One thread's means of deciding with both versions.
struct Comparer<'a> {
    versions: [(&'a StateMaker<'a>, Planner, RowState); 2],
    ran_out: u64,
}

impl<'a> Comparer<'a> {
    fn new(makers: &'a [StateMaker<'a>; 2]) -> Self {
        Self { versions: makers.each_ref().map(|maker| (maker, Planner::new(), maker.blank())), ran_out: 0 }
    }

    /// Compares new agents, and if they agree, agents with each active goal that could make a difference.
    fn compare(&mut self, cells: &[u32]) -> Option<Found<'a>> {
        for (maker, _, current) in &mut self.versions {
            cells.clone_into(&mut current.cells);
            maker.apply_cells(current);
        }
        let (mut waiting, mut active, mut unsure) = (BTreeSet::new(), None, false);
        let found = loop {
            let [old, new] = self.versions.each_mut().map(|(maker, planner, current)| {
                let archetype = maker.archetype;
                let goal = active.and_then(|name| archetype.goal(name).ok());
                let decision = decide_pursuing(planner, archetype, &current.state, goal);
                unsure |= ran_out(&decision);
                if active.is_none() {
                    waiting.extend(contenders(decision).map(|goal| archetype[goal].name.as_str()));
                }
                Side { archetype, state: &current.state, intent: Intent::of(&decision) }
            });
            if let Some(difference) = Difference::of(&old, &new) {
                break Some(Found { active, difference, intents: [old.intent, new.intent] });
            }
            active = waiting.pop_first();
            if active.is_none() {
                break None;
            }
        };
        self.ran_out += u64::from(unsure);
        found
    }
}
