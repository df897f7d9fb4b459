//! Spreads the batches of many runs over threads.

use std::fmt;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use goap_core::Observer;

use crate::batch::Batch;
use crate::job::Job;
use crate::ordered::{BatchOutput, Broken, OrderedOutput};
use crate::trace::{self, Part};
use crate::{Report, Run, Verbosity};

/// Progress is told about once in this many agent-ticks, or this many ticks.
const PROGRESS_AGENT_TICKS: u64 = 1 << 16;
const PROGRESS_TICKS: u64 = 256;
/// Large squads and budgeted crowds take turns, where they would take more than this side by side.
const BYTES_AT_ONCE: u64 = 1 << 30;

/// Runs scenarios, their variants and their agents in parallel. Agents that share nothing run in batches, so memory
/// does not grow with their number.
///
/// ```
/// # let text = r#"{ "duration": 1, "archetype": { "facts": { "fed": { "type": "bool" } },
/// #     "goals": { "be_fed": { "wants": { "fed": true } } } } }"#;
/// let scenario = goap_sim::Scenario::load_str("starving.scenario.json", text)?;
/// let mut trace = Vec::new();
/// let report = goap_sim::Simulator::new().run_traced(scenario.runs(), &mut trace)?;
///
/// assert_eq!(report.runs()[0].count(goap_sim::Count::NoPlans), 1);
/// assert!(String::from_utf8(trace)?.contains(r#"{"run":0,"agent":0,"tick":0,"event":"no_plan","#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default)]
pub struct Simulator<'a> {
    jobs: Option<NonZeroUsize>,
    progress: Option<&'a (dyn Fn(u64) + Sync)>,
    verbosity: Verbosity,
}

/// Where a trace goes, and whom it holds.
#[derive(Clone, Copy)]
struct Tracing<'a, 'w> {
    output: &'a OrderedOutput<'w>,
    /// For each run, the only agents that matter.
    only: Option<&'a [&'a [u32]]>,
}

