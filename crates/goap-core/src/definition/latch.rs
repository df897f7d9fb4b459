use super::FactId;

/// Derives a bool from a number, with a band in which it keeps its last value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LatchDef {
    /// The int or scalar that it reads.
    pub source: FactId,
    /// The bool that it writes.
    pub output: FactId,
    /// Past this the output turns true.
    pub enter: f64,
    /// Past this the output turns false.
    pub exit: f64,
}

impl LatchDef {
    /// Whether high values turn the output true.
    #[inline]
    pub fn is_inverse(&self) -> bool {
        self.enter > self.exit
    }

    /// The output after `source` is written.
    #[inline]
    #[doc(hidden)]
    pub fn next(&self, output: bool, source: f64) -> bool {
        let (entered, left) = if self.is_inverse() {
            (source > self.enter, source < self.exit)
        } else {
            (source < self.enter, source > self.exit)
        };
        entered || (output && !left)
    }
}
