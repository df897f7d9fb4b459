//! From the crowd to the world. A tick may only read the world, so what agents do is noted, and delivered after.

use std::mem;
use std::time::Duration;

use bevy_ecs::prelude::*;
use goap_core::definition::FactDef;
use goap_core::{Answer, Event, Game, Mind, Outcome, Question, Status, Step, Value};

use crate::action::Kinds;
use crate::answers::Answers;
use crate::run::Skew;
use crate::{Actor, AgentEvent, Crowd, Happened, Run};

pub(crate) enum Note {
    Started(Entity, Run),
    Ended(Entity, Run),
    Event(AgentEvent),
}

/// The game, as the crowd sees it.
pub(crate) struct Scribe<'a, N> {
    pub(crate) answers: &'a Answers<'a>,
    pub(crate) notes: &'a mut N,
    pub(crate) skew: Skew,
}

impl<N: Extend<Note>> Game<Actor> for Scribe<'_, N> {
    fn enter(&mut self, actor: &mut Actor, step: Step<'_>) {
        let run = actor.run.insert(Run::of(step, self.skew)).clone();
        self.notes.extend([Note::Started(actor.entity(), run)]);
    }

    fn tick(&mut self, actor: &mut Actor, _: Step<'_>, _: Duration) -> Status {
        actor.status()
    }

    fn exit(&mut self, actor: &mut Actor, _: Step<'_>, outcome: Outcome) {
        if let Some(run) = actor.run.take() {
            run.end(outcome);
            self.notes.extend([Note::Ended(actor.entity(), run)]);
        }
    }

    fn ask(&mut self, actor: &Actor, question: &mut Question<'_>) -> Answer {
        self.answers.ask(actor.entity(), question)
    }

    fn sense(&mut self, actor: &mut Actor, _: &Mind, fact: &FactDef) -> Option<Value> {
        self.answers.sense(actor.entity(), fact)
    }

    fn sense_shared(&mut self, fact: &FactDef) -> Option<Value> {
        self.answers.sense_shared(fact)
    }

    fn event(&mut self, actor: &mut Actor, mind: &Mind, event: Event<'_>) {
        let (entity, what) = (actor.entity(), Happened::of(event, mind.definition()));
        self.notes.extend(what.map(|what| Note::Event(AgentEvent { entity, what })));
    }
}

/// Delivers every note, in order.
///
/// The game's observers run meanwhile, and may despawn agents. Those notes join the back of the queue, and are left to
/// the call that is under way, so the stack stays flat however long the chain.
pub(crate) fn deliver(world: &mut World) {
    let Some(mut crowd) = world.get_resource_mut::<Crowd>() else { return };
    if mem::replace(&mut crowd.delivering, true) {
        return;
    }
    while let Some(note) = world.resource_mut::<Crowd>().notes.pop_front() {
        apply(world, note);
    }
    world.resource_mut::<Crowd>().delivering = false;
}

fn apply(world: &mut World, note: Note) {
    let kind = |run: &Run| world.resource::<Kinds>().get(run.action().kind());
    match note {
        Note::Started(entity, run) => {
            if let (Some(kind), Ok(entity)) = (kind(&run), world.get_entity_mut(entity)) {
                (kind.insert)(entity, run);
            }
        }
        Note::Ended(entity, run) => {
            if let (Some(kind), Ok(entity)) = (kind(&run), world.get_entity_mut(entity)) {
                (kind.remove)(entity);
            }
        }
        Note::Event(event) => {
            if let Happened::BadAnswer { message } = &event.what {
                tracing::warn!("{}: {message}", event.entity);
            }
            world.write_message(event);
        }
    }
}
