//! One agent's state on the wire, whole or as a delta.

use alloc::vec::Vec;

use super::bits::{MAX_SIZED_BITS, Reader, Writer, small_bits, width};
use crate::Error;
use crate::codec::Code;
use crate::layout::Layout;
use crate::visible::{Run, Versions, Visible};

/// The most that either form takes.
pub(super) fn max_bits(layout: &Layout) -> usize {
    let numbers: usize = layout.numbers.iter().map(|(_, codec)| 1 + codec.max_bits()).sum();
    let ids = width(layout.goals.len() as u64) + width(layout.definition.actions().len() as u64);
    5 + layout.bools.len() + numbers + ids as usize + 2 * MAX_SIZED_BITS
}

pub(super) fn write_whole(layout: &Layout, visible: &Visible, time: i64, writer: &mut Writer) {
    visible.bools.iter().for_each(|&value| writer.bit(value));
    layout.numbers.iter().zip(&visible.numbers).for_each(|((_, codec), &code)| codec.write(code, writer));
    write_goal(layout, visible.goal, writer);
    write_run(layout, visible.run, time, writer);
}

pub(super) fn read_whole(layout: &Layout, time: i64, reader: &mut Reader<'_>) -> Result<Visible, Error> {
    Ok(Visible {
        bools: layout.bools.iter().map(|_| reader.bit()).collect::<Result<_, _>>()?,
        numbers: layout.numbers.iter().map(|(_, codec)| codec.read(reader)).collect::<Result<_, _>>()?,
        goal: read_goal(layout, reader)?,
        run: read_run(layout, time, reader)?,
    })
}

/// The present value of everything that has changed since some version, even if it has changed back.
///
/// So it turns that version, or any later one, into the present one, and neither side keeps old states.
pub(crate) struct Delta {
    bools: Vec<(usize, bool)>,
    numbers: Vec<(usize, Code)>,
    goal: Option<Option<u32>>,
    run: Option<Option<Run>>,
}

impl Delta {
    pub(super) fn write(
        layout: &Layout,
        now: &Visible,
        versions: &Versions,
        since: u64,
        time: i64,
        writer: &mut Writer,
    ) {
        let write_bool = |at: usize, writer: &mut Writer| writer.bit(now.bools[at]);
        write_changes(&versions.bools, since, Dense::Values, writer, write_bool);
        let write_number = |at: usize, writer: &mut Writer| layout.numbers[at].1.write(now.numbers[at], writer);
        write_changes(&versions.numbers, since, Dense::Mask, writer, write_number);
        writer.bit(versions.goal > since);
        if versions.goal > since {
            write_goal(layout, now.goal, writer);
        }
        writer.bit(versions.run > since);
        if versions.run > since {
            write_run(layout, now.run, time, writer);
        }
    }

    pub(super) fn read(layout: &Layout, time: i64, reader: &mut Reader<'_>) -> Result<Self, Error> {
        let read_number = |at: usize, reader: &mut Reader<'_>| layout.numbers[at].1.read(reader);
        Ok(Self {
            bools: read_changes(layout.bools.len(), Dense::Values, reader, |_, reader| reader.bit())?,
            numbers: read_changes(layout.numbers.len(), Dense::Mask, reader, read_number)?,
            goal: reader.bit()?.then(|| read_goal(layout, reader)).transpose()?,
            run: reader.bit()?.then(|| read_run(layout, time, reader)).transpose()?,
        })
    }

    /// Applies it to a visible state of the layout that it was read with, and says whether that made a difference.
    pub(crate) fn apply(self, visible: &mut Visible) -> bool {
        fn put<T: Copy + PartialEq>(place: &mut T, value: T) -> bool {
            core::mem::replace(place, value) != value
        }
        let bools = self.bools.into_iter().map(|(at, value)| put(&mut visible.bools[at], value));
        let numbers = self.numbers.into_iter().map(|(at, code)| put(&mut visible.numbers[at], code));
        let goal = self.goal.map(|goal| put(&mut visible.goal, goal));
        let run = self.run.map(|run| put(&mut visible.run, run));
        bools.chain(numbers).chain(goal).chain(run).fold(false, |any, changed| any | changed)
    }
}

