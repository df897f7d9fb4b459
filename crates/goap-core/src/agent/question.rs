use crate::definition::{ActionDef, GoalDef, Hook, Writes};
use crate::draft::Literal;
use crate::{Error, Fact, FactId, FactValue, Mind, Value};

/// What planning asks the game about an action that has a `hook`.
///
/// The answer is kept for the rest of the decision. A hook that reads no facts is asked at most once in it, on behalf
/// of the first goal that needs it; any other, once per goal and combination of the values that it reads.
///
/// A hook is asked only when a search first needs its action, and the plan is the cheapest for the answers given.
/// Unless the game calls `request_replan`, an idle agent asks again only for a goal that has no plan, and ever more
/// rarely.
///
/// ```
/// use goap_core::{Answer, Fact, Game, Question};
///
/// struct Orchard {
///     nearest_tree: Option<(u64, f64)>,
///     tree: Fact<Option<u64>>,
/// }
///
/// impl Game for Orchard {
///     fn ask(&mut self, _actor: &(), question: &mut Question<'_>) -> Answer {
///         let Some((tree, metres)) = self.nearest_tree else { return Answer::Impossible };
///         question.set(self.tree, Some(tree)).map_or(Answer::Impossible, |()| Answer::Costs(metres))
///     }
/// }
/// ```
#[derive(Debug)]
pub struct Question<'a> {
    pub(super) mind: &'a Mind,
    pub(super) action: &'a ActionDef,
    pub(super) goal: &'a GoalDef,
    pub(super) hook: &'a Hook,
    pub(super) reads: &'a [Value],
    pub(super) computed: &'a mut Writes,
}

impl<'a> Question<'a> {
    /// The agent that asks, as it really is. For facts in the searched state, use [`Question::get`].
    pub fn mind(&self) -> &'a Mind {
        self.mind
    }

    /// The action in question.
    pub fn action(&self) -> &'a ActionDef {
        self.action
    }

    /// The name to pick a hook by, which is the [`Step::kind`](crate::Step::kind) that its executor goes by.
    pub fn kind(&self) -> &'a str {
        self.action.kind()
    }

    /// The value in one column of the action's table row.
    pub fn parameter(&self, column: &str) -> Option<&'a Literal> {
        self.action.parameter(column)
    }

    /// The goal that is being planned for.
    pub fn goal(&self) -> &'a GoalDef {
        self.goal
    }

    /// A fact's value in the searched state, or `None` if the hook does not list it in `reads`.
    pub fn get<T: FactValue>(&self, fact: Fact<T>) -> Option<T> {
        self.mind.definition().typed(fact, |fact| self.value(fact.id))
    }

    /// Like [`Question::get`], for a fact of any type.
    pub fn value(&self, fact: FactId) -> Option<Value> {
        self.hook.reads.iter().position(|&read| read == fact).map(|position| self.reads[position])
    }

    /// Says what the action will make of a fact that the hook lists in `writes`. A number stops at its bounds.
    pub fn set<T: FactValue>(&mut self, fact: Fact<T>, value: T) -> Result<(), Error> {
        let (fact, value) = self.mind.definition().untyped(fact, value)?;
        self.set_value(fact.id, value)
    }

    /// Like [`Question::set`], for a fact of any type.
    pub fn set_value(&mut self, fact: FactId, value: Value) -> Result<(), Error> {
        let fact = self.mind.definition().own_fact(fact)?;
        if !self.hook.writes.contains(&fact.id) {
            return Err(Error::unknown("fact that this hook writes", &fact.name));
        }
        fact.admit(value)?;
        self.computed.retain(|&(earlier, _)| earlier != fact.id);
        self.computed.push((fact.id, fact.bounded(value)));
        Ok(())
    }
}
