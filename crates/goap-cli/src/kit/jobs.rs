//! How many threads a command uses.

use std::num::NonZeroUsize;

use super::{Failure, Outcome};

/// More threads than this only cost memory.
const MOST_THREADS: usize = 256;

/// `--jobs N`, to flatten into a command's arguments.
#[derive(clap::Args)]
pub(crate) struct Jobs {
    /// How many threads to use at most; the results are the same for any [default: one per core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub(crate) fn count(&self) -> NonZeroUsize {
        let wanted = self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        NonZeroUsize::new(wanted.min(MOST_THREADS)).unwrap_or(NonZeroUsize::MIN)
    }

    /// Does work that uses rayon, on so many threads.
    pub(crate) fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Outcome<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.count().get()).build().map_err(|error| {
            Failure::new(format_args!("cannot start {} threads: {error}", self.count())).help("use fewer, with --jobs")
        })?;
        Ok(pool.install(work))
    }
}
