//! Every agent wakes on one frame, to an enemy that calls for a new plan.

use std::time::Duration;

use goap_core::Budget;

use super::AGENTS;
use super::sentries::Sentries;
use crate::{Result, timed};

/// The worst frame may take this many idle ones.
const ALLOWED: f64 = 3.0;

struct Burst {
    /// The median frame before it.
    idle: Duration,
    /// Each frame until all have decided.
    frames: Vec<Duration>,
    work: u64,
}

pub(crate) fn run() -> Result {
    let (at_once, work) = (Burst::best(None)?, Burst::once(Some(u64::MAX))?.work);
    let spike = at_once.worst();
    // The frames that it would take if slicing cost nothing, and each were filled to the brim.
    let fewest = (spike - 1.0) / (ALLOWED - 1.0);
    println!("without a budget: one frame of {:.1?}, which is {spike:.0}x an idle one", at_once.frames[0]);

    // As a game would, this tunes the budget downwards until the worst frame fits.
    for percent in [100, 92, 84, 76, 68, 60] {
        let budget = (work as f64 / fewest) as u64 * percent / 100;
        let burst = Burst::best(Some(budget))?;
        let (worst, frames) = (burst.worst(), burst.frames.len());
        println!(
            "with a budget of {budget}: the worst frame is {worst:.2}x an idle one, and all have decided in {frames} \
             frames, {:.2}x the fewest possible",
            frames as f64 / fewest
        );
        if worst <= ALLOWED {
            break;
        }
    }
    Ok(())
}

impl Burst {
    fn worst(&self) -> f64 {
        self.frames.iter().max().map_or(0.0, |worst| worst.div_duration_f64(self.idle))
    }

    /// Every run does the same work on the same frames, so each frame is taken at its best of five.
    fn best(budget: Option<u64>) -> Result<Self> {
        let mut best = Self::once(budget)?;
        for _ in 1..5 {
            let next = Self::once(budget)?;
            best.idle = best.idle.min(next.idle);
            best.frames.iter_mut().zip(next.frames).for_each(|(best, time)| *best = time.min(*best));
        }
        Ok(best)
    }

    fn once(budget: Option<u64>) -> Result<Self> {
        let mut sentries = Sentries::new(AGENTS, false)?;
        sentries.crowd.set_budget(budget.map(|_| Budget::new(u64::MAX)));
        // This also takes the first actions past their commit time.
        let mut calm: Vec<_> = (0..101).map(|_| timed(|| sentries.slow_tick())).collect();
        calm.sort_unstable();

        sentries.crowd.set_budget(budget.map(Budget::new));
        for &id in &sentries.ids {
            sentries.crowd.agent_mut(id)?.set(sentries.distance, 5.0 + (id.index() % 100) as f64 / 10.0)?;
        }
        let mut burst = Self { idle: calm[calm.len() / 2], frames: Vec::new(), work: 0 };
        while burst.frames.is_empty() || budget == Some(sentries.crowd.work_spent()) {
            burst.frames.push(timed(|| sentries.slow_tick()));
            burst.work += sentries.crowd.work_spent();
        }
        if sentries.crowd.agents().any(|mind| mind.decisions() < 2) {
            return Err("some agents never decided".into());
        }
        Ok(burst)
    }
}
