//! Sets of values, with every type's values numbered in order.

use goap_core::Value;
use goap_core::definition::{FactDef, FactType};

/// A value's number among those of its type. Neighbouring floats have neighbouring codes, so `<` is `+ 1 <=`.
pub(crate) type Code = i128;

/// The least and the greatest of a run of codes.
pub(crate) type Run = (Code, Code);

pub(crate) fn code(value: Value) -> Code {
    match value {
        Value::Bool(value) => value.into(),
        Value::Int(value) => value.into(),
        Value::Scalar(value) if value < 0.0 => -Code::from(value.abs().to_bits()),
        Value::Scalar(value) => value.abs().to_bits().into(),
        Value::Enum(index) => index.into(),
        Value::Object(handle) => handle.map_or(-1, Code::from),
    }
}

/// Like [`code`], but an int and a scalar are on one scale, so that they can be compared.
pub(crate) fn rank(value: Value) -> Code {
    if let Value::Int(value) = value { code(Value::Scalar(value as f64)) } else { code(value) }
}

pub(crate) fn float(code: Code) -> f64 {
    f64::from_bits(code.unsigned_abs().min(f64::INFINITY.to_bits().into()) as u64).copysign(code.signum() as f64)
}

/// The fact's value that has this code.
pub(crate) fn value(fact: &FactDef, code: Code) -> Value {
    match fact.kind {
        FactType::Bool => Value::Bool(code != 0),
        FactType::Int { .. } => Value::Int(code as i64),
        FactType::Scalar { .. } => Value::Scalar(float(code)),
        FactType::Enum { .. } => Value::Enum(code as u32),
        FactType::Object => Value::Object(u64::try_from(code).ok()),
    }
}

/// The least code of a fact's type whose rank is at least this.
pub(crate) fn code_from_rank(fact: &FactDef, rank: Code) -> Code {
    if let FactType::Int { .. } = fact.kind { Code::from(float(rank).ceil() as i64) } else { rank }
}

/// All that a fact can hold.
pub(crate) fn domain(fact: &FactDef) -> Run {
    match &fact.kind {
        FactType::Bool => (0, 1),
        &FactType::Int { min, max, .. } => (min.into(), max.into()),
        &FactType::Scalar { min, max } => (code(Value::Scalar(min)), code(Value::Scalar(max))),
        FactType::Enum { values } => (0, values.len() as Code - 1),
        FactType::Object => (-1, u64::MAX.into()),
    }
}

/// Runs that ascend and do not touch.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Set(Vec<Run>);

impl Set {
    /// The union of some runs. One whose ends are the wrong way round is empty.
    pub(crate) fn of(mut runs: Vec<Run>) -> Self {
        runs.retain(|(low, high)| low <= high);
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let touches = next.0 <= run.1 + 1;
            if touches {
                run.1 = run.1.max(next.1);
            }
            touches
        });
        Self(runs)
    }

    pub(crate) fn only(code: Code) -> Self {
        Self(vec![(code, code)])
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.0
    }

    /// The least and greatest member, unless it is empty.
    pub(crate) fn hull(&self) -> Option<Run> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.intersection(other).hull().is_some()
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        let mut overlaps = Vec::new();
        for &(low, high) in &self.0 {
            let from = other.0.partition_point(|run| run.1 < low);
            for run in other.0[from..].iter().take_while(|run| run.0 <= high) {
                overlaps.push((run.0.max(low), run.1.min(high)));
            }
        }
        Self(overlaps)
    }

    /// The rest of `whole`, which this set lies in.
    pub(crate) fn complement(&self, whole: Run) -> Self {
        let starts = [whole.0].into_iter().chain(self.0.iter().map(|run| run.1 + 1));
        Self::of(starts.zip(self.0.iter().map(|run| run.0 - 1).chain([whole.1])).collect())
    }
}

/// The first code in a run at which a test turns true and stays so; one past the run if it never does.
pub(crate) fn first_where((mut low, high): Run, test: impl Fn(Code) -> bool) -> Code {
    let mut end = high + 1;
    if low < end && test(low) {
        return low;
    }
    while low < end {
        let middle = low + (end - low) / 2;
        if test(middle) { end = middle } else { low = middle + 1 }
    }
    low
}