/// How changes are written when a list of their positions would be longer. Both take a bit for each fact.
#[derive(Clone, Copy, PartialEq)]
enum Dense {
    /// Every value, changed or not.
    Values,
    /// Whether each has changed, and if so its value.
    Mask,
}

fn write_changes(versions: &[u64], since: u64, dense: Dense, writer: &mut Writer, write: impl Fn(usize, &mut Writer)) {
    let Some(last) = versions.len().checked_sub(1) else { return };
    let position_bits = width(last as u64);
    let changed = || (0..versions.len()).filter(|&at| versions[at] > since);
    let count = changed().count();
    let bits_each = position_bits as usize + usize::from(dense == Dense::Values);
    let listed = small_bits(count as u32) + count * bits_each < versions.len();
    writer.bit(listed);
    if listed {
        writer.small(count as u32);
        for at in changed() {
            writer.fixed(at as u64, position_bits);
            write(at, writer);
        }
        return;
    }
    for (at, &changed_in) in versions.iter().enumerate() {
        if dense == Dense::Mask {
            writer.bit(changed_in > since);
        }
        if dense == Dense::Values || changed_in > since {
            write(at, writer);
        }
    }
}

fn read_changes<T>(
    len: usize,
    dense: Dense,
    reader: &mut Reader<'_>,
    read: impl Fn(usize, &mut Reader<'_>) -> Result<T, Error>,
) -> Result<Vec<(usize, T)>, Error> {
    let mut changes = Vec::new();
    let Some(last) = len.checked_sub(1) else { return Ok(changes) };
    if reader.bit()? {
        for _ in 0..reader.small()? {
            let at = reader.up_to(last as u64)? as usize;
            if changes.last().is_some_and(|&(previous, _)| previous >= at) {
                return Err(Error::Corrupt("its facts are out of order"));
            }
            changes.push((at, read(at, reader)?));
        }
        return Ok(changes);
    }
    for at in 0..len {
        if dense == Dense::Values || reader.bit()? {
            changes.push((at, read(at, reader)?));
        }
    }
    Ok(changes)
}

/// One of `count` things, or none, which is 0.
fn write_position(position: Option<u32>, count: usize, writer: &mut Writer) {
    writer.fixed(position.map_or(0, |position| u64::from(position) + 1), width(count as u64));
}

fn read_position(count: usize, reader: &mut Reader<'_>) -> Result<Option<u32>, Error> {
    Ok((reader.up_to(count as u64)? as u32).checked_sub(1))
}

fn write_goal(layout: &Layout, goal: Option<u32>, writer: &mut Writer) {
    write_position(goal, layout.goals.len(), writer);
}

fn read_goal(layout: &Layout, reader: &mut Reader<'_>) -> Result<Option<u32>, Error> {
    read_position(layout.goals.len(), reader)
}

/// The start goes as an age, which stays short however long the server has run.
fn write_run(layout: &Layout, run: Option<Run>, time: i64, writer: &mut Writer) {
    write_position(run.map(|run| run.action), layout.definition.actions().len(), writer);
    if let Some(run) = run {
        writer.sized(time.saturating_sub(run.start) as u64);
        writer.bit(run.started_at != run.start);
        if run.started_at != run.start {
            writer.sized(run.started_at as u64);
        }
    }
}

fn read_run(layout: &Layout, time: i64, reader: &mut Reader<'_>) -> Result<Option<Run>, Error> {
    let Some(action) = read_position(layout.definition.actions().len(), reader)? else { return Ok(None) };
    let start = time - reader.micros()?;
    Ok(Some(Run { action, start, started_at: if reader.bit()? { reader.micros()? } else { start } }))
}
