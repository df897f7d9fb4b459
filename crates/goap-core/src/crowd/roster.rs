//! A crowd's agents, archetypes and squads: everything but its planners and its queue.

use alloc::vec::Vec;
use core::sync::atomic::AtomicBool;

use super::Secrets;
use super::block::{BLOCK, Block, bit, ones};
use crate::agent::{Turn, Writer};
use crate::squad::Squad;
use crate::time::{Clock, NEVER};
use crate::{AgentId, Archetype, Capacity, Mind};

/// Each agent's parts lie at its slot in separate lists, so that a tick of idle agents reads only their actors.
/// A slot whose agent is gone keeps its last mind, for the generation and the run count.
pub(crate) struct Roster<S, O> {
    pub(crate) minds: Vec<Mind>,
    pub(crate) actors: Vec<S>,
    pub(crate) observers: Vec<O>,
    pub(crate) alarms: Vec<u64>,
    pub(crate) blocks: Vec<Block>,
    /// False only if no block has a `woken` or `unsettled` bit, so that a quiet tick need not look. Threads only set it.
    pub(crate) stirred: AtomicBool,
    pub(crate) free: Vec<u32>,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) squads: Vec<Squad>,
    pub(crate) free_squads: Vec<u32>,
    pub(crate) secrets: Secrets,
    pub(crate) clock: Clock,
    pub(crate) capacity: Capacity,
}

pub(crate) struct Kind {
    pub(crate) archetype: Archetype,
    pub(crate) agents: usize,
}

impl<S, O> Roster<S, O> {
    pub(crate) fn new(capacity: Capacity) -> Self {
        Self {
            minds: Vec::with_capacity(capacity.agents),
            actors: Vec::with_capacity(capacity.agents),
            observers: Vec::with_capacity(capacity.agents),
            alarms: Vec::with_capacity(capacity.agents),
            blocks: Vec::with_capacity(capacity.agents.div_ceil(BLOCK)),
            stirred: AtomicBool::new(false),
            free: Vec::new(),
            kinds: Vec::new(),
            squads: Vec::new(),
            free_squads: Vec::new(),
            secrets: Secrets::default(),
            clock: Clock::default(),
            capacity,
        }
    }

    #[inline]
    pub(crate) fn is_alive(&self, slot: usize) -> bool {
        self.blocks.get(slot / BLOCK).is_some_and(|block| block.alive & bit(slot) != 0)
    }

    /// The slot of a living agent.
    #[inline]
    pub(crate) fn slot(&self, id: AgentId) -> Option<usize> {
        (self.is_alive(id.index()) && self.minds[id.index()].id == id).then_some(id.index())
    }

    /// The slots of the living, ascending.
    pub(crate) fn living(&self) -> impl Iterator<Item = usize> {
        self.blocks.iter().enumerate().flat_map(|(block, bits)| ones(bits.alive).map(move |one| block * BLOCK + one))
    }

    pub(crate) fn archetypes(&self) -> impl Iterator<Item = &Archetype> {
        self.kinds.iter().filter(|kind| kind.agents > 0).map(|kind| &kind.archetype)
    }

    #[inline]
    pub(crate) fn archetype_of(&self, slot: usize) -> &Archetype {
        &self.kinds[self.minds[slot].kind as usize].archetype
    }

    pub(crate) fn spawn(&mut self, archetype: &Archetype, actor: S, observer: O) -> AgentId {
        let mut mind = Mind::new(archetype, AgentId::first_in(self.minds.len()), &self.capacity);
        let slot = if let Some(slot) = self.free.pop().map(|slot| slot as usize) {
            (mind.id, mind.run.serial) = (self.minds[slot].id.next(), self.minds[slot].run.serial);
            (self.minds[slot], self.actors[slot], self.observers[slot]) = (mind, actor, observer);
            slot
        } else {
            self.push(mind, actor, observer)
        };
        self.enlist(slot, archetype);
        self.minds[slot].id
    }

    /// Adds a slot, whose agent is not yet alive.
    pub(crate) fn push(&mut self, mind: Mind, actor: S, observer: O) -> usize {
        self.minds.push(mind);
        self.actors.push(actor);
        self.observers.push(observer);
        self.alarms.push(NEVER);
        self.blocks.resize(self.minds.len().div_ceil(BLOCK), Block::EMPTY);
        self.minds.len() - 1
    }

    /// Counts the mind in a slot among the living of its archetype.
    pub(crate) fn enlist(&mut self, slot: usize, archetype: &Archetype) {
        let known = self.kinds.iter().position(|kind| kind.archetype.is(archetype));
        let kind = known.unwrap_or_else(|| {
            let (unused, kind) =
                (self.kinds.iter().position(|kind| kind.agents == 0), Kind { archetype: archetype.clone(), agents: 0 });
            match unused {
                Some(unused) => self.kinds[unused] = kind,
                None => self.kinds.push(kind),
            }
            // What one archetype derives from a secret may be a squad fact of the next.
            let mut is_news = self.secrets.learn(archetype);
            while is_news {
                is_news = self.kinds.iter().any(|kind| self.secrets.learn(&kind.archetype));
            }
            unused.unwrap_or(self.kinds.len() - 1)
        });
        self.kinds[kind].agents += 1;
        self.minds[slot].kind = kind as u32;
        self.blocks[slot / BLOCK].alive |= bit(slot);
        self.note(slot);
    }

    /// Undoes [`Self::enlist`].
    pub(crate) fn delist(&mut self, slot: usize) {
        self.kinds[self.minds[slot].kind as usize].agents -= 1;
        self.blocks[slot / BLOCK].remove(slot);
        self.alarms[slot] = NEVER;
    }

    #[inline]
    pub(crate) fn note(&mut self, slot: usize) {
        let mind = &self.minds[slot];
        *self.stirred.get_mut() |= mind.awake.is_some() && !mind.deliberating;
        self.blocks[slot / BLOCK].note(mind, &mut self.alarms[slot]);
    }

    #[inline]
    pub(crate) fn writer(&mut self, slot: usize) -> (Writer<'_, O>, &Clock) {
        let (mind, observer) = (&mut self.minds[slot], &mut self.observers[slot]);
        let archetype = &self.kinds[mind.kind as usize].archetype;
        (Writer { archetype, mind, observer, at: self.clock.now }, &self.clock)
    }

    #[inline]
    pub(crate) fn turn<'a, G>(&'a mut self, slot: usize, game: &'a mut G) -> Turn<'a, S, O, G> {
        let (mind, actor, observer) = (&mut self.minds[slot], &mut self.actors[slot], &mut self.observers[slot]);
        let (archetype, squad) =
            (&self.kinds[mind.kind as usize].archetype, mind.squad().map(|id| &self.squads[id.index()]));
        Turn { archetype, mind, observer, at: self.clock.now, actor, game, squad }
    }
}
