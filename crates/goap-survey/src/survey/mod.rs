//! What one archetype does in every state.

mod beaten;
mod cycles;
mod noise;
mod rules;
mod targets;

use std::collections::{BTreeMap, BTreeSet};

use goap_core::{ActionId, Archetype, GoalId, Planner, Rule, State};

use crate::intent::{decide, is_stuck, ran_out};
use crate::pass::Pass;
use crate::region::Table;
use crate::space::Space;
use crate::states::StateMaker;
use crate::{ArchetypeRule, Coverage, Error, Options, Region, Values, example};
pub use beaten::{Beaten, UnusedAction};
pub use cycles::{Cycle, CycleKind};
pub use noise::NoisyThreshold;
pub use rules::RuleCheck;
pub use targets::NoisyTarget;

/// What a new agent decides, over all the states that were tried.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// How many states were tried, and whether the rest of this is a proof. Each rule has a coverage of its own.
    pub coverage: Coverage,
    /// Every goal, in declaration order.
    pub goals: Vec<GoalCount>,
    /// For every action, in declaration order, the number of states whose chosen plan has it.
    pub actions: Vec<(ActionId, u64)>,
    /// The number of states in which no goal is a candidate, or the considerations of each give 0.
    pub idle: u64,
    /// The states in which there are candidates, and none has a plan.
    pub stuck: States,
    /// In how many of those a candidate would have a plan, but that would undo a met goal of a higher level.
    pub barred: u64,
    /// The actions that are in no chosen plan.
    pub unused_actions: Vec<UnusedAction>,
    /// The loops that an agent never leaves unless the world changes, shortest first.
    pub cycles: Vec<Cycle>,
    /// The thresholds at which noise on a number would flip the decision.
    pub noisy_thresholds: Vec<NoisyThreshold>,
    /// The objects whose change restarts an action.
    pub noisy_targets: Vec<NoisyTarget>,
    /// What became of each rule.
    pub rules: Vec<RuleCheck>,
}

/// How one goal fares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GoalCount {
    /// The goal.
    pub goal: GoalId,
    /// The number of states in which it is a candidate.
    pub candidate: u64,
    /// The number in which it wins.
    pub wins: u64,
}

/// The states in which something happens.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct States {
    /// How many there are.
    pub count: u64,
    /// One of them, by the fewest facts that must differ from the initial state. If that state is one of them
    /// itself, and all were tried, these are the facts that make it so.
    pub example: Option<Values>,
    /// Conditions for as many of them as a few can state.
    pub regions: Vec<Region>,
}

impl States {
    /// `shows` says whether a state is one of them.
    fn new(space: &Space, rows: &[u32], options: &Options<'_>, mut shows: impl FnMut(&State) -> bool) -> Self {
        let Some(simplest) = example::simplest(space, rows) else { return Self::default() };
        let table = Table::new(space, options);
        let mut values = example::shrink(space, simplest, &mut shows);
        if values.is_empty() && space.is_whole() {
            let (causes, mut named) = (table.causes(simplest, rows), space.values(&space.cells(simplest)));
            named.retain(|(fact, _)| causes.contains(fact));
            let state = example::state(space, &named);
            if state.holds(&space.given) && shows(&state) {
                values = named;
            }
        }
        Self { count: rows.len() as u64, example: Some(values), regions: table.describe(rows) }
    }
}

