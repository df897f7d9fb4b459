//! Feeding what a game once told its agents to agents of an edited archetype.

mod game;
mod replayer;
mod tick;

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use goap_core::{Archetype, Planner};
use goap_validate::printable;

use crate::recording::{Run, Track};
use crate::{Decision, Recording};

/// Which agents of a recording to replay.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    /// The run. It is needed if there are several.
    pub run: Option<u64>,
    /// One agent. Without it, every agent is replayed, or among several archetypes those of the given one's name.
    pub agent: Option<u64>,
}

/// What came of a replay.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay {
    /// Each agent that was selected, by number.
    pub agents: Vec<Replayed>,
    /// Recorded inputs that the archetype has no place for, such as writes to a fact that it has lost.
    pub ignored: BTreeSet<String>,
    /// What the archetype asked for and the recording does not hold, with what stood in for it.
    pub assumed: BTreeSet<String>,
}

/// What came of replaying one agent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replayed {
    /// Its number.
    pub agent: u64,
    /// Its name, if the game gave it one.
    pub name: Option<String>,
    /// How many ticks were compared.
    pub ticks: u64,
    /// Where it first did something else. After that the recorded world no longer answers to it, so the replay stops.
    pub difference: Option<Difference>,
    /// Why the replay stopped short of the recording's end without a difference.
    pub stopped: Option<Gap>,
}

/// The first tick on which a replayed agent did not do as the recorded one did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The tick's number in the recording.
    pub tick: u64,
    /// The tick's time.
    pub time: Duration,
    /// What the recorded agent did.
    pub recorded: Conduct,
    /// What the replayed agent did.
    pub replayed: Conduct,
}

/// What an agent did on one tick.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Conduct {
    /// What it decided, if it was awake.
    pub decision: Option<Decision>,
    /// What came of that. Two agents differ when these do; scores alone may.
    pub deeds: Vec<Deed>,
}

/// A consequence of a decision. It displays with names as they were typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deed {
    /// It interrupted this action.
    Interrupted(String),
    /// It adopted this goal, or none.
    Adopted(Option<String>),
    /// No goal had a plan, for this reason.
    NoPlan(String),
    /// It took a new plan with these steps.
    Planned(Vec<String>),
    /// It started this action.
    Started(String),
}

/// What a recording lacks for a replay to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Gap {
    /// It was recorded below full verbosity.
    #[error("it was not recorded at `full` verbosity, so the game's writes are missing")]
    Verbosity,
    /// It is a client's view.
    #[error("it was recorded from a mirror, which does not see the game's writes")]
    Mirror,
    /// A ring has wrapped, or the recorder came late.
    #[error("its start is missing: a ring has wrapped, or the recorder came later, as after a restore")]
    NoStart,
    /// The game reloaded the archetype on this tick.
    #[error("on tick {0} the game reloaded its archetype or restored a save")]
    Reloaded(u64),
    /// What happened on this tick depends on an action or a fact that changed while a frame budget put a decision off.
    #[error("on tick {0} a frame budget had put off a decision while actions or facts changed")]
    Budget(u64),
    /// On this tick, joining a squad cut an action off.
    #[error("on tick {0} a change of squad cut its action off")]
    Squad(u64),
    /// The ruling on this tick rests on facts that the squad changed between an action's choice and its start.
    #[error("the ruling on tick {0} rests on facts that its squad changed between an action's choice and its start")]
    Overtaken(u64),
    /// On this tick its first choice fell through, and the ruling on its second rests on that.
    #[error("on tick {0} its squad left no room for its first choice, and the ruling on its second rests on that")]
    SecondChoice(u64),
}

/// Why nothing could be replayed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The recording holds no agent.
    #[error("the recording holds no agent")]
    Empty,
    /// No run or an unknown one was selected. These are the runs' numbers and names.
    #[error("choose one of the recording's runs: {}", printable(&.0.join(", ")))]
    WhichRun(Vec<String>),
    /// The run has no agent of this number.
    #[error("the run has no agent {0}")]
    NoAgent(u64),
    /// The run has these archetypes, and none has the name of the given one.
    #[error("choose an agent, since the archetype has the name of none of those recorded: {}", printable(&.0.join(", ")))]
    WhichAgent(Vec<String>),
    /// No agent's recording can be replayed. This is the first, and what it lacks.
    #[error("agent {0} cannot be replayed: {1}")]
    Lacking(u64, Gap),
}

