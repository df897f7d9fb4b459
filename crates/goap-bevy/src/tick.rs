//! A tick, on Bevy's compute task pool.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_tasks::{ComputeTaskPool, TaskPool};
use bevy_time::Time;
use goap_core::Planner;

use crate::Crowd;
use crate::answers::{Answerers, Answers};
use crate::deliver::{Note, Scribe, deliver};

/// Several parts per thread even out the load.
const PARTS_PER_THREAD: usize = 4;

/// What one part of the crowd is run with.
#[derive(Default)]
pub(crate) struct Worker {
    planner: Planner,
    notes: Vec<Note>,
}

pub(crate) fn tick(world: &mut World) {
    let now = world.resource::<Time>().elapsed();
    world.resource_scope(|world, mut answerers: Mut<Answerers>| {
        world.resource_scope(|world, mut crowd: Mut<Crowd>| crowd.tick(now, &answerers.bind(world)));
    });
    deliver(world);
}

impl Crowd {
    fn tick(&mut self, now: Duration, answers: &Answers<'_>) {
        self.latest_tick = now;
        let Self { ref mut agents, ref mut workers, ref mut notes, skew, .. } = *self;
        let pool = ComputeTaskPool::get_or_init(TaskPool::default);
        workers.resize_with(PARTS_PER_THREAD * pool.thread_num().max(1), Worker::default);
        let mut settled = Vec::new();
        agents.tick_with(now, &mut Scribe { answers, notes: &mut settled, skew }, |chunk| {
            pool.scope(|scope| {
                for (part, Worker { planner, notes }) in chunk.split(workers.len()).zip(workers.iter_mut()) {
                    scope.spawn(async move { part.run(planner, &mut Scribe { answers, notes, skew }) });
                }
            });
        });
        // This is the order of a tick on one thread: the parts in turn, then claims and budgeted decisions.
        notes.extend(workers.iter_mut().flat_map(|worker| worker.notes.drain(..)).chain(settled));
    }
}
