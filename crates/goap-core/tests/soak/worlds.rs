//! A lone agent and a crowd, and all that a game can do to them between ticks.

use std::time::Duration;

use fastrand::Rng;
use goap_core::{
    Agent, AgentId, Archetype, Budget, Crowd, Definition, FactId, Mind, Planner, SquadId, Status, Ticket, Value,
};

use crate::ledger::Ledger;
use crate::random::{self, pick};
use crate::referee::Referee;

pub(crate) trait World {
    fn meddle(&mut self, referee: &mut Referee);
    fn reload(&mut self, new: Archetype, referee: &mut Referee);
    /// Brings back the facts, squads and budget of the start, and rebuilds nothing that could hold a leak.
    fn reset(&mut self, referee: &mut Referee);
    /// Goes on from a save of itself.
    fn restore(&mut self);
    /// Ticks, and checks the result.
    fn tick(&mut self, referee: &mut Referee);
}

/// A lone agent and a crowd's member have these methods in common, but no trait.
macro_rules! meddle_with {
    ($agent:expr, $referee:expr) => {
        let (agent, rng, now) = (&mut $agent, &mut $referee.rng, $referee.now);
        let definition = agent.definition().clone();
        let fact = rng.choice(definition.facts()).unwrap();
        let (write, until) = ([(fact.id, random::value(rng, fact))], now + Duration::from_millis(rng.u64(..900)));
        match rng.u8(..60) {
            0..16 => agent.set_values(&write).unwrap(),
            16 => agent.set_values_unfiltered(&write).unwrap(),
            17 => agent.request_replan(),
            18 => agent.disable_until(rng.choice(definition.goals()).unwrap().id, until).unwrap(),
            19 => {
                let action = rng.choice(definition.actions()).unwrap().id;
                agent.disable_until(action, until).unwrap();
                agent.actor_mut().disable(action, until);
            }
            20 | 21 => {
                // Half the reports are about the run before.
                let ticket = Ticket::from_bits(agent.step().map_or(1, |it| it.ticket().to_bits()) - rng.u64(..2));
                let status = pick(rng, &[Status::Succeeded, Status::Failed]);
                assert_eq!(agent.report(ticket, status), agent.actor_mut().report(ticket, status));
            }
            _ => {}
        }
    };
}

fn initial_values(definition: &Definition) -> Vec<(FactId, Value)> {
    definition.facts().iter().map(|fact| (fact.id, fact.initial)).collect()
}

pub(crate) struct Hermit {
    agent: Agent<Ledger>,
    planner: Planner,
}

impl Hermit {
    pub(crate) fn new(archetype: Archetype) -> Self {
        Self { agent: Agent::with(&archetype, Ledger::default(), ()), planner: Planner::new() }
    }
}

impl World for Hermit {
    fn meddle(&mut self, referee: &mut Referee) {
        meddle_with!(self.agent, referee);
        if referee.rng.u8(..100) == 0 {
            self.agent.stop(referee);
            assert!(self.agent.actor().is_idle(), "a stop had no exit");
        }
    }

    fn reload(&mut self, new: Archetype, referee: &mut Referee) {
        self.agent.reload(&new, referee);
        self.agent.actor_mut().reload(new.actions().len());
    }

    fn reset(&mut self, referee: &mut Referee) {
        self.agent.stop(referee);
        self.agent.set_values_unfiltered(&initial_values(self.agent.definition())).unwrap();
    }

    fn restore(&mut self) {
        let bytes = self.agent.save().unwrap();
        *self = Self::new(self.agent.archetype().clone());
        assert!(self.agent.restore(&bytes, &mut ()).unwrap().is_empty());
    }

    fn tick(&mut self, referee: &mut Referee) {
        referee.is_in_tick = true;
        self.agent.tick(referee.now, &mut self.planner, referee);
        referee.is_in_tick = false;
        let mut ledger = std::mem::take(self.agent.actor_mut());
        ledger.after_tick(&self.agent, referee.now);
        *self.agent.actor_mut() = ledger;
    }
}

/// The first agent, its archetype and the first squad last for the whole game, so what they leak adds up.
pub(crate) struct Squads {
    crowd: Crowd<Ledger>,
    ids: [AgentId; 5],
    squads: [SquadId; 2],
    veteran: Archetype,
    recruits: Archetype,
}

