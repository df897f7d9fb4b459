//! Dealing out a frame's budget among the decisions that are due.
//!
//! Agents that have woken wait in the `queue`, in one line for each level. A decision that has begun occupies a [`Slot`],
//! whose planner holds its search from one tick to the next. On each tick the scheduler queues the newly woken, and then
//! hands out shares of work until the budget is spent.
//!
//! The longest wait that [`Budget`] states rests on these, so a change must keep them:
//!
//! - **Waiting counts as urgency.** A decision is due by the tick on which its agent woke, plus `patience` ticks for
//!   each level below the highest, so no level starves.
//! - **Overtaking is capped** at a quarter of the budget, and always leaves a slot to whatever is due.
//! - **No search hogs a tick.** Those that have had the fewest shares go first, and normal decisions leave a slot free.
//! - **Every turn costs a unit at least,** so the loop ends, and nothing depends on a clock, so a game replays exactly.

use alloc::vec::Vec;

use super::block::Block;
use super::queue::{Queue, Waiter};
use super::roster::Roster;
use crate::agent::Unfinished;
use crate::{Budget, Game, Level, Observer, Planner};

/// Lining up so many agents is a unit of work. The price is set high: the writes that woke them have emptied the
/// caches, so everything else on that tick is slower too.
const QUEUED_PER_UNIT: u64 = 64;

pub(crate) struct Schedule {
    pub(crate) budget: Budget,
    pub(crate) queue: Queue,
    pub(crate) slots: Vec<Slot>,
    /// On the latest tick.
    pub(crate) spent: u64,
}

/// A planner, and the decision that it is in the middle of.
#[derive(Default)]
pub(crate) struct Slot {
    pub(crate) planner: Planner,
    pub(crate) occupant: Option<Waiter>,
    /// How many shares of this tick's work the occupant has had.
    shares: u64,
}

impl Schedule {
    pub(crate) fn new(budget: Budget) -> Self {
        let slots = (0..budget.slots).map(|_| Slot::default()).collect();
        Self { budget, queue: Queue::default(), slots, spent: 0 }
    }

    pub(crate) fn run<S, O: Observer>(&mut self, roster: &mut Roster<S, O>, any_woke: bool, game: &mut impl Game<S>) {
        let tick = roster.clock.now.tick;
        self.spent = if any_woke || self.queue.is_behind() { self.line_up(&mut roster.blocks, tick) } else { 0 };
        self.slots.iter_mut().for_each(|slot| slot.shares = 0);

        // A long search gets a share at a time, so that the short decisions behind it are not held up.
        let share = self.budget.work.div_ceil(self.budget.slots.into());
        // Without this, a backlog that has outwaited the higher levels would hold them up until its very end.
        let mut for_overtaking = self.budget.work / 4;
        while self.spent < self.budget.work
            && let Some(((slot, waiter), overtakes)) = self.next(for_overtaking > 0)
        {
            if self.slots[slot].occupant.is_none() {
                self.queue.remove(waiter.slot, tick.saturating_add(1));
            }
            let granted =
                share.min(self.budget.work - self.spent).min(if overtakes { for_overtaking } else { u64::MAX });
            let mut work = granted;
            self.slots[slot].serve(waiter, &mut work, roster, game);
            let spent = (granted - work).max(1);
            self.spent += spent;
            for_overtaking -= if overtakes { spent } else { 0 };
        }
    }

    /// Queues those that have woken, and returns the work that took. An eighth is kept for those that wait already.
    fn line_up(&mut self, blocks: &mut [Block], tick: u64) -> u64 {
        let nobody_waits = self.queue.is_empty() && self.slots.iter().all(|slot| slot.occupant.is_none());
        let allowed = self.budget.work - if nobody_waits { 0 } else { self.budget.work.div_ceil(8) };
        let queued = self.queue.take_in(blocks, tick, allowed.max(1).saturating_mul(QUEUED_PER_UNIT));
        (queued / QUEUED_PER_UNIT).min(allowed)
    }

    /// The decision to work on, with its slot, and whether it overtakes one that is due before it.
    #[inline]
    fn next(&mut self, may_overtake: bool) -> Option<((usize, Waiter), bool)> {
        // Most of the time there is one line and nothing to weigh against it.
        if self.queue.has_only_normal() && under_way(&self.slots).next().is_none() {
            return Some(((0, self.queue.first(Level::Normal)?), false));
        }
        let due = self.first_due()?;
        let overtaker = if may_overtake { self.highest_above(due.1.level) } else { None };
        Some((overtaker.unwrap_or(due), overtaker.is_some()))
    }

    /// The decision that is due first, of those that have had the fewest shares, and its slot.
    fn first_due(&mut self) -> Option<(usize, Waiter)> {
        let patience = self.budget.patience;
        let ordinary = under_way(&self.slots).filter(|(_, waiter)| waiter.level == Level::Normal).count();
        let may_start = |level: &Level| *level > Level::Normal || ordinary == 0 || ordinary + 1 < self.slots.len();

        let free = self.free_slot();
        let begun = under_way(&self.slots).map(|(slot, waiter)| (self.slots[slot].shares, slot, waiter));
        let waiting =
            Level::ALL.into_iter().filter(may_start).filter_map(|level| Some((0, free?, self.queue.first(level)?)));
        let (_, slot, waiter) = begun.chain(waiting).min_by_key(|(shares, _, it)| (*shares, it.due(patience)))?;
        Some((slot, waiter))
    }

    /// The decision of the highest level above this one, and its slot. One slot is always left for what is due.
    fn highest_above(&mut self, due: Level) -> Option<(usize, Waiter)> {
        let pressing = under_way(&self.slots).filter(|(_, waiter)| waiter.level > Level::Normal).count();
        let free = self.free_slot().filter(|_| pressing + 1 < self.slots.len());
        Level::ALL.into_iter().rev().take_while(|&level| level > due).find_map(|level| {
            let begun = under_way(&self.slots).find(|(_, waiter)| waiter.level == level);
            begun.or_else(|| Some((free?, self.queue.first(level)?)))
        })
    }

    fn free_slot(&self) -> Option<usize> {
        self.slots.iter().position(|slot| slot.occupant.is_none())
    }

    /// Drops an agent's place in the queue, and any decision of its that is under way.
    pub(crate) fn cancel<S, O>(&mut self, agent: usize, roster: &mut Roster<S, O>) {
        self.queue.remove(agent, roster.clock.now.tick);
        for slot in &mut self.slots {
            slot.occupant.take_if(|occupant| occupant.slot == agent);
        }
        roster.minds[agent].deliberating = false;
        roster.note(agent);
    }
}

#[inline]
fn under_way(slots: &[Slot]) -> impl Iterator<Item = (usize, Waiter)> {
    slots.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.occupant?)))
}

impl Slot {
    fn serve<S, O: Observer>(
        &mut self,
        waiter: Waiter,
        work: &mut u64,
        roster: &mut Roster<S, O>,
        game: &mut impl Game<S>,
    ) {
        let mut turn = roster.turn(waiter.slot, game);
        if self.occupant.is_none() {
            turn.begin_decision(&mut self.planner);
            self.shares = 0;
        }
        self.shares += 1;
        let verdict = turn.continue_decision(&mut self.planner, work);
        turn.mind.deliberating = matches!(verdict, Err(Unfinished::Suspended));
        self.occupant = turn.mind.deliberating.then_some(waiter);
        // An outdated decision leaves the agent awake, so it goes to the back of the queue.
        if let Ok(verdict) = verdict {
            turn.commit(verdict, &mut self.planner);
        }
        roster.settle(waiter.slot);
    }
}
