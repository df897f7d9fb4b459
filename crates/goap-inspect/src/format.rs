//! The lines of a recording. Unknown keys and kinds of line are passed over, since a version may gain them.

use std::borrow::Cow;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Values by their facts' names.
pub(crate) type Facts = Map<String, Value>;

/// The keys that every line has.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Head<'a> {
    run: u64,
    agent: u64,
    tick: u64,
    #[serde(borrow)]
    event: Cow<'a, str>,
    time: f64,
}

pub(crate) struct Line {
    pub(crate) run: u64,
    pub(crate) agent: u64,
    pub(crate) tick: u64,
    pub(crate) time: Duration,
    pub(crate) body: Body,
}

macro_rules! bodies {
    ($($event:literal => $variant:ident $(($body:ty))?,)*) => {
        pub(crate) enum Body {
            $($variant $(($body))?,)*
            Other,
        }

        impl Body {
            fn parse(event: &str, text: &str) -> serde_json::Result<Self> {
                Ok(match event {
                    $($event => Self::$variant $((serde_json::from_str::<$body>(text)?))?,)*
                    _ => Self::Other,
                })
            }
        }
    };
}

bodies! {
    "recording" => Recording,
    "run" => Run(RunInfo),
    "archetype" => Archetype(Described),
    "end" => End,
    "state" => State(Keyframe),
    "tick" => Tick(Tick),
    "wrote" => Wrote(Wrote),
    "facts" => Facts(Changed),
    "queued" => Queued,
    "replan_requested" => ReplanRequested,
    "stopped" => Stopped,
    "toggled" => Toggled(Toggled),
    "asked" => Asked(Asked),
    "decided" => Decided(Decision),
    "plan_made" => PlanMade(PlanMade),
    "goal_changed" => GoalChanged(GoalChanged),
    "no_plan" => NoPlan(NoPlan),
    "action_started" => ActionStarted(ActionStarted),
    "action_ended" => ActionEnded(ActionEnded),
    "note" => Note(Text),
    "warning" => Warning(Text),
    "last_seen" => LastSeen,
}

impl Line {
    pub(crate) fn parse(text: &str) -> serde_json::Result<Self> {
        let Head { run, agent, tick, event, time } = serde_json::from_str(text)?;
        Ok(Self { run, agent, tick, time: goap_core::seconds(time), body: Body::parse(&event, text)? })
    }
}

#[derive(Default, Deserialize)]
pub(crate) struct RunInfo {
    pub(crate) name: Option<String>,
    pub(crate) variant: Option<String>,
    pub(crate) flap_window: Option<f64>,
}

#[derive(Deserialize)]
pub(crate) struct Described {
    pub(crate) archetype: String,
    pub(crate) description: Description,
}

/// Only the page reads most of this. It is spelt out so that the page is never handed anything else.
#[derive(Deserialize, Serialize)]
pub(crate) struct Description {
    pub(crate) name: String,
    facts: Vec<FactInfo>,
    latches: Vec<LatchInfo>,
    actions: Vec<ActionInfo>,
    goals: Vec<GoalInfo>,
    settings: SettingsInfo,
}

#[derive(Deserialize, Serialize)]
struct FactInfo {
    name: String,
    r#type: String,
    alpha: Option<f64>,
}

#[derive(Deserialize, Serialize)]
struct LatchInfo {
    source: String,
    output: String,
    enter: f64,
    exit: f64,
}

#[derive(Deserialize, Serialize)]
struct ActionInfo {
    name: String,
    requires: String,
    effects: String,
    interruptible: bool,
    reads: Vec<String>,
    writes: Vec<String>,
}

#[derive(Deserialize, Serialize)]
struct GoalInfo {
    name: String,
    when: String,
    wants: String,
    level: String,
    priority: i32,
    base: f64,
    when_reads: Vec<String>,
    wants_reads: Vec<String>,
    considerations: Vec<String>,
}

#[derive(Deserialize, Serialize)]
struct SettingsInfo {
    momentum_bonus: f64,
    min_commit_time: f64,
}

