//! From a definition back to a draft, for tools that ask what a changed archetype would do.

use alloc::boxed::Box;
use alloc::string::String;

use crate::Value;
use crate::definition::{Condition, Definition, FactDef, FactId, FactType, GoalDef, LatchDef, Operand, Sensor};
use crate::draft::{self, Draft};

impl Definition {
    /// A draft that checks to an equal definition. It states every initial value, and no bound that is a default.
    ///
    /// Changing the draft's names, types or bounds gives a definition with ids of its own, at the same positions.
    pub fn to_draft(&self) -> Draft {
        Draft {
            name: self.name().into(),
            facts: self.facts().iter().map(fact).collect(),
            latches: self.latches().iter().map(|it| latch(it, self)).collect(),
            resources: self.resources().iter().map(|it| draft::Resource::new(&it.name, it.slots)).collect(),
            actions: self.actions().iter().map(|it| super::action::from_definition(it, self)).collect(),
            goals: self.goals().iter().map(|it| goal(it, self)).collect(),
            settings: *self.settings(),
        }
    }
}

impl Condition {
    /// The condition by name, which [`Definition::condition`] turns back.
    ///
    /// # Panics
    /// If the condition is of another archetype.
    pub fn to_draft(&self, definition: &Definition) -> draft::Condition {
        let each = |parts: &[Self]| parts.iter().map(|part| part.to_draft(definition)).collect();
        match self {
            Self::All(parts) => draft::Condition::All(each(parts)),
            Self::Any(parts) => draft::Condition::Any(each(parts)),
            Self::Not(part) => draft::Condition::Not(Box::new(part.to_draft(definition))),
            &Self::Compare(fact, how, with) => {
                draft::Condition::Compare(name(fact, definition), how, operand(fact, with, definition))
            }
            Self::In(fact, values) => {
                let literals = values.iter().map(|&value| definition[*fact].literal(value));
                draft::Condition::In(name(*fact, definition), literals.collect())
            }
        }
    }
}

pub(super) fn name(fact: FactId, definition: &Definition) -> String {
    definition[fact].name.clone()
}

pub(super) fn operand(fact: FactId, operand: Operand, definition: &Definition) -> draft::Operand {
    match operand {
        Operand::Value(value) => draft::Operand::Literal(definition[fact].literal(value)),
        Operand::Fact(other) => draft::Operand::Fact(name(other, definition)),
    }
}

fn fact(fact: &FactDef) -> draft::Fact {
    let (kind, widest) = match &fact.kind {
        FactType::Bool => (draft::FactType::Bool, None),
        FactType::Int { .. } => (draft::FactType::Int, Some((i32::MIN.into(), i32::MAX.into()))),
        FactType::Scalar { .. } => (draft::FactType::Scalar, Some((f64::MIN, f64::MAX))),
        FactType::Enum { values } => (draft::FactType::Enum(values.clone()), None),
        FactType::Object => (draft::FactType::Object, None),
    };
    let bounds = fact.kind.bounds().zip(widest);
    draft::Fact {
        name: fact.name.clone(),
        kind,
        min: bounds.and_then(|((min, _), (least, _))| (min != least).then_some(min)),
        max: bounds.and_then(|((_, max), (_, most))| (max != most).then_some(max)),
        clamp: matches!(fact.kind, FactType::Int { clamp: true, .. }),
        initial: Some(fact.literal(fact.initial)),
        filter: fact.filter,
        triggers_replan: fact.triggers_replan,
        sensed: fact.sensed,
        lag: (!fact.lag.is_zero()).then_some(fact.lag.as_secs_f64()),
        sensor: fact.sensor.map(|sensor| match sensor {
            Sensor::Every(interval) => Sensor::Every(interval.as_secs_f64()),
            Sensor::Lazy => Sensor::Lazy,
            Sensor::Shared => Sensor::Shared,
        }),
        squad: fact.squad,
        private: fact.stated_private == Some(true),
        public: fact.stated_private == Some(false),
        precision: fact.precision,
    }
}

fn latch(latch: &LatchDef, definition: &Definition) -> draft::Latch {
    draft::Latch::new(name(latch.source, definition), name(latch.output, definition), latch.enter, latch.exit)
        .initial(definition[latch.output].initial == Value::Bool(true))
}

fn goal(goal: &GoalDef, definition: &Definition) -> draft::Goal {
    let considerations = goal.score.considerations.iter();
    draft::Goal {
        name: goal.name.clone(),
        wants: goal.wants.to_draft(definition),
        when: goal.when.to_draft(definition),
        score: goal.score.base,
        considerations: considerations
            .map(|it| draft::Consideration::new(name(it.fact, definition), it.response.clone()))
            .collect(),
        priority: goal.priority,
        level: goal.level,
        private: goal.private,
    }
}

#[cfg(test)]
mod tests {
    use crate::definition::{Change, Curve, Response, Sensor};
    use crate::draft::{Action, Draft, Effect, Fact, Goal, Hook, Latch, Resource, fact};
    use crate::{Level, State};

    #[test]
    fn a_draft_with_every_feature_comes_back_as_it_was() {
        let shoot = Action::new("shoot(1)")
            .kind("shoot")
            .parameter("rounds", 1)
            .requires(fact("ammo").greater_than(0.5).or(!fact("at").one_of(["post"])))
            .requires(fact("target").is_not(fact("aim")))
            .sets("aim", fact("target"))
            .on_start(Effect::new("ammo", Change::Add, -1))
            .cost(2)
            .per("health", 0.5)
            .interruptible(false)
            .hook(Hook::new().reads("target").writes("kills"))
            .claims("token");
        let recover = Goal::new("recover", fact("low").is(false))
            .when(fact("target").is(u64::MAX))
            .score(2)
            .considers("health", Response::Range([1.0, 0.0], Curve::Power(2.0)))
            .priority(-1)
            .level(Level::Urgent)
            .private();
        let draft = Draft::new("guard")
            .fact(Fact::int("ammo").range(0, 6).clamp().initial(6).triggers_replan(false))
            .fact(Fact::int("kills").initial(0).squad().public())
            .fact(Fact::scalar("health").initial(0.1).filter(0.5).precision(0.01).sensor(Sensor::Every(0.1)))
            .fact(Fact::bool("low").initial(true).private())
            .fact(Fact::enumeration("at", ["post", "armory"]).initial("armory").sensed().lag(0.25))
            .fact(Fact::object("target").initial(7).sensor(Sensor::Lazy))
            .fact(Fact::object("aim").initial(None))
            .latch(Latch::new("health", "low", 0.25, 0.4).initial(true))
            .resource(Resource::new("token", 2))
            .action(shoot)
            .goal(recover)
            .settings(|settings| settings.max_plan_depth = 9);
        assert_eq!(draft.check().unwrap().to_draft(), draft);
    }

    #[test]
    fn a_latch_keeps_its_initial_output_where_the_source_stated_none() {
        let draft = Draft::new("guard").fact(Fact::scalar("health")).fact(Fact::bool("low"));
        let definition = draft.latch(Latch::new("health", "low", 0.25, 0.4)).check().unwrap();
        assert_eq!(State::new(&definition.to_draft().check().unwrap()), State::new(&definition));
    }
}
