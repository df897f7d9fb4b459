//! The running action as a component.

use std::collections::HashMap;
use std::mem;
use std::ops::Deref;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use goap_core::Outcome;

use crate::Run;

/// On an agent's entity while it runs an action of a kind that was [registered](crate::GoapAppExt::register_action)
/// with `S`.
///
/// Each run has a component of its own, so `Added` sees every start. It goes the same way however the run ends: an
/// `On<Remove<Running<S>>>` observer sees it with its [outcome](Run::outcome) while the entity is still whole, and then
/// an [`Ended<S>`] is written. Removing it by hand fails the action.
///
/// ```
/// use bevy_ecs::prelude::*;
/// use goap_bevy::prelude::*;
///
/// #[derive(Default)]
/// struct Chop {
///     blows: u32,
/// }
///
/// fn chop(mut woodsmen: Query<&mut Running<Chop>>) {
///     for mut chop in &mut woodsmen {
///         chop.state.blows += 1;
///         if chop.state.blows == 3 {
///             chop.succeed();
///         }
///     }
/// }
/// # bevy_ecs::system::assert_is_system(chop);
/// ```
#[derive(Component, Debug)]
#[component(storage = "SparseSet", on_discard = fail_unless_ended::<S>, on_remove = announce_end::<S>)]
pub struct Running<S: Default + Send + Sync + 'static> {
    /// The game's own state for this run, which starts as the default.
    pub state: S,
    run: Run,
}

impl<S: Default + Send + Sync + 'static> Running<S> {
    /// Says that the action did its job. The agent hears of it on its next tick, and the first word stands.
    pub fn succeed(&mut self) {
        self.run.end(Outcome::Succeeded);
    }

    /// Says that the action cannot do its job. The agent hears of it on its next tick, and the first word stands.
    pub fn fail(&mut self) {
        self.run.end(Outcome::Failed);
    }
}

impl<S: Default + Send + Sync + 'static> Deref for Running<S> {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.run
    }
}

/// A [`Running<S>`] is gone. There is exactly one for each, whatever ended it.
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct Ended<S: Send + Sync + 'static> {
    /// The agent, which may have been despawned, or may be running its next action.
    pub entity: Entity,
    /// How the run ended.
    pub outcome: Outcome,
    /// The component's state, as it was left.
    pub state: S,
    /// The run, with its parameters and aims.
    pub run: Run,
}

fn fail_unless_ended<S: Default + Send + Sync + 'static>(world: DeferredWorld, context: HookContext) {
    if let Some(running) = world.get::<Running<S>>(context.entity) {
        running.run.end(Outcome::Failed);
    }
}

fn announce_end<S: Default + Send + Sync + 'static>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(mut running) = world.get_mut::<Running<S>>(entity) else { return };
    let (state, run) = (mem::take(&mut running.state), running.run.clone());
    world.write_message(Ended { entity, outcome: run.end(Outcome::Failed), state, run });
}

/// Inserts and removes the component of one kind of action.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) insert: fn(EntityWorldMut<'_>, Run),
    pub(crate) remove: fn(EntityWorldMut<'_>),
}

/// The kinds of action that the game has registered.
#[derive(Resource, Default)]
pub(crate) struct Kinds(HashMap<String, Kind>);

impl Kinds {
    pub(crate) fn register<S: Default + Send + Sync + 'static>(&mut self, name: &str) {
        let kind = Kind {
            insert: |mut entity, run| _ = entity.insert(Running { state: S::default(), run }),
            remove: |mut entity| _ = entity.remove::<Running<S>>(),
        };
        self.0.insert(name.into(), kind);
    }

    pub(crate) fn get(&self, name: &str) -> Option<Kind> {
        self.0.get(name).copied()
    }
}
