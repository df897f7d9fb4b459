//! How a fact that is not a bool is rounded, written and read.

use core::ops::RangeInclusive;

use goap_core::Value;
use goap_core::definition::{FactDef, FactType};

use crate::Error;
use crate::wire::bits::{MAX_SIZED_BITS, OUT_OF_RANGE, Reader, Writer, width};

/// A value as clients see it. Two values that look the same to a client have the same code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Code {
    /// An int, an enum's position, or a scalar as a count of steps.
    Whole(i64),
    /// A scalar as it is. It is finite.
    Exact(f64),
    Handle(Option<u64>),
}

#[derive(Debug)]
pub(crate) enum Codec {
    Int(Span),
    Enum(Span),
    Scalar { bounds: RangeInclusive<f64>, grid: Option<Grid> },
    Object,
}

impl Codec {
    /// `None` for a bool.
    pub(crate) fn of(fact: &FactDef) -> Option<Self> {
        Some(match fact.kind {
            FactType::Bool => return None,
            FactType::Int { min, max, .. } => Self::Int(Span { min, max }),
            FactType::Enum { ref values } => Self::Enum(Span { min: 0, max: values.len() as i64 - 1 }),
            FactType::Scalar { min, max } => {
                Self::Scalar { bounds: min..=max, grid: fact.precision.map(|step| Grid::new(min, max, step)) }
            }
            FactType::Object => Self::Object,
        })
    }

    pub(crate) fn encode(&self, value: Value) -> Code {
        match (value, self) {
            (Value::Scalar(value), Self::Scalar { grid: Some(grid), .. }) => {
                grid.steps_to(value).map_or(Code::Exact(value), Code::Whole)
            }
            (Value::Scalar(value), _) => Code::Exact(value),
            (Value::Bool(value), _) => Code::Whole(value.into()),
            (Value::Int(value), _) => Code::Whole(value),
            (Value::Enum(position), _) => Code::Whole(position.into()),
            (Value::Object(handle), _) => Code::Handle(handle),
        }
    }

    pub(crate) fn decode(&self, code: Code) -> Value {
        match (code, self) {
            (Code::Whole(steps), Self::Scalar { bounds, grid: Some(grid) }) => {
                Value::Scalar(grid.value_at(steps).clamp(*bounds.start(), *bounds.end()))
            }
            (Code::Whole(position), Self::Enum(_)) => Value::Enum(position as u32),
            (Code::Whole(value), _) => Value::Int(value),
            (Code::Exact(value), _) => Value::Scalar(value),
            (Code::Handle(handle), _) => Value::Object(handle),
        }
    }

    pub(crate) fn max_bits(&self) -> usize {
        match self {
            Self::Int(span) | Self::Enum(span) => span.max_bits(),
            Self::Scalar { grid: Some(grid), .. } if grid.is_complete => grid.span.max_bits(),
            Self::Scalar { .. } | Self::Object => 1 + MAX_SIZED_BITS,
        }
    }

    /// Writes a code that [`Self::encode`] gave.
    pub(crate) fn write(&self, code: Code, writer: &mut Writer) {
        if let Self::Scalar { grid: Some(Grid { is_complete: false, .. }), .. } = self {
            writer.bit(matches!(code, Code::Whole(_)));
        }
        match (code, self) {
            (Code::Whole(whole), Self::Int(span) | Self::Enum(span)) => span.write(whole, writer),
            (Code::Whole(steps), Self::Scalar { grid: Some(grid), .. }) => grid.span.write(steps, writer),
            (Code::Whole(_), _) => unreachable!("only a fact with a span has whole codes"),
            (Code::Exact(value), _) => write_exact(value, writer),
            (Code::Handle(handle), _) => {
                writer.bit(handle.is_some());
                handle.into_iter().for_each(|handle| writer.sized(handle));
            }
        }
    }

