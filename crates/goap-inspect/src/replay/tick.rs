//! One recorded tick, sorted into what went into the agent and what came out.

use std::collections::HashSet;
use std::iter;
use std::time::Duration;

use goap_core::Status;

use super::{Conduct, Deed};
use crate::recording::Track;
use goap_record::format::{Asked, Body, Line, Outcome, Source, Toggled, Wrote};

/// Something that the game did between two ticks.
pub(super) enum Input {
    Write(Wrote),
    Replan,
    Toggle(Toggled),
    /// The running action ended outside a tick, which only stopping the agent or changing its squad does.
    End(Status),
    Stop,
    Reload,
}

#[derive(Default)]
pub(super) struct RecordedTick {
    pub(super) tick: u64,
    /// `None` if the tick never began.
    pub(super) time: Option<Duration>,
    pub(super) before: Vec<Input>,
    /// Sensors' readings, and what the squad passed on before the agent decided.
    pub(super) during: Vec<Wrote>,
    /// What the squad passed on later, and the effects that overwrote that.
    pub(super) after: Vec<Wrote>,
    pub(super) answers: Vec<Asked>,
    /// How the running action ended, if by itself.
    pub(super) ending: Option<Status>,
    pub(super) conduct: Conduct,
    /// If an action started: whether the squad changed facts between its choice and its start.
    pub(super) overtaken: Option<bool>,
    /// Whether a claim fell through, so that it decided again.
    pub(super) decided_twice: bool,
    awake: bool,
    /// The facts that the agent's own effects wrote.
    affected: HashSet<String>,
}

/// The last tick of a recording that is cut off may lack its end, so it is left out.
pub(super) fn ticks(track: &Track, whole: bool) -> impl Iterator<Item = RecordedTick> {
    let is_ordered = |line: &Line| !matches!(line.body, Body::Note { .. } | Body::LastSeen | Body::Other);
    let mut lines = track.lines().map(|(line, ..)| line).filter(is_ordered).peekable();
    iter::from_fn(move || {
        let mut tick = RecordedTick { tick: lines.peek()?.tick, ..RecordedTick::default() };
        while let Some(line) = lines.next_if(|line| line.tick == tick.tick) {
            tick.add(line);
        }
        (whole || lines.peek().is_some()).then_some(tick)
    })
}

impl RecordedTick {
    /// Whether a decision was due and a frame budget had no room for it.
    pub(super) fn was_put_off(&self) -> bool {
        (self.awake || self.ending.is_some() || !self.conduct.deeds.is_empty()) && self.conduct.decision.is_none()
    }

    fn add(&mut self, line: Line) {
        match line.body {
            Body::Tick { awake, .. } => (self.time, self.awake) = (Some(line.time), awake),
            Body::Queued => self.awake = true,
            Body::State(state) if state.reloaded => self.before.push(Input::Reload),
            body if self.time.is_none() => self.before.extend(input(body)),
            Body::Wrote(wrote) => self.add_write(wrote),
            Body::Asked(asked) => self.answers.push(asked),
            Body::ActionEnded { outcome, .. } if outcome != Some(Outcome::Interrupted) => {
                self.ending = Some(status(outcome));
            }
            body @ Body::Decided(_) => {
                // The squad's word on a fact that an effect has just changed would be undone or doubled by that effect.
                let is_safe = |wrote: &mut Wrote| wrote.writes.iter().all(|it| !self.affected.contains(&it.fact));
                self.decided_twice = self.conduct.decision.is_some();
                self.during.extend(self.after.extract_if(.., is_safe));
                self.conduct.add(body);
            }
            body @ Body::ActionStarted { .. } => {
                self.overtaken = Some(!self.after.is_empty());
                self.conduct.add(body);
            }
            body => self.conduct.add(body),
        }
    }

    fn add_write(&mut self, mut wrote: Wrote) {
        match wrote.source {
            Source::Effect => {
                self.affected.extend(wrote.writes.iter().map(|write| write.fact.clone()));
                // An effect that came after the squad's write has the last word.
                let overwritten = || self.after.iter().flat_map(|earlier| &earlier.writes);
                wrote.writes.retain(|write| overwritten().any(|earlier| earlier.fact == write.fact));
                self.after.extend((!wrote.writes.is_empty()).then_some(wrote));
            }
            Source::Squad => self.after.push(wrote),
            _ => self.during.push(wrote),
        }
    }
}

fn input(body: Body) -> Option<Input> {
    Some(match body {
        Body::Wrote(wrote) if wrote.source != Source::Effect => Input::Write(wrote),
        Body::ReplanRequested => Input::Replan,
        Body::Toggled(toggled) => Input::Toggle(toggled),
        Body::ActionEnded { outcome, .. } => Input::End(status(outcome)),
        Body::GoalChanged { .. } | Body::Stopped => Input::Stop,
        _ => return None,
    })
}

fn status(outcome: Option<Outcome>) -> Status {
    match outcome {
        Some(Outcome::Succeeded) => Status::Succeeded,
        Some(Outcome::Failed) => Status::Failed,
        _ => Status::Running,
    }
}

impl Conduct {
    pub(super) fn add(&mut self, body: Body) {
        match body {
            Body::Decided(decision) => self.decision = Some(decision),
            Body::ActionEnded { action, outcome: Some(Outcome::Interrupted), .. } => {
                self.deeds.push(Deed::Interrupted(action));
            }
            Body::GoalChanged { to, .. } => self.deeds.push(Deed::Adopted(to)),
            Body::NoPlan { reason, .. } => self.deeds.push(Deed::NoPlan(reason)),
            Body::PlanMade { plan, .. } => self.deeds.push(Deed::Planned(plan)),
            Body::ActionStarted { action, .. } => self.deeds.push(Deed::Started(action)),
            _ => {}
        }
    }
}