#[derive(Deserialize)]
pub(crate) struct Keyframe {
    pub(crate) archetype: String,
    pub(crate) verbosity: String,
    pub(crate) name: Option<String>,
    /// Whether nothing had happened to the agent before.
    #[serde(default)]
    pub(crate) new: bool,
    #[serde(default)]
    pub(crate) mirror: bool,
    /// Whether the agent has just been given another archetype, or a saved mind.
    #[serde(default)]
    pub(crate) reloaded: bool,
    pub(crate) goal: Option<String>,
    pub(crate) action: Option<String>,
    #[serde(default)]
    pub(crate) plan: Vec<String>,
    #[serde(default)]
    pub(crate) facts: Facts,
}

#[derive(Deserialize)]
pub(crate) struct Tick {
    #[serde(default)]
    pub(crate) awake: bool,
}

#[derive(Deserialize)]
pub(crate) struct Wrote {
    pub(crate) source: Source,
    pub(crate) writes: Vec<Write>,
    #[serde(default)]
    pub(crate) latched: Facts,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Source {
    Game,
    Unfiltered,
    Sensor,
    Effect,
    Squad,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub(crate) struct Write {
    pub(crate) fact: String,
    pub(crate) raw: Value,
    /// Set if bounds or a filter made something else of it.
    pub(crate) stored: Option<Value>,
}

#[derive(Deserialize)]
pub(crate) struct Changed {
    pub(crate) facts: Facts,
}

#[derive(Deserialize)]
pub(crate) struct Toggled {
    pub(crate) action: Option<String>,
    pub(crate) goal: Option<String>,
    pub(crate) off_until: Option<f64>,
}

#[derive(Deserialize)]
pub(crate) struct Asked {
    pub(crate) action: String,
    pub(crate) goal: String,
    pub(crate) reads: Facts,
    pub(crate) extra_cost: Option<f64>,
    pub(crate) computed: Facts,
}

/// A decision as it was recorded, with names in place of ids. Its serde form is that of a recording's `decided` line.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// The [name](goap_core::Ruling::name) of what the commit gate made of the winner.
    pub ruling: String,
    /// The best goal that has a plan.
    pub winner: Option<String>,
    /// The best loser that is not known to lack a plan.
    pub runner_up: Option<String>,
    /// The winner's score less the runner-up's, without momentum.
    pub margin: Option<f64>,
    /// Whether the runner-up would have won but for momentum.
    #[serde(default)]
    pub momentum: bool,
    /// Whether the winner's plan is what remained of the agent's own.
    #[serde(default)]
    pub reused: bool,
    /// Whether it rests on a search that a frame budget began before the facts changed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub provisional: bool,
    /// The winner's plan.
    #[serde(default)]
    pub plan: Vec<String>,
    /// What that plan costs.
    pub cost: Option<f64>,
    /// The actions that were resting, turned off, or in need of a resource that was full.
    #[serde(default)]
    pub left_out: Vec<String>,
    /// The goals that were no candidates because they were met.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub met: Vec<String>,
    /// The goals that were no candidates because the game had turned them off.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub off: Vec<String>,
    /// The goals whose `when` held and whose `wants` did not, best first.
    pub candidates: Vec<Candidate>,
    #[serde(default, skip_serializing)]
    pub(crate) squad: bool,
}

/// One goal's part in a recorded [`Decision`].
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The goal.
    pub goal: String,
    /// Its score.
    pub score: f64,
    /// Its score with momentum, if it was the active goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boosted: Option<f64>,
    /// Its plan's cost, if one was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// The [name](goap_core::Defeat::name) of the rule by which it lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_by: Option<String>,
    /// The value of each of its considerations.
    #[serde(default)]
    pub factors: Vec<f64>,
}

#[derive(Deserialize)]
pub(crate) struct PlanMade {
    pub(crate) plan: Vec<String>,
    pub(crate) cost: f64,
}

#[derive(Deserialize)]
pub(crate) struct GoalChanged {
    pub(crate) to: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct NoPlan {
    pub(crate) reason: String,
}

#[derive(Deserialize)]
pub(crate) struct ActionStarted {
    pub(crate) action: String,
}

#[derive(Deserialize)]
pub(crate) struct ActionEnded {
    pub(crate) action: String,
    /// A mirror may not know it.
    pub(crate) outcome: Option<Outcome>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Succeeded,
    Failed,
    Interrupted,
}

#[derive(Deserialize)]
pub(crate) struct Text {
    pub(crate) text: String,
}
