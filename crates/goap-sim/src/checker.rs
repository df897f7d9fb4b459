//! Counts what agents do, and holds it against the expectations.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;
use std::time::Duration;

use goap_core::{Event, Mind, Outcome, State};
use goap_schema::quoted;
use goap_schema::scenario::{Expect, Final, Test};

use crate::flaps::FlapDetector;
use crate::job::Job;
use crate::report::Totals;
use crate::timeline::Timeline;
use crate::{Count, GoalChange, Miss};

const WORST_KEPT: usize = 100;

/// One expectation. They sort in the order of reports.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Check {
    Goals,
    Actions,
    /// A position in [`Expect::counts`].
    Count(usize),
    Final,
}

/// What some batches of a run came to.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) totals: Totals,
    pub(crate) misses: BTreeMap<Check, Miss>,
    /// Agent 0's last state and timeline.
    pub(crate) first_agent: Option<(State, Vec<GoalChange>)>,
    /// The agents with the most flaps and loops, worst first: how many of those each has, and its number.
    pub(crate) worst: Vec<(Reverse<u64>, u32)>,
}

impl Tally {
    pub(crate) fn add(&mut self, other: Self) {
        self.totals.add(&other.totals);
        other.misses.into_iter().for_each(|(check, miss)| self.add_miss(check, miss));
        self.first_agent = self.first_agent.take().or(other.first_agent);
        self.worst.extend(other.worst);
        self.worst.sort();
        self.worst.truncate(WORST_KEPT);
    }

    fn add_miss(&mut self, check: Check, miss: Miss) {
        match self.misses.entry(check) {
            Entry::Vacant(entry) => drop(entry.insert(miss)),
            Entry::Occupied(mut entry) => {
                let agents = entry.get().agents + miss.agents;
                if miss.agent < entry.get().agent {
                    entry.insert(miss);
                }
                entry.get_mut().agents = agents;
            }
        }
    }
}

/// One agent's history, as far as counting needs it.
#[derive(Default)]
struct History {
    counts: [u64; Count::ALL.len()],
    goals_adopted: u64,
    dropped_since_success: u64,
    detector: FlapDetector<u32>,
    missed: Vec<Check>,
}

/// Watches one batch.
pub(crate) struct Checker<'j> {
    job: &'j Job<'j>,
    expect: &'j Expect,
    first: u32,
    histories: Vec<History>,
    timeline: Timeline,
    tally: Tally,
    pub(crate) tick: u64,
    pub(crate) now: Duration,
}

impl<'j> Checker<'j> {
    pub(crate) fn new(job: &'j Job<'j>, agents: Range<u32>) -> Self {
        Self {
            job,
            expect: &job.run.script.expect,
            first: agents.start,
            histories: agents.map(|_| History::default()).collect(),
            timeline: Timeline::new(job.setup.ticks()),
            tally: Tally::default(),
            tick: 0,
            now: Duration::ZERO,
        }
    }

    /// The agent's index in the whole run.
    #[inline]
    pub(crate) fn number_of(&self, mind: &Mind) -> u32 {
        self.first + mind.id().index() as u32
    }

    pub(crate) fn on_event(&mut self, mind: &Mind, event: Event<'_>) {
        match event {
            Event::ActionStarted { step } => self.action_started(mind, &step.action().name, step.action().id.index()),
            Event::ActionEnded { outcome: Outcome::Succeeded, .. } => {
                let (history, totals) = (&mut self.histories[mind.id().index()], &mut self.tally.totals);
                totals.dropped_since_success -= std::mem::take(&mut history.dropped_since_success);
                totals.last_success = self.now;
                self.count(mind, Count::ActionsSucceeded);
            }
            Event::ActionEnded { outcome: Outcome::Failed, .. } => self.count(mind, Count::ActionsFailed),
            Event::ActionEnded { step, outcome: Outcome::Interrupted } => {
                let key = self.job.key(&step.action().name, step.action().id.index());
                let history = &mut self.histories[mind.id().index()];
                history.detector.interrupt(key, self.now);
                history.dropped_since_success += 1;
                self.tally.totals.dropped_since_success += 1;
                self.count(mind, Count::ActionsInterrupted);
            }
            Event::GoalChanged { to, .. } => {
                if self.number_of(mind) == 0 {
                    self.timeline.note(self.tick, to.map(|goal| &*goal.name));
                }
                to.into_iter().for_each(|goal| self.goal_adopted(mind, &goal.name, goal.id.index()));
            }
            Event::NoPlan { .. } => self.count(mind, Count::NoPlans),
            _ => {}
        }
    }

    fn action_started(&mut self, mind: &Mind, name: &str, index: usize) {
        let history = &mut self.histories[mind.id().index()];
        let earlier = history.counts[Count::ActionsStarted as usize];
        if history.detector.start(&self.job.key(name, index), self.now, self.job.setup.flap_window) {
            self.count(mind, Count::Flaps);
        }
        self.count(mind, Count::ActionsStarted);
        self.check_item(mind, Check::Actions, earlier, Some(name));
    }

