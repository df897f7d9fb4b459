//! Runs a pass on many threads. The work is cut in the same places for any number of them, and results keep its order.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use crate::{Options, Progress};

/// Rows per piece of work: a multiple of 64, so that pieces fill whole words of a set of rows.
pub(crate) const CHUNK: u32 = 512;

pub(crate) struct Pass<'a> {
    name: &'static str,
    total: u32,
    done: AtomicU64,
    report: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Pass<'a> {
    pub(crate) fn new(name: &'static str, total: u32, options: &Options<'a>) -> Self {
        Self { name, total, done: AtomicU64::new(0), report: options.progress }
    }

    /// Does all of the pass.
    pub(crate) fn run<T: Send>(&self, work: impl Fn(Range<u32>) -> T + Sync) -> Vec<T> {
        self.run_part(0..self.total, CHUNK, work)
    }

    pub(crate) fn run_part<T: Send>(
        &self,
        part: Range<u32>,
        chunk: u32,
        work: impl Fn(Range<u32>) -> T + Sync,
    ) -> Vec<T> {
        let piece = |position: u32| {
            let start = part.start + position * chunk;
            let rows = start..start.saturating_add(chunk).min(part.end);
            let count = rows.len() as u64;
            let result = work(rows);
            let done = self.done.fetch_add(count, Ordering::Relaxed) + count;
            (self.report)(Progress { pass: self.name, done, total: self.total.into() });
            result
        };
        (0..(part.end - part.start).div_ceil(chunk)).into_par_iter().with_max_len(1).map(piece).collect()
    }
}
