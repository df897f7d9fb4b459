//! Shows a server's agents to its clients. The server alone plans.
//!
//! A [`Server`] turns agents into packets, and a [`Mirror`] turns packets into read-only [`Replica`]s. Neither knows a
//! transport, and packets may be lost, repeated or reordered on the way.
//!
//! ```
//! use core::time::Duration;
//! use goap_core::Crowd;
//! use goap_core::draft::{Action, Draft, Fact, Goal, fact};
//! use goap_replication::{Mirror, Server, Subject};
//!
//! let guard = Draft::new("guard")
//!     .fact(Fact::scalar("health").range(0, 1).initial(0.333).precision(0.01))
//!     .action(Action::new("bandage").sets("health", 1.0))
//!     .goal(Goal::new("recover", fact("health").at_least(0.9)))
//!     .build()?;
//! let mut crowd = Crowd::new();
//! let id = crowd.spawn(&guard, ());
//!
//! let mut server = Server::new(1);
//! let client = server.connect();
//! let mut mirror = Mirror::new(&[&guard]);
//!
//! let now = Duration::ZERO;
//! crowd.tick(now, &mut ());
//! for packet in server.update(now, Subject::all(&crowd))? {
//!     mirror.receive(now, packet.bytes())?;
//! }
//! if let Some(acknowledgement) = mirror.acknowledgement() {
//!     server.receive(client, &acknowledgement)?;
//! }
//!
//! let replica = mirror.agent(id).expect("the guard has arrived");
//! assert_eq!(replica.get(guard.fact::<f64>("health")?), Some(0.33));
//! assert_eq!(replica.action().map(|action| action.kind()), Some("bandage"));
//! assert_eq!(replica.elapsed(Duration::from_secs(2)), Some(Duration::from_secs(2)));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod codec;
mod error;
mod fingerprint;
mod layout;
mod mirror;
#[cfg(feature = "record")]
mod record;
mod server;
mod visible;
mod wire;

pub use error::Error;
pub use fingerprint::Fingerprint;
pub use mirror::{Change, Mirror, Replica};
#[cfg(feature = "record")]
pub use record::MirrorTrace;
pub use server::{ClientId, Options, Packet, Server, Subject};
