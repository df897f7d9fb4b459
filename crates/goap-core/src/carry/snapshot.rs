//! A mind without its archetype's layout, as plain data.
//!
//! These types are part of the save format, so they hold none of the runtime's, which stay free to change.

use alloc::string::String;
use alloc::vec::Vec;

#[cfg(feature = "serde")]
use serde::{Deserialize, Serialize};

/// The runtime's enums that have a twin here.
mod live {
    pub(super) use crate::agent::{Role, Timer};
    pub(super) use crate::{Level, Status, Value};
}

/// What the positions in a [`Snapshot`] stand for.
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub(crate) struct Names {
    pub(crate) archetype: String,
    /// Each with its values, if it is an enum.
    pub(crate) facts: Vec<(String, Vec<String>)>,
    /// Each with its job.
    pub(crate) actions: Vec<(String, u64)>,
    pub(crate) goals: Vec<String>,
}

/// All that an agent's behaviour depends on. It may come from a file, so nothing in it is trusted.
///
/// A field that an older version of the format lacks has its default.
#[derive(Default)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub(crate) struct Snapshot {
    pub(crate) facts: Vec<Value>,
    /// Those that have had a sample.
    pub(crate) filters: Vec<Filter>,
    pub(crate) awake: Option<Level>,
    pub(crate) goal: Option<u16>,
    pub(crate) goal_level: Level,
    pub(crate) said_no_plan: bool,
    pub(crate) step_succeeded: bool,
    pub(crate) plan: Vec<u32>,
    /// Of the plan's first action.
    pub(crate) run: Option<Running>,
    pub(crate) runs: u32,
    pub(crate) wary: bool,
    pub(crate) may_leave: bool,
    pub(crate) times_asked: u8,
    pub(crate) steps_awaited: u16,
    pub(crate) paused: Option<u16>,
    pub(crate) trail: Vec<Trace>,
    /// The goals with each mark: known, foreseen, outscored and candidate.
    pub(crate) marks: [Vec<u16>; 4],
    pub(crate) failures: Vec<Failure>,
    pub(crate) awaited: Vec<Awaited>,
    pub(crate) deadlines: Vec<(Timer, u64)>,
    pub(crate) decisions: u64,
    pub(crate) searches: u64,
}

#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub(crate) struct Running {
    pub(crate) started: u64,
    pub(crate) reported: Status,
    /// The facts that have changed since it started, as they were then.
    pub(crate) at_start: Vec<(u32, Value)>,
    pub(crate) computed: Vec<(u32, Value)>,
}

#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub(crate) struct Filter {
    pub(crate) fact: u32,
    pub(crate) moving: bool,
    pub(crate) pending: bool,
    pub(crate) sample: f64,
    pub(crate) stepped: u64,
}

#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub(crate) struct Trace {
    pub(crate) fact: u32,
    pub(crate) before: Value,
    pub(crate) after: Value,
    pub(crate) role: Role,
}

#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub(crate) struct Failure {
    pub(crate) action: u32,
    pub(crate) target: Option<u32>,
    pub(crate) goal: Option<u16>,
    pub(crate) doublings: u8,
    pub(crate) avoided: bool,
    pub(crate) is_past: bool,
    pub(crate) has_interrupted: bool,
    pub(crate) starves: bool,
    pub(crate) cut_off: Option<u32>,
}

#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub(crate) struct Awaited {
    pub(crate) fact: u32,
    pub(crate) before: Value,
    pub(crate) expected: Value,
    pub(crate) level: Level,
}

/// Declares an enum that converts to and from the runtime's enum of the same name.
macro_rules! saved_enum {
    ($(#[$attribute:meta])* $name:ident { $($(#[$mark:meta])* $variant:ident $(($it:ident: $type:ty))?),* }) => {
        #[derive(Clone, Copy)]
        $(#[$attribute])*
        #[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
        pub(crate) enum $name { $($(#[$mark])* $variant $(($type))?),* }

        impl From<live::$name> for $name {
            fn from(live: live::$name) -> Self {
                match live { $(live::$name::$variant $(($it))? => Self::$variant $(($it))?),* }
            }
        }

        impl From<$name> for live::$name {
            fn from(saved: $name) -> Self {
                match saved { $($name::$variant $(($it))? => Self::$variant $(($it))?),* }
            }
        }
    };
}

saved_enum!(Value { Bool(it: bool), Int(it: i64), Scalar(it: f64), Enum(it: u32), Object(it: Option<u64>) });
saved_enum!(
    #[derive(Default)]
    Level {
        #[default]
        Normal,
        Urgent,
        Critical
    }
);
saved_enum!(Role { Moved, Set, Paused });
saved_enum!(Status { Running, Succeeded, Failed });
saved_enum!(Timer {
    Sensors, Filters, Rest(it: u32), ActionOff(it: u32), GoalOff(it: u16), Lag(it: u32), Hold, AskAgain, Absent(it: u16),
    LeftGoal(it: u16), LeftAction(it: u32), LeftTarget(it: u32), TargetStays(it: u32)
});
