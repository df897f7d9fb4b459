//! Leaves a real agent alone in each state, lets every action succeed, and watches for it to repeat itself.
//!
//! A run ends where it meets an earlier one, so the work grows with the states and not with the length of the runs.
//! Threads go in waves and see only earlier waves' runs and their own, which keeps the result free of their timing.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::time::Duration;

use goap_core::{ActionId, Agent, Archetype, GoalId, Planner, State, Status};
use rayon::prelude::*;

use crate::stage::{Stage, write};
use crate::sweep::Pass;
use crate::{Doubt, Options, Values, example};

/// Where the survey is no proof anyway, so many runs are made, each of at most so many steps.
const SAMPLED_RUNS: u32 = 2048;
const SHORT_RUN: usize = 1024;
const RUNS_PER_THREAD: u32 = 256;
const RUNS_PER_WAVE: u32 = 32 * RUNS_PER_THREAD;
/// Longer than any commit time or lag.
const TICK: Duration = Duration::from_secs(3600);

/// A loop of several goals that an agent never leaves unless the world changes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cycle {
    /// What keeps it going.
    pub kind: CycleKind,
    /// One lap: each goal in turn, with the actions that are finished for it.
    pub lap: Vec<(GoalId, Vec<ActionId>)>,
    /// A state on it, or else one that leads into it.
    pub example: Values,
}

/// What keeps a loop going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum CycleKind {
    /// The goals undo each other's work.
    Undo,
    /// A step of this goal's plan makes the goal's own `when` false, and another goal makes it true again.
    FalsifiesWhen(GoalId),
}

impl CycleKind {
    /// Its name, for JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Undo => "undo",
            Self::FalsifiesWhen(_) => "falsifies_when",
        }
    }
}

/// Loops of one kind among the same goals are reported once.
type Family = (CycleKind, Vec<GoalId>);

/// One action that an agent started.
#[derive(Clone, Copy)]
struct Turn {
    goal: GoalId,
    action: ActionId,
    ends_plan: bool,
    /// Whether the goal's `when` held after it.
    keeps_when: bool,
}

struct Lap {
    turns: Vec<Turn>,
    /// How many actions the run took to get to it, and the state that it got to.
    lead_in: usize,
    entry: State,
}

enum End {
    /// It came to rest, or met an earlier run.
    Settled,
    Lap(Lap),
    TooLong,
}

pub(super) fn find(stage: &Stage<'_>, options: &Options<'_>) -> (Vec<Cycle>, Option<Doubt>) {
    let space = stage.space;
    if stage.archetype.goals().len() < 2 {
        return (Vec::new(), None);
    }
    let runs = if space.is_whole() { space.rows } else { space.rows.min(SAMPLED_RUNS) };
    let longest = if space.is_whole() { 2 * space.rows as usize + 100_000 } else { SHORT_RUN };
    let pass = Pass::new("looking for loops", runs, options);
    let (mut earlier, mut doubt) = (HashSet::new(), None);
    let mut shortest: BTreeMap<Family, (usize, u32)> = BTreeMap::new();
    for wave in waves(runs) {
        let most_steps = if doubt.is_some() { SHORT_RUN } else { longest };

        let parts = pass.run_part(wave, RUNS_PER_THREAD, |turns| {
            Part::of(stage, turns.map(|turn| space.scattered(turn)), &earlier, most_steps)
        });
        for part in parts {
            earlier.extend(part.visited.into_keys());
            doubt = doubt.or((part.cut_short > 0).then_some(Doubt::LongRun(most_steps)));
            for (family, found) in part.laps {
                shortest.entry(family).and_modify(|best| *best = found.min(*best)).or_insert(found);
            }
        }
    }
    let families = shortest.into_par_iter();
    let mut cycles: Vec<_> = families.filter_map(|(family, (_, row))| describe(stage, &family, row, longest)).collect();
    cycles.sort_by_key(|cycle| (cycle.lap.len(), cycle.lap.iter().map(|(_, actions)| actions.len()).sum::<usize>()));
    (cycles, doubt)
}

/// The first waves are small, so that a long run, which most others will meet, is made once and not by every thread.
fn waves(runs: u32) -> impl Iterator<Item = Range<u32>> {
    let next = |&start: &u32| start.saturating_add(start.clamp(RUNS_PER_THREAD, RUNS_PER_WAVE));
    let starts = std::iter::successors(Some(0), move |start| Some(next(start))).take_while(move |&start| start < runs);
    starts.map(move |start| start..next(&start).min(runs))
}

/// What one thread's share of a wave came to.
struct Part {
    visited: HashMap<u64, usize>,
    /// With each lap's length, and the row that led to it.
    laps: Vec<(Family, (usize, u32))>,
    cut_short: usize,
}

impl Part {
    fn of(stage: &Stage<'_>, rows: impl Iterator<Item = u32>, earlier: &HashSet<u64>, most_steps: usize) -> Self {
        let (mut runner, mut scene) = (Runner::new(stage), stage.scene());
        let (mut laps, mut cut_short) = (Vec::new(), 0);
        for row in rows {
            stage.set(row, &mut scene);
            let steps = if cut_short == 0 { most_steps } else { SHORT_RUN >> cut_short.min(5) };
            match runner.run(&scene.writes, earlier, steps) {
                End::Settled => {}
                End::Lap(lap) => laps.extend(family(&lap.turns).map(|family| (family, (lap.turns.len(), row)))),
                End::TooLong => cut_short += 1,
            }
        }
        Self { visited: runner.visited, laps, cut_short }
    }
}

