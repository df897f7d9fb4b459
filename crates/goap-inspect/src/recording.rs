use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;
use std::time::Duration;

use goap_sim::USUAL_FLAP_WINDOW;

use crate::ReadError;
use crate::reader::Reader;
use crate::tally::{Counts, Tally};
use goap_record::format::{Archetype, Body, Keyframe, Line, RunInfo};

/// A recording that has been read. It takes about as much memory as its file takes disk.
///
/// ```
/// use goap_inspect::Recording;
/// use goap_sim::{Scenario, Simulator};
///
/// let scenario = Scenario::load_str("idle.scenario.json", r#"{ "archetype": {}, "duration": 1, "agents": 3 }"#)?;
/// let mut trace = Vec::new();
/// Simulator::new().run_traced(scenario.runs(), &mut trace)?;
///
/// let recording = Recording::read(&trace[..])?;
/// assert_eq!((recording.agent_count(), recording.is_whole()), (3, true));
/// assert!(recording.page("idlers").starts_with("<!doctype html>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Recording {
    pub(crate) archetypes: BTreeMap<String, Archetype>,
    pub(crate) runs: BTreeMap<u64, Run>,
    pub(crate) whole: bool,
}

#[derive(Default)]
pub(crate) struct Run {
    pub(crate) info: RunInfo,
    pub(crate) tracks: BTreeMap<u64, Track>,
    /// The latest tick that the run is known to have reached, and its time.
    pub(crate) reached: (u64, Duration),
    /// The number of agents and their counts, where the run had more agents than were recorded.
    pub(crate) totals: Option<(u64, Counts)>,
    /// How many more bytes of its agents' lines are kept, if not all are. The rest of the run is left out.
    pub(crate) room: Option<usize>,
}

/// One agent's part of a recording.
pub(crate) struct Track {
    /// Its first line, without the facts and the plan.
    pub(crate) opening: Keyframe,
    pub(crate) tally: Tally,
    /// Its lines are kept as text, which is smaller than what they parse to.
    text: String,
}

impl Recording {
    /// Reads a recording of this or any earlier version, whole or cut off anywhere.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        let mut reader = Reader::new();
        reader.read(input)?;
        reader.finish()
    }

    /// False if it stops short of its `end` line, because the game crashed or is still running.
    pub fn is_whole(&self) -> bool {
        self.whole
    }

    /// How many agents it holds, over all its runs.
    pub fn agent_count(&self) -> usize {
        self.runs.values().map(|run| run.tracks.len()).sum()
    }

    pub(crate) fn empty() -> Self {
        Self { archetypes: BTreeMap::new(), runs: BTreeMap::new(), whole: false }
    }

    /// Files a line after the first, or says why it has no place.
    pub(crate) fn add(&mut self, line: Line, text: &str) -> Result<(), String> {
        self.whole = matches!(line.body, Body::End);
        match line.body {
            Body::Recording { .. } => {
                return Err("a second recording begins here; keep each in a file of its own".into());
            }
            Body::Run(info) => self.runs.entry(line.run).or_default().info = info,
            Body::Archetype { archetype, description, .. } => drop(self.archetypes.insert(archetype, description)),
            Body::State(state) if !self.archetypes.contains_key(&state.archetype) => {
                return Err(format!("archetype {} has not been described", state.archetype));
            }
            Body::End => self.runs.get_mut(&line.run).into_iter().for_each(|run| run.reach(&line)),
            _ => return self.runs.entry(line.run).or_default().add(line, text),
        }
        Ok(())
    }
}

impl Run {
    pub(crate) fn flap_window(&self) -> Duration {
        self.info.flap_window.map_or(USUAL_FLAP_WINDOW, goap_core::seconds)
    }

    pub(crate) fn is_shortened(&self) -> bool {
        self.room == Some(0)
    }

    fn reach(&mut self, line: &Line) {
        if !self.is_shortened() {
            self.reached = self.reached.max((line.tick, line.time));
        }
    }

    fn add(&mut self, line: Line, text: &str) -> Result<(), String> {
        let flap_window = self.flap_window();
        if self.is_shortened() {
            return Ok(());
        }
        self.reach(&line);
        if let Some(track) = self.tracks.get_mut(&line.agent) {
            self.room = self.room.map(|room| room.saturating_sub(text.len()));
            track.tally.add(&line, flap_window);
            track.text.extend([text, "\n"]);
            return Ok(());
        }
        let mut tally = Tally::default();
        tally.add(&line, flap_window);
        match line.body {
            Body::State(mut opening) => {
                (opening.facts, opening.plan) = (None, None);
                drop(self.tracks.insert(line.agent, Track { opening, tally, text: format!("{text}\n") }))
            }
            Body::Other => {}
            _ => return Err(format!("agent {} has no \"state\" line before it", line.agent)),
        }
        Ok(())
    }
}

impl Track {
    pub(crate) fn bytes(&self) -> usize {
        self.text.len()
    }

    /// Each line, with its length, and how many bytes there are from its start to the track's end.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (Line, usize, usize)> {
        let mut left = self.text.len();
        self.text.split_inclusive('\n').map(move |text| {
            left -= text.len();
            (Line::parse(text).expect("the line parsed when it was read"), text.len(), left + text.len())
        })
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording")
            .field("agents", &self.agent_count())
            .field("whole", &self.whole)
            .finish_non_exhaustive()
    }
}