    pub(crate) fn read(&self, reader: &mut Reader<'_>) -> Result<Code, Error> {
        match self {
            Self::Int(span) | Self::Enum(span) => span.read(reader).map(Code::Whole),
            Self::Scalar { bounds, grid } => match grid {
                Some(grid) if grid.is_complete || reader.bit()? => grid.span.read(reader).map(Code::Whole),
                _ => Some(read_exact(reader)?).filter(|it| bounds.contains(it)).map(Code::Exact).ok_or(OUT_OF_RANGE),
            },
            Self::Object => reader.bit()?.then(|| reader.sized()).transpose().map(Code::Handle),
        }
    }
}

/// Most games compute in `f32`, and such a value is exact in half the bits.
fn write_exact(value: f64, writer: &mut Writer) {
    let is_single = f64::from(value as f32) == value;
    writer.bit(is_single);
    if is_single {
        writer.fixed((value as f32).to_bits().into(), 32);
    } else {
        writer.fixed(value.to_bits(), 64);
    }
}

fn read_exact(reader: &mut Reader<'_>) -> Result<f64, Error> {
    Ok(if reader.bit()? { f32::from_bits(reader.fixed(32)? as u32).into() } else { f64::from_bits(reader.fixed(64)?) })
}

/// The whole numbers from `min` to `max`.
#[derive(Debug)]
pub(crate) struct Span {
    min: i64,
    max: i64,
}

impl Span {
    /// A span wider than this is seldom used in full, so a number in it is written by its own size.
    const MAX_FIXED_BITS: u32 = 24;

    /// At least one, so that what a packet makes a mirror allocate is in step with its length.
    fn fixed_bits(&self) -> Option<u32> {
        Some(width(self.max.abs_diff(self.min)).max(1)).filter(|&bits| bits <= Self::MAX_FIXED_BITS)
    }

    fn max_bits(&self) -> usize {
        self.fixed_bits().map_or(MAX_SIZED_BITS, |bits| bits as usize)
    }

    fn write(&self, whole: i64, writer: &mut Writer) {
        match self.fixed_bits() {
            Some(bits) => writer.fixed(whole.abs_diff(self.min), bits),
            None => writer.signed(whole),
        }
    }

    fn read(&self, reader: &mut Reader<'_>) -> Result<i64, Error> {
        let whole = match self.fixed_bits() {
            Some(bits) => self.min + reader.fixed(bits)? as i64,
            None => reader.signed()?,
        };
        (self.min..=self.max).contains(&whole).then_some(whole).ok_or(OUT_OF_RANGE)
    }
}

/// The multiples of a scalar's precision.
#[derive(Debug)]
pub(crate) struct Grid {
    step: f64,
    span: Span,
    /// Whether every value within the bounds is at most [`Self::MAX_STEPS`] from 0.
    is_complete: bool,
}

impl Grid {
    /// Further from 0 than this, an `f64` is no finer than a step, so rounding would hide nothing.
    const MAX_STEPS: f64 = (1u64 << 52) as f64;

    fn new(min: f64, max: f64, step: f64) -> Self {
        let ends = [min, max].map(|bound| libm::round(bound / step));
        let [min, max] = ends.map(|steps| steps.clamp(-Self::MAX_STEPS, Self::MAX_STEPS) as i64);
        Self { step, span: Span { min, max }, is_complete: ends.iter().all(|steps| steps.abs() <= Self::MAX_STEPS) }
    }

    fn steps_to(&self, value: f64) -> Option<i64> {
        let steps = libm::round(value / self.step);
        (steps.abs() <= Self::MAX_STEPS).then_some(steps as i64)
    }

    /// Three steps of 0.1 are 3 / 10, which is 0.3, where 3 * 0.1 is not.
    fn value_at(&self, steps: i64) -> f64 {
        let per_unit = 1.0 / self.step;
        let divides_one = per_unit.is_finite() && libm::trunc(per_unit) == per_unit;
        if divides_one { steps as f64 / per_unit } else { steps as f64 * self.step }
    }
}
