//! The lines of a recording, as the recorder writes them and as tools read them.
//!
//! Each field is the key of its name. Reading passes over unknown keys and kinds of line, since a version may gain
//! them.
//!
//! ```
//! use goap_record::format::{Body, Line};
//!
//! let line = Line::parse(r#"{"run":0,"agent":3,"tick":9,"event":"note","time":0.9,"text":"ouch"}"#)?;
//! assert!(matches!(line.body, Body::Note { text, .. } if text == "ouch"));
//! # Ok::<(), serde_json::Error>(())
//! ```
//!
//! # The lines
//!
//! Every line has `run`, `agent`, `tick`, `event` and `time` (seconds). What the game does between two ticks has the
//! later one's number and the earlier one's time. Values are written as in an archetype file, and keys that would be
//! false or empty may be left out. A recording without its `end` line is cut off. The second column is the least
//! verbosity that has the line.
//!
//! | event | from | keys |
//! |---|---|---|
//! | `recording` | | `version`. It is the first line |
//! | `run` | | `name`, `variant`, `flap_window` |
//! | `archetype` | | `archetype`, an id, and its `description`: facts, latches, actions and goals |
//! | `state` | | an agent's first line, repeated in a ring and after a reload: `archetype`, `verbosity`, `name`, `goal`, `action`, `started`, `plan`, `facts`, and whether it is `new`, `reloaded` or a `mirror` |
//! | `action_ended` | `events` | `action`, `outcome` (`succeeded`, `failed`, `interrupted`, or null in a mirror) |
//! | `goal_changed` | `events` | `from`, `to` |
//! | `no_plan` | `events` | `reason` (`impossible`, `budget`) |
//! | `action_started` | `events` | `action` |
//! | `looped` | `events` | `goals`: the one whose adoption has just closed a loop, and then the others in it. A mirror cannot tell loops |
//! | `note`, `warning` | `events` | `text` |
//! | `decided` | `decisions` | `ruling`, `winner`, `runner_up`, `margin`, `momentum`, `reused`, `provisional` (it rests on a search that a frame budget began in an earlier state), `plan`, `cost`, `left_out`, `squad`, the goals that were `met` or `off`, `candidates` (`goal`, `score`, `boosted`, `cost`, `lost_by`, `factors`), and `reasons` |
//! | `plan_made` | `decisions` | `goal`, `plan`, `cost` |
//! | `facts` | `decisions` | `facts` that have changed. At `full` only a mirror writes it |
//! | `tick` | `full` | `awake`, if a decision was due as it began |
//! | `wrote` | `full` | `source` (`game`, `unfiltered`, `sensor`, `effect`, `squad`, `filter`), `writes` (`fact`, `raw`, and `stored` if that differs), `latched` |
//! | `asked` | `full` | `action`, `goal`, `reads`, `extra_cost` (null: impossible), `computed` |
//! | `toggled` | `full` | `action` or `goal`, and `off_until` (0: on, null: for good) |
//! | `queued` | `full` | none. Under a frame budget, a sensor or a timer woke the agent during this tick |
//! | `replan_requested`, `stopped` | `full` | |
//! | `last_seen`, `end` | | the agent's last line, and the recording's |
//!
//! A `ruling` is `adopted`, `continued`, `escalated`, `held`, `waiting`, `own_progress`, `confirming`,
//! `target_returned` or `interrupted`. `lost_by` is `no_plan`, `budget`, `set_up`, `zero_score`, `level`, `priority`,
//! `score`, `momentum`, `cost`, `active` or `order`. [`goap_core::Ruling`] and [`goap_core::Defeat`] explain them.
//!
//! Each of the `reasons` is something that a rule held back, barred or forgave. It has the name of its `rule`, a
//! sentence in `text`, and whichever of `goal`, `action`, `fact`, `rival` and `until` (seconds) apply. A held agent
//! sleeps, so one `decided` line stands for the whole hold.
//!
//! The game's write to a filtered fact takes effect as the next tick begins, unless it is the first. Its own line has
//! the old value in `stored`. A line with the source `filter` then has the new value in `raw`, and so does each repeat
//! of the sample.

#![expect(missing_docs, reason = "the table above describes each key")]

/// Gives each item what all parts of a recording have in common.
macro_rules! recorded {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[non_exhaustive]
        $item
    )*};
}

mod archetype;
mod decision;
mod observed;

use std::borrow::Cow;
use std::ops::Not;
use std::time::Duration;

pub use archetype::{Action, Archetype, Fact, Goal, Latch, Settings};
pub use decision::{Candidate, Decision, Reason};
use goap_core::Moment;
pub(crate) use observed::{facts, seconds};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The version of the format that this release writes.
pub const VERSION: u64 = 1;

/// Values by their facts' names.
pub type Facts = Map<String, Value>;

/// One line of a recording.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    pub run: u64,
    pub agent: u64,
    pub tick: u64,
    pub time: Duration,
    pub body: Body,
}

/// The keys that every line has. A recorder's lines get `run` and `agent` only when they join a trace.
#[derive(Deserialize, Serialize)]
#[serde(expecting = "a JSON object")]
struct Head<'a> {
    #[serde(skip_serializing)]
    run: u64,
    #[serde(skip_serializing)]
    agent: u64,
    tick: u64,
    #[serde(borrow)]
    event: Cow<'a, str>,
    time: f64,
    #[serde(flatten, skip_deserializing)]
    body: Option<&'a Body>,
}

