mod brute_force;
mod random;

use alloc::vec::Vec;

use super::{NoPlan, Oracle, Prepared, Progress, Query, Search};
use crate::{Cost, Definition};

/// All that a caller can learn of a search.
#[derive(Debug, PartialEq)]
struct Outcome {
    result: Result<Cost, NoPlan>,
    steps: Vec<u32>,
    expanded: u64,
    work: u64,
}

/// Runs a search to its end, `slice` units of work at a time.
fn run(
    search: &mut Search,
    (definition, prepared): (&Definition, &Prepared),
    query: Query<'_>,
    oracle: &mut dyn Oracle,
    slice: u64,
) -> Outcome {
    search.start_with(definition, prepared, query);
    let mut work = 0;
    loop {
        let mut left = slice;
        let progress = search.advance_with(definition, prepared, oracle, &mut left);
        work += slice - left;
        match progress {
            Progress::Done(result) => {
                return Outcome { result, steps: search.steps().into(), expanded: search.expanded(), work };
            }
            Progress::Pending => assert_eq!(left, 0, "a search pauses only when its work is spent"),
        }
    }
}
