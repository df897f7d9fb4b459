//! Every agent wakes on one frame, to an enemy that calls for a new plan.

use std::time::Duration;

use goap_core::Budget;

use super::AGENTS;
use super::sentries::Sentries;
use crate::{Result, timed};

/// The worst frame may take this many idle ones.
const ALLOWED: f64 = 3.0;
const RUNS: usize = 31;

struct Burst {
    /// The median frame before it.
    idle: Duration,
    /// Each frame until all have decided, in idle frames.
    frames: Vec<f64>,
    work: u64,
}

pub(crate) fn run() -> Result {
    for (filtered, how) in [(true, "through the fact's filter"), (false, "past the filter")] {
        println!("written {how}:");
        measure(filtered)?;
    }
    Ok(())
}

fn measure(filtered: bool) -> Result {
    let (at_once, work) = (Burst::typical(None, filtered)?, Burst::once(Some(u64::MAX), filtered)?.work);
    println!("an idle frame takes {:.1?}, and the decisions are {work} units of work", at_once.idle);
    println!("without a budget: one frame, which is {:.0}x an idle one", at_once.worst());

    // One long frame cannot dodge the machine's other work, which would make the aim easier. So the work is also timed
    // in slices, and the smaller figure counts.
    let sliced = Burst::typical(Some((work as f64 / at_once.fewest_frames()).ceil() as u64), filtered)?;
    let fewest = at_once.fewest_frames().min(sliced.fewest_frames());

    for slack in [1.0, 1.1, 1.2] {
        let budget = (work as f64 / (fewest * slack)).ceil() as u64;
        let burst = Burst::typical(Some(budget), filtered)?;
        println!(
            "with a budget of {budget}: the worst frame is {:.2}x an idle one, the median {:.2}x, {} take over 10x, and all have decided \
             in {} frames, {:.2}x the fewest possible",
            burst.worst(),
            median(burst.frames.iter().copied()),
            burst.frames.iter().filter(|&&frame| frame > 10.0).count(),
            burst.frames.len(),
            burst.frames.len() as f64 / fewest
        );
    }
    Ok(())
}

impl Burst {
    fn worst(&self) -> f64 {
        self.frames.iter().copied().fold(0.0, f64::max)
    }

    /// The frames that its work would take if each were filled to the brim.
    fn fewest_frames(&self) -> f64 {
        self.frames.iter().map(|frame| frame - 1.0).sum::<f64>() / (ALLOWED - 1.0)
    }

    /// Every run does the same work on the same frames, so a frame's median over the runs leaves out what else the
    /// machine did, and keeps every spike that is the crowd's own.
    fn typical(budget: Option<u64>, filtered: bool) -> Result<Self> {
        let runs = (0..RUNS).map(|_| Self::once(budget, filtered)).collect::<Result<Vec<_>>>()?;
        Ok(Self {
            idle: median(runs.iter().map(|run| run.idle)),
            frames: (0..runs[0].frames.len()).map(|frame| median(runs.iter().map(|run| run.frames[frame]))).collect(),
            work: runs[0].work,
        })
    }

    fn once(budget: Option<u64>, filtered: bool) -> Result<Self> {
        let mut sentries = Sentries::new(AGENTS, false)?;
        sentries.crowd.set_budget(budget.map(|_| Budget::new(u64::MAX)));
        // This also takes the first actions past their commit time.
        let idle = median((0..101).map(|_| timed(|| sentries.slow_tick())));

        sentries.crowd.set_budget(budget.map(Budget::new));
        for &id in &sentries.ids {
            let (mut agent, distance) = (sentries.crowd.agent_mut(id)?, 5.0 + (id.index() % 100) as f64 / 10.0);
            let fact = sentries.distance;
            if filtered { agent.set(fact, distance) } else { agent.set_unfiltered(fact, distance) }?;
        }
        let mut burst = Self { idle, frames: Vec::new(), work: 0 };
        while burst.frames.is_empty() || budget == Some(sentries.crowd.work_spent()) {
            burst.frames.push(timed(|| sentries.slow_tick()).div_duration_f64(idle));
            burst.work += sentries.crowd.work_spent();
        }
        if sentries.crowd.agents().any(|mind| mind.decisions() < 2) {
            return Err("some agents never decided".into());
        }
        Ok(burst)
    }
}

fn median<T: Copy + PartialOrd>(values: impl Iterator<Item = T>) -> T {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable_by(|a, b| a.partial_cmp(b).expect("a time is never NaN"));
    values[values.len() / 2]
}
