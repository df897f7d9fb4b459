//! Puts the output of batches that run side by side into one stream, in the batches' order, in bounded memory.
//!
//! The earliest unfinished batch writes straight through. The others hold their output, and wait once they hold too
//! much. Batches are handed out in order, so the earliest one is always running and the waiting ends.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Less than this is not worth taking the lock for.
const CHUNK: usize = 1 << 16;
/// For each running batch, and again for all finished ones together.
const MOST_HELD: usize = 16 << 20;

pub(crate) struct OrderedOutput<'w> {
    shared: Mutex<Shared<'w>>,
    moved_on: Condvar,
}

struct Shared<'w> {
    writer: &'w mut (dyn Write + Send),
    /// The earliest batch that has not been written whole.
    head: usize,
    finished: BTreeMap<usize, Vec<u8>>,
    finished_bytes: usize,
    error: Option<io::Error>,
}

/// The stream has failed, so there is no point in going on.
pub(crate) struct Broken;

impl<'w> OrderedOutput<'w> {
    pub(crate) fn new(writer: &'w mut (dyn Write + Send)) -> Self {
        let shared = Shared { writer, head: 0, finished: BTreeMap::new(), finished_bytes: 0, error: None };
        Self { shared: Mutex::new(shared), moved_on: Condvar::new() }
    }

    pub(crate) fn for_batch(&self, batch: usize) -> BatchOutput<'_, 'w> {
        BatchOutput { output: self, batch, next_offer: CHUNK }
    }

    pub(crate) fn close(self) -> io::Result<()> {
        let shared = self.shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        shared.error.map_or_else(|| shared.writer.flush(), Err)
    }

    /// Waits until a batch is the head, or `may_hold` says that it need not be.
    fn wait(&self, batch: usize, may_hold: impl Fn(&Shared<'_>) -> bool) -> Result<MutexGuard<'_, Shared<'w>>, Broken> {
        let must_wait = |shared: &mut Shared<'_>| shared.error.is_none() && shared.head != batch && !may_hold(shared);
        let shared =
            self.moved_on.wait_while(self.shared.lock().map_err(|_| Broken)?, must_wait).map_err(|_| Broken)?;
        if shared.error.is_some() { Err(Broken) } else { Ok(shared) }
    }
}

impl Shared<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Broken> {
        self.writer.write_all(bytes).map_err(|error| {
            self.error = Some(error);
            Broken
        })
    }
}

/// One batch's way into the stream.
pub(crate) struct BatchOutput<'r, 'w> {
    output: &'r OrderedOutput<'w>,
    batch: usize,
    next_offer: usize,
}

impl BatchOutput<'_, '_> {
    /// Takes what the batch has written so far, if its turn has come.
    pub(crate) fn offer(&mut self, bytes: &mut Vec<u8>) -> Result<(), Broken> {
        if bytes.len() < self.next_offer {
            return Ok(());
        }
        let mut shared = self.output.wait(self.batch, |_| bytes.len() < MOST_HELD)?;
        if shared.head == self.batch {
            shared.write(bytes)?;
            bytes.clear();
        }
        self.next_offer = bytes.len() + CHUNK;
        Ok(())
    }

    /// Takes the rest.
    pub(crate) fn finish(self, bytes: Vec<u8>) -> Result<(), Broken> {
        let mut guard = self.output.wait(self.batch, |shared| shared.finished_bytes + bytes.len() < MOST_HELD)?;
        let shared = &mut *guard;
        shared.finished_bytes += bytes.len();
        shared.finished.insert(self.batch, bytes);
        while let Some(bytes) = shared.finished.remove(&shared.head) {
            shared.write(&bytes)?;
            shared.finished_bytes -= bytes.len();
            shared.head += 1;
        }
        Ok(())
    }
}

/// However a batch ends, those that wait for it must hear.
impl Drop for BatchOutput<'_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let mut shared = self.output.shared.lock().unwrap_or_else(PoisonError::into_inner);
            shared.error.get_or_insert_with(|| io::Error::other("a batch panicked"));
        }
        self.output.moved_on.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_batch_holds_a_bounded_amount_and_comes_out_later() {
        let mut stream = Vec::new();
        let output = OrderedOutput::new(&mut stream);
        let chunks = MOST_HELD / CHUNK + 8;
        std::thread::scope(|scope| {
            let (full, is_full) = std::sync::mpsc::channel();
            let output = &output;
            scope.spawn(move || {
                let (mut batch_output, mut bytes) = (output.for_batch(1), Vec::new());
                for _ in 0..chunks {
                    bytes.extend_from_slice(&[1; CHUNK]);
                    assert!(bytes.len() <= MOST_HELD);
                    if bytes.len() == MOST_HELD {
                        full.send(()).unwrap();
                    }
                    assert!(batch_output.offer(&mut bytes).is_ok());
                }
                assert!(batch_output.finish(bytes).is_ok());
            });
            is_full.recv().unwrap();
            assert!(output.for_batch(2).finish(vec![2]).is_ok());
            assert!(output.for_batch(0).finish(vec![0]).is_ok());
        });
        output.close().unwrap();
        assert!(stream == [vec![0], vec![1; chunks * CHUNK], vec![2]].concat());
    }
}
