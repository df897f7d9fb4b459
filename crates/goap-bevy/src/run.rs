use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bevy_ecs::entity::Entity;
use bevy_time::Time;
use goap_core::definition::ActionDef;
use goap_core::draft::Literal;
use goap_core::{ActionId, Definition, Error, FactId, FactValue, Outcome, Status, Step, Value};

use crate::FactKey;

/// One run of an action, as things stood when it started. [`Running`](crate::Running) dereferences to it.
#[derive(Clone)]
pub struct Run(Arc<Shared>);

/// The crowd and the component share this, so that a system finishes an action without locking the crowd.
struct Shared {
    definition: Definition,
    action: ActionId,
    started_at: Duration,
    skew: Skew,
    aims: Vec<(FactId, Value)>,
    outcome: OnceLock<Outcome>,
}

/// What the agents' clock and the app's said at one moment. They differ after a restore.
#[derive(Clone, Copy, Default)]
pub(crate) struct Skew {
    pub(crate) agents: Duration,
    pub(crate) app: Duration,
}

impl Run {
    pub(crate) fn of(step: Step<'_>, skew: Skew) -> Self {
        Self(Arc::new(Shared {
            definition: step.mind().definition().clone(),
            action: step.action().id,
            started_at: step.started_at(),
            skew,
            aims: step.action().written_facts().filter_map(|fact| Some((fact, step.aim_value(fact)?))).collect(),
            outcome: OnceLock::new(),
        }))
    }

    /// The action, with its name and kind.
    pub fn action(&self) -> &ActionDef {
        &self.0.definition[self.0.action]
    }

    /// The value in one column of the action's table row.
    pub fn parameter(&self, column: &str) -> Option<&Literal> {
        self.action().parameter(column)
    }

    /// The value that the action is to give a fact, as [`Step::aim`]; `None` if it leaves the fact alone.
    pub fn aim<T: FactValue>(&self, fact: impl FactKey<T>) -> Result<Option<T>, Error> {
        let Shared { definition, aims, .. } = &*self.0;
        let fact = fact.resolve(definition)?;
        Ok(definition.typed(fact, |fact| aims.iter().find(|aim| aim.0 == fact.id).map(|aim| aim.1)))
    }

    /// The entity that the action is aimed at, for an `object` fact that holds `Entity::to_bits`.
    pub fn target(&self, fact: impl FactKey<Option<u64>>) -> Result<Option<Entity>, Error> {
        Ok(self.aim(fact)?.flatten().and_then(Entity::try_from_bits))
    }

    /// How long ago the tick was on which it started.
    pub fn elapsed(&self, time: &Time) -> Duration {
        let Shared { started_at, skew, .. } = *self.0;
        (time.elapsed() + skew.agents).saturating_sub(started_at + skew.app)
    }

    /// How it ended, once a system has finished it or the agent has left it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome.get().copied()
    }

    /// Ends it, unless it has ended, and gives the outcome that stands.
    pub(crate) fn end(&self, outcome: Outcome) -> Outcome {
        *self.0.outcome.get_or_init(|| outcome)
    }

    /// What the game has said of it.
    pub(crate) fn status(&self) -> Status {
        match self.outcome() {
            Some(Outcome::Succeeded) => Status::Succeeded,
            Some(Outcome::Failed) => Status::Failed,
            Some(Outcome::Interrupted) | None => Status::Running,
        }
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("action", &self.action().name).field("outcome", &self.outcome()).finish()
    }
}