    fn goal_adopted(&mut self, mind: &Mind, name: &str, index: usize) {
        let (history, key) = (&mut self.histories[mind.id().index()], self.job.key(name, index));
        let earlier = history.goals_adopted;
        history.goals_adopted += 1;
        if history.detector.adopt(key) {
            self.count(mind, Count::GoalSwitches);
        }
        self.check_item(mind, Check::Goals, earlier, Some(name));
    }

    /// Brings an agent's count of loops up to its total so far.
    pub(crate) fn count_loops(&mut self, mind: &Mind, total: u64) {
        for _ in self.histories[mind.id().index()].counts[Count::Loops as usize]..total {
            self.count(mind, Count::Loops);
        }
    }

    fn count(&mut self, mind: &Mind, count: Count) {
        let total = &mut self.histories[mind.id().index()].counts[count as usize];
        *total += 1;
        let total = *total;
        for (position, (counted, tests)) in self.expect.counts.iter().enumerate() {
            if *counted == count && tests.iter().any(|test| test.is_exceeded_by(total)) {
                self.miss_count(mind, position);
            }
        }
    }

    /// Holds what came after so many `earlier` goals or actions against the expected list. `None` is the end.
    fn check_item(&mut self, mind: &Mind, check: Check, earlier: u64, got: Option<&str>) {
        let (key, list) = match check {
            Check::Goals => ("goals", &self.expect.goals),
            _ => ("actions", &self.expect.actions),
        };
        let Some(list) = list else { return };
        let expected = usize::try_from(earlier).ok().and_then(|position| list.get(position)).map(String::as_str);
        if expected != got {
            self.miss(mind, check, key, || {
                let expected = match (expected, earlier) {
                    (Some(name), _) => format!("{} as number {}", quoted(name), earlier + 1),
                    (None, 0) => "none".into(),
                    (None, _) => format!("no more after the first {earlier}"),
                };
                [expected, got.map_or("no more".into(), quoted)]
            });
        }
    }

    /// What the count came to is filled in at the end.
    fn miss_count(&mut self, mind: &Mind, position: usize) {
        let (count, tests) = &self.expect.counts[position];
        let expected = || Vec::from_iter(tests.iter().map(Test::to_string)).join(" and ");
        self.miss(mind, Check::Count(position), count.name(), || [expected(), String::new()]);
    }

    /// Notes a miss, once for each agent. `words` gives what was expected and what happened.
    fn miss(&mut self, mind: &Mind, check: Check, expectation: &'static str, words: impl FnOnce() -> [String; 2]) {
        let (agent, history) = (self.number_of(mind), &mut self.histories[mind.id().index()]);
        if history.missed.contains(&check) {
            return;
        }
        history.missed.push(check);
        if let Some(known) = self.tally.misses.get_mut(&check).filter(|known| known.agent < agent) {
            known.agents += 1;
            return;
        }
        let ([expected, got], state) = (words(), mind.state().clone());
        let miss = Miss { expectation, expected, got, agent, agents: 1, tick: self.tick, time: self.now, state };
        self.tally.add_miss(check, miss);
    }

    /// Checks what can only be known after the last tick.
    pub(crate) fn finish<'m>(mut self, minds: impl Iterator<Item = &'m Mind>) -> Tally {
        for mind in minds {
            let History { counts, goals_adopted, .. } = self.histories[mind.id().index()];
            self.tally.totals.add(&Totals {
                counts,
                decisions: mind.decisions(),
                searches: mind.searches(),
                ..Totals::default()
            });
            let faults = counts[Count::Flaps as usize] + counts[Count::Loops as usize];
            self.tally.worst.push((Reverse(faults), self.number_of(mind)));
            self.check_item(mind, Check::Goals, goals_adopted, None);
            self.check_item(mind, Check::Actions, counts[Count::ActionsStarted as usize], None);
            for (position, (count, tests)) in self.expect.counts.iter().enumerate() {
                if !tests.iter().all(|test| test.passes(counts[*count as usize])) {
                    self.miss_count(mind, position);
                }
            }
            if let Some(last) = self.expect.last_state.as_ref().filter(|last| !mind.state().holds(&last.condition)) {
                self.miss(mind, Check::Final, "final", || [last.text.clone(), facts_in(last, mind.state())]);
            }
            if self.number_of(mind) == 0 {
                self.tally.first_agent = Some((mind.state().clone(), std::mem::take(&mut self.timeline.changes)));
            }
        }
        for (check, miss) in &mut self.tally.misses {
            if let Check::Count(position) = *check {
                let count = self.expect.counts[position].0;
                miss.got = self.histories[(miss.agent - self.first) as usize].counts[count as usize].to_string();
            }
        }
        self.tally
    }
}

/// The values of the facts that a condition reads, in the form of a file.
fn facts_in(last: &Final, state: &State) -> String {
    let (mut seen, mut entries) = (std::collections::HashSet::new(), Vec::new());
    last.condition.for_each_fact(&mut |id| {
        let fact = &state.definition()[id];
        if seen.insert(id) {
            entries.push(format!("{}: {}", quoted(&fact.name), fact.literal(state.value(id))));
        }
    });
    format!("{{ {} }}", entries.join(", "))
}
