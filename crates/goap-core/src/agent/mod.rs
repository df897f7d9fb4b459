//! One agent, and the phases of a tick, which a crowd runs too.
//!
//! A value is written (`write`, `sense`), scored (`rank`), planned with (`plan`), ruled on (`decide`), committed
//! (`commit`) and executed (`advance`). The `rules` that keep an agent steady hook into those phases, and whatever waits
//! for a time is one of the `deadlines`.

mod advance;
mod answers;
mod commit;
mod deadlines;
mod decide;
mod game;
mod inputs;
mod marks;
mod memo;
mod mind;
mod observer;
mod plan;
mod planner;
mod question;
mod rank;
mod reasons;
mod rules;
mod scratch;
mod sense;
mod step;
mod turn;
mod write;

use core::ops::Deref;
use core::time::Duration;

pub(crate) use deadlines::Timer;
pub(crate) use decide::Verdict;
pub use game::{Answer, Event, Game, Outcome, Status};
pub use inputs::Toggle;
pub(crate) use inputs::input_methods;
pub(crate) use marks::Mark;
pub use mind::Mind;
pub(crate) use mind::{Publication, Run};
pub use observer::{Observation, Observer, Source};
pub(crate) use plan::Unfinished;
pub use planner::Planner;
pub use question::Question;
pub(crate) use rules::{
    failures::Failure,
    filter::FilterState,
    lag::Awaited,
    trail::{Role, Trace},
};
pub(crate) use sense::{SharedReading, read_shared};
pub use step::{Step, Ticket};
pub(crate) use turn::Turn;
pub(crate) use write::Writer;
#[cfg(feature = "serde")]
pub(crate) use {
    answers::{Answers, Exchange},
    memo::{Entry, Tag},
    scratch::Underway,
};

use crate::time::Clock;
use crate::{AgentId, Archetype, Capacity, Moment};

/// One agent on its own. Many are better kept in a [`Crowd`](crate::Crowd).
///
/// It dereferences to its [`Mind`], which says what it believes and what it is doing. `S` is the game's own state for
/// it, which executors are handed, and `O` is its [`Observer`].
///
/// ```
/// use core::time::Duration;
/// use goap_core::draft::{Action, Draft, Fact, Goal, fact};
/// use goap_core::{Agent, Planner, Status};
///
/// let cook = Draft::new("cook")
///     .fact(Fact::bool("hungry"))
///     .action(Action::new("eat").sets("hungry", false))
///     .goal(Goal::new("be_fed", fact("hungry").is(false)))
///     .build()?;
/// let hungry = cook.fact::<bool>("hungry")?;
/// let (mut agent, mut planner) = (Agent::new(&cook), Planner::new());
///
/// agent.set(hungry, true)?;
/// agent.tick(Duration::ZERO, &mut planner, &mut ());
///
/// // External dispatch: read the action, carry it out, and report back.
/// let step = agent.step().expect("eating has started");
/// assert_eq!(step.kind(), "eat");
/// agent.report(step.ticket(), Status::Succeeded);
/// agent.tick(Duration::from_secs(1), &mut planner, &mut ());
/// assert_eq!(agent.get(hungry), Some(false));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Agent<S = (), O = ()> {
    pub(crate) archetype: Archetype,
    pub(crate) mind: Mind,
    pub(crate) clock: Clock,
    pub(crate) actor: S,
    pub(crate) observer: O,
}

impl Agent {
    /// An agent in its archetype's initial state.
    pub fn new(archetype: &Archetype) -> Self {
        Self::with(archetype, (), ())
    }
}

impl<S, O: Observer> Agent<S, O> {
    /// An agent with state of the game's own, and an observer. Either may be `()`.
    pub fn with(archetype: &Archetype, actor: S, observer: O) -> Self {
        let mind = Mind::new(archetype, AgentId::FIRST, &Capacity::default());
        Self { archetype: archetype.clone(), mind, clock: Clock::default(), actor, observer }
    }

    /// Advances the running action, decides if the agent is awake, and starts the plan's next action.
    ///
    /// `now` is the game's clock, of which whole microseconds are kept. If it has gone backwards, no time has passed,
    /// and the agent's own clock goes on from there.
    pub fn tick(&mut self, now: Duration, planner: &mut Planner, game: &mut impl Game<S>) {
        self.run_tick(now, planner, game, true);
    }

    /// Like [`tick`](Self::tick), but a decision that is due stays due, as when a frame budget has no room for it.
    /// Sensors, filters, deadlines and the running action go on.
    pub fn tick_without_deciding(&mut self, now: Duration, planner: &mut Planner, game: &mut impl Game<S>) {
        self.run_tick(now, planner, game, false);
    }

    #[inline]
    fn run_tick(&mut self, now: Duration, planner: &mut Planner, game: &mut impl Game<S>, may_decide: bool) {
        let at = self.clock.begin_tick(now);
        let mut readings = core::mem::take(&mut planner.readings);
        read_shared([&self.archetype], game, &mut readings);

        let mut turn = self.turn(game);
        turn.begin(&readings);
        turn.end_timers();
        let status = match turn.mind.step().filter(|_| turn.mind.reported == Status::Running) {
            Some(step) => turn.game.tick(turn.actor, step, step.elapsed(at)),
            None => turn.mind.reported,
        };
        turn.advance(status, &mut planner.scratch.writes);
        if may_decide && turn.mind.awake.is_some() {
            let verdict = turn.decide_now(planner);
            turn.commit(verdict, planner);
        }
        planner.readings = readings;
        self.clock.end_tick();
    }

    /// Ends the running action and drops the goal. The next tick decides afresh.
    ///
    /// Dropping an agent calls no executor, so stop it first if an `exit` has work to do.
    pub fn stop(&mut self, game: &mut impl Game<S>) {
        self.turn(game).stop();
    }

    /// The agent's archetype.
    pub fn archetype(&self) -> &Archetype {
        &self.archetype
    }

    /// The latest tick's time, and the number of the next.
    pub fn now(&self) -> Moment {
        self.clock.now
    }

    /// The game's own state for this agent.
    pub fn actor(&self) -> &S {
        &self.actor
    }

    /// The game's own state for this agent.
    pub fn actor_mut(&mut self) -> &mut S {
        &mut self.actor
    }

    /// The observer.
    pub fn observer(&self) -> &O {
        &self.observer
    }

    /// The observer.
    pub fn observer_mut(&mut self) -> &mut O {
        &mut self.observer
    }

    input_methods!();

    #[inline]
    fn writer(&mut self) -> (Writer<'_, O>, &Clock) {
        let Self { archetype, mind, clock, observer, .. } = self;
        (Writer { archetype, mind, observer, at: clock.now }, clock)
    }

    pub(crate) fn turn<'a, G>(&'a mut self, game: &'a mut G) -> Turn<'a, S, O, G> {
        let Self { archetype, mind, clock, actor, observer } = self;
        Turn { archetype, mind, observer, at: clock.now, actor, game, squad: None }
    }
}

impl<S, O> Deref for Agent<S, O> {
    type Target = Mind;

    fn deref(&self) -> &Mind {
        &self.mind
    }
}
