//! An agent of the edited archetype, taken through a recorded one's ticks.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use goap_core::definition::Sensor;
use goap_core::{
    ActionId, Agent, Archetype, FactId, Mind, Moment, Observation, Observer, Planner, Rule, Ruling, Toggle, Value,
    seconds,
};

use super::game::RecordedGame;
use super::tick::{Input, RecordedTick};
use super::{Conduct, Difference, Gap, Replay};
use crate::Decision;
use goap_record::format::{Body, Source, Toggled, Wrote};

/// What the agent does is made into the lines of a recording, so that both sides of a comparison have one form.
#[derive(Default)]
struct ConductLog(Conduct);

impl Observer for ConductLog {
    fn observe(&mut self, mind: &Mind, _: Moment, observation: Observation<'_>) {
        Body::of(mind, observation).into_iter().for_each(|line| self.0.add(line));
    }
}

pub(super) struct Replayer<'a> {
    archetype: &'a Archetype,
    agent: Agent<(), ConductLog>,
    planner: &'a mut Planner,
    game: RecordedGame<'a>,
    /// The actions that are turned off here because the recorded agent's squad had no slot for them.
    crowded_out: BTreeSet<ActionId>,
    /// Until when the game itself has turned each action off.
    turned_off: HashMap<ActionId, Duration>,
    /// The filtered facts that the squad has written. Their filters depend on what the other members did and when, so
    /// they take the values that were recorded.
    shared: BTreeSet<FactId>,
    /// The first tick on which a decision that was put off read a lazy sensor through a filter. A lone agent reads one
    /// only as it decides, so from then on the filter may be a step ahead.
    filter_unsure_from: Option<u64>,
}

impl<'a> Replayer<'a> {
    pub(super) fn new(archetype: &'a Archetype, planner: &'a mut Planner, replay: &'a mut Replay) -> Self {
        Self {
            archetype,
            agent: Agent::with(archetype, (), ConductLog::default()),
            planner,
            game: RecordedGame::new(replay),
            crowded_out: BTreeSet::new(),
            turned_off: HashMap::new(),
            shared: BTreeSet::new(),
            filter_unsure_from: None,
        }
    }

    pub(super) fn play(
        mut self,
        recorded: impl Iterator<Item = RecordedTick>,
        ticks: &mut u64,
    ) -> Result<Option<Difference>, Gap> {
        let (mut overtaken, mut wait_unsure_from) = (false, None);
        for mut tick in recorded {
            self.take_inputs(&mut tick)?;
            let Some(time) = tick.time else { continue };
            let replayed = self.tick(&mut tick, time)?;
            *ticks += 1;
            let is_provisional = tick.conduct.decision.as_ref().is_some_and(|it| it.provisional);
            let one_waits = waits(&tick.conduct) != waits(&replayed);
            if replayed.deeds != tick.conduct.deeds {
                if is_provisional {
                    return Err(Gap::Budget(tick.tick));
                }
                if let Some(earlier) = wait_unsure_from.filter(|_| one_waits) {
                    return Err(Gap::Budget(earlier));
                }
                if tick.decided_twice && is_ruled(&tick.conduct, Ruling::Confirming) {
                    return Err(Gap::SecondChoice(tick.tick));
                }
                if let Some(earlier) = self.filter_unsure_from {
                    return Err(Gap::Budget(earlier));
                }
                // An agent's own doing is judged by the facts at the action's start, which a lone agent cannot always be given.
                let mut decisions = tick.conduct.decision.iter().chain(&replayed.decision);
                if overtaken && decisions.any(weighs_own_doing) {
                    return Err(Gap::Overtaken(tick.tick));
                }
                return Ok(Some(Difference { tick: tick.tick, time, recorded: tick.conduct, replayed }));
            }
            // A decision that a budget cut short can miss a rival, so the wait for that rival begins on another tick.
            if !replayed.deeds.is_empty() {
                wait_unsure_from = None;
            } else if is_provisional && one_waits {
                wait_unsure_from.get_or_insert(tick.tick);
            }
            overtaken = tick.overtaken.unwrap_or(overtaken);
            tick.after.iter().for_each(|wrote| self.write(wrote));
        }
        Ok(None)
    }

    fn take_inputs(&mut self, tick: &mut RecordedTick) -> Result<(), Gap> {
        if tick.before.iter().any(|input| matches!(input, Input::Reload)) {
            return Err(Gap::Reloaded(tick.tick));
        }
        let mut inputs = tick.before.iter().peekable();
        while let Some(input) = inputs.next() {
            match (input, self.agent.step().map(|step| step.ticket())) {
                (Input::Write(wrote), _) => self.write(wrote),
                (Input::Replan, _) => self.agent.request_replan(),
                (Input::Toggle(toggled), _) => self.toggle(toggled),
                (Input::End(_), _) if !matches!(inputs.peek(), Some(Input::Stop)) => {
                    return Err(Gap::Squad(tick.tick));
                }
                (&Input::End(status), Some(ticket)) => _ = self.agent.report(ticket, status),
                (Input::Stop, _) => self.agent.stop(&mut ()),
                (Input::End(_) | Input::Reload, _) => {}
            }
        }
        Ok(())
    }

