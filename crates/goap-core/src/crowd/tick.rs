//! A crowd's tick: a phase that can be spread over threads, then one that settles what agents share.
//!
//! In the first, an agent changes only itself and reads its squad. What it wants to claim or publish waits for the
//! second, which goes by id. That is why the number of threads cannot change a result.

use core::mem;
use core::time::Duration;

use super::block::{BLOCK, ones};
use super::roster::Roster;
use super::{Chunk, Crowd};
use crate::agent::read_shared;
use crate::{Game, Observer, Planner};

impl<S, O: Observer> Crowd<S, O> {
    /// Ticks every agent on this thread. `now` is as for [`Agent::tick`](crate::Agent::tick).
    pub fn tick<G: Game<S>>(&mut self, now: Duration, game: &mut G) {
        self.phases(now, game, |chunk, planners, game| chunk.run(&mut planners[0], game));
    }

    /// Ticks every agent on rayon's threads, with the same result as [`Crowd::tick`].
    ///
    /// Each thread works with a clone of the game, so it is typically a few shared references. What an agent changes
    /// goes in its actor.
    #[cfg(feature = "rayon")]
    pub fn par_tick<G: Game<S> + Clone + Sync>(&mut self, now: Duration, game: &G)
    where
        S: Send,
        O: Send,
    {
        // Several parts per thread even out the load.
        let parts = 8 * rayon::current_num_threads();
        self.planners.resize_with(parts.max(self.planners.len()), Planner::new);
        self.phases(now, &mut game.clone(), |chunk, planners, game| chunk.run_on_rayon(planners, game));
    }

    /// Ticks every agent on an engine's own threads, with the same result as [`Crowd::tick`].
    ///
    /// `spread` is handed all the agents as one [`Chunk`], to split and run as it likes. `game` serves the rest of the
    /// tick on this thread: shared sensors before, and claims and budgeted decisions after.
    pub fn tick_with(&mut self, now: Duration, game: &mut impl Game<S>, spread: impl FnOnce(Chunk<'_, S, O>)) {
        self.phases(now, game, |chunk, _, _| spread(chunk));
    }

    fn phases<G: Game<S>>(
        &mut self,
        now: Duration,
        game: &mut G,
        spread: impl FnOnce(Chunk<'_, S, O>, &mut [Planner], &mut G),
    ) {
        let Self { roster, planners, readings, schedule } = self;
        roster.clock.begin_tick(now);
        read_shared(roster.archetypes(), game, readings);
        spread(roster.chunk(readings, schedule.is_some()), planners, game);

        let (planner, stirred) = (&mut planners[0], mem::take(roster.stirred.get_mut()));
        let squads_stirred = stirred && !roster.squads.is_empty();
        if squads_stirred {
            // Slots are freed first, so that a claim on this tick can have them.
            roster.for_each_unsettled(false, Roster::settle);
        }
        match schedule {
            Some(schedule) => {
                schedule.run(roster, stirred, game);
                if stirred {
                    roster.for_each_unsettled(true, |roster, slot| roster.carry_on(slot, planner, game));
                }
            }
            None if squads_stirred => roster.for_each_unsettled(true, |roster, slot| roster.claim(slot, planner, game)),
            None => {}
        }
        roster.clock.end_tick();
    }
}

impl<S, O: Observer> Roster<S, O> {
    fn carry_on(&mut self, slot: usize, planner: &mut Planner, game: &mut impl Game<S>) {
        self.turn(slot, game).carry_on(planner);
        self.settle(slot);
    }

    /// Commits an agent's proposal. If another has taken its slot first, it decides again at once.
    fn claim(&mut self, slot: usize, planner: &mut Planner, game: &mut impl Game<S>) {
        let mut turn = self.turn(slot, game);
        if !turn.commit_proposal(planner) {
            let verdict = turn.decide_now(planner);
            turn.commit(verdict, planner);
        }
        self.settle(slot);
    }

    /// Visits, in id order, the agents that the parallel phase has left something to do for.
    fn for_each_unsettled(&mut self, last_visit: bool, mut visit: impl FnMut(&mut Self, usize)) {
        for block in 0..self.blocks.len() {
            let unsettled = self.blocks[block].unsettled;
            if unsettled != 0 {
                self.blocks[block].unsettled = if last_visit { 0 } else { unsettled };
                ones(unsettled).for_each(|one| visit(self, block * BLOCK + one));
            }
        }
    }
}
