//! A mind without its archetype's layout.

use alloc::vec;
use alloc::vec::Vec;

use super::Translation;
use crate::agent::{Awaited, Rest, Run};
use crate::{AgentId, Capacity, Level, Mind, Status, Toggle, Value};

/// All that an agent's behaviour depends on, by positions in a list of [`Names`](super::Names).
///
/// This is version 1 of the save format: no field of it, or of a type in it, may change. It may come from a file, so
/// nothing in it is trusted.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Portrait {
    facts: Vec<Value>,
    /// The facts whose filter has had a sample.
    sampled: Vec<u32>,
    awake: Option<Level>,
    goal: Option<u16>,
    goal_level: Level,
    said_no_plan: bool,
    step_succeeded: bool,
    plan: Vec<u32>,
    /// Of the plan's first action.
    run: Option<Running>,
    runs: u32,
    rests: Vec<Rest>,
    disabled_actions: Vec<(u32, u64)>,
    disabled_goals: Vec<(u16, u64)>,
    awaited: Vec<Awaited<u32>>,
    polled: Option<u64>,
    decisions: u64,
    searches: u64,
}

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Running {
    started: u64,
    reported: Status,
    /// The facts that have changed since it started, as they were then.
    at_start: Vec<(u32, Value)>,
    computed: Vec<(u32, Value)>,
}

impl Portrait {
    pub(crate) fn of(mind: &Mind) -> Self {
        let facts = mind.definition().facts();
        let (mut disabled_actions, mut disabled_goals) = (vec![], vec![]);
        for &(what, until) in mind.disabled() {
            match what {
                Toggle::Action(action) => disabled_actions.push((action.index, until)),
                Toggle::Goal(goal) => disabled_goals.push((goal.index as u16, until)),
            }
        }
        let awaited = mind.extras.iter().flat_map(|extras| &extras.awaited);
        Self {
            facts: facts.iter().map(|fact| fact.read(&mind.state.words)).collect(),
            sampled: facts.iter().filter(|fact| mind.has_sampled(fact)).map(|fact| fact.id.index).collect(),
            awake: mind.awake,
            goal: mind.goal,
            goal_level: mind.goal_level,
            said_no_plan: mind.said_no_plan,
            step_succeeded: mind.step_succeeded,
            plan: mind.plan.clone(),
            run: mind.running.then(|| Running::of(mind)),
            runs: mind.run.serial,
            rests: mind.rests.entries.clone(),
            disabled_actions,
            disabled_goals,
            awaited: awaited.map(|it| it.of_fact(it.fact.index, it.before, it.expected)).collect(),
            polled: mind.extras.as_ref().and_then(|extras| extras.polled),
            decisions: mind.decisions,
            searches: mind.searches,
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// The same agent in another archetype. Its action goes on if that archetype could have started it too.
    pub(crate) fn carry(&self, translation: &mut Translation<'_>, id: AgentId, capacity: &Capacity) -> Mind {
        let mut mind = Mind::new(translation.to, id, capacity);
        self.carry_facts(translation, &mut mind);
        self.carry_timers(translation, &mut mind);
        (mind.awake, mind.goal_level, mind.run.serial) = (self.awake, self.goal_level, self.runs);
        (mind.said_no_plan, mind.step_succeeded) = (self.said_no_plan, self.step_succeeded);
        (mind.decisions, mind.searches) = (self.decisions, self.searches);
        mind.goal = self.goal.and_then(|goal| translation.goal(goal)).map(|goal| goal.index as u16);
        mind.plan.extend(self.plan.iter().map_while(|&step| translation.action(step)).map(|step| step.index));
        if self.run.as_ref().is_some_and(|run| !run.resume(translation, &mut mind)) {
            mind.plan.clear();
            mind.wake(Level::Normal);
        }
        mind
    }

    fn carry_facts(&self, translation: &mut Translation<'_>, mind: &mut Mind) {
        let (to, words) = (translation.to, &mut mind.state.words);
        let mut carried = vec![false; to.facts().len()];
        for (old, &value) in (0..).zip(&self.facts) {
            if let Some((fact, value)) = translation.kept_value(old, value) {
                fact.store(value, words);
                carried[fact.id.index()] = true;
            }
        }
        // A new latch has missed the writes to its source.
        for latch in to.latches().iter().filter(|latch| carried[latch.source.index()] && !carried[latch.output.index()])
        {
            let output = &to[latch.output];
            output.store(
                Value::Bool(latch.next(output.initial == Value::Bool(true), to.number(latch.source, words))),
                words,
            );
        }
        let sampled = self.sampled.iter().filter_map(|&old| translation.fact(old));
        sampled.filter(|fact| carried[fact.id.index()]).for_each(|fact| mind.note_sample(fact));
    }

    fn carry_timers(&self, translation: &Translation<'_>, mind: &mut Mind) {
        let rests =
            self.rests.iter().filter_map(|&rest| Some(Rest { action: translation.action(rest.action)?.index, ..rest }));
        mind.rests.entries.extend(rests);

        let actions =
            self.disabled_actions.iter().filter_map(|&(old, until)| Some((translation.action(old)?.into(), until)));
        let goals = self.disabled_goals.iter().filter_map(|&(old, until)| Some((translation.goal(old)?.into(), until)));
        actions.chain(goals).for_each(|disabled| mind.extras_mut().disabled.push(disabled));

        let Some(extras) = &mut mind.extras else { return };
        extras.disabled.sort_unstable();
        extras.polled = self.polled;
        extras.awaited.extend(self.awaited.iter().filter_map(|it| {
            let ((fact, before), (_, expected)) =
                (translation.value(it.fact, it.before)?, translation.value(it.fact, it.expected)?);
            (!fact.lag.is_zero()).then(|| it.of_fact(fact.id, fact.bounded(before), fact.bounded(expected)))
        }));
    }
}

impl Running {
    fn of(mind: &Mind) -> Self {
        let then = mind.definition().facts().iter().map(|fact| (fact, fact.read(mind.at_start())));
        let changed = then.filter(|(fact, then)| fact.read(&mind.state.words) != *then);
        Self {
            started: mind.run.started,
            reported: mind.reported,
            at_start: changed.map(|(fact, then)| (fact.id.index, then)).collect(),
            computed: mind.computed().iter().map(|&(fact, value)| (fact.index, value)).collect(),
        }
    }

    /// Makes the plan's first action run, if it still fits.
    fn resume(&self, translation: &Translation<'_>, mind: &mut Mind) -> bool {
        let Some(action) = mind.plan.first().map(|&action| &translation.to.actions()[action as usize]) else {
            return false;
        };
        let carry = |&(old, value): &(u32, Value)| translation.value(old, value);
        let at_start = &mut mind.history[..mind.state.words.len()];
        at_start.copy_from_slice(&mind.state.words);
        self.at_start.iter().filter_map(carry).for_each(|(fact, value)| fact.store(value, at_start));
        if action.try_in(translation.to, at_start, &mut Vec::new()).is_none() {
            return false;
        }
        for (fact, value) in self.computed.iter().filter_map(carry) {
            if action.hook.as_ref().is_some_and(|hook| hook.writes.contains(&fact.id)) {
                mind.extras_mut().computed.push((fact.id, fact.bounded(value)));
            }
        }
        mind.run = Run { action: action.id.index, started: self.started, ..mind.run };
        (mind.running, mind.reported) = (true, self.reported);
        true
    }
}
