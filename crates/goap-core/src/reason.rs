//! What a rule held back, barred or forgave in a decision.

use core::fmt;
use core::time::Duration;

use crate::{ActionId, Definition, FactId, GoalId};

/// One thing that a rule did in a [`Decision`](crate::Decision). Its [`Rule`] says which of the other fields it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// What was done.
    pub rule: Rule,
    /// The goal that it was done to.
    pub goal: Option<GoalId>,
    /// The action that it is about.
    pub action: Option<ActionId>,
    /// The fact that it is about.
    pub fact: Option<FactId>,
    /// The other goal, for whose sake it was done.
    pub rival: Option<GoalId>,
    /// When it ends, on the agent's clock.
    pub until: Option<Duration>,
}

/// Declares each rule with its name and its sentence, in which `{goal}` and the like stand for the fields of a reason.
macro_rules! rules {
    ($($rule:ident $name:literal $sentence:literal;)*) => {
        /// The kinds of [`Reason`].
        ///
        /// These are the names that recordings give them, by the rule of the manual's page on stability that they come
        /// from:
        ///
        /// | from | names |
        /// |---|---|
        /// | the commit gate | `committed`, `uninterruptible` |
        /// | rule 1 | `when_put_back`, `set_up`, `own_progress`, `against_effect`, `lag` |
        /// | rule 2 | `kept` |
        /// | rule 3 | `confirming`, `target_returned`, `progress_ignored` |
        /// | rule 4 | `unwanted`, `finishing`, `no_momentum` |
        /// | rule 5 | `resting`, `detour`, `new_target`, `goal_returned`, `emergency`, `asks_again` |
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("`", $sentence, "`")] $rule,)*
        }

        impl Rule {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$rule),*];

            /// Its name in recordings and in JSON, such as `"set_up"`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$rule => $name,)* }
            }

            fn sentence(self) -> &'static str {
                match self { $(Self::$rule => $sentence,)* }
            }
        }
    };
}

rules! {
    WhenPutBack "when_put_back" "{goal} goes on, since only its own steps have ended its when";
    SetUp "set_up" "{goal} waits, since its plan would change {fact}, which the active goal has set up";
    OwnProgress "own_progress" "{action} goes on, since only its own progress is against it";
    AgainstEffect "against_effect" "{fact} has moved against the effect of {action}, so that is not its own progress";
    Lag "lag" "nothing starts until the last result shows in {fact}, or until {until}";
    Kept "kept" "{goal} may not use {action}, which would undo {rival}, a met goal of a higher level";
    Committed "committed" "{action} has only just started, and goes on until {until} at least";
    Uninterruptible "uninterruptible" "{action} is not interruptible, and goes on until it ends";
    Confirming "confirming" "the agent has just changed its mind, so a reason to leave must last until {until}";
    TargetReturned "target_returned" "{action} restarts for the target that it just abandoned only if that stays until {until}";
    ProgressIgnored "progress_ignored" "{goal} was resumed, so it is scored as if its steps had not moved what it wants";
    Unwanted "unwanted" "{goal} begins no plan, since its considerations give 0";
    Finishing "finishing" "{goal} may finish its plan, although its considerations give 0";
    NoMomentum "no_momentum" "{goal} has a constant score, so it gets no momentum against {rival}, which is at its highest";
    Resting "resting" "{action} has failed, and rests until {until}";
    Detour "detour" "{action} has failed, so the agent finishes its way round it";
    NewTarget "new_target" "the failures of {action} are forgotten, since it has another target";
    GoalReturned "goal_returned" "the failures of {action} are forgotten, since their goal has been away";
    Emergency "emergency" "the failures of {action} are forgotten, since a critical goal needs it";
    AsksAgain "asks_again" "the game may answer otherwise later, so the agent asks again at {until}";
}

impl Reason {
    pub(crate) fn new(rule: Rule) -> Self {
        Self { rule, goal: None, action: None, fact: None, rival: None, until: None }
    }

    pub(crate) fn goal(self, goal: GoalId) -> Self {
        Self { goal: Some(goal), ..self }
    }

    pub(crate) fn action(self, action: ActionId) -> Self {
        Self { action: Some(action), ..self }
    }

    pub(crate) fn fact(self, fact: FactId) -> Self {
        Self { fact: Some(fact), ..self }
    }

    pub(crate) fn rival(self, rival: GoalId) -> Self {
        Self { rival: Some(rival), ..self }
    }

    pub(crate) fn until(self, until: Option<Duration>) -> Self {
        Self { until, ..self }
    }

    /// The reason as a sentence. Names are quoted, with control characters escaped.
    ///
    /// # Panics
    /// When it is displayed, if the definition is not that of the agent which decided.
    pub fn describe(self, definition: &Definition) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            for (position, part) in self.rule.sentence().split(['{', '}']).enumerate() {
                let name = match part {
                    _ if position % 2 == 0 => {
                        f.write_str(part)?;
                        continue;
                    }
                    "goal" => self.goal.map(|goal| &definition[goal].name),
                    "rival" => self.rival.map(|goal| &definition[goal].name),
                    "action" => self.action.map(|action| &definition[action].name),
                    "fact" => self.fact.map(|fact| &definition[fact].name),
                    _ => {
                        write!(f, "{} s", self.until.unwrap_or_default().as_micros() as f64 / 1e6)?;
                        continue;
                    }
                };
                write!(f, "{:?}", name.map_or("", |name| name))?;
            }
            Ok(())
        })
    }
}
