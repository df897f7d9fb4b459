//! The states that are tried. Each is a numbered row, with one cell of each axis.

mod axis;
mod block;
mod usage;

use std::collections::BTreeMap;

use goap_core::definition::{Condition, FactType, LatchDef};
use goap_core::{Definition, FactId, Value, split_mix};
use goap_logic::{conjuncts, facts_in, stated_bounds};

use crate::{Coverage, Doubt, Error, Options, Values};
pub(crate) use axis::Axis;
use block::{Block, Constraint};
use usage::Usage;
pub(crate) use usage::relevance;

/// The axes, those of a block side by side.
pub(crate) struct Axes {
    pub(crate) list: Vec<Axis>,
    by_fact: Vec<Option<usize>>,
}

impl Axes {
    pub(crate) fn position(&self, fact: FactId) -> Option<usize> {
        self.by_fact[fact.index()]
    }
}

pub(crate) struct Space {
    /// The facts that the axes are of.
    pub(crate) universe: Definition,
    pub(crate) given: Condition,
    pub(crate) axes: Axes,
    pub(crate) latches: Vec<LatchDef>,
    /// The facts that can change what an agent does. A tally that no one reads, and that has no bounds, cannot.
    pub(crate) influential: Vec<bool>,
    pub(crate) rows: u32,
    pub(crate) coverage: Coverage,
    blocks: Vec<Block>,
}

impl Space {
    /// The states of a universe that meet a condition, as far as some archetypes can tell them apart.
    pub(crate) fn new(
        universe: &Definition,
        sides: &[&Definition],
        given: &Condition,
        options: &Options<'_>,
    ) -> Result<Self, Error> {
        let space = Self::of(universe, Usage::new(universe, sides, given, false), given, options)?;
        if space.is_whole() {
            return Ok(space);
        }
        Self::of(universe, Usage::new(universe, sides, given, true), given, options)
    }

    fn of(universe: &Definition, usage: Usage<'_>, given: &Condition, options: &Options<'_>) -> Result<Self, Error> {
        let (narrowings, constraints) = split_given(universe, &usage, given)?;
        let is_read = |fact: &FactId| usage.uses[fact.index()].observed || usage.uses[fact.index()].blocks;
        let read: Vec<_> = universe.facts().iter().map(|fact| fact.id).filter(is_read).collect();

        let mut axes = Axes { list: Vec::new(), by_fact: vec![None; universe.facts().len()] };
        let mut blocks = Vec::new();
        let mut room = 2.0 * f64::from(options.max_states);
        for (facts, constraints) in groups(universe, &read, constraints) {
            let start = axes.list.len();
            for fact in facts {
                axes.by_fact[fact.index()] = Some(axes.list.len());
                axes.list.push(Axis::new(&universe[fact], &usage, &narrowings[fact.index()], &mut room));
            }
            if axes.list[start..].iter().any(|axis| axis.cells.is_empty()) {
                return Err(Error::NoState);
            }
            blocks.push(Block::new(start..axes.list.len(), constraints, &axes, options.max_states)?);
        }

        let (rows, mut coverage) = coverage(universe, &axes, &blocks, options);
        coverage.doubts.extend((!usage.hooked.is_empty()).then(|| Doubt::Hooks(usage.hooked.clone())));
        let influential = universe.facts().iter().zip(&usage.uses).map(|(fact, used)| {
            let bounded =
                matches!(fact.kind, FactType::Int { .. }) && matches!(stated_bounds(fact), (Some(_), Some(_)));
            used.observed || (used.blocks && bounded)
        });
        Ok(Self {
            universe: universe.clone(),
            given: given.clone(),
            latches: usage.latches.iter().map(|&(latch, _)| latch).collect(),
            influential: influential.collect(),
            axes,
            rows,
            coverage,
            blocks,
        })
    }

    /// Whether the rows stand for every state.
    pub(crate) fn is_whole(&self) -> bool {
        self.coverage.seed.is_none() && self.axes.list.iter().all(|axis| axis.exact)
    }

    /// Puts a row's cells, one per axis, in `cells`.
    pub(crate) fn row(&self, row: u32, cells: &mut Vec<u32>) {
        cells.resize(self.axes.list.len(), 0);
        let (mut random, mut rest) = (self.coverage.seed.map(|seed| Random::new(seed, row)), row);
        for block in &self.blocks {
            let cells = &mut cells[block.span.clone()];
            match (&mut random, block.count()) {
                (Some(random), _) => block.draw(&self.axes, random, cells),
                (None, count) => {
                    let count = count.expect("a space that is not sampled lists every block");
                    cells.copy_from_slice(block.combination(rest % count));
                    rest /= count;
                }
            }
        }
    }

    /// The value of a fact in a row's cells, or its initial one if nothing reads it.
    pub(crate) fn value(&self, cells: &[u32], fact: FactId) -> Value {
        let cell = |axis: usize| self.axes.list[axis].cells[cells[axis] as usize].value;
        self.axes.position(fact).map_or(self.universe[fact].initial, cell)
    }

