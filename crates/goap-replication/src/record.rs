use alloc::collections::BTreeMap;
use alloc::format;
use core::time::Duration;

use goap_core::{AgentId, Definition};
use goap_record::{AgentView, MirrorRecorder, Trace};

use crate::visible::micros;
use crate::{Change, Mirror, Replica};

/// Writes what a [`Mirror`] shows to a [`Trace`], which the inspector opens like a server's.
///
/// Times are the server's, and a tick is a snapshot that changed something.
///
/// ```
/// use core::time::Duration;
/// use goap_core::{Crowd, Draft};
/// use goap_record::{Trace, Verbosity};
/// use goap_replication::{Mirror, MirrorTrace, Server, Subject};
///
/// let statue = Draft::new("statue").build()?;
/// let (mut crowd, mut server, mut mirror) = (Crowd::new(), Server::new(1), Mirror::new(&[&statue]));
/// crowd.spawn(&statue, ());
/// server.connect();
///
/// let trace = Trace::new(std::io::sink(), Verbosity::Full);
/// let mut recording = MirrorTrace::new(&trace);
/// for packet in server.update(Duration::ZERO, Subject::all(&crowd))? {
///     let changes = mirror.receive(Duration::ZERO, packet.bytes())?;
///     recording.record(&mirror, &changes);
/// }
/// trace.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct MirrorTrace {
    trace: Trace,
    recorders: BTreeMap<AgentId, (MirrorRecorder, Definition)>,
    /// The latest tick and its time.
    latest: Option<(u64, Duration)>,
}

impl MirrorTrace {
    /// A recording that has seen no agent yet.
    pub fn new(trace: &Trace) -> Self {
        Self { trace: trace.clone(), recorders: BTreeMap::new(), latest: None }
    }

    /// Records the changes that [`Mirror::receive`] has just returned. The first call records every agent, so a
    /// recording can begin in the middle of a game.
    pub fn record(&mut self, mirror: &Mirror, changes: &[Change]) {
        let Some(time) = mirror.server_time() else { return };
        let Some((tick, before)) = self.latest else {
            self.latest = Some((0, time));
            return mirror.agents().for_each(|agent| self.record_agent(agent, 0, time));
        };
        let tick = tick + u64::from(time != before);
        for &change in changes {
            self.latest = Some((tick, time));
            match change {
                Change::Spawned(id) | Change::Updated(id) => {
                    mirror.agent(id).into_iter().for_each(|agent| self.record_agent(agent, tick, time));
                }
                Change::Despawned(id) => self.record_despawn(id, tick, time),
            }
        }
    }

    fn record_agent(&mut self, agent: &Replica, tick: u64, time: Duration) {
        let (recorder, definition) = self.recorders.entry(agent.id()).or_insert_with(|| {
            let name = format!("{} {}", agent.definition().name(), agent.id().index());
            (MirrorRecorder::new(self.trace.recorder().named(name)), agent.definition().clone())
        });
        definition.clone_from(agent.definition());
        let mut view = AgentView::new(definition, tick, time);
        (view.goal, view.action) = (agent.goal(), agent.action());
        view.run = agent.started_at().map_or(0, |start| micros(start) as u64);
        recorder.record(&view, agent.facts());
    }

    /// Ends the agent's goal and action, which would else seem to go on for ever.
    fn record_despawn(&mut self, id: AgentId, tick: u64, time: Duration) {
        if let Some((mut recorder, definition)) = self.recorders.remove(&id) {
            recorder.record(&AgentView::new(&definition, tick, time), []);
            recorder.recorder().note("despawned");
        }
    }
}
