//! What the checks of the C and C# bindings share.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Result;
use crate::tool::{Tool, build_cli, root};

const EVENTS: [&str; 4] = ["action_ended", "goal_changed", "no_plan", "action_started"];

/// The events that `goap-cli simulate` gives for Patrol/Chase.
pub(crate) struct PatrolChase(Vec<Value>);

impl PatrolChase {
    pub(crate) fn simulate(folder: &Path) -> Result<Self> {
        let trace = folder.join("simulate.jsonl");
        let cli = Tool::new(build_cli()?, "build goap-cli");
        cli.args(["simulate", "fixtures/patrol-chase-recorded.scenario.json", "--trace"]).args([&trace]).output()?;
        let events = events(&fs::read_to_string(trace)?)?;
        if events.is_empty() { Err("the simulator's trace has no events".into()) } else { Ok(Self(events)) }
    }

    /// Fails unless a program's trace has the same events.
    pub(crate) fn compare(&self, program: &str, trace: &str) -> Result {
        let (wanted, got) = (&self.0, events(trace)?);
        if let Some(at) = (0..wanted.len().max(got.len())).find(|&at| wanted.get(at) != got.get(at)) {
            let [wanted, got] = [wanted, &got].map(|all| all.get(at).map_or("nothing".into(), Value::to_string));
            return Err(format!("event {at} of {program} is {got}, and the simulator's is {wanted}").into());
        }
        eprintln!("{program}: the simulator's {} events", got.len());
        Ok(())
    }
}

fn events(trace: &str) -> Result<Vec<Value>> {
    let mut lines: Vec<Value> = trace.lines().map(serde_json::from_str).collect::<serde_json::Result<_>>()?;
    lines.retain(|line| EVENTS.iter().any(|&event| line["event"] == event));
    // The tick says the same.
    lines.iter_mut().filter_map(Value::as_object_mut).for_each(|line| _ = line.remove("time"));
    Ok(lines)
}

/// The program that a page of the manual starts with, and what the page says that it prints.
pub(crate) struct Opening {
    pub(crate) source: PathBuf,
    prints: String,
}

impl Opening {
    /// Writes the page's first code block in that language to `source`.
    pub(crate) fn extract(language: &str, source: PathBuf) -> Result<Self> {
        let page = "docs/engines.md";
        let text = fs::read_to_string(root().join(page))?;
        let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
        let mut blocks = blocks.skip_while(|&(info, _)| info != language).map(|(_, body)| body);
        let (code, prints) = blocks.next().zip(blocks.next()).ok_or(format!("{page} has no program and output"))?;
        fs::write(&source, code)?;
        Ok(Self { source, prints: prints.to_owned() })
    }

    pub(crate) fn compare(&self, printed: &str) -> Result {
        match printed.lines().eq(self.prints.lines()) {
            true => Ok(()),
            false => Err(format!("the manual's program printed\n{printed}and the page says\n{}", self.prints).into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trace_must_have_the_same_events_and_no_others() {
        let (start, other) = (r#"{"tick":0,"event":"action_started"}"#, r#"{"tick":1,"event":"action_started"}"#);
        let wanted = PatrolChase(events(start).unwrap());
        assert!(
            wanted
                .compare("game", "{\"event\":\"note\"}\n{\"event\":\"action_started\",\"time\":0,\"tick\":0}")
                .is_ok()
        );
        for trace in ["", other, &format!("{start}\n{other}")] {
            assert!(wanted.compare("game", trace).is_err(), "{trace}");
        }
    }
}
