//! Numbers as runs of bits, the least significant first.

use alloc::vec::Vec;

use crate::Error;

/// The most bits that [`Writer::small`] takes.
pub(crate) const MAX_SMALL_BITS: usize = 65;
/// The most bits that [`Writer::sized`] takes.
pub(crate) const MAX_SIZED_BITS: usize = LENGTH_BITS as usize + 63;
const LENGTH_BITS: u32 = 7;

pub(crate) const OUT_OF_RANGE: Error = Error::Corrupt("a number is out of range");

/// How many bits it takes to write every number up to `largest`.
pub(crate) fn width(largest: u64) -> u32 {
    u64::BITS - largest.leading_zeros()
}

/// How many bits [`Writer::small`] takes for a number.
pub(crate) fn small_bits(number: u32) -> usize {
    2 * (u64::from(number) + 1).ilog2() as usize + 1
}

#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    len: usize,
}

impl Writer {
    /// How many bits have been written.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Takes back all but the first `len` bits.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = len;
        self.bytes.truncate(len.div_ceil(8));
        if let Some(partial) = self.bytes.get_mut(len / 8) {
            *partial &= (1 << (len % 8)) - 1;
        }
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub(crate) fn bit(&mut self, bit: bool) {
        self.fixed(bit.into(), 1);
    }

    /// The low `width` bits of a number.
    pub(crate) fn fixed(&mut self, mut number: u64, mut width: u32) {
        while width > 0 {
            let used = (self.len % 8) as u32;
            if used == 0 {
                self.bytes.push(0);
            }
            let taken = width.min(8 - used);
            self.bytes[self.len / 8] |= (number as u8 & u8::MAX >> (8 - taken)) << used;
            (number, width, self.len) = (number >> taken, width - taken, self.len + taken as usize);
        }
    }

    /// A number that is likely to be near 0, in an exponential Golomb code.
    pub(crate) fn small(&mut self, number: u32) {
        let shifted = u64::from(number) + 1;
        self.fixed(0, shifted.ilog2());
        self.bit(true);
        self.fixed(shifted, shifted.ilog2());
    }

    /// A number of any size: its width, and then its bits but for the leading one.
    pub(crate) fn sized(&mut self, number: u64) {
        self.fixed(width(number).into(), LENGTH_BITS);
        self.fixed(number, width(number).saturating_sub(1));
    }

    /// Like [`Self::sized`], in the order 0, -1, 1, -2.
    pub(crate) fn signed(&mut self, number: i64) {
        self.sized((number << 1 ^ number >> 63) as u64);
    }
}

/// Reads what a [`Writer`] wrote, method for method.
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub(crate) fn bit(&mut self) -> Result<bool, Error> {
        Ok(self.fixed(1)? != 0)
    }

    pub(crate) fn fixed(&mut self, width: u32) -> Result<u64, Error> {
        let (mut number, mut done) = (0, 0);
        while done < width {
            let byte = self.bytes.get(self.position / 8).ok_or(Error::Corrupt("it ends too soon"))?;
            let used = (self.position % 8) as u32;
            let taken = (width - done).min(8 - used);
            number |= u64::from(byte >> used & u8::MAX >> (8 - taken)) << done;
            (done, self.position) = (done + taken, self.position + taken as usize);
        }
        Ok(number)
    }

    /// A number from 0 to `largest`, in as many bits as `largest` has.
    pub(crate) fn up_to(&mut self, largest: u64) -> Result<u64, Error> {
        Some(self.fixed(width(largest))?).filter(|&number| number <= largest).ok_or(OUT_OF_RANGE)
    }

    pub(crate) fn small(&mut self) -> Result<u32, Error> {
        for zeros in 0..=u32::BITS {
            if self.bit()? {
                return u32::try_from((1 << zeros | self.fixed(zeros)?) - 1).map_err(|_| OUT_OF_RANGE);
            }
        }
        Err(OUT_OF_RANGE)
    }

    pub(crate) fn sized(&mut self) -> Result<u64, Error> {
        match self.up_to(u64::BITS.into())? as u32 {
            0 => Ok(0),
            width => Ok(1 << (width - 1) | self.fixed(width - 1)?),
        }
    }

    pub(crate) fn signed(&mut self) -> Result<i64, Error> {
        self.sized().map(|number| (number >> 1) as i64 ^ -((number & 1) as i64))
    }

    /// A time in microseconds. Two of them can be subtracted without overflow.
    pub(crate) fn micros(&mut self) -> Result<i64, Error> {
        i64::try_from(self.sized()?).map_err(|_| OUT_OF_RANGE)
    }

    /// Checks that only the zeros that fill the last byte are left.
    pub(crate) fn finish(mut self) -> Result<(), Error> {
        match self.bytes.len() * 8 - self.position {
            left @ 0..8 if self.fixed(left as u32)? == 0 => Ok(()),
            _ => Err(Error::Corrupt("it goes on after its end")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_width_come_back_at_every_alignment() -> Result<(), Error> {
        for (offset, shift) in (0..8).flat_map(|offset| (0..64).map(move |shift| (offset, shift))) {
            for number in [1 << shift, (1 << shift) - 1, u64::MAX >> shift] {
                let mut writer = Writer::default();
                writer.fixed(u64::MAX, 64);
                writer.truncate(offset as usize);
                writer.small(number as u32);
                assert_eq!(writer.len(), offset as usize + small_bits(number as u32));
                writer.sized(number);
                writer.signed(number as i64);

                let bytes = writer.into_bytes();
                let mut reader = Reader::new(&bytes);
                assert_eq!(reader.fixed(offset)?, (1 << offset) - 1);
                assert_eq!(
                    (reader.small()?, reader.sized()?, reader.signed()?),
                    (number as u32, number, number as i64)
                );
                reader.finish()?;
            }
        }
        Ok(())
    }
}
