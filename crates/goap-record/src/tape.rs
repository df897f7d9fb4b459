use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// An output in memory, for a test or a platform without files. Give a [`Trace`](crate::Trace) one clone, and read
/// another.
///
/// ```
/// use goap_record::{Tape, Trace, Verbosity};
///
/// let tape = Tape::new();
/// Trace::new(tape.clone(), Verbosity::Events).finish()?;
/// assert!(tape.take().starts_with(br#"{"run":0,"agent":0,"tick":0,"event":"recording""#));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tape(Arc<Mutex<Vec<u8>>>);

impl Tape {
    /// An empty tape.
    pub fn new() -> Self {
        Self::default()
    }

    /// What has been written since the last call.
    pub fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.bytes())
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Tape {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
