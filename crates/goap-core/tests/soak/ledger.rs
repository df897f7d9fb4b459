//! What the spec says that one agent may do next, worked out from what the game has seen of it.

use std::time::Duration;

use goap_core::{ActionId, Level, Mind, Outcome, Status, Step, Ticket, seconds};
use serde::{Deserialize, Serialize};

/// It is the agent's actor, so it is saved with it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    run: Option<Run>,
    /// By position, which in random archetypes is also by name.
    timers: Vec<Timers>,
    /// Whether this tick has interrupted an action that only a higher level may.
    has_escalated: bool,
    /// As of the last tick: its time, the agent's decisions, and for how many ticks it had waited for the next.
    time: Duration,
    decisions: u64,
    waited: u32,
}

#[derive(Serialize, Deserialize)]
struct Run {
    ticket: Ticket,
    started: Duration,
    status: Status,
    /// Whether it has started or been ticked on this tick.
    is_served: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Timers {
    failures: u32,
    /// A first rest ends then. A later one lasts at least as long, and how much longer depends on its occasion.
    rests_until: Duration,
    off_until: Duration,
}

/// The tightest budget here gives each agent less than one expansion in a tick, and a decision may need hundreds.
const MOST_TICKS_WAITED: u32 = 1000;

impl Ledger {
    fn timers(&mut self, action: ActionId) -> &mut Timers {
        self.timers.resize(self.timers.len().max(action.index() + 1), Timers::default());
        &mut self.timers[action.index()]
    }

    fn run(&mut self, step: Step<'_>) -> &mut Run {
        self.run.as_mut().filter(|run| run.ticket == step.ticket()).expect("the run has had its enter, and no exit")
    }

    pub(crate) fn enter(&mut self, step: Step<'_>, now: Duration) {
        let run = Run { ticket: step.ticket(), started: now, status: Status::Running, is_served: true };
        assert!(self.run.replace(run).is_none(), "two actions run at once");
        let (mind, action, timers) = (step.mind(), step.action(), *self.timers(step.action().id));
        assert!(now >= timers.rests_until && now >= timers.off_until, "{step:?} is resting or off");
        // What an action writes as it starts has been written by now.
        assert!(!action.on_start.is_empty() || mind.state().holds(&action.requires), "{step:?} cannot start: {mind:?}");
        let level = mind.goal().expect("an action starts for a goal").level;
        assert!(!std::mem::take(&mut self.has_escalated) || level > Level::Normal, "{step:?} broke a commitment");
    }

    pub(crate) fn tick(&mut self, step: Step<'_>, elapsed: Duration, status: Status, now: Duration) {
        let run = self.run(step);
        assert!(!run.is_served && run.status == Status::Running, "{step:?} is ticked out of turn");
        assert_eq!((step.started_at(), elapsed), (run.started, now - run.started));
        (run.status, run.is_served) = (status, true);
    }

    /// Returns whether the agent should accept the report.
    pub(crate) fn report(&mut self, ticket: Ticket, status: Status) -> bool {
        let run = self.run.as_mut().filter(|run| run.ticket == ticket && run.status == Status::Running);
        run.map(|run| run.status = status).is_some()
    }

    pub(crate) fn exit(&mut self, step: Step<'_>, outcome: Outcome, now: Duration, is_in_tick: bool) {
        let (settings, Run { started, status, .. }) = (step.mind().definition().settings(), &*self.run(step));
        let is_safe = !step.action().interruptible || now - *started < seconds(settings.min_commit_time);
        let (status, timers) = (*status, self.timers(step.action().id));
        match (status, outcome) {
            (Status::Succeeded, Outcome::Succeeded) => timers.failures = 0,
            (Status::Failed, Outcome::Failed) => {
                timers.rests_until = now + seconds(settings.retry_delay);
                timers.failures += 1;
            }
            (Status::Running, Outcome::Interrupted) => self.has_escalated = is_in_tick && is_safe,
            _ => panic!("{step:?} was {status:?}, and ended as {outcome:?}"),
        }
        self.run = None;
    }

    pub(crate) fn disable(&mut self, action: ActionId, until: Duration) {
        self.timers(action).off_until = until;
    }

    /// The timers of actions that are gone go with them.
    pub(crate) fn reload(&mut self, actions: usize) {
        self.timers.truncate(actions);
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.run.is_none()
    }

    pub(crate) fn after_tick(&mut self, mind: &Mind, now: Duration) {
        assert!(!self.has_escalated, "a commitment was broken for nothing");
        assert_eq!(mind.step().map(Step::ticket), self.run.as_ref().map(|run| run.ticket));
        if let Some(step) = mind.step() {
            assert!(std::mem::take(&mut self.run(step).is_served), "{step:?} missed a tick");
            assert_eq!(mind.plan().next().map(|first| first.id), Some(step.action().id));
        }

        let has_decided = mind.decisions() > self.decisions;
        let has_rung = |until: Duration| self.time < until && until <= now;
        let is_due =
            self.timers.iter().any(|it| (it.failures == 1 && has_rung(it.rests_until)) || has_rung(it.off_until));
        assert!(!is_due || has_decided || mind.is_awake(), "the end of a rest or a toggle woke nobody");
        self.waited = if mind.is_awake() && !has_decided { self.waited + 1 } else { 0 };
        assert!(self.waited <= MOST_TICKS_WAITED, "{mind:?} starves");
        (self.time, self.decisions) = (now, mind.decisions());
    }
}
