//! Hashes that are the same on every platform and in every release, for keys, fingerprints and noise.

/// The number at a position of the SplitMix64 sequence that starts from `seed`.
///
/// A draw needs no generator to be kept, so it does not depend on which thread drew the others.
#[inline]
pub fn split_mix(seed: u64, position: u64) -> u64 {
    let mut bits = seed.wrapping_add(position.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// 64-bit FNV-1a.
#[derive(Clone, Copy, Debug)]
pub struct StableHash(u64);

impl StableHash {
    /// The hash of nothing.
    #[expect(clippy::new_without_default, reason = "a hash is only ever begun in place")]
    pub const fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    /// The hash with these bytes added.
    #[must_use]
    pub fn bytes(self, bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)))
    }

    pub(crate) fn word(self, word: u64) -> Self {
        self.bytes(&word.to_le_bytes())
    }

    /// The length goes first, so that `"ab", "c"` and `"a", "bc"` differ.
    pub(crate) fn text(self, text: &str) -> Self {
        self.word(text.len() as u64).bytes(text.as_bytes())
    }

    /// Its value.
    pub fn finish(self) -> u64 {
        self.0
    }
}

impl core::fmt::Write for StableHash {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        *self = self.bytes(text.as_bytes());
        Ok(())
    }
}