impl Squads {
    pub(crate) fn new(recruits: Archetype, rng: &mut Rng, budget: Option<Budget>) -> Self {
        let (mut veteran, mut crowd) = (random::archetype(rng), Crowd::new());
        veteran.name = "veteran".into();
        let (veteran, squads) = (veteran.build().unwrap(), [crowd.add_squad(), crowd.add_squad()]);
        crowd.set_budget(budget);
        let ids = std::array::from_fn(|nth| {
            let id = crowd.spawn(if nth == 0 { &veteran } else { &recruits }, Ledger::default());
            crowd.set_squad(id, Some(squads[0]), &mut ()).unwrap();
            id
        });
        Self { crowd, ids, squads, veteran, recruits }
    }

    fn check_squad(&self, squad: SquadId) {
        let members = || self.crowd.members(squad).unwrap().map(|id| self.crowd.agent(id).unwrap());
        for resource in self.veteran.resources() {
            let claims = members().filter_map(Mind::step).flat_map(|step| &step.action().claims);
            let holders = claims.filter(|claim| claim.index() == resource.id.index()).count();
            assert!(holders <= resource.slots as usize, "{holders} hold {:?}", resource.name);
        }
        for fact in self.veteran.facts().iter().filter(|fact| fact.squad) {
            let mut values = members().map(|mind| mind.state().value(mind.definition().facts()[fact.id.index()].id));
            let first = values.next();
            assert!(values.all(|value| Some(value) == first), "the squad disagrees on {:?}", fact.name);
        }
    }
}

impl World for Squads {
    fn meddle(&mut self, referee: &mut Referee) {
        let Self { crowd, ids, squads, recruits, .. } = self;
        for &id in &*ids {
            let mut agent = crowd.agent_mut(id).unwrap();
            meddle_with!(agent, referee);
        }
        let recruit = &mut ids[referee.rng.usize(1..5)];
        match referee.rng.u8(..200) {
            0..3 => {
                assert!(crowd.despawn(*recruit, referee).unwrap().0.is_idle(), "a despawn had no exit");
                let gone = std::mem::replace(recruit, crowd.spawn(recruits, Ledger::default()));
                assert!(crowd.agent(gone).is_err(), "an old id names the newcomer");
            }
            3..15 => {
                let squad = pick(&mut referee.rng, &[None, Some(squads[0]), Some(squads[0]), Some(squads[1])]);
                crowd.set_squad(*recruit, squad, referee).unwrap();
            }
            15 | 16 => crowd.stop(pick(&mut referee.rng, ids), referee).unwrap(),
            17 => {
                crowd.disband(squads[1]).unwrap();
                squads[1] = crowd.add_squad();
            }
            // The number of slots stays, since changing it would make a new queue, and so hide a leak.
            18 => crowd.set_budget(crowd.budget().map(|_| Budget::new(referee.rng.u64(3..20)))),
            _ => {}
        }
    }

    fn reload(&mut self, new: Archetype, referee: &mut Referee) {
        self.crowd.reload(&self.recruits, &new, referee);
        self.ids[1..].iter().for_each(|&id| self.crowd.agent_mut(id).unwrap().actor_mut().reload(new.actions().len()));
        self.recruits = new;
    }

    fn reset(&mut self, referee: &mut Referee) {
        let Self { crowd, ids, squads, veteran, recruits } = self;
        for id in &mut ids[1..] {
            crowd.despawn(*id, referee).unwrap();
            *id = crowd.spawn(recruits, Ledger::default());
            crowd.set_squad(*id, Some(squads[0]), referee).unwrap();
        }
        crowd.stop(ids[0], referee).unwrap();
        crowd.agent_mut(ids[0]).unwrap().set_values_unfiltered(&initial_values(veteran)).unwrap();
        crowd.disband(squads[1]).unwrap();
        squads[1] = crowd.add_squad();
        crowd.set_budget(crowd.budget().map(|_| Budget::new(6)));
    }

    fn restore(&mut self) {
        let (bytes, archetypes) = (self.crowd.save().unwrap(), [self.veteran.clone(), self.recruits.clone()]);
        self.crowd = Crowd::new();
        assert!(self.crowd.restore(&bytes, &archetypes, &mut ()).unwrap().is_empty());
    }

    fn tick(&mut self, referee: &mut Referee) {
        referee.is_in_tick = true;
        self.crowd.tick(referee.now, referee);
        referee.is_in_tick = false;
        for id in self.ids {
            let mut agent = self.crowd.agent_mut(id).unwrap();
            let mut ledger = std::mem::take(agent.actor_mut());
            ledger.after_tick(&agent, referee.now);
            *agent.actor_mut() = ledger;
        }
        self.squads.iter().for_each(|&squad| self.check_squad(squad));
        assert!(self.crowd.budget().is_none_or(|budget| self.crowd.work_spent() <= budget.work));
    }
}
