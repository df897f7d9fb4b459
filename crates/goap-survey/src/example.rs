//! The fewest facts that, written over the initial state, show something.

use goap_core::{FactId, Planner, State, Value};
use goap_logic::latch::forced;
use rayon::prelude::*;

use crate::Values;
use crate::space::Space;
use crate::states::write;

/// The row that differs least from the initial state. The first of equals.
pub(crate) fn simplest(space: &Space, rows: &[u32]) -> Option<u32> {
    let measure = |cells: &mut Vec<u32>, &row: &u32| {
        space.row(row, cells);
        (distance(space, cells), row)
    };
    rows.par_iter().map_init(Vec::new, measure).min().map(|(_, row)| row)
}

/// What `shows` gives for the simplest row for which it gives anything.
pub(crate) fn simplest_showing<T: Send>(
    space: &Space,
    rows: &[u32],
    shows: impl Fn(&mut Planner, u32) -> Option<T> + Sync,
) -> Option<T> {
    let mut rows = rows.to_vec();
    rows.par_sort_by_cached_key(|&row| (distance(space, &space.cells(row)), row));
    rows.par_iter().map_init(Planner::new, |planner, &row| shows(planner, row)).find_map_first(|shown| shown)
}

/// Whether one write cannot make the state, and how many facts that write must name.
fn distance(space: &Space, cells: &[u32]) -> (bool, usize) {
    let differs = |fact: FactId| space.value(cells, fact) != space.universe[fact].initial;
    let mut count = space.axes.list.iter().filter(|axis| differs(axis.fact)).count();
    let mut overruled = false;
    for latch in space.latches.iter().filter(|latch| differs(latch.source)) {
        let Some(forced) = forced(latch, space.value(cells, latch.source)) else { continue };
        overruled |= forced != space.value(cells, latch.output);
        count = count.saturating_sub(differs(latch.output).into());
    }
    (overruled, count)
}

/// The initial state after one write.
pub(crate) fn state(space: &Space, values: &[(FactId, Value)]) -> State {
    let mut state = State::new(&space.universe);
    write(&mut state, values);
    state
}

/// A row's cells, with each fact moved back to its initial value where `shows` still holds after that.
pub(crate) fn relax(space: &Space, row: u32, mut shows: impl FnMut(&[u32]) -> bool) -> Vec<u32> {
    let mut cells = space.cells(row);
    for (position, axis) in space.axes.list.iter().enumerate() {
        let initial = axis.cells.iter().position(|cell| cell.value == space.universe[axis.fact].initial);
        let Some(initial) = initial.map(|it| it as u32).filter(|&it| it != cells[position]) else { continue };
        let own = std::mem::replace(&mut cells[position], initial);
        if !(space.allows(&cells) && shows(&cells)) {
            cells[position] = own;
        }
    }
    cells
}

/// What a row changes of the initial state, less every fact without which `shows` and the given condition still hold.
pub(crate) fn shrink(space: &Space, row: u32, shows: impl FnMut(&State) -> bool) -> Values {
    shrink_values(space, space.values(&space.cells(row)), shows)
}

/// Like [`shrink`], for a state that need not be a row.
pub(crate) fn shrink_values(space: &Space, mut values: Values, mut shows: impl FnMut(&State) -> bool) -> Values {
    values.retain(|&(fact, value)| value != space.universe[fact].initial);
    let latch_for = |fact| space.universe.latch_for(&space.universe[fact]);
    // An output goes before its source, which says more, and is never left to contradict it.
    values.sort_by_key(|&(fact, _)| latch_for(fact).is_none());
    let contradictions = |values: &Values, state: &State| {
        let disagrees = |&&(fact, value): &&(FactId, Value)| {
            latch_for(fact).and_then(|latch| forced(latch, state.value(latch.source))).is_some_and(|it| it != value)
        };
        values.iter().filter(disagrees).count()
    };
    let allowed = contradictions(&values, &state(space, &values));
    loop {
        let before = values.len();
        let mut position = 0;
        while position < values.len() {
            let dropped = values.remove(position);
            let state = state(space, &values);
            if !(contradictions(&values, &state) <= allowed && state.holds(&space.given) && shows(&state)) {
                values.insert(position, dropped);
                position += 1;
            }
        }
        if values.len() == before {
            values.sort_by_key(|&(fact, _)| fact);
            return values;
        }
    }
}
