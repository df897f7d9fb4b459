//! What a survey and a diff both take, and both say of their own reach.

use std::fmt;

use goap_core::definition::Condition;

/// Which states to look at.
///
/// ```
/// use goap_core::draft::{Draft, Fact, Goal, fact};
/// use goap_survey::{Options, survey};
///
/// let cat = Draft::new("cat").fact(Fact::bool("fed")).goal(Goal::new("eat", fact("fed").is(true))).build()?;
/// let mut options = Options::default();
/// options.given = cat.condition(&fact("fed").is(true))?;
/// assert_eq!(survey(&cat, &[], &options)?.stuck.count, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Only states that meet this. By default, all.
    pub given: Condition,
    /// Up to so many states that matter, each is tried.
    pub max_states: u32,
    /// How many states are tried if there are more than that, or no end of them.
    pub samples: u32,
    /// Picks the samples.
    pub seed: u64,
    /// How many kinds of change a diff describes.
    pub max_changes: usize,
    /// Called from any thread as the work goes on.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl Default for Options<'_> {
    fn default() -> Self {
        let given = Condition::All([].into());
        Self { given, max_states: 1 << 20, samples: 100_000, seed: 0, max_changes: 20, progress: &|_| {} }
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("given", &self.given)
            .field("max_states", &self.max_states)
            .field("samples", &self.samples)
            .field("seed", &self.seed)
            .field("max_changes", &self.max_changes)
            .finish_non_exhaustive()
    }
}

/// How far one pass over the states has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What the pass does, such as `"deciding"`.
    pub pass: &'static str,
    /// How much of it is done.
    pub done: u64,
    /// How much there is.
    pub total: u64,
}

/// How many states were tried, and whether that proves anything about the rest.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Coverage {
    /// How many were tried. All the values of a number between two thresholds may count as one.
    pub states: u64,
    /// The seed, if they were picked at random.
    pub seed: Option<u64>,
    /// Why the result is no proof.
    pub doubts: Vec<Doubt>,
}

impl Coverage {
    /// Whether the result holds for every state.
    pub fn is_exhaustive(&self) -> bool {
        self.doubts.is_empty()
    }

    pub(crate) fn note_budget(&mut self, states: u64) {
        self.doubts.extend((states > 0).then_some(Doubt::Budget(states)));
    }
}

/// Why a result is no proof.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Doubt {
    /// More states matter than this, which is [`Options::max_states`].
    TooMany(u32),
    /// These numbers are weighed, added to, copied or compared with facts, and have too many values to try each.
    Continuous(Vec<String>),
    /// These actions have hooks, which only the game can answer.
    Hooks(Vec<String>),
    /// In so many states a search ran out of budget.
    Budget(u64),
    /// An agent that was left alone neither came to rest nor repeated itself within so many steps.
    LongRun(usize),
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let some = |names: &[String]| {
            let more = (names.len() > 4).then(|| format!("{} more", names.len() - 4));
            goap_explain::words::list(names.iter().take(4).cloned().chain(more), "and")
        };
        match self {
            Self::TooMany(most) => write!(f, "more than {most} states matter"),
            Self::Continuous(facts) => write!(f, "too many values of {} matter to try each", some(facts)),
            Self::Hooks(actions) => write!(f, "only the game can answer the hook of {}", some(actions)),
            Self::Budget(states) => {
                write!(f, "a search ran out of max_expansions or of memory in {states} of the states")
            }
            Self::LongRun(steps) => write!(f, "an agent left alone was still in new states after {steps} steps"),
        }
    }
}

/// Why a survey or a diff cannot be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No state meets the given condition.
    #[error("no state meets the given condition")]
    NoState,
    /// The search for a state that meets the given condition was given up.
    #[error("no state was found that meets the given condition; it may be contradictory")]
    NoStateFound,
    /// The two archetypes have no states in common; the text says why.
    #[error("{0}")]
    Incomparable(String),
}
