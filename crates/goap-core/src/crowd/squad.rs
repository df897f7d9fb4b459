//! Squads: the facts that members share, and the resources that they claim.
//!
//! A turn only reads its squad. What it changes is passed on here, one agent at a time, so that the result does not
//! depend on threads.

use core::mem;

use super::roster::Roster;
use crate::agent::Publication;
use crate::archetype::Common;
use crate::definition::{Change, FactDef, sum};
use crate::squad::{Squad, SquadFact};
use crate::{Archetype, Level, Mind, Observation, Observer, Source, SquadId};

impl<S, O: Observer> Roster<S, O> {
    pub(crate) fn squad(&self, id: SquadId) -> Option<&Squad> {
        self.squads.get(id.index()).filter(|squad| squad.id == id && !squad.disbanded)
    }

    pub(crate) fn join(&mut self, slot: usize, id: SquadId) {
        self.minds[slot].extras_mut().squad = Some(id);
        let members = &mut self.squads[id.index()].members;
        members.insert(members.partition_point(|&member| (member as usize) < slot), slot as u32);
        self.introduce(slot, id);
    }

    /// Gives a member the facts that the squad has, and the squad those that it has not.
    fn introduce(&mut self, slot: usize, id: SquadId) {
        let (archetype, squad) = (self.archetype_of(slot).clone(), &mut self.squads[id.index()]);
        let most_held = (squad.members.len() * archetype.wiring().most_claims).min(archetype.resources().len());
        squad.held.reserve(most_held);

        for &(key, fact) in archetype.wiring().squad_facts.all() {
            let (fact, mind, squad) = (&archetype[fact], &self.minds[slot], &mut self.squads[id.index()]);
            let sampled = archetype.wiring().filter(fact.id).is_some_and(|it| mind.filter_state(it).has_sampled);
            let own = SquadFact { key, value: Common::new(fact, mind.state.value(fact.id)), sampled };
            match squad.fact(key).map(|known| *known) {
                Ok(known) if known.value == own.value && known.sampled == own.sampled => {}
                Ok(known) => self.receive(slot, known, false),
                Err(place) => squad.facts.insert(place, own),
            }
        }
        self.settle(slot);
    }

    /// Takes an agent out of its squad, if it has one. It keeps the facts as they are, and gives up its slots.
    pub(crate) fn leave(&mut self, slot: usize) {
        let Some(id) = self.minds[slot].squad() else { return };
        self.settle(slot);
        let members = &mut self.squads[id.index()].members;
        members.remove(members.partition_point(|&member| (member as usize) < slot));
        while let Some(key) = self.minds[slot].extras_mut().held.pop() {
            self.release(id, key, slot);
        }
        self.minds[slot].extras_mut().squad = None;
    }

    /// Whether a squad could take an agent in without interrupting it.
    pub(crate) fn has_room(&self, squad: SquadId, slot: usize) -> bool {
        let mind = &self.minds[slot];
        !mind.running || self.squads[squad.index()].has_room(self.archetype_of(slot), mind.held(), mind.run.action)
    }

    /// Gives an agent the mind that it has in a new archetype. It keeps its place in its squad.
    pub(crate) fn replace(&mut self, slot: usize, mut mind: Mind, archetype: &Archetype) {
        self.settle(slot);
        self.delist(slot);
        if let Some(squad) = self.minds[slot].squad() {
            mind.extras_mut().squad = Some(squad);
            mind.extras_mut().held.append(&mut self.minds[slot].extras_mut().held);
        }
        self.minds[slot] = mind;
        self.enlist(slot, archetype);
        self.writer(slot).0.observe(Observation::Reloaded);
        if let Some(squad) = self.minds[slot].squad() {
            self.introduce(slot, squad);
        }
    }

