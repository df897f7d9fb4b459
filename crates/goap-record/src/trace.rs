//! One recording, which any number of agents write to from any number of threads.

use std::collections::{HashSet, VecDeque};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fmt, mem};

use goap_core::{Definition, StableHash};

use crate::format::{Archetype, Body, RunInfo, Stamp, VERSION, seconds};
use crate::recorder::Sink;
use crate::{Recorder, Verbosity};

/// A recording that is being written. Clones write to the same one.
///
/// Lines are flushed whenever the game's clock has moved on, so a crash loses the last frame at most. A tick never
/// fails because a write did: the first error stops the recording, and [`Trace::flush`] and [`Trace::finish`] return it.
///
/// ```
/// # let guard = goap_core::Draft::new("guard").build()?;
/// use goap_core::Crowd;
/// use goap_record::{Run, Tape, Trace, Verbosity};
///
/// let tape = Tape::new();
/// let trace = Trace::new(tape.clone(), Verbosity::Decisions);
/// trace.begin_run(&Run::new("the siege").variant("night"));
///
/// let mut crowd = Crowd::default();
/// crowd.spawn_observed(&guard, (), trace.recorder());
/// crowd.tick(core::time::Duration::ZERO, &mut ());
///
/// trace.finish()?;
/// assert!(String::from_utf8(tape.take())?.contains(r#""event":"decided""#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use = "`finish` marks the recording as whole and reports write errors"]
pub struct Trace(Arc<Shared>);

struct Shared {
    verbosity: Verbosity,
    /// The game's clock, in microseconds, when the lines were last flushed.
    flushed_at: AtomicU64,
    writer: Mutex<Writer>,
}

/// What a group of agents has in common: one variant of a scenario, or one match of a game.
#[derive(Clone, Debug)]
pub struct Run(RunInfo);

impl Run {
    /// A run with a name for the inspector to show.
    pub fn new(name: impl Into<String>) -> Self {
        Self(RunInfo { name: Some(name.into()), ..RunInfo::default() })
    }

    /// Says which variant it is. Runs of one name are shown side by side.
    #[must_use]
    pub fn variant(self, variant: impl Into<String>) -> Self {
        Self(RunInfo { variant: Some(variant.into()), ..self.0 })
    }

    /// Says how soon after its interruption an action's restart is a flap, if not within the usual 2 seconds.
    #[must_use]
    pub fn flap_window(self, window: Duration) -> Self {
        Self(RunInfo { flap_window: Some(seconds(window)), ..self.0 })
    }
}

impl Trace {
    /// Starts a recording, whose [recorders](Self::recorder) have this verbosity. It buffers what it writes.
    pub fn new(output: impl Write + Send + 'static, verbosity: Verbosity) -> Self {
        let trace = Self::part(output, verbosity, 0, 0);
        let mut writer = trace.writer();
        writer.line(Address::default(), Stamp::default(), &Body::Recording { version: VERSION });
        writer.attempt(Write::flush);
        drop(writer);
        trace
    }

    /// Starts a later part of a recording, whose first agent has these numbers. Threads that each write a part, to be
    /// joined in a fixed order, give the same bytes however they are scheduled. Finish the last part and flush the rest.
    pub fn part(output: impl Write + Send + 'static, verbosity: Verbosity, run: u64, agent: u64) -> Self {
        let writer = Mutex::new(Writer {
            output: Ok(BufWriter::with_capacity(1 << 16, Box::new(output))),
            next: Address { run, agent },
            run_is_open: false,
            latest: Stamp::default(),
            known: VecDeque::new(),
            described: HashSet::new(),
        });
        Self(Arc::new(Shared { verbosity, flushed_at: AtomicU64::new(0), writer }))
    }

    /// Starts a recording in a file, in place of any that is there.
    pub fn create(path: impl AsRef<Path>, verbosity: Verbosity) -> io::Result<Self> {
        let trace = Self::new(File::create(path)?, verbosity);
        trace.flush().map(|()| trace)
    }

    /// Starts a run, which the agents added from now on belong to. Runs are numbered from 0, and so are the agents of
    /// each. A recording with one run needs no such call.
    pub fn begin_run(&self, run: &Run) {
        let mut writer = self.writer();
        if mem::replace(&mut writer.run_is_open, true) {
            writer.next = Address { run: writer.next.run + 1, agent: 0 };
        }
        writer.latest = Stamp::default();
        let address = writer.next;
        writer.line(address, Stamp::default(), &Body::Run(run.0.clone()));
    }

    /// Adds an agent whose lines are written as they come. Each agent's lines stay in order, but those of agents on
    /// different threads mingle as they may.
    pub fn recorder(&self) -> Recorder {
        let address = self.writer().add_agent();
        Recorder::new(self.0.verbosity, Sink::Stream(Channel { trace: self.clone(), address }))
    }

