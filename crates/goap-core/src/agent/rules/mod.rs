//! The six rules that keep an agent steady. `docs/stability.md` states them for designers.
//!
//! | rule | module |
//! |---|---|
//! | 1. An agent is not put off by its own doing | `own_doing` with the `trail`, and `lag` for results that come late |
//! | 2. A higher level keeps what it has won | `keep` |
//! | 3. The first change of mind is free; the second is not | `wary` and `target`, and `scores` for a resumed goal |
//! | 4. Scores mean what they say | `scores` |
//! | 5. A failure belongs to its occasion | `failures` |
//! | 6. A filter counts time | `filter` |

pub(super) mod failures;
pub(super) mod filter;
pub(super) mod keep;
pub(super) mod lag;
pub(super) mod own_doing;
pub(super) mod scores;
pub(super) mod target;
pub(super) mod trail;
pub(super) mod wary;

/// Two seconds. What comes back within this time has flickered, and what stays away for longer has gone.
const FLAP_WINDOW: u64 = 2_000_000;