    /// Passes what has changed in an agent on to its squad and its block.
    #[inline]
    pub(crate) fn settle(&mut self, slot: usize) {
        if let Some(squad) = self.minds[slot].squad() {
            self.settle_claims(slot, squad);
            let mut outbox = mem::take(&mut self.minds[slot].extras_mut().outbox);
            outbox.drain(..).for_each(|publication| self.publish(slot, squad, publication));
            self.minds[slot].extras_mut().outbox = outbox;
        }
        self.note(slot);
    }

    /// Makes the slots that an agent holds those that its running action claims. Every way out of an action ends here.
    fn settle_claims(&mut self, slot: usize, id: SquadId) {
        let mut held = mem::take(&mut self.minds[slot].extras_mut().held);
        while let Some(position) = held.iter().position(|&key| self.claimed(slot).all(|claimed| claimed != key)) {
            self.release(id, held.swap_remove(position), slot);
        }
        loop {
            let Some(key) = self.claimed(slot).find(|key| !held.contains(key)) else { break };
            let squad = &mut self.squads[id.index()];
            squad.set_holders(key, squad.holders(key) + 1);
            held.push(key);
        }
        self.minds[slot].extras_mut().held = held;
    }

    fn claimed(&self, slot: usize) -> impl Iterator<Item = u64> {
        let (step, wiring) = (self.minds[slot].step(), self.archetype_of(slot).wiring());
        step.into_iter().flat_map(|step| &step.action().claims).map(|resource| wiring.claims[resource.index()].0)
    }

    /// Frees a slot, and wakes the other members for whom the resource was full.
    fn release(&mut self, id: SquadId, key: u64, holder: usize) {
        let holders = self.squads[id.index()].holders(key);
        self.squads[id.index()].set_holders(key, holders - 1);
        for position in 0..self.squads[id.index()].members.len() {
            let member = self.squads[id.index()].members[position] as usize;
            let archetype = self.archetype_of(member);
            let slots = archetype.wiring().resources.get(key).map(|it| archetype.resources()[it as usize].slots);
            if member != holder && slots == Some(holders) {
                self.minds[member].wake(Level::Normal);
                self.note(member);
            }
        }
    }

    fn publish(&mut self, slot: usize, id: SquadId, publication: Publication) {
        let fact: &FactDef = &self.kinds[self.minds[slot].kind as usize].archetype[publication.fact];
        let Ok(known) = self.squads[id.index()].fact(Common::key(fact)) else { return };
        // An `add` is to the squad's value, so that two members who spend from one store on one tick both pay.
        let value = match (publication.change, known.value.value_for(fact)) {
            (Change::Add, Some(value)) => sum(value, publication.operand),
            _ => publication.operand,
        };
        known.value = Common::new(fact, fact.bounded(value));
        known.sampled |= publication.sampled;
        let known = *known;
        for position in 0..self.squads[id.index()].members.len() {
            let member = self.squads[id.index()].members[position] as usize;
            self.receive(member, known, member == slot);
            self.note(member);
        }
    }

    fn receive(&mut self, member: usize, known: SquadFact, is_author: bool) {
        let (mut writer, _) = self.writer(member);
        let (archetype, mind) = (writer.archetype, &mut *writer.mind);
        let Some(fact) = archetype.wiring().squad_facts.get(known.key).map(|fact| &archetype[fact]) else { return };
        let Some(value) = known.value.value_for(fact).filter(|&value| fact.admit(value).is_ok()) else { return };
        if let Some(filter) = archetype.wiring().filter(fact.id) {
            let mut state = mind.filter_state(filter);
            state.has_sampled |= known.sampled;
            // Only the member who wrote last repeats its sample, or two of them would pull the value back and forth.
            if !is_author && mind.extras_mut().outbox.iter().all(|later| later.fact != fact.id) {
                (state.moving, state.pending, state.stepped) = (false, false, writer.at.micros);
            }
            mind.set_filter_state(filter, state);
        }
        if !is_author || value != mind.state.value(fact.id) {
            writer.write(&[(fact.id, value)], Source::Squad);
        }
    }
}
