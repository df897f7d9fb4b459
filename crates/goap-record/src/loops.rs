//! What counts as a loop, in a recording and in a simulation alike.

use std::collections::{BTreeMap, BTreeSet};

use goap_core::definition::{ActionDef, Change, GoalDef};
use goap_core::{ActionId, Event, FactId, GoalId, Mind, Observation, Outcome, Source, State, Value};

/// Finds one agent's loops: returns to a goal after a round of work that changed nothing.
///
/// Events alone cannot tell a loop from work, since that depends on who wrote each fact. So an
/// [`Observer`](goap_core::Observer) owns the counter, and passes every observation on to it.
///
/// A loop is counted when a goal is adopted again, and all of these hold for the time since its last adoption:
///
/// 1. Another goal was active, some action succeeded, and none failed or was interrupted.
/// 2. Every fact that those actions write has its earlier value.
/// 3. The game changed none of those facts, nor any that the `when`, `wants` or score of those goals reads. A change by
///    a sensor, a filter or the squad is the game's.
/// 4. No action did unseen work, which is an effect on a `sensed` fact. It is not taken for work if the action also
///    sets an unsensed fact that one of those goals wants, without requiring that fact.
///
/// The other goals' adoptions are then forgotten, so a round counts once. A reload or a restored save forgets them all.
#[derive(Debug, Default)]
pub struct LoopCounter {
    count: u64,
    /// How many adoptions there have been. All that happens is dated by this number.
    now: u64,
    /// Adoptions before this date begin no loop.
    forgotten_before: u64,
    /// Each goal's latest adoption.
    adoptions: Vec<Adoption>,
    /// The date of each action's latest success.
    successes: BTreeMap<ActionId, u64>,
    /// The facts that have been written since the first adoption. The others are as any adoption found them.
    written: BTreeMap<FactId, Written>,
}

#[derive(Debug)]
struct Adoption {
    goal: GoalId,
    date: u64,
    state: State,
}

#[derive(Debug)]
struct Written {
    value: Value,
    /// The date on which something other than the agent's own effects last changed it.
    changed_by_game: u64,
}

impl LoopCounter {
    /// How many loops there have been.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Takes in an observation. If that closes a loop, gives its goals, from the one that was adopted again.
    #[inline]
    pub fn observe(&mut self, mind: &Mind, observation: &Observation<'_>) -> Option<Vec<GoalId>> {
        match *observation {
            Observation::Wrote { raw, source, .. } => self.wrote(mind, raw, source),
            Observation::Event(Event::GoalChanged { to: Some(goal), .. }) => return self.adopted(mind, goal.id),
            Observation::Event(Event::ActionEnded { step, outcome: Outcome::Succeeded }) => {
                self.successes.insert(step.action().id, self.now);
            }
            Observation::Event(Event::ActionEnded { .. }) => self.forgotten_before = self.now + 1,
            Observation::Reloaded => self.reset(),
            _ => {}
        }
        None
    }

    fn reset(&mut self) {
        *self = Self { count: self.count, ..Self::default() };
    }

    fn wrote(&mut self, mind: &Mind, raw: &[(FactId, Value)], source: Source) {
        let definition = mind.definition();
        let Some(earlier) = self.adoptions.first().filter(|it| it.state.definition().is(definition)) else { return };
        let mut note = |fact| {
            let unwritten = || Written { value: earlier.state.value(fact), changed_by_game: 0 };
            let (written, value) = (self.written.entry(fact).or_insert_with(unwritten), mind.state().value(fact));
            if std::mem::replace(&mut written.value, value) != value && source != Source::Effect {
                written.changed_by_game = self.now;
            }
        };
        for &(fact, _) in raw {
            note(fact);
            definition.latches_of(&definition[fact]).for_each(|latch| note(latch.output));
        }
    }

    fn adopted(&mut self, mind: &Mind, goal: GoalId) -> Option<Vec<GoalId>> {
        // A game may hand an observer on to an agent of another archetype.
        if self.adoptions.first().is_some_and(|it| !it.state.definition().is(mind.definition())) {
            self.reset();
        }
        self.now += 1;
        let Some(position) = self.adoptions.iter().position(|it| it.goal == goal) else {
            self.adoptions.push(Adoption { goal, date: self.now, state: mind.state().clone() });
            return None;
        };
        let goals = self.loop_since(&self.adoptions[position], mind.state());
        if goals.is_some() {
            self.count += 1;
            self.forgotten_before = self.now;
        }
        self.adoptions[position].date = self.now;
        self.adoptions[position].state.clone_from(mind.state());
        goals
    }

    fn loop_since(&self, last: &Adoption, state: &State) -> Option<Vec<GoalId>> {
        let another_goal_was_active = last.date + 1 < self.now;
        if last.date < self.forgotten_before || !another_goal_was_active {
            return None;
        }
        let definition = state.definition();
        let actions = || self.successes.iter().filter(|(_, date)| **date >= last.date).map(|(&id, _)| &definition[id]);
        actions().next()?;

        let game_changed = |fact| self.written.get(&fact).is_some_and(|it| it.changed_by_game >= last.date);
        let is_as_before = |fact| state.value(fact) == last.state.value(fact) && !game_changed(fact);
        if !actions().flat_map(ActionDef::written_facts).all(is_as_before) {
            return None;
        }

        let mut adoptions = Vec::from_iter(self.adoptions.iter().filter(|it| it.date >= last.date));
        adoptions.sort_by_key(|it| it.date);
        let goals = || adoptions.iter().map(|it| -> &GoalDef { &definition[it.goal] });
        let (mut was_prompted, mut wanted) = (false, BTreeSet::new());
        for goal in goals() {
            goal.for_each_read(&mut |fact| was_prompted |= game_changed(fact));
            goal.wants.for_each_fact(&mut |fact| _ = wanted.insert(fact));
        }

        // An effect on a sensed fact may be real work that no fact records. It is no excuse for an action that also
        // overwrites what one of the goals wants, unless the action uses that up, as a shot does a loaded gun.
        let did_unseen_work = |action: &ActionDef| {
            let mut required = Vec::new();
            action.requires.for_each_fact(&mut |fact| required.push(fact));
            let mut set = action.effects.iter().filter(|it| it.change != Change::Add).map(|it| it.fact);
            action.written_facts().any(|fact| definition[fact].sensed)
                && !set.any(|fact| !definition[fact].sensed && wanted.contains(&fact) && !required.contains(&fact))
        };
        (!was_prompted && !actions().any(did_unseen_work)).then(|| goals().map(|goal| goal.id).collect())
    }
}
