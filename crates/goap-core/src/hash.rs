//! A hash that is the same on every platform and in every release, for keys and fingerprints.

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
