//! The part of a tick in which agents do not touch one another, and so can run on any thread.

use core::sync::atomic::{AtomicBool, Ordering};

use super::block::{BLOCK, Block, bit, ones};
use super::roster::{Kind, Roster};
use crate::agent::{SharedReading, Turn};
use crate::squad::Squad;
use crate::time::NEVER;
use crate::{Game, Mind, Moment, Observation, Observer, Planner, Status, Step};

/// Some of a crowd's agents in the middle of a tick, from [`Crowd::tick_with`](crate::Crowd::tick_with).
///
/// However it is split, and wherever its parts run, the agents do the same.
#[must_use = "agents whose chunk is not run miss the tick"]
pub struct Chunk<'a, S, O> {
    minds: &'a mut [Mind],
    actors: &'a mut [S],
    observers: &'a mut [O],
    alarms: &'a mut [u64],
    blocks: &'a mut [Block],
    shared: Shared<'a>,
}

#[derive(Clone, Copy)]
struct Shared<'a> {
    kinds: &'a [Kind],
    squads: &'a [Squad],
    readings: &'a [SharedReading],
    stirred: &'a AtomicBool,
    at: Moment,
    /// With a budget, decisions are the serial phase's to deal out.
    budgeted: bool,
}

impl<S, O> Roster<S, O> {
    pub(super) fn chunk<'a>(&'a mut self, readings: &'a [SharedReading], budgeted: bool) -> Chunk<'a, S, O> {
        let Self { minds, actors, observers, alarms, blocks, kinds, squads, stirred, clock, .. } = self;
        Chunk {
            minds,
            actors,
            observers,
            alarms,
            blocks,
            shared: Shared { kinds, squads, readings, stirred, at: clock.now, budgeted },
        }
    }
}

impl<'a, S, O: Observer> Chunk<'a, S, O> {
    /// Splits it into at most so many parts of about one size. None is smaller than 64 slots, but for the last.
    pub fn split(self, parts: usize) -> impl Iterator<Item = Self> {
        let blocks_each = self.blocks.len().div_ceil(parts.max(1));
        let mut rest = Some(self);
        core::iter::from_fn(move || {
            let (first, others) = rest.take().filter(|rest| !rest.blocks.is_empty())?.split_at(blocks_each);
            rest = Some(others);
            Some(first)
        })
    }

    fn split_at(self, blocks: usize) -> (Self, Self) {
        let (blocks, shared) = (blocks.min(self.blocks.len()), self.shared);
        let slots = (blocks * BLOCK).min(self.minds.len());
        let (minds, actors) = (self.minds.split_at_mut(slots), self.actors.split_at_mut(slots));
        let (observers, alarms) = (self.observers.split_at_mut(slots), self.alarms.split_at_mut(slots));
        let blocks = self.blocks.split_at_mut(blocks);
        (
            Self {
                minds: minds.0,
                actors: actors.0,
                observers: observers.0,
                alarms: alarms.0,
                blocks: blocks.0,
                shared,
            },
            Self {
                minds: minds.1,
                actors: actors.1,
                observers: observers.1,
                alarms: alarms.1,
                blocks: blocks.1,
                shared,
            },
        )
    }

    /// Runs the chunk's agents, with a planner that no other thread is using.
    pub fn run(mut self, planner: &mut Planner, game: &mut impl Game<S>) {
        let mut statuses = [Status::Running; BLOCK];
        for block in 0..self.blocks.len() {
            if O::EVERY_TICK || !self.shared.readings.is_empty() || self.blocks[block].alarm <= self.shared.at.micros {
                self.sense(block, game);
            }
            let ended = self.execute(block, game, &mut statuses);
            let Block { reported, .. } = self.blocks[block];
            let due = ended | reported | if self.shared.budgeted { 0 } else { self.blocks[block].awake() };
            for one in ones(due) {
                let status =
                    if ended & bit(one) != 0 { statuses[one] } else { self.minds[block * BLOCK + one].reported };
                self.think(block * BLOCK + one, status, planner, game);
            }
        }
    }