struct Runner<'a> {
    archetype: &'a Archetype,
    planner: Planner,
    /// Puts the facts that cannot change what the agent does back to their initial values.
    blinkers: Values,
    scratch: State,
    /// Each situation that was met, with how many had been before it.
    visited: HashMap<u64, usize>,
}

impl<'a> Runner<'a> {
    fn new(stage: &Stage<'a>) -> Self {
        let archetype = stage.archetype;
        let mute = archetype.facts().iter().filter(|fact| !stage.space.telling[fact.id.index()]);
        let blinkers = mute.map(|fact| (fact.id, fact.initial)).collect();
        Self { archetype, planner: Planner::new(), blinkers, scratch: State::new(archetype), visited: HashMap::new() }
    }

    /// A hash of all that decides what an agent does from here on.
    fn situation(&mut self, agent: &Agent) -> u64 {
        self.scratch.clone_from(agent.state());
        write(&mut self.scratch, &self.blinkers);
        let mut hasher = DefaultHasher::new();
        (&self.scratch, agent.goal().map(|goal| goal.id)).hash(&mut hasher);
        agent.plan().for_each(|action| action.id.hash(&mut hasher));
        hasher.finish()
    }

    fn run(&mut self, writes: &[Values], earlier: &HashSet<u64>, most_steps: usize) -> End {
        let mut agent = Agent::new(self.archetype);
        for values in writes {
            agent.set_values_unfiltered(values).expect("a space holds only values of its facts");
        }
        let (mut trail, first) = (Vec::<Turn>::new(), self.visited.len());
        let mut now = Duration::ZERO;
        for _ in 0..most_steps {
            agent.tick(now, &mut self.planner, &mut ());
            now += TICK;
            if let Some(last) = trail.last_mut() {
                last.keeps_when = agent.state().holds(&self.archetype[last.goal].when);
            }
            let (Some(step), Some(goal)) = (agent.step(), agent.goal()) else {
                if agent.is_awake() { continue } else { return End::Settled }
            };
            let (situation, count) = (self.situation(&agent), self.visited.len());
            if earlier.contains(&situation) {
                return End::Settled;
            }
            match *self.visited.entry(situation).or_insert(count) {
                seen if seen < first => return End::Settled,
                seen if seen < count => {
                    let lead_in = seen - first;
                    return End::Lap(Lap { turns: trail.split_off(lead_in), lead_in, entry: agent.state().clone() });
                }
                _ => {}
            }
            let ends_plan = agent.plan().len() == 1;
            trail.push(Turn { goal: goal.id, action: step.action().id, ends_plan, keeps_when: true });
            agent.report(step.ticket(), Status::Succeeded);
        }
        End::TooLong
    }

    /// A run that knows of no other.
    fn run_alone(&mut self, state: &State, most_steps: usize) -> Option<Lap> {
        let is_output = |fact| self.archetype.latch_for(&self.archetype[fact]).is_some();
        let (outputs, others) = values(state).into_iter().partition(|&(fact, _)| is_output(fact));
        self.visited = HashMap::new();
        if let End::Lap(lap) = self.run(&[others, outputs], &HashSet::new(), most_steps) { Some(lap) } else { None }
    }
}

/// `None` for a standing goal: one that is alone in the lap, or is taken up again as soon as its plan ends.
fn family(lap: &[Turn]) -> Option<Family> {
    let mut goals: Vec<_> = lap.iter().map(|turn| turn.goal).collect();
    goals.sort_unstable();
    goals.dedup();
    let stands =
        lap.iter().zip(lap.iter().cycle().skip(1)).any(|(turn, next)| turn.ends_plan && turn.goal == next.goal);
    let cancelled = lap.iter().filter(|turn| !turn.ends_plan && !turn.keeps_when).map(|turn| turn.goal).min();
    let kind = cancelled.map_or(CycleKind::Undo, CycleKind::FalsifiesWhen);
    (goals.len() > 1 && !stands).then_some((kind, goals))
}

fn values(state: &State) -> Values {
    state.definition().facts().iter().map(|fact| (fact.id, state.value(fact.id))).collect()
}

/// Finds a small example for the row that leads into a loop of this family, and runs the lap from there.
fn describe(stage: &Stage<'_>, wanted: &Family, row: u32, most_steps: usize) -> Option<Cycle> {
    let (mut runner, mut scene) = (Runner::new(stage), stage.scene());
    stage.set(row, &mut scene);
    let mut best = runner.run_alone(&scene.state, most_steps)?;
    let entry = best.entry.clone();
    let mut does_as_well = |state: &State| {
        let lap = runner.run_alone(state, most_steps).filter(|lap| family(&lap.turns).as_ref() == Some(wanted));
        let lap = lap.filter(|lap| lap.turns.len() <= best.turns.len() && lap.lead_in <= best.lead_in);
        lap.map(|lap| best = lap).is_some()
    };
    let start = if entry.holds(&stage.space.given) && does_as_well(&entry) { &entry } else { &scene.state };
    let example = example::shrink_values(stage.space, values(start), does_as_well);

    let mut lap = best.turns;
    let first = wanted.1[0];
    let start = (0..lap.len()).find(|&at| lap[at].goal == first && lap[(at + lap.len() - 1) % lap.len()].goal != first);
    lap.rotate_left(start.unwrap_or(0));
    let spells = lap.chunk_by(|one, other| one.goal == other.goal);
    let lap = spells.map(|spell| (spell[0].goal, spell.iter().map(|turn| turn.action).collect())).collect();
    Some(Cycle { kind: wanted.0, lap, example })
}