    /// Whether the cells meet the given condition, and agree with the latches.
    pub(crate) fn allows(&self, cells: &[u32]) -> bool {
        self.blocks.iter().all(|block| block.allows(&self.axes, &cells[block.span.clone()]))
    }

    pub(crate) fn cells(&self, row: u32) -> Vec<u32> {
        let mut cells = Vec::new();
        self.row(row, &mut cells);
        cells
    }

    /// Every fact that is read, with its value in a row's cells, in declaration order.
    pub(crate) fn values(&self, cells: &[u32]) -> Values {
        let facts = self.universe.facts().iter().map(|fact| fact.id).filter(|&it| self.axes.position(it).is_some());
        facts.map(|fact| (fact, self.value(cells, fact))).collect()
    }

    /// Visits every row once for `turn` in `0..rows`, in an order that spreads any first few over the whole space.
    pub(crate) fn scattered(&self, turn: u32) -> u32 {
        /// Greater than any number of rows, so that it shares no factor with one.
        const PRIME: u128 = 11_400_714_819_323_198_549;
        (u128::from(turn) * PRIME % u128::from(self.rows)) as u32
    }
}

/// The parts of the given condition that read one fact, by fact; and all that ties several together.
fn split_given(
    universe: &Definition,
    usage: &Usage<'_>,
    given: &Condition,
) -> Result<(Vec<Vec<Condition>>, Vec<Constraint>), Error> {
    let (mut narrowings, mut constraints) = (vec![Vec::new(); universe.facts().len()], Vec::new());
    for part in conjuncts(given) {
        match facts_in(&part)[..] {
            [] if part.holds_for(&|_| Value::Bool(false)) => {}
            [] => return Err(Error::NoState),
            [fact] => narrowings[fact.index()].push(part),
            _ => constraints.push(Constraint::Given(part)),
        }
    }
    let mut by_output: BTreeMap<FactId, (Vec<LatchDef>, bool)> = BTreeMap::new();
    for &(latch, overwritten) in &usage.latches {
        let entry = by_output.entry(latch.output).or_default();
        entry.0.push(latch);
        entry.1 |= overwritten;
    }
    constraints
        .extend(by_output.into_values().filter(|(_, overwritten)| !overwritten).map(|(it, _)| Constraint::Latch(it)));
    Ok((narrowings, constraints))
}

/// Sorts the facts that are read into groups that no constraint joins.
fn groups(
    universe: &Definition,
    read: &[FactId],
    constraints: Vec<Constraint>,
) -> impl Iterator<Item = (Vec<FactId>, Vec<Constraint>)> {
    fn leader(leaders: &mut [usize], mut member: usize) -> usize {
        while leaders[member] != member {
            leaders[member] = leaders[leaders[member]];
            member = leaders[member];
        }
        member
    }
    let mut leaders: Vec<_> = (0..universe.facts().len()).collect();
    for constraint in &constraints {
        for pair in constraint.facts().windows(2) {
            let [one, other] = [pair[0], pair[1]].map(|fact| leader(&mut leaders, fact.index()));
            leaders[one.max(other)] = one.min(other);
        }
    }
    let mut groups: BTreeMap<usize, (Vec<FactId>, Vec<Constraint>)> = BTreeMap::new();
    for &fact in read {
        groups.entry(leader(&mut leaders, fact.index())).or_default().0.push(fact);
    }
    for constraint in constraints {
        groups.entry(leader(&mut leaders, constraint.facts()[0].index())).or_default().1.push(constraint);
    }
    groups.into_values()
}

fn coverage(universe: &Definition, axes: &Axes, blocks: &[Block], options: &Options<'_>) -> (u32, Coverage) {
    let inexact: Vec<_> = axes.list.iter().filter(|it| !it.exact).map(|it| universe[it.fact].name.clone()).collect();
    let samples = options.samples.max(1);
    let most = if inexact.is_empty() { options.max_states } else { samples };
    let all = blocks.iter().try_fold(1u32, |all, block| all.checked_mul(block.count()?)).filter(|&all| all <= most);
    let doubt = match (inexact.is_empty(), all) {
        (true, Some(_)) => None,
        (true, None) => Some(Doubt::TooMany(most)),
        (false, _) => Some(Doubt::Continuous(inexact)),
    };
    let (rows, seed) = all.map_or((samples, Some(options.seed)), |all| (all, None));
    (rows, Coverage { states: rows.into(), seed, doubts: doubt.into_iter().collect() })
}

/// SplitMix64, begun anew for each row, so that a row does not depend on who drew the others.
struct Random {
    seed: u64,
    drawn: u64,
}

impl Random {
    fn new(seed: u64, row: u32) -> Self {
        Self { seed: split_mix(split_mix(seed, 0) ^ u64::from(row), 0), drawn: 0 }
    }

    fn below(&mut self, count: u32) -> u32 {
        let bits = split_mix(self.seed, self.drawn);
        self.drawn += 1;
        (((bits >> 32) * u64::from(count)) >> 32) as u32
    }
}
