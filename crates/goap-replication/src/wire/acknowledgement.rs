//! What a mirror sends back.

use alloc::vec::Vec;

use super::bits::OUT_OF_RANGE;
use super::{Connection, Kind};
use crate::Error;

/// Which of the latest packets a mirror has applied. Sequence numbers have 64 bits, so they never wrap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Receipts {
    newest: u64,
    /// Bit `n` stands for the packet `newest - n`.
    mask: u128,
}

impl Receipts {
    /// How many packets it can speak of.
    pub(crate) const WINDOW: usize = u128::BITS as usize;
    pub(crate) const NONE: Self = Self { newest: 0, mask: 0 };

    pub(crate) fn newest(self) -> u64 {
        self.newest
    }

    /// Whether a packet has not been noted, and is recent enough to be.
    pub(crate) fn awaits(self, sequence: u64) -> bool {
        self.newest.checked_sub(sequence).is_none_or(|age| age < Self::WINDOW as u64 && self.mask >> age & 1 == 0)
    }

    /// Notes a packet that it [awaits](Self::awaits).
    pub(crate) fn note(&mut self, sequence: u64) {
        if let Some(ahead) = sequence.checked_sub(self.newest) {
            *self = Self { newest: sequence, mask: self.mask.unbounded_shl(ahead.try_into().unwrap_or(u32::MAX)) };
        }
        self.mask |= 1 << (self.newest - sequence);
    }

    pub(crate) fn sequences(self) -> impl Iterator<Item = u64> {
        (0..Self::WINDOW as u64).filter(move |age| self.mask >> age & 1 != 0).map(move |age| self.newest - age)
    }

    pub(crate) fn write(self, connection: Connection) -> Vec<u8> {
        let mut writer = super::begin(Kind::Acknowledgement, connection);
        writer.sized(self.newest);
        // The packets that are missing, since on a good link there are none.
        let missing = !self.mask & Self::possible(self.newest);
        writer.sized(missing as u64);
        writer.sized((missing >> 64) as u64);
        super::seal(writer)
    }

    pub(crate) fn read(bytes: &[u8]) -> Result<(Connection, Self), Error> {
        let (connection, mut reader) = super::open(Kind::Acknowledgement, bytes)?;
        let newest = reader.sized()?;
        let missing = u128::from(reader.sized()?) | u128::from(reader.sized()?) << 64;
        reader.finish()?;
        if missing & !Self::possible(newest) != 0 {
            return Err(OUT_OF_RANGE);
        }
        Ok((connection, Self { newest, mask: !missing & Self::possible(newest) }))
    }

    /// The bits that stand for a packet: none comes before packet 0.
    fn possible(newest: u64) -> u128 {
        u128::MAX >> (Self::WINDOW as u64 - 1).saturating_sub(newest)
    }
}
