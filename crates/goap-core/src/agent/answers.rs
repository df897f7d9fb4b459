//! Asking hooks, and keeping their answers for one decision.

use alloc::vec::Vec;
use core::ops::Range;

use hashbrown::HashTable;

use super::{Question, Turn};
use crate::definition::Writes;
use crate::hash::StableHash;
use crate::planner::Oracle;
use crate::{Answer, Cost, Event, FactId, Game, Observation, Observer, Value};

/// A question and its answer.
#[derive(Clone, Copy)]
pub(crate) struct Exchange<'a> {
    pub(crate) action: u32,
    pub(crate) goal: u16,
    pub(crate) reads: &'a [Value],
    /// `None` if the action is not possible.
    pub(crate) extra_cost: Option<Cost>,
    pub(crate) computed: &'a [(FactId, Value)],
}

struct Stored {
    hash: u64,
    action: u32,
    goal: u16,
    reads: Range<usize>,
    extra_cost: Option<Cost>,
    computed: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Answers {
    index: HashTable<usize>,
    stored: Vec<Stored>,
    reads: Vec<Value>,
    computed: Writes,
    /// What the hook that is being asked has computed so far.
    draft: Writes,
}

fn hash(action: u32, reads: &[Value]) -> u64 {
    let bits = |value: &Value| match *value {
        Value::Enum(index) => u64::from(index),
        Value::Object(handle) => handle.unwrap_or(0),
        number => number.number().map_or(0, f64::to_bits),
    };
    reads.iter().fold(StableHash::new().word(action.into()), |hash, value| hash.word(bits(value))).finish()
}

impl Answers {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.index.clear();
        self.stored.clear();
        self.reads.clear();
        self.computed.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.stored.len()
    }

    pub(crate) fn at(&self, position: usize) -> Exchange<'_> {
        let Stored { action, goal, extra_cost, ref reads, ref computed, .. } = self.stored[position];
        Exchange {
            action,
            goal,
            extra_cost,
            reads: &self.reads[reads.clone()],
            computed: &self.computed[computed.clone()],
        }
    }

    /// The answer of a hook that reads no facts serves every goal.
    pub(crate) fn find(&self, action: u32, goal: u16, reads: &[Value]) -> Option<usize> {
        let is_same = |known: Exchange<'_>| {
            known.action == action && known.reads == reads && (known.goal == goal || reads.is_empty())
        };
        self.index.find(hash(action, reads), |&position| is_same(self.at(position))).copied()
    }

    pub(crate) fn insert(&mut self, exchange: Exchange<'_>) -> usize {
        let Exchange { action, goal, extra_cost, .. } = exchange;
        let (hash, position) = (hash(action, exchange.reads), self.len());
        let reads = append(&mut self.reads, exchange.reads);
        let computed = append(&mut self.computed, exchange.computed);
        self.stored.push(Stored { hash, action, goal, reads, extra_cost, computed });
        self.index.insert_unique(hash, position, |&known| self.stored[known].hash);
        position
    }
}

fn append<T: Copy>(list: &mut Vec<T>, items: &[T]) -> Range<usize> {
    list.extend_from_slice(items);
    list.len() - items.len()..list.len()
}

impl<'a> Exchange<'a> {
    pub(crate) fn answer(self) -> Option<(Cost, &'a [(FactId, Value)])> {
        self.extra_cost.map(|cost| (cost, self.computed))
    }
}

/// Asks the game what a decision has not asked yet.
pub(crate) struct Asker<'a, 'turn, S, O, G> {
    pub(crate) turn: &'a mut Turn<'turn, S, O, G>,
    pub(crate) answers: &'a mut Answers,
    pub(crate) goal: u16,
}

impl<S, O: Observer, G: Game<S>> Oracle for Asker<'_, '_, S, O, G> {
    fn ask(&mut self, action: u32, reads: &[Value]) -> Option<(Cost, &[(FactId, Value)])> {
        let position = self.answers.find(action, self.goal, reads).or_else(|| self.ask_game(action, reads))?;
        self.answers.at(position).answer()
    }
}

impl<S, O: Observer, G: Game<S>> Asker<'_, '_, S, O, G> {
    fn ask_game(&mut self, index: u32, reads: &[Value]) -> Option<usize> {
        let turn = &mut *self.turn;
        let (action, goal) =
            (&turn.archetype.actions()[index as usize], &turn.archetype.goals()[usize::from(self.goal)]);
        let hook = action.hook.as_ref()?;
        let mut computed = core::mem::take(&mut self.answers.draft);
        computed.clear();

        let mut question = Question { mind: turn.mind, action, goal, hook, reads, computed: &mut computed };
        let extra_cost = match turn.game.ask(turn.actor, &mut question) {
            Answer::Possible => Some(Cost::ZERO),
            Answer::Impossible | Answer::Costs(f64::INFINITY) => None,
            Answer::Costs(cost) if cost >= 0.0 => Some(Cost::of_step(cost)),
            Answer::Costs(cost) => {
                turn.emit(Event::BadCost { action, cost });
                None
            }
        };
        let asked = Observation::Asked { action: action.id, goal: goal.id, reads, extra_cost, computed: &computed };
        turn.writer().observe(asked);
        let position =
            self.answers.insert(Exchange { action: index, goal: self.goal, reads, extra_cost, computed: &computed });
        self.answers.draft = computed;
        Some(position)
    }
}
