//! From a mind to its snapshot and back. Nothing else that saves or reloads knows a mind's lasting fields.

use alloc::vec;
use alloc::vec::Vec;

use super::Translation;
use super::snapshot::{self as saved, Running, Snapshot};
use crate::agent::{Awaited, Failure, FilterState, Mark, Run, Timer, Trace};
use crate::{AgentId, Archetype, Capacity, Level, Mind, Value};

const MARKS: [Mark; 4] = [Mark::Known, Mark::Foreseen, Mark::Outscored, Mark::Candidate];

impl Snapshot {
    pub(crate) fn of(mind: &Mind, archetype: &Archetype) -> Self {
        let (facts, wiring) = (archetype.facts(), archetype.wiring());
        let filters = wiring.filters.iter().filter_map(|filter| {
            let FilterState { has_sampled, moving, pending, sample, stepped } = mind.filter_state(filter);
            has_sampled.then_some(saved::Filter { fact: filter.fact.index, moving, pending, sample, stepped })
        });
        let trail = wiring.trailed.iter().filter_map(|&fact| {
            let Trace { before, after, role } = mind.trace(wiring, &archetype[fact])?;
            Some(saved::Trace { fact: fact.index, before: before.into(), after: after.into(), role: role.into() })
        });
        let marked = |mark| archetype.goals().iter().filter(move |goal| mind.has_mark(goal.id, mark));
        let failures = mind.failures.0.iter().map(|it| saved::Failure {
            action: it.action,
            target: it.target,
            goal: it.goal,
            doublings: it.doublings,
            avoided: it.avoided,
            is_past: it.is_past,
            has_interrupted: it.has_interrupted,
            starves: it.starves,
            cut_off: it.cut_off,
        });
        let awaited = mind.awaited().iter().map(|it| saved::Awaited {
            fact: it.fact.index,
            before: it.before.into(),
            expected: it.expected.into(),
            level: it.level.into(),
        });
        Self {
            facts: facts.iter().map(|fact| fact.read(&mind.state.words).into()).collect(),
            filters: filters.collect(),
            awake: mind.awake.map(Into::into),
            goal: mind.goal,
            goal_level: mind.goal_level.into(),
            said_no_plan: mind.said_no_plan,
            step_succeeded: mind.step_succeeded,
            plan: mind.plan.clone(),
            run: mind.running.then(|| Running::of(mind)),
            runs: mind.run.serial,
            wary: mind.wary,
            may_leave: mind.may_leave,
            times_asked: mind.times_asked,
            steps_awaited: mind.steps_awaited,
            paused: mind.paused,
            trail: trail.collect(),
            marks: MARKS.map(|mark| marked(mark).map(|goal| goal.id.index as u16).collect()),
            failures: failures.collect(),
            awaited: awaited.collect(),
            deadlines: mind.deadlines.iter().map(|(timer, end)| (timer.into(), end)).collect(),
            decisions: mind.decisions,
            searches: mind.searches,
        }
    }

