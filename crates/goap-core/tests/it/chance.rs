//! A game that treats its agents at random but repeatably.

use std::time::Duration;

use fastrand::Rng;
use goap_core::definition::FactDef;
use goap_core::{Answer, Event, Game, Mind, Outcome, Question, Status, Step, Value};

use crate::random::pick;
use crate::stage::describe;

/// All that an agent has done, and whether its executor is between `enter` and `exit`.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Diary {
    pub(crate) lines: Vec<String>,
    pub(crate) entered: bool,
}

/// What it does depends only on the tick and the agent, and not on the order in which it is asked.
#[derive(Clone, Copy)]
pub(crate) struct Chance {
    pub(crate) tick: u64,
}

impl Chance {
    fn roll(self, mind: &Mind, salt: usize) -> Rng {
        Rng::with_seed(Rng::with_seed(self.tick << 40 ^ mind.id().to_bits() << 8 ^ salt as u64).u64(..))
    }
}

impl Game<Diary> for Chance {
    fn enter(&mut self, diary: &mut Diary, _: Step<'_>) {
        assert!(!std::mem::replace(&mut diary.entered, true), "two enters without an exit");
    }

    fn tick(&mut self, diary: &mut Diary, step: Step<'_>, _: Duration) -> Status {
        assert!(diary.entered, "a tick without an enter");
        match self.roll(step.mind(), 99).u8(..12) {
            0 => Status::Failed,
            1 | 2 => Status::Succeeded,
            _ => Status::Running,
        }
    }

    fn exit(&mut self, diary: &mut Diary, _: Step<'_>, _: Outcome) {
        assert!(std::mem::take(&mut diary.entered), "an exit without an enter");
    }

    fn ask(&mut self, _: &Diary, question: &mut Question<'_>) -> Answer {
        let mut rng = self.roll(question.mind(), question.action().id.index());
        for &fact in &question.action().hook.as_ref().unwrap().writes {
            question.set_value(fact, rng.i32(0..5).into()).unwrap();
        }
        pick(&mut rng, &[Answer::Possible, Answer::Possible, Answer::Costs(1.5), Answer::Impossible])
    }

    fn sense(&mut self, _: &mut Diary, mind: &Mind, _: &FactDef) -> Option<Value> {
        pick(&mut self.roll(mind, 98), &[None, None, Some(true.into()), Some(false.into())])
    }

    fn sense_shared(&mut self, _: &FactDef) -> Option<Value> {
        self.tick.is_multiple_of(5).then(|| self.tick.is_multiple_of(2).into())
    }

    fn event(&mut self, diary: &mut Diary, mind: &Mind, event: Event<'_>) {
        diary.lines.push(format!("{} {} after {}", self.tick, describe(event), mind.decisions()));
    }
}
