use alloc::string::String;

use goap_core::AgentId;

use crate::Fingerprint;
use crate::wire::VERSION;

/// Why a packet or a call was refused. Whatever is refused changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes were damaged, or were never a packet of the expected kind. The text says what is wrong.
    #[error("the packet is corrupt: {0}")]
    Corrupt(&'static str),
    /// The other side speaks this version of the wire format.
    #[error("the packet is in version {0} of the wire format, and this release reads version {VERSION}")]
    UnsupportedVersion(u8),
    /// The mirror has no archetype of a name that the server sent.
    #[error("the server has an archetype {archetype:?} that the mirror was not given")]
    #[non_exhaustive]
    UnknownArchetype {
        /// The first 40 bytes of its name.
        archetype: String,
    },
    /// The mirror's archetype of that name is not the server's.
    #[error(
        "the archetype {archetype:?} has the fingerprint {server} on the server and {mirror} here: \
         their public facts, public goals or actions differ"
    )]
    #[non_exhaustive]
    Mismatch {
        /// Its name.
        archetype: String,
        /// The server's fingerprint.
        server: Fingerprint,
        /// The fingerprint of the one that the mirror was given last.
        mirror: Fingerprint,
    },
    /// A packet came from before a restart or a reconnection, or an acknowledgement from another client.
    #[error("the packet belongs to another connection; a server that restarts needs a higher epoch")]
    OtherConnection,
    /// The packet builds on one that a different mirror acknowledged.
    #[error("the packet changes an agent that this mirror never had; a new mirror needs a new connection")]
    MissingAgent,
    /// The packet would take the mirror past [`Mirror::set_max_agents`](crate::Mirror::set_max_agents).
    #[error("the server has more agents than the mirror's limit of {0}")]
    TooManyAgents(usize),
    /// The client was disconnected.
    #[error("the client is not connected")]
    UnknownClient,
    /// Two subjects have this id's index.
    #[error("two agents have the index {}; give each lone agent an index that no other agent has", .0.index())]
    DuplicateId(AgentId),
    /// One agent's state might not fit in a packet.
    #[error("a packet with one agent of the archetype {archetype:?} can take {needed} bytes, and the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The archetype's name.
        archetype: String,
        /// The least [`Options::packet_bytes`](crate::Options::packet_bytes) that would do.
        needed: usize,
        /// What that option is.
        limit: usize,
    },
    /// One of the [`Options`](crate::Options) is out of range.
    #[error("the option {name} must be from {min} to {max}")]
    #[non_exhaustive]
    InvalidOption {
        /// The option's name.
        name: &'static str,
        /// Its least value.
        min: usize,
        /// Its greatest value.
        max: usize,
    },
}
