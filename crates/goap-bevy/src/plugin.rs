//! What an app is set up with.

use bevy_app::{App, FixedMain, FixedMainScheduleOrder, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_ecs::system::{ReadOnlySystemParam, SystemParamItem};
use bevy_time::{Time, Virtual};
use goap_core::definition::FactDef;
use goap_core::{Answer, Question, Value};

use crate::action::Kinds;
use crate::answers::{Answerers, Call, Topic, register};
use crate::sealed::Sealed;
use crate::{AgentEvent, Crowd, Ended, agent, asset, disabled, squad, tick};

/// Loads archetypes and runs agents. Add it after Bevy's `TaskPoolPlugin`, `TimePlugin` and `AssetPlugin`, which are
/// all among the `DefaultPlugins`.
#[derive(Debug)]
pub struct GoapPlugin {
    schedule: InternedScheduleLabel,
}

impl GoapPlugin {
    /// Ticks the agents whenever this schedule runs, by its `Time`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

/// Ticks the agents in `Update`.
impl Default for GoapPlugin {
    fn default() -> Self {
        Self::new(Update)
    }
}

/// The parts of a tick, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GoapSystems {
    /// The plugin reloads the archetypes that have changed, and lets in the agents whose archetype has loaded. It
    /// does so during a pause too, whatever the schedule.
    Load,
    /// The game writes facts. It does not run while virtual time stands still, so that filters stand still too.
    Sense,
    /// The plugin ticks the crowd, and inserts and removes [`Running`](crate::Running) components. It does not run
    /// while virtual time stands still.
    Decide,
    /// The game runs actions and cleans up after them. It runs during a pause too, unless it is in a fixed schedule,
    /// where each [`Ended`] waits for the next step.
    ///
    /// Bevy runs no fixed schedule in a pause, but the plugin still removes the `Running` of an action that ends. For
    /// clean-up that cannot wait, read [`Ended`] in `Update`, or use an observer.
    Act,
}

impl Plugin for GoapPlugin {
    fn build(&self, app: &mut App) {
        use GoapSystems::{Act, Decide, Load, Sense};
        app.add_plugins((asset::plugin, disabled::plugin, squad::plugin))
            .init_resource::<Crowd>()
            .init_resource::<Kinds>()
            .init_resource::<Answerers>()
            .add_message::<AgentEvent>()
            .configure_sets(self.schedule, (Load, Sense.run_if(time_passes), Decide.run_if(time_passes), Act).chain())
            .add_systems(self.schedule, (agent::reload, agent::admit).chain().in_set(Load))
            .add_systems(self.schedule, tick::tick.in_set(Decide));

        // Bevy runs no fixed schedule in a pause.
        let schedule = self.schedule;
        let is_fixed = move |fixed: Res<FixedMainScheduleOrder>| {
            fixed.labels.contains(&schedule) || schedule == FixedMain.intern()
        };
        let load = (agent::reload, agent::admit).chain().run_if(not(time_passes)).run_if(is_fixed);
        app.add_systems(RunFixedMainLoop, load.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
    }
}

fn time_passes(time: Res<Time<Virtual>>) -> bool {
    time.effective_speed_f64() > 0.0
}

/// Ties the names in archetypes to the game's code. A name stands for the same thing in every archetype, and registering
/// it again replaces what it stood for.
///
/// Hooks and sensors are called in the middle of a tick, on any thread. Each names a read-only system parameter `P`,
/// such as a `Query`, a `Res` or a tuple of them, through which it sees all of the world but the [`Crowd`]. While `P`
/// cannot be had, a hook says [`Answer::Impossible`] and a sensor says nothing.
///
/// A hook or a sensor that an archetype needs and that is not registered is logged. So is a kind of action, whose runs
/// then never finish.
///
/// ```
/// use bevy_app::prelude::*;
/// use bevy_ecs::prelude::*;
/// use goap_bevy::goap_record::{Recorder, Verbosity};
/// use goap_bevy::prelude::*;
///
/// #[derive(Component)]
/// struct Bush;
///
/// #[derive(Resource)]
/// struct Weather {
///     raining: bool,
/// }
///
/// fn foraging(app: &mut App) {
///     app.register_shared_sensor::<Res<Weather>>("raining", |weather, _fact| Some(weather.raining.into()));
///     app.register_hook::<Query<Entity, With<Bush>>>("go_to_bush", |bushes, _forager, question| {
///         let Some(bush) = bushes.iter().next() else { return Answer::Impossible };
///         let fact = question.mind().definition().fact("bush");
///         fact.and_then(|fact| question.set(fact, Some(bush.to_bits()))).map_or(Answer::Impossible, |()| Answer::Possible)
///     });
///     app.add_systems(Startup, muster).add_systems(Update, record.in_set(GoapSystems::Sense));
/// }
///
/// fn muster(mut commands: Commands, mut crowd: ResMut<Crowd>, assets: Res<bevy_asset::AssetServer>) {
///     crowd.set_budget(Some(Budget::new(500)));
///     let squad = commands.spawn(Name::new("pickers")).id();
///     for _ in 0..4 {
///         commands.spawn((Agent(assets.load("forager.goap.json")), InSquad(squad)));
///     }
/// }
///
/// fn record(mut crowd: ResMut<Crowd>, newcomers: Query<&Member, Added<Member>>) -> Result {
///     for member in &newcomers {
///         crowd.record(member, Recorder::ring(Verbosity::Full, 256 * 1024))?;
///     }
///     Ok(())
/// }
/// ```
pub trait GoapAppExt: Sealed {
    /// Gives an entity a [`Running<S>`](crate::Running) while it runs an action of this kind: the action's name, or the
    /// one that all copies of a table action share. Several kinds may have one `S`.
    fn register_action<S: Default + Send + Sync + 'static>(&mut self, kind: &str) -> &mut Self;

    /// Answers for the actions of this kind that have a `hook`.
    fn register_hook<P>(
        &mut self,
        kind: &str,
        hook: impl Fn(&SystemParamItem<'_, '_, P>, Entity, &mut Question<'_>) -> Answer + Send + Sync + 'static,
    ) -> &mut Self
    where
        P: for<'w, 's> ReadOnlySystemParam<Item<'w, 's>: Sync> + 'static;

    /// Reads a fact that has a periodic or lazy `sensor`. `None` leaves the fact as it is.
    fn register_sensor<P>(
        &mut self,
        fact: &str,
        sensor: impl Fn(&SystemParamItem<'_, '_, P>, Entity, &FactDef) -> Option<Value> + Send + Sync + 'static,
    ) -> &mut Self
    where
        P: for<'w, 's> ReadOnlySystemParam<Item<'w, 's>: Sync> + 'static;

    /// Reads a fact that has a shared `sensor`, once per tick for all agents.
    fn register_shared_sensor<P>(
        &mut self,
        fact: &str,
        sensor: impl Fn(&SystemParamItem<'_, '_, P>, &FactDef) -> Option<Value> + Send + Sync + 'static,
    ) -> &mut Self
    where
        P: for<'w, 's> ReadOnlySystemParam<Item<'w, 's>: Sync> + 'static;
}

impl Sealed for App {}

impl GoapAppExt for App {
    fn register_action<S: Default + Send + Sync + 'static>(&mut self, kind: &str) -> &mut Self {
        self.world_mut().get_resource_or_init::<Kinds>().register::<S>(kind);
        self.add_message::<Ended<S>>()
    }

    fn register_hook<P>(
        &mut self,
        kind: &str,
        hook: impl Fn(&SystemParamItem<'_, '_, P>, Entity, &mut Question<'_>) -> Answer + Send + Sync + 'static,
    ) -> &mut Self
    where
        P: for<'w, 's> ReadOnlySystemParam<Item<'w, 's>: Sync> + 'static,
    {
        register::<P>(self.world_mut(), Topic::Hook, kind, move |param, call| {
            if let Call::Hook(entity, question, answer) = call {
                *answer = hook(param, entity, question);
            }
        });
        self
    }

    fn register_sensor<P>(
        &mut self,
        fact: &str,
        sensor: impl Fn(&SystemParamItem<'_, '_, P>, Entity, &FactDef) -> Option<Value> + Send + Sync + 'static,
    ) -> &mut Self
    where
        P: for<'w, 's> ReadOnlySystemParam<Item<'w, 's>: Sync> + 'static,
    {
        register::<P>(self.world_mut(), Topic::Sensor, fact, move |param, call| {
            if let Call::Sensor(entity, fact, reading) = call {
                *reading = sensor(param, entity, fact);
            }
        });
        self
    }

    fn register_shared_sensor<P>(
        &mut self,
        fact: &str,
        sensor: impl Fn(&SystemParamItem<'_, '_, P>, &FactDef) -> Option<Value> + Send + Sync + 'static,
    ) -> &mut Self
    where
        P: for<'w, 's> ReadOnlySystemParam<Item<'w, 's>: Sync> + 'static,
    {
        register::<P>(self.world_mut(), Topic::SharedSensor, fact, move |param, call| {
            if let Call::SharedSensor(fact, reading) = call {
                *reading = sensor(param, fact);
            }
        });
        self
    }
}
