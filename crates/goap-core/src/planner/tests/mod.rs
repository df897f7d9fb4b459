mod brute_force;
mod cases;
mod limits;
mod random;

use alloc::string::String;
use alloc::vec::Vec;

use super::effort::Effort;
use super::{NoPlan, Oracle, Prepared, Progress, Query, Search};
use crate::Cost;
use crate::draft::Draft;

/// All that a caller can learn of a search.
#[derive(Debug, PartialEq)]
struct Outcome {
    result: Result<Cost, NoPlan>,
    steps: Vec<u32>,
    expanded: u64,
    work: u64,
}

/// Runs a search to its end, `slice` units of work at a time.
fn run(search: &mut Search, prepared: &Prepared, query: Query<'_>, oracle: &mut dyn Oracle, slice: u64) -> Outcome {
    search.start(prepared, query);
    let mut work = 0;
    loop {
        let mut left = slice;
        let progress = search.advance(prepared, oracle, &mut left);
        work += slice - left;
        match progress {
            Progress::Done(result) => {
                return Outcome { result, steps: search.steps().into(), expanded: search.expanded(), work };
            }
            Progress::Pending => assert_eq!(left, 0, "a search pauses only when its work is spent"),
        }
    }
}

/// Plans for the first goal from the initial state, and names the steps.
fn solve(draft: &Draft, effort: Effort, oracle: &mut dyn Oracle) -> (Result<f64, NoPlan>, Vec<String>) {
    let definition = &draft.check().unwrap();
    let query = Query { goal: 0, state: definition.initial_words(), excluded: &[] };
    let prepared = &Prepared::with_effort(definition, effort);
    let Outcome { result, steps, expanded, .. } = run(&mut Search::default(), prepared, query, oracle, 7);
    assert!(expanded <= definition.settings().max_expansions);
    (result.map(Cost::as_f64), steps.iter().map(|&step| definition.actions()[step as usize].name.clone()).collect())
}
