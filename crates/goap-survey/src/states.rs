//! Turns the rows of a space into states of one archetype.

use goap_core::definition::{ActionDef, FactType};
use goap_core::{Archetype, FactId, State, Value};

use crate::Values;
use crate::space::Space;

pub(crate) struct StateMaker<'a> {
    pub(crate) space: &'a Space,
    pub(crate) archetype: &'a Archetype,
    /// One for each axis whose fact the archetype has.
    slots: Vec<Slot>,
}

struct Slot {
    axis: usize,
    fact: FactId,
    /// For an enum whose list differs, the archetype's own position of each of the universe's values.
    positions: Vec<u32>,
    /// Whether it is a latch's output that an action writes too, so that it need not agree with the source.
    overwritten: bool,
}

/// The state of one row, with the buffers that made it.
pub(crate) struct RowState {
    pub(crate) cells: Vec<u32>,
    /// Two writes that make the state out of any other.
    pub(crate) writes: [Values; 2],
    pub(crate) state: State,
}

impl<'a> StateMaker<'a> {
    pub(crate) fn new(space: &'a Space, archetype: &'a Archetype) -> Self {
        let mut written = vec![false; archetype.facts().len()];
        archetype.actions().iter().flat_map(ActionDef::written_facts).for_each(|fact| written[fact.index()] = true);
        let slots = space.axes.list.iter().enumerate().filter_map(|(axis, it)| {
            let theirs = &space.universe[it.fact];
            let ours = &archetype[archetype.fact_id(&theirs.name).ok()?];
            let positions = match (&theirs.kind, &ours.kind) {
                (FactType::Enum { values }, FactType::Enum { values: own }) if values != own => values
                    .iter()
                    .map(|value| Some(own.iter().position(|it| it == value)? as u32))
                    .collect::<Option<_>>()?,
                _ => Vec::new(),
            };
            let overwritten = written[ours.id.index()] && archetype.latch_for(ours).is_some();
            Some(Slot { axis, fact: ours.id, positions, overwritten })
        });
        Self { space, archetype, slots: slots.collect() }
    }

    pub(crate) fn blank(&self) -> RowState {
        RowState { cells: Vec::new(), writes: Default::default(), state: State::new(self.archetype) }
    }

    pub(crate) fn state(&self, row: u32) -> State {
        let mut current = self.blank();
        self.set(row, &mut current);
        current.state
    }

    pub(crate) fn set(&self, row: u32, current: &mut RowState) {
        self.space.row(row, &mut current.cells);
        self.apply_cells(current);
    }

    /// Makes the state from its cells.
    pub(crate) fn apply_cells(&self, current: &mut RowState) {
        current.writes.iter_mut().for_each(Vec::clear);
        for slot in &self.slots {
            let value = match self.space.axes.list[slot.axis].cells[current.cells[slot.axis] as usize].value {
                Value::Enum(position) => Value::Enum(*slot.positions.get(position as usize).unwrap_or(&position)),
                value => value,
            };
            current.writes[usize::from(slot.overwritten)].push((slot.fact, value));
        }
        current.writes.iter().for_each(|values| write(&mut current.state, values));
    }
}

/// Writes values that come from a space, and so fit their facts.
pub(crate) fn write(state: &mut State, values: &[(FactId, Value)]) {
    state.set_values(values).expect("a space holds only values of its facts");
}