impl Recording {
    /// Gives new agents of an archetype the recorded inputs, tick by tick, and compares what they do with the record.
    /// Facts, actions and goals are matched by name.
    ///
    /// ```
    /// use goap_core::draft::{Action, Draft, Fact, Goal, fact};
    /// use goap_core::{Agent, Planner};
    /// use goap_inspect::{Recording, Selection};
    /// use goap_record::{Tape, Trace, Verbosity};
    ///
    /// let guard = Draft::new("guard")
    ///     .fact(Fact::bool("down"))
    ///     .action(Action::new("stab").sets("down", true).cost(3))
    ///     .goal(Goal::new("attack", fact("down").is(true)));
    /// let tape = Tape::new();
    /// let trace = Trace::new(tape.clone(), Verbosity::Full);
    /// Agent::with(&guard.build()?, (), trace.recorder()).tick(Default::default(), &mut Planner::new(), &mut ());
    /// trace.finish()?;
    ///
    /// let armed = guard.action(Action::new("shoot").sets("down", true)).build()?;
    /// let replay = Recording::read(&tape.take()[..])?.replay(&armed, Selection::default())?;
    /// let (_, difference) = replay.first_difference().expect("it now shoots");
    /// assert_eq!(difference.replayed.deeds[2].to_string(), "started shoot");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(&self, archetype: &Archetype, selection: Selection) -> Result<Replay, ReplayError> {
        let mut replay = Replay { agents: Vec::new(), ignored: BTreeSet::new(), assumed: BTreeSet::new() };
        let mut planner = Planner::new();
        for (agent, track) in self.select_agents(self.run(selection.run)?, archetype, selection.agent)? {
            let mut replayed =
                Replayed { agent, name: track.opening.name.clone(), ticks: 0, difference: None, stopped: None };
            let outcome = check_opening(track).and_then(|()| {
                let recorded = tick::ticks(track, self.whole);
                replayer::Replayer::new(archetype, &mut planner, &mut replay).play(recorded, &mut replayed.ticks)
            });
            (replayed.stopped, replayed.difference) = (outcome.as_ref().err().copied(), outcome.ok().flatten());
            replay.agents.push(replayed);
        }
        match replay.agents.first() {
            Some(&Replayed { agent, stopped: Some(gap), .. }) if replay.agents.iter().all(|it| it.ticks == 0) => {
                Err(ReplayError::Lacking(agent, gap))
            }
            _ => Ok(replay),
        }
    }

    fn run(&self, number: Option<u64>) -> Result<&Run, ReplayError> {
        let runs: Vec<_> = self.runs.iter().filter(|(_, run)| !run.tracks.is_empty()).collect();
        let mut fitting = runs.iter().filter(|(it, _)| number.is_none_or(|number| number == **it));
        let label = |(number, run): &(&u64, &Run)| match run.info.variant.as_ref().or(run.info.name.as_ref()) {
            Some(name) => format!("{number} ({name})"),
            None => number.to_string(),
        };
        match (fitting.next(), fitting.next()) {
            (Some((_, run)), None) => Ok(run),
            _ if runs.is_empty() => Err(ReplayError::Empty),
            _ => Err(ReplayError::WhichRun(runs.iter().map(label).collect())),
        }
    }

    fn select_agents<'a>(
        &self,
        run: &'a Run,
        archetype: &Archetype,
        agent: Option<u64>,
    ) -> Result<Vec<(u64, &'a Track)>, ReplayError> {
        if let Some(agent) = agent {
            return run.tracks.get(&agent).map(|track| vec![(agent, track)]).ok_or(ReplayError::NoAgent(agent));
        }
        let name_of = |track: &Track| self.archetypes[&track.opening.archetype].name.as_str();
        let names: BTreeSet<&str> = run.tracks.values().map(name_of).collect();
        if names.len() > 1 && !names.contains(archetype.name()) {
            return Err(ReplayError::WhichAgent(names.into_iter().map(String::from).collect()));
        }
        let fitting = run.tracks.iter().filter(|(_, track)| names.len() == 1 || name_of(track) == archetype.name());
        Ok(fitting.map(|(&agent, track)| (agent, track)).collect())
    }
}

fn check_opening(track: &Track) -> Result<(), Gap> {
    match &track.opening {
        opening if opening.mirror => Err(Gap::Mirror),
        opening if opening.verbosity != "full" => Err(Gap::Verbosity),
        opening if !opening.new => Err(Gap::NoStart),
        _ => Ok(()),
    }
}

impl Replay {
    /// The earliest difference, and the agent that made it.
    pub fn first_difference(&self) -> Option<(&Replayed, &Difference)> {
        let differences = self.agents.iter().filter_map(|agent| Some((agent, agent.difference.as_ref()?)));
        differences.min_by_key(|(_, difference)| difference.time)
    }
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Interrupted(action) => write!(f, "interrupted {action}"),
            Self::Adopted(Some(goal)) => write!(f, "adopted {goal}"),
            Self::Adopted(None) => f.write_str("dropped its goal"),
            Self::NoPlan(reason) => write!(f, "found no plan ({reason})"),
            Self::Planned(steps) => write!(f, "planned {}", steps.join(" > ")),
            Self::Started(action) => write!(f, "started {action}"),
        }
    }
}