    fn tick(&mut self, tick: &mut RecordedTick, time: Duration) -> Result<Conduct, Gap> {
        self.game.now += 1;
        self.game.ending = tick.ending;
        self.game.readings.clear();
        tick.answers.drain(..).for_each(|asked| self.game.learn(self.archetype, asked));
        let put_off = tick.was_put_off();
        for wrote in &tick.during {
            match self.lazy_reading(wrote) {
                Some((fact, value)) if !put_off => _ = self.game.readings.insert(fact, value),
                Some((fact, _)) if self.archetype[fact].smoothing().is_some() => {
                    self.filter_unsure_from.get_or_insert(tick.tick);
                    self.write(wrote);
                }
                _ => self.write(wrote),
            }
        }
        if put_off {
            if tick.ending.is_some() || !tick.conduct.deeds.is_empty() {
                return Err(Gap::Budget(tick.tick));
            }
            self.game.replay.assumed.insert("a frame budget puts off the same decisions as it did".into());
            self.agent.tick_without_deciding(time, self.planner, &mut self.game);
            return Ok(Conduct::default());
        }
        if let Some(decision) = tick.conduct.decision.as_ref().filter(|it| it.squad || !self.crowded_out.is_empty()) {
            self.follow_squad(decision);
        }
        *self.agent.observer_mut() = ConductLog::default();
        self.agent.tick(time, self.planner, &mut self.game);
        Ok(std::mem::take(&mut self.agent.observer_mut().0))
    }

    fn lazy_reading(&mut self, wrote: &Wrote) -> Option<(FactId, Value)> {
        let (Source::Sensor, [write]) = (wrote.source, &wrote.writes[..]) else { return None };
        let reading = self.game.resolve(self.archetype, &write.fact, &write.raw);
        reading.filter(|&(fact, _)| self.archetype[fact].sensor == Some(Sensor::Lazy) && !self.shared.contains(&fact))
    }

    fn write(&mut self, wrote: &Wrote) {
        let (mut samples, mut values) = (Vec::new(), Vec::new());
        for write in &wrote.writes {
            let Some((fact, raw)) = self.game.resolve(self.archetype, &write.fact, &write.raw) else { continue };
            if wrote.source == Source::Squad && self.archetype[fact].smoothing().is_some() {
                self.shared.insert(fact);
            }
            match wrote.source {
                Source::Game | Source::Sensor | Source::Filter if self.shared.contains(&fact) => {
                    self.game.replay.assumed.insert(format!("the squad's filter smooths {} as it did", write.fact));
                    let stored = write.stored.as_ref().unwrap_or(&write.raw);
                    values.extend(self.game.resolve(self.archetype, &write.fact, stored));
                }
                Source::Game | Source::Sensor => samples.push((fact, raw)),
                // The edited archetype's own filter makes these.
                Source::Filter => {}
                _ => values.push((fact, raw)),
            }
        }
        let written = self.agent.set_values(&samples).and(self.agent.set_values_unfiltered(&values));
        written.expect("the values were parsed by their own facts");
    }

    fn toggle(&mut self, toggled: &Toggled) {
        let until = toggled.off_until.map_or(Duration::MAX, seconds);
        let what = match (&toggled.action, &toggled.goal) {
            (Some(action), _) => self.archetype.action(action).map(Toggle::Action),
            (None, goal) => self.archetype.goal(goal.as_deref().unwrap_or_default()).map(Toggle::Goal),
        };
        match what {
            Ok(Toggle::Action(action)) => {
                self.turned_off.insert(action, until);
                self.crowded_out.remove(&action);
                self.turn_off(action.into(), until);
            }
            Ok(goal) => self.turn_off(goal, until),
            Err(error) => _ = self.game.replay.ignored.insert(format!("a toggle, because {error}")),
        }
    }

    fn turn_off(&mut self, what: Toggle, until: Duration) {
        self.agent.disable_until(what, until).expect("the id is the archetype's own");
    }

    /// Wakes the agent, as a freed slot does, and leaves out the claiming actions that the recorded decision did.
    fn follow_squad(&mut self, decision: &Decision) {
        let left_out = decision.left_out.iter().filter_map(|name| self.archetype.action(name).ok());
        let crowded_out: BTreeSet<_> =
            left_out.filter(|&it| decision.squad && !self.archetype[it].claims.is_empty()).collect();
        for action in &self.crowded_out ^ &crowded_out {
            let by_the_game = self.turned_off.get(&action).copied().unwrap_or_default();
            self.turn_off(action.into(), if crowded_out.contains(&action) { Duration::MAX } else { by_the_game });
        }
        self.crowded_out = crowded_out;
        self.agent.request_replan();
    }
}

fn waits(conduct: &Conduct) -> bool {
    is_ruled(conduct, Ruling::Held) || is_ruled(conduct, Ruling::Confirming)
}

fn is_ruled(conduct: &Conduct, ruling: Ruling) -> bool {
    conduct.decision.as_ref().is_some_and(|it| it.ruling == ruling.name())
}

fn weighs_own_doing(decision: &Decision) -> bool {
    let rules = [Rule::OwnProgress, Rule::AgainstEffect, Rule::WhenPutBack, Rule::SetUp].map(Rule::name);
    decision.ruling == Ruling::OwnProgress.name() || decision.reasons.iter().any(|it| rules.contains(&&*it.rule))
}