/// Decides as a new agent would in every state that meets the given condition, and checks the rules there with
/// each goal that could be active.
///
/// ```
/// use goap_core::draft::{Action, Draft, Fact, Goal, fact};
/// use goap_survey::{Options, survey};
///
/// let baker = Draft::new("baker")
///     .fact(Fact::int("flour").range(0, 100).initial(5))
///     .fact(Fact::bool("bread"))
///     .action(Action::new("bake").requires(fact("flour").at_least(1)).sets("bread", true))
///     .goal(Goal::new("eat", fact("bread").is(true)))
///     .build()?;
///
/// let survey = survey(&baker, &[], &Options::default())?;
/// assert!(survey.coverage.is_exhaustive());
/// assert_eq!(survey.stuck.example, Some(vec![(baker.fact_id("flour")?, 0.into())]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// If the given condition or a rule is of another archetype.
pub fn survey(archetype: &Archetype, rules: &[ArchetypeRule], options: &Options<'_>) -> Result<Survey, Error> {
    let space = Space::new(archetype, &[archetype], &options.given, options)?;
    let maker = StateMaker::new(&space, archetype);
    let tally = Pass::new("deciding", space.rows, options).run(|rows| Tally::of(&maker, rows));
    let tally = tally.into_iter().fold(Tally::default(), Tally::join);

    let mut coverage = space.coverage.clone();
    coverage.note_budget(tally.ran_out);
    let (cycles, long_run) = cycles::find(&maker, options);
    coverage.doubts.extend(long_run);

    let actions: Vec<_> = archetype.actions().iter().map(|it| (it.id, count(&tally.uses, it.id))).collect();
    let unused: Vec<_> = actions.iter().filter(|(_, uses)| *uses == 0).map(|&(action, _)| action).collect();
    let goal = |goal| GoalCount { goal, candidate: count(&tally.candidacies, goal), wins: count(&tally.wins, goal) };
    let mut planner = Planner::new();
    Ok(Survey {
        coverage,
        goals: archetype.goals().iter().map(|it| goal(it.id)).collect(),
        actions,
        idle: tally.idle,
        stuck: States::new(&space, &tally.stuck, options, |state| is_stuck(&decide(&mut planner, archetype, state))),
        barred: tally.barred,
        unused_actions: beaten::explain(&maker, &unused, options),
        cycles,
        noisy_thresholds: noise::find(&maker, options),
        noisy_targets: targets::find(&maker, options),
        rules: rules.iter().map(|rule| rules::check(archetype, rule, options)).collect::<Result<_, _>>()?,
    })
}

fn count<K: Ord>(counts: &BTreeMap<K, u64>, key: K) -> u64 {
    counts.get(&key).copied().unwrap_or(0)
}

#[derive(Default)]
struct Tally {
    candidacies: BTreeMap<GoalId, u64>,
    wins: BTreeMap<GoalId, u64>,
    uses: BTreeMap<ActionId, u64>,
    idle: u64,
    barred: u64,
    ran_out: u64,
    stuck: Vec<u32>,
}

impl Tally {
    fn of(maker: &StateMaker<'_>, rows: impl Iterator<Item = u32>) -> Self {
        let (mut tally, mut planner, mut current) = (Self::default(), Planner::new(), maker.blank());
        let mut used = Vec::new();
        for row in rows {
            maker.set(row, &mut current);
            let decision = decide(&mut planner, maker.archetype, &current.state);
            add(&mut tally.candidacies, decision.candidates().iter().map(|it| (it.goal, 1)));
            add(&mut tally.wins, decision.winner().map(|it| (it.goal, 1)));
            used.extend(decision.plan().iter().flat_map(|plan| plan.steps()));
            used.sort_unstable();
            used.dedup();
            add(&mut tally.uses, used.drain(..).map(|action| (action, 1)));
            tally.idle += u64::from(decision.winner().is_none() && !is_stuck(&decision));
            tally.ran_out += u64::from(ran_out(&decision));
            if is_stuck(&decision) {
                tally.stuck.push(row);
                let bars = decision.reasons().iter().filter(|reason| reason.rule == Rule::Kept);
                let barred = BTreeSet::from_iter(bars.filter_map(|reason| reason.goal));
                tally.barred +=
                    u64::from(barred.iter().any(|&it| planner.plan(maker.archetype, &current.state, it).is_ok()));
            }
        }
        tally
    }

    fn join(mut self, later: Self) -> Self {
        add(&mut self.candidacies, later.candidacies);
        add(&mut self.wins, later.wins);
        add(&mut self.uses, later.uses);
        self.stuck.extend(later.stuck);
        let (idle, barred) = (self.idle + later.idle, self.barred + later.barred);
        Self { idle, barred, ran_out: self.ran_out + later.ran_out, ..self }
    }
}

fn add<K: Ord>(counts: &mut BTreeMap<K, u64>, more: impl IntoIterator<Item = (K, u64)>) {
    more.into_iter().for_each(|(key, count)| *counts.entry(key).or_default() += count);
}
