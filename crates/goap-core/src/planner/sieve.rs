//! Finds the operators that apply in a state, 64 at a time, by looking up a few bits of the state at once.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::array;

use super::bits::ones;
use super::keys::Update;
use super::task::{Method, Operator, Stretch, Task};
use crate::definition::Field;

const SLICE_BITS: usize = 5;
const SLICE_VALUES: usize = 1 << SLICE_BITS;
/// Later words of a frame get no slices, which keeps the memory in step with the operators.
const SLICED_WORDS: u32 = 2;
/// Up to this many blocks are all looked at.
pub(super) const FEW_BLOCKS: usize = 4;

/// What some bits of a state say about a block's operators.
#[derive(Clone, Copy, Default)]
struct Verdict {
    /// They need other values there.
    refused: u64,
    /// They would change something there that is worth changing.
    useful: u64,
}

impl Verdict {
    #[inline]
    fn and(self, other: Self) -> Self {
        Self { refused: self.refused | other.refused, useful: self.useful | other.useful }
    }
}

struct Slice {
    word: u32,
    shift: u32,
    verdicts: [Verdict; SLICE_VALUES],
}

/// Up to 64 operators.
struct Block {
    slices: Stretch,
    /// Those with needs that the slices do not test.
    doubtful: u64,
    /// Those with effects that the slices do not judge.
    always_useful: u64,
}

pub(super) struct Sieve {
    blocks: Box<[Block]>,
    slices: Box<[Slice]>,
    /// A variable for which most operators need one value, as the edges of a map need a place.
    pivot: Field,
    /// Each of its keys with each block that needs it, sorted.
    filed: Box<[(u64, u32)]>,
    /// The blocks that can apply whatever its key.
    unfiled: Box<[u32]>,
}

/// For each slice of a block, the verdict of each of its bits when clear and when set.
#[derive(Default)]
struct BitVerdicts(BTreeMap<(u32, u32), [[Verdict; 2]; SLICE_BITS]>);

impl BitVerdicts {
    /// Adds a verdict for the states in which a field does not hold this key.
    fn unless(&mut self, field: Field, key: u64, verdict: Verdict) {
        for bit in ones(field.mask) {
            let (position, wrong) = (field.shift as usize + bit, usize::from(key >> bit & 1 == 0));
            let slice = self.0.entry((field.word, (position - position % SLICE_BITS) as u32)).or_default();
            slice[position % SLICE_BITS][wrong] = slice[position % SLICE_BITS][wrong].and(verdict);
        }
    }

    fn into_slices(self) -> impl Iterator<Item = Slice> {
        self.0.into_iter().map(|((word, shift), bits)| {
            let verdict = |value: usize| (0..SLICE_BITS).map(|bit| bits[bit][value >> bit & 1]).reduce(Verdict::and);
            Slice { word, shift, verdicts: array::from_fn(|value| verdict(value).unwrap_or_default()) }
        })
    }
}