    /// Adds an agent with the lines that its recorder has in memory, and leaves them there. A recorder that streams
    /// has none.
    pub fn append(&self, recorder: &Recorder) {
        let mut writer = self.writer();
        let address = writer.add_agent();
        let (Sink::Memory(ring), Some(latest)) = (&recorder.sink, recorder.latest) else { return };
        for segment in ring.segments() {
            writer.lines(address, Some(&segment.definition), segment.opened, &segment.lines);
        }
        writer.line(address, latest, &Body::LastSeen);
        writer.latest = writer.latest.max(latest);
    }

    /// Writes out what is buffered.
    ///
    /// # Errors
    /// If this or any earlier write has failed, or the recording is finished.
    pub fn flush(&self) -> io::Result<()> {
        self.writer().flush()
    }

    /// Marks the recording as whole and closes its output. Recorders that are still alive record no more.
    ///
    /// # Errors
    /// As for [`Trace::flush`].
    pub fn finish(self) -> io::Result<()> {
        let mut writer = self.writer();
        let (address, latest) = (Address { agent: writer.next.agent.saturating_sub(1), ..writer.next }, writer.latest);
        writer.line(address, latest, &Body::End);
        writer.flush()?;
        writer.output = Err(io::Error::other("the recording is finished"));
        Ok(())
    }

    /// An output that panics leaves at worst a broken line, so the other threads go on.
    fn writer(&self) -> MutexGuard<'_, Writer> {
        self.0.writer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace").field("verbosity", &self.0.verbosity).finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Default)]
struct Address {
    run: u64,
    agent: u64,
}

/// One agent's way into a trace.
pub(crate) struct Channel {
    trace: Trace,
    address: Address,
}

impl Channel {
    pub(crate) fn write(&self, opening: Option<&Definition>, at: Stamp, lines: &[u8]) {
        let mut writer = self.trace.writer();
        writer.lines(self.address, opening, at, lines);
        writer.latest = writer.latest.max(at);
    }

    /// The first agent to reach a new time flushes the frame before it.
    pub(crate) fn reach(&self, at: Stamp) {
        let micros = at.time.as_micros() as u64;
        if self.trace.0.flushed_at.swap(micros, Ordering::Relaxed) != micros {
            let mut writer = self.trace.writer();
            writer.latest = writer.latest.max(at);
            writer.attempt(Write::flush);
        }
    }
}

type Output = BufWriter<Box<dyn Write + Send>>;

struct Writer {
    /// The first error takes the output's place.
    output: io::Result<Output>,
    next: Address,
    run_is_open: bool,
    latest: Stamp,
    /// The archetypes met last, with their ids, so that a crowd's is not described anew for each agent.
    known: VecDeque<(Definition, u64)>,
    described: HashSet<u64>,
}

impl Writer {
    fn add_agent(&mut self) -> Address {
        self.run_is_open = true;
        let next = Address { agent: self.next.agent + 1, ..self.next };
        mem::replace(&mut self.next, next)
    }

    fn attempt(&mut self, write: impl FnOnce(&mut Output) -> io::Result<()>) {
        if let Ok(Err(error)) = self.output.as_mut().map(write) {
            self.output = Err(error);
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush);
        self.output.as_ref().map(drop).map_err(|error| io::Error::new(error.kind(), error.to_string()))
    }

    fn line(&mut self, address: Address, at: Stamp, line: &Body) {
        let mut text = Vec::new();
        line.write(at, &mut text);
        self.lines(address, None, at, &text);
    }

    /// Writes lines, with the address in place of each one's opening brace. With a definition, the first is a `state`
    /// line, which is told its archetype too.
    fn lines(&mut self, address: Address, opening: Option<&Definition>, at: Stamp, lines: &[u8]) {
        let mut archetype = opening.map(|definition| self.id_of(definition, address, at));
        self.attempt(|output| {
            lines.split_inclusive(|&byte| byte == b'\n').try_for_each(|line| {
                write!(output, r#"{{"run":{},"agent":{},"#, address.run, address.agent)?;
                archetype.take().map_or(Ok(()), |id| write!(output, r#""archetype":"{id:016x}","#))?;
                output.write_all(&line[1..])
            })
        });
    }

    /// An archetype is described when it is first met. Its id is a hash of that, so parts agree on it.
    fn id_of(&mut self, definition: &Definition, address: Address, at: Stamp) -> u64 {
        const MOST_KNOWN: usize = 64;
        if let Some(&(_, id)) = self.known.iter().find(|(known, _)| known.is(definition)) {
            return id;
        }
        let description = Archetype::of(definition);
        let id = StableHash::new().bytes(&serde_json::to_vec(&description).expect("it is plain data")).finish();
        if self.described.insert(id) {
            self.line(address, at, &Body::Archetype { archetype: format!("{id:016x}"), description });
        }
        self.known.truncate(MOST_KNOWN - 1);
        self.known.push_front((definition.clone(), id));
        id
    }
}
