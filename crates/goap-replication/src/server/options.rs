use core::time::Duration;

use crate::Error;
use crate::wire::{MAX_PACKET_BYTES, Receipts};

/// How often a [`Server`](crate::Server) sends, and how much.
///
/// ```
/// use core::time::Duration;
/// use goap_replication::{Options, Server};
///
/// let mut options = Options::default();
/// options.interval = Duration::from_millis(50);
/// let server = Server::with_options(1, options)?;
/// # Ok::<(), goap_replication::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The time between snapshots; 100 ms by default. With zero, every update takes one.
    pub interval: Duration,
    /// How long an agent that has not changed again waits for its acknowledgement before it is sent once more; 300 ms
    /// by default. It is best a little above the round trip.
    pub resend_after: Duration,
    /// The most bytes in a packet, from 64 to 65,535; 1,200 by default.
    ///
    /// An agent is never split, so an archetype that might not fit is refused, with the size that it needs. A scalar
    /// without a `precision` takes 33 bits if an `f32` holds it, and 65 if not.
    pub packet_bytes: usize,
    /// The most packets that a client gets of one snapshot, from 1 to 128; 16 by default. The agents that do not fit
    /// go first in the next.
    pub packets_per_snapshot: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            interval: Duration::from_millis(100),
            resend_after: Duration::from_millis(300),
            packet_bytes: 1200,
            packets_per_snapshot: 16,
        }
    }
}

impl Options {
    pub(super) fn check(&self) -> Result<(), Error> {
        let within = |name, value, min, max| {
            if (min..=max).contains(&value) { Ok(()) } else { Err(Error::InvalidOption { name, min, max }) }
        };
        within("packet_bytes", self.packet_bytes, 64, MAX_PACKET_BYTES)?;
        within("packets_per_snapshot", self.packets_per_snapshot, 1, Receipts::WINDOW)
    }
}
