//! A goal's plan from the initial state, within bounds on the work and on the wait.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use goap_core::{Archetype, Definition, GoalId, NoPlan, Planner, State};
use goap_explain::Explainer;
use goap_explain::words;

use super::markup::Markup;

/// The most states that a hover's search expands, and the most of those times the archetype's actions.
const MOST_EXPANSIONS: u64 = 50_000;
const MOST_WORK: u64 = 10_000_000;
/// After this, the hover says what is known so far.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
const MOST_LINES: usize = 25;

/// Plans on a thread of its own, one goal at a time, so that the server never waits long.
#[derive(Default)]
pub(super) struct Planning(Option<Job>);

struct Job {
    /// Which archetype, and which of its goals.
    question: (u64, GoalId),
    answers: Receiver<Answer>,
    latest: Option<Answer>,
}

struct Answer {
    summary: String,
    lines: Vec<String>,
}

impl Planning {
    /// `serial` differs whenever the definition does.
    pub(super) fn describe(&mut self, markup: &mut Markup, serial: u64, definition: &Definition, goal: GoalId) {
        let (question, deadline) = ((serial, goal), Instant::now() + LONGEST_WAIT);
        if self.0.as_mut().is_none_or(|job| job.question != question && job.finishes_by(deadline)) {
            let ((sender, answers), definition) = (mpsc::channel(), definition.clone());
            thread::spawn(move || plan(&definition, goal, &sender));
            self.0 = Some(Job { question, answers, latest: None });
        }
        let mut job = self.0.as_mut().filter(|job| job.question == question);
        let is_done = job.as_mut().is_some_and(|job| job.finishes_by(deadline));
        if let Some(answer) = job.and_then(|job| job.latest.as_ref()) {
            markup.say(&answer.summary);
            if !answer.lines.is_empty() {
                let more = (answer.lines.len() > MOST_LINES).then(|| "…".to_owned());
                markup.block(&Vec::from_iter(answer.lines.iter().take(MOST_LINES).cloned().chain(more)));
            }
        }
        if !is_done {
            markup.say("Still planning: hover again in a moment.");
        }
    }
}

impl Job {
    fn finishes_by(&mut self, deadline: Instant) -> bool {
        loop {
            match self.answers.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(answer) => self.latest = Some(answer),
                Err(end) => return end == RecvTimeoutError::Disconnected,
            }
        }
    }
}

/// Sends the answer, and then a better one if a reason can be found.
fn plan(definition: &Definition, goal: GoalId, answers: &Sender<Answer>) -> Option<()> {
    let say = |summary: String, lines| answers.send(Answer { summary, lines }).ok();
    let mut draft = definition.to_draft();
    // Preparing for one goal is quicker than for all.
    draft.goals = vec![draft.goals.swap_remove(goal.index())];
    let affordable = (MOST_WORK / definition.actions().len().max(1) as u64).clamp(100, MOST_EXPANSIONS);
    let budget = affordable.min(draft.settings.max_expansions);
    draft.settings.max_expansions = budget;
    let archetype: Archetype = draft.build().ok()?;
    let (goal, state) = (archetype.goals()[0].id, State::new(&archetype));
    match Planner::new().plan(&archetype, &state, goal) {
        Ok(plan) if plan.steps().len() == 0 => say("It holds in the initial state.".into(), Vec::new()),
        Ok(plan) => {
            let steps = (1..).zip(plan.steps()).map(|(number, step)| format!("{number}. {}", archetype[step].name));
            let cost = words::number(plan.cost().as_f64());
            say(format!("Plan from the initial state, at a cost of {cost}:"), steps.collect())
        }
        Err(NoPlan::Budget) => {
            let summary = format!("No plan was found in {budget} expansions; goap-cli explain searches further.");
            say(summary, Vec::new())
        }
        Err(_) => {
            say("No plan from the initial state.".into(), Vec::new())?;
            let obstacle = Explainer::new(&archetype, &state).ok()?.plan(goal).err()?;
            let summary = format!("No plan from the initial state: {}.", obstacle.cause);
            say(summary, obstacle.chain.iter().map(ToString::to_string).collect())
        }
    }
}
