//! From a mind to its snapshot and back. Nothing else that saves or reloads knows a mind's lasting fields.

use alloc::vec;
use alloc::vec::Vec;

use super::Translation;
use super::snapshot::{self as saved, Running, Snapshot};
use crate::agent::{Awaited, Rest, Run};
use crate::{AgentId, Capacity, Level, Mind, Toggle, Value};

impl Snapshot {
    pub(crate) fn of(mind: &Mind) -> Self {
        let facts = mind.definition().facts();
        let (mut disabled_actions, mut disabled_goals) = (vec![], vec![]);
        for &(what, until) in mind.disabled() {
            match what {
                Toggle::Action(action) => disabled_actions.push((action.index, until)),
                Toggle::Goal(goal) => disabled_goals.push((goal.index as u16, until)),
            }
        }
        let rest = |&Rest { action, failures, avoided, resting, until }: &Rest| saved::Rest {
            action,
            failures,
            avoided,
            resting,
            until,
        };
        let awaited = mind.extras.iter().flat_map(|extras| &extras.awaited).map(|it| saved::Awaited {
            fact: it.fact.index,
            before: it.before.into(),
            expected: it.expected.into(),
            until: it.until,
            level: it.level.into(),
        });
        Self {
            facts: facts.iter().map(|fact| fact.read(&mind.state.words).into()).collect(),
            sampled: facts.iter().filter(|fact| mind.has_sampled(fact)).map(|fact| fact.id.index).collect(),
            awake: mind.awake.map(Into::into),
            goal: mind.goal,
            goal_level: mind.goal_level.into(),
            said_no_plan: mind.said_no_plan,
            step_succeeded: mind.step_succeeded,
            plan: mind.plan.clone(),
            run: mind.running.then(|| Running::of(mind)),
            runs: mind.run.serial,
            rests: mind.rests.entries.iter().map(rest).collect(),
            disabled_actions,
            disabled_goals,
            awaited: awaited.collect(),
            polled: mind.extras.as_ref().and_then(|extras| extras.polled),
            decisions: mind.decisions,
            searches: mind.searches,
        }
    }

    /// The same agent in another archetype. Its action goes on if that archetype could have started it too.
    pub(crate) fn carry(&self, translation: &mut Translation<'_>, id: AgentId, capacity: &Capacity) -> Mind {
        let mut mind = Mind::new(translation.to, id, capacity);
        self.carry_facts(translation, &mut mind);
        self.carry_timers(translation, &mut mind);
        (mind.awake, mind.goal_level, mind.run.serial) =
            (self.awake.map(Into::into), self.goal_level.into(), self.runs);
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
            if let Some((fact, value)) = translation.kept_value(old, value.into()) {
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
        let rests = self.rests.iter().filter_map(|&saved::Rest { action, failures, avoided, resting, until }| {
            Some(Rest { action: translation.action(action)?.index, failures, avoided, resting, until })
        });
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
                (translation.value(it.fact, it.before.into())?, translation.value(it.fact, it.expected.into())?);
            (!fact.lag.is_zero()).then(|| Awaited {
                fact: fact.id,
                before: fact.bounded(before),
                expected: fact.bounded(expected),
                until: it.until,
                level: it.level.into(),
            })
        }));
    }
}

impl Running {
    fn of(mind: &Mind) -> Self {
        let then = mind.definition().facts().iter().map(|fact| (fact, fact.read(mind.at_start())));
        let changed = then.filter(|(fact, then)| fact.read(&mind.state.words) != *then);
        Self {
            started: mind.run.started,
            reported: mind.reported.into(),
            at_start: changed.map(|(fact, then)| (fact.id.index, then.into())).collect(),
            computed: mind.computed().iter().map(|&(fact, value)| (fact.index, value.into())).collect(),
        }
    }

    /// Makes the plan's first action run, if it still fits.
    fn resume(&self, translation: &Translation<'_>, mind: &mut Mind) -> bool {
        let Some(action) = mind.plan.first().map(|&action| &translation.to.actions()[action as usize]) else {
            return false;
        };
        let carry = |&(old, value): &(u32, saved::Value)| translation.value(old, value.into());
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
        (mind.running, mind.reported) = (true, self.reported.into());
        true
    }
}
