//! One agent as clients see it, and when each part of that last changed.

use alloc::boxed::Box;
use core::time::Duration;

use crate::codec::Code;

/// A value for everything in a [`Layout`](crate::layout::Layout), in its order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Visible {
    pub(crate) bools: Box<[bool]>,
    pub(crate) numbers: Box<[Code]>,
    /// A position among the public goals.
    pub(crate) goal: Option<u32>,
    pub(crate) run: Option<Run>,
}

/// One run of an action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) action: u32,
    /// When it started, in microseconds on the agent's own clock. It tells this run from the next.
    pub(crate) started_at: i64,
    /// The same on the server's clock, which the elapsed time goes by. The two differ if the clocks do.
    pub(crate) start: i64,
}

/// For each part of a [`Visible`], the number of the snapshot in which it last changed.
pub(crate) struct Versions {
    pub(crate) bools: Box<[u64]>,
    pub(crate) numbers: Box<[u64]>,
    pub(crate) goal: u64,
    pub(crate) run: u64,
}

pub(crate) fn micros(time: Duration) -> i64 {
    time.as_micros().try_into().unwrap_or(i64::MAX)
}

/// A negative time is zero.
pub(crate) fn duration(micros: i64) -> Duration {
    Duration::from_micros(micros.try_into().unwrap_or(0))
}
