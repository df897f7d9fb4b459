//! Leaves a real agent alone in each state, lets every action succeed, and watches for it to repeat itself.
//!
//! A run ends where it meets an earlier one, so the work grows with the states and not with the length of the runs.
//! Threads go in waves and see only earlier waves' runs and their own, which keeps the result free of their timing.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::time::Duration;

use goap_core::{ActionId, Agent, Archetype, GoalId, Mind, Moment, Observation, Observer, Planner, State, Status};
use goap_record::LoopCounter;
use rayon::prelude::*;

use crate::intent::put_in;
use crate::pass::Pass;
use crate::states::{StateMaker, write};
use crate::{Doubt, Options, Values, example};

/// Where the survey is no proof anyway, so many runs are made, each of at most so many steps.
const SAMPLED_RUNS: u32 = 2048;
const SHORT_RUN: usize = 1024;
const RUNS_PER_THREAD: u32 = 256;
const RUNS_PER_WAVE: u32 = 32 * RUNS_PER_THREAD;
/// Longer than any commit time or lag.
pub(super) const TICK: Duration = Duration::from_secs(3600);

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
type LoopKey = (CycleKind, Vec<GoalId>);

/// One action that an agent started.
#[derive(Clone, Copy, PartialEq)]
struct Turn {
    situation: u64,
    goal: GoalId,
    action: ActionId,
    ends_plan: bool,
    /// Whether the goal's `when` held after it, and whether its `wants` did.
    keeps_when: bool,
    meets_goal: bool,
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

pub(super) fn find(maker: &StateMaker<'_>, options: &Options<'_>) -> (Vec<Cycle>, Option<Doubt>) {
    let space = maker.space;
    if maker.archetype.goals().len() < 2 {
        return (Vec::new(), None);
    }
    let runs = if space.is_whole() { space.rows } else { space.rows.min(SAMPLED_RUNS) };
    let longest = if space.is_whole() { 4 * space.rows as usize + 100_000 } else { SHORT_RUN };
    let pass = Pass::new("looking for loops", runs, options);
    let (mut earlier, mut doubt) = (HashSet::new(), None);
    let mut shortest: BTreeMap<LoopKey, (usize, u32)> = BTreeMap::new();
    for wave in waves(runs) {
        let most_steps = if doubt.is_some() { SHORT_RUN } else { longest };

        let parts = pass.run_part(wave, RUNS_PER_THREAD, |turns| {
            Part::of(maker, turns.map(|turn| space.scattered(turn)), &earlier, most_steps)
        });
        for part in parts {
            earlier.extend(part.visited.into_keys());
            doubt = doubt.or((part.cut_short > 0).then_some(Doubt::LongRun(most_steps)));
            for (loop_key, found) in part.laps {
                shortest.entry(loop_key).and_modify(|best| *best = found.min(*best)).or_insert(found);
            }
        }
    }
    let keys = shortest.into_par_iter();
    let mut cycles: Vec<_> = keys.filter_map(|(loop_key, (_, row))| describe(maker, &loop_key, row, longest)).collect();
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
    laps: Vec<(LoopKey, (usize, u32))>,
    cut_short: usize,
}

impl Part {
    fn of(maker: &StateMaker<'_>, rows: impl Iterator<Item = u32>, earlier: &HashSet<u64>, most_steps: usize) -> Self {
        let (mut runner, mut current) = (Runner::new(maker), maker.blank());
        let (mut laps, mut cut_short) = (Vec::new(), 0);
        for row in rows {
            maker.set(row, &mut current);
            let steps = if cut_short == 0 { most_steps } else { SHORT_RUN >> cut_short.min(5) };
            match runner.run(&current.writes, earlier, steps) {
                End::Settled => {}
                End::Lap(lap) => laps.extend(runner.loop_key(&lap).map(|loop_key| (loop_key, (lap.turns.len(), row)))),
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
    resets: Values,
    scratch: State,
    /// Each situation that was met, with how many turns of any run had been taken when it last was.
    visited: HashMap<u64, usize>,
    turns: usize,
}

impl<'a> Runner<'a> {
    fn new(maker: &StateMaker<'a>) -> Self {
        let archetype = maker.archetype;
        let ignored = archetype.facts().iter().filter(|fact| !maker.space.influential[fact.id.index()]);
        let resets = ignored.map(|fact| (fact.id, fact.initial)).collect();
        Self {
            archetype,
            planner: Planner::new(),
            resets,
            scratch: State::new(archetype),
            visited: HashMap::new(),
            turns: 0,
        }
    }

    /// A hash of what decides an agent's course from here on.
    fn situation(&mut self, agent: &Agent) -> u64 {
        self.scratch.clone_from(agent.state());
        write(&mut self.scratch, &self.resets);
        let mut hasher = DefaultHasher::new();
        (&self.scratch, agent.goal().map(|goal| goal.id)).hash(&mut hasher);
        agent.plan().for_each(|action| action.id.hash(&mut hasher));
        agent.hash_own_doing(&mut hasher);
        hasher.finish()
    }

    fn run(&mut self, writes: &[Values], earlier: &HashSet<u64>, most_steps: usize) -> End {
        let mut agent = Agent::new(self.archetype);
        for values in writes {
            agent.set_values_unfiltered(values).expect("a space holds only values of its facts");
        }
        let (mut trail, first) = (Vec::<Turn>::new(), self.turns);
        let (mut now, mut just_acted) = (Duration::ZERO, false);
        for _ in 0..most_steps {
            agent.tick(now, &mut self.planner, &mut ());
            now += TICK;
            if let Some(last) = trail.last_mut() {
                let (goal, state) = (&self.archetype[last.goal], agent.state());
                (last.keeps_when, last.meets_goal) = (state.holds(&goal.when), state.holds(&goal.wants));
            }
            // An agent that waits out a lag sleeps for one tick.
            let may_wait = std::mem::replace(&mut just_acted, agent.step().is_some()) && agent.goal().is_some();
            let (Some(step), Some(goal)) = (agent.step(), agent.goal()) else {
                if may_wait || agent.is_awake() { continue } else { return End::Settled }
            };
            let situation = self.situation(&agent);
            if earlier.contains(&situation) {
                return End::Settled;
            }
            let (seen, count) = (*self.visited.entry(situation).or_insert(self.turns), self.turns);
            if seen < first {
                return End::Settled;
            }
            self.visited.insert(situation, count);
            self.turns += 1;
            // An agent may learn from one lap, so it takes two alike to make a loop.
            let length = count - seen;
            if let Some(lead_in) = trail.len().checked_sub(2 * length).filter(|_| length > 0)
                && trail[lead_in..][..length] == trail[lead_in + length..]
            {
                return End::Lap(Lap {
                    turns: trail.split_off(lead_in + length),
                    lead_in,
                    entry: agent.state().clone(),
                });
            }
            let (action, ends_plan) = (step.action().id, agent.plan().len() == 1);
            trail.push(Turn { situation, goal: goal.id, action, ends_plan, keeps_when: true, meets_goal: false });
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

    /// `None` for a lap of one goal, or of a standing goal that does work between the others' chores.
    fn loop_key(&mut self, lap: &Lap) -> Option<LoopKey> {
        let turns = &lap.turns;
        let goals = Vec::from_iter(BTreeSet::from_iter(turns.iter().map(|turn| turn.goal)));
        let has_standing_goal = turns.iter().any(|turn| turn.ends_plan && !turn.meets_goal);
        let dropped = turns.iter().zip(turns.iter().cycle().skip(1)).filter(|(turn, next)| turn.goal != next.goal);
        let cancelled = dropped.filter(|(turn, _)| !turn.ends_plan && !turn.keeps_when).map(|(turn, _)| turn.goal);
        let kind = cancelled.min().map_or(CycleKind::Undo, CycleKind::FalsifiesWhen);
        (goals.len() > 1 && (!has_standing_goal || self.is_counted(lap))).then_some((kind, goals))
    }

    /// Whether the simulator would count a lap among its loops.
    fn is_counted(&mut self, lap: &Lap) -> bool {
        let mut agent = Agent::with(self.archetype, (), Loops::default());
        put_in(&mut agent, &lap.entry);
        // Four laps, with room to wait out a lag after each step.
        (0..8 * lap.turns.len() as u32).any(|tick| {
            agent.tick(TICK * tick, &mut self.planner, &mut ());
            if let Some(step) = agent.step() {
                agent.report(step.ticket(), Status::Succeeded);
            }
            agent.observer().0.count() > 0
        })
    }
}

#[derive(Default)]
struct Loops(LoopCounter);

impl Observer for Loops {
    fn observe(&mut self, mind: &Mind, _: Moment, observation: Observation<'_>) {
        self.0.observe(mind, &observation);
    }
}

fn values(state: &State) -> Values {
    state.definition().facts().iter().map(|fact| (fact.id, state.value(fact.id))).collect()
}

/// Finds a small example for the row that leads into a loop with this key, and runs the lap from there.
fn describe(maker: &StateMaker<'_>, wanted: &LoopKey, row: u32, most_steps: usize) -> Option<Cycle> {
    let (mut runner, mut current) = (Runner::new(maker), maker.blank());
    maker.set(row, &mut current);
    let mut best = runner.run_alone(&current.state, most_steps)?;
    let entry = best.entry.clone();
    let mut does_as_well = |state: &State| {
        let lap = runner.run_alone(state, most_steps).filter(|lap| runner.loop_key(lap).as_ref() == Some(wanted));
        let lap = lap.filter(|lap| lap.turns.len() <= best.turns.len() && lap.lead_in <= best.lead_in);
        lap.map(|lap| best = lap).is_some()
    };
    let start = if entry.holds(&maker.space.given) && does_as_well(&entry) { &entry } else { &current.state };
    let example = example::shrink_values(maker.space, values(start), does_as_well);

    let mut lap = best.turns;
    let first = wanted.1[0];
    let start = (0..lap.len()).find(|&at| lap[at].goal == first && lap[(at + lap.len() - 1) % lap.len()].goal != first);
    lap.rotate_left(start.unwrap_or(0));
    let by_goal = lap.chunk_by(|one, other| one.goal == other.goal);
    let lap = by_goal.map(|turns| (turns[0].goal, turns.iter().map(|turn| turn.action).collect())).collect();
    Some(Cycle { kind: wanted.0, lap, example })
}
