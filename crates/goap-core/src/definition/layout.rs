//! Where each fact lies in a state's words.

/// A run of bits inside one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Field {
    pub(crate) word: u32,
    pub(crate) shift: u32,
    /// The field's bits, before shifting.
    pub(crate) mask: u64,
}

impl Field {
    #[inline]
    pub(crate) fn get(self, words: &[u64]) -> u64 {
        words[self.word as usize] >> self.shift & self.mask
    }

    #[inline]
    pub(crate) fn set(self, words: &mut [u64], code: u64) {
        let word = &mut words[self.word as usize];
        *word = *word & !(self.mask << self.shift) | code << self.shift;
    }
}

/// A fact's bits. Equal values have equal bits, so states can be compared and hashed word by word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    /// 0 or 1 for a bool, the position for an enum, the distance from `min` for an int, an `f64` for a scalar, and
    /// the handle (0 for null) for an object.
    pub(crate) field: Field,
    /// Whether an object holds a handle: every `u64` is a valid one. It has no bits for other types.
    pub(crate) present: Field,
}

impl Place {
    #[inline]
    pub(crate) fn copy(self, from: &[u64], to: &mut [u64]) {
        self.field.set(to, self.field.get(from));
        self.present.set(to, self.present.get(from));
    }
}

/// Deals out fields. None straddles two words, and narrow ones share a word even with wide ones between them.
#[derive(Default)]
pub(crate) struct Layout {
    words: u32,
    open_word: u32,
    free_bits: u32,
}

impl Layout {
    /// A field for the codes from 0 to `largest`.
    pub(crate) fn field(&mut self, largest: u64) -> Field {
        let bits = (u64::BITS - largest.leading_zeros()).max(1);
        let mask = u64::MAX >> (u64::BITS - bits);
        if bits > self.free_bits {
            self.words += 1;
            if bits == u64::BITS {
                return Field { word: self.words - 1, shift: 0, mask };
            }
            (self.open_word, self.free_bits) = (self.words - 1, u64::BITS);
        }
        let shift = u64::BITS - self.free_bits;
        self.free_bits -= bits;
        Field { word: self.open_word, shift, mask }
    }

    /// At least one, so that a field without bits can still be read.
    pub(crate) fn words(&self) -> usize {
        self.words.max(1) as usize
    }
}
