//! The trace: one line of JSON for each event.

use std::io::{self, Write};

use goap_core::{Event, NoPlan};

/// Appends an event's line, if it is of a kind that the trace holds.
pub(crate) fn append(lines: &mut Vec<u8>, run: usize, agent: u32, tick: u64, event: Event<'_>) {
    let mut line = |kind: &str, keys: &[(&str, Option<&str>)]| -> io::Result<()> {
        write!(lines, r#"{{"run":{run},"agent":{agent},"tick":{tick},"event":"{kind}""#)?;
        for (key, value) in keys {
            write!(lines, r#","{key}":"#)?;
            serde_json::to_writer(&mut *lines, value)?;
        }
        lines.write_all(b"}\n")
    };
    match event {
        Event::ActionEnded { step, outcome } => {
            line("action_ended", &[("action", Some(&step.action().name)), ("outcome", Some(outcome.name()))])
        }
        Event::GoalChanged { from, to } => {
            line("goal_changed", &[("from", from.map(|goal| &*goal.name)), ("to", to.map(|goal| &*goal.name))])
        }
        Event::NoPlan { reason } => {
            line("no_plan", &[("reason", Some(if reason == NoPlan::Budget { "budget" } else { "impossible" }))])
        }
        Event::ActionStarted { step } => line("action_started", &[("action", Some(&step.action().name))]),
        _ => Ok(()),
    }
    .expect("writing to memory cannot fail");
}
