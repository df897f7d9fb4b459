//! In which states two versions of an archetype decide differently.

mod gist;
mod pair;

use std::collections::HashMap;

use goap_core::Planner;
use rayon::prelude::*;

use crate::intent::{decide, ran_out};
use crate::region::Table;
use crate::space::Space;
use crate::stage::{Scene, Stage};
use crate::sweep::Pass;
use crate::{Coverage, Error, Intent, Options, Region, Values, example};
use gist::{Gist, Side};
pub use pair::Pair;

/// How a new agent's decisions differ between two versions of an archetype.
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
        let stages = self.sides.each_ref().map(|side| Stage::new(&space, side));
        let parts = Pass::new("deciding", space.rows, options).run(|rows| {
            let (mut judge, mut kinds) = (Judge::new(&stages), HashMap::<_, Vec<u32>>::new());
            let mut cells = Vec::new();
            for row in rows {
                space.row(row, &mut cells);
                if let (Some(gist), _) = judge.compare(&cells) {
                    kinds.entry(gist.key()).or_default().push(row);
                }
            }
            (kinds, judge.ran_out)
        });

        let mut coverage = space.coverage.clone();
        coverage.note_budget(parts.iter().map(|(_, ran_out)| ran_out).sum());
        let mut kinds = HashMap::<_, Vec<u32>>::new();
        for (gist, rows) in parts.into_iter().flat_map(|(kinds, _)| kinds) {
            kinds.entry(gist).or_default().extend(rows);
        }
        let mut kinds: Vec<_> = kinds.into_values().collect();
        kinds.sort_by_key(|rows| (std::cmp::Reverse(rows.len()), rows[0]));

        let shown = &kinds[..kinds.len().min(options.max_changes)];
        let table = (!shown.is_empty()).then(|| Table::new(&space, options));
        let changes = shown.par_iter().filter_map(|rows| change(&stages, table.as_ref()?, rows)).collect();
        let changed = kinds.iter().map(|rows| rows.len() as u64).sum();
        Ok(Diff { coverage, changed, kinds: kinds.len(), changes, left_out: self.left_out.clone() })
    }
}

fn change(stages: &[Stage<'_>; 2], table: &Table<'_>, rows: &[u32]) -> Option<Change> {
    let space = stages[0].space;
    let row = example::simplest(space, rows)?;
    let mut judge = Judge::new(stages);
    let kind = judge.compare(&space.cells(row)).0.map(Gist::key);
    let cells = example::relax(space, row, |cells| judge.compare(cells).0.map(Gist::key) == kind);
    let (gist, [before, after]) = judge.compare(&cells);
    let (summary, regions) = (gist?.to_string(), table.describe(rows));
    Some(Change { summary, states: rows.len() as u64, regions, example: space.values(&cells), before, after })
}

/// One thread's means of deciding with both versions.
struct Judge<'a> {
    desks: [(&'a Stage<'a>, Planner, Scene); 2],
    ran_out: u64,
}

impl<'a> Judge<'a> {
    fn new(stages: &'a [Stage<'a>; 2]) -> Self {
        Self { desks: stages.each_ref().map(|stage| (stage, Planner::new(), stage.scene())), ran_out: 0 }
    }

    fn compare(&mut self, cells: &[u32]) -> (Option<Gist<'a>>, [Option<Intent>; 2]) {
        let mut unsure = false;
        let [old, new] = self.desks.each_mut().map(|(stage, planner, scene)| {
            cells.clone_into(&mut scene.cells);
            stage.arrange(scene);
            let decision = decide(planner, stage.archetype, &scene.state);
            unsure |= ran_out(&decision);
            Side { archetype: stage.archetype, state: &scene.state, intent: Intent::of(&decision) }
        });
        self.ran_out += u64::from(unsure);
        (Gist::of(&old, &new), [old.intent, new.intent])
    }
}