impl Sieve {
    pub(super) fn new(task: &Task) -> Self {
        let (wanted, mut slices) = (wanted_flags(task), Vec::new());
        let blocks = task.operators.chunks(64).map(|operators| block(task, operators, &wanted, &mut slices)).collect();
        let (pivot, mut filed, mut unfiled) = (pivot(task), Vec::new(), Vec::new());
        for (block, operators) in (0..).zip(task.operators.chunks(64)) {
            let key = |operator: &Operator| task.allowed(&operator.clause, pivot?).only();
            match operators.iter().map(key).collect::<Option<Vec<_>>>() {
                Some(keys) => filed.extend(keys.into_iter().map(|key| (key, block))),
                None => unfiled.push(block),
            }
        }
        filed.sort_unstable();
        filed.dedup();
        let pivot = pivot.map(|variable| task.frame.variables[variable as usize].key).unwrap_or_default();
        Self { blocks, slices: slices.into(), pivot, filed: filed.into(), unfiled: unfiled.into() }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.blocks)
            + size_of_val(&*self.slices)
            + size_of_val(&*self.filed)
            + size_of_val(&*self.unfiled)
    }

    /// The blocks in which an operator may apply. That is all of them, if they are few.
    #[inline(always)]
    pub(super) fn blocks(&self, frame: &[u64]) -> impl Iterator<Item = usize> + Clone + use<'_> {
        let key = self.pivot.get(frame);
        let filed = self.filed[self.filed.partition_point(|&(other, _)| other < key)..].iter();
        let filed = filed.take_while(move |&&(other, _)| other == key).map(|(_, block)| block);
        self.unfiled.iter().chain(filed).map(|&block| block as usize)
    }

    /// Of a block's enabled operators, those whose clauses hold, and those of them that would do some good.
    ///
    /// A step that does no good can be left out of a plan, as an irrelevant action can.
    #[inline(always)]
    pub(super) fn sift(&self, task: &Task, frame: &[u64], block: usize, enabled: u64) -> (u64, u64) {
        let Block { slices, doubtful, always_useful } = self.blocks[block];
        let mut verdict = Verdict { refused: !enabled, useful: always_useful };
        for Slice { word, shift, verdicts } in &self.slices[slices.range()] {
            verdict = verdict.and(verdicts[(frame[*word as usize] >> shift) as usize % SLICE_VALUES]);
        }
        for bit in ones(doubtful & !verdict.refused) {
            verdict.refused |= u64::from(!task.holds(&task.operators[64 * block + bit].clause, frame)) << bit;
        }
        (!verdict.refused, !verdict.refused & verdict.useful)
    }
}

/// The variable whose value rules out the most operators, if there are many.
fn pivot(task: &Task) -> Option<u32> {
    let variables = Some(&task.frame.variables).filter(|_| task.operators.len() > 64 * FEW_BLOCKS)?;
    let mut needers = vec![0_u64; variables.len()];
    task.needs.iter().filter(|need| need.span().only().is_some()).for_each(|need| needers[need.variable as usize] += 1);
    let ruled_out = |at: usize| needers[at] - needers[at] / (variables[at].top + 1);
    (0..variables.len()).max_by_key(|&at| ruled_out(at)).map(|at| at as u32)
}

fn block(task: &Task, operators: &[Operator], wanted: &[[bool; 2]], slices: &mut Vec<Slice>) -> Block {
    let (mut verdicts, mut doubtful, mut always_useful) = (BitVerdicts::default(), 0, 0);
    let sliced =
        |variable: u32| Some(task.frame.variables[variable as usize].key).filter(|key| key.word < SLICED_WORDS);
    for (at, operator) in operators.iter().enumerate() {
        for need in task.needs_of(&operator.clause) {
            match (sliced(need.variable), need.span().only()) {
                (Some(field), Some(key)) => {
                    verdicts.unless(field, key, Verdict { refused: 1 << at, useful: 0 });
                }
                _ => doubtful |= 1 << at,
            }
        }
        for edit in task.edits_of(operator) {
            match (sliced(edit.variable), edit.update) {
                (Some(field), Update::Set(key)) if operator.method != Method::Action => {
                    if field.mask > 1 || wanted[edit.variable as usize][key as usize] {
                        verdicts.unless(field, key, Verdict { refused: 0, useful: 1 << at });
                    }
                }
                _ => always_useful |= 1 << at,
            }
        }
    }
    Block { slices: Stretch::of(slices, verdicts.into_slices()), doubtful, always_useful }
}

/// For each variable of one bit, whether anything can gain from its being clear, and from its being set.
fn wanted_flags(task: &Task) -> Vec<[bool; 2]> {
    let mut wanted = vec![[false; 2]; task.frame.variables.len()];
    task.needs.iter().for_each(|need| wanted[need.variable as usize][usize::from(need.span().low > 0)] = true);
    task.reads.iter().for_each(|&variable| wanted[variable as usize] = [true; 2]);
    wanted
}