/// Serde's own tagging would read each line into a tree first, and lose the column of an error.
macro_rules! bodies {
    ($($event:literal => $variant:ident $(($body:ty))? $({ $($(#[$serde:meta])* $key:ident: $kind:ty),* })?,)*) => {
        /// A line's `event`, with the keys that go with it.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(untagged)]
        #[non_exhaustive]
        pub enum Body {
            $(
                $(#[doc = concat!("Keys:", $(" ", stringify!($key)),*)] #[non_exhaustive])?
                $variant $(($body))? $({ $($(#[$serde])* $key: $kind),* })?,
            )*
            /// A kind of line that this release does not know.
            Other,
        }

        impl Body {
            fn event(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $event,)*
                    Self::Other => "other",
                }
            }

            fn parse(event: &str, text: &str) -> serde_json::Result<Self> {
                Ok(match event {
                    $($event => {
                        $(
                            #[derive(Deserialize)]
                            struct Keys { $($(#[$serde])* $key: $kind),* }
                            let Keys { $($key),* } = serde_json::from_str(text)?;
                        )?
                        Self::$variant $((serde_json::from_str::<$body>(text)?))? $({ $($key),* })?
                    })*
                    _ => Self::Other,
                })
            }
        }
    };
}

bodies! {
    "recording" => Recording { version: u64 },
    "run" => Run(RunInfo),
    "archetype" => Archetype { archetype: String, description: Archetype },
    "end" => End,
    "state" => State(Keyframe),
    "tick" => Tick { #[serde(default, skip_serializing_if = "Not::not")] awake: bool },
    "wrote" => Wrote(Wrote),
    "facts" => Facts { facts: Facts },
    "queued" => Queued,
    "replan_requested" => ReplanRequested,
    "stopped" => Stopped,
    "toggled" => Toggled(Toggled),
    "asked" => Asked(Asked),
    "decided" => Decided(Decision),
    "plan_made" => PlanMade { goal: String, plan: Vec<String>, cost: f64 },
    "goal_changed" => GoalChanged { from: Option<String>, to: Option<String> },
    "looped" => Looped { goals: Vec<String> },
    "no_plan" => NoPlan { reason: String },
    "action_started" => ActionStarted { action: String },
    "action_ended" => ActionEnded { action: String, outcome: Option<Outcome> },
    "note" => Note { text: String },
    "warning" => Warning { text: String },
    "last_seen" => LastSeen,
}

impl Line {
    /// Reads one line.
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        let Head { run, agent, tick, event, time, .. } = serde_json::from_str(text)?;
        Ok(Self { run, agent, tick, time: goap_core::seconds(time), body: Body::parse(&event, text)? })
    }
}

/// When a line was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stamp {
    pub(crate) tick: u64,
    pub(crate) time: Duration,
}

impl From<Moment> for Stamp {
    fn from(at: Moment) -> Self {
        Self { tick: at.tick(), time: at.time() }
    }
}

impl Body {
    /// Appends a line, without the keys that a trace adds.
    pub(crate) fn write(&self, at: Stamp, out: &mut Vec<u8>) {
        let (event, time) = (self.event().into(), seconds(at.time));
        let line = Head { run: 0, agent: 0, tick: at.tick, event, time, body: Some(self) };
        serde_json::to_writer(&mut *out, &line).expect("a line is plain data");
        out.push(b'\n');
    }
}

recorded! {
    #[derive(Default)]
    pub struct RunInfo {
        pub name: Option<String>,
        pub variant: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub flap_window: Option<f64>,
    }

    /// How an agent stands, from which a reader can start.
    #[derive(Default)]
    pub struct Keyframe {
        /// The trace adds it, as it knows each archetype's id.
        #[serde(skip_serializing_if = "String::is_empty")]
        pub archetype: String,
        pub verbosity: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// Whether nothing had happened to the agent before.
        #[serde(default, skip_serializing_if = "Not::not")]
        pub new: bool,
        /// Whether the agent has just been given another archetype, or a saved mind.
        #[serde(default, skip_serializing_if = "Not::not")]
        pub reloaded: bool,
        #[serde(default, skip_serializing_if = "Not::not")]
        pub mirror: bool,
        pub goal: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub action: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub started: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub plan: Option<Vec<String>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub facts: Option<Facts>,
    }

    pub struct Wrote {
        pub source: Source,
        pub writes: Vec<Write>,
        #[serde(default, skip_serializing_if = "Map::is_empty")]
        pub latched: Facts,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Source {
        Game,
        Unfiltered,
        Sensor,
        Effect,
        Squad,
        Filter,
        #[serde(other)]
        Other,
    }

    pub struct Write {
        pub fact: String,
        pub raw: Value,
        /// Set if bounds or a filter made something else of it.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub stored: Option<Value>,
    }

    pub struct Toggled {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub action: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub goal: Option<String>,
        pub off_until: Option<f64>,
    }

    pub struct Asked {
        pub action: String,
        pub goal: String,
        pub reads: Facts,
        pub extra_cost: Option<f64>,
        pub computed: Facts,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Outcome {
        Succeeded,
        Failed,
        Interrupted,
    }
}
