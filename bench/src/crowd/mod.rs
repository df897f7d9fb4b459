//! A crowd's cost: per agent, at rest, at work, on two threads, and when everyone wakes at once.

pub(crate) mod burst;
mod sentries;

use std::hint::black_box;
use std::process::Command;
use std::time::Duration;

use goap_core::Status;

use crate::{Result, best_pass, timed};
use sentries::{Sentries, count_down};

pub(crate) const MEMORY_FLAG: &str = "--bytes-per-agent";
const AGENTS: usize = 100_000;
const FRAMES: u32 = 60;

pub(crate) fn run() -> Result {
    let (idle, bare) = idle()?;
    let per_agent = |time: Duration| time.as_secs_f64() * 1e9 / AGENTS as f64;
    println!(
        "idle: {:.2} ns per agent, {:.2}x a bare loop over the timers",
        per_agent(idle),
        idle.div_duration_f64(bare)
    );

    let memory = Command::new(std::env::current_exe()?).arg(MEMORY_FLAG).output()?;
    println!("memory: {} bytes per agent", String::from_utf8(memory.stdout)?.trim());

    let best_of_three = |agents, threads| (0..3).map(|_| busy(agents, threads)).collect::<Result<Vec<_>>>();
    let runs = [best_of_three(AGENTS / 10, 1)?, best_of_three(AGENTS, 1)?, best_of_three(AGENTS, 2)?];
    let [(few, _), (many, decisions), (two, same)] = runs.map(|runs| runs.into_iter().min().unwrap_or_default());
    if decisions != same {
        return Err("two threads made other decisions than one".into());
    }
    println!("busy: {:.2?} per frame, with {} decisions", many / FRAMES, decisions / u64::from(FRAMES));
    println!("size: {:.1}x as long as a tenth of the agents", many.div_duration_f64(few));
    println!("threads: two are {:.2}x as fast as one", many.div_duration_f64(two));
    Ok(())
}

/// A frame of agents that are all running an action and not awake, and the same timers in a bare loop.
fn idle() -> Result<(Duration, Duration)> {
    let mut sentries = Sentries::new(AGENTS, false)?;
    sentries.slow_tick();
    let idle = best_pass(|| sentries.slow_tick());
    if sentries.decisions() != AGENTS as u64 || sentries.crowd.agents().any(|mind| mind.step().is_none()) {
        return Err("the idle agents were not all running one action".into());
    }
    let mut timers = vec![1.0; AGENTS];
    let bare = best_pass(|| {
        let seconds = black_box(1e-6);
        let statuses = black_box(&mut timers).iter_mut().map(|timer| count_down(timer, seconds));
        black_box(statuses.fold(false, |any_ended, status| any_ended | (status != Status::Running)));
    });
    Ok((idle, bare))
}

/// The time and the decisions of some frames in which every agent hears its noise ten times a second.
fn busy(agents: usize, threads: usize) -> Result<(Duration, u64)> {
    let (mut sentries, pool) =
        (Sentries::new(agents, true)?, rayon::ThreadPoolBuilder::new().num_threads(threads).build()?);
    let time = pool.install(|| {
        timed(|| {
            for _ in 0..FRAMES {
                let (now, mut world) = sentries.next_frame();
                if threads == 1 { sentries.crowd.tick(now, &mut world) } else { sentries.crowd.par_tick(now, &world) }
            }
        })
    });
    Ok((time, sentries.decisions()))
}

/// The growth of this process's resident memory, so the allocator's own overhead counts. The game writes the facts.
pub(crate) fn print_bytes_per_agent() -> Result {
    let resident = || memory_stats::memory_stats().map(|stats| stats.physical_mem).ok_or("memory cannot be read here");
    drop(Sentries::new(1, false)?);
    let before = resident()?;
    let mut sentries = Sentries::new(AGENTS, false)?;
    let pressure = sentries.archetype.fact::<f64>("pressure")?;
    for round in 0..60_u8 {
        for &id in &sentries.ids {
            let (mut agent, phase) = (sentries.crowd.agent_mut(id)?, ((usize::from(round) + id.index()) % 30) as f64);
            agent.set(sentries.distance, 35.0 - phase)?;
            agent.set(pressure, phase / 35.0)?;
        }
        let (now, mut world) = sentries.next_frame();
        world.seconds = 0.25;
        sentries.crowd.tick(now * 15, &mut world);
    }
    println!("{}", (resident()? - before - size_of_val(sentries.ids.as_slice())) / AGENTS);
    Ok(())
}