    #[inline(never)]
    fn sense(&mut self, block: usize, game: &mut impl Game<S>) {
        let Shared { readings, at, budgeted, .. } = self.shared;
        let mut earliest = NEVER;
        for slot in ones(self.blocks[block].alive).map(|one| block * BLOCK + one) {
            let rings = self.alarms[slot] <= at.micros;
            if O::EVERY_TICK || rings || !readings.is_empty() {
                let mut turn = self.turn(slot, game);
                let was_awake = turn.mind.is_awake();
                turn.begin(readings);
                if rings {
                    turn.end_timers();
                }
                if O::EVERY_TICK && budgeted && !was_awake && turn.mind.is_awake() {
                    turn.writer().observe(Observation::Queued);
                }
                self.note(slot);
            }
            earliest = earliest.min(self.alarms[slot]);
        }
        self.blocks[block].alarm = earliest;
    }

    /// Ticks the running actions, and returns a bit for each that has ended. This is all that an idle agent costs.
    #[inline]
    fn execute(&mut self, block: usize, game: &mut impl Game<S>, statuses: &mut [Status; BLOCK]) -> u64 {
        let (running, at) = (self.blocks[block].running, self.shared.at);
        let (minds, actors) = (&self.minds[block * BLOCK..], &mut self.actors[block * BLOCK..]);
        let mut any_ended = false;
        let mut tick = |mind, actor: &mut S| {
            let status = game.tick(actor, Step { mind }, Step { mind }.elapsed(at));
            any_ended |= status != Status::Running;
            status
        };
        if running == u64::MAX {
            // A plain loop of a known length, which the compiler can unroll and vectorise.
            for ((mind, actor), status) in minds[..BLOCK].iter().zip(&mut actors[..BLOCK]).zip(&mut *statuses) {
                *status = tick(mind, actor);
            }
        } else {
            ones(running).for_each(|one| statuses[one] = tick(&minds[one], &mut actors[one]));
        }
        if any_ended { ones(running).filter(|&one| statuses[one] != Status::Running).map(bit).sum() } else { 0 }
    }

    #[inline(never)]
    fn think(&mut self, slot: usize, status: Status, planner: &mut Planner, game: &mut impl Game<S>) {
        let budgeted = self.shared.budgeted;
        let mut turn = self.turn(slot, game);
        turn.advance(status, &mut planner.scratch.writes);
        if budgeted {
            self.blocks[slot / BLOCK].unsettled |= bit(slot);
        } else {
            let verdict = turn.decide_now(planner);
            if turn.needs_claims(verdict, planner) {
                turn.propose(verdict, planner);
            } else {
                turn.commit(verdict, planner);
            }
        }
        self.note(slot);
    }

    #[inline]
    fn note(&mut self, slot: usize) {
        let (mind, block) = (&self.minds[slot], &mut self.blocks[slot / BLOCK]);
        block.note(mind, &mut self.alarms[slot]);
        if mind.squad().is_some() {
            block.unsettled |= bit(slot);
        }
        // Reading first keeps threads from fighting over the flag's cache line.
        if !self.shared.stirred.load(Ordering::Relaxed) {
            self.shared.stirred.store(true, Ordering::Relaxed);
        }
    }

    #[inline]
    fn turn<'t, G>(&'t mut self, slot: usize, game: &'t mut G) -> Turn<'t, S, O, G> {
        let (mind, actor, observer) = (&mut self.minds[slot], &mut self.actors[slot], &mut self.observers[slot]);
        let Shared { kinds, squads, at, .. } = self.shared;
        let (archetype, squad) = (&kinds[mind.kind as usize].archetype, mind.squad().map(|id| &squads[id.index()]));
        Turn { archetype, mind, observer, at, actor, game, squad }
    }
}

#[cfg(feature = "rayon")]
impl<S: Send, O: Observer + Send> Chunk<'_, S, O> {
    /// Halves the chunk and the planners until each part has one.
    pub(super) fn run_on_rayon<G: Game<S> + Clone + Sync>(self, planners: &mut [Planner], game: &G) {
        if planners.len() == 1 || self.blocks.len() <= 1 {
            return self.run(&mut planners[0], &mut game.clone());
        }
        let blocks = (self.blocks.len() * (planners.len() / 2) / planners.len()).max(1);
        let (left, right) = self.split_at(blocks);
        let (left_planners, right_planners) = planners.split_at_mut(planners.len() / 2);
        rayon::join(|| left.run_on_rayon(left_planners, game), || right.run_on_rayon(right_planners, game));
    }
}