    /// The same agent in another archetype. Its action goes on if that archetype could have started it too.
    pub(crate) fn carry(&self, translation: &mut Translation<'_>, id: AgentId, capacity: &Capacity) -> Mind {
        let mut mind = Mind::new(translation.to, id, capacity);
        self.carry_facts(translation, &mut mind);
        self.carry_filters(translation, &mut mind);
        self.carry_trail(translation, &mut mind);
        self.carry_timers(translation, &mut mind);
        (mind.wary, mind.may_leave, mind.times_asked) = (self.wary, self.may_leave, self.times_asked);
        (mind.awake, mind.goal_level, mind.run.serial) =
            (self.awake.map(Into::into), self.goal_level.into(), self.runs);
        (mind.said_no_plan, mind.step_succeeded) = (self.said_no_plan, self.step_succeeded);
        (mind.decisions, mind.searches) = (self.decisions, self.searches);
        mind.goal = self.goal.and_then(|goal| translation.goal(goal)).map(|goal| goal.index as u16);
        if mind.goal.is_none() {
            mind.forget_goal(translation.to.wiring());
        }
        mind.plan.extend(self.plan.iter().map_while(|&step| translation.action(step)).map(|step| step.index));
        if self.run.as_ref().is_some_and(|run| !run.resume(translation, &mut mind)) {
            mind.plan.clear();
            mind.may_leave = true;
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
    }

    fn carry_filters(&self, translation: &Translation<'_>, mind: &mut Mind) {
        for &saved::Filter { fact: old, moving, pending, sample, stepped } in &self.filters {
            let Some((fact, value)) = translation.value(old, Value::Scalar(sample)) else { continue };
            let sample = fact.bounded(value).number().unwrap_or_default();
            match translation.to.wiring().filter(fact.id) {
                Some(filter) => {
                    mind.set_filter_state(filter, FilterState { has_sampled: true, moving, pending, sample, stepped });
                }
                // The filter is gone, and the value would stay short of the last sample for good.
                None if moving || pending => translation.to.store_all(&[(fact.id, value)], &mut mind.state.words),
                None => {}
            }
        }
    }

    fn carry_trail(&self, translation: &Translation<'_>, mind: &mut Mind) {
        mind.steps_awaited = self.steps_awaited;
        mind.paused = self.paused.and_then(|goal| translation.goal(goal)).map(|goal| goal.index as u16);
        for it in &self.trail {
            if let [Some((fact, before)), Some((_, after))] =
                [it.before, it.after].map(|value| translation.value(it.fact, value.into()))
            {
                mind.set_trace(translation.to.wiring(), fact, Trace { before, after, role: it.role.into() });
            }
        }
        for (mark, goals) in MARKS.into_iter().zip(&self.marks) {
            goals.iter().filter_map(|&old| translation.goal(old)).for_each(|goal| mind.set_mark(goal, mark, true));
        }
    }

    fn carry_timers(&self, translation: &Translation<'_>, mind: &mut Mind) {
        let action = |old| translation.action(old).map(|action| action.index);
        let goal = |old| translation.goal(old).map(|goal| goal.index as u16);
        mind.failures.0.extend(self.failures.iter().filter_map(|it| {
            Some(Failure {
                action: action(it.action)?,
                target: it.target,
                goal: it.goal.and_then(goal),
                doublings: it.doublings,
                avoided: it.avoided,
                is_past: it.is_past,
                has_interrupted: it.has_interrupted,
                starves: it.starves,
                cut_off: it.cut_off.and_then(action),
            })
        }));
        for it in &self.awaited {
            if let [Some((fact, before)), Some((_, expected))] =
                [it.before, it.expected].map(|value| translation.value(it.fact, value.into()))
                && !fact.lag.is_zero()
                && self.deadlines.iter().any(|&(timer, _)| Timer::from(timer) == Timer::Lag(it.fact))
            {
                let (before, expected) = (fact.bounded(before), fact.bounded(expected));
                mind.extras_mut().awaited.push(Awaited { fact: fact.id, before, expected, level: it.level.into() });
            }
        }
        for &(timer, end) in &self.deadlines {
            let timer = match timer.into() {
                Timer::Rest(old) => action(old).map(Timer::Rest),
                Timer::ActionOff(old) => action(old).map(Timer::ActionOff),
                Timer::LeftAction(old) => action(old).map(Timer::LeftAction),
                Timer::GoalOff(old) => goal(old).map(Timer::GoalOff),
                Timer::Absent(old) => goal(old).map(Timer::Absent),
                Timer::LeftGoal(old) => goal(old).map(Timer::LeftGoal),
                Timer::Lag(old) => translation.fact(old).map(|fact| Timer::Lag(fact.id.index)),
                timer @ (Timer::Sensors
                | Timer::Filters
                | Timer::Hold
                | Timer::AskAgain
                | Timer::LeftTarget(_)
                | Timer::TargetStays(_)) => Some(timer),
            };
            timer.into_iter().for_each(|timer| mind.deadlines.set(timer, end));
        }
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
        let at_start = mind.note_start();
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
