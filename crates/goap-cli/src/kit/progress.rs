//! A progress bar on standard error.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Shows only on a terminal, and only once the work has taken a moment. It is wiped when dropped.
pub(crate) struct Progress {
    bar: ProgressBar,
    done: AtomicU64,
    began: Instant,
}

impl Progress {
    const DELAY: Duration = Duration::from_millis(200);

    pub(crate) fn new(doing: &'static str, total: u64) -> Self {
        let template = match AutoStream::choice(&std::io::stderr()) {
            ColorChoice::Never => "{msg} {bar:40} {percent:>3}%  {eta} left",
            _ => "{msg} {bar:40.cyan} {percent:>3}%  {eta} left",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid").progress_chars("━╸ ");
        let bar = ProgressBar::new(total).with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear);
        Self { bar, done: AtomicU64::new(0), began: Instant::now() }
    }

    /// For work in several passes: shows which is under way, and how far it has come.
    pub(crate) fn show(&self, doing: &'static str, done: u64, total: u64) {
        if self.began.elapsed() >= Self::DELAY {
            if self.bar.message() != doing {
                self.bar.reset();
                self.bar.set_message(doing);
            }
            self.bar.update(|bar| {
                bar.set_len(total);
                bar.set_pos(done);
            });
        }
    }

    /// Counts more work as done. Any thread may call it.
    pub(crate) fn advance(&self, amount: u64) {
        let done = self.done.fetch_add(amount, Ordering::Relaxed) + amount;
        if self.began.elapsed() >= Self::DELAY {
            self.bar.set_position(done);
        }
    }
}