impl<'a> Simulator<'a> {
    /// A simulator that uses rayon's current threads, or without the feature `rayon` the calling thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most so many threads, of its own.
    #[must_use]
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Calls this from any thread with the agent-ticks done since. They add up to the runs' [`Run::agent_ticks`].
    #[must_use]
    pub fn progress(self, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Sets how much a trace holds.
    #[must_use]
    pub fn verbosity(self, verbosity: Verbosity) -> Self {
        Self { verbosity, ..self }
    }

    /// Runs them all.
    pub fn run(&self, runs: &[Run]) -> Report {
        report(self.work(runs, None))
    }

    /// Runs them all, and streams their events as JSON Lines: by run, then by batch of agents, then by tick.
    pub fn run_traced(&self, runs: &[Run], trace: &mut (dyn Write + Send)) -> io::Result<Report> {
        self.traced(runs, None, trace).map(report)
    }

    /// Streams the trace of some agents of each run, and runs only as many of the others as that takes.
    pub fn trace_agents(&self, runs: &[Run], agents: &[&[u32]], trace: &mut (dyn Write + Send)) -> io::Result<()> {
        self.traced(runs, Some(agents), trace).map(drop)
    }

    fn traced<'r>(
        &self,
        runs: &'r [Run],
        only: Option<&[&[u32]]>,
        trace: &mut (dyn Write + Send),
    ) -> io::Result<Vec<Job<'r>>> {
        trace::begin(trace, runs.is_empty())?;
        let output = OrderedOutput::new(trace);
        let jobs = self.work(runs, Some(Tracing { output: &output, only }));
        output.close().map(|()| jobs)
    }

    fn work<'r>(&self, runs: &'r [Run], tracing: Option<Tracing<'_, '_>>) -> Vec<Job<'r>> {
        let jobs: Vec<Job<'r>> = runs.iter().enumerate().map(|(index, run)| Job::new(index, run)).collect();
        let running_total = |total: &mut usize, job: &Job<'_>| Some(std::mem::replace(total, *total + job.batches()));
        let firsts: Vec<usize> = jobs.iter().scan(0, running_total).collect();
        let batches: usize = jobs.iter().map(Job::batches).sum();
        let next = AtomicUsize::new(0);
        let largest = jobs.iter().map(Job::bytes_per_batch).max().unwrap_or(1);
        self.on_threads(batches.min((BYTES_AT_ONCE / largest) as usize), &|| {
            // The output counts on batches being begun in order.
            for batch in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&it| it < batches)
            {
                let job = firsts.partition_point(|&first| first <= batch) - 1;
                let (job, index) = (&jobs[job], batch - firsts[job]);
                let done = match tracing {
                    Some(it) => self.trace_batch(job, index, it.only, it.output.for_batch(batch), batch + 1 == batches),
                    None => self.run_batch(job, index, |_| (), || Ok(())),
                };
                job.end_batch();
                if done.is_err() {
                    return;
                }
            }
        });
        jobs
    }

    fn trace_batch(
        &self,
        job: &Job<'_>,
        index: usize,
        only: Option<&[&[u32]]>,
        mut batch_output: BatchOutput<'_, '_>,
        is_last: bool,
    ) -> Result<(), Broken> {
        let matters = |agent| only.is_none_or(|only| only.get(job.index).is_some_and(|it| it.contains(&agent)));
        let mut part = Part::new(job, job.agents_of(index).start, self.verbosity);
        if job.agents_of(index).any(matters) {
            // Each agent takes a recorder, since that is what numbers it.
            let recorders = job.agents_of(index).map(|agent| Some(part.recorder()).filter(|_| matters(agent)));
            let mut recorders = Vec::from_iter(recorders).into_iter();
            self.run_batch(job, index, |_| recorders.next().flatten(), || batch_output.offer(part.lines()))?;
        }
        batch_output.finish(part.finish(is_last))
    }

    fn run_batch<O: Observer>(
        &self,
        job: &Job<'_>,
        index: usize,
        observer: impl FnMut(u32) -> O,
        mut after_tick: impl FnMut() -> Result<(), Broken>,
    ) -> Result<(), Broken> {
        let agents = job.agents_of(index);
        let (size, ticks) = (agents.len() as u64, job.setup.ticks());
        let mut batch = Batch::new(job, agents, observer);
        let stride = (PROGRESS_AGENT_TICKS / size).clamp(1, PROGRESS_TICKS);
        for stretch in (0..ticks.div_ceil(stride)).map(|nth| nth * stride..ticks.min((nth + 1) * stride)) {
            for tick in stretch.clone() {
                batch.tick(tick);
                after_tick()?;
            }
            self.progress.inspect(|progress| progress(size * (stretch.end - stretch.start)));
        }
        job.add(batch.finish());
        Ok(())
    }

    /// Calls `work` once on each thread that there is work for. One call alone would do it all.
    #[cfg(feature = "rayon")]
    fn on_threads(&self, batches: usize, work: &(dyn Fn() + Sync)) {
        /// Beyond any machine's cores, more threads only cost memory.
        const MOST_THREADS: usize = 512;
        match self.jobs.map(|jobs| jobs.get().min(batches).min(MOST_THREADS)) {
            _ if batches <= 1 => work(),
            Some(1) => work(),
            Some(threads) => match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
                Ok(pool) => drop(pool.broadcast(|_| work())),
                Err(_) => work(),
            },
            None => rayon::scope(|scope| {
                (0..rayon::current_num_threads().min(batches)).for_each(|_| scope.spawn(|_| work()));
            }),
        }
    }

    #[cfg(not(feature = "rayon"))]
    fn on_threads(&self, _: usize, work: &(dyn Fn() + Sync)) {
        work();
    }
}

fn report(jobs: Vec<Job<'_>>) -> Report {
    Report { runs: jobs.into_iter().map(Job::into_report).collect() }
}

impl fmt::Debug for Simulator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulator").field("jobs", &self.jobs).finish_non_exhaustive()
    }
}
